"""Writes random ops on tensors of i32, with no undefined behaviour."""

import random
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

ARITHMETIC = ["addi", "subi", "muli", "xori", "addi", "subi"]


def listed(items):
    return ", ".join(map(str, items))


def affine_maps(rank, subscripts):
    dims = listed(f"d{loop}" for loop in range(rank))
    return listed(f"affine_map<({dims}) -> ({listed(each)})>" for each in subscripts)


class Tensor(NamedTuple):
    name: str
    sizes: tuple  # each a positive number, or a name for one that only the run knows
    static: tuple  # whether the type states each size

    def __str__(self):
        return self.name

    @property
    def rank(self):
        return len(self.sizes)

    @property
    def type(self):
        shape = (size if is_static else "?" for size, is_static in zip(self.sizes, self.static, strict=True))
        return f"tensor<{''.join(f'{size}x' for size in shape)}i32>"


def types(tensors):
    return listed(each.type for each in tensors)


def typed(tensors):
    return f"{listed(tensors)} : {types(tensors)}"


def declared(tensors):
    return listed(f"{each}: {each.type}" for each in tensors)


class Builder:
    """Writes lines, and knows the values in scope."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines, self.tensors, self.scalars, self.indices = [], [], [], []
        self.count, self.recency = 0, self.random.choice([0.1, 0.4, 1])

    def chance(self, probability):
        return self.random.random() < probability

    def name(self, prefix="%v"):
        self.count += 1
        return f"{prefix}{self.count}"

    def op(self, text):
        self.lines.append(f"{(name := self.name())} = {text}")
        return name

    def new(self, sizes, static=None):
        if static is None:
            is_static = self.chance(0.6)
            static = [isinstance(size, int) and (is_static or self.chance(0.3)) for size in sizes]
        return Tensor(self.name(), tuple(sizes), tuple(static))

    def renamed(self, tensor):
        return tensor._replace(name=self.name())

    def define(self, results, text):
        """`text` may open a region."""
        self.lines.append(f"{listed(results)} = {text}")
        self.tensors += results
        return results[0]

    @contextmanager
    def scope(self, tensors=(), indices=()):
        outer = self.tensors, self.scalars, self.indices
        self.tensors, self.scalars, self.indices = [*outer[0], *tensors], [*outer[1]], [*outer[2], *indices]
        yield
        self.tensors, self.scalars, self.indices = outer

    def recent(self, values):
        return values[-1 - int(self.random.expovariate(self.recency)) % len(values)]

    def pick(self, rank=None):
        fitting = [each for each in self.tensors if rank in (None, each.rank)]
        return self.recent(fitting) if fitting else self.fresh(self.new([self.random.randint(2, 4)] * rank))

    # Numbers

    def index(self, number):
        """As a value, which the compiler may not know."""
        if isinstance(number, str):
            return number
        constant = self.op(f"arith.constant {number} : index")
        return self.op(f"arith.addi {constant}, %zero : index") if self.chance(0.5) else constant

    def size(self, tensor, axis):
        if isinstance(size := tensor.sizes[axis], int):
            return size
        return self.op(f"tensor.dim {tensor}, {self.op(f'arith.constant {axis} : index')} : {tensor.type}")

    def below(self, limit):
        varying = self.op(f"arith.addi {self.recent(self.indices)}, {self.index(self.random.randrange(4))} : index")
        return self.op(f"arith.remui {varying}, {self.index(limit)} : index")

    def condition(self):
        return self.op(f"arith.cmpi eq, {self.below(2)}, %zero : index")

    def scalar(self):
        if self.scalars and self.chance(0.8):
            return self.recent(self.scalars)
        return self.op(f"arith.constant {self.random.randint(1, 99)} : i32")

    def mixed(self, values):
        total, *others = values
        for other in others:
            total = self.op(f"arith.{self.random.choice(ARITHMETIC)} {total}, {other} : i32")
        return total

    def subscripts(self, tensor):
        return listed(self.below(self.size(tensor, axis)) for axis in range(tensor.rank))

    # Tensors of given sizes

    def dynamic_sizes(self, tensor):
        pairs = zip(tensor.sizes, tensor.static, strict=True)
        return listed(self.index(size) for size, is_static in pairs if not is_static)

    def measured(self, tensor):
        """With a value in scope for each size."""
        return tensor._replace(sizes=tuple(self.size(tensor, axis) for axis in range(tensor.rank)))

    def empty(self, model, source=None):
        sizes = self.dynamic_sizes(source or self.measured(model))
        return model._replace(name=self.op(f"tensor.empty({sizes}) : {model.type}"))

    def fresh(self, result, source=None):
        """`source` is `result` with a value for each unknown size."""
        source, way = source or result, self.random.randrange(4)
        if way == 0 and all(result.static):
            count = 1 if self.chance(0.3) else np.prod(result.sizes, dtype=int)
            numbers = np.array([self.random.randint(1, 99) for _ in range(count)])
            elements = numbers[0] if count == 1 else numbers.reshape(result.sizes).tolist()
            return self.define([result], f"arith.constant dense<{elements}> : {result.type}")
        if way == 1:
            init = self.empty(result, source)
            return self.define([result], f"linalg.fill ins({self.scalar()} : i32) outs({typed([init])}) -> {init.type}")
        indices = [self.name() for _ in result.sizes]
        self.lines.append(f"{result} = tensor.generate {self.dynamic_sizes(source)} {{")
        self.yield_element(indices)
        self.lines.append(f"}} : {result.type}")
        self.tensors.append(result)
        return result

    def yield_element(self, indices):
        self.lines.append(f"^bb0({listed(f'{each}: index' for each in indices)}):")
        with self.scope(indices=indices):
            numbers = [self.op(f"arith.index_cast {each} : index to i32") for each in indices]
            self.lines.append(f"tensor.yield {self.mixed([self.scalar(), *numbers, *self.peek()])} : i32")

    def peek(self, probability=0.2):
        """Perhaps an element of a tensor from outside a body."""
        if not self.tensors or not self.chance(probability):
            return []
        source = self.pick()
        return [self.op(f"tensor.extract {source}[{self.subscripts(source)}] : {source.type}")]

    def cast(self, tensor, model):
        if tensor.type == model.type:
            return tensor
        return self.define(
            [tensor._replace(name=self.name(), static=model.static)],
            f"tensor.cast {tensor} : {tensor.type} to {model.type}",
        )

    def sized(self, result, source=None):
        """A tensor with the sizes and type of `result`: an old one, a slice of one, or else a new one."""
        same = [each for each in self.tensors if each.sizes == result.sizes]
        larger = [
            each for each in self.tensors if each.rank == result.rank and all(map(holds, each.sizes, result.sizes))
        ]
        if same and self.chance(0.8):
            return self.cast(self.recent(same), result)
        if larger and self.chance(0.8):
            whole = self.recent(larger)
            return self.cast(self.slice(whole, self.window(whole, result.sizes)), result)
        return self.fresh(self.renamed(result), source)

    def like(self, model):
        return self.sized(model, self.measured(model))

    def window(self, whole, sizes=None):
        """Its text, and a tensor of its type."""
        offsets, spelled, strides, kept = [], [], [], []
        for axis, limit in enumerate(whole.sizes):
            size = (
                sizes[axis]
                if sizes
                else self.random.choice([1, limit, limit if isinstance(limit, str) else self.random.randint(1, limit)])
            )
            stride, offset = 1, 0
            if isinstance(limit, int):
                stride = 2 if 2 * size - 1 <= limit and self.chance(0.2) else 1
                room = limit - (size - 1) * stride
                offset = self.below(room) if room > 1 and self.chance(0.4) else self.random.randrange(room)
            elif size == 1:
                offset = self.below(self.size(whole, axis))
            is_static = isinstance(size, int) and self.chance(0.8)
            offsets.append(offset)
            strides.append(stride)
            spelled.append(size if is_static else self.index(size) if isinstance(size, int) else self.size(whole, axis))
            if sizes or not (is_static and size == 1 and self.chance(0.4 if kept or axis + 1 < whole.rank else 0.1)):
                kept.append((size, is_static))
        part = self.new([size for size, _ in kept], [is_static for _, is_static in kept])
        return f"[{listed(offsets)}] [{listed(spelled)}] [{listed(strides)}]", part

    def slice(self, whole, window):
        text, part = window
        return self.define([self.renamed(part)], f"tensor.extract_slice {whole}{text} : {whole.type} to {part.type}")

    def insert(self, source, whole, window):
        text = f"tensor.insert_slice {source} into {whole}{window[0]} : {source.type} into {whole.type}"
        return self.define([self.renamed(whole)], text)


def holds(limit, size):
    return limit == size or size == 1 or (isinstance(limit, int) and isinstance(size, int) and size <= limit)


class Statements(Builder):
    """Ops without control flow. Each update gives a tensor of the sizes and type of its argument."""

    def generic(self, inputs, inits, maps, iterators, reads_init):
        results, arguments = list(map(self.renamed, inits)), [self.name() for _ in (*inputs, *inits)]
        kinds = listed(f'"{kind}"' for kind in iterators)
        self.lines += [
            f"{listed(results)} = linalg.generic {{indexing_maps = [{affine_maps(len(iterators), maps)}], "
            f"iterator_types = [{kinds}]}} ins({typed(inputs)}) outs({typed(inits)}) {{",
            f"^bb0({listed(f'{each}: i32' for each in arguments)}):",
        ]
        used = arguments if reads_init else arguments[: len(inputs)]
        if iterators and self.chance(0.2):
            loop = self.op(f"linalg.index {self.random.randrange(len(iterators))} : index")
            used = [*used, self.op(f"arith.index_cast {loop} : index to i32")]
        extra = [[self.scalar()] if self.chance(0.6) else [] for _ in inits]
        yielded = [self.mixed([*self.random.sample(used, len(used)), *each, *self.peek(0.1)]) for each in extra]
        self.lines += [f"linalg.yield {listed(yielded)} : {listed(['i32'] * len(inits))}", f"}} -> ({types(inits)})"]
        self.tensors += results
        return results[0]

    def view_of(self, init):
        """An input for a loop nest over `init`, with its subscripts: whole, or any elements of it."""
        if self.chance(0.2):
            input = self.pick()
            return input, [self.subscript(size, init) for size in input.sizes]
        axes = list(range(init.rank))
        if self.chance(0.3):
            axes = self.random.sample(axes, self.random.randint(min(1, init.rank), init.rank))
        measured = self.measured(init)
        model = self.new([init.sizes[axis] for axis in axes], [init.static[axis] for axis in axes])
        input = self.sized(model, model._replace(sizes=[measured.sizes[axis] for axis in axes]))
        return input, [f"d{axis}" for axis in axes]

    def subscript(self, size, init):
        """Any that stays below `size` in a loop nest over `init`."""
        fitting = [0]
        for axis, count in enumerate(init.sizes):
            fitting += [f"d{axis}"] * 4 * (count == size)
            if isinstance(size, int) and init.static[axis] and size > 1:
                fitting += [f"d{axis} mod {size}"] if count > size else [f"{size - 1} - d{axis}"] * 2
                fitting += [f"d{axis} + 1"] * (count < size) + [f"d{axis} floordiv 2"] * (count <= 2 * size)
        return self.random.choice(fitting)

    def elementwise(self, init):
        inputs, maps = zip(*(self.view_of(init) for _ in range(self.random.randint(1, 2))), strict=True)
        is_empty = self.chance(0.35)
        inits = [init, self.like(init)] if self.chance(0.15) else [init]
        if is_empty:
            inits = [self.empty(init)] * len(inits)
        maps += ([f"d{axis}" for axis in range(init.rank)],) * len(inits)
        return self.generic(inputs, inits, maps, ["parallel"] * init.rank, not is_empty and self.chance(0.7))

    def chain(self, init):
        """Ops whose results only the next one reads, so that they fuse."""
        with self.scope():
            source = self.pick()
            for _ in range(self.random.randint(1, 3)):
                sizes = [self.random.choice([2, 3, 4, 4, 6]) for _ in range(self.random.choice([1, 1, 2]))]
                link = self.empty(self.new(sizes, [True] * len(sizes)))
                source = self.read_into(source, link, reads_init=False)
                if self.chance(0.6):
                    source = self.expand(source) or source
            result = self.read_into(source, init, reads_init=self.chance(0.5))
        self.tensors.append(result)
        return result

    def read_into(self, source, init, reads_init):
        inputs = [source] * self.random.choice([1, 1, 2])
        maps = [[self.subscript(size, init) for size in source.sizes] for _ in inputs]
        maps.append([f"d{axis}" for axis in range(init.rank)])
        return self.generic(inputs, [init], maps, ["parallel"] * init.rank, reads_init)

    def named(self, init):
        other = self.like(init)
        outs = f"outs({typed([init])}) -> {init.type}"
        text = self.random.choice([
            f"arith.addi {init}, {other} : {init.type}",
            f"arith.select {self.condition()}, {init}, {other} : {init.type}",
            f"linalg.sub ins({typed([other, init])}) {outs}",
            f"linalg.copy ins({typed([other])}) {outs}",
            f"bufferization.alloc_tensor() copy({init}) : {init.type}",
        ])  # fmt: skip
        return self.define([self.renamed(init)], text)

    def overwrite(self, model):
        init = self.like(model)
        text = f"linalg.fill ins({self.scalar()} : i32) outs({typed([init])}) -> {init.type}"
        return self.define([self.renamed(init)], text)

    def reduction(self, init):
        """A product, a convolution, or a sum along a new dimension."""
        depth, sizes, measured = self.random.randint(1, 3), init.sizes, self.measured(init).sizes
        kept, last = [f"d{axis}" for axis in range(init.rank)], f"d{init.rank}"
        if init.rank == 1 and init.static[0] and self.chance(0.5):
            inputs = [self.sized(self.new([size], [True])) for size in (sizes[0] + depth - 1, depth)]
            maps = [["d0 + d1"], ["d1"]]
        else:
            models = [self.new([size, depth]) for size in sizes] or [self.new([depth])]
            inputs = [
                self.sized(model, model._replace(sizes=(*measured[axis : axis + 1], depth)))
                for axis, model in enumerate(models)
            ]
            maps = [[dim, last] for dim in kept] or [[last]]
        return self.generic(inputs, [init], [*maps, kept], [*["parallel"] * init.rank, "reduction"], True)

    def set_element(self, init):
        text = f"tensor.insert {self.scalar()} into {init}[{self.subscripts(init)}] : {init.type}"
        return self.define([self.renamed(init)], text)

    def set_lanes(self, init):
        source = self.pick(1)
        if not init.rank:
            return self.set_element(init)
        read = f"{source}[{self.subscripts(source)}], {self.scalar()} : {source.type}, vector<2xi32>"
        lanes = self.op(f"vector.transfer_read {read}")
        text = f"vector.transfer_write {lanes}, {init}[{self.subscripts(init)}] : vector<2xi32>, {init.type}"
        return self.define([self.renamed(init)], text)

    def set_slice(self, init):
        window = self.window(init)
        return self.insert(self.like(self.slice(init, window)), init, window)

    def read(self, source):
        self.scalars += self.peek(1)

    def take_slice(self, source):
        self.slice(source, self.window(source))

    def retype(self, source):
        self.cast(source, self.new(source.sizes))

    def collapse(self, source):
        if source.rank != 2:
            return None
        is_known = all(isinstance(size, int) for size in source.sizes)
        size = source.sizes[0] * source.sizes[1] if is_known else self.name("size")
        result = self.new([size], [all(source.static)])
        return self.define([result], f"tensor.collapse_shape {source} [[0, 1]] : {source.type} into {result.type}")

    def expand(self, source, inner=None):
        if source.rank != 1 or not isinstance(size := source.sizes[0], int):
            return None
        inner = inner or self.random.choice([each for each in range(1, size + 1) if size % each == 0])
        result = self.new([size // inner, inner], [source.static[0], True])
        outer = size // inner if source.static[0] else self.index(size // inner)
        if self.chance(0.25):
            shape = self.op(f"tensor.from_elements {self.index(outer)}, {self.index(inner)} : tensor<2xindex>")
            text = f"tensor.reshape {source}({shape}) : ({source.type}, tensor<2xindex>) -> {result.type}"
        else:
            text = f"tensor.expand_shape {source} [[0, 1]] output_shape [{outer}, {inner}]"
            text += f" : {source.type} into {result.type}"
        return self.define([result], text)

    def grown(self, size, more):
        return size + more if isinstance(size, int) else self.name("size")

    def pad(self, source):
        if not source.rank:
            return
        low, high = ([self.random.randint(0, 1) for _ in source.sizes] for _ in range(2))
        result = self.new(list(map(self.grown, source.sizes, np.add(low, high).tolist())), source.static)
        spelled = [each if is_static else self.index(each) for each, is_static in zip(low, source.static, strict=True)]
        self.lines.append(f"{result} = tensor.pad {source} low[{listed(spelled)}] high{high} {{")
        self.yield_element([self.name() for _ in source.sizes])
        self.lines.append(f"}} : {source.type} to {result.type}")
        self.tensors.append(result)

    def concatenate(self, source):
        if not source.rank:
            return
        more, rest = self.random.randint(1, 2), source.sizes[1:]
        model = self.new([more, *rest], [True, *source.static[1:]])
        parts = [source, self.sized(model, model._replace(sizes=(more, *self.measured(source).sizes[1:])))]
        self.random.shuffle(parts)
        result = self.new([self.grown(source.sizes[0], more), *rest], source.static)
        self.define([result], f"tensor.concat dim(0) {listed(parts)} : ({types(parts)}) -> {result.type}")
