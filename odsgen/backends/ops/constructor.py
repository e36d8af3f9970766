"""The typed `__init__` of an op, shaped like that of MLIR's Python bindings."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.backends.ops.accessors import optional
from odsgen.backends.ops.context import OpContext, key, type_of_attribute
from odsgen.backends.ops.lists import call_arguments, concatenated, segment_sizes
from odsgen.ods.parts import Arity, Attribute, Part, Region, Result
from odsgen.pycode import names
from odsgen.pycode.functions import Function, Writer
from odsgen.pycode.literals import string

_CLASSES = {"operand": "Value | Operation", "result": "Type", "successor": "Block"}
_ANNOTATIONS = {
    Arity.SINGLE: "{}",
    Arity.OPTIONAL: "{} | None",
    Arity.VARIADIC: "Sequence[{}]",
    Arity.NESTED: "Sequence[Sequence[{}]]",
}


def constructor(context: OpContext) -> Function:
    builder = _Constructor(context)
    return Function("__init__", ["self", *builder.parameters()], "None", builder.body())


class _Constructor:
    def __init__(self, context: OpContext) -> None:
        self.context = context
        self.op = op = context.op
        self.namer = names.Namer(hook.name for hook in context.scope.hooks)
        self.names = {part: self.namer.claim(_wanted_name(part)) for part in op.parts}
        self.nested = {op.named[name]: operand for name, operand in op.nested_operands.items()}
        self.calls_hook = context.constructor_calls_hook
        self.inferred = {} if self.calls_hook else context.inferred_results
        self.out = Writer()

    def parameters(self) -> Iterator[str]:
        op = self.op
        results = [] if self.calls_hook else [result for result in op.results if result not in self.inferred]
        arguments = [argument for argument in op.arguments if argument not in self.nested]
        required = [argument for argument in arguments if not is_optional(argument)]
        counted = [region for region in op.regions if region.is_variadic]
        for part in (*results, *required, *op.successors, *counted):
            yield f"{self.names[part]}: {self._annotation(part)}"
        yield "*"
        for part in filter(is_optional, arguments):
            if isinstance(part, Attribute) and part.is_unit:
                yield f"{self.names[part]}: bool = False"
            else:
                yield f"{self.names[part]}: {optional(self._annotation(part))} = None"
        if self.calls_hook:
            yield "results: Sequence[Type] | None = None"
        yield "loc: Location | None = None"
        yield "ip: InsertionPoint | None = None"

    def _annotation(self, part: Part) -> str:
        if isinstance(part, Attribute):
            return self.context.code[part].parameter_type
        return "int" if isinstance(part, Region) else _ANNOTATIONS[part.arity].format(_CLASSES[part.KIND])

    def body(self) -> list[str]:
        op = self.op
        sources = {inference.source for inference in self.inferred.values()}
        for name in (self.names[part] for part in op.operands if part in sources):
            self.out.line(f"{name} = as_value({name})")
        attributes = self._attributes()
        operands, regions = self._list(op.operands), self._regions()
        if self.calls_hook and op.operands:
            operands = self._local("operands", f"[as_value(operand) for operand in {operands}]")
        if self.calls_hook and op.regions:
            regions = self._local("regions", regions)
        results = self._hook_results(operands, attributes, regions) if self.calls_hook else self._results()
        arguments = {"attributes": attributes, "regions": regions, "successors": self._list(op.successors)}
        self.out.line(f"super().__init__({call_arguments([operands, results], arguments)}, loc=loc, ip=ip)")
        return self.out.lines

    def _list(self, parts: Sequence[Part]) -> str:
        return concatenated([(self.names[part], part.arity) for part in parts])

    def _local(self, name: str, value: str) -> str:
        self.out.line(f"{name} = {value}")
        return name

    def _regions(self) -> str:
        def empty(region: Region) -> str:
            return "Region()" if region.is_single else f"support.empty_regions({self.names[region]})"

        return concatenated([(empty(region), region.arity) for region in self.op.regions])

    def _attributes(self) -> str:
        op, out = self.op, self.out
        required = [part for part in op.attributes if part.is_required or part in self.nested]
        entries = [f"{key(part)}: {self._attribute(part)}" for part in required]
        for name, parts in op.sized_segments.items():
            if not (self.calls_hook and name == op.segment_sizes(Result)):
                entries.append(f"{string(name)}: {segment_sizes([(self.names[part], part.arity) for part in parts])}")
        optionals = [part for part in op.attributes if part not in required]
        if not entries and not optionals:
            return "{}"
        out.line(f"attributes: dict[str, Attribute] = {{{', '.join(entries)}}}")
        for part in optionals:
            name = self.names[part]
            with out.block(f"if {name}" if part.is_unit else f"if {name} is not None"):
                out.line(f"attributes[{key(part)}] = {self._attribute(part)}")
        return "attributes"

    def _attribute(self, attribute: Attribute) -> str:
        if attribute in self.nested:
            return f"support.sizes(*{self.names[self.nested[attribute]]})"
        if attribute.is_unit:
            return f"{self.context.scope.runtime('UnitAttr')}()"
        return self.context.code[attribute].wrap(self.names[attribute])

    def _results(self) -> str:
        types = {result: self.names[result] for result in self.op.results}

        def type_of(source: Part) -> str:
            if isinstance(source, Attribute):
                return type_of_attribute(source, self._with_defaults("attributes"))
            return types[source] if isinstance(source, Result) else f"{self.names[source]}.type"

        for result, inference in self.inferred.items():
            assert isinstance(result, Result)
            types[result] = self.context.inferred_type(inference, type_of)
        return concatenated([(type, result.arity) for result, type in types.items()])

    def _hook_results(self, operands: str, attributes: str, regions: str) -> str:
        attributes = self._with_defaults(attributes)
        with self.out.block("if results is None"):
            self.out.line(f"results = self.infer_return_types({operands}, {attributes}, {regions})")
        return "results"

    def _with_defaults(self, attributes: str) -> str:
        return f"(self.DEFAULTS | {attributes})" if self.context.defaults else attributes


def _wanted_name(part: Part) -> str:
    return f"num_{part.accessor.rstrip('_')}" if isinstance(part, Region) else names.parameter_name(part.accessor)


def is_optional(argument: Part) -> bool:
    return not argument.is_required if isinstance(argument, Attribute) else argument.arity is Arity.OPTIONAL
