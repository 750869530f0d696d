import pytest
from flowdown.standards.names import ceiling_for, ceilings_like, entity_key

CEILINGS = ["Project Manager", "Senior Surveyor", "Surveyor", "Engineer II", "C++ Developer", "QA & Safety Lead"]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Larkspur Geomatics LLC", "LARKSPUR GEOMATICS, L.L.C.", True),
        ("Larkspur Geomatics LLC", "Larkspur Geomatics Limited Liability Company", True),
        ("Osier Inc.", "Osier, Incorporated", True),
        ("Osier Ltd", "Osier Limited", True),
        ("Finch & Vale Co.", "Finch and Vale Company", True),
        ("O’Dell Corp.", "O'Dell Corporation", True),
        ("Osier Inc.", "Osier LLC", False),
        ("Osier Inc.", "Osier Corp.", False),
        ("Osier LLC", "Osier PLLC", False),
        ("Osier LP", "Osier LLP", False),
        ("Osier LLC", "Osier", False),
        ("Osier LLC", "Osier West LLC", False),
        ("Osier LLC", "Оsier LLC", False),  # a Cyrillic О
    ],
)
def test_only_the_spelling_of_an_entity_may_differ(one, other, same):
    assert (entity_key(one) == entity_key(other)) is same


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("PROJECT  MANAGER", "Project Manager"),
        ("Proj. Mgr.", "Project Manager"),
        ("ProjectManager", "Project Manager"),
        ("Sr. Surveyor", "Senior Surveyor"),
        ("Surveyors", "Surveyor"),
        ("QA and Safety Lead", "QA & Safety Lead"),
        ("Jr. Surveyor", None),
        ("Senior Project Manager", None),
        ("Engineer III", None),
        ("C# Developer", None),
    ],
)
def test_category_matches_its_own_ceiling_or_none(written, name):
    assert ceiling_for(written, CEILINGS, {}) == name


@pytest.mark.parametrize(
    ("written", "name", "matches"),
    [
        ("Field Techs.", "Field Technician", True),
        ("Yard Foremen", "Yard Foreman", True),
        ("QA Lead", "Quality Assurance Lead", True),
        ("Config. Mgr.", "Configuration Manager", True),
        ("Config Mgr.", "Configuration Manager", False),
        ("Sec. Coun.", "Security Counsel", False),
        ("Project Lead.", "Project Leadership", False),
        ("Eng. Manager", "Engagement Manager", False),
        ("QAQC Manager", "QA/QC Manager", True),
        ("Engineer II.", "Engineer III", False),
        ("QC Lead", "Quality Assurance Lead", False),
    ],
)
def test_only_a_plain_abbreviation_matches(written, name, matches):
    assert (ceiling_for(written, [name], {}) == name) == matches


def test_abbreviation_that_fits_two_ceilings_matches_neither():
    assert ceiling_for("Lead Tech", ["Lead Technician", "Lead Technologist"], {}) is None


def test_prime_may_give_other_names_for_a_category():
    assert ceiling_for("party chief", CEILINGS, {"Senior Surveyor": ["Party Chief"]}) == "Senior Surveyor"


def test_near_name_is_only_suggested():
    assert ceilings_like("Sr. Project Mgr", CEILINGS)[0] == "Project Manager"
    assert ceilings_like("Diver", CEILINGS) == []
