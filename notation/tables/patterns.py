"""The shapes of numbers, words and labels in the plain spelling."""

from dashpot.notation.tables.spellings import CALLED, FUNCTIONS, GREEK

_LETTER = "[A-Za-zΑ-ω]"
_BRACED = r"_\{[^{}\n]{0,40}\}"

NUMBER = r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
WORD = rf"{_LETTER}(?:{_BRACED}|[A-Za-zΑ-ω0-9_']|(?<=[0-9])\.(?=[0-9]))*"
STRAY_NAME = rf"(?:{'|'.join(GREEK)}|{_LETTER})(?:{_BRACED}|_[A-Za-zΑ-ω0-9]+|[0-9]+)?"
APPLIED = r"[ \x01]*[A-Za-zΑ-ω0-9(\[{⟦|]"
OPENS = r"[ \x01]{0,3}[({\[]"
TIMED = r"[ \x01]?\((?:[^()]{0,20}[^A-Za-z()_])?t(?![A-Za-z])"  # the brackets of u(t - a)
LEIBNIZ = r"/[ ({]{0,4}dt(?![a-z])"
PRINTABLE = "[\u00a1-\u02ff\u0370-\u05ff\u2010-\u2027\u2030-\u205e\u2100-\u2bff\u3041-\ud7a3]"

# One name, declared or not, perhaps at an instant: x_2, Δv, x(t), |H|, X_1(s)/F(s), dv/dt.
_NAME = rf"{_LETTER}(?:{_BRACED}|[A-Za-zΑ-ω0-9_']){{0,40}}(?:\^?\*|\^\{{\*\}}|\^\{{?\([0-9]\)\}}?)?"
_AT = r"(?: ?\([A-Za-zΑ-ω0-9_.{} ∞]{1,12}\))?"
_OF_S = rf"{_NAME} ?\(s\)"
NAMED = rf"\{{?({_NAME}){_AT}\}}?"
LABEL = (
    rf"{NAMED}|\|{NAMED}\||\[{_NAME}\]|⟦?\{{?{_OF_S}\}}? ?/ ?\{{?{_OF_S}\}}?⟧?"
    rf"|⟦?\{{?d(?:\^\{{?2\}}?)? ?{_NAME}\}}?/\{{?d ?t(?:\^\{{?2\}}?)?\}}?⟧?"
)
# A name with something done to it, so that the other side is not its value: 2T, ω^2.
ALTERED_LABEL = (
    rf"[0-9.]+ ?[-+*/]? ?(?!pi|π){NAMED}|{NAMED} ?[-+*/^] ?\{{?-?[0-9.]+\}}?"
    rf"|\x01?(?:sqrt|sin|cos|tan|ln|exp)[\x01 ]?[({{]?{NAMED}[)}}]?"
)
HEDGE = r"(?<![A-Za-z])or(?![A-Za-z])|[<>≤≥≠!~?±∓\ufffd]"
DANGLING = r"(?<![\^_])[-+/]$"  # as before the = of +=
_PROSE = rf"(?!(?:{'|'.join(name for name in (*GREEK, *FUNCTIONS) if name.isalpha())})\b)[A-Za-z]"
WORDS = rf"\b{_PROSE}{{3,}} +{_PROSE}+\b|\b{_PROSE}+ +{_PROSE}{{3,}}\b"
# Other usual ways to write a value's name, once it has lost its underscores and braces.
USUAL_LABELS = [
    (r"(?:eq|equilibrium|ss|rest|static|st|e|0|\*)$", ""),
    ("bar|hat|tilde", ""),
    ("^w", "omega"),
    ("^(?:U|PE|Ep)$", "V"),
    ("^(?:K|KE|Ek)$", "T"),
    ("^(?:[Mm]agnitude|[Mm]ag|M|AR)$", "gain"),
    ("^(?:[Aa]ngle|phi|varphi)$", "phase"),
    ("^[Gg][Mm]$", "gainmargin"),
    ("^(?:[Pp][Mm]|phim)$", "phasemargin"),
    ("^tau$", "timeconstant"),
    ("^(?:[Mm][Pp]|[Oo][Ss]|P[Oo][Ss]?)$", "overshoot"),
    ("^[Tt]p(?:eak)?$", "peaktime"),
    ("^[Tt]r(?:ise)?$", "risetime"),
    ("^[Tt]s(?:ettl(?:e|ing))?$", "settlingtime"),
    (
        "^(?![eu])(?:[A-Za-z0-9]{1,10}(?:ss|final|inf(?:ty)?|∞)|[A-Za-z]f|Delta[A-Za-z][0-9]?)$",
        "final",
    ),
]
INFINITE = r"([-+]?) ?\x01?(?:∞|(?:[Ii]nf(?:init[ey]|ty)?|INF|oo|[Uu]nbounded)(?![A-Za-z]))\.?"
# A margin that does not exist is infinite. An error that does not exist is not.
NO_MARGIN = r"(?:[Nn]one|[Uu]ndefined|[Nn]/[Aa]|[Dd]oes not exist|DNE)\.?"
# A line's number or heading: "1)", "2.", "m1:", "mass 2:".
HEADING = rf"[0-9]{{1,2}}[.)] +|{_LETTER}[A-Za-zΑ-ω0-9_{{}}. ]{{0,20}}: *"

