"""The words, shapes and messages of the engineering answers."""

_LETTER = "[A-Za-zΑ-ω]"
_START, _END = r"(?<![A-Za-zΑ-ω_])", r"(?![A-Za-zΑ-ω0-9_'])"
NAME = rf"{_LETTER}(?:_\{{[A-Za-zΑ-ω0-9]{{1,12}}\}}|[A-Za-zΑ-ω0-9_]){{0,16}}"

_SLOPE = "(?:slope|incline|inclined plane|plane|ramp|hill|surface)"
_THE_SLOPE = f"(?:[ -]?(?:the |along the )?{_SLOPE})"
_WARDS = "(?:wards?)?"
_NORMAL = f"(?:normal|perpendicular)(?: to{_THE_SLOPE})?"

# Tried in this order, without regard to case.
DIRECTIONS = {
    "up the slope": f"up{_WARDS}{_THE_SLOPE}",
    "down the slope": f"down{_WARDS}{_THE_SLOPE}",
    "into the slope": f"(?:into|towards?){_THE_SLOPE}",
    "out of the slope": f"(?:out of|away from|off){_THE_SLOPE}|{_NORMAL}",
    "counterclockwise": "(?:counter|anti)[ -]?clockwise|ccw|acw",
    "clockwise": "clockwise|cw",
    "up": f"(?:vertically |straight )?up{_WARDS}",
    "down": f"(?:vertically |straight )?down{_WARDS}",
    "left": f"(?:to(?:wards?)? (?:the )?)?left{_WARDS}|<-",
    "right": f"(?:to(?:wards?)? (?:the )?)?right{_WARDS}|->",
}
_ALONG = rf"(?:along|in)(?: the)? ?(\+|-|positive |negative )? ?({NAME})(?:[ -]direction| axis)?"
_DIRECTION = "|".join(f"(?:{words})" for words in DIRECTIONS.values()) + f"|{_ALONG}"
ALONG = _ALONG
# The first group of each is the direction's words.
LAST_DIRECTION = rf"{_START}(?:acting |pointing |directed )?[(\[]?({_DIRECTION})[)\]]?$"
FIRST_DIRECTION = rf"({_DIRECTION}){_END} ?:?"

# Words that only describe a force: "spring 2: k x up", "k x up (the spring)".
_SOURCES = (
    "(?:spring|damper|dashpot|damping|friction|weight|gravity|tension|cable|rope|normal|reaction"
    "|applied|input|external|inertial?|force|torque|moment)"
)
_DESCRIPTION = rf"(?:the |from |from the |due to )?(?:[a-z]+ )?{_SOURCES}"
DESCRIPTION = rf"{_DESCRIPTION}[A-Za-z0-9_{{}} ]{{0,24}}: *|(?:{_SOURCES} )+(?!=)"
REMARK = rf" ?\({_DESCRIPTION}[A-Za-z0-9_{{}} ]{{0,24}}\)$"
_FORCES_ON = "(?:(?:fbd|free[ -]body diagram|forces|torques)(?: acting)? )?(?:on |of |for )?"
BODY = rf"{_FORCES_ON}(?:the )?([A-Za-zΑ-ω0-9][A-Za-zΑ-ω0-9_{{}} ]{{0,24}}): *"
BULLET = r"\* +|[0-9]{1,2}[.)] +"
DASH = "- +"
WHERE = "(?:where|with|let) +"
NOTHING = "none|nothing|no forces"
NORMAL_FORCE = rf"{_START}(?:F_?\{{?[Nn]\}}?|N|R)(?:_?\{{?[0-9]{{1,2}}\}}?)?{_END}"

# The usual names of rates, by the letters of the coordinates that they belong to.
RATE_NAMES = {"v": ["x", "y", "z"], "omega": ["theta", "phi"], "w": ["theta", "phi"]}
STATES_HEADING = "(?:the )?(?:states?|state (?:vector|variables))(?: are| is)? ?[:=]? *"
STATE_COUNT = r"(?:[nN] ?= ?)?([0-9]{1,2})(?: states?| state variables)?(?: ?: *|$)"
MATRIX_NAMES = ["A", "B", "b", "C", "D", "u"]
RATE_LABEL = rf"\{{?{NAME}\}}?(?:'| ?dot)(?:_\{{?[0-9]\}}?)?(?:\(t\))?|.*\bd ?t\b.*|.*[\]}}]'"
OUTPUT_FORM = r"C ?\*? ?[A-Za-z](?: ?\+ ?D ?\*? ?u)?"

SIGNS = {"+": "1", "-": "-1", "plus": "1", "minus": "-1", "positive": "1", "negative": "-1"}
INTEGRALS = ["int", "integral", "integrate"]

MESSAGES = {
    "no force": ("this direction has no force", "Write the force first, as in k*x left."),
    "no name": ("this line does not say what it defines", "Write it as name = formula."),
    "no vector": ("the states should be one list", "Write them as x = [first, second, ...]."),
    "twice": ("this is given twice", "Keep one of the two."),
    "no A": ("there is no matrix A", "Write the states, A and b (or B) on lines of their own."),
    "constant": ("a constant of the problem cannot name a signal", "Choose another name."),
    "integrand": ("it is not clear what is integrated", "Put it in brackets: int(a + b)."),
}
