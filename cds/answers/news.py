"""What the page says of the search that is still running, or has just ended."""

from django.utils.translation import gettext as _

from cds.answers.models import AskedQuestion
from evidence.answer import Answer

State = AskedQuestion.State


def news_of(state: str, detail: str, earlier: Answer | None, answer: Answer) -> tuple[str, str]:
    """How the search of PubMed stands or what it changed: a tone and a sentence."""
    if state == State.SEARCHING:
        return "working", detail
    if state == State.FAILED:
        unfinished = _("The search of PubMed did not finish, so this comes from the library alone.")
        return "failed", f"{unfinished} {detail}"
    if earlier is None:
        return "", ""
    before, after = _bottom_line(earlier), _bottom_line(answer)
    if before and before != after:
        return "changed", _("The bottom line has changed since the provisional answer. Please read it again.")
    if any(notice.kind == "unavailable" for part in answer.parts for notice in part.notices):
        failed = {search.source for part in answer.parts for search in part.searches if search.count is None}
        return "unreached", _("The library is unavailable.") if failed == {"library"} else _("PubMed is unavailable.")
    if not any(search.source == "pubmed" for part in answer.parts for search in part.searches):
        return "", ""
    if before:
        return "same", _("PubMed has been searched. The bottom line is unchanged.")
    return "same", _("PubMed has been searched.")


def _bottom_line(answer: Answer) -> set[tuple[str, str, str | None]]:
    return {
        (quote.pmid, quote.text, quote.grade.letter if quote.grade else None)
        for part in answer.parts
        for quote in part.bottom_line
    }
