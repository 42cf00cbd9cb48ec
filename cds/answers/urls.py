from django.urls import path

from cds.answers.views.answer import answer
from cds.answers.views.correct import correct
from cds.answers.views.feedback import feedback
from cds.answers.views.home import home
from cds.answers.views.progress import progress

app_name = "answers"
urlpatterns = [
    path("", home, name="home"),
    path("q/<uuid:id>", answer, name="answer"),
    path("q/<uuid:id>/progress", progress, name="progress"),
    path("q/<uuid:id>/correct/<slug:what>", correct, name="correct"),
    path("q/<uuid:id>/feedback", feedback, name="feedback"),
]
