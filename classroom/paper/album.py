"""The folder of pictures, which changes in the same transaction as the grades."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from dashpot.classroom.intake.hand_in import HandIn
from dashpot.classroom.paper.pages import PICTURES, Page
from dashpot.record.transaction import Stage

OURS = re.compile(rf"{PICTURES}/[0-9a-f]{{12,}}(-\w+)*\.jpg")


def pictures_of(page: Page) -> list[str]:
    return [page.picture, *(crop.picture for crop in page.crops)] if page.picture else []


class Album:
    def __init__(self, out: Path, stage: Stage) -> None:
        self.out, self.stage = out, stage
        self.present = {f"{PICTURES}/{path.name}" for path in (out / PICTURES).glob("*.jpg")}

    def has(self, page: Page) -> bool:
        return bool(page.picture) and self.present.issuperset(pictures_of(page))

    def add(self, pictures: Mapping[str, bytes]) -> None:
        for path, content in pictures.items():
            self.stage.write(path, content)
        self.present.update(pictures)

    def file_of(self, picture: str) -> Path:
        staged = self.stage.written.get(picture)
        return self.stage.area / staged if staged else self.out / picture

    def keep_only(self, hand_ins: Iterable[HandIn]) -> None:
        wanted = {path for each in hand_ins for page in each.pages for path in pictures_of(page)}
        for path in sorted(filter(OURS.fullmatch, self.present - wanted)):
            self.stage.remove(path)

    def warnings(self, hand_ins: Sequence[HandIn]) -> Iterator[str]:
        lost = defaultdict(list)
        for hand_in in hand_ins:
            for page in hand_in.pages:
                if page.picture and not self.has(page):
                    lost[hand_in.file].append(page)
        if lost:
            files = ", ".join(list(lost)[:5]) + (f" and {len(lost) - 5} more" * (len(lost) > 5))
            yield (
                f"pictures of pages are missing from {self.out / PICTURES}. "
                f"To make them again, give these files to `dashpot grade` once more: {files}"
            )
