"""ELKI's exhaustive search for sparse cubes, run as a separate program."""

import re
import subprocess

import numpy as np

from tests.oracles import ELKI_JAR


def aggarwal_yu(X, n_bins, subspace_size, folder):
    """(each row's lowest coefficient, seconds that ELKI reports for the algorithm alone)."""
    np.savetxt(folder / "X.txt", X, fmt="%.17g")
    command = ["java", "-cp", ELKI_JAR, "de.lmu.ifi.dbs.elki.application.KDDCLIApplication"]
    command += ["-dbc.in", folder / "X.txt", "-algorithm", "outlier.subspace.AggarwalYuNaive"]
    command += ["-ay.phi", str(n_bins), "-ay.k", str(subspace_size), "-time"]
    command += ["-evaluator", "NoAutomaticEvaluation", "-resulthandler", "ResultWriter"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    found = re.findall(r"^ID=(\d+) .*=(\S+)$", output, flags=re.MULTILINE)
    scores = [float(score) for _, score in sorted(found, key=lambda each: int(each[0]))]
    return np.array(scores), int(re.search(r"Naive\.runtime: (\d+) ms", output).group(1)) / 1000
