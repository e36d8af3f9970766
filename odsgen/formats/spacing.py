"""Where MLIR puts spaces between the elements of a format."""


class Spacing:
    """Follows a format from left to right, through both branches of a group, as MLIR does.

    Each method returns the text to write for, or before, the next element.
    """

    def __init__(self) -> None:
        self.wants_space = True
        self.after_punctuation = False

    def literal(self, text: str) -> str:
        hugging = ">)}]," if self.after_punctuation else "<>(){}[],"
        space = self.wants_space and not (len(text) == 1 and text in hugging)
        self.wants_space = text not in ("<", "(", "{", "[")
        self.after_punctuation = not (text[0].isalpha() or text[0] == "_")
        return f" {text}" if space else text

    def whitespace(self, text: str) -> str:
        self.wants_space = False
        if text != "\n":
            self.after_punctuation = not text
        return text

    def value(self) -> str:
        space = self.wants_space or not self.after_punctuation
        self.wants_space, self.after_punctuation = True, False
        return " " if space else ""
