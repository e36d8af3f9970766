"""What the four commands do for a person at a terminal."""

import os
import pty
import signal
import subprocess
import sys

import pytest

# Each command, with arguments that make it read standard input.
COMMANDS = {
    "odsgen": ["odsgen", "--dump-json"],
    "ods-opt": ["ods-opt"],
    "toyc": ["toyc", "-emit=mlir"],
    "odsc": ["odsc", "run", "-"],
}
every_command = pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)


def on_terminal(command, input="", **variables):
    """What the command writes to standard error, where that is a terminal."""
    ours, theirs = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | {"TERM": "xterm"}
    subprocess.run(command, input=input.encode(), stderr=theirs, env=environment | variables, timeout=60)
    os.write(theirs, b"\0")
    with open(ours, "rb", buffering=0) as screen, open(theirs, "wb"):
        return b"".join(iter(lambda: screen.read(1), b"\0")).decode()


@every_command
def test_errors_are_coloured_unless_no_color_is_set(command):
    assert "\x1b[1;31merror: " in on_terminal(command, "?")
    plain = on_terminal(command, "?", NO_COLOR="1")
    assert "error: " in plain and "\x1b[1" not in plain


@every_command
def test_help_has_examples_and_a_typo_gets_a_suggestion(command):
    assert f"examples:\n  {command[0]} " in subprocess.check_output([*command, "--help"], text=True)
    done = subprocess.run([*command, "--hellp"], capture_output=True, text=True)
    assert (done.returncode, "did you mean '--help'?" in done.stderr) == (2, True)


@every_command
def test_ctrl_c_ends_quietly(command):
    # A background job inherits SIGINT as ignored, so a launcher puts the default back.
    launcher = "import os, signal as s, sys; s.signal(s.SIGINT, s.SIG_DFL); os.execvp(sys.argv[1], sys.argv[1:])"
    words = [sys.executable, "-c", launcher, *command]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdin.write(b" " * (1 << 20))  # more than a pipe holds, so the command is reading by now
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)


@pytest.mark.parametrize(
    ("command", "program"),
    [
        (["ods-opt"], "module {}"),
        (["toyc", "-emit=mlir"], "def main() { print([1]); }"),
        (["toyc", "-emit=jit"], "def main() { print([1]); }"),
        (["odsc", "run", "-"], "func.func @main() -> i1 { %0 = arith.constant true return %0 : i1 }"),
    ],
)
def test_a_closed_pipe_ends_quietly(command, program):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as output:
        done = subprocess.run(command, input=program.encode(), stdout=output, stderr=subprocess.PIPE)
    assert (done.stderr, done.returncode in (141, -signal.SIGPIPE)) == (b"", True)


LONG_WORK = """
import signal
from odsgen import diagnostics, progress

progress.PATIENCE_SECONDS = 1000
with progress.activity("a.td"):
    for item in progress.progress(["x"], str.upper):
        for _ in range(2):
            diagnostics.warn("message")
            if signal.getitimer(signal.ITIMER_REAL)[0]:
                signal.raise_signal(signal.SIGALRM)
"""


def test_the_status_line_makes_way_for_messages_and_is_erased():
    screen = on_terminal([sys.executable, "-c", LONG_WORK])
    assert "s] a.td: X (1 of 1)\r\r\x1b[K\x1b[1;35mwarning" in screen
    assert screen.endswith("(1 of 1)\r\r\x1b[K")


def test_there_is_no_status_line_without_a_terminal():
    assert subprocess.run([sys.executable, "-c", LONG_WORK], capture_output=True).stderr == b"warning: message\n" * 2
