"""A static site on which a student types their id to get their own paper.

Each paper is a file whose name and key are both derived from the id, slowly. So neither a listing
of the site nor its files show a name or an id, and each guess at an id costs a derivation.
"""

import gzip
import hmac
import json
import unicodedata
from base64 import b64encode
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from hashlib import pbkdf2_hmac, sha256

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from dashpot.documents import templating
from dashpot.documents.html import STYLE
from dashpot.documents.html.scripts import script_data
from dashpot.errors import InputError
from dashpot.record.paths import handout_place, sheet_file
from dashpot.record.run import Student, paper_id
from dashpot.record.store import StoredRun

ROUNDS = 100_000
NAME_BYTES = 16  # the rest of the derived 32 are the key
PADDED_TO = 16_384  # so that a file's size says little of what it holds


def class_page(stored: StoredRun, password: str = "") -> Iterator[tuple[str, bytes]]:
    """The site's files, by their paths. The same run and password give the same bytes."""
    run = stored.run
    salt = sha256(json.dumps([run.course, run.title, run.id]).encode()).hexdigest()[:32]
    _check_distinct(run.students)
    with ThreadPoolExecutor() as threads:
        secrets = list(threads.map(partial(_secret, salt, password), run.students))
    # By name: in the roster's order, the files' dates would tell whose each is.
    for secret, student in sorted(zip(secrets, run.students, strict=True), key=lambda p: p[0]):
        sealed = _sealed(_bundle(stored, student), secret[NAME_BYTES:])
        # A script, unlike a fetched file, loads from any host and from a folder too.
        yield f"papers/{secret[:NAME_BYTES].hex()}.js", b'deliver("%b");\n' % b64encode(sealed)
    yield "papers/index.html", b""
    page = templating.template("sheet", "class").render(
        run=run,
        asks_password=bool(_as_typed(password)),
        style=STYLE + templating.asset("sheet", "sheet.css"),
        data=script_data({"salt": salt, "rounds": ROUNDS, "assignment": run.id}),
        script=templating.asset("sheet", "class.js"),
    )
    yield "index.html", page.encode()


def _as_typed(text: str) -> str:
    """Text normalised as the page's script does it, ignoring letter case and stray spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def _check_distinct(students: tuple[Student, ...]) -> None:
    seen: dict[str, str] = {}
    for student in students:
        other = seen.setdefault(_as_typed(student.id), student.id)
        if other != student.id:
            cause = f"the ids {other!r} and {student.id!r} differ only in case or spacing"
            raise InputError("", cause, "Give these students ids that cannot be confused.")


def _secret(salt: str, password: str, student: Student) -> bytes:
    typed = f"{_as_typed(student.id)}\n{_as_typed(password)}"
    return pbkdf2_hmac("sha256", typed.encode(), salt.encode(), ROUNDS)


def _bundle(stored: StoredRun, student: Student) -> bytes:
    """A student's files as one block: a JSON line with their endings and sizes, then the files."""
    paper = paper_id(student)
    places = {"html": sheet_file(paper, "html"), "txt": sheet_file(paper, "txt")}
    places["pdf"] = handout_place(paper).pdf
    paths = {ending: stored.folder / place for ending, place in places.items()}
    files = {ending: path.read_bytes() for ending, path in paths.items() if path.is_file()}
    if "html" not in files and "pdf" not in files:
        cure = "Run `dashpot generate` again, with an engine other than none."
        raise InputError("", "this handout is missing", cure, str(paths["pdf"]))
    listing = {"student": student.id, "sizes": [[end, len(data)] for end, data in files.items()]}
    return b"".join([json.dumps(listing).encode(), b"\n", *files.values()])


def _sealed(bundle: bytes, key: bytes) -> bytes:
    # Python versions write different headers, so the constant one is written here.
    packed = b"\x1f\x8b\x08\0\0\0\0\0\0\xff" + gzip.compress(bundle, 6, mtime=0)[10:]
    plain = len(packed).to_bytes(4) + packed
    plain += bytes(-len(plain) % PADDED_TO)
    # Derived from the text, a nonce is reproducible, yet never serves two different texts.
    nonce = hmac.digest(sha256(key).digest(), plain, "sha256")[:12]
    return nonce + AESGCM(key).encrypt(nonce, plain, None)
