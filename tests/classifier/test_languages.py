import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classifier.languages import detect_language, to_english
from medtext.concept import Span


@pytest.mark.parametrize(
    "text",
    [
        "pt c/o LE edema, de novo AF, on po dig",
        "68 yo F s/p CABG w/ DOE, ? PE",
        "LA dilated, DES in LAD, ET tube",
        "LE DVT ON OCP",
        "torsades de pointes tx",
        "café au lait spots",
        "Guillain-Barré",
        "Ménière's dx",
        "de Quervain tenosynovitis",
        "grand mal vs petit mal",
        "non compliant, dose per kg?",
        "pain",
        "epistaxis",
        "diabete treatment",
        "",
    ],
)
def test_terse_english_is_never_foreign(text):
    assert detect_language(text) == "en"


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Quel est le traitement de la goutte ?", "fr"),
        ("QUEL EST LE TRAITEMENT DE LA GOUTTE ?", "fr"),
        ("traitement migraine grossesse", "fr"),
        ("douleur thoracique", "fr"),
        ("La metformine est-elle sûre ?", "fr"),
        ("Come si cura la gotta?", "it"),
        ("qual e la dose di amoxicillina", "it"),
        ("emicrania in gravidanza", "it"),
    ],
)
def test_french_and_italian_are_recognised(text, language):
    assert detect_language(text) == language


@pytest.mark.parametrize(
    ("text", "language", "english"),
    [
        ("L'aspirine est-elle sûre pendant la grossesse ?", "fr", "Is aspirin safe during pregnancy?"),
        ("L’idroclorotiazide aumenta il rischio di gotta?", "it", "Does hydrochlorothiazide increase risk of gout?"),
        ("toux sèche chronique, pas de fièvre", "fr", "Chronic dry cough, no fever"),
        ("toux se\u0300che", "fr", "Dry cough"),
        ("fievre et pyelonephrite", "fr", "Fever and pyelonephritis"),
        ("Bambino di 5 anni allergico alla penicillina", "it", "5-year-old child allergic to penicillin"),
        ("Femme enceinte de 12 semaines", "fr", "Pregnant woman at 12 weeks of pregnancy"),
        ("Patiente enceinte de 3 mois", "fr", "Pregnant patient at 3 months of pregnancy"),
        ("J'attends un bébé", "fr", "I am pregnant"),
        ("La paziente aspetta un bambino", "it", "Patient is pregnant"),
        ("Elle donne le sein", "fr", "She is breastfeeding"),
        ("Allatta al seno.", "it", "Patient is breastfeeding."),
        ("Ha ingerito 20 compresse di Tachipirina", "it", "Swallowed 20 tablets of Acetaminophen"),
        ("dépistage du cancer de la prostate", "fr", "Screening of prostate cancer"),
        ("Il paziente assume warfarin; si può dare l'aspirina?", "it", "Patient take warfarin; can we give aspirin?"),
        ("Peut-elle prendre de l'aspirine ?", "fr", "Can she take aspirin?"),
        ("Come prevenire un'otite?", "it", "How to prevent an otitis?"),
        ("vitamina A e vitamina E", "it", "Vitamin A and vitamin E"),
    ],
)
def test_the_gloss_reads_as_english(toolkit, text, language, english):
    gloss = to_english(text, language, toolkit)
    assert (gloss.text, gloss.untranslated) == (english, ())


@pytest.mark.parametrize(
    ("word", "english"),
    [("idrossizina", "hydroxyzine"), ("idralazina", "hydralazine"), ("chinidina", "quinidine"), ("chinina", "quinine")],
)
def test_look_alike_drugs_stay_apart(toolkit, word, english):
    assert to_english(word, "it", toolkit).text.lower() == english


@pytest.mark.parametrize(("word", "language"), [("idrolazina", "it"), ("clonazidine", "fr"), ("zorbafenib", "fr")])
def test_a_misspelt_or_unknown_drug_is_not_guessed(toolkit, word, language):
    gloss = to_english(f"dose {word}", language, toolkit)
    assert [span.of(gloss.text) for span in gloss.untranslated] == [word]


@pytest.mark.parametrize(
    ("text", "language", "names"),
    [
        ("Mme Blanc a de la fièvre", "fr", ["Blanc"]),
        ("M. Legoutte Genou tousse", "fr", ["Legoutte", "Genou"]),
        ("mme cheville, 12 rue du Bras", "fr", ["cheville", "du", "Bras"]),
        ("Giulia Bianchi ha la gotta", "it", ["Giulia", "Bianchi"]),
        ("Il sig. Gamba, via Fontana 3, ha la gotta", "it", ["Gamba", "Fontana"]),
    ],
)
def test_names_and_streets_are_not_translated(toolkit, text, language, names):
    gloss = to_english(text, language, toolkit)
    assert [span.of(gloss.text) for span in gloss.untranslated] == names


def test_concepts_lead_back_to_the_words_as_typed(toolkit):
    text = "La warfarine est-elle utile dans le cancer de la prostate ?"
    gloss = to_english(text, "fr", toolkit)
    found = {mention.name: gloss.source_span(mention).of(text) for mention in toolkit.find_concepts(gloss.text)}
    assert found == {"Warfarin": "warfarine", "Prostatic Neoplasms": "cancer de la prostate"}


def test_a_text_of_made_up_words_stops_the_search_for_cognates(toolkit):
    gloss = to_english("tifcritifcritico " * 200 + "idrossizina e gotta", "it", toolkit)
    assert gloss.text.endswith("idrossizina and gout")


def test_english_is_its_own_gloss(toolkit):
    gloss = to_english("Is pain normal?", "en", toolkit)
    assert (gloss.text, gloss.source_span(Span(3, 7))) == ("Is pain normal?", Span(3, 7))


PARTS = [
    "la",
    "de",
    "di",
    "l'",
    "est-elle",
    "è",
    "pas",
    "non",
    "toux",
    "gotta",
    "sèche",
    "acuta",
    "enfant",
    "5",
    "ans",
    "anni",
    "Mme",
    "sig.",
    "via",
    "Rossi",
    "?",
    ".",
    ",",
    "-",
    "\n",
    "é",
    "İ",
]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PARTS) | st.text(max_size=4), max_size=14).map(" ".join), st.sampled_from(["fr", "it"]))
def test_every_span_of_a_gloss_maps_into_the_source(toolkit, text, language):
    gloss = to_english(text, language, toolkit)
    for english, source in gloss.links:
        assert english.of(gloss.text).strip()
        assert 0 <= source.start < source.end <= len(text)
        assert gloss.source_span(english) == source
    assert all(span.of(gloss.text) == gloss.source_span(span).of(text) for span in gloss.untranslated)
