from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.generic import RedirectView

from cds.accounts.views.account import account, revoke
from cds.accounts.views.first_administrator import first_administrator
from cds.accounts.views.password import ChangePassword
from cds.accounts.views.sign_in import SignIn, admin_sign_in

app_name = "accounts"
urlpatterns = [
    path("accounts/", account, name="account"),
    path("accounts/sign-in", SignIn.as_view(), name="sign_in"),
    path("accounts/sign-out", LogoutView.as_view(), name="sign_out"),
    path("accounts/password", ChangePassword.as_view(), name="password"),
    path("accounts/first/<str:secret>", first_administrator, name="first_administrator"),
    path("accounts/tokens/<int:number>/revoke", revoke, name="revoke"),
    # These come before the admin's own, which are not throttled.
    path("admin/login/", admin_sign_in),
    path("admin/password_change/", RedirectView.as_view(pattern_name="accounts:password")),
]
