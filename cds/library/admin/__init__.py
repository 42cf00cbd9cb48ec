from cds.library.admin.records import RecordAdmin
from cds.library.admin.uploads import UploadAdmin

__all__ = ["RecordAdmin", "UploadAdmin"]
