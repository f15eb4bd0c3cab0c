"""`dashpot practice`: what it writes, what it warns of, and what it refuses."""

import zipfile
from hashlib import sha256
from xml.etree import ElementTree

import pytest

from dashpot.errors import InputError
from dashpot.generator.practice import runtime as runtimes
from dashpot.generator.practice.runtime import DOWNLOADS, Download, obtained
from dashpot.record.archives import zip_bytes
from tests.commands import assignment_file, attempt, dashpot, files_in, keys_of, refusal
from tests.hosting import hosted
from tests.practice.practising import practice_keys, site_data, unpacked, variant_data

QUICK = ("--engine", "none", "--no-keys")
SPRING = """
title = "A spring"
ask = ["eom", "modes"]
[system]
m = { mass = "2 kg", moves = "x" }
k = { spring = "%s N/m", ends = ["ground", "m"] }
"""


@pytest.fixture
def practice(tmp_path, monkeypatch):
    """Runs the command without the runtime, which takes seconds to pack."""
    monkeypatch.setattr(runtimes, "runtime_files", lambda *_: {"dashpot.zip": b""})

    def run(*entries, top="", flags=(), out="site"):
        ended = attempt(
            "practice", assignment_file(tmp_path, *entries, top=top), "-o", tmp_path / out, *flags
        )
        assert ended.code == 0, ended.err
        return tmp_path / out, ended.err

    return run


def values_in(site, problem=0):
    count = len(site_data(site)["problems"][problem]["variants"])
    return [variant_data(site, problem, each)["grading"]["values"] for each in range(count)]


def test_the_site_neither_holds_the_seed_nor_depends_on_it(practice):
    flags = ("--variants", 3)
    site, _ = practice("pendulum-wall", top='seed = "wombat umbrella"', flags=flags)
    other, _ = practice("pendulum-wall", top='seed = "another"', flags=flags, out="other")
    contents = [unpacked(path) for path in site.glob("files/*")]

    assert files_in(site) == files_in(other)
    assert not any(b"wombat" in each for each in (*contents, *files_in(site).values()))
    assert len({str(values) for values in values_in(site)}) == 3


def test_a_larger_pool_keeps_the_variants_that_students_have_worked_on(practice):
    site, _ = practice("pendulum-wall", flags=("--variants", 3))
    before = site_data(site)["problems"][0]["variants"]
    (site / "CNAME").write_text("kept")
    practice("pendulum-wall", flags=("--variants", 2))

    assert site_data(site)["problems"][0]["variants"] == before[:2]
    assert not (site / before[2]["question"]).exists()
    assert (site / "CNAME").exists()
    practice('pendulum-wall\nparts = ["period"]', flags=("--variants", 1))
    assert site_data(site)["problems"][0]["variants"][0]["id"] == before[0]["id"]


@pytest.mark.parametrize(
    ("top", "entry"),
    [("versions = 3", ""), ("", "nominal = true"), ("", "")],
    ids=["lettered", "textbook", "own papers"],
)
def test_no_graded_paper_is_practised_where_there_are_few_variants(practice, tmp_path, top, entry):
    (tmp_path / "spring.toml").write_text(SPRING % "100 to 600 by 100")
    assignment = assignment_file(tmp_path, f"spring.toml\n{entry}", top=top)
    dashpot("generate", assignment, "--count", 3, "-o", tmp_path / "run", *QUICK)
    graded = {problems[0]["parameters"]["k"] for problems in keys_of(tmp_path / "run").values()}
    flags = () if top or entry else ("--avoid", tmp_path / "run")
    site, warnings = practice(f'spring.toml\nparts = ["modes"]\n{entry}', top=top, flags=flags)

    assert {values["k"] for values in values_in(site)} == {*range(100, 700, 100)} - graded
    assert "Warning" not in warnings


def test_answers_that_practice_gives_away_are_named(practice, tmp_path):
    (tmp_path / "spring.toml").write_text(SPRING % "100 to 300 by 100")
    (tmp_path / "fixed.toml").write_text(SPRING % "100")
    other = assignment_file(tmp_path, "pendulum-wall")
    dashpot("generate", other, "--count", 1, "-o", tmp_path / "run", *QUICK)
    flags = ("--avoid", tmp_path / "run")
    _, warnings = practice("spring.toml", "fixed.toml", top='mode = "exam"', flags=flags)

    assert "Problem 1 (spring): the answers to 1a are the same for everyone" in warnings
    assert "come up in practice too: 1b (12 of 12 papers)" in warnings
    assert "Problem 2 (fixed): the answers to 2a, 2b are the same for everyone" in warnings
    assert "is an exam" in warnings
    assert "has none of these problems" in warnings


