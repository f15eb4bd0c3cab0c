"""`steady_sine`: the steady output for a sine input, as a formula in t."""

from cmath import phase, rect
from collections.abc import Iterator
from dataclasses import replace
from math import degrees, radians
from typing import Any

from dashpot.documents.tree import Equations, Figure
from dashpot.dynamics.algebra import ONE
from dashpot.grader.follow_through.analyses.sines import sine_text
from dashpot.grader.follow_through.follows import either, from_phasor
from dashpot.grader.key import Mistake
from dashpot.problems.asks.framework.ask import NEAR, typing_guide
from dashpot.problems.asks.framework.kind_numbers import unkind
from dashpot.problems.asks.framework.situation import Request
from dashpot.problems.asks.framework.subject import Step
from dashpot.problems.asks.framework.vocabulary import Lesson
from dashpot.problems.asks.frequency.ask import AtFrequency, WrongPhasor
from dashpot.problems.asks.frequency.inputs import excitation_of, key_in_numbers, with_wave_input
from dashpot.problems.asks.frequency.plots import input_and_output
from dashpot.problems.asks.frequency.response import FrequencyResponse
from dashpot.problems.asks.frequency.working import direct_check, in_degrees, phasor_steps
from dashpot.problems.formulas.measures import read_measure
from dashpot.problems.sampling.values import Values
from dashpot.problems.variant import Blocks, Entry, Part
from dashpot.problems.writing.numbers import cleaned, shown
from dashpot.problems.writing.words import listed_names, name_latex


