"""Every command on wikis of awkward shapes, at one and at ten times the size."""

import json
import random
import shutil
from collections.abc import Callable
from pathlib import Path

from measure import Bench, Sample, medians

LIMIT = 12
ROUNDS = 3
NOUNS = [
    "pump",
    "valve",
    "boiler",
    "gate",
    "cellar",
    "filter",
    "meter",
    "sensor",
    "panel",
    "switch",
    "cable",
    "motor",
]
COMMANDS = [
    "validate",
    "search pump",
    "status",
    "agenda --offline",
    "report --output /dev/null",
    "drift",
    "run lint --dry-run",
    "run prune --dry-run",
]
Files = dict[str, str]


def prose(seed: int, sentences: int) -> str:
    chance = random.Random(seed)
    return "".join(
        f"The {' '.join(chance.sample(NOUNS, 3))} w{chance.randrange(10**6)} holds {seed}.\n\n"
        for _ in range(sentences)
    )


def pages(count: int, head: str = "", tail: str = "") -> Files:
    files = {
        f"docs/p{n}.md": f"{head.format(n=n)}# Page {n}\n\n{prose(n, 6)}{tail}"
        for n in range(count)
    }
    entries = "".join(f"- [Page {n}](p{n}.md)\n" for n in range(count))
    return files | {"docs/index.md": f"# Index\n\n{entries}"}


def dead_links(size: int) -> Files:
    return pages(300 * size, tail="See [the index](Index.md).\n")


def dead_anchors(size: int) -> Files:
    count = 200 * size
    text = "".join(f"## Part {n}\n\n[Back](#prat-{n}x)\n\n" for n in range(count))
    return {"docs/index.md": f"# Index\n\n{text}"}


def long_page(size: int) -> Files:
    return pages(1) | {"docs/index.md": f"# Index\n\n[One](P0.md)\n\n{prose(0, 2500 * size)}"}


def duplicates(size: int) -> Files:
    files = pages(200 * size)
    return files | {
        path.replace(".md", "-copy.md"): text for path, text in files.items() if "index" not in path
    }


def many_runs(size: int) -> Files:
    files = pages(200 * size)
    for n in range(200 * size):
        name = f"20260101-{n:06}-abcdef"
        entry = {
            "version": 1,
            "id": name,
            "op": "refresh",
            "time": "2026-01-01T00:00:00Z",
            "summary": "Fine",
            "changed": [],
            "confirmed": [f"p{n}.md"],
        }
        files[f"docs/_meta/journal/{name}.json"] = json.dumps(entry)
    return files


def source_globs(size: int) -> Files:
    code = {f"src/m{n}/a.py": f"LIMIT_{n} = 1\n" for n in range(100 * size)}
    return pages(100 * size, head="---\nsources: ['../src/m{n}/*.py']\n---\n") | code


SHAPES: list[Callable[[int], Files]] = [
    dead_links,
    dead_anchors,
    long_page,
    duplicates,
    many_runs,
    source_globs,
]


def build(bench: Bench, files: Files, name: str) -> Path:
    repo = bench.folder / name
    for path, text in files.items():
        (repo / path).parent.mkdir(parents=True, exist_ok=True)
        (repo / path).write_text(text)
    bench.call("git", "init", "-q", "-b", "main", cwd=repo)
    bench.commit(repo)
    bench.call(bench.groom, "init", "docs", cwd=repo)
    for source in repo.glob("src/*/a.py"):
        source.write_text(source.read_text().replace("= 1", "= 2"))
    (repo / "touched").write_text("")
    bench.commit(repo)
    bench.call("git", "gc", "-q", cwd=repo)
    return repo / "docs"


def timer(bench: Bench, wiki: Path, command: str) -> Callable[[], Sample]:
    return lambda: bench.weighed([bench.groom, "-C", wiki, *command.split()], statuses=(0, 1))


def run(bench: Bench) -> None:
    for shape in SHAPES:
        wikis = [build(bench, shape(size), f"{shape.__name__}-{size}") for size in (1, 10)]
        growth = {
            name: medians(ROUNDS, *(timer(bench, wiki, name) for wiki in wikis))
            for name in COMMANDS
        }
        time = {name: large.seconds / small.seconds for name, (small, large) in growth.items()}
        memory = {
            name: large.megabytes / small.megabytes for name, (small, large) in growth.items()
        }
        for measure, ratios in (("time", time), ("memory", memory)):
            worst = max(ratios, key=ratios.__getitem__)
            over = [f"{name} {ratio:.0f}x" for name, ratio in ratios.items() if ratio > LIMIT]
            bench.figure(
                f"ten times the {shape.__name__.replace('_', ' ')}, {measure}",
                ratios[worst],
                LIMIT,
                "x",
                ", ".join(over) or worst,
            )
        for wiki in wikis:
            shutil.rmtree(wiki.parent)
