from ods_dialects import c
from odsgen.ir import IntegerAttr, i64, implements


@implements(c.parse_count)
def parse_count(parser):
    count = parser.accept_integer()
    return None if count is None else IntegerAttr(i64, count)


@implements(c.print_count)
def print_count(printer, op, count):
    printer.write(str(count.value))


@implements(c.parse_each)
def parse_each(parser, operands, word):
    types = [parser.type()] * len(operands)
    parser.expect(word)
    return types, parser.attr_dict()


@implements(c.print_each)
def print_each(printer, op, types, operands, word, attributes):
    printer.write(f"{types[0]} {word}")
    printer.attr_dict(attributes)


implements(c.parse_operand)(lambda parser: parser.operand())
implements(c.print_operand)(lambda printer, op, value: printer.operand(value))
