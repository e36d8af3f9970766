"""The first half of a pattern's function: tests that return early, and change nothing.

Each gives its reason in a comment, which `--trace-patterns` reads, so that tracing costs nothing while it is off.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from odsgen.backends.attribute_code import attribute_code
from odsgen.backends.rewriters import native
from odsgen.backends.rewriters.body import Body, Bound, bound_op, values_of
from odsgen.backends.verifiers import accessor_kind
from odsgen.cpp import kinds, python
from odsgen.cpp.python import Expression
from odsgen.diagnostics import counted
from odsgen.ods.ops import Op
from odsgen.ods.parts import Attribute, Operand
from odsgen.ods.patterns import Call, Leaf, Node, OpNode, Symbol, is_directive
from odsgen.ods.predicates import Code, code_in, read_predicate
from odsgen.pycode import literals, names
from odsgen.tablegen import Record


class Matcher:
    def __init__(self, body: Body) -> None:
        self.body = body
        self.out = body.out
        self.error = body.pattern.error
        self._loops = ExitStack()
        self._give_up = "return False"
        self._subject = ""  # words for the argument being matched

    @contextmanager
    def matched(self) -> Iterator[None]:
        """Writes the tests. What is written inside runs once they have all passed."""
        with self._loops:
            self._match_op(self.body.pattern.source, "op")
            self.body.owner = "op"
            for constraint in self.body.pattern.constraints:
                self._check_constraint(constraint)
            yield
            self.out.line("return True")
        if self._give_up == "continue":
            self.out.line("return False")

    def _require(self, condition: Expression, reason: str) -> None:
        if condition != python.TRUE:
            self._reject_if(re.sub(r"^bool\(([\w.]+)\)$", r"\1", python.negate(condition).code), reason)

    def _reject_if(self, test: str, reason: str) -> None:
        with self.out.block(f"if {test}"):
            self.out.line(f"{self._give_up}  #")
            room = literals.LINE_WIDTH - len(f"    {self.out.lines[-1]} ")
            self.out.lines[-1] += literals.comment(textwrap.shorten(reason, max(room, 8), placeholder="..."))[1:]

    def _match_op(self, node: OpNode, owner: str) -> None:
        if node.location or node.return_type:
            raise self.error("`location` and `returnType` can only be used in a result pattern")
        self.body.bind(node.symbol, bound_op(owner, node.op))
        parts = node.op.arguments
        operands = {index: values_of(owner, part) for index, part in enumerate(parts) if isinstance(part, Operand)}
        for index, (part, argument) in enumerate(zip(parts, node.arguments, strict=True)):
            self.body.owner = owner
            is_swappable = not node.swappable.isdisjoint((index - 1, index))
            which = "an operand" if is_swappable else f"{part.KIND} '{part.name or index}'"
            self._subject = f"{which} of {'' if owner == 'op' else 'the nested '}{node.op.name}"
            if index in node.swappable:
                operands[index], operands[index + 1] = self._try_both_orders(operands[index], operands[index + 1])
            if isinstance(part, Attribute):
                self._match_attribute(argument, owner, node.op, part)
            else:
                self._match_value(argument, operands[index], None if node.swappable else part.constraint.record)

    def _try_both_orders(self, left: Expression, right: Expression) -> tuple[Expression, Expression]:
        if left.kind != kinds.VALUE or right.kind != kinds.VALUE:
            raise self.error("`either` needs two operands that are neither variadic nor optional", "either")
        first, second = self.body.variable("first"), self.body.variable("second")
        self._loops.enter_context(self.out.block(f"for {first}, {second} in both_orders({left.code}, {right.code})"))
        self._give_up = "continue"
        return Expression(first, kinds.VALUE), Expression(second, kinds.VALUE)

    def _match_value(self, node: Node, value: Expression, already_holds: Record | None = None) -> None:
        if isinstance(node, Leaf):
            if node.value is not None and node.value is not already_holds:
                self._check_type(node.value, value)
            self._bind_or_compare(node.symbol, Bound([value]))
        elif isinstance(node, Call) and is_directive(node, "variadic"):
            self._match_variadic(node, value)
        elif value.kind.name == "list":
            raise self.error(f"a pattern nested in the variadic operand `{value.code}` needs the `variadic` directive")
        elif isinstance(node, OpNode):
            self._match_nested(node, self._present(value))
        elif node.is_native:
            self._match_native(node, self._present(value))
        else:
            raise self.error(f"`{node.record.name}` cannot be used here in a source pattern", node.record.name)

    def _present(self, value: Expression) -> Expression:
        if value.kind.is_nullable:
            self._reject_if(f"{value.code} is None", f"{self._subject} is absent")
        return value.as_kind(value.kind.present)

    def _match_variadic(self, node: Call, values: Expression) -> None:
        if values.kind.name != "list":
            raise self.error("variadic DAG tree can only be applied on variadic operands", "variadic")
        subject, count = self._subject, len(node.arguments)
        self._reject_if(f"len({values.code}) != {count}", f"{subject} does not have {counted(count, 'value')}")
        self._bind_or_compare(node.symbol, Bound([values]))
        for index, argument in enumerate(node.arguments):
            self._subject = f"value {index} of {subject}"
            self._match_value(argument, Expression(f"{values.code}[{index}]", kinds.VALUE))

    def _match_nested(self, node: OpNode, value: Expression) -> None:
        owner = self.body.variable(f"{node.symbol.name or node.op.record['opName']}_op")
        self.out.line(f"{owner} = {value.code}.defining_op")
        is_other = f"not isinstance({owner}, {self.body.scope.op_class(node.op)})"
        self._reject_if(is_other, f"{self._subject} does not come from {node.op.name}")
        if node.symbol.result is not None:
            result = self.body.select(bound_op(owner, node.op), node.symbol).whole
            is_other = f"{value.code} {'not in' if result.kind.name == 'list' else 'is not'} {result.code}"
            self._reject_if(is_other, f"{self._subject} is not result {node.symbol.result} of {node.op.name}")
        self.body.matched_ops.append(owner)
        self._match_op(node, owner)

    def _match_native(self, node: Call, value: Expression) -> None:
        """A native matcher looks at the op that defines the operand, and gives a value for each of its arguments."""
        leaves = [leaf for leaf in node.arguments if isinstance(leaf, Leaf)]
        if len(leaves) != len(node.arguments):
            raise self.error("matching nested tree in NativeCodeCall is not supported", node.record.name)
        if node.record.name == "ConstantLikeMatcher" and len(leaves) == 1:
            found = self.body.variable(leaves[0].symbol.name or "constant")
            self.out.line(f"{found} = constant_value({value.code})")
            outputs = [Expression(found, kinds.ATTRIBUTE)]
        else:
            found = self.body.variable("captured")
            self.out.line(f"{found} = {self._call_matcher(node, value)}")
            outputs = [Expression(f"{found}[{index}]", _kind_of(leaf)) for index, leaf in enumerate(leaves)]
        self._reject_if(f"{found} is None", f"{self._subject} does not match {_described(node.record)}")
        self._bind_or_compare(node.symbol, Bound([value]))
        self._subject = f"what is captured from {self._subject}"
        for leaf, output in zip(leaves, outputs, strict=True):
            if output.kind == kinds.VALUE:
                self._match_value(leaf, output)
            else:
                self._match_attribute_value(leaf, Bound([output]))

    def _call_matcher(self, node: Call, value: Expression) -> str:
        owner = Expression(f"{value.code}.defining_op", kinds.OPERATION)
        self._reject_if(f"{owner.code} is None", f"{self._subject} is a block argument")
        code = Code(node.record.required("expression"), node.record.location)
        doc = f"the C++ `{code.one_line}`: what it captures from the op, or None if it does not match"
        return native.hook(self.body, code, native.hook_name(node.record), [owner], "Sequence[Any] | None", doc).code

    def _match_attribute(self, node: Node, owner: str, op: Op, part: Attribute) -> None:
        if not isinstance(node, Leaf):
            raise self.error(f"'{part.name}' is an attribute, so no op can define it")
        if node.value is None and not node.symbol.name:
            return
        value = self._value_or_default(owner, op, part)
        if isinstance(node.value, Record) and node.value.is_a("EnumCase"):
            code, found = attribute_code(part.constraint, self.body.scope), f"{owner}.{part.accessor}"
            if code.unknown_default:  # which the accessor does not know
                found = value.code if part.is_property else code.unwrap(value.code)
            case = native.enum_case(self.body, node.value, part)
            self._reject_if(f"{found} != {case}", f"{self._subject} is not {node.value['symbol']}")
            node = node._replace(value=None)
        if part.is_property:
            self._match_property(node, Bound([value]), part)
            return
        if value.kind.is_nullable and node.value is not None and not _accepts_absence(node.value):
            key = literals.string(part.name)
            self._reject_if(f"{key} not in {owner}.attributes", f"{self._subject} is absent")
            value = Expression(f"{owner}.attributes[{key}]", kinds.ATTRIBUTE)
        if node.value is part.constraint.record:
            node = node._replace(value=None)
        self._match_attribute_value(node, Bound([value], storage=part.constraint.storage_type))

    def _value_or_default(self, owner: str, op: Op, part: Attribute) -> Expression:
        """What C++ sees: an attribute, or the value of a native property, and the default in place of either."""
        context, key = self.body.scope.op_context(op), literals.string(part.name)
        if part.is_property:
            value = Expression(f"{owner}.{part.accessor}", accessor_kind(part, self.body.scope))
        else:
            value = Expression(f"{owner}.attributes[{key}]", kinds.ATTRIBUTE)
        if default := context.code[part].unknown_default:
            return self._with_default_from_hook(value, owner, op, part, default)
        if part.is_property or context.is_always_there(part):
            return value
        if context.default(part):
            return Expression(f"{owner}.attributes.get({key}, {owner}.IMPLIED[{key}])", kinds.ATTRIBUTE)
        return Expression(f"{owner}.attributes.get({key})", kinds.ATTRIBUTE.nullable)

    def _with_default_from_hook(self, value: Expression, owner: str, op: Op, part: Attribute, code: Code) -> Expression:
        """While the hook is missing, the pattern still serves the ops that have the attribute."""
        name = names.local_name(f"default_{op.record['opName']}_{part.accessor}")
        doc = f"the default `{code.text}` of ${part.name} in `{op.name}`"
        call = native.hook(self.body, code._replace(text=doc), name, [], "Any", doc).code
        hook, is_absent = call.removesuffix("()"), f"{literals.string(part.name)} not in {owner}.attributes"
        del self.body.needs[hook]
        self._reject_if(f"{is_absent} and not is_available({hook})", f"{self._subject} has an unknown default")
        variable = self.body.variable(part.accessor)
        self.out.line(f"{variable} = {call} if {is_absent} else {value.code}")
        return Expression(variable, value.kind)

    def _match_property(self, leaf: Leaf, bound: Bound, part: Attribute) -> None:
        if isinstance(leaf.value, Record) and leaf.value.is_a("PropConstraint"):
            self._check(leaf.value, bound)
        elif leaf.value is not None:
            raise self.error(f"'{part.name}' is a property, so only a property constraint can stand for it")
        self._bind_or_compare(leaf.symbol, bound)

    def _match_attribute_value(self, leaf: Leaf, bound: Bound) -> None:
        if isinstance(leaf.value, str):
            wanted = self.body.scope.string_attribute(leaf.value)
            self._reject_if(f"{bound.whole.code} is not {wanted}", f"{self._subject} is not '{leaf.value}'")
        elif leaf.value is not None:
            if not leaf.value.is_a("AttrConstraint"):
                raise self.error(f"'{leaf.value.name}' stands for an attribute, so it must be an attribute constraint")
            self._check(leaf.value, bound._replace(storage=""))
            bound = bound._replace(storage=leaf.value.get("storageType") or bound.storage)
        self._bind_or_compare(leaf.symbol, bound)

    def _check_type(self, constraint: Record | str, value: Expression) -> None:
        if isinstance(constraint, str) or not constraint.is_a("TypeConstraint"):
            name = getattr(constraint, "name", str(constraint))
            raise self.error(f"'{name}' stands for an operand, so it must be a type constraint", name)
        if value.kind.name != "list":
            self._check(constraint, Bound([Expression(f"{self._present(value).code}.type", kinds.TYPE)]))
            return
        each = self.body.variable("each")
        holds = native.condition(self.body, constraint, {"$_self": Bound([Expression(f"{each}.type", kinds.TYPE)])})
        if holds != python.TRUE:
            self._reject_if(f"not all({holds.code} for {each} in {value.code})", self._fails(constraint))

    def _check(self, constraint: Record, subject: Bound) -> None:
        self._require(native.condition(self.body, constraint, {"$_self": subject}), self._fails(constraint))

    def _fails(self, constraint: Record) -> str:
        return f"{self._subject} fails {_described(constraint)}"

    def _check_constraint(self, node: Call) -> None:
        arguments = [self.body.look_up(argument.symbol) for argument in node.arguments]
        subjects = {f"${number}": bound for number, bound in enumerate(arguments)}
        named = [str(each.symbol) for each in (node, *node.arguments) if each.symbol.name]
        self._subject = named[0] if len(named) == 1 else f"({', '.join(named)})"
        subject = self.body.look_up(node.symbol) if node.symbol.name else None
        if node.record.is_a("TypeConstraint") or node.record.is_a("AttrConstraint"):
            if len(arguments) != (0 if subject else 1):
                raise self.error("a type or attribute constraint requires exactly one argument", node.record.name)
            subject, subjects = subject or arguments[0], {}
        if subject and node.record.is_a("TypeConstraint"):
            self._check_type(node.record, subject.whole)
        else:
            holds = native.condition(self.body, node.record, subjects | ({"$_self": subject} if subject else {}))
            self._require(holds, self._fails(node.record))

    def _bind_or_compare(self, symbol: Symbol, bound: Bound) -> None:
        """A name that stands twice asks for the same thing in both places."""
        if symbol.name not in self.body.symbols:
            self.body.bind(symbol, bound)
            return
        this, first = bound.whole, self.body.look_up(symbol).whole
        has_identity = this.kind.is_interned or this.kind.root == "Value"
        differs = f"{this.code} {'is not' if has_identity else '!='} {first.code}"
        self._reject_if(differs, f"{self._subject} is not the same as ${symbol.name}")


def _described(record: Record) -> str:
    """A constraint or a native call: its name and summary, or else its C++."""
    summary = record.get("summary")
    if not record.is_anonymous:
        return f"{record.name} ({summary})" if summary else record.name
    if record.is_a("NativeCodeCall"):
        return f"`{record['expression']}`"
    return f'"{summary}"' if summary else ", ".join(f"`{code.text}`" for code in code_in(read_predicate(record)))


def _kind_of(leaf: Leaf) -> kinds.Kind:
    is_attribute = isinstance(leaf.value, Record) and leaf.value.is_a("AttrConstraint")
    return kinds.ATTRIBUTE if is_attribute else kinds.VALUE


def _accepts_absence(constraint: Record | str) -> bool:
    """As in MLIR, only a constraint that tests for null, or never looks at the attribute, is given a missing one."""
    if isinstance(constraint, str):
        return False
    text = " ".join(code.text for code in code_in(read_predicate(constraint)))
    return "!$_self" in text or "$_self" not in text
