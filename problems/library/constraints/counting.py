"""The optional section on the counting rule, for drawn numbers of bodies and constraints."""

from dashpot.problems.files.description import FormulaProblem, Given, Part, WrongAnswer

HINT = "How many coordinates does a free body have, and a free particle?"

COUNTING = FormulaProblem(
    title="The counting rule",
    text="Another system has $n = {{n}}$ rigid bodies and $p = {{p}}$ particles, under "
    "$m = {{m}}$ independent scalar constraints.",
    ask=("dof_space", "dof_plane"),
    given={"n": Given(value="1 to 4"), "p": Given(value="1 to 4"), "m": Given(value="1 to 8")},
    nominal={"n": "2", "p": "3", "m": "5"},
    require=("3*n + 2*p - m >= 1", "n != p"),
    parts={
        "dof_space": Part(
            prompt="How many degrees of freedom does it have, if it moves in space?",
            kind="count",
            key="6*n + 3*p - m",
            solution="In space a free body has six coordinates, and a particle three.",
            mistakes=(
                WrongAnswer(
                    answer="3*n + 3*p - m",
                    say="A rigid body has six freedoms, not three.",
                    hint=HINT,
                ),
                WrongAnswer(
                    answer="6*n + 6*p - m", say="A particle has three freedoms, not six.", hint=HINT
                ),
                WrongAnswer(answer="3*n + 2*p - m", say="That is the rule for a plane.", hint=HINT),
            ),
        ),
        "dof_plane": Part(
            prompt="How many does it have, if it moves in a plane?",
            kind="count",
            key="3*n + 2*p - m",
            solution="In a plane a free body has three coordinates, and a particle two.",
        ),
    },
)
