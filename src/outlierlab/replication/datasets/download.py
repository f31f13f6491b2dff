"""Downloads the breast cancer data from UCI and compares them with the copy in data/."""

import logging
import threading
from concurrent.futures import Future
from http.client import IncompleteRead
from pathlib import Path

import pandas as pd
from ucimlrepo import fetch_ucirepo

from outlierlab.replication.datasets.wbcd import COLUMNS, SHA256, read_wbcd

UCI_ID = 15
logger = logging.getLogger(__name__)


def download_wbcd(data_file: Path, offline: bool, timeout: float) -> dict[str, str]:
    """The data's provenance. The source is "download" only if its rows equal the copy's."""
    expected = read_wbcd(data_file)
    if offline:
        status, detail = "offline", "no download was tried"
    else:
        status, detail = _check_download(expected, timeout)
    source = "download" if status == "verified" else "copy"
    logger.warning("WBCD: %s. Using %s.", detail, "its rows" if source == "download" else data_file)
    return {"source": source, "status": status, "detail": detail, "sha256": SHA256}


def _start_download() -> Future[pd.DataFrame]:
    """ucimlrepo has no timeout, so it runs in a daemon thread, which cannot block the exit."""
    download: Future[pd.DataFrame] = Future()

    def fetch_table() -> None:
        try:
            download.set_result(fetch_ucirepo(id=UCI_ID).data.original)
        except Exception as error:  # ucimlrepo propagates exceptions of many types
            download.set_exception(error)

    threading.Thread(target=fetch_table, daemon=True).start()
    return download


def _check_download(expected: pd.DataFrame, timeout: float) -> tuple[str, str]:
    """A status and its description."""
    download = _start_download()
    try:
        error = download.exception(timeout)
    except TimeoutError:
        return "slow", f"the server is too slow, with no full answer in {timeout:g} s"
    if error is None:
        return _compare_tables(download.result(), expected)
    if isinstance(error, IncompleteRead):
        return "truncated", "the download was truncated"
    # ucimlrepo wraps a network error in a "data set not found" exception.
    for cause in (error.__context__, error):
        if isinstance(cause, OSError):
            return "down", f"the server is down or out of reach ({cause})"
    return "down", "the server is down, since its response does not contain the data set"


def _compare_tables(downloaded: pd.DataFrame, expected: pd.DataFrame) -> tuple[str, str]:
    if set(downloaded.columns) != set(COLUMNS):
        return "different", "the download has different columns"
    if len(downloaded) < len(expected):
        counts = f"{len(downloaded)} of {len(expected)}"
        return "truncated", f"the download is truncated, with {counts} rows"
    try:
        rows = downloaded[COLUMNS].replace("?", None).astype(float)
    except ValueError:
        return "different", "the download has non-numeric values"
    rows = rows.sort_values(COLUMNS, ignore_index=True)
    if not rows.equals(expected.sort_values(COLUMNS, ignore_index=True)):
        return "different", "the download has different rows from the copy"
    return "verified", "the download has the same rows as the copy"
