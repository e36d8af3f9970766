"""xDSL's opt with the dialect that xdsl-tblgen wrote to the current folder."""

import runpy

from xdsl.xdsl_opt_main import xDSLOptMain


class Opt(xDSLOptMain):
    def register_all_dialects(self):
        super().register_all_dialects()
        dialect = runpy.run_path("calc.py")["Calc_Dialect"]
        self.ctx.register_dialect(dialect.name, lambda: dialect)


Opt().run()
