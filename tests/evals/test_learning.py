import json
import re

import pytest
from flowdown.errors import UsageError
from flowdown.evals.cases import load_cases
from flowdown.evals.clauses import read_clauses
from flowdown.evals.learning.learn import HELD_OUT_FOLDER, digest_of, learn_pack, scores, with_learned
from flowdown.evals.learning.specimens import load_specimens
from flowdown.extract.checker import Checker
from flowdown.extract.document import Document
from flowdown.extract.intake import read_document
from flowdown.standards import load_standard
from flowdown.standards.difference import pack_changes
from flowdown.standards.loader import LEARNED_FILE, SHIPPED, SPECIMENS_FOLDER, load_pack
from support.packs import copy_of
from support.teaching import HEAD, pack_with, specimen

STANDARD = load_standard()
SHIPPED_SPECIMENS = SHIPPED / STANDARD.id / SPECIMENS_FOLDER


def learn(folder):
    said = []
    (path,), table = learn_pack(load_pack(folder), said.append)
    return path, table, said


def read(folder, text):
    return Checker(load_standard(folder)).check(Document.of_text(text), None).reading["warranty_months"]


def test_term_with_no_cues_is_learned_from_specimens_alone(tmp_path):
    text = "Cores are stored for 5 months.\n\nVendor makes good the paving for 30 months."
    assert read(pack_with(tmp_path), text) is None
    learn(tmp_path)
    assert read(tmp_path, text) == 30


def test_specimens_that_are_held_out_are_scored_and_never_learned(tmp_path):
    path, table, _ = learn(pack_with(tmp_path))
    before = path.read_bytes()
    (tmp_path / SPECIMENS_FOLDER / HELD_OUT_FOLDER / "new.txt").write_text(specimen("answers for", "the doors", 7))
    _, scored, _ = learn(tmp_path)
    assert (table, path.read_bytes()) == (None, before)
    assert scored.rows[0][:2] == ["warranty_months", "0 → 1"]


def test_term_with_few_specimens_is_left_to_its_cues(tmp_path):
    *_, said = learn(pack_with(tmp_path, count=20))
    assert "warranty_months is marked 20 times, and 100 are needed" in said[-1]
    assert load_standard(tmp_path).lessons == {}


def test_what_is_learned_is_part_of_the_standard(tmp_path):
    before = load_standard(pack_with(tmp_path))
    learn(tmp_path)
    after = load_standard(tmp_path)
    assert after.hash != before.hash
    assert pack_changes(before, after) == ["what was learned of warranty_months differs"]


def test_file_that_never_marks_a_term_teaches_nothing_of_it(tmp_path):
    path, *_ = learn(pack_with(tmp_path))
    before = json.loads(path.read_text())["lessons"]
    dropped = f"terms: deposit_usd\n{HEAD}Vendor makes good the roof for 9 months, for $90 down. [[deposit_usd=90]]\n"
    (tmp_path / SPECIMENS_FOLDER / "other.txt").write_text(dropped, encoding="utf-16")
    learn(tmp_path)
    assert json.loads(path.read_text())["lessons"] == before


def test_specimens_outside_the_pack_are_refused(tmp_path):
    (outside := tmp_path / "outside.txt").write_text(specimen("makes good", "the roof", 9))
    (pack_with(tmp_path / "ours") / SPECIMENS_FOLDER / "link.txt").symlink_to(outside)
    with pytest.raises(UsageError, match="a link that leaves the pack"):
        learn(tmp_path / "ours")


def test_frozen_pack_learns_nothing(tmp_path):
    load_pack(pack_with(tmp_path)).freeze()
    with pytest.raises(UsageError, match="is frozen; raise the version"):
        learn(tmp_path)
    assert not (tmp_path / LEARNED_FILE).exists()


