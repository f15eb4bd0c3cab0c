"""`dof`, `reactions`, `moments` and `driving_force`: a linkage taken apart at its joints."""

from collections.abc import Iterator
from dataclasses import replace

from sympy import S

from dashpot.documents.tree import Equations
from dashpot.dynamics.linearization import linearize
from dashpot.dynamics.model import Role
from dashpot.dynamics.symbols import rate
from dashpot.grader.key import Mistake
from dashpot.mechanics.bodies import GROUND
from dashpot.mechanics.linkages import newton
from dashpot.mechanics.linkages.contributions import Results, summed
from dashpot.mechanics.linkages.mistakes import WrongTerms
from dashpot.mechanics.linkages.vectors import heading_of
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import Tree
from dashpot.problems.asks.framework.ask import SymbolicAsk, typing_guide
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.domains.driving import Driving
from dashpot.problems.domains.linkages.subject import OfLinkage
from dashpot.problems.domains.mechanical import way
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part, named_entry
from dashpot.problems.writing.equations import named_lines
from dashpot.problems.writing.numbers import shown
from dashpot.problems.writing.words import in_words, listed, listed_names, name_latex, plural

AT_REST = WrongTerms(
    "static-reactions",
    "These are the forces at rest. The joints must also accelerate the bodies.",
    "What is the acceleration of each mass centre?",
    ("inertia", "rate"),
    lambda term: S.Zero,
)


class Freedoms(OfLinkage, SymbolicAsk):
    needs_linear = False
    find = "the degrees of freedom"

    def pose_once(self) -> Part:
        bodies, free = len(self.linkage.members), len(self.linkage.free)
        say = "A pin or a slider removes two freedoms in a plane, not one."
        mistakes = [Mistake("joint-as-one", str(free + 1), say, "Count what each joint prevents.")]
        if bodies > 1:
            mistakes.append(replace(mistakes[0], id="joints-as-one", answer=str(free + bodies)))
        key = self.view.key("count", str(free), mistakes=mistakes)
        prompt = "How many degrees of freedom does the linkage have?"
        return self.new_part(prompt, key, [f"n = {free}"], Entry("A whole number."), 1, room=1)

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        bodies, free = len(self.linkage.members), len(self.linkage.free)
        joints = f"Each of the {in_words(bodies)} joints" if bodies > 1 else "Its joint"
        prose = f"A rigid body has three freedoms in a plane. {joints} removes two"
        prose += ", and a motion that is given removes one more" * (bodies > free)
        prose += f". So {listed_names(self.coordinates)} {plural(self.coordinates, 'fixes', 'fix')}"
        given = f" - {bodies - free}" * (bodies > free)
        line = f"n = 3 \\cdot {bodies} - 2 \\cdot {bodies}{given} = {free}"
        yield "Count", f"{prose} the position.", [Equations((line,), boxed=True)]


class AtJoints(OfLinkage, SymbolicAsk):
    needs_linear = False
    lesson = Lesson(
        topic="Newton-Euler equations of linked rigid bodies",
        approach="Take the linkage apart at its joints, and balance the forces and moments on "
        "each body.",
        relation=r"\sum \mathbf{F} = m\,\mathbf{a}_C, \qquad \sum M_C = I_C\,\ddot{\theta}",
        why="A pin pushes on its two bodies equally and oppositely, so its force cancels from "
        "their sum.",
        pitfall="Moments may be taken about a fixed pin or a mass centre, but not about a moving "
        "pin.",
    )

    def refuse_beads(self) -> None:
        if any(member.kind == "bead" for member in self.linkage.members.values()):
            cure = 'Ask for "reactions" or "eom" instead.'
            raise self.refuse("the forces on a bead point along and across a moving rod", cure)


