"""Multinomial logistic regression on sparse features. The same examples always give the same weights."""

from array import array
from collections import Counter
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from ...extract.rules.learned.features import ALWAYS, Features
from ...standards.learned import SCALE, Weights

# The outcome is None where a place does nothing to the term.
Example = tuple[Features, str | None]

FEWEST_SIGHTINGS = 2
SMALLEST_WEIGHT = 10  # hundredths
# Each example is also shown with some of its features left out, so that no one word comes to carry a decision.
_FADED_COPIES, _LEFT_OUT = 5, 0.35
_PENALTY = 0.5
_STEPS = 150


def fit(examples: Sequence[Example]) -> dict[str, Weights]:
    """The weights of each outcome, against doing nothing. A second fit makes up for the small ones that are dropped."""
    numpy = import_module("numpy")
    outcomes = sorted({outcome for _, outcome in examples if outcome is not None})
    if not outcomes:
        return {}
    names, matrix = _matrix(examples)
    always = numpy.array([name == ALWAYS for name in names])
    matrix = _with_faded_copies(matrix, always)
    truth = numpy.array([[outcome == each for each in (None, *outcomes)] for _, outcome in examples], dtype=float)
    truth = numpy.tile(truth, (1 + _FADED_COPIES, 1))
    first = _weights(matrix, truth, _PENALTY * ~always)
    kept = numpy.flatnonzero(always | (abs(first).max(axis=1) >= 2 * SMALLEST_WEIGHT))
    columns: list[list[int]] = _weights(matrix[:, kept], truth, _PENALTY * ~always[kept]).T.tolist()
    return {
        outcome: {
            names[int(at)]: weight for at, weight in zip(kept, column, strict=True) if abs(weight) >= SMALLEST_WEIGHT
        }
        for outcome, column in zip(outcomes, columns, strict=True)
    }


def _weights(matrix: Any, truth: Any, penalties: Any) -> Any:
    """In hundredths: a row for each feature, and a column for each outcome but the first."""
    numpy, optimize = import_module("numpy"), import_module("scipy.optimize")
    shape, penalty = (matrix.shape[1], truth.shape[1]), penalties[:, None]

    def loss_and_slope(flat: Any) -> tuple[float, Any]:
        weights = flat.reshape(shape)
        scores = matrix @ weights
        scores -= scores.max(axis=1, keepdims=True)
        log_chances = scores - numpy.log(numpy.exp(scores).sum(axis=1, keepdims=True))
        loss = (penalty * weights**2).sum() / 2 - (truth * log_chances).sum()
        return loss, (matrix.T @ (numpy.exp(log_chances) - truth) + penalty * weights).ravel()

    options = {"maxiter": _STEPS, "maxcor": 5, "ftol": 1e-4}
    best = optimize.minimize(loss_and_slope, numpy.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options=options)
    weights = best.x.reshape(shape)
    return numpy.rint(SCALE * (weights[:, 1:] - weights[:, :1])).astype(int)


def _with_faded_copies(matrix: Any, always: Any) -> Any:
    draws, copies = import_module("numpy").random.RandomState(0), [matrix.copy() for _ in range(_FADED_COPIES)]
    for copy in copies:
        fades = ~always[copy.indices]
        copy.data[fades] *= (draws.random_sample(fades.sum()) > _LEFT_OUT) / (1 - _LEFT_OUT) ** 0.5
        copy.eliminate_zeros()
    return import_module("scipy.sparse").vstack([matrix, *copies], format="csr")


def _matrix(examples: Sequence[Example]) -> tuple[list[str], Any]:
    """A row for each example, and a column for each feature that was seen often enough."""
    seen = Counter(name for features, _ in examples for names, _ in features.groups() for name in names)
    kept = sorted(name for name, count in seen.items() if count >= FEWEST_SIGHTINGS or name == ALWAYS)
    column = {name: at for at, name in enumerate(kept)}
    values, columns, ends = array("d"), array("i"), [0]
    for features, _ in examples:
        for names, counts_for in features.groups():
            known = sorted(column[name] for name in names if name in column)
            columns.extend(known)
            values.extend([counts_for] * len(known))
        ends.append(len(columns))
    return kept, import_module("scipy.sparse").csr_matrix((values, columns, ends), shape=(len(examples), len(kept)))
