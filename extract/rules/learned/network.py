"""Runs a pack's encoder, a small BERT, in numpy. Each excerpt goes through alone, so no other can change its scores."""

import io
import math
import threading
from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from typing import Any

from ....errors import UsageError
from ....standards.encoder import DAMAGE, Encoder, damaged, rows_of
from .excerpts import Excerpt

MOST_TOKENS = 320
VOCABULARY = "vocabulary.txt"
WORDS, HEAD = "embeddings.word_embeddings.weight", "head"
_POSITIONS = "embeddings.position_embeddings.weight"
# A matrix is stored as bytes, beside the size of one step in each of its rows.
STEPS = ".steps"

_in_turn = threading.RLock()
_loaded: dict[str, "Network"] = {}


def network_of(encoder: Encoder) -> "Network":
    with _in_turn:
        if encoder.sha256 not in _loaded:
            if not encoder.content:
                raise UsageError("this standard was stored without its encoder; load it from its pack to read with it")
            try:
                _loaded[encoder.sha256] = Network(encoder)
            except (*DAMAGE, TypeError, IndexError):
                raise damaged(encoder.path) from None
        return _loaded[encoder.sha256]


def tokeniser_for(vocabulary: Sequence[str]) -> Any:
    return import_module("tokenizers").BertWordPieceTokenizer({token: at for at, token in enumerate(vocabulary)})


def token_of(tokens: Any, at: int) -> int:
    """The one that holds a character of the sentence, or the next."""
    within = (index for index, part in enumerate(tokens.sequence_ids) if part == 1)
    ends = [end for _, end in tokens.offsets]
    return next((index for index in within if ends[index] > at), len(tokens) - 1)


class Network:
    def __init__(self, encoder: Encoder) -> None:
        self._numpy = numpy = import_module("numpy")
        self._about, self._rows = encoder.about, rows_of(encoder.about.heads)
        with numpy.load(io.BytesIO(encoder.content), allow_pickle=False) as file:
            self._tokeniser = tokeniser_for(file[VOCABULARY].decode().split("\n"))
            # Most of the words are never looked up, and stay as bytes.
            self._words, self._word_steps = file[WORDS], file[WORDS + STEPS]
            names = [name for name in file if name.endswith((".weight", ".bias")) and name != WORDS]
            self._weights = {name: file[name] * file.get(name + STEPS, numpy.float32(1)) for name in names}
        self._layers = sum(name.endswith("query.bias") for name in names)
        self._pools = import_module("threadpoolctl").ThreadpoolController()
        self._scored = lru_cache(maxsize=2048)(self._score)
        _, trial = self._score("", "a")
        fits = trial.shape[1] == len(self._rows) and len(self._words) >= self._tokeniser.get_vocab_size()
        fits = fits and len(self._weights[_POSITIONS]) >= MOST_TOKENS and len(self._word_steps) == len(self._words)
        if not fits or not all(numpy.isfinite(each).all() for each in (trial, self._word_steps)):
            raise ValueError("its parts do not fit together")

    def log_odds(self, excerpt: Excerpt, name: str) -> dict[str, float] | None:
        """Of each outcome of a sentence against doing nothing; or, under "", of a figure's being the term's.

        None for an excerpt that is too long to be read whole.
        """
        tokens, scores = self._scored(excerpt.context, excerpt.sentence)
        if scores is None:
            return None
        if excerpt.at is not None:
            return {"": round(float(scores[token_of(tokens, excerpt.at), self._rows[name, None]]), 2)}
        sentence = scores[tokens.type_ids.index(1) :].mean(axis=0)
        return {each: round(float(sentence[self._rows[name, each]]), 2) for each in self._about.heads[name].outcomes}

    def _score(self, context: str, sentence: str) -> tuple[Any, Any]:
        tokens = self._tokeniser.encode(context, sentence)
        if len(tokens) > MOST_TOKENS:
            return None, None
        # On matrices so small, more threads mostly spin, and take the cores from an engine on the CPU.
        with _in_turn, self._pools.limit(limits=1, user_api="blas"):
            return tokens, self._forward(tokens)

    def _forward(self, tokens: Any) -> Any:
        weights = self._weights
        state = self._words[tokens.ids] * self._word_steps[tokens.ids]
        state += weights[_POSITIONS][: len(tokens)]
        state += weights["embeddings.token_type_embeddings.weight"][tokens.type_ids]
        state = self._normalised("embeddings", state)
        for layer in (f"encoder.layer.{number}" for number in range(self._layers)):
            state += self._linear(f"{layer}.attention.output.dense", self._attended(f"{layer}.attention.self", state))
            state = self._normalised(f"{layer}.attention.output", state)
            state += self._linear(
                f"{layer}.output.dense", self._gelu(self._linear(f"{layer}.intermediate.dense", state))
            )
            state = self._normalised(f"{layer}.output", state)
        return self._linear(HEAD, state)

    def _attended(self, name: str, state: Any) -> Any:
        query, key, value = (
            self._linear(f"{name}.{part}", state).reshape(len(state), self._about.attention_heads, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(1, 2) / math.sqrt(key.shape[-1])
        shares = self._numpy.exp(scores - scores.max(axis=-1, keepdims=True))
        return (shares @ value / shares.sum(axis=-1, keepdims=True)).swapaxes(0, 1).reshape(state.shape)

    def _linear(self, name: str, state: Any) -> Any:
        return state @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _normalised(self, name: str, state: Any) -> Any:
        state = state - state.mean(axis=-1, keepdims=True)
        state /= self._numpy.sqrt((state * state).mean(axis=-1, keepdims=True) + 1e-12)
        return state * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]

    def _gelu(self, state: Any) -> Any:
        return state * (1 + self._numpy.tanh(math.sqrt(2 / math.pi) * state * (1 + 0.044715 * state * state))) / 2
