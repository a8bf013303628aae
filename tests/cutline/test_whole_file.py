import os

import pytest

from cutline.whole_file import whole_file


def write(path, text, failure=None):
    with whole_file(path) as draft:
        draft.write_text(text)
        if failure:
            raise failure


@pytest.mark.parametrize("failure", [OSError, KeyboardInterrupt])
def test_a_failure_leaves_the_earlier_file_and_no_other(tmp_path, failure):
    write(file := tmp_path / "file", "earlier")
    with pytest.raises(failure):
        write(file, "part", failure)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["earlier"]


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    (file := tmp_path / "file").touch(0o600)
    write(file, "later")
    assert (file.read_text(), file.stat().st_mode & 0o777) == ("later", 0o600)


def test_only_an_ordinary_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(FileExistsError):
        write(tmp_path / "pipe", "text")
