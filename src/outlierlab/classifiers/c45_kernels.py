"""The compiled loops of C4.5: growing, pruning and predicting.

Each column is sorted once, and a split hands every child its rows still in order. Stacks stand in
for recursion, so depth has no limit. The tolerances are Weka's; see docs/methods.md.
Growing and pruning give up at the next node once another thread sets `halt[0]`.
"""

import math
from typing import NamedTuple

import numpy as np

from outlierlab.core.arrays import Floats, Indices, Mask
from outlierlab.core.jit import inlined, inner, jit

EPS = 1e-6  # weights, gains and values that are closer than this are equal
MIN_GAP = 1e-5  # no split falls between values that are closer than this
MAX_HIDDEN_BOUNDARIES = 0.1  # the fraction of a column's class boundaries that MIN_GAP may hide
MIN_TOLERANCE = 5e-324  # the smallest positive float
SIDE_SHARE, SIDE_CAP = 0.1, 25.0  # each side needs this share of the weight per class, up to a cap
MANY_VALUES = 0.3  # categories per row from which a column's inflated gain stays out of the average
SLACK = 1e-3  # a gain this near the average reaches it, and a test must save more errors than this
PRUNING_MARGIN = 0.1  # the simpler tree wins even if it costs this many errors more
LEAF = -1
Bound = tuple[float, float]  # the pruning confidence, and its normal quantile
Test = tuple[float, float, int]  # a threshold, its tolerance, and the number of branches
Node = tuple[Floats, Indices, Floats, float]  # row weights, classes, class totals, least branch


class Tree(NamedTuple):
    """Nodes as parallel arrays. The root is node 0, and a node's children are consecutive."""

    column: Indices  # the column tested, or LEAF
    threshold: Floats  # NaN for a nominal test
    first_child: Indices
    n_children: Indices
    counts: Floats  # training weight by node and class
    tolerance: Floats  # by column: a value must exceed a threshold by this much to go right


@inner
def _choose_branch(value: float, threshold: float, tolerance: float) -> int:
    """The branch that a known value takes."""
    return int(value) if math.isnan(threshold) else int(value - threshold >= tolerance)


@inner
def _choose_tolerance_scale(values: Floats, order: Indices, y: Indices) -> float:
    """The factor for a numeric column's MIN_GAP and EPS: 1, or small enough to merge no values.

    A class boundary lies between adjacent distinct values, unless all their rows have one class.
    Only a cut at a class boundary can be optimal.
    """
    n_boundaries = n_hidden = start = 0
    previous_class, smallest_gap = -1, np.inf
    while start < len(order) and not math.isnan(values[order[start]]):
        value, group_class, stop = values[order[start]], y[order[start]], start + 1
        while stop < len(order) and values[order[stop]] == value:
            group_class = group_class if y[order[stop]] == group_class else -1  # mixed classes
            stop += 1
        if start:
            previous = values[order[start - 1]]
            smallest_gap = min(smallest_gap, value - previous)
            if group_class < 0 or group_class != previous_class:
                n_boundaries += 1
                n_hidden += previous + MIN_GAP >= value
        previous_class, start = group_class, stop
    return smallest_gap / (4 * MIN_GAP) if n_hidden > MAX_HIDDEN_BOUNDARIES * n_boundaries else 1.0


@inner
def _xlogx(x: float) -> float:
    return x * math.log2(x) if x >= EPS else 0.0


@inner
def _info(counts: Floats) -> float:
    """The total times the entropy."""
    total, parts = 0.0, 0.0
    for count in counts:
        total += count
        parts += _xlogx(count)
    return _xlogx(total) - parts


@inner
def _weight_and_errors(counts: Floats) -> tuple[float, float]:
    total, most = 0.0, 0.0
    for count in counts:
        total += count
        most = max(most, count)
    return total, total - most


