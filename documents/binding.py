"""Joins many PDFs into one for printing."""

from collections.abc import Iterable
from contextlib import ExitStack
from io import BytesIO
from itertools import chain, islice, repeat
from pathlib import Path

import pikepdf

from dashpot.documents.stamps import Stamper, restamp

__all__ = ["join_for_print"]

# A source stays in memory until its pages are written, so they are joined a few at a time.
AT_ONCE = 50
PRINTED_KEYS = ("/Type", "/Parent", "/MediaBox", "/CropBox", "/Resources", "/Contents", "/Group")


def join_for_print(pdfs: Iterable[bytes | Path], stampers: Iterable[Stamper | None] = ()) -> bytes:
    """One PDF for duplex printing, each source on a new sheet, without fields or tags.

    A source that has a stamper is stamped again, and so is the blank page that pads it.
    """
    remaining = zip(pdfs, chain(stampers, repeat(None)), strict=False)
    bundles = []
    while some := list(islice(remaining, AT_ONCE)):
        bundles.append(_join(some))
    return bundles[0] if len(bundles) == 1 else _join((bundle, None) for bundle in bundles)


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


def _join(pdfs: Iterable[tuple[bytes | Path, Stamper | None]]) -> bytes:
    with pikepdf.new() as joined, ExitStack() as sources:
        for pdf, stamper in pdfs:
            data = pdf if isinstance(pdf, bytes) else pdf.read_bytes()
            source = sources.enter_context(pikepdf.open(BytesIO(data)))
            for page in source.pages:
                for key in set(page.obj.keys()).difference(PRINTED_KEYS):
                    del page.obj[key]
            if len(source.pages) % 2:
                last = pikepdf.Rectangle(source.pages[-1].mediabox)
                source.add_blank_page(page_size=(last.width, last.height))
            if stamper:
                restamp(source, stamper)
            joined.pages.extend(source.pages)
        joined.Root.ViewerPreferences = pikepdf.Dictionary(
            Duplex=pikepdf.Name.DuplexFlipLongEdge, PrintScaling=pikepdf.Name("/None")
        )
        return saved(joined)
