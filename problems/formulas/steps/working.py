"""The lines of a worked key that a calculation's steps give."""

from collections.abc import Iterable, Iterator

from dashpot.documents.tree import Block, Equations, Paragraph
from dashpot.notation.tree import Symbol
from dashpot.problems.formulas.steps.calculation import Calculation, CalculationStep
from dashpot.problems.formulas.steps.statements import Statement
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks
from dashpot.problems.writing.words import listed, listed_names, name_latex

SHORT_LINE = 110  # characters of LaTeX that fit one line of a key


def reasons(
    calculation: Calculation, step: CalculationStep, results: Values, number: int = 0
) -> Iterator[Block]:
    """Why a step holds: its case, the author's words, and the equations that are solved for it."""
    for stated in step.opens:
        titles = (f"Step {number}" if number else "", stated.written.title.rstrip("."))
        lead, number = " ".join(f"{title}." for title in titles if title), 0
        text = " ".join(filter(None, (_case(calculation, stated, results), stated.written.why)))
        if lead or text:
            yield Paragraph(text, lead)
        if stated.is_equation:
            yield Equations((equation_latex(stated),))


def equation_latex(stated: Statement) -> str:
    return " &= ".join(side.latex() for side in stated.sides)


def solution(calculation: Calculation, step: CalculationStep, results: Values | None) -> Blocks:
    """The step's formula. With `results`, also the numbers put in, and the result."""
    latex, sides = name_latex(step.name), [step.formula.latex()]
    if results is not None and not step.variables:
        numbers = step.formula.with_numbers(results, calculation.measures, step.measure)
        sides += [numbers, step.measure.result(results[step.name])]
    sides = list(dict.fromkeys(sides))
    if len(sides) == 3 and len("".join(sides)) > SHORT_LINE:
        return (Equations((f"{latex} &= {sides[0]}", f"&= {sides[1]} = {sides[2]}")),)
    return (Equations((f"{latex} &= {' = '.join(sides)}",)),)


def method(step: CalculationStep) -> Blocks:
    """How the equations that open a step are solved, if that needs saying."""
    if step.opens and (start := step.stated.start):
        rates = (name_latex(str(Symbol(step.name, order))) for order in range(len(start)))
        given = (f"${rate}(0) = {each.latex()}$" for rate, each in zip(rates, start, strict=True))
        return (Paragraph(f"With {listed(given)}, the solution is"),)
    others = [each.name for each in step.opens if each.name != step.name]
    return (Paragraph(f"Eliminating {listed_names(others)} gives"),) if others else ()


def joined(blocks: Iterable[Block]) -> Blocks:
    """The blocks, with formulas that follow each other in one display, and none said twice."""
    whole: list[Block] = []
    for block in blocks:
        if isinstance(block, Equations) and whole and isinstance(last := whole[-1], Equations):
            whole.pop()
            lines = tuple(x for x in last.lines if x not in block.lines or x.startswith("&"))
            if not block.boxed:
                block = Equations((*lines, *block.lines))
            elif lines:
                whole.append(Equations(lines))
        whole.append(block)
    return tuple(whole)


def _case(calculation: Calculation, stated: Statement, results: Values) -> str:
    names = dict.fromkeys(name for each in stated.conditions for name in each.names)
    shown = (f"${name_latex(x)} = {calculation.measures[x].result(results[x])}$" for x in names)
    return f"Here {listed(shown)}." if names else ""
