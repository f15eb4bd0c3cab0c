"""`dof`, `reactions` and `moments`: a linkage taken apart at its joints."""

from collections.abc import Iterator
from dataclasses import replace

from dashpot.documents.tree import Equations, Paragraph
from dashpot.dynamics.symbols import rate
from dashpot.grader.key import Mistake
from dashpot.mechanics.bodies import GROUND
from dashpot.mechanics.linkages import newton
from dashpot.mechanics.linkages.terms import summed
from dashpot.mechanics.linkages.vectors import heading_of
from dashpot.notation.latex import to_latex
from dashpot.problems.asks.framework.ask import Lesson, typing_guide
from dashpot.problems.domains.linkages.question import Question, named_entry
from dashpot.problems.domains.linkages.statement import called
from dashpot.problems.domains.linkages.subject import Results, number
from dashpot.problems.domains.linkages.writing import Sides, as_lines, as_text
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.equations import (
    Step,
    in_words,
    listed,
    listed_names,
    name_latex,
    plural,
    shown,
    worked,
)

NEWTON_EULER = Lesson(
    topic="Newton-Euler equations of linked rigid bodies",
    approach=(
        "Take the linkage apart at its joints, and balance the forces and moments on each body."
    ),
    relation=r"\sum \mathbf{F} = m\,\mathbf{a}_C, \qquad \sum M_C = I_C\,\ddot{\theta}",
    why=(
        "A pin pushes on its two bodies equally and oppositely, so its force cancels from their "
        "sum."
    ),
    pitfall="Moments may be taken about a fixed pin or a mass centre, but not about a moving pin.",
)


class Freedoms(Question):
    find = "the degrees of freedom"

    def fixed_part(self) -> Part:
        bodies, free = len(self.linkage.members), len(self.linkage.free)
        say = "A pin or a slider removes two freedoms in a plane, not one."
        mistakes = [Mistake("joint-as-one", str(free + 1), say, "Count what each joint prevents.")]
        if bodies > 1:
            mistakes.append(replace(mistakes[0], id="joints-as-one", answer=str(free + bodies)))
        key = replace(self.setting.key("count", str(free)), mistakes=tuple(mistakes))
        given = bodies - free
        prose = (
            f"A rigid body has three freedoms in a plane. Each of the {in_words(bodies)} joints "
            "removes two"
            if bodies > 1
            else "A rigid body has three freedoms in a plane. Its joint removes two"
        )
        prose += ", and a motion that is given removes one more" * bool(given)
        prose += (
            f". So {listed_names(self.linkage.coordinates)} {plural(range(free), 'fixes', 'fix')} "
            "the position."
        )
        line = f"n = 3 \\cdot {bodies} - 2 \\cdot {bodies}{f' - {given}' if given else ''} = {free}"
        answer = (Equations((f"n = {free}",), boxed=True),)
        steps = worked([("Count", prose, [Equations((line,), boxed=True)])])
        prompt = (Paragraph("How many degrees of freedom does the linkage have?"),)
        return Part(
            self.name, prompt, key, answer, lambda: steps, 1, entry=Entry("A whole number."), room=1
        )


class TakenApart(Question):
    """A part that needs the free bodies."""

    lesson = NEWTON_EULER

    def derive(self) -> None:
        if any(member.kind == "bead" for member in self.linkage.members.values()):
            cure = 'Ask for "reactions" or "eom" instead.'
            raise self.refuse("the forces on a bead point along and across a moving rod", cure)


