"""A private HOME in which to run the real binary, and wikis in real git repositories."""

import contextlib
import json
import os
import signal
import subprocess
import time
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
GROOM = Path(os.environ.get("GROOM_BINARY", PROJECT / "build/bin/groom"))
SANITIZER_EXIT = 99


def page(title, body="", **fields):
    """A page that satisfies the GROOM schema. A field set to None is left out."""
    fields = {
        "title": title,
        "summary": f"About {title}.",
        "tags": "[test]",
        "updated": "2026-01-05",
        "confidence": "established",
    } | fields
    head = "".join(f"{key}: {value}\n" for key, value in fields.items() if value is not None)
    return f"---\n{head}---\n\n# {title}\n\n{body}"


def write_files(folder, files):
    """Writes {path: text or bytes} exactly as given."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def wait_until(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return value


def describe_process(pid):
    """Its name, state, parent and command line, for the report of a process that does not end."""
    try:
        stat, words = (Path(f"/proc/{pid}", name).read_bytes() for name in ("stat", "cmdline"))
    except OSError:
        return f"{pid} has just ended"
    return os.fsdecode(b" ".join(stat.split()[:4] + words.split(b"\0")))


def environments():
    """{pid: environment} of each running program. It is empty in the middle of an exec."""
    found = {}
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError):
            os.readlink(f"/proc/{pid}/exe")  # which kernel threads and zombies lack
            with open(f"/proc/{pid}/environ", "rb", buffering=0) as file:
                found[int(pid)] = file.read()
    return found


class Sandbox:
    """An environment that holds nothing of the machine's. Launching starts turned off."""

    def __init__(self, folder):
        self.folder = folder
        self.kept = contextlib.ExitStack()
        self.home = folder / "home"
        self.marker = f"HOME={self.home}\0".encode()
        self.reports = folder / "sanitizer"
        for path in (self.home, self.reports, folder / "tmp"):
            path.mkdir()
        sanitizer = f"exitcode={SANITIZER_EXIT}:log_path={self.reports}/report"
        self.env = {
            "HOME": str(self.home),
            "TMPDIR": str(folder / "tmp"),
            "PATH": f"{GROOM.parent}:/usr/bin:/bin",
            "LANG": "C.UTF-8",
            "TZ": "UTC",
            "GIT_CONFIG_NOSYSTEM": "1",
            "GROOM_BACKGROUND": "0",
            "ASAN_OPTIONS": sanitizer,
            "UBSAN_OPTIONS": sanitizer + ":print_stacktrace=1",
        }
        identity = "[user]\nname = Test\nemail = test@example.com\n"
        quiet = "[init]\ndefaultBranch = main\n[gc]\nauto = 0\n[maintenance]\nauto = false\n"
        (self.home / ".gitconfig").write_text(identity + quiet)

    def keep(self, resource):
        """Enters a context manager, such as a server, for as long as the test lasts."""
        return self.kept.enter_context(resource)

    def allow_launching(self):
        self.env.pop("GROOM_BACKGROUND", None)

    def settings(self, text):
        write_files(self.home, {".config/groom/config.yaml": text})

    def call(self, *argv, cwd=None, env=None, stdin="", status=0, timeout=300):
        """Runs a program and checks its exit status, unless `status` is None."""
        done = subprocess.run(
            [str(word) for word in argv],
            cwd=cwd or self.folder,
            env=self.env | (env or {}),
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=timeout,
        )
        assert status in (None, done.returncode), (
            f"{argv} exited with {done.returncode}\n{done.stdout}\n{done.stderr}"
        )
        return done

    def groom(self, *args, **options):
        return self.call(GROOM, *args, **options)

    def folder_of(self, files, name="plain"):
        """A folder of pages, outside git and not initialised."""
        root = self.folder / name
        root.mkdir(parents=True)
        write_files(root, files)
        return Wiki(self, root, root)

    def wiki(self, files, config="", prefix="docs", outside=None, name="repo", init=True):
        """A repository with `files` committed under `prefix`, and `outside` at its root.

        `config` is added to _meta/config.yaml, and None leaves that file out. With `init`,
        `groom init` then opts the clone in.
        """
        repo = self.folder / name
        wiki = Wiki(self, repo, repo / prefix)
        wiki.root.mkdir(parents=True)
        write_files(repo, outside or {})
        if config is not None:
            wiki.write({"_meta/config.yaml": "version: 1\n" + config})
        wiki.write(files)
        wiki.git("init", "-q")
        wiki.commit("Add the wiki")
        if init:
            self.groom("init", wiki.root)
        return wiki

    def processes(self):
        """The live processes that were started from this sandbox."""
        return [pid for pid, environment in environments().items() if self.marker in environment]

    def settle(self, seconds=120):
        """Waits until every background run has ended."""

        def idle():
            # One look misses a process that is in the middle of an exec, or of a fork and an exit.
            seen = environments().values()
            if any(self.marker in environment for environment in seen):
                return False
            if not all(seen):
                time.sleep(0.02)
            return not self.processes()

        try:
            wait_until(idle, "background processes to end", seconds)
        except AssertionError as error:
            error.add_note("\n".join(map(describe_process, self.processes())))
            raise

    def kill_all(self):
        for pid in self.processes():
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    def close(self):
        try:
            self.settle(30)
        finally:
            self.kept.close()
            self.kill_all()
        reports = [path.read_text(errors="replace") for path in self.reports.iterdir()]
        assert not reports, "\n".join(reports)


class Wiki:
    def __init__(self, box, repo, root):
        self.box, self.repo, self.root = box, repo, root

    def groom(self, *args, **options):
        return self.box.groom("-C", self.root, *args, **options)

    def json(self, command, *args, **options):
        return json.loads(self.groom(command, "--json", *args, **options).stdout)

    def findings(self, *args):
        """What `validate` reports, as (rule, path, subject)."""
        found = self.json("validate", *args, status=None)["findings"]
        return [(item["rule"], item["path"], item["subject"]) for item in found]

    def run(self, op, command=None, *args, **options):
        """One run, by the built-in maintainer or a shell command. Returns the RUN object."""
        maintainer = ["--command", command] if command else []
        return self.json("run", op, *maintainer, *args, **({"status": None} | options))

    def runs(self):
        return self.json("log")["runs"]

    def git(self, *args, **options):
        return self.box.call("git", *args, cwd=self.repo, **options).stdout.rstrip("\n")

    def commit(self, message="Edit"):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)

    def head(self):
        return self.git("rev-parse", "HEAD")

    def write(self, files):
        write_files(self.root, files)

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def state(self):
        """The branch, the index and every byte of the work tree, for comparing."""
        files = {
            str(path.relative_to(self.repo)): path.read_bytes()
            for path in self.repo.rglob("*")
            if path.is_file() and ".git" not in path.relative_to(self.repo).parts
        }
        return self.head(), self.git("ls-files", "--stage"), files
