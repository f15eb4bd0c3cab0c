"""Whose each page is, and what it holds up. The pages are made by hand, so no picture is read."""

from dataclasses import replace
from itertools import count

import pytest

from dashpot.classroom.intake.hand_in import Answer, HandIn, Origin, Received, Sheet
from dashpot.classroom.paper.pages import Crop, Page
from dashpot.classroom.scoring.jobs import sort_work
from dashpot.classroom.scoring.scorer import Scorer
from dashpot.record.decisions import Decision, Decisions
from dashpot.record.store import open_run
from tests.classroom.course import ACCELERATION, ONE, STUDENTS, THREE, TWO, frequency, make_run

LAYOUT = [["1a"], ["2a"], []]  # the third page has questions only
IDS = count()


@pytest.fixture(scope="module")
def personal(tmp_path_factory):
    late = {"percent_per_day": 0}
    return open_run(make_run(tmp_path_factory.mktemp("personal"), late=late))


@pytest.fixture(scope="module")
def lettered(tmp_path_factory):
    students = [replace(each, version="A") for each in STUDENTS]
    return open_run(make_run(tmp_path_factory.mktemp("lettered"), students, versions=("A", "B")))


def loose(**facts):
    id = f"p{next(IDS)}"
    return Page(id, 0, f"{id}.jpg", **facts)


def page(paper, number, copy=0, written=True, printing=""):
    made = loose(code=f"{paper}{printing}/{copy}", number=number, paper=paper, copy=copy)
    crops = [Crop("answer", label, f"{made.id}-1.jpg", written) for label in LAYOUT[number - 1]]
    crops += [Crop("name", "", f"{made.id}-2.jpg", True)] * (number == 1)
    return replace(made, is_aligned=True, crops=tuple(crops))


def whole(paper, copy=0, **facts):
    return [page(paper, number, copy, **facts) for number in (1, 2, 3)]


def scan(file, pages, batch=1, **facts):
    placed = tuple(replace(each, place=place) for place, each in enumerate(pages, 1))
    facts = {"sheet": Sheet(()), "holds": "pages"} | facts
    return HandIn(file, f"d{next(IDS)}", pages=placed, batch=batch, **facts)


def typed(file, answers, **facts):
    return HandIn(
        file,
        f"d{next(IDS)}",
        sheet=Sheet(tuple(map(Answer, *zip(*answers.items(), strict=True)))),
        **facts,
    )


def account(student, day):
    return Origin("blackboard", f"set_{student}", time=f"2027-02-{day}T10:00:00")


def give(page, student):
    return Decision("page", student, about=page.id)


def match(page, student):
    return Decision("copy", student, about=page.code)


class Sorted:
    def __init__(self, stored, hand_ins, *decisions, rescans=()):
        timed = [replace(each, at=f"{n:03}") for n, each in enumerate(decisions)]
        self.scorer = Scorer(stored, Decisions(timed))
        layouts = {page.code: LAYOUT for each in hand_ins for page in each.pages}
        same = {later.id: first.id for later, first in rescans}
        self.work = sort_work(self.scorer, Received(tuple(hand_ins), {}, {}, same, layouts))
        self.jobs = {job.student.id: job for job in self.work.jobs}
        self.attempts = {id: job.attempt for id, job in self.jobs.items()}
        listed = [each for each in self.work.pages if each.status != "missing"]
        assert len(listed) == sum(len(each.pages) for each in hand_ins)

    def __getitem__(self, page):
        return next(each for each in self.work.pages if each.id == page.id)

    def held(self, kind=None):
        found = ((id, each) for id, attempt in self.attempts.items() for each in attempt.leftovers)
        return {id for id, leftover in found if kind in (None, leftover.kind)}

    def box(self, student, label):
        return self.attempts[student].paper.parts[label]

    def result(self, student):
        return self.scorer(self.jobs[student])


def crop_of(page):
    return page.crops[0].picture


@pytest.mark.parametrize("name", ["scans.pdf", f"{THREE}.pdf", f"{THREE}/scans.pdf"])
def test_a_class_scan_goes_by_its_codes_whatever_it_is_called(personal, name):
    one, two, three, stray = whole(ONE), whole(TWO), whole(THREE), loose()
    done = Sorted(personal, [scan(name, [*two[::-1], stray, *one, *three])])

    assert [done.box(id, "2a").crop for id in (ONE, TWO)] == [crop_of(one[1]), crop_of(two[1])]
    assert done.attempts[TWO].paper.pages == tuple(each.picture for each in two)
    assert (done[stray].status, done[stray].is_open, done[stray].likely) == ("unknown", True, TWO)
    assert not done.attempts[THREE].paper.loose and not done.work.unused
    assert done.result(ONE).files == (name,) and not done.result(ONE).is_missing


