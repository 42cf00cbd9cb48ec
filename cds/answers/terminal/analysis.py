from django.utils.translation import gettext as _

from cds.answers import labels, understanding
from cds.answers.terminal.screen import Screen
from classifier.question import Question, SubQuestion
from medtext.concept import Mention


def print_analysis(screen: Screen, analysis: Question) -> None:
    text = analysis.text
    screen.facts(
        [
            (_("Language"), analysis.language),
            (_("Focus"), analysis.focus.of(text) if analysis.focus else ""),
            *context_facts(analysis),
            *((_("Background"), f"{span.of(text)} ({', '.join(span.kinds)})") for span in analysis.background),
            *((_("Concept"), describe_mention(mention, text)) for mention in analysis.concepts),
        ]
    )
    for question in analysis.questions:
        screen.gap()
        screen.line((question.text, "bold"))
        screen.facts(
            [
                *type_facts(question),
                (_("Task"), question.task),
                (_("Answer type"), f"{question.answer_type}, {question.medical_type}"),
                *((_(name), understanding.slot_words(question.pico, slot)) for slot, name in labels.SLOTS.items()),
            ]
        )


def context_facts(analysis: Question) -> list[tuple[str, str]]:
    held_back = (
        f"{held.text} ({_('Did you mean:')} {', '.join(held.suggestions)})" if held.suggestions else held.text
        for held in analysis.held_back
    )
    return [
        (_("Patient"), " · ".join(understanding.patient_context(analysis))),
        (_("English terms"), " · ".join(map(" → ".join, understanding.english_terms(analysis).items()))),
        *((sense.typed, _("Read as %(name)s.") % {"name": sense.name}) for sense in understanding.senses(analysis)),
        (_("Held back"), " · ".join(held_back)),
    ]


def type_facts(question: SubQuestion) -> list[tuple[str, str]]:
    return [
        (_("Understood as"), understanding.understood_in_words(question)),
        *(
            (
                "" if rank else _("Type"),
                f"{guess.code:<9}{guess.probability:>4.0%}  {understanding.type_wording(guess.code)}",
            )
            for rank, guess in enumerate(question.types)
        ),
    ]


def describe_mention(mention: Mention, text: str) -> str:
    marks = {_("negated"): mention.negated, _("past"): mention.historical, _("family history"): mention.family}
    notes = [mention.id, *(mark for mark, applies in marks.items() if applies)]
    return f"{mention.of(text)} → {mention.name} ({', '.join(notes)})"
