import pytest


@pytest.fixture
def vocabulary(toolkit):
    return toolkit.vocabulary


@pytest.mark.parametrize(
    ("group", "member"),
    [("blood thinners", "apixaban"), ("statins", "Lipitor"), ("SSRIs", "sertraline"), ("antibiotics", "amoxicillin")],
)
def test_a_class_and_its_members_find_each_other(vocabulary, group, member):
    group, member = vocabulary.lookup(group).id, vocabulary.lookup(member).id
    assert member in vocabulary.narrower(group)
    assert group in vocabulary.broader(member)
    assert group not in vocabulary.narrower(group)


def test_a_laboratory_effect_is_no_class(vocabulary):
    ssris, olanzapine = vocabulary.lookup("SSRI").id, vocabulary.lookup("olanzapine")
    assert ssris in olanzapine.actions
    assert olanzapine.id not in vocabulary.narrower(ssris)
    assert ssris not in vocabulary.broader(olanzapine.id)


@pytest.mark.parametrize(
    ("drug", "name"),
    [
        ("amoxicillin", "Penicillins"),
        ("Augmentin", "Penicillins"),
        ("penicillin", "Penicillins"),
        ("doxycycline", "Tetracyclines"),
        ("ibuprofen", "Anti-Inflammatory Agents, Non-Steroidal"),
        ("lisinopril", "Angiotensin-Converting Enzyme Inhibitors"),
        ("furosemide", "Sodium Potassium Chloride Symporter Inhibitors"),
    ],
)
def test_the_prescribers_class_comes_first(vocabulary, drug, name):
    assert vocabulary.drug_classes(vocabulary.lookup(drug).id)[0].name == name


def test_a_drug_with_derivatives_is_not_a_class(vocabulary):
    assert vocabulary.is_class(vocabulary.lookup("penicillins").id)
    assert not vocabulary.is_class(vocabulary.lookup("ampicillin").id)


def test_an_unknown_id_has_no_relatives(vocabulary):
    assert vocabulary.concept("D0") is None
    assert not (vocabulary.narrower("D0") or vocabulary.broader("D0") or vocabulary.drug_classes("D0"))


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("warfrin", "warfarin"),
        ("athsma", "asthma"),
        ("hyptotension", "hypotension"),
        ("warfarin", None),
        ("cought", "cough"),
        ("kitchen", None),
    ],
)
def test_offers_a_spelling_only_for_unknown_words(vocabulary, typed, offered):
    assert vocabulary.suggest(typed) == offered


def test_a_drug_does_not_cover_the_other_drugs_that_mesh_files_under_it(toolkit):
    vocabulary = toolkit.vocabulary
    terfenadine, fexofenadine = vocabulary.lookup("terfenadine"), vocabulary.lookup("fexofenadine")
    assert terfenadine.id in fexofenadine.mapped_to
    assert terfenadine.id not in vocabulary.broader(fexofenadine.id)
    assert fexofenadine.id not in vocabulary.narrower(terfenadine.id)
