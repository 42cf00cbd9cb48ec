from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cds.clinic.history import saved_by
from cds.clinic.living.following import follow_question, unfollow_question
from cds.clinic.sharing import share_answer, unshare_answer


@require_POST
def switch(request: HttpRequest, id: UUID, what: str) -> HttpResponse:
    asked = get_object_or_404(saved_by(request.user), id=id)
    switches = {
        "follow": (follow_question, _("The search will be run again regularly. Changes appear under Updates.")),
        "unfollow": (unfollow_question, _("No longer followed. You will still be told of a retraction.")),
        "share": (share_answer, _("Shared. Copy the link below.")),
        "unshare": (unshare_answer, _("No longer shared. The link has stopped working.")),
    }
    if what == "share" and not request.user.is_authenticated:
        raise Http404
    action, done = switches[what]
    action(asked=asked)
    messages.success(request, done, extra_tags=what)
    return redirect("answers:answer", id)
