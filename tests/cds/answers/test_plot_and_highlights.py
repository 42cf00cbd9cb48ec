from hypothesis import given, settings
from hypothesis import strategies as st

from cds.answers.highlights import elements_of, highlight
from cds.answers.plot import plot_effects
from evidence.answer import Effect
from evidence.reading import PicoSpan
from retrieval.citation import Citation, Section
from tests.cds.answers.samples import CARDS


def mark(value, low, high):
    return plot_effects([Effect("1", "death", "RR", value, low, high, "", "")]).marks[0]


def test_halving_and_doubling_lie_equally_far_from_no_effect():
    plotted = mark(1, 0.5, 2)
    assert (plotted.low, plotted.point, plotted.high) == ("6.0%", "50.0%", "94.0%")


def test_an_interval_off_the_scale_gets_an_arrow_and_an_estimate_off_it_no_point():
    assert mark(0.2, 0, 0.9).runs_left
    assert mark(400, 30, 9000).runs_right and not mark(400, 30, 9000).point


def test_doubtful_pico_spans_are_not_marked():
    pico = [PicoSpan(2, 8, "P", sure=True), PicoSpan(14, 19, "I")]
    citation = Citation("1", "T", "Adults took water.")
    (paragraph,) = highlight(citation, elements_of(citation, pico, CARDS["102"]), [])
    assert [(run.text, run.element) for run in paragraph.runs] == [("Adults", "P"), (" took water.", "")]


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.text(min_size=4, max_size=40), st.data())
def test_highlighting_neither_loses_nor_repeats_a_character(abstract, data):
    places = st.integers(0, len(abstract) + 5)
    spans = data.draw(st.lists(st.tuples(places, places).map(sorted), max_size=5))
    citation = Citation("1", "Title", abstract, sections=(Section(0, 2, "A"), Section(3, len(abstract), "B")))
    paragraphs = highlight(citation, [PicoSpan(*span, "O", sure=True) for span in spans], [abstract[1:4]])
    assert "".join(run.text for paragraph in paragraphs for run in paragraph.runs) == abstract
