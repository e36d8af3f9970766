"""Passes, and the manager that runs them."""

from odsc.passes.manager import PassManager, run_passes
from odsgen.ir.passes import Analyses, Pass, option

__all__ = ["Analyses", "Pass", "PassManager", "option", "run_passes"]
