"""Joins many PDFs into one for printing."""

from collections.abc import Iterable
from contextlib import ExitStack
from io import BytesIO
from itertools import islice
from pathlib import Path

import pikepdf

__all__ = ["join_for_print"]

# A source stays in memory until its pages are written, so they are joined a few at a time.
AT_ONCE = 50
PRINTED_KEYS = ("/Type", "/Parent", "/MediaBox", "/CropBox", "/Resources", "/Contents", "/Group")


def join_for_print(pdfs: Iterable[bytes | Path]) -> bytes:
    """One PDF for duplex printing, each source on a new sheet, without fields or tags."""
    remaining = iter(pdfs)
    bundles = []
    while some := list(islice(remaining, AT_ONCE)):
        bundles.append(_join(some))
    return bundles[0] if len(bundles) == 1 else _join(bundles)


def saved(pdf: pikepdf.Pdf) -> bytes:
    output = BytesIO()
    pdf.save(
        output,
        deterministic_id=True,
        fix_metadata_version=False,
        stream_decode_level=pikepdf.StreamDecodeLevel.none,
        object_stream_mode=pikepdf.ObjectStreamMode.disable,
    )
    return output.getvalue()


def _join(pdfs: Iterable[bytes | Path]) -> bytes:
    with pikepdf.new() as joined, ExitStack() as sources:
        for pdf in pdfs:
            data = pdf if isinstance(pdf, bytes) else pdf.read_bytes()
            source = sources.enter_context(pikepdf.open(BytesIO(data)))
            for page in source.pages:
                for key in set(page.obj.keys()).difference(PRINTED_KEYS):
                    del page.obj[key]
            if len(source.pages) % 2:
                last = pikepdf.Rectangle(source.pages[-1].mediabox)
                source.add_blank_page(page_size=(last.width, last.height))
            joined.pages.extend(source.pages)
        joined.Root.ViewerPreferences = pikepdf.Dictionary(
            Duplex=pikepdf.Name.DuplexFlipLongEdge, PrintScaling=pikepdf.Name("/None")
        )
        return saved(joined)
