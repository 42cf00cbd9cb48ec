"""What can be checked of docker/ with no Docker engine."""

import re
import tomllib
from pathlib import Path

import pytest
import yaml
from django.core.management import get_commands, load_command_class

ROOT = Path(__file__).parents[1]
COMPOSE = (ROOT / "docker" / "compose.yaml").read_text()
SERVICES = yaml.safe_load(COMPOSE)["services"]
OURS = {name: service for name, service in SERVICES.items() if "build" in service}
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


@pytest.mark.parametrize("name", OURS)
def test_each_container_runs_a_real_command_with_real_options(name):
    check = OURS[name].get("healthcheck", {}).get("test", [])[2:]
    for command, *options in filter(None, [OURS[name]["command"], check]):
        parser = load_command_class(get_commands()[command], command).create_parser("curbside", command)
        assert parser.parse_args(options)


def test_no_secret_has_a_default():
    required = set(re.findall(r"\$\{(\w+):\?", COMPOSE))
    assert required == set(re.findall(r"\$\{(\w+)", COMPOSE)) >= {"POSTGRES_PASSWORD", "CURBSIDE_SECRET_KEY"}
    assert required <= set(re.findall(r"^(\w+)=$", (ROOT / "docker" / "env.example").read_text(), re.MULTILINE))


def test_only_the_site_is_published_and_only_after_an_administrator_exists():
    assert {name: service["ports"] for name, service in SERVICES.items() if "ports" in service} == {
        "site": ["127.0.0.1:8000:8000"]
    }
    assert SERVICES["site"]["depends_on"]["administrator"] == {"condition": "service_completed_successfully"}
    assert [name for name, service in SERVICES.items() if "healthcheck" not in service] == ["site"]


def test_the_image_checks_its_health_is_not_root_and_gets_every_package():
    dockerfile = (ROOT / "docker" / "Dockerfile").read_text()
    assert re.findall(r"^USER (\S+)", dockerfile, re.MULTILINE) == ["10001"]
    assert "/healthz" in dockerfile
    wheel = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
    sent = re.findall(r"^!(.+)", (ROOT / "docker" / "Dockerfile.dockerignore").read_text(), re.MULTILINE)
    assert {*wheel["packages"], *wheel["force-include"]} <= set(sent)
