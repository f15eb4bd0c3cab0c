"""The laws of the elements that are not linear, as the statement gives them."""

from collections.abc import Iterator

from dashpot.dynamics.model import is_odd
from dashpot.mechanics.lumped.spans import Span
from dashpot.mechanics.lumped.system import System
from dashpot.notation import tree
from dashpot.notation.printers.latex import to_latex
from dashpot.problems.writing.equations import Writer
from dashpot.problems.writing.words import listed, maths, name_latex, plural

LETTERS = (("z", "u", "w", "p"), ("v", "w", "u", "nu"))  # for a stretch, and for its rate
TURNING_LETTERS = (("phi", "psi", "chi", "gamma"), ("omega", "Omega", "w", "nu"))


def law_clauses(system: System) -> Iterator[str]:
    yield from (_law(span, system) for span in system.spans if span.formula and not span.is_dry)
    if dry := [span for span in system.spans if span.is_dry]:
        sizes = listed(
            maths(span.symbol) + " times the normal force" * span.needs_normal for span in dry
        )
        text = f"dry friction opposes sliding with the {plural(dry, 'size')} {sizes}, and can hold "
        yield f"{text}just as much at rest"
        yield "write its direction with $\\operatorname{sgn}$, the sign of the sliding velocity"


def _law(span: Span, system: System) -> str:
    assert span.formula is not None and span.order is not None
    write, turns = Writer(system.model), span.direction is None
    taken = {*system.parameters, *system.variables}
    letters = (TURNING_LETTERS if turns else LETTERS)[span.order]
    letter = next((each for each in letters if each not in taken), f"{letters[0]}_{span.symbol}")
    law = to_latex(write.law(span.formula, tree.Symbol(letter)))
    effect, meaning = ("torque", "twist") if turns else ("tension", "stretch")
    meaning = "rate of " * span.order + meaning
    text = f"the {effect} in {span.kind} {maths(span.symbol)} is ${law}$"
    if span.kind == "friction":
        effect, meaning = "torque" if turns else "force", "sliding velocity"
        text = f"friction {maths(span.symbol)} resists with the {effect} ${law}$"
    argument = name_latex(letter)
    # Which way is positive matters only to a law that is not odd.
    arrows = (arrow for each in system.arrows.values() for arrow in each)
    own = next((arrow.size for arrow in arrows if arrow.element == span.name), None)
    if own and not is_odd(span.formula):
        argument += f" = {to_latex(write.members(own.argument))}"
    return f"{text}, where ${argument}$ is its {meaning}"
