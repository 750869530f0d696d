"""A tiny BERT with random weights stands in for the pretrained one, which is slow to teach."""

import io
import re
import shutil
import zipfile

import numpy
import pytest
from flowdown.errors import UsageError
from flowdown.evals.learning import fine_tuning
from flowdown.evals.learning.learn import learn_pack
from flowdown.extract.checker import Checker
from flowdown.extract.document import Document
from flowdown.extract.rules.learned.excerpts import Excerpt
from flowdown.extract.rules.learned.network import MOST_TOKENS, Network, network_of
from flowdown.standards import Standard, load_standard
from flowdown.standards.difference import pack_changes
from flowdown.standards.encoder import ABOUT, About, Head, read_encoder
from flowdown.standards.loader import ENCODER_FILE, LEARNED_FILE, SPECIMENS_FOLDER, load_pack
from support.teaching import pack_with

pytestmark = pytest.mark.embedded
torch, transformers = (pytest.importorskip(name) for name in ("torch", "transformers"))

TERM = "warranty_months"
VOCABULARY = """[PAD] [UNK] [CLS] [SEP] [MASK] . a subcontractor stands behind makes good answers for the welds its work
    roof pumps months samples are stored sweeps up""".split()  # noqa: SIM905
WARRANTED, STORED = "subcontractor makes good the roof for 9 months.", "samples are stored for 9 months."


def tiny_bert(hidden=32):
    torch.manual_seed(0)
    sizes = {"hidden_size": hidden, "intermediate_size": hidden, "num_hidden_layers": 2, "num_attention_heads": 4}
    config = transformers.BertConfig(vocab_size=len(VOCABULARY), initializer_range=0.1, **sizes)
    return transformers.BertModel(config, add_pooling_layer=False).eval()


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    tiny_bert().save_pretrained(folder := tmp_path_factory.mktemp("tiny-bert"))
    (folder / "vocab.txt").write_text("\n".join(VOCABULARY))
    return folder