@inner
def _count(rows: Indices, weights: Floats, y: Indices, counts: Floats) -> tuple[float, float]:
    """Fill `counts` with the weight of each class; return the total and the errors as a leaf."""
    counts.fill(0)
    for i in range(len(rows)):
        counts[y[rows[i]]] += weights[i]
    return _weight_and_errors(counts)


@inner
def _route(
    values: Floats, test: Test, rows: Indices, weights: Floats
) -> tuple[Indices, Indices, Floats, Floats]:
    """Send rows down a test: (start of each branch, rows, weights, share of each branch).

    A row that misses the value goes down every branch, with that branch's share of its weight.
    """
    threshold, tolerance, n_branches = test
    shares, starts = np.zeros(n_branches), np.zeros(n_branches + 1, np.int64)
    known, n_missing = 0.0, 0
    for i in range(len(rows)):
        if math.isnan(values[rows[i]]):
            n_missing += 1
        else:
            branch = _choose_branch(values[rows[i]], threshold, tolerance)
            shares[branch] += weights[i]
            starts[branch + 1] += 1
    for share in shares:
        known += share
    for branch in range(n_branches):
        shares[branch] = shares[branch] / known if known >= EPS else 1 / n_branches
        starts[branch + 1] += starts[branch] + (n_missing if shares[branch] > EPS else 0)
    new_rows, new_weights = np.empty(starts[-1], np.uint32), np.empty(starts[-1])
    at = starts.copy()
    for i in range(len(rows)):
        if math.isnan(values[rows[i]]):
            for branch in range(n_branches):
                if shares[branch] > EPS:
                    new_rows[at[branch]] = rows[i]
                    new_weights[at[branch]] = weights[i] * shares[branch]
                    at[branch] += 1
        else:
            branch = _choose_branch(values[rows[i]], threshold, tolerance)
            new_rows[at[branch]], new_weights[at[branch]] = rows[i], weights[i]
            at[branch] += 1
    return starts, new_rows, new_weights, shares


@inner
def _route_sorted(
    order: Indices,
    arity: Indices,
    start: int,
    stop: int,
    branch_of: Indices,
    starts: Indices,
    shares: Floats,
) -> Indices:
    """Split order[:, start:stop] as `_route` split the rows, keeping numeric columns in order."""
    spare = starts[-1]  # an extra slot takes the writes that a row does not need
    result, at = np.empty((len(order), spare + 1), np.uint32), starts.copy()
    binary = len(shares) == 2 and min(shares[0], shares[1]) > EPS
    for j in range(len(order)):
        if arity[j]:
            continue
        target = result[j]
        if binary:  # the usual case, with both cursors in registers and no branch
            left, right = 0, starts[1]
            for row in order[j, start:stop]:
                goes_left, goes_right = branch_of[row] != 1, branch_of[row] != 0
                target[np.uint32(spare + goes_left * (left - spare))] = row
                target[np.uint32(spare + goes_right * (right - spare))] = row
                left, right = left + goes_left, right + goes_right
            continue
        for branch in range(len(shares)):
            at[branch] = starts[branch]
        for row in order[j, start:stop]:
            side = branch_of[row]
            for branch in range(max(side, 0), side + 1 if side >= 0 else len(shares)):
                if side >= 0 or shares[branch] > EPS:
                    target[at[branch]] = row
                    at[branch] += 1
    return result


@inner
def _ratio(gain: float, split_info: float, weight: float) -> float:
    return gain / (split_info / weight) if abs(split_info) >= EPS else 0.0


