"""Toy programs give NumPy's answer, however they are run."""

import random
import shutil
import subprocess

import numpy as np
import pytest

from odsc.tools import toyc

WAYS = ("-emit=interpret", "-emit=interpret -opt", "-emit=jit", "-emit=jit -opt")


def printed(tensor):
    if tensor.ndim == 0:
        return f"{tensor:f} "
    return "".join(printed(part) + "\n" * (tensor.ndim > 1) for part in tensor)


def run(tmp_path, capfd, source, flags, name="program.toy"):
    (tmp_path / name).write_text(source)
    assert toyc.main([str(tmp_path / name), *flags.split()]) == 0
    return capfd.readouterr().out


def random_program(seed):
    choose = random.Random(seed)
    shapes = choose.choice([[(6,), (2, 3), (3, 2), (1, 2, 3)], [(5, 17), (17, 5), (85,)], [(4, 4), (2, 2, 2, 2)]])
    values, lines, output = {}, [], ""
    for number in range(12):
        name, shape = f"v{number}", choose.choice(shapes)
        old = choose.choice(list(values) or [None])
        kind = choose.choice(["literal", "fill", "reshape", "transpose", "+", "*", "call"]) if old else "literal"
        other = choose.choice([it for it in values if values[it].shape == values[old].shape]) if old else None
        sizes = f"<{', '.join(map(str, shape))}>"
        if kind == "literal":
            values[name] = np.array([choose.randrange(9) / 4 for _ in range(np.prod(shape))]).reshape(shape)
            lines.append(f"var {name} = {values[name].tolist()};")
            continue
        text, values[name] = {
            "fill": (f"{sizes} = 0.5 + 1", np.full(shape, 1.5)),
            "reshape": (f"{sizes} = {old}", np.resize(values[old], shape)),
            "transpose": (f" = transpose({old})", values[old].T),
            "+": (f" = {old} + {other}", values[old] + values[other]),
            "*": (f" = {old} * {other}", values[old] * values[other]),
            "call": (f" = blend({old}, {other})", (values[old] + values[old] * values[other]).T),
        }[kind]
        lines.append(f"var {name}{text};")
        if choose.random() < 0.4 or number == 11:
            lines.append(f"show({name});")
            output += printed(values[name])
    helpers = "def blend(a, b) { return transpose(a + a * b); }\ndef show(x) { print(x); }\n"
    return f"def main() {{\n{chr(10).join(lines)}\n}}\n{helpers}", output


@pytest.mark.parametrize("seed", range(8))
def test_random_program(tmp_path, capfd, seed):
    source, expected = random_program(seed)
    for flags in WAYS:
        assert run(tmp_path, capfd, source, flags) == expected, flags


@pytest.mark.parametrize("flags", WAYS)
def test_nested_structs_pass_through_functions(tmp_path, capfd, flags):
    source = """
        struct Inner { var x; }
        struct Outer { Inner inner; var y; }
        def inner_of(Outer outer) { return outer.inner; }
        def main() {
          Outer outer = {{[[1, 2]]}, [[3], [4]]};
          var inner = inner_of(outer);
          print(inner.x * transpose(outer.y));
        }"""
    assert run(tmp_path, capfd, source, flags) == "3.000000 8.000000 \n"


@pytest.mark.parametrize("stage", ["mlir", "mlir-affine", "mlir-llvm"])
def test_each_stage_reads_back_and_runs(tmp_path, capfd, stage):
    source, expected = random_program(0)
    text = run(tmp_path, capfd, source, f"-emit={stage} -opt")
    for flags in ("-emit=interpret", "-emit=jit"):
        assert run(tmp_path, capfd, text, flags, "stage.mlir") == expected


def test_object_file_links_into_a_program(tmp_path, capfd):
    linker = shutil.which("cc") or pytest.skip("needs a C compiler to link with")
    source, expected = random_program(1)
    run(tmp_path, capfd, source, f"-emit=obj -opt -o {tmp_path}/program.o")
    subprocess.run([linker, tmp_path / "program.o", "-o", tmp_path / "program"], check=True)
    assert subprocess.check_output([tmp_path / "program"], text=True) == expected


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_cannot_be_written_is_an_error(unbuffered, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    with open("/dev/full", "w") as full:
        program = "def main() { print([1, 2]); }"
        done = subprocess.run(["toyc", "-emit=jit"], input=program, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "error: No space left on device\n")
