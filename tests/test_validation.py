"""What would be taken in silence for something else is refused by its cause."""

import numpy as np
import pytest

import logitbook as book

PHI, T = book.datasets.plane(flipped=10)
DAYS = np.array(["2024-01-01", "NaT"], "datetime64[D]")
MASKED = np.ma.masked_equal([1, -999], -999)
REFUSED = [
    (lambda: book.with_bias(DAYS), "missing values"),
    (lambda: book.with_bias(DAYS - DAYS[0]), "missing values"),
    (lambda: book.with_bias(MASKED), "missing values"),
    (lambda: book.with_bias([MASKED, MASKED]), "missing values"),
    (lambda: book.confusion([0.2, 0.7], [0, 1], threshold=50), "threshold must be at most 1"),
    (lambda: book.precision_recall([0.2, 0.7], [0, 1], -1), "threshold must be at least 0"),
    (lambda: book.datasets.plane(n=0), "n must be at least 1"),
    (lambda: book.train_sgd(PHI, T, rng=0), r"RandomState\(0\)"),
    (lambda: book.train_perceptron(PHI, 2 * T - 1, rng=1), r"RandomState\(0\)"),
    (lambda: book.newton_step([0, 0, 0], PHI[:, ::-1], T, 0.1), "last column"),
    (lambda: book.penalised_loss([0, 0], PHI[:, :2], T, 0.1), "last column"),
    (lambda: book.penalised_gradient([0, 0], PHI[:, :2], T, lam=0.1), "last column"),
    (lambda: book.softmax_gradient(np.eye(2), PHI[:, :2], np.c_[T, 1 - T], 0.1), "last column"),
]


@pytest.mark.parametrize(("call", "cause"), REFUSED)
def test_refusals(call, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        call()


def test_a_masked_array_with_nothing_masked_is_taken():
    assert book.with_bias(np.ma.array([1, 2])).tolist() == [[1, 1], [2, 1]]


@pytest.mark.parametrize("seed", [20240101, 2**32 - 1])
def test_any_seed_that_numpy_takes(seed):
    order = np.random.RandomState(seed).permutation(10)
    assert np.concatenate(book.split(10, seed)).tolist() == order.tolist()
    for data in book.datasets.plane, book.datasets.island, book.datasets.parts:
        assert not np.array_equal(data(seed=seed)[0], data()[0])
