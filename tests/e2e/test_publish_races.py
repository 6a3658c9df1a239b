"""The user works while groom publishes: at each single step, and at random."""

import json
import os
import random
import signal
import subprocess
import threading

import pytest
from support import sweeps
from support.faults import (
    BRANCH,
    MOVED,
    PAGES,
    RECORD,
    USER_STATUS,
    VISIBLE,
    Trial,
    git_locks,
    naming,
    pages_on_disk,
    status,
)
from support.runs import FIX_GATEWAY, clone_of, consult, small_wiki
from support.sandbox import GROOM, wait_until

SAVES = {
    "appends": "echo Saved. >> docs/{0}",
    "replaces": "(cat docs/{0}; echo Saved.) > saving && mv saving docs/{0}",
}


def outcome_of(done):
    return json.loads(done.stdout)["outcome"]


@pytest.mark.parametrize(
    ("how", "name"),
    [("appends", "valves.md"), ("replaces", "valves.md"), ("appends", "plant/pumps.md")],
)
def test_a_save_at_any_step_is_kept_and_stays_out_of_the_commit(box, how, name):
    trial = Trial(box)
    outcomes = set()
    save = f"test -f docs/{name} && {SAVES[how].format(name)}"
    for at, call in trial.points(".git/index.lock", BRANCH, VISIBLE):
        with naming(at, call):
            outcome = outcome_of(trial.run(pause=at, command=save)[0])
            outcomes.add(outcome)
            pages = MOVED if outcome == "committed" else PAGES
            saved = {name: pages[name] + "Saved.\n"} if name in pages else {}
            assert pages_on_disk(trial.wiki) == pages | saved
            assert status(trial.wiki) == sorted(USER_STATUS + [f" M docs/{it}" for it in saved])
            assert (trial.wiki.head() == trial.checkpoint) == (outcome == "held")
            trial.assert_tidy()
    assert outcomes == {"held", "committed"}


@pytest.mark.parametrize("lacks", ["", "exchange"])
def test_a_file_created_at_the_last_moment_is_not_overwritten(box, lacks):
    trial = Trial(box, lacks)
    at = trial.point("docs/machines/pumps.md")
    done, _ = trial.run(pause=at, command="echo Mine. > docs/machines/pumps.md")
    assert outcome_of(done) == "held"
    assert pages_on_disk(trial.wiki) == PAGES | {"machines/pumps.md": "Mine.\n"}


def test_a_page_that_a_program_has_open_for_writing_is_not_replaced(box):
    wiki = box.wiki(PAGES)
    with open(wiki.root / "notes.md", "a") as editor:
        assert wiki.run("lint", "echo >> notes.md")["outcome"] == "held"
        editor.write("Written late.\n")
    assert wiki.read("notes.md") == PAGES["notes.md"] + "Written late.\n"


GIT_COMMANDS = {
    "commits": "git commit -qm Mine",
    "stages": "git add untracked.txt",
    "switches": "git switch -q other",
    "branches": "git switch -qc topic",
}


@pytest.mark.parametrize("action", GIT_COMMANDS)
def test_a_git_command_at_any_step_is_either_refused_or_respected(box, action):
    trial = Trial(box)
    worked = box.folder / "worked"
    command = f"{GIT_COMMANDS[action].replace('git', 'git -c core.filesRefLockTimeout=0')}"
    results = set()
    points = trial.points(RECORD, ".git/index.lock", ("link", "swap", "unlink"))
    for at, call in [point for point in points if "intent" not in point[1]]:
        with naming(at, call):
            worked.unlink(missing_ok=True)
            done, _ = trial.run(pause=at, command=f"{command} 2>/dev/null && touch {worked}")
            results.add(worked.exists())
            wiki = trial.wiki
            trial.assert_tidy()
            assert pages_on_disk(wiki) == (MOVED if outcome_of(done) == "committed" else PAGES)
            assert not [line for line in status(wiki) if "docs/" in line]
            assert wiki.git("rev-parse", "other") == trial.checkpoint
            if action == "commits" and worked.exists():
                mine = wiki.git("log", "--format=", "--name-only", "--grep=^Mine")
                assert mine == "staged.txt"
            if action == "stages":
                assert ("A  untracked.txt" in status(wiki)) == worked.exists()
    assert results == {True, False}


