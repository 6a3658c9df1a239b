import collections
import fcntl
import json
import os
import re
import signal
import subprocess
import time

import pytest
from support import sweeps
from support.sandbox import GROOM, wait_until

PAGES = {"index.md": "# Home\n\n[Pumps](pumps.md)\n", "pumps.md": "# Pumps\n\nPrime the pump.\n"}
# Their number varies from one run to the next, or the launcher is over by then.
NOT_STEPS = re.compile("exit|mmap|munmap|madvise|mprotect|rt_|brk|wait")


@pytest.fixture
def wiki(box):
    wiki = box.wiki(PAGES, config="op: lint\n")
    box.allow_launching()
    return wiki


@pytest.fixture
def eager_wiki(box):
    """Always due, with a maintainer that runs until `release` exists."""
    wiki = box.wiki(PAGES, config="op: lint\ninterval: 0\n")
    wiki.release = box.folder / "release"
    box.env["GROOM_COMMAND"] = f"until [ -e {wiki.release} ]; do sleep 0.02; done"
    box.allow_launching()
    yield wiki
    wiki.release.touch()


def state_of(wiki):
    (folder,) = (wiki.repo / ".git/groom").glob("docs-*")
    return folder


def wait_for_run(wiki):
    wait_until(lambda: not (state_of(wiki) / "claim").exists(), "the run to end")


def make_due(wiki, dead_claim):
    wait_for_run(wiki)
    (state_of(wiki) / "stamp").unlink(missing_ok=True)
    if dead_claim:
        (state_of(wiki) / "claim").mkdir()
        (state_of(wiki) / "claim/owner").touch()


def contend(wiki, count):
    """Releases `count` triggers at one instant, and returns how many started a run."""
    gate, opener = os.pipe()
    argv = ["sh", "-c", 'read -r _; exec "$@"', "sh", GROOM, "-C", wiki.root, "trigger", "--json"]
    waiting = [
        subprocess.Popen(argv, stdin=gate, stdout=subprocess.PIPE, env=wiki.box.env)
        for _ in range(count)
    ]
    os.close(gate)
    os.close(opener)
    return sum(json.loads(process.communicate()[0])["started"] for process in waiting)


def test_a_second_trigger_within_the_interval_starts_nothing(wiki):
    assert wiki.json("trigger", "--wait")["started"]
    assert wiki.json("trigger") == {"started": False, "reason": "not due for another 24 hours"}
    assert [run["op"] for run in wiki.runs()] == ["lint"]


@pytest.mark.parametrize(("hours_ago", "due"), [(23, False), (25, True), (-24 * 365, True)])
def test_the_stamp_decides_and_a_clock_set_back_does_not_stall_upkeep(wiki, hours_ago, due):
    wiki.json("trigger", "--wait")
    when = time.time() - hours_ago * 3600
    os.utime(state_of(wiki) / "stamp", (when, when))
    assert wiki.json("trigger")["started"] == due


def test_trigger_can_name_the_op(wiki):
    wiki.json("trigger", "prune", "--wait")
    assert [run["op"] for run in wiki.runs()] == ["prune"]


@pytest.mark.parametrize(
    ("config", "settings", "env", "reason"),
    [
        ("enabled: false\n", "", {}, "turned off in _meta/config.yaml"),
        ("", "background: off\n", {}, "turned off in"),
        ("", "", {"GROOM_BACKGROUND": "0"}, "GROOM_BACKGROUND"),
        ("", "", {"GROOM_INSIDE_RUN": "1"}, "maintainer's own reads"),
        ("interval: [\n", "", {}, "_meta/config.yaml:"),
        ("", "modle: x\n", {}, "unknown key 'modle'"),
    ],
)
def test_trigger_says_why_it_starts_nothing(wiki, config, settings, env, reason):
    wiki.write({"_meta/config.yaml": "version: 1\n" + config})
    wiki.box.settings(settings)
    result = wiki.json("trigger", env=env)
    assert not result["started"]
    assert reason in result["reason"]


def test_a_clone_starts_nothing_until_its_user_opts_in(box, wiki):
    clone = box.folder / "clone"
    box.call("git", "clone", "-q", wiki.repo, clone)
    assert "run `groom init`" in box.groom("trigger", cwd=clone).stdout
    box.groom("init", "docs", cwd=clone)
    assert box.groom("trigger", cwd=clone).stdout.startswith("Started")


