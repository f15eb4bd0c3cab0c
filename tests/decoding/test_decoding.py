"""Short rosters, answers and TOML files in the usual encodings must read as they were saved."""

import pytest

from dashpot.decoding import assuming, decode
from tests.classroom.course import ONE, TWO, folder_of, make_run, right
from tests.commands import assignment_file, attempt, in_new_process, refusal, results_of

WESTERN = ("José García", "Zoë Müller", "François Lefèvre", "Søren Ødegård", "João Conceição")
NAMES = {
    "cp1252": (*WESTERN, "Björn Åström", "Seán O’Brien", "Iñaki Muñoz", "Jürgen Weiß"),
    "mac_roman": WESTERN,
    "cp1250": ("Jiří Dvořák", "Łukasz Wałęsa", "Tomáš Černý", "Erzsébet Szőke"),
    "cp1251": ("Иван Петров", "Мария Смирнова", "Алексей Кузнецов"),
    "cp1253": ("Γιώργος Παπαδόπουλος", "Μαρία Νικολάου"),
    "cp1254": ("Ayşe Yılmaz", "Çağrı Öztürk", "İbrahim Şahin", "Gökhan Doğan"),
    "shift_jis": ("山田 太郎", "佐藤 花子", "鈴木 一郎", "高橋 さくら"),
    "gbk": ("王伟", "李娜", "张敏", "刘洋"),
    "cp949": ("김민준", "이서연", "박지훈"),
    "big5": ("陳怡君", "林志豪", "黃雅婷"),
}
PLAIN = ("Ann Lee", "Sam Taylor", "Priya Patel", "Tom Brown", "Wei Chen", "Omar Khan")
ANSWERS = (
    "9.81 m/s²",
    "45°",
    "12 µm",
    "3.2 N·m",
    "½ m v²",
    "x³",
    "–k x",
    "m x’’ = 0",
    "2·m·g",
    "½",
)
TITLES = ("Péndulo, 30°", "Problème 3 : énergie", "Übung 3", "Newton’s laws", "µ and m/s²")
WITH_SYMBOLS = [
    *(f"1a: {answer}" for answer in ANSWERS),
    *(f"student: 1001\r\n1a: m x'' + k x = 0\r\n1b: {answer}\r\n" for answer in ANSWERS),
    *(f'title = "{title}"\nseed = "a phrase"\n' for title in TITLES),
]


def roster(*names):
    rows = (f"{id},{name},s{id}@example.edu\r\n" for id, name in enumerate(names, 1001))
    return "id,name,email\r\n" + "".join(rows)


def read(data, contents, encoding=""):
    warnings = []
    with assuming(encoding, warnings.append):
        return decode(data, "f", contents), warnings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("flag", ["", "cp1251"])
def test_unicode_is_read_as_such_without_a_warning(encoding, flag):
    for text in [*WITH_SYMBOLS, *(roster(name) for names in NAMES.values() for name in names)]:
        for contents in ("names", "symbols"):
            assert read(text.encode(encoding), contents, flag) == (text, [])


@pytest.mark.parametrize(
    "text",
    ["", "x", "½", "1a: +AOk-", "1a: 3\x1a", '<meta charset="cp1252">1a: 3', "x" * 300_000 + "é"],
    ids=lambda text: ascii(text[-9:]),
)
def test_utf_8_is_never_taken_for_anything_else(text):
    assert read(text.encode(), "names") == (text, [])


@pytest.mark.parametrize("text", WITH_SYMBOLS, ids=ascii)
def test_answers_and_toml_files_saved_by_western_windows_keep_their_symbols(text):
    found, [warning] = read(text.encode("cp1252"), "symbols")

    assert found == text and "read as cp1252" in warning


@pytest.mark.parametrize("encoding", NAMES)
def test_a_short_roster_in_a_usual_code_page_keeps_its_names(encoding):
    text = roster(*NAMES[encoding])

    assert read(text.encode(encoding), "names")[0] == text


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1250", "Jiří Dvořák"), *(("cp1252", n) for n in NAMES["cp1252"])]
)
def test_one_accented_name_is_enough_for_these(encoding, name):
    for text in (roster(name), roster(*PLAIN, name)):
        assert read(text.encode(encoding), "names")[0] == text


