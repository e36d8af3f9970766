"""Bad and unsupported programs get one located error."""

import pytest

import odsc
from odsgen.diagnostics import Diagnostic

M, V, S, I = "tensor<2x3xf32>", "tensor<3xf32>", "tensor<f32>", "tensor<i32>"  # noqa: E741
IMAGE = "tensor<1x4x2xf32>"
ADD = f"({{ ^bb0(%a: {S}, %b: {S}): stablehlo.return %a : {S} }})"


def refusal(*lines):
    body = "\n".join(f"%{number} = {line}" for number, line in enumerate(lines))
    with pytest.raises(Diagnostic) as caught:
        odsc.compile(f"func.func @main(%m: {M}, %v: {V}, %s: {S}, %i: {I}, %image: {IMAGE}) {{\n{body}\nreturn\n}}")
    return caught.value


def convolution(layout="[b, 0, f]x[o, 0, i]->[b, 0, f]", window="", groups=1):
    counts = f"{{batch_group_count = 1, feature_group_count = {groups}}}"
    signature = f"({IMAGE}, {IMAGE}) -> {S}"
    return f"convolution(%image, %image) dim_numbers = {layout}, window = {{{window}}} {counts} : {signature}"


def gather(numbers, sizes):
    attributes = f"dimension_numbers = #stablehlo.gather<{numbers}>, slice_sizes = array<i64: {sizes}>"
    return f'"stablehlo.gather"(%m, %i) <{{{attributes}}}> : ({M}, {I}) -> {V}'


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"abs %v : ({V}) -> tensor<3xf64>", f"expects its result to be '{V}', but got 'tensor<3xf64>'"),
        (f"add %v, %v : ({V}) -> {V}", "expected a function type with 2 inputs and one result"),
        (f"clamp %v, %m, %s : ({V}, {M}, {S}) -> {M}", "operand #0 to be a scalar or to have the result's shape"),
        (f"complex %v, %v : {V}", "expected a tensor of complex numbers"),
        (f"bitcast_convert %v : ({V}) -> tensor<3xi16>", f"cannot read '{V}' as 'tensor<3xi16>'"),
        (f"reduce_precision %v, format = half : {V}", "as in e5m10"),
        (f"iota dim = 1 : {V}", "expects iota_dimension to be distinct and in [0, 1), but got [1]"),
        (f"broadcast_in_dim %v, dims = [0] : ({V}) -> {M}", "cannot broadcast a dimension of size 3 to 2"),
        (f"reshape %v : ({V}) -> {M}", "cannot reshape 3 elements to 6"),
        (f"transpose %m, dims = [0, 0] : ({M}) -> {M}", "expects permutation to be distinct"),
        (f"slice %v [1:4] : ({V}) -> {V}", "cannot take 1:4 from a dimension of size 3"),
        (f"slice %v [0:3:0] : ({V}) -> {V}", "expects strides to be at least 1"),
        (f"dynamic_slice %v, %i, sizes = [4] : ({V}, {I}) -> tensor<4xf32>", "[4], which does not fit in [3]"),
        (f"dynamic_update_slice %m, %m, %i : ({M}, {M}, {I}) -> {M}", "expects 2 start indices, but got 1"),
        (f"concatenate %v, %v, dim = 0 : ({V}, {V}) -> {V}", "expects its result to be 'tensor<6xf32>'"),
        (f"pad %v, %s, low = [-4], high = [0], interior = [0] : ({V}, {S}) -> {V}", "the negative shape [-1]"),
        (f"dot_general %m, %v, contracting_dims = [0] x [0] : ({M}, {V}) -> {V}", "sizes [2] and [3], which differ"),
        (f"dot_general %m, %v, contracting_dims = [2] x [0] : ({M}, {V}) -> {V}", "in [0, 2), but got [2]"),
        (convolution(layout="[b, b, f]x[o, 0, i]->[b, 0, f]"), "expected each of b, f, 0 once"),
        (convolution(window="stride = [0]"), "expects window_strides to be at least 1"),
        (convolution(window="step = [1]"), "expected one of: stride, pad, lhs_dilate, rhs_dilate, reverse"),
        (convolution(groups=2), "expects 4 input features, but got 2"),
        (gather("offset_dims = [0], collapsed_slice_dims = [0], start_index_map = [0]", "2, 3"), "a slice of 1"),
        (gather("offset_dims = [0], collapsed_slice_dims = [0]", "1, 3"), "start_index_map to have 1 entries"),
        (f"reduce(%v init: %s) applies stablehlo.subtract across dimensions = [0] : ({V}, {S}) -> {S}", "commutative"),
        (f'"stablehlo.reduce"(%v, %i) <{{dimensions = array<i64: 0>}}> {ADD} : ({V}, {I}) -> {S}', "the init values"),
        (
            f'"stablehlo.reduce_window"(%v, %s) <{{window_dimensions = array<i64: 2>}}> {ADD} : ({V}, {S}) -> {V}',
            "<2xf32>",
        ),
        (f'"stablehlo.case"(%i) ({{ stablehlo.return %s : {S} }}) : ({I}) -> {V}', "what branch #0 returns"),
        (f"while(%x = %s) : {S} cond {{ stablehlo.return %x : {S} }} do {{ stablehlo.return %x : {S} }}", "tensor<i1>"),
    ],
)
def test_invalid_op(line, message):
    error = refusal(line if line.startswith('"') else f"stablehlo.{line}")
    assert message in error.message
    assert error.render().startswith("<string>:2:")


