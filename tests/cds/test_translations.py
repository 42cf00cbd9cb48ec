"""When one of the first three fails, run `python -m cds.locale` and translate what it reports."""

import gettext
import re
import subprocess

import pytest
from lxml import html

from cds.locale.extraction import ROOT, write_template
from evidence.compose.cautions import warning_notice
from evidence.compose.warnings import shipped_warnings
from tests.cds.answers import samples
from tests.cds.answers.migraine import fill_library

# The %(name)s places, any stray percent sign, and a template's {slot}s.
PLACES = re.compile(r"%\(\w+\)s|%|\{\w*\}")
languages = pytest.mark.parametrize("language", ["fr", "it"])


def catalogue(language):
    return ROOT / "cds/locale" / language / "LC_MESSAGES/django.po"


def entries(compiled):
    with compiled.open("rb") as file:
        return {phrase: words for phrase, words in gettext.GNUTranslations(file)._catalog.items() if phrase}


def places(phrase):
    return [sorted(PLACES.findall(wording)) for wording in phrase.split("|")]


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    write_template(path := tmp_path_factory.mktemp("locale") / "django.pot")
    return path


@languages
def test_every_phrase_that_a_clinician_can_meet_is_translated(language, template):
    compared = subprocess.run(["msgcmp", catalogue(language), template], capture_output=True, text=True)
    assert compared.returncode == 0, compared.stderr


@languages
def test_a_translation_keeps_the_places_and_slots_of_its_phrase(language):
    pairs = entries(catalogue(language).with_suffix(".mo")).items()
    # A plural form's key is its singular and its number.
    phrases = [(key if isinstance(key, str) else key[0], words) for key, words in pairs]
    assert [(phrase, words) for phrase, words in phrases if places(phrase) != places(words)] == []


@languages
def test_the_compiled_catalogue_is_current(language, tmp_path):
    subprocess.run(["msgfmt", "--check-format", "-o", tmp_path / "fresh.mo", catalogue(language)], check=True)
    assert entries(catalogue(language).with_suffix(".mo")) == entries(tmp_path / "fresh.mo")


def test_phrases_are_gathered_from_messages_templates_f_strings_and_data_files(template):
    gathered = subprocess.check_output(["msgcat", "--no-wrap", template], text=True)
    for phrase in (
        "1 meta-analysis",
        "Skip to the content",
        "Too many sign-ins have failed.",
        "Heredity of {problem}",
        "How accurate is this test?",
        "Withdrawn for liver failure.",
    ):
        assert f'msgid "{phrase}"' in gathered


@pytest.mark.usefixtures("db", "toolkit")
@pytest.mark.parametrize(
    ("language", "question", "expected"),
    [
        ("fr", "Quel est le meilleur traitement de la migraine ?", ["L’essentiel", "Essai randomisé", "Traitement de"]),
        ("it", "Qual è il miglior trattamento per l'emicrania?", ["In sintesi", "Studio randomizzato", "emicrania →"]),
    ],
)
def test_a_question_is_answered_in_its_reader_s_language_with_english_quotations(client, language, question, expected):
    fill_library()
    page = html.fromstring(client.post("/", {"text": question}, follow=True, HTTP_ACCEPT_LANGUAGE=language).text)
    shown = " ".join(page.text_content().split())
    assert page.get("lang") == language
    assert [words for words in expected if words not in shown] == []
    assert "is an effective treatment" in page.find_class("bottom-line")[0].findtext(".//blockquote[@lang='en']")


@pytest.mark.usefixtures("db", "toolkit")
def test_the_footer_s_switch_translates_a_saved_answer_and_its_drug_warning(client):
    withdrawn = next(warning for warning in shipped_warnings().warnings if warning.drug == "troglitazone")
    warning = warning_notice(withdrawn)
    address = samples.page_of(samples.answer(notices=(warning,)))
    page = client.post("/language", {"language": "it", "next": address}, follow=True)
    assert "Troglitazone, dal 2000: Ritirato per insufficienza epatica." in page.text
