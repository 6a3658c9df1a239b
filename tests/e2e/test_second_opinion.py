"""A second opinion may release a paraphrase, and nothing else."""

import json
import re

import pytest
from support.loopback import Response
from support.model_rig import API_NAMES, Rig
from support.model_server import Turn, call

BEFORE = "Operators tend to find a crowded dashboard tiring to watch."
AFTER = "Watching a busy dashboard tends to wear operators out."
FILES = {"queues.md": f"# Queues\n\nEach tenant has its own queue.\n\n{BEFORE}\n"}
PARAPHRASE = call("edit", path="queues.md", old=BEFORE, new=AFTER)


def opinion(verdict):
    def answer(request):
        ids = re.findall(r'id\\": \\"([^\\]+)', request.body.decode())
        return json.dumps({"verdicts": [{"id": id_, "sound": verdict, "why": "So"} for id_ in ids]})

    return answer


def test_it_can_be_turned_off(box):
    rig = Rig(box, files=FILES)
    rig.settings(second_opinion=False)
    rig.run("lint", PARAPHRASE, "Reword", opinion(True), outcome="held")
    assert len(rig.model.bodies) == 2


@pytest.mark.parametrize("api", API_NAMES)
def test_it_releases_a_paraphrase_having_seen_only_the_passages(box, api):
    rig = Rig(box, api, FILES)
    rig.settings(second_opinion=True, input_price=10, output_price=10)
    run = rig.run("lint", PARAPHRASE, "Reword", opinion(True), outcome="committed")
    asked = rig.model.bodies[-1]
    assert "tools" not in asked
    assert BEFORE in str(asked)
    assert "7410" not in str(asked)
    assert run["cost_usd"] == pytest.approx(3 * 0.0012)


@pytest.mark.parametrize(
    "answer",
    [
        opinion(False),
        opinion("SAFE, though a claim is lost"),
        "SAFE",
        "",
        Turn("1: SAFE", stop="max_tokens"),
        Response("No", 400),
    ],
)
def test_anything_but_a_clear_yes_leaves_the_change_held(box, answer):
    rig = Rig(box, files=FILES)
    rig.settings(second_opinion=True)
    rig.run("lint", PARAPHRASE, "Reword", answer, outcome="held")
    assert rig.model.script == []


def test_it_is_not_asked_about_a_rejection(box):
    rig = Rig(box, files=FILES)
    rig.settings(second_opinion=True)
    alter = call("edit", path="setup.md", old="7410", new="8080")
    rig.run("lint", PARAPHRASE, alter, *["Done"] * 3, opinion(True), outcome="rejected")
    assert len(rig.model.script) == 1


def test_it_does_not_lift_a_policy_that_holds_everything(box):
    rig = Rig(box, files=FILES, config="review: all\n")
    rig.settings(second_opinion=True)
    rig.run("lint", PARAPHRASE, "Reword", opinion(True), outcome="held")


def test_an_edit_by_a_command_is_sent_to_no_model(box):
    rig = Rig(box, files=FILES)
    rig.settings(second_opinion=True)
    rig.model.script = [opinion(True)]
    run = rig.wiki.run("lint", f"sed -i 's/{BEFORE}/{AFTER}/' queues.md")
    assert (run["outcome"], rig.model.bodies) == ("held", [])
