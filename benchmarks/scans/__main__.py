"""How well degraded pages are read, and at what cost: `python -m benchmarks.scans`."""

from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import process_time

from PIL import Image, ImageChops, ImageFilter, ImageOps

from benchmarks.scans.degrading import as_pdf, copier
from benchmarks.scans.trials import Trial, drawn, plain_reading, trials, written
from dashpot.classroom.paper.scanning.comparing import same_writing
from dashpot.classroom.paper.scanning.reading import read_page
from dashpot.generator.assignment.file import read_assignment
from dashpot.generator.papers import writer
from dashpot.generator.papers.job import Addressee, PaperJob
from dashpot.generator.papers.printing import add_codes
from tests.commands import assignment_file, dashpot

PROBLEMS = ('hanging-masses\nmanual = ["fbd"]', "pendulum-wall", "treble-control")
EXAMPLE = Path(__file__).parents[2] / "examples/problem-set.toml"


def printed_runs(folder: Path) -> list[Path]:
    tops = {"exam": 'mode = "exam"\nversions = 3', "homework": 'paper = "a4"'}
    for name, top in tops.items():
        assignment = assignment_file(folder, *PROBLEMS, top=top, name=f"{name}.toml")
        dashpot("generate", assignment, "--count", 6, "--no-keys", "-o", folder / name)
        dashpot("print", folder / name)
    return [folder / name for name in tops]


def show_reading(done: list[Trial]) -> None:
    print(
        "| pages | placed | wrongly | CPU a page | pictures a page | crop error, median / worst |"
    )
    for name in ("copier", "phone", "all"):
        some = [each for each in done if name in (each.device, "all")]
        errors = [each.crop_error for each in some if each.crop_error]
        print(
            f"| {len(some)} {name} | {sum(each.is_placed for each in some)} "
            f"| {sum(each.is_misplaced for each in some)} "
            f"| {mean(each.seconds for each in some):.3f} s "
            f"| {mean(each.picture_bytes for each in some) / 1000:.0f} kB "
            f"| {median(errors):.1f} / {max(errors):.1f} mm |"
        )
    start = process_time()
    found = sum(plain_reading(each.scan) for each in done)
    print(f"| baseline: codes alone | {found} | | {(process_time() - start) / len(done):.3f} s |")
    boxes = Counter(box for each in done for box in each.boxes)
    print("\n| a box with | called written | called empty |")
    for holds in sorted({holds for holds, _ in boxes}):
        print(f"| {holds} | {boxes[holds, True]} | {boxes[holds, False]} |")


def show_traps(run: Path, count: int, seed: int, harshness: float) -> None:
    """Second scans of a page, and blank backs through which the front shows."""

    def picture(image: Image.Image, rng: Random) -> bytes | None:
        read = read_page(as_pdf([copier(image, rng, harshness, tears=False)]), 1, run)
        return read.pictures[read.pages[0].picture] if read.pages[0].is_aligned else None

    tally: Counter[str] = Counter()
    for index in range(count):
        rng = Random(f"{seed} trap {index}")
        while not (sheet := drawn(run, rng)).boxes:
            pass
        written(sheet, rng)
        first, again = picture(sheet.image, rng), picture(sheet.image, rng)
        sheet.fill(rng.choice(sheet.boxes), "1", seed="added")
        changed = picture(sheet.image, rng)
        tally["rescans called the same"] += bool(first and again and same_writing(first, again))
        is_missed = bool(first and changed and same_writing(first, changed))
        tally["pages with one digit added called the same"] += is_missed
        through = ImageOps.mirror(sheet.image).filter(ImageFilter.GaussianBlur(0.1 * sheet.scale))
        back = ImageChops.blend(Image.new("L", through.size, 255), through, 0.1)
        (page, *_) = read_page(as_pdf([copier(back, rng, harshness, tears=False)]), 1, run).pages
        tally["backs given a code"] += bool(page.code)
        tally["backs called blank"] += page.looks_blank
    print(*(f"{number} of {count} {name}" for name, number in tally.items()), sep="\n")


def show_stamping(count: int = 12) -> None:
    spent = []

    def timed(paper: writer.WrittenPaper) -> None:
        start = process_time()
        add_codes(paper)
        spent.append(process_time() - start)

    writer.add_codes = timed
    papers = writer.PaperWriter(PaperJob(read_assignment(EXAMPLE), EXAMPLE, keys=False))
    papers.write([Addressee("first", "first")])
    start = process_time()
    papers.write([Addressee(str(each), str(each)) for each in range(count)])
    whole = (process_time() - start) / count
    print(f"Stamping takes {mean(spent[1:]) * 1000:.1f} ms of a handout's {whole * 1000:.0f} ms.")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=200)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--harshness", type=float, default=1)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        runs = printed_runs(Path(folder))
        show_reading(list(trials(runs, options.pages, options.seed, options.harshness)))
        print(flush=True)
        show_traps(runs[0], options.pages // 10, options.seed, options.harshness)
    show_stamping()


if __name__ == "__main__":
    main()