class Reactions(Question):
    find = "the forces in the joints"
    lesson = NEWTON_EULER

    def fixed_part(self) -> Part:
        setting, found = self.setting, newton.reactions(self.linkage)
        names = tuple(found)

        def text_of(results: Results) -> str:
            return as_text(self.write.named(results))

        # Along the motion, the accelerations may be written in many ways.
        relations = setting.equations_text(setting.equations).split("; ")
        key = setting.key("values", text_of(found), {"relations": relations})
        key = replace(key, mistakes=(*self._reversed(found), *setting.mistakes(found, text_of)))
        moving = [each.coordinate for each in self.linkage.members.values()]
        prompt = (
            f"Find {listed_names(names)} in symbols, for angles of any size. They may hold "
            f"{listed_names(moving)}, and {plural(moving, 'its', 'their')} derivatives."
        )
        answer = (Equations(as_lines(self.write.named(found)), boxed=True),)
        entry = named_entry(names, lines=len(names) + 1)
        return Part(
            self.name,
            (Paragraph(prompt),),
            key,
            answer,
            lambda: worked([*self._steps(answer)]),
            1 + len(names) / 2,
            entry=entry,
            room=4,
        )

    def _reversed(self, found: Results) -> Iterator[Mistake]:
        for name in self.linkage.members:
            own = [each.name for each in self.linkage.reactions if each.member == name]
            wrong = {
                key: tuple(replace(term, expr=-term.expr) for term in terms)
                if key in own
                else terms
                for key, terms in found.items()
            }
            say = (
                f"The signs of {' and '.join(own)} are reversed: that is the force on the other "
                "body."
            )
            if own:
                yield Mistake(
                    f"reversed:{name}",
                    as_text(self.write.named(wrong)),
                    say,
                    "Check on which body each force is defined to act.",
                )

    def _steps(self, answer: Blocks) -> Iterator[Step]:
        heavy = [each for each in self.linkage.members.values() if each.mass != 0]
        lines = []
        for index, member in enumerate(heavy, start=1):
            acceleration = newton.acceleration(self.linkage, member)
            for letter, axis in zip("xy", self.linkage.axes, strict=True):
                component = self.write.gathered(acceleration.component(heading_of(axis)))
                lines.append(
                    f"a_{{{index if len(heavy) > 1 else ''}{letter}}} &= {to_latex(component)}"
                )
        names = listed(called(self.linkage, each.name) for each in heavy)
        prose = (
            f"Differentiate twice the position of the mass centre of {names}. A turning rod gives "
            "a tangential term and a centripetal one."
        )
        yield "Accelerations", prose, [Equations(tuple(lines))]
        prose = (
            "The force in a joint, with the weights and any other loads, accelerates all that the "
            "joint carries. Apply $\\sum \\mathbf{F} = \\sum m\\mathbf{a}$ to that, from the "
            "free end inward."
        )
        yield "Newton's second law", prose, answer

    def check(self, values: Values) -> Blocks:
        linkage = self.linkage
        upward = next((each for each in linkage.reactions if each.direction.vector[0] == 0), None)
        if upward is None or any(tie.kind == "spring" and tie.direction for tie in linkage.ties):
            return ()
        still = {str(rate(name, order)): 0.0 for name in linkage.varying for order in range(3)}
        force = number(summed(newton.reactions(linkage)[upward.name]), {**values, **still})
        text = (
            f"With nothing moving and no load, ${name_latex(upward.name)} = {shown(force, 'N')}$: "
            f"in size, the weight of the ${shown(abs(force) / values['g'], 'kg')}$ that the joint "
            "carries."
        )
        return (Paragraph(text),)


class Moments(TakenApart):
    find = "the moment equations"

    def fixed_part(self) -> Part:
        linkage = self.linkage
        members = [each for each in linkage.free if each.swings]
        balances = {each.coordinate: newton.moment_equation(linkage, each) for each in members}

        def sides(results: Results) -> list[Sides]:
            return [
                (self.write.tree(summed(terms[:2]).factor()), self.write.terms(terms[2:]))
                for terms in results.values()
            ]

        found = {name: (*inertia, *moments) for name, (inertia, moments) in balances.items()}
        key = self.setting.key("system", as_text(sides(found)))
        key = replace(key, mistakes=self.setting.mistakes(found, lambda each: as_text(sides(each))))
        about = listed(
            f"for {called(linkage, each.name)} about its "
            f"{'fixed pin' if each.mount.body == GROUND else 'mass centre'}"
            for each in members
        )
        prompt = f"Write the moment equation {about}, leaving the forces in the pins as symbols."
        answer = (Equations(as_lines(sides(found)), boxed=True),)
        prose = (
            "About a fixed pin, the pin's own force has no moment, and the inertia is that about "
            "the mass centre plus the mass times the distance squared. About a mass centre, the "
            "weight has no moment. Moments count positive in the sense of each body's angle."
        )
        entry = Entry(
            typing_guide("One equation on each line. Type derivatives as", "q', q''"),
            lines=len(members) + 1,
        )
        steps = worked([("Euler's law", prose, answer)])
        return Part(
            self.name,
            (Paragraph(prompt),),
            key,
            answer,
            lambda: steps,
            1 + len(members) / 2,
            entry=entry,
        )
