"""What an author writes for a linkage."""

from typing import Any

from pydantic import Field

from dashpot.problems.files import description


class LinkageProblem(description.Description):
    """A problem whose figure and answers are derived from a planar linkage."""

    system: Any = Field(description="A Linkage. The values of its symbols are under `given`.")
    small: bool = Field(False, description="Of pendulums: `eom` asks for the small motion.")


class LinkageFile(LinkageProblem):
    axes: description.Words = Field(
        ("right", "up"), description="Of pendulums: the directions of x and y, for the reactions."
    )
