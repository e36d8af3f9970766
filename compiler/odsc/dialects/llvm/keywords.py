"""The optional keywords at the start of a symbol or a call, each of which stands for an attribute."""

from collections.abc import Sequence
from typing import Any

from ods_dialects import llvm
from odsgen.ir import Attribute, IntegerAttr, Operation, Parser, Printer, UnitAttr, enums, i64

# The classes of the attribute and its enum. They are named, because MLIR's definitions may replace ours.
_ENUMS = {
    "linkage": ("LinkageAttr", "Linkage"),
    "CConv": ("CConvAttr", "CConv"),
    "TailCallKind": ("TailCallKindAttr", "TailCallKind"),
}
# The keyword of each value of an i64.
_NUMBERED = {"visibility_": ("", "hidden", "protected"), "unnamed_addr": ("", "local_unnamed_addr", "unnamed_addr")}


def parse_keywords(parser: Parser, names: Sequence[str]) -> dict[str, Attribute]:
    """The attributes, among `names`, whose keywords are there."""
    found: dict[str, Attribute] = {}
    while keyword := parser.peek_keyword():
        name = next((name for name in names if name not in found and _attribute(name, keyword)), None)
        if name is None or (attribute := _attribute(name, parser.keyword())) is None:
            break
        found[name] = attribute
    return found


def _attribute(name: str, keyword: str) -> Attribute | None:
    if name in _ENUMS:
        cls, enum = (getattr(llvm, each) for each in _ENUMS[name])
        case = enums.from_spelling(enum, keyword)
        return None if case is None else cls(case)
    if name in _NUMBERED:
        return IntegerAttr(i64, _NUMBERED[name].index(keyword)) if keyword in _NUMBERED[name] else None
    return UnitAttr() if keyword == name.rstrip("_") else None


def case_of(attribute: Attribute) -> Any:
    """The value of an enum attribute, whose parameter MLIR's definitions call differently."""
    return getattr(attribute, attribute.PARAMETERS[0])


def print_keywords(printer: Printer, op: Operation, names: Sequence[str]) -> None:
    """Each keyword after a space. A default, which is always the case numbered 0, has none."""
    for name in names:
        match op.attributes.get(name):
            case UnitAttr():
                printer.write(f" {name.rstrip('_')}")
            case IntegerAttr(value=number) if number:
                printer.write(f" {_NUMBERED[name][number]}")
            case Attribute() as attribute if name in _ENUMS and case_of(attribute):
                printer.write(f" {enums.spelling(case_of(attribute))}")


def print_attr_dict(printer: Printer, op: Operation, spelled: Sequence[str]) -> None:
    """The attributes that the op's syntax has not `spelled`, less fastmath flags that are all off."""
    flags = op.attributes.get("fastmathFlags")
    is_strict = flags is not None and flags.NAME == "llvm.fastmath" and not case_of(flags)
    printer.attr_dict(op.attributes, [*spelled, "fastmathFlags"] if is_strict else spelled)