@pytest.mark.parametrize(
    ("text", "line", "cure"),
    [
        (f"{HEAD}Good for a year. [[warranty=12]]\n", 4, "use one of: warranty_months"),
        (f"{HEAD}Good for a year. [[warranty_months=a year]]\n", 4, "give a plain number"),
        (f"{HEAD}Good for a year. [[warranty_months]]\n", 4, "write [[TERM=VALUE]]"),
        (f"{HEAD}Good for a year. [[warranty_months=12]\n", 4, "end it with ]]"),
        (f"{HEAD}[[warranty_months=12]] Good for a year.\n", 4, "put it after the sentence"),
        ("=====\nfirm: Alder\nGood for a year.\n", 1, "put a line of ----- first"),
        ("=====\nvendor: Alder\n-----\n", 2, "one of: firm, client, skip"),
        ("=====\n-----\nGood for a year.\n", 1, 'add a line "firm: NAME"'),
    ],
)
def test_faulty_specimen_is_refused_with_its_line_and_nothing_is_lost(tmp_path, text, line, cure):
    (pack_with(tmp_path) / LEARNED_FILE).write_text(earlier := '{"format": 1, "specimens": "", "lessons": {}}')
    (tmp_path / SPECIMENS_FOLDER / "bad.txt").write_text(text)
    with pytest.raises(UsageError, match=rf"bad\.txt, line {line}: .*{re.escape(cure)}"):
        learn(tmp_path)
    assert (tmp_path / LEARNED_FILE).read_text() == earlier


@pytest.mark.parametrize("damage", ["", "{", '{"format": 2}', '{"format": 1, "specimens": "", "lessons": {"a": 1}}'])
def test_damaged_weights_are_refused(tmp_path, damage):
    (pack_with(tmp_path) / LEARNED_FILE).write_text(damage)
    with pytest.raises(UsageError, match=r"learned\.json: it is damaged, or from a newer Flowdown; delete it"):
        load_standard(tmp_path)


def test_weights_that_name_no_outcome_of_their_term_are_refused(tmp_path):
    path, *_ = learn(pack_with(tmp_path))
    data = json.loads(path.read_text())
    data["lessons"]["warranty_months"]["sentence"]["accept"] = {"always": 900}
    path.write_text(json.dumps(data))
    with pytest.raises(UsageError, match=r"learned\.json: it is damaged"):
        load_standard(tmp_path)


def test_copy_of_a_pack_keeps_what_it_learned_and_can_learn_more(tmp_path):
    copy = copy_of(tmp_path / "ours")
    assert load_standard(copy).lessons == STANDARD.lessons != {}
    assert digest_of(load_specimens(copy / SPECIMENS_FOLDER, STANDARD)) == STANDARD.learned.specimens


def test_no_specimen_shares_a_run_of_words_with_what_is_scored(shared):
    """Whoever writes a stock clause may recall it whole, and the weights would then have met the case."""

    def runs(text):
        words = re.findall(r"[a-z0-9]+", text.lower())
        return {tuple(words[at : at + 12]) for at in range(len(words) - 11)}

    cases = load_cases([shared / "cases"], only=["written-*", "real-*", "file-01-*"])
    texts = [read_document(list(case.files)).text for case in cases]
    texts += [clause.text for clause in read_clauses(shared / "clauses" / "clauses.jsonl")]
    scored = set().union(*map(runs, texts))
    folders = (SHIPPED_SPECIMENS, SHIPPED_SPECIMENS / HELD_OUT_FOLDER)
    specimens = [each for folder in folders for each in load_specimens(folder, STANDARD)]
    assert [each.firm for each in specimens if runs(each.text) & scored] == []


def test_shipped_weights_read_unseen_agreements_better_than_the_cues_alone():
    """It also fails where the features have changed, and the pack has not learned again."""
    held_out = load_specimens(SHIPPED_SPECIMENS / HELD_OUT_FOLDER, STANDARD)
    totals = scores(held_out, with_learned(STANDARD, None), STANDARD).rows[-1][1:]
    right, doubted, wrong, too_mild = ([int(count) for count in cell.split(" → ")] for cell in totals)
    assert right[1] >= 0.88 * (right[1] + doubted[1] + wrong[1]) > right[0]
    assert (wrong[1] < wrong[0] / 3, too_mild[1] < too_mild[0] / 3) == (True, True)
