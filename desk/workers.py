"""Reads what is queued. The queue is the store itself, so whatever a killed desk left unread is simply read next."""

import logging
import threading
import time
import traceback
from collections.abc import Callable, Generator
from contextlib import contextmanager

from ..errors import FlowdownError
from ..extract.checker import Checker
from ..extract.document import Document
from ..extract.intake import read_document
from ..extract.primes import prime_for
from ..standards import Prime, Record, redecide
from .agreement import DESK, Agreement
from .desk import Desk
from .store import activity, agreements, primes, snapshots

logger = logging.getLogger(__name__)
RETRY_SECONDS = 5


class Workers:
    """`on_read` is told of each agreement that was read or failed, and of the seconds that it took."""

    def __init__(self, desk: Desk, checker: Checker, on_read: Callable[[Agreement, float], None]) -> None:
        self.desk = desk
        self.checker = checker
        self.on_read = on_read
        self.in_hand: set[int] = set()
        self._stopping = threading.Event()
        self._threads = [threading.Thread(target=self._work, daemon=True) for _ in range(checker.concurrency)]

    @property
    def alive(self) -> bool:
        return all(thread.is_alive() for thread in self._threads)

    @contextmanager
    def running(self) -> Generator[None]:
        """A reading that is still under way at the end is dropped, and its agreement stays queued."""
        for thread in self._threads:
            thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            self.desk.wake_workers()

    def _work(self) -> None:
        while not self._stopping.is_set():
            agreement = None
            try:
                if agreement := self._take():
                    self._read(agreement)
            except Exception as fault:  # the store failed, as on a full disk: the agreement stays queued
                log_without_text("the store failed", fault)
                self._stopping.wait(RETRY_SECONDS)
            finally:
                if agreement:
                    self.in_hand.discard(agreement.id)

    def _take(self) -> Agreement | None:
        with self.desk.arrivals:
            in_hand = set(self.in_hand)
            with self.desk.database.reading() as db:
                for id in agreements.ids_with(db, "queued", len(self._threads) + 1):
                    if id not in in_hand:
                        agreement = agreements.get(db, id)
                        self.in_hand.add(id)
                        return agreement
            self.desk.arrivals.wait(RETRY_SECONDS)
        return None

    def _read(self, agreement: Agreement) -> None:
        started = time.monotonic()
        try:
            paths = [self.desk.originals.path(file.sha256) for file in agreement.files]
            document = read_document(paths, [file.name for file in agreement.files])
            result = document, self.checker.check(document, self._prime_of(agreement, document))
        except FlowdownError as error:
            result = str(error)
        except Exception as fault:
            log_without_text(f"agreement {agreement.id} could not be read", fault)
            result = (
                f"a fault in Flowdown ({type(fault).__name__}) stopped the reading; the desk's output has its place"
            )
        if not self._stopping.is_set() and (stored := self._store(agreement, result)):
            self.on_read(stored, time.monotonic() - started)

    def _prime_of(self, agreement: Agreement, document: Document) -> Prime | None:
        with self.desk.database.reading() as db:
            if agreement.prime or not self.checker.standard.prime:
                return self.desk.prime_in_force(db, agreement.prime and agreement.prime.id)
            cited = prime_for(document, [Prime.model_validate(fields) for fields in primes.listed(db)])
            return self.desk.prime_in_force(db, cited.id)

    def _store(self, taken: Agreement, result: tuple[Document, Record] | str) -> Agreement | None:
        """Unless somebody changed the agreement while it was read. If its prime changed, the new one applies."""
        with self.desk.database.writing() as db:
            if agreements.get(db, taken.id).revision != taken.revision:
                return None
            if isinstance(result, str):
                return agreements.save(db, taken.changed(error=result), DESK, "failed", result)
            (document, record), standard = result, self.checker.standard
            prime = self.desk.prime_in_force(db, record.prime and record.prime.id)
            if prime and record.prime and record.prime.hash != prime.hash:
                record = redecide(record, standard, prime)
            read = taken.changed(
                record=record,
                prime=prime,
                standard=standard.id,
                pack=snapshots.keep(db, standard),
                document=snapshots.keep(db, document),
            )
            activity.add_calls(db, taken.id, record.calls)
            activity.forget_openings(db, taken.id)
            return agreements.save(db, read, DESK, "read", f"Read by the {record.reader} reader: {record.action}")


def log_without_text(what: str, fault: Exception) -> None:
    """An exception's message may quote the agreement, so only its type and its frames are logged."""
    logger.error("%s: %s\n%s", what, type(fault).__name__, "".join(traceback.format_tb(fault.__traceback__, -8)))
