from django.urls import path
from ninja import NinjaAPI, Swagger

from cds.api import library, questions
from cds.api.access import caller
from cds.api.replies import explain_failures

api = NinjaAPI(
    title="Curbside",
    version="1",
    description="Quoted, graded answers to clinical questions. Courtesy of the U.S. National Library of Medicine.",
    urls_namespace="api",
    auth=caller,
    docs=Swagger(settings={"validatorUrl": None, "defaultModelsExpandDepth": 0}),
)
explain_failures(api)
api.add_router("", questions.router)
api.add_router("", library.router)

urlpatterns = [path("v1/", api.urls)]
