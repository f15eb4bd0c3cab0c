"""What a practice site would show of the answers to graded papers."""

from collections.abc import Iterator, Sequence

from dashpot.generator.papers.drafting import Drafter, issued
from dashpot.record.run import IssuedProblem, paper_id, version_paper
from dashpot.record.store import StoredRun

SAMPLES = 12  # papers that stand for a class whose roster is not known
FEW_ANSWERS = ("choice", "count")  # these come up in practice by chance, and tell nothing


def cautions(drafter: Drafter, run: StoredRun | None) -> Iterator[str]:
    if drafter.assignment.mode == "exam":
        yield "This assignment is an exam, and practice shows its questions. Publish it afterwards."
    in_run = {each.id for each in run.paper(paper_id(run.run.students[0])).problems} if run else ()
    if run and not any(problem.id in in_run for problem in drafter.problems):
        yield f"The run {run.folder} has none of these problems, so --avoid leaves nothing out."


def graded_variants(
    drafter: Drafter, number: int, run: StoredRun | None
) -> tuple[list[IssuedProblem], bool]:
    """One problem as the class gets it, and whether these are its very papers or only samples."""
    assignment = drafter.assignment
    papers = [version_paper(letter) for letter in assignment.letters]
    is_known = bool(papers) or assignment.problem[number - 1].nominal
    papers = papers or [f"sample/{each}" for each in range(SAMPLES)]
    drawn = (issued(drafter.drawn(number, paper)) for paper in papers)
    first = next(drawn)
    if run:
        ids = sorted({*map(paper_id, run.run.students), *map(version_paper, run.run.versions)})
        problems = (problem for id in ids for problem in run.paper(id).problems)
        if in_run := [problem for problem in problems if problem.id == first.id]:
            return in_run, True
    return [first, *drawn], is_known


def is_among(graded: Sequence[IssuedProblem], variant: IssuedProblem) -> bool:
    """Whether a graded paper has these values and answers. It may set other parts, or shuffle."""
    keys = {part.name: part.key.text for part in variant.parts if part.key.kind != "choice"}
    return any(
        all(keys.get(part.name, part.key.text) == part.key.text for part in problem.parts)
        for problem in graded
        if problem.parameters == variant.parameters
    )


def exposures(
    number: int, graded: Sequence[IssuedProblem], shown: Sequence[IssuedProblem]
) -> Iterator[str]:
    """A warning about the parts that are the same for all, and one about those that often recur."""
    same, recurring = [], []
    for part in shown[0].parts:
        theirs, public = (_answers(part.name, problems) for problems in (graded, shown))
        if part.manual or not (hits := sum(answer in public for answer in theirs)):
            continue
        if len({*theirs, *public}) == 1:
            same.append(part.label)
        elif part.key.kind not in FEW_ANSWERS:
            recurring.append(f"{part.label} ({hits} of {len(theirs)} papers)")
    problem = f"Problem {number} ({shown[0].id})"
    if same:
        yield (
            f"{problem}: the answers to {', '.join(same)} are the same for everyone, as symbolic "
            "ones often are, so practice shows them. Publish it after the due date, or leave "
            "these parts out of it."
        )
    if recurring:
        yield (
            f"{problem}: some graded answers come up in practice too: {', '.join(recurring)}. "
            "Fewer variants or wider ranges make that rarer."
        )


def _answers(name: str, problems: Sequence[IssuedProblem]) -> list[str]:
    return [part.key.text for problem in problems for part in problem.parts if part.name == name]
