"""Moodle XML: a category for each problem, and in it a cloze question for each variant."""

import math
import re
from base64 import b64encode
from collections.abc import Iterator
from fractions import Fraction
from hashlib import sha256
from xml.etree.ElementTree import Element, tostring

from dashpot.documents.plain import with_code
from dashpot.documents.tree import Paragraph, Question
from dashpot.documents.xml import element, xml_bytes
from dashpot.generator.papers.drafting import AssignedPart, AssignedProblem
from dashpot.generator.papers.outline import sections
from dashpot.generator.papers.points import show_points
from dashpot.generator.quizzes import wording
from dashpot.generator.quizzes.markup import HtmlWriter, paragraph
from dashpot.generator.quizzes.platforms.maths import for_mathjax
from dashpot.generator.quizzes.questions import (
    ChoiceField,
    Field,
    NumberField,
    Pool,
    Quiz,
    QuizVariant,
    Target,
)
from dashpot.problems.writing.words import in_words

SUFFIX = ".xml"
LARGEST_WEIGHT = 1000  # of a whole question
LONGEST_TITLE = 150  # characters: a name may have 255
# What would end an option or a field. Moodle decodes these once it has split the field.
_RESERVED = str.maketrans({"&": "&amp;"} | {each: f"&#{ord(each)};" for each in "}~#"})
NEXT_STEPS = (
    "In Moodle, open the course's question bank, choose Import and Moodle XML format, and "
    'keep "Get category from file" on.',
    "Then add to a quiz one random question from each problem's category, and set its maximum "
    "mark to the points above.",
)


def writer() -> HtmlWriter:
    return HtmlWriter(for_mathjax, "@@PLUGINFILE@@")


def fitted(_: AssignedProblem, __: AssignedPart, fields: tuple[Field, ...]) -> tuple[Field, ...]:
    return fields


def write(quiz: Quiz, html: HtmlWriter) -> bytes:
    pools = [(pool, list(_questions(pool, quiz, html))) for pool in quiz.pools]
    # A second import adds to a category, so each different export has categories of its own.
    content = b"".join(tostring(each) for _, questions in pools for each in questions)
    folder = f"Quiz: {_in_path(quiz.title)} ({sha256(content).hexdigest()[:6]})"
    root = element("quiz")
    for pool, questions in pools:
        name = f"Problem {pool.number}: {_in_path(pool.title)} ({show_points(pool.points)})"
        category = element("category", element("text", f"top/{folder}/{name}"))
        root.extend((element("question", category, type="category"), *questions))
    return xml_bytes(root)


def _as_name(title: str) -> str:
    """Moodle strips from a name whatever looks like a tag."""
    return " ".join(title.split())[:LONGEST_TITLE].replace("<", "‹").replace(">", "›")


def _in_path(title: str) -> str:
    return _as_name(title).replace("/", "//")


def _questions(pool: Pool, quiz: Quiz, html: HtmlWriter) -> Iterator[Element]:
    for number, variant in enumerate(pool.variants, start=1):
        name = f"Problem {pool.number}, variant {number:02}: {_as_name(pool.title)}"
        text = "".join(_question_text(variant, pool, quiz.shows_hints, html))
        yield element(
            "question",
            element("name", element("text", name)),
            _with_files("questiontext", text, html),
            _with_files("generalfeedback", html.blocks(wording.worked_key(variant.problem)), html),
            element("penalty", "0.3333333"),
            element("hidden", "0"),
            type="cloze",
        )


def _with_files(tag: str, text: str, html: HtmlWriter) -> Element:
    files = (
        element("file", b64encode(data).decode(), name=name, path="/", encoding="base64")
        for name, data in html.pictures.files_in(text).items()
    )
    return element(tag, element("text", text), *files, format="html")


