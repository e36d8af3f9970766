"""The dialects of one .td file, generated and running in a context of their own, with no hooks."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from odsgen.backends import Options
from odsgen.backends.module import DialectModule
from odsgen.diagnostics import collect
from odsgen.installation import execute_in, new_module
from odsgen.ir import Context, Dialect
from odsgen.ods.dialects import read_dialects
from odsgen.pycode.scope import used_names
from odsgen.tablegen import Records


class LiveDialect:
    """A dialect's model beside its running module, so that the generator's own expressions can be evaluated."""

    def __init__(self, records: Records, options: Options) -> None:
        model = DialectModule(records, options)
        self.ops, self.scope = model.ops, model.scope
        self._functions: dict[str, Callable[..., Any]] = {}
        self.source = model.render()
        self.module = new_module(model.name, self.source)
        self.dialect: Dialect = self.module.DIALECT

    def evaluate(self, code: str, /, **variables: object) -> Any:
        function = f"lambda {', '.join(variables)}: ({code})"
        if function not in self._functions:
            if used_names(code) - variables.keys() - vars(self.module).keys():
                self._define_what_is_missing(code)
            self._functions[function] = eval(function, vars(self.module))
        return self._functions[function](**variables)

    def _define_what_is_missing(self, code: str) -> None:
        """The module holds only the imports, hooks and helpers that its own code uses."""
        hooks = [hook.render() for hook in self.scope.hooks if hook.name not in vars(self.module)]
        definitions = [*hooks, *self.scope.helpers_for(code)]
        sections = self.scope.imports("\n".join([*definitions, code]))
        imports = [line for section in sections for line in section]
        execute_in(self.module, "\n".join(["from __future__ import annotations", *imports, *definitions]))


class Sandbox:
    """`ops` are those that `options` selects. The file's other dialects bring only their types and attributes."""

    def __init__(self, records: Records, options: Options) -> None:
        self.records = records
        # An op that is not selected may still be the terminator of one that is.
        self.own = LiveDialect(records, Options(options.dialect))
        self.ops = [op for op in self.own.ops if options.selects(op.name)]
        self.context = Context(allow_unregistered=True, bundled=False)
        self._dialects = {self.own.dialect.name: self.own}
        included = [name for name in read_dialects(records) if name != "builtin"]
        self.names = list(dict.fromkeys([*self._dialects, *included]))
        for name in self.names:
            self.context.add_gap_filler(name, partial(self._classes, name))

    def dialect(self, name: str) -> LiveDialect:
        if name not in self._dialects:
            self._dialects[name] = LiveDialect(self.records, Options(name, selects=lambda op_name: False))
        return self._dialects[name]

    def _classes(self, name: str) -> Dialect:
        return self.dialect(name).dialect

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Missing hooks are expected here, so the warnings about them are dropped."""
        with self.context, collect():
            yield
