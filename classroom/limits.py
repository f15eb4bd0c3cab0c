"""Limits on the size of input files. Each is checked before the file is processed."""

MEGABYTE = 1_000_000

FILE_BYTES = 50 * MEGABYTE  # one file handed in
TEXT_BYTES = 1 * MEGABYTE  # the text of one answer sheet
TABLE_BYTES = 20 * MEGABYTE  # a roster or a spreadsheet
WORKBOOK_BYTES = 30 * MEGABYTE  # once unpacked
WORD_BYTES = 5 * MEGABYTE  # the text of a document, with its markup
RTF_CODES = 300_000  # the formatting codes in rich text
ZIP_BYTES = 4_000 * MEGABYTE  # a zip, once unpacked
ZIP_FILES = 50_000
ZIP_LIST_BYTES = 15 * MEGABYTE  # its list of files
LARGE_ZIP_BYTES = 100 * MEGABYTE  # once unpacked
ZIP_RATIO = 200  # how many times its own size a large zip may unpack to
TABLE_ROWS = 50_000
TABLE_CELLS = 2_000_000
STUDENTS = 10_000
SCAN_BYTES = 2_000 * MEGABYTE  # a PDF or a TIFF of scanned pages, which is never read whole
SCAN_PAGES = 5_000  # in one file
PICTURE_PIXELS = 70_000_000  # a photo, or a picture in a PDF; A4 at 600 dpi has half as many
PAGE_MILLIMETRES = 4_000  # the longer side of a PDF's page; a photo saved as a PDF may claim 3 m


def megabytes(size: int) -> str:
    return f"{size / MEGABYTE:,.0f} MB"
