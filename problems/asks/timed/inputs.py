"""An input in time: as numbers, as formulas between its corners, and in words."""

from dataclasses import dataclass, replace
from math import inf

from dashpot.dynamics.model import Quantity
from dashpot.dynamics.signals import PERIODIC, Side, Signal
from dashpot.notation.calculus import time_derivative
from dashpot.notation.printers.latex import to_latex
from dashpot.notation.printers.printing import to_text
from dashpot.problems.asks.framework.ask import Ask
from dashpot.problems.asks.framework.situation import Waveform
from dashpot.problems.sampling.values import Values
from dashpot.problems.writing.bridge import reread
from dashpot.problems.writing.listings import Piece
from dashpot.problems.writing.numbers import shown
from dashpot.problems.writing.words import name_latex

TRANSFORMS = {"laplace", "partial_fractions", "solution"}
LONG_UNITS = (("h", 3600, 7200), ("min", 60, 300))  # each with its seconds, and the least it is for
WAVE_WORDS = {
    "square": (
        "square wave",
        "is {} for the first half of each period, and the negative of that for the second",
    ),
    "triangle": (
        "triangle wave",
        "rises steadily from zero to {} in the first quarter of each period, falls to the "
        "negative of that at three quarters, and rises to zero again",
    ),
    "sawtooth": ("sawtooth wave", "rises steadily from zero to {} in each period, and drops back"),
    "pulse_train": ("pulse train", "is {} for the first {} of each period, and zero for the rest"),
}


