"""Random affine nests with awkward sizes and real dependences, as text."""

import random

import numpy as np

SIZES = (1, 2, 3, 5, 7, 8, 9, 13, 16, 17, 19, 33, 37)
DTYPES = {"f32": np.float32, "f64": np.float64, "i32": np.int32, "i16": np.int16, "i64": np.int64, "index": np.int64}
FLOAT_OPS = ("addf", "addf", "subf", "mulf", "maximumf")
INTEGER_OPS = ("addi", "addi", "subi", "muli", "xori", "maxsi")
MOST_ITERATIONS = 1500


class Program:
    """The shape of each buffer grows to hold every subscript that is used on it."""

    def __init__(self, seed, bounds=((0, 1),) * 6 + ((1, 1), (2, 2))):
        self.bounds = bounds  # the lower bounds and steps to choose from
        self.random = random.Random(seed)
        self.element = self.random.choice(list(DTYPES))
        self.is_float = self.element.startswith("f")
        self.shapes = []
        self.limits = []  # the values of the dynamic loop bounds
        self.lines = []
        self.ranges = {}
        self.count = 0

    def name(self):
        self.count += 1
        return f"%v{self.count}"

    def buffer(self, rank):
        self.shapes.append([1] * rank)
        return len(self.shapes) - 1

    def sizes(self, count, choices=SIZES):
        while np.prod(sizes := [self.random.choice(choices) for _ in range(count)]) > MOST_ITERATIONS:
            pass
        return sizes

    def open_loop(self, size, carried=""):
        lower, step = self.random.choice(self.bounds)
        counter, upper = self.name(), lower + size * step
        self.ranges[counter] = range(lower, upper, step)
        if self.random.random() < 0.15:
            self.limits.append(upper)
            upper = f"%n{len(self.limits) - 1}"
        result = f"{self.name()} = " if carried else ""
        self.lines.append(f"{result}affine.for {counter} = {lower} to {upper} step {step} {carried} {{")
        return counter

    def access(self, buffer, subscripts):
        """Each subscript is a constant and a factor for each counter, and is shifted so as to start at zero or more."""
        texts = []
        for axis, (offset, factors) in enumerate(subscripts):
            ends = [
                sorted((factor * self.ranges[it][0], factor * self.ranges[it][-1])) for it, factor in factors.items()
            ]
            offset -= min(0, sum(low for low, _ in ends))
            self.shapes[buffer][axis] = max(self.shapes[buffer][axis], offset + sum(high for _, high in ends) + 1)
            texts.append(" + ".join([*(f"{it} * {factor}" for it, factor in factors.items()), str(offset)]))
        return f"%m{buffer}[{', '.join(texts)}] : TYPE{buffer};"

    def load(self, access):
        self.lines.append(f"{(name := self.name())} = affine.load {access}")
        return name

    def constant(self, number):
        self.lines.append(f"{(name := self.name())} = arith.constant {number}{'.0' * self.is_float} : {self.element}")
        return name

    def store(self, value, access):
        self.lines.append(f"affine.store {value}, {access}")

    def compute(self, op, lhs, rhs, flags=""):
        self.lines.append(f"{(name := self.name())} = arith.{op} {lhs}, {rhs} {flags} : {self.element}")
        return name

    def close_loops(self, count):
        self.lines.append("}" * count)

    def text(self):
        types = [f"memref<{'x'.join(map(str, (*shape, self.element)))}>" for shape in self.shapes]
        parameters = [f"%m{number}: {type} {{llvm.noalias}}" for number, type in enumerate(types)]
        parameters += [f"%n{number}: index" for number in range(len(self.limits))]
        body = "\n".join(self.lines)
        for number, type in enumerate(types):
            body = body.replace(f"TYPE{number};", type)
        return f"func.func @main({', '.join(parameters)}) {{\n{body}\nreturn\n}}"

    def arguments(self, *, whole_numbers):
        """Sums of small whole numbers are exact in any order; other floats show any change of order."""
        random = np.random.default_rng(self.count)
        draw = (
            (lambda shape: random.integers(-3, 4, shape)) if whole_numbers else (lambda it: random.uniform(-1, 1, it))
        )
        return [*(draw(shape).astype(DTYPES[self.element]) for shape in self.shapes), *self.limits]


def general_nest(seed):
    """Statements at any depth, which read and write a few buffers through subscripts that often nearly agree."""
    program = Program(seed)
    choose = program.random
    buffers = [program.buffer(choose.choice((1, 2, 2, 3))) for _ in range(choose.randint(1, 3))]
    usual = {}

    def access(ivs):
        buffer = choose.choice(buffers)
        rank, key = len(program.shapes[buffer]), (buffer, *ivs)
        if key not in usual or choose.random() < 0.2:
            axes = choose.sample(ivs, len(ivs)) if choose.random() < 0.5 else ivs[::-1]
            usual[key] = [
                {it: choose.choice((1, 1, 1, 1, 2, -1)) for it in axes[axis : axis + 1]} for axis in range(rank)
            ]
            if choose.random() < 0.15:
                usual[key][0][choose.choice(ivs)] = choose.choice((1, 40))
        return program.access(buffer, [(choose.choice((0, 0, 0, 0, 1, 2)), factors) for factors in usual[key][::-1]])

    def statement(ivs):
        target, ops = access(ivs), FLOAT_OPS if program.is_float else INTEGER_OPS
        value = program.load(access(ivs))
        for source in choose.choice(([], [access(ivs)], [target], [access(ivs), target])):
            value = program.compute(choose.choice(ops), program.load(source), value)
        if choose.random() < 0.1 and program.element in ("i16", "i32", "i64"):
            program.lines.append(
                f"{(number := program.name())} = arith.index_cast {ivs[-1]} : index to {program.element}"
            )
            value = program.compute("addi", value, number)
        program.store(value, target)

    def nest(ivs, sizes):
        ivs = [*ivs, program.open_loop(sizes[0])]
        if not sizes[1:] or choose.random() < 0.15:
            statement(ivs)
        for _ in range(choose.choice((1, 1, 1, 2)) if sizes[1:] else 0):
            nest(ivs, sizes[1:])
        if choose.random() < 0.15:
            statement(ivs)
        program.close_loops(1)

    sizes = program.sizes(choose.randint(1, 3))
    for _ in range(choose.choice((1, 1, 2))):
        nest([], sizes)
    return program.text(), program.arguments(whole_numbers=not program.is_float)


