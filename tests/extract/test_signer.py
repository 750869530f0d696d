import pytest
from flowdown.extract.agreement import Agreement
from flowdown.extract.document import Document
from flowdown.extract.rules.reader import read_by_rules
from support.readers import STANDARD

FIRM = "Harl & Company"
BODY = "\n\n1. The work starts in May.\n\n2. The work ends in June.\n\n3. Notices are in writing.\n\n"
OPENING = f'This Agreement is between {FIRM} ("Harl") and Ombry Labs, Inc. ("Developer").'


def signer(opening, ending=""):
    text = opening + BODY + ending
    answer = read_by_rules(Agreement(Document.of_text(text), STANDARD, FIRM)).answers["subcontractor"]
    return None if answer.doubt else answer.value


@pytest.mark.parametrize(
    ("opening", "name"),
    [
        (f'This is made by Ombry, an Ohio corporation ("Vendor"), and {FIRM}.', "Ombry"),
        (f'{FIRM} ("Harl") and Wick Tree Care ("WTC") agree as follows.', "Wick Tree Care"),
        (f'**Plait & Daughter** ("Producer") will make ten films for {FIRM}.', "Plait & Daughter"),
        (f"This is between {FIRM} and Edda Korsh of Tartu, Estonia (the **Contractor**).", "Edda Korsh"),
        (f'This is between {FIRM} and Edda Korsh, Ph.D., a sole trader ("Advisor").', "Edda Korsh, Ph.D."),
        (
            f'This is between the Regents of the College of Sarn ("College") and {FIRM}.',
            "Regents of the College of Sarn",
        ),
        (f"**Client:** {FIRM}\n\n**Designer:** Edda Korsh", "Edda Korsh"),
        (f'{FIRM} hires 4410297 Manitoba Ltd. (the "Consultant").', "4410297 Manitoba Ltd."),
        (f'{FIRM} and Ombry, Inc., a subsidiary of Vast Holdings Corp. ("OI"), agree.', "Ombry, Inc."),
        (f'It is made by {FIRM}, acting by its Roads Office ("Buyer"), and Wick Tree Care ("WTC").', "Wick Tree Care"),
    ],
)
def test_party_is_found_however_it_is_introduced(opening, name):
    assert signer(opening) == name


@pytest.mark.parametrize(
    "ending",
    [
        "Signed for Ombry Labs, Inc.\n\nApproved as to form:\n\nTeague & Voll LLP",
        "Developer: Edda Korsh, President\n\nSigned for Harl: Ida Harl",
        "Ombry Labs, Inc.\nBy: Vast Holdings LP, its manager",
        "4. Only paint that is bought from Vast Coatings AG may be used.\n\nSigned: Ida Harl",
    ],
    ids=["counsel", "signatory", "manager", "supplier"],
)
def test_name_beside_the_signatures_does_not_displace_the_party(ending):
    assert signer(OPENING, ending) == "Ombry Labs, Inc."


@pytest.mark.parametrize("introduced", ["Ombry Labs, Inc.", "Ombry Labs"])
@pytest.mark.parametrize("signing", ["Ombry Labs West LLC", "Vast Holdings Corp."])
def test_another_entity_that_signs_is_the_party(introduced, signing):
    assert signer(OPENING.replace("Ombry Labs, Inc.", introduced), f"{signing}\nBy: Edda Korsh") == signing


@pytest.mark.parametrize("introduced", ["Ombry Labs, Inc.", "Ombry Labs"])
@pytest.mark.parametrize(
    "ending",
    [
        "VAST HOLDINGS, INC.,\na corporation organized under the laws of Ohio\n\nBy: Edda Korsh",
        "The undersigned accepts these terms on behalf of Vast Holdings LLC.\n\nBy: Edda Korsh",
        "Subcontractor: Vast Field Services\nBy: Edda Korsh",
        "Approved as to form and content:\n\nVast Holdings LLC\nBy: Edda Korsh",
        "Vast Holdings LLC\nBy: Edda Korsh\n\nformerly Ombry Labs",
        "Vast Field Services\nBy: Edda Korsh",
        "Ombry Labs West\nBy: Edda Korsh",
        "Signed: Edda Korsh, for Vast Holdings LLC, its Member",
        "Vast Field LLC, a wholly owned subsidiary of Ombry Labs, Inc.\n\nBy: Edda Korsh",
    ],
)
def test_party_that_was_introduced_is_never_settled_where_another_signs(introduced, ending):
    assert signer(OPENING.replace("Ombry Labs, Inc.", introduced), ending) not in ("Ombry Labs, Inc.", "Ombry Labs")


def test_name_does_not_take_the_legal_form_of_its_affiliate():
    opening = OPENING.replace(", Inc.", "").removesuffix(".") + ", an affiliate of Ombry Labs, Inc."
    assert signer(opening, "Ombry Labs\nBy: Edda Korsh\n\nReviewer: Jo Tam, Ombry Labs") == "Ombry Labs"


def test_name_takes_its_legal_form_from_the_signature():
    assert signer(OPENING.replace(", Inc.", ""), "Ombry Labs, LLC\nBy: Edda Korsh") == "Ombry Labs, LLC"


def test_entity_that_is_only_named_in_passing_is_never_taken_for_the_party():
    assert signer(f"Terms for {FIRM}\n\nThe plates will be sent on to Vast Litho Ltd. for printing.") is None


@pytest.mark.parametrize(
    ("opening", "word", "side"),
    [
        (f"{FIRM} (we, us) hires Ombry Labs, Inc. (you). Your client pays you for your fees.", "we", "firm"),
        (f"Ombry Labs, Inc. (we) agrees with {FIRM} (you).", "you", "firm"),
        (f'{FIRM} is the "Lead." Ombry Labs, Inc. is the "Tester."', "Lead", "firm"),
        (f"Consultant of record: {FIRM}\n\nSubconsultant: Ombry Labs, Inc.", "Consultant", "firm"),
    ],
)
def test_word_stands_for_the_party_that_it_is_given_to(opening, word, side):
    assert Agreement(Document.of_text(opening + BODY), STANDARD, FIRM).parties.sides[word] == side
