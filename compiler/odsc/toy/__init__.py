"""The Toy language: its parser, its translation to the toy dialect, and that dialect's passes."""
