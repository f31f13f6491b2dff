"""The decision table, as Weka 3.4 and Weka 3.6 build it."""

import heapq
import itertools

import numpy as np
from sklearn.utils.validation import check_is_fitted

from outlierlab.classifiers.base import Classifier
from outlierlab.core.arrays import Floats, Indices, Mask
from outlierlab.core.checks import check_choice, check_integer
from outlierlab.core.discretize import cut_points, to_bins
from outlierlab.core.jit import inlined, inner, jit

MIN_IMPROVEMENT = 1e-5  # Weka's search ignores a smaller rise in accuracy, in percent
GOLDEN = 0x9E3779B97F4A7C15  # 2^64 over the golden ratio, which spreads keys over a hash table
EMPTY_WEIGHT = 1e-6  # a cell with no more weight than this counts as empty
TrainingRows = tuple[Indices, Floats, Mask]  # classes, weights, and whether the fallback is correct


class DecisionTableClassifier(Classifier):
    """A look-up table on the columns that a best-first search finds most accurate.

    Parameters
    ----------
    variant : {"3.4", "3.6"}, default="3.4"
        The Weka release to follow. The first counts plainly. The second smooths the counts,
        which makes it depend on row order, and keeps a short search queue.
    max_stale : int, default=5
        The number of expansions without improvement after which the search stops.

    Attributes
    ----------
    columns_ : ndarray of shape (n_chosen,)
        The positions of the columns in the table.

    References
    ----------
    Kohavi (1995), The power of decision tables.

    Examples
    --------
    >>> print(DecisionTableClassifier().fit([[1], [2], [3], [7], [8], [9]], list("aaabbb")))
    if x0 <= 5 then a
    if x0 > 5 then b
    otherwise a
    """

    def __init__(self, variant: str = "3.4", max_stale: int = 5) -> None:
        self.variant = variant
        self.max_stale = max_stale

    def _check_parameters(self) -> None:
        check_choice("variant", self.variant, ("3.4", "3.6"))
        check_integer("max_stale", self.max_stale)

    def _fit(self, columns: Floats, y: Indices, weights: Floats) -> None:
        smooth, n_classes = self.variant == "3.6", len(self._classes)
        cuts = cut_points(columns, self._arity, y, n_classes, weights)
        bins = to_bins(columns, self._arity, cuts)
        prior = np.bincount(y, weights, minlength=n_classes).astype(float)
        self.columns_ = self._search(bins, y, weights, prior, smooth)
        self._cuts = cuts[self.columns_]

        cells, first_rows = _cells(bins, self.columns_)
        self._keys = bins[self.columns_[:, None], first_rows]
        counts = np.empty((len(first_rows) + 1, n_classes))
        _count_cells(cells, first_rows, y, weights, smooth, counts[:-1])
        counts[-1] = prior + 1 if smooth else np.arange(n_classes) == prior.argmax()
        self._table = counts / counts.sum(axis=1, keepdims=True)  # the last row is for other keys

    def _search(
        self, bins: Indices, y: Indices, weights: Floats, prior: Floats, smooth: bool
    ) -> Indices:
        """Forward best-first search on leave-one-out accuracy."""
        fallback_is_correct = _check_fallbacks(y, weights, prior, smooth)
        rows = y, weights, fallback_is_correct
        varies = bins.min(axis=1) < bins.max(axis=1)
        best: set[int] = set()
        expanded: list[set[int]] = []
        best_merit, stale, arrival = -1.0, 0, itertools.count()
        # An entry is (-merit, arrival, parent, added column), so a newcomer goes behind its equals.
        queue = [(0.0, next(arrival), best, -1)]
        while queue and stale < self.max_stale:
            *_, parent, added = heapq.heappop(queue)
            subset = parent if added < 0 else parent | {added}
            chosen = np.array(list(subset), dtype=np.int64)
            *merits, own = _merits(bins, chosen, varies, rows, len(prior), smooth).tolist()
            if not subset:
                best_merit = own
            stale += 1
            # Weka 3.4 skips a child that it has met before, as the child of a sibling.
            siblings = (each - subset for each in expanded if len(each) == len(subset))
            skipped = subset.union(*(extra for extra in siblings if len(extra) == 1 and not smooth))
            expanded.append(subset)
            for j, merit in enumerate(merits):
                if j not in skipped:
                    if merit - best_merit > MIN_IMPROVEMENT:
                        best, best_merit, stale = subset | {j}, merit, 0
                    heapq.heappush(queue, (-merit, next(arrival), subset, j))
            if smooth:
                queue = heapq.nsmallest(self.max_stale, queue)
        return np.array(sorted(best), dtype=np.int64)

    def _probabilities(self, columns: Floats) -> Floats:
        bins = to_bins(columns[self.columns_], self._arity[self.columns_], self._cuts)
        # Cells are numbered as they first appear, so the table's own keys keep their numbers.
        n_keys = self._keys.shape[1]
        together = np.ascontiguousarray(np.hstack([self._keys, bins]))
        cells = _cells(together, np.arange(len(bins)))[0]
        return self._table[np.minimum(cells[n_keys:], n_keys)]

    def rules(self) -> str:
        """The table as one rule per cell.

        Returns
        -------
        str
            The lines that `print(model)` shows.
        """
        check_is_fitted(self)
        winners = self._classes[self._table.argmax(axis=1)]
        lines = []
        for key, winner in sorted(zip(self._keys.T.tolist(), winners[:-1], strict=True)):
            tests = " and ".join(self._condition(i, code) for i, code in enumerate(key))
            if not tests:
                return f"always {winner}"
            lines.append(f"if {tests} then {winner}")
        return "\n".join([*lines, f"otherwise {winners[-1]}"])

    def _condition(self, position: int, code: int) -> str:
        j = self.columns_[position]
        name = self._column_name(j)
        if code == 0:
            return f"{name} is missing"
        if j in self.categories_:
            return f"{name} = {self.categories_[j][code - 1]}"
        low, high = [-np.inf, *self._cuts[position], np.inf][code - 1 : code + 1]
        if high == np.inf:
            return f"{name} is known" if low == -np.inf else f"{name} > {low:.15g}"
        return f"{name} <= {high:.15g}" if low == -np.inf else f"{low:.15g} < {name} <= {high:.15g}"

    def __str__(self) -> str:
        return self.rules() if hasattr(self, "classes_") else repr(self)


