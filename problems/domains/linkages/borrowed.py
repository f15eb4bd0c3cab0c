"""`transfer_function`, `poles` and `damping`: the asks of linear systems, put to small motion."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, cast

from pydantic import ConfigDict

from dashpot.documents.tree import Equations, Paragraph
from dashpot.dynamics.model import Model
from dashpot.mechanics.linkages.rest import home
from dashpot.mechanics.lumped.system import System
from dashpot.mechanics.quantities import Parameter
from dashpot.problems.asks import damping, poles
from dashpot.problems.asks import transfer_function as transfer
from dashpot.problems.asks.framework import ask as linear
from dashpot.problems.asks.framework.situation import Ask, Situation
from dashpot.problems.asks.framework.view import Setting as LinearSetting
from dashpot.problems.domains.linkages.question import Question
from dashpot.problems.domains.linkages.small_motion import SmallMotion, about_rest
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Part


class AnyOptions(Strict):
    model_config = ConfigDict(extra="allow")  # the linear ask checks them


@dataclass(frozen=True, eq=False)
class _Linearised:
    """All of a system that these asks read, once its equations of motion are known."""

    model: Model
    parameters: Mapping[str, Parameter]
    variables: Mapping[str, Parameter]


@dataclass(frozen=True)
class _Modelled:
    """Stands for the part that has found those equations."""

    name: str
    setting: LinearSetting
    kind: str = "eom"


class Borrowed(Question):
    Options = AnyOptions
    kind: ClassVar[str]
    Linear: ClassVar[type[linear.Question]]

    def derive(self) -> None:
        linkage, small = self.linkage, self.setting.linear
        system = cast(System, _Linearised(small, linkage.parameters, linkage.variables))
        setting = LinearSetting(system, self.setting.names)
        earlier: Sequence[Any] = [
            _Modelled(name, setting) for name in self.after(SmallMotion) or [""]
        ]
        ask = Ask(self.kind, self.name, self.options.model_extra, f"parts.{self.name}")
        self.asked = self.Linear(ask, 0, Situation(system, (ask,)), setting, earlier)

    def part(self, values: Values) -> Part:
        part = self.asked.part(values)
        opening = Paragraph(f"Consider small motion {about_rest(self.setting)}.")
        return replace(
            part,
            prompt=(opening, *part.prompt),
            key=part.key if self.after(SmallMotion) else replace(part.key, follows={}),
            steps=lambda: (*self._recalled(), *part.steps()),
        )

    def _recalled(self) -> Blocks:
        if self.after(SmallMotion):
            return ()
        lines = self.write.equation_lines(self.setting.small_equations)
        return Paragraph("To first order, the motion obeys"), Equations(lines)

    def unfair(self, values: Values) -> Iterator[str]:
        return self.asked.unfair(values)

    def check(self, values: Values) -> Blocks:
        return self.asked.check(values)


class Transfer(Borrowed):
    kind, Linear = "transfer_function", transfer.Transfer
    find, lesson = Linear.find, Linear.lesson


class Poles(Borrowed):
    kind, Linear = "poles", poles.Poles
    find, lesson = Linear.find, Linear.lesson


class Damping(Borrowed):
    kind, Linear = "damping", damping.Damping
    find, lesson = Linear.find, Linear.lesson

    def derive(self) -> None:
        super().derive()
        if not self._is_stable(self.setting.typical):
            raise self.refuse("the position of rest is unstable", 'Ask for "poles" instead.')

    def _is_stable(self, values: Values) -> bool:
        return home(self.linkage).margin(values) > 0

    def unfair(self, values: Values) -> Iterator[str]:
        if self._is_stable(values):
            yield from super().unfair(values)
        else:
            yield "the position of rest is unstable"
