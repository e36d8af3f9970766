"""Seeded random programs with no undefined behaviour, rich in wrap-around, signedness, NaN and -0.0."""

import math
import random
import struct
from contextlib import contextmanager

WIDTHS = {"i1": 1, "i8": 8, "i16": 16, "i32": 32, "i64": 64, "index": 64}
INTEGERS = ["i8", "i16", "i32", "i64", "index"]
FLOATS = ["f32", "f64"]
TYPES = [*WIDTHS, *FLOATS]
PARAMETERS = ["i8", "i32", "i32", "i64", "f32", "f64", "f64"]
RESULTS = 6
EDGE_FLOATS = [0.0, -0.0, 1.0, -1.0, 2.0, 0.5, 2.5, -7.25, 1e30, 1e-40, 16777217.0, math.inf, -math.inf, math.nan]

TOTAL = "addi subi muli andi ori xori maxsi minsi maxui minui"
DIVISIONS = "divsi divui remsi remui ceildivsi ceildivui floordivsi"
INTEGER_PREDICATES = "eq ne slt sle sgt sge ult ule ugt uge"
FLOAT_PREDICATES = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true"


def random_number(rng, type):
    if type in FLOATS:
        number = rng.choice(EDGE_FLOATS) if rng.random() < 0.7 else rng.uniform(-300, 300)
        return number if type == "f64" else struct.unpack("f", struct.pack("f", number))[0]
    half = 1 << (WIDTHS[type] - 1)
    return rng.choice([0, 1, -1, 2, 3, -half, half - 1, rng.randrange(-half, half)]) if half > 1 else rng.randrange(2)


def literal(type, number):
    if type in FLOATS:
        return "0x" + struct.pack(">f" if type == "f32" else ">d", number).hex().upper()
    return str(number)


