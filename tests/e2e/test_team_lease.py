"""However many clones read at once, the team pays for one run."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.runs import counting
from support.sandbox import wait_until
from support.team import FIX_PUMPS, Team, clock, own_things

CLONES = 20
HOUR = 3600


def trigger_all(box, clones, command, offsets=None):
    def trigger(index):
        env = {"GROOM_BACKGROUND": "1", "GROOM_COMMAND": command}
        clones[index].groom(
            "trigger", env=env | (clock(offsets[index % len(offsets)]) if offsets else {})
        )

    with ThreadPoolExecutor(len(clones)) as pool:
        list(pool.map(trigger, range(len(clones))))
    box.settle()


@pytest.fixture
def team(box):
    return Team(box, config="op: lint\n")


@pytest.mark.parametrize("offsets", [None, [-HOUR, 0, HOUR]], ids=["one clock", "three clocks"])
def test_of_twenty_clones_one_runs(box, team, offsets):
    clones = [team.clone() for _ in range(CLONES)]
    before = list(map(own_things, clones))
    command, calls = counting(box, FIX_PUMPS)
    trigger_all(box, clones, command, offsets)
    assert calls() == 1 and len(team.subjects()) == 1
    assert list(map(own_things, clones)) == before


def test_a_refused_push_of_the_branch_costs_one_run(box, team):
    clones = [team.clone() for _ in range(CLONES)]
    team.refuse_pushes("refs/heads/")
    command, calls = counting(box, FIX_PUMPS)
    trigger_all(box, clones, command)
    assert calls() == 1


def test_nothing_is_spent_while_the_lease_is_refused(box, team):
    clones = [team.clone() for _ in range(CLONES)]
    hook = team.refuse_pushes()
    command, calls = counting(box, FIX_PUMPS)
    trigger_all(box, clones[:5], command)
    assert calls() == 0 and "not allowed" in clones[0].groom("status").stdout
    hook.unlink()
    trigger_all(box, clones, command)
    assert calls() == 1


def test_the_lease_of_a_killed_holder_keeps_others_out_until_it_expires(box, team):
    holder, *clones = [team.clone() for _ in range(CLONES + 1)]
    stalling, started = counting(box, "sleep 300")
    holder.groom("trigger", env={"GROOM_BACKGROUND": "1", "GROOM_COMMAND": stalling})
    wait_until(started, "the maintainer to start")
    for pid in box.processes():
        os.kill(pid, signal.SIGKILL)
    box.settle()
    command, calls = counting(box, FIX_PUMPS)
    earlier = calls()
    trigger_all(box, clones, command)
    assert calls() == earlier
    trigger_all(box, clones, command, [3 * HOUR])
    assert calls() == earlier + 1


def test_the_days_cap_counts_what_teammates_spent(box, team):
    one, other = team.clone(), team.clone()
    one.run("lint", FIX_PUMPS)
    lease = team.git("log", "-1", "--format=%B", "refs/groom/lease")
    tree = team.git("rev-parse", "refs/groom/lease^{tree}")
    spent = team.git("commit-tree", tree, stdin=lease.replace('"tokens": 0', '"tokens": 3000000'))
    team.git("update-ref", "refs/groom/lease", spent)
    run = other.run("lint", "true")
    assert run["outcome"] == "deferred" and "daily budget" in run["reason"]
