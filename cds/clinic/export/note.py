"""An answer as plain text for the chart."""

from collections.abc import Iterator

from django.utils.formats import date_format
from django.utils.timezone import localdate
from django.utils.translation import gettext as _

from cds.answers import understanding
from cds.answers.forms import Filters
from cds.answers.links import PUBMED
from cds.answers.models import AskedQuestion
from cds.answers.outcome import Outcome, heading, library_only, outcome_of
from cds.answers.stored import ask_of
from cds.clinic.export.digest import Line, opening, paragraphs
from cds.clinic.living.standing import as_it_stands
from cds.clinic.living.updates import current_updates
from evidence.answer import Answer, Status


def chart_note(asked: AskedQuestion, saved: Answer) -> str:
    blocks = _blocks(asked, as_it_stands(asked, saved))
    return "\n\n".join("\n".join(map(_plain, lines)) for lines in blocks if lines) + "\n"


def _blocks(asked: AskedQuestion, answer: Answer) -> Iterator[list[Line]]:
    is_final = asked.state == AskedQuestion.State.DONE
    day = date_format(localdate(asked.updated_at), "j F Y")
    yield [
        Line(words=_("Literature search with Curbside, %(day)s") % {"day": day}),
        Line(_("Question"), " ".join(asked.text.split())),
    ]
    yield [*opening(answer), *_about_the_search(asked, answer, is_final)]
    for part in answer.parts:
        understood = " ".join(piece.text or "…" for piece in understanding.understood_as(part.question))
        if part.status == Status.NO_EVIDENCE and not is_final:  # an empty library proves nothing
            yield [Line(_("Understood as"), understood), Line(words=heading(Outcome.UNAVAILABLE))]
            continue
        yield [Line(_("Understood as"), understood), Line(words=heading(outcome_of(part, answer.cards)))]
        if caveat := library_only(part):
            yield [Line(words=caveat)]
        yield from paragraphs(part, answer.cards)
    yield [Line(words=_("Quoted from abstracts in PubMed. It supports clinical judgment and does not replace it."))]


def _about_the_search(asked: AskedQuestion, answer: Answer, is_final: bool) -> Iterator[Line]:
    if not is_final:
        yield Line(_("Provisional"), _("From the library alone. The search of PubMed had not finished."))
    if current_updates().filter(question=asked).exclude(change__kind="lapse").exists():
        yield Line(_("Caution"), _("A later search found changes that are not in this note."))
    if in_force := Filters(None, ask=ask_of(asked), analysis=answer.analysis).in_force():
        yield Line(_("Limited to"), ", ".join(in_force))


def _plain(line: Line) -> str:
    url = "" if line.url.startswith(PUBMED) else line.url  # the PMID says as much
    pieces = (line.lead and f"{line.lead}:", line.words, line.quoted and f'"{line.quoted}"', url)
    return " ".join(filter(None, pieces))
