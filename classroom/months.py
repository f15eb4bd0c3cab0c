"""The names of the months, in the languages in which platforms' times are read."""

import re
import unicodedata

# English, German, Dutch, French, Spanish, Portuguese and Italian, without accents.
NAMES = (
    "january januar janner januari janvier enero janeiro gennaio",
    "february februar februari fevrier febrero fevereiro febbraio",
    "march marz mrz maart mrt mars marzo marco",
    "april avril abril aprile",
    "may mai mei mayo maio maggio",
    "june juni juin junio junho giugno",
    "july juli juillet julio julho luglio",
    "august augustus aout agosto",
    "september septembre septiembre setembro settembre",
    "october oktober octobre octubre outubro ottobre",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dezembro dicembre",
)


def month_named(text: str) -> int | None:
    """The number of the one month that the text names, in full or shortened.

    Only words after the day's number count if there are any, since a Tuesday can be `mar.` too.
    """
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.lower()))
    for part in (plain.lstrip(" .,abcdefghijklmnopqrstuvwxyz-"), plain):
        months = {
            number
            for word in re.findall(r"[^\W\d_]{3,}", part)
            for number, names in enumerate(NAMES, 1)
            if any(name.startswith(word) for name in names.split())
        }
        if months:
            return months.pop() if len(months) == 1 else None
    return None
