"""The base of the `driving_force` ask, which both kinds of mechanical system extend."""

from collections.abc import Iterable, Mapping

from pydantic import Field

from dashpot.errors import InputError
from dashpot.grader.follow_through import follows
from dashpot.grader.key import Mistake
from dashpot.mechanics.bodies import find_body
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import Tree, negated
from dashpot.problems.asks.framework.ask import SymbolicAsk
from dashpot.problems.asks.framework.mistakes import distinct
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.variant import Entry, Part
from dashpot.problems.writing.words import maths, name_latex


class DrivingOptions(Strict):
    body: str = Field("", description="The driven body; by default the first.")


class Driving(SymbolicAsk):
    Options = DrivingOptions
    needs_linear, keeps_inputs = False, True
    lesson = Lesson(
        topic="displacement inputs",
        approach="A driven body's own balance gives the force that drives it.",
        relation=r"f = m\ddot{x} - \sum f_{\text{other}}",
        why="Prescribing a motion does not remove that body's equation: it makes the force the "
        "unknown.",
        pitfall="The driving force must also overcome all that is tied to the body, not just its "
        "inertia.",
    )

    def choose(self, driven: Mapping[str, str], bodies: Iterable[str]) -> None:
        """Picks the body to ask about. `driven` maps each driven body to its coordinate."""
        if not driven:
            cure = 'Add drive = ["..."] to the section, or driven = true to a body.'
            raise self.refuse("no body is driven", cure)
        named = self.options.body or next(iter(driven))
        self.body = find_body(named, {name: name for name in bodies}, f"{self.place}.body")
        if self.body not in driven:
            cure = f'Add drive = ["{self.body}"] to the section, or driven = true to {self.body}.'
            raise InputError("ask", f"{self.body} is not driven, so no force has to drive it", cure)
        self.driven, self.called = driven[self.body], self.subject.name(self.body)
        slides = self.model.unit(self.driven) == "m"
        self.effect = "force" if slides else "torque"
        self.symbol = self.view.unused(*(("f", "F", "f_d") if slides else ("tau", "tau_d")))
        self.find = f"the {self.effect} that drives {self.called}"
        law = f"Write Newton's second law for {self.body}"
        self.hint = f"{law}, with the {self.effect} as one of its terms."

    def ask_for(
        self, formula: Tree, way: str, wrong: Iterable[Mistake], remark: str = "", general: str = ""
    ) -> Part:
        """`general` is the formula in a form that holds whatever the elements' forces are."""
        view, effect, text = self.view, self.effect, to_text(formula)
        say = f"Every sign is reversed: that is the {effect} of {self.body} on whatever drives it."
        wrong = [Mistake("driving-sign", to_text(negated(formula)), say, self.hint), *wrong]
        wrong = (each for each in wrong if each.answer != "0" or not each.id.startswith("driving"))
        relations = [*view.constraints, *view.text.equations.split("; ")]
        rule = follows.driven(self.sources, view.text, general or text) if self.sources else {}
        key = view.key("expression", text, {"relations": relations}, distinct(wrong, text), rule)
        motion = f"${name_latex(self.driven)}(t)$"
        prompt = (
            f"Find the {effect} {maths(self.symbol)} on {self.called}, positive {way}, that "
            f"produces the motion {motion}. Give it in symbols, for any {motion}, in terms of the "
            f"coordinates and their derivatives.{remark}"
        )
        answer = [f"{name_latex(self.symbol)} = {to_latex(formula)}"]
        return self.new_part(prompt, key, answer, Entry("One expression."), 2)
