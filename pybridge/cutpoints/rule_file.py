"""The JSON format of saved rules. Every later version of pybridge must read what this one writes."""

from __future__ import annotations

import json
import math
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pybridge.core.output import strict_json, write_atomically
from pybridge.cutpoints.zones import DECISIONS, UNCERTAIN, Segment, Zones
from pybridge.errors import InputError
from pybridge.inputs import options

if TYPE_CHECKING:
    from pybridge.cutpoints.rule import Rule

FORMAT = "pybridge-rule"
FORMAT_VERSION = 1


def encode(rule: Rule) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "direction": rule.direction,
        "lower": _finite_or_none(rule.lower),
        "upper": _finite_or_none(rule.upper),
        "bounds_are_uncertain": rule.inclusive,
        "zones": [
            {
                "decision": DECISIONS[segment.decision],
                "from": _finite_or_none(segment.start),
                "to": _finite_or_none(segment.end),
                "includes_from": segment.includes_start,
                "includes_to": segment.includes_end,
            }
            for segment in rule.zones.segments()
        ],
        "levels": None if rule.levels is None else list(rule.levels),
        "origin": json.loads(strict_json(rule.origin)),
    }


def write(rule: Rule, path: Path) -> None:
    write_atomically(path, strict_json(encode(rule)) + "\n")


def read(path: Path) -> dict[str, Any]:
    """The parts of the rule in a file."""
    try:
        content = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is damaged, or not a saved rule: it is not valid JSON ({error}).") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(f"{path} is not a rule saved by pybridge.")
    version = content.get("format_version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {version}, from a newer pybridge. This one reads up to version "
            f"{FORMAT_VERSION}: upgrade it."
        )
    try:
        options.whole_number("format_version", version, 1, FORMAT_VERSION)
        return _decode(content)
    except KeyError as error:
        raise InputError(f"{path} is damaged: the entry {error} is missing.") from None
    except (TypeError, InputError) as error:
        raise InputError(f"{path} is damaged: {error}") from None


def _decode(content: dict[str, Any]) -> dict[str, Any]:
    segments = [
        Segment(
            DECISIONS.index(options.choice("decision", zone["decision"], DECISIONS)),
            _number_or(zone, "from", -math.inf),
            _number_or(zone, "to", math.inf),
            options.flag("includes_from", zone["includes_from"]),
            options.flag("includes_to", zone["includes_to"]),
        )
        for zone in options.sequence("zones", content["zones"])
    ]
    zones = Zones.of_segments(segments) if segments else Zones((), (UNCERTAIN,))
    if list(zones.segments()) != segments or any(a >= b for a, b in pairwise(zones.cuts)):
        raise InputError("the zones must cover every score once, in ascending order.")
    lower, upper = _number_or(content, "lower", math.nan), _number_or(content, "upper", math.nan)
    direction = options.choice("direction", content["direction"], ("<", ">"))
    inclusive = options.flag("bounds_are_uncertain", content["bounds_are_uncertain"])
    # The zones decide. A summary that says otherwise is a half-finished edit, which must not go unseen.
    if zones.direction() not in (None, direction) or not _bounds_fit(zones, lower, upper, inclusive):
        raise InputError("its direction or bounds contradict its zones.")
    levels = content["levels"]
    if not isinstance(content["origin"], dict):
        raise InputError("origin must be an object.")
    return {
        "zones": zones,
        "lower": lower,
        "upper": upper,
        "direction": direction,
        "inclusive": inclusive,
        "levels": None if levels is None else [str(level) for level in options.sequence("levels", levels)],
        "origin": content["origin"],
    }


def _bounds_fit(zones: Zones, lower: float, upper: float, inclusive: bool) -> bool:
    if math.isnan(lower) or math.isnan(upper):
        return True
    uncertain = [segment for segment in zones.segments() if segment.decision == UNCERTAIN]
    return Segment(UNCERTAIN, lower, upper, inclusive, inclusive) in uncertain


def _finite_or_none(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def _number_or(entries: dict[str, Any], name: str, default: float) -> float:
    return default if entries[name] is None else options.number(name, entries[name], -1e300, 1e300)
