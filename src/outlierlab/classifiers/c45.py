"""The C4.5 decision tree."""

from concurrent.futures import ThreadPoolExecutor, wait
from statistics import NormalDist

import numpy as np
from sklearn.utils.validation import check_is_fitted

from outlierlab.classifiers import c45_kernels as kernels
from outlierlab.classifiers.base import Classifier
from outlierlab.core.arrays import Floats, Indices, Mask
from outlierlab.core.checks import check_between, check_integer

QUICK_CELLS = 10_000  # a smaller table is fitted before anyone would interrupt it
WAKE_SECONDS = 0.1  # on Windows, a wait without a time limit is deaf to Ctrl-C


class C45Classifier(Classifier):
    """C4.5 as Weka's J48 runs it: gain ratio, fractional missing values, pessimistic pruning.

    Like J48, it does not split between values that are less than 1e-5 apart. Unlike J48, it drops
    that tolerance for a column in which it would hide over a tenth of the class boundaries.

    Parameters
    ----------
    confidence : float, default=0.25
        The pruning confidence, at most 0.5. A smaller one prunes more.
    min_samples_leaf : int, default=2
        The weight that at least two branches of every test must hold.
    prune : bool, default=True
        Whether to prune the grown tree.
    subtree_raising : bool, default=True
        Whether pruning may replace a node by its heaviest branch.

    References
    ----------
    Quinlan (1993), C4.5: Programs for Machine Learning.

    Examples
    --------
    >>> print(C45Classifier().fit([[1], [2], [3], [7], [8], [9]], list("aaabbb")))
    x0 <= 3: a (3)
    x0 > 3: b (3)
    """

    def __init__(
        self,
        confidence: float = 0.25,
        min_samples_leaf: int = 2,
        prune: bool = True,
        subtree_raising: bool = True,
    ) -> None:
        self.confidence = confidence
        self.min_samples_leaf = min_samples_leaf
        self.prune = prune
        self.subtree_raising = subtree_raising

    def _check_parameters(self) -> None:
        check_between("confidence", self.confidence, 0, 0.5)
        check_integer("min_samples_leaf", self.min_samples_leaf)

    def _fit(self, columns: Floats, y: Indices, weights: Floats) -> None:
        """Compiled code is deaf to Ctrl-C, so a long fit runs in a thread that can be halted."""
        halt = np.zeros(1, bool)
        if columns.size < QUICK_CELLS:
            self._tree = self._build(columns, y, weights, halt)
            return
        with ThreadPoolExecutor(1) as pool:
            try:
                job = pool.submit(self._build, columns, y, weights, halt)
                while not job.done():
                    wait([job], WAKE_SECONDS)
            finally:
                halt[0] = True
        self._tree = job.result()

    def _build(self, columns: Floats, y: Indices, weights: Floats, halt: Mask) -> kernels.Tree:
        confidence, least = float(self.confidence), float(self.min_samples_leaf)
        order = columns.argsort(axis=1).astype(np.uint32)
        tree = kernels.grow(
            columns, order, self._arity, y, weights, len(self._classes), least, halt
        )
        bound = confidence, NormalDist().inv_cdf(1 - confidence)
        kernels.prune(
            tree, columns, y, weights, bound, bool(self.prune), bool(self.subtree_raising), halt
        )
        return tree

    def _probabilities(self, columns: Floats) -> Floats:
        return kernels.probabilities(self._tree, columns)

    def _winners(self, probabilities: Floats) -> Indices:
        return kernels.winners(probabilities)

    def rules(self) -> str:
        """The tree as indented tests. A leaf shows its class and (rows) or (rows/errors).

        Returns
        -------
        str
            The lines that `print(model)` shows.
        """
        check_is_fitted(self)
        tree = self._tree
        lines = []
        pending = [(0, 0, -1, "all rows")]
        while pending:
            node, parent, depth, test = pending.pop()
            j, counts = tree.column[node], tree.counts[node]
            if j == kernels.LEAF:
                best = (counts if counts.any() else tree.counts[parent]).argmax()
                errors = round(counts.sum() - counts[best], 2)
                size = f"{round(counts.sum(), 2):.10g}" + (f"/{errors:.10g}" if errors else "")
                lines.append(f"{'|   ' * depth}{test}: {self._classes[best]} ({size})")
                continue
            if node:
                lines.append("|   " * depth + test)
            if j in self.categories_:
                outcomes = [f"= {value}" for value in self.categories_[j]]
            else:
                threshold = tree.threshold[node]
                outcomes = [f"{sign} {threshold:.15g}" for sign in ("<=", ">")]
            for branch, outcome in reversed(list(enumerate(outcomes))):
                test = f"{self._column_name(j)} {outcome}"
                pending.append((tree.first_child[node] + branch, node, depth + 1, test))
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.rules() if hasattr(self, "classes_") else repr(self)
