"""The ops that compute indices: apply, min, max, linearize_index and delinearize_index."""

from typing import cast

from ods_dialects import affine, ub
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.static_values import Mixed, constant_int, fold_into_static, mixed
from odsc.dialects._utils.syntax import parse_attribute_of
from odsc.dialects.affine.maps import AppliedMap
from odsc.dialects.affine.scopes import is_valid_dim, is_valid_symbol, scope_of
from odsc.dialects.affine.syntax import parse_dims_and_symbols, print_applied
from odsgen.ir import (
    DYNAMIC,
    AffineMapAttr,
    DenseArrayAttr,
    IntegerAttr,
    Operation,
    Parser,
    Printer,
    hooks_of,
    i64,
    index,
    support,
)
from odsgen.ir.rewrite.folding import Constants, Folded

Extremum = affine.AffineMinOp | affine.AffineMaxOp
MixedRadix = affine.AffineLinearizeIndexOp | affine.AffineDelinearizeIndexOp


@implements(hooks_of("affine.apply", "affine.min", "affine.max").parse)
def _parse_application(cls: type[Operation], parser: Parser, /) -> Operation:
    map = parse_attribute_of(parser, AffineMapAttr)
    dims, symbols = parse_dims_and_symbols(parser)
    attributes = parser.attr_dict() | {"map": map}
    if cls is affine.AffineApplyOp and (len(dims), len(symbols)) != (map.value.num_dims, map.value.num_symbols):
        raise parser.error("dimension or symbol index mismatch", parser.op_start)
    return cls.create(dims + symbols, [index], attributes)


@implements(affine.AffineApplyOp.print, affine.AffineMinOp.print, affine.AffineMaxOp.print)
def print_application(op: Operation, printer: Printer, /) -> None:
    printer.write(" ")
    print_applied(printer, cast(AffineMapAttr, op.attributes["map"]), op.operands)
    printer.attr_dict(op.attributes, ("map",))


def _verify_input_count(op: affine.AffineApplyOp | Extremum) -> None:
    if len(op.operands) != op.map.num_inputs:
        raise op.op_error("operand count and affine map dimension and symbol count must match")


@implements(affine.AffineApplyOp.verify)
def verify_apply(op: affine.AffineApplyOp, /) -> None:
    _verify_input_count(op)
    if len(op.map.results) != 1:
        raise op.op_error("mapping must produce one value")
    for symbol in op.operands[op.map.num_dims :]:
        if not is_valid_symbol(symbol, scope := scope_of(op)) and is_valid_dim(symbol, scope):
            raise op.error("dimensional operand cannot be used as a symbol")


@implements(affine.AffineMinOp.verify, affine.AffineMaxOp.verify)
def verify_extremum(op: Extremum, /) -> None:
    _verify_input_count(op)
    if not op.map.results:
        raise op.op_error("affine map expect at least one result")


@implements(affine.AffineApplyOp.fold, affine.AffineMinOp.fold, affine.AffineMaxOp.fold)
def fold_application(op: affine.AffineApplyOp | Extremum, constants: Constants, /) -> Folded:
    applied = AppliedMap(op.map, op.operands)
    if len(op.map.results) == 1 and (operand := applied.operand_for(op.map.results[0])):
        return operand
    numbers = [constant.value for constant in constants if isinstance(constant, IntegerAttr)]
    if len(numbers) < len(constants):
        return None
    try:
        answers = op.map.evaluate(numbers)
    except ZeroDivisionError:
        return ub.PoisonAttr()
    return IntegerAttr(index, max(answers) if isinstance(op, affine.AffineMaxOp) else min(answers))


def inner_basis(op: MixedRadix) -> list[Mixed]:
    """The size of each digit but the first."""
    basis = mixed(op.static_basis, op.dynamic_basis)
    return basis[len(basis) + 1 - len(op.multi_index) :]


def _verify_basis(op: MixedRadix, wrong_length: str) -> None:
    if not op.multi_index or len(op.multi_index) - len(op.static_basis) not in (0, 1):
        raise op.op_error(wrong_length)
    if op.static_basis.count(DYNAMIC) != len(op.dynamic_basis):
        raise op.op_error(
            "mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry) "
            "-- this can only happen due to an incorrect fold/rewrite"
        )


@implements(affine.AffineDelinearizeIndexOp.verify)
def verify_delinearize(op: affine.AffineDelinearizeIndexOp, /) -> None:
    _verify_basis(op, "should return an index for each basis element and up to one extra index")
    if any(DYNAMIC < size <= 0 for size in op.static_basis):
        raise op.op_error("no basis element may be statically non-positive")


@implements(affine.AffineLinearizeIndexOp.verify)
def verify_linearize(op: affine.AffineLinearizeIndexOp, /) -> None:
    _verify_basis(op, "should be passed a basis element for each index except possibly the first")


def _make_basis_static(op: MixedRadix) -> Folded:
    static, dynamic = fold_into_static(op.static_basis, op.dynamic_basis, minimum=1)
    if len(dynamic) == len(op.dynamic_basis):
        return None
    inputs = op.operands[: len(op.operands) - len(op.dynamic_basis)]
    op.set_operands((*inputs, *dynamic))
    op.attributes["static_basis"] = DenseArrayAttr(i64, static)
    if isinstance(op, affine.AffineLinearizeIndexOp):
        op.attributes["operandSegmentSizes"] = support.sizes(inputs, dynamic)
    return op.results


@implements(affine.AffineDelinearizeIndexOp.fold)
def fold_delinearize(op: affine.AffineDelinearizeIndexOp, constants: Constants, /) -> Folded:
    if len(op.results) == 1:
        return op.linear_index
    rest, sizes = constant_int(op.linear_index), inner_basis(op)
    if rest is None or op.dynamic_basis:
        return _make_basis_static(op)
    digits = []
    for size in reversed(sizes):
        rest, digit = divmod(rest, cast(int, size))
        digits.append(digit)
    return [IntegerAttr(index, digit) for digit in (rest, *reversed(digits))]


@implements(affine.AffineLinearizeIndexOp.fold)
def fold_linearize(op: affine.AffineLinearizeIndexOp, constants: Constants, /) -> Folded:
    if len(op.multi_index) == 1:
        return op.multi_index[0]
    digits = [digit for digit in map(constant_int, op.multi_index) if digit is not None]
    if len(digits) < len(op.multi_index) or op.dynamic_basis:
        return _make_basis_static(op)
    total = digits[0]
    for digit, size in zip(digits[1:], inner_basis(op), strict=True):
        total = total * cast(int, size) + digit
    return IntegerAttr(index, total)
