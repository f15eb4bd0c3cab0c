"""What the asks about one frequency share: that frequency, G(jω) there, and its mistakes."""

from collections.abc import Iterator
from math import tau
from typing import NamedTuple

from pydantic import Field

from dashpot.dynamics.symbols import canonical
from dashpot.errors import suggest
from dashpot.grader.follow_through.analyses.sines import phasor
from dashpot.problems.asks.framework.channel import ChannelAsk, StartOptions
from dashpot.problems.asks.framework.mistakes import plausible, solved
from dashpot.problems.asks.framework.situation import Waveform
from dashpot.problems.formulas.measures import Measure, read_measure
from dashpot.problems.sampling.values import Values, read_range
from dashpot.problems.systems.input_table import one_quantity
from dashpot.problems.writing.words import name_latex

_EXAMPLE = 'frequency = "2 rad/s"'


class FrequencyOptions(StartOptions):
    frequency: float | str = Field(
        "", description="In rad/s, Hz or rpm, or a name under [given]; by default the input's own."
    )


class WrongPhasor(NamedTuple):
    """A typical mistake, and the G(jω) that it gives."""

    id: str
    say: str
    hint: str
    value: complex


class AtFrequency(ChannelAsk):
    Options = FrequencyOptions

    def derive(self) -> None:
        super().derive()
        place, text = f"{self.place}.frequency", str(self.options.frequency).strip().lstrip("= ")
        own = self.situation.inputs.get(self.cause, Waveform()).frequency
        self.angular = read_measure("rad/s", place)
        self.written: str | float = canonical(text) if text.isidentifier() else own
        measure = self.angular
        if text and not text.isidentifier():
            measure = read_range(text, place).measure
            self.written = one_quantity(text, "a frequency", measure, place)
        elif not self.written:
            cure = f"Write {_EXAMPLE} here, or make {self.cause} a sine under [inputs]."
            raise self.refuse("no frequency is given", cure, "frequency")
        elif isinstance(self.written, str):
            if self.written not in (known := self.situation.measures):
                cure = suggest(text, known) if known else f"Write {_EXAMPLE}."
                raise self.refuse(f"there is no value named {text!r}", cure, "frequency")
            measure = known[self.written]
        self.measure: Measure = measure if measure.text else self.angular
        self.measure.must_match(self.angular, "a frequency", place)

    def needed_values(self) -> list[str]:
        return [self.written] if isinstance(self.written, str) else []

    def _as_written(self, values: Values) -> float:
        return values[self.written] if isinstance(self.written, str) else self.written

    def frequency(self, values: Values) -> float:
        """In rad/s."""
        return self._as_written(values) * self.measure.per(self.angular)

    @property
    def is_angular(self) -> bool:
        """Whether the frequency is given in rad/s."""
        return self.measure.factor * self.measure.per(self.angular) == 1

    def stated(self, values: Values) -> str:
        """The frequency as its author gave it, in LaTeX."""
        name = name_latex(self.written) if isinstance(self.written, str) else ""
        return f"{name} = " * bool(name) + self.measure.given(self._as_written(values))

    def senseless(self, values: Values) -> tuple[str, str] | None:
        if not 0 < self.frequency(values) < 1e15:
            return "the frequency is not a usable positive number", f"Write {_EXAMPLE}."
        if not self.transfer(values):
            cause = f"with these values, {self.cause} has no effect on the output"
            return cause, "Change the values, or choose another output."
        try:
            self.phasor(values)
        except ZeroDivisionError:
            cause = (
                "the system resonates at this frequency with no damping, so its gain is infinite"
            )
            return cause, "Choose another frequency, or add damping."
        return None

    def phasor(self, values: Values) -> complex:
        return phasor(self.transfer(values), self.frequency(values))

    def wrong_phasors(self, values: Values) -> Iterator[WrongPhasor]:
        transfer, omega, right = self.transfer(values), self.frequency(values), self.phasor(values)
        say = "The phase is half a turn off: an arctangent is in the wrong quadrant, or a minus "
        say += "sign of G is lost."
        yield WrongPhasor("quadrant", say, "Sketch G(j omega) in the complex plane.", -right)
        say = "The phase has the wrong sign: the angle of the denominator is subtracted."
        yield WrongPhasor("phase-sign", say, "Does the output lead or lag?", right.conjugate())
        if self.is_angular:
            say = "The frequency is in rad/s already, and must not be multiplied by 2 pi."
            others = [("angular-as-hertz", say, 1j * tau * omega)]
        else:
            say = f"The frequency in {self.measure.text} is put in for omega, which is in rad/s."
            others = [
                ("hertz-as-angular", say, 1j * self.measure.from_si(self._as_written(values)))
            ]
        others.append(("no-j", "This is G at s = omega. A sine needs s = j omega.", omega + 0j))
        for id, say, s in others:
            if all(abs(s - pole) > 1e-9 * abs(s) for pole in transfer.poles):
                yield WrongPhasor(id, say, "Check what you put in for s.", complex(transfer(s)))
        models = solved(plausible(self), lambda x: phasor(self.transfer_of(x, values), omega))
        yield from (WrongPhasor(each.id, each.say, each.hint, value) for each, value in models)
