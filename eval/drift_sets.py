"""Scores `groom drift` and `groom check` on the labelled sets of dead references and co-changes.

Usage: drift_sets.py GROOM SETS CLONES [labelled|fixed|cochanged|quiet]...
SETS holds the .jsonl files, and CLONES a full clone of each repository, named OWNER+NAME.
The clones are checked out to other commits, and nothing in them is run.
"""

import itertools
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Row = dict[str, Any]
QUIET_COMMITS = 30


def git(clone: Path, *args: str) -> str:
    done = subprocess.run(["git", "-C", clone, *args], capture_output=True, text=True, check=False)
    if done.returncode:
        print(f"git {args[0]} in {clone.name}: {done.stderr.strip()[:100]}", file=sys.stderr)
    return done.stdout


def ask(groom: str, clone: Path, *args: str) -> Any:
    done = subprocess.run([groom, "-C", clone, *args, "--json"], capture_output=True, check=False)
    return json.loads(done.stdout)


def mentions(groom: str, rows: list[Row], clones: Path) -> Iterator[tuple[Row, Row | None]]:
    """Each row with groom's finding about it, if there is one."""

    def place(row: Row) -> tuple[str, str]:
        return row["repo"], row["commit"]

    for (repo, commit), group in itertools.groupby(sorted(rows, key=place), place):
        clone = clones / repo.replace("/", "+")
        git(clone, "checkout", "-qf", commit)
        found = {
            (item["path"], item["subject"].removeprefix("./")): item
            for item in ask(groom, clone, "drift")["findings"]
        }
        for row in group:
            yield row, found.get((row["page"], row["token"].removeprefix("./")))


def affected(groom: str, clone: Path, commit: str) -> list[Row]:
    """What `check` says of a commit's code alone."""
    git(clone, "checkout", "-qf", commit + "^")
    git(clone, "restore", "-SW", "--source", commit, "--", ".", ":!*.md", ":!*.mdx")
    pages: list[Row] = ask(groom, clone, "check", "--staged")["affected"]
    return pages


def share(name: str, hits: list[bool]) -> None:
    print(f"{name}: {sum(hits)} of {len(hits)} ({sum(hits) / len(hits):.0%})", flush=True)


def score_labelled(groom: str, rows: list[Row], clones: Path) -> None:
    pairs = list(mentions(groom, rows, clones))
    true = [found for row, found in pairs if row["label"]]
    share(
        "certain findings that are true",
        [row["label"] for row, found in pairs if found and found["certain"]],
    )
    share("true ones that are certain", [bool(found and found["certain"]) for found in true])
    share("true ones that are found", [bool(found) for found in true])


def score_fixed(groom: str, rows: list[Row], clones: Path) -> None:
    share("later fixes that are found", [bool(found) for _, found in mentions(groom, rows, clones)])


def score_cochanged(groom: str, rows: list[Row], clones: Path) -> None:
    hits = []
    for row in rows:
        pages = affected(groom, clones / row["repo"].replace("/", "+"), row["commit"])
        hits.append(any(page["path"] in row["pages"] for page in pages[:3]))
    share("commits with a changed page among the first three", hits)


def score_quiet(groom: str, rows: list[Row], clones: Path) -> None:
    alarms = []
    for repo, tip in {row["repo"]: row["commit"] for row in reversed(rows)}.items():
        clone = clones / repo.replace("/", "+")
        commits = git(clone, "rev-list", "--no-merges", "-n300", tip).split()
        quiet = (
            c for c in commits if ".md" not in git(clone, "show", "--format=", "--name-only", c)
        )
        for commit in itertools.islice(quiet, QUIET_COMMITS):
            alarms.append(any(page["likely"] for page in affected(groom, clone, commit)))
    share("commits that changed no page and get a likely one", alarms)


SCORES = {
    "labelled": ("labelled", score_labelled),
    "fixed": ("fixed", score_fixed),
    "cochanged": ("cochanged", score_cochanged),
    "quiet": ("cochanged", score_quiet),
}


def main(groom: str, sets: str, clones: str, *names: str) -> None:
    for name in names or SCORES:
        file, score = SCORES[name]
        lines = (Path(sets) / f"{file}.jsonl").read_text().splitlines()
        score(groom, [json.loads(line) for line in lines], Path(clones))


if __name__ == "__main__":
    main(*sys.argv[1:])
