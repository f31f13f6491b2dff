import numpy as np
import pandas as pd
import pytest

from outlierlab.cli import main

HOSTILE = "=1+1 <script>x</script> $\\bad{ {w} %_"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(*arguments, code=0):
        assert main(list(map(str, arguments))) == code
        return capsys.readouterr()

    return command


@pytest.fixture
def people(run):
    rng, n = np.random.default_rng(0), 120
    table = pd.DataFrame(
        {
            "id": [f"{i * 7:04}" for i in range(n)],
            "height": rng.normal(1.7, 0.1, n).round(2),
            "income": rng.normal(30_000, 5000, n).round(),
            HOSTILE: rng.normal(size=n) * 1e-9,
            "town": rng.choice(["Köln", "@home"], n),
            "kind": np.where(np.arange(n) < 30, "007", "7"),
        }
    )
    table.loc[:29, HOSTILE] += 6e-9
    table.loc[50, "height"], table.loc[60, "income"] = 17.2, np.nan
    table.to_csv("people.csv", index=False)
    return table
