"""A standard, as data: its terms, its rules and its verdicts."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from .clauses import Clause
from .conditions import Condition
from .cues import Cues
from .derived import Derived
from .digest import digest
from .encoder import Encoder
from .fields import Format, Name, PrimeField, Quantity, Strict, Typed, Version, shaped
from .learned import Learned, Lesson

PRIME = "prime."
LIMIT = "limit"
PLACEHOLDER = re.compile(r"\{([a-z][a-z0-9_.]*)\}")


class Wording(Strict):
    """Other words for a question, and for any of its options."""

    question: str
    options: dict[Name, str] = {}


class Term(Typed):
    """Something that an agreement states.

    A reader is asked the `question`. Silence is tested as `silence_counts_as` where that is given. A value is in doubt
    while the term that it `needs` is silent. In a questionnaire, `adapted` rewords it for an answer given earlier.
    """

    kind: Literal["party", "period", "amount", "percent", "choice", "rates"]  # pyright: ignore[reportIncompatibleVariableOverride]
    question: str
    silence_counts_as: Quantity | None = None
    needs: Name | None = None
    cues: Cues = Cues()
    adapted: dict[Name, Wording] = {}

    @property
    def meaning(self) -> str:
        return digest([self.kind, self.unit, sorted(self.options), self.question.split()])[:16]


class Rule(Strict):
    """A deficiency. In `requires`, `{NAME}` stands for the value of that field, and `{limit}` for the rule's figure."""

    title: str
    severity: Name
    when: Condition
    requires: str = ""
    reason: str = ""
    reference: str = ""
    categories: list[Name] = []

    @property
    def figures(self) -> list[tuple[str, Decimal]]:
        """Each limit that is written as a number, with the field that it limits."""
        return [(test.term, test.limit) for test in self.when.tests() if test.term and isinstance(test.limit, Decimal)]


class Questionnaire(Strict):
    """A person answers the terms, and silence is a doubt. The answer to `wording_follows` picks the adapted wording."""

    wording_follows: Name | None = None


class Count(Strict):
    severity: Name
    at_least: int = Field(ge=1)


class Verdict(Strict):
    """A step of the cascade, from worst to best. The first whose count is reached wins; the last has no count."""

    action: Name
    meaning: str
    when: Count | None = None


class Unsure(Strict):
    """What stands in for the last, best verdict while there is a doubt, and for those that it `also_replaces`."""

    action: Name
    meaning: str
    also_replaces: list[Name] = []


class Standard(Strict):
    format: Format
    id: Annotated[
        str, shaped(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}", "use letters, digits, dots and dashes, with no space")
    ]
    version: Version
    title: str
    description: str = ""
    questionnaire: Questionnaire | None = None
    prime: dict[Name, PrimeField] = {}
    terms: dict[Name, Term] = Field(min_length=1)
    derived: dict[Name, Derived] = {}
    severities: dict[Name, str] = Field(min_length=1)
    categories: dict[Name, str] = {}
    rules: dict[Name, Rule] = Field(min_length=1)
    verdicts: list[Verdict] = Field(min_length=2)
    unsure: Unsure
    clauses: dict[Name, Clause] = {}
    learned: SkipJsonSchema[Learned | None] = None
    encoder: SkipJsonSchema[Encoder | None] = None

    @cached_property
    def lessons(self) -> dict[str, Lesson]:
        """A term that has changed its meaning since it was learned has none, and is read by its cues alone."""
        learned = self.learned.lessons if self.learned else {}
        return {n: learned[n] for n, term in self.terms.items() if n in learned and learned[n].meaning == term.meaning}

    @cached_property
    def encoded(self) -> set[str]:
        """The terms with a lesson that the encoder has learned too, in the same meaning."""
        heads = self.encoder.about.heads if self.encoder else {}
        return {
            name for name, lesson in self.lessons.items() if name in heads and heads[name].meaning == lesson.meaning
        }

    @cached_property
    def hash(self) -> str:
        """Of the content. Defaults are left out, so a new optional key does not change the hash of an old pack."""
        # The severities are the one mapping whose order has a meaning.
        return digest([self.model_dump(mode="json", exclude_defaults=True), list(self.severities)])

    @cached_property
    def types(self) -> dict[str, Typed]:
        """Every field that a rule may name."""
        types: dict[str, Typed] = {PRIME + name: field for name, field in self.prime.items()}
        types |= self.terms
        for name, derived in self.derived.items():
            types[name] = derived.type(types)
        return types

    @property
    def actions(self) -> dict[str, str]:
        """Each action with its meaning, from worst to best."""
        adverse = [verdict for verdict in self.verdicts if verdict.action not in self.favourable]
        return {verdict.action: verdict.meaning for verdict in (*adverse, self.unsure, *self.verdicts)}

    @property
    def favourable(self) -> set[str]:
        """The actions that a record with a doubt never has."""
        return {self.verdicts[-1].action, *self.unsure.also_replaces}

    def requirement(self, rule: Rule, shown: Callable[[str], str]) -> str:
        """What the rule requires, with each field that it names `shown`."""

        def filled(slot: re.Match[str]) -> str:
            if slot[1] != LIMIT:
                return shown(slot[1])
            field, figure = rule.figures[0]
            return self.types[field].show(figure)

        return PLACEHOLDER.sub(filled, rule.requires)

    def verdict_for(self, rules: Collection[str]) -> Verdict:
        """Where the cascade ends when `rules` fire and nothing is in doubt."""
        counts = Counter(self.rules[name].severity for name in rules)
        return next(each for each in self.verdicts if not each.when or counts[each.when.severity] >= each.when.at_least)

    def questions_to_ask(self, rules: Collection[str]) -> list[str]:
        """Those of the clauses that answer any of `rules`. A clause that states a value asks only about a doubt."""
        due = (clause for clause in self.clauses.values() if any(rule in rules for rule in clause.rules))
        return list(dict.fromkeys(clause.question for clause in due if clause.question and not clause.terms))

    def terms_behind(self, names: list[str]) -> list[str]:
        """The terms among `names`, and those from which any derived field among them is made."""
        return [name for name in self.fields_behind(names) if name in self.terms]

    def fields_behind(self, names: list[str]) -> list[str]:
        """`names`, each derived field among them followed by those from which it is made."""
        found: dict[str, None] = {}
        waiting = names[::-1]
        while waiting:
            name = waiting.pop()
            if name in self.derived and name not in found:
                waiting += reversed(self.derived[name].inputs())
            found[name] = None
        return list(found)
