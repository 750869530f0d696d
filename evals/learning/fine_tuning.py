"""Fine-tunes a small pretrained BERT on the examples that the word weights learned from, and packs it as bytes."""

import io
import random
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

from ...errors import UsageError
from ...extract.rules.learned.network import HEAD, MOST_TOKENS, STEPS, VOCABULARY, WORDS, token_of, tokeniser_for
from ...extract.rules.learned.scorer import WORTH_ENCODING
from ...serve.checkpoints import fetch_checkpoint
from ...standards.encoder import ABOUT, About, Head, rows_of
from ...standards.learned import Lesson
from .examples import Examples

ROUNDS = 4
_BATCH, _SORTED_TOGETHER = 32, 1600  # sentences
_RATE, _HEAD_RATE, _WARMING = 1.5e-4, 2e-3, 0.06
# The share, in each round, of the sentences that state nothing and that the word weights know it of.
_EASY_SHARE = 0.1
# Steps on each side of zero. Fewer make a smaller file.
_LEVELS, _WORD_LEVELS = 63, 31


@dataclass
class _Sentence:
    """A label is a figure's token or None for the whole, the rows that compete, and which wins: 0 for none of them."""

    tokens: Any
    labels: list[tuple[int | None, list[int], int]] = field(default_factory=list[tuple[int | None, list[int], int]])
    is_hard: bool = False


