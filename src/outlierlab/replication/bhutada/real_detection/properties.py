"""Properties of a data set that might explain when anti-hubs help. None of them uses labels."""

import numpy as np
from scipy import stats

from outlierlab.core.arrays import Floats
from outlierlab.detectors import RelativeDensity
from outlierlab.neighbors import Graph, Rows

NEIGHBOR_COUNT = 10


def measure_properties(X: Floats) -> dict[str, float]:
    """Measure three properties from the `NEIGHBOR_COUNT` nearest neighbors of X's distinct rows.

    - intrinsic_dimension: Levina and Bickel's maximum likelihood estimate, pooled over the rows.
    - hubness: the skewness of N_k.
    - density_spread: the interquartile range of the logarithm of the k-th distance.

    Two more columns say what N_k resembles. `lof_correlation` is its rank correlation with LOF, and
    `center_correlation` is that of N_k at k = n / 2 with the distance to the mean.
    """
    rows = Rows(Rows(X).points)
    graph = Graph(rows, NEIGHBOR_COUNT)
    log_distances = np.log([graph.radius(k) for k in range(1, NEIGHBOR_COUNT + 1)])
    counts = graph.occurrences(NEIGHBOR_COUNT)
    factors = RelativeDensity(NEIGHBOR_COUNT).fit_graph(graph).outlier_scores_
    half_count = len(rows.points) // 2
    half_counts = Graph(rows, half_count).occurrences(half_count)
    mean_distances = np.linalg.norm(rows.points - rows.points.mean(axis=0), axis=1)
    return {
        "intrinsic_dimension": 1 / np.mean(log_distances[-1] - log_distances[:-1]),
        "hubness": stats.skew(counts),
        "density_spread": stats.iqr(log_distances[-1]),
        "lof_correlation": stats.spearmanr(counts, factors.round(9)).statistic,
        "center_correlation": stats.spearmanr(half_counts, mean_distances.round(9)).statistic,
    }