class SteadySine(AtFrequency):
    find = "the steady response to a sine"
    numbers_by_default = True
    lesson = Lesson(
        topic="the steady response to a sine",
        approach=r"Scale the input by the magnitude of $G(j\omega)$, and shift it by the angle.",
        relation=r"A\sin\omega t \;\to\; A|G(j\omega)|\sin\big(\omega t + \angle G(j\omega)\big)",
        why="Once the transients have died away, a linear system follows a sine at the same "
        "frequency, whatever its start.",
        pitfall=r"$|G(j\omega)|$ is only the gain: multiply it by the input's amplitude.",
    )

    def written_options(self, request: Request) -> dict[str, Any]:
        return with_wave_input(self, request, ("sine",))

    def derive(self) -> None:
        if not self.in_numbers:
            cause = "the steady sine can be asked for only in numbers"
            raise self.refuse(cause, "Remove this setting.", "numbers")
        super().derive()
        self.excitation = excitation_of(self)

    def amplitude(self, values: Values) -> float:
        return (
            self.excitation.signal(values).amplitude if self.excitation.has_value(values) else 1.0
        )

    def senseless(self, values: Values) -> tuple[str, str] | None:
        if any(pole.real > 0 for pole in self.transfer(values).poles):
            cause = "the system is unstable, so its response to a sine never becomes steady"
            return cause, 'Change the values, or ask for "frequency_response" instead.'
        if not self.amplitude(values):
            return "the amplitude of the sine is zero", f"Give {self.cause} one under [inputs]."
        return super().senseless(values)

    def unfair(self, values: Values) -> list[str]:
        return list(super().unfair(values)) or unkind(self.transfer(values))

    def _has_level(self, values: Values) -> bool:
        """Whether the output may swing about something other than zero."""
        is_shifted = self.other_inputs or ONE in self.view.felt or self.view.is_linearized
        return bool(
            is_shifted or self.excitation.quantity.ambient or 0 in self.transfer(values).poles
        )

    def _gains_before(self, values: Values) -> list[str]:
        """The earlier parts that ask for this very gain and phase, nearest first."""
        same = (self.situation, self.view, self.cause, self.effect, f"{self.frequency(values):.6g}")
        return [
            x.name
            for x in reversed(self.earlier)
            if isinstance(x, FrequencyResponse) and x.situation is self.situation
            if (x.situation, x.view, x.cause, x.effect, f"{x.frequency(values):.6g}") == same
        ]

    def pose(self, values: Values) -> Part:
        self.require_sense(values)
        omega, size = self.frequency(values), self.amplitude(values)
        output, settings = size * self.phasor(values), {"frequency": omega, "amplitude": size}
        follows = self.follows_poles_too("steady_sine", values, settings)
        follows = either(follows, from_phasor(self._gains_before(values), settings))
        details = {"function_of": "t"} | ({"any_level": True} if self._has_level(values) else {})
        details |= {"any_unit": True} if self.subject.in_numbers else {}
        key = key_in_numbers(self, values, "expression", sine_text(output, omega), details)
        key = replace(key, mistakes=tuple(self._mistakes(values)), follows=follows)
        how = typing_guide("One formula in t. Mark a phase in degrees, as in", "cos(7t + 200 deg)")
        answer = [f"{self._name(values)} = {_sine_latex(output, omega)}"]
        return self.new_part(self._prompt(values), key, answer, Entry(how), 2.5, room=3.5)

    def _name(self, values: Values) -> str:
        text = self.write.latex(self.effect)
        is_change = self._has_level(values) and not self.view.is_linearized
        return "\\Delta " * is_change + (f"{text}(t)" if self.effect.is_Symbol else f"({text})")

    def _prompt(self, values: Values) -> str:
        cause, own = name_latex(self.cause), self.excitation.quantity
        wave = f"a sine of amplitude ${read_measure(own.unit, '').given(self.amplitude(values))}$ "
        wave += f"and frequency ${self.stated(values)}$, which rises through "
        if own.ambient or self.view.tangent:
            text = f"Let ${cause}$ vary about its steady value as {wave}that value at $t = 0$"
        else:
            text = f"Let the input ${cause}$ be {wave}zero at $t = 0$"
        text += f", and keep {listed_names(self.other_inputs)} constant" * bool(self.other_inputs)
        unit = read_measure(self.effect_unit, "").latex
        text += f". Find the steady response of ${self.write.latex(self.effect)}$ as a formula in "
        text += f"$t$, in ${unit}$ with $t$ in seconds." if unit else "$t$."
        lasting = [pole for pole in self.transfer(values).poles if not pole.real]
        if any(lasting) or len(lasting) > 1:
            return f"{text} Give only the part that has the input's frequency."
        level = " Give only the oscillation: a constant level may be left out."
        return text + level * self._has_level(values)

    def _mistakes(self, values: Values) -> Iterator[Mistake]:
        omega, size, right = self.frequency(values), self.amplitude(values), self.phasor(values)
        hint, angle = "Check the amplitude and the phase in turn.", phase(right)
        found = [*self.wrong_phasors(values)]
        for id, say, value in (
            ("no-amplitude", "This is for an input of amplitude 1.", right / abs(size)),
            ("no-phase", "The phase shift is missing.", abs(right)),
            ("cosine-for-sine", "This is the response to a cosine, not to a sine.", 1j * right),
            (
                "radians-as-degrees",
                "The phase is in radians, but is marked as degrees.",
                rect(abs(right), radians(angle)),
            ),
        ):
            found.append(WrongPhasor(id, say, hint, value))
        for id, say, hint, value in found:
            if abs(value - right) > 2 * NEAR * abs(right):
                yield Mistake(id, sine_text(size * value, omega), say, hint)
            if id == "hertz-as-angular":  # the same number may stand in the sine too
                slow = self.measure.from_si(omega / self.measure.per(self.angular))
                yield Mistake(id, sine_text(size * value, slow), say, hint)

    def steps(self, values: Values, answer: Blocks) -> Iterator[Step]:
        omega, size, gain = self.frequency(values), self.amplitude(values), self.phasor(values)
        if not self._gains_before(values):
            yield from phasor_steps(self, values)
        if not gain:
            yield "Result", "The gain is zero at this frequency, so nothing swings.", answer
            return
        angle = in_degrees(degrees(phase(gain)))
        prose = f"At $\\omega = {shown(omega, 'rad/s')}$ the gain is ${shown(abs(gain))}$ and the "
        prose += f"phase, within half a turn, is ${angle}$. Scale the input by the one, and shift "
        prose += "it by the other."
        line = f"{self._name(values)} = {shown(size)} \\cdot {shown(abs(gain))}"
        line += f"\\sin({shown(omega)}\\,t + {angle})".replace("+ -", "- ")
        yield "Result", prose, [Equations((line,)), *answer]
        sine, cosine = map(shown, cleaned([(size * gain).real, (size * gain).imag]))
        parts = f"{sine}\\sin({shown(omega)}\\,t) + {cosine}\\cos({shown(omega)}\\,t)"
        prose = f"This is the same as ${parts.replace('+ -', '- ')}$."
        if delay := -cleaned([phase(gain), 1])[0] / omega:
            prose += f" The crests of the output come ${self.time(abs(delay))}$ "
            prose += f"{'after' if delay > 0 else 'before'} those of the input."
        prose += " The plots leave out any constant level." * self._has_level(values)
        yield "In time", prose, [Figure((input_and_output(self, omega, size, size * gain),))]

    def check(self, values: Values) -> str:
        return direct_check(self, values)


def _sine_latex(output: complex, omega: float) -> str:
    shift = f" + {in_degrees(degrees(phase(output)))}".replace("+ -", "- ")
    return f"{shown(abs(output))}\\sin({shown(omega)}\\,t{shift})" if output else "0"
