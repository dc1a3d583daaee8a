"""Logistic regression on the reader's own file.

The browser imports this module at start-up, so the rest of the package loads only when called.
"""

import sys
from typing import Any

from logitbook.fitting.pipeline import fit_file as fit_file
from logitbook.fitting.pipeline import read_table as read_table


def upload_and_fit() -> Any:
    """A box in which to choose a file and its columns. It has the `table` and the `result`."""
    if sys.platform == "emscripten":  # the page shows it
        from logitbook.fitting.box import Box

        return Box()
    from logitbook.fitting.widget import BoxWidget

    return BoxWidget()
