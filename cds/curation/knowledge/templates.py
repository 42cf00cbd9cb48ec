"""A site's changes to the retrieval templates."""

import msgspec
from django.contrib.auth.models import User
from django.db import transaction

from cds.curation.edits import publish_edits
from cds.curation.history import record_change
from cds.curation.models import Change, TemplateEdit
from retrieval.templates import TEMPLATES, Template, check_template


def site_templates() -> dict[str, Template]:
    changes = dict(TemplateEdit.objects.values_list("code", "changed"))
    return {
        code: msgspec.convert(msgspec.to_builtins(shipped) | changes[code], Template) if code in changes else shipped
        for code, shipped in TEMPLATES.items()
    }


@transaction.atomic
def edit_template(*, user: User, template: Template) -> None:
    """Saving the shipped template is the way back to the default."""
    check_template(template)
    publish_edits()
    code = template.code
    differences = _differences(site_templates()[code], template)
    TemplateEdit.objects.filter(code=code).delete()
    if changed := _differences(TEMPLATES[code], template):
        TemplateEdit.objects.create(code=code, changed=changed)
    if differences:
        what = "; ".join(f"{name} is now “{_shown(value)}”" for name, value in differences.items())
        record_change(
            user=user, kind=Change.Kind.TEMPLATE, summary=f"{code}: {what if changed else 'back to the default'}"
        )


def _differences(old: Template, new: Template) -> dict[str, object]:
    before = msgspec.to_builtins(old)
    return {name: value for name, value in msgspec.to_builtins(new).items() if value != before[name]}


def _shown(value: object) -> str:
    return ", ".join(value) if isinstance(value, tuple) else str(value)
