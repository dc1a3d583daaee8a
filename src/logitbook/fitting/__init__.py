"""Logistic regression on the reader's own file.

The browser imports this module at start-up, so the rest of the package loads only when called.
"""

from typing import TYPE_CHECKING

from logitbook.fitting.pipeline import fit_file as fit_file

if TYPE_CHECKING:
    from logitbook.fitting.upload import UploadBox


def upload_and_fit() -> "UploadBox":
    """A box for a notebook: upload a file, choose the outcome and the features, see the fit."""
    from logitbook.fitting.upload import UploadBox

    return UploadBox()