@dataclass(frozen=True)
class Excitation:
    """One input of a model, and how it varies."""

    name: str
    quantity: Quantity
    waveform: Waveform
    in_seconds: bool = True  # its times are stated in seconds, however short they are

    @property
    def names(self) -> list[str]:
        """The names of the values that its amplitude and frequency use, except its own name."""
        named = (self.waveform.amplitude, self.waveform.frequency)
        return [each for each in named if isinstance(each, str) and each not in ("", self.name)]

    @property
    def levels_off(self) -> bool:
        """Whether it dwells at its amplitude, so that a static deflection means something."""
        shape = self.waveform.shape
        return shape in ("step", "pulse", "trapezoid", "none") or len(self.waveform.times) == 2

    @property
    def plateau(self) -> float:
        """A time at which it is at its amplitude, if it levels off."""
        times = self.waveform.times
        if self.waveform.shape in ("pulse", "trapezoid"):
            middle = len(times) // 2
            return (times[middle - 1] + times[middle]) / 2
        return max(times, default=0.0) + 1

    @property
    def jumps(self) -> bool:
        times = self.waveform.times
        sudden = times[0:1] == times[1:2] != () or times[2:3] == times[3:4] != ()
        shapes = ("step", "pulse", "impulse", "square", "sawtooth", "pulse_train")
        return self.waveform.shape in shapes or sudden

    @property
    def smoothness(self) -> float:
        """The order of its first derivative that has an impulse."""
        orders = {"impulse": 0, "one_minus_cosine": 3, "none": inf}
        return orders.get(self.waveform.shape, 1 if self.jumps else 2)

    def has_value(self, values: Values) -> bool:
        is_idle = self.waveform.shape == "none" and not self.quantity.ambient
        return is_idle or self.waveform.amplitude != "" or self.name in values

    def signal(self, values: Values) -> Signal:
        """The shape of an ambient input is a change from its own value."""
        shape, is_ambient = self.waveform.shape, self.quantity.ambient
        is_unit = not is_ambient and (shape in ("impulse", *PERIODIC) or self._is_endless)
        own = values.get(self.name, 1.0 if is_unit else self.quantity.usual)
        values = {**values, self.name: 1.0 if is_ambient else own}
        amplitude, frequency = (
            values[each or self.name] if isinstance(each, str) else each
            for each in (self.waveform.amplitude, self.waveform.frequency or 0.0)
        )
        amplitude *= shape != "none"
        times, duty = self.waveform.times, self.waveform.duty
        return Signal(shape, amplitude, times, frequency, own * is_ambient, duty)

    def levelled(self, values: Values, held: bool) -> Signal:
        """The signal with a step for a shape that never levels off; if `held`, for a pulse too."""
        signal = self.signal(values)
        if signal.frequency or self._is_endless:
            return replace(signal, shape="step", frequency=0.0)
        if held and signal.shape in ("pulse", "trapezoid"):
            shape, count = ("step", 1) if signal.shape == "pulse" else ("ramp", 2)
            return replace(signal, shape=shape, times=signal.times[:count])
        return signal

    @property
    def _is_endless(self) -> bool:
        return self.waveform.shape == "ramp" and len(self.waveform.times) < 2

    def pieces(self, values: Values, rate: int = 0, until: float = 0.0) -> list[Piece]:
        """Its formula, or a derivative's, for each interval of time. Before them it is zero.

        Impulses are left out. With `until`, each side of a periodic wave up to then is a piece.
        """
        pieces, level = self._shape(values, rate, until), self.signal(values).level
        if rate or not level:
            return pieces
        pieces = [("0", "0")] * (pieces[0][0] != "0") + pieces
        return [(start, f"{_number(level)} + {x}".removesuffix(" + 0")) for start, x in pieces]

    def _shape(self, values: Values, rate: int = 0, until: float = 0.0) -> list[Piece]:
        if rate > 1:
            lower = self.pieces(values, rate - 1)
            return [(start, to_text(time_derivative(reread(text), ()))) for start, text in lower]
        height, speed = self._amplitude(values), self._frequency(values)
        times = [_number(time) for time in self.waveform.times or (0.0,)]
        since = "t" if times[0] == "0" else f"(t - {times[0]})"
        phase = f"({speed}*{since})"
        if self.waveform.shape in PERIODIC and until:
            return [_piece(each, height, speed) for each in self.signal(values).sides(until)]
        on = f"{_number(self.waveform.duty)}*pi"
        endless = {
            "none": ("0", "0"),
            "impulse": ("0", "0"),
            "square": (f"{height}*sign(sin{phase})", "0"),
            "triangle": (
                f"2*{height}*asin(sin{phase})/pi",
                f"2*{height}*{speed}*sign(cos{phase})/pi",
            ),
            "sawtooth": (
                f"{height}*(1/2 + atan(tan(({speed}*t - pi)/2))/pi)",
                f"{height}*{speed}/(2*pi)",
            ),
            "pulse_train": (f"{height}*(1 + sign(cos({speed}*t - {on}) - cos({on})))/2", "0"),
            "step": (height, "0"),
            "ramp": (f"{height}*{since}", height),
            "sine": (f"{height}*sin{phase}", f"{height}*{speed}*cos{phase}"),
            "one_minus_cosine": (f"{height}*(1 - cos{phase})", f"{height}*{speed}*sin{phase}"),
        }
        if len(times) == 1:
            return [(times[0], endless[self.waveform.shape][rate])]
        if self.waveform.shape == "pulse":
            return [(times[0], "0" if rate else height), (times[1], "0")]
        corners = self.waveform.times
        rise = _over(corners[1] - corners[0])
        found = [(f"{height}*{since}{rise}", f"{height}{rise}"), (height, "0")]
        if len(times) == 4:
            fall = _over(corners[3] - corners[2])
            found += [(f"{height}*({times[3]} - t){fall}", f"-{height}{fall}"), ("0", "0")]
        lasting = zip(times, [*times[1:], ""], found, strict=True)
        return [(start, formulas[rate]) for start, end, formulas in lasting if start != end]

    def words(self, values: Values) -> str:
        level, own = self.signal(values).level, name_latex(self.name)
        value = shown(level, self.quantity.scale or self.quantity.unit)
        if self.waveform.shape == "none":
            return f"${own}$ stays at " + (f"${value}$" if level else "zero")
        if level:
            change = self._words(values, f"\\Delta {own}")
            return f"${own}$ is ${value} + \\Delta {own}$, where {change}"
        return self._words(values, own)

    def _words(self, values: Values, symbol: str) -> str:
        signal, name, unit = self.signal(values), f"${symbol}$", self.quantity.unit
        height = shown(
            signal.amplitude, f"{unit}*s" if unit and signal.shape == "impulse" else unit
        )
        if self.waveform.amplitude in self.names:
            height = name_latex(str(self.waveform.amplitude))
        seconds = "s" if self.in_seconds else time_unit(0.0, *signal.times)
        times = [f"$t = {shown(time, seconds * bool(time))}$" for time in signal.times or (0.0,)]
        if signal.shape == "impulse":
            return f"{name} is an impulse of area ${height}$ at {times[0]}"
        if signal.shape in PERIODIC:
            speed = shown(signal.frequency, "rad/s")
            if self.waveform.frequency in self.names:
                speed = name_latex(str(self.waveform.frequency))
            noun, course = WAVE_WORDS[signal.shape]
            course = course.format(f"${height}$", f"{_number(100 * signal.duty)}\\%")
            return f"{name} is a {noun} of angular frequency ${speed}$ from $t = 0$: it {course}"
        before = f"{name} is zero until {times[0]}" if any(signal.times[:1]) else ""
        if signal.shape == "step":
            return f"{name} steps from zero to ${height}$ at {times[0]}, and stays there"
        if signal.shape == "pulse":
            return f"{name} is ${height}$ from {times[0]} to {times[1]}, and zero otherwise"
        if self.levels_off:
            rise = f"{before}, rises" if before else f"{name} rises from zero"
            rise += f" steadily to ${height}$ at {times[1]}"
            if signal.shape == "ramp":
                return f"{rise}, and stays there"
            return (
                f"{rise}, stays there until {times[2]}, falls steadily to zero at {times[3]}, "
                "and then stays zero"
            )
        ((_, formula),) = self._shape(values)
        law = to_latex(reread(formula))
        law = f"${symbol} = {'t' if law == '1 t' else law}$"
        if unit and len(self.names) < (1 if signal.shape == "ramp" else 2):
            law += " in SI units"
        return f"{before}, and then {law}" if before else f"{law} from $t = 0$"

    def _amplitude(self, values: Values) -> str:
        if self.waveform.amplitude in self.names:
            return str(self.waveform.amplitude)
        amplitude = self.signal(values).amplitude
        return _number(amplitude) if amplitude >= 0 else f"({_number(amplitude)})"

    def _frequency(self, values: Values) -> str:
        named = self.waveform.frequency in self.names
        return str(self.waveform.frequency) if named else _number(self.signal(values).frequency)


