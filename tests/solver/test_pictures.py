import matplotlib
import pytest
from roughcut.solver.pictures import _fonts, picture


def draw(path, title):
    with picture(path, (2, 1)) as figure:
        figure.suptitle(title)
    return path.read_bytes()


@pytest.mark.parametrize(("ending", "start"), [("png", b"\x89PNG"), ("SVG", b"<?xml"), ("pdf", b"%PDF")])
def test_the_same_picture_is_the_same_file(tmp_path, ending, start):
    settings = dict(matplotlib.rcParams.copy())
    first, second = (draw(tmp_path / f"{name}.{ending}", r"$\no such math$") for name in "ab")
    assert first == second
    assert first.startswith(start)
    assert dict(matplotlib.rcParams.copy()) == settings


def test_a_failure_leaves_the_old_file(tmp_path):
    old = draw(tmp_path / "a.png", "old")
    with pytest.raises(KeyError), picture(tmp_path / "a.png"):
        raise KeyError
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [old]


def test_chinese_is_drawn_where_a_font_is_installed(tmp_path, caplog):
    if len(_fonts()) < 2:
        pytest.skip("no Chinese font is installed")
    assert draw(tmp_path / "a.png", "青年") != draw(tmp_path / "b.png", "老年")
    assert "no installed font" not in caplog.text


def test_a_letter_that_no_font_has_is_mentioned(tmp_path, caplog):
    draw(tmp_path / "a.png", "\U00013000")
    assert "no installed font" in caplog.text
