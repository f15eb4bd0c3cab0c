"""`response` and `beats`: free motion from rest, as a sum of modes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import pi

import numpy as np
from pydantic import Field
from sympy import Expr, Matrix, S, Symbol, cos

from dashpot.documents.tree import Equations, Figure, Paragraph
from dashpot.drawing.plots import Panel, Plot, Rule, Series
from dashpot.dynamics.symbols import canonical
from dashpot.dynamics.vibration import Mode, modes
from dashpot.errors import InputError, suggest
from dashpot.grader.follow_through.follows import by_formula
from dashpot.grader.key import Mistake
from dashpot.mechanics.linkages.rest import home
from dashpot.mechanics.linkages.small import ExactMode
from dashpot.problems.asks.framework.ask import Lesson, typing_guide
from dashpot.problems.domains.linkages.modes import (
    Frequencies,
    Modes,
    Oscillating,
    in_order,
    omega,
    wrong_modes,
)
from dashpot.problems.domains.linkages.question import named_entry
from dashpot.problems.domains.linkages.subject import number
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.sampling.requirements import is_near
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Part
from dashpot.problems.writing.equations import (
    Step,
    listed,
    listed_names,
    name_latex,
    shown,
    typed,
    worked,
)

TIME = Symbol("t")
POINTS_PER_CYCLE, MOST_CYCLES, FEWEST_CYCLES = 24, 60, 6
BEATS = Lesson(
    topic="beats",
    approach="Any free motion is a sum of the modes, in the amounts that match its start.",
    relation=(
        r"\cos\omega_1 t + \cos\omega_2 t = 2\cos\frac{(\omega_2 - \omega_1) "
        r"t}{2}\cos\frac{(\omega_2 + \omega_1) t}{2}"
    ),
    why=(
        "Two modes of nearly equal frequency drift in and out of step, so the swing passes from "
        "one pendulum to the other and back."
    ),
    pitfall=(
        r"The envelope's own period is $4\pi/(\omega_2 - \omega_1)$, but its size repeats in half "
        r"of that: the beat period is $2\pi/(\omega_2 - \omega_1)$."
    ),
)


class ResponseOptions(Strict):
    start: dict[str, str] = Field(
        min_length=1, description="The name of each displaced coordinate's first value."
    )


class FreeResponse(Frequencies):
    Options = ResponseOptions
    find = "the motion from rest"
    lesson = BEATS

    def derive(self) -> None:
        super().derive()
        if self.damped or any(home(self.linkage).position.values()):
            cure = "Leave out this part."
            raise self.refuse("it needs undamped motion about a rest position at zero", cure)
        self.start = dict.fromkeys(self.linkage.coordinates, S.Zero)
        for written, given in self.options.start.items():
            name, place = canonical(written), f"parts.{self.name}.start.{written}"
            if name not in self.start:
                raise InputError(
                    place, f"there is no coordinate {written!r}", suggest(name, self.start)
                )
            parameter = self.setting.parameters.find(given, place)
            parameter.measure.must_match(
                read_measure(self.linkage.variables[name].unit, place), name, place
            )
            self.start[name] = Symbol(parameter.name)
        self._motion = cache(self._sum_of_modes)

    def _amounts(self, found: Sequence[ExactMode]) -> list[Expr]:
        shapes = Matrix([mode.shape for mode in found]).T
        return [each.factor() for each in shapes.LUsolve(Matrix(list(self.start.values())))]

    def _sum_of_modes(self, found: tuple[ExactMode, ...], explicit: bool = True) -> dict[str, Expr]:
        waves = [
            amount * cos((mode.frequency if explicit else Symbol(f"omega_{index}")) * TIME)
            for index, (mode, amount) in enumerate(
                zip(found, self._amounts(found), strict=True), start=1
            )
        ]
        return {
            name: sum(
                (wave * mode.shape[row] for wave, mode in zip(waves, found, strict=True)), S.Zero
            )
            for row, name in enumerate(self.start)
        }

    def _text(self, found: Sequence[ExactMode]) -> str:
        return "; ".join(
            f"{name} = {self.write.text(each)}" for name, each in self._motion(tuple(found)).items()
        )

    def part(self, values: Values) -> Part:
        found, names = in_order(self.exact, values), self.linkage.coordinates
        frequencies = [f"omega_{index}" for index in range(1, len(found) + 1)]
        relations = [
            f"{name} = {self.write.text(mode.frequency)}"
            for name, mode in zip(frequencies, found, strict=True)
        ]
        key = self.setting.key("values", self._text(found), {"relations": relations})
        texts = {self._text(in_order(wrong, values)): slip for slip, wrong in reversed(self.wrong)}
        texts.pop(key.text, None)
        key = replace(
            key,
            mistakes=tuple(
                Mistake(slip.id, text, slip.say, slip.hint) for text, slip in texts.items()
            ),
        )
        start = listed(
            f"${name_latex(name)} = {self.write.latex(each)}$" for name, each in self.start.items()
        )
        prompt = (
            "The linkage is released from rest at "
            f"{start}{', with no input' * bool(self.linkage.inputs)}. Find {listed_names(names)} "
            f"as functions of $t$, in symbols. You may use {listed_names(frequencies)} for the "
            "natural frequencies, lowest first."
        )
        short = self._motion(found, explicit=False)
        answer = (
            Equations(
                tuple(
                    f"{name_latex(name)} &= {self.write.latex(each)}"
                    for name, each in short.items()
                ),
                boxed=True,
            ),
        )
        entry = named_entry(names)
        return Part(
            self.name,
            (Paragraph(prompt),),
            key,
            answer,
            lambda: worked([*self._working(found, values, answer)]),
            1 + len(names) / 2,
            entry=entry,
        )

    def _working(
        self, found: tuple[ExactMode, ...], values: Values, answer: Blocks
    ) -> Iterator[Step]:
        if not (self.after(Frequencies) or self.after(Modes)):
            yield from self._steps(found, ())
        indices = range(1, len(found) + 1)
        general = " + ".join(
            f"c_{{{index}}}\\,\\mathbf{{u}}_{{{index}}}\\cos{omega(index)} t" for index in indices
        )
        shapes = " + ".join(
            f"c_{{{index}}}\\,[{', '.join(map(self.write.latex, mode.shape))}]"
            for index, mode in zip(indices, found, strict=True)
        )
        amounts = ",\\; ".join(
            f"c_{{{index}}} = {self.write.latex(each)}"
            for index, each in zip(indices, self._amounts(found), strict=True)
        )
        start = ", ".join(map(self.write.latex, self.start.values()))
        lines = (f"\\mathbf{{q}}(t) &= {general}", f"[{start}] &= {shapes} \\implies {amounts}")
        yield (
            "Match the start",
            "A start from rest needs no sines. At $t = 0$ the modes must add up to the first "
            "position.",
            [Equations(lines)],
        )
        yield (
            "Add the modes",
            "Each coordinate takes its share of each mode.",
            [*answer, self._plot(found, values)],
        )

    def _plot(self, found: Sequence[ExactMode], values: Values) -> Figure:
        speeds = np.array([number(mode.frequency, values) for mode in found])
        amounts = np.array([number(each, values) for each in self._amounts(found)])
        cycle, beating = 2 * pi / speeds[-1], len(found) == 2 and bool(speeds[1] < 1.5 * speeds[0])
        transfer = pi / (speeds[1] - speeds[0]) if beating else 0.0
        end = float(np.clip(2.3 * transfer, FEWEST_CYCLES * cycle, MOST_CYCLES * cycle))
        times = np.linspace(0, end, round(POINTS_PER_CYCLE * end / cycle))
        marked = (transfer, 2 * transfer) if beating else ()
        panels = []
        for row, name in enumerate(self.start):
            waves = (amounts * [number(mode.shape[row], values) for mode in found])[
                :, None
            ] * np.exp(1j * np.outer(speeds, times))
            series = [Series(times, waves.sum(axis=0).real)]
            series += [Series(times, abs(waves.sum(axis=0)), dashed=True)] * beating
            moments = tuple(Rule(at) for at in marked if at < end)
            label = f"${name_latex(name)}$ ({self.linkage.variables[name].unit})"
            panels.append(Panel(tuple(series), label, moments=moments, height=2.8))
        caption = "The motion from rest."
        if beating:
            caption = (
                f"The modes drift out of step in ${shown(transfer, 's')}$, and back into step in "
                "as long again (dotted lines). The dashed lines are the envelopes."
            )
        return Figure((Plot(tuple(panels), alt="Each coordinate against time."),), caption)


class Beats(Oscillating):
    find = "the timing of the beats"
    lesson = BEATS

    def derive(self) -> None:
        super().derive()
        if len(self.linkage.coordinates) != 2 or self.damped:
            raise self.refuse("beats need exactly two undamped modes", 'Ask for "modes".')

    def _transfer(self, found: Sequence[Mode]) -> float:
        gap = found[1].frequency - found[0].frequency
        return pi / gap if gap > 1e-9 * found[1].frequency else 0.0

    def _text(self, transfer: float, beat: float) -> str:
        return f"t_transfer = {typed(transfer, 's')}; T_beat = {typed(beat, 's')}"

    def unfair(self, values: Values) -> Iterator[str]:
        if reasons := list(super().unfair(values)):
            yield from reasons
            return
        right = self._transfer(modes(self.setting.linear, values))
        for slip, wrong in wrong_modes(self.setting, values):
            if is_near(self._transfer(wrong), right):
                yield f"the mistake {slip.id} would pass for the beats"

    def part(self, values: Values) -> Part:
        found = modes(self.setting.linear, values)
        transfer, names = self._transfer(found), ("t_transfer", "T_beat")
        if not transfer:
            raise self.refuse(
                "with these numbers the two frequencies are equal", "Choose other values."
            )
        steps = {
            f"omega_{index}": typed(mode.frequency) for index, mode in enumerate(found, start=1)
        }
        steps |= {"t_transfer": "pi/(omega_2 - omega_1)", "T_beat": "2*t_transfer"}
        asked: dict[str, str | tuple[str, str]] = {
            name: (part, name) for part in self.after(Modes)[:1] for name in ("omega_1", "omega_2")
        }
        key = replace(
            self.setting.key("values", self._text(transfer, 2 * transfer)),
            mistakes=tuple(self._mistakes(transfer, values)),
            follows=by_formula(
                {name: (name, "s") for name in names}, steps, asked, self.setting.constants(values)
            )
            if asked
            else {},
        )
        first = name_latex(self.linkage.coordinates[0])
        prompt = (
            f"After a release from rest with only ${first}$ displaced, the size of its swing "
            "slowly shrinks and grows again. Find the transfer time "
            "$t_\\mathrm{transfer}$, at which its envelope is first least, and the beat period "
            "$T_\\mathrm{beat}$, after which the envelope is first back at its greatest."
        )
        low, high = (f"{mode.frequency:.6g}" for mode in found)
        lines = (
            f"t_\\mathrm{{transfer}} &= \\frac{{\\pi}}{{\\omega_2 - \\omega_1}} = "
            f"\\frac{{\\pi}}{{({high} - {low})\\,\\mathrm{{rad/s}}}} = {shown(transfer, 's')}",
            f"T_\\mathrm{{beat}} &= \\frac{{2\\pi}}{{\\omega_2 - \\omega_1}} = "
            f"{shown(2 * transfer, 's')}",
        )
        answer = (
            Equations(
                (
                    f"t_\\mathrm{{transfer}} &= {shown(transfer, 's')}",
                    f"T_\\mathrm{{beat}} &= {shown(2 * transfer, 's')}",
                ),
                boxed=True,
            ),
        )
        prose = (
            "The two modes start in step. The swing is least when the faster has gained half a "
            "cycle on the slower, and greatest again when it has gained a whole one."
        )
        entry = named_entry(names, typing_guide("One on each line, like", "t_transfer = 4.5 s"))
        hint = "The difference of two close frequencies loses digits: carry at least five."
        return Part(
            self.name,
            (Paragraph(prompt),),
            key,
            answer,
            lambda: worked([("Drift of the modes", prose, [Equations(lines), *answer])]),
            2,
            hint,
            entry,
            room=1.5,
        )

    def _mistakes(self, transfer: float, values: Values) -> Iterator[Mistake]:
        hint = "Sketch the envelope, and mark both times on it."
        say = (
            "The envelope's own period is twice the beat period: its size is greatest twice in "
            "each."
        )
        yield Mistake("envelope-period", self._text(transfer, 4 * transfer), say, hint)
        yield Mistake("both-doubled", self._text(2 * transfer, 4 * transfer), say, hint)
        say = "The transfer takes half a beat period: after a whole one the swing is back."
        yield Mistake("beat-for-transfer", self._text(2 * transfer, 2 * transfer), say, hint)
        for slip, wrong in wrong_modes(self.setting, values):
            if (time := self._transfer(wrong)) and not is_near(time, transfer):
                yield Mistake(slip.id, self._text(time, 2 * time), slip.say, slip.hint)
