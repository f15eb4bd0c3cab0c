"""A document that uses every block and most of the LaTeX subset."""

from dataclasses import dataclass

from dashpot.documents import tree
from dashpot.documents.scene import Circle, Label, Pen, Polyline, Scene
from dashpot.documents.tree import Plain

ZIGZAG = tuple((0.5 + 0.15 * step, 1 + 0.2 * (-1) ** step) for step in range(1, 10))
SCENE = Scene(
    (
        Polyline(((0, 2), (0, 0), (6, 0))),
        Polyline(((0, 1), (0.5, 1), *ZIGZAG, (2, 1), (2.5, 1))),
        Polyline(((2.5, 0.4), (4.5, 0.4), (4.5, 1.6), (2.5, 1.6)), True, Pen(fill="#EEEEEE")),
        Polyline(((3.5, 1.6), (3.5, 2.2)), pen=Pen(0.4, dashed=True)),
        Circle((3, 0.2), 0.2),
        Circle((4, 0.2), 0.2, Pen(0, fill="#B3261E")),
        Label((3.5, 1), "m_1"),
        Label((1.25, 1.45), "k"),
        Label((5.5, 1), r"f_a(t) \text{ on } \dot{x}_1", color="#1F4E9E"),
        Label((3.3, 1.95), r"\frac{1}{s}"),
    ),
    (-0.1, -0.1, 6.6, 2.3),
    "A cart on a spring",
)


@dataclass(frozen=True)
class Drawing:
    name: str = "a drawing"
    alt: str = "A blue disc"
    width: float = 3
    formats: tuple[str, ...] = ("svg",)

    def render(self, format):
        disc = '<circle cx="50" cy="30" r="25" fill="#1F4E9E"/>'
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 60">{disc}</svg>'.encode()


FORMULAS = (
    r"m_1\ddot{x}_1 = k(x_2 - x_1) + b\left(\dot{x}_2 - \dot{x}_1\right)"
    r" - kx_1 + m_1 g\sin\theta",
    r"\cancel{m\ddot{x}} + \bcancel{b\dot{x}} + \cancelto{0}{kx}"
    r" \implies \boxed{x = \dfrac{mg}{k}}",
    r"\frac{d}{dt}\begin{bmatrix} x \\ \dot{x} \end{bmatrix} = \begin{bmatrix} 0 & 1 \\"
    r"-\dfrac{k}{m} & -\dfrac{b}{m} \end{bmatrix}"
    r" \mathbf{y} + \begin{pmatrix} 0 \\ 1 \end{pmatrix}",
    r"f(t) = \begin{cases} 5t & 0 \le t < 2\,\mathrm{s} \\ 10 & \text{otherwise, if $t > 0$}"
    r"\end{cases}",
    r"\omega_n = \sqrt{\frac{g}{L}} = 3.132\,\mathrm{rad/s},"
    r"\quad \sqrt[3]{8} = 2,\quad 8^\circ = 8°",
    r"\underbrace{kx + b\dot{x}}_{\text{restoring}} + \overbrace{f}^{\text{input}} = x'' + y_1'^2",
    r"\int_0^{T} \lvert v \rvert\,dt \approx \sum_{i=1}^{n} |v_i| \Delta t, \lim_{s \to 0} sX(s)",
    r"\left. \frac{\partial L}{\partial \dot\theta} \right|_{0} \overset{!}{=} \bigl(a + b\bigr)^2",
    r"\left[\begin{array}{lr|c} 100 & 2 & 3 \\ \hline 4 & 500 & 6 \end{array}\right]"
    r"\operatorname{diag}(1{,}000)"
    r" \boldsymbol{\omega} \mathcal{L} \mathbb{R} \hat{x} \vec{F} \bar{x}",
    r"\left\{ \begin{aligned} a &= \frac{1}{2} \\ bc &= -2 \end{aligned} \right. \tfrac12 mv² "
    r"\textcolor{red}{θ_0} \binom{n}{k} 5\% \vphantom{\frac{1}{2}} \phantom{-}1",
)
LONG_SUM = " + ".join(rf"k_{{{n}}}(x_{{{n + 1}}} - x_{{{n}}})" for n in range(1, 14))
WIDE_ROW = " & ".join(rf"-\dfrac{{k_{n} + k_{n + 1}}}{{m_{n}}}" for n in range(1, 9))
PROSE = r"""A block of mass $m_1 = 2.5\,\mathrm{kg}$ hangs from a spring --- the ``upper'' one ---
and is \emph{released} from \textbf{rest} at 5% of its "free" length,
with $\theta = 30^\circ$, ω ≈ 3 & $x_1(0) = 0$.
Caf\'e, Gödel and \texttt{x1'' = -k/m*x} are fine.

Then \[ E = \tfrac{1}{2} m v^2 \] holds, because:
\begin{enumerate}\item nothing rubs; \item the wall is \textcolor{blue}{fixed}.\end{enumerate}"""
CODE = """function dy = rhs(t, y)
    % y holds the position and the speed: {x, x'} & 100% of #2 <is> ~fine
    dy = [y(2); -k/m*y(1) - b/m*y(2) + a_very_long_name*another_long_name + yet_another*t^2];

end"""


