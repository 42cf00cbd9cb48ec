import os
import re

import httpx
import pytest

from tests.fixtures.running_site import ASTHMA_QUESTION, ASTHMA_TRIAL

COMMAND = os.environ.get("TEST_INSTALLED_COMMAND")


@pytest.mark.skipif(not COMMAND, reason="TEST_INSTALLED_COMMAND is not set; `.ci/run wheel` sets it")
def test_an_installed_copy_has_its_templates_static_files_and_weights(own_site):
    own_site.curbside = [COMMAND]
    own_site.environment.pop("PYTHONPATH", None)
    own_site.pubmed.add(ASTHMA_TRIAL)
    assert ASTHMA_TRIAL.pmid in own_site.run("ask", ASTHMA_QUESTION).stdout

    own_site.start()
    assert own_site.ask(ASTHMA_QUESTION)["status"] == "answered"
    assert "question clinique" in httpx.get(own_site.url, headers={"Accept-Language": "fr"}).text
    assets = re.findall(
        r'"(/static/[^"]+)"', httpx.get(own_site.url).text + httpx.get(f"{own_site.url}/admin/login/").text
    )
    assert {httpx.get(own_site.url + path).status_code for path in assets} == {200}
