"""Random scf nests whose subscripts are any integer arithmetic, which may wrap, truncate or go negative."""

import itertools
import random

import numpy as np

WIDTHS = {"index": 64, "i64": 64, "i32": 32, "i8": 8}
LENGTH = 600
FACTORS = (1, 2, 3, 4, 7, 16, 50, -1, -3)


def wrapped(number, type):
    half = 2 ** (WIDTHS[type] - 1)
    return (number + half) % (2 * half) - half


def toward_zero(lhs, rhs):
    return lhs // rhs if lhs >= 0 else -(-lhs // rhs)


# Each takes the signed and the unsigned value of its left operand.
BY_CONSTANT = {
    "divsi": lambda signed, unsigned, by: toward_zero(signed, by),
    "remsi": lambda signed, unsigned, by: signed - by * toward_zero(signed, by),
    "divui": lambda signed, unsigned, by: unsigned // by,
    "remui": lambda signed, unsigned, by: unsigned % by,
    "floordivsi": lambda signed, unsigned, by: signed // by,
    "ceildivsi": lambda signed, unsigned, by: -(-signed // by),
    "shli": lambda signed, unsigned, by: signed << by,
    "shrsi": lambda signed, unsigned, by: signed >> by,
    "shrui": lambda signed, unsigned, by: unsigned >> by,
    "andi": lambda signed, unsigned, by: signed & by,
}
BINARY = {"addi": int.__add__, "subi": int.__sub__, "muli": int.__mul__, "minsi": min}


class Program:
    """Knows the value of each integer in every iteration, so that it can keep the subscripts in bounds."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines, self.parameters = [], {}
        self.points = [{}]
        self.types = {}
        self.ivs = []
        self.names = (f"%v{number}" for number in itertools.count())

    def define(self, text, type, evaluate):
        name = next(self.names)
        self.lines.append(f"{name} = {text}" if text else "")
        self.types[name] = type
        for point in self.points:
            point[name] = wrapped(evaluate(point), type)
        return name

    def constant(self, number, type):
        return self.define(f"arith.constant {wrapped(number, type)} : {type}", type, lambda point: number)

    def number(self, number, type):
        if self.random.random() < 0.7:
            return self.constant(number, type)
        name = self.define("", type, lambda point: number)
        self.parameters[name] = wrapped(number, type)
        return name

    def cast(self, name, type):
        source, is_unsigned = self.types[name], self.random.random() < 0.3
        if source == type:
            return name
        if "index" in (source, type):
            op = "index_castui" if is_unsigned else "index_cast"
        else:
            op = "trunci" if WIDTHS[type] < WIDTHS[source] else "extui" if is_unsigned else "extsi"
        evaluate = (lambda point: point[name] % 2 ** WIDTHS[source]) if is_unsigned else (lambda point: point[name])
        return self.define(f"arith.{op} {name} : {source} to {type}", type, evaluate)

    def binary(self, op, lhs, rhs):
        type = self.types[lhs]
        exact = [BINARY[op](point[lhs], point[rhs]) for point in self.points]
        may_flag = op != "minsi" and all(number == wrapped(number, type) for number in exact)
        flags = "overflow<nsw>" if may_flag and self.random.random() < 0.5 else ""
        return self.define(f"arith.{op} {lhs}, {rhs} {flags} : {type}", type, lambda at: BINARY[op](at[lhs], at[rhs]))

    def expression(self, depth):
        choose = self.random
        if depth == 0:
            return choose.choice(self.ivs)
        lhs = self.expression(depth - 1)
        type, kind = self.types[lhs], choose.choice(("add", "add", "scale", "scale", "divide", "cast", "both", "map"))
        if kind == "cast":
            return self.cast(lhs, choose.choice(list(WIDTHS)))
        if kind == "both":
            return self.binary(choose.choice(list(BINARY)), lhs, self.cast(self.expression(depth - 1), type))
        if kind == "add":
            return self.binary(choose.choice(("addi", "subi")), lhs, self.number(choose.choice((1, 5, 120)), type))
        if kind == "scale":
            factor = choose.choice((*FACTORS, 2**62, 2**63 + 1))
            return self.binary("muli", lhs, (self.number if factor in FACTORS else self.constant)(factor, type))
        if kind == "map":
            lhs = self.cast(lhs, "index")
            text, evaluate = choose.choice((("mod 3", (3).__rmod__), ("floordiv 2", (2).__rfloordiv__)))
            return self.define(
                f"affine.apply affine_map<(d) -> (d {text})>({lhs})", "index", lambda at: evaluate(at[lhs])
            )
        op, by = choose.choice(list(BY_CONSTANT)), choose.choice((1, 2, 3, 4, 7))
        text = f"arith.{op} {lhs}, {self.constant(by, type)} : {type}"
        return self.define(text, type, lambda at: BY_CONSTANT[op](at[lhs], at[lhs] % 2 ** WIDTHS[type], by))

    def subscript(self):
        while True:
            name = self.cast(self.expression(self.random.randint(0, 3)), "index")
            values = [point[name] for point in self.points] or [0]
            if max(values) - min(values) < LENGTH and abs(min(values)) < 2**62:
                return self.binary("subi", name, self.constant(min(values), "index"))

    def open_loop(self, carried=""):
        choose = self.random
        type = choose.choice(("index", "index", "index", "i32", "i8"))
        lower = self.number(choose.choice((0, 0, 0, 2, -3)), type)
        upper = self.number(choose.choice((-4, 1, 5, 9, 9, 12, 12)), type)
        if self.ivs and choose.random() < 0.3:
            outer = self.cast(choose.choice(self.ivs), type)
            lower, upper = choose.choice(((lower, outer), (lower, self.binary("minsi", upper, outer))))
            upper = self.binary("minsi", upper, self.constant(12, type))
        step, iv = self.number(choose.choice((1, 1, 1, 2, 4)), type), next(self.names)
        self.lines.append(
            f"{'%sum = ' * bool(carried)}scf.for {iv} = {lower} to {upper} step {step} {carried} : {type} {{"
        )
        self.points = [{**at, iv: number} for at in self.points for number in range(at[lower], at[upper], at[step])]
        self.types[iv] = type
        self.ivs.append(iv)


def arithmetic_nest(seed):
    """Updates one buffer from itself and another, so a wrong subscript or a wrong order both show."""
    program, buffer = Program(seed), f"memref<{LENGTH}xi64>"
    choose, add = program.random, program.lines.append
    depth = choose.randint(1, 2)
    for _ in range(depth):
        program.open_loop()
    target = program.subscript()
    add(f"%old = memref.load %out[{choose.choice((target, program.subscript()))}] : {buffer}")
    if choose.random() < 0.4:
        program.open_loop("iter_args(%partial = %old) -> (i64)")
        add(f"%x = memref.load %in[{program.subscript()}] : {buffer}")
        add("%next = arith.addi %partial, %x : i64  scf.yield %next : i64 }")
    else:
        add(f"%x = memref.load %in[{program.subscript()}] : {buffer}")
        add("%twice = arith.addi %old, %old : i64  %sum = arith.addi %twice, %x : i64")
    add(f"memref.store %sum, %out[{target}] : {buffer}" + "}" * depth)
    parameters = "".join(f", {name}: {program.types[name]}" for name in program.parameters)
    body = "\n".join(filter(None, program.lines))
    arrays = np.random.default_rng(seed).integers(-1000, 1000, (2, LENGTH))
    text = f"func.func @main(%in: {buffer}, %out: {buffer}{parameters}) {{\n{body}\nreturn\n}}"
    return text, [*arrays, *program.parameters.values()]