@inner
def _split_cells(cells: Indices, n_cells: int, column: Indices) -> tuple[Indices, Indices]:
    """Divide cells by one more column: each row's new cell, and the first row of each cell."""
    n, width = len(cells), 0
    for code in column:
        width = max(width, code + 1)
    bits = 1
    while 1 << bits < min(n_cells * width, 4 * n):
        bits += 1
    direct = n_cells * width <= 1 << bits  # if not, the slots form a hash table
    slots = np.full(1 << bits, -1, np.int32)
    result, first_rows, found = np.empty(n, np.uint32), np.empty(n, np.uint32), 0
    for i in range(n):
        slot = np.uint64(np.int64(cells[i]) * width + column[i])
        if not direct:
            slot = (slot * np.uint64(GOLDEN)) >> np.uint64(64 - bits)
            while slots[slot] >= 0:
                other = first_rows[slots[slot]]
                if cells[other] == cells[i] and column[other] == column[i]:
                    break
                slot = np.uint64((np.int64(slot) + 1) & (len(slots) - 1))
        if slots[slot] < 0:
            slots[slot], first_rows[found] = found, i
            found += 1
        result[i] = slots[slot]
    return result, first_rows[:found]


@jit
def _cells(bins: Indices, subset: Indices) -> tuple[Indices, Indices]:
    """Each row's cell under these columns, and the first row of each cell."""
    cells, first_rows = np.zeros(bins.shape[1], np.uint32), np.zeros(1, np.uint32)
    for j in subset:
        cells, first_rows = _split_cells(cells, len(first_rows), bins[j])
    return cells, first_rows


