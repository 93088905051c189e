"""The controls of the page, and what it shows. A control is on the page only while its value is asked for."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pybridge.core.style import Picture
from pybridge.core.table import Table

type Place = Literal["diagnosis", "label", "score", "method", "settings", "sliders", "model"]


class Slider(NamedTuple):
    key: str  # its name in the address
    label: str
    low: float
    high: float
    start: float
    step: float = 1
    unit: str = "%"

    @property
    def default(self) -> str:
        return f"{self.start:g}"

    def valid(self, text: str) -> str:
        """The nearest position that the handle can take."""
        try:
            value = min(max(float(text), self.low), self.high)
        except ValueError:
            return self.default
        return self.default if math.isnan(value) else f"{round(value / self.step) * self.step:g}"


class Choice(NamedTuple):
    """Without a default it is a question, which the user has to answer."""

    key: str
    label: str
    options: Mapping[str, str]
    default: str = ""
    as_buttons: bool = False
    left_out: Mapping[str, str] = {}  # the columns that are not offered, and why

    def valid(self, text: str) -> str:
        return text if text in self.options else self.default


type Control = Slider | Choice


@dataclass
class Form:
    """The user's choices, as in the address, and the controls that were asked for."""

    choices: Mapping[str, str]
    controls: dict[Place, list[Control]] = field(default_factory=dict)

    def ask(self, place: Place, control: Control) -> str:
        self.controls.setdefault(place, []).append(control)
        return control.valid(self.choices.get(control.key, ""))

    def number(self, slider: Slider, place: Place = "sliders") -> float:
        """A percentage comes as a share."""
        return float(self.ask(place, slider)) / (100 if slider.unit == "%" else 1)


class View(NamedTuple):
    """A finding or, in its place, what the user has to do first."""

    conclusion: str
    about: str = ""
    notes: Sequence[str] = ()
    pictures: Sequence[Picture] = ()  # the scores, and then the method's curve
    tables: Sequence[tuple[str, Table]] = ()
    methods_text: str = ""


type Source = Callable[[Form], View]
