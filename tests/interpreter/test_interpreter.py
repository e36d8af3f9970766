import io
import math

import numpy as np
import pytest

from odsc.interpreter import Interpreter, interprets, provides
from odsc.interpreter.machine import hook_for
from odsc.passes import PassManager
from odsgen.diagnostics import Diagnostic
from odsgen.ir import Context, parse_module, traits

TO_LLVM = "builtin.module(lower-affine, convert-scf-to-cf, convert-to-llvm)"


def run(text, *arguments):
    return Interpreter(parse_module(text)).call("f", *arguments)


@pytest.mark.parametrize(
    ("op", "types", "operands", "expected"),
    [
        ("arith.addi %0, %1 : i8", "i8 i8 i8", (127, 1), -128),
        ("arith.divui %0, %1 : i8", "i8 i8 i8", (-1, 2), 127),
        ("arith.divsi %0, %1 : i8", "i8 i8 i8", (-7, 2), -3),
        ("arith.remsi %0, %1 : i8", "i8 i8 i8", (-7, 2), -1),
        ("arith.shrui %0, %1 : i7", "i7 i7 i7", (-1, 1), 63),
        ("arith.muli %0, %1 : i128", "i128 i128 i128", (2**64 + 1, 2**64), 2**64),
        ("arith.maxsi %0, %1 : i1", "i1 i1 i1", (1, 0), 0),
        ("arith.extsi %0 : i1 to i32", "i1 i32", (1,), -1),
        ("arith.maximumf %0, %1 : f32", "f32 f32 f32", (-0.0, 0.0), 0.0),
        ("arith.minimumf %0, %1 : f32", "f32 f32 f32", (0.0, -0.0), -0.0),
        ("arith.maximumf %0, %1 : f32", "f32 f32 f32", (1.0, math.nan), math.nan),
        ("arith.maxnumf %0, %1 : f32", "f32 f32 f32", (math.nan, 1.0), 1.0),
        ("arith.cmpf une, %0, %1 : f32", "f32 f32 i1", (math.nan, math.nan), 1),
        ("arith.addf %0, %1 : bf16", "bf16 bf16 bf16", (256.0, 1.0), 256.0),
        # Rounding to f64 first would make a tie of each of these.
        ("arith.sitofp %0 : i64 to f32", "i64 f32", (2**60 + 2**36 + 1,), 2.0**60 + 2**37),
        ("math.fma %0, %1, %2 : f32", "f32 f32 f32 f32", (1 + 2**-12, 1 + 2**-12, 2**-100), 1 + 2**-11 + 2**-23),
        ("arith.truncf %0 upward : f64 to f32", "f64 f32", (1 + 2**-40,), 1 + 2**-23),
        ("arith.truncf %0 toward_zero : f32 to f16", "f32 f16", (1e9,), 65504.0),
        ("math.round %0 : f64", "f64 f64", (0.49999999999999994,), 0.0),
        ("math.round %0 : f64", "f64 f64", (-2.5,), -3.0),
        ("math.ipowi %0, %1 : i8", "i8 i8 i8", (-1, -3), -1),
    ],
)
def test_corners_of_arithmetic(op, types, operands, expected):
    *inputs, result = types.split()
    parameters = ", ".join(f"%{index}: {type}" for index, type in enumerate(inputs))
    found = run(f"func.func @f({parameters}) -> {result} {{ %r = {op}  return %r : {result} }}", *operands)
    assert repr(type(expected)(found)) == repr(expected)


VIEWS = """func.func @f(%m: memref<?x6xf32>, %row: index, %out: memref<3x2xf32>) {
  %view = memref.subview %m[%row, 0] [1, 6] [1, 1] : memref<?x6xf32> to memref<6xf32, strided<[1], offset: ?>>
  %grid = memref.expand_shape %view [[0, 1]] output_shape [2, 3]
      : memref<6xf32, strided<[1], offset: ?>> into memref<2x3xf32, strided<[3, 1], offset: ?>>
  %turned = memref.transpose %grid (i, j) -> (j, i)
      : memref<2x3xf32, strided<[3, 1], offset: ?>> to memref<3x2xf32, strided<[1, 3], offset: ?>>
  memref.copy %turned, %out : memref<3x2xf32, strided<[1, 3], offset: ?>> to memref<3x2xf32>
  return
}"""


