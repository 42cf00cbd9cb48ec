from django.urls import path

from cds.clinic.views import export, history, hooks, updates
from cds.clinic.views.infobutton import infobutton, infobutton_problem
from cds.clinic.views.launch import open_launch
from cds.clinic.views.shared import shared
from cds.clinic.views.switches import switch

app_name = "clinic"
urlpatterns = [
    path("history", history.history, name="history"),
    path("history/found", history.history, {"found": True}, name="found"),
    path("history/delete", history.delete_all, name="delete_all"),
    path("q/<uuid:id>/delete", history.delete_one, name="delete"),
    *(
        path(f"q/<uuid:id>/{what}", switch, {"what": what}, name=what)
        for what in ("follow", "unfollow", "share", "unshare")
    ),
    path("q/<uuid:id>/note", export.note, name="note"),
    path("q/<uuid:id>/ris", export.ris, name="ris"),
    path("shared/<uuid:id>", shared, name="shared"),
    path("shared/<uuid:id>/note", export.note, {"shared": True}, name="shared_note"),
    path("shared/<uuid:id>/ris", export.ris, {"shared": True}, name="shared_ris"),
    path("updates", updates.updates, name="updates"),
    path("updates/read/<int:up_to>", updates.read, name="read"),
    path("open/<uuid:id>", open_launch, name="open"),
    path("infobutton", infobutton, name="infobutton"),
    path("infobutton/<slug:problem>", infobutton_problem, name="infobutton_problem"),
    path("cds-services", hooks.discovery, name="discovery"),
    path("cds-services/<slug:service>", hooks.call, name="hook"),
    path("cds-services/<slug:service>/feedback", hooks.feedback, name="hook_feedback"),
]
