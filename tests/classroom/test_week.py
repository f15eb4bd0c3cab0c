"""One week on Canvas, with nothing made up but the server: real papers, forms and grader."""

import io
import re
from html import escape

import pikepdf

from tests.classroom.course import DATA, SAMPLES
from tests.classroom.test_answer_files import word_file, words
from tests.commands import assignment_file, dashpot, keys_of, results_of

IDS = [student["id"] for student in SAMPLES]


def filled(handout, answers):
    saved = io.BytesIO()
    with pikepdf.open(io.BytesIO(handout)) as pdf:
        for field in pdf.Root.AcroForm.Fields:
            field.V = answers.get(str(field.T), field.get("/V", ""))
        pdf.save(saved)
    return saved.getvalue()


def typed(sheet, answers):
    """Each answer goes on its label's line. The rest of the blank sheet is left as it is."""
    return re.sub(r"(?m)^(\d[a-z]):", lambda at: f"{at[0]} {answers[at[1]]}", sheet.decode())


def test_from_the_roster_to_posted_grades(tmp_path, canvas):
    problems = ("hanging-masses\npoints = 10", "pendulum-wall\npoints = 10\nparts = ['omega_n']")
    assignment = assignment_file(tmp_path, *problems, top="late = { percent_per_day = 10 }")
    run, roster = tmp_path / "the run", DATA / "canvas_gradebook.csv"
    dashpot("generate", assignment, "--roster", roster, "-o", run, "--no-keys", "--jobs", 1)
    dashpot("canvas", "handouts", run, canvas.url, "--send")

    keys = [
        {part["label"]: part["key"] for problem in keys_of(run)[id] for part in problem["parts"]}
        for id in IDS
    ]
    accounts = list(canvas.submissions.values())
    sent = [
        [canvas.files[id] for id in each["submission_comments"][0]["files"]] for each in accounts
    ]
    sheets = [typed(files[-1], answers) for files, answers in zip(sent, keys, strict=True)]
    no_unit = typed(sent[4][-1], keys[4] | {"2a": keys[4]["2a"].split()[0]})
    uploads = {
        0: ("handout.pdf", filled(sent[0][0], keys[0])),
        1: ("answers.docx", word_file(*map(words, sheets[1].replace("'", "\u2019").splitlines()))),
        3: ("answers.txt", sheets[2].encode()),  # the other Sam Taylor's
        4: ("answers.txt", no_unit.encode("utf-16")),
    }
    for index, upload in uploads.items():
        accounts[index]["attachments"] = [canvas.add_file(*upload)]
    accounts[1]["seconds_late"] = 4000
    accounts[2]["body"] = "".join(f"<p>{escape(line)}</p>" for line in sheets[2].splitlines())
    dashpot("canvas", "fetch", run, canvas.url)
    dashpot("grade", run, run / "canvas", "--no-feedback", "--jobs", 1)

    assert [student["score"] for student in results_of(run).values()] == [20, 18, 20, 0, 17.5, 0]
    assert "unit" in dashpot("explain", run, IDS[4], "2a")

    dashpot("override", run, IDS[4], "--part", "2a", "--score", 9)
    dashpot("penalty", run, IDS[1], 0)
    dashpot("accept", run, IDS[2])  # whose sheet the other Sam Taylor handed in too
    said = dashpot("grade", run, "--jobs", 1)
    dashpot("canvas", "grades", run, canvas.url, "--send")

    assert f"{IDS[4]}: 17.5 to 19" in said and f"{IDS[1]}: 18 to 20" in said
    assert [account["entered_score"] for account in accounts] == [20, 20, 20, None, 19, 0]
