"""The answer that the cues give, held against the odds that the learned weights give."""

from ....standards import Standard, Value
from ...agreement import Agreement
from ...gravity import cures_silence, effect_of, is_made_of, is_milder
from ...opinion import Answer, doubt_among
from ..findings import Findings, quotes
from ..mentions import Mention
from ..silence import left_unattached
from .odds import Odds

# The least share that settles a reading, and the most that graver ones may have: where the cues give that reading too,
# where they give none, and where they give another.
_WITH_THE_CUES, _ALONE, _AGAINST_THE_CUES = (0.6, 0.15), (0.85, 0.07), (0.93, 0.05)
_SUSPECT = 0.3  # the chance at which a graver place counts, if the cues were unsure of it too
_NEARLY_SURE, _BEYOND_A_LOOK_ALIKE = 0.7, 0.95
_SURELY_NOT_OPEN = 0.02
_WORTH_SHOWING = 0.02


def second_look(agreement: Agreement, name: str, by_cues: Answer, odds: Odds) -> Answer:
    """What the cues show the document to leave open stays open, unless they only went by a word such as "index"."""
    if by_cues.doubt and by_cues.doubt.origin == "document" and not _is_a_false_alarm(by_cues, odds):
        return by_cues
    findings, best = Findings(agreement, name), _likeliest(agreement, name, odds)
    if _is_gainsaid(findings, odds, best) or not _settles(agreement.standard, name, by_cues, odds, best):
        return _doubted(findings, by_cues, odds)
    if not by_cues.doubt and by_cues.value == best:
        return by_cues
    if best is None:
        unattached = (each for each in left_unattached(agreement, name) if not _is_a_false_alarm(each, odds))
        return next(unattached, Answer())
    found = odds.stating(best)
    # What it outranks is quoted too: a redline must deal with that sentence as well.
    outranked = [m for m in odds.mentions if m.is_sure and findings.term.cues.outranks(best, m.value)]
    return Answer(best, quotes(agreement, [found[0], *(m for m in found[1:3] if m.is_sure), *outranked[:1]]))


def _settles(standard: Standard, name: str, by_cues: Answer, odds: Odds, best: Value) -> bool:
    def is_graver(value: Value) -> bool:
        return is_milder(standard, name, best, value)

    def rivals(value: Value) -> bool:
        return is_graver(value) and not is_made_of(standard, name, best, value)

    effect = effect_of(standard, name, best)
    share = odds.share(lambda value: effect_of(standard, name, value) == effect)
    risk = odds.open + odds.share(is_graver)
    graver = [mention for mention in odds.mentions if rivals(mention.value)]
    if not by_cues.doubt and effect_of(standard, name, by_cues.value) == effect:
        # A conflict hides nothing where the cues saw none, and this is the gravest of the values.
        risk += odds.conflict * any(mention.on_topic for mention in graver)
        return share >= _WITH_THE_CUES[0] and risk <= _WITH_THE_CUES[1]
    if by_cues.value is not None and rivals(by_cues.value) and not is_made_of(standard, name, by_cues.value, best):
        return False
    suspected = {quote.start for quote in by_cues.evidence} if by_cues.doubt else set[int]()
    suspected -= {mention.passage.start for mention in odds.stating(best) if mention.is_sure}
    if any(each.chance >= _SUSPECT and each.value is not None and each.passage.start in suspected for each in graver):
        return False
    # A term that needs another has that one to bear it out.
    stands_alone = cures_silence(standard, name, best) and not standard.terms[name].needs
    if stands_alone and odds.stating(best)[0].chance < _BEYOND_A_LOOK_ALIKE:
        return False
    # To call a term silent is to go against cues that found something.
    builds_on_them = by_cues.value is None or is_made_of(standard, name, best, by_cues.value)
    least, most = _ALONE if builds_on_them and best is not None else _AGAINST_THE_CUES
    return share >= least and risk + odds.conflict <= most


def _is_gainsaid(findings: Findings, odds: Odds, best: Value) -> bool:
    """A class does not outrank one whose own sentence denies it, or sets a second clock for the same thing."""
    cues, own = findings.term.cues, [mention for mention in odds.stating(best) if mention.chance >= _SUSPECT]
    clocks = [words.value for words in cues.in_words if words.beside and cues.outranks(best, words.value)]
    others = (m for m in odds.mentions if m.value in clocks and all(m.passage != each.passage for each in own))
    has_a_clock = any("<period>" in mention.statement.wording for mention in own)
    return any(m.chance >= _NEARLY_SURE and (m.denied or has_a_clock) for m in others)


def _is_a_false_alarm(by_cues: Answer, odds: Odds) -> bool:
    """The term is stated after all, or the sentences that raised the doubt have next to no chance of being about it."""
    raised_at = {quote.start for quote in by_cues.evidence[:1]}
    is_stated = any(m.is_sure and (m.figure is None or m.passage.start not in raised_at) for m in odds.mentions)
    is_apt = any(m.passage.start == quote.start for m in odds.mentions for quote in by_cues.evidence)
    return by_cues.by_wording and (is_stated or not is_apt) and odds.open + odds.conflict < _SURELY_NOT_OPEN


def _likeliest(agreement: Agreement, name: str, odds: Odds) -> Value:
    """Words that mean none have the effect of silence, and are reported only where they are much the likelier."""

    def pooled(value: Value) -> float:
        return odds.share(
            lambda other: effect_of(agreement.standard, name, other) == effect_of(agreement.standard, name, value)
        )

    def is_firm(value: Value) -> bool:
        if value is None or effect_of(agreement.standard, name, None) != value:
            return True
        return odds.shares[value] > (1 if odds.stating(value)[0].is_sure else 9) * odds.shares[None]

    return max(filter(is_firm, odds.shares), key=lambda value: (pooled(value), value is not None))


def _doubted(findings: Findings, by_cues: Answer, odds: Odds) -> Answer:
    """A person is shown whatever either found, the likeliest first."""
    shown = [mention for mention in odds.mentions if mention.chance >= _WORTH_SHOWING] or list(odds.mentions[:1])
    if not shown and by_cues.doubt:
        return by_cues
    unborne = f"{by_cues.evidence[0].place} may not be about this term" if by_cues.evidence else "it is not clear"
    own = _doubt_on(findings, shown) if shown else findings.doubt(unborne, [])
    return doubt_among(findings.name, findings.term, own.doubt.reason, own, by_cues) if own.doubt else own


def _doubt_on(findings: Findings, shown: list[Mention]) -> Answer:
    first = shown[0]
    if first.trouble:
        return findings.trouble(shown, "readers")
    if first.value is None:
        return findings.unread(shown)
    rival = next((mention for mention in shown if mention.value != first.value and mention.on_topic), None)
    if rival and rival.value is not None and not rival.trouble:
        return findings.rivalled(first, rival, shown)
    return findings.gainsaid(rival, shown) if rival else findings.unclear(shown)
