"""What the instructor should know once an amendment is saved, or withdrawn."""

import re
from collections.abc import Iterator, Sequence

from dashpot.classroom.decisions.amending import papers_in, standing_on
from dashpot.classroom.decisions.context import DecisionContext, find_part
from dashpot.classroom.scoring.amendments import amended, amendments_among, is_unchanged, reaching
from dashpot.classroom.scoring.followed_keys import source_names
from dashpot.grader.key import Key
from dashpot.grader.kinds.table import has_members
from dashpot.record.decisions import Decision, read_decisions
from dashpot.record.run import IssuedPart, IssuedProblem

MOST_PAPERS = 12  # that are looked at: they differ only in their numbers
MOST_NAMED = 8
_LABEL = re.compile(r"(?:^|[;\n])\s*([\w{}]+)\s*[=:]")


def consequences(context: DecisionContext, label: str, made: Sequence[Decision]) -> list[str]:
    scope = made[0].student
    remarks = list(_of_other_papers(context, label, made))
    if scope and context.stored.run.versions:
        remarks.append(f"this holds for everyone who answered {scope.replace('-', ' ', 1)}.")
    if any(each.kind == "key" and each.value is not None for each in made):
        standing = amendments_among(read_decisions(context.stored.folder).standing())
        for id in papers_in(context, scope)[:MOST_PAPERS]:
            paper = context.stored.paper(id)
            own = [each for each in reaching(paper, standing) if scope or not each.student]
            problem, part = find_part(paper, label)
            remarks += _of_the_key(problem, part, own)
    return list(dict.fromkeys(remarks))


def _of_other_papers(
    context: DecisionContext, label: str, made: Sequence[Decision]
) -> Iterator[str]:
    first = made[0]
    others = [
        x for x in standing_on(context, first.problem, first.part) if x.student != first.student
    ]
    if first.student:
        if first.value is None and any(not each.student for each in others):
            yield f"the amendments of {label} for the class still apply to this paper."
        return
    if first.value is not None:
        subjects = {(each.kind, each.about) for each in made}
        others = [each for each in others if (each.kind, each.about) in subjects]
    if papers := sorted({each.student for each in others}):
        named = ", ".join(papers[:MOST_NAMED]) + ", ..." * (len(papers) > MOST_NAMED)
        effect = "still stands" if first.value is None else "prevails over this one"
        yield (
            f"an amendment of {label} for one paper ({named}) {effect}. To withdraw it: "
            f"dashpot amend {context.stored.folder} {label} --undo --student {papers[0]}"
        )


def _of_the_key(
    problem: IssuedProblem, part: IssuedPart, amendments: Sequence[Decision]
) -> Iterator[str]:
    old, new = part.key, amended(part, problem, amendments).part.key
    if part.manual:
        yield f"{part.label} is marked by hand, so its key decides no score."
    if missing := _left_out(old, new):
        yield f"the new key leaves out {', '.join(missing)}, so an answer must now leave that out."
    earlier = [each.label for each in problem.parts if each.name in source_names(old)]
    if earlier and not new.follows and not part.manual:
        yield (
            f"{part.label} no longer has follow-through from {', '.join(earlier)}: the new key is "
            "not what follows from the right answers there. If one of those is wrong, amend it too."
        )
    if old.mistakes and not new.mistakes:
        yield f"the typical mistakes of {part.label} do not fit the new key, and are not named."
    if not is_unchanged(old, new):
        yield from _of_later_parts(problem, part, amendments)


def _left_out(old: Key, new: Key) -> list[str]:
    """The values, bodies or blanks that the question asks for, and the new key does not name."""
    if not (has_members(old) or old.kind == "forces" or old.details.get("diagram")):
        return []
    named = {re.sub("[_{}]", "", name) for name in _LABEL.findall(new.text)}
    return [name for name in _LABEL.findall(old.text) if name.replace("_", "") not in named]


def _of_later_parts(
    problem: IssuedProblem, part: IssuedPart, amendments: Sequence[Decision]
) -> Iterator[str]:
    mistakes = {each.id for each in part.key.mistakes}
    followed, stale = [], []
    for later in problem.parts[problem.parts.index(part) + 1 :]:
        if amended(later, problem, amendments).is_corrected:
            continue
        if part.name in source_names(later.key):
            followed.append(later.label)
        elif mistakes & {each.id for each in later.key.mistakes}:
            stale.append(later.label)
    if followed:
        yield (
            f"{', '.join(followed)} came from the old key of {part.label}. There the issued key "
            "stays right, and an answer that follows from the new one is right too. Check each, "
            "and amend it if its key is wrong."
        )
    if stale:
        yield (
            f"{', '.join(stale)} may rest on the old key of {part.label}, and cannot be derived "
            "again. Check each, and amend it if need be."
        )
