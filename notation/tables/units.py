"""The units that may be typed: each one's size in SI, and its dimension."""

from math import pi

BASES = ["m", "kg", "s", "K", "A"]

_FOOT, _POUND, _GRAVITY = 0.3048, 0.45359237, 9.80665
_LBF = _POUND * _GRAVITY
_LENGTH, _MASS, _TIME, _PURE = (1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 0, 0)
_FORCE, _ENERGY, _POWER, _PRESSURE = (1, 1, -2), (2, 1, -2), (2, 1, -3), (-1, 1, -2)
_SPEED, _RATE, _TEMPERATURE = (1, 0, -1), (0, 0, -1), (0, 0, 0, 1)

# Symbol: size, dimension, the prefixes that it takes, and its other names.
_UNITS = {
    "m": (1, _LENGTH, "k d c m u n", "meter metre"),
    "g": (1e-3, _MASS, "M k m u", "gram gramme"),
    "s": (1, _TIME, "k m u n", "second sec"),
    "N": (1, _FORCE, "G M k m u", "newton"),
    "J": (1, _ENERGY, "G M k m u", "joule"),
    "W": (1, _POWER, "G M k m u", "watt"),
    "Pa": (1, _PRESSURE, "G M k h m", "pascal"),
    "Hz": (1, _RATE, "G M k m", "hertz"),
    "rad": (1, _PURE, "k m u", "radian"),
    "L": (1e-3, (3, 0, 0), "m", "liter litre"),
    "K": (1, _TEMPERATURE, "", "kelvin"),
    "A": (1, (0, 0, 0, 0, 1), "k m u n", "ampere amp"),
    "V": (1, (2, 1, -3, 0, -1), "k m u", "volt"),
    "ohm": (1, (2, 1, -3, 0, -2), "M k m", "ohm"),
    "F": (1, (-2, -1, 4, 0, 2), "m u n p", "farad"),
    "H": (1, (2, 1, -2, 0, -2), "m u n", "henry"),
    "C": (1, (0, 0, 1, 0, 1), "m u n p", "coulomb"),
    "S": (1, (-2, -1, 3, 0, 2), "m u n", "siemen mho"),
    "Wb": (1, (2, 1, -2, 0, -1), "m u", "weber"),
    "T": (1, (0, 1, -2, 0, -1), "m u n", "tesla"),
    "degC": (1, _TEMPERATURE, "", ""),
    "degF": (5 / 9, _TEMPERATURE, "", ""),
    "delta_degC": (1, _TEMPERATURE, "", ""),
    "delta_degF": (5 / 9, _TEMPERATURE, "", ""),
    "dB": (1, _PURE, "", "decibel"),
    "deg": (pi / 180, _PURE, "", "degree deg"),
    "rev": (2 * pi, _PURE, "", "revolution rev turn cycle"),
    "rpm": (2 * pi / 60, _RATE, "", ""),
    "rps": (2 * pi, _RATE, "", ""),
    "%": (0.01, _PURE, "", "percent"),
    "min": (60, _TIME, "", "minute min"),
    "h": (3600, _TIME, "", "hour hr"),
    "tonne": (1000, _MASS, "", "tonne"),
    "bar": (1e5, _PRESSURE, "m", "bar"),
    "atm": (101325, _PRESSURE, "", "atmosphere"),
    "in": (_FOOT / 12, _LENGTH, "", "inch"),
    "ft": (_FOOT, _LENGTH, "", "foot"),
    "yd": (3 * _FOOT, _LENGTH, "", "yard"),
    "mi": (5280 * _FOOT, _LENGTH, "", "mile"),
    "mph": (5280 * _FOOT / 3600, _SPEED, "", ""),
    "kph": (1 / 3.6, _SPEED, "", ""),
    "knot": (1852 / 3600, _SPEED, "", "knot"),
    "lb": (_POUND, _MASS, "", "pound lb"),
    "lbm": (_POUND, _MASS, "", ""),
    "oz": (_POUND / 16, _MASS, "", "ounce"),
    "slug": (_LBF / _FOOT, _MASS, "", "slug"),
    "lbf": (_LBF, _FORCE, "", ""),
    "kip": (1000 * _LBF, _FORCE, "", "kip"),
    "kgf": (_GRAVITY, _FORCE, "", ""),
    "dyn": (1e-5, _FORCE, "", "dyne"),
    "psi": (_LBF / (_FOOT / 12) ** 2, _PRESSURE, "k", ""),
    "hp": (550 * _FOOT * _LBF, _POWER, "", "horsepower"),
}
_PREFIXES = {
    **{"G": (1e9, "giga"), "M": (1e6, "mega"), "k": (1e3, "kilo"), "h": (1e2, "hecto")},
    **{"d": (1e-1, "deci"), "c": (1e-2, "centi"), "m": (1e-3, "milli")},
    **{"u": (1e-6, "micro"), "n": (1e-9, "nano"), "p": (1e-12, "pico")},
}
_ANGLES = ("rad", "deg", "rev", "rpm", "rps")