def question(label):
    return tree.Question(
        label,
        "4 points",
        (
            tree.Paragraph("Write the equations of motion in $x_1$ and $x_2$. " * 3),
            tree.Callout("hint", "Hint", (tree.Paragraph("Sum the forces on each body."),)),
            tree.Room(2.5),
            tree.AnswerBox(
                label, 2, ("One equation a line, such as ", Plain("m x'' = -k x", True))
            ),
        ),
    )


BLOCKS = (
    tree.Heading("Two hanging masses", 1, "1", "10 points"),
    tree.Paragraph(PROSE),
    tree.Figure((SCENE, Drawing()), "The cart, with $x_1$ to the right."),
    tree.Table(
        ("Symbol", "Value", "Meaning"),
        (("$m_1$", r"$2.5\,\mathrm{kg}$", "upper block"), ("$k$", r"$300\,\mathrm{N/m}$", "[k]")),
        "Given values",
        "crl",
    ),
    tree.Heading("Input force", 2, "1.1"),
    question("1a"),
    question("1b"),
    tree.Question(
        "1c",
        "6 points",
        (
            tree.Paragraph("Show everything."),
            tree.Callout(
                "solution",
                "Solution",
                (
                    tree.Paragraph("Each force is drawn where it acts.", "Step 1. Forces."),
                    *(tree.Equations((formula,)) for formula in FORMULAS),
                    tree.Equations((rf"m\ddot{{x}} &= {LONG_SUM}", r"y &= \phantom{-}2"), True),
                    tree.Equations(
                        (rf"A = \begin{{bmatrix}} {WIDE_ROW} & {WIDE_ROW} \end{{bmatrix}}",)
                    ),
                    tree.Equations((r"a &= b &&+ c", r"dd &= -e &&- ff")),
                    tree.Figure((SCENE, SCENE, SCENE)),
                    tree.Listing(CODE, "matlab", "rhs_cart.m"),
                    tree.Bullets(("One thing, $x$.", "Another thing. " * 12)),
                    tree.Table(("Part", "Cause"), (("1a", "A long explanation. " * 12),)),
                ),
            ),
        ),
    ),
    tree.Callout(
        "right", "Correct", (tree.Paragraph(Plain(r"\input{x} <script> $5 #1 " + "x" * 150)),)
    ),
    tree.Callout("wrong", "Incorrect", (tree.Paragraph("The sign of $b$ is wrong."),)),
    tree.Callout("note", "Note", (tree.Bullets(("Type plain text.",)),)),
    tree.Room(2, framed=True),
)


def sampler(name="Nguyễn Thị Ánh", student="00123"):
    return tree.Document(
        "Problem Set 8",
        BLOCKS,
        course="Linear Systems",
        subtitle="Worked key",
        facts=(("Student", name), ("ID", student), ("Due", "12 February 2027")),
        footer=f"{name} · {student}",
        hidden_fields=(("student", student), ("assignment", "ps8")),
    )
