"""Gradescope. Its autograder is in `autograder/`."""

import re
from typing import Any

from dashpot.classroom.intake.hand_in import Origin, Unreadable
from dashpot.classroom.platform import Export, Platform
from dashpot.classroom.roster.headings import has_column
from dashpot.classroom.tables import Table
from dashpot.classroom.times import iso_time


class Roster(Export):
    platform = "gradescope"
    rank = 6  # the loosest test
    may_hold_answers = True
    no_import = (
        "Gradescope has no import of grades",
        "Use `dashpot gradescope` to grade there, or give your gradebook's export.",
    )

    def fits(self, table: Table) -> bool:
        return has_column(table.header, "SID") and has_column(table.header, "Email")


class Gradescope(Platform):
    name = "gradescope"
    exports = (Roster(),)
    run_files = ("autograder.zip",)
    file_name = r"(?:^|/)submission_(\d+)(?:/|\.pdf$)"
    rank = 4
    list_file = "submission_metadata.yml"
    id_source = f"Gradescope's {list_file}"

    def read_list(self, text: str) -> dict[str, Origin]:
        import yaml

        listed = {}
        try:
            # This loader builds only strings, lists and tables, so ids keep their zeros.
            submissions: dict[str, Any] = yaml.load(text, Loader=yaml.BaseLoader)
            for folder, facts in submissions.items():
                key = "gradescope:" + re.sub(r"\D", "", folder)
                when = iso_time(facts.get(":created_at", ""))
                submitters = facts.get(":submitters") or []
                listed[key] = Origin(time=when)  # a group's file is matched by the id inside it
                for place, submitter in enumerate(submitters):
                    name, number, email = (
                        submitter.get(fact, "").strip() for fact in (":name", ":sid", ":email")
                    )
                    own_key = key if len(submitters) == 1 else f"{key} member {place}"
                    listed[own_key] = Origin(name=name, number=number, email=email, time=when)
        except (yaml.YAMLError, AttributeError, KeyError, TypeError):
            raise Unreadable("Gradescope's list of submissions is damaged") from None
        return listed


PLATFORM = Gradescope()