class FineTuning:
    """The base is loaded at once, so that a wrong one is refused before the long work."""

    def __init__(self, base: str) -> None:
        try:
            self._torch, transformers = import_module("torch"), import_module("transformers")
        except ImportError as fault:
            raise UsageError(f"--encoder needs {fault.name}; run `pip install 'flowdown[embedded]'`") from None
        folder = fetch_checkpoint(base)
        self._base = base if folder != Path(base).expanduser().absolute() else folder.name
        transformers.logging.disable_progress_bar()
        transformers.logging.set_verbosity_error()
        try:
            config = transformers.AutoConfig.from_pretrained(folder)
            if config.model_type != "bert" or config.max_position_embeddings < MOST_TOKENS:
                raise ValueError(f"it is no BERT of {MOST_TOKENS} positions or more")
            self._vocabulary = (folder / "vocab.txt").read_text(encoding="utf-8").rstrip("\n").split("\n")
            self._tokeniser = tokeniser_for(self._vocabulary)
            config.update({"hidden_act": "gelu_pytorch_tanh", "attention_probs_dropout_prob": 0.0})
            self._model = transformers.BertModel.from_pretrained(folder, config=config, add_pooling_layer=False).float()
        except Exception as fault:  # transformers and safetensors raise from several unrelated families.
            cure = "give a small BERT with its vocab.txt, such as sentence-transformers/all-MiniLM-L6-v2"
            raise UsageError(f"{folder}: cannot be fine-tuned ({fault!s:.200}); {cure}") from None

    def encoder_file(
        self, examples: Mapping[str, Examples], lessons: Mapping[str, Lesson], say: Callable[[str], None]
    ) -> bytes:
        heads = {name: Head(meaning=e.meaning, outcomes=list(e.sentence)) for name, e in lessons.items() if e.sentence}
        if not heads:
            raise UsageError("no term is marked often enough to teach an encoder; add specimens, or leave it out")
        config, rows = self._model.config, rows_of(heads)
        head = self._torch.nn.Linear(config.hidden_size, len(rows))
        self._torch.nn.init.zeros_(head.weight)
        self._torch.nn.init.constant_(head.bias, -3)
        sentences = self._sentences({name: examples[name] for name in heads}, lessons, rows)
        self._train(head, _batches(sentences), say)
        weights = self._model.state_dict() | head.state_dict(prefix=f"{HEAD}.")
        about = About(format=1, base=self._base, attention_heads=config.num_attention_heads, heads=heads)
        return packed(about, self._vocabulary, {name: each.numpy() for name, each in weights.items()})

    def _sentences(
        self,
        examples: Mapping[str, Examples],
        lessons: Mapping[str, Lesson],
        rows: Mapping[tuple[str, str | None], int],
    ) -> list[_Sentence]:
        found: dict[tuple[str, str], _Sentence] = {}
        for name, each in examples.items():
            outcomes = [None, *lessons[name].sentence]
            for features, outcome in (*each.sentences, *each.figures):
                excerpt = features.excerpt
                if (text := (excerpt.context, excerpt.sentence)) not in found:
                    found[text] = _Sentence(self._tokeniser.encode(*text))
                sentence = found[text]
                if excerpt.at is None:
                    sentence.labels.append((None, [rows[name, e] for e in outcomes[1:]], outcomes.index(outcome)))
                    chance = sum(features.chances(lessons[name].sentence).values())
                else:
                    sentence.labels.append((token_of(sentence.tokens, excerpt.at), [rows[name, None]], bool(outcome)))
                    chance = features.chance(lessons[name].figure)
                sentence.is_hard |= outcome is not None or chance >= 2 * WORTH_ENCODING
        return [each for each in found.values() if len(each.tokens) <= MOST_TOKENS]

    def _train(self, head: Any, batches: Sequence[Sequence[_Sentence]], say: Callable[[str], None]) -> None:
        """The words keep their pretrained places, so that those which no specimen holds still lie near their kin."""
        torch, model, count = self._torch, self._model, len(batches)
        torch.manual_seed(0)
        model.train().embeddings.word_embeddings.requires_grad_(False)
        tuned = [each for each in model.parameters() if each.requires_grad]
        groups = [{"params": tuned, "lr": _RATE}, {"params": head.parameters(), "lr": _HEAD_RATE}]
        optimiser = torch.optim.AdamW(groups, fused=True)

        def pace(step: int) -> float:
            return min((step + 1) / _WARMING, (count - step) / (1 - _WARMING), count) / count

        schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, pace)
        for step, batch in enumerate(batches):
            if step % max(1, count // 10) == 0:
                say(f"Fine-tuning the encoder: step {step + 1:,} of {count:,}")
            self._loss(head, batch).backward()
            torch.nn.utils.clip_grad_norm_(tuned, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()

    def _loss(self, head: Any, batch: Sequence[_Sentence]) -> Any:
        torch = self._torch

        def padded(lists: Sequence[Sequence[int]], filler: int = 0) -> Any:
            longest = max(map(len, lists))
            return torch.tensor([[*each, *[filler] * (longest - len(each))] for each in lists])

        ids, parts = padded([e.tokens.ids for e in batch]), padded([e.tokens.type_ids for e in batch])
        mask = padded([each.tokens.attention_mask for each in batch])
        scores = head(self._model(input_ids=ids, token_type_ids=parts, attention_mask=mask).last_hidden_state)
        whole = (scores * parts[..., None]).sum(1, keepdim=True) / parts.sum(1)[:, None, None]
        labels = [(index, *label) for index, each in enumerate(batch) for label in each.labels]
        places = [[each[0] for each in labels], [-1 if each[1] is None else each[1] for each in labels]]
        rows = padded([each[2] for each in labels], -1)
        chosen = torch.cat([scores, whole], 1)[*places].gather(1, rows.clamp(min=0)).masked_fill(rows < 0, -1e4)
        against_nothing, truth = torch.nn.functional.pad(chosen, (1, 0)), torch.tensor([int(e[3]) for e in labels])
        return torch.nn.functional.cross_entropy(against_nothing, truth, reduction="sum") / _BATCH


def _batches(sentences: Sequence[_Sentence]) -> list[list[_Sentence]]:
    draws = random.Random(0)

    def one_round() -> Iterator[list[_Sentence]]:
        """Sentences of like length go together, which spares the padding."""
        drawn = [each for each in sentences if each.is_hard or draws.random() < _EASY_SHARE]
        draws.shuffle(drawn)
        for start in range(0, len(drawn), _SORTED_TOGETHER):
            alike = sorted(drawn[start : start + _SORTED_TOGETHER], key=lambda each: len(each.tokens))
            yield from (alike[at : at + _BATCH] for at in range(0, len(alike), _BATCH))

    rounds = [list(one_round()) for _ in range(ROUNDS)]
    return [batch for each in rounds for batch in draws.sample(each, len(each))]


def packed(about: About, vocabulary: Sequence[str], weights: Mapping[str, Any]) -> bytes:
    numpy, content = import_module("numpy"), io.BytesIO()
    arrays = dict(weights)
    for name, matrix in weights.items():
        if matrix.ndim == 2 and matrix.size > 100_000:
            steps = abs(matrix).max(axis=1, keepdims=True).clip(1e-8) / (_WORD_LEVELS if name == WORDS else _LEVELS)
            arrays |= {name: numpy.rint(matrix / steps).astype("int8"), name + STEPS: steps}
    arrays.setdefault(WORDS + STEPS, numpy.ones((len(arrays[WORDS]), 1), "float32"))
    numpy.savez_compressed(content, **arrays)
    with zipfile.ZipFile(content, "a") as file:
        for name, text in {ABOUT: about.model_dump_json(indent=2), VOCABULARY: "\n".join(vocabulary)}.items():
            file.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return content.getvalue()
