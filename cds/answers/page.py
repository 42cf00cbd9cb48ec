"""Everything that the answer page shows, worked out before any template runs."""

from typing import Any

from django.conf import settings

from cds.answers import understanding
from cds.answers.forms import Filters
from cds.answers.models import AskedQuestion
from cds.answers.news import news_of
from cds.answers.section import section_of, with_abstracts
from cds.answers.stored import ask_of, provisional_of, state_of
from cds.clinic.living.standing import as_it_stands
from classifier.question import Corrections
from evidence.answer import Answer


def page_context(asked: AskedQuestion, saved: Answer) -> dict[str, Any]:
    answer = as_it_stands(asked, saved)
    ask, (state, detail), analysis = ask_of(asked), state_of(asked), answer.analysis
    listed = with_abstracts(answer)
    # Held-back words have their own controls, and an emergency is never mixed with anything.
    notices = [notice for notice in answer.notices if notice.kind not in ("held_back", "emergency")]
    sections = [section_of(at, answer, notices, state, listed) for at in range(len(answer.parts))]
    in_sections = [held for section in sections for held in section.unknown_words]
    patient = understanding.patient_context(analysis)
    return {
        "asked": asked,
        "answer": answer,
        "ask": ask,
        "state": state,
        "news": news_of(state, detail, provisional_of(asked), saved),
        "cards": {pmid: study.card for pmid, study in listed.items()},
        "disowned": [study.card for study in listed.values() if not study.card.standing.is_evidence],
        "emergencies": [notice for notice in answer.notices if notice.kind == "emergency"],
        "sections": sections,
        "was_searched": any(part.searches for part in answer.parts),
        "type_choices": understanding.type_choices(),
        "patient": patient,
        "patient_is_said": all(set(patient) <= {piece.text for piece in section.understood} for section in sections),
        "english_terms": understanding.english_terms(analysis),
        "senses": understanding.senses(analysis),
        "unknown_words": [held for held in analysis.held_back if held.reason == "unknown" and held not in in_sections],
        "private_words": [held.text for held in analysis.held_back if held.reason != "unknown"],
        "is_corrected": ask.corrections != Corrections(),
        "has_pubmed": not settings.CURBSIDE_PUBMED_OFF,
        "filters": Filters(None, ask=ask, analysis=analysis),
    }
