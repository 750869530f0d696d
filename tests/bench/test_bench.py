import json
import os
import threading
import time
from dataclasses import replace
from pathlib import Path

import platformdirs
import pytest
from flowdown.errors import UsageError
from flowdown.evals.bench import contenders
from flowdown.evals.bench.client import MOST_BYTES, batch_memory
from flowdown.evals.bench.peer_reading import Found, record_of
from flowdown.evals.bench.peers import example, peers_environment
from flowdown.evals.bench.results import Result, Setup, stored
from flowdown.evals.bench.running import Bench, run_bench
from flowdown.evals.bench.tables import bench_tables
from flowdown.evals.bench.tap import Exchange, Tap
from flowdown.evals.cases import load_cases
from flowdown.evals.corpus import generate
from flowdown.evals.scoring import Score
from flowdown.standards import load_standard
from support.bench_server import BenchServer
from support.fake_server import FakeServer

CACHE = os.environ.get("FLOWDOWN_CACHE") or str(platformdirs.user_cache_path("flowdown"))
OWN = ["flowdown", "limit", "whole-record"]


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    return [case for case in load_cases(generate(tmp_path_factory.mktemp("cases"), count=6)) if not case.key.open][:3]


@pytest.fixture
def server(cases):
    with BenchServer(cases) as running:
        yield running


@pytest.fixture
def bench(cases, server, tmp_path):
    folders = [case.files[0].parent for case in cases]
    return Bench(OWN, folders, agreements=3, endpoint=server.url, out=tmp_path / "bench")


def run(bench, **changes):
    return run_bench(replace(bench, **changes), lambda _: None)


def result(bench, name):
    return stored(bench.out / f"{name}.json", Result)


def test_no_contender_gains_from_the_cache_of_another(bench, server):
    run(bench)
    run(bench, contenders=["flowdown"], again=True)
    assert len({body["cache_salt"] for body in server.bodies}) == 4


def test_the_limit_repeats_flowdowns_own_calls(bench):
    run(bench)
    ours, limit = (sorted(json.dumps(each.body) for each in result(bench, name).timed) for name in OWN[:2])
    assert ours
    assert ours == limit


def test_warm_calls_take_their_prefix_from_the_cache_whatever_the_prime(bench):
    run(bench, contenders=["flowdown"])
    ours = result(bench, "flowdown")
    assert stored(bench.out / "setup.json", Setup).primes > 1
    assert len({each.prefix for each in ours.timed if "[1]" in each.body["messages"][-1]["content"]}) == 1
    assert len(ours.prefix_shares) >= 3
    assert min(ours.prefix_shares) >= 0.9


def test_prefix_share_shows_a_miss_and_leaves_out_cold_calls():
    class Counting:
        count_tokens = staticmethod(len)

    body = {"messages": [{"role": "system", "content": "x" * 100}]}
    calls = [Exchange(body=body, warm_up=False, cached_tokens=cached) for cached in (0, 0, 96, 128, None)]
    assert contenders.prefix_shares(calls, Counting()) == [0, 0.96, 1]


def test_a_bench_resumes_and_a_new_timing_of_flowdown_drops_its_limit(bench, server):
    first = run(bench)
    server.bodies.clear()
    assert run(bench) == first
    assert not server.bodies
    run(bench, contenders=["flowdown"], again=True)
    assert result(bench, "limit") is None


def test_figures_of_different_set_ups_are_never_mixed(bench, server):
    run(bench, contenders=["flowdown"])
    with pytest.raises(UsageError, match="differs in its cases"):
        run(bench, agreements=2)
    server.model = "another-27b"
    with pytest.raises(UsageError, match="differs in its model"):
        run(bench)


def test_every_contender_gets_the_same_concurrency():
    body = {"messages": [{"content": "a"}], "response_format": {"json_schema": {"schema": {}}}}
    with FakeServer(lambda _: time.sleep(0.05) or {}) as server:
        tap = Tap(server.url, 2)
        threads = [threading.Thread(target=tap.complete, args=[body], kwargs={"warm_up": False}) for _ in range(8)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    assert len(server.bodies) == 8
    assert server.most_in_flight <= 2


def test_transformers_runs_only_while_no_server_does(bench, server, monkeypatch):
    class InProcess:
        identity = type("Identity", (), {"context_tokens": 8192})
        count_tokens = staticmethod(lambda text: 1)

        def __init__(self, model):
            pass

        def ask(self, requests):
            from flowdown.serve import Call, Reply

            return [Reply(answers=(), call=Call(model="m", error="truncated")) for _ in requests]

    monkeypatch.setattr("flowdown.serve.embedded.EmbeddedEngine", InProcess)
    monkeypatch.setattr("flowdown.evals.bench.running.find_gpu", lambda: None)
    server.model = "SmolLM2-135M-Instruct-W8A8"
    both = ["flowdown", "transformers"]
    assert "a model server is running" in run(bench, contenders=both)[0].note
    assert result(bench, "transformers") is None
    server.stop()
    run(bench, contenders=both)
    assert result(bench, "transformers").agreements == 1


def test_targets_use_the_faster_peer_and_never_invent_a_figure(bench):
    run(bench, contenders=["flowdown"])

    def timed(seconds, outcome):
        return Result(agreements=1, seconds=seconds, scores={"a": Score(outcome=outcome)}, exchanges=[])

    results = {"flowdown": timed(10, "right"), "langextract": timed(90, "failed"), "contextgem": timed(19, "right")}
    rows = bench_tables(stored(bench.out / "setup.json", Setup), results, {})[2].rows
    assert rows[0] == ["the faster peer (contextgem, of those run)", "1.9×", "2×", "5×", "missed"]
    assert [row[-1] for row in rows[1:]] == ["missed", *["not measured"] * 4]


def test_what_a_peer_extracts_is_converted_and_a_conflict_is_a_doubt(cases):
    found = [Found(**each) for each in example()["found"]]
    record = record_of(found, load_standard(), cases[0].prime)
    assert (record.reading.records_retention_months, record.reading.expense_markup_pct) == (48, 0)
    assert record.reading.rate_lines[0].rate_usd == 70
    twice = record_of([*found, Found(term="payment_days", text="60 days")], load_standard(), cases[0].prime)
    assert "payment_days" in {each.field for each in twice.doubts} - {each.field for each in record.doubts}


@pytest.mark.parametrize("peer", ["langextract", "contextgem"])
def test_a_real_peer_with_a_perfect_model_gets_every_agreement_right(bench, server, peer, tmp_path, monkeypatch):
    monkeypatch.setenv("FLOWDOWN_CACHE", str(tmp_path / "cache"))
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / "engines").symlink_to(Path(CACHE, "engines"))
    if not peers_environment().installed:
        pytest.skip("LangExtract and ContextGem are not installed; `make bench` installs them")
    run(bench, contenders=[peer], max_tokens=777)
    assert result(bench, peer).right == 3
    assert [body["max_tokens"] for body in server.bodies] == [1, 777, 777, 777]


def test_the_clients_memory_is_measured_on_the_real_command():
    assert 20_000_000 < batch_memory(12) < MOST_BYTES
