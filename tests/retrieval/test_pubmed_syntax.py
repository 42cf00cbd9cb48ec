import re

from hypothesis import given, seed
from hypothesis import strategies as st

from retrieval.filters import SYNTAX, journal_filter
from retrieval.pubmed_syntax import render
from retrieval.query import AllOf, AnyOf, Preferring, Topic, Without, Words, Years


def test_every_group_is_bracketed():
    asthma = AnyOf((Topic("D001249", "Asthma", subheading="drug therapy"), Words("Asthma", title_only=True)))
    query = AllOf((asthma, Without(Words("steroid"), Words("oral")), Years(2020)))
    assert render(Preferring(query, (Words("never sent"),))) == (
        '(("Asthma/drug therapy"[mh] OR "asthma"[ti]) AND ("steroid"[tiab] NOT "oral"[tiab]) AND 2020:3000[dp])'
    )


def test_actions_supplementary_records_and_journals_have_their_own_tags():
    assert render(Topic("D1", "Anticoagulants", is_action=True)) == '("Anticoagulants"[mh] OR "Anticoagulants"[pa])'
    assert render(Topic("C1", "apixaban")) == '"apixaban"[nm]'
    assert render(journal_filter('Lancet" OR x[au]')) == '"Lancet OR x au"[ta]'


@seed(1)
@given(st.lists(st.text(st.sampled_from('ab "()[]*#:/|&~ANDORT\n'), max_size=20) | st.text(max_size=20), max_size=4))
def test_words_never_become_operators(texts):
    rendered = render(AllOf(tuple(map(Words, texts))))
    phrase = r'"[^"()\[\]*#:/|&~]+"\[tiab\]'
    assert re.fullmatch(rf"({phrase}( AND {phrase})*)?", rendered)


def test_each_filter_is_one_operand():
    for name, syntax in SYNTAX.items():
        while (inner := re.sub(r"\([^()]*\)", "x", syntax)) != syntax:
            syntax = inner
        assert not re.search(r"[()]| (AND|OR|NOT) ", syntax), name
