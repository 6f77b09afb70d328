import pytest
from roughcut.solver import files
from roughcut.solver.errors import RoughcutError


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text = "# a comment\n" * 100_000 + "attribute 体温: 高, 正常\n"
    (tmp_path / "t.kb").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert files.read_text(tmp_path / "t.kb") == text


def test_a_text_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES_HELD", 3)
    (tmp_path / "t.kb").write_text("four")
    with pytest.raises(RoughcutError, match="limit"):
        files.read_text(tmp_path / "t.kb")


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    files.write_text(tmp_path / "t.csv", "old")
    with pytest.raises(KeyboardInterrupt), files.replacing(tmp_path / "t.csv") as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_an_input_is_not_replaced_even_through_a_link(tmp_path):
    files.write_text(tmp_path / "t.csv", "old")
    (tmp_path / "link.csv").symlink_to(tmp_path / "t.csv")
    with pytest.raises(RoughcutError, match="this is an input"):
        files.write_text(tmp_path / "link.csv", "new", inputs=[tmp_path / "t.csv"])
    assert (tmp_path / "t.csv").read_text() == "old"
