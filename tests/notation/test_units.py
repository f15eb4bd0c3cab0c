"""Our table of units, against Pint's."""

import math

import pint
import pytest

from dashpot.notation.source import UnreadableError
from dashpot.notation.tables.units import SYMBOLS, UNITS, WORDS
from dashpot.notation.units import conversion, parse_unit
from tests.notation.quantities import parse_quantity

DIMENSIONS = ("[length]", "[mass]", "[time]", "[temperature]", "[current]")
PINT_NAMES = {"rev": "revolution", "lbm": "lb", "in": "inch", "kph": "km/hour", "h": "hour"}


@pytest.fixture(scope="module")
def registry():
    return pint.UnitRegistry()


def agrees(unit, theirs):
    theirs = theirs.to_base_units()
    dimension = tuple(theirs.dimensionality[name] for name in DIMENSIONS)
    return math.isclose(unit.factor, theirs.magnitude, rel_tol=1e-9) and unit.dimension == dimension


def test_every_symbol_has_the_size_and_dimension_that_pint_gives_it(registry):
    theirs = {symbol: registry.Quantity(1, PINT_NAMES.get(symbol, symbol)) for symbol in UNITS}
    proportional = [symbol for symbol in UNITS if parse_unit(symbol).is_proportional]

    assert [
        symbol for symbol in proportional if not agrees(parse_unit(symbol), theirs[symbol])
    ] == []


def test_every_word_that_pint_knows_means_the_same(registry):
    misread = ("rads", "mins", "amps")  # Pint takes these for other units with prefixes
    known = [word for word in WORDS if word in registry and word not in misread]
    scaled = [word for word in known if not parse_unit(word).is_proportional]

    assert len(known) > 0.8 * len(WORDS)
    assert [w for w in known if not agrees(parse_unit(w), registry.Quantity(1, w))] == scaled


@pytest.mark.parametrize(
    "typed, meant",
    [
        ("Ns/m", "N*s/m"),
        ("N-m-s/rad", "N*m*s/rad"),
        ("kg·m²", "kg*m**2"),
        ("m s-2", "m/s**2"),
        ("ms^-1", "1/ms"),
        ("kN/(mm/s)", "kN*s/mm"),
        ("lbf in/deg", "lbf*inch/deg"),
        ("feet per second squared", "ft/s**2"),
        (r"\frac{\mathrm{kg}}{\mathrm{m}^{3}}", "kg/m**3"),
        ("µm/min", "um/min"),
        ("Hz^0.5", "Hz**0.5"),
    ],
)
def test_compound_units(registry, typed, meant):
    unit = parse_unit(typed)

    assert agrees(unit, registry.Quantity(1, meant))
    assert parse_unit(unit.text).factor == pytest.approx(unit.factor)
    assert parse_unit(unit.latex).dimension == unit.dimension


def test_every_unit_is_read_back_from_its_latex():
    for symbol in SYMBOLS:
        unit = parse_unit(symbol)

        assert parse_unit(unit.latex) == unit, unit.latex


@pytest.mark.parametrize(
    "given, wanted, factor",
    [
        ("Hz", "rad/s", math.tau),  # Pint makes this 1
        ("rad/s", "kHz", 1 / math.tau / 1000),
        ("rpm", "Hz", 1 / 60),
        ("1/s", "rad/s", 1),
        ("1/s", "Hz", 1),
        ("lb", "N", 4.4482216152605),
        ("lb", "kg", 0.45359237),
    ],
)
def test_turns_and_pounds(given, wanted, factor):
    assert conversion(parse_unit(given), parse_unit(wanted)) == pytest.approx(factor)


@pytest.mark.parametrize("given, wanted", [("m", "s"), ("lbm", "N"), ("%", "deg"), ("rad", "")])
def test_different_kinds_do_not_convert(given, wanted):
    assert conversion(parse_unit(given), parse_unit(wanted)) is None


@pytest.mark.parametrize("symbol", ["degC", "degF"])
@pytest.mark.parametrize("number", [-40, 0, 21.5, 451])
def test_a_temperature_has_the_zero_that_pint_gives_it(registry, symbol, number):
    kelvins = registry.Quantity(number, symbol).to("K").magnitude

    assert parse_unit(symbol).to_si(number) == pytest.approx(kelvins)
    assert parse_unit(symbol).from_si(kelvins) == pytest.approx(number, abs=1e-9)
    assert agrees(parse_unit(f"W/{symbol}"), registry.Quantity(1, f"W/delta_{symbol}"))


def test_decibels_are_a_ratio_of_amplitudes():
    assert parse_quantity("-20 dB").si == pytest.approx(0.1)
    assert parse_unit("dB").from_si(2) == pytest.approx(6.0206)
    assert conversion(parse_unit("dB"), parse_unit("")) is None


def test_a_quantity_is_its_number_and_then_its_unit():
    assert parse_quantity("8 deg").si == pytest.approx(math.radians(8))
    assert parse_quantity("pi/25 rad").text == "pi/25 rad"
    assert parse_quantity("-1.5 x 10^3 mm").si == pytest.approx(-1.5)


@pytest.mark.parametrize("typed", ["m", "2 blinks", "2 m/", "2 m^99", "2 m - 1", "2 (m", "1½ m"])
def test_what_is_no_quantity_is_refused(typed):
    with pytest.raises(UnreadableError):
        parse_quantity(typed)
