"""A Shiny app for getting a feel for the methods. It holds controls only; the library does the statistics."""

from __future__ import annotations

import socket
import webbrowser
from typing import Any

import numpy as np
import uvicorn
from shiny import App, Inputs, reactive, render, ui
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import PlainTextResponse

import pybridge as pb
from pybridge.core.inference import normal_quantile
from pybridge.core.text import field_table, table_html
from pybridge.workflows.analyze.choice import METHODS

_VIEWS = {"interval": "Uncertain interval", "tg_roc": "Two-graph ROC", "greyzone": "Grey zone", "roc": "ROC"}
_SECOND_PICTURE = {"tg_roc": "two_graph", "greyzone": "grey_zone", "rpv": "values"}
_INDICES = ("sensitivity", "specificity", "npv", "ppv", "snpv", "sppv", "accuracy", "auc")
_QUANTILES = np.array([normal_quantile((rank + 0.5) / 2000) for rank in range(2000)])


def _only_in(view: str, *controls: Any) -> Any:
    return ui.panel_conditional(f"input.view === '{view}'", *controls)


def _page(data: Any) -> Any:
    def slider(name: str, label: str, low: float, high: float, value: float, step: float = 0.01) -> Any:
        return ui.input_slider(name, label, low, high, value, step=step)

    methods = (
        ["ui_binormal", "ui_nonpar"] if data is None else ["auto", "rpv", "ui_nonpar", "ui_binormal", "ui_ordinal"]
    )
    if data is None:
        source = [
            slider("mu0", "Controls: mean", -3, 3, 0, 0.1),
            slider("sd0", "Controls: standard deviation", 0.3, 3, 1, 0.1),
            slider("mu1", "Cases: mean", -3, 5, 2, 0.1),
            slider("sd1", "Cases: standard deviation", 0.3, 3, 1, 0.1),
            slider("prevalence", "Prevalence", 0.01, 0.99, 0.5),
        ]
    else:
        binary = [name for name in data if data[name].nunique() == 2]
        scores = [
            name
            for name in data
            if data[name].nunique() > 2
            and (data[name].dtype.kind in "iuf" or getattr(data[name].dtype, "ordered", False))
        ]
        if not (binary and scores):
            raise pb.InputError("The file needs a column with two values, the diagnosis, and a column of numbers.")
        source = [
            ui.input_select("ref", "Diagnosis", binary),
            ui.input_select("positive", "Label that means diseased", []),
            ui.input_select("test", "Test score", scores),
        ]
    controls = ui.sidebar(
        ui.input_radio_buttons("view", None, _VIEWS),
        _only_in(
            "interval",
            ui.input_select("method", "Method", methods),
            ui.panel_conditional(
                "['ui_nonpar', 'ui_binormal', 'auto'].includes(input.method)",
                slider("target", "Sensitivity and specificity inside", 0.51, 0.8, 0.55),
            ),
            ui.panel_conditional(
                "['rpv', 'auto'].includes(input.method)",
                slider("reliability", "Reliability (rpv)", 0.5, 1, 0.9),
                slider("odds", "Decision odds (rpv)", 1, 10, 2, 0.1),
            ),
        ),
        _only_in(
            "tg_roc",
            slider("se", "Sensitivity criterion", 0.5, 0.99, 0.9),
            slider("sp", "Specificity criterion", 0.5, 0.99, 0.9),
        ),
        _only_in(
            "greyzone", ui.input_slider("criteria", "Post-test probabilities", 0.01, 0.99, (0.05, 0.95), step=0.01)
        ),
        _only_in(
            "roc",
            ui.input_checkbox("youden", "Use the Youden cut", True),
            ui.panel_conditional(
                "!input.youden", slider("percentile", "Threshold, as a percentile of the scores", 1, 99, 50, 1)
            ),
        ),
        *source,
        width=300,
        open={"desktop": "open", "mobile": "always-above"},
    )
    return ui.page_sidebar(
        controls,
        ui.h5(ui.output_text("conclusion")),
        ui.layout_column_wrap(
            ui.output_plot("scores", height="360px"), ui.output_plot("curve", height="360px"), width="330px", fill=False
        ),
        ui.output_ui("indices"),
        title="pybridge explorer",
    )


