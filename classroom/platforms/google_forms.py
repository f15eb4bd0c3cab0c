"""Google Forms, whose export is read as a spreadsheet of responses."""

from dashpot.classroom.platform import Platform


class GoogleForms(Platform):
    name = "google_forms"
    marking_suffixes = ("[Score]", "[Feedback]")


PLATFORM = GoogleForms()
