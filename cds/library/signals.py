from django.dispatch import Signal

# Sent with `pmids` (strings) when stored records change their standing or are deleted. Receivers run in the
# transaction that makes the change, so a crash cannot come between the two.
standing_changed = Signal()
