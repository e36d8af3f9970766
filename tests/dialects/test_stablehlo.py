"""The ops of stablehlo and chlo that are read but not compiled, and types that are not static."""

import subprocess

import numpy as np
import pytest

import odsc
from ods_dialects import chlo, stablehlo
from odsc.interpreter import Interpreter
from odsgen.diagnostics import Diagnostic
from odsgen.ir import Block, parse_module, parse_type, to_text

BOUNDED = "tensor<?xf32, #stablehlo.bounds<4>>"
TYPES = {
    "m": "tensor<2x3xf32>",
    "square": "tensor<3x3xf32>",
    "v": "tensor<3xf32>",
    "long": "tensor<8xf32>",
    "s": "tensor<f32>",
    "i": "tensor<2x1xi32>",
    "sizes": "tensor<2xi32>",
    "any": "tensor<?xf32>",
    "bounded": BOUNDED,
    "q": "tensor<3x!quant.uniform<i8:f32, 0.5>>",
    "token": "!stablehlo.token",
}
M, V, S = TYPES["m"], TYPES["v"], TYPES["s"]
FIRST = f"({{ ^bb0(%a: {S}, %b: {S}): stablehlo.return %a : {S} }})"
LESS = f"""({{ ^bb0(%a: {S}, %b: {S}): %c = stablehlo.compare LT, %a, %b : ({S}, {S}) -> tensor<i1>
           stablehlo.return %c : tensor<i1> }})""".replace("\n", "")


def program(name, operands, result, rest=""):
    arguments = ", ".join(f"%{each}: {type}" for each, type in TYPES.items() if each in operands.split())
    values, types = (
        ", ".join(column) for column in zip(*((f"%{it}", TYPES[it]) for it in operands.split()), strict=True)
    )
    line = f'%0 = "{name}"({values}) {rest} : ({types}) -> {result}'
    return f"func.func @main({arguments}) -> {result} {{\n{line}\nreturn %0 : {result}\n}}"


def scatter(window="update_window_dims = [1], inserted_window_dims = [0]", updates="m", result=TYPES["square"]):
    numbers = f"#stablehlo.scatter<{window}, scatter_dims_to_operand_dims = [0], index_vector_dim = 1>"
    return "stablehlo.scatter", f"square i {updates}", result, f"{FIRST} {{scatter_dimension_numbers = {numbers}}}"


def select_and_scatter(stride):
    regions = f"({LESS[1:-1]}, {FIRST[1:-1]})"
    window = f"{{window_dimensions = array<i64: 4>, window_strides = array<i64: {stride}>}}"
    return "stablehlo.select_and_scatter", "long v s", TYPES["long"], f"{regions} {window}"


def fft(kind, length, result):
    return (
        "stablehlo.fft",
        "long",
        result,
        f"{{fft_type = #stablehlo<fft_type {kind}>, fft_length = array<i64: {length}>}}",
    )


def solve(is_left):
    flags = f"left_side = {is_left}, lower = true, unit_diagonal = false"
    return "stablehlo.triangular_solve", "square m", M, f"{{{flags}, transpose_a = #stablehlo<transpose ADJOINT>}}"


def all_gather(groups):
    return (
        "stablehlo.all_gather",
        "v",
        "tensor<6xf32>",
        f"{{all_gather_dim = 0, replica_groups = dense<{groups}> : tensor<1x2xi64>}}",
    )


def batch_norm(axis):
    return "stablehlo.batch_norm_inference", "m v v v v", M, f"{{epsilon = 0.1 : f32, feature_index = {axis}}}"


def ragged_dot(result):
    numbers = "lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1]"
    return (
        "chlo.ragged_dot",
        "m square sizes",
        result,
        f"{{ragged_dot_dimension_numbers = #chlo.ragged_dot<{numbers}>}}",
    )


VALID = [
    scatter(),
    select_and_scatter(2),
    fft("RFFT", 8, "tensor<5xcomplex<f32>>"),
    solve("false"),
    all_gather("[[1, 0]]"),
    batch_norm(1),
    ragged_dot("tensor<2x2x3xf32>"),
    ("stablehlo.sort", "m", M, LESS),
    ("stablehlo.cholesky", "square", TYPES["square"]),
    ("stablehlo.dot", "m v", "tensor<2xf32>"),
    ("chlo.erf_inv", "v", V),
    ("chlo.broadcast_add", "m v", M),
]