def contraction_nest(seed):
    """Any loop order and layout, with a batch, a window or several loops in one role; in memory or in `iter_args`."""
    program = Program(seed)
    choose = program.random
    roles = [
        "row",
        "column",
        "depth",
        *choose.sample(["batch", "row", "column", "depth", "window"], choose.randint(0, 2)),
    ]
    choose.shuffle(roles)
    in_register = choose.random() < 0.3
    adds_last = in_register and choose.random() < 0.5
    if in_register:
        roles.sort(key=lambda role: role in ("depth", "window"))
    flags = choose.choice(("", "fastmath<contract,reassoc>")) if program.is_float else ""
    sizes = program.sizes(len(roles), SIZES[2:] if len(roles) == 3 else SIZES[1:])
    loops, results = [], []

    def operand(*wanted):
        axes = [{counter: 1} for counter, role in loops if role in wanted]
        choose.shuffle(axes)
        for counter in (
            counter for counter, role in loops if role == "window" and "row" in wanted and "depth" in wanted
        ):
            choose.choice(axes)[counter] = choose.choice((1, 2))
        return program.access(program.buffer(len(axes)), [(0, axis) for axis in axes])

    out = partial = None
    for role, size in zip(roles, sizes, strict=True):
        carried = ""
        if in_register and role in ("depth", "window"):
            out = out or operand("batch", "row", "column")
            initial, partial = partial or (program.constant(2) if adds_last else program.load(out)), program.name()
            carried = f"iter_args({partial} = {initial}) -> {program.element}"
        loops.append((program.open_loop(size, carried), role))
        results += [f"%v{program.count}"] * bool(carried)
    out = out or operand("batch", "row", "column")
    left, right = (
        program.load(operand("batch", "row", "depth")),
        program.load(operand("batch", "depth", "window", "column")),
    )
    multiply, add = ("mulf", "addf") if program.is_float else choose.choice((("muli", "addi"), ("addi", "minsi")))
    total = program.compute(add, partial or program.load(out), program.compute(multiply, left, right, flags), flags)
    for result in reversed(results):
        program.lines.append(f"affine.yield {total} : {program.element} }}")
        total = result
    program.store(program.compute(add, program.load(out), total, flags) if adds_last else total, out)
    program.close_loops(len(roles) - len(results))
    return program.text(), program.arguments(whole_numbers=bool(flags) or not program.is_float)


def whole_array_nest(seed):
    """Each access takes some of the loops, mostly in their order, so that many can merge and some just cannot."""
    program = Program(seed, bounds=[(0, 1)])
    choose = program.random
    ivs = [program.open_loop(size) for size in program.sizes(choose.randint(2, 4), SIZES[:7])]

    def access():
        start, stop = choose.choice([(0, None)] * 4 + [(1, None), (2, None), (0, -1), (0, -2)])
        axes = [(choose.choice([0] * 15 + [1]), {iv: 1}) for iv in ivs[start:stop]]
        return program.access(program.buffer(len(axes)), axes[::-1] if choose.random() < 0.1 else axes)

    out, add = access(), "addf" if program.is_float else "addi"
    program.store(program.compute(add, program.load(out), program.load(access())), out)
    program.close_loops(len(ivs))
    return program.text(), program.arguments(whole_numbers=not program.is_float)


def row_nests(seed):
    """Successive nests over the same rows, as in a softmax. Now and then one looks at another row."""
    program = Program(seed, bounds=[(0, 1)])
    choose = program.random
    sizes = [choose.choice((2, 3, 6)), choose.choice((4, 7, 12)), choose.choice((16, 21))]
    wholes, rows = [program.buffer(3), program.buffer(3)], program.buffer(2)

    def access(buffer, ivs, may_stray=False):
        axes = [(0, {iv: 1}) for iv in ivs[: len(program.shapes[buffer])]]
        if may_stray and choose.random() < 0.25:
            level = choose.randint(0, 1)
            axes[level] = choose.choice(((1, {ivs[level]: 1}), (0, {ivs[level]: -1}), (0, {})))
        return program.access(buffer, axes)

    source = wholes[0]
    for _ in range(choose.randint(2, 4)):
        ivs = [program.open_loop(size) for size in sizes]
        written = choose.choice([each for each in (rows, *wholes) if each != source])
        target = access(written, ivs)
        operands = [access(source, ivs, True), target if written == rows else access(rows, ivs)]
        source = source if written == rows else written
        program.store(program.compute("subf" if program.is_float else "subi", *map(program.load, operands)), target)
        program.close_loops(3)
    return program.text(), program.arguments(whole_numbers=not program.is_float)
