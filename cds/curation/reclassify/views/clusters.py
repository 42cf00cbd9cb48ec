from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from cds.curation.reclassify.clusters import NEWEST, find_clusters
from cds.curation.reclassify.intake import catch_up, unassessed
from cds.curation.screens import page_of, show

TABS = {"subject": "By subject", "failing": "Fails to answer", "wording": "By wording"}


@require_safe
def clusters(request: HttpRequest) -> HttpResponse:
    catch_up()
    tab = request.GET["by"] if request.GET.get("by") in TABS else "subject"
    if tab == "failing":
        found = [cluster for cluster in find_clusters("subject", asked_only=True) if cluster.failed]
        found.sort(key=lambda cluster: -cluster.failed)
    else:
        found = find_clusters(tab)
    return show(
        request,
        "clusters",
        title="Clusters",
        within="clusters",
        tabs=TABS,
        tab=tab,
        page=page_of(request, found, 20),
        newest=f"{NEWEST:,}",
        waiting=unassessed().filter(subject_vector=None).count(),
    )
