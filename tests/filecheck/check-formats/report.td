// RUN: not odsgen --check-formats %s > %t 2>&1; filecheck %s < %t
// RUN: odsgen --check-formats --op-exclude-regex=window %s

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Audio : Dialect { let name = "audio"; }

// CHECK: report.td:10:5: remark: could not instantiate '!audio.stream': no value is known for $codec, a `Codec *`
def Stream : TypeDef<Audio, "Stream"> {
  let mnemonic = "stream";
  let parameters = (ins "Codec *":$codec);
  let assemblyFormat = "`<` $codec `>`";
}

def WindowOp : Op<Audio, "window"> {
  let arguments = (ins F32:$signal, OptionalAttr<I64Attr>:$size, OptionalAttr<I64Attr>:$hop);
  let assemblyFormat = [{
    $signal (`,` `size` $size^)? (`,` `hop` $hop^)? attr-dict
  }];
}
// CHECK: report.td:19:13: error: 'audio.window' does not read back in C++ MLIR: what follows is read as the group of $size
// CHECK: note: smallest instance: "audio.window"(%arg0) <{hop = 1 : i64}> : (f32) -> ()
// CHECK-NEXT: note: MLIR prints: audio.window %arg0, hop 1
// CHECK-NEXT: note: odsgen reads back its own text
// CHECK-NEXT: note: every instance reads back with: $signal (`size` $size^)? (`,` `hop` $hop^)? attr-dict

// CHECK: remark: 'audio.filter' is checked only in part: some of its syntax is written in C++
def FilterOp : Op<Audio, "filter"> {
  let arguments = (ins ArrayAttr:$taps);
  let assemblyFormat = "custom<Taps>($taps) attr-dict";
}

// CHECK: remark: could not instantiate 'audio.never': 'audio.never' op failed to verify that all of {a, b} have same type
def NeverOp : Op<Audio, "never", [AllTypesMatch<["a", "b"]>]> {
  let arguments = (ins F32:$a, I32:$b);
  let assemblyFormat = "$a $b attr-dict";
}

def PlayOp : Op<Audio, "play"> { let hasCustomAssemblyFormat = 1; }

// CHECK: audio: 4 formats, {{[0-9]+}} instances; 1 with findings, 1 checked in part, 2 not instantiated; not checked: 1 with hasCustomAssemblyFormat
