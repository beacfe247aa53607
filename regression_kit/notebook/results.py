"""What `check` and `progress` return, as text and as HTML."""

import html
from dataclasses import dataclass

from regression_kit.checking import Status, Verdict
from regression_kit.display.text import width
from regression_kit.language import later, tr
from regression_kit.notebook.showing import GREEN, GREY, RED, box

LOOKS = {
    "correct": (later("✓ Correct"), GREEN),
    "wrong": (later("✗ Wrong"), RED),
    "todo": (later("○ Not attempted"), GREY),
}


@dataclass(frozen=True, repr=False)
class Feedback:
    """`status` is "correct", "wrong" or "todo". `slips` are short keys for the diagnoses.

    A name that is not an exercise has feedback too, but not one that `counts`.
    """

    name: str
    status: Status
    message: str
    slips: tuple[str, ...] = ()
    counts: bool = True

    @classmethod
    def of(cls, name: str, verdict: Verdict) -> "Feedback":
        return cls(name, verdict.status, verdict.message, verdict.slips)

    @classmethod
    def unknown(cls, name: str) -> "Feedback":
        text = tr("This kit has no exercise of that name, so it is not checked or counted.")
        return cls(name, "todo", text, counts=False)

    @property
    def slip(self) -> str:
        return self.slips[0] if self.slips else ""

    @property
    def label(self) -> str:
        return tr(LOOKS[self.status][0]) if self.counts else tr("– Not in this kit")

    @property
    def heading(self) -> str:
        return tr("{verdict}: {name}.", verdict=self.label, name=self.name)

    def __repr__(self) -> str:
        return f"{self.heading} {self.message}"

    def _repr_html_(self) -> str:
        return box(self.heading, self.message, LOOKS[self.status][1])


@dataclass(frozen=True, repr=False)
class Progress:
    """The feedback on each exercise of a lesson."""

    results: tuple[Feedback, ...]

    @property
    def summary(self) -> str:
        done = sum(result.status == "correct" for result in self.results)
        total = sum(result.counts for result in self.results)
        return tr("{done} of {total} exercises correct", done=done, total=total)

    def __repr__(self) -> str:
        widest = max([21, *(width(result.name) for result in self.results)])
        rows = (f"{r.name}{' ' * (widest - width(r.name))} {r.label}" for r in self.results)
        return "\n".join([*rows, self.summary])

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<tr><td style="text-align:left"><code>{html.escape(result.name)}</code></td>'
            f'<td style="text-align:left;border-left:4px solid {LOOKS[result.status][1]}">'
            f"{result.label}</td></tr>"
            for result in self.results
        )
        return f"<b>{self.summary}</b><table>{rows}</table>"
