"""MLIR's string literals, bare names, and bytes as hexadecimal strings."""

import re

BARE_NAME = r"[A-Za-z_][A-Za-z0-9_$.]*+"

is_bare_name = re.compile(BARE_NAME).fullmatch
_NEEDS_ESCAPE = re.compile(r"[^ !#-\[\]-~]")
_ESCAPE = re.compile(rb"\\([0-9A-Fa-f]{2}|.)")
_NAMED_ESCAPES = {b"n": b"\n", b"t": b"\t", b'"': b'"', b"\\": b"\\"}


def to_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def quote(text: str) -> str:
    """The string literal, in ASCII."""
    return f'"{_NEEDS_ESCAPE.sub(_escape, text)}"'


def keyword_or_string(text: str) -> str:
    return text if is_bare_name(text) else quote(text)


def unescape(body: str) -> str:
    """The text of a valid literal, given without its quotes."""
    if "\\" not in body:
        return body
    data = _ESCAPE.sub(lambda escape: _NAMED_ESCAPES.get(escape[1]) or bytes([int(escape[1], 16)]), to_bytes(body))
    return data.decode("utf-8", "surrogateescape")


def hex_bytes(text: str) -> bytes | None:
    """The bytes of a string such as "0x01FF"."""
    try:
        return bytes.fromhex(text[2:]) if text.startswith("0x") and text.isalnum() else None
    except ValueError:
        return None


def hex_text(data: bytes | memoryview) -> str:
    return f"0x{data.hex().upper()}"


def blob_text(alignment: int, data: bytes | memoryview) -> str:
    """A resource's data, after its alignment."""
    return hex_text(alignment.to_bytes(4, "little") + data)


def _escape(character: re.Match[str]) -> str:
    return "\\\\" if character[0] == "\\" else "".join(f"\\{byte:02X}" for byte in to_bytes(character[0]))