def test_photos_that_a_camera_numbered_like_ids_go_by_their_codes(personal):
    pages, stray = [page(TWO, 1), page(THREE, 1), page(ONE, 1), page(ONE, 2)], loose()
    names = [f"IMG_{ONE}", f"IMG_{TWO}", "IMG_00457", "IMG_00458", f"IMG_{THREE}"]
    photos = [scan(f"in/{x}.jpg", [p]) for x, p in zip(names, [*pages, stray], strict=True)]
    done = Sorted(personal, photos)

    assert [done[each].student for each in (*pages, stray)] == [TWO, THREE, ONE, ONE, ""]


def test_an_unknown_page_holds_those_on_paper_or_with_nothing_until_it_is_decided(personal):
    stray, back = loose(), loose(looks_blank=True)
    files = [scan("scans.pdf", [*whole(ONE), back, stray]), typed(f"{TWO}.txt", {"1a": "0"})]

    assert Sorted(personal, files).held("page") == {ONE, THREE}
    assert not Sorted(personal, files, give(stray, "")).held()
    given = Sorted(personal, files, give(stray, TWO))
    assert not given.held() and given.attempts[TWO].paper.loose == (stray.picture,)
    assert [part.status for part in given.result(TWO).parts] == ["incorrect", "review"]
    assert (given[back].status, given[back].is_open) == ("set aside", False)


@pytest.mark.parametrize("facts", [{"file": f"{ONE}.pdf"}, {"origin": account(ONE, 12)}])
def test_another_students_page_in_an_upload_is_asked_about(personal, facts):
    other = page(TWO, 1)
    files = [replace(scan("work.pdf", [other]), **facts)]
    done = Sorted(personal, files)

    assert done[other].is_open and done.held("page") == {ONE, TWO}
    assert [each.student for each in done.work.unused] == [ONE]
    swapped = Sorted(personal, files, give(other, ONE))
    assert TWO in swapped.box(ONE, "1a").doubt and ONE in swapped.held("copies")


def test_a_missing_page_holds_only_its_untyped_parts(personal):
    files = [scan("scans.pdf", [page(ONE, 1), page(TWO, 1), *whole(THREE)[:2]])]
    done = Sorted(personal, [*files, typed(f"{TWO}.txt", {"2a": frequency(1)})])

    missing = [(each.student, each.number) for each in done.work.pages if each.status == "missing"]
    assert missing == [(ONE, 2), (ONE, 3), (TWO, 2), (TWO, 3), (THREE, 3)]
    assert done.held() == {ONE} and done.attempts[ONE].leftovers[0].parts == ("2a",)
    assert [part.status for part in done.result(ONE).parts] == ["review", "review"]
    assert [part.status for part in done.result(TWO).parts] == ["review", "correct"]


@pytest.mark.parametrize("alien", [loose(code="9", number=1), page("00999", 1)])
def test_a_foreign_page_or_a_removed_students_holds_those_who_lack_something(personal, alien):
    done = Sorted(personal, [scan("scans.pdf", [*whole(ONE), page(TWO, 1), alien])])

    assert done[alien].status == "foreign" and done.held("file") == {TWO, THREE}


def test_a_plain_rescan_changes_nothing_even_under_an_earlier_name(personal):
    first, again = whole(ONE), whole(ONE)
    files = [scan("z.pdf", first), scan("a.pdf", again, batch=2)]
    done = Sorted(personal, files, rescans=zip(again, first, strict=True))

    assert done.jobs == Sorted(personal, files[:1]).jobs
    assert (done[again[0]].status, done[again[0]].twin) == ("duplicate", first[0].picture)


def test_a_differing_scan_is_shown_until_one_is_chosen(personal):
    first, other, third = whole(ONE), page(ONE, 1), page(ONE, 1)
    files = [scan("scan.pdf", first), scan("scan.pdf", [other], batch=2)]
    done = Sorted(personal, files)

    assert done.box(ONE, "1a").others == (crop_of(other),) and done.held("page") == {ONE}
    assert (done[other].where, done[first[0]].where) == ("scan.pdf (2)", "scan.pdf (1), page 1")
    for student, counts in ((ONE, other), ("", first[0])):
        done = Sorted(personal, files, give(other, student))
        box = done.box(ONE, "1a")
        assert (box.crop, box.others, done.held()) == (crop_of(counts), (), set())
    assert Sorted(personal, [*files, scan("x.pdf", [third], 3)], give(other, ONE))[third].is_open


def test_two_printings_of_one_paper_join(personal):
    old, new = whole(ONE), whole(ONE, printing="again")
    empty = page(ONE, 1, written=False, printing="again")
    done = Sorted(personal, [scan("scans.pdf", [empty, old[0], new[1]])])

    assert [done.box(ONE, x).crop for x in ("1a", "2a")] == [crop_of(old[0]), crop_of(new[1])]
    assert not done.held()
    both = Sorted(personal, [scan("scans.pdf", [*old, *new])])
    assert both.box(ONE, "1a").others == (crop_of(new[0]),)


def test_a_page_that_cannot_be_read_costs_only_itself(personal):
    bad = Page("bad", 0, fault="the picture is damaged")
    done = Sorted(personal, [scan(f"{ONE}.pdf", [*whole(ONE), bad])])

    assert done[bad].why == bad.fault and done.held() == {ONE} and done.box(ONE, "2a").is_written


