// The shape dialect and its types, which other dialects' ops take and give. Its ops are not bundled.

#ifndef SHAPE_BASE_TD
#define SHAPE_BASE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def ShapeDialect : Dialect {
  let name = "shape";
  let summary = "Shapes as values, which may be partly unknown or stand for an error";
  let cppNamespace = "::mlir::shape";
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::tensor::TensorDialect"];
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;
  let useDefaultTypePrinterParser = 1;
}

class Shape_Type<string name, string typeMnemonic> : TypeDef<ShapeDialect, name> {
  let mnemonic = typeMnemonic;
}

let description = "A list of sizes, perhaps of unknown length, or an error." in
def Shape_ShapeType : Shape_Type<"Shape", "shape">;

let description = "One size, perhaps unknown, or an error." in
def Shape_SizeType : Shape_Type<"Size", "size">;

let description = "A value together with its shape." in
def Shape_ValueShapeType : Shape_Type<"ValueShape", "value_shape">;

let description = "Stands for a check on shapes, so that what relies on it stays after it." in
def Shape_WitnessType : Shape_Type<"Witness", "witness">;

// A shape that cannot be an error, as `tensor<?xindex>` or one of static length.
def Shape_ExtentTensorType : 1DTensorOf<[Index]>, BuildableType<
    "::mlir::RankedTensorType::get({ShapedType::kDynamic}, $_builder.getType<::mlir::IndexType>())">;

def Shape_SizeOrIndexType : AnyTypeOf<[Shape_SizeType, Index], "size or index">;
def Shape_ShapeOrSizeType : AnyTypeOf<[Shape_SizeType, Shape_ShapeType], "shape or size">;
def Shape_ShapeOrExtentTensorType
    : AnyTypeOf<[Shape_ShapeType, Shape_ExtentTensorType], "shape or extent tensor">;
def Shape_AnyShapeOrSizeType
    : AnyTypeOf<[Shape_SizeOrIndexType, Shape_ShapeOrExtentTensorType], "any shape or size">;

#endif // SHAPE_BASE_TD
