"""The default detector starts quickly, because it loads no compiler and no plotting library."""

import subprocess
import sys


def test_detect_needs_no_numba(people):
    script = (
        "import sys; from outlierlab.cli import main; "
        "main(['detect', 'people.csv', '--out', 'o.csv', '--report', 'r.html']); "
        "sys.exit(' '.join({'numba', 'matplotlib'} & set(sys.modules)) or None)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert "height = 17.2" in run.stdout
