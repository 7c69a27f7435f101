import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from derev_model.destination import (
    check_destinations,
    check_writable,
    draft_of,
    replace_folder,
    write_files,
)
from derev_model.errors import DerevError

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX rights, pipes and signals")


def content(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_draft_is_a_sibling_with_the_rights_of_any_new_file(tmp_path):
    (tmp_path / "ordinary").touch()
    with draft_of(tmp_path / "out.csv") as draft:
        assert draft.parent == tmp_path.resolve()
        draft.write_bytes(b"new")
        assert not (tmp_path / "out.csv").exists()
    assert content(tmp_path) == {"ordinary": b"", "out.csv": b"new"}
    assert (tmp_path / "out.csv").stat().st_mode == (tmp_path / "ordinary").stat().st_mode


@posix
def test_a_private_output_is_private_while_it_is_drafted(tmp_path):
    (tmp_path / "out.csv").touch(0o600)
    with draft_of(tmp_path / "out.csv") as draft:
        assert draft.stat().st_mode & 0o777 == 0o600
    assert (tmp_path / "out.csv").stat().st_mode & 0o777 == 0o600


def test_a_failure_keeps_the_old_output_and_leaves_no_draft(tmp_path):
    (tmp_path / "out.csv").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), draft_of(tmp_path / "out.csv") as draft:
        draft.write_bytes(b"half")
        raise KeyboardInterrupt
    assert content(tmp_path) == {"out.csv": b"old"}


def test_checks_leave_nothing_behind(tmp_path):
    check_destinations([tmp_path / "out.csv"], [])
    check_writable(tmp_path / "new" / "deeper")
    assert list(tmp_path.iterdir()) == []


def test_checks_refuse_what_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(DerevError, match=r"Cannot write .*out\.csv"):
        check_destinations([tmp_path / "absent" / "out.csv"], [])
    with pytest.raises(DerevError, match=r"Cannot write .*model"):
        check_writable(tmp_path / "file" / "model")


def test_no_file_appears_unless_all_could_be_drafted(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(DerevError, match="Cannot write"):
        write_files(tmp_path, {"first": b"1", "file/second": b"2"})
    assert content(tmp_path) == {"file": b""}


def test_a_replaced_folder_keeps_the_files_not_named(tmp_path):
    folder = tmp_path / "new" / "model"
    replace_folder(folder, {"a": b"1", "stale": b"1", "notes/mine": b"1"})
    replace_folder(folder, {"a": b"2"}, remove=["stale"])
    assert content(folder) == {"a": b"2", "notes/mine": b"1"}
    assert list(folder.parent.iterdir()) == [folder]


def test_a_folder_is_put_back_when_its_draft_cannot_take_its_place(tmp_path, monkeypatch):
    replace_folder(tmp_path / "model", {"a": b"old"})
    rename = Path.rename

    def refuse_the_draft(source, target):
        if (source / "a").read_bytes() == b"new":
            raise PermissionError(13, "Permission denied")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", refuse_the_draft)
    with pytest.raises(DerevError, match="Permission denied"):
        replace_folder(tmp_path / "model", {"a": b"new"})
    assert content(tmp_path) == {"model/a": b"old"}


@posix
def test_a_named_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "out.csv")
    check_destinations([pipe], [])
    with ThreadPoolExecutor() as threads:
        received = threads.submit(pipe.read_bytes)
        with draft_of(pipe) as draft:
            draft.write_bytes(b"rows")
        assert received.result() == b"rows"
    assert pipe.is_fifo()


@posix
def test_a_link_is_followed_and_a_loop_of_links_is_refused(tmp_path):
    (tmp_path / "link").symlink_to("real")
    with draft_of(tmp_path / "link") as draft:
        draft.write_bytes(b"rows")
    assert (tmp_path / "real").read_bytes() == b"rows"
    (loop := tmp_path / "loop").symlink_to("loop")
    for attempt in (
        lambda: check_destinations([loop], []),
        lambda: check_destinations([loop / "out.csv"], []),
        lambda: check_writable(loop),
        lambda: replace_folder(loop, {"a": b"1"}),
    ):
        with pytest.raises(DerevError, match=r"Cannot write .*symbolic links"):
            attempt()
