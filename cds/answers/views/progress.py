from uuid import UUID

from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from cds.answers.access import questions_of
from cds.answers.stored import state_of


@never_cache
@require_safe
def progress(request: HttpRequest, id: UUID) -> JsonResponse:
    asked = get_object_or_404(questions_of(request.user).only("state"), id=id)
    state, step = state_of(asked)
    return JsonResponse({"state": state, "step": step})
