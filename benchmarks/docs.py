"""Parts of the docs that are generated: python -m benchmarks.docs rewrites those that come from the code."""

import inspect
import re
from pathlib import Path

import pybridge as pb

DOCS = Path(__file__).parents[1] / "docs"


def replace_section(page, name, text):
    pattern = re.compile(rf"(<!-- {name} -->\n).*?(<!-- /{name} -->)", re.DOTALL)
    content, found = pattern.subn(lambda match: f"{match[1]}{text}\n{match[2]}", page.read_text(encoding="utf-8"))
    if not found:
        raise LookupError(f"{page} has no section {name}")
    page.write_text(content, encoding="utf-8")


PUBLIC = {name: getattr(pb, name) for name in sorted(pb.__all__, key=str.lower) if getattr(pb, name).__name__ == name}
FUNCTIONS = {name: x for name, x in PUBLIC.items() if inspect.isfunction(x)}
RESULTS = {name: x for name, x in PUBLIC.items() if inspect.isclass(x) and issubclass(x, pb.Result)}
COUNTERPARTS = {name: x.in_r for name, x in FUNCTIONS.items() if getattr(x, "in_r", None)}


def known_differences(deliberate):
    met = {}
    for name, counterpart in COUNTERPARTS.items():
        for difference in (own for own in counterpart.differences if own.deliberate == deliberate):
            met.setdefault(difference.name, (difference, []))[1].append(f"`{name}`")
    rows = (f"| `{name}` | {', '.join(owners)} | {d.in_r} | {d.here} |" for name, (d, owners) in sorted(met.items()))
    return "\n".join(["| Name | Functions | R | pybridge |", "|---|---|---|---|", *rows])


def reference():
    rows = (
        f"| `{name}` | {inspect.getdoc(function).splitlines()[0]} | `{function.__annotations__['return']}` |"
        for name, function in FUNCTIONS.items()
    )
    return "\n".join(["| Function | What it gives | Returns |", "|---|---|---|", *rows])


GENERATED = {
    ("differences.md", "faults"): lambda: known_differences(deliberate=False),
    ("differences.md", "departures"): lambda: known_differences(deliberate=True),
    ("reference.md", "reference"): reference,
}

if __name__ == "__main__":
    for (page, section), write in GENERATED.items():
        replace_section(DOCS / page, section, write())
