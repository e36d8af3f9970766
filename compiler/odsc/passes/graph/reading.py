"""Reads a program, and gives one error for all in it that is unsupported.

The parser stops at the first op that it does not know, since it cannot tell where that op's syntax ends.
So the others are found in the text.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from odsgen.diagnostics import Diagnostic, Place, Source
from odsgen.ir import Context, Operation, parse_module, parse_type

Finding = tuple[str, Place | str | None]

_MENTION = re.compile(
    r"""(?:%[\w$.:-]+\s*=|^)[ \t]*(?P<quote>"?)(?P<op>[a-z_]\w*\.[\w.]+)(?P=quote)(?![\w.]|[ \t]*=)
            (?:[ \t]*@(?P<callee>[\w$.]+|"[^"\n]*"))?
        | call_target_name[ ]=[ ](?P<target>"[^"\n]*")
        | (?P<type>tensor<(?:[^<>\n]|<[^<>\n]*>)*>)
        | //.* | "(?:[^"\\\n]|\\.)*"
    """,
    re.VERBOSE | re.MULTILINE,
)


def parse_program(source: Source) -> Operation:
    """Like `parse_module`."""
    try:
        return parse_module(source)
    except Diagnostic:
        if ("stablehlo." in source.text or "chlo." in source.text) and (found := list(_findings_in(source))):
            raise unsupported(found) from None
        raise


def unsupported(findings: Iterable[Finding]) -> Diagnostic:
    """The error is at the first finding. A note shows the first place of each other kind."""
    places: dict[str, Place | str | None] = {}
    for what, place in findings:
        places.setdefault(what, place)
    first, *others = places
    error = Diagnostic(f"the program uses what is not supported: {', '.join(places)}", places[first])
    for what in others:
        error.note(f"{what} is used here", places[what])
    return error


def unknown_call(target: str) -> str:
    return f"custom_call @{target} (which no installed package defines)"


def _findings_in(source: Source) -> Iterator[Finding]:
    from odsc.passes.graph.extensions import known_calls

    for mention in _MENTION.finditer(source.text):
        callee = "callee" if mention["op"] == "stablehlo.custom_call" else "target"
        if mention["op"] and Context.current().op_class(mention["op"]) is None:
            yield mention["op"], Place(source, mention.start("quote"))
        elif mention[callee] and (name := mention[callee].strip('"')) not in known_calls():
            yield unknown_call(name), Place(source, mention.start(callee))
        elif mention["type"] and _is_unsupported(mention["type"]):
            yield f"the type {mention['type']}", Place(source, mention.start("type"))


def _is_unsupported(text: str) -> bool:
    from odsc.passes.graph.types import is_supported_type

    try:
        return not text.endswith("index>") and not is_supported_type(parse_type(text))  # layouts are index tensors
    except Diagnostic:
        return "!" in text  # or else the parser's own message says more
