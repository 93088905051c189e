"""R programs as files, and those that every method may call to make a sample of the user's columns."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple


class Program(NamedTuple):
    """A file that holds one R function, with the packages and the other programs that it calls."""

    path: Path
    packages: tuple[str, ...] = ()
    calls: tuple[Program, ...] = ()

    @property
    def name(self) -> str:
        return self.path.stem

    def parts(self) -> list[Program]:
        """Every program that is needed, once, this one last."""
        return [*dict.fromkeys(part for other in self.calls for part in other.parts()), self]

    def needs(self) -> list[str]:
        return list(dict.fromkeys(name for part in self.parts() for name in part.packages))

    def definition(self) -> str:
        return re.sub(r"(?m)^function", f"{self.name} <- function", self.path.read_text(encoding="utf-8"), count=1)


def beside(module_file: str, name: str, *packages: str, calls: tuple[Program, ...] = ()) -> Program:
    """The program in the same folder as a module."""
    return Program(Path(module_file).with_name(name), packages, calls)


AS_SCORE = beside(__file__, "as_score.R")
PLAIN_LABEL = beside(__file__, "plain_label.R")
IS_CASE = beside(__file__, "is_case.R", calls=(PLAIN_LABEL,))
PER_PERSON = beside(__file__, "per_person.R")
COMPLETE_SAMPLE = beside(__file__, "complete_sample.R", calls=(AS_SCORE, IS_CASE, PER_PERSON))

SHARES = beside(__file__, "share_intervals.R")
RATIOS = beside(__file__, "likelihood_ratios.R", calls=(SHARES,))
POST_TEST = beside(__file__, "post_test.R")