@inner
def _nominal_test(
    values: Floats, rows: Indices, node: Node, scratch: tuple[Floats, Floats, Indices]
) -> tuple[float, float]:
    """(gain, gain ratio). The gain is NaN if the column offers no test.

    Only the categories that occur are visited, so a small node is quick at any number of
    categories. The tables in `scratch` are zero before and after the call.
    """
    weight_of, y, counts, least = node
    table, sizes, occurring = scratch
    known, missing, n_occurring = np.zeros(len(counts)), 0.0, 0
    for row in rows:
        if math.isnan(values[row]):
            missing += weight_of[row]
            continue
        category = int(values[row])
        occurring[n_occurring] = category
        n_occurring += sizes[category] == 0
        table[category, y[row]] += weight_of[row]
        sizes[category] += weight_of[row]
        known[y[row]] += weight_of[row]
    weight = _weight_and_errors(counts)[0]
    gain, split_info, large = _info(known), _xlogx(weight) - _xlogx(missing), 0
    for category in occurring[:n_occurring]:
        gain -= _info(table[category])
        split_info -= _xlogx(sizes[category])
        large += least - sizes[category] < EPS
        table[category].fill(0)
        sizes[category] = 0
    return (gain / weight if large >= 2 else np.nan), _ratio(gain / weight, split_info, weight)


@inlined
def _bound_gain(left: Floats, known: Floats, inverses: Floats, below: float, total: float) -> float:
    """Pearson's chi-square, which bounds a cut's gain in nats, times the weights of both sides."""
    statistic = 0.0
    for c in range(len(left)):
        statistic += (left[c] * total - known[c] * below) ** 2 * inverses[c]
    return statistic


@inner
def _numeric_test(
    values: Floats, min_gap: float, rows: Indices, node: Node, table: Floats, sides: Floats
) -> tuple[float, float, float]:
    """(gain, gain ratio, threshold) over rows sorted by value. The gain is NaN for no test.

    `table` holds x log x of whole numbers. It is empty if the node has fractional weights.
    """
    weight_of, y, counts, least = node
    weight = _weight_and_errors(counts)[0]
    left, known, inverses = sides[0], sides[1], sides[2]
    for c in range(len(counts)):
        left[c], known[c] = 0.0, counts[c]
    n, known_weight = len(rows), weight
    while n and math.isnan(values[rows[n - 1]]):
        n -= 1
        known[y[rows[n]]] -= weight_of[rows[n]]
        known_weight -= weight_of[rows[n]]
    side = max(least, min(SIDE_SHARE * known_weight / len(counts), SIDE_CAP))
    if 2 * side - n > EPS:  # Weka compares the number of rows, whatever their weights
        return np.nan, 0.0, 0.0
    info, minimum_gain = _info(known), 0
    for c in range(len(known)):
        inverses[c] = 1 / known[c] if known[c] > EPS else 0.0
    best, best_at, best_below, admissible, below = 0.0, 0, 0.0, 0, 0.0
    upper = values[rows[0]]
    for i in range(1, n):
        row = rows[np.uint32(i - 1)]
        lower, upper = upper, values[rows[np.uint32(i)]]
        left[np.uint32(y[row])] += weight_of[row]
        below += weight_of[row]
        if lower + min_gap < upper and side - below < EPS and side - (known_weight - below) < EPS:
            admissible += 1
            if len(table):
                rest = table[np.uint32(i)] + table[np.uint32(n - i)]
                for c in range(len(left)):
                    rest -= table[np.uint32(left[c])] + table[np.uint32(known[c] - left[c])]
            else:
                # Logarithms are slow, and a gain below log2(admissible) cannot pay for the test.
                minimum_gain += (admissible > 1) & ((admissible & (admissible - 1)) == 0)
                needed = max(best, minimum_gain) * math.log(2) * below * (known_weight - below)
                if _bound_gain(left, known, inverses, below, known_weight) < needed:
                    continue
                rest = _xlogx(below) + _xlogx(known_weight - below)
                for c in range(len(left)):
                    rest -= _xlogx(left[c]) + _xlogx(known[c] - left[c])
            if info - rest - best > EPS * weight:
                best, best_at, best_below = info - rest, i, below
    gain = (best - math.log2(max(admissible, 1))) / weight
    if gain < EPS:
        return np.nan, 0.0, 0.0
    lower, upper = values[rows[best_at - 1]], values[rows[best_at]]
    middle = lower / 2 + upper / 2
    parts = _xlogx(best_below) + _xlogx(known_weight - best_below) + _xlogx(weight - known_weight)
    return gain, _ratio(gain, _xlogx(weight) - parts, weight), middle if middle < upper else lower


