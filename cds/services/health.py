"""`GET /healthz`: 200 while questions can be answered, and 503 otherwise. It names no address and needs no sign-in."""

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from cds.jobs.holders import parts_present
from cds.jobs.registry import BULK, QUESTIONS
from cds.library.backend import search_index
from cds.services.scheduler import SCHEDULER
from retrieval.index import IndexUnavailable

ESSENTIAL = ("database", "index", QUESTIONS)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    checks = dict.fromkeys((*ESSENTIAL, BULK, SCHEDULER), False)
    try:
        checks |= dict.fromkeys(("database", *parts_present()), True)
        search_index().published()
        checks["index"] = True
    except (Error, IndexUnavailable):
        pass
    healthy = all(checks[name] for name in ESSENTIAL)
    status = "ok" if all(checks.values()) else "degraded" if healthy else "unavailable"
    return JsonResponse({"status": status, "checks": checks}, status=200 if healthy else 503)
