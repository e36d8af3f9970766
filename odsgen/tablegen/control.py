"""The operators that decide which of their operands to resolve, and how often."""

from collections.abc import Callable, Sequence

from odsgen.tablegen.expressions import Apply, Environment, Expr, Operator
from odsgen.tablegen.sources import Failure
from odsgen.tablegen.values import Bits, Dag, Value, measure, spell, spell_all


def truth(value: Value) -> bool | None:
    """None where the value is not a known number."""
    if isinstance(value, Bits):
        return None if None in value.bits else any(value.bits)
    return value != 0 if isinstance(value, int) else None


def lazy_operator(name: str, spelling: Callable[..., str] | None = None) -> Operator:
    """Only a name: the class of the expression does the work."""
    return Operator(name, NotImplemented, [()], spelling=spelling)


class If(Apply):
    __slots__ = ()

    def resolve(self, environment: Environment) -> Value:
        condition, then, otherwise = self.operands
        condition = environment.resolve(condition)
        holds = truth(condition)
        if holds is None:
            environment.world.spend(1)
            return self.with_operands([condition, *environment.tentatively((then, otherwise))])
        return environment.resolve(then if holds else otherwise)


class Cond(Apply):
    """The operands are each case's condition and value in turn."""

    __slots__ = ()

    def resolve(self, environment: Environment) -> Value:
        for index in range(0, len(self.operands), 2):
            condition = environment.resolve(self.operands[index])
            holds = truth(condition)
            if holds is None:
                operands = [condition, *environment.tentatively(self.operands[index + 1 :])]
                return Cond(self.operator, operands, self.type, self.position) if index else self.with_operands(operands)
            if holds:
                return environment.resolve(self.operands[index + 1])
        raise Failure("!cond does not have any true condition", self.position)


def _spell_cond(*operands: Value) -> str:
    cases = zip(operands[::2], operands[1::2], strict=True)
    return f"!cond({', '.join(f'{spell(condition)}: {spell(value)}' for condition, value in cases)})"


class ShortCircuit(Apply):
    """`!and` stops at 0, and `!or` at -1."""

    __slots__ = ()

    def resolve(self, environment: Environment) -> Value:
        decisive = 0 if self.operator.name == "and" else -1
        operands = []
        for operand in self.operands:
            operands.append(environment.resolve(operand))
            if operands[-1] == decisive:
                return decisive
        return self.folded(environment, operands)


class Iteration(Apply):
    """The operands are the variables, then the inputs that the body does not see, then the body."""

    __slots__ = ()
    VARIABLES = 1

    def resolve(self, environment: Environment) -> Value:
        variables, body = self.operands[: self.VARIABLES], self.operands[-1]
        inputs = [environment.resolve(each) for each in self.operands[self.VARIABLES : -1]]

        def evaluate(*values: Value) -> Value:
            environment.world.spend(1)
            environment.bindings.update(zip(variables, values, strict=True))
            return environment.resolve(body)

        try:
            result = self.iterate(evaluate, *inputs) if isinstance(inputs[-1], (tuple, Dag)) else self
        except Failure as failure:
            raise failure.at(self.position) from None
        for variable in variables:
            environment.bindings.pop(variable, None)
        if result is self:
            return self.with_operands([*variables, *inputs, *environment.tentatively([body])])
        return result

    def iterate(self, evaluate: Callable[..., Value], *inputs: Value) -> Value:
        """The result, or this expression where it must wait."""
        raise NotImplementedError


class Foreach(Iteration):
    __slots__ = ()

    def iterate(self, evaluate: Callable[..., Value], *inputs: Value) -> Value:
        (sequence,) = inputs
        if isinstance(sequence, Dag):
            args = [self.iterate(evaluate, arg) if isinstance(arg, Dag) else evaluate(arg) for arg in sequence.args]
            operator = evaluate(sequence.operator)
            return self if _any_unknown([operator, *args]) else Dag(operator, None, tuple(args), sequence.names)
        results = tuple([evaluate(item) for item in sequence])
        measure(results)
        return self if _any_unknown(results) else results


class Filter(Iteration):
    __slots__ = ()

    def iterate(self, evaluate: Callable[..., Value], *inputs: Value) -> Value:
        (items,) = inputs
        verdicts = [truth(evaluate(item)) for item in items]
        return self if None in verdicts else tuple(item for item, keep in zip(items, verdicts, strict=True) if keep)


class Foldl(Iteration):
    __slots__ = ()
    VARIABLES = 2

    def iterate(self, evaluate: Callable[..., Value], *inputs: Value) -> Value:
        accumulator, items = inputs
        for item in items:
            if isinstance(accumulator, Expr):
                break
            accumulator = evaluate(accumulator, item)
        return self if isinstance(accumulator, Expr) else accumulator


def _any_unknown(values: Sequence[Value]) -> bool:
    return any(isinstance(value, Expr) for value in values)


IF = lazy_operator("if")
COND = lazy_operator("cond", _spell_cond)
FOREACH = lazy_operator("foreach")
FILTER = lazy_operator("filter")
FOLDL = lazy_operator("foldl", lambda a, b, start, items, body: f"!foldl({spell_all((start, items, a, b, body))})")
