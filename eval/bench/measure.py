"""Timing and test wikis for the benchmarks. Every figure is a ratio to a peer in the same run."""

import os
import shutil
import statistics
import subprocess
import sys
import tarfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
SHARED = Path(os.environ.get("GROOM_TEST_DATA", PROJECT.parent / "shared"))
Argv = Sequence[str | Path]


@dataclass
class Sample:
    seconds: float
    megabytes: float


@dataclass
class Bench:
    groom: Path
    folder: Path
    missed: list[str] = field(default_factory=list)

    @property
    def env(self) -> dict[str, str]:
        tools = PROJECT / "build/tools/conda/bin"
        return {
            "HOME": str(self.folder),
            "PATH": f"{self.groom.parent}:/usr/bin:/bin:{tools}:{os.environ['PATH']}",
            "GROOM_BACKGROUND": "0",
            "GIT_CONFIG_NOSYSTEM": "1",
        }

    def call(self, *argv: str | Path, cwd: Path | None = None) -> str:
        return subprocess.check_output(argv, cwd=cwd, env=self.env, text=True)

    def commit(self, repo: Path) -> None:
        self.call("git", "add", "-A", cwd=repo)
        options = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"]
        self.call("git", *options, "commit", "-qm", "Edit", cwd=repo)

    def playbook(self, copies: int) -> Path:
        """The playbook wiki, or that many copies of it as one wiki, committed and initialised."""
        repo = self.folder / f"playbook-{copies}"
        if repo.exists():
            return repo / "docs"
        if not (SHARED / "wikis/playbook.tar.gz").exists():
            sys.exit("bench: needs wikis/playbook.tar.gz in the folder that GROOM_TEST_DATA names")
        with tarfile.open(SHARED / "wikis/playbook.tar.gz") as archive:
            archive.extractall(self.folder)
        (self.folder / "playbook").rename(repo)
        if copies > 1:
            original = (repo / "docs").rename(repo / "original")
            for number in range(copies):
                shutil.copytree(original, repo / f"docs/part{number:02}")
            shutil.rmtree(original)
        self.call("git", "init", "-q", "-b", "main", cwd=repo)
        self.commit(repo)
        self.call("git", "gc", "-q", cwd=repo)
        self.call(self.groom, "init", "docs", cwd=repo)
        return repo / "docs"

    def once(
        self,
        argv: Argv,
        env: dict[str, str] | None = None,
        stdin: Path | None = None,
        statuses: Sequence[int] = (0,),
    ) -> Sample:
        """Times one whole process, which must exit with one of `statuses`."""
        environment = self.env | (env or {})
        program = shutil.which(argv[0], path=environment["PATH"])
        assert program, f"{argv[0]} is not installed"
        actions = [
            (os.POSIX_SPAWN_OPEN, 0, str(stdin or os.devnull), os.O_RDONLY, 0),
            (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
            (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0),
        ]
        words = [str(word) for word in argv]
        start = time.perf_counter()
        pid = os.posix_spawn(program, words, environment, file_actions=actions)
        _, status, usage = os.wait4(pid, 0)
        seconds = time.perf_counter() - start
        assert os.waitstatus_to_exitcode(status) in statuses, f"{words} ended with {status}"
        return Sample(seconds, usage.ru_maxrss / 1024)

    def weighed(self, argv: Argv, statuses: Sequence[int] = (0,)) -> Sample:
        """Through GNU time, since a child of this process starts with its parent's peak memory."""
        report = self.folder / "peak"
        sample = self.once(["time", "-q", "-o", report, "-f", "%M", *argv], statuses=statuses)
        return Sample(sample.seconds, int(report.read_text()) / 1024)

    def ratio(self, name: str, ours: Sample, peer: Sample, limit: float) -> None:
        detail = f"{ours.seconds * 1000:.2f} ms against {peer.seconds * 1000:.2f} ms"
        self.figure(name, ours.seconds / peer.seconds, limit, "x", detail)

    def figure(self, name: str, value: float, limit: float, unit: str, detail: str = "") -> None:
        verdict = "ok" if value <= limit else "MISSED"
        print(f"{name:<52}{value:>8.2f} {unit:<3} limit {limit:<5g}{verdict:<8}{detail}")
        if value > limit:
            self.missed.append(name)


def medians(rounds: int, *contenders: Callable[[], Sample]) -> list[Sample]:
    """Runs the contenders in turn, so that they share the machine's noise, after one warm-up."""
    table = [[contender() for contender in contenders] for _ in range(rounds + 1)][1:]
    return [
        Sample(statistics.median(s.seconds for s in column), max(s.megabytes for s in column))
        for column in zip(*table, strict=True)
    ]
