"""Mendelson's two-stage procedure, as a scikit-learn estimator."""

from numbers import Integral
from typing import Any, Self

from numpy.typing import ArrayLike

from numerics.arguments import flag, fraction, non_negative
from numerics.estimators.base import Aggregate
from numerics.estimators.two_stage import (
    PRACTICAL_KAPPA,
    average_weights,
    cross_fitted_two_stage,
    halves,
    paper_kappa,
    practical_block_length,
    two_stage,
)
from numerics.estimators.validation import check_training_data, row_order


class TwoStageAggregation(Aggregate):
    """Screen the columns on one half of the rows, then pick the best midpoint of two survivors on the other half.

    With f_k the first half's empirical minimiser, column j survives if

        R_N(f_j) - R_N(f_k) <= max(3 r_u², kappa · Med(|f_j - f_k|)²),

    where Med is the median of means. The defaults are practical ones. `TwoStageAggregation.paper(...)` gives
    Mendelson's Definition 2.4 exactly.

    Parameters
    ----------
    kappa : the screening factor; the paper's is 3 / (400 beta²).
    r_u : the paper's radius r_U, in the units of y.
    block_length : rows in a block of the median of means. By default there are about 2 log(M / delta) blocks.
    delta : the failure probability that sets the default number of blocks.
    cross_fit : also run with the halves swapped, and average the two results.
    shuffle, random_state : split the rows at random, so that sorted data give comparable halves.

    Attributes
    ----------
    coef_ : the weights; at most two are non-zero, or four when cross-fitted.
    leader_, screened_, pair_ : k, the surviving columns and the chosen two, in the first pass.
    passes_ : the same, with the weights, for each pass.
    block_length_ : the block length used.
    """

    def __init__(
        self,
        *,
        kappa: float = PRACTICAL_KAPPA,
        r_u: float = 0.0,
        block_length: int | None = None,
        delta: float = 0.05,
        cross_fit: bool = True,
        shuffle: bool = True,
        random_state: Any = 0,
    ) -> None:
        self.kappa = kappa
        self.r_u = r_u
        self.block_length = block_length
        self.delta = delta
        self.cross_fit = cross_fit
        self.shuffle = shuffle
        self.random_state = random_state

    @classmethod
    def paper(cls, r_u: float | None = None, block_length: int | None = None, beta: float = 1.0) -> Self:
        """Definition 2.4 with its parameters r_U, l and beta: one pass, over the rows in their given order."""
        if r_u is None:
            raise ValueError(
                "the paper's procedure needs r_u, the radius r_U of Theorem 2.5, in the units of y. It depends on the "
                "law of the data: see `event_radius`. TwoStageAggregation() needs no such input"
            )
        return cls(kappa=paper_kappa(beta), r_u=r_u, block_length=block_length, cross_fit=False, shuffle=False)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        kappa, r_u = non_negative("kappa", self.kappa), non_negative("r_u", self.r_u)
        delta = fraction("delta", self.delta)
        X, y = check_training_data(self, X, y, min_rows=2)
        half = len(y) // 2
        length = practical_block_length(half, X.shape[1], delta) if self.block_length is None else self.block_length
        if isinstance(length, bool) or not isinstance(length, Integral) or not 1 <= length <= half:
            raise ValueError(f"block_length must be an integer from 1 to half the rows, {half}; got {length!r}")
        split = halves(len(y), row_order(len(y), self.shuffle, self.random_state))
        if flag("cross_fit", self.cross_fit):
            self.passes_ = cross_fitted_two_stage(X, y, kappa=kappa, r_u=r_u, block_length=length, split=split)
        else:
            self.passes_ = (two_stage(X, y, kappa=kappa, r_u=r_u, block_length=length, split=split),)
        first = self.passes_[0]
        self.leader_, self.screened_, self.pair_ = first.leader, first.screened, first.pair
        self.block_length_ = length
        self.coef_ = average_weights(self.passes_)
        return self
