"""Users' own methods in the workflow, starting with the example in docs/extending.md."""

import shutil

import numpy as np
import pandas as pd
import pytest
import yaml
from numpy.testing import assert_allclose
from sklearn.feature_selection import SelectKBest, f_classif
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from outlierlab.core.errors import InputError
from outlierlab.evaluation.classification import cross_validate
from outlierlab.evaluation.folds import assign_folds
from outlierlab.evaluation.metrics import METRICS
from outlierlab.evaluation.protocol import Protocol
from outlierlab.evaluation.summaries import table1
from outlierlab.publish.results import Results
from outlierlab.replication.datasets.synthetic import generate_replicate
from outlierlab.replication.extensions.validation import check_extensions
from tests.conftest import ROOT, read_code_blocks
from tests.workflow.projects import CONFIG, TINY_SETTINGS, copy_real_project, write_files

SETTINGS_TEXT, MODULE_TEXT, _ = read_code_blocks(
    "docs/extending.md", "Compare your own methods with the papers'"
)
EXTENSION_ARGUMENTS = ["--configfile", "extensions.yaml"]
FIGURES = [
    "figures/table1_extended.png",
    "figures/table1_extended_differences.png",
    "figures/detection_extended.png",
    "figures/real_detection_extended.png",
    "figures/designs_extended.png",
]
TARGETS = ["tables/table1_extended.tex", *FIGURES]


@pytest.fixture(scope="module")
def extended_project(tmp_path_factory):
    sizes = {name: TINY_SETTINGS[name] for name in ("synthetic", "tasks")}
    project = copy_real_project(tmp_path_factory.mktemp("extended"), **sizes)
    write_files(project.path, {"extensions.yaml": SETTINGS_TEXT, "my_module.py": MODULE_TEXT})
    project.run(*TARGETS, *EXTENSION_ARGUMENTS)
    return project


@pytest.mark.slow
def test_extended_table_has_our_rows_and_matches_scikit_learn(extended_project, wbcd):
    table = pd.read_csv(extended_project.path / "tables/table1_extended.csv")
    ours = table[(table.classifier != "svm") & (table.selector != "anova")]
    assert len(table) == 4 * 5
    X, y = wbcd
    folds = cross_validate(Results(ROOT).wbcd(), Protocol(**CONFIG["protocol"]), CONFIG["seed"])
    assert_allclose(ours[METRICS], table1(folds["folds"], "normal", "per_fold")[METRICS], 1e-5)

    pipeline = make_pipeline(SelectKBest(f_classif, k=5), SVC())
    assignments = assign_folds(y.astype(bool), Protocol(**CONFIG["protocol"]), CONFIG["seed"])
    scores = [cross_val_score(pipeline, X, y, cv=PredefinedSplit(folds)) for folds in assignments]
    accuracy = table.set_index(["classifier", "selector"]).accuracy["svm", "anova"]
    assert accuracy == pytest.approx(100 * np.mean(scores), abs=1e-3)
    assert r"\textbf{svm}" in extended_project.read("tables/table1_extended.tex")


@pytest.mark.slow
def test_detector_runs_on_our_replicates_and_on_the_added_design(extended_project):
    aucs = []
    for replicate in range(2):
        X, y = generate_replicate("global", 100, 5, 0.05, replicate, CONFIG["seed"])
        aucs.append(roc_auc_score(y, np.linalg.norm(X - np.median(X, axis=0), axis=1)))
    table = pd.read_csv(extended_project.path / "tables/detection_extended.csv")
    estimate = table.set_index(["design", "detector", "metric"]).estimate[
        "global", "mine", "roc_auc"
    ]
    assert estimate == pytest.approx(np.mean(aucs), abs=1e-5)
    designs = pd.read_csv(extended_project.path / "tables/designs_extended.csv")
    assert set(designs.design) == {"ring"}
    assert {"mine", "antihub"} < set(designs.detector)


@pytest.mark.slow
def test_editing_the_module_reruns_only_its_results(extended_project):
    extended_project.replace_text("my_module.py", "np.median", "np.mean")
    outdated = extended_project.list_outdated_rules(*TARGETS, *EXTENSION_ARGUMENTS)
    assert {"run_extended_detection", "run_extended_designs"} < outdated
    assert not [rule for rule in outdated if "table1" in rule]


@pytest.mark.slow
def test_extensions_change_no_job_of_the_replication(extended_project):
    def list_job_descriptions(*arguments):
        shutil.rmtree(extended_project.path / "results/jobs")
        extended_project.run("article", "notebooks/00_summary.ipynb", "--dry-run", *arguments)
        return set(extended_project.path.glob("results/jobs/*/description-*"))

    without_extensions = list_job_descriptions()
    assert len(without_extensions) > 40
    assert list_job_descriptions(*EXTENSION_ARGUMENTS) == without_extensions


@pytest.mark.slow
def test_invalid_extension_stops_the_run_before_any_job(tmp_path):
    project = copy_real_project(tmp_path, **yaml.safe_load(SETTINGS_TEXT))
    output = project.run("table1", succeeds=False)
    assert output.count("extensions.detectors.mine: my_module:MyDetector cannot be imported") == 1
    assert "Traceback" not in output
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize(
    ("kind", "name", "reference", "message"),
    [
        ("classifiers", "a", "sklearn.svm:SVM", "cannot be imported: AttributeError"),
        ("classifiers", "knn", "sklearn.svm:SVC", "name of one of ours"),
        ("classifiers", "a", "sklearn.decomposition:PCA", "no `predict` method"),
        ("classifiers", "a", "sklearn.linear_model:Ridge", "labels 0 and 1"),
        ("classifiers", "a", "sklearn.ensemble:VotingClassifier", "TypeError: .*estimators"),
        ("selectors", "a", "sklearn.feature_selection:SelectKBest", "should be a function"),
        ("selectors", "a", "numpy:append", "one value for each column"),
        ("detectors", "a", "sklearn.cluster:DBSCAN", "no `score_samples`"),
        ("detectors", "a", "numpy:square", "one value for each row"),
        ("designs", "a", "sklearn.datasets:make_moons", "cannot serve as a design"),
    ],
)
def test_unusable_method_gets_one_message(kind, name, reference, message):
    with pytest.raises(InputError, match=f"^extensions.{kind}.{name}.*{message}") as raised:
        check_extensions(CONFIG | {"extensions": {kind: {name: reference}}})
    assert "\n" not in str(raised.value)
