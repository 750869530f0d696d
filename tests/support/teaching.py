"""A pack of one term with no cues, and specimens that teach it."""

from itertools import islice, product

from flowdown.evals.learning.learn import HELD_OUT_FOLDER
from flowdown.standards.loader import SPECIMENS_FOLDER

HEAD = "=====\nfirm: Alder Reed Group\n-----\n"
PACK = """
format: 1
id: ours
version: 1.0.0
title: Ours
terms:
  warranty_months: {label: Warranty, kind: period, unit: months, question: How long is the warranty?}
severities: {negotiate: Ask for more.}
rules:
  short: {title: Short, severity: negotiate, when: {term: warranty_months, below: 12}}
verdicts:
  - {action: negotiate, meaning: Ask., when: {severity: negotiate, at_least: 1}}
  - {action: accept, meaning: Book it.}
unsure: {action: review, meaning: Look.}
"""
WORDS = ["stands behind", "makes good", "answers for"], ["the welds", "its work", "the roof", "the pumps"], range(6, 20)


def specimen(verb, thing, months):
    return (
        f"{HEAD}Vendor {verb} {thing} for {months} months. [[warranty_months={months}]]\n\n"
        f"Samples are stored for {25 - months} months.\n\nVendor sweeps up.\n"
    )


def pack_with(folder, count=200):
    (folder / SPECIMENS_FOLDER / HELD_OUT_FOLDER).mkdir(parents=True)
    (folder / "standard.yaml").write_text(PACK)
    (folder / SPECIMENS_FOLDER / "ours.txt").write_text("".join(specimen(*e) for e in islice(product(*WORDS), count)))
    return folder
