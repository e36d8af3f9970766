"""How a dialect's attributes and types are encoded in bytecode: the records of a `*Bytecode.td`."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from odsgen.diagnostics import Diagnostic, warn
from odsgen.ods.cpp_names import unqualified
from odsgen.tablegen import Dag, Record, Records

Kind = str | tuple[Any, ...]
"""A word that odsgen/ir/bytecode/members.py knows, or a tuple of a word and its arguments."""

# What each function that a `cParser` may call reads.
_READERS = {
    "readVarInt": "varint",
    "readSignedVarInt": "signed varint",
    "readOptionalInt": "optional varint",
    "readBool": "bool",
    "readDoubleAPFloat": "double",
    "readString": "string",
    "readBlob": "blob",
    "readResourceHandle": "resource",
    "readType": "type",
    "readAttribute": "attribute",
    "readOptionalAttribute": "optional attribute",
    "readOptionalArrayRef": "optional array",
    "readAPIntWithKnownWidth": "number",
    "readAPFloatWithKnownSemantics": "number",
    "readPotentiallySplatString": "element strings",
}
_CALL = re.compile(r"(?:succeeded\()?(?:\$_reader\.)?(\w+)(?:<(.*)>)?\((?:\$_reader,)?((?:\w+,)*)\$_var\)\)?")
_CAST = r"(?:\([\w:]+\)|static_cast<[\w:]+>|APFloat)?\(?"
# A member is known only if it is written as its getter gives it, or cast.
_PLAIN_WRITE = re.compile(rf"[\w$.]+(?:<.*>)?\((?:\$_writer,)?{_CAST}(?:\$_getter|\$_name\.get\w+\(\))\)?\)")
_PLAIN_GETTERS = ("", "$_member", "$_attrType")
_RENAMING = re.compile(rf"\(+\$_var={_CAST}(\w+)\)+(?:,true\))?")


class Encoding(NamedTuple):
    """`members` is None where one of them needs C++."""

    name: str
    class_name: str
    members: dict[str, Kind] | None


class _NeedsCpp(Exception):
    """Holds the name of a member."""


def dialect_key(name: str) -> str:
    """A list of encodings names its dialect as C++ does: `SparseTensor` for `sparse_tensor`."""
    return name.replace("_", "").lower()


def select_dialect(records: Records, wanted: str | None) -> str | None:
    """The name that the lists of encodings give the wanted dialect; by default, that of the main file."""
    lists = records.derived_from("DialectAttributes") + records.derived_from("DialectTypes")
    lists.sort(key=lambda record: record.location.source is not records.main)
    names: list[str] = [record["dialect"] for record in lists]
    return next((name for name in names if wanted is None or dialect_key(name) == dialect_key(wanted)), None)


def read_encodings(records: Records, dialect: str, list_class: str) -> list[Encoding | None]:
    """By their codes. `list_class` is DialectAttributes or DialectTypes."""
    lists = [record for record in records.derived_from(list_class) if record["dialect"] == dialect]
    if len(lists) > 1:
        raise Diagnostic(f"dialect '{dialect}' has more than one {list_class}", lists[1].location)
    return [_encoding(record) for each in lists for record in each["elems"] or ()]


def _encoding(record: Record) -> Encoding | None:
    if record.name == "ReservedOrDead":
        return None
    try:
        members = _members(record)
    except _NeedsCpp as member:
        warn(f"the member '{member}' of '{record.name}' needs C++, so the encoding is not used", record.location)
        members = None
    return Encoding(record.name, _class_name(record), members)


def _class_name(record: Record) -> str:
    return unqualified(record["cType"] or record.name)


def _members(record: Record) -> dict[str, Kind]:
    dag: Dag = record["members"]
    members: dict[str, Kind] = {}
    for name, member in zip(dag.names, dag.args, strict=True):
        if not name or not isinstance(member, Record) or not (member.is_a("Bytecode") or member.is_a("Array")):
            raise Diagnostic("each member needs a name, and a Bytecode or an Array", record.field_location("members"))
        if (renaming := _RENAMING.fullmatch(_code(member, "cParser"))) and renaming[1] in members:
            members = {name if old == renaming[1] else old: kind for old, kind in members.items()}
        else:
            members[name] = _kind(member, name)
    return members


def _code(member: Record, field: str) -> str:
    return "".join(member.get(field, "").split())


def _kind(member: Record, name: str) -> Kind:
    if member.is_a("Array"):
        return "array", _kind(member["elemT"], name)
    if member.is_a("CompositeBytecode"):
        parts = list(_members(member).values())
        return parts[0] if len(parts) == 1 else ("composite", *parts)
    call = _CALL.fullmatch(_code(member, "cParser"))
    is_plain = _PLAIN_WRITE.fullmatch(_code(member, "cPrinter")) and _code(member, "cGetter") in _PLAIN_GETTERS
    if not call or call[1] not in _READERS or not is_plain:
        raise _NeedsCpp(name)
    word, item, earlier_members = _READERS[call[1]], call[2] or "", call[3].split(",")[:-1]
    if word == "optional array":
        return word, "optional attribute" if item.endswith(("Attr", "Attribute")) else "varint"
    if word in ("type", "attribute", "optional attribute"):
        is_any = _class_name(member) in ("Type", "Attribute") or (member.is_anonymous and not member["cType"])
        return word if is_any else (word, _class_name(member))
    return (word, *earlier_members) if word in ("number", "element strings") else word
