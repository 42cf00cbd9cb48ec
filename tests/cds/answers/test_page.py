from datetime import timedelta

import pytest
from django.utils import timezone
from lxml import html
from msgspec.structs import replace

from cds.jobs.models import Job
from cds.library.actions import store_citations
from evidence.answer import Notice, Quote, Row
from medtext.concept import Kind, Mention
from medtext.message import Message
from retrieval.citation import Standing
from tests.cds.answers import samples
from tests.cds.answers.samples import ANSWERS, page_of, stored

pytestmark = pytest.mark.usefixtures("db", "toolkit")


def tree(client, address):
    response = client.get(address)
    assert response.status_code == 200
    return html.fromstring(response.content)


def words(client, address, inside="answer"):
    return " ".join(tree(client, address).find_class(inside)[0].text_content().split())


def test_a_quote_comes_with_its_source_grade_harm_and_cautions(client):
    shown = words(client, page_of(ANSWERS["options"]), "bottom-line")
    for expected in (
        samples.BENEFIT,
        "Randomized trial 2019 1,204 patients",
        "Grade B estimated: 1 trial, consistent",
        samples.HARM,
        "does not say that it covered pregnancy",
        "From Naproxen after migraine",
        "Expression of concern",
    ):
        assert expected in shown
    assert "From Sumatriptan" not in shown


def test_an_emergency_comes_before_everything_and_other_notices_follow_by_gravity(client):
    shown = words(client, page_of(ANSWERS["emergency"]))
    assert shown.startswith("Call 112 now.")
    places = [shown.index(text) for text in ("Ergotamine", "Excluded: aspirin", samples.BENEFIT)]
    assert places == sorted(places)
    assert "model-compiled" in shown and "study is old" in shown


def test_patient_context_and_held_back_words_are_shown(client):
    shown = words(client, page_of(ANSWERS["emergency"]), "question")
    assert "31 years old · female · pregnancy · allergic to aspirin" in shown
    assert "Did you mean: sumatriptan" in shown
    assert "Kept privateRose" in shown and "Send “Rose”" not in shown


def test_all_64_types_are_offered_and_the_next_two_are_buttons(client):
    page = tree(client, page_of(ANSWERS["options"]))
    assert len(set(page.xpath("//select[@name='code']//option/@value"))) == 64
    assert page.xpath("//button[@name='code']/@value") == ["2.2.1.1", "2.1.3.2"]


def test_the_label_takes_the_place_of_a_dose_s_bottom_line(client):
    page = tree(client, page_of(ANSWERS["dose"]))
    assert page.find_class("bottom-line")[0].xpath(".//a/@href") == [samples.LABEL]
    assert "Studied, not recommended" in page.text_content()


def test_a_long_table_names_its_folded_rows_with_their_warnings(client):
    rows = tuple(replace(row, name=f"{row.name} {n}") for n in range(3) for row in ANSWERS["options"].parts[0].rows)
    folded = tree(client, page_of(samples.answer(rows=rows))).get_element_by_id("more-rows-0")
    assert folded.find("summary").text_content().split() == ["More:", "Ergotamine", "2", "Drug", "warning"]
    assert "Quoted above, from Naproxen" in folded.text_content()


def test_rows_that_share_one_sentence_show_it_once(client):
    rows = tuple(Row(name, samples.QUOTE) for name in ("nausea", "rash"))
    shown = words(client, page_of(samples.answer(view="harms", bottom_line=(), rows=rows)), "view")
    assert "Nausea; rash" in shown and shown.count(samples.BENEFIT) == 1


def test_several_questions_get_a_section_each_and_no_id_is_used_twice(client):
    parts = (samples.PART, ANSWERS["tests"].parts[0])
    page = tree(client, page_of(replace(ANSWERS["options"], parts=parts)))
    assert len(page.find_class("bottom-line")) == 2
    assert len(page.xpath("//@id")) == len(set(page.xpath("//@id")))


def test_a_french_question_shows_the_english_terms_used(client):
    gout = Mention(3, 9, "D006073", "Gout", Kind.DISEASE)
    analysis = replace(samples.ANALYSIS, text="La goutte ?", language="fr", concepts=(gout,))
    assert "goutte → Gout" in words(client, page_of(samples.answer(analysis=analysis)), "context")


def test_near_misses_are_kept_apart_from_the_studies(client):
    page = tree(client, page_of(ANSWERS["options"]))
    assert page.xpath("//details[@id='near-0']//h3//text()") == ["Tension headache at work"]


