"""A fit as the reader gets it: its estimates, shown as a table or a plot."""

import html
import math
import unicodedata
from typing import TYPE_CHECKING

from logitbook.fitting.estimates import Estimates
from logitbook.fitting.spelling import counted, listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

HEADINGS = ["term", "weight", "std. error", "odds ratio", "95% interval"]


class Fit(Estimates):
    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The fitted curve for one column of numbers; otherwise, the odds ratios."""
        from logitbook.fitting.plot import draw

        return draw(self, ax)

    def _title(self) -> str:
        return (
            f"Outcome {self.outcome}: {listed([self.positive])} counts as 1 "
            f"({counted(self.positives, 'row')}), {listed([self.negative])} as 0 "
            f"({counted(self.n - self.positives, 'row')})."
        )

    def _rows(self) -> list[list[str]]:
        return [
            [term, f"{w:.6g}", f"{se:.5g}", _exp(w), f"{_exp(low)} to {_exp(high)}"]
            for term, w, se, (low, high) in zip(
                self.terms, self.coef, self.se, self.coef_intervals, strict=True
            )
        ]

    def _footnotes(self) -> list[str]:
        lines = [f"{counted(self.n, 'row')} used. Log-likelihood {self.loglik:.4f}."]
        if self.dropped:
            counts = ", ".join(f"{name} ({count:,})" for name, count in self.missing.items())
            lines.append(f"{counted(self.dropped, 'row')} left out for missing values: {counts}.")
        return [*lines, *self.notes]

    def __repr__(self) -> str:
        rows = [HEADINGS, *self._rows()]
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join(
                [term + " " * (widths[0] - _width(term)), *map(str.rjust, numbers, widths[1:])]
            )
            for term, *numbers in rows
        ]
        return "\n".join([self._title(), "", *lines, "", *self._footnotes()])

    def _repr_html_(self) -> str:
        def row(tag: str, term: str, *numbers: str) -> str:
            style = "text-align:right;white-space:nowrap"
            cells = "".join(f'<{tag} style="{style}">{number}</{tag}>' for number in numbers)
            return f'<tr><th style="text-align:left">{as_html(term)}</th>{cells}</tr>'

        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto" tabindex="0">'
            f'<p>{as_html(self._title())}</p><table class="dataframe" style="margin-left:0">'
            f"<thead>{row('th', *HEADINGS)}</thead>"
            f"<tbody>{''.join(row('td', *cells) for cells in self._rows())}</tbody></table>"
            f"<p>{'<br>'.join(map(as_html, self._footnotes()))}</p></div>"
        )


def as_html(text: str) -> str:
    # Jupyter typesets whatever lies between two dollar signs in the same element.
    return html.escape(text).replace("$", "<span>$</span>")


def _exp(w: float) -> str:
    """e^w, with enough digits to tell it from 1, and however large it is."""
    if abs(w) > 700:
        return f"e^{w:.5g}"
    zeros = -math.floor(math.log10(abs(w))) if 0 < abs(w) < 0.1 else 1
    return f"{math.exp(w):#.{min(3 + zeros, 16)}g}".rstrip(".")


def _width(text: str) -> int:
    """The columns that the text takes in a terminal."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
