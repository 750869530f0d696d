"""How well the rules reader finds a clause, on clauses that people labelled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, StrictBool, ValidationError

from ..bounded_file import read_bounded
from ..errors import UsageError
from ..extract.agreement import Agreement
from ..extract.document import Document
from ..extract.rules.learned.odds import odds_of
from ..extract.rules.mentions import resemblances
from ..extract.rules.survey import survey_of
from ..standards import Standard, load_standard
from .statistics import Rate, rate
from .table import Table

MAX_BYTES = 20_000_000
CREDIT = (
    "Clauses and labels: the Contract Understanding Atticus Dataset (CUAD) v1, by The Atticus Project "
    "(https://www.atticusprojectai.org/cuad), under CC BY 4.0; sampled, with negatives derived from its labels."
)
_NOTE = (
    "A clause is found where the rules reader takes it as a mention of the term, or as like one. The labels are wider "
    "than the standard's terms (any insurance, any party's right), many of these clauses give no figure, and each is "
    "read without its contract."
)
# For each task, the term of SUB-STD-4 that comes nearest, and the class that is meant.
TASKS = {
    "termination_for_convenience": ("termination_notice_days", None),
    "ip_assignment": ("ip_transfer", "assignment"),
    "licence_grant": ("ip_transfer", "licence"),
    "insurance": ("insurance_gl_usd", None),
    "audit_rights": ("records_retention_months", None),
}


class Clause(BaseModel):
    task: str
    label: StrictBool
    text: str
    cuad_category: str | None = None


@dataclass(frozen=True)
class TaskScore:
    task: str
    precision: Rate
    recall: Rate


def clause_table(path: Path) -> Table:
    clauses = read_clauses(path)
    rows = [[each.task, str(each.precision), str(each.recall)] for each in measure(clauses, load_standard())]
    note = f"{_NOTE} {CREDIT}" if any(clause.cuad_category for clause in clauses) else _NOTE
    return Table("Finding the clause", ["task", "precision [95%]", "recall [95%]"], rows, note)


def measure(clauses: Sequence[Clause], standard: Standard) -> Iterator[TaskScore]:
    for task in TASKS:
        tried = [(clause.label, is_found(clause, standard)) for clause in clauses if clause.task == task]
        if tried:
            precision = rate(label for label, found in tried if found)
            yield TaskScore(task, precision, recall=rate(found for label, found in tried if label))


def is_found(clause: Clause, standard: Standard) -> bool:
    name, meant = TASKS[clause.task]
    agreement = Agreement(Document.of_text(clause.text), standard, "")
    if odds := odds_of(agreement).get(name):
        sure = [mention.value for mention in odds.mentions if mention.is_sure]
        if sure and (meant is None or meant in sure):
            return True
    if live := [mention for mention in survey_of(agreement)[name] if mention.is_live]:
        return meant is None or any(mention.value == meant for mention in live)
    return any(resemblances(agreement, standard.terms[name]))


def read_clauses(path: Path) -> list[Clause]:
    try:
        lines = read_bounded(path, MAX_BYTES, "give fewer clauses").decode("utf-8-sig").split("\n")
    except UnicodeError:
        raise UsageError(f"{path}: not UTF-8; save it as UTF-8") from None
    clauses = [_clause(f"{path}, line {number}", line) for number, line in enumerate(lines, 1) if line.strip()]
    if not clauses:
        raise UsageError(f"{path}: it holds no clause; give one JSON object to a line")
    return clauses


def _clause(place: str, line: str) -> Clause:
    try:
        clause = Clause.model_validate_json(line)
    except ValidationError:
        raise UsageError(
            f'{place}: not a clause; give an object with "task", "text" and a true or false "label"'
        ) from None
    if clause.task not in TASKS:
        raise UsageError(f"{place}: the task is not known; use {', '.join(TASKS)}")
    return clause
