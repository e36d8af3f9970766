from odsc.passes import Pass


class DropReturns(Pass):
    NAME = "drop-returns"
    ANCHOR = "func.func"

    def run(self, op, analyses):
        op.body.entry.terminator.erase()
