import pandas as pd
import pytest
import yaml

from outlierlab.evaluation.protocol import Protocol
from tests.conftest import ROOT


def load_protocol(config_path):
    return Protocol(**yaml.safe_load((ROOT / config_path).read_text())["protocol"])


@pytest.fixture
def default_protocol():
    return load_protocol("config.yaml")


@pytest.fixture
def tiny_protocol():
    return load_protocol("tests/tiny.yaml")


@pytest.fixture
def reported():
    return pd.read_csv(ROOT / "data/kurian_table1.csv")


@pytest.fixture
def data(wbcd):
    X, y = wbcd
    return pd.DataFrame(X).assign(malignant=y == 1)
