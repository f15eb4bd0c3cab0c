"""A Canvas quiz: a group for each thing that is asked, and in it an item for each variant.

Each group draws its variant by itself, so every item holds the whole statement.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from dashpot.documents.plain import with_code
from dashpot.generator.papers.drafting import AssignedPart, AssignedProblem
from dashpot.generator.papers.outline import sections
from dashpot.generator.papers.points import share_points
from dashpot.generator.quizzes import wording
from dashpot.generator.quizzes.markup import HtmlWriter, paragraph
from dashpot.generator.quizzes.options import FEWEST_WRONG, MOST_WRONG
from dashpot.generator.quizzes.platforms import qti
from dashpot.generator.quizzes.platforms.maths import portable_mathml
from dashpot.generator.quizzes.questions import (
    INFINITE,
    ChoiceField,
    Field,
    NumberField,
    Option,
    Pool,
    Quiz,
    QuizVariant,
    UnfitError,
)
from dashpot.notation.printers.latex import number_latex
from dashpot.problems.writing.words import in_words

SUFFIX = ".zip"
# Characters, before the words that ask for one field. Canvas discards a text of more than 16,384.
LONGEST_QUESTION = 15_000
NEXT_STEPS = (
    "In Canvas, open the course's Settings, choose Import Course Content and QTI .zip file.",
    "The quiz arrives unpublished. Preview it, and set when students may see their results, "
    "since those hold the worked key.",
)


def writer() -> HtmlWriter:
    return HtmlWriter(portable_mathml, f"%24IMS-CC-FILEBASE%24/{qti.PICTURES}")


def fitted(
    problem: AssignedProblem, each: AssignedPart, fields: tuple[Field, ...]
) -> tuple[Field, ...]:
    """The fields without any box whose answer is zero: Canvas reads a word as that number."""
    _question(problem, each, fields, True, writer())
    boxes = [x for x in fields if isinstance(x, NumberField) and any(y.holds(0) for y in x.right)]
    return tuple(x for x in fields if x not in boxes) or (_as_choice(boxes[0]),)


def write(quiz: Quiz, html: HtmlWriter) -> bytes:
    groups = [group for pool in quiz.pools for group in _groups(pool, quiz.shows_hints, html)]
    return qti.package(quiz.title, groups, html.pictures)


def _as_choice(box: NumberField) -> ChoiceField:
    if len(box.wrong) < FEWEST_WRONG:
        raise UnfitError("its answer is zero, and Canvas would take any word for that")
    options = []
    for each in sorted((box.right[0], *box.wrong[:MOST_WRONG]), key=lambda each: each.value):
        number = r"\infty" if each.value == INFINITE else number_latex(f"{each.value:.4g}")
        options.append(Option((rf"${number}\,{box.unit}$",), each.credit, each.feedback))
    return ChoiceField(box.name, box.label, tuple(options))


def _groups(pool: Pool, shows_hints: bool, html: HtmlWriter) -> Iterator[qti.Group]:
    for each in pool.variants[0].parts:
        name = each.part.name
        items: dict[str, list[qti.Item]] = {}
        weights: dict[str, int] = {}
        for variant in pool.variants:
            for field, item in _items(variant, name, shows_hints, html):
                items.setdefault(field.name, []).append(item)
                weights.setdefault(field.name, field.weight)
        shares = share_points(each.points, tuple(weights.values()))
        for (asked, found), points in zip(items.items(), shares, strict=True):
            title = f"{each.label} {pool.title}" + f" ({asked.replace('_', ' ').strip()})" * (
                len(items) > 1
            )
            yield qti.Group(title, points, tuple(found))


def _items(
    variant: QuizVariant, name: str, shows_hints: bool, html: HtmlWriter
) -> Iterator[tuple[Field, qti.Item]]:
    problem, fields = variant.problem, variant.fields[name]
    each = next(each for each in variant.parts if each.part.name == name)
    question = _question(problem, each, fields, shows_hints, html)
    steps = wording.among(problem, each, ()).part.steps()
    solution = paragraph("<strong>Solution</strong>") + html.blocks(steps)
    for field in fields:
        request = paragraph(f"<strong>{html.inline(_request(field))}</strong>")
        item = qti.Item(question + request, solution)
        if isinstance(field, NumberField):
            ranges = ((x.value - x.tolerance, x.value + x.tolerance) for x in field.right)
            yield field, replace(item, ranges=tuple(ranges))
            continue
        options = (
            qti.Answer(html.lines(x.lines), x.is_right, html.inline(with_code(x.feedback)))
            for x in field.options
        )
        yield field, replace(item, answers=tuple(options), takes_several=field.takes_several)


def _request(field: Field) -> str:
    if isinstance(field, ChoiceField):
        return wording.how_to_choose(field)
    request = f"Here, enter only this: {field.label}." if field.label else "Enter a number."
    unit = field.unit.removeprefix(r"\times ")
    within = f" in {'units of ' * (unit != field.unit)}${unit}$" * bool(unit)
    figures = f" to {in_words(field.figures)} significant figures or more"
    figures *= bool(field.right[0].tolerance)
    how = f"Give it{','.join(filter(None, (within, figures)))}." * bool(within or figures)
    return " ".join(filter(None, (request, how, field.note)))


def _question(
    problem: AssignedProblem,
    each: AssignedPart,
    fields: tuple[Field, ...],
    shows_hints: bool,
    html: HtmlWriter,
) -> str:
    """The statement, what the part may lean on, and its prompt."""
    before = problem.parts[: problem.parts.index(each)]
    earlier = [x for x in before if wording.may_be_needed(x) and x.part.prompt != each.part.prompt]
    so_far, in_sections = [], []
    for intro, parts in sections(problem):
        so_far.append((intro, [x for x in parts if x in earlier]))
        in_sections.append(parts)
        if each in parts:
            break
    # If that is too long, the earlier sections go, as they do if an assignment leaves them out.
    for start in range(len(so_far)):
        shown = [x.part.name for _, parts in so_far[start:] for x in parts]
        *others, (own_intro, own) = (
            (intro, [b for x in parts for b in wording.given_by(wording.among(problem, x, shown))])
            for intro, parts in so_far[start:]
        )
        blocks = (
            *wording.opening(replace(problem, parts=tuple(chain(*in_sections[start:])))),
            *wording.recalled([x for intro, given in others for x in (*intro, *given)]),
            *own_intro,
            *wording.recalled(own),
            *wording.prompt(wording.among(problem, each, shown), fields, shows_hints),
        )
        if len(text := html.blocks(blocks)) <= LONGEST_QUESTION:
            return text
    raise UnfitError("with the text before it, it is longer than Canvas allows")
