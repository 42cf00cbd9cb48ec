"""Telling people by mail that there is something to read. Even a study's title would give the question away."""

import logging
import smtplib
from itertools import groupby

from django.conf import settings
from django.core.mail import send_mail
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cds.answers.stored import answer_of
from cds.clinic.living.updates import current_updates
from cds.clinic.models import Update

log = logging.getLogger(__name__)


def mail_updates() -> None:
    """One message a person. If the server is away, this fails and the next run tries again."""
    if not settings.EMAIL_HOST:
        return
    waiting = current_updates().filter(read=False, mailed=False, question__owner__is_active=True)
    waiting = waiting.exclude(question__owner__email="").select_related("question__owner").order_by("question__owner")
    for owner, group in groupby(waiting, key=lambda update: update.question.owner):
        assert owner is not None
        updates = list(group)
        answer = answer_of(updates[-1].question)
        with translation.override(answer.analysis.language if answer else settings.LANGUAGE_CODE):
            subject, body = _letter(updates)
        try:
            send_mail(subject, body, None, [owner.email])
        except smtplib.SMTPRecipientsRefused:  # one bad address must not hold up everyone after it
            log.warning("The mail server refused the address of account %s", owner.pk)
        Update.objects.filter(id__in=[update.id for update in updates]).update(mailed=True)


def _letter(updates: list[Update]) -> tuple[str, str]:
    count = len({update.question_id for update in updates})
    subject = ngettext("News on %(count)s saved answer", "News on %(count)s saved answers", count) % {"count": count}
    lines = [f"{subject}."]
    if any(update.change["kind"] == "lapse" for update in updates):
        lines.append(_("A paper that one of your answers cites has been retracted, withdrawn or deleted."))
    lines.append(_("Sign in to Curbside and open Updates to see what changed."))
    if settings.CURBSIDE_PUBLIC_URL:
        lines.append(settings.CURBSIDE_PUBLIC_URL + reverse("clinic:updates"))
    return f"Curbside: {subject}", "\n\n".join(lines)
