"""Makes the real binary meet a fault at a chosen system call, through faults.c."""

import contextlib
import functools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from support.sandbox import PROJECT, Wiki

PAGES = {
    "index.md": "# Home\n\n- [Pumps](plant/pumps.md)\n- [Valves](valves.md)\n- [Notes](notes.md)\n",
    "plant/pumps.md": "# Pumps\n\nThe feed pump runs at 1450 rpm.\n",
    "valves.md": "# Valves\n\nClose them before you stop the [pumps](plant/pumps.md).\n",
    "notes.md": "# Notes\n\nThe boiler is tested each spring.\n",
}
# Adds a page in a new folder, changes two, and deletes the last one of its folder.
MOVE_PAGE = "mv plant machines && sed -i s,plant/,machines/, index.md valves.md"
MOVED = {
    path.replace("plant/", "machines/"): text.replace("plant/", "machines/")
    for path, text in PAGES.items()
}
RECORD = ".git/groom/intent"
BRANCH = ".git/refs/heads/main"
VISIBLE = ("link", "swap", "rename", "unlink")  # the calls whose effect a user can meet
USER_FILES = {"staged.txt": "staged\n", "code.txt": "edited\n", "untracked.txt": "untracked\n"}
USER_STATUS = [" M code.txt", "?? untracked.txt", "A  staged.txt"]


@functools.cache
def compiled_library():
    source = PROJECT / "tests/support/faults.c"
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "faults.so")
        command = ["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library, source, "-ldl"]
        subprocess.run(command, check=True)
        return library.read_bytes()


@contextlib.contextmanager
def naming(*where):
    """Says at which fault of a sweep a check failed."""
    try:
        yield
    except AssertionError as error:
        raise AssertionError(f"with a fault at {where}") from error


def pages_on_disk(wiki):
    """Every file in the wiki but for _meta/, so that a stray one shows."""
    names = (path.relative_to(wiki.root) for path in wiki.root.rglob("*") if path.is_file())
    return {str(name): wiki.read(name) for name in names if name.parts[0] != "_meta"}


def status(wiki):
    return sorted(wiki.git("status", "--porcelain", "--untracked-files=all").splitlines())


def git_locks(wiki):
    found = (wiki.repo / ".git").rglob("*.lock")
    return [path for path in found if "groom" not in path.relative_to(wiki.repo).parts[:2]]


class Trial:
    """One run that moves a page, in a repository where the user has work of every kind."""

    def __init__(self, box, lacks=""):
        """`lacks` names what the file system cannot do: "exchange", "links", or both."""
        self.box, self.lacks = box, lacks
        self.library = box.folder / "faults.so"
        self.library.write_bytes(compiled_library())
        self.model = box.wiki(PAGES, outside={"code.txt": "committed\n"}, name="model")
        shutil.rmtree(self.model.repo / ".git/hooks")
        self.model.git("branch", "other")
        self.model.git("gc", "-q")
        for name, text in USER_FILES.items():
            (self.model.repo / name).write_text(text)
        self.model.git("add", "staged.txt")
        self.checkpoint = self.model.head()
        self.wiki = Wiki(box, box.folder / "repo", box.folder / "repo/docs")

    def reset(self, source=None):
        """A fresh copy of the repository. Its index is dated back, as if the user had paused."""
        shutil.rmtree(self.wiki.repo, ignore_errors=True)
        shutil.copytree(source or self.model.repo, self.wiki.repo)
        os.utime(self.wiki.repo / ".git/index", (1, 1))

    def groom(self, *args, command="", **faults):
        """Runs groom with faults, each at the call with the given number: `kill`, `fail` (that
        call), `full` (the disk, from then on) or `pause` (while `command` runs in the repository).

        Returns the process and the calls, as "NAME PATH".
        """
        log = self.box.folder / "calls"
        log.write_text("")
        env = {
            "LD_PRELOAD": str(self.library),
            "ASAN_OPTIONS": self.box.env["ASAN_OPTIONS"] + ":verify_asan_link_order=0",
            "FAULT_FOLDER": str(self.wiki.repo),
            "FAULT_LOG": str(log),
            "FAULT_COMMAND": command,
            "FAULT_LACKS": self.lacks,
        } | {f"FAULT_{kind.upper()}": str(at) for kind, at in faults.items()}
        return self.wiki.groom(*args, env=env, status=None), log.read_text().splitlines()

    def run(self, **fault):
        self.reset()
        return self.groom("run", "lint", "--json", "--command", MOVE_PAGE, **fault)

    def recover(self, **fault):
        """What a consultation launches, in the foreground."""
        return self.groom("background", "--reason", "recover", **fault)

    def points(self, first, last=None, names=None):
        """The number and text of each call of a run, from the first that ends with `first` to
        the last that ends with `last`. With `names`, only calls of those kinds."""
        done, calls = self.run()
        assert done.returncode == 0, done.stdout + done.stderr
        start = next(i for i, call in enumerate(calls) if call.endswith(first))
        end = max(i for i, call in enumerate(calls) if call.endswith(last or ""))
        chosen = list(enumerate(calls, 1))[start : end + 1]
        return [(at, call) for at, call in chosen if not names or call.split()[0] in names]

    def point(self, call):
        return self.points(call)[0][0]

    def assert_tidy(self):
        assert not git_locks(self.wiki)
        assert not list((self.wiki.repo / ".git/groom").glob("intent*"))
        checked = self.box.call("git", "fsck", "--strict", "--no-dangling", cwd=self.wiki.repo)
        assert checked.stdout + checked.stderr == ""
        assert {name: (self.wiki.repo / name).read_text() for name in USER_FILES} == USER_FILES

    def assert_whole(self):
        """Checks that the run happened wholly or not at all, and says whether it did."""
        self.assert_tidy()
        assert status(self.wiki) == USER_STATUS
        landed = self.wiki.head() != self.checkpoint
        assert pages_on_disk(self.wiki) == (MOVED if landed else PAGES)
        assert len(list(self.wiki.root.glob("_meta/journal/*"))) == landed
        return landed