@pytest.fixture(scope="module")
def taught(tmp_path_factory, base):
    folder = pack_with(tmp_path_factory.mktemp("taught"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fine_tuning, "ROUNDS", 20)
        patch.setattr(fine_tuning, "_EASY_SHARE", 1)
        patch.setattr(fine_tuning, "_RATE", 0.003)
        learn_pack(load_pack(folder), print, str(base))
    return folder


@pytest.fixture
def ours(tmp_path, taught):
    return shutil.copytree(taught, tmp_path / "ours")


def read(standard):
    text = "Samples are stored for 5 months.\n\nVendor makes good the roof for 30 months."
    return Checker(standard).check(Document.of_text(text), None).reading[TERM]


@pytest.mark.parametrize(("hidden", "tolerance"), [(32, 0.01), (320, 0.2)], ids=["as floats", "as bytes"])
def test_numpy_gives_the_scores_that_transformers_does(tmp_path, hidden, tolerance):
    model, head = tiny_bert(hidden), torch.nn.Linear(hidden, 2)
    about = About(format=1, base="tiny", attention_heads=4, heads={TERM: Head(meaning="", outcomes=["a figure"])})
    weights = {name: each.numpy() for name, each in (model.state_dict() | head.state_dict(prefix="head.")).items()}
    (path := tmp_path / ENCODER_FILE).write_bytes(fine_tuning.packed(about, VOCABULARY, weights))
    ids = [VOCABULARY.index(word) for word in ["[CLS]", "the", "roof", "[SEP]", "makes", "good", "work", "[SEP]"]]
    with torch.no_grad():
        (scores,) = head(model(torch.tensor([ids]), token_type_ids=torch.tensor([[0] * 4 + [1] * 4])).last_hidden_state)
    network = Network(read_encoder(path))
    sentence, figure = (network.log_odds(Excerpt("the roof", "makes good work", at), TERM) for at in (None, 6))
    assert sentence["a figure"] == pytest.approx(scores[4:, 0].mean().item(), abs=tolerance)
    assert figure[""] == pytest.approx(scores[5, 1].item(), abs=tolerance)


def test_encoder_learns_to_tell_the_term_from_its_look_alike(taught):
    network = network_of((standard := load_standard(taught)).encoder)
    warranted, stored = (network.log_odds(Excerpt("", each, each.index("9")), TERM)[""] for each in (WARRANTED, STORED))
    assert warranted > 0 > stored
    assert read(standard) == 30


def test_excerpt_that_would_be_cut_short_gets_no_score(taught):
    assert network_of(load_standard(taught).encoder).log_odds(Excerpt("", "the " * MOST_TOKENS), TERM) is None


def test_encoder_is_part_of_the_standard_and_names_no_folder_of_its_maker(ours, base):
    before = load_standard(ours)
    (ours / ENCODER_FILE).unlink()
    after = load_standard(ours)
    assert before.hash != after.hash
    assert pack_changes(before, after) == ["the encoder differs"]
    assert before.encoder.about.base == base.name


def test_plain_learn_keeps_the_encoder(ours, taught):
    assert learn_pack(load_pack(ours), print)[0] == [ours / LEARNED_FILE]
    assert load_standard(ours).hash == load_standard(taught).hash


def test_term_that_has_changed_its_meaning_is_not_shown_to_the_encoder(ours):
    (path := ours / "standard.yaml").write_text(path.read_text().replace("the warranty?", "the roof's warranty?"))
    learn_pack(load_pack(ours), print)
    assert (load_standard(ours).encoded, list(load_standard(ours).lessons)) == (set(), [TERM])


def test_stored_standard_never_reads_as_if_it_had_no_encoder(taught, monkeypatch):
    monkeypatch.setattr("flowdown.extract.rules.learned.network._loaded", {})
    standard = load_standard(taught)
    stored = Standard.model_validate_json(standard.model_dump_json(exclude_defaults=True))
    assert stored.hash == standard.hash
    with pytest.raises(UsageError, match="stored without its encoder"):
        read(stored)


def array(value):
    numpy.save(file := io.BytesIO(), value)
    return file.getvalue()


@pytest.mark.parametrize(
    ("member", "content"),
    [
        (ABOUT, b'{"format": 2}'),
        ("vocabulary.txt", b"word"),
        ("head.weight.npy", None),
        ("head.weight.npy", array(numpy.zeros((3, 3)))),
        ("head.bias.npy", array(numpy.array([numpy.nan] * 2))),
        ("head.bias.npy", array(numpy.array([print], dtype=object))),
    ],
    ids=["newer", "vocabulary", "missing", "shape", "not a number", "pickle"],
)
def test_damaged_encoder_is_refused(ours, taught, member, content):
    with zipfile.ZipFile(taught / ENCODER_FILE) as whole, zipfile.ZipFile(ours / ENCODER_FILE, "w") as file:
        for name in whole.namelist():
            if (kept := content if name == member else whole.read(name)) is not None:
                file.writestr(name, kept)
    with pytest.raises(UsageError, match=r"encoder\.npz: it is damaged, or from a newer Flowdown; delete it"):
        read(load_standard(ours))


def test_base_that_is_no_bert_is_refused_and_nothing_is_lost(ours, taught, base, tmp_path):
    other = shutil.copytree(base, tmp_path / "other")
    (other / "config.json").write_text('{"model_type": "gpt2"}')
    with pytest.raises(UsageError, match=rf"{re.escape(str(other))}: cannot be fine-tuned \(it is no BERT"):
        learn_pack(load_pack(ours), print, str(other))
    assert load_standard(ours).hash == load_standard(taught).hash


def test_too_few_specimens_make_no_encoder(tmp_path, base):
    with pytest.raises(UsageError, match="no term is marked often enough"):
        learn_pack(load_pack(pack_with(tmp_path, count=20)), print, str(base))
    assert sorted(path.name for path in tmp_path.iterdir()) == [SPECIMENS_FOLDER, "standard.yaml"]
