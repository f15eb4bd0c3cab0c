"""`eom`: the governing equations, such as the equations of motion."""

from collections.abc import Iterator

from dashpot.documents.tree import Equations
from dashpot.dynamics.analysis import poles
from dashpot.dynamics.symbols import rate
from dashpot.dynamics.transfer import matrices
from dashpot.grader.follow_through.follows import same_model
from dashpot.notation.printers.latex import to_latex
from dashpot.problems.asks.framework.ask import SymbolicAsk, typing_guide
from dashpot.problems.asks.framework.mistakes import forcing_of
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.equations import matrix_latex
from dashpot.problems.writing.numbers import shown, shown_pole
from dashpot.problems.writing.words import listed, listed_names, name_latex, plural

MOST_IN_A_MATRIX = 4  # coordinates; a wider matrix equation does not fit the page
MOST_POLES_SHOWN = 4
MOST_NAMED = 3  # variables to eliminate
VECTORS = (r"\ddot{\mathbf{q}}", r"\dot{\mathbf{q}}", r"\mathbf{q}")


class GoverningEquations(SymbolicAsk):
    needs_linear = False
    gives_model = gives_equations = keeps_inputs = True
    lesson = Lesson(
        topic="balance laws",
        approach="Write one balance for each element that stores something.",
        relation=r"\text{rate of storage} = \text{inflow} - \text{outflow}",
        why="What an element does not pass on, it must store.",
        pitfall="What leaves one element enters the next, so it has opposite signs in the two.",
    )

    def derive(self) -> None:
        self.find = f"the {plural(self.coordinates, self.words.equation, self.words.equations)}"

    def pose_once(self) -> Part:
        view, count = self.view, len(self.coordinates)
        details = view.in_kept_terms()
        if ranges := {name: list(each) for name, each in self.subject.ranges().items()}:
            details["ranges"] = ranges
        if view.held:
            details["relations"] = [*view.held, *details.get("relations", ())]
        follows = same_model(self.sources)
        key = view.key("system", view.text.equations, details, view.wrong_equations, follows)
        answer = self.write.equation_lines(self.equations.balances)
        entry = self.entry(self.coordinates[0], count + 1)
        room = 2 + len(self.model.balances) / 2
        return self.new_part(self.prompt(), key, answer, entry, 2 + count / 2, room)

    def prompt(self) -> str:
        prompt = f"Write {self.find} in {listed_names(self.coordinates)}, in symbols."
        return f"{prompt} Eliminate {gone}." if (gone := self.eliminated()) else prompt

    def eliminated(self) -> str:
        gone = [*self.equations.eliminated, *self.model.constraints]
        gone = [name for name in gone if name not in self.view.synonyms]
        if self.model.outputs and len(gone) > MOST_NAMED:
            return "every other variable" + " but the inputs" * bool(self.model.inputs)
        return listed_names(gone)

    def entry(self, example: str, lines: int) -> Entry:
        how = "One equation on each line. Type" if len(self.coordinates) > 1 else "Type"
        short = example.replace("_", "")
        return Entry(typing_guide(f"{how} derivatives as", f"{short}', {short}''"), lines=lines)

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        yield from self.subject.derivation(True, {each.kind for each in self.earlier})
        if self.view.is_linear and len(self.coordinates) <= MOST_IN_A_MATRIX:
            yield from self._collected()

    def _collected(self) -> Iterator[Step]:
        write, found = self.write, matrices(self.model)
        forcing = [to_latex(write.members(forcing_of(row, self))) for row in self.equations.rows]
        if len(self.coordinates) == 1:
            rates = [rate(self.coordinates[0], order) for order in reversed(range(len(found)))]
            left = write.members((m[0], each) for m, each in zip(found, rates, strict=True) if m[0])
            line = f"{to_latex(left)} &= {forcing[0]}"
            yield "Standard form", "With the input on the right, this reads", [Equations((line,))]
        elif len(found) == len(VECTORS) and any(found[0]) and not self.model.has_first_order:
            pairs = zip(found, VECTORS, strict=True)
            left_side = " + ".join(write.matrix(m.tolist()) + q for m, q in pairs if any(m))
            line = f"{left_side} = {matrix_latex([[each] for each in forcing])}"
            vector = ", ".join(map(name_latex, self.coordinates))
            prose = f"With $\\mathbf{{q}} = [{vector}]^T$, the same equations read"
            yield "Matrix form", prose, [Equations((line,))]

    def check(self, values: Values) -> str:
        roots = poles(self.model, values) if self.view.is_linear else ()
        upper = [root for root in roots if root.imag >= 0]
        if not self.words.passive or not upper or any(root.real > 0 for root in upper):
            return ""
        text = f"{self.words.passive} cannot create energy, so no free {self.words.motion} "
        text += "may grow. With the numbers in them, the "
        if len(upper) <= MOST_POLES_SHOWN:
            found = listed(f"${shown_pole(root)}$" for root in upper)
            text += f"equations have solutions $e^{{st}}$ for $s$ = {found} per second."
        else:
            largest = shown(max(root.real for root in upper))
            text += f"exponents of the solutions $e^{{st}}$ reach only ${largest}$."
        return f"{text} No real part is positive; a wrong sign often makes one so."
