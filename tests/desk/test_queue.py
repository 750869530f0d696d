import csv
import io
import json
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from flowdown.desk.desk import Desk
from flowdown.desk.rulebook import load_rulebook
from flowdown.desk.store import agreements
from flowdown.desk.web.app import create_app
from flowdown.extract.checker import open_checker
from openpyxl import load_workbook
from support.desk import open_desk, text_of
from support.fake_server import FakeServer
from support.sample import PRIME


def names(client, **wanted):
    return sorted(each["name"] for each in client.listed(**wanted))


def test_queue_filters_and_searches(client):
    client.read("clean.txt", aside="Dredging the 100% channel")
    client.read("low.txt", insurance_gl_usd=1)
    client.step(client.read("open.txt", doubts=[{"field": "rate_lines", "reason": "?"}]), "decide", outcome="withdrawn")
    assert names(client, action="escalate") == ["low.txt"]
    assert names(client, doubt="yes") == names(client, status="withdrawn") == ["open.txt"]
    assert names(client, doubt="no", prime="PC-1001") == ["clean.txt", "low.txt"]
    assert names(client, search="dredging") == names(client, search="%") == ["clean.txt"]
    assert names(client, search="LOW.t") == ["low.txt"]
    assert names(client, prime="PC-9") == names(client, search="' OR 1 --") == []
    assert names(client, limit=1, offset=2) == ["clean.txt"]


def test_export_has_the_status_and_follows_the_filter(client):
    client.step(client.read("=1+1.txt"), "confirm")
    client.read("low.txt", insurance_gl_usd=1)
    (row,) = csv.DictReader(io.StringIO(client.get("/api/v1/queue.csv?action=accept").content.decode("utf-8-sig")))
    assert (row["Document"], row["Status"], row["Days to pay (days)"]) == ("'=1+1.txt", "Confirmed", "30")
    assert load_workbook(io.BytesIO(client.get("/api/v1/queue.xlsx").content)).active.max_row == 3


def test_several_files_are_one_agreement_only_when_asked(client):
    files = [("files", ("a.txt", text_of())), ("files", ("../b.txt", b"payment_days = 31"))]
    assert client.post("/api/v1/agreements", files=files).json()["total"] == 2
    (together,) = client.post("/api/v1/agreements", files=files, data={"together": True}).json()["agreements"]
    agreement = client.agreement(client.wait_for(together["id"]))
    assert [file["name"] for file in agreement["files"]] == ["a.txt", "b.txt"]
    assert agreement["record"]["reading"]["payment_days"] == 31


def test_upload_sent_twice_is_one_agreement(client):
    assert client.read() == client.read("again.txt")


def test_prime_is_the_one_cited_and_never_a_guess(client):
    client.save_prime(id="PC-2002")
    cited, unknown = (client.upload(text_of(aside=each)).json()["agreements"][0]["id"] for each in ("PC-2002", "none"))
    assert client.record(client.wait_for(cited))["prime"]["id"] == "PC-2002"
    assert "say which prime" in client.agreement(client.wait_for(unknown))["error"]
    assert "say which prime" in client.page(f"/agreements/{unknown}")
    client.step(unknown, "read_again", prime="PC-1001")
    assert client.record(client.wait_for(unknown))["action"] == "accept"


def test_unreadable_file_fails_alone_and_is_kept(client):
    bad = client.upload(b"", "empty.pdf").json()["agreements"][0]["id"]
    assert "empty.pdf: the file is empty" in client.agreement(client.wait_for(bad))["error"]
    assert client.get(f"/api/v1/agreements/{bad}/files/1").status_code == 200
    assert client.get(f"/api/v1/agreements/{bad}/report").status_code == 409
    assert client.record(client.read())["action"] == "accept"


def test_full_queue_answers_429(tmp_path):
    with open_desk(tmp_path, queue_limit=2) as client:
        client.checker.go.clear()
        answers = [client.upload(text_of(payment_days=days)) for days in (1, 2, 3)]
        assert [answer.status_code for answer in answers] == [202, 202, 429]
        assert answers[2].headers["Retry-After"]
        assert (client.get("/readyz").status_code, client.get("/healthz").status_code) == (503, 200)
        client.checker.go.set()
        client.wait_for(1)
        assert client.get("/readyz").status_code == 200
        assert client.upload(text_of(payment_days=3)).status_code == 202


def test_agreement_is_read_after_the_store_has_failed_to_give_it(tmp_path, monkeypatch):
    faults = [OSError("disk")]

    def get(db, id):
        if faults:
            raise faults.pop()
        return agreements.get(db, id)

    monkeypatch.setattr("flowdown.desk.workers.agreements", SimpleNamespace(**vars(agreements) | {"get": get}))
    monkeypatch.setattr("flowdown.desk.workers.RETRY_SECONDS", 0.01)
    with open_desk(tmp_path) as client:
        assert client.record(client.read())["action"] == "accept"
    assert faults == []


def test_desk_is_not_ready_while_the_model_server_is_down(tmp_path):
    def readiness():
        answer = client.get("/readyz")
        return answer.status_code, answer.json()["status"]

    with FakeServer(lambda _: {}) as server, open_checker(endpoint=server.url) as checker:
        app = create_app(Desk(tmp_path, load_rulebook()), checker)
        with TestClient(app, base_url="http://127.0.0.1") as client:
            server.stop()
            assert readiness() == (503, "the model server is down")
            server.start()
            assert readiness() == (200, "ready")
            server.healthy = False
            assert readiness() == (503, "the model server is down")


def test_prime_that_changes_during_a_reading_applies_to_it(client):
    client.checker.go.clear()
    client.upload(text_of())
    assert client.checker.began.wait(30)
    client.save_prime(insurance_gl_min_usd=5_000_000)
    client.checker.go.set()
    assert client.record(client.wait_for(1))["action"] == "escalate"


def test_import_keeps_aliases_and_never_send(client):
    client.save_prime(aliases={"Surveyor": ["Geomatics Lead"]}, never_send=True)
    file = {"file": ("primes.json", json.dumps([PRIME | {"term_years": 5}, PRIME | {"id": "W/2"}]))}
    assert client.post("/api/v1/primes/imports", files=file).json()["primes"] == ["PC-1001", "W/2"]
    prime = client.get("/api/v1/primes").json()[0]["prime"]
    assert (prime["term_years"], prime["aliases"], prime["never_send"]) == (5, {"Surveyor": ["Geomatics Lead"]}, True)
    refused = client.post("/api/v1/primes/imports", files={"file": ("p.json", json.dumps(PRIME | {"term_years": "x"}))})
    assert refused.status_code == 422 and refused.json()["error"].startswith("p.json")


def test_two_people_cannot_overwrite_one_prime(client):
    client.save_prime(term_years=4)
    for seen in (0, 1):
        assert client.post("/api/v1/primes", json={"prime": PRIME, "revision": seen}).status_code == 409


def test_what_is_not_there_is_404(client):
    client.read()
    for path in ("9", "9" * 30, "1/files/0", "1/files/2", "1/files/1/pages/1", "1/history/1", "1/history/" + "9" * 30):
        assert client.get(f"/api/v1/agreements/{path}").status_code == 404


@pytest.mark.parametrize("prime", ["", "PC-9"])
def test_upload_without_its_prime_is_refused(tmp_path, prime):
    with open_desk(tmp_path, prime=False) as client:
        assert "add or import" in client.upload(text_of(), prime=prime).json()["error"]
        assert client.listed() == []
