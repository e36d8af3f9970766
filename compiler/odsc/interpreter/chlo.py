"""The meaning of the `chlo` dialect."""

import math

import numpy as np

from ods_dialects import chlo
from odsc.interpreter.stablehlo.elementwise import interpret_as

interpret_as(
    {
        chlo.SquareOp: np.square,
        chlo.ErfOp: np.vectorize(math.erf, [float]),
        chlo.ErfcOp: np.vectorize(math.erfc, [float]),
        chlo.SinhOp: np.sinh,
        chlo.CoshOp: np.cosh,
        chlo.AsinOp: np.arcsin,
        chlo.AcosOp: np.arccos,
        chlo.AtanOp: np.arctan,
        chlo.AsinhOp: np.arcsinh,
        chlo.AcoshOp: np.arccosh,
        chlo.AtanhOp: np.arctanh,
    }
)