def test_a_lock_removed_from_a_live_publish_stops_it(box):
    trial = Trial(box)
    meddle = "rm .git/index.lock && git add untracked.txt"
    done, _ = trial.run(pause=trial.point("docs/valves.md"), command=meddle)
    assert outcome_of(done) == "held"
    assert pages_on_disk(trial.wiki) == PAGES
    assert status(trial.wiki) == [" M code.txt", "A  staged.txt", "A  untracked.txt"]


def test_a_switch_that_has_written_the_index_but_not_yet_head_is_waited_out(box):
    trial = Trial(box)
    trial.model.git("switch", "-q", "other")
    trial.model.git("commit", "-qm", "Mine")
    trial.model.git("switch", "-q", "main")
    # Dated ahead, the index stays fresh however slow the machine is.
    half_a_switch = "git read-tree -mu HEAD other && touch -d '25 seconds' .git/index"
    done, _ = trial.run(pause=trial.point(RECORD), command=half_a_switch)
    assert outcome_of(done) == "held"
    assert pages_on_disk(trial.wiki) == PAGES


def install_hook(wiki, name, script):
    hook = wiki.repo / ".git" / "hooks" / name
    hook.parent.mkdir(exist_ok=True)
    hook.write_text(f"#!/bin/sh\n{script}\n")
    hook.chmod(0o755)


@pytest.mark.parametrize("hook", ["pre-commit", "commit-msg"])
@pytest.mark.parametrize("words", [["commit"], ["-c", "alias.ci=commit", "-C", ".", "ci"]])
def test_a_commit_in_progress_is_waited_for(box, hook, words):
    wiki = small_wiki(box)
    ready, go = box.folder / "ready", box.folder / "go"
    install_hook(wiki, hook, f"touch {ready}; until [ -e {go} ]; do sleep 0.01; done")
    wiki.write({"oncall.md": wiki.read("oncall.md") + "\nMine.\n"})
    wiki.git("add", "-A")
    commit = subprocess.Popen(["git", *words, "-qm", "Mine"], cwd=wiki.root, env=box.env)
    wait_until(ready.exists, "the hook to start")
    run = wiki.run("lint", FIX_GATEWAY)
    go.touch()
    assert (commit.wait(), run["standing"]) == (0, "waiting")
    assert "git commit" in run["reason"]
    consult(wiki)
    assert wiki.runs()[0]["outcome"] == "committed"


def test_a_pull_in_progress_can_still_fast_forward(box):
    origin = small_wiki(box)
    wiki = clone_of(origin)
    origin.write({"oncall.md": origin.read("oncall.md") + "\nTheirs.\n"})
    origin.commit()
    ready, go = box.folder / "ready", box.folder / "go"
    slowly = f"touch {ready}; until [ -e {go} ]; do sleep 0.01; done; git upload-pack"
    pull = subprocess.Popen(
        ["git", "pull", "-q", "--ff-only", "--upload-pack", slowly], cwd=wiki.root, env=box.env
    )
    wait_until(ready.exists, "the fetch to start")
    run = wiki.run("lint", FIX_GATEWAY)
    go.touch()
    assert (pull.wait(), run["reason"]) == (0, "a `git pull` is under way")


def test_a_hook_that_runs_groom_is_not_waited_for(box):
    wiki = small_wiki(box)
    install_hook(wiki, "post-commit", f"{GROOM} run lint")
    wiki.git("commit", "--allow-empty", "-qm", "Mine")
    assert wiki.runs()[0]["outcome"] == "committed"


def test_a_request_to_stop_waits_until_the_locks_are_gone(box):
    trial = Trial(box)
    done, _ = trial.run(pause=trial.point("docs/valves.md"), command="kill -TERM $PPID")
    assert done.returncode == -signal.SIGTERM
    assert trial.assert_whole()


def test_a_reader_sees_whole_pages_and_live_links_at_every_step(box):
    trial = Trial(box)
    seen = box.folder / "seen"
    for at, call in trial.points("docs/machines/pumps.md", BRANCH, ("swap", "rename")):
        with naming(at, call):
            trial.run(pause=at, command=f"rm -rf {seen}; cp -r docs {seen}")
            for name in ("index.md", "valves.md"):
                text = (seen / name).read_text()
                assert text in (PAGES[name], MOVED[name])
                folder = "plant" if text == PAGES[name] else "machines"
                assert (seen / folder / "pumps.md").read_text() == PAGES["plant/pumps.md"]


