"""The syntax tree to ops of the toy dialect."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

import numpy as np

from ods_dialects import builtin, toy
from odsc.limits import MOST_INLINED_OPS
from odsc.toy import ast
from odsgen.diagnostics import Diagnostic, SourceLocation, counted, suggest, warn
from odsgen.ir import (
    ArrayAttr,
    Attribute,
    Block,
    DenseElementsAttr,
    FunctionType,
    InsertionPoint,
    Location,
    RankedTensorType,
    Region,
    StringAttr,
    Type,
    TypeAttr,
    UnrankedTensorType,
    Value,
    f64,
)
from odsgen.ir.origins import as_location

_Definition = TypeVar("_Definition", ast.Function, ast.Struct, ast.Declaration)
_Item = TypeVar("_Item")

MAX_STRUCT_TENSORS = 10_000
ANY_TENSOR = UnrankedTensorType(f64)

_OPERATORS = {"+": toy.AddOp, "*": toy.MulOp}
_BUILTINS = ("print", "transpose")


class _Typed(NamedTuple):
    """A value, and the struct that names its members if it is one."""

    value: Value
    struct: ast.Struct | None = None


class _Compiled(NamedTuple):
    op: toy.FuncOp
    type: FunctionType
    returned_struct: ast.Struct | None
    inlined_size: int


def generate(program: ast.Program) -> builtin.ModuleOp:
    generator = _ModuleGenerator(program)
    module = builtin.ModuleOp()
    body = module.regions[0].append(Block())
    for struct in generator.structs.values():
        generator.struct_type(struct, struct.location)
    for function in generator.functions.values():
        body.append(generator.compile(function, function.location).op)
    return module


def _by_name(definitions: Iterable[_Definition], kind: str) -> dict[str, _Definition]:
    found: dict[str, _Definition] = {}
    for definition in definitions:
        first = found.setdefault(definition.name, definition)
        if first is not definition:
            error = Diagnostic(f"{kind} '{definition.name}' is already defined", definition.location)
            raise error.note("the first definition is here", first.location)
    return found


def _loc(node: ast.Statement | ast.Function) -> Location:
    return as_location(node.location)


def _look_up(table: Mapping[str, _Item], name: str, kind: str, location: SourceLocation) -> _Item:
    if name not in table:
        raise Diagnostic(f"unknown {kind} '{name}'{suggest(name, table)}", location)
    return table[name]


class _ModuleGenerator:
    """Compiles each function once, at its definition or at its first call."""

    def __init__(self, program: ast.Program) -> None:
        self.structs = _by_name([item for item in program if isinstance(item, ast.Struct)], "struct")
        self.functions = _by_name([item for item in program if isinstance(item, ast.Function)], "function")
        self._compiled: dict[str, _Compiled] = {}
        self._struct_types: dict[str, toy.StructType] = {}
        self._tensor_counts: dict[Type, int] = {ANY_TENSOR: 1}
        self._open: list[ast.Function | ast.Struct] = []

    @contextmanager
    def _inside(self, definition: ast.Function | ast.Struct, use: SourceLocation, problem: str) -> Iterator[None]:
        if any(definition is outer for outer in self._open):
            raise Diagnostic(problem, use).note(f"'{definition.name}' is defined here", definition.location)
        self._open.append(definition)
        try:
            yield
        except RecursionError:
            raise Diagnostic("calls or expressions are nested too deeply here", use) from None
        self._open.pop()

    def compile(self, function: ast.Function, use: SourceLocation) -> _Compiled:
        if function.name in _BUILTINS:
            raise Diagnostic(f"'{function.name}' is built in, and cannot be defined", function.location)
        if function.name not in self._compiled:
            with self._inside(function, use, f"recursive call to '{function.name}': Toy has no way to end it"):
                self._compiled[function.name] = _FunctionGenerator(self).function(function)
        return self._compiled[function.name]

    def struct_of(self, declaration: ast.Declaration) -> ast.Struct | None:
        name = declaration.struct
        return None if name is None else _look_up(self.structs, name, "struct", declaration.location)

    def type_of(self, declaration: ast.Declaration) -> Type:
        struct = self.struct_of(declaration)
        return ANY_TENSOR if struct is None else self.struct_type(struct, declaration.location)

    def struct_type(self, struct: ast.Struct, use: SourceLocation) -> toy.StructType:
        if not _by_name(struct.members, "member"):
            raise Diagnostic(f"struct '{struct.name}' has no members", struct.location)
        if struct.name not in self._struct_types:
            with self._inside(struct, use, f"struct '{struct.name}' contains itself"):
                members = [self.type_of(member) for member in struct.members]
            if (count := sum(self._tensor_counts[member] for member in members)) > MAX_STRUCT_TENSORS:
                raise Diagnostic(f"a struct holds at most {MAX_STRUCT_TENSORS} tensors in all", struct.location)
            self._struct_types[struct.name] = toy.StructType(members)
            self._tensor_counts[self._struct_types[struct.name]] = count
        return self._struct_types[struct.name]


class _FunctionGenerator:
    def __init__(self, module: _ModuleGenerator) -> None:
        self.module = module
        self.variables: dict[str, _Typed] = {}
        self.called_ops = 0

    def function(self, function: ast.Function) -> _Compiled:
        declarations = [statement for statement in function.body if isinstance(statement, ast.Declaration)]
        _by_name([*function.parameters, *declarations], "variable")
        block = Block()
        for parameter in function.parameters:
            argument = block.add_argument(self.module.type_of(parameter), function.location)
            self.variables[parameter.name] = _Typed(argument, self.module.struct_of(parameter))
        with InsertionPoint(block):
            returned = self._body(function)
        type = FunctionType([argument.type for argument in block.arguments], [each.value.type for each in returned])
        attributes: dict[str, Attribute] = {"sym_name": StringAttr(function.name), "function_type": TypeAttr(type)}
        if function.name != "main":
            attributes["sym_visibility"] = StringAttr("private")
        op = toy.FuncOp.create(attributes=attributes, regions=[Region([block])])
        op.location = function.location
        return _Compiled(op, type, returned[0].struct if returned else None, self.called_ops + len(block.operations))

    def _body(self, function: ast.Function) -> list[_Typed]:
        """Emits the statements, and gives what the function returns."""
        for position, statement in enumerate(function.body):
            if isinstance(statement, ast.Return):
                if unreachable := function.body[position + 1 :]:
                    warn("this code comes after 'return', and never runs", unreachable[0].location)
                returned = [] if statement.value is None else [self._value(statement.value)]
                toy.ReturnOp([each.value for each in returned], loc=_loc(statement))
                return returned
            if isinstance(statement, ast.Declaration):
                self.variables[statement.name] = self._declaration(statement)
            else:
                self._expression(statement)
        toy.ReturnOp([], loc=_loc(function))
        return []

    def _declaration(self, declaration: ast.Declaration) -> _Typed:
        assert declaration.value is not None
        if declaration.struct is not None:
            value = self._argument(declaration.value, self.module.type_of(declaration))
            return _Typed(value, self.module.struct_of(declaration))
        if declaration.shape:
            type = RankedTensorType(declaration.shape, f64)
            return _Typed(toy.ReshapeOp(type, self._tensor(declaration.value), loc=_loc(declaration)).result)
        return self._value(declaration.value)

    def _tensor(self, node: ast.Expression) -> Value:
        return self._argument(node, ANY_TENSOR)

    def _argument(self, node: ast.Expression, expected: Type) -> Value:
        value = self._value(node).value
        found = value.type if isinstance(value.type, toy.StructType) else ANY_TENSOR
        if found is not expected:
            names = ["a tensor" if type is ANY_TENSOR else f"'{type}'" for type in (expected, found)]
            raise Diagnostic(f"expected {names[0]}, but this is {names[1]}", node.location)
        return value

    def _value(self, node: ast.Expression) -> _Typed:
        typed = self._expression(node)
        if typed is None:
            raise Diagnostic("this call gives no value", node.location)
        return typed

    def _expression(self, node: ast.Expression) -> _Typed | None:
        match node:
            case ast.Variable():
                return _look_up(self.variables, node.name, "variable", node.location)
            case ast.Call():
                return self._builtin(node) if node.callee in _BUILTINS else self._call(node)
            case ast.Binary(operator=".", rhs=ast.Variable() as member):
                return self._member(node.lhs, member)
            case ast.Binary():
                if node.operator not in _OPERATORS:
                    raise Diagnostic(f"invalid binary operator '{node.operator}'", node.location)
                lhs, rhs = self._tensor(node.lhs), self._tensor(node.rhs)
                return _Typed(_OPERATORS[node.operator](ANY_TENSOR, lhs, rhs, loc=_loc(node)).result)
            case ast.StructLiteral():
                return _Typed(toy.StructConstantOp(_struct_type(node), _struct(node), loc=_loc(node)).result)
            case _:
                return _Typed(toy.ConstantOp(_dense(node), loc=_loc(node)).result)

    def _member(self, base: ast.Expression, member: ast.Variable) -> _Typed:
        value, struct = self._value(base)
        if struct is None:
            raise Diagnostic(f"cannot take '{member.name}' from what is not declared as a struct", member.location)
        declaration = _look_up(_by_name(struct.members, "member"), member.name, "member", member.location)
        type, index = self.module.type_of(declaration), struct.members.index(declaration)
        access = toy.StructAccessOp(type, value, index, loc=_loc(member))
        return _Typed(access.result, self.module.struct_of(declaration))

    def _builtin(self, call: ast.Call) -> _Typed | None:
        (argument,) = self._arguments(call, [ANY_TENSOR])
        if call.callee == "print":
            toy.PrintOp(argument, loc=_loc(call))
            return None
        return _Typed(toy.TransposeOp(ANY_TENSOR, argument, loc=_loc(call)).result)

    def _call(self, call: ast.Call) -> _Typed | None:
        function = _look_up(self.module.functions, call.callee, "function", call.location)
        callee = self.module.compile(function, call.location)
        self.called_ops += callee.inlined_size
        if self.called_ops > MOST_INLINED_OPS:
            raise Diagnostic(f"inlining this call would give more than {MOST_INLINED_OPS} ops", call.location)
        arguments = self._arguments(call, callee.type.inputs)
        result_type = callee.type.results[0] if callee.type.results else None
        op = toy.GenericCallOp(result_type, call.callee, arguments, loc=_loc(call))
        return None if op.output is None else _Typed(op.output, callee.returned_struct)

    def _arguments(self, call: ast.Call, types: Sequence[Type]) -> list[Value]:
        if len(call.arguments) != len(types):
            wanted = counted(len(types), "argument")
            raise Diagnostic(f"'{call.callee}' takes {wanted}, but got {len(call.arguments)}", call.location)
        return [self._argument(node, type) for node, type in zip(call.arguments, types, strict=True)]


def _numbers(node: ast.Tensor | ast.Number) -> Iterator[float]:
    if isinstance(node, ast.Number):
        yield node.value
    else:
        for element in node.elements:
            yield from _numbers(element)


def _dense(node: ast.Tensor | ast.Number) -> DenseElementsAttr:
    shape = node.shape if isinstance(node, ast.Tensor) else ()
    return DenseElementsAttr(RankedTensorType(shape, f64), np.fromiter(_numbers(node), float).reshape(shape))


def _struct(node: ast.StructLiteral) -> ArrayAttr:
    return ArrayAttr([_struct(it) if isinstance(it, ast.StructLiteral) else _dense(it) for it in node.members])


def _struct_type(node: ast.StructLiteral) -> toy.StructType:
    return toy.StructType(
        [_struct_type(it) if isinstance(it, ast.StructLiteral) else ANY_TENSOR for it in node.members]
    )
