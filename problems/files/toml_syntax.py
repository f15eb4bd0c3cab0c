"""Turns a TOML syntax error into its likely cause and cure."""

import re
import tomllib

from dashpot.errors import InputError

CURLY_QUOTES = "“”‘’„«»"
ODD_SPACES = "\u00a0\u2009\u200b\u202f\ufeff"


def explain_syntax(text: str, error: tomllib.TOMLDecodeError) -> InputError:
    reason, _, position = str(error).partition(" (at ")
    lines = text.split("\n")
    if found := re.match(r"line (\d+), column (\d+)", position):
        number, column = int(found[1]), int(found[2])
    else:
        number, column = len(text.rstrip().split("\n")), 0
    line = lines[number - 1]
    cause, cure = _diagnose(reason, line, line[column - 1 : column])
    return InputError(f"line {number}", cause, f"{cure}\n    {line.strip()[:120]}")


def _diagnose(reason: str, line: str, character: str) -> tuple[str, str]:
    unquoted = re.sub(r"\"[^\"]*\"|'[^']*'|#.*", "", line)
    if line.lstrip().startswith("```"):
        return "this line is a Markdown fence, copied along with the file", "Delete it."
    if any(quote in unquoted for quote in CURLY_QUOTES):
        return (
            "the line has curly quotes, as a word processor types them",
            'Retype them as straight quotes ("), in a plain text editor.',
        )
    if character and character in ODD_SPACES:
        return "the line has a no-break or invisible space", "Retype its spaces."
    if "\\" in line and re.search("Unescaped|hex value|Unicode scalar", reason):
        return (
            "between double quotes, TOML reads a backslash as the start of an escape",
            "Put LaTeX and Windows paths between single quotes: '$\\alpha$', or '''...'''.",
        )
    if re.search("overwrite|twice|Duplicate|redefine", reason):
        return (
            "this name is given twice",
            "Remove or rename one of them. A table that repeats needs double brackets: [[name]].",
        )
    if unquoted.count("{") > unquoted.count("}"):
        return (
            "a table in braces must end on the line where it begins",
            "Join the lines, or write it as a [table.name] with one key on each line.",
        )
    if re.search(r",\s*}", unquoted):
        return "a comma comes before the closing brace", "Remove the comma."
    if re.search(r"=\s*(True|False|TRUE|FALSE)\b", unquoted):
        return "true and false are written in lower case", "Write true or false."
    if re.search("Unterminated|Illegal character|Expected \"'", reason):
        return (
            "a quotation is not closed",
            "Close it on the same line. Text of several lines goes between ''' and '''.",
        )
    if "'" in unquoted and line.count("'") > 2:
        return "an apostrophe ends this text early", "Put the text between ''' and '''."
    if "Expected '='" in reason:
        return "this is not of the form name = value", "Use = after a name, and # before a comment."
    if re.search("Invalid value|Expected newline|Unclosed|Invalid date", reason):
        return (
            "a value cannot be read",
            'Put text and quantities in quotes ("3 kg"), commas between the members of a list '
            "or a table, and write dates as 2027-02-12.",
        )
    return f"this is not valid TOML ({reason})", "Check this line and the one before it."
