"""Which of two values is the worse for an agreement. It follows from the rules, and from no prime's limits."""

from collections.abc import Iterator
from decimal import Decimal

from ..standards import Standard, Value
from ..standards.conditions import Condition
from ..standards.derived import Sum


def is_graver(standard: Standard, name: str, one: Value, other: Value) -> bool:
    """Whether `one` could fire a rule where `other` would not."""
    if one == other:
        return False
    tests = list(_tests_of(standard, name))
    if isinstance(one, int | Decimal) and isinstance(other, int | Decimal):
        return any((test.above if one > other else test.below) is not None for test in tests)
    # Of two classes that each fire a rule, the one that more tests name is the graver.
    named, named_too = (sum(value in (test.one_of or ()) for test in tests) for value in (one, other))
    return named > 0 and named >= named_too


def effect_of(standard: Standard, name: str, value: Value) -> Value:
    """The value that the rules test. None is silence."""
    return standard.terms[name].silence_counts_as if value is None else value


def is_milder(standard: Standard, name: str, one: Value, other: Value) -> bool:
    """Whether reading `one`, where the truth is `other`, could let something pass. None is silence."""
    one, other = effect_of(standard, name, one), effect_of(standard, name, other)
    return one is not None and (other is None or is_graver(standard, name, other, one))


def is_made_of(standard: Standard, name: str, one: Value, other: Value) -> bool:
    """A class that fires a rule may be made of one that it outranks, as a right of use is of a title kept."""
    return standard.terms[name].cues.outranks(one, other) and fires_a_rule(standard, name, one)


def fires_a_rule(standard: Standard, name: str, choice: Value) -> bool:
    return is_graver(standard, name, choice, None)


def cures_silence(standard: Standard, name: str, value: Value) -> bool:
    """Whether reading `value`, where the agreement is in truth silent, could turn a deficiency into a pass."""
    term = standard.terms[name]
    is_grave = bool(term.options) and fires_a_rule(standard, name, value)
    return value is not None and term.silence_counts_as is None and not is_grave


def _tests_of(standard: Standard, name: str) -> Iterator[Condition]:
    """The tests of a term, or of a sum that it is part of."""
    sums = {key: derived for key, derived in standard.derived.items() if isinstance(derived, Sum)}
    names = {name, *(key for key, total in sums.items() if any(part.term == name for part in total.parts))}
    conditions = [rule.when for rule in standard.rules.values()]
    conditions += [part.when for total in sums.values() for part in total.parts if part.when]
    return (test for condition in conditions for test in condition.tests() if test.term in names)
