"""The platforms that take quizzes, by the name that `--format` gives."""

from dashpot.generator.quizzes.platforms import canvas, moodle

PLATFORMS = {"moodle": moodle, "canvas": canvas}
