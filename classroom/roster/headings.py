"""Which column holds what, from the headings that platforms and people use."""

import re
import unicodedata
from collections.abc import Sequence

# Best first: an institution's number comes before a platform's own `ID`.
HEADINGS = {
    "id": "sis user id, org defined id, student id, student id number, student number, "
    "student no, student nr, student num, student #, id number, id no, id #, sid, "
    "university id, campus id, matriculation number, matric no, matric number, "
    "registration number, reg no, roll number, roll no, candidate number, emplid, uin, uid, "
    "banner id, matrikelnummer, matrikelnr, matr nr, id-nummer, studentnummer, "
    "numéro d'identification, numéro étudiant, número de id, matricule, matrícula, matricola, "
    "学号, id, user id",
    "username": "sis login id, username, login id, login, netid, anmeldename, benutzername, "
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
    "participant": "identifier, id, identifiant, identificador, identificatie",
    "time": "completion time, timestamp, submitted at, submission time, submitted, zeitstempel, "
    "horodateur, marca temporal, tijdstempel",
}


def fold(text: str) -> str:
    """Text without its case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", text).casefold())


def fold_heading(text: str) -> str:
    return fold(text.replace("#", "no"))


FOLDED = {
    meaning: tuple(map(fold_heading, names.split(", "))) for meaning, names in HEADINGS.items()
}


def find_column(header: Sequence[str], meaning: str) -> int | None:
    folded = [fold_heading(cell) for cell in header]
    return next((folded.index(name) for name in FOLDED[meaning] if name in folded), None)


def column_named(header: Sequence[str], *names: str) -> int | None:
    wanted = {fold(name) for name in names}
    return next((index for index, cell in enumerate(header) if fold(cell) in wanted), None)


def identifies_students(header: Sequence[str]) -> bool:
    meanings = ("id", "username", "email")
    return any(find_column(header, meaning) is not None for meaning in meanings)
