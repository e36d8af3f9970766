"""The operators that decide which of their operands to resolve, and how often."""

from collections.abc import Callable
from functools import reduce
from itertools import compress

from odsgen.tablegen import limits
from odsgen.tablegen.expressions import LIST, Apply, Environment, Expr, Operator, closed, opened
from odsgen.tablegen.sources import Failure
from odsgen.tablegen.values import Bits, Dag, Unfinished, Value, spell, spell_all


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
        environment.world.spend(limits.STEPS_PER_OPERATOR)
        condition, then, otherwise = self.operands
        condition = environment.resolve(condition)
        holds = truth(condition)
        if holds is None:
            return self.with_operands([condition, *environment.tentatively((then, otherwise))])
        return environment.resolve(then if holds else otherwise)


class Cond(Apply):
    """The operands are each case's condition and value in turn."""

    __slots__ = ()

    def resolve(self, environment: Environment) -> Value:
        environment.world.spend(limits.STEPS_PER_OPERATOR)
        for index in range(0, len(self.operands), 2):
            condition = environment.resolve(self.operands[index])
            holds = truth(condition)
            if holds is None:
                operands = [condition, *environment.tentatively(self.operands[index + 1 :])]
                if index == 0:
                    return self.with_operands(operands)
                return Cond(self.operator, operands, self.type, self.position)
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
        environment.world.spend(limits.STEPS_PER_OPERATOR)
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
        environment.world.spend(limits.STEPS_PER_OPERATOR)
        variables, body = self.operands[: self.VARIABLES], self.operands[-1]
        inputs = [environment.resolve(each) for each in self.operands[self.VARIABLES : -1]]
        *start, sequence = inputs
        has_unknowns = environment.is_final and isinstance(sequence, Expr)

        def evaluate(*values: Value) -> Value:
            environment.world.spend(limits.STEPS_PER_OPERATOR)
            for variable, value in zip(variables, values, strict=True):
                environment.bindings[variable] = closed(value, self.position) if has_unknowns else value
            result = environment.resolve(body)
            if isinstance(result, Expr) and not environment.is_final:
                raise Unfinished
            return result

        try:
            result = self.iterate(evaluate, *start, opened(sequence) if has_unknowns else sequence)
            return closed(result, self.position) if environment.is_final else result
        except Unfinished:
            pass
        except Failure as failure:
            raise failure.at(self.position) from None
        finally:
            for variable in variables:
                environment.bindings.pop(variable, None)
        return self.with_operands([*variables, *inputs, *environment.tentatively([body])])

    def iterate(self, evaluate: Callable[..., Value], *inputs: Value) -> Value:
        raise NotImplementedError


class Foreach(Iteration):
    __slots__ = ()

    def iterate(self, evaluate: Callable[..., Value], *inputs: Value) -> Value:
        (sequence,) = inputs
        if not isinstance(sequence, Dag):
            return LIST.fold(*[evaluate(item) for item in _known_list(sequence)])
        operator = evaluate(sequence.operator)
        args = [self.iterate(evaluate, arg) if isinstance(arg, Dag) else evaluate(arg) for arg in sequence.args]
        return Dag(operator, sequence.name, tuple(args), sequence.names)


class Filter(Iteration):
    __slots__ = ()

    def iterate(self, evaluate: Callable[..., Value], *inputs: Value) -> Value:
        (items,) = inputs
        verdicts = [truth(evaluate(item)) for item in _known_list(items)]
        if None in verdicts:
            raise Unfinished
        return tuple(compress(items, verdicts))


class Sort(Iteration):
    __slots__ = ()

    def iterate(self, evaluate: Callable[..., Value], *inputs: Value) -> Value:
        items = _known_list(inputs[0])
        keys = [evaluate(item) for item in items]
        if not all(isinstance(key, str) for key in keys):
            if any(truth(key) is None for key in keys):
                raise Unfinished
            keys = [int(key) for key in keys]
        return tuple(items[index] for index in sorted(range(len(items)), key=keys.__getitem__))


class Foldl(Iteration):
    __slots__ = ()
    VARIABLES = 2

    def iterate(self, evaluate: Callable[..., Value], *inputs: Value) -> Value:
        start, items = inputs
        return reduce(evaluate, _known_list(items), start)


def _known_list(value: Value) -> tuple[Value, ...]:
    if not isinstance(value, tuple):
        raise Unfinished
    return value


IF = lazy_operator("if")
COND = lazy_operator("cond", _spell_cond)
FOREACH = lazy_operator("foreach")
FILTER = lazy_operator("filter")
SORT = lazy_operator("sort")
FOLDL = lazy_operator("foldl", lambda a, b, start, items, body: f"!foldl({spell_all((start, items, a, b, body))})")
