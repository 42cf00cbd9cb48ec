"""Every screen, under the one permission that opens it."""

from typing import NamedTuple

from django.urls import path

from cds.curation.annotate.views import annotate
from cds.curation.exchange.views import preview, upload
from cds.curation.judge.views import judge, report, sets
from cds.curation.knowledge.views import templates, terms, warnings
from cds.curation.reclassify.views import agreement, clusters, history, questions, redact, review
from cds.curation.retrain.views import model, models
from cds.curation.roles import EDIT_SEARCHING, EDIT_WARNINGS, JUDGE, RETRAIN, REVIEW
from cds.curation.screens import View, guarded


class Route(NamedTuple):
    pattern: str
    view: View
    name: str


ROUTES = {
    REVIEW: [
        Route("review/", review.review, "review"),
        Route("review/undo/", review.undo_last, "undo_last"),
        Route("review/unskip/", review.skip, "skip"),
        Route("questions/", questions.questions, "questions"),
        Route("questions/bulk/", questions.bulk, "bulk"),
        Route("questions/<int:sample_id>/", review.review, "review"),
        Route("questions/<int:sample_id>/label/", review.label, "label"),
        Route("questions/<int:sample_id>/skip/", review.skip, "skip"),
        Route("questions/<int:sample_id>/annotate/", annotate.annotate, "annotate"),
        Route("questions/<int:sample_id>/redact/", redact.redact, "redact"),
        Route("redact/", redact.redact, "redact"),
        Route("clusters/", clusters.clusters, "clusters"),
        Route("agreement/", agreement.agreement, "agreement"),
        Route("history/", history.history, "history"),
        Route("history/<int:change_id>/", history.change, "change"),
        Route("history/<int:change_id>/undo/", history.undo, "undo"),
        Route("import/", upload.upload, "import"),
        Route("import/<int:upload_id>/", preview.preview, "preview_import"),
        Route("labels.<slug:extension>", upload.export, "export_labels"),
    ],
    EDIT_SEARCHING: [
        Route("terms/", terms.terms, "terms"),
        Route("terms/<int:term_id>/remove/", terms.remove, "remove_term"),
        Route("templates/", templates.templates, "templates"),
        Route("templates/<str:code>/", templates.template, "template"),
        Route("templates/<str:code>/preview/", templates.preview, "preview_template"),
    ],
    EDIT_WARNINGS: [
        Route("warnings/", warnings.warnings, "warnings"),
        Route("warnings/add/", warnings.warning, "warning"),
        Route("warnings/<slug:key>/", warnings.warning, "warning"),
    ],
    RETRAIN: [
        Route("models/", models.models, "models"),
        Route("models/<int:model_id>/", model.model, "model"),
        Route("models/<int:model_id>/accept/", model.accept, "accept_model"),
        Route("models/<int:model_id>/roll-back/", model.roll_back, "roll_back_model"),
        Route("models/<int:model_id>/discard/", model.discard, "discard_model"),
    ],
    JUDGE: [
        Route("sets/", sets.sets, "sets"),
        Route("sets/<int:set_id>/", sets.question_set, "set"),
        Route("sets/<int:set_id>/resume/", sets.resume, "resume_pooling"),
        Route("sets/<int:set_id>/delete/", sets.delete, "delete_set"),
        Route("sets/<int:set_id>/next/", judge.next_record, "next_record"),
        Route("sets/<int:set_id>/report/", report.report, "report"),
        Route("sets/<int:set_id>/export/<str:name>", report.export, "export_set"),
        Route("judge/<int:record_id>/", judge.judge, "judge"),
    ],
}

app_name = "curation"
urlpatterns = [
    path(route, guarded(view, permission), name=name)
    for permission in ROUTES
    for route, view, name in ROUTES[permission]
]
