import textwrap

import pytest
from flowdown.extract.passages import MAX_PASSAGE, split_passages
from hypothesis import given
from hypothesis import strategies as st
from support.agreements import agreement_of, document_of, text_of

PIECES = [
    "4.2 ",
    "(a) ",
    "- ",
    "FEES",
    "Exhibit C",
    "Firm pays. ",
    "Acme Inc. ",
    " | ",
    "$5",
    "\t",
    "\n",
    "\n\n",
    "   ",
    ":",
]


def passages(text):
    return split_passages(document_of(text))


def holding(text, words):
    return next(passage for passage in passages(text) if words in passage.folded)


def assert_whole(text):
    found = passages(text)
    assert all(text[passage.start : passage.end] == passage.text for passage in found)
    assert [passage.number for passage in found] == list(range(len(found)))
    assert "".join("".join(passage.text.split()) for passage in found) == "".join(text.split())


@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_passages_are_verbatim_and_drop_nothing(pieces):
    assert_whole("Start " + "".join(piece + "x" for piece in pieces))


@pytest.mark.parametrize("line", ["the crew digs and " * 3000, "x" * 20_000, "It rains. " * 1000])
def test_one_huge_line_is_cut_into_bounded_passages(line):
    assert_whole(line)
    assert max(len(passage.text) for passage in passages(line)) <= MAX_PASSAGE


def test_passage_knows_its_clause():
    text = (
        "12.3 Firm does the following:\n\n(a) It reads the logs.\n\n(b) It signs them. It files them.\n\n13. It rests."
    )
    assert [holding(text, words).clause for words in ("following", "reads", "files", "rests")] == [
        "12.3",
        "12.3(a)",
        "12.3(b)",
        "13",
    ]


def test_item_on_the_line_of_its_clause_is_numbered_too():
    assert holding("Section 6. (a) It reads the logs.\n\n(b) It signs them.", "reads").clause == "6(a)"


def test_wrapped_sentence_is_one_passage():
    sentence = "Firm shall pay each invoice that Quill Survey Co. sends to Ms. Lane within 40 days after its receipt."
    assert [passage.folded for passage in passages(textwrap.fill(sentence, 60))] == [sentence]


def test_each_table_row_is_a_passage():
    assert [passage.text for passage in passages(text_of()) if passage.kind == "row"][-2:] == [
        "Project Manager | $180.00",
        "Surveyor | $110.00",
    ]


def test_sentence_is_governed_by_its_heading_and_lead_in():
    text = "INSURANCE\n\nSubcontractor carries:\n\n(a) Cover for its vans must be kept up."
    assert [passages(text)[number].text for number in holding(text, "vans").context] == [
        "Subcontractor carries:",
        "INSURANCE",
    ]


def test_amendment_is_a_division_of_its_own():
    text = text_of(more="AMENDMENT NO. 1\n\nThe site moves to Pier 4.")
    assert holding(text, "Pier 4").division.amends
    assert holding(text, "40 days").division.is_body


@pytest.mark.parametrize(
    ("opening", "firm", "sub"),
    [
        ('Alder Reed Group ("Engineer") hires Quill Survey LLC ("Surveyor").', "Engineer", "Surveyor"),
        ('Alder Reed Group ("Consultant") hires Quill Survey LLC ("Contractor").', "Consultant", "Contractor"),
        ('Quill Survey LLC ("we") will work for Alder Reed Group ("you").', "You", "us"),
        (
            "ALDER REED GROUP, hereinafter called Buyer, and Quill Survey LLC, hereinafter called Seller.",
            "Buyer",
            "Seller",
        ),
    ],
)
def test_parties_are_known_by_the_names_that_the_agreement_gives_them(opening, firm, sub):
    agreement = agreement_of(f"{opening}\n\n{firm} shall pay {sub} once Harbor District approves.")
    assert list(agreement.statements.values())[-1].wording == "<firm> shall pay <sub> once <client> approves "
