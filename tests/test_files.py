"""Output files and the cache: a failure loses nothing and poisons nothing."""

import os
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from odsgen import cache
from odsgen.diagnostics import Diagnostic
from odsgen.files import write_atomically


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ODSGEN_CACHE", str(tmp_path / "cache"))


def test_replacing_keeps_the_mode_and_follows_a_link(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_text("old")
    target.chmod(0o751)
    link.symlink_to(target)
    write_atomically(link, "né")
    assert (link.is_symlink(), target.read_bytes(), target.stat().st_mode & 0o777) == (True, b"n\xc3\xa9", 0o751)


def test_a_missing_folder_is_an_error(tmp_path):
    with pytest.raises(Diagnostic, match=r"cannot write '.*out': No such file"):
        write_atomically(tmp_path / "missing" / "out", "text")


def write_in_child(path, setup="", **options):
    script = f"import os, sys\n{setup}\nfrom odsgen.files import *\nwrite_atomically(sys.argv[1], 'x' * 9999)"
    return subprocess.run([sys.executable, "-B", "-c", script, path], capture_output=True, text=True, **options)


def test_a_write_that_runs_out_of_room_leaves_the_old_file_and_no_other(tmp_path):
    (tmp_path / "out").write_text("old")
    done = write_in_child(tmp_path / "out", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert "cannot write" in done.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old"}


def test_a_kill_during_a_write_leaves_the_old_file(tmp_path):
    (tmp_path / "out").write_text("old")
    done = write_in_child(tmp_path / "out", setup="os.replace = lambda *_: os.kill(os.getpid(), 9)")
    assert (done.returncode, (tmp_path / "out").read_text()) == (-9, "old")


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-1], lambda data: data[:-1] + b"?"])
def test_a_damaged_entry_is_a_missing_one(damage):
    cache.store("entry", b"content")
    assert cache.fetch("entry") == b"content"
    path = cache.folder() / "entry"
    path.write_bytes(damage(path.read_bytes()))
    assert cache.fetch("entry") is None


def test_a_cache_that_cannot_be_written_is_ignored():
    cache.folder().write_text("a file in its place")
    cache.store("entry", b"content")
    assert cache.fetch("entry") is None


def test_writers_at_once_leave_a_whole_entry():
    contents = [bytes([byte]) * 200_000 for byte in range(16)]

    def store_and_fetch(content):
        cache.store("entry", content)
        return cache.fetch("entry")

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(store_and_fetch, contents)) <= set(contents)


def test_only_old_entries_are_removed():
    old, recent, newest = "a" * 40, "b" * 40, "0" * 40
    for name in (old, recent, "not ours"):
        cache.store(name, b"")
    for name in (old, "not ours"):
        os.utime(cache.folder() / name, (0, 0))
    cache.store(newest, b"")
    assert sorted(os.listdir(cache.folder())) == [newest, recent, "not ours"]


def test_keys_tell_where_their_parts_end():
    assert cache.key("ab", "c") != cache.key("a", "bc")
