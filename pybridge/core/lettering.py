"""Text in a picture: the fonts that have its characters, its width, and where it breaks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.textpath import text_to_path

LINE = 1.25  # the height of a line, in font sizes
# A line can break after a space, after a joining mark before a letter, and between Chinese or Japanese characters.
_PIECES = re.compile(r".+?(?:\s+|[_/-](?=[^\W\d])|(?<=[\u3040-\u9fff])(?=[\u3040-\u9fff])|$)")


def fallbacks(text: str) -> tuple[str, ...]:
    """Installed font families for the characters that Matplotlib's own font lacks."""
    if text.isascii():
        return ()
    printed = frozenset(ord(letter) for letter in text if letter.isprintable())
    return _families_with(printed - _held(font_manager.findfont(FontProperties()), printed))


@lru_cache(256)
def _families_with(wanted: frozenset[int]) -> tuple[str, ...]:
    found: dict[str, frozenset[int]] = {}
    for font in _installed() if wanted else ():
        found.setdefault(font.name, _held(font.fname, wanted))
        if found[font.name] == wanted:
            break
    families = []
    while wanted and (best := max(found, key=lambda name: len(found[name] & wanted))) and found[best] & wanted:
        families.append(best)
        wanted -= found[best]
    return tuple(families)


def _installed() -> Iterator[font_manager.FontEntry]:
    """Plain sans-serif faces first. Matplotlib's list lacks any font that was installed after its first run."""
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
        with suppress(OSError, RuntimeError):  # such as a font of bitmaps
            fontManager.addfont(path)
    real = (font for font in fontManager.ttflist if "lastresort" not in font.name.replace(" ", "").lower())
    yield from sorted(real, key=lambda f: (f.style != "normal", f.weight != 400, "Sans" not in f.name, f.name))


def _held(path: str, wanted: frozenset[int]) -> frozenset[int]:
    try:
        return frozenset(filter(FT2Font(path).get_char_index, wanted))
    except OSError, RuntimeError:  # listed, but since removed
        return frozenset()


@lru_cache(4096)
def _width(line: str, families: tuple[str, ...]) -> float:
    font = FontProperties(family=list(families), size=1)
    return 1.08 * text_to_path.get_text_width_height_descent(line, font, False)[0]  # hinting can widen it


def width(text: str, size: float, families: tuple[str, ...]) -> float:
    """In points."""
    return size * max((_width(line, families) for line in text.split("\n") if line), default=0)


def wrapped(text: str, room: float, size: float, families: tuple[str, ...], split_words: bool = True) -> str:
    """On as many lines as it takes to be no wider than `room`."""
    if width(text, size, families) <= room:
        return text
    lines = []
    for paragraph in text.split("\n"):
        lines.append("")
        for word in _PIECES.findall(paragraph):
            too_long = split_words and width(word.rstrip(), size, families) > room
            for piece in re.findall(r"\\\$|.", word) if too_long else [word]:
                if lines[-1] and width((lines[-1] + piece).rstrip(), size, families) > room:
                    lines.append("")
                lines[-1] += piece
    return "\n".join(line.rstrip() for line in lines)


def cut_to(text: str, n_lines: int) -> str:
    lines = text.split("\n")
    return text if len(lines) <= n_lines else "\n".join(lines[:n_lines]).removesuffix("\\$") + "\u2026"