_POWER = r" ?-? ?[0-9](?:\.5)?"
_SCALE = "(?:[Cc]elsius|[Cc]entigrade|[Ff]ahrenheit|[Kk]elvin|[CFK])"
# A unit's word, or an exponent, or any other sign.
UNIT_TOKEN = (
    rf"((?:Δ ?|delta_)?(?:°|[Dd]eg(?:rees?)?)[ \x01]?{_SCALE}(?!{_LETTER})"
    rf"|r ?/ ?min(?!{_LETTER})|r\.p\.m\.?|(?:μ |k (?=[OoΩ]))?{_LETTER}+(?:_[fm]|_\{{[fm]\}})?|[%°])"
    rf"|(\^ ?(?:\({_POWER} ?\)|\{{{_POWER} ?\}}|{_POWER})|(?<=[A-Za-z])-?[1-4](?![0-9]))"
    r"|[^ \x01]"
)
# One piece of the number that stands before a unit.
_CALLED = "|".join(sorted((name for name in FUNCTIONS if name.isalnum()), key=len, reverse=True))
_VALUE = rf"(?:[0-9]+\.(?= )|{NUMBER}|(?:[Pp]i|π)(?!p|co)|[ij](?=pi|π)|[ⅇⅈ]|[ije](?!{_LETTER}))"
NUMBER_PIECE = (
    rf"[ \x01]*(?:(?<=[0-9] )(1 ?/)|({_VALUE})|([(\[{{⟦])|([)\]}}⟧])"
    rf"|(∠|(?:angle|cis)(?!{_LETTER}))|(°|deg(?:rees?)?(?!{_LETTER})|,)"
    rf"|[-+*/^±∓]|(?:{'|'.join(CALLED)})(?=\()|(?!sec)(?:{_CALLED})(?!{_LETTER}))"
)
ASCII_ANGLE = r"(?<=[0-9 ])<(?= ?-?[0-9.]{1,20} ?(?:°|deg))"  # 5<30°
MIXED_NUMBER = r"[0-9] ?⟦\{[0-9]+\}/\{[0-9]+\}⟧"
TIMES_TEN = r"(?<=[0-9 ])[xX](?= ?10)"
COMMA_NUMBER = r"(?<![0-9])[0-9]+(?:,[0-9]+)+(?:\.[0-9]+)?"
# In a set: a sign that makes a pair, and how often a member counts.
EITHER_SIGN = r"\+-|-\+|\+ -(?= )"
_TIMES = "twice|double|repeated|thrice|triple"
REPEATED = (
    rf"(?: ?\(| )(?:with )?(?:({_TIMES})(?: root| pole)?|([2-6]) ?(?:x|times)"
    r"|(?:x|multiplicity|(?<=\()\*) ?([2-6]))\)?$"
)
REPEATS = {"twice": 2, "double": 2, "repeated": 2, "thrice": 3, "triple": 3}
INDICES = rf"(?:{_LETTER}{{1,6}}_?\{{?[0-9](?:, ?[0-9])?\}}? ?= ?){{1,6}}$"  # s1 = s2 =, s1,2 =
LETTERED = r"\(?([A-Za-z])[).:] *([^\n]+)$"  # b) holonomic
NOT_OF_A_CHOICE = r"[ \n\x01(){}\[\]'_:;]|\.(?![0-9])|(?<=[a-z])-(?=[a-z ])"