@inner
def _lower_to_data(threshold: float, tolerance: float, values: Floats, order: Indices) -> float:
    """The largest training value that is at most the threshold, by Weka's tolerant scan."""
    low, high = 0, len(order)
    while high - low > 1:
        middle = (low + high) // 2
        is_below = values[order[middle]] - threshold < tolerance
        low, high = (middle, high) if is_below else (low, middle)
    largest = values[order[low]]
    while low and values[order[low]] == largest:
        low -= 1
    if not 0 < largest - values[order[low]] <= tolerance:
        return largest
    largest = -np.inf  # values within the tolerance of each other: the row order decides
    for value in values:
        if value - largest > tolerance and value - threshold < tolerance:
            largest = value
    return largest


@inner
def _choose(gains: Floats, ratios: Floats, averaged: Mask) -> int:
    """The column with the best gain ratio among those of at least average gain, or LEAF."""
    total, offered = 0.0, 0
    for j in range(len(gains)):
        if averaged[j] and not math.isnan(gains[j]):
            total += gains[j]
            offered += 1
    best, chosen = 0.0, LEAF
    for j in range(len(gains)):
        if offered and gains[j] >= total / offered - SLACK and ratios[j] - best > EPS:
            best, chosen = ratios[j], j
    return chosen


@jit
def grow(
    columns: Floats,
    order: Indices,
    arity: Indices,
    y: Indices,
    weights: Floats,
    n_classes: int,
    least: float,
    halt: Mask,
) -> Tree:
    """Grow the tree and collapse the tests that save no errors. `prune` fills in the counts."""
    d, n = columns.shape
    table, rows = np.empty(n + 1), np.empty(n, np.uint32)
    for i in range(n + 1):
        table[i] = _xlogx(float(i))
    for i in range(n):
        rows[i] = i
    averaged, all_many_valued = np.empty(d, np.bool_), True
    for j in range(d):
        all_many_valued &= arity[j] - MANY_VALUES * n > -EPS
    for j in range(d):
        averaged[j] = all_many_valued or arity[j] - MANY_VALUES * n <= -EPS
    min_gaps, tolerances, max_arity = np.empty(d), np.empty(d), 0
    for j in range(d):
        scale = 1.0 if arity[j] else _choose_tolerance_scale(columns[j], order[j], y)
        min_gaps[j], tolerances[j] = MIN_GAP * scale, max(EPS * scale, MIN_TOLERANCE)
        max_arity = max(max_arity, arity[j])
    scratch = np.zeros((max_arity, n_classes)), np.zeros(max_arity), np.empty(n, np.int64)
    gains, ratios, thresholds = np.empty(d), np.empty(d), np.full(d, np.nan)
    counts, sides = np.empty(n_classes), np.empty((3, n_classes))
    weight_of, branch_of = np.empty(n), np.empty(n, np.int32)

    n_nodes = 1
    nodes = [(0, 0, 0.0, 0, 0, 0.0) for _ in range(0)]  # parents come before their children
    pending = [(0, 0, n, rows, weights, order)]
    while pending:
        node, start, stop, rows, weights, sorted_rows = pending.pop()
        rows, weights = rows[start:stop], weights[start:stop]
        weight, errors = _count(rows, weights, y, counts)
        j = LEAF
        if 2 * least - weight <= EPS and errors >= EPS and not halt[0]:
            whole = True
            for i in range(len(rows)):
                weight_of[rows[i]] = weights[i]
                whole &= weights[i] == 1
            usable, here = table[: n + 1 if whole else 0], (weight_of, y, counts, least)
            for j in range(d):
                if arity[j]:
                    gains[j], ratios[j] = _nominal_test(columns[j], rows, here, scratch)
                else:
                    in_order = sorted_rows[j, start:stop]
                    gains[j], ratios[j], thresholds[j] = _numeric_test(
                        columns[j], min_gaps[j], in_order, here, usable, sides
                    )
            j = _choose(gains, ratios, averaged)
        if j == LEAF:
            nodes.append((node, j, np.nan, 0, 0, errors))
            continue
        values, n_branches = columns[j], arity[j] if arity[j] else 2
        threshold, tolerance = np.nan, tolerances[j]
        if not arity[j]:
            threshold = _lower_to_data(thresholds[j], tolerance, values, order[j])
        nodes.append((node, j, threshold, n_nodes, n_branches, errors))
        for row in rows:
            value = values[row]
            branch_of[row] = (
                -1 if math.isnan(value) else _choose_branch(value, threshold, tolerance)
            )
        test = threshold, tolerance, n_branches
        starts, rows, weights, shares = _route(values, test, rows, weights)
        sorted_rows = _route_sorted(sorted_rows, arity, start, stop, branch_of, starts, shares)
        for b in range(n_branches):
            pending.append((n_nodes + b, starts[b], starts[b + 1], rows, weights, sorted_rows))
        n_nodes += n_branches

    # The Tree is built last: numba drops writes made through the fields of a new named tuple.
    links = np.empty((3, n_nodes), np.int64)
    cuts, leaf_errors = np.empty(n_nodes), np.zeros(n_nodes)
    while nodes:
        node, j, threshold, first, n_branches, errors = nodes.pop()
        for child in range(first, first + n_branches):
            leaf_errors[node] += leaf_errors[child]
        if j == LEAF:
            leaf_errors[node] = errors
        links[0, node] = LEAF if leaf_errors[node] >= errors - SLACK else j
        cuts[node], links[1, node], links[2, node] = threshold, first, n_branches
    return Tree(links[0], cuts, links[1], links[2], np.zeros((n_nodes, n_classes)), tolerances)