class Program:
    """`@name(PARAMETERS)`, which returns the bits of RESULTS values as i64s, and the functions that it calls."""

    def __init__(self, seed, size=40):
        self.rng = random.Random(seed)
        self.name = f"program{seed}"
        self.lines, self.values, self.helpers = [], [], []
        self.count = self.depth = 0
        self.buffer = None
        for index in range(2):
            self.helper(f"{self.name}_helper{index}")
        self.main(size)
        self.text = "\n".join(self.lines) + "\n"
        self.inputs = [[random_number(self.rng, type) for type in PARAMETERS] for _ in range(3)]

    def one_of(self, words):
        return self.rng.choice(words.split())

    def fresh(self, type):
        self.count += 1
        self.values.append((f"%v{self.count}", type))
        return f"%v{self.count}"

    def emit(self, type, text):
        self.lines.append(f"{self.fresh(type)} = {text}")
        return self.values[-1][0]

    def constant(self, type, number):
        return self.emit(type, f"arith.constant {literal(type, number)} : {type}")

    def pick(self, type):
        known = [name for name, each in self.values if each == type]
        if not known or self.rng.random() < 0.25:
            return self.constant(type, random_number(self.rng, type))
        return self.rng.choice(known[-4:] if self.rng.random() < 0.7 else known)

    def binary(self, name, type, lhs, rhs):
        return self.emit(type, f"arith.{name} {lhs}, {rhs} : {type}")

    def masked(self, type, mask):
        return self.binary("andi", type, self.pick(type), self.constant(type, mask))

    @contextmanager
    def scope(self):
        size, self.depth = len(self.values), self.depth + 1
        yield
        del self.values[size:]
        self.depth -= 1

    def statements(self, count):
        simple = [self.integer] * 5 + [self.floating] * 4 + [self.cast] * 3
        simple += [self.division, self.shift, self.compare, self.compare, self.select, self.select, self.wide]
        simple += [self.call] * bool(self.helpers) + [self.access] * 2 * bool(self.buffer)
        nested = [self.branch, self.counted_loop, self.while_loop] + [self.affine_loop] * bool(self.buffer)
        for _ in range(count):
            self.rng.choice(simple + nested * (self.depth < 3))()

    def integer(self):
        type = self.rng.choice(list(WIDTHS))
        if type not in ("i1", "index") and self.rng.random() < 0.15:
            self.emit(type, f"math.{self.one_of('absi ctlz cttz ctpop')} {self.pick(type)} : {type}")
        else:
            self.binary(self.one_of(TOTAL), type, self.pick(type), self.pick(type))

    def division(self):
        type = self.rng.choice(INTEGERS)
        if self.rng.random() < 0.5:
            divisor = self.constant(type, self.rng.choice([1, 2, 7, -2, -3]))
        else:
            divisor = self.binary("ori", type, self.masked(type, -3), self.constant(type, 1))  # neither 0 nor -1
        self.binary(self.one_of(DIVISIONS), type, self.pick(type), divisor)

    def shift(self):
        type = self.rng.choice(INTEGERS)
        self.binary(self.one_of("shli shrsi shrui"), type, self.pick(type), self.masked(type, WIDTHS[type] - 1))

    def wide(self):
        type = self.rng.choice(INTEGERS[:-1])
        operands = f"{self.pick(type)}, {self.pick(type)} : {type}"
        name, second = self.rng.choice([("mulsi", type), ("mului", type), ("addui", "i1")])
        results = f"{self.fresh(type)}, {self.fresh(second)}"
        self.lines.append(f"{results} = arith.{name}_extended {operands}{', i1' * (name == 'addui')}")

    def floating(self):
        type, kind = self.rng.choice(FLOATS), self.rng.random()
        if kind < 0.65:
            self.binary(
                self.one_of("addf subf mulf divf remf maximumf minimumf"), type, self.pick(type), self.pick(type)
            )
        elif kind < 0.95:
            name = self.one_of(
                "arith.negf math.absf math.sqrt math.floor math.ceil math.trunc math.round math.roundeven"
            )
            self.emit(type, f"{name} {self.pick(type)} : {type}")
        else:
            self.emit(type, f"math.fma {self.pick(type)}, {self.pick(type)}, {self.pick(type)} : {type}")

    def compare(self):
        type = self.rng.choice(TYPES)
        name, predicates = ("cmpf", FLOAT_PREDICATES) if type in FLOATS else ("cmpi", INTEGER_PREDICATES)
        self.emit("i1", f"arith.{name} {self.one_of(predicates)}, {self.pick(type)}, {self.pick(type)} : {type}")

    def select(self):
        type = self.rng.choice(TYPES)
        self.emit(type, f"arith.select {self.pick('i1')}, {self.pick(type)}, {self.pick(type)} : {type}")

    def cast(self):
        source, target = self.rng.sample(TYPES, 2)
        value = self.pick(source)
        if "index" in (source, target):
            name = None if {source, target} & set(FLOATS) else self.one_of("index_cast index_castui")
        elif source in FLOATS and target in FLOATS:
            name = "extf" if target == "f64" else "truncf"
        elif source in FLOATS:
            name, value = ("fptosi", self.within(source, value, 100.0)) if target != "i1" else (None, value)
        elif target in FLOATS:
            name = self.one_of("sitofp uitofp")
        else:
            name = "trunci" if WIDTHS[source] > WIDTHS[target] else self.one_of("extsi extui")
        if name:
            self.emit(target, f"arith.{name} {value} : {source} to {target}")

    def within(self, type, value, limit):
        size, limit = self.emit(type, f"math.absf {value} : {type}"), self.constant(type, limit)
        fits = self.emit("i1", f"arith.cmpf olt, {size}, {limit} : {type}")
        return self.emit(type, f"arith.select {fits}, {value}, {limit} : {type}")

    def body(self, type, terminator="scf.yield"):
        self.statements(self.rng.randrange(5))
        self.lines.append(f"{terminator} {self.pick(type)} : {type}")

    @contextmanager
    def structured(self, type):
        """Gives the name of an op's result, which comes into scope only after the op."""
        name = self.fresh(type)
        self.values.pop()
        with self.scope():
            yield name
        self.lines.append("}")
        self.values.append((name, type))

    def branch(self):
        type, condition = self.rng.choice(TYPES), self.pick("i1")
        with self.structured(type) as result:
            self.lines.append(f"{result} = scf.if {condition} -> {type} {{")
            with self.scope():
                self.body(type)
            self.lines.append("} else {")
            self.body(type)

    def counted_loop(self):
        type, counter = self.rng.choice(TYPES), self.rng.choice(["index", "i32", "i8"])
        lower, step = (
            self.constant(counter, self.rng.randrange(-2, 3)),
            self.constant(counter, self.rng.randrange(1, 4)),
        )
        upper = (
            self.masked(counter, 7) if self.rng.random() < 0.5 else self.constant(counter, self.rng.randrange(-2, 9))
        )
        init, suffix = self.pick(type), "" if counter == "index" else f": {counter}"
        with self.structured(type) as result:
            header = f"{self.fresh(counter)} = {lower} to {upper} step {step} iter_args({self.fresh(type)} = {init})"
            self.lines.append(f"{result} = scf.for {header} -> {type} {suffix} {{")
            self.body(type)

    def while_loop(self):
        start, zero, one = self.masked("i32", 3), self.constant("i32", 0), self.constant("i32", 1)
        with self.structured("i32") as result:
            with self.scope():
                self.lines.append(f"{result} = scf.while ({(left := self.fresh('i32'))} = {start}) : (i32) -> i32 {{")
                self.lines.append(f"scf.condition({self.binary_test('sgt', left, zero)}) {left} : i32")
            self.lines.append(f"}} do {{\n^bb0({(left := self.fresh('i32'))}: i32):")
            self.statements(3)
            self.lines.append(f"scf.yield {self.binary('subi', 'i32', left, one)} : i32")

    def binary_test(self, predicate, lhs, rhs):
        return self.emit("i1", f"arith.cmpi {predicate}, {lhs}, {rhs} : i32")

    def affine_loop(self):
        upper = self.masked("index", 7) if self.depth == 1 and self.rng.random() < 0.5 else self.rng.randrange(9)
        init, lower, step = self.pick("i32"), self.rng.randrange(4), self.rng.randrange(1, 3)
        with self.structured("i32") as result:
            header = f"{(counter := self.fresh('index'))} = {lower} to {upper} step {step}"
            self.lines.append(f"{result} = affine.for {header} iter_args({self.fresh('i32')} = {init}) -> i32 {{")
            self.emit("i32", f"affine.load {self.buffer}[({counter} * 3 + 1) mod 8] : memref<8xi32>")
            self.statements(2)
            self.lines.append(f"affine.store {self.pick('i32')}, {self.buffer}[7 - {counter}] : memref<8xi32>")
            self.body("i32", "affine.yield")

    def access(self):
        location = f"{self.buffer}[{self.masked('index', 7)}] : memref<8xi32>"
        if self.rng.random() < 0.3:
            view, type = f"%view{len(self.lines)}", "memref<4xi32, strided<[2], offset: ?>>"
            offset = self.masked("index", 1)
            self.lines.append(f"{view} = memref.subview {self.buffer}[{offset}] [4] [2] : memref<8xi32> to {type}")
            location = f"{view}[{self.masked('index', 3)}] : {type}"
        self.emit("i32", f"memref.load {location}")
        if self.rng.random() < 0.6:
            self.lines.append(f"memref.store {self.pick('i32')}, {location}")
            self.emit("i32", f"memref.load {location}")

    def call(self):
        name, type = self.rng.choice(self.helpers)
        self.emit(type, f"func.call @{name}({self.pick('i1')}, {self.pick(type)}) : (i1, {type}) -> {type}")

    def helper(self, name):
        type = self.rng.choice(TYPES)
        with self.scope():
            parameters = f"{(condition := self.fresh('i1'))}: i1, {self.fresh(type)}: {type}"
            self.lines.append(f"func.func private @{name}({parameters}) -> {type} {{")
            self.statements(4)
            if self.rng.random() < 0.5:
                passed = f"{self.pick(type)} : {type}"
                self.lines.append(f"cf.cond_br {condition}, ^early, ^late({passed})\n^early:")
                with self.scope():
                    self.body(type, "func.return")
                self.lines.append(f"^late({self.fresh(type)}: {type}):")
            self.body(type, "func.return")
        self.lines.append("}")
        self.helpers.append((name, type))

    def main(self, size):
        types = ", ".join(["i64"] * RESULTS)
        with self.scope():
            parameters = ", ".join(f"{self.fresh(type)}: {type}" for type in PARAMETERS)
            self.lines.append(f"func.func @{self.name}({parameters}) -> ({types}) {{")
            self.buffer = "%buffer"
            self.lines += ["%buffer = memref.alloc() : memref<8xi32>", "affine.for %i = 0 to 8 {"]
            self.lines += [f"affine.store {self.values[1][0]}, %buffer[%i] : memref<8xi32>", "}"]
            self.statements(size)
            sums = self.checksums()
            self.lines += ["memref.dealloc %buffer : memref<8xi32>", f"func.return {', '.join(sums)} : {types}", "}"]

    def checksums(self):
        """Most values count, so that a wrong one shows. The rest are left for the passes to erase."""
        kept = [value for value in self.values if self.rng.random() < 0.7]
        sums, factor = [self.constant("i64", 0)] * RESULTS, self.constant("i64", 1099511628211)
        for position, (value, type) in enumerate(kept):
            mixed = self.binary("muli", "i64", sums[position % RESULTS], factor)
            sums[position % RESULTS] = self.binary("addi", "i64", mixed, self.bits(value, type))
        return sums

    def bits(self, value, type):
        """The sign and payload of a NaN are not defined, so every NaN counts as the same."""
        if type in FLOATS:
            is_nan, integer = self.emit("i1", f"arith.cmpf uno, {value}, {value} : {type}"), f"i{type[1:]}"
            value, type = self.emit(integer, f"arith.bitcast {value} : {type} to {integer}"), integer
            value = self.emit(type, f"arith.select {is_nan}, {self.constant(type, -1)}, {value} : {type}")
        name = "index_cast" if type == "index" else "extui"
        return value if type == "i64" else self.emit("i64", f"arith.{name} {value} : {type} to i64")

    def printing_calls(self):
        """The lines of a function that calls this one on each input, and prints the results."""
        self.lines, types = [], ", ".join(["i64"] * RESULTS)
        for numbers in self.inputs:
            arguments = ", ".join(map(self.constant, PARAMETERS, numbers))
            results = [self.fresh("i64") for _ in range(RESULTS)]
            signature = f"({', '.join(PARAMETERS)}) -> ({types})"
            self.lines.append(f"{', '.join(results)} = func.call @{self.name}({arguments}) : {signature}")
            self.lines += [f"vector.print {result} : i64" for result in results]
        return "\n".join([f"func.func @print_{self.name}() {{", *self.lines, "func.return", "}\n"])
