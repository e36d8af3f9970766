"""Random programs on tensors: functions, loops and conditions, which `%seed` steers."""

import numpy as np

from tests.structured.random_ops import Statements, declared, listed, typed, types


class Program(Statements):
    """`text` has a function `main`, which takes `arguments(seed)`."""

    def __init__(self, seed):
        super().__init__(seed)
        self.functions = []
        self.depth, self.budget = 0, self.random.randint(3, 14)
        # Each program leaves out many kinds of op, so that the others meet often.
        self.updates = self.some_of(
            self.elementwise,
            self.elementwise,
            self.overwrite,
            self.overwrite,
            self.chain,
            self.named,
            self.reduction,
            self.set_element,
            self.set_lanes,
            self.set_slice,
        )
        self.views = self.some_of(
            self.read, self.take_slice, self.retype, self.collapse, self.expand, self.pad, self.concatenate
        )
        self.nests = self.some_of(
            self.update_slice,
            self.update_reshaped,
            self.loop,
            self.loop,
            self.while_loop,
            self.choice,
            self.forall,
            self.call,
            self.region,
        )
        self.straying = self.random.choice([0.1, 0.3, 0.6])  # how often a region gives what it did not compute
        side = self.random.randint(2, 4)
        shapes = self.random.choice([[[side]], [[side], [side, side], [side, 2]]])
        self.parameters = [self.new(self.random.choice(shapes)) for _ in range(2)]
        self.function("@main", self.parameters, self.everything_unused)
        self.text = "\n".join(self.functions)

    def some_of(self, *kinds):
        return self.random.sample(kinds, self.random.randint(1, 4))

    def arguments(self, seed):
        numbers = np.random.default_rng(seed)
        return [*(numbers.integers(1, 99, each.sizes, np.int32) for each in self.parameters), 0, seed]

    def everything_unused(self):
        while self.budget > 0:
            self.statements()
        words = " ".join(self.lines).translate({ord(each): " " for each in ",[]()"}).split()
        unused = [each for each in self.tensors if words.count(each.name) == 1]
        return [*unused[-6:], *(self.random.choice(self.tensors) for _ in range(self.random.randint(not unused, 1)))]

    def function(self, head, parameters, body):
        outer = self.lines, self.tensors, self.scalars, self.indices
        self.lines, self.tensors, self.scalars, self.indices = [], list(parameters), [], ["%seed"]
        for parameter in parameters:  # only what a function has computed may be overwritten
            if self.chance(0.6):
                self.tensors.remove(parameter)
                self.define([self.renamed(parameter)], f"arith.muli {parameter}, {parameter} : {parameter.type}")
        if self.region in self.nests and self.chance(0.5):
            self.branches(self.pick())
        results = body()
        signature = f"func.func {head}({declared(parameters)}, %zero: index, %seed: index) -> ({types(results)}) {{"
        self.functions.append("\n".join([signature, *self.lines, f"return {typed(results)}", "}"]))
        self.lines, self.tensors, self.scalars, self.indices = outer

    def statements(self):
        for _ in range(self.random.randint(0, 2) if self.budget > 0 else 0):
            if self.chance(0.35):
                self.budget -= 1
                self.random.choice(self.views)(self.pick())
            else:
                self.update(self.pick())

    def update(self, tensor):
        self.budget -= 1
        is_nested = self.budget > 0 and self.depth < 3 and self.chance(0.5)
        self.depth += 1
        result = self.random.choice(self.nests if is_nested else self.updates)(tensor)
        self.depth -= 1
        return result

    def successor(self, tensor):
        """Most often an update of `tensor`. If its sizes are not fixed, any tensor of its rank."""
        if self.chance(0.3):
            self.statements()
        if tensor.rank and tensor.sizes[0] == f"free{tensor}" and self.chance(0.7):
            if self.chance(0.5):
                self.random.choice([self.concatenate, self.take_slice])(tensor)
            return self.cast(self.pick(tensor.rank), tensor)
        return self.like(tensor) if self.chance(self.straying) else self.update(tensor) if self.chance(0.8) else tensor

    def successors(self, tensors):
        found = list(map(self.successor, tensors))
        if len(found) == 2 and found[0][1:] == found[1][1:] == tensors[0][1:] == tensors[1][1:] and self.chance(0.4):
            found.reverse()
        if self.chance(0.3):
            self.statements()
        return found

    def carried(self, first):
        """Inits, and what stands for them in a region. The first keeps its sizes; the second may not."""
        inits, models = [first], [first]
        if self.chance(0.3):
            inits.append(self.like(first))
            models.append(first)
        elif self.chance(0.5):
            other = self.pick()
            models.append(other._replace(static=(False,) * other.rank, sizes=(None,) * other.rank))
            inits.append(self.cast(other, models[1]))
        return inits, lambda: list(map(self.instance, models))

    def instance(self, model):
        name = self.name()
        free = (f"free{name}{'+' * axis}" for axis in range(model.rank))
        return model._replace(name=name, sizes=tuple(free) if None in model.sizes else model.sizes)

    def trip_count(self):
        return self.below(4) if self.chance(0.6) else self.index(self.random.randint(0, 3))

    def update_slice(self, whole):
        window = self.window(whole)
        part = self.successor(self.slice(whole, window))
        if self.chance(0.4):
            self.statements()
        return self.insert(part, self.like(whole) if self.chance(0.3) else whole, window)

    def update_reshaped(self, whole):
        if whole.rank != 2 or not all(isinstance(size, int) for size in whole.sizes):
            return self.update_slice(whole)
        return self.cast(self.expand(self.update(self.collapse(whole)), whole.sizes[1]), whole)

    def loop(self, first):
        (inits, instances), iv = self.carried(first), self.name()
        arguments, results = instances(), instances()
        dialect, bounds = "affine", "0 to 2"
        if self.chance(0.8):
            dialect, bounds = "scf", f"%zero to {self.trip_count()} step {self.index(1)}"
        pairs = listed(f"{argument} = {init}" for argument, init in zip(arguments, inits, strict=True))
        self.lines.append(
            f"{listed(results)} = {dialect}.for {iv} = {bounds} iter_args({pairs}) -> ({types(inits)}) {{"
        )
        with self.scope(arguments, [iv]):
            self.lines += [f"{dialect}.yield {typed(self.successors(arguments))}", "}"]
        self.tensors += results
        return results[0]

    def while_loop(self, first):
        (inits, instances), limit, step = self.carried(first), self.trip_count(), self.index(1)
        before, after, results = instances(), instances(), instances()
        count, passed, signature = self.name(), self.name(), f"({types(inits)}, index)"
        pairs = listed(f"{argument} = {init}" for argument, init in zip(before, inits, strict=True))
        self.lines.append(
            f"{listed(results)}, {self.name()} = scf.while ({pairs}, {count} = %zero) : {signature} -> {signature} {{"
        )
        with self.scope(before, [count]):
            values = self.successors(before) if self.chance(0.5) else before
            goes_on = self.op(f"arith.cmpi ult, {count}, {limit} : index")
            self.lines.append(f"scf.condition({goes_on}) {listed(values)}, {count} : {types(values)}, index")
        self.lines += ["} do {", f"^bb0({declared(after)}, {passed}: index):"]
        with self.scope(after, [passed]):
            values, following = self.successors(after), self.op(f"arith.addi {passed}, {step} : index")
            self.lines += [f"scf.yield {listed(values)}, {following} : {types(values)}, index", "}"]
        self.tensors += results
        return results[0]

    def choice(self, first):
        inits, instances = self.carried(first)
        results = instances()
        if self.chance(0.8):
            openings = [f"scf.if {self.condition()} -> ({types(inits)}) {{", "else {"]
        else:
            openings = [f"scf.index_switch {self.below(3)} -> {types(inits)} case 0 {{", "case 1 {", "default {"]
        self.lines.append(f"{listed(results)} =")
        for opening in openings:
            self.lines.append(opening)
            with self.scope():
                values = self.successors(inits)
                if len(values) == 2 and values[1].sizes != results[1].sizes:
                    values[1] = self.cast(self.pick(values[1].rank), values[1])
                self.lines += [f"scf.yield {typed(values)}", "}"]
        self.tensors += results
        return results[0]

    def forall(self, first):
        """Each iteration has its own row of each shared output, and reads no other."""
        if not first.rank:
            return self.loop(first)
        inits = [first, self.like(first)] if self.chance(0.5) else [first]
        shared, results, iv = list(map(self.renamed, inits)), list(map(self.renamed, inits)), self.name()
        rows, *columns = self.measured(first).sizes
        pairs = listed(f"{argument} = {init}" for argument, init in zip(shared, inits, strict=True))
        self.lines.append(
            f"{listed(results)} = scf.forall ({iv}) in ({rows}) shared_outs({pairs}) -> ({types(inits)}) {{"
        )
        part = self.new([1, *first.sizes[1:]], [True, *(isinstance(size, int) for size in columns)])
        window = f"[{listed([iv, *[0] * len(columns)])}] [{listed([1, *columns])}] {[1] * first.rank}"
        with self.scope(indices=[iv]):
            parts = [self.slice(pair[self.chance(0.2)], (window, part)) for pair in zip(shared, inits, strict=True)]
            insertions = [
                f"tensor.parallel_insert_slice {value} into {dest}{window} : {part.type} into {dest.type}"
                for value, dest in zip(self.successors(parts), shared, strict=True)
                if self.chance(0.85)
            ]
        self.lines += ["scf.forall.in_parallel {", *insertions, "}", "}"]
        self.tensors += results
        return results[0]

    def call(self, first):
        (inits, instances), name = self.carried(first), self.name("@f")
        parameters, results = instances(), instances()
        self.function(f"private {name}", parameters, lambda: self.successors(parameters))
        operands, signature = (
            f"{listed(inits)}, %zero, {self.recent(self.indices)}",
            f"({types(inits)}, index, index) -> ({types(inits)})",
        )
        return self.define(results, f"func.call {name}({operands}) {'{no_inline}' * self.chance(0.5)} : {signature}")

    def region(self, first):
        result = self.renamed(first)
        self.lines.append(f"{result} = scf.execute_region -> {first.type} {{")
        with self.scope():
            value = self.branches(first) if self.chance(0.7) else self.successor(first)
            self.lines += [f"scf.yield {typed([value])}", "}"]
        self.tensors.append(result)
        return result

    def branches(self, first):
        """A loop of blocks, or a block that may be skipped."""
        (inits, instances), limit, step = self.carried(first), self.trip_count(), self.index(1)
        arguments, results, count = instances(), instances(), self.name()
        body, end = self.name("^b"), self.name("^b")

        def branch(values, number, goes_on):
            self.lines.append(
                f"cf.cond_br {goes_on}, {body}({listed(values)}, {number} : {types(values)}, index), "
                f"{end}({typed(values)})"
            )

        branch(inits, "%zero", self.condition())
        self.lines.append(f"{body}({declared(arguments)}, {count}: index):")
        with self.scope(arguments, [count]):
            values, following = self.successors(arguments), self.op(f"arith.addi {count}, {step} : index")
            if self.chance(0.5):
                branch(values, following, self.op(f"arith.cmpi ult, {following}, {limit} : index"))
            else:
                self.lines.append(f"cf.br {end}({typed(values)})")
        self.lines.append(f"{end}({declared(results)}):")
        self.tensors += results
        return results[0]
