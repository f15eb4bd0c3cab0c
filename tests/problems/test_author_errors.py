import pytest

from dashpot.errors import InputError
from dashpot.problems.loading import load_problem
from tests.problems.authored import CARTS, REBOUND, edited, load, refusal

ASKED = 'ask = ["fbd", "eom", "state_space", "equilibrium"]'
LAST = 'on = "m_2" }'
SECTION = f'{LAST}\n[[section]]\nask = ["eom"]\n'


@pytest.mark.parametrize(
    ("old", "new", "place", "words"),
    [
        ('"ground", "m_1"', '"ground", "m_3"', "system.k_1.ends", "no body named 'm_3'"),
        ("2 to 6 kg", "2 to 6 N/m", "system.m_1.mass", "Give it in kg"),
        ('"2 to 6 kg"', "2", "system.m_1.mass", "has no unit"),
        ("2 to 6 kg", "6 to 2 kg", "system.m_1.mass", "reversed"),
        ("2 to 6 kg", "2-6 kg", "system.m_1.mass", "2 to 6"),
        ("2 to 6 kg", "0 to 6 kg", "system.m_1.mass", "above zero"),
        ("2 to 6 kg", "2,5 kg", "system.m_1.mass", "comma"),
        ("2 to 6 kg", "2 to 6 by 9 kg", "system.m_1.mass", "step"),
        ("2 to 6 kg", "2 to 6 kilox", "system.m_1.mass", "kilox"),
        ("2 to 6 kg", "= m_1 + m_2", "system.m_1.mass", "circle"),
        ("2 to 6 kg", "= m_2 + k_1", "system.m_1.mass", "same sum"),
        ("2 to 6 kg", "= m_2 - 2*m_2", "system.m_1.mass", "no draw"),
        ("2 to 6 kg", "= __import__('os')", "system.m_1.mass", "__import__"),
        ('mass = "2', 'mas = "2', "system.m_1", "Did you mean 'mass'?"),
        (', moves = "x_1"', "", "system.m_1.moves", "missing"),
        ('moves = "x_1"', 'move = "x_1"', "system.m_1.move", "'moves'"),
        ('moves = "x_1"', 'moves = "x_1", along = "alpha"', "system.m_1", "under [given]"),
        ('moves = "x_1"', 'moves = "x_1", along = "30 deg"', "system.m_1.along", "a name"),
        ('moves = "x_1"', 'moves = "down"', "system.m_1.moves", 'along = "down"'),
        ('["ground", "m_1"]', '["m_1"]', "system.k_1.ends", "two"),
        (LAST, f'{LAST}\nm_3 = {{ mass = "1 kg", moves = "z" }}', "system.m_3", "tied to nothing"),
        (LAST, f'{LAST}\nzero = "relaxed"', "system.zero", "above [system]"),
        (LAST, f'{LAST}\n[given]\nm1 = "2 kg"', "given.m1", "already has a value"),
        ('spring = "100 to 400 by 50 N/m"', 'damper = "9 N*s/m"', "", "no unique"),
        ('"eom"', '"eoms"', "ask", "Did you mean 'eom'?"),
        ('"eom"', '"eom", "eom"', "ask", "twice"),
        (ASKED, "", "ask", "nothing is asked"),
        (ASKED, f'{ASKED}\nrequire = ["m_1 > 10*m_2"]', "require[1]", "no draw"),
        (ASKED, f'{ASKED}\nrequire = ["m_1 > k_1"]', "require[1]", "different units"),
        (ASKED, f'{ASKED}\ntext = "{{{{m_3}}}}"', "text", "no value named"),
        (ASKED, f"{ASKED}\ntext = 'Find $x_1.'", "text", "$"),
        (ASKED, f'{ASKED}\npicture = "../secret.png"', "picture", "outside"),
        (ASKED, f'{ASKED}\npicture = "problem.toml"', "picture", "not a PNG"),
        (ASKED, f'{ASKED}\nfrom = "../other.toml"', "from", "outside"),
        (ASKED, f'{ASKED}\nfrom = "problem.toml"', "from", "each other"),
        (ASKED, f'{ASKED}\nfrom = "code.py"', "from", "no built-in"),
        (LAST, f'{LAST}\n[parts.eom]\nhnt = "A"', "parts.eom.hnt", "'hint'"),
        (LAST, f'{LAST}\n[parts.equilibrum]\nhint = "A"', "parts.equilibrum", "'equilibrium'"),
        (LAST, f'{LAST}\n[parts.eom]\nprompt = "A"\nkey = "x_3"', "parts.eom.key", "x_3"),
        (LAST, f'{LAST}\n[inputs]\nf = {{ shape = "pulse" }}', "inputs.f.times", "2 times"),
        (LAST, f'{LAST}\n[inputs]\nf = {{ amplitude = "2 m" }}', "inputs.f.amplitude", "in N"),
        (LAST, f'{LAST}\n[inputs]\nx_1 = {{ amplitude = "2 m" }}', "inputs.x_1", "driven"),
        (LAST, f'{SECTION}hold = ["m_3"]', "section[1].hold", "m_3"),
        (LAST, f'{SECTION}set = {{ k_1 = "= 2*m_1" }}', "section[1].set.k_1", "N/m"),
        (LAST, f'{SECTION}set = {{ m_1 = "-2 kg" }}', "section[1].set", "m_1 > 0"),
    ],
)
def test_a_fault_in_a_system_is_named_with_its_key(tmp_path, old, new, place, words):
    error = refusal(tmp_path, edited(CARTS, old, new))
    assert error.place.startswith(place)
    assert words in str(error)