@inner
def _leaf_cost(n: float, errors: float, bound: Bound) -> float:
    """The errors of a leaf, raised to the upper end of their confidence interval."""
    confidence, z = bound
    if n < EPS:
        return 0.0
    e = max(errors, 1.0)
    if e + 0.5 >= n:
        extra = max(n - e, 0.0)
    else:
        f = (e + 0.5) / n
        spread = z * math.sqrt(f * (1 - f) / n + z * z / (4 * n * n))
        extra = n * (f + z * z / (2 * n) + spread) / (1 + z * z / n) - e
    if errors < 1:
        faultless = n * (1 - confidence ** (1 / n))
        extra = faultless + errors * (extra - faultless)
    return errors + extra


@inner
def _all_known(values: Floats, rows: Indices) -> bool:
    gaps = 0
    for row in rows:
        gaps += math.isnan(values[row])
    return gaps == 0


@inner
def _get_test(tree: Tree, node: int) -> Test:
    return tree.threshold[node], tree.tolerance[tree.column[node]], tree.n_children[node]


@inner
def _cost_of_raising(
    tree: Tree,
    start: tuple[int, Indices, Floats, bool],
    columns: Floats,
    y: Indices,
    bound: Bound,
    present: tuple[Indices, Floats],
) -> float:
    """The summed cost of the leaves below a node if it received its parent's rows and weights.

    Until a test meets a missing value, each node keeps its own rows `intact` and can only gain
    others. One that gains none keeps its `present` size and cost, so a deep tree is not walked
    again from each of its levels.
    """
    cost, counts = 0.0, np.empty(tree.counts.shape[1])
    sizes, costs = present
    pending = [start]
    while pending:
        node, rows, weights, intact = pending.pop()
        if intact and len(rows) == sizes[node]:
            cost += costs[node]
            continue
        if tree.column[node] == LEAF:
            weight, errors = _count(rows, weights, y, counts)
            cost += _leaf_cost(weight, errors, bound)
            continue
        values, n_children = columns[tree.column[node]], tree.n_children[node]
        intact = intact and _all_known(values, rows)
        at, rows, weights, _ = _route(values, _get_test(tree, node), rows, weights)
        for b in range(n_children):
            part = slice(at[b], at[b + 1])
            pending.append((tree.first_child[node] + b, rows[part], weights[part], intact))
    return cost


