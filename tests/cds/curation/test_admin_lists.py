import pytest
from django.contrib import admin
from django.urls import reverse
from lxml import html

from tests.cds.curation.staff import client_of, staff_member

pytestmark = pytest.mark.usefixtures("db", "toolkit")


def test_the_first_page_leads_to_every_list_and_each_says_what_it_is_for(admin_client):
    doors = html.fromstring(admin_client.get("/admin/").content).xpath("//ul[@class='doors']//@href")
    for model in admin.site._registry:
        address = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        assert address in doors
        assert html.fromstring(admin_client.get(address).content).find_class("purpose")[0].text


def test_staff_with_no_permission_are_told_why_the_first_page_is_empty():
    assert "no staff permissions" in client_of(staff_member("new", [])).get("/admin/").text
