import collections
import itertools
import os
import shutil

import pytest
from support import sweeps
from support.sandbox import Sandbox

MEMORY_FOLDER = "/dev/shm"
AMPLE_BYTES = 2 << 30

# `make test-sanitized` runs the files that have one of these words in their name, and any other
# test with the mark `sanitized`. Of one test's cases it takes a sample; `make test-long` takes all.
SANITIZED_STEP = 4
SANITIZED_WORDS = {
    *("parse", "parser", "parsing", "markdown", "frontmatter", "config", "unreadable", "limits"),
    *("forms", "includes", "hook", "mcp", "variants"),
    *("gate", "facts", "validate", "canaries"),
    "search",
    "publish",
}
CASE_NUMBERS = collections.defaultdict(itertools.count)


def memory_has_room():
    if not os.access(MEMORY_FOLDER, os.W_OK):
        return False
    memory = os.statvfs(MEMORY_FOLDER)
    return not memory.f_flag & os.ST_NOEXEC and memory.f_bavail * memory.f_frsize >= AMPLE_BYTES


def pytest_configure():
    """Tests take a third of the time in memory. The long run stays on a disk, as users do."""
    if not sweeps.FULL and memory_has_room():
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", MEMORY_FOLDER)


def pytest_itemcollected(item):
    case = next(CASE_NUMBERS[item.path, item.originalname])
    is_sampled = case % SANITIZED_STEP == 0 and not item.get_closest_marker("heavy")
    if is_sampled and SANITIZED_WORDS.intersection(item.path.stem.split("_")):
        item.add_marker("sanitized")


@pytest.fixture(scope="session", autouse=True)
def keep_files_only_after_a_failure(request, tmp_path_factory):
    yield
    if not request.session.testsfailed:
        shutil.rmtree(tmp_path_factory.getbasetemp(), ignore_errors=True)


@pytest.fixture
def box(tmp_path):
    sandbox = Sandbox(tmp_path)
    yield sandbox
    sandbox.close()
