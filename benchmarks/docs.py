"""Parts of the docs that are generated: python -m benchmarks.docs rewrites those that come from the code."""

import inspect
import re
from pathlib import Path

import pybridge as pb
from pybridge.parity.differences import KNOWN_DIFFERENCES
from pybridge.results import agreement, analysis, cutpoints, icc, intervals, reclassification, sites
from pybridge.results.base import Result
from pybridge.results.table import Frame

DOCS = Path(__file__).parents[1] / "docs"


def replace_section(page, name, text):
    pattern = re.compile(rf"(<!-- {name} -->\n).*?(<!-- /{name} -->)", re.DOTALL)
    content, found = pattern.subn(lambda match: f"{match[1]}{text}\n{match[2]}", page.read_text(encoding="utf-8"))
    if not found:
        raise LookupError(f"{page} has no section {name}")
    page.write_text(content, encoding="utf-8")


def known_differences():
    rows = (
        f"| `{d.name}` | {', '.join(f'`{name}`' for name in d.functions)} | {d.in_r} | {d.here} |"
        for d in KNOWN_DIFFERENCES
    )
    return "\n".join(["| Name | Functions | R | pybridge |", "|---|---|---|---|", *rows])


def _entry(name, function):
    signature = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"]
    text = re.sub(r"(?ms)^>>> .*", lambda example: f"```pycon\n{example[0]}\n```", inspect.getdoc(function))
    returns = "" if inspect.isclass(function) else f" -> {signature.return_annotation}"
    return f"### `{name}`\n\n```text\n{name}{inspect.Signature(bare)}{returns}\n```\n\n{text}\n"


def _fields(result):
    for name in result.field_types:
        frame = getattr(result, name, None)
        yield f"**`{name}`**" if isinstance(frame, Frame) else f"`{name}`"


def reference():
    from pybridge.parity.crosscheck import CrossCheck

    names = [name for name in pb.__all__ if not name.endswith("Error") and getattr(pb, name).__name__ == name]
    entries = [_entry(name, getattr(pb, name)) for name in sorted(names, key=str.lower)]
    methods = {pb.Rule: ("predict", "evaluate", "save", "load"), Result: ("to_dict", "to_frame", "plot", "report")}
    methods[CrossCheck] = ("export",)
    entries += [
        _entry(f"{owner.__name__}.{name}", getattr(owner, name)) for owner in methods for name in methods[owner]
    ]
    modules = (agreement, analysis, cutpoints, icc, intervals, reclassification, sites)
    results = {kind for module in modules for kind in vars(module).values() if inspect.isclass(kind)} | {CrossCheck}
    rows = sorted(f"| `{kind.__name__}` | {', '.join(_fields(kind))} |" for kind in results if "title" in vars(kind))
    return "\n".join(
        [*entries, "## Fields of the results\n", "DataFrames are in bold.\n", "| Result | Fields |", "|---|---|", *rows]
    )


GENERATED = {("differences.md", "differences"): known_differences, ("reference.md", "reference"): reference}

if __name__ == "__main__":
    for (page, section), write in GENERATED.items():
        replace_section(DOCS / page, section, write())
