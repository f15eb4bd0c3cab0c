"""The words that stand around an answer, and what they say of it."""

import re

# These are words even where they could be a product of symbols, as `at` could.
COMMON = frozenset(
    """about above after again all also am an and ans answer any approx approximately are around
    as at avec back backward backwards bc be because been before below best both but by can
    check cheers could cuz damper did do does done down downward downwards each either end eom
    eq eqn eqs equals equivalently exactly far fbd few final for force forces forward forwards
    friction from get give given gives giving go got gravity had has have he hence her here him
    his how idk ie if in instead into is it its just law left let like lol low made make mass
    max may maybe me mean mit mode more most much my need net new no nor normal not note now of
    off ok old on one only or our out own peak per perhaps probably provided put regards
    respectively result right roughly same say see set she since small so some spring state
    states static steady sub sum take tension than thank thanks that the their them then there
    therefore these they this those though thus thx time to too top total two und units unless
    until up upward upwards us use using via vs wall want was way we weight well were what when
    where which while who why will with would yes yet yields you your
    """.split()  # noqa: SIM905
)
# These change a value, so they are never set aside where they touch one.
OPERATIONS = frozenset(
    """minus negative plus times over divided multiplied squared cubed root twice half double
    hundred thousand million inverse reciprocal""".split()  # noqa: SIM905
)
# A sign after one of these begins a formula.
LINKS = frozenset(
    "and are as be equals get gives have hence is so then therefore thus was".split()  # noqa: SIM905
)
NUMBERED = (
    "mass|block|body|cart|disk|pendulum|bob|link|rod|spring|damper|mode|shape|frequency|peak"
    "|equation|eq|eqn|eqs|equations|part|step|row|line|problem|question|case|figure|fig|state"
    "|type|order|page|pages|pg|slide|lecture|chapter|section|photo|picture"
)

CONCLUSION = (
    r"\b(?:so|therefore|hence|thus|finally|that is|giving|gives|yields|we get|i get|we have|leaving"
    r"|leaves|becomes|in total|altogether|simplif\w+|rearrang\w+|solving|substitut\w+|collecting"
    r"|dividing|adding|lineari[sz]\w+)\b|=>|->|[⇒⟹→⟶∴⇔⟺]"
    r"|\\(?:[RL]\w*arrow|implies|iff|therefore|to)\b"
)
FINAL = r"\\boxed|\\fbox|\b(?:final (?:answer|result)|answer\W*(?:is\b|[:=])|ans\W*:)"
# What follows these explains the answer, and is not the answer.
REASON = (
    r"\b(?:because|bc|cuz|since|including|includes|incl|than|which|using|given|with|mit|avec|where|when|if"
    r"|assuming|provided|from|check\w*|verif\w+|note|compared?|vs|let|take|taking|namely|i\.?e|e\.?g|due"
    r"|as(?= (?:the|it|they|there|we|i|in|a|an|each|both|expected)\b))\b"
)
CHECK = r"\b(?:check\w*|verif\w+|note|sanity|units)\b"
# These end a reason that opens a sentence: "Using T = 2pi/w gives 2 s".
MAIN_CLAUSE = rf",|:|\b(?:is|are|was|get|then)\b|{CONCLUSION}"
DEFINING = r"\b(?:where|let|with|mit|avec|defin\w+|call\w*|using|set\w*|denot\w+)\b"
HEDGE = (
    r"\b(?:maybe|perhaps|possibly|might|could|guess\w*|either|alternativ\w+|unless|depending"
    r"|it depends|instead(?! of)|rather(?! than)|actually|wait|sorry|oops|correction|edit|scratch"
    r"|i meant?|otherwise|friend|classmate|thought|originally|at first|another|some say|not sure"
    r"|unsure|tried|attempt)\b"
)
OR = r"\bor\b(?:\W+[a-z']+){0,3}\W*$|^ ?to ?$"
NOT_BEFORE = (
    r"(?:\b(?:not|never|cannot|no longer|rather than|instead of)|n['’]t|≠|!=|\\neq?)"
    r"(?:\W+(?:be|a|equal|to))*\W*$"
)
# Before or after a value, these make it a bound on the result or a step towards it.
CHANGES_BEFORE = (
    r"\b(?:than|between|anything but|except|at most|exceeds?|outside|unstable(?: for| if| when)?"
    r"|proportional to|wrong|(?:negative|opposite|reciprocal|inverse|transpose|root) of"
    r"|(?:half|third|quarter|double|twice)(?: of)?|(?:half|quarter)[ -]\w+ is)\W*$"
)
CHANGES_AFTER = (
    r"^[^\w\n.]*(?:doubled?|halved|squared|transposed|inverted|less(?! than)|twice|repeated|multipl"
    r"|(?:below|above) (?:zero|ambient)|from the horizontal|lag|lead|of (?:attenuation|loss)"
    r"|wrong|would be|but (?:that|this) (?:is|was) (?:wrong|not))"
)
NOT_AFTER = r"^\W*(?:is|was|would be|seems)(?: (?:wrong|incorrect|false|not)\b|n['’]t)"
ELSEWHERE = (
    r"\b(?:attach\w+|photo\w*|pic(?:ture)?s?|scan\w*|e-?mail\w*|upload\w*|hand-?written"
    r"|on (?:my )?paper|same as)\b"
)
REFERS_BACK = r"\b(?:same|unchanged|(?:as|like) (?:in|before|above)|see (?:part )?[0-9][a-z])\b"
PREDICATE = r"\b(?:is|are|was|be|equals|get|got)(?: (?:about|approximately|roughly))?\W*$"
SIGNED = r"\b(?:left|right|up|down|back|for|clock|counter|anti|below|above|opposite|toward|away)"
# The ways in which a signed result may point. An author names the positive one by its key.
_WAYS = {
    "right": "right(?:wards?)?",
    "left": "left(?:wards?)?",
    "up": "up(?:wards?|hill|slope)?",
    "down": "down(?:wards?|hill|slope)?",
    "forward": "forwards?",
    "backward": "back(?:wards?)?|rearwards?",
    "anticlockwise": "(?:counter|anti)[ -]?clockwise|ccw|acw",
    "clockwise": "clockwise|cw",
    "inward": "inwards?|towards? the cent(?:re|er)",
    "outward": "outwards?|away from the cent(?:re|er)",
}


def sign_said(words: str, positive: str) -> int:
    """1 or -1 if the words open with the positive direction or its opposite, and otherwise 0."""
    if positive not in _WAYS:
        return 0
    words, place = words[:80], list(_WAYS).index(positive)
    lead = r"^[^\w\n;.]*(?:(?:acting|directed|pointing|i\.e\.?|so|to|towards?|in|the),? )*"
    way, opposite = (list(_WAYS.values())[each] for each in (place, place ^ 1))
    # "Right after the blow" is a time, and "left is negative" a convention.
    ends = r"\b(?! (?:after|before|at|until)\b|[^\n,;.]*\b(?:positive|negative)\b)"
    return says(f"{lead}(?:{way}){ends}", words) - says(f"{lead}(?:{opposite}){ends}", words)


def says(pattern: str, words: str) -> bool:
    return bool(re.search(pattern, words, re.IGNORECASE))
