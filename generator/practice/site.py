"""Builds a practice site, and writes it as a folder or a SCORM package."""

import gzip
import json
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from dashpot.documents import templating
from dashpot.documents.html import STYLE, to_html
from dashpot.documents.html.scripts import script_data
from dashpot.documents.tree import Bullets, Document
from dashpot.errors import InputError
from dashpot.generator.assignment.file import Assignment
from dashpot.generator.papers.drafting import Drafter, issued
from dashpot.generator.papers.handout import TYPING_GUIDE
from dashpot.generator.practice.exposure import cautions, exposures, graded_variants
from dashpot.generator.practice.scorm import manifest
from dashpot.generator.practice.variants import (
    practice_drafter,
    practice_variants,
    question_data,
    solutions_data,
    variant_id,
)
from dashpot.generator.sheets.editors import joined_scripts, page_script
from dashpot.problems.structures.random_structure import RandomStructure
from dashpot.record.archives import MANIFEST, is_course_package, zip_bytes
from dashpot.record.store import RUN_FILE, StoredRun
from dashpot.record.transaction import LOCK, staged, write_atomically
from dashpot.record.workers import Progress

PAGE, FILES, PACKAGE = "index.html", "files", "scorm.zip"
SCRIPTS = ("packed", "files", "grader", "progress", "scorm", "verdicts", "variant", "practice")
SECONDS_PER_PART = 30  # after which the browser gives an answer up
GUIDE = Bullets(
    (
        "Answer a part and press Check. If it is wrong you get a hint, and may ask for the cause. "
        "Try as often as you like.",
        "A part that follows rightly from your own earlier mistake counts as right.",
        "Once you have opened a part's worked solution, changing that answer adds no points. "
        "Each problem keeps the score of your best variant.",
        "Use the symbols of the problem; any equal form is right. Give numbers to four figures, "
        "with their units.",
    )
)


@dataclass
class Site:
    files: dict[str, bytes] = field(default_factory=dict)
    problems: list[dict[str, object]] = field(default_factory=list)
    counts: list[int] = field(default_factory=list)  # of each problem's variants
    warnings: list[str] = field(default_factory=list)

    def add(self, name: str, content: bytes) -> str:
        """Pack a file as a script, and give its path. That changes with it, so no copy is stale."""
        path = f"{FILES}/{name}-{sha256(content).hexdigest()[:12]}.js"
        packed = b64encode(gzip.compress(content, compresslevel=6, mtime=0))
        self.files[path] = b'document.currentScript.packed="%s";\n' % packed
        return path


def practice_site(
    drafter: Drafter,
    count: int,
    runtime: Mapping[str, bytes],
    scorm: bool,
    run: StoredRun | None,
    progress: Progress,
) -> Site:
    assignment, public = drafter.assignment, practice_drafter(drafter)
    site = Site(warnings=list(cautions(drafter, run)))
    for number, problem in enumerate(drafter.problems, start=1):
        graded, is_known = graded_variants(drafter, number, run)
        shown, variants = [], []
        for variant in practice_variants(public, number, count, graded if is_known else ()):
            shown.append(record := issued(variant))
            data = {
                "question": question_data(public.assignment, variant, record),
                "solutions": solutions_data(variant),
            }
            paths = {name: site.add(name, json.dumps(each).encode()) for name, each in data.items()}
            variants.append({"id": variant_id(variant, record), **paths})
            progress((number - 1) * count + len(shown), len(drafter.problems) * count)
        progress(number * count, len(drafter.problems) * count)
        site.warnings += exposures(number, graded, shown)
        site.counts.append(len(variants))
        site.problems.append(
            {
                "id": sha256(shown[0].ref.encode()).hexdigest()[:6],  # SCORM has little room
                "title": shown[0].title,
                "points": sum(part.points for part in shown[0].parts if not part.manual),
                "isRandom": isinstance(problem, RandomStructure),
                "variants": variants,
            }
        )
    paths = {name: site.add(name, content) for name, content in runtime.items()}
    site.files[PAGE] = _page(assignment, site, paths, scorm).encode()
    site.files["NOTICE.txt"] = templating.asset("practice", "NOTICE.txt").encode()
    if scorm:
        site.files[MANIFEST] = manifest(assignment, site.files)
    return site


def _page(assignment: Assignment, site: Site, runtime: Mapping[str, str], scorm: bool) -> str:
    data = {
        "id": assignment.id,
        "scorm": scorm,
        "problems": site.problems,
        "runtime": runtime,
        "worker": joined_scripts("practice", ("packed", "worker")),
        "secondsPerPart": SECONDS_PER_PART,
    }
    styles = (templating.asset(name, f"{name}.css") for name in ("sheet", "practice"))
    document = Document(assignment.title, (), course=assignment.course, subtitle="Practice")
    return templating.template("practice", "practice").render(
        document=document,
        heading=templating.template("html", "heading").render(document=document),
        guide=to_html([GUIDE, *TYPING_GUIDE.blocks[1:]]),
        scorm=scorm,
        style=STYLE + "".join(styles),
        data=script_data(data),
        script=page_script(joined_scripts("practice", SCRIPTS)),
    )


def _is_zip(out: Path) -> bool:
    return out.suffix.lower() == ".zip" and not out.is_dir()


def check_destination(out: Path, assignment_file: Path, scorm: bool) -> None:
    """Refuse to write over anything but practice, or where the site could not be published."""
    if not _is_zip(out):
        _check_folder(out, assignment_file)
    elif not scorm:
        cure = "Add --scorm for a package, or give -o a folder."
        raise InputError("", "a site is a folder, and not a zip", cure, str(out))
    elif out.exists() and not is_course_package(out):
        cause = "this file exists, and is not a SCORM package"
        raise InputError("", cause, "Give -o another name.", str(out))


def _check_folder(folder: Path, assignment_file: Path) -> None:
    if folder.exists() and not folder.is_dir():
        cause = "this is a file, and the site is a folder"
    elif assignment_file.resolve().is_relative_to(folder.resolve()):
        cause = "this folder holds the assignment, whose seed would be published with the site"
    elif any(folder.glob(f"**/{RUN_FILE}")):
        cause = "this folder holds a run, whose keys would be published with the site"
    elif (folder / PAGE).exists() and not any(folder.glob(f"{FILES}/dashpot.zip-*.js")):
        cause = "this folder holds another site, whose index.html would be written over"
    else:
        return
    raise InputError("", cause, "Give -o a new folder.", str(folder))


def write_site(site: Site, out: Path) -> None:
    """Write the package alone if `out` is a zip, and else the whole folder."""
    if _is_zip(out):
        write_atomically(out, zip_bytes(site.files))
    else:
        _write_folder(site, out)


def _write_folder(site: Site, folder: Path) -> None:
    """Earlier variants are removed, since they may have been withdrawn."""
    with staged(folder) as stage:
        for path in folder.glob(f"{FILES}/*-{'[0-9a-f]' * 12}.js"):
            stage.remove(f"{FILES}/{path.name}")
        for name in (MANIFEST, PACKAGE):
            stage.remove(name)
        for name, content in site.files.items():
            stage.write(name, content)
        if MANIFEST in site.files:
            stage.write(PACKAGE, zip_bytes(site.files))
    (folder / LOCK).unlink(missing_ok=True)
