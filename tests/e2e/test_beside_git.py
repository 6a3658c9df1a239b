"""Upkeep in git's hooks, without its first branch, and under a clock that jumps."""

from support.runs import consult
from support.sandbox import GROOM
from support.team import clock

PAGES = {"index.md": "# Home\n\n- [Pump](Pump.md)\n", "pump.md": "# Pump\n"}


def hook(wiki, name, line):
    path = wiki.repo / ".git/hooks" / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{line}\n")
    path.chmod(0o755)


def test_a_run_from_a_hook_does_not_take_the_commits_author(box):
    wiki = box.wiki(PAGES)
    hook(wiki, "post-commit", f"GROOM_BACKGROUND=1 {GROOM} trigger")
    wiki.git("commit", "-qm", "Patch", "--allow-empty", "--author", "Other <other@example.org>")
    box.settle()
    assert wiki.git("log", "-1", "--format=%an %s").startswith("Test groom lint")


def test_a_run_before_a_commit_lets_it_through_and_is_published_after(box):
    wiki = box.wiki(PAGES)
    hook(wiki, "pre-commit", f"{GROOM} run lint")
    (wiki.repo / "main.c").write_text("int x;\n")
    wiki.commit("Mine")
    assert wiki.git("log", "-1", "--format=%s") == "Mine"
    consult(wiki)
    assert "(pump.md)" in wiki.read("index.md")


def test_upkeep_outlives_the_branch_that_init_ran_on(box):
    wiki = box.wiki(PAGES, config=None, init=False)
    wiki.git("switch", "-qc", "add-groom")
    box.groom("init", wiki.root)
    wiki.git("branch", "-f", "main")
    wiki.git("switch", "-q", "main")
    wiki.git("branch", "-qd", "add-groom")
    consult(wiki)
    assert "(pump.md)" in wiki.read("index.md")


def test_a_failure_under_a_clock_that_was_ahead_holds_nothing_back(box):
    wiki = box.wiki(PAGES)
    ahead = clock(365 * 86400) | {"GROOM_BACKGROUND": "1", "GROOM_COMMAND": "exit 1"}
    wiki.groom("trigger", "--wait", "lint", env=ahead, status=None)
    assert wiki.runs()[0]["outcome"] == "failed"
    consult(wiki)
    assert "(pump.md)" in wiki.read("index.md")


def test_an_interval_that_may_be_a_month_or_a_minute_is_refused(box):
    wiki = box.wiki(PAGES)
    wiki.write({"_meta/config.yaml": "interval: 1M\n"})
    assert "ambiguous" in wiki.groom("validate", status=3).stderr


def test_a_sha256_repository_can_be_read_and_says_why_not_groomed(box):
    wiki = box.folder_of(PAGES)
    box.call("git", "init", "-q", "--object-format=sha256", wiki.root)
    assert wiki.json("search", "pump")["hits"] and wiki.json("validate", status=1)["findings"]
    assert "SHA-256" in box.groom("init", wiki.root, status=3).stderr
