"""CDS Hooks cards."""

import re
import uuid
from typing import Any
from urllib.parse import quote

from django.utils.translation import gettext as _

from cds.clinic.export.digest import Line, opening, paragraphs, warnings
from evidence.answer import Answer, Status

LONGEST_SUBJECT = 60  # a summary must stay under 140 characters in every language
PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")  # all of ASCII's, which is what Markdown lets a backslash escape


def card_for(
    subject: str, question: str, answer: Answer | None, gaps: list[str], link: str, site: str
) -> dict[str, Any]:
    """With no answer in time, or none in the library, it offers the link and claims nothing."""
    name = {"subject": subject if len(subject) <= LONGEST_SUBJECT else f"{subject[: LONGEST_SUBJECT - 1]}…"}
    blocks = [[Line(_("Question"), question)]]
    summary, grave = _("Look up %(subject)s in Curbside") % name, False
    if answer:
        part = answer.parts[-1]
        grave = bool(answer.analysis.emergency or warnings(part))
        blocks.append([*opening(answer), *(Line(_("Caution"), gap) for gap in gaps)])
        if part.status == Status.ANSWERED:
            summary = _("Evidence on %(subject)s") % name
            blocks += paragraphs(part, answer.cards)
            blocks.append([Line(words=_("From this site’s library only. The link opens the full answer."))])
        else:
            blocks.append(warnings(part))
            blocks.append([Line(words=_("The library has no answer. That does not mean that there is no evidence."))])
    if grave:
        summary = _("Read the cautions on %(subject)s") % name
    return {
        "uuid": str(uuid.uuid4()),
        "summary": summary,
        "indicator": "warning" if grave else "info",
        "detail": "\n\n".join("  \n".join(map(_markdown, lines)) for lines in blocks if lines),
        "source": {"label": "Curbside", "url": site},
        "links": [{"label": _("Open the full answer"), "url": link, "type": "absolute"}],
    }


def escaped(text: str) -> str:
    """Rendered, it reads exactly as given: no emphasis, link, image, table or HTML."""
    return PUNCTUATION.sub(r"\\\g<0>", re.sub(r"[\r\n]+", " ", text))


def _markdown(line: Line) -> str:
    words = escaped(line.words)
    pieces = (
        line.lead and f"**{escaped(line.lead)}:**",
        f"[{words}]({quote(line.url, safe=':/?=&%+#')})" if line.url else words,
        line.quoted and f"“{escaped(line.quoted)}”",
    )
    return " ".join(filter(None, pieces))
