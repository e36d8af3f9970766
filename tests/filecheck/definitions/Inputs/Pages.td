include "mlir/IR/OpBase.td"

def Book : Dialect { let name = "book"; }

def Page : LocationAttrDef<Book, "Page"> {
  let mnemonic = "page";
  let parameters = (ins "int":$number);
  let assemblyFormat = "`<` $number `>`";
}

def CiteOp : Op<Book, "cite"> { let arguments = (ins LocationAttr:$source); }
