"""`drift` on a generated history of 10,000 commits, against `git log -p`."""

import random
import shutil
import subprocess

from measure import Argv, Bench, Sample, medians

COMMITS = 10_000
FILES = 500
FUNCTIONS = 40


def function(name: str) -> str:
    return f"def {name}(job, options):\n    value = job.get('{name}')\n    return value\n\n"


def history() -> bytes:
    """For `git fast-import`. Each commit renames one function in each of three files."""
    chance = random.Random(1)
    names = [[f"handle_{file}_{n}" for n in range(FUNCTIONS)] for file in range(FILES)]
    stream = []

    def put(path: str, text: str) -> None:
        stream.append(f"M 644 inline {path}\ndata {len(text)}\n{text}\n")

    for number in range(COMMITS):
        stream.append(
            f"commit refs/heads/main\ncommitter B <b@example.com> {10**9 + number} +0000\n"
            "data 5\nEdit\n\n"
        )
        for file in chance.sample(range(FILES), 3) if number else range(FILES):
            if number:
                names[file][chance.randrange(FUNCTIONS)] = f"handle_{file}_v{number}"
            elif file % 5 == 0:
                put(
                    f"docs/m{file}.md",
                    f"# M{file}\n\n" + "".join(f"Call `{name}()`.\n" for name in names[file][:5]),
                )
            put(f"src/p{file % 20}/m{file}.py", "".join(map(function, names[file])))
    return "".join(stream).encode()


def run(bench: Bench) -> None:
    repo = bench.folder / "history"
    bench.call("git", "init", "-q", "-b", "main", repo)
    subprocess.run(
        ["git", "fast-import", "--quiet"], input=history(), cwd=repo, env=bench.env, check=True
    )
    bench.call("git", "repack", "-adfq", cwd=repo)
    bench.call("git", "checkout", "-q", "main", cwd=repo)
    drift: Argv = [bench.groom, "-C", repo / "docs", "drift"]

    def first() -> Sample:
        shutil.rmtree(repo / ".git/groom", ignore_errors=True)
        return bench.weighed(drift)

    def after_a_commit() -> Sample:
        with (repo / "src/p0/m0.py").open("a") as source:
            source.write("# more\n")
        bench.commit(repo)
        return bench.once(drift)

    log, whole, step = medians(
        3,
        lambda: bench.once(["git", "-C", repo, "log", "-p", "--first-parent"]),
        first,
        after_a_commit,
    )
    assert "code.gone" in bench.call(*drift)
    bench.ratio("first drift on 10,000 commits / git log -p", whole, log, 2)
    bench.figure("its memory", whole.megabytes, 300, "MB")
    bench.ratio("drift after one more commit / the first", step, whole, 0.05)
