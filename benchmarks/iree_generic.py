"""Pipes IREE's own tests through ods-opt in generic form, and counts those that IREE reads back as the same IR.

    python benchmarks/iree_generic.py IREE_CHECKOUT [--iree-opt PATH] [--cache FOLDER]

`iree-opt` comes with `pip install iree-base-compiler`. A chunk that it refuses, or does not read back itself, is left
out. Each failure goes to standard error.
"""

from __future__ import annotations

import argparse
import hashlib
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from harness import llvm, print_table, tool

DIALECTS = ("Util", "Flow", "Stream", "HAL", "LinalgExt")
SEPARATOR = "// -----\n"
FLAGS = ("--split-input-file", "--allow-unregistered-dialect")
GENERIC = "--mlir-print-op-generic"


def read_chunks(checkout: Path, dialect: str) -> dict[str, str]:
    """The parts of each test file that expect no error, without their comments."""
    chunks = {}
    for file in sorted(checkout.glob(f"compiler/src/iree/compiler/Dialect/{dialect}/**/*.mlir")):
        for index, part in enumerate(re.split(r"// -----.*", file.read_text(errors="replace"))):
            code = re.sub(r"(?m)^\s*//.*$", "", part)
            if "expected-error" not in part and code.strip():
                chunks[f"{file.relative_to(checkout)}#{index}"] = code + "\n"
    return chunks


def outputs(command: Sequence[object], chunks: Sequence[str]) -> list[tuple[str, str]]:
    """For each chunk, what the command prints, or else its first error. Halving finds a chunk that crashes it."""
    words = [*map(str, command), *FLAGS]
    done = subprocess.run(words, input=SEPARATOR.join(chunks), capture_output=True, text=True, errors="replace")
    texts = [text.strip() for text in done.stdout.split(SEPARATOR)]
    errors = re.findall(r"error: (.*)", done.stderr)
    if len(texts) == len(chunks) and done.returncode in (0, 1):
        messages = iter(errors if len(errors) == texts.count("") else ())
        return [(text + "\n", "") if text else ("", next(messages, "refused")) for text in texts]
    if len(chunks) <= 1:
        return [("", f"crashed: {done.stderr[-200:]}")] * len(chunks)
    half = len(chunks) // 2
    return outputs(command, chunks[:half]) + outputs(command, chunks[half:])


def reference_texts(iree_opt: str, chunks: dict[str, str], cache: Path | None) -> dict[str, str]:
    """IREE's generic form of each chunk that it reads back unchanged."""
    version = subprocess.check_output([iree_opt, "--version"], text=True)
    key = hashlib.sha1("".join([version, *chunks.values()]).encode()).hexdigest()
    if cache and (cache / key).exists():
        texts = (cache / key).read_text().split(SEPARATOR)
    else:
        once = [text for text, _ in outputs([iree_opt, GENERIC], list(chunks.values()))]
        twice = [text for text, _ in outputs([iree_opt, GENERIC], once)]
        texts = [text if text == again else "" for text, again in zip(once, twice, strict=True)]
        if cache:
            cache.mkdir(parents=True, exist_ok=True)
            (cache / key).write_text(SEPARATOR.join(texts))
    return {name: text for name, text in zip(chunks, texts, strict=True) if text}


def failures(checkout: Path, iree_opt: str, expected: dict[str, str]) -> dict[str, str]:
    includes = ["-I", checkout / "compiler/src", "-I", llvm("includedir")]
    ours = outputs([tool("ods-opt"), GENERIC, *includes], list(expected.values()))
    back = outputs([iree_opt, GENERIC], [text for text, _ in ours])
    problems = {}
    for (name, wanted), (_, our_error), (text, their_error) in zip(expected.items(), ours, back, strict=True):
        if our_error or their_error:
            problems[name] = f"ods-opt: {our_error}" if our_error else f"iree-opt: {their_error}"
        elif text != wanted:
            problems[name] = "the IR differs"
    return problems


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--iree-opt", default="iree-opt")
    parser.add_argument("--cache", type=Path, help="a folder that keeps what iree-opt printed")
    options = parser.parse_args()
    iree_opt = shutil.which(options.iree_opt) or sys.exit(
        f"cannot run {options.iree_opt}; pip install iree-base-compiler"
    )
    chunks = {name: text for dialect in DIALECTS for name, text in read_chunks(options.checkout, dialect).items()}
    expected = reference_texts(iree_opt, chunks, options.cache)
    if not expected:
        sys.exit(f"iree-opt reads no test under {options.checkout}")
    problems = failures(options.checkout, iree_opt, expected)
    for name, problem in problems.items():
        print(f"{name}: {problem}", file=sys.stderr)
    same = len(expected) - len(problems)
    row = [len(chunks), len(expected), same, f"{same / len(expected):.1%}"]
    print_table(["chunks", "iree-opt reads back", "same IR through ods-opt", "share"], [row])


if __name__ == "__main__":
    main()
