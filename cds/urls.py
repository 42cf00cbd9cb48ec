from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from cds.services.health import healthz

urlpatterns = [
    path("", include("cds.answers.urls")),
    path("", include("cds.accounts.urls")),
    path("", include("cds.clinic.urls")),
    path("admin/curation/", include("cds.curation.urls")),
    path("admin/", admin.site.urls),
    path("api/", include("cds.api.urls")),
    path("healthz", healthz, name="healthz"),
    path("language", set_language, name="set_language"),
]

handler400 = "cds.answers.views.errors.bad_request"
handler403 = "cds.answers.views.errors.forbidden"
handler404 = "cds.answers.views.errors.not_found"
handler500 = "cds.answers.views.errors.server_error"
