"""The numbers that the format fixes."""

import enum
from typing import Final

PADDING: Final = b"\xcb"
IS_ALIGNED: Final = 0x80  # in the byte that starts a section
PRODUCER: Final = "odsgen"


class Version(enum.IntEnum):
    """What each version added."""

    FIRST = 0
    DIALECT_VERSIONS = 1
    REGION_SECTIONS = 2
    USE_LIST_ORDERS = 3
    OPTIONAL_ARGUMENT_LOCATIONS = 4
    PROPERTIES = 5
    NATIVE_SEGMENT_SIZES = 6


LATEST: Final = max(Version)


class Section(enum.IntEnum):
    STRINGS = 0
    DIALECTS = 1
    ENTITIES = 2  # attributes and types
    ENTITY_SIZES = 3
    IR = 4
    RESOURCES = 5
    RESOURCE_SIZES = 6
    DIALECT_VERSION = 7
    PROPERTIES = 8

    @property
    def title(self) -> str:
        return self.name.lower().replace("_", " ").replace("ir", "IR")


class ResourceKind(enum.IntEnum):
    BLOB = 0
    BOOL = 1
    STRING = 2


# The parts that an op has. They are plain integers, as they are tested for every op.
HAS_ATTRIBUTES: Final = 0x01
HAS_RESULTS: Final = 0x02
HAS_OPERANDS: Final = 0x04
HAS_SUCCESSORS: Final = 0x08
HAS_REGIONS: Final = 0x10
HAS_USE_LIST_ORDERS: Final = 0x20
HAS_PROPERTIES: Final = 0x40
