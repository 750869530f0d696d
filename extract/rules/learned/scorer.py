"""The word weights and the encoder, on one term. They err in different places, so their log-odds are added up."""

import math
from collections.abc import Mapping

from ....standards import Standard
from ....standards.learned import Weights
from .features import Features, chances_from
from .network import network_of

_WORDS_COUNT, _ENCODER_COUNTS = 0.5, 0.7
# The encoder is slow. Asked about every place, it read no better.
WORTH_ENCODING = 0.001


class Scorer:
    def __init__(self, standard: Standard, name: str) -> None:
        self._name, self._lesson = name, standard.lessons[name]
        self._encoder = standard.encoder if name in standard.encoded else None

    def of_sentence(self, features: Features) -> dict[str, float]:
        return self._chances(features, self._lesson.sentence)

    def of_figure(self, features: Features, *, by_words_alone: bool = False) -> float:
        if by_words_alone:
            return features.chance(self._lesson.figure)
        return self._chances(features, {"": self._lesson.figure})[""]

    def _chances(self, features: Features, outcomes: Mapping[str, Weights]) -> dict[str, float]:
        by_words = features.log_odds(outcomes)
        if not self._encoder or sum(map(math.exp, by_words.values())) < WORTH_ENCODING:
            return chances_from(by_words)
        encoded = network_of(self._encoder).log_odds(features.excerpt, self._name) or {}
        both = {
            each: _WORDS_COUNT * by_words[each] + _ENCODER_COUNTS * encoded[each] for each in encoded.keys() & by_words
        }
        return chances_from(by_words | both)
