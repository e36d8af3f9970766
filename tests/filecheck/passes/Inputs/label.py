from declared import Label

from odsgen.ir import StringAttr, implements


@implements(Label.run)
def write_options(self, op, analyses):
    op.attributes["label"] = StringAttr(f"{self.label_text}|{self.count}|{self.loud}|{self.side}|{self.sizes}")
