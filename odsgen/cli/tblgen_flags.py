"""The flags that MLIR's CMake functions pass to mlir-tblgen, so that odsgen can be given the same command lines."""

import argparse

_NAMING_THE_DIALECT = ("typedefs-dialect", "attrdefs-dialect", "bytecode-dialect")
# These shape only C++, Hugo's pages, or messages that odsgen does not give.
_SWITCHES_WITHOUT_EFFECT = (
    "allow-hugo-specific-features",
    "asmformat-error-is-fatal",
    "no-warn-on-unused-template-args",
    "omit-comments",
    "time-phases",
)
_OPTIONS_WITHOUT_EFFECT = ("long-string-literals", "name", "op-shard-count", "strip-prefix")
# The actions whose code works only with MLIR's C++ library, each with the nearest of ours.
_NEEDING_MLIR = {
    "gen-python-op-bindings": "gen-op-decls",
    "gen-python-enum-bindings": "gen-enum-decls",
    "gen-pass-capi-header": "gen-pass-decls",
    "gen-pass-capi-impl": "gen-pass-decls",
    **{f"gen-{kind}-constraint-{part}": "gen-op-decls" for kind in ("type", "attr") for part in ("decls", "defs")},
}
_OPTIONS_OF_THOSE = ("bind-dialect", "dialect-extension", "prefix")


class _Refusal(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        parser.error(f"{self.option_strings[0]} writes code for MLIR's C++ library; the nearest here is --{self.const}")


def add_tblgen_flags(parser: argparse.ArgumentParser) -> None:
    for flag in _NAMING_THE_DIALECT:
        parser.add_argument(f"--{flag}", dest="dialect", help=argparse.SUPPRESS)
    for flag in _SWITCHES_WITHOUT_EFFECT:
        parser.add_argument(f"--{flag}", action="store_true", help=argparse.SUPPRESS)
    for flag in (*_OPTIONS_WITHOUT_EFFECT, *_OPTIONS_OF_THOSE):
        parser.add_argument(f"--{flag}", help=argparse.SUPPRESS)
    for flag, nearest in _NEEDING_MLIR.items():
        parser.add_argument(f"--{flag}", action=_Refusal, nargs=0, const=nearest, help=argparse.SUPPRESS)
