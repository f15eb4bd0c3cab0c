"""Bare answers to real keys, and random words and working to put around them."""

from dataclasses import dataclass

from tests.grader.models.marking import keys_of


@dataclass(frozen=True)
class Case:
    problem: str
    part: str
    right: str
    wrong: str
    label: str = ""  # what a student may call the one value
    working: tuple[str, ...] = ()

    @property
    def key(self):
        return keys_of(self.problem, seed=None)[self.part]


CART = "M1 x1'' = fa - K1 x1 - B1 x1' + K2(x2 - x1)\nM2 x2'' = -K2(x2 - x1) {} B2 x2'"
ROCKET = "(M0 - Q t) v' = Q w + Ax(px - pa) {} (M0 - Q t) g"
CASES = [
    Case("pendulum-wall", "period", "2.006 s", "2.35 s", "T", ("w = sqrt(g/L) = 3.132 rad/s",)),
    Case("pendulum-wall", "peak_1", "7.2 deg", "5.83 deg", "theta1", ("e = 0.9", "v = 0.44 m/s")),
    Case("variable-mass", "thrust_rocket", "21494 N", "24650 N", "F", ("px - pa = -31325 Pa",)),
    Case("constraints", "dof", "3", "4", "n", ("v = r w",)),
    Case("constraints", "holonomic", "nonholonomic", "holonomic", "", ("v = r w",)),
    Case(
        "cart",
        "driving_force",
        "M1 x1'' + M2 x2'' + M3 x3''",
        "M1 x1'' + M3 x3''",
        "f",
        ("sum F = m a", "M3 x3'' = f + K1(x1 - x3) + B1(x1' - x3') + B2(x2' - x3')"),
    ),
    Case("variable-mass", "eom", ROCKET.format("-"), ROCKET.format("+"), "", ("sum F = m a",)),
    Case("cart", "eom", CART.format("-"), CART.format("+"), "", ("sum F = m a", "x3 = 0")),
    Case(
        "incline-pulley",
        "equilibrium",
        "x1 = -m1 g sin(theta)(1/k1 + 1/k2)\nx2 = -m1 g sin(theta)/k2",
        "x1 = -m1 g sin(theta)/k1\nx2 = -m1 g sin(theta)/k2",
        "",
        ("x' = x'' = 0", "k1(x2 - x1) = m1 g sin(theta)"),
    ),
    Case(
        "sympathetic-pendulums",
        "beats",
        "t_transfer = 10.99 s\nT_beat = 21.98 s",
        "t_transfer = 10.99 s\nT_beat = 43.96 s",
        "",
        ("w2 - w1 = 0.2858 rad/s",),
    ),
    Case("cart", "states", "[x1 - x3, x2 - x1, x1', x2', x3']", "[x1 - x3, x1', x2', x3']", "y"),
]

OPENINGS = ("Here is my solution.", "**Solution**", "Using Newton's second law:", "From the notes,")
LEADS = (
    "so",
    "=>",
    "∴",
    "Therefore",
    "Hence, we get",
    "The result is",
    "Final answer:",
    "This gives",
)
REASONS = (", since the motion is small", " (as expected)", ".", "  % from my script", ", I think")
SIGN_OFFS = ("Thanks!", "Hope that is right", "Best regards,\nA Sample Student", "✅")
GUESSES = (
    "{chosen}\nor maybe {guess}",
    "{guess}\nor {chosen}",
    "{chosen}\n{guess}",
    "{guess}\n{chosen}",
    "{chosen}\nMy first guess was {guess}",
    "I first thought {guess}\nbut it is {chosen}",
    "{chosen}\n(not {guess})",
    "{chosen}\nA friend got {guess}",
    "{chosen}\nIt could also be {guess}",
    "Not {guess}\nso {chosen}",
    "{guess}\nNo wait, {chosen}",
    "Final answer: {chosen}\nPerhaps {guess}",
)


def wrapped(random, case, answer):
    def sometimes(choices):
        return [random.choice(choices)] if choices and random.random() < 0.6 else []

    lines = answer.split("\n")
    if case.label and random.random() < 0.5:
        lines = [f"{case.label} = {answer}"]
    mark = random.choice(("{}", "{}", "**{}**", "${}$", "`{}`"))
    lines = [mark.format(line) for line in lines]
    lines[0] = " ".join([*sometimes(LEADS), lines[0]])
    lines[-1] += "".join(sometimes(REASONS))
    return "\n".join(
        [*sometimes(OPENINGS), *sometimes(case.working), *lines, *sometimes(SIGN_OFFS)]
    )


def with_a_guess(random, case, chosen, guess):
    if case.label and random.random() < 0.5:
        chosen, guess = (f"{case.label} = {each}" for each in (chosen, guess))
    return random.choice(GUESSES).format(chosen=chosen, guess=guess)
