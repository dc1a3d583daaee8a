"""A fit as the reader gets it: its estimates, shown as a table or a plot."""

import math
import unicodedata
from typing import TYPE_CHECKING

from logitbook.core.html_tags import Html, join, tag
from logitbook.core.validation import Array
from logitbook.fitting.estimates import Estimates
from logitbook.fitting.wording import counted, listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Fit(Estimates):
    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The fitted curve for one column of numbers; otherwise, the odds ratios."""
        from logitbook.fitting.plot import draw

        return draw(self, ax)

    def _title(self) -> str:
        noun = "case" if self.counted_by else "row"
        return (
            f"Outcome {self.outcome}: {listed([self.positive])} counts as 1 "
            f"({counted(self.positives, noun)}), {listed([self.negative])} as 0 "
            f"({counted(self.n - self.positives, noun)})."
        )

    def _rows(self) -> list[list[str]]:
        columns = {
            "term": self.terms,
            "weight": [f"{w:.6g}" for w in self.coef],
            "std. error": [f"{se:.5g}" for se in self.se],
            "z": [f"{z:.2f}" for z in self.z],
            "p": list(map(_chance, self.p_values)),
            "odds ratio": list(map(_exp, self.coef)),
        }
        if self.coef_profile_intervals is None:
            columns["95% interval"] = _ranges(self.coef_intervals)
        else:
            columns["95% Wald interval"] = _ranges(self.coef_intervals)
            columns["95% profile interval"] = _ranges(self.coef_profile_intervals)
        return [list(columns), *map(list, zip(*columns.values(), strict=True))]

    def _footnotes(self) -> list[str]:
        cases = f", with {counted(self.n, 'case')} by {self.counted_by}" * bool(self.counted_by)
        p = _chance(self.lr_p_value)
        lines = [
            f"{counted(self.rows, 'row')} used{cases}. Log-likelihood {self.loglik:.4f}, "
            f"deviance {self.deviance:.2f}, AIC {self.aic:.2f}.",
            f"Likelihood-ratio test: the intercept alone has deviance {self.null_deviance:.2f}, so "
            f"the drop is {abs(self.null_deviance - self.deviance):.2f} for "
            f"{counted(len(self.coef) - 1, 'weight')}, p {p if '<' in p else '= ' + p}.",
        ]
        if self.dropped:
            counts = ", ".join(f"{name} ({count:,})" for name, count in self.missing.items())
            lines.append(f"{counted(self.dropped, 'row')} left out for missing values: {counts}.")
        return [*lines, *self.notes]

    def __repr__(self) -> str:
        rows = self._rows()
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join(
                [
                    term + " " * (widths[0] - _width(term)),
                    *map(str.rjust, numbers, widths[1:], strict=True),
                ]
            )
            for term, *numbers in rows
        ]
        reading = "\n  ".join(self.reading)
        return "\n".join([reading, "", self._title(), "", *lines, "", *self._footnotes()])

    def results_html(self) -> Html:
        """The report without how the file was read."""

        def row(name: str, term: str, *numbers: str) -> Html:
            cells = [tag(name, x, style="text-align:right;white-space:nowrap") for x in numbers]
            return tag("tr", tag("th", as_html(term), style="text-align:left"), cells)

        headings, *rows = self._rows()
        head, body = tag("thead", row("th", *headings)), tag("tbody", [row("td", *r) for r in rows])
        table = tag("table", head, body, class_="dataframe", style="margin-left:0")
        footnotes = tag("p", [[as_html(line), tag("br")] for line in self._footnotes()])
        scrolling = tag("div", table, style="overflow-x:auto", tabindex=0)
        return join([tag("p", as_html(self._title())), scrolling, footnotes])

    def _repr_html_(self) -> str:
        heading, *columns = map(as_html, self.reading)
        reading = tag("p", heading), tag("ul", [tag("li", column) for column in columns])
        classes = "fit-report tex2jax_ignore mathjax_ignore"
        return tag("div", reading, self.results_html(), class_=classes, style="min-width:0")


def as_html(text: str) -> Html:
    # Jupyter typesets whatever lies between two dollar signs in the same element.
    return Html(join(text).replace("$", "<span>$</span>"))


def _chance(p: float) -> str:
    return "< 1e-300" if p < 1e-300 else f"{p:#.2g}"


def _ranges(intervals: Array) -> list[str]:
    return [f"{_exp(low)} to {_exp(high)}" for low, high in intervals]


def _exp(w: float) -> str:
    """e^w, with enough digits to tell it from 1, and however large it is."""
    if abs(w) > 700:
        return f"e^{w:.5g}"
    zeros = -math.floor(math.log10(abs(w))) if 0 < abs(w) < 0.1 else 1
    return f"{math.exp(w):#.{min(3 + zeros, 16)}g}".rstrip(".")


def _width(text: str) -> int:
    """The columns that the text takes in a terminal."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