def test_a_numbered_copy_waits_for_its_student_and_brings_its_version(lettered):
    a, b = whole("version-A", 1), whole("version-B", 2)
    files = [scan("scans.pdf", [*a, *b])]

    assert Sorted(lettered, files).held("page") == {ONE, TWO, THREE}
    done = Sorted(lettered, files, match(b[0], ONE))
    assert done.jobs[ONE].paper == "version-B" and done.held("page") == {TWO, THREE}
    assert [(x.caption, x.is_open, x.names) for x in done.work.copies] == [
        ("Version A, copy 1", True, (a[0].crops[1].picture,)),
        ("Version B, copy 2", False, (b[0].crops[1].picture,)),
    ]
    assert not Sorted(lettered, files, match(b[0], ONE), match(a[0], "")).held()
    twice = Sorted(lettered, files, match(b[0], ONE), match(a[0], ONE))
    assert twice.held("copies") == {ONE} and twice.held("page") == {TWO, THREE}
    assert all(copy.is_open for copy in twice.work.copies)


def test_a_copy_is_the_uploaders_only_if_that_is_plain(lettered):
    a, b = whole("version-A", 1), whole("version-B", 2)

    def owners(*files):
        return [copy.student for copy in Sorted(lettered, files).work.copies]

    assert owners(scan(f"{ONE}.pdf", b)) == [ONE]
    assert owners(scan(f"{ONE}.pdf", [*a, *b])) == ["", ""]
    assert owners(scan(f"{ONE}.pdf", a[:1]), scan(f"{TWO}.pdf", a[1:])) == [""]
    assert owners(scan(f"IMG_{ONE}.jpg", a[:1]), scan("IMG_00124.jpg", a[1:2])) == [""]


def test_a_copy_that_was_printed_twice_is_split_page_by_page(lettered):
    mine, theirs = whole("version-A", 1)[:2], whole("version-A", 1)[:2]
    files = [scan("scans.pdf", [mine[0], theirs[1], theirs[0], mine[1]])]
    decisions = [match(mine[0], ONE), give(theirs[0], TWO), give(mine[1], ONE)]

    assert Sorted(lettered, files, decisions[0]).held("page") == {ONE, TWO, THREE}
    halfway = Sorted(lettered, files, *decisions)
    assert (halfway[theirs[1]].is_open, halfway[theirs[1]].likely) == (True, TWO)
    done = Sorted(lettered, files, *decisions, give(theirs[1], TWO))
    assert [done.box(id, "2a").crop for id in (ONE, TWO)] == [crop_of(mine[1]), crop_of(theirs[1])]
    assert not done.held()


def test_pages_of_an_unnumbered_copy_are_the_uploaders_or_are_placed_singly(lettered):
    own, stack = whole("version-B"), [page("version-B", 1) for _ in range(3)]
    files = [scan(f"{ONE}.pdf", own), scan(f"exam/{THREE}.pdf", stack)]
    done = Sorted(lettered, files, give(stack[0], TWO))

    assert done.jobs[ONE].paper == done.jobs[TWO].paper == "version-B"
    assert done.box(TWO, "1a").crop == crop_of(stack[0])
    assert [done[each].is_open for each in stack] == [False, True, True]
    assert Sorted(lettered, files, give(stack[0], TWO), give(stack[1], TWO))[stack[0]].is_open


def test_equal_pages_from_two_students_are_decided_apart(lettered):
    unwritten = page("version-A", 1, written=False)
    files = [scan(f"{id}.pdf", [unwritten]) for id in (ONE, TWO)]
    done = Sorted(lettered, files, give(unwritten, ""))

    assert [bool(done.attempts[id].paper.pages) for id in (ONE, TWO)] == [False, True]


def test_a_later_upload_replaces_an_earlier_one_and_is_late(personal):
    first, second = whole(ONE), [page(ONE, 1), page(ONE, 2, written=False)]
    files = [
        scan("1.pdf", first, origin=account(ONE, 12)),
        scan("2.pdf", second, origin=account(ONE, 14)),
    ]
    done = Sorted(personal, files)

    assert done.box(ONE, "1a").crop == crop_of(second[0]) and done.result(ONE).late
    assert "answers 2a" in done.attempts[ONE].leftovers[0].why
    assert [each.file for each in done.work.unused] == ["1.pdf"]
    chosen = Decision("owner", ONE, about="1.pdf", judged=files[0].digest, seen=(files[1].digest,))
    done = Sorted(personal, files, chosen)
    assert done.box(ONE, "2a").is_written and not done.result(ONE).late and not done.held()


def test_typed_answers_join_a_scan_that_came_as_another_attempt(personal):
    files = [
        typed("a.txt", {"1a": ACCELERATION}, origin=account(ONE, 11)),
        scan("b.pdf", [page(ONE, 2)], origin=account(ONE, 12)),
    ]
    result = Sorted(personal, files).result(ONE)

    assert [part.status for part in result.parts] == ["correct", "review"]
    assert result.files == ("a.txt", "b.pdf") and result.submitted.startswith("2027-02-12")
