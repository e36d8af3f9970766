"""How much a .td file may ask for. Each limit is far above real use, and is reached within seconds."""

MAX_INCLUDE_DEPTH = 200
MAX_SOURCE_LENGTH = 1 << 26
"""Characters that the preprocessor passes on, counting a file each time that it is included."""
MAX_INCLUDES = 100_000
MAX_STRING_LENGTH = 1 << 24
MAX_ELEMENTS = 1 << 20
"""Elements of one list or dag, those of nested ones included."""
MAX_BITS = 1 << 16
MAX_VALUE_DEPTH = 200
MAX_INSTANTIATION_DEPTH = 1000
MAX_STEPS = 2_000_000
"""Work for one statement, with all that it loops over and instantiates. A step is about a microsecond."""

STEPS_PER_OPERATOR = 3
STEPS_PER_RECORD = 40
ELEMENTS_PER_STEP = 8
CHARACTERS_PER_STEP = 256
PYTHON_FRAMES = 20_000
"""The recursion limit during evaluation: enough for the depths above."""
