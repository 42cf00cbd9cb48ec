"""What the operator tells clinicians, and how the site joins the clinic's systems."""

import os

CURBSIDE_EMERGENCY_CONTACT = os.environ.get("CURBSIDE_EMERGENCY_CONTACT", "")
CURBSIDE_POISON_CONTACT = os.environ.get("CURBSIDE_POISON_CONTACT", "")
CURBSIDE_TRUSTED_JOURNALS = tuple(
    name.strip() for name in os.environ.get("CURBSIDE_TRUSTED_JOURNALS", "").split(";") if name.strip()
)
CURBSIDE_LINK_RESOLVER = os.environ.get("CURBSIDE_LINK_RESOLVER", "")
