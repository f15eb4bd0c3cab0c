"""The table of answer kinds."""

from dashpot.grader.kinds import basic, engineering

KINDS = basic.KINDS | engineering.KINDS
