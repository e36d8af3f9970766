"""The arithmetic in a named op's body: each function and cast picks its ops by the types that it is given."""

from collections.abc import Sequence
from functools import cache

from odsgen.diagnostics import SourceLocation, warn
from odsgen.ir import (
    Attribute,
    Block,
    ComplexType,
    Context,
    Diagnostic,
    FloatAttr,
    FloatType,
    IndexType,
    IntegerAttr,
    IntegerType,
    Operation,
    Type,
    Value,
    i64,
    index,
)
from odsgen.ir.verification.verifier import Verifier

_UNARY = {
    **{name: f"math.{name}" for name in ("exp", "log", "ceil", "floor", "round", "sqrt", "rsqrt", "tanh", "erf")},
    "abs": "math.absf",
    "negf": "arith.negf",
}

# The op for floats, integers, booleans and complex numbers.
_BINARY = {
    "add": ("arith.addf", "arith.addi", "arith.ori", "complex.add"),
    "sub": ("arith.subf", "arith.subi", None, "complex.sub"),
    "mul": ("arith.mulf", "arith.muli", "arith.andi", "complex.mul"),
    "div": ("arith.divf", "arith.divsi", None, "complex.div"),
    "div_unsigned": (None, "arith.divui", None, None),
    "max_signed": ("arith.maximumf", "arith.maxsi", "arith.maxsi", None),
    "min_signed": ("arith.minimumf", "arith.minsi", "arith.minsi", None),
    "max_unsigned": (None, "arith.maxui", None, None),
    "min_unsigned": (None, "arith.minui", None, None),
    "powf": ("math.powf", None, None, None),
}

ARITIES = {**dict.fromkeys([*_UNARY, "reciprocal", "square"], 1), **dict.fromkeys(_BINARY, 2), "select": 3}

# What multiplies and what adds, for each kind of number.
MULTIPLY_ADD = frozenset(zip(_BINARY["mul"], _BINARY["add"], strict=True))


def op_class(name: str) -> type[Operation]:
    """By name, so that a dialect loads only once a body needs it."""
    if (cls := Context.current().op_class(name)) is None:
        raise Diagnostic(f"the body of this op needs '{name}', which no loaded dialect defines")
    return cls


@cache
def _check_types(name: str, operand_types: tuple[Type, ...], result_type: Type) -> None:
    """A body has no locations, as in MLIR, so its errors are raised while they can still point at its op."""
    Verifier().operation(op_class(name).create(Block(operand_types).arguments, [result_type]))


class ScalarBuilder:
    """Appends to the body of the op at `location`."""

    def __init__(self, block: Block, location: SourceLocation | str | None) -> None:
        self._block = block
        self._location = location

    def _append(self, name: str, operands: Sequence[Value], type: Type, **attributes: Attribute) -> Value:
        if operands:
            _check_types(name, tuple(operand.type for operand in operands), type)
        self._block.append(op := op_class(name).create(operands, [type], attributes))
        return op.results[0]

    def warn(self, message: str) -> None:
        warn(message, self._location)

    def constant(self, type: Type, number: float) -> Value:
        value = FloatAttr(type, number) if isinstance(type, FloatType) else IntegerAttr(type, int(number))
        return self._append("arith.constant", (), type, value=value)

    def index(self, loop: int) -> Value:
        return self._append("linalg.index", (), index, dim=IntegerAttr(i64, loop))

    def apply(self, function: str, *operands: Value) -> Value:
        """`function` names a case of `ElementwiseKind`."""
        if function == "select":
            return self._append("arith.select", operands, operands[1].type)
        if function in _BINARY:
            return self._append(_binary_op(function, operands[0].type, operands[1].type), operands, operands[0].type)
        (x,) = operands
        if not isinstance(x.type, FloatType):
            raise Diagnostic("unsupported non numeric type")
        if function == "reciprocal":
            return self.apply("div", self.constant(x.type, 1), x)
        return self.apply("mul", x, x) if function == "square" else self._append(_UNARY[function], operands, x.type)

    def cast(self, value: Value, type: Type, is_unsigned: bool = False) -> Value:
        """Where no op converts it, the value stays as it is, with a warning."""
        if value.type is type:
            return value
        if isinstance(type, ComplexType):
            converted = self._to_complex(value, type, is_unsigned)
        else:
            name = _conversion(value.type, type, is_unsigned)
            converted = self._append(name, [value], type) if name else None
        if converted is None:
            self.warn(f"could not cast operand of type '{value.type}' to '{type}'")
        return converted or value

    def _to_complex(self, value: Value, type: ComplexType, is_unsigned: bool) -> Value | None:
        source, part = value.type, type.element_type
        if not isinstance(part, FloatType):
            return None
        if isinstance(source, IntegerType | FloatType):
            parts = [self.cast(value, part, is_unsigned), self.constant(part, 0)]
        elif isinstance(source, ComplexType) and isinstance(source.element_type, FloatType):
            halves = [self._append(name, [value], source.element_type) for name in ("complex.re", "complex.im")]
            parts = [self.cast(half, part) for half in halves]
        else:
            return None
        return self._append("complex.create", parts, type)


def _binary_op(function: str, lhs: Type, rhs: Type) -> str:
    for_floats, for_integers, for_booleans, for_complex = _BINARY[function]
    match lhs, rhs:
        case FloatType(), FloatType():
            name = for_floats
        case IntegerType(width=1), IntegerType(width=1):
            name = for_booleans
        case IntegerType(), IntegerType():
            name = for_integers
        case ComplexType(), ComplexType():
            name = for_complex
        case _:
            raise Diagnostic(
                "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger, "
                f"got '{lhs}' and '{rhs}'"
            )
    if name is not None:
        return name
    if function.endswith("_unsigned"):
        raise Diagnostic(f"unsupported operation: unsigned {function.removesuffix('_unsigned')} not on uint")
    operands = "bools" if isinstance(lhs, IntegerType) and lhs.width == 1 else f"'{lhs}'"
    raise Diagnostic(f"unsupported operation: {function} with {operands}")


def _conversion(source: Type, target: Type, is_unsigned: bool) -> str | None:
    match source, target:
        case FloatType(), IntegerType():
            return "arith.fptoui" if is_unsigned else "arith.fptosi"
        case IntegerType(), FloatType():
            return "arith.uitofp" if is_unsigned else "arith.sitofp"
        case IndexType(), IntegerType():
            return "arith.index_cast"
        case IntegerType(width=before), IntegerType(width=after) if before != after:
            return "arith.trunci" if after < before else "arith.extui" if is_unsigned else "arith.extsi"
        case FloatType(width=before), FloatType(width=after) if before != after:
            return "arith.truncf" if after < before else "arith.extf"
    return None
