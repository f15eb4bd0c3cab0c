"""`response` and `beats`: free motion from rest, as a sum of modes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import pi

import numpy as np
from pydantic import Field
from sympy import Add, Expr, Matrix, S, Symbol, cos

from dashpot.documents.tree import Equations, Figure
from dashpot.drawing.plots import Panel, Plot, Rule, Series
from dashpot.dynamics.analysis import modes
from dashpot.dynamics.exact_modes import ExactMode
from dashpot.dynamics.numeric.modes import Mode
from dashpot.dynamics.symbols import canonical
from dashpot.errors import suggest
from dashpot.grader.follow_through.follows import by_formula, either
from dashpot.grader.key import Mistake
from dashpot.notation.printers.printing import to_text
from dashpot.notation.tree import Tree
from dashpot.problems.asks.framework.ask import typing_guide
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.domains.linkages.modes import Frequencies, Oscillating
from dashpot.problems.files.toml_file import Strict
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.sampling.requirements import is_near
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Part, named_entry
from dashpot.problems.writing.equations import named_lines, named_text
from dashpot.problems.writing.numbers import shown, typed
from dashpot.problems.writing.words import listed, listed_names, maths

TIME = Symbol("t")
POINTS_PER_CYCLE, MOST_CYCLES, FEWEST_CYCLES = 24, 60, 6
BEATS = Lesson(
    topic="beats",
    approach="Any free motion is a sum of the modes, in the amounts that match its start.",
    relation=r"\cos\omega_1 t + \cos\omega_2 t = 2\cos\frac{(\omega_2 - \omega_1) t}{2}"
    r"\cos\frac{(\omega_2 + \omega_1) t}{2}",
    why="Two modes of nearly equal frequency drift in and out of step, so the swing passes from "
    "one pendulum to the other and back.",
    pitfall=r"The envelope's own period is $4\pi/(\omega_2 - \omega_1)$, but its size repeats in "
    r"half of that: the beat period is $2\pi/(\omega_2 - \omega_1)$.",
)


class ResponseOptions(Strict):
    start: dict[str, str] = Field(
        min_length=1, description="The name of each displaced coordinate's first value."
    )


class FreeResponse(Frequencies):
    Options = ResponseOptions
    lesson = BEATS

    def derive(self) -> None:
        super().derive()
        self.find = "the motion from rest"
        if self.damped or any(self.linkage.home.position.values()):
            in_a_section = ", or ask it in a section that sets the damping to zero"
            cure = f"Leave out this part{in_a_section * self.damped}."
            raise self.refuse("it needs undamped motion about a rest position at zero", cure)
        self.start = dict.fromkeys(self.coordinates, S.Zero)
        for written, given in self.options.start.items():
            name, option = canonical(written), f"start.{written}"
            if name not in self.start:
                cause = f"there is no coordinate {written!r}"
                raise self.refuse(cause, suggest(name, self.start), option)
            place = f"{self.place}.{option}"
            parameter = self.subject.parameters.find(given, place)
            parameter.measure.must_match(read_measure(self.model.unit(name), place), name, place)
            self.start[name] = Symbol(parameter.name)
        self._motion = cache(self._sum_of_modes)

    def needed_values(self) -> list[str]:
        return [each.name for each in self.start.values() if each]

    def _amounts(self, found: Sequence[ExactMode]) -> list[Expr]:
        shapes = Matrix([mode.shape for mode in found]).T
        return [each.factor() for each in shapes.LUsolve(Matrix(list(self.start.values())))]

    def _sum_of_modes(self, found: tuple[ExactMode, ...], explicit: bool = True) -> dict[str, Tree]:
        speeds = (m.frequency if explicit else Symbol(f"omega_{n}") for n, m in enumerate(found, 1))
        terms = [
            [amount * cos(speed * TIME) * each for each in mode.shape]
            for amount, speed, mode in zip(self._amounts(found), speeds, found, strict=True)
        ]
        sums = (self.write.tree(Add(*row)) for row in zip(*terms, strict=True))
        return dict(zip(self.start, sums, strict=True))

    def pose(self, values: Values) -> Part:
        def text_of(found: Sequence[ExactMode]) -> str:
            return named_text(self._motion(self.in_order(found, values)))

        names, frequencies = self.coordinates, self.formulas(self.exact, values)
        texts = {text_of(wrong): each for each, wrong in reversed(self.wrong)}
        texts.pop(text_of(self.exact), None)
        mistakes = (Mistake(each.id, text, each.say, each.hint) for text, each in texts.items())
        details = {"relations": named_text(frequencies).split("; ")}
        motion = self._motion(self.in_order(self.exact, values), explicit=False)
        steps = {name: to_text(tree) for name, tree in (frequencies | motion).items()}
        asked = {
            name: (part, name) for part in self.after("frequencies")[:1] for name in frequencies
        }
        follows = by_formula({name: (name, "") for name in motion}, steps, asked) if asked else {}
        key = self.view.key("values", text_of(self.exact), details, mistakes, follows)
        start = listed(f"${each}$" for each in self.write.equalities(self.start))
        prompt = (
            "The linkage is released from rest at "
            f"{start}{', with no input' * bool(self.model.inputs)}. Find {listed_names(names)} as "
            f"functions of $t$, in symbols. You may use {listed_names(frequencies)} for the "
            "natural frequencies, lowest first."
        )
        answer = named_lines(motion)
        return self.new_part(prompt, key, answer, named_entry(names), 1 + len(names) / 2)

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        if not self.after("frequencies", "modes"):
            yield from super().steps(values, ())
        found, latex = self.in_order(self.exact, values), self.write.latex
        general, shapes, amounts = [], [], []
        for n, (mode, amount) in enumerate(zip(found, self._amounts(found), strict=True), 1):
            general.append(f"c_{{{n}}}\\,\\mathbf{{u}}_{{{n}}}\\cos\\omega_{{{n}}} t")
            shapes.append(f"c_{{{n}}}\\,[{', '.join(map(latex, mode.shape))}]")
            amounts.append(f"c_{{{n}}} = {latex(amount)}")
        start, solved = ", ".join(map(latex, self.start.values())), ",\\; ".join(amounts)
        lines = (
            f"\\mathbf{{q}}(t) &= {' + '.join(general)}",
            f"[{start}] &= {' + '.join(shapes)} \\implies {solved}",
        )
        prose = (
            "A start from rest needs no sines. At $t = 0$ the modes must add up to the first "
            "position."
        )
        yield "Match the start", prose, [Equations(lines)]
        prose = "Each coordinate takes its share of each mode."
        yield "Add the modes", prose, [*answer, self._plot(found, values)]

    def _plot(self, found: Sequence[ExactMode], values: Values) -> Figure:
        def numbers(formulas: Sequence[Expr]) -> np.ndarray:
            return np.array([self.write.value(each, values) for each in formulas])

        speeds, amounts = numbers([mode.frequency for mode in found]), numbers(self._amounts(found))
        cycle, beating = 2 * pi / speeds[-1], len(found) == 2 and bool(speeds[1] < 1.5 * speeds[0])
        transfer = pi / (speeds[1] - speeds[0]) if beating else 0.0
        end = float(np.clip(2.3 * transfer, FEWEST_CYCLES * cycle, MOST_CYCLES * cycle))
        times = np.linspace(0, end, round(POINTS_PER_CYCLE * end / cycle))
        moments = tuple(Rule(at) for at in (transfer, 2 * transfer) if 0 < at < end)
        panels = []
        for row, name in enumerate(self.start):
            shares = amounts * numbers([mode.shape[row] for mode in found])
            wave = shares @ np.exp(1j * np.outer(speeds, times))
            series = [Series(times, wave.real), *[Series(times, abs(wave), dashed=True)] * beating]
            label = f"{maths(name)} ({self.model.unit(name)})"
            panels.append(Panel(tuple(series), label, moments=moments, height=2.8))
        caption = "The motion from rest."
        if beating:
            caption = (
                f"The modes drift out of step in ${shown(transfer, 's')}$, and back into step in "
                "as long again (dotted lines). The dashed lines are the envelopes."
            )
        return Figure((Plot(tuple(panels), alt="Each coordinate against time."),), caption)


class Beats(Oscillating):
    lesson = BEATS

    def derive(self) -> None:
        super().derive()
        self.find = "the timing of the beats"
        if len(self.coordinates) != 2 or self.damped:
            raise self.refuse("beats need exactly two undamped modes", 'Ask for "modes".')

    def passing(self, right: Sequence[Mode], values: Values) -> list[str]:
        wrong = self.wrong_modes(values)
        near = (each.id for each, found in wrong if is_near(_transfer(found), _transfer(right)))
        return [f"{id} would pass for the beats" for id in near]

    def pose(self, values: Values) -> Part:
        found, names = modes(self.model, values), ("t_transfer", "T_beat")
        if not (transfer := _transfer(found)):
            cause = "with these numbers the two frequencies are equal"
            raise self.refuse(cause, "Choose other values.")
        steps = {"t_transfer": "pi/(omega_2 - omega_1)", "T_beat": "2*t_transfer"}
        members, kinds = {name: (name, "s") for name in names}, ("modes", "frequencies")
        follows = either(*(self.from_frequencies(kind, members, steps, values) for kind in kinds))
        text, mistakes = _text(transfer, 2 * transfer), self._mistakes(transfer, values)
        key = self.view.key("values", text, None, mistakes, follows)
        prompt = (
            f"After a release from rest with only {maths(self.coordinates[0])} displaced, the size "
            "of its swing slowly shrinks and grows again. Find the transfer time "
            "$t_\\mathrm{transfer}$, at which its envelope is first least, and the beat period "
            "$T_\\mathrm{beat}$, after which the envelope is first back at its greatest."
        )
        answer = (
            f"t_\\mathrm{{transfer}} &= {shown(transfer, 's')}",
            f"T_\\mathrm{{beat}} &= {shown(2 * transfer, 's')}",
        )
        entry = named_entry(names, typing_guide("One on each line, like", "t_transfer = 4.5 s"))
        hint = "The difference of two close frequencies loses digits: carry at least five."
        return replace(self.new_part(prompt, key, answer, entry, 2, room=1.5), hint=hint)

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        found = modes(self.model, values)
        (low, high), transfer = (f"{mode.frequency:.6g}" for mode in found), _transfer(found)
        lines = (
            f"t_\\mathrm{{transfer}} &= \\frac{{\\pi}}{{\\omega_2 - \\omega_1}} = "
            f"\\frac{{\\pi}}{{({high} - {low})\\,\\mathrm{{rad/s}}}} = {shown(transfer, 's')}",
            "T_\\mathrm{beat} &= \\frac{2\\pi}{\\omega_2 - \\omega_1} = "
            f"{shown(2 * transfer, 's')}",
        )
        prose = (
            "The two modes start in step. The swing is least when the faster has gained half a "
            "cycle on the slower, and greatest again when it has gained a whole one."
        )
        yield "Drift of the modes", prose, [Equations(lines), *answer]

    def _mistakes(self, transfer: float, values: Values) -> Iterator[Mistake]:
        hint = "Sketch the envelope, and mark both times on it."
        say = (
            "The envelope's own period is twice the beat period: its size is greatest twice in "
            "each."
        )
        yield Mistake("envelope-period", _text(transfer, 4 * transfer), say, hint)
        yield Mistake("both-doubled", _text(2 * transfer, 4 * transfer), say, hint)
        say = "The transfer takes half a beat period: after a whole one the swing is back."
        yield Mistake("beat-for-transfer", _text(2 * transfer, 2 * transfer), say, hint)
        for each, wrong in self.wrong_modes(values):
            if (time := _transfer(wrong)) and not is_near(time, transfer):
                yield Mistake(each.id, _text(time, 2 * time), each.say, each.hint)


def _transfer(found: Sequence[Mode]) -> float:
    gap = found[1].frequency - found[0].frequency
    return pi / gap if gap > 1e-9 * found[1].frequency else 0.0


def _text(transfer: float, beat: float) -> str:
    return f"t_transfer = {typed(transfer, 's')}; T_beat = {typed(beat, 's')}"