def test_a_random_system_is_not_the_same_for_everyone(practice):
    site, warnings = practice('random-translational\nparts = ["eom"]', flags=("--variants", 2))

    assert "the same for everyone" not in warnings
    assert site_data(site)["problems"][0]["isRandom"]
    assert practice_keys(site, 0, 0)["1a"].text != practice_keys(site, 0, 1)["1a"].text


def test_a_part_that_is_drawn_on_paper_in_the_assignment_is_checked_in_practice(practice):
    site, _ = practice('hanging-masses\nmanual = ["fbd"]', flags=("--variants", 1))

    assert practice_keys(site)["1a"].kind == "forces"


@pytest.mark.parametrize("out", ["site", "site.zip"])
def test_the_scorm_package_lists_each_of_its_files(practice, out):
    top = 'course = "<b>&</b>"'
    made, _ = practice("pendulum-wall", top=top, flags=("--scorm", "--variants", 1), out=out)
    with zipfile.ZipFile(made if made.is_file() else made / "scorm.zip") as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        names = set(package.namelist())

    assert {x.get("href") for x in manifest.findall(".//{*}file")} == names - {"imsmanifest.xml"}
    assert manifest.find(".//{*}resource").get("href") == "index.html"
    assert manifest.findtext(".//{*}schemaversion") == "1.2"


def test_a_folder_that_could_not_be_published_is_refused(tmp_path):
    assignment = assignment_file(tmp_path / "course", "pendulum-wall")
    dashpot("generate", assignment, "--count", 1, "-o", tmp_path / "runs/ps1", *QUICK)
    (tmp_path / "web").mkdir()
    (tmp_path / "web/index.html").write_text("mine")

    assert "seed would be published" in refusal("practice", assignment, "-o", assignment.parent)
    assert "keys would be published" in refusal("practice", assignment, "-o", tmp_path / "runs")
    assert "another site" in refusal("practice", assignment, "-o", tmp_path / "web")
    assert "Add --scorm" in refusal("practice", assignment, "-o", tmp_path / "site.zip")
    (tmp_path / "in.zip").write_bytes(zip_bytes({"001.txt": b"1a: 5"}))
    assert "not a SCORM" in refusal("practice", assignment, "--scorm", "-o", tmp_path / "in.zip")
    assert "this is a file" in refusal("practice", assignment, "-o", assignment)


def test_a_copy_of_the_runtime_must_be_whole_and_the_message_says_where_to_get_it(tmp_path):
    command = ("practice", assignment_file(tmp_path, "pendulum-wall"), "-o", tmp_path / "site")
    absent = refusal(*command, "--runtime", tmp_path)
    (tmp_path / DOWNLOADS[0].name).write_bytes(b"<html>Please log in</html>")

    assert all(each.address in absent for each in DOWNLOADS)
    assert "damaged" in refusal(*command, "--runtime", tmp_path)
    assert not (tmp_path / "site").exists()


def test_a_download_is_checked_and_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(runtimes, "kept_folder", lambda: tmp_path / "kept")
    digest, told = sha256(b"right").hexdigest(), []
    (tmp_path / "right.whl").write_bytes(b"right")
    (tmp_path / "wrong.whl").write_bytes(b"wrong")
    with hosted(tmp_path) as address:
        right = Download(f"{address}right.whl", digest)
        assert obtained(right, told.append) == b"right"
        (tmp_path / "kept/right.whl").write_bytes(b"ri")
        assert obtained(right, told.append) == b"right"
        with pytest.raises(InputError, match="not the file that dashpot expects"):
            obtained(Download(f"{address}wrong.whl", digest), print)
        with pytest.raises(InputError, match=r"(?s)download failed.*--runtime"):
            obtained(Download(f"{address}absent.whl", digest), print)

    assert obtained(right, told.append) == b"right"
    assert len(told) == 2
    assert [path.name for path in (tmp_path / "kept").iterdir()] == ["right.whl"]
