import errno
import stat

import pytest

from micrograd_de.common.paths import check_writable, write_atomically


def test_write_atomically_creates_the_directory(tmp_path):
    write_atomically(tmp_path / "new" / "a.txt", b"text")
    assert [path.read_bytes() for path in (tmp_path / "new").iterdir()] == [b"text"]


def test_write_atomically_keeps_the_mode_and_follows_a_symbolic_link(tmp_path):
    target = tmp_path / "target"
    target.write_bytes(b"old")
    target.chmod(0o640)
    link = tmp_path / "link"
    link.symlink_to(target)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert target.read_bytes() == b"new"
    assert stat.S_IMODE(target.stat().st_mode) == 0o640


def test_write_atomically_keeps_the_old_content_after_a_failure(tmp_path, monkeypatch):
    def raise_disk_full(file_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "page.html"
    path.write_bytes(b"old")
    monkeypatch.setattr("os.fsync", raise_disk_full)
    with pytest.raises(OSError, match=r"No space.*page\.html"):
        write_atomically(path, b"new")
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"


def test_check_writable_leaves_no_file(tmp_path):
    check_writable(tmp_path / "a.txt")
    assert not list(tmp_path.iterdir())
