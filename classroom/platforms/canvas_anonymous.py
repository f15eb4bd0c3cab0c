"""Canvas's download of an anonymously graded assignment, in which only the sheets say whose."""

import re

from dashpot.classroom.intake.hand_in import Origin
from dashpot.classroom.platform import Platform


class AnonymousCanvas(Platform):
    name = "canvas_anonymous"
    file_name = r"(?:^|/)(LATE_|late_)?anon_([A-Za-z\d]{5})_(?:\d+_[^/]+|(?:text|link)\.html)$"
    rank = 4  # a code of five digits would pass for a Canvas user's id
    user_is_account = True
    marks_late_files = True

    def origin(self, found: re.Match[str]) -> Origin:
        return Origin(self.name, found[2], late=bool(found[1]))


PLATFORM = AnonymousCanvas()
