"""Keeps hook files working as the translator changes.

A hook file names the stubs that runtime version 1 wrote, and stubs of one name are numbered in the order they are met.
So C++ is first translated as that version did, which declares its stubs. Whatever now knows more asks
`allows_additions`, and whatever knows that version to be wrong asks `allows_corrections`. Only if something asked is
the C++ translated again.
"""

from __future__ import annotations

import zlib
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from typing import Literal

from odsgen.cpp import python
from odsgen.cpp.kinds import BOOL
from odsgen.cpp.python import Expression, Translation
from odsgen.diagnostics import SourceLocation
from odsgen.pycode.functions import Function
from odsgen.pycode.scope import Scope, used_names

_RETIRED = " It is no longer needed, and stays so that older hook files load."


class VersionedScope(Scope):
    def __init__(self, dialect: str, classes: Iterable[str] = ()) -> None:
        super().__init__(dialect, classes)
        self._retired: set[str] = set()
        self._attempt: Literal["first", "second"] | None = None
        self._has_withheld = self._has_corrected = self._is_hook_new = False
        self._calls: list[str] = []
        self._keys: set[Hashable] = set()

    def allows_additions(self) -> bool:
        self._has_withheld = True
        return self._attempt != "first"

    def allows_corrections(self) -> bool:
        self._has_corrected = True
        return self.allows_additions()

    def expect_new_hook(self) -> None:
        """Says that the C++ at hand, which version 1 translated, is about to become a hook."""
        self._is_hook_new = self._attempt is not None

    def hook(self, stub: Function, reason: str, location: SourceLocation | None, key: Hashable = None) -> str:
        key = key or stub.name
        is_new, self._is_hook_new = self._is_hook_new or self._attempt == "second", False
        if is_new and key not in self._keys and reason.startswith("the C++ `"):
            # The plain name, such as `check_predicate`, may be the one that version 1 gave to a later stub.
            stub = replace(stub, name=f"{stub.name}_{zlib.crc32(ascii(reason).encode()) % 0x10000:04x}")
        self._keys.add(key)
        name = super().hook(stub, reason, location, key)
        if name in self._retired:
            self._retired.remove(name)
            self._stub(name).doc = self._stub(name).doc.removesuffix(_RETIRED)
            self.need(name, reason, location)
        self._calls.append(name)
        return name

    def translated(self, translate: Callable[[], Translation], *, may_choose: bool = False) -> Translation:
        """If today's translation trades a hook for another, the old one is kept, or chosen once it is implemented."""
        start, self._has_withheld, self._has_corrected = len(self._calls), False, False
        old, old_calls = self._attempted("first", translate)
        if not self._has_withheld:
            return old
        new, new_calls = self._attempted("second", translate)
        lost = sorted(used_names(old.expression.code) & {*old_calls} - {*new_calls})
        if lost and not self._has_corrected and not {*new_calls} <= {*old_calls}:
            if may_choose:
                is_old = Expression(f"{self.runtime('is_implemented')}({lost[0]})", BOOL)
                new = Translation(python.choose(is_old, old.expression, new.expression), may_fail=True)
            else:
                new, new_calls, old_calls = old, old_calls, new_calls
        self._calls[start:] = new_calls
        for name in {*old_calls} - {*self._calls}:
            self._retire(name)
        return new

    def _attempted(
        self, attempt: Literal["first", "second"], translate: Callable[[], Translation]
    ) -> tuple[Translation, list[str]]:
        start, self._attempt = len(self._calls), attempt
        try:
            return translate(), self._calls[start:]
        finally:
            self._attempt, self._is_hook_new = None, False

    def _retire(self, name: str) -> None:
        self._retired.add(name)
        self._stub(name).doc += _RETIRED
        self.needs[:] = [need for need in self.needs if need.hook != name]

    def _stub(self, name: str) -> Function:
        return next(stub for stub in self.hooks if stub.name == name)
