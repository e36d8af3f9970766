"""Recognises the custom calls that need no package: three of LAPACK's routines, and XLA's stand-ins for ops."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ods_dialects import stablehlo
from odsc.dialects._utils.tensors import real_type
from odsgen.ir import DictionaryAttr, FloatType, IntegerAttr, RankedTensorType, Type, i32, support

Signature = tuple[list[Type], list[Type]]
Letters = Mapping[str, str]  # LAPACK's options

_CHOICES = {"potrf": {"uplo": "LU"}, "trsm": {"side": "LR", "uplo": "LU", "trans_x": "NTC", "diag": "NU"}}


class KnownCall(NamedTuple):
    name: str
    letters: Letters


def _holds_matrices(type: RankedTensorType) -> bool:
    return type.rank >= 2 and isinstance(real_type(type.element_type), FloatType)


def _potrf(a: RankedTensorType, factor: RankedTensorType, letters: Letters) -> Signature | None:
    is_square = _holds_matrices(a) and a.shape[-1] == a.shape[-2]
    return ([a], [a, RankedTensorType(a.shape[:-2], i32)]) if is_square else None


def _trsm(a: RankedTensorType, x: RankedTensorType, letters: Letters) -> Signature | None:
    if not _holds_matrices(x):
        return None
    size = x.shape[-2 if letters["side"] == "L" else -1]
    return [x.with_shape((*x.shape[:-2], size, size)), x], [x]


def _getrf(a: RankedTensorType, factors: RankedTensorType, letters: Letters) -> Signature | None:
    if not _holds_matrices(a):
        return None
    return [a], [a, RankedTensorType((*a.shape[:-2], min(a.shape[-2:])), i32), RankedTensorType(a.shape[:-2], i32)]


def _top_k(x: RankedTensorType, values: RankedTensorType, letters: Letters) -> Signature | None:
    if not x.rank == values.rank > 0 or real_type(x.element_type) is not x.element_type:
        return None
    shape = (*x.shape[:-1], min(x.shape[-1], values.shape[-1]))
    return [x], [x.with_shape(shape), RankedTensorType(shape, i32)]


# No verifier checks a custom call. These give all its types from those of its first operand and its first result.
_SIGNATURES: dict[str, Callable[[RankedTensorType, RankedTensorType, Letters], Signature | None]] = {
    "potrf": _potrf,
    "trsm": _trsm,
    "getrf": _getrf,
    "mhlo.topk": _top_k,
    "mhlo.erf": lambda x, *rest: ([x], [x]) if isinstance(x.element_type, FloatType) else None,
    "Sharding": lambda x, *rest: ([x], [x]),
}


def _letters(op: stablehlo.CustomCallOp, choices: Letters) -> Letters | None:
    configs = (op.attributes.get(name) for name in ("backend_config", "mhlo.backend_config"))
    options = next((dict(config.items()) for config in configs if isinstance(config, DictionaryAttr)), {})
    codes = {name: option.value for name, option in options.items() if isinstance(option, IntegerAttr)}
    letters = {name: each for name, allowed in choices.items() for each in allowed if codes.get(name) == ord(each)}
    return letters if len(letters) == len(choices) else None


def known_call(op: stablehlo.CustomCallOp) -> KnownCall | None:
    routine = re.fullmatch(r"lapack_[sdcz](potrf|trsm|getrf)_ffi|(Sharding|mhlo\.erf|mhlo\.topk)", op.call_target_name)
    if routine is None or not op.operands or not op.results:
        return None
    name, first, result = routine[1] or routine[2], op.operands[0].type, op.results[0].type
    letters = _letters(op, _CHOICES.get(name, {}))
    if letters is None or not isinstance(first, RankedTensorType) or not isinstance(result, RankedTensorType):
        return None
    types = support.types(op.operands), support.types(op.results)
    return KnownCall(name, letters) if _SIGNATURES[name](first, result, letters) == types else None