@pytest.mark.parametrize("encoding", NAMES)
def test_a_guess_is_always_warned_of_and_the_flag_always_cures_it(encoding):
    for text in (roster(*PLAIN, name) for name in NAMES[encoding]):
        assert "--encoding" in read(text.encode(encoding), "names")[1][0]
        assert read(text.encode(encoding), "names", encoding) == (text, [])


@pytest.mark.parametrize("name", ["José Núñez", "Raúl Ibáñez", "Niccolò Rossi"])
def test_a_western_name_that_fits_another_code_page_is_warned_of_and_cured(name):
    data = roster(name).encode("cp1252")

    assert "check the names" in read(data, "names")[1][0]
    assert read(data, "names", "cp1252") == (roster(name), [])


def test_grade_warns_and_the_flag_cures_one_file_without_spoiling_the_others(tmp_path):
    run, sheets = make_run(tmp_path), [right(0, ONE), right(1, TWO)]
    mac, unicode = (sheet.replace("*", "·") for sheet in sheets)
    files = folder_of(tmp_path / "in", {"a.txt": mac.encode("mac_roman"), "b.txt": unicode})

    guessed = attempt("grade", run, files, "--no-feedback")
    assert guessed.err.count("Warning") == 1 and "in/a.txt is not UTF-8" in guessed.err
    told = attempt("grade", run, files, "--no-feedback", "--encoding", "mac_roman")

    assert "Warning" not in told.err
    assert [results_of(run)[student]["score"] for student in (ONE, TWO)] == [20, 20]


def test_a_files_encoding_is_remembered_when_its_folder_is_graded_again(tmp_path):
    run, mac = make_run(tmp_path), right(0, ONE).replace("*", "·").encode("mac_roman")
    files = folder_of(tmp_path / "in", {"a.txt": mac})

    def score(*arguments):
        assert attempt("grade", run, "--no-feedback", *arguments).code == 0
        return results_of(run)[ONE]["score"]

    assert score(files) < 20
    assert "Name the files" in refusal("grade", run, "--encoding", "mac_roman")
    assert score(files / "a.txt", "--encoding", "mac_roman") == 20
    assert score() == score(files) == 20
    assert score(files, "--encoding", "cp1252") == score(files) < 20
    assert score(files, "--encoding", "mac_roman") == 20
    assert score(files, "--fresh") < 20


def test_generate_warns_of_each_file_and_the_flag_remakes_what_was_misread(tmp_path):
    assert attempt("new", "formula", tmp_path / "own.toml").code == 0
    own = (tmp_path / "own.toml").read_text(encoding="utf-8").encode("ascii", "ignore")
    (tmp_path / "own.toml").write_bytes(
        own.replace(b'title = "', 'title = "Кран '.encode("cp1251"))
    )
    (tmp_path / "roster.csv").write_bytes(roster("Иван Петров").encode("cp1251"))
    command = ["generate", assignment_file(tmp_path, "own.toml"), "-o", tmp_path / "run"]
    command += ["--roster", tmp_path / "roster.csv", "--engine", "none", "--no-keys"]

    guessed = attempt(*command).err
    assert "The roster is not UTF-8 and was read as cp1251: check the names." in guessed
    assert "own.toml is not UTF-8 and was read as cp1252" in guessed
    assert "not UTF-8" not in attempt(*command, "--encoding", "cp1251").err
    assert "Кран" in (tmp_path / "run/sheets/1001.txt").read_text(encoding="utf-8")
    assert "Кран" in attempt("key", tmp_path / "own.toml", "--encoding", "cp1251").out


def test_an_answer_on_standard_input_is_decoded_like_a_file():
    ended = in_new_process("check", "-", "--key", "x^2", input="x²".encode("cp1252"))

    assert ended.code == 0 and "read as cp1252" in ended.err


def test_a_wrong_encoding_is_refused(tmp_path):
    (tmp_path / "own.toml").write_bytes('title = "30°"'.encode("cp1252"))

    assert "no encoding 'ansii'" in refusal("key", tmp_path / "own.toml", "--encoding", "ansii")
    assert "not utf-8 text" in refusal("key", tmp_path / "own.toml", "--encoding", "utf-8")