def test_views_and_arrays_that_are_not_contiguous():
    source, target = np.arange(48, dtype=np.float32).reshape(4, 12)[:, ::2], np.zeros((2, 3), np.float32)
    run(VIEWS, source, 2, target.T)
    np.testing.assert_array_equal(target, source[2].reshape(2, 3))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((np.zeros((1, 6)), 0, np.zeros((3, 2), "f")), r"argument #0 of 'f' must be a 'memref<\?x6xf32>', .* float64"),
        ((np.zeros((1, 5), "f"), 0, np.zeros((3, 2), "f")), r"with the shape \[1, 5\]"),
        ((np.zeros((1, 6), "f"), 0.5, np.zeros((3, 2), "f")), "argument #1 of 'f' must be a number of type 'index'"),
        ((np.zeros((1, 6), "f"), 0, np.broadcast_to(np.float32(0), (3, 2))), "writes to read-only memory"),
        ((np.zeros((1, 6), "f"), 1, np.zeros((3, 2), "f")), "reaches outside its allocation"),
        ((), "'f' takes 3 arguments, but got 0"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(Diagnostic, match=message):
        run(VIEWS, *arguments)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("%0 = memref.load %m[%minus] : memref<2xi8>", r"accesses \[-1\], which is out of bounds"),
        ("%0 = vector.load %m[%zero] : memref<2xi8>, vector<4xi8>", "accesses bytes 0 to 4 of an allocation of 2"),
        ("memref.dealloc %m : memref<2xi8>  %0 = memref.load %m[%zero] : memref<2xi8>", "already freed"),
        ("memref.dealloc %m : memref<2xi8>  memref.dealloc %m : memref<2xi8>", "already freed"),
        ("%0 = memref.alloca() : memref<i8>  memref.dealloc %0 : memref<i8>", "not on the heap"),
        ("%0 = memref.alloc(%minus) : memref<?xi8>", "negative sizes"),
        ("%0 = ub.poison : memref<i8>  %1 = memref.load %0[] : memref<i8>", "is poison"),
        ("%0 = arith.remui %zero, %zero : index", "divides by zero"),
        ("scf.for %i = %minus to %zero step %minus {}", "has the step -1"),
        ('%0 = arith.constant false  cf.assert %0, "as feared"', "failed: as feared"),
        ("call @f(%minus) : (index) -> ()", "the recursion may never end"),
        ("call @elsewhere() : () -> ()", "calls 'elsewhere', which has no body"),
        ("memref.dma_wait %m[%zero], %zero : memref<2xi8>", "'memref.dma_wait' op cannot be interpreted"),
    ],
)
def test_undefined_behaviour_is_an_error_at_the_op(statement, message):
    setup = "%zero = arith.constant 0 : index  %m = memref.alloc() : memref<2xi8>"
    text = f"func.func private @elsewhere() func.func @f(%minus: index) {{ {setup}\n{statement}\nreturn }}"
    with pytest.raises(Diagnostic, match=rf"^<string>:[12]:\d+: error: .*{message}"):
        run(text, -1)


def test_ops_and_functions_join_through_hooks():
    interprets("guest.twice")(lambda interpreter, op, value: (value, 2 * value))
    provides("guest_sum")(lambda interpreter, buffer, extra: int(np.asarray(buffer).sum()) + extra)
    text = """func.func private @guest_sum(memref<?xi32>, i32) -> i32
    func.func @f(%m: memref<?xi32>, %x: i32) -> i32 {
      %0:2 = "guest.twice"(%x) : (i32) -> (i32, i32)
      %1 = call @guest_sum(%m, %0#1) : (memref<?xi32>, i32) -> i32
      return %1 : i32
    }"""
    with Context(allow_unregistered=True):
        assert run(text, np.array([1, 2, 3], np.int32), 10) == 26