@jit
def _count_cells(
    cells: Indices, first_rows: Indices, y: Indices, weights: Floats, smooth: bool, counts: Floats
) -> None:
    """Class weights by cell. Weka 3.6 adds 1 for every class but that of the cell's first row."""
    counts.fill(int(smooth))
    for cell in range(len(first_rows)):
        counts[cell, y[first_rows[cell]]] = 0
    for i in range(len(cells)):
        counts[cells[i], np.uint32(y[i])] += weights[i]


@inner
def _find_rivals(counts: Floats, rival_counts: Floats, rival_classes: Indices) -> None:
    """For each class, find the first of the other classes that has the largest count."""
    best, second = (1, 0) if counts[1] > counts[0] else (0, 1)
    for c in range(2, len(counts)):
        if counts[c] > counts[best]:
            best, second = c, best
        elif counts[c] > counts[second]:
            second = c
    for c in range(len(counts)):
        rival = second if c == best else best
        rival_counts[c], rival_classes[c] = counts[rival], rival


@inlined
def _beats_rival(count: float, own_class: int, rival_count: float, rival_class: int) -> bool:
    return (count > rival_count) | ((count == rival_count) & (own_class < rival_class))


@jit
def _check_fallbacks(y: Indices, weights: Floats, prior: Floats, smooth: bool) -> Mask:
    """Whether the majority class is a row's own. Weka 3.6 leaves the row out of that count."""
    rival_counts, rival_classes = np.empty(len(prior)), np.empty(len(prior), np.int64)
    _find_rivals(prior, rival_counts, rival_classes)
    is_correct = np.empty(len(y), np.bool_)
    for i, c in enumerate(y):
        count = prior[c] - smooth * weights[i]
        is_correct[i] = _beats_rival(count, c, rival_counts[c], rival_classes[c])
    return is_correct


@inner
def _accuracy(
    cells: Indices, first_rows: Indices, rows: TrainingRows, n_classes: int, smooth: bool
) -> float:
    """Leave-one-out accuracy in percent. A row that is alone in its cell gets the fallback."""
    y, weights, fallback_is_correct = rows
    shape = len(first_rows), n_classes
    counts, rival_counts, rival_classes = (
        np.empty(shape),
        np.empty(shape),
        np.empty(shape, np.int64),
    )
    _count_cells(cells, first_rows, y, weights, smooth, counts)
    for cell in range(len(counts)):
        _find_rivals(counts[cell], rival_counts[cell], rival_classes[cell])
    correct = total = 0.0
    for i in range(len(cells)):
        cell, c = cells[i], np.uint32(y[i])
        count, rival_count = counts[cell, c] - weights[i], rival_counts[cell, c]
        wins = _beats_rival(count, c, rival_count, rival_classes[cell, c])
        is_empty = max(count, rival_count) - smooth <= EMPTY_WEIGHT
        correct += weights[i] * (fallback_is_correct[i] if is_empty else wins)
        total += weights[i]
    return 100 * correct / total


@jit
def _merits(
    bins: Indices, subset: Indices, varies: Mask, rows: TrainingRows, n_classes: int, smooth: bool
) -> Floats:
    """The accuracy with each column added to the subset and, last, of the subset itself."""
    cells, first_rows = _cells(bins, subset)
    merits = np.full(len(bins) + 1, _accuracy(cells, first_rows, rows, n_classes, smooth))
    changes = varies.copy()
    for j in subset:
        changes[j] = False
    for j in range(len(bins)):
        if changes[j]:
            finer, their_first_rows = _split_cells(cells, len(first_rows), bins[j])
            merits[j] = _accuracy(finer, their_first_rows, rows, n_classes, smooth)
    return merits
