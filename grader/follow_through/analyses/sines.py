"""The responses to sines that follow from a student's own transfer function, gain or series."""

from cmath import phase, rect
from collections.abc import Iterator, Mapping
from math import degrees, hypot
from typing import Any

from dashpot.dynamics.numeric.rational import RationalFunction
from dashpot.grader.algebra.responses.sequences import term
from dashpot.grader.diagnosis.members import given_values, is_right
from dashpot.grader.follow_through.own_keys import Earlier, OwnKey, read_sources
from dashpot.grader.follow_through.own_values import quantity_text, with_members
from dashpot.grader.graded_part import GradedPart
from dashpot.grader.key import Key, with_text
from dashpot.grader.kinds.quantity.scales import ratio_of
from dashpot.grader.kinds.values import members_of
from dashpot.notation.units import parse_unit

_AT_A_ROOT = 1e-9  # of the frequency: how near a pole or a zero counts as on it


def phasor(transfer: RationalFunction, frequency: float) -> complex:
    """G(jω), which is exactly zero at a zero. Raises ZeroDivisionError at a pole."""
    s = 1j * frequency
    if any(abs(s - pole) <= _AT_A_ROOT * frequency for pole in transfer.poles):
        raise ZeroDivisionError("the gain is infinite")
    is_zero = any(abs(s - zero) <= _AT_A_ROOT * frequency for zero in transfer.zeros)
    return 0j if is_zero else complex(transfer(s))


def sine_text(output: complex, frequency: float) -> str:
    """The sine of this amplitude and phase, in the syntax of keys."""
    angle = f"{degrees(phase(output)):+.6f}".replace("-", "- ").replace("+", "+ ")
    return f"{abs(output):.8g}*sin({frequency:.10g}*t {angle}*deg)" if output else "0"


def gain_and_phase(key: Key, transfer: RationalFunction) -> Key:
    value = phasor(transfer, key.follows["settings"]["frequency"])
    texts = {"gain": quantity_text(abs(value), "dB"), "phase": quantity_text(phase(value), "deg")}
    return with_members(key, texts)


def steady_sine(key: Key, transfer: RationalFunction) -> Key:
    settings = key.follows["settings"]
    return _sine(key, phasor(transfer, settings["frequency"]), settings)


def keys_for_own_phasor(key: Key, earlier: Earlier) -> Iterator[OwnKey]:
    for source in read_sources(key, earlier):
        yield OwnKey(_of_phasor(key, source), "gain and phase", source.is_wrong)


def _of_phasor(key: Key, source: GradedPart) -> Key:
    """The sine for the gain and the phase that an earlier part gives."""
    given = given_values(source.key, source.answer)
    unit = parse_unit(members_of(source.key)["gain"].details["gain_unit"])
    gain = ratio_of(given["gain"].value, given["gain"].unit, unit)
    if source.is_wrong and not given["phase"].si and (gain == 1 or not source.verdict.credit):
        raise ValueError("a guess with no phase leaves no work to give credit for")
    return _sine(key, rect(gain or 0, given["phase"].si), key.follows["settings"])


def _sine(key: Key, gain: complex, settings: Mapping[str, Any]) -> Key:
    if not gain and key.text != "0":
        raise ValueError("there is no output, and so no work to give credit for")
    return with_text(key, sine_text(settings["amplitude"] * gain, settings["frequency"]))


def harmonics(key: Key, transfer: RationalFunction) -> Key:
    """The settings give the number and the amplitude of each harmonic of the input."""
    settings = key.follows["settings"]
    sizes = {
        name: size * abs(phasor(transfer, n * settings["frequency"]))
        for name, (n, size) in settings["harmonics"].items()
        if size
    }
    return with_members(
        key, {name: quantity_text(x, settings["unit"]) for name, x in sizes.items()}
    )


def keys_for_own_series(key: Key, part: GradedPart) -> Iterator[OwnKey]:
    """The key with the amplitudes that the answer's own coefficients give, if those are wrong."""
    given, members = given_values(part.key, part.answer), members_of(key)
    if all(is_right(given[name], members[name]) for name in ("a_n", "b_n")):
        return
    values, texts = key.details["numbers"], {}
    for name, (n, gain) in key.follows["gains"].items():
        size = hypot(*(abs(term(given[each].last, n, values)) for each in ("a_n", "b_n")))
        # An amplitude that is right anyway stays right, and a zero needs no work.
        is_kept = name in given and is_right(given[name], members[name])
        if size > (members["b_n"].atol or 0) and not is_kept:
            texts[name] = quantity_text(size * gain, key.follows["unit"])
    if texts:
        yield OwnKey(with_members(key, texts), "coefficients")
