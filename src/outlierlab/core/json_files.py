"""JSON state files, which a crash or a full disk may have left empty."""

import json
from pathlib import Path
from typing import Any

from outlierlab.core.replacing import replacing


def read_json_object(path: Path) -> dict[str, Any]:
    """The file's content, or an empty dict if the file is missing or holds no JSON object."""
    try:
        content = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return {}
    return content if isinstance(content, dict) else {}


def write_json(content: Any, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as temporary_path:
        temporary_path.write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")