def test_trigger_exits_0_with_no_wiki_and_with_wrong_usage(box):
    assert "no wiki found" in box.groom("trigger").stdout
    assert "unknown option" in box.groom("trigger", "--sideways").stderr


def test_a_read_works_when_the_claim_cannot_be_made(wiki):
    (state_of(wiki) / "claim").write_text("in the way")
    assert "cannot claim" in wiki.json("trigger")["reason"]
    assert wiki.json("search", "pump")["hits"][0]["path"] == "pumps.md"


def test_a_caller_reading_through_pipes_does_not_wait_for_the_run(box, eager_wiki):
    # Descriptor 7 stands for any other pipe that the caller leaks to groom.
    done = box.call("sh", "-c", "groom search pump 7>&1 | cat", cwd=eager_wiki.repo)
    assert "pumps.md" in done.stdout
    assert eager_wiki.json("status")["running"]


def test_the_claim_lasts_as_long_as_the_run(box, eager_wiki):
    assert contend(eager_wiki, 8) == 1
    assert eager_wiki.json("trigger") == {"started": False, "reason": "a run is under way"}
    eager_wiki.release.touch()
    box.settle()
    assert eager_wiki.json("trigger")["started"]


def test_a_run_by_hand_does_not_use_up_the_stamp(wiki):
    with open(state_of(wiki) / "run-mutex", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert wiki.json("trigger")["reason"] == "a run is under way"
    assert wiki.json("trigger")["started"]


def test_the_claim_of_a_killed_run_is_taken_over_by_exactly_one(box, eager_wiki):
    assert eager_wiki.json("trigger")["started"]
    wait_until(lambda: len(box.processes()) > 2, "the maintainer to start")
    box.kill_all()
    box.settle()
    assert (state_of(eager_wiki) / "claim").is_dir()
    assert contend(eager_wiki, 8) == 1


@pytest.mark.parametrize("quarter", range(4))
def test_eight_triggers_start_exactly_one_run_in_every_round(wiki, quarter):
    rounds = sweeps.count(short=16, full=125)
    for number in range(rounds):
        make_due(wiki, dead_claim=number % 4 == quarter)
        assert contend(wiki, 8) == 1, f"round {number}"
    wiki.box.settle()
    assert len(wiki.json("log", "-n", "1000")["runs"]) == rounds


def traced_trigger(wiki, *options):
    env = wiki.box.env | {"ASAN_OPTIONS": wiki.box.env["ASAN_OPTIONS"] + ":detect_leaks=0"}
    log = wiki.box.folder / "trace"
    log.write_text("")
    argv = ["strace", "-o", log, *options, GROOM, "-C", wiki.root, "trigger", "--json"]
    return subprocess.Popen(argv, stdout=subprocess.PIPE, env=env, start_new_session=True), log


def launcher_steps(wiki):
    """(system call, its nth use) for each step from the first look at groom's state onward."""
    process, log = traced_trigger(wiki)
    process.communicate()
    uses, steps = collections.Counter(), []
    for name, rest in re.findall(r"^(\w+)\((.*)", log.read_text(), re.MULTILINE):
        uses[name] += 1
        if (steps or "/.git/groom/" in rest) and not NOT_STEPS.match(name):
            steps.append((name, uses[name]))
    return steps


@pytest.mark.parametrize("dead_claim", [False, True])
def test_one_run_starts_with_a_contender_paused_after_any_step(wiki, dead_claim):
    make_due(wiki, dead_claim)
    steps = launcher_steps(wiki)
    assert {"flock", "utimensat", "clone"} <= {name for name, _ in steps}
    for name, nth in steps:
        make_due(wiki, dead_claim)
        paused, log = traced_trigger(wiki, "-e", f"inject={name}:signal=STOP:when={nth}")
        wait_until(lambda log=log: "stopped by SIGSTOP" in log.read_text(), f"{name} {nth}")
        started = contend(wiki, 7)
        if started:
            wait_for_run(wiki)
        # The contender alone: a run that is exiting may be under LeakSanitizer, which would wait
        # forever for the stop that SIGCONT discards.
        os.killpg(paused.pid, signal.SIGCONT)
        started += json.loads(paused.communicate()[0])["started"]
        assert started == 1, f"paused after {name} number {nth}"
    wiki.box.settle()
    assert len(wiki.json("log", "-n", "1000")["runs"]) == len(steps) + 1
