"""The rule that nothing in doubt is final.

Whatever a student handed in is either used in their score or is a leftover, and a total is final
only when no leftover is open. `settled` and `is_final` are the whole rule: a new source of doubt
has only to make a `Leftover`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from dashpot.record.decisions import Decisions

# Accepting cannot settle these: a part with no score or with two, and paper that nobody has seen.
NEED_A_DECISION = ("unmarked", "dispute", "empty", "page")
OF_A_PART = {
    "unreadable": "unreadable",
    "unmarked": "to be marked",
    "empty": "boxes that look empty",
}
# A total that was set by hand settles all but these.
OUTLAST_AN_OVERRIDE = ("dispute", "total")


@dataclass(frozen=True)
class Leftover:
    kind: str  # those above, or text, file, loose, time, version or override
    where: str  # a file, or a part's label
    why: str
    text: str = ""  # what was typed
    cure: str = ""  # what the instructor can do, apart from accepting it
    id: str = ""  # of what is seen, so that an acceptance covers nothing else
    parts: tuple[str, ...] = ()  # marking all of these by hand settles it
    excuse: str = ""  # why it is only shown, and holds nothing up
    settled: str = ""  # by which decision

    @property
    def is_open(self) -> bool:
        return not (self.excuse or self.settled)

    @property
    def can_be_accepted(self) -> bool:
        return self.kind not in NEED_A_DECISION

    @property
    def is_of_a_part(self) -> bool:
        """Whether the part's own status shows it already."""
        return self.kind in OF_A_PART

    @property
    def in_words(self) -> str:
        line = " ".join(self.text.split())
        quoted = line and repr(line if len(line) <= 80 else f"{line[:80]}...")
        return ": ".join(filter(None, (self.where, self.why, quoted)))


def identity(*seen: object) -> str:
    """A leftover's id. It leaves out our own wording, which a later release may change."""
    return sha256(ascii(seen).encode()).hexdigest()[:16]


def settled(
    leftovers: Iterable[Leftover], student: str, marked: Sequence[str], decisions: Decisions
) -> tuple[Leftover, ...]:
    """The leftovers, each with how it is settled. `marked` are the parts decided by hand."""
    override = decisions.find("override", student)

    def how(leftover: Leftover) -> str:
        if override and leftover.kind not in OUTLAST_AN_OVERRIDE:
            return f"the total was set by {override.by}"
        if leftover.parts and set(leftover.parts) <= set(marked):
            return "marked by hand"
        accepted = decisions.find("acceptance", student, about=leftover.id)
        return f"accepted by {accepted.by}" if accepted and leftover.can_be_accepted else ""

    return tuple(replace(each, settled=how(each)) for each in dict.fromkeys(leftovers))


def is_final(leftovers: Iterable[Leftover]) -> bool:
    return not any(leftover.is_open for leftover in leftovers)
