"""Pictures of raw scores, before any method has run."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from pybridge.core import style
from pybridge.core.docs import documented
from pybridge.core.progress import working
from pybridge.core.style import Picture
from pybridge.cutpoints import pictures
from pybridge.cutpoints.arguments import Bandwidth, DensityModel, bandwidth
from pybridge.cutpoints.crossing import main_crossing
from pybridge.inputs import options
from pybridge.inputs.forms import Data, Label, Vector
from pybridge.inputs.sample import read_sample

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@working("plot_md")
@documented
def plot_md(
    ref: Vector,
    test: Vector,
    *,
    model: DensityModel = "kernel",
    breaks: int | Sequence[float] = 20,
    bw: Bandwidth = "nrd0",
    adjust: float | None = None,
    ax: Axes | None = None,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
) -> Axes:
    """Histograms and densities of controls and cases, with their intersection. Also spelt `plotmd`.

    Parameters
    ----------
    model
        How the densities are estimated, as in `get_intersection`.
    breaks
        The number of bins, or their edges.

    Returns
    -------
    Axes

    References
    ----------
    In R: `UncertainInterval::plotMD`.

    Examples
    --------
    >>> from pybridge import simulated_cohort
    >>> plot_md("cvd", "bmi", data=simulated_cohort()).get_xlabel()
    'bmi'
    """
    sample = read_sample(ref, test, data, freq, positive)
    settings = {"model": options.choice("model", model, DensityModel), **bandwidth(bw, adjust)}
    sample.require_densities(settings["model"])
    edges = (
        options.whole_number("breaks", breaks, 1, 10_000)
        if np.isscalar(breaks)
        else options.ascending("breaks", breaks)
    )

    def draw(ax: Axes) -> None:
        point = main_crossing(sample, given=None, **settings)[0]
        pictures.densities(ax, sample.about, None, point, partial(pictures.model_curves, sample, settings), edges)

    return style.draw(Picture(draw, ""), ax, name=sample.about.columns.get("test", ""), shown=True)


@working("barplot_md")
@documented
def barplot_md(
    ref: Vector,
    test: Vector,
    *,
    densities: bool = False,
    fixed_range: Sequence[float] | None = None,
    ax: Axes | None = None,
    data: Data | None = None,
    freq: Vector | None = None,
    positive: Label = None,
) -> Axes:
    """Bars of controls and cases at each score of an integer scale. Also spelt `barplotmd`.

    Parameters
    ----------
    densities
        Show shares of each class instead of people.
    fixed_range
        The scale's two ends.

    Returns
    -------
    Axes

    References
    ----------
    In R: `UncertainInterval::barplotMD`.

    Examples
    --------
    >>> barplot_md([0, 0, 1, 1], [1, 2, 2, 3]).get_ylabel()
    'People'
    """
    sample = read_sample(ref, test, data, freq, positive)
    sample.require_integers("barplot_md")
    sample.require_enumerable()
    ends = None if fixed_range is None else options.ascending("fixed_range", fixed_range, 2)
    shares = options.flag("densities", densities)
    picture = Picture(lambda ax: pictures.bars(ax, sample.about, None, shares, ends), "")
    return style.draw(picture, ax, name=sample.about.columns.get("test", ""), shown=True)


plotmd, barplotmd = plot_md, barplot_md  # R's names, lower-cased like all the others
