"""The page in Shiny. Its whole state is the choices in its address."""

from __future__ import annotations

import base64
import io
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

from shiny import App, Inputs, Outputs, Session, reactive, render, ui

from pybridge.core import style
from pybridge.core.figure import new_axes
from pybridge.core.style import Picture
from pybridge.core.text import table_html
from pybridge.explorer.form import Control, Form, Place, Slider, Source, View
from pybridge.inputs.options import words

_INCHES = (4.6, 3.1)  # small, so that the letters can be read at a phone's width


def _page() -> Any:
    part = ui.output_ui
    places = [part(f"ask_{place}") for place in words(Place)]
    return ui.page_fluid(
        ui.head_content(ui.tags.style(ui.HTML(Path(__file__).with_name("page.css").read_text(encoding="utf-8")))),
        ui.h1("pybridge explorer"),
        ui.tags.main(
            ui.tags.aside(ui.div(*places[:3], id="questions"), ui.div(*places[3:], id="settings")),
            ui.tags.section(
                ui.div(part("about"), part("conclusion"), part("notes"), id="finding", aria_live="polite"),
                *map(part, ("scores", "curve", "tables")),
            ),
        ),
        title="pybridge explorer",
        lang="en",
    )


def _id(control: Control) -> str:
    """A key may hold a column's name, which Shiny would not take."""
    name, _, column = control.key.partition(".")
    return f"{name}_{column.encode().hex()}" if column else name


def _widget(control: Control, choices: dict[str, str]) -> Any:
    name, value = _id(control), control.valid(choices.get(control.key, ""))
    if isinstance(control, Slider):
        low, high, step = control.low, control.high, control.step
        return ui.input_slider(name, control.label, low, high, float(value), step=step, post=control.unit)
    if control.as_buttons:
        checked: Any = value or []  # None would check the first
        return ui.input_radio_buttons(name, control.label, control.options, selected=checked, inline=True)
    options = ({} if control.default else {"": "Choose a column"}) | dict(control.options)
    n = len(control.left_out)
    why = ui.tags.details(
        ui.tags.summary(f"Why {n:,} column{'s are' if n > 1 else ' is'} not offered"),
        ui.tags.dl(*([ui.tags.dt(column), ui.tags.dd(reason)] for column, reason in control.left_out.items())),
    )
    return ui.div(ui.input_select(name, control.label, options, selected=value), why if n else None)


def drawn(picture: Picture) -> Any:
    return style.draw(picture, new_axes(_INCHES)).figure


def _image(picture: Picture) -> Any:
    out = io.BytesIO()
    drawn(picture).savefig(out, format="png", dpi=200)
    image = ui.img(src=f"data:image/png;base64,{base64.b64encode(out.getvalue()).decode()}", alt=picture.caption)
    return ui.tags.figure(image, ui.tags.figcaption(picture.caption))


def build(source: Source) -> App:
    def server(input: Inputs, output: Outputs, session: Session) -> None:
        with reactive.isolate():
            choices = reactive.value(dict(parse_qsl(session.clientdata.url_search().removeprefix("?"))))
        shown: dict[Place, reactive.Value[list[Control]]] = {place: reactive.value([]) for place in words(Place)}

        @reactive.calc
        def page() -> tuple[Form, View]:
            form = Form(choices())
            return form, source(form)

        @reactive.effect(priority=2)
        def _listen() -> None:
            """Choices of controls that are out of sight stay as they were."""
            controls = [control for place in shown.values() for control in place() if _id(control) in input]
            given = [(control, control.valid(str(input[_id(control)]()))) for control in controls]
            with reactive.isolate():
                if changed := {x.key: text for x, text in given if text != x.valid(choices().get(x.key, ""))}:
                    choices.set(choices() | changed)

        @reactive.effect(priority=1)
        async def _follow() -> None:
            """Controls are built anew only if they differ, or a handle would be lost in mid-move."""
            controls = page()[0].controls
            with reactive.isolate():
                for place, own in shown.items():
                    if own() != controls.get(place, []):
                        own.set(controls.get(place, []))
            await session.bookmark.update_query_string(f"?{urlencode(choices())}")

        def widgets(place: Place) -> None:
            @output(id=f"ask_{place}", suspend_when_hidden=False)
            @render.ui
            def _() -> Any:
                controls = shown[place]()
                with reactive.isolate():
                    return ui.TagList(*(_widget(control, choices()) for control in controls))

        def part(name: str) -> None:
            @output(id=name, suspend_when_hidden=False)
            @render.ui
            def _() -> Any:
                return _PARTS[name](page()[1])

        for place in shown:
            widgets(place)
        for name in _PARTS:
            part(name)

    return App(_page(), server)


def _tables(view: View) -> Any:
    tables = [ui.div(ui.h2(heading), ui.HTML(table_html(table))) for heading, table in view.tables]
    methods = ui.tags.details(ui.tags.summary("Methods"), ui.p(view.methods_text))
    return ui.TagList(*tables, methods if view.methods_text else None)


_PARTS: dict[str, Any] = {
    "about": lambda view: ui.p(view.about),
    "conclusion": lambda view: ui.p(view.conclusion),
    "notes": lambda view: ui.TagList(*map(ui.p, view.notes)),
    "scores": lambda view: _image(view.pictures[0]) if view.pictures else None,
    "curve": lambda view: _image(view.pictures[1]) if view.pictures else None,
    "tables": _tables,
}
