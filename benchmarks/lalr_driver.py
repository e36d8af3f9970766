"""Our LALR driver beside lark's, on the same tables and tokens, and what importing lark would add to a run."""

from __future__ import annotations

import subprocess
import sys
from functools import partial
from pathlib import Path

import lark
from harness import Cost, in_turns, llvm, machine, print_table, run_call

from odsgen.diagnostics import Source
from odsgen.tablegen import syntax
from odsgen.tablegen.preprocessor import Preprocessor


def larks_tree(parser: lark.Lark, tokens: list[lark.Token]) -> object:
    feed = parser.parse_interactive("").parser_state.feed_token
    for token in tokens[:-1]:
        feed(token)
    return feed(tokens[-1], is_end=True)


def importing_lark() -> Cost:
    """In a new process that has imported our own parser."""
    code = "import odsgen.tablegen.syntax, time; start = time.process_time(); import lark"
    cpu = float(subprocess.check_output([sys.executable, "-c", f"{code}; print(time.process_time() - start)"]))
    return Cost(cpu, cpu)


def main() -> None:
    preprocessor = Preprocessor([llvm("includedir")], [])
    preprocessor.run(Source.read(llvm("includedir") / "mlir/Dialect/LLVMIR/LLVMOps.td"))
    tokens = list(syntax.tokens(preprocessor.stretches))
    larks_tokens = [lark.Token(terminal, text, position) for terminal, position, text in tokens]
    parser = lark.Lark(Path(syntax.__file__).with_name("grammar.lark").read_text(), parser="lalr", lexer="basic")
    steps = {
        "our driver": partial(run_call, lambda: syntax._grammar().parse(tokens)),
        "lark's driver": partial(run_call, lambda: larks_tree(parser, larks_tokens)),
        "importing lark": importing_lark,
    }
    costs = in_turns(steps, rounds=15)
    print(f"{machine()}, lark {lark.__version__}; {len(tokens):,} tokens of LLVMOps.td and its includes\n")
    rows = [(name, cost.cpu * 1000, cost.cpu / costs["our driver"].cpu) for name, cost in costs.items()]
    print_table(["step", "CPU, ms", "times our driver's"], rows)


if __name__ == "__main__":
    main()
