"""`--dump-json`: every record, in the schema of llvm-tblgen's action of that name."""

import json
import os
from collections.abc import Iterator
from functools import cache

from odsgen.tablegen import Bits, Dag, Record, Records
from odsgen.tablegen.expressions import DAG_LITERAL, LIST, Apply, Variable, opened
from odsgen.tablegen.punctuation import BITS, BitOf
from odsgen.tablegen.values import Value, spell


def dump_json(records: Records, _: object = None) -> str:
    return "".join(_pieces(records))


def _pieces(records: Records) -> Iterator[str]:
    encode = json.JSONEncoder(
        ensure_ascii=False, check_circular=False, separators=(",", ":"), sort_keys=True, default=_translated
    ).encode
    names = sorted(records.defs)
    instances: dict[str, list[str]] = {name: [] for name in records.classes}
    for name in names:
        for superclass in records.defs[name].superclasses:
            instances[superclass].append(name)
    yield f'{{"!instanceof":{encode(instances)},"!tablegen_json_version":1'
    for name in names:
        yield f",{encode(name)}:{encode(_entry(records.defs[name]))}"
    yield "}\n"


def _entry(record: Record) -> dict[str, object]:
    locations = map(record.sources.location_at, record.positions)
    return {
        "!anonymous": record.is_anonymous,
        "!fields": [name for name, field in record.fields.items() if field.may_stay_unresolved],
        "!locs": [f"{_file_name(source.name)}:{source.line_column(offset)[0]}" for source, offset in locations],
        "!name": record.name,
        "!superclasses": record.superclasses,
        **record.values,
    }


_file_name = cache(os.path.basename)


def _translated(value: Value) -> object:
    """What stands for a value that JSON has no word for."""
    match value:
        case Record():
            return {"def": value.name, "kind": "def", "printable": value.name}
        case Bits():
            return value.bits
        case Dag():
            entry = {"kind": "dag", "operator": value.operator, "args": list(zip(value.args, value.names, strict=True))}
            entry |= {} if value.name is None else {"name": value.name}
        case Variable():
            entry = {"kind": "var", "var": value.name}
        case BitOf(operands=(Variable(name=name), index)):
            entry = {"kind": "varbit", "var": name, "index": index}
        case Apply() if value.operator is BITS:
            return value.operands
        case Apply() if value.operator in (LIST, DAG_LITERAL):
            return opened(value)
        case _:
            entry = {"kind": "complex"}
    return entry | {"printable": spell(value)}
