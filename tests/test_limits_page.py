"""Input that goes past a figure in docs/limits.md gets an error that quotes the figure."""

import re
import subprocess
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[1] / "docs/limits.md").read_text(encoding="utf-8")
LIMITS = {row: int(figure.replace(",", "")) for row, figure in re.findall(r"^\| (.*) \| ([\d,]+) \|$", PAGE, re.M)}

RECORDS, OPS, OPT = "odsgen --dump-json", "odsgen --gen-op-decls", "ods-opt --allow-unregistered-dialect"
TOY, BUILD = "toyc -emit=mlir", "odsc build -o out.ll"
DIALECT = 'include "mlir/IR/OpBase.td"\ndef D : Dialect { let name = "d"; }\n'


def chain(first, link, count):
    """`link` has THIS and LAST for the numbers of a step and of the one before it."""
    return first + "".join(link.replace("THIS", str(n + 1)).replace("LAST", str(n)) + "\n" for n in range(count))


def includes(count, each, last=""):
    return {"in": 'include "0"'} | {str(n): f'include "{n + 1}"\n' * each for n in range(count)} | {str(count): last}


def op(body, before=""):
    return f'{DIALECT}{before}def AOp : Op<D, "a"> {{ {body} }}'


def predicate(link, count):
    steps = chain('def P0 : CPred<"$_self">;', f"def PTHIS : {link};", count)
    return op(f"let arguments = (ins Type<P{count}>:$x);", before=steps)


def attribute(text):
    return f'"ext.op"() {{a = {text}}} : () -> ()'


def function(body, arguments=""):
    return f"func.func @f({arguments}) {{\n{body}\nreturn\n}}"


def ambiguous(_):
    definition = """def N : AttrDef<D, "N"> {
      let mnemonic = "n";
      let parameters = (ins OptionalParameter<"StringAttr">:$name, OptionalParameter<"Attribute">:$inner);
      let assemblyFormat = "`<` ($name^)? ($inner^)? `>`";
    }"""
    nest = "#d.n<" * 40 + f'["{"x" * 2000}"]' + ">" * 40
    return {"in": attribute(nest), "d.td": f'include "mlir/IR/AttrTypeBase.td"\n{DIALECT}{definition}'}


def unsettled(_):
    patterns = (
        "from odsgen.ir import IntegerAttr, i64\nfrom odsgen.ir.rewrite import pattern\n"
        "from ods_dialects import arith\n"
        "@pattern(arith.ConstantOp)\ndef grow(op, rewriter):\n"
        "    rewriter.replace(op, arith.ConstantOp(IntegerAttr(i64, op.value.value + 1)))\n    return True\n"
        "PATTERNS = [grow]"
    )
    return {"in": '%c = arith.constant 0 : i64\n"ext.use"(%c) : (i64) -> ()', "grow.py": patterns}


