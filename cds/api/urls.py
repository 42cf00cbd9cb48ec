from django.urls import path
from django.views.generic import TemplateView
from ninja import NinjaAPI

from cds.api import library, questions
from cds.api.access import caller
from cds.api.replies import explain_failures

api = NinjaAPI(
    title="Curbside",
    version="1",
    description="Quoted, graded answers to clinical questions. Courtesy of the U.S. National Library of Medicine.",
    urls_namespace="api",
    auth=caller,
    docs_url=None,
)
explain_failures(api)
api.add_router("", questions.router)
api.add_router("", library.router)

urlpatterns = [
    path("v1/docs", TemplateView.as_view(template_name="api.html"), name="api_docs"),
    path("v1/", api.urls),
]
