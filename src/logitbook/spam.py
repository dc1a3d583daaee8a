"""Chapter 10: Spambase's measures of a mail, and the features that the filter makes of them."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from logitbook.core.validation import Amounts, Array, ReferenceAmounts, Table
from logitbook.features import standardise, with_bias


def distinct_rows(X: Table) -> Array:
    """The numbers of the rows that are not a copy of an earlier row."""
    _, first = np.unique(X, axis=0, return_index=True)
    return np.sort(first)


def spam_features(X: Amounts, reference: ReferenceAmounts) -> Array:
    """log(1 + measure), standardised by the mails in `reference`, and a bias."""
    return with_bias(standardise(np.log1p(X), np.log1p(reference)))


def measure_mail(text: str, words: Sequence[str]) -> Array:
    """The percentage of each word, of each of six characters, and three measures of capitals."""
    found = Counter(re.findall("[a-z0-9]+", text.lower()))
    of_words = [100 * found[word] / max(found.total(), 1) for word in words]
    of_characters = [100 * text.count(each) / max(len(text), 1) for each in ";([!$#"]
    runs = [len(run) for run in re.findall("[A-Z]+", text)] or [1]  # Spambase's least is 1
    return np.array([*of_words, *of_characters, np.mean(runs), max(runs), sum(runs)])
