"""Estimates over seeds, with their confidence intervals."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from hitspark._extras import needs_extra

if TYPE_CHECKING:
    import pandas as pd


def summarize(table: "pd.DataFrame", by: Sequence[str], confidence: float = 0.95) -> "pd.DataFrame":
    """Each other column over the seeds, for each combination of the columns `by`.

    NAME_low and NAME_high bound a confidence interval, and are NaN where the seeds are too few.
    A column of numbers gives its mean, with Student's interval. One of booleans, such as `cleared`,
    gives its rate, with Wilson's. `time_to_clear` gives its median, between two of its own values.
    """
    with needs_extra("analysis"):
        import pandas as pd

    check_confidence(confidence)
    measures = [name for name in table.columns if name not in (*by, "seed")]
    groups = table.groupby(list(by), sort=False, dropna=False) if by else [((), table)]
    rows = []
    for setting, group in groups:
        row: dict[str, Any] = {**dict(zip(by, setting, strict=True)), "seeds": len(group)}
        for name in measures:
            values = group[name].to_numpy()
            estimate = _median if name == "time_to_clear" else _mean
            found = (_rate if values.dtype == bool else estimate)(values, confidence)
            row |= dict(zip((name, f"{name}_low", f"{name}_high"), found, strict=True))
        rows.append(row)
    return pd.DataFrame(rows)


def check_confidence(confidence: float) -> None:
    """Refuses what is not a probability."""
    if not 0 < confidence < 1:
        raise ValueError(f"confidence must be between 0 and 1, not {confidence}")


def _mean(values: NDArray[Any], confidence: float) -> tuple[float, float, float]:
    with needs_extra("analysis"):
        from scipy.stats import t as student

    values = values.astype(float)
    values = values[~np.isnan(values)]
    mean, margin = values.mean() if len(values) else math.nan, math.nan
    if len(values) > 1 and math.isfinite(mean):
        spread = float(student.ppf((1 + confidence) / 2, len(values) - 1))
        margin = spread * values.std(ddof=1) / math.sqrt(len(values))
    return mean, mean - margin, mean + margin


def _rate(values: NDArray[Any], confidence: float) -> tuple[float, float, float]:
    with needs_extra("analysis"):
        from scipy.stats import binomtest

    low, high = binomtest(int(values.sum()), len(values)).proportion_ci(confidence, "wilson")
    return values.mean(), float(low), float(high)


def _median(values: NDArray[Any], confidence: float) -> tuple[float, float, float]:
    """How many values fall below the true median is binomial, whatever their distribution."""
    with needs_extra("analysis"):
        from scipy.stats import binom

    ordered = np.sort(values)
    rank = int(binom.ppf((1 - confidence) / 2, len(values), 0.5))
    low, high = (ordered[rank - 1], ordered[-rank]) if rank else (math.nan, math.nan)
    return float(np.median(ordered)), low, high