def test_an_edit_in_the_same_second_as_its_staging_stays_visible_to_git(box):
    wiki = box.wiki(PAGES, outside={"code.txt": "one\n"})
    wiki.git("config", "core.trustctime", "false")
    code, moment = wiki.repo / "code.txt", (1_700_000_000, 1_700_000_000)
    os.utime(code, moment)
    wiki.git("add", "code.txt")
    code.write_text("two\n")
    for path in (code, wiki.repo / ".git/index"):
        os.utime(path, moment)
    assert wiki.run("lint", "echo >> notes.md")["outcome"] == "committed"
    assert status(wiki) == [" M code.txt"]


class User(threading.Thread):
    """Saves, stages, commits and switches at random, and remembers all that succeeded."""

    def __init__(self, wiki):
        super().__init__()
        self.wiki, self.dice, self.done = wiki, random.Random(4), threading.Event()
        self.saved, self.commits, self.lost = [], [], []

    def git(self, *args):
        return self.wiki.box.call("git", *args, cwd=self.wiki.repo, status=None)

    def save(self):
        line = f"Note {len(self.saved)} is mine."
        with open(self.wiki.root / f"page{self.dice.randrange(PAGE_COUNT)}.md", "a") as page:
            page.write(f"\n{line}\n")
        self.saved.append(line)

    def stage(self):
        name = f"file{self.dice.getrandbits(32)}.txt"
        (self.wiki.repo / name).write_text("mine\n")
        if self.git("add", name).returncode == 0:
            self.wait()
            self.lost += [name] * (self.git("ls-files", name).stdout == "")

    def commit(self):
        message = f"Mine {len(self.commits)}."
        if self.git("commit", self.dice.choice(["-qm", "-qam", "-qam"]), message).returncode == 0:
            self.commits.append(message)

    def visit_branch(self):
        if self.git("switch", "-qc", f"topic{self.dice.getrandbits(32)}").returncode == 0:
            self.wait()
            while self.git("switch", "-q", "main").returncode != 0:
                self.wait()

    def wait(self):
        self.done.wait(self.dice.expovariate(1 / 0.03))

    def run(self):
        while not self.done.is_set():
            self.dice.choice([self.save, self.stage, self.commit, self.commit, self.visit_branch])()
            self.wait()


PAGE_COUNT = 6


def test_runs_race_a_busy_user_and_nothing_is_lost(box):
    names = [f"page{number}.md" for number in range(PAGE_COUNT)]
    index = "# Home\n\n" + "".join(f"- [{name}]({name})\n" for name in names)
    wiki = box.wiki({"index.md": index} | dict.fromkeys(names, "# Page\n\nFirst.\n\nLast.\n"))
    user = User(wiki)
    outcomes = []
    least_runs = sweeps.count(short=30, full=200)
    user.start()
    try:
        for number in range(200):
            run = wiki.run("lint", f"sed -i 1G {names[number % PAGE_COUNT]}", "--again")
            outcomes.append(run["outcome"])
            if run["outcome"] == "held":
                wiki.groom("drop", run["id"], status=None)
            deeds = outcomes.count("committed"), len(user.saved), len(user.commits)
            if len(outcomes) >= least_runs and min(deeds) >= 10:
                break
    finally:
        user.done.set()
        user.join()

    assert set(outcomes) <= {"committed", "held", "deferred", "rejected", "unchanged"}
    assert outcomes.count("committed") >= len(outcomes) // 10, outcomes
    assert min(len(user.saved), len(user.commits)) >= 10
    assert not user.lost and not git_locks(wiki)
    wiki.git("fsck", "--strict")
    text = "".join(path.read_text() for path in wiki.root.glob("page*"))
    assert [line for line in user.saved if line not in text] == []
    assert set(user.commits) <= set(wiki.git("log", "--all", "--format=%s").splitlines())

    def changes(*selection):
        patch = wiki.git("log", "--branches", "-p", "--format=", *selection, "--", "docs")
        return {line for line in patch.splitlines() if line[:3] not in ("+++", "---")}

    assert not [line for line in changes("--grep=^Groom-Run") if "is mine" in line]
    assert not [line for line in changes("--grep=^Mine") if line.startswith("-")]
    assert not wiki.git("log", "--branches", "--grep=^Mine", "--", "docs/_meta")
    assert not wiki.git("status", "--porcelain", "docs/_meta")
