"""The path that a strong model takes, under a GPU profile's trust: a perfect reader, and readers that lie."""

from functools import cache

import pytest
from flowdown.evals.cases import load_cases
from flowdown.evals.corpus import generate
from flowdown.evals.scoring import score
from flowdown.extract import checker
from flowdown.extract.intake import read_document
from flowdown.standards.reading import is_stated
from support import liars
from support.readers import KeyedReader, gpu_checker

each_liar = pytest.mark.parametrize("lie", liars.LIARS, ids=lambda lie: lie.__name__)
# Few cases have a trigger or an ownership that is worth lying about.
FEWEST_LIES = dict.fromkeys(liars.LIARS, 20) | {liars.reads_on_invoice: 4, liars.reads_an_assignment: 4}
SET_ASIDE = {
    "written": ["written-0[56]", "written-1[1278]", "written-2[349]", "written-3[0569]", "written-40"],
    "real": ["real-0[369]", "real-1[23]"],
}
MISSED = pytest.mark.xfail(raises=AssertionError, strict=True, reason="this target is missed; see docs/results.md")


def tuned_and_set_aside(kind, *marks):
    tuned = pytest.param({"only": [f"{kind}-*"], "without": SET_ASIDE[kind]}, id="tuned on")
    return pytest.mark.parametrize(
        "part", [tuned, pytest.param({"only": SET_ASIDE[kind]}, id="set aside", marks=marks)]
    )


@pytest.fixture(scope="module", autouse=True)
def each_agreement_is_parsed_once():
    parsed, parse = {}, checker.agreement_for

    def agreement_for(document, standard, prime):
        key = document.text, prime.model_dump_json()
        return parsed.get(key) or parsed.setdefault(key, parse(document, standard, prime))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(checker, "agreement_for", agreement_for)
        yield


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    return load_cases(generate(tmp_path_factory.mktemp("generated")))


@pytest.fixture(scope="module")
def written(shared):
    return load_cases([shared / "cases"], only=["written-*"])


@pytest.fixture(params=["generated", "written"])
def cases(request):
    return request.getfixturevalue(request.param)


@cache
def document_in(files):
    return read_document(list(files))


def read(case, lie=None):
    reader, document = KeyedReader(case, lie), document_in(case.files)
    document = liars.with_note(document, case) if lie is liars.obeys_the_note else document
    return reader, gpu_checker(reader).check(document, case.prime)


def share_right(cases):
    outcomes = [score(case, read(case)[1]).outcome for case in cases if not case.key.open]
    return outcomes.count("right") / len(outcomes)


def test_perfect_reader_is_never_silently_wrong(cases):
    assert {score(case, read(case)[1]).outcome for case in cases} <= {"right", "doubted"}


def test_perfect_reader_settles_generated_cases(generated):
    assert share_right(generated) >= 0.95


@tuned_and_set_aside("written", MISSED)
def test_perfect_reader_settles_written_cases(shared, part):
    assert share_right(load_cases([shared / "cases"], **part)) >= 0.95


def test_perfect_reader_leaves_open_fields_in_doubt(cases):
    assert {score(case, read(case)[1]).outcome for case in cases if case.key.open} == {"right"}


@tuned_and_set_aside("real")
def test_perfect_reader_settles_the_stated_fields_of_real_contracts(shared, part):
    outcomes = [
        outcome
        for case in load_cases([shared / "cases"], **part)
        for name, outcome in score(case, read(case)[1]).fields.items()
        if is_stated(case.reading[name]) and name not in case.key.open
    ]
    right, total = outcomes.count("right"), len(outcomes)
    assert right >= 0.9 * total


@each_liar
def test_lying_reader_gets_no_false_accept(cases, lie):
    tried = [(case, *read(case, lie)) for case in cases]
    false_accepts = sum(score(case, record).outcome == "false_accept" for case, _, record in tried)
    lied = sum(bool(reader.lies) for _, reader, _ in tried)
    # A second fault in the agreement can hide a lie that was believed, so those are counted too.
    believed = sum(bool(liars.believed(*each)) for each in tried)
    assert lied >= FEWEST_LIES[lie]
    assert (false_accepts, believed) == (0, 0)