class Reactions(AtJoints):
    find = "the forces in the joints"

    def pose_once(self) -> Part:
        found, text_of = self.linkage.joint_forces, self.write.results_text
        # Along the motion, the accelerations may be written in many ways.
        details = {"relations": [*self.view.text.equations.split("; "), *self.view.held]}
        mistakes = (*self._reversed(found), *self.subject.mistakes_in(found, text_of))
        still = text_of(AT_REST.made_in(found))
        if still not in (text_of(found), *(each.answer for each in mistakes)):
            mistakes += (Mistake(AT_REST.id, still, AT_REST.say, AT_REST.hint),)
        key = self.view.key("values", text_of(found), details, mistakes)
        moving = [each.coordinate for each in self.linkage.members.values() if not each.held]
        any_size = ", for angles of any size" * self.subject.has_angles
        prompt = (
            f"Find {listed_names(found)} in symbols{any_size}. They may hold "
            f"{listed_names(moving)}, and {plural(moving, 'its', 'their')} derivatives."
        )
        answer = named_lines(self.write.named(found))
        entry = named_entry(found, lines=len(found) + 1)
        return self.new_part(prompt, key, answer, entry, 1 + len(found) / 2, room=4)

    def _reversed(self, found: Results) -> Iterator[Mistake]:
        for name in self.linkage.members:
            if own := [each.name for each in self.linkage.reactions if each.member == name]:
                wrong = {n: tuple(replace(term, expr=-term.expr) for term in found[n]) for n in own}
                say = (
                    f"The signs of {' and '.join(own)} are reversed: that is the force on the "
                    "other body."
                )
                hint = "Check on which body each force is defined to act."
                text = self.write.results_text({**found, **wrong})
                yield Mistake(f"reversed:{name}", text, say, hint)

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        heavy = [each for each in self.linkage.members.values() if each.mass != 0]
        lines = []
        for index, member in enumerate(heavy, start=1):
            acceleration = newton.acceleration(self.linkage, member)
            for letter, axis in zip("xy", self.linkage.axes, strict=True):
                component = to_latex(self.write.gathered(acceleration.component(heading_of(axis))))
                lines.append(f"a_{{{index if len(heavy) > 1 else ''}{letter}}} &= {component}")
        names = listed(self.subject.name(each.name) for each in heavy)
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

    def check(self, values: Values) -> str:
        linkage = self.linkage
        upward = next((each for each in linkage.reactions if each.direction.vector[0] == 0), None)
        sprung = any(span.role is Role.RESTORING and span.direction for span in linkage.spans)
        if upward is None or sprung:
            return ""
        still = {str(rate(name, order)): 0.0 for name in linkage.varying for order in range(3)}
        force = self.write.value(summed(linkage.joint_forces[upward.name]), {**values, **still})
        return (
            f"With nothing moving and no load, ${name_latex(upward.name)} = {shown(force, 'N')}$: "
            f"in size, the weight of the ${shown(abs(force) / values['g'], 'kg')}$ that the joint "
            "carries."
        )


class Moments(AtJoints):
    find = "the moment equations"

    def derive(self) -> None:
        self.refuse_beads()
        self.members = [each for each in self.linkage.free if each.swings]
        if not self.members:
            raise self.refuse("no body is free to turn", "Leave it out of this section.")

    def pose_once(self) -> Part:
        def sides(results: Results) -> Iterator[tuple[Tree, Tree]]:
            for terms in results.values():
                yield self.write.tree(summed(terms[:2]).factor()), self.write.terms(terms[2:])

        def text_of(results: Results) -> str:
            return "; ".join(" = ".join(map(to_text, pair)) for pair in sides(results))

        found = {m.coordinate: newton.moment_equation(self.linkage, m) for m in self.members}
        mistakes = self.subject.mistakes_in(found, text_of)
        key = self.view.key("system", text_of(found), mistakes=mistakes)
        about = listed(
            f"for {self.subject.name(each.name)} about its "
            f"{'fixed pin' if each.mount.body == GROUND else 'mass centre'}"
            for each in self.members
        )
        prompt = f"Write the moment equation {about}, leaving the forces in the pins as symbols."
        answer = (" &= ".join(map(to_latex, pair)) for pair in sides(found))
        how = typing_guide("One equation on each line. Type derivatives as", "q', q''")
        entry = Entry(how, lines=len(found) + 1)
        return self.new_part(prompt, key, answer, entry, 1 + len(found) / 2)

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        prose = (
            "About a fixed pin, the pin's own force has no moment, and the inertia is that about "
            "the mass centre plus the mass times the distance squared. About a mass centre, the "
            "weight has no moment. Moments count positive in the sense of each body's angle."
        )
        yield "Euler's law", prose, answer


class DrivingForce(OfLinkage, Driving):
    obeys_small = True

    def derive(self) -> None:
        members = self.linkage.members
        driven = {name: each.coordinate for name, each in members.items() if each.driven}
        self.choose(driven, members)

    def pose_once(self) -> Part:
        member = self.linkage.members[self.body]
        found = {self.symbol: newton.equation(self.linkage, member)}
        wrong = list(self.subject.mistakes_in(found, lambda each: to_text(self._formula(each))))
        remark = " It must hold for angles of any size." * self.subject.has_angles
        if self.view.is_linearized:
            remark = " Keep only the terms of first order in the motion."
            exact, say = to_text(self.write.terms(*found.values())), "This has not been linearised."
            wrong.append(Mistake("not-linear", exact, say, remark.strip()))
        heading = "away from the pin" if member.kind == "bead" else way(member.along, member.sense)
        return self.ask_for(self._formula(found), heading, wrong, remark)

    def _formula(self, results: Results) -> Tree:
        (terms,) = results.values()
        if self.view.is_linearized:
            outputs = {str(index): term.expr for index, term in enumerate(terms)}
            model = self.subject.model.changed(outputs=outputs)
            linear = linearize(model, self.subject.operating_point()).outputs.values()
            terms = tuple(replace(t, expr=each) for t, each in zip(terms, linear, strict=True))
        return self.write.terms(terms)

    def steps_once(self, answer: Blocks) -> Iterator[Step]:
        prose = f"Its motion is given, but {self.called} and all that it carries still obey "
        prose += f"Newton's second law, with the {self.effect} as the unknown."
        yield "Balance of the driven body", prose, answer
