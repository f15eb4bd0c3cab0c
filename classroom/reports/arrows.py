"""A student's own free-body diagrams, drawn with the grader's marks."""

import re
from cmath import rect
from collections.abc import Iterator, Mapping
from math import radians

from dashpot.classroom.reports.pages import counted, shortened
from dashpot.classroom.reports.typesetting import typeset_message
from dashpot.documents.free_body import MISSING, PLAIN, WRONG, Load, free_body, size_of
from dashpot.documents.scene import Pen, Scene
from dashpot.documents.speech import spoken
from dashpot.documents.subset.maths import parse_maths
from dashpot.documents.subset.tokens import OutsideSubset
from dashpot.documents.tree import Block, Figure, Paragraph
from dashpot.grader.key import Key
from dashpot.grader.kinds.forces.bodies import TURNING, FreeBody
from dashpot.grader.kinds.forces.marking import MarkedBody, diagrams_under
from dashpot.grader.own_names import own_rates
from dashpot.notation.engineering.forces import TypedArrow
from dashpot.notation.printers.latex import symbol_latex, to_latex
from dashpot.notation.tree import Symbol, Tree, rebuild

MOST_DRAWN = 12  # of a body's own arrows
MOST_LISTED = 6
LARGEST_LABEL = 4.6 + 1.4j  # centimetres
TILT = radians(25)
LEVEL = {"right": 1, "up": 1j, "left": -1, "down": -1j}
NORMAL = {"out of the slope": 1j, "into the slope": -1j}
SENSES = {"counterclockwise": 1, "clockwise": -1}
NOTES = {PLAIN: "", WRONG: " (wrong)", MISSING: " (missing, from the key)"}
LEGEND = {
    WRONG: "A crossed arrow is wrong.",
    MISSING: "A dashed arrow is in the key, and not in your answer.",
}


def own_diagrams(answer: str, key: Key, message: str, shows_missing: bool) -> Iterator[Block]:
    """The figure, and what is left out of it. Nothing, unless some arrow can be drawn.

    Marks are shown only if `message`, which the score rests on, is that of the grader's matching.
    """
    diagrams = diagrams_under(message, answer, key)
    arrows = [(each, arrow) for each in diagrams.bodies for arrow in each.arrows]
    lost = [arrow for each, arrow in arrows if not _heading(arrow, each)]
    if len(lost) == len(arrows):
        return
    rates = own_rates(answer, key)
    scenes = tuple(_scene(each, shows_missing, rates) for each in diagrams.bodies)
    pens = {getattr(shape, "pen", None) for scene in scenes for shape in scene.shapes}
    legend = [words for pen, words in LEGEND.items() if pen in pens]
    yield Figure(scenes, " ".join(("Your arrows, as they were read.", *legend)))
    yield from _left_out(lost, "a direction that fits the body", key)
    yield from _left_out(list(diagrams.homeless), "a body that is asked for", key)
    if more := sum(max(0, len(_drawable(each)) - MOST_DRAWN) for each in diagrams.bodies):
        yield Paragraph(f"There is no room to draw {counted(more, 'more arrow')}.")


def _left_out(arrows: list[TypedArrow], lack: str, key: Key) -> Iterator[Block]:
    if arrows:
        texts = [f"{each.body}: " * bool(each.body) + each.text for each in arrows[:MOST_LISTED]]
        listed = "; ".join(shortened(text, 120) for text in texts)
        listed += "; and others" * (len(arrows) > MOST_LISTED)
        words = f"Not drawn, for want of {lack}: {listed}."
        yield Paragraph(typeset_message(words, key.names.vocabulary))


def _drawable(body: MarkedBody) -> list[int]:
    return [place for place, arrow in enumerate(body.arrows) if _heading(arrow, body)]


def _scene(body: MarkedBody, shows_missing: bool, rates: Mapping[str, str]) -> Scene:
    places = sorted(sorted(_drawable(body), key=lambda at: at not in body.wrong)[:MOST_DRAWN])
    drawn: list[tuple[TypedArrow, Pen, str]] = [
        (body.arrows[at], WRONG if at in body.wrong else PLAIN, f"your arrow {at + 1}")
        for at in places
    ]
    drawn += [(arrow, MISSING, "see the key") for arrow in body.missing if shows_missing]
    loads, said = [], []
    for arrow, pen, instead in drawn:
        if heading := _heading(arrow, body):
            label = _label(_renamed(arrow.size, rates)) or rf"\text{{{instead}}}"
            loads.append(Load(label, *heading, pen))
            said.append(f"{spoken(parse_maths(label))}, {arrow.direction}{NOTES[pen]}")
    name = _name(body.frame.body.name)
    title = f"Your free-body diagram of {spoken(parse_maths(name)) or 'the body'}"
    alt = f"{title}: {'; '.join(said) or 'no arrows'}."
    return free_body(name, loads, _slope(body.frame.body), TURNING in body.frame.moving, alt)


def _label(size: Tree) -> str:
    """Nothing, if it is too large for a figure."""
    try:
        room = LARGEST_LABEL - size_of(latex := to_latex(size))
    except OutsideSubset:  # it is nested too deeply
        return ""
    return latex if min(room.real, room.imag) >= 0 else ""


def _renamed(tree: Tree, names: Mapping[str, str]) -> Tree:
    if isinstance(tree, Symbol):
        return Symbol(names[str(tree)]) if str(tree) in names else tree
    return rebuild(tree, lambda node: _renamed(node, names))


def _name(name: str) -> str:
    if re.fullmatch(r"[A-Za-z]+(?:_[A-Za-z0-9]+)?", name):
        return symbol_latex(name)
    return rf"\text{{{re.sub('[^A-Za-z0-9]', ' ', name)}}}" if name else ""


def _slope(body: FreeBody) -> complex:
    return rect(1, -TILT if body.rises == "left" else TILT) if body.slope else 1


def _heading(arrow: TypedArrow, body: MarkedBody) -> tuple[complex, int] | None:
    """A force's unit vector on the page, and a torque's sense."""
    word, sign = body.frame.pointing(arrow.direction) if arrow.direction else ("", 0)
    if word in SENSES:
        return 0, sign * SENSES[word]
    slope = _slope(body.frame.body)
    ways = LEVEL | {words: way * slope for words, way in NORMAL.items()}
    if slope.imag:
        uphill = slope if slope.imag > 0 else -slope
        ways |= {"up the slope": uphill, "down the slope": -uphill}
    return (sign * ways[word], 0) if word in ways else None