def excitations(ask: Ask) -> list[Excitation]:
    kinds = {request.kind for request in ask.situation.requests}
    is_by_hand = bool(kinds & TRANSFORMS) and not kinds & {"rhs", "response"}

    def of(name: str) -> Excitation:
        quantity, usual, is_fixed = (
            ask.model.variables[name],
            Waveform(),
            ask.subject.has_fixed_scale,
        )
        if quantity.ambient:
            usual = Waveform("none")
        elif is_by_hand:  # a unit step, if the author says nothing
            quantity = replace(quantity, usual=1.0)
        elif is_fixed and f"{name}'" in ask.view.felt:
            usual = Waveform("ramp", times=(0.0, 1.0))  # a step would make an impulse
        waveform = ask.situation.inputs.get(name, usual)
        return Excitation(name, quantity, waveform, not ask.subject.has_own_time_unit)

    return list(map(of, ask.model.inputs))


def time_unit(*times: float) -> str:
    """The unit in which these times are shown. It is a long one only if they are round in that."""
    span = max(times)
    for unit, size, least in LONG_UNITS:
        if span >= least and all(round(time, 6) % (size / 2) == 0 for time in times):
            return unit
    return "s" if span >= 0.5 or not span else "ms" if span >= 5e-4 else "us"


def _piece(side: Side, height: str, speed: str) -> Piece:
    start = f"{_number(2 * side.start)}*pi/{speed}" if side.start else "0"
    if not side.slope:
        return start, {1: height, -1: f"-{height}"}.get(int(side.first), "0")
    since = f"({speed}*t/(2*pi) - {_number(side.start)})"
    return start, f"{height}*({_number(side.first)} + ({_number(side.slope)})*{since})"


def _number(value: float) -> str:
    return f"{value:.10g}"


def _over(duration: float) -> str:
    return "" if duration == 1 else f"/{_number(duration)}"
