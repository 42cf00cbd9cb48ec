"""Every screen, under the one permission that opens it."""

from django.urls import path

from cds.curation.annotate.views import annotate
from cds.curation.exchange.views import preview, upload
from cds.curation.judge.views import judge, report, sets
from cds.curation.knowledge.views import templates, terms, warnings
from cds.curation.reclassify.views import agreement, clusters, history, questions, redact, review
from cds.curation.retrain.views import model, models
from cds.curation.roles import EDIT_SEARCHING, EDIT_WARNINGS, JUDGE, RETRAIN, REVIEW
from cds.curation.screens import View, guarded

ROUTES: dict[str, list[tuple[str, View, str]]] = {
    REVIEW: [
        ("review/", review.review, "review"),
        ("review/undo/", review.undo_last, "undo_last"),
        ("review/unskip/", review.skip, "skip"),
        ("questions/", questions.questions, "questions"),
        ("questions/bulk/", questions.bulk, "bulk"),
        ("questions/<int:sample_id>/", review.review, "review"),
        ("questions/<int:sample_id>/label/", review.label, "label"),
        ("questions/<int:sample_id>/skip/", review.skip, "skip"),
        ("questions/<int:sample_id>/annotate/", annotate.annotate, "annotate"),
        ("questions/<int:sample_id>/redact/", redact.redact, "redact"),
        ("redact/", redact.redact, "redact"),
        ("clusters/", clusters.clusters, "clusters"),
        ("agreement/", agreement.agreement, "agreement"),
        ("history/", history.history, "history"),
        ("history/<int:change_id>/", history.change, "change"),
        ("history/<int:change_id>/undo/", history.undo, "undo"),
        ("import/", upload.upload, "import"),
        ("import/<int:upload_id>/", preview.preview, "preview_import"),
        ("labels.<slug:extension>", upload.export, "export_labels"),
    ],
    EDIT_SEARCHING: [
        ("terms/", terms.terms, "terms"),
        ("terms/<int:term_id>/remove/", terms.remove, "remove_term"),
        ("templates/", templates.templates, "templates"),
        ("templates/<str:code>/", templates.template, "template"),
        ("templates/<str:code>/preview/", templates.preview, "preview_template"),
    ],
    EDIT_WARNINGS: [
        ("warnings/", warnings.warnings, "warnings"),
        ("warnings/add/", warnings.warning, "warning"),
        ("warnings/<slug:key>/", warnings.warning, "warning"),
    ],
    RETRAIN: [
        ("models/", models.models, "models"),
        ("models/<int:model_id>/", model.model, "model"),
        ("models/<int:model_id>/accept/", model.accept, "accept_model"),
        ("models/<int:model_id>/roll-back/", model.roll_back, "roll_back_model"),
        ("models/<int:model_id>/discard/", model.discard, "discard_model"),
    ],
    JUDGE: [
        ("sets/", sets.sets, "sets"),
        ("sets/<int:set_id>/", sets.question_set, "set"),
        ("sets/<int:set_id>/resume/", sets.resume, "resume_pooling"),
        ("sets/<int:set_id>/delete/", sets.delete, "delete_set"),
        ("sets/<int:set_id>/next/", judge.next_record, "next_record"),
        ("sets/<int:set_id>/report/", report.report, "report"),
        ("sets/<int:set_id>/export/<str:name>", report.export, "export_set"),
        ("judge/<int:record_id>/", judge.judge, "judge"),
    ],
}

app_name = "curation"
urlpatterns = [
    path(route, guarded(view, permission), name=name)
    for permission in ROUTES
    for route, view, name in ROUTES[permission]
]