PRINTS = """memref.global "private" constant @table : memref<5xf32> = dense<[1.5, -2.0, 4.0, 8.0, 0.25]>
func.func @f() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %table = memref.get_global @table : memref<5xf32>
  %copy = memref.alloc() : memref<5xf32>
  memref.copy %table, %copy : memref<5xf32> to memref<5xf32>
  %tail = vector.load %copy[%one] : memref<5xf32>, vector<4xf32>
  %mask = vector.create_mask %three : vector<4xi1>
  %order = arith.constant dense<[4, 0, 2, 99]> : vector<4xi32>
  %picked = vector.gather %copy[%zero] [%order], %mask, %tail
      : memref<5xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %fused = vector.fma %picked, %tail, %tail : vector<4xf32>
  vector.print %fused : vector<4xf32>
  vector.maskedstore %copy[%zero], %mask, %fused : memref<5xf32>, vector<4xi1>, vector<4xf32>
  %most = vector.reduction <maximumf>, %fused : vector<4xf32> into f32
  vector.print %most : f32
  %sum = affine.parallel (%i) = (0) to (5) reduce ("addf") -> f32 {
    %0 = affine.load %copy[%i] : memref<5xf32>
    affine.yield %0 : f32
  }
  %old = memref.atomic_rmw addf %sum, %copy[%one] : (f32, memref<5xf32>) -> f32
  %new = memref.load %copy[%one] : memref<5xf32>
  vector.print %new : f32
  %digits:2 = affine.delinearize_index %three into (5, 2) : index, index
  %digit = scf.index_switch %digits#0 -> index
  case 1 { scf.yield %digits#1 : index } default { scf.yield %zero : index }
  vector.print %digit : index
  memref.dealloc %copy : memref<5xf32>
  return
}"""


@pytest.mark.parametrize("pipeline", ["builtin.module()", TO_LLVM])
def test_vectors_and_memory_before_and_after_lowering(pipeline):
    module, output = parse_module(PRINTS), io.StringIO()
    PassManager.parse(pipeline).run(module)
    interpreter = Interpreter(module, output)
    interpreter.call("f")
    assert output.getvalue() == "( -2.5, 10, 40, 0.3125 )\n40\n65.75\n1\n"
    assert interpreter.memory.heap_in_use == 0


def test_every_op_that_computes_has_a_meaning():
    names = ["func", "arith", "math", "cf", "scf", "memref", "affine", "ub", "vector", "llvm"]
    names += ["linalg", "tensor", "bufferization", "index", "complex"]
    classes = [cls for name in names for cls in Context.current().load_dialect(name).operations.values()]
    passive = (traits.ConstantLike, traits.Terminator)
    active = [cls for cls in classes if "sym_name" not in cls.INHERENT and not any(map(cls.has_trait, passive))]
    missing = {cls.OPERATION_NAME for cls in active if not hook_for(cls.OPERATION_NAME)}
    scalable = {"vector.scalable.extract", "vector.scalable.insert", "vector.vscale"}
    winograd = {f"linalg.winograd_{part}_transform" for part in ("filter", "input", "output")}
    dma = {"memref.dma_start", "memref.dma_wait", "affine.dma_start", "affine.dma_wait"}
    assert missing == dma | scalable | winograd | {"tensor.parallel_insert_slice"}  # which its forall runs


@pytest.mark.parametrize(
    ("constant", "type", "expected"),
    [
        ("[[0, 1]], [5]", "tensor<2x2xi32>", [[0, 5], [0, 0]]),
        ("[1, 1], [5, 6]", "tensor<3xi32>", [0, 5, 0]),
        ("[[]], [5]", "tensor<i32>", 5),
        ("", "tensor<2xi32>", [0, 0]),
    ],
)
def test_sparse_constants(constant, type, expected):
    body = f"%r = arith.constant sparse<{constant}> : {type}\n return %r : {type}"
    assert run(f"func.func @f() -> {type} {{ {body} }}").tolist() == expected
