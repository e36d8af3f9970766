"""The Toy language: its parser, its translation to the toy dialect, and that dialect's passes."""

PASSES = {
    "toy-shape-inference": "shape_inference:InferShapes",
    "toy-to-affine": "to_affine:ToyToAffine",
    "toy-to-llvm": "to_llvm:ToyToLLVM",
}