def _question_text(
    variant: QuizVariant, pool: Pool, shows_hints: bool, html: HtmlWriter
) -> Iterator[str]:
    problem, fields = variant.problem, variant.fields
    last = problem.parts.index(variant.parts[-1])
    needed = [each for each in problem.parts[:last] if wording.may_be_needed(each)]
    shown = {*fields, *(each.part.name for each in needed)}
    weights = iter(_weights(variant, pool))
    yield _inert(html.blocks(wording.opening(problem)))
    if figures := [x.figures for own in fields.values() for x in own if isinstance(x, NumberField)]:
        how = f"without its unit, to {in_words(max(figures))} significant figures or more"
        yield paragraph(f"<em>Enter each number {how}.</em>")
    for intro, parts in sections(problem):
        if problem.parts.index(parts[0]) > last:
            break
        yield _inert(html.blocks(intro))
        for each in (wording.among(problem, x, shown) for x in parts if x.part.name in shown):
            if not (own := fields.get(each.part.name)):
                yield _inert(html.blocks(wording.recalled(wording.given_by(each))))
                continue
            prompt = wording.prompt(each, own, shows_hints)
            yield _inert(html.blocks([Question(each.label, "", prompt)]))
            for field in own:
                if isinstance(field, NumberField):
                    yield _box(field, next(weights), html)
                else:
                    yield _buttons(field, next(weights), html)


def _weights(variant: QuizVariant, pool: Pool) -> list[int]:
    """Whole numbers in proportion to the points of the variant's fields."""
    shares = [
        Fraction(pool.shares[name] or 1).limit_denominator(1000)
        * Fraction(field.weight, sum(each.weight for each in fields))
        for name, fields in variant.fields.items()
        for field in fields
    ]
    scale = Fraction(math.lcm(*(each.denominator for each in shares)))
    scale = min(scale, Fraction(LARGEST_WEIGHT) / sum(shares, Fraction()))
    return [max(1, round(each * scale)) for each in shares]


def _inert(html: str) -> str:
    """HTML in which Moodle finds no field, and no place for one."""
    return re.sub(r"\{(?=\d*:|#)", "&#123;", html)


def _in_field(html: str) -> str:
    """HTML as an option or its feedback. After decoding it, Moodle also turns \\} into }."""
    html = re.sub(r"(?<=\\)[}#]", lambda found: f"&#{ord(found[0])};", html)
    return f"<span>{html}</span>".translate(_RESERVED)


def _alternative(answer: str, credit: float, feedback: str, html: HtmlWriter) -> str:
    mark = "=" if credit == 1 else f"%{math.floor(credit * 100 + 1e-6)}%"
    return mark + answer + (f"#{_in_field(html.inline(with_code(feedback)))}" if feedback else "")


def _box(field: NumberField, weight: int, html: HtmlWriter) -> str:
    answers = "~".join(
        _alternative(_with_tolerance(each), each.credit, each.feedback, html)
        for each in (*field.right, *field.wrong)  # the first that fits counts
    )
    before = f"{field.label[:1].upper()}{field.label[1:]}:" if field.label else "Answer:"
    after = f"${field.unit}$ " * bool(field.unit) + f"({field.note})" * bool(field.note)
    before, after = (_inert(html.inline(each)) for each in (before, after))
    return paragraph(f"{before} {{{weight}:NUMERICAL:{answers}}} {after}")


def _with_tolerance(target: Target) -> str:
    """Moodle makes the box as wide as the answer, so a measured one keeps its trailing zeros."""
    value = f"{target.value:#.8g}" if target.tolerance else f"{target.value:.10g}"
    return f"{value}:{target.tolerance:.8g}"


def _buttons(field: ChoiceField, weight: int, html: HtmlWriter) -> str:
    kind = "MULTIRESPONSE" if field.takes_several else "MULTICHOICE_V"
    kind += "" if field.is_lettered else "S"
    answers = "~".join(
        _alternative(
            _in_field(html.lines(each.lines)),
            -1 if field.takes_several and not each.is_right else each.credit,  # or tick them all
            each.feedback,
            html,
        )
        for each in field.options
    )
    how = _inert(html.blocks([Paragraph(rf"\emph{{{wording.how_to_choose(field)}}}")]))
    return how + paragraph(f"{{{weight}:{kind}:{answers}}}")
