"""Right-hand-side functions as students paste them."""

import pytest

from tests.grader.models.marking import keys_of, verdict

PULSE = "fa = params.F0*max(0, min([1, (t-2)/2, (12-t)/2]));"
PYTHON = """import numpy as np
from scipy.interpolate import interp1d
def rhs(t: float, y, params):
    M1, M2, K1 = params["M1"], params["M2"], params["K1"]
    K2, B1, B2 = params["K2"], params["B1"], params["B2"]
    x1, v1, x2, v2 = y
    fa = {}
    return [v1, (fa - K1*x1 + K2*(x2-x1) - B1*v1)/M1, v2, (-K2*(x2-x1) - B2*v2)/M2]
sol = solve_ivp(rhs, [0, 20], [0, 0, 0, 0], args=(params,))"""


def matlab(pulse=PULSE):
    return f"""function dydt = rhs(t, y, params)
    {pulse}
    K1 = params.K1; K2 = params.K2; M1 = params.M1; M2 = params.M2;  % unpack
    A = [0 1 0 0; -(K1+K2)/M1 -params.B1/M1 K2/M1 0; ...
         0 0 0 1; K2/M2 0 -K2/M2 -params.B2/M2];
    dydt = A*y + [0; fa/M1; 0; 0];
    end"""


def marked(source):
    return verdict(keys_of("cart-force", seed=None), "rhs", source)


@pytest.mark.parametrize(
    "pulse",
    [
        PULSE,
        "r = @(s) s.*heaviside(s); fa = 5*(r(t-2) - r(t-4) - r(t-10) + r(t-12));",
        "fa = interp1([0 2 4 10 12 20], [0 0 10 10 0 0], t);",
        "if t < 2 || t > 12, fa = 0; elseif t < 4, fa = 5*t - 10; else fa = min(10, 60 - 5*t); end",
        "switch true\ncase t < 2 || t > 12\nfa = 0;\ncase t < 4\nfa = 5*t - 10;\n"
        "otherwise\nfa = min(10, 60 - 5*t);\nend",
    ],
)
def test_a_matlab_function_is_correct_however_it_makes_the_input(pulse):
    assert marked(matlab(pulse)).status == "correct"


@pytest.mark.parametrize(
    "pulse",
    [
        "np.interp(t, [2, 4, 10, 12], [0, 10, 10, 0])",
        "params['F0']*(abs(t-2) - abs(t-4) - abs(t-10) + abs(t-12))/4",
        "np.select([t < 2, t < 4, t < 10, t < 12], [0, 5*t - 10, 10, 60 - 5*t], default=0)",
        "np.piecewise(t, [t>2, t>4, t>10, t>12], [lambda s: 5*s-10,10,lambda s: 60-5*s, 0])",
        "np.piecewise(t, [abs(t - 7) > 5, abs(t - 7) < 3], [0, 10, lambda s: 25 - 5*abs(s - 7)])",
        "interp1d([0, 2, 4, 10, 12, 20], [0, 0, 10, 10, 0, 0])(t)",
        "interp1d([0, 2, 4, 10, 12, 13], [0, 0, 10, 10, 0, 0], fill_value='extrapolate')(t)",
        "interp1d([2, 4, 10, 12], [0, 10, 10, 0], 'linear', bounds_error=False, fill_value=0)(t)",
    ],
)
def test_a_python_function_is_correct_however_it_makes_the_input(pulse):
    assert marked(PYTHON.format(pulse)).status == "correct"


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("-params.B2", "params.B2", "sign:B_2"),
        ("fa/M1", "fa", "undivided-input"),  # the textbook's masses are 1
        ("K2/M2 0 -K2/M2", "K1/M2 0 -K1/M2", "own-numbers-only"),
        (PULSE, "fa = 10*(t > 2 && t < 12);", "input"),
        (PULSE, "fa = 0;", "missing:f_a"),
        (PULSE, "fa = interp1([2 4 10 12], [0 10 10 0], t);", "not-a-number"),
        (PULSE, "fa = interp1([0 2 4 10 12 20], [0 0 9 9 0 0], t);", "input"),
        ("A*y + [0; fa/M1; 0; 0]", "y(1:2)", "wrong-length"),
    ],
)
def test_a_wrong_function_is_refused_even_if_the_numbers_hide_it(right, wrong, cause):
    found = marked(matlab().replace(right, wrong))
    assert (found.status, found.mistake) == ("incorrect", cause)


@pytest.mark.parametrize(
    ("source", "status", "words"),
    [
        (matlab("fa = trapmf(t, [2 4 10 12]);"), "review", "trapmf"),
        (matlab("while true, end"), "review", "too many steps"),
        (matlab("fa = params.fa(t);"), "review", "takes f_a as given"),
        (matlab("fa = height;"), "invalid", "`height` is used before"),
        (matlab("fa = (t;"), "invalid", "cannot be read"),
    ],
)
def test_what_is_not_interpreted_is_never_guessed(source, status, words):
    found = marked(source)
    assert found.status == status
    assert words in found.message


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ("", "incorrect"),
        (", fill_value=0", "incorrect"),  # SciPy ignores it without bounds_error=False
        (", fill_value='extrapolate'", "incorrect"),
        (", kind='cubic'", "review"),
        (", axis=0", "review"),
    ],
)
def test_a_table_that_stops_at_the_ends_of_the_pulse_is_not_enough(options, status):
    pulse = f"interp1d([2, 4, 10, 12], [0, 10, 10, 0]{options})(t)"
    assert marked(PYTHON.format(pulse)).status == status


def test_a_function_is_never_run(tmp_path):
    path = (tmp_path / "made").as_posix()
    for source in (PYTHON.format(f"open('{path}', 'w')"), matlab(f"fa = fopen('{path}', 'w');")):
        assert marked(source).status == "review"
    assert not list(tmp_path.iterdir())
