include "mlir/IR/BuiltinDialectBytecode.td"

let cType = "BoxType" in {
  def EmptyBox : DialectType<(type VarInt:$size)>;
  def FullBox : DialectType<(type Type:$content, VarInt:$size)>;
}

def PropsTypes : DialectTypes<"Props"> { let elems = [ReservedOrDead, EmptyBox, FullBox]; }

def LabelAttr : DialectAttribute<(attr Array<SignedVarIntList>:$marks, String:$text)>;

def PropsAttributes : DialectAttributes<"Props"> { let elems = [LabelAttr]; }
