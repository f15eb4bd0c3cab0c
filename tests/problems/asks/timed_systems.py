"""Small systems of every domain, for the tests of `response` and `rhs`."""

import tomllib

from dashpot.grader.kinds.values import members_of
from dashpot.notation.quantities import quantity_of
from dashpot.notation.spelling import passage_of
from dashpot.problems.files.problem_file import problem_from_data
from tests.problems.asks.posing import by_name

SLIDER = """
m = { mass = "2 kg", moves = "x" }
k = { spring = "200 N/m", ends = ["ground", "m"] }
mu = { dry_friction = "0.2", on = "m" }
"""
PUSHED = SLIDER + 'f = { force = "3 N", on = "m" }'
TWO_SLIDERS = """
m_1 = { mass = "2 kg", moves = "x_1" }
m_2 = { mass = "3 kg", moves = "x_2" }
k = { spring = "200 N/m", ends = ["m_1", "m_2"] }
mu_1 = { dry_friction = "10 N", on = "m_1" }
mu_2 = { dry_friction = "4 N", on = "m_2" }
f = { force = "8 N", on = "m_2" }
"""
CAR = """
m = { mass = "1200 kg", moves = "x" }
b = { damper = "0.4 N*s^2/m^2", ends = ["ground", "m"], law = "b*rate*abs(rate)" }
f = { force = "250 N", on = "m" }
"""
HANGING = """
m = { mass = "2 kg", moves = "x", along = "down" }
k = { spring = "200 N/m", ends = ["ceiling", "m"], law = "k*stretch + k_3*stretch^3" }
b = { damper = "6 N*s/m", ends = ["ceiling", "m"] }
f = { force = "5 N", on = "m" }
[given]
k_3 = "4620 N/m^3"
"""
TANK = """
A = { tank = "2 m^2", level = "h" }
c = { orifice = "0.02 m^2.5/s", ends = ["A", "drain"] }
"""
FED_TANK = TANK + 'q = { flow = "0.04 m^3/s", on = "A" }'
JOINED_TANKS = """
A_1 = { tank = "2 m^2", level = "h_1" }
A_2 = { tank = "1 m^2", level = "h_2" }
c_1 = { orifice = "0.03 m^2.5/s", ends = ["A_1", "A_2"] }
"""
CASCADE = f"""{JOINED_TANKS}
c_2 = {{ orifice = "0.02 m^2.5/s", ends = ["A_2", "drain"] }}
q = {{ flow = "0.04 m^3/s", on = "A_1" }}
"""
RC = """
v_s = { voltage_source = "5 V", ends = ["a", "ground"] }
R = { resistor = "1 kohm", ends = ["a", "o"], through = "i" }
C = { capacitor = "2 uF", ends = ["o", "ground"], across = "v_C" }
"""
STIFF_RLC = """
v_s = { voltage_source = "10 V", ends = ["a", "ground"] }
R = { resistor = "100 kohm", ends = ["a", "b"] }
L = { inductor = "10 mH", ends = ["b", "o"], through = "i_L" }
C = { capacitor = "10 uF", ends = ["o", "ground"], across = "v_C" }
"""
VARISTOR = """
v_s = { voltage_source = "10 V", ends = ["a", "ground"] }
L = { inductor = "40 mH", ends = ["a", "o"], through = "i_L" }
C = { capacitor = "1 uF", ends = ["o", "ground"], across = "v_C" }
G = { resistor = "2e-5 A/V^3", ends = ["o", "ground"], law = "G*across^3" }
"""
BLOCK = """
C = { heat_capacity = "2000 J/K", temperature = "T" }
air = { temperature = "T_a", driven = true }
R = { thermal_resistance = "0.5 K/W", ends = ["C", "air"] }
q = { heat = "4 W", on = "C" }
[given]
T_a = "20 degC"
T_0 = "30 degC"
"""


def problem(system, ask=("response",), inputs=None, top=None, **options):
    """The options are those of the last ask."""
    data = tomllib.loads(system if system.startswith("[") else f"[system]\n{system}")
    data |= {"title": "A system", "ask": list(ask), "parts": {ask[-1]: options}, **(top or {})}
    return problem_from_data(data | {"inputs": inputs or {}}, "system")


def parts(system, ask=("response",), inputs=None, top=None, **options):
    return by_name(problem(system, ask, inputs, top, **options).nominal({}))


def in_si(key):
    return {n: quantity_of(passage_of(each.text)).si for n, each in members_of(key).items()}


def read(system, inputs=None, **options):
    """The key of `response`, in SI."""
    return in_si(parts(system, inputs=inputs, **options)["response"].key)


def given(equation):
    return f'[model]\nequations = ["{equation}"]\ninputs = ["u"]\noutput = "y"'
