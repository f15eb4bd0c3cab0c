"""The worked solution of a part that asks for steps. It leaves out what earlier parts show."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import dropwhile, pairwise
from typing import Literal

from dashpot.documents.tree import Block, Equations, Paragraph
from dashpot.notation.tree import Symbol
from dashpot.problems.formulas.steps.asked import Asked
from dashpot.problems.formulas.steps.calculation import Calculation, CalculationStep
from dashpot.problems.formulas.steps.statements import Statement
from dashpot.problems.sampling.parameters import measure_of
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks
from dashpot.problems.writing.words import listed, name_latex, serial

SHORT_LINE = 110  # characters of LaTeX that fit one line of a key
COMPARED = {"=": "equal to", "<": "less than", ">": "more than"}
Piece = tuple[Literal["reason", "method", "symbols", "numbers"], str]  # and the step that it is of


def pieces(part: Asked, among: Collection[str]) -> list[Piece]:
    """What the part's solution shows, if these parts are set."""
    is_brief = part.context.names_results
    earlier = (x for x in part.earlier if is_brief or x.in_symbols == part.in_symbols)
    shown = {piece for each in earlier if each.name in among for piece in _all_pieces(each)}
    own = ("symbols" if part.in_symbols else "numbers", *["reason"] * (not is_brief))
    again = {(kind, name) for kind in own for name in part.wanted}
    return [piece for piece in _all_pieces(part) if piece in again or piece not in shown]


def _all_pieces(part: Asked) -> list[Piece]:
    calculation = part.context.calculation
    found: list[Piece] = []
    for name in part.needs:
        is_formula = part.in_symbols or part.twin or name not in calculation.valued
        found += [
            ("reason", name),
            ("method", name),
            ("symbols" if is_formula else "numbers", name),
        ]
    if part.twin:
        found += [
            ("numbers", name) for name in calculation.leading_to(part.wanted, by_formula=True)
        ]
    return found[:-2] if part.kind == "equation" else found


def written(part: Asked, shown: Sequence[Piece], results: Values, numbered: bool = False) -> Blocks:
    calculation, names = part.context.calculation, [*dict.fromkeys(name for _, name in shown)]
    blocks: list[Block] = []
    for kind, name in shown:
        step = calculation.steps[name]
        if kind == "reason":
            number = names.index(name) + 1 if numbered and names[1:] else 0
            blocks += _reasons(calculation, step, results, number)
        elif kind == "method":
            blocks += _method(step, is_first=not blocks)
        elif kind == "symbols":
            blocks.append(_line(step, [step.formula.latex()]))
        else:
            numbers = step.formula.with_numbers(results, calculation.measures, step.measure)
            formula = [step.formula.latex()] * (not part.twin)
            is_bare = part.twin and isinstance(step.formula.tree, Symbol)
            blocks.append(
                _line(
                    step, [*formula, *[numbers] * (not is_bare), step.measure.result(results[name])]
                )
            )
    return tuple(blocks)


def joined(blocks: Iterable[Block], boxed: Collection[str] = ()) -> Blocks:
    """The blocks, with formulas that follow each other in one display, and none said twice."""
    whole: list[Block] = []
    for block in blocks:
        if isinstance(block, Equations) and whole and isinstance(last := whole[-1], Equations):
            new = (line for line in block.lines if line not in last.lines or line.startswith("&"))
            whole[-1] = Equations((*last.lines, *new))
        else:
            whole.append(block)
    if whole and isinstance(last := whole[-1], Equations):
        kept = tuple(dropwhile(boxed.__contains__, last.lines[::-1]))[::-1]
        whole[-1:] = [Equations(kept)] * bool(kept)
    return tuple(whole)


def _reasons(
    calculation: Calculation, step: CalculationStep, results: Values, number: int
) -> Iterator[Block]:
    """Why a step holds: its case, the author's words, and the equations that are solved for it."""
    for stated in step.opens:
        titles = (f"Step {number}" if number else "", stated.written.title.rstrip("."))
        lead = " ".join(f"{title}." for title in titles if title)
        text = " ".join(filter(None, (_case(calculation, stated, results), stated.written.why)))
        if lead or text:
            yield Paragraph(text, lead)
        if stated.is_equation:
            yield Equations((stated.latex,))


def _case(calculation: Calculation, stated: Statement, results: Values) -> str:
    """The comparisons that pick the case, as they come out in these numbers."""
    tested = [x for x in stated.conditions if not x.is_default]
    tested = (
        tested
        if not tested or stated.conditions[stated.case].is_default
        else [stated.conditions[stated.case]]
    )
    pairs = (pair for x in tested for rules in x.cases for y in rules for pair in pairwise(y.sides))
    clauses = []
    for left, right in pairs:
        named = [side for side in (left, right) if side.names] or [left]
        measure = measure_of(named[0], "", calculation.measures, "")
        one, other = left.value(results), right.value(results)
        sign = "=" if math.isclose(one, other) else "<" if one < other else ">"
        shown = (measure.result(one), measure.result(other))
        sides = (
            f"{x.latex()} = {y}" if x.names else y
            for x, y in zip((left, right), shown, strict=True)
        )
        clauses.append(f" is {COMPARED[sign]} ".join(f"${side}$" for side in sides))
    return f"Here {serial(list(dict.fromkeys(clauses)))}." if clauses else ""


def _method(step: CalculationStep, is_first: bool) -> Blocks:
    """How the step comes from its equations, if that needs saying."""
    if start := step.stated.start:
        rates = (name_latex(str(Symbol(step.name, order))) for order in range(len(start)))
        given = (f"${rate}(0) = {each.latex()}$" for rate, each in zip(rates, start, strict=True))
        return (Paragraph(f"With {listed(given)}, the solution is"),)
    if step.opens[1:]:
        return (Paragraph("Solving these equations together gives"),)
    return (Paragraph("The same equations give"),) * (is_first and not step.opens)


def _line(step: CalculationStep, sides: Sequence[str]) -> Equations:
    latex, sides = name_latex(step.name), list(dict.fromkeys(sides))
    if len(sides) == 3 and len("".join(sides)) > SHORT_LINE:
        return Equations((f"{latex} &= {sides[0]}", f"&= {sides[1]} = {sides[2]}"))
    return Equations((f"{latex} &= {' = '.join(sides)}",))
