"""Runs headless Neovim on the very lines that docs/editor.md gives.

Debian's is too old, so this runs only when named: `pytest tests/lsp/neovim.py`, with `nvim` 0.11 or later on the PATH.
"""

import json
import os
import re
import subprocess
from pathlib import Path

from tests.lsp.samples import BASE, INPUT, OPS

SESSION = """
local seen = {}
local function wait(condition) assert(vim.wait(120000, condition, 20), "timed out") end
local function open(name)
  vim.cmd.split(name)
  local buffer = vim.api.nvim_get_current_buf()
  wait(function() return #vim.lsp.get_clients({ bufnr = buffer }) == 1 end)
  return buffer
end
local ok, problem = pcall(function()
  local td, mlir = open("Ops.td"), open("a.mlir")
  seen.servers = #vim.lsp.get_clients()

  vim.fn.search([[calc\\.add]])
  vim.lsp.buf.definition()
  wait(function() return vim.api.nvim_get_current_buf() == td end)
  seen.definition = vim.fn.expand("<cword>")

  vim.cmd([[%s/`,` $rhs/`plus` $rhs/]])
  wait(function() return #vim.diagnostic.get(mlir) > 0 end)
  local error = vim.diagnostic.get(mlir)[1]
  local marked = vim.api.nvim_buf_get_text(mlir, error.lnum, error.col, error.lnum, error.end_col, {})
  seen.error = { error.message, marked[1] }
  seen.unsaved = vim.bo[td].modified

  vim.cmd([[%s/let cost = 2/let   cost=2/]])
  vim.lsp.buf.format({ timeout_ms = 120000 })
  seen.formatted = vim.fn.getline(vim.fn.search("cost"))
end)
io.stdout:write(vim.json.encode(ok and seen or problem))
vim.cmd("qall!")
"""


def test_neovim(tmp_path):
    page = (Path(__file__).parents[2] / "docs/editor.md").read_text(encoding="utf-8")
    files = {
        "init.lua": re.search(r"```lua\n(.*?)```", page, re.DOTALL)[1],
        "session.lua": SESSION,
        "odsgen.toml": "",
        "Base.td": BASE,
        "Ops.td": OPS.replace("\n", "\r\n"),
        "a.mlir": INPUT.replace("%0 = calc.add", '%n = calc.abs %a {s = "é😀"} %0 = calc.add'),
    }
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode())
    homes = {f"XDG_{kind}_HOME": str(tmp_path / ".home") for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    command = ["nvim", "--headless", "-n", "-u", "init.lua", "-c", "luafile session.lua"]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | homes, capture_output=True, timeout=600)
    assert json.loads(done.stdout) == {
        "servers": 1,
        "definition": "Calc_AddOp",
        "error": ["custom op 'calc.add' expected 'plus'", ","],
        "unsaved": True,
        "formatted": "  let cost = 2;",
    }
