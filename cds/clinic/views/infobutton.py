"""Every outcome is a redirect, so that neither the patient nor the password stays in the address bar or the history."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from cds.accounts.first_account import accounts_exist
from cds.accounts.models import Token
from cds.accounts.throttle import Limit, Throttled, sender_of, spend
from cds.accounts.tokens import bearer_of
from cds.answers.views.errors import failure
from cds.api.access import is_from_another_site
from cds.clinic.ehr.callers import UnknownCaller, admit
from cds.clinic.ehr.infobutton import read_request
from cds.clinic.ehr.launches import create_launch

PASSWORD = "holder.assignedEntity.certificateText"
UNVOUCHED_A_MINUTE = 60


@csrf_exempt
@never_cache
@require_http_methods(["GET", "POST"])
def infobutton(request: HttpRequest) -> HttpResponse:
    parameters = {name: str(value) for name, value in (*request.GET.items(), *request.POST.items())}
    try:
        vouched = _is_vouched_for(request, bearer_of(request) or parameters.get(PASSWORD, "").strip())
    except UnknownCaller:
        return _see("clinic:infobutton_problem", "caller")
    except Throttled:
        return _see("clinic:infobutton_problem", "pace")
    if (ask := read_request(parameters)) is None:
        return _see("clinic:infobutton_problem", "subject")
    return _see("clinic:open", create_launch(ask=ask, vouched=vouched).id)


@require_safe
def infobutton_problem(request: HttpRequest, problem: str) -> HttpResponse:
    problems = {
        "caller": (403, _("Its credential is wrong, used up or revoked. Tell the site’s operator.")),
        "pace": (429, _("Too many requests have come at once. Try again in a minute.")),
        "subject": (400, _("It must give a MeSH code or a display name. You can type the question instead.")),
    }
    if problem not in problems:
        raise Http404
    status, advice = problems[problem]
    return failure(request, status, _("The health record’s request could not be opened"), advice)


def _is_vouched_for(request: HttpRequest, credential: str) -> bool:
    """Either way, nothing is searched or shown until the person in front of the browser has signed in."""
    if not accounts_exist():
        return not is_from_another_site(request)
    if credential:
        return bool(admit(request, credential, Token.Purpose.INFOBUTTON))
    spend(limits=[Limit(f"infobuttons from {sender_of(request)}", UNVOUCHED_A_MINUTE, 60)])
    return request.user.is_authenticated and not is_from_another_site(request)


def _see(route: str, argument: object) -> HttpResponse:
    return HttpResponseRedirect(reverse(route, args=[argument]), status=303)
