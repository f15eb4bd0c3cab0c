"""What these tests download once and keep: the browser's Python, and a SCORM run-time."""

import tarfile
from io import BytesIO

import pytest

from dashpot.errors import InputError
from dashpot.generator.practice.runtime import DOWNLOADS, Download, kept_folder, obtained
from tests.conftest import missing

SCORM_AGAIN = Download(
    "https://registry.npmjs.org/scorm-again/-/scorm-again-3.4.3.tgz",
    "f182724b4614c34a616a92d7e4d8967392013c5fae74116db98a5c5a11db5edb",
)


def downloaded(wanted):
    try:
        return obtained(wanted, print)
    except InputError as error:
        return missing(error.cause)


@pytest.fixture(scope="session")
def runtime():
    for each in DOWNLOADS:
        downloaded(each)
    return kept_folder()


@pytest.fixture(scope="session")
def scorm_again():
    with tarfile.open(fileobj=BytesIO(downloaded(SCORM_AGAIN))) as archive:
        return archive.extractfile("package/dist/scorm12.min.js").read()