def test_markup_in_a_question_or_a_record_stays_text(client):
    markup = "<img src=x onerror=alert(1)> 5%(n)s"
    cards = samples.CARDS | {"101": replace(samples.CARDS["101"], title=markup, byline=markup, finding=(markup,))}
    notice = Notice("dropped", Message("Without %(words)s", {"words": markup}))
    answer = samples.answer(
        analysis=replace(samples.ANALYSIS, text=markup),
        cards=cards,
        bottom_line=(Quote("101", markup),),
        notices=(notice,),
    )
    page = tree(client, page_of(answer))
    assert not page.xpath("//main//img")
    assert page.findtext(".//h1") == page.findtext(".//blockquote") == markup


def test_the_question_is_in_no_address_or_title_and_the_page_is_not_cached(client):
    address = page_of(samples.answer(analysis=replace(samples.ANALYSIS, text="Mrs Quince has migraine")))
    page, headers = tree(client, address), client.get(address).headers
    assert "Quince" not in " ".join([address, *page.xpath("//@href | //@action | //title/text()")])
    assert "no-store" in headers["Cache-Control"] and headers["Referrer-Policy"] == "same-origin"


def test_an_opened_card_marks_the_finding_and_links_to_the_paper(client, settings):
    settings.CURBSIDE_LINK_RESOLVER = "https://resolver.example/open?site=a"
    store_citations(citations=[samples.CITATION])
    abstract = tree(client, page_of(ANSWERS["options"])).get_element_by_id("abstract-0-101")
    assert abstract.xpath("p[@lang]/mark/text()") == [samples.BENEFIT]
    assert abstract.xpath("p[@lang]/span/text()") == ["adults with migraine", "sumatriptan", "placebo"]
    pubmed, doi, pmc, resolver = abstract.xpath(".//a/@href")
    assert (pubmed, doi) == ("https://pubmed.ncbi.nlm.nih.gov/101/", "https://doi.org/10.1/a%23b")
    assert pmc.endswith("/PMC7/")
    assert resolver.startswith("https://resolver.example/open?site=a&") and "info%3Apmid%2F101" in resolver


def test_a_saved_answer_is_disowned_when_its_source_is_retracted(client):
    address = page_of(ANSWERS["options"])
    store_citations(citations=[replace(samples.CITATION, standing=Standing.RETRACTED)])
    assert "Do not rely on this saved answer" in words(client, address)
    quote = words(client, address, "disowned")
    assert "Retracted" in quote and "Grade" not in quote


def test_the_library_s_answer_is_marked_provisional_and_refreshes_without_scripts(client):
    page = tree(client, f"/q/{stored(ANSWERS['options']).id}")
    assert "Provisional" in page.text_content()
    assert page.xpath("//noscript/meta[@http-equiv='refresh']")


def test_an_empty_library_is_not_called_no_evidence_while_pubmed_is_searched(client):
    shown = words(client, f"/q/{stored(ANSWERS['no_evidence']).id}", "bottom-line")
    assert shown == "No answer in the library yet. Waiting for PubMed."


@pytest.mark.parametrize(
    ("final", "news"),
    [(ANSWERS["causes"], "is unchanged"), (samples.answer(bottom_line=(samples.QUOTE,)), "has changed")],
)
def test_the_final_answer_says_whether_the_bottom_line_changed(client, final, news):
    address = f"/q/{stored(ANSWERS['options'], final).id}"
    assert news in words(client, address, "news")
    assert "Provisional" not in words(client, address)


@pytest.mark.parametrize(
    "mishap",
    [
        lambda jobs: jobs.update(state="failed"),
        lambda jobs: jobs.update(due_at=timezone.now() - timedelta(hours=1)),
        lambda jobs: jobs.delete(),
    ],
    ids=["failed", "never started", "lost"],
)
def test_a_job_that_comes_to_nothing_is_could_not_search_and_stops_the_spinner(client, mishap):
    address = f"/q/{stored(ANSWERS['no_evidence']).id}"
    mishap(Job.objects.all())
    assert client.get(f"{address}/progress").json()["state"] == "failed"
    shown = words(client, address)
    assert "Search unavailable" in shown and "Try again" in shown and "No study matches" not in shown
    assert not tree(client, address).xpath("//noscript")


def test_the_plot_s_numbers_do_not_take_the_language_s_decimal_comma(client):
    client.post("/language", {"language": "fr"})
    page = tree(client, page_of(ANSWERS["options"]))
    assert page.get("lang") == "fr"
    assert [round(float(x.rstrip("%"))) for x in page.xpath("//circle/@cx")] == [61, 46, 27]


def test_the_footer_credits_nlm_and_links_to_ncbi_s_disclaimer(client):
    footer = tree(client, "/").find_class("colophon")[0]
    assert "Courtesy of the U.S. National Library of Medicine" in footer.text_content()
    assert footer.xpath(".//a/@href") == ["https://www.ncbi.nlm.nih.gov/About/disclaimer.html"]


def test_a_page_costs_few_queries(client, django_assert_max_num_queries):
    address = page_of(ANSWERS["options"])
    with django_assert_max_num_queries(9):
        client.get(address)