def test_everything_unsupported_is_in_one_error():
    error = refusal(
        "stablehlo.replica_id : tensor<ui32>",
        "stablehlo.partition_id : tensor<ui32>",
        "stablehlo.replica_id : tensor<ui32>",
        "stablehlo.custom_call @mystery(%0, %1, %2) : (tensor<ui32>, tensor<ui32>, tensor<ui32>) -> tensor<?xf32>",
        f"stablehlo.convert %v : ({V}) -> tensor<3xf8E5M2>",
        "stablehlo.custom_call @mystery(%4) : (tensor<3xf8E5M2>) -> tensor<?xf32>",
    )
    assert error.message == (
        "the program uses what is not supported: stablehlo.replica_id, stablehlo.partition_id, "
        "custom_call @mystery (which no installed package defines), the type tensor<?xf32>, the type tensor<3xf8E5M2>"
    )
    locations = [line.split(": ")[0] for line in error.render().splitlines() if line.startswith("<string>")]
    assert locations == ["<string>:2:6", "<string>:3:6", "<string>:5:6", "<string>:5:6", "<string>:6:6"]


def test_what_parses_but_cannot_be_lowered_is_in_one_error():
    text = """func.func @main(%x: tensor<2xcomplex<f32>>, %y: tensor<2xf32>, %z: tensor<2xi4>)
            -> (tensor<2xcomplex<f32>>, tensor<2xf32>, tensor<2xi4>) {
        %0 = stablehlo.remainder %x, %x : tensor<2xcomplex<f32>>
        %1 = arith.negf %y : tensor<2xf32>
        %2 = call @forever(%1) : (tensor<2xf32>) -> tensor<2xf32>
        return %0, %2, %z : tensor<2xcomplex<f32>>, tensor<2xf32>, tensor<2xi4>
    }
    func.func private @forever(%x: tensor<2xf32>) -> tensor<2xf32> {
        %0 = call @forever(%x) : (tensor<2xf32>) -> tensor<2xf32>
        return %0 : tensor<2xf32>
    }"""
    with pytest.raises(Diagnostic) as caught:
        odsc.compile(text)
    assert caught.value.message == (
        "the program uses what is not supported: the type tensor<2xi4>, stablehlo.remainder on complex<f32>, "
        "arith.negf on tensors, a call to @forever, which cannot be inlined"
    )


def test_results_are_never_reordered():
    body = f"%w = stablehlo.abs %v : {V}\nreturn %w, %n : {V}, i32"
    with pytest.raises(Diagnostic, match="not supported: a function that returns both tensors and other values"):
        odsc.compile(f"func.func @main(%v: {V}, %n: i32) -> ({V}, i32) {{ {body} }}")


def test_a_function_with_branches_returns_no_tensor():
    body = f"%w = stablehlo.abs %v : {V}\ncf.cond_br %c, ^a, ^b\n^a: return %v : {V}\n^b: return %w : {V}"
    with pytest.raises(Diagnostic, match="a tensor that is returned from a function with branches"):
        odsc.compile(f"func.func @main(%v: {V}, %c: i1) -> {V} {{ {body} }}")
