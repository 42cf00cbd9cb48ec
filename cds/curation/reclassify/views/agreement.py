from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from cds.curation.reclassify.agreement import agreements
from cds.curation.reclassify.queue import DISAGREED, SECOND, queue_for
from cds.curation.reclassify.samples import samples
from cds.curation.reclassify.standing import labeller_name, standing_of
from cds.curation.screens import page_of, show, staff


@require_safe
def agreement(request: HttpRequest) -> HttpResponse:
    user = staff(request)
    page = page_of(request, samples().filter(DISAGREED).order_by("id"))
    sides = standing_of([sample.id for sample in page])
    disagreements = [
        (sample, [(labeller_name(one), one.code) for one in sides[sample.id].values()], user.pk not in sides[sample.id])
        for sample in page
    ]
    return show(
        request,
        "agreement",
        title="Agreement",
        within="agreement",
        agreements=agreements(),
        page=page,
        disagreements=disagreements,
        waiting=queue_for(user, SECOND).count(),
    )
