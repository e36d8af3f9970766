"""The `view-op-graph` pass: the IR in Graphviz's language."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from odsc.passes import Analyses, Pass, option
from odsgen.ir import Block, Operation, Value
from odsgen.progress import print_message


@dataclass
class ViewOpGraph(Pass):
    """Print a Graphviz graph of the ops, to standard error."""

    NAME = "view-op-graph"

    max_label_len: int = option(20, "cut attributes and types to this length")
    print_attrs: bool = option(True, "show attributes")
    print_control_flow_edges: bool = option(False, "join each op to the next, and branches to their targets")
    print_data_flow_edges: bool = option(True, "join each value to its users")
    print_result_types: bool = option(True, "show result types")

    def run(self, op: Operation, analyses: Analyses) -> None:
        print_message("\n".join(_Graph(self).lines(op)))
        analyses.preserve_all()


class _Graph:
    def __init__(self, options: ViewOpGraph) -> None:
        self._options = options
        self._numbers: dict[Operation | Block | Value, int] = defaultdict(itertools.count(1).__next__)

    def lines(self, root: Operation) -> Iterator[str]:
        yield "digraph G {"
        yield from _indented(self._op(root))
        for op in root.walk():
            yield from _indented(self._edges(op))
        yield "}"

    def _op(self, op: Operation) -> Iterator[str]:
        label = [op.OPERATION_NAME]
        if self._options.print_attrs:
            label += [f"{name}: {self._cut(value)}" for name, value in sorted(op.attributes.items())]
        if self._options.print_result_types and op.results:
            label.append(f"-> {', '.join(self._cut(result.type) for result in op.results)}")
        yield f"{self._node(op)} [shape = box, label = {_quoted(label)}];"
        for block in (block for region in op.regions for block in region):
            yield f"subgraph cluster_{self._numbers[block]} {{"
            yield f"  label = {_quoted([op.OPERATION_NAME])};"
            yield from _indented(self._block(block))
            yield "}"

    def _block(self, block: Block) -> Iterator[str]:
        for argument in block.arguments:
            label = f"arg{argument.index}: {self._cut(argument.type)}"
            yield f"{self._node(argument)} [shape = ellipse, label = {_quoted([label])}];"
        for op in block:
            yield from self._op(op)

    def _edges(self, op: Operation) -> Iterator[str]:
        if self._options.print_data_flow_edges:
            for index, operand in enumerate(op.operands):
                yield f'{self._node(operand.defining_op or operand)} -> {self._node(op)} [label = "{index}"];'
        if self._options.print_control_flow_edges:
            for target in filter(None, (op.next_op, *(block.first_op for block in op.successors))):
                yield f"{self._node(op)} -> {self._node(target)} [style = dashed];"

    def _node(self, subject: Operation | Value) -> str:
        return f"v{self._numbers[subject]}"

    def _cut(self, subject: object) -> str:
        text, limit = str(subject), self._options.max_label_len
        return text if len(text) <= limit else text[:limit] + "..."


def _indented(lines: Iterator[str]) -> Iterator[str]:
    return (f"  {line}" for line in lines)


def _quoted(lines: list[str]) -> str:
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"})
    return '"' + "\n".join(lines).translate(escapes) + '"'
