"""The machines that code is made for: their address spaces, intrinsics, vector registers, caches and GPUs."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from odsgen.diagnostics import ArgumentError, Diagnostic, suggest


class Cache(NamedTuple):
    """One level of data cache. The size and the line are in bytes."""

    size: int
    ways: int
    line: int = 64


class _Vectors(NamedTuple):
    bits: int
    registers: int
    has_fma: bool


_SSE, _AVX = _Vectors(128, 16, False), _Vectors(256, 16, False)
_AVX2, _AVX512, _NEON = _Vectors(256, 16, True), _Vectors(512, 32, True), _Vectors(128, 32, True)


def _caches(*levels: tuple[int, int], line: int = 64) -> tuple[Cache, ...]:
    return tuple(Cache(kibibytes * 1024, ways, line) for kibibytes, ways in levels)


_MODEST = _caches((32, 8), (256, 8), (8192, 16))

# LLVM ends the process on a CPU that it does not know, so only these are given to it. The first is the default.
# The last level of cache varies from chip to chip; these are typical.
_CPUS: dict[str, dict[str, tuple[_Vectors, tuple[Cache, ...]]]] = {
    "x86_64": {
        "x86-64": (_SSE, _MODEST),
        "x86-64-v2": (_SSE, _MODEST),
        "x86-64-v3": (_AVX2, _MODEST),
        "x86-64-v4": (_AVX512, _caches((32, 8), (1024, 16), (16384, 16))),
        "haswell": (_AVX2, _MODEST),
        "skylake": (_AVX2, _caches((32, 8), (256, 4), (8192, 16))),
        "alderlake": (_AVX2, _caches((48, 12), (1280, 10), (18432, 12))),
        "skylake-avx512": (_AVX512, _caches((32, 8), (1024, 16), (22528, 11))),
        "cascadelake": (_AVX512, _caches((32, 8), (1024, 16), (22528, 11))),
        "icelake-server": (_AVX512, _caches((48, 12), (1280, 20), (24576, 12))),
        "sapphirerapids": (_AVX512, _caches((48, 12), (2048, 16), (30720, 15))),
        "znver2": (_AVX2, _caches((32, 8), (512, 8), (16384, 16))),
        "znver3": (_AVX2, _caches((32, 8), (512, 8), (32768, 16))),
        "znver4": (_AVX512, _caches((32, 8), (1024, 8), (32768, 16))),
        "znver5": (_AVX512, _caches((48, 12), (1024, 16), (32768, 16))),
    },
    "aarch64": {
        "generic": (_NEON, _caches((32, 4), (512, 8), (4096, 16))),
        "cortex-a53": (_NEON, _caches((32, 4), (512, 16))),
        "cortex-a72": (_NEON, _caches((32, 2), (1024, 16))),
        "cortex-a76": (_NEON, _caches((64, 4), (512, 8), (2048, 16))),
        "neoverse-n1": (_NEON, _caches((64, 4), (1024, 8), (32768, 16))),
        "neoverse-v1": (_NEON, _caches((64, 4), (1024, 8), (32768, 16))),
        "neoverse-v2": (_NEON, _caches((64, 4), (2048, 8), (32768, 16))),
        "apple-m1": (_NEON, _caches((128, 8), (12288, 12), line=128)),
    },
}
_CPU_ALIASES = {"avx2": "x86-64-v3", "avx512": "x86-64-v4", "neon": "generic"}
_SYSTEMS = ("linux", "darwin", "macosx", "freebsd")
_CACHE_FOLDER = Path("/sys/devices/system/cpu/cpu0/cache")


class Architecture(NamedTuple):
    """What LLVM IR may use on every machine of a kind. LLVM ends the process on anything else."""

    address_spaces: Mapping[str, int]  # by the names that MLIR's gpu dialect gives them
    intrinsics: frozenset[str]  # without `llvm.`, and without the types that they are overloaded on
    kernel_convention: str | None = None  # a case of llvm.CConv


_EVERYWHERE = frozenset(
    {
        *("sqrt", "fma", "fabs", "copysign", "ceil", "floor", "trunc", "roundeven", "maxnum", "minnum"),
        *("smax", "smin", "umax", "umin", "abs", "ctlz", "cttz", "ctpop"),
    }
)
_ANY_CPU = Architecture(
    address_spaces={"global": 0, "workgroup": 0, "private": 0},
    intrinsics=_EVERYWHERE
    | {
        *("sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh"),
        *("exp", "exp2", "log", "log2", "log10", "pow", "fmuladd", "round", "rint", "nearbyint"),
        *("maximum", "minimum", "bswap", "bitreverse", "fshl", "fshr"),
        *(f"{name}.{kind}" for name in ("sadd", "uadd", "ssub", "usub") for kind in ("sat", "with.overflow")),
        *("memcpy", "memmove", "memset", "prefetch", "stacksave", "stackrestore", "assume", "expect", "trap"),
        *("masked.load", "masked.store", "masked.gather", "masked.scatter"),
        *(f"vector.reduce.{kind}" for kind in ("add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax")),
        *(f"vector.reduce.f{kind}" for kind in ("add", "mul", "min", "max", "minimum", "maximum")),
    },
)
_ARCHITECTURES = {"x86_64": _ANY_CPU, "aarch64": _ANY_CPU}

CPU = "cpu"  # as a device
GPU_ADDRESS_SPACES = {"global": 1, "workgroup": 3, "private": 0}  # PTX and SPIR-V agree


class GpuApi(NamedTuple):
    """What differs between the two ways to reach a GPU."""

    triple: str
    suffix: str  # of a file of kernels
    architecture: Architecture
    builtins: Mapping[str, str]  # the function for each op of the gpu dialect; in PTX its name ends in the dimension
    parameter_bytes: int  # of one kernel, on any device


GPU_APIS = {
    "cuda": GpuApi(
        "nvptx64-nvidia-cuda",
        ".ptx",
        Architecture(GPU_ADDRESS_SPACES, _EVERYWHERE | {"maximum", "minimum", "nvvm"}, "PTX_Kernel"),
        {
            "gpu.thread_id": "llvm.nvvm.read.ptx.sreg.tid.",
            "gpu.block_id": "llvm.nvvm.read.ptx.sreg.ctaid.",
            "gpu.block_dim": "llvm.nvvm.read.ptx.sreg.ntid.",
            "gpu.grid_dim": "llvm.nvvm.read.ptx.sreg.nctaid.",
            "gpu.barrier": "llvm.nvvm.barrier.cta.sync.aligned.all",
            "gpu.printf": "vprintf",
        },
        4096,
    ),
    "opencl": GpuApi(
        "spirv64v1.2-unknown-unknown",
        ".spv",
        Architecture(GPU_ADDRESS_SPACES | {"constant": 2}, _EVERYWHERE, "SPIR_KERNEL"),
        {
            "gpu.thread_id": "_Z12get_local_idj",
            "gpu.block_id": "_Z12get_group_idj",
            "gpu.block_dim": "_Z14get_local_sizej",
            "gpu.grid_dim": "_Z14get_num_groupsj",
            "gpu.barrier": "_Z7barrierj",
            "gpu.printf": "printf",
        },
        1024,
    ),
}
# The multiprocessors of a typical card. A newer card runs the PTX of the last.
CUDA_CHIPS = {"sm_75": 40, "sm_80": 108, "sm_86": 82, "sm_89": 128, "sm_90": 132}


@dataclass(frozen=True)
class Gpu:
    """A device, as far as the sizes of blocks and tiles depend on it."""

    device: str  # a key of GPU_APIS
    chip: str
    multiprocessors: int
    block_threads: int  # the most in one block
    workgroup_bytes: int
    lacks: frozenset[str] = frozenset()  # any of "f64" and "64-bit atomics"

    @property
    def api(self) -> GpuApi:
        return GPU_APIS[self.device]

    @staticmethod
    def named(device: str, chip: str | None = None) -> Gpu:
        """A typical device, for which no driver is needed."""
        check_device(device)
        if device == "opencl":
            if chip is not None:
                raise Diagnostic("only the device 'cuda' has chips to choose from")
            return Gpu(device, "any OpenCL device", 32, 256, 32 * 1024)
        if (chip := chip or "sm_80") not in CUDA_CHIPS:
            raise Diagnostic(f"unknown chip '{chip}'").note(f"the chips are {', '.join(CUDA_CHIPS)}")
        return Gpu(device, chip, CUDA_CHIPS[chip], 1024, 48 * 1024)


def check_device(device: object) -> None:
    if not isinstance(device, str) or device not in GPU_APIS:
        raise ArgumentError(f"unknown device {device!r}{suggest(str(device), GPU_APIS)}").note(
            f"a GPU is reached through {' or '.join(GPU_APIS)}"
        )


class System(NamedTuple):
    """The parts of a triple that matter, however it spells them."""

    architecture: str
    os: str


@dataclass(frozen=True)
class Target:
    """A machine. Make one with `host` or `named`; `dataclasses.replace` then gives it other caches."""

    triple: str
    cpu: str
    features: str
    vector_bits: int
    vector_registers: int
    has_fma: bool
    caches: tuple[Cache, ...]  # the nearest first
    gpu: Gpu | None = None  # with one, this machine only launches kernels

    @property
    def system(self) -> System:
        return _system(self.triple)

    @property
    def architecture(self) -> Architecture:
        return _ARCHITECTURES[self.system.architecture]

    @property
    def names(self) -> tuple[str, ...]:
        """What a kernel may call this target, from the vaguest name to the most exact."""
        if self.gpu:
            return "gpu", self.gpu.device, self.gpu.chip
        architecture = self.system.architecture
        if architecture == "aarch64":
            return architecture, "neon", self.cpu
        extensions = {"avx2": self.has_fma, "avx512": self.vector_bits > 256}
        return architecture, *(name for name, is_present in extensions.items() if is_present), self.cpu

    @staticmethod
    @cache
    def host() -> Target:
        from llvmlite import binding

        default, cpu = Target.named(binding.get_process_triple()), binding.get_host_cpu_name()
        vectors, caches = _CPUS[default.system.architecture].get(cpu, (None, default.caches))
        try:
            features = binding.get_host_cpu_features()
        except RuntimeError:  # the system does not say
            return Target.named(default.triple, cpu) if vectors else default
        # The features decide, since a virtual machine may hide some that the CPU's name promises.
        by_feature = {"neon": _NEON, "avx512f": _AVX512, "avx2": _AVX2, "avx": _AVX}
        vectors = next((found for name, found in by_feature.items() if features.get(name)), _SSE)
        target = Target(default.triple, cpu, features.flatten(), *vectors, _host_caches() or caches)
        return replace(target, has_fma=vectors is _NEON or bool(features.get("fma")))

    @staticmethod
    def named(triple: str | None = None, cpu: str | None = None) -> Target:
        """With no triple, the host's. With no CPU, the host's if there is no triple, and else the oldest."""
        if triple is None:
            return Target.host() if cpu in (None, "native") else Target.named(Target.host().triple, cpu)
        known = _CPUS[_system(triple).architecture]
        name = next(iter(known)) if cpu is None else _CPU_ALIASES.get(cpu, cpu)
        if name not in known:
            problem = Diagnostic(f"unknown CPU '{cpu}' for the target '{triple}'{suggest(name, known)}")
            raise problem.note(f"the CPUs are {', '.join(known)}")
        vectors, caches = known[name]
        return Target(triple, name, "", *vectors, caches)


def _system(triple: str) -> System:
    from llvmlite import binding

    parts = binding.get_triple_parts(triple) if triple.isascii() and triple.isprintable() else None
    if not parts or parts.Arch not in _CPUS or parts.OS not in _SYSTEMS or parts.Env.endswith("32"):
        problem = Diagnostic(f"unknown target '{triple}'{suggest(triple, [f'{name}-linux-gnu' for name in _CPUS])}")
        raise problem.note(f"a target is {' or '.join(_CPUS)}, on one of {', '.join(_SYSTEMS)}")
    return System(parts.Arch, parts.OS)


def _host_caches() -> tuple[Cache, ...]:
    """What Linux reports. Empty on other systems, or without the two levels that the loop passes model."""
    levels: dict[int, Cache] = {}
    for folder in _CACHE_FOLDER.glob("index*"):
        try:
            kind, level, size, ways, line = (
                (folder / name).read_text().strip()
                for name in ("type", "level", "size", "ways_of_associativity", "coherency_line_size")
            )
            if kind != "Instruction":
                levels[int(level)] = Cache(int(size.removesuffix("K")) * 1024, int(ways), int(line))
        except (OSError, ValueError):
            return ()
    is_complete = len(levels) > 1 and all(0 not in cache for cache in levels.values())
    return tuple(levels[level] for level in sorted(levels)) if is_complete else ()
