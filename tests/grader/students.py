"""Answers as students type them for circuits, heat and given models, worked by hand."""

import tomllib
from functools import cache

from dashpot.problems.files.problem_file import problem_from_data

SOURCE = '[system]\nv_s = { voltage_source = "5 V", ends = ["a", "ground"] }\n'
PROBLEMS = {
    "rc": f"""ask = ["eom", "states", "state_space", "transfer_function"]
        {SOURCE}
        R = {{ resistor = "4.7 kohm", ends = ["a", "o"] }}
        C = {{ capacitor = "10 uF", ends = ["o", "ground"] }}""",
    "rl": f"""ask = ["eom", "state_space", "equivalent"]
        parts.equivalent = {{ of = ["R_1", "R_2"], numbers = true }}
        {SOURCE}
        R_1 = {{ resistor = "9.4 kohm", ends = ["a", "o"] }}
        R_2 = {{ resistor = "9.4 kohm", ends = ["a", "o"] }}
        L = {{ inductor = "10 mH", ends = ["o", "ground"] }}""",
    "rlc": f"""ask = ["eom", "state_space"]
        {SOURCE}
        R = {{ resistor = "100 ohm", ends = ["a", "c"] }}
        L = {{ inductor = "10 mH", ends = ["c", "o"] }}
        C = {{ capacitor = "1 uF", ends = ["o", "ground"] }}""",
    "block": """ask = ["state_space"]
        given.T_a = "20 degC"
        [system]
        C = { heat_capacity = "500 J/K", temperature = "T" }
        air = { temperature = "T_a", driven = true }
        R = { thermal_resistance = "0.2 K/W", ends = ["C", "air"] }
        q = { heat = "100 W", on = "C" }""",
    "zero": """ask = ["state_space", "poles"]
        model.transfer_function = "(s + 3)/(s^2 + 4*s + 4)" """,
    "pendulum": """ask = ["equilibrium", "damping", "poles"]
        given.u = "12"
        model = { equations = ["theta'' + 0.8 theta' + 20 sin(theta) = u"], inputs = ["u"] }""",
}
CHAIN = "A = [0 1; -4 -4]; B = [0; 1]"
# By problem and part, the answers that get each status.
ANSWERS = {
    ("rc", "states"): {
        "correct": ["[C v_C]", "y = [2 vc]", "[v_C C]"],
        "incorrect": ["[v_C v_s]", "[R C]"],
    },
    ("rc", "state_space"): {
        "correct": [
            "y = [-C v_C]; A = [-1/(R C)]; b = [-v_s/R]",
            "y = [v_C]; A = [-(1/R) (1/C)]; b = [1/(R C) v_s]",
            "y = [v_C]; A = [-R^-1 C^-1]; B = [R^-1 C^-1]",
            "y = v_C; A = -1/RC; B = 1/RC",
            "State: v_C. A = -1/(RC), b = v_s/(RC)",
        ],
        "incorrect": [
            "y = [C v_C]; A = [-1/(R C)]; b = [v_s/(R C)]",
            "y = v_C; A = -1/R*C; b = v_s/R*C",
        ],
    },
    ("rl", "state_space"): {"correct": ["y = [L iL]; A = [-R1 R2/(L (R1 + R2))]; b = [vs]"]},
    ("block", "state_space"): {
        "correct": [
            "y = [C T]; A = [-1/(R C)]; b = [q +T_a/R]",
            "y = [T]; u = [q T_a]; A = [-1/(R C)]; B = [1/C 1/(R C)]",
        ],
    },
    ("rlc", "state_space"): {
        "correct": [
            "y = [L i_L  C v_C]; A = [-R/L -1/C; 1/L 0]; b = [v_s; 0]",
            "y = [i_L v_C]; A = [-R/L -1/L; 1/C 0]; b = [1/L v_s  0]'",
            "diL/dt = (vs - R iL - vC)/L; dvC/dt = iL/C",
        ],
    },
    ("zero", "state_space"): {
        "correct": [
            f"x = [x1, x2]; {CHAIN}; C = [3 1]; D = 0",
            f"z = [z_1; z_2]; {CHAIN}",
            "A = [-4 1; -4 0]; b = [u; 3 u]",
            "x1' = x2; x2' = -4 x1 - 4 x2 + u; y = 3 x1 + x2",
            "[x1; x2]' = [0 1; -4 -4] [x1; x2] + [0; 1] u; y = [3 1] [x1; x2] + 0 u",
        ],
        "review": ["A = [-2 0; 0 -2]; B = [1; 1]"],
        "incorrect": [
            f"x = [x1, x2]; {CHAIN}; C = [1 3]; D = 0",
            f"x = [y, y']; {CHAIN}",
            "A = [0 1; -4 4]; B = [0; 1]",
        ],
    },
    ("pendulum", "equilibrium"): {
        "correct": ["theta = 36.9 deg", "theta = 0.644 rad", "theta = 0.644"],
        "incorrect": ["theta = 0.644 deg", "theta = 36.9"],
    },
    ("pendulum", "damping"): {
        "correct": ["omega_n = 4; zeta = 0.1", "omega_n = 4 rad/s; zeta = 10%"],
        "incorrect": ["omega_n = 4 Hz; zeta = 0.1"],
    },
    ("pendulum", "poles"): {
        "correct": [
            "-0.4 +- 3.98j",
            "s1,2 = -0.4 -+ j3.98 rad/s",
            "-0.4 plus or minus 3.98j",
            "-0.4+3.98j, -0.4+-3.98j",
        ],
        "review": ["-0.4 + 3.98j and its conjugate"],
        "incorrect": ["0.4 +- 3.98j", "-0.4 + -3.98j"],
    },
    ("zero", "poles"): {
        "correct": [
            *("-2 twice", "-2 (double)", "-2 (repeated)", "-2 (x2)", "s = -2, -2"),
            *("s1 = s2 = -2", "s1,2 = -2", "s1,2 = -2, -2", "-2, -2 (double)"),
        ],
        "review": ["a double pole at -2", "both poles are at -2"],
        "invalid": ["-2 ×2"],
        "incorrect": ["-2", "s1 = -2", "-2 triple", "2 twice"],
    },
    ("rc", "transfer_function"): {
        "correct": ["V_o/V_s(s) = 1/(1 + sRC)", "(1/sC)/(R + 1/sC)"],
        "invalid": ["V_o(s) = V_s(s)/(RCs + 1)", "Vo = Vs/(RCs + 1)"],
        "incorrect": ["V_o/V_s(s) = RCs/(RCs + 1)"],
    },
    ("rc", "eom"): {
        "correct": ["RC dv/dt + v = vs", "RC Vc' + Vc = vs; vo = vc"],
        "invalid": ["R C s V_C(s) + V_C(s) = V_s(s)", "C v_C' = (v_s - v_C)/(R || C)"],
    },
    ("rl", "eom"): {
        "correct": [
            "L di/dt + (R1 || R2) i = v_s",
            "L iL' + R1//R2 iL = vs",
            "R_eq = R1 // R2; L iL' + R_eq iL = vs",
        ],
        "incorrect": ["L di/dt + (R1 + R2) i = v_s"],
    },
    ("rl", "equivalent"): {
        "correct": ["4k7", "4.7K", "R_eq = 4.7 k ohm", "4.7 KΩ", "4.7 kilohms"],
        "incorrect": ["47k", "4M7"],
    },
    ("rlc", "eom"): {
        "correct": [
            "L di/dt + Ri + vC = vs\ni = C dvC/dt",
            "L iL' + R iL + vc = vs; C vc' = iL",  # v_c is a node's voltage too
            "L i_L' = v_c - v_C; v_c = v_s - R i_L; C v_C' = i_L",
        ],
        "review": [
            "L C v_C'' + R C v_C' + v_C = v_s",
            "v_s - v_c = R i_L; L i_L' = v_c - v_C; C v_C' = i_L",
        ],
        "invalid": ["L di/dt + R i + (1/C)∫i dt = v_s"],
        "incorrect": [
            "L di/dt + R i - v_C = v_s; C dv_C/dt = i",
            "L i_L' = v_c - v_C; v_c = v_s + R i_L; C v_C' = i_L",
            "L C v_C'' - R C v_C' + v_C = v_s",
        ],
    },
}
TYPED = [
    (*place, answer, status)
    for place, by_status in ANSWERS.items()
    for status, answers in by_status.items()
    for answer in answers
]


@cache
def variant_of(name):
    return problem_from_data({"title": name, **tomllib.loads(PROBLEMS[name])}, name).nominal({})


@cache
def key_of(name, part):
    variant = variant_of(name)
    return next(variant.issued(each.key) for each in variant.parts if each.name == part)
