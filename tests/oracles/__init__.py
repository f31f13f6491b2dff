"""Weka and ELKI, run as separate programs. Debian's `weka` and `elki` packages provide them."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd

WEKA_JAR = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))
ELKI_JAR = Path(os.environ.get("ELKI_JAR", "/usr/share/java/elki.jar"))
WEKA_EXAMPLES = Path("/usr/share/doc/weka/examples")


def installed(jar):
    return jar.exists() and shutil.which("java") is not None


class Weka:
    """One Java process that stays warm between requests."""

    def __init__(self, folder):
        self.data, self.folds = folder / "data.arff", folder / "folds.txt"
        self.process = subprocess.Popen(
            ["java", "-cp", WEKA_JAR, Path(__file__).with_name("WekaRun.java")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate()

    def load(self, X, y, folds=(0,), weights=None):
        table = pd.DataFrame(X).assign(target=pd.Categorical(y))
        lines, cells = ["@relation table"], {}
        for j, (_, column) in enumerate(table.items()):
            kind = "numeric"
            if column.dtype == "category":
                kind = "{" + ",".join(map(str, range(len(column.cat.categories)))) + "}"
                column = column.cat.codes.astype("Int64").where(column.notna())
            lines.append(f"@attribute a{j} {kind}")
            cells[j] = column
        if weights is not None:
            cells["weight"] = [f"{{{weight!r}}}" for weight in weights.tolist()]
        rows = pd.DataFrame(cells).to_csv(header=False, index=False, na_rep="?")
        self.data.write_text("\n".join([*lines, "@data", rows]))
        np.savetxt(self.folds, folds, fmt="%d")

    def ask(self, request, classifier=""):
        print(request, self.data, self.folds, classifier, sep="\t", file=self.process.stdin)
        self.process.stdin.flush()
        reply = self.process.stdout.readline()
        if not reply:
            raise RuntimeError("Weka stopped without an answer.")
        return np.array(reply.split(), dtype=float)


def elki(X, method, k, folder):
    """(score of each row, seconds that ELKI reports for the algorithm alone)."""
    linear = ["-abod.kernelfunction", "kernel.LinearKernelFunction"]  # the default is quadratic
    algorithm, *options = {
        "odin": ("outlier.distance.ODIN", "-odin.k", str(k)),
        "knn": ("outlier.distance.KNNOutlier", "-knno.k", str(k)),
        "lof": ("outlier.lof.LOF", "-lof.k", str(k)),
        "abod": ("outlier.anglebased.ABOD", *linear),
        "fast_abod": ("outlier.anglebased.FastABOD", *linear, "-fastabod.k", str(k)),
    }[method]
    np.savetxt(folder / "X.txt", X, fmt="%.17g")
    command = ["java", "-cp", ELKI_JAR, "de.lmu.ifi.dbs.elki.application.KDDCLIApplication"]
    command += ["-dbc.in", folder / "X.txt", "-algorithm", algorithm, *options, "-time"]
    command += ["-evaluator", "NoAutomaticEvaluation", "-resulthandler", "ResultWriter"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    scores = {
        int(row): float(score)
        for row, score in re.findall(r"^ID=(\d+) .*=(\S+)$", output, flags=re.MULTILINE)
    }
    milliseconds = re.search(rf"{algorithm}\.runtime: (\d+) ms", output).group(1)
    return np.array([scores[row] for row in sorted(scores)]), int(milliseconds) / 1000
