"""What the sdy dialect needs by hand."""

from typing import Any

from ods_dialects import sdy
from odsc.dialects._utils.hooks import implements
from odsgen.ir import Parser, Printer

sdy.DIALECT.allows_inlining = True


def _keep_as_text(cls: Any) -> None:
    @implements(cls.parse)
    def parse_text(parser: Parser, /) -> Any:
        start = parser.mark()
        parser.expect("<")
        parser.skip_to(end := parser.end_of_brackets(start))
        return cls(parser.text[start + 1 : end - 1])

    @implements(cls.print)
    def print_text(attribute: Any, printer: Printer, /) -> None:
        printer.write(f"<{attribute.text}>")


for attribute_class in sdy.DIALECT.attributes.values():
    _keep_as_text(attribute_class)
