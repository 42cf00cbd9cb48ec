"""The CDS Hooks endpoints."""

from collections.abc import Callable
from functools import wraps
from time import monotonic

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from cds.accounts.first_account import accounts_exist
from cds.accounts.models import Token
from cds.accounts.refusals import unknown_caller
from cds.accounts.tokens import bearer_of
from cds.api.access import is_from_another_site
from cds.api.replies import Failure, reply
from cds.clinic.addresses import site_address
from cds.clinic.ehr import services
from cds.clinic.ehr.callers import UnknownCaller, admit
from cds.clinic.ehr.cards import card_for
from cds.clinic.ehr.chart import gaps_in
from cds.clinic.ehr.feedback import Feedback, record_feedback
from cds.clinic.ehr.fhir import Call, Prefetch, read_json
from cds.clinic.ehr.in_time import answers_by
from cds.clinic.ehr.launches import create_launch

# The answers usually fit the standard's half second. This is for an overloaded site: nearer, chance would decide.
SEARCH_SECONDS = 2.0


def endpoint(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A session is no credential here, so there is nothing for another site to forge."""

    @csrf_exempt
    @wraps(view)
    def checked(request: HttpRequest, **route: str) -> HttpResponse:
        deadline = monotonic() + SEARCH_SECONDS
        try:
            caller = _caller(request)
            if route and route["service"] not in services.HOOKS:
                raise Http404
            if request.method == "POST" and request.content_type != "application/json":
                return reply(Failure(_("Send JSON, with the header Content-Type: application/json.")), 415)
            return view(request, caller, deadline, **route)
        except UnknownCaller as error:
            return unknown_caller(request, str(error))
        except services.DataMissing as error:
            return reply(Failure(str(error)), 412)
        except (msgspec.DecodeError, RecursionError) as error:
            problem = str(error)[:200] if isinstance(error, msgspec.DecodeError) else ""
            return reply(Failure(" ".join([_("This is not a CDS Hooks request."), problem]).strip()), 400)

    return checked


def _caller(request: HttpRequest) -> str:
    if not accounts_exist() and not is_from_another_site(request):
        return "local"  # the gate has refused other machines
    if not (credential := bearer_of(request)):
        raise UnknownCaller(_("Send a signed JWT or a token, as Authorization: Bearer."))
    return admit(request, credential, Token.Purpose.API)


@require_safe
@endpoint
def discovery(request: HttpRequest, caller: str, deadline: float) -> HttpResponse:
    return reply(services.discovery())


@require_POST
@endpoint
def call(request: HttpRequest, caller: str, deadline: float, service: str) -> HttpResponse:
    called = read_json(request.body, Call)
    if called.hook != services.HOOKS[service]:
        return reply(Failure(_("This service is for the hook %(hook)s.") % {"hook": services.HOOKS[service]}), 400)
    asks, site = services.questions_in(service, called), site_address(request)
    gaps = gaps_in(called.prefetch or Prefetch())
    links = {
        subject: site + reverse("clinic:open", args=[create_launch(ask=ask, vouched=True).id])
        for subject, ask in asks.items()
    }
    answers = answers_by(deadline, asks)
    cards = [card_for(name, ask.text, answers.get(name), gaps, links[name], site) for name, ask in asks.items()]
    return reply({"cards": cards})


@require_POST
@endpoint
def feedback(request: HttpRequest, caller: str, deadline: float, service: str) -> HttpResponse:
    record_feedback(feedback=read_json(request.body, Feedback), service=service, caller=caller)
    return reply({})
