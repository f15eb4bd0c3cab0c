"""The words and shapes of the engineering answers."""

from dashpot.notation.tables.units import NUMBER_WORDS

_LETTER = "[A-Za-zΑ-ω]"
_START, _END = r"(?<![A-Za-zΑ-ω_])", r"(?![A-Za-zΑ-ω0-9_'])"
NAME = rf"{_LETTER}(?:_\{{[A-Za-zΑ-ω0-9]{{1,12}}\}}|[A-Za-zΑ-ω0-9_]){{0,16}}"
_INDEX = r"(?:_?\{?[0-9]{1,2}\}?)"

_SLOPE = "(?:slope|incline(?:d plane)?|plane|ramp|hill|surface)"
_THE_SLOPE = f"(?:[ -]?(?:the |along the )?{_SLOPE})"
_BESIDE = f"(?:along|parallel to){_THE_SLOPE}"
_WARDS = "(?:wards?)?"
_NORMAL = f"(?:normal|perpendicular)(?: to{_THE_SLOPE})?"
_LANDMARKS = ("pulley", "wall")

# Tried in this order, without regard to case.
DIRECTIONS = {
    "up the slope": f"up{_WARDS}{_THE_SLOPE}|{_BESIDE} up{_WARDS}",
    "down the slope": f"down{_WARDS}{_THE_SLOPE}|{_BESIDE} down{_WARDS}",
    "into the slope": f"(?:{_NORMAL} )?(?:into|towards?){_THE_SLOPE}|{_NORMAL} (?:in|down){_WARDS}",
    "out of the slope": f"(?:{_NORMAL} )?(?:out of|away from|off){_THE_SLOPE}"
    f"|{_NORMAL}(?: (?:out|up){_WARDS})?",
    **{f"toward the {place}": f"to{_WARDS} (?:the )?{place}" for place in _LANDMARKS},
    **{f"away from the {place}": f"away from (?:the )?{place}" for place in _LANDMARKS},
    "counterclockwise": "(?:counter|anti)[ -]?clockwise|ccw|acw",
    "clockwise": "clockwise|cw",
    "up": f"(?:vertically |straight )?up{_WARDS}",
    "down": f"(?:vertically |straight )?down{_WARDS}",
    "left": f"(?:to(?:wards?)? (?:the )?)?left{_WARDS}|<--?",
    "right": f"(?:to(?:wards?)? (?:the )?)?right{_WARDS}|--?>",
}
_AXIS = rf"(?:[a-z]|theta|phi|psi|[θφψ]){_INDEX}?"
_SIGN = r"\+|-|positive |negative "
# Its groups are the sign and the axis: "along -x1", "in the positive direction", "+x".
ALONG = rf"(?:(?:along|in)(?: the)? )?({_SIGN})? ?({_AXIS})?(?:[ -]?direction|[ -]axis)?"
_ALONG = (
    rf"(?:along|in)(?: the)? (?:(?:{_SIGN})? ?{_AXIS}(?:[ -]direction|[ -]axis)?"
    rf"|(?:{_SIGN}) ?direction)|(?:{_SIGN}){_AXIS}[ -]direction|(?<= )[+-][xyz]{_INDEX}?$"
)
_DIRECTION = "|".join([*DIRECTIONS.values(), _ALONG])

# Words that only describe a force or a state: "spring 2: k x up", "k x up (the spring)".
_SOURCES = (
    "(?:spring|damper|dashpot|damping|friction|weight|gravity|tension|cable|rope|string|normal"
    "|reaction|applied|input|external|inertial?|force|torque|moment|viscous|gravitational|drag)"
)
_TOPICS = f"(?:{_SOURCES}|alembert|states|stretch|extension|displacement|position|velocit|relative)"
_DESCRIPTION = rf"(?:the |from |from the |due to )?(?:[a-z]+ )?{_SOURCES}"
DESCRIPTION = (
    rf"{_DESCRIPTION}[A-Za-z0-9_{{}} ]{{0,24}}: *"
    rf"|(?:the )?(?:{_SOURCES}(?: [0-9](?= {_LETTER}))? )+(?!=)"
)
_ASIDE = rf"\([^()=+*/]{{0,40}}{_START}{_TOPICS}[^()=+*/]{{0,40}}\)"
COMMENT = " [#%] .*$"
REMARK = rf" ?{_ASIDE}$|{COMMENT}"
# A force that is given by its usual word alone, and the name that stands for it.
UNSIZED = {"N": "(?:the )?normal(?: force| reaction)?", "W": "(?:the )?(?:weight|gravity)"}
NORMAL_FORCE = rf"{_START}(?:F_?\{{?[Nn]\}}?|N|R){_INDEX}?{_END}"
WEIGHT = rf"{_START}(?:F_\{{?g\}}?|W){_INDEX}?{_END}"

