"""Finds all that the graph compiler cannot run, and reports it in one error."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from odsgen.diagnostics import Diagnostic, Place, Source
from odsgen.ir import Context, Operation, parse_module

if TYPE_CHECKING:
    from odsc.codegen.targets import Target