def _figure(result: Any, kind: str) -> Any:
    ax = result.plot(kind=kind)
    ax.figure.set_layout_engine("tight")  # the only one that Shiny takes
    for text in ax.get_legend().get_texts():
        text.set_fontsize(7)  # to fit a phone
    return ax.figure


def build(data: Any = None) -> App:
    def server(input: Inputs) -> None:
        @reactive.effect
        def _offer_labels() -> None:
            if data is not None:
                labels = [
                    str(label).removesuffix(".0")
                    for label in data[input.ref()].dropna().sort_values().unique().tolist()
                ]
                ui.update_select("positive", choices=labels, selected=labels[-1])

        def sample() -> dict[str, Any]:
            if data is not None:
                return {"ref": data[input.ref()], "test": data[input.test()], "positive": input.positive() or None}
            cases = round(100 * input.prevalence())
            scores = np.concatenate([input.mu0() + input.sd0() * _QUANTILES, input.mu1() + input.sd1() * _QUANTILES])
            size = len(_QUANTILES)
            return {"ref": np.repeat([0, 1], size), "test": scores, "freq": np.repeat([100 - cases, cases], size)}

        @reactive.calc
        def results() -> tuple[Any, Any]:
            """The result to draw, and the quality of its decisions."""
            view, rows = input.view(), sample()
            if view == "roc":
                cut = (
                    pb.youden(**rows).threshold
                    if input.youden()
                    else np.nanpercentile(np.asarray(rows["test"], dtype=float), input.percentile())
                )
                quality = pb.quality_threshold(threshold=cut, **rows)
                return quality, quality
            method: Any = input.method() if view == "interval" else view
            if method not in METHODS:
                method = pb.analyze(**rows).method
            target = {"ui_se": input.target(), "ui_sp": input.target()}
            options: dict[str, Any] = {
                "rpv": {"reliability": input.reliability(), "decision_odds": input.odds()},
                "ui_nonpar": target,
                "ui_binormal": target,
                "tg_roc": {"se_criterion": input.se(), "sp_criterion": input.sp()},
                "greyzone": {"criterion_values": input.criteria()},
            }
            found = pb.analyze(method=method, **rows, **options.get(method, {}))
            return found.interval, found.quality

        @render.text
        def conclusion() -> str:
            return results()[0].conclusion

        @render.plot(alt="The scores of controls and cases")
        def scores() -> Any:
            return _figure(results()[0], "scores")

        @render.plot(alt="The method's curve")
        def curve() -> Any:
            found = results()[0]
            return _figure(found, _SECOND_PICTURE.get(found.about.function, "roc"))

        @render.ui
        def indices() -> Any:
            found, quality = results()
            table = table_html(field_table({name: getattr(quality, name) for name in _INDICES}), digits=3)
            styled = table.replace("<table>", '<table class="table table-sm w-auto">')
            return ui.div(ui.h6("Among those who get a decision"), ui.HTML(styled), *map(ui.p, found.notes))

    return App(_page(data), server)


def _same_origin(app: Any) -> Any:
    """Loopback alone would still let any page in the user's browser open a socket to the app."""

    async def guarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope.get("headers", ()))
        if headers.get(b"origin", b"http://" + headers.get(b"host", b"")) == b"http://" + headers.get(b"host", b""):
            await app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse("Forbidden", 403)(scope, receive, send)

    return TrustedHostMiddleware(guarded, ["127.0.0.1", "localhost"])  # type: ignore[arg-type]


def serve(data: Any, port: int, browser: bool) -> None:
    app = _same_origin(build(data))
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise pb.InputError(f"Cannot listen on port {port}: {error.strerror}.") from None
    with listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        print(f"The explorer is at {address} (Ctrl-C stops it)", flush=True)
        if browser:
            webbrowser.open(address)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