UNITS: dict[str, tuple[float, tuple[int, ...], int]] = {}  # the last is the power of angle
SYMBOLS = {"°": "deg", "Ω": "ohm", "msec": "ms", "lb_f": "lbf", "lb_m": "lbm", "RPM": "rpm"}
SYMBOLS |= {f"{prefix}Ω": f"{prefix}ohm" for prefix in "Mkm"}
SYMBOLS |= {"KΩ": "kohm", "oC": "degC"}
WORDS = {"feet": "ft", "inches": "in", "hz": "Hz", "rads": "rad"}  # in any case
WORDS |= {"micron": "um", "microns": "um", "henries": "H", "millihenries": "mH", "db": "dB"}
WORDS |= {"kilohm": "kohm", "kilohms": "kohm", "megohm": "Mohm", "megohms": "Mohm"}
WORDS |= {"cps": "Hz", "cpm": "rpm", "r/min": "rpm", "r.p.m": "rpm", "r.p.m.": "rpm"}
_SCALES = {"degC": "celsius centigrade", "degF": "fahrenheit", "K": "kelvin"}
for _symbol, _names in _SCALES.items():
    WORDS |= dict.fromkeys(_names.split(), _symbol)
    for _word in ("°", "deg", "degree", "degrees"):
        for _name in (_symbol[-1].lower(), *_names.split()):
            WORDS[_word + _name] = _symbol
for _symbol in ("degC", "degF"):
    SYMBOLS |= dict.fromkeys((f"Δ{_symbol}", f"Δ°{_symbol[-1]}"), f"delta_{_symbol}")
for _symbol, (_size, _dimension, _prefixes, _names) in _UNITS.items():
    for _prefix in ("", *_prefixes.split()):
        _scale, _word = _PREFIXES.get(_prefix, (1, ""))
        _padded = (*_dimension, 0, 0)[: len(BASES)]
        UNITS[_prefix + _symbol] = (_scale * _size, _padded, int(_symbol in _ANGLES))
        SYMBOLS[_prefix + _symbol] = _prefix + _symbol
        if _prefix == "u":
            SYMBOLS["μ" + _symbol] = SYMBOLS["μ " + _symbol] = _prefix + _symbol
        for _name in _names.split():
            WORDS[_word + _name] = WORDS[f"{_word}{_name}s"] = _prefix + _symbol

# The symbols into which a run such as Nms or kgm may be split. With all of them, most words could.
GLUED = ["rad", "deg", "slug", "lbf", "lbm", "sec", "kN", "kg", "cm", "mm", "ft", "in", "lb", "Pa"]
GLUED += ["N", "J", "W", "V", "m", "s"]
ZEROS = {"degC": 273.15, "degF": 459.67 * 5 / 9}  # of each scale of temperature, in K
# These are also what a slip makes of s, h, t or a symbol, and what people write for °C and °F.
ELECTRICAL = [name for name in UNITS if name[-1] in "FHCST" and "deg" not in name]
POWERS = {"squared": 2, "cubed": 3}
NUMBER_WORDS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
COUNTED = (
    r"[ -]?(?:independent |generali[sz]ed |non-?holonomic )*(?:states?|state variables?|variables?"
    r"|dofs?|d\.o\.f\.?|degrees? of freedom|coordinates?|constraints?|equations?|modes?)$"
)
