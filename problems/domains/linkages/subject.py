"""A linkage as the asks see it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from sympy import Expr

from dashpot.documents.tree import Equations, Figure, Paragraph
from dashpot.drawing.mechanics.linkages.pose import Pose, pose_of
from dashpot.drawing.mechanics.linkages.schematic import linkage_schematic
from dashpot.dynamics.mistakes import WrongModel
from dashpot.dynamics.model import Role, Store
from dashpot.dynamics.symbols import canonical
from dashpot.errors import InputError
from dashpot.grader.key import Mistake, Names
from dashpot.mechanics.linkages import lagrange
from dashpot.mechanics.linkages.contributions import Results
from dashpot.mechanics.linkages.linkage import Linkage
from dashpot.mechanics.linkages.mistakes import WrongTerms, member_words, mistakes
from dashpot.mechanics.linkages.vectors import time_derivative
from dashpot.notation.printers.latex import to_latex
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.subject import Step, Subject
from dashpot.problems.domains.linkages import statement
from dashpot.problems.domains.linkages.writing import LinkageWriter
from dashpot.problems.domains.mechanical import WORDS, MechanicalSubject, restraint
from dashpot.problems.sampling.parameters import Parameters
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks
from dashpot.problems.writing.equations import named_lines
from dashpot.problems.writing.words import name_latex

WITH_REACTIONS = {"fbd", "reactions", "moments"}
LAGRANGES_EQUATION = (
    r"\frac{d}{dt}\frac{\partial T}{\partial \dot{q}} - \frac{\partial T}{\partial q} + "
    r"\frac{\partial V}{\partial q} = Q"
)
HELD_STILL = (
    "The frequency of one pendulum with the others held still is not that of a mode: in a mode "
    "they all move."
)


class LinkageSubject(MechanicalSubject):
    system: Linkage
    typical: Values  # they also give the figure its proportions
    words = replace(
        WORDS,
        stores="Inertia stores kinetic energy, and weights and springs store potential energy.",
        lessons={**WORDS.lessons, "normal modes": {"pitfall": HELD_STILL}},
    )
    is_linear = False
    redraws_for_own_questions = False  # that would change the papers that a seed gives

    def __init__(
        self, system: Linkage, parameters: Parameters, typical: Values, small: bool
    ) -> None:
        super().__init__(system)
        self.parameters, self.typical, self.small = parameters, typical, small

    def of(self, system: Linkage) -> Subject:
        return LinkageSubject(system, self.parameters, self.typical, self.small)

    @cached_property
    def write(self) -> LinkageWriter:
        return LinkageWriter(self.model)

    @cached_property
    def pose(self) -> Pose:
        return pose_of(self.system, self.typical, self.small)

    @property
    def has_angles(self) -> bool:
        return any(each.swings and not each.held for each in self.system.members.values())

    def changed(self, hold: Sequence[str], drive: Sequence[str], zero: Sequence[str]) -> Subject:
        if both := {*map(canonical, hold)} & {*map(canonical, drive)}:
            raise InputError("drive", f"{min(both)} is also held", "Keep it in one of the two.")
        return super().changed(hold, drive, zero)

    def operating_point(self) -> Mapping[str, Expr]:
        return self.system.home.position

    def near_operating_point(self) -> str:
        linkage = self.system
        zero = " = ".join(name_latex(each.coordinate) for each in linkage.free if each.swings)
        words = "small motion about the equilibrium" + f" at ${zero} = 0$" * bool(zero)
        shifted = linkage.inputs and any(linkage.home.position.values())
        return words + " (that with no input)" * bool(shifted)

    def stands_for(self, kind: str) -> str:
        return "eom_small" if kind == "eom" and self.small else kind

    def name(self, element: str) -> str:
        return statement.called(self.system, element)

    def plain_name(self, element: str) -> str:
        return member_words(self.system, element)

    def store_name(self, store: Store) -> str:
        if member := self.system.members.get(store.element):
            return f"{store.kind} {'of' if member.mass else 'on'} {self.name(store.element)}"
        return super().store_name(store)

    def meanings(self) -> Mapping[str, str]:
        return statement.meanings(self.system)

    def names(self, given: Mapping[str, bool], asked: Collection[str]) -> Names:
        linkage = self.system
        moving = (each.coordinate for each in linkage.members.values())
        varying = linkage.variables if WITH_REACTIONS & {*asked} else (*linkage.varying, *moving)
        modal = range(1, len(linkage.coordinates) + 1) if "response" in asked else ()
        symbols = {name: given[name] for name in given if name not in linkage.variables}
        symbols |= {f"omega_{index}": True for index in modal}
        positive = (name for name in symbols if symbols[name])
        return Names(tuple(symbols), tuple(dict.fromkeys(varying)), tuple(positive))

    def description(self) -> Blocks:
        return (Paragraph(statement.description(self.system)),)

    def conventions(self, asked: Collection[str]) -> Blocks:
        reactions = bool(WITH_REACTIONS & {*asked})
        return (Paragraph(statement.conventions(self.system, self.small, reactions)),)

    def figure(self, asked: Collection[str]) -> Blocks:
        alt, reactions = statement.alt_text(self.system), bool(WITH_REACTIONS & {*asked})
        return (Figure((linkage_schematic(self.pose, self.write.latex, alt, reactions),)),)

    def described(self, sections: Collection[Subject]) -> Subject:
        """The whole linkage, whatever the sections hold: a held body has no angle to draw."""
        return self

    def differences(self, described: "LinkageSubject") -> Iterable[str]:
        for name in dict(self.system.restraints):
            member = self.system.members[name]
            if member.held and member.mount.body in self.system.members:
                yield f"${name_latex(member.coordinate)}$ is held at zero"
            else:
                driven = member.coordinate if member.driven else ""
                yield restraint(self.name(name), [member.coordinate], driven)

    @cached_property
    def energies(self) -> Results:
        taken = {*self.model.constants, *self.model.variables, *self.typical}
        kinetic, potential = (b if a in taken else a for a, b in (("T", "KE"), ("V", "PE")))
        linkage = self.system
        return {
            kinetic: lagrange.kinetic_energy(linkage),
            potential: lagrange.potential_energy(linkage),
        }

    def derivation(self, boxed: bool, asked: Collection[str]) -> Iterator[Step]:
        linkage = self.system
        result = [Equations(self.write.equation_lines(self.model.balances), boxed)]
        energies = Equations(named_lines(self.write.named(self.energies)))
        pieces = list(map(self._pieces, linkage.coordinates))
        if "moments" in asked:
            prose = (
                "Put the forces in the pins into the moment equations. Products of sines and "
                "cosines pair up into the sine and cosine of the difference of two angles."
            )
            yield "Newton and Euler", prose, result
            prose = "The energies lead to the same equations with no forces to eliminate."
            yield "Lagrange", prose, [energies, *pieces]
            return
        yield "Energies", "The kinetic and potential energies are", [energies]
        prose = "Differentiate them for each coordinate."
        if linkage.loads or any(span.role is Role.DISSIPATION for span in linkage.spans):
            prose += " The generalised force $Q$ is the work of the loads and the damping for each"
            prose += " unit of that coordinate."
        yield "Derivatives", prose, pieces
        yield "Lagrange's equations", f"Put these into ${LAGRANGES_EQUATION}$.", result

    def _pieces(self, coordinate: str) -> Equations:
        found = lagrange.pieces(self.system, coordinate)
        place, speed = name_latex(coordinate), name_latex(f"{coordinate}'")
        kinetic, potential = map(name_latex, self.energies)
        change = time_derivative(found.momentum, self.system.varying)
        rows = {
            f"\\frac{{d}}{{dt}}\\frac{{\\partial {kinetic}}}{{\\partial {speed}}}": change,
            f"\\frac{{\\partial {kinetic}}}{{\\partial {place}}}": found.kinetic,
            f"\\frac{{\\partial {potential}}}{{\\partial {place}}}": found.potential,
        } | ({f"Q_{{{place}}}": found.force} if found.force != 0 else {})
        return Equations(tuple(f"{n} &= {to_latex(self.write.gathered(rows[n]))}" for n in rows))

    @cached_property
    def _edits(self) -> tuple[WrongTerms, ...]:
        return tuple(mistakes(self.system))

    @cached_property
    def mistakes(self) -> tuple[WrongModel, ...]:
        right, found = self.system.equations, []
        for each in self._edits:
            if (wrong := each.made_in(right)) != right:
                model = self.model.changed(balances=self.system.balances(wrong))
                words = (each.id, each.say, each.hint)
                found.append(WrongModel(*words, model, not each.of_modes, in_formulas=False))
        return tuple(found)

    def mistakes_in(self, results: Results, text_of: Callable[[Results], str]) -> Iterator[Mistake]:
        """Each mistake that changes these results, as the answer that it leads to."""
        seen = {text_of(results)}
        for each in self._edits:
            wrong = each.made_in(results)
            if not each.of_modes and wrong != results and (text := text_of(wrong)) not in seen:
                seen.add(text)
                yield Mistake(each.id, text, each.say, each.hint)


class OfLinkage(Ask):
    """A mixin that gives a linkage's own asks the linkage, and the types of its subject."""

    subject: LinkageSubject
    write: LinkageWriter
    says_small = True

    @property
    def linkage(self) -> Linkage:
        return self.subject.system
