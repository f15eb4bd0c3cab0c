"""Find a straight-line Bode plot: the lines that begin with one of its names."""

from dashpot.notation.engineering.bode import LABEL
from dashpot.notation.engineering.named import after
from dashpot.notation.finding.claim import IN_WORDS, UNCLEAR, Asked, Claim, Finder, Working
from dashpot.notation.finding.text.english import HEDGE, says
from dashpot.notation.pieces import split

_LEAD = r"(?:[-*] |(?:so|thus|hence|therefore|answer)[,:]? )?(?:the )?"


def _find_plot(working: Working, asked: Asked) -> Claim | None:
    lines = [after(line, _LEAD) for line in split(working.passage, "\n")]
    pieces = tuple(piece for line in lines if LABEL.match(line.text) for piece in (line, "\n"))
    doubt = UNCLEAR * says(rf"\bor\b|{HEDGE}", working.typed)
    return Claim(pieces, doubt=doubt, doubt_if_wrong=IN_WORDS) if pieces else None


BODE = Finder(_find_plot)
