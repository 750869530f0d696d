"""When two spellings name the same legal entity, or the same labour category."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from rapidfuzz import fuzz

# Spellings of one legal form. Another form is another entity, so Inc. and Corp. stay apart.
LEGAL_FORMS = {
    "pllc": ("professional limited liability company",),
    "llc": ("limited liability company", "limited liability co"),
    "llp": ("limited liability partnership",),
    "lp": ("limited partnership",),
    "plc": ("public limited company",),
    "pc": ("professional corporation",),
    "pa": ("professional association",),
    "inc": ("incorporated",),
    "corp": ("corporation",),
    "co": ("company",),
    "ltd": ("limited",),
    "pty": ("proprietary",),
    "pvt": (),
    "gmbh": (),
}

_ABBREVIATIONS = {
    "acct": "account accountant accounting",
    "admin": "administrator administrative administration",
    "arch": "architect architectural",
    "assoc": "associate",
    "asst": "assistant",
    "bus": "business",
    "capt": "captain",
    "const": "construction",
    "constr": "construction",
    "coord": "coordinator",
    "dept": "department",
    "dev": "developer development",
    "dir": "director",
    "elec": "electrical electrician",
    "eng": "engineer engineering",
    "engr": "engineer engineering",
    "env": "environmental",
    "equip": "equipment",
    "exec": "executive",
    "fmn": "foreman",
    "gen": "general",
    "geotech": "geotechnical",
    "insp": "inspector",
    "jnr": "junior",
    "jr": "junior",
    "lab": "laboratory",
    "ldr": "leader",
    "maint": "maintenance",
    "mech": "mechanical mechanic",
    "mgmt": "management",
    "mgt": "management",
    "mgr": "manager",
    "mngr": "manager",
    "op": "operator",
    "oper": "operator",
    "opr": "operator",
    "ops": "operations",
    "prin": "principal",
    "proj": "project",
    "prog": "program programme programmer",
    "rep": "representative",
    "sci": "scientist",
    "snr": "senior",
    "spec": "specialist",
    "sr": "senior",
    "spvr": "supervisor",
    "struct": "structural",
    "supt": "superintendent",
    "supv": "supervisor",
    "supvr": "supervisor",
    "svc": "service",
    "sys": "system systems",
    "tech": "technician technical technologist",
}
_INITIALS = {
    "dba": "database administrator",
    "hr": "human resources",
    "it": "information technology",
    "ml": "machine learning",
    "qa": "quality assurance",
    "qc": "quality control",
    "sme": "subject matter expert",
    "ui": "user interface",
    "ux": "user experience",
}
_CUT_SHORT = re.compile(r"\b([^\W\d_]{4,6})\.")
_ALIKE = 70  # of 100: close enough to suggest, never to match


def words_of(name: str) -> list[str]:
    folded = unicodedata.normalize("NFKC", name).casefold().replace("&", " and ")
    return re.findall(r"[^\W_]+|[+#]+", re.sub(r"['’]", "", folded))


def entity_key(name: str) -> str:
    """The same for two names that differ only in case, punctuation or the spelling of their legal form."""
    words = " ".join(words_of(name)).removeprefix("the ")
    for form, spellings in LEGAL_FORMS.items():
        for spelling in spellings:
            words = re.sub(rf"\b{spelling}\b", form, words)
    return words.replace(" ", "")


def same_category(one: str, other: str) -> bool:
    """Whatever the letter case, spacing, plural or usual abbreviation."""
    left, right, written = words_of(one), words_of(other), f"{one} {other}"
    if _same_words(left, right, written):
        return True
    return not _INITIALS.keys().isdisjoint((*left, *right)) and _same_words(_in_full(left), _in_full(right), written)


def _same_words(left: Sequence[str], right: Sequence[str], written: str) -> bool:
    """Where the other words agree, a stop shows that one before the last is cut short, as in "Config. Manager"."""
    if "".join(left) == "".join(right):
        return True
    if len(left) != len(right) or not same_word(left[-1], right[-1]):
        return False
    short = set(_CUT_SHORT.findall(written.casefold())) - _ABBREVIATIONS.keys()
    unlike = [sorted(pair, key=len) for pair in zip(left, right, strict=True) if not same_word(*pair)]
    return len(unlike) <= 1 and all(word in short and shortens(word, longer) for word, longer in unlike)


def same_word(one: str, other: str) -> bool:
    """For words in lower case."""
    return not _readings(one).isdisjoint(_readings(other))


def shortens(word: str, longer: str) -> bool:
    return longer.startswith(word) and len(longer) > len(word) + 2


def is_an_abbreviation(word: str) -> bool:
    """Of a word in the name of a labour category."""
    return word.casefold() in _ABBREVIATIONS or word.casefold().removesuffix("s") in _ABBREVIATIONS


def _in_full(words: Sequence[str]) -> list[str]:
    return [each for word in words for each in _INITIALS.get(word, word).split()]


@lru_cache(maxsize=4096)
def _readings(word: str) -> frozenset[str]:
    singular = re.sub(r"men$", "man", re.sub(r"ies$", "y", word)).removesuffix("s") if len(word) > 3 else word
    return frozenset({word, singular, *_ABBREVIATIONS.get(word, _ABBREVIATIONS.get(singular, "")).split()})


def ceiling_for(category: str, ceilings: Iterable[str], aliases: Mapping[str, Sequence[str]]) -> str | None:
    """The prime's name for `category`; None where it has none, or where two would fit."""
    names = {name: (name, *aliases.get(name, ())) for name in ceilings}
    exact = [name for name, spellings in names.items() if words_of(category) in map(words_of, spellings)]
    fitting = exact or [name for name, spellings in names.items() if any(same_category(category, s) for s in spellings)]
    return fitting[0] if len(fitting) == 1 else None


def ceilings_like(category: str, ceilings: Iterable[str]) -> list[str]:
    """Up to three names that a person might mean, the likeliest first."""

    def spelt_out(name: str) -> str:
        return " ".join(_ABBREVIATIONS.get(word, word).split()[0] for word in _in_full(words_of(name)))

    scores = {name: fuzz.token_set_ratio(spelt_out(category), spelt_out(name)) for name in ceilings}
    return sorted((name for name in scores if scores[name] >= _ALIKE), key=lambda name: -scores[name])[:3]
