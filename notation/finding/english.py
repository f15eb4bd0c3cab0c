"""The words that stand around an answer, and what they say of it."""

import re

# These are words even where they could be a product of symbols, as `at` could.
COMMON = frozenset(
    """about above after again all also am an and ans answer any approx are around as at back be
    because been before below best both but by can cheers check could did do does done down each
    end eom eq eqn eqs far fbd few for from get give go got had has have he hence her here him his
    how ie if in into is it its just law left let like lol low made make mass max may me mean mode more
    most much my need net new no nor not note now of off ok old on one only or our out own peak per put
    regards right same say see set she small so some static steady final time idk sub sum take than thank thanks that the their
    them then there these they this those thus thx to too top total two up us use via vs wall want
    was way we well were what when where which while who why will with would yes yet you your
    weight spring damper force forces friction tension normal gravity downward upward downwards
    upwards forward forwards backward backwards respectively exactly approximately roughly
    therefore maybe perhaps probably equivalently instead states state""".split()  # noqa: SIM905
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
)

CONCLUSION = (
    r"\b(?:so|therefore|hence|thus|finally|that is|giving|gives|yields|we get|i get|we have|leaving|leaves"
    r"|becomes|in total|altogether|simplif\w+|rearrang\w+|solving|substitut\w+|collecting"
    r"|dividing|adding|lineari[sz]\w+)\b|=>|->|[⇒⟹→⟶∴⇔⟺]"
    r"|\\(?:[RL]\w*arrow|implies|iff|therefore|to)\b"
)
FINAL = r"\\boxed|\\fbox|\b(?:final (?:answer|result)|answer\W*(?:is\b|[:=])|ans\W*:)"
# What follows these explains the answer, and is not the answer.
REASON = (
    r"\b(?:because|since|including|includes|incl|than|which|using|given|with|where|when|if"
    r"|assuming|from|check\w*|verif\w+|note|compared?|vs|let|take|taking|namely|i\.?e|e\.?g|due"
    r"|as(?= (?:the|it|they|there|we|i|in|a|an|each|both|expected)\b))\b"
)
CHECK = r"\b(?:check\w*|verif\w+|note|sanity)\b"
# These end a reason that opens a sentence: "Using T = 2pi/w gives 2 s".
MAIN_CLAUSE = rf",|:|\b(?:is|are|was|get|then)\b|{CONCLUSION}"
DEFINING = r"\b(?:where|let|with|defin\w+|call\w*|using|set\w*|denot\w+)\b"
HEDGE = (
    r"\b(?:maybe|perhaps|possibly|might|could|guess\w*|either|alternativ\w+|unless|depending|it depends"
    r"|instead(?! of)|rather(?! than)|actually|wait|sorry|oops|correction|edit|scratch|i meant?|otherwise|friend"
    r"|classmate|thought|originally|at first|another|some say|not sure|unsure|tried|attempt)\b"
)
OR = r"\bor\b(?:\W+[a-z']+){0,3}\W*$|^ ?to ?$"
NOT_BEFORE = r"(?:\b(?:not|never|cannot|no longer|rather than|instead of)|n['’]t|≠|!=|\\neq?)(?:\W+(?:be|a|equal|to))*\W*$"
# What follows these is a bound or a part of the result.
NOT_ITSELF = r"\b(?:than|between|(?:half|third|quarter|double|twice|root|inverse)(?: of)?)\W*$"
NOT_AFTER = r"^\W*(?:is|was|would be|seems)(?: (?:wrong|incorrect|false|not)\b|n['’]t)"
SIGNED = r"\b(?:left|right|up|down|back|for|clock|counter|anti|below|above|opposite|toward|away)"


def says(pattern: str, words: str) -> bool:
    return bool(re.search(pattern, words, re.IGNORECASE))
