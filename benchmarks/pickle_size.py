"""The size of each fitted estimator's pickle. Run with `python -m benchmarks.pickle_size`."""

import pickle

import pandas as pd

from benchmarks import page
from benchmarks.learning import generate_labelled_table
from outlierlab.classifiers import CLASSIFIERS
from outlierlab.detectors import DETECTORS

SHAPES = [(5000, 5), (5000, 100)]


def main() -> None:
    ratios = {}
    for row_count, column_count in SHAPES:
        X, y = generate_labelled_table(row_count, column_count)
        ratios[f"{row_count:,} x {column_count}"] = {
            estimator.__name__: len(pickle.dumps(estimator().fit(X, y))) / X.nbytes
            for estimator in [*CLASSIFIERS.values(), *DETECTORS.values()]
        }
    table = pd.DataFrame(ratios).rename_axis("Estimator")
    page.replace_section("pickle_size", table.to_markdown(tablefmt="github", floatfmt=".2f"))


if __name__ == "__main__":
    main()
