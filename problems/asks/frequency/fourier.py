"""`fourier`: the series of a periodic input, and the amplitudes of the output's harmonics."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import hypot
from typing import Annotated, Any

from pydantic import Field
from sympy import Symbol

from dashpot.documents.tree import Figure, Table
from dashpot.dynamics.fourier import fourier_series
from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.dynamics.signals import PERIODIC, outline
from dashpot.grader.follow_through.analyses.sines import phasor
from dashpot.grader.follow_through.follows import either, from_series
from dashpot.grader.key import Mistake, named_text
from dashpot.problems.asks.framework.ask import NEAR, typing_guide
from dashpot.problems.asks.framework.channel import ChannelAsk, StartOptions
from dashpot.problems.asks.framework.mistakes import plausible, solved
from dashpot.problems.asks.framework.situation import Request
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.frequency.inputs import excitation_of, key_in_numbers, with_wave_input
from dashpot.problems.asks.frequency.plots import partial_sum
from dashpot.problems.asks.frequency.series import Coefficients, integral_steps
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Part, named_entry
from dashpot.problems.writing.numbers import shown, typed
from dashpot.problems.writing.words import listed, name_latex, sentence

PLOTTED = 7  # harmonics, in the key's partial sum
Amplitudes = Mapping[int, float]  # by the harmonic's number
Harmonic = Annotated[int, Field(ge=1, le=99)]


class FourierOptions(StartOptions):
    harmonics: Annotated[list[Harmonic], Field(max_length=8)] | Harmonic = Field(
        [], description="Those whose amplitudes in the output are asked for: [1, 3]."
    )


class Fourier(ChannelAsk):
    Options = FourierOptions
    find = "the Fourier series"
    lesson = Lesson(
        topic="Fourier series",
        approach="Split the wave into sines, and send each through the system on its own.",
        relation=r"Y_n = |G(jn\omega)|\sqrt{a_n^2 + b_n^2}",
        why="A periodic input is a sum of sines, so the frequency response gives the response to "
        "all of it.",
        pitfall=r"Each harmonic has its own gain: that of harmonic $n$ is taken at $n\omega$.",
    )

    def written_options(self, request: Request) -> dict[str, Any]:
        return with_wave_input(self, request, PERIODIC)

    def derive(self) -> None:
        super().derive()
        self.excitation, asked = excitation_of(self), self.options.harmonics
        self.harmonics = [asked] if isinstance(asked, int) else sorted(set(asked))
        wave = self.excitation.waveform
        if wave.shape not in PERIODIC:
            shapes = listed((f'"{each}"' for each in PERIODIC), "or")
            cure = f"Under [inputs], give it a frequency and the shape {shapes}."
            raise self.refuse(f"{self.cause} is not a periodic wave with corners", cure)
        self.coefficients = Coefficients(fourier_series(outline(wave.shape, wave.duty)))

    def senseless(self, values: Values) -> tuple[str, str] | None:
        signal = self.excitation.signal(values)
        if not (signal.amplitude and signal.frequency > 0):
            return "the wave has no amplitude or no frequency", "Change them under [inputs]."
        if self.harmonics and any(pole.real > 0 for pole in self.transfer(values).poles):
            cause = "the system is unstable, so its output never becomes periodic"
            return cause, "Change the values, or remove `harmonics`."
        try:
            self._gains(self.transfer(values), values)
        except ZeroDivisionError:
            return "a harmonic resonates with no damping", "Change the frequency, or add damping."
        return None

    def _gains(self, transfer: RationalFunction, values: Values) -> Amplitudes:
        omega = self.excitation.signal(values).frequency
        return {n: abs(phasor(transfer, n * omega)) for n in self.harmonics}

    def _sizes(self, values: Values) -> Amplitudes:
        """Those of the input's harmonics."""
        height = abs(self.excitation.signal(values).amplitude)
        return {n: height * hypot(*self.coefficients.at(n)) for n in self.harmonics}

    def _outputs(self, gains: Amplitudes, values: Values) -> dict[str, str]:
        sizes = {n: size * gains[n] for n, size in self._sizes(values).items()}
        return {f"Y_{n}": typed(size, self.effect_unit * bool(size)) for n, size in sizes.items()}

    def pose(self, values: Values) -> Part:
        self.require_sense(values)
        signal, gains = self.excitation.signal(values), self._gains(self.transfer(values), values)
        unit, sizes = self.excitation.quantity.unit, self._sizes(values)
        texts = self.coefficients.texts(signal.amplitude, unit) | self._outputs(gains, values)
        zero = float(f"{1e-9 * abs(signal.amplitude):.1g}")
        formula = {"kind": "expression", "function_of": "n", "atol": zero}
        members = {x: formula if x[-1] == "n" else _quantity(text) for x, text in texts.items()}
        members["a_0"] |= {"unit": unit} if unit and texts["a_0"] != "0" else {}  # as a_n has none
        key = key_in_numbers(self, values, "values", named_text(texts), {"members": members})
        key = replace(key, mistakes=tuple(self._mistakes(texts, gains, values)))
        if self.harmonics:
            wanted = {f"Y_{n}": [n, size] for n, size in sizes.items()}
            settings = {
                "frequency": signal.frequency,
                "harmonics": wanted,
                "unit": self.effect_unit,
            }
            own = from_series({f"Y_{n}": (n, gain) for n, gain in gains.items()}, self.effect_unit)
            key = replace(
                key, follows=either(self.follows_poles_too("harmonics", values, settings), own)
            )
        lines = self.coefficients.lines(signal.amplitude, unit)
        outputs = (f"Y_{{{n}}} = {shown(sizes[n] * gains[n], self.effect_unit)}" for n in gains)
        lines += [", \\qquad ".join(outputs).replace(" = ", " &= ", 1)] * bool(gains)
        words, cases = "Cases may be typed in words:", "1/n^3 for even n, 7 for odd n"
        how, boxes = typing_guide(words, f"b_n = {cases}"), typing_guide(words, cases)
        entry = named_entry(texts, how, in_boxes=boxes)
        weight = 3 + len(gains) / 2
        return self.new_part(self._prompt(values), key, lines, entry, weight, 5)

    def _wave(self, values: Values) -> str:
        """Its name in LaTeX. That of a temperature is the change."""
        return "\\Delta " * bool(self.excitation.signal(values).level) + name_latex(self.cause)

    def _prompt(self, values: Values) -> str:
        own, name = self.excitation.quantity, self._wave(values)
        is_told = any(each.runs_inputs for each in self.earlier if each.situation is self.situation)
        text = "" if is_told else sentence(f"the input {self.excitation.words(values)}") + " "
        text += f"Write ${name}$ as $a_0 + \\sum_{{n=1}}^\\infty (a_n\\cos n\\omega t + b_n\\sin "
        text += "n\\omega t)$, where $\\omega$ is the angular frequency of the wave. Find its mean "
        text += "$a_0$, and $a_n$ and $b_n$ as formulas in $n$ that hold for every $n \\ge 1$"
        text += f", in ${read_measure(own.unit, '').latex}$." if own.unit else "."
        if names := [f"$Y_{{{n}}}$" for n in self.harmonics]:
            text += f" Then find {listed(names)}, where $Y_n$ is the amplitude of harmonic $n$ in "
            text += f"the steady response of ${self.write.latex(self.effect)}$."
        return text

    def _mistakes(
        self, right: dict[str, str], gains: Amplitudes, values: Values
    ) -> Iterator[Mistake]:
        signal = self.excitation.signal(values)
        for id, say, texts in self.coefficients.mistakes(
            signal.amplitude, self.excitation.quantity.unit
        ):
            yield Mistake(id, named_text(right | texts), say, "Check the integrals.")
        hint, transfer = "Check the gain of each harmonic.", self.transfer(values)
        found: list[tuple[str, str, str, Amplitudes]] = [
            ("no-gain", "These are the harmonics of the input.", hint, dict.fromkeys(gains, 1.0))
        ]
        if gains and all(
            abs(pole - 1j * signal.frequency) > 1e-6 * abs(pole) for pole in transfer.poles
        ):
            say = (
                "The gain of the fundamental is used for every harmonic. Harmonic n is at n omega."
            )
            first = abs(phasor(transfer, signal.frequency))
            found.append(("one-gain", say, hint, dict.fromkeys(gains, first)))
        models = solved(plausible(self), lambda x: self._gains(self.transfer_of(x, values), values))
        found += [(each.id, each.say, each.hint, wrong) for each, wrong in models] if gains else []
        present = [n for n, size in self._sizes(values).items() if size]
        for id, say, hint, wrong in found:
            if any(abs(wrong[n] - gains[n]) > NEAR * gains[n] for n in present):
                yield Mistake(id, named_text(right | self._outputs(wrong, values)), say, hint)

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        signal, series = self.excitation.signal(values), self.coefficients
        height, letter = signal.amplitude, Symbol(self.view.unused("A", "H", "B"))
        angle = Symbol(self.view.unused("theta", "phi", "psi"))
        size = shown(height, self.excitation.quantity.unit)
        yield from integral_steps(series.of, self._wave(values), letter, angle, size)
        terms = {
            n: (height * series.at(n)[0], height * series.at(n)[1]) for n in range(1, PLOTTED + 1)
        }
        prose = "A few terms already follow the wave"
        prose += ", though they overshoot beside each jump." if self.excitation.jumps else "."
        plot = partial_sum(self, signal, height * float(series.of.mean), terms)
        yield "Partial sum", prose, [Figure((plot,))]
        if self.harmonics:
            yield from self.transfer_steps(values)
            prose = "Each harmonic is a sine of its own frequency $n\\omega$, and is scaled by the "
            yield "Harmonics of the output", f"{prose}gain there.", [self._table(values)]
        yield "Result", "With the amplitude put in,", answer

    def _table(self, values: Values) -> Table:
        omega, sizes = self.excitation.signal(values).frequency, self._sizes(values)
        rows = (
            (
                str(n),
                shown(n * omega, "rad/s"),
                shown(sizes[n], self.excitation.quantity.unit),
                shown(gain),
                shown(sizes[n] * gain, self.effect_unit),
            )
            for n, gain in self._gains(self.transfer(values), values).items()
        )
        header = ("$n$", "$n\\omega$", "$\\sqrt{a_n^2 + b_n^2}$", "$|G(jn\\omega)|$", "$Y_n$")
        return Table(
            header, tuple(tuple(f"${each}$" for each in row) for row in rows), align="lllll"
        )


def _quantity(text: str) -> dict[str, Any]:
    """The details of a mean or an amplitude, which for a temperature is a change."""
    unit = text.partition(" ")[2]
    return {"kind": "quantity"} | (
        {"rise": True} if unit == "K" else {} if unit else {"any_unit": True}
    )