@pytest.mark.parametrize(
    ("old", "new", "place", "words"),
    [
        ("sqrt(2*g*L*(1", "sqrt(2*g*(1", "steps.v_1", "but its unit is m/s"),
        ("cos(theta_0)", "cos(L)", "steps.v_1", "argument of cos"),
        ('"e*v_1"', '"e*theta_1"', "steps.v_2.formula", "not known yet"),
        ('"e*v_1"', '"e*u"', "steps.v_2.formula", "u"),
        ('"e*v_1"', '"e*v_1*t"', "steps.v_2.formula", "t has no value"),
        ('"e*v_1"', '"9^9^9^9*v_1"', "steps.v_2.formula", "no real value"),
        ("acos(1 -", "acos(9 -", "steps.theta_1.formula", "no real value"),
        ('step = "v_2"', 'step = "v_3"', "mistakes.energy_ratio.step", "Did you mean"),
        ('"theta_1"]', '"theta_2"]', "ask", "'theta_1'"),
        ("[steps]", "[setps]", "setps", "'steps'"),
        ("[given]", 'zero = "relaxed"\n[given]', "zero", "[system]"),
        ("30 to 70 by 5 deg", '30 to 70 by 5 deg"\nsin = "2', "given.sin", "function"),
    ],
)
def test_a_fault_in_a_formula_problem_is_named_with_its_key(tmp_path, old, new, place, words):
    error = refusal(tmp_path, edited(REBOUND, old, new))
    assert error.place == place
    assert words in str(error)


def test_links_that_contradict_each_other_are_named(tmp_path):
    links = (
        'T = { link = "rod", ends = ["m_1", "m_2"] }\nS = { link = "rod", ends = ["m_1", "m_2"] }'
    )
    assert "S" in str(refusal(tmp_path, CARTS + links))


def test_template_syntax_in_a_text_stays_text(tmp_path):
    text = edited(REBOUND, "A bob", "{{ 7*7 }} {% set a = 1 %} A bob")
    assert load(tmp_path, text).nominal({}).statement[0].text.startswith("{{ 7*7 }} {% set")


def test_a_link_cannot_lead_out_of_the_folder(tmp_path):
    (folder := tmp_path / "inner").mkdir()
    (tmp_path / "secret.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    try:
        (folder / "rig.png").symlink_to(tmp_path / "secret.png")
    except OSError:
        pytest.skip("this system gives no symbolic links")
    assert "outside" in refusal(folder, 'picture = "rig.png"\n' + REBOUND).cause


def test_a_python_problem_that_fails_names_its_line(tmp_path):
    with pytest.raises(InputError, match=r"problem\.py, line 2: NameError"):
        load(tmp_path, "title = 'A'\nproblem = titel", "problem.py")


def test_a_misspelt_id_gets_the_nearest():
    with pytest.raises(InputError, match="Did you mean 'pendulum-wall'"):
        load_problem("pendulum-wal")
