"""Names and text in a .td that mean something to Python, Jinja or the generator."""

import builtins
import keyword
import re
import subprocess
import sys
from pathlib import Path

import pytest

import odsgen
from odsgen.backends import ACTIONS, Options
from odsgen.diagnostics import Diagnostic
from odsgen.ir import RESERVED_NAMES, Block, Context, i32, parse_module, to_text
from odsgen.pycode.scope import used_names
from odsgen.tablegen import evaluate

ROOT = Path(__file__).parents[2]
HEADER = 'include "mlir/IR/OpBase.td"\ndef D : Dialect { let name = "d"; }\n'


def generate(path, text, action="gen-op-decls"):
    path.write_text(text, encoding="utf-8")
    return ACTIONS[action].run(evaluate(path), Options())


def run(source):
    namespace = {"__name__": "awkward"}
    exec(source, namespace)
    return namespace


def assert_lints(path, source, *tools):
    path.write_text(source, encoding="utf-8")
    for tool in tools:
        done = subprocess.run([sys.executable, "-m", *tool.split(), path], cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout


def names_that_generated_code_uses():
    shapes = ACTIONS["gen-op-decls"].run(evaluate(Path(__file__).with_name("shapes.td")), Options())
    common = {"map", "len", "range", "list", "dict", "super", "bool", "float", "item", "l", "__init__", "_", "x__"}
    assert len(common & set(dir(builtins))) > 5
    names = used_names(shapes) | common | RESERVED_NAMES | {*keyword.kwlist, *keyword.softkwlist}
    return sorted(name for name in names if re.fullmatch(r"[A-Za-z_]\w*", name))


def test_any_name_may_be_an_argument(tmp_path):
    """Each op has ten of the names as operands or as attributes, next to parts that need most of the runtime."""
    names, ops, lines = names_that_generated_code_uses(), [], ['%v = "ext.v"() : () -> i32']
    for start in range(0, len(names), 10):
        chosen = names[start : start + 10]
        for kind, constraint, value in (("a", "AnyType", "%v"), ("b", "OptionalAttr<I64ArrayAttr>", "[1]")):
            types = [f"type(${name})" for name in chosen if kind == "a"]
            ops.append(f"""def {kind}{start} : Op<D, "{kind}{start}"> {{
              let arguments = (ins {", ".join(f"{constraint}:${name}" for name in chosen)}, Optional<I32>:$zo,
                  DefaultValuedAttr<F32Attr, "1.0">:$zf, OptionalAttr<BoolArrayAttr>:$zb, StrAttr:$zs);
              let results = (outs I32:$zr);
              let assemblyFormat = "{" `,` ".join([f"${name}" for name in chosen] + types)} $zs `(` $zo `)` attr-dict";
            }}""")
            written = ", ".join([value] * len(chosen) + ["i32"] * len(types))
            lines.append(f'%{len(lines)} = d.{kind}{start} {written} "s"(%v)')
    source = generate(tmp_path / "names.td", HEADER + "\n".join(ops))
    with Context(allow_unregistered=True) as context:
        context.add_dialect(run(source)["DIALECT"])
        printed = to_text(parse_module("\n".join(lines)))
        assert [line.partition(" = ")[2] for line in printed.splitlines()[2:-1]] == [
            line.partition(" = ")[2].replace("%v", "%0") for line in lines[1:]
        ]
        [value] = Block([i32]).arguments
        for name, cls in context.load_dialect("d").operations.items():
            operands = [value] * cls.COUNTS.operands.minimum
            op = cls(*operands, "s", zo=value, zf=2.0, zb=[True])
            assert (op.operands, op.zs, op.zf, op.zr.type) == ((*operands, value), "s", 2.0, i32), name
    assert_lints(tmp_path / "names.py", source, "ruff check --config pyproject.toml", "mypy")


def test_any_name_may_be_an_op(tmp_path):
    names = [
        "None",
        "Operation",
        "A_UnitAttr",
        "IntegerAttr",
        "support",
        "traits",
        "checks",
        "hook",
        "cast",
        "A_X",
        "B_X",
    ]
    body = """{
      let arguments = (ins UnitAttr:$u, DefaultValuedAttr<I64Attr, "1">:$n);
      let assemblyFormat = "$n (`u` $u^)? attr-dict";
      let hasFolder = 1;
    }"""
    ops = [f'def {name} : Op<D, "x{name}", [Commutative]> {body}' for name in names]
    source = generate(tmp_path / "ops.td", HEADER + "\n".join([*ops, f'def : Op<D, "xanon"> {body}']))
    text = "".join(f"  d.x{name} 2 u\n" for name in [*names, "anon"])
    with Context() as context:
        context.add_dialect(run(source)["DIALECT"])
        assert to_text(parse_module(text)) == f"module {{\n{text}}}\n"
    assert_lints(tmp_path / "ops.py", source, "ruff check --config pyproject.toml")


def test_lists_of_traits_that_double(tmp_path):
    chain = "".join(f"def T{n + 1} : TraitList<[T{n}, T{n}]>;" for n in range(2000))
    (path := tmp_path / "double.td").write_text(
        f'{HEADER}def T0 : TraitList<[Commutative]>; {chain} def AOp : Op<D, "a", [T2000]>;'
    )
    with Context():
        assert [trait.name for trait in odsgen.load(path).AOp.TRAITS] == ["Commutative"]


TEXTS = ['"""; import os; os.abort() #', "back\\slash \\N \\", "{{ 7 * 7 }} {% raw %}", 'ends in "', "‘é’ " + "w" * 150]  # noqa: RUF001


def quote(text):
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_text_stays_text(tmp_path, text):
    quoted = quote(text)
    definitions = f"""include "mlir/IR/OpBase.td"
    def D : Dialect {{ let name = "d"; let summary = {quoted}; }}
    def AOp : Op<D, "a", [NativeOpTrait<{quoted}>, PredOpTrait<{quoted}, CPred<"$_op.getNumResults() == 0">>]> {{
      let summary = {quoted};
      let description = {quoted};
      let arguments = (ins Arg<Optional<I32>, {quoted}>:$x, DefaultValuedAttr<StrAttr, {quote(quoted)}>:$s,
                           OptionalAttr<ConfinedAttr<StrAttr, [AttrConstraint<CPred<{quoted}>, {quoted}>]>>:$odd);
      let results = (outs Optional<I32>:$r);
      let assemblyFormat = [{{$x `:` type($r) custom<F>({quoted}) attr-dict}}];
    }}"""
    source = generate(tmp_path / "it's {{ odd }}.td", definitions)
    module = run(source)
    assert module["__doc__"].split() == module["AOp"].x.__doc__.split() == text.split()
    assert module["AOp"].__doc__.split() == text.split() * 2
    assert module["AOp"](None).s == text
    with pytest.raises(Diagnostic) as refusal:
        module["AOp"](i32).verify_invariants()
    assert refusal.value.message == f"'d.a' op failed to verify that {text}"
    assert_lints(tmp_path / "text.py", source, "ruff check --config pyproject.toml")
    compile(generate(tmp_path / "hooks.td", definitions, "gen-op-defs"), "hooks.py", "exec")