PAST = {
    "nested includes": (RECORDS, lambda n: includes(n + 1, 1)),
    "includes in all": (RECORDS, lambda n: includes(n.bit_length(), 2)),
    "characters in all": (RECORDS, lambda n: includes(7, 2, "//" + " " * (n // 128))),
    "lists and dags": (RECORDS, lambda n: f"defvar d = !foldl((? 1), !range({n}), d, i, (? d));"),
    "a class instantiated": (
        RECORDS,
        lambda n: f"class A<int n> {{ int v = !if(n, A<!sub(n, 1)>.v, 0); }} def : A<{n + 1}>;",
    ),
    "elements of a list": (RECORDS, lambda n: f"defvar r = !range({n + 1});"),
    "characters of a string": (
        RECORDS,
        lambda n: chain('defvar v0 = "a";', "defvar vTHIS = !strconcat(vLAST, vLAST);", n.bit_length()),
    ),
    "bits of an integer": (RECORDS, lambda n: f"defvar i = {2**n};"),
    "`bits<n>`": (RECORDS, lambda n: f"def {{ bits<{n + 1}> b; }}"),
    "steps for one": (RECORDS, lambda n: f"defvar n = !foldl(0, !range({n // 2}), sum, i, !add(sum, !mul(i, i)));"),
    "levels of a predicate": (OPS, lambda n: predicate("Neg<PLAST>", n + 1)),
    "parts of a predicate": (OPS, lambda n: predicate("And<[PLAST, PLAST]>", n.bit_length())),
    "characters that a predicate's": (
        OPS,
        lambda n: predicate('SubstLeaves<"$_self", "$_self $_self", PLAST>', n.bit_length()),
    ),
    "nested groups": (OPS, lambda n: op(f'let assemblyFormat = "{"qualified(" * (n + 1)}$a{")" * (n + 1)}";')),
    "nesting of regions": (OPT, lambda n: attribute("[" * (n + 1) + "]" * (n + 1))),
    "depth of an affine": (OPT, lambda n: attribute(f"affine_map<(d0, d1) -> (d0{' floordiv 2 + d1' * n})>")),
    "digits of a decimal": (OPT, lambda n: attribute(f"{'9' * (n + 1)} : i100000")),
    "bits of an integer type": (OPT, lambda n: attribute(f"i{n + 1}")),
    "bytes of a dense": (OPT, lambda n: attribute(f"dense<[{'0, ' * (n >> 20)}1]> : tensor<{(n >> 20) + 1}xi{2**23}>")),
    "characters that aliases": (OPT, lambda n: chain("#a0 = 1\n", "#aTHIS = [#aLAST, #aLAST]", n.bit_length())),
    "characters that an ambiguous": (f"{OPT} --defs d.td", ambiguous),
    "axes of a tensor": (TOY, lambda n: f"def main() {{ print({'[' * (n + 1)}1{']' * (n + 1)}); }}"),
    "elements of a tensor": (TOY, lambda n: f"def main() {{ var a<{n + 1}> = 1; }}"),
    "tensors in a struct": (
        TOY,
        lambda n: chain("struct S0 { var a; }", "struct STHIS { SLAST a; SLAST b; }", n.bit_length()),
    ),
    "levels of the tree": ("toyc -emit=ast", lambda n: f"def main() {{ print(1{' + 1' * n}); }}"),
    "nested brackets in a pass": (lambda n: f"ods-opt -p {'builtin.module(' * (n + 2)}{')' * (n + 2)}", lambda n: ""),
    "ops inlined": (
        TOY,
        lambda n: chain("def f0(a) { return a; }", "def fTHIS(a) { return fLAST(fLAST(a)); }", n.bit_length()),
    ),
    "copies made": (
        "ods-opt --affine-loop-unroll=unroll-factor=-1",
        lambda n: function(f'affine.for %i = 0 to {n + 1} {{ cf.assert %c, "" }}', "%c: i1"),
    ),
    "sweeps of": (f"{OPT} --load grow.py --apply-patterns", unsettled),
    "bits of an integer, or lanes": (BUILD, lambda n: function("", f"%a: i{n + 1}")),
    "bytes of a global": (BUILD, lambda n: f"memref.global @g : memref<{n + 1}xi8> = dense<1>"),
    "bytes of one `memref.alloca`": (
        "ods-opt --convert-to-llvm",
        lambda n: function(f"memref.alloca() : memref<{n}xi8>"),
    ),
}


@pytest.mark.parametrize("row", LIMITS)
def test_past_a_limit(tmp_path, row):
    limit = LIMITS[row]
    command, make = PAST[max((start for start in PAST if row.startswith(start)), key=len)]
    files = make(limit)
    for name, text in (files if isinstance(files, dict) else {"in": files}).items():
        (tmp_path / name).write_text(text)
    command = command(limit) if callable(command) else command
    done = subprocess.run([*command.split(), "in"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert re.search(rf"error: .*\b({limit}|{limit:,}|{limit / 2**20:g} MiB)\b", done.stderr), done.stderr[:500]
