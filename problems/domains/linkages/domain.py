"""A problem whose figure, questions and answers are derived from a planar linkage."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from dashpot.documents.tree import Figure, Paragraph
from dashpot.drawing.mechanics.linkages.schematic import linkage_schematic
from dashpot.dynamics.symbols import LAPLACE
from dashpot.errors import InputError, suggest
from dashpot.grader.key import Names
from dashpot.mechanics.linkages.linkage import Linkage
from dashpot.problems.domains.linkages import beats, borrowed, joints, modes, statement
from dashpot.problems.domains.linkages import eom as motion
from dashpot.problems.domains.linkages import equilibria as resting
from dashpot.problems.domains.linkages import fbd as free_bodies
from dashpot.problems.domains.linkages import small_motion as linear
from dashpot.problems.domains.linkages.question import Question
from dashpot.problems.domains.linkages.subject import Setting
from dashpot.problems.files import description
from dashpot.problems.files.author_text import Wording, read_wording
from dashpot.problems.files.part_settings import check_asked, is_own_question
from dashpot.problems.formulas import own_questions as questions
from dashpot.problems.planar.description import LinkageProblem
from dashpot.problems.sampling.chance import Chance
from dashpot.problems.sampling.parameters import Parameters
from dashpot.problems.sampling.requirements import read_requirements
from dashpot.problems.sampling.sampled_problem import SampledProblem
from dashpot.problems.sampling.sampler import Sampler
from dashpot.problems.sampling.values import Values
from dashpot.problems.systems.values import physical_limits, system_parameters, with_meanings
from dashpot.problems.variant import Blocks, Commentary, Section, Variant
from dashpot.problems.writing.equations import listed, sentence

ASKS: Mapping[str, type[Question]] = {
    "dof": joints.Freedoms,
    "fbd": free_bodies.FreeBodies,
    "reactions": joints.Reactions,
    "moments": joints.Moments,
    "energy": motion.Energies,
    "eom": motion.Motion,
    "equilibrium": resting.Equilibria,
    "stability": resting.Stability,
    "eom_small": linear.SmallMotion,
    "state_space": linear.LinearStates,
    "transfer_function": borrowed.Transfer,
    "poles": borrowed.Poles,
    "damping": borrowed.Damping,
    "frequencies": modes.Frequencies,
    "modes": modes.Modes,
    "response": beats.FreeResponse,
    "beats": beats.Beats,
}
WITH_REACTIONS = ("fbd", "reactions", "moments")


@dataclass(frozen=True, eq=False)
class LinkageSheet:
    wording: Wording
    setting: Setting
    asked: tuple[Question | questions.OwnQuestion, ...]

    @property
    def derived(self) -> list[Question]:
        return [each for each in self.asked if isinstance(each, Question)]

    def unfair(self, values: Values) -> Iterator[str]:
        return (reason for each in self.derived for reason in each.unfair(values))

    def pose(self, values: Values) -> Variant:
        written = self.wording.written
        posed = (
            each.part(values) if isinstance(each, Question) else each.pose(values)
            for each in self.asked
        )
        parts = tuple(
            self.wording.part(each, written.parts.get(each.name), values) for each in posed
        )
        return Variant(
            "",
            written.title,
            self.wording.statement(values, self._prose, self._figure),
            self.wording.parameters.givens(values),
            dict(values),
            (Section(parts),),
            lambda: self.wording.commentary(self._commentary(values), values),
            written.preamble,
        )

    @property
    def _names_reactions(self) -> bool:
        return len(self.setting.names.varying) > len(self.setting.linkage.varying)

    @cached_property
    def _prose(self) -> Blocks:
        linkage = self.setting.linkage
        conventions = Paragraph(
            statement.conventions(linkage, self.setting.small, self._names_reactions)
        )
        if self.wording.written.text:
            return (conventions,)
        return Paragraph(statement.description(linkage)), conventions

    @cached_property
    def _figure(self) -> Blocks:
        setting = self.setting
        alt = statement.alt_text(setting.linkage)
        return (
            Figure(
                (linkage_schematic(setting.pose, setting.write.latex, alt, self._names_reactions),)
            ),
        )

    def _commentary(self, values: Values) -> Commentary:
        lessons = list(dict.fromkeys(each.lesson for each in self.derived if each.lesson))
        check = tuple(block for each in self.derived for block in each.check(values))
        find = sentence(listed(each.find for each in self.derived)) if self.derived else ""
        if not lessons:
            return Commentary(find=find, check=check)
        return Commentary(
            find=find,
            approach=(Paragraph(" ".join(each.approach for each in lessons)),),
            check=check,
            topic=sentence("; ".join(each.topic for each in lessons)),
            relations=tuple(each.relation for each in lessons[:3]),
            why=lessons[0].why,
            pitfall=(Paragraph(lessons[0].pitfall),),
        )


def linkage_problem(
    written: LinkageProblem, id: str, folder: Path = Path(), places: Mapping[str, str] | None = None
) -> SampledProblem:
    linkage = written.system
    if not isinstance(written.system, Linkage):
        raise InputError("system", "this is not a Linkage", "Build one with dashpot.mechanics.")
    check_asked(written.ask, written.parts, "ask", "parts")
    parameters = with_meanings(
        system_parameters(linkage, written.given, places or {}), statement.meanings(linkage)
    )
    limits = physical_limits(linkage, parameters)
    doubtful = (
        each for name, each in limits.items() if name in parameters.formulas or "pi" in each.text
    )
    requirements = (*doubtful, *read_requirements(written.require, parameters.measures))
    typical = Sampler(parameters, requirements).draw(Chance("figure"))
    nominal = parameters.read_amounts(written.nominal, "nominal.")
    kinds = _kinds(written)
    names = _names(linkage, parameters, kinds)
    setting = Setting(
        linkage, parameters, names, parameters.changed(typical, nominal), written.small
    )
    asked: list[Question | questions.OwnQuestion] = []
    for name in written.ask:
        settings = written.parts.get(name, description.Part())
        if name in kinds:
            earlier = [each for each in asked if isinstance(each, Question)]
            asked.append(ASKS[kinds[name]](name, settings.model_extra or {}, setting, earlier))
        else:
            asked.append(
                own := questions.OwnQuestion(
                    name, settings, names, parameters.measures, f"parts.{name}"
                )
            )
            own.check()
    sheet = LinkageSheet(read_wording(written, parameters, folder), setting, tuple(asked))
    sampler = Sampler(parameters, requirements, sheet.unfair)
    return SampledProblem(
        id,
        written.title,
        written.ask,
        sampler,
        sheet.pose,
        nominal,
        tuple(limits.values()),
        sheet.wording.files,
    )


def _kinds(written: LinkageProblem) -> dict[str, str]:
    """The ask that each part stands for. The author's own questions have none."""
    kinds = {}
    for name in written.ask:
        settings = written.parts.get(name, description.Part())
        if is_own_question(settings):
            continue
        kind = settings.like or name
        if kind not in ASKS:
            cause = f"{kind!r} is not something that can be asked of pendulums"
            raise InputError(
                f"parts.{name}.like" if settings.like else "ask", cause, suggest(kind, ASKS)
            )
        kinds[name] = "eom_small" if kind == "eom" and written.small else kind
    return kinds


def _names(linkage: Linkage, parameters: Parameters, kinds: Mapping[str, str]) -> Names:
    asked = set(kinds.values())
    varying = tuple(linkage.variables) if asked & set(WITH_REACTIONS) else linkage.varying
    symbols = tuple(name for name in parameters if name not in linkage.variables)
    positive = tuple(filter(parameters.is_positive, symbols))
    modal = range(1, len(linkage.coordinates) + 1) if "response" in asked else ()
    frequencies = tuple(f"omega_{index}" for index in modal)
    laplace = (LAPLACE.name,) if "transfer_function" in asked else ()
    return Names(symbols + frequencies + laplace, varying, positive + frequencies)