@jit
def prune(
    tree: Tree,
    columns: Floats,
    y: Indices,
    weights: Floats,
    bound: Bound,
    cut: bool,
    raising: bool,
    halt: Mask,
) -> None:
    """Count the rows at each node on the way down and, if `cut`, prune on the way back up."""
    rows = np.empty(len(y), np.uint32)
    for i in range(len(y)):
        rows[i] = i
    size, cost = np.zeros(len(tree.column), np.int64), np.zeros(len(tree.column))
    pending = [(0, False, rows, weights)]
    while pending and not halt[0]:
        node, children_done, rows, weights = pending.pop()
        j, first, n_children = tree.column[node], tree.first_child[node], tree.n_children[node]
        if not children_done:
            weight, errors = _count(rows, weights, y, tree.counts[node])
            size[node], cost[node] = len(rows), _leaf_cost(weight, errors, bound)
            if j == LEAF:
                continue
            if cut:
                pending.append((node, True, rows, weights))
            at, rows, weights, _ = _route(columns[j], _get_test(tree, node), rows, weights)
            for b in range(n_children):
                part = slice(at[b], at[b + 1])
                pending.append((first + b, False, rows[part], weights[part]))
            continue
        as_subtree, heaviest, most = 0.0, first, 0.0
        for child in range(first, first + n_children):
            as_subtree += cost[child]
            weight = _weight_and_errors(tree.counts[child])[0]
            if most - weight < EPS:
                heaviest, most = child, weight
        raised = np.inf
        if raising:
            start = heaviest, rows, weights, _all_known(columns[j], rows)
            raised = _cost_of_raising(tree, start, columns, y, bound, (size, cost))
        if cost[node] - (min(as_subtree, raised) + PRUNING_MARGIN) < EPS:
            tree.column[node] = LEAF
        elif raised - (as_subtree + PRUNING_MARGIN) < EPS:
            tree.column[node] = tree.column[heaviest]
            tree.threshold[node] = tree.threshold[heaviest]
            tree.first_child[node] = tree.first_child[heaviest]
            tree.n_children[node] = tree.n_children[heaviest]
            pending.append((node, False, rows, weights))
        else:
            cost[node] = as_subtree


@jit
def probabilities(tree: Tree, columns: Floats) -> Floats:
    """The class proportions of the leaves that each row reaches."""
    tested, thresholds, first_child, n_children, counts, tolerances = tree
    result = np.zeros((columns.shape[1], counts.shape[1]))
    pending = [(0, 1.0) for _ in range(0)]  # empty, but numba can tell its type
    for i in range(len(result)):
        pending.append((0, 1.0))
        while pending:
            node, share = pending.pop()
            parent = node
            while tested[node] != LEAF and not math.isnan(columns[tested[node], i]):
                parent, j = node, tested[node]
                node = first_child[node] + _choose_branch(
                    columns[j, i], thresholds[node], tolerances[j]
                )
            weight = _weight_and_errors(counts[node])[0]
            if weight < EPS:
                node, weight = parent, _weight_and_errors(counts[parent])[0]
            elif tested[node] != LEAF:
                for child in range(first_child[node], first_child[node] + n_children[node]):
                    part = _weight_and_errors(counts[child])[0]
                    if part >= EPS:
                        pending.append((child, share * part / weight))
                continue
            for c in range(counts.shape[1]):
                result[i, c] += share * counts[node, c] / weight
    return result


@jit
def winners(proportions: Floats) -> Indices:
    """The best class of each row. A later class must lead by more than EPS."""
    result = np.zeros(len(proportions), np.int64)
    for i in range(len(result)):
        for c in range(proportions.shape[1]):
            if proportions[i, c] - proportions[i, result[i]] > EPS:
                result[i] = c
    return result
