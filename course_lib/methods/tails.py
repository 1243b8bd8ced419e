"""Logarithms of p-values, which stay finite where a p-value itself underflows to zero."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from course_lib.inputs import Array
from course_lib.language import tr
from course_lib.results import Result

UNDERFLOW = -600  # below this logarithm, a p-value is about to lose its digits


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class TestResult(Result):
    """A statistic and its p-value: floats for one feature, arrays for a table of them."""

    statistic: Any
    log_pvalue: Any
    """The natural logarithm. Rank by this: it tells apart p-values that have all become 0."""

    @property
    def pvalue(self) -> Any:
        """How often unrelated variables would give a statistic at least this extreme."""
        return np.exp(self.log_pvalue)

    def _table(self, names: list[str], **columns: Any) -> list[list[str]]:
        texts = [[f"{value:.4g}" for value in np.ravel(column)] for column in columns.values()]
        texts.append([write_pvalue(value) for value in np.ravel(self.log_pvalue)])
        rows = [[*columns, "p"], *map(list, zip(*texts, strict=True))]
        if not names:
            return rows
        return [[name, *row] for name, row in zip([tr("feature"), *names], rows, strict=True)]


def write_pvalue(log_pvalue: float) -> str:
    """A p-value to two digits, however small."""
    if not -np.inf < log_pvalue < UNDERFLOW:
        return f"{np.exp(log_pvalue):.2g}"
    power, fraction = divmod(log_pvalue / np.log(10), 1)
    return f"{10**fraction:.2g}e{power:.0f}"


def log_chi_square_tail(statistic: float, df: int) -> float:
    """ln P(χ² ≥ statistic)."""
    from scipy.special import chdtrc, gammaln

    with np.errstate(divide="ignore"):
        direct = float(np.log(chdtrc(df, statistic)))
    if not direct < UNDERFLOW:
        return direct
    # The density at the statistic, times the area of the tail measured in that height.
    a, x = df / 2, statistic / 2
    area = _log_integral(lambda s: (a - 1) * np.log1p(s / x) - s)
    return float((a - 1) * np.log(x) - x - gammaln(a) + area)


def log_f_tail(statistic: Array, df: tuple[int, int]) -> Array:
    """ln P(F ≥ statistic), for each statistic."""
    from scipy.special import betaln, fdtrc

    with np.errstate(divide="ignore"):
        logs = np.log(fdtrc(*df, statistic), dtype=np.float64)
    deep = (logs < UNDERFLOW) & np.isfinite(statistic)
    if deep.any():
        # The tail is the incomplete beta integral from 0 to z, here with t = z·exp(−s/a).
        a, b = df[1] / 2, df[0] / 2
        z = a / (a + b * statistic[deep])
        area = _log_integral(lambda s, z: (b - 1) * np.log1p(-z * np.exp(-s / a)) - s, z)
        logs[deep] = a * np.log(z) - np.log(a) - betaln(a, b) + area
    return logs


def _log_integral(log_integrand: Any, *arguments: Array) -> Any:
    from scipy.integrate import tanhsinh

    integrate: Any = tanhsinh
    return integrate(log_integrand, 0, np.inf, args=arguments, log=True).integral.real
