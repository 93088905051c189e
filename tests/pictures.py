"""What a reader would find wrong with a picture, measured on the picture as it is drawn."""

from itertools import combinations

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

PHONE = (3.4, 3.6)  # inches, at about 100 pixels each


def drawn_texts(figure):
    """Each text that is put on the canvas, with its box."""
    found, draw = {}, Text.draw

    def record(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            found[text] = text.get_window_extent(renderer)

    Text.draw = record
    try:
        FigureCanvasAgg(figure).draw()
    finally:
        Text.draw = draw
    return [(text.get_text(), box) for text, box in found.items()]


def flaws(figure):
    texts, page = drawn_texts(figure), figure.bbox.padded(0.5)
    boxes = [*texts, *(("the legend", ax.get_legend().get_window_extent()) for ax in figure.axes if ax.get_legend())]
    found = [
        f"{text!r} leaves the figure"
        for text, box in boxes
        if not (page.contains(*box.min) and page.contains(*box.max))
    ]
    found += [
        f"{a!r} overprints {b!r}" for (a, one), (b, other) in combinations(texts, 2) if one.padded(-0.5).overlaps(other)
    ]
    if min(figure.axes[0].bbox.size / figure.dpi) < 0.4:
        found.append("the labels leave no room for the data")
    return found


def words(figure):
    """All that can be read, without the breaks between lines and words."""
    return "".join("".join(text for text, _ in drawn_texts(figure)).split())


def shows(figure, *labels):
    seen = words(figure)
    return all("".join(label.split()) in seen for label in labels)


def keys(ax):
    return [text.get_text().strip() for text in ax.get_legend().get_texts()]