@pytest.mark.parametrize("op", VALID, ids=lambda op: op[0])
def test_an_op_is_read(op):
    assert op[0] in to_text(parse_module(program(*op)))


@pytest.mark.parametrize("op", [all_gather("[[1, 0]]"), ragged_dot("tensor<2x2x3xf32>")], ids=lambda op: op[0])
def test_the_compiler_names_an_op_that_it_cannot_run(op):
    with pytest.raises(Diagnostic) as caught:
        odsc.compile(program(*op))
    assert caught.value.render().startswith(f"<string>:2:6: error: the program uses what is not supported: {op[0]}\n")


@pytest.mark.parametrize(
    ("op", "message"),
    [
        (scatter(updates="square"), "a window of updates for each of [2] indices"),
        (scatter(window="update_window_dims = [1]"), "expects 2 update_window_dims"),
        (scatter(result=M), "expects its result to be 'tensor<3x3xf32>'"),
        (select_and_scatter(4), "expects the source to be 'tensor<2xf32>'"),
        (fft("RFFT", 8, "tensor<8xcomplex<f32>>"), "expects its result to be 'tensor<5xcomplex<f32>>'"),
        (fft("FFT", 8, TYPES["long"]), "the operand of FFT to be 'tensor<8xcomplex<f32>>'"),
        (solve("true"), "expects b to be 'tensor<3x?xf32>'"),
        (all_gather("[[1, 1]]"), "the ids in replica_groups to be distinct"),
        (batch_norm(0), "the values for each feature to be 'tensor<2xf32>'"),
        (ragged_dot(M), "expects its result to be 'tensor<2x2x3xf32>'"),
        (("stablehlo.sort", "m", M, FIRST), "what the comparator returns to be 'tensor<i1>'"),
        (("stablehlo.sort", "m", M, f"{LESS} {{dimension = -3}}"), "dimension to be in [-2, 2)"),
        (("stablehlo.cholesky", "m", M), "square matrices"),
        (("stablehlo.bitcast_convert", "v", "tensor<3xi0>"), "at least one bit"),
        (("stablehlo.add", "bounded long", TYPES["long"]), "requires compatible operands"),
        (("stablehlo.negate", "bounded", TYPES["long"]), "expects its result to be"),
        (("stablehlo.negate", "any", BOUNDED.replace("<4>", "<4, 4>")), "a bound or `?` for each dimension"),
        (("stablehlo.reshape", "q", "tensor<3x!quant.uniform<i8:f32, 2.0>>"), "the scales and zero points"),
        (("stablehlo.dynamic_reshape", "m sizes", "tensor<?xf32>"), "expects 1 sizes"),
        (("stablehlo.composite", "v", V, '{name = "my.op", decomposition = @other}'), "@other to be a function"),
        (("chlo.broadcast_add", "m long", M), "cannot broadcast [8] and [2, 3]"),
    ],
)
def test_invalid_op(op, message):
    with pytest.raises(Diagnostic) as caught:
        parse_module(program(*op))
    assert message in caught.value.message
    assert caught.value.render().startswith("<string>:2:")


ACCURACY = "{result_accuracy = #stablehlo.result_accuracy<atol = 1.0e-3, mode = <TOLERANCE>>}"


@pytest.mark.parametrize(
    ("op", "named"),
    [
        (("stablehlo.convert", "any", TYPES["any"]), "the type tensor<?xf32>"),
        (("stablehlo.negate", "bounded", BOUNDED), f"the type {BOUNDED}"),
        (("stablehlo.negate", "q", TYPES["q"]), "the type tensor<3x!quant.uniform"),
        (("stablehlo.optimization_barrier", "token", TYPES["token"]), "the type !stablehlo.token"),
        (("stablehlo.exponential", "v", V, ACCURACY), "stablehlo.exponential with a result_accuracy"),
    ],
)
def test_the_compiler_names_a_form_that_it_cannot_run(op, named):
    with pytest.raises(Diagnostic) as caught:
        odsc.compile(program(*op))
    assert f"not supported: {named}" in caught.value.message
    assert caught.value.render().startswith("<string>:")


def test_the_interpreter_refuses_a_dynamic_shape():
    module = parse_module(program("stablehlo.negate", "v", TYPES["any"]))
    with pytest.raises(Diagnostic, match=r"cannot be interpreted on 'tensor<\?xf32>'"):
        Interpreter(module).call("main", np.ones(3, np.float32))


