"""The usual headings of a class list, and finding a column by its heading."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

# Best first: an institution's number comes before a platform's own `ID`.
HEADINGS = {
    "id": "student id, student id number, student number, "
    "student no, student nr, student num, id number, id no, sid, "
    "university id, campus id, matriculation number, matric no, matric number, "
    "registration number, reg no, roll number, roll no, candidate number, emplid, uin, uid, "
    "banner id, matrikelnummer, matrikelnr, matr nr, id-nummer, studentnummer, "
    "numéro d'identification, numéro étudiant, número de id, matricule, matrícula, matricola, "
    "学号, id, user id",
    "username": "username, login id, login, netid, anmeldename, benutzername, "
    "nom d'utilisateur, nombre de usuario, gebruikersnaam",
    "email": "email, email address, student email, university email, mail, e-mail-adresse, "
    "adresse de courriel, courriel, dirección de correo, correo, correo electrónico, "
    "e-mailadres, 邮箱",
    "name": "full name, student name, name, student, display name, vollständiger name, "
    "nom complet, nombre completo, volledige naam, naam, 姓名",
    "first": "first name, given name, given names, forename, first, vorname, prénom, nombre, "
    "voornaam, nome",
    "last": "last name, surname, family name, last, nachname, nom de famille, nom, apellidos, "
    "apellido, apellido(s), achternaam, cognome",
    "role": "role, roles",
    "time": "timestamp, submitted at, submission time, submitted, zeitstempel, "
    "horodateur, marca temporal, tijdstempel",
}


def fold(text: str) -> str:
    """Text without its case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", text).casefold())


def first_column(header: Sequence[str], names: Iterable[str]) -> int | None:
    """The column of the earliest of these names that the header has. `#` counts as "no"."""
    folded = [fold(cell.replace("#", "no")) for cell in header]
    return next((folded.index(name) for name in map(fold, names) if name in folded), None)


def column_named(header: Sequence[str], *names: str) -> int | None:
    wanted = {fold(name) for name in names}
    return next((index for index, cell in enumerate(header) if fold(cell) in wanted), None)


def has_column(header: Sequence[str], *names: str) -> bool:
    return column_named(header, *names) is not None
