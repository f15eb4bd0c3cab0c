"""Microsoft Forms, whose export is read as a spreadsheet of responses."""

from collections.abc import Sequence

from dashpot.classroom.platform import Platform
from dashpot.classroom.roster.headings import has_column


class MicrosoftForms(Platform):
    name = "microsoft_forms"
    headings = (("time", "Completion time"),)

    def numbers_responses(self, header: Sequence[str]) -> bool:
        return has_column(header, "Start time") and header[0].lower() == "id"


PLATFORM = MicrosoftForms()