def test_no_rule_drops_a_change_of_scale():
    other = "tensor<3x!quant.uniform<i8:f32, 8.0>>"
    text = f"""func.func @f(%x: {TYPES["q"]}) -> {TYPES["q"]} {{
        %0 = stablehlo.negate %x : ({TYPES["q"]}) -> {other}
        %1 = stablehlo.negate %0 : ({other}) -> {TYPES["q"]}
        return %1 : {TYPES["q"]} }}"""
    output = subprocess.check_output(["ods-opt", "--stablehlo-simplify"], input=text, text=True)
    assert output.count("stablehlo.negate") == 2


def test_constructors_infer_the_most_specific_type():
    any_size, bounded, static, matrix = Block([parse_type(it) for it in (TYPES["any"], BOUNDED, V, M)]).arguments
    assert stablehlo.AddOp(any_size, bounded).result.type is bounded.type
    assert stablehlo.AddOp(bounded, static).result.type is static.type
    assert [str(each.type) for each in chlo.TopKOp(matrix, 1).results] == ["tensor<2x1xf32>", "tensor<2x1xi32>"]
    with pytest.raises(Diagnostic, match=r"'stablehlo\.cholesky' op expects a to hold square matrices"):
        stablehlo.CholeskyOp(matrix)


def test_the_former_names_give_the_same_parts():
    numbers = stablehlo.ConvDimensionNumbersAttr([0, 2, 1], [1, 2, 0], [0, 2, 1])
    assert numbers is stablehlo.ConvDimensionNumbersAttr(0, 2, [1], 1, 2, [0], 0, 2, [1])
    assert numbers.kernel == (1, 2, 0)
    (value,) = Block([parse_type(V)]).arguments
    barrier = stablehlo.OptimizationBarrierOp(outputs=[value.type], inputs=[value])
    assert (barrier.inputs, barrier.outputs) == ((value,), barrier.results)


# As the StableHLO project declares its ops: with type inference and no verifier.
OTHER_DEFINITIONS = """
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
def Other_Dialect : Dialect { let name = "stablehlo"; }
def Other_SliceOp : Op<Other_Dialect, "slice", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins AnyRankedTensor:$operand, DenseI64ArrayAttr:$start_indices,
                       DenseI64ArrayAttr:$limit_indices, DenseI64ArrayAttr:$strides);
  let results = (outs AnyRankedTensor);
  let assemblyFormat = [{
    $operand custom<SliceRanges>($start_indices, $limit_indices, $strides)
    attr-dict `:` functional-type(operands, results)
  }];
}
"""


@pytest.mark.parametrize(
    ("size", "error"), [(2, ""), (3, "<stdin>:2:6: error: 'stablehlo.slice' op expects its result")]
)
def test_the_hooks_serve_other_definitions(tmp_path, size, error):
    (tmp_path / "Ops.td").write_text(OTHER_DEFINITIONS)
    line = f"stablehlo.slice %arg0 [1:5:2] : (tensor<?xf32>) -> tensor<{size}xf32>"
    text = f"func.func @f(%arg0: tensor<?xf32>) {{\n%0 = {line}\nreturn }}"
    done = subprocess.run(
        ["ods-opt", "--strict", "--defs", tmp_path / "Ops.td"], input=text, capture_output=True, text=True
    )
    assert done.stderr.startswith(error)
    assert (line in done.stdout) == (not error)


def test_empty_window_lists_stand_for_the_defaults():
    image, kernel, result = (f"tensor<1x{size}x1xf32>" for size in (3, 2, 2))
    text = f"""func.func @main(%x: {image}, %k: {kernel}) -> {result} {{
        %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, f]x[o, 0, i]->[b, 0, f],
            window = {{stride = [], pad = [], lhs_dilate = [], rhs_dilate = [], reverse = []}}
            {{batch_group_count = 1, feature_group_count = 1}} : ({image}, {kernel}) -> {result}
        return %0 : {result} }}"""
    arrays = [np.array(values, np.float32).reshape(1, -1, 1) for values in ([1, 2, 3], [10, 1])]
    assert odsc.compile(text).main(*arrays).ravel().tolist() == [12, 23]
    assert Interpreter(parse_module(text)).call("main", *arrays).ravel().tolist() == [12, 23]
