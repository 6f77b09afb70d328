"""The one place where matplotlib is set up. Drawing needs no display and changes none of the caller's settings."""

import logging
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .errors import Place, RoughcutError, require_extra
from .files import FileName, replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BLUE, ORANGE, GREEN, RED, PURPLE, GOLD, TEAL, BROWN = COLOURS = (
    "#2f6f9f", "#d9822b", "#3f8f62", "#b8453c", "#7d66ab", "#b39a24", "#3aa3ad", "#8a6552",
)  # fmt: skip
INK, GREY, PALE = "#2b2f33", "#8b9299", "#dfe3e6"

_CHINESE_FONTS = (
    "Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "PingFang SC", "Hiragino Sans GB", "Microsoft YaHei",
    "SimHei", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Noto Sans CJK JP", "Droid Sans Fallback", "Arial Unicode MS",
)  # fmt: skip
_UNDATED: dict[str, dict[str, None]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
_STYLE: dict[str, Any] = {
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.prop_cycle": f"cycler(color={list(COLOURS)})",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "font.size": 10,
    "legend.frameon": False,
    "savefig.dpi": 150,
    "svg.hashsalt": "roughcut",  # with the dates left out, the same picture is the same file
    "text.color": INK,
    "text.parse_math": False,  # a "$" in a user's label is a dollar sign
    "xtick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.color": GREY,
    "ytick.labelcolor": INK,
}


@contextmanager
def picture(
    path: FileName, size: tuple[float, float] = (7, 4.2), inputs: Iterable[FileName] = ()
) -> Iterator["Figure"]:
    """Give a figure to draw on, `size` inches large, and save it to `path` if all goes well.

    The name's ending chooses PNG, SVG or PDF. `inputs` are files that must not be written over.
    """
    file_format = Path(path).suffix.lower().removeprefix(".")
    if file_format not in _UNDATED:
        raise RoughcutError("a picture's name must end in .png, .svg or .pdf", Place(str(path)))
    require_extra("matplotlib", "plot")
    import matplotlib.style
    from matplotlib.figure import Figure

    with matplotlib.style.context(["default", _STYLE, {"font.family": _fonts()}]), replacing(path, inputs) as scratch:
        figure = Figure(figsize=size, layout="constrained")
        yield figure
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            figure.savefig(scratch, format=file_format, metadata=_UNDATED[file_format])
    if any("missing from font" in str(warning.message) for warning in caught):
        logging.getLogger("roughcut").warning(
            "no installed font has all the letters in %s; for Chinese, install Noto Sans CJK", path
        )


def _fonts() -> list[str]:
    """matplotlib's own font, and then an installed one for the Chinese characters that it lacks."""
    from matplotlib.font_manager import findSystemFonts, fontManager

    if not any(font.name in _CHINESE_FONTS for font in fontManager.ttflist):  # its list is made once, and goes stale
        for path in sorted(set(findSystemFonts()).difference(font.fname for font in fontManager.ttflist)):
            with suppress(OSError, RuntimeError):  # not a font that it can draw with
                fontManager.addfont(path)
    installed = {font.name for font in fontManager.ttflist}
    return ["DejaVu Sans", *[name for name in _CHINESE_FONTS if name in installed][:1]]