# The first group of each is the direction's words. LaTeX's \text{up} leaves no space before it.
_VERB = "(?:(?:act|point|pull|push)(?:s|es|ing) |directed )"
_CAUSE = rf" (?:from|due to|by|of) (?:the )?(?:[a-z]+ )?{_SOURCES}[A-Za-z0-9_{{}} ]{{0,24}}$"
NEXT_DIRECTION = (
    rf"(?:{_START}|(?<!_)(?=up|down|left|right|[(\[]|<-|--?>))"
    rf"(?:[(\[](?:{_DESCRIPTION}[a-z0-9 ]{{0,12}}, )?)?{_VERB}?({_DIRECTION}){_END}"
    rf"(?! {_SOURCES}[A-Za-z0-9_ ]{{0,12}}[:)])[)\]]?(?: ?{_ASIDE}|{COMMENT}|{_CAUSE})?"
)
FIRST_DIRECTION = rf"({_DIRECTION}){_END} ?:?"
BEFORE_DIRECTION = r"(?: -|:)$"
FORCE_SEPARATOR = rf"[;\n,]| \| |(?<=[A-Za-z)])\.(?=[ \n]|$)|{_START}(?:and|where|with){_END}"

_FORCES_ON = "(?:(?:fbd|free[ -]body diagram|forces|torques)(?: acting)? )?(?:on |of |for )?"
_WHO = r"[A-Za-zΑ-ω0-9][A-Za-zΑ-ω0-9_{} ]{0,24}"
BODY = rf"{_FORCES_ON}(?:the )?({_WHO})(?:\([^()]{{1,24}}\))? ?: *"
_KIND = "(?:mass|block|body|disk) "
BODY_WITHOUT_COLON = rf"{_FORCES_ON}((?:{_KIND})?[mj]{_INDEX}?|{_KIND}[0-9])(?: - |$)"
BULLET = r"\* +|[0-9]{1,2}[.)] +"
DASH = "- +"
WHERE = "(?:where|with|let) +"
NOTHING = "none|nothing|no forces"

# The usual names of rates: the letters of the coordinates that they belong to, and the order.
RATE_NAMES = {
    "v": (["x", "y", "z"], 1),
    "a": (["x", "y", "z"], 2),
    "omega": (["theta", "phi"], 1),
    "w": (["theta", "phi"], 1),
    "alpha": (["theta", "phi"], 2),
}
INDEXED = rf"({_LETTER})[(\[]([0-9]{{1,2}})[)\]]"  # y(2), as in code
STATES_HEADING = "(?:the )?(?:state (?:vector|variables)|states?)(?: are| is)? ?[:=]? *"
STATE_COUNT = (
    rf"(?:n ?= ?|there are )?([0-9]{{1,2}}|{'|'.join(NUMBER_WORDS[1:11])})"
    "(?: state variables| states?)?(?: ?: *|$)"
)
MATRIX_NAMES = ["A", "B", "b", "C", "D", "u"]
# Its group is the name: "A:", "[A] =", "matrix A =", "b vector =".
MATRIX_LABEL = r"(?:matrix |vector )?\[?([A-Za-z])\]?(?: matrix| vector)? ?[:=]"
MODEL_SEPARATOR = rf"(?<=[\]'T]) (?=[AbBCDu] ?=)|{_START}(?:where|with){_END}"
RATE_LABEL = (
    rf"\{{?{NAME}\}}?(?:'| ?dot)(?:_\{{?[0-9]\}}?)?(?:\(t\))?|.*\bd ?t\b.*|.*[\]}}]'"
    r"|\[[^=]*(?:'|dot)[^=]*\]"
)
# One letter, with numbers or primes: [x1, x2], [z_1; z_2]^T, [w w'].
_MARKS = rf"{_INDEX}?'{{0,6}}(?:\(t\))?"
PLACEHOLDERS = (
    rf"[\[({{ ]{{1,3}}([A-Za-zΑ-ω]){_MARKS}(?:[,;\n \[\]]{{1,9}}\1{_MARKS}){{0,12}}"
    r"[\])} ]{1,3}(?:'|\^ ?\{?T\}?|\.T)?"
)
START_LABEL = rf"{NAME}\(0\)"
OUTPUT_FORM = r"C ?\*? ?[A-Za-z](?: ?\+ ?D ?\*? ?u)?"
IDENTITY = rf"I{_INDEX}?|eye\([0-9]{{1,2}}\)"
ZEROS = r"zeros\([0-9,() ]{1,9}\)"

SIGNS = {"+": "1", "-": "-1", "plus": "1", "minus": "-1", "positive": "1", "negative": "-1"}
INTEGRALS = ["int", "integral", "integrate", "integrator"]
BLANK = rf"[GSgs]{_INDEX}"
BLANK_SEPARATOR = rf"(?<![=:]) (?={BLANK} ?[=:])"
BLOCKS_HEADING = "(?:gains|signs|blanks|signals) ?: *"
