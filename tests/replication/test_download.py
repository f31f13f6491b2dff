"""The download, against a server on the loopback interface."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import ucimlrepo.fetch

from outlierlab.replication.datasets.download import download_wbcd
from outlierlab.replication.datasets.wbcd import COLUMNS
from tests.conftest import ROOT

COPY = ROOT / "data/breast-cancer-wisconsin.data"
ROWS = COPY.read_text().replace("?", "NaN").splitlines()
MAINTENANCE_PAGE = "<html>\n<body>Down for maintenance</body>\n</html>"


@pytest.fixture
def serve(monkeypatch):
    reply, finished = {}, threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if reply.get("slow"):
                finished.wait(10)
                return
            variables = [{"name": name, "role": "Feature"} for name in COLUMNS]
            about = {"name": "WBCD", "uci_id": 15, "data_url": f"{address}/data.csv"}
            if reply.get("tls"):  # which this server does not speak, so the handshake fails
                about["data_url"] = about["data_url"].replace("http", "https")
            about |= {"variables": variables, "additional_info": None, "intro_paper": None}
            body = json.dumps({"status": 200, "data": about})
            body = reply.get("api_body", body)
            table = self.path == "/data.csv"
            if table:
                body = "\n".join([",".join(COLUMNS), *reply["rows"]])
                body = reply.get("table_body", body)
            self.send_response(reply.get("table_status" if table else "status", 200))
            self.send_header("Content-Length", str(len(body) + table * reply.get("withheld", 0)))
            self.end_headers()
            self.wfile.write(body.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(ucimlrepo.fetch, "API_BASE_URL", f"{address}/api")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield reply.update
        finished.set()
        server.shutdown()


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        ({"rows": ROWS[::-1]}, "verified"),
        ({"rows": ROWS[:400]}, "truncated"),
        ({"rows": ROWS[:400], "withheld": 500}, "truncated"),
        ({"rows": [ROWS[0].replace(",5,", ",6,"), *ROWS[1:]]}, "different"),
        ({"rows": [row.replace("NaN", "unknown") for row in ROWS]}, "different"),
        ({"rows": [row.replace("NaN", "?") for row in ROWS]}, "verified"),
        ({"api_body": MAINTENANCE_PAGE}, "down"),
        ({"api_body": '{"status": 500, "message": "Internal error"}'}, "down"),
        ({"rows": ROWS, "table_body": MAINTENANCE_PAGE}, "down"),
        ({"status": 503}, "down"),
        ({"rows": ROWS, "table_status": 503}, "down"),
        ({"tls": True}, "down"),
        ({"slow": True}, "slow"),
    ],
)
def test_the_run_says_what_happened_and_goes_on(reply, status, serve, caplog):
    serve(reply)
    record = download_wbcd(COPY, offline=False, timeout=0.3 if status == "slow" else 10)
    assert record["status"] == status
    assert record["source"] == ("download" if status == "verified" else "copy")
    assert record["detail"] in caplog.text
    assert "Error(" not in record["detail"]


def test_offline_opens_no_connection(monkeypatch):
    attempts = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *arguments: attempts.append(arguments) or [])
    assert download_wbcd(COPY, offline=True, timeout=1)["status"] == "offline"
    assert not attempts


def test_a_changed_copy_is_refused(tmp_path):
    (tmp_path / "copy").write_text("\n".join(ROWS[1:]))
    with pytest.raises(ValueError, match="checksum"):
        download_wbcd(tmp_path / "copy", offline=True, timeout=1)
