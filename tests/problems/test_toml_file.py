import pytest

from dashpot.errors import InputError
from dashpot.problems.files.description import FormulaProblem
from dashpot.problems.files.toml_file import read_model

TEXT = 'title = "Péndulo, 30°"\nask = ["v"]\n'


def read(folder, data):
    path = folder / "file.toml"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_model(path, FormulaProblem)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding, ending):
    assert read(tmp_path, TEXT.replace("\n", ending).encode(encoding)).title == "Péndulo, 30°"


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ('title = "A"\ntext = "$\\theta$"', "text", "single quotes"),
        ('title = "A"\ntext = "$\\nu$"', "text", "single quotes"),
        ('title = "A"\ntext = "$\\alpha$"', "line 2", "single quotes"),
        ('title = "A"\n[steps]\nv = { formula = "1",\n unit = "m" }', "line 3", "Join the lines"),
        ("title = “A”", "line 1", "straight quotes"),
        ('title =\u00a0"A"', "line 1", "no-break"),
        ('title = "A"\ntitle = "B"', "line 2", "twice"),
        ("title = Two carts", "line 1", "in quotes"),
        ('title = "A', "line 1", "not closed"),
        ('titel = "A"', "titel", "Did you mean 'title'?"),
        ('title = "A"\n[steps]\nv = { fromula = "1" }', "steps.v.fromula", "'formula'"),
        (
            'title = "A"\n[given]\nL = { value = "1 m", maening = "" }',
            "given.L.maening",
            "'meaning'",
        ),
        ('title = "A"\n[parts.v]\nkind = "quantiy"', "parts.v.kind", "'quantity'"),
        ('title = "A"\n[parts.v]\nweight = -1', "parts.v.weight", "greater than 0"),
        ("title = 3", "title", "text in quotes"),
        ("", "title", "missing"),
        (b"PK\x03\x04\x00\x00", "", "plain text"),
        (b"#" * 1_000_001, "", "1 MB"),
        ("a = " + "[" * 5000, "", "nested"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_fault_is_named_with_its_place_and_cure(tmp_path, text, place, words):
    with pytest.raises(InputError) as caught:
        read(tmp_path, text)
    assert caught.value.place == place
    assert words in str(caught.value)
    assert "file.toml" in str(caught.value)


def test_a_real_tab_or_line_break_is_no_swallowed_backslash(tmp_path):
    text = "title = 'A'\ntext = '''Let\tme see: $a +\nu$.'''"
    assert read(tmp_path, text).text == "Let\tme see: $a +\nu$."
