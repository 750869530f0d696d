"""Joins a document, its readers and a standard into a record."""

import os
from collections.abc import Generator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..errors import FlowdownError, UsageError
from ..serve import Journal, open_reader_engine
from ..standards import Prime, Record, Standard, apply_standard, checked_reading, load_standard
from .agreement import Agreement
from .document import Document
from .local import LocalReader, worth_asking
from .notes import doubts_on, notes_on
from .opinion import Answer, as_said
from .reconcile import reconcile
from .rules.later_years import doubts_on_later_years
from .rules.reader import read_by_rules
from .unagreed import doubts_on_assent

__all__ = ["Checker", "LocalReader", "agreement_for", "open_checker", "record_of"]

READERS = ("rules", "local")


class Checker:
    """Safe to use from `concurrency` threads at once."""

    def __init__(self, standard: Standard, local: LocalReader | None = None) -> None:
        self.standard = standard
        self.local = local
        self.reader = "local" if local else "rules"
        self.concurrency = local.profile.reading.concurrency if local else min(4, os.cpu_count() or 1)
        self.calibration = local.calibration(standard) if local else None

    def check(self, document: Document, prime: Prime | None) -> Record:
        agreement = agreement_for(document, self.standard, prime)
        rules = read_by_rules(agreement)
        answers, overrides = dict(rules.answers), list[str]()
        opinions = {"rules": rules}
        if self.local:
            self._refuse_to_send(document, prime, self.local)
            trust = self.local.trust(self.standard, self.calibration)
            names = worth_asking(self.standard, rules, trust)
            model = opinions["local"] = self.local.read(agreement, rules, names)
            for name, term in self.standard.terms.items():
                answers[name], override = reconcile(name, term, answers[name], model.answers.get(name), trust[name])
                overrides += [override] if override else []
        return record_of(agreement, prime, answers).model_copy(
            update={
                "document": document.name,
                "sha256": document.sha256,
                "reader": self.reader,
                "notes": notes_on(agreement, answers),
                "readings": {reader: as_said(opinion) for reader, opinion in opinions.items()},
                "overrides": overrides,
                "confidence": {name: each.confidence for name, each in answers.items() if each.confidence is not None},
                "calibrated": self.calibration is not None if self.local else None,
                "calls": [call.model_dump(mode="json") for opinion in opinions.values() for call in opinion.calls],
            }
        )

    def _refuse_to_send(self, document: Document, prime: Prime | None, local: LocalReader) -> None:
        engines = [engine for engine in (local.engine, local.auxiliary) if engine]
        if prime and prime.never_send and not all(engine.loopback for engine in engines):
            raise FlowdownError(
                f"{document.name}: prime {prime.id} is marked never to be sent, and the endpoint is on another "
                "machine; use an endpoint on this one, or --reader rules"
            )


def record_of(agreement: Agreement, prime: Prime | None, answers: Mapping[str, Answer]) -> Record:
    """From the answers that stand once the readers are reconciled."""
    doubts = [
        *doubts_on(agreement, answers),
        *(answer.doubt for answer in answers.values() if answer.doubt),
        *doubts_on_assent(agreement, answers),
        *doubts_on_later_years(agreement, answers),
    ]
    reading = checked_reading({name: answer.value for name, answer in answers.items()}, agreement.standard)
    evidence = {name: list(answer.evidence) for name, answer in answers.items() if answer.evidence}
    return apply_standard(agreement.standard, reading, prime, doubts, evidence)


def agreement_for(document: Document, standard: Standard, prime: Prime | None) -> Agreement:
    """The readers get the prime's names, and none of its limits."""
    if prime is None:
        return Agreement(document, standard, "")
    ceilings = [name for value in prime.requirements.values() if isinstance(value, dict) for name in value]
    aliases = [alias for names in prime.aliases.values() for alias in names]
    return Agreement(document, standard, prime.firm, prime.client, [*ceilings, *aliases])


@contextmanager
def open_checker(
    standard: Standard | str | Path | None = None,
    reader: str | None = None,
    endpoint: str | None = None,
    profile: str | None = None,
    journal: Path | None = None,
) -> Generator[Checker]:
    """With no `reader` named, it is the local model where an endpoint is set, and the rules reader otherwise."""
    pack = load_standard(standard)
    endpoint = endpoint or os.environ.get("FLOWDOWN_ENDPOINT") or None
    if reader not in (None, *READERS):
        raise UsageError(f'there is no reader "{reader}"; choose {" or ".join(READERS)}')
    if reader == "rules" or (reader is None and endpoint is None):
        yield Checker(pack)
        return
    with ExitStack() as stack:
        engine, settings, auxiliary = stack.enter_context(open_reader_engine(endpoint, profile))
        if journal:
            engine = Journal(engine, journal)
            auxiliary = auxiliary and Journal(auxiliary, journal.with_name(f"auxiliary-{journal.name}"))
        yield Checker(pack, LocalReader(engine, settings, auxiliary))
