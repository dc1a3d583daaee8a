"""Chapter 16: the features of a patient."""

from collections.abc import Mapping

import numpy as np

from logitbook.core.validation import Array
from logitbook.features import with_bias
from logitbook.interpretation import indicators


def heart_features(table: Mapping[str, Array]) -> Array:
    """Eight features from six columns of the heart table, and a bias. A gap becomes nan."""
    columns = [
        table["age"],
        indicators(table["sex"], ["male"]),
        indicators(table["chest_pain"], ["atypical", "non-anginal", "typical"]),
        table["max_heart_rate"],
        indicators(table["exercise_angina"], ["yes"]),
        table["st_depression"],
    ]
    return with_bias(np.column_stack(columns))
