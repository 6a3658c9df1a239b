"""A refresh records a page as right only when nothing speaks against that."""

import json

import pytest
from support.fake_agents import claude_result, install_agent
from support.opinions import Opinion

PAGE = "---\nsources: [relay.conf]\n---\n# Relay\n\nIt listens on port 7410.\n\nLogs last a day.\n"
CONF = "port = 7410\nkeep_logs = 24 * 3600\n"
CORRECT = "sed -i 's/a day/three days/' index.md"


def change_source(wiki, text):
    (wiki.repo / "relay.conf").write_text(text)
    wiki.commit()


def is_stale(wiki):
    return "relay.conf changed" in wiki.groom("agenda", "--offline").stdout


@pytest.fixture
def wiki(box):
    wiki = box.wiki({"index.md": PAGE}, outside={"relay.conf": CONF})
    change_source(wiki, CONF.replace("24", "72"))
    return wiki


def test_a_page_with_nothing_against_it_is_confirmed(wiki):
    assert is_stale(wiki)
    assert wiki.run("refresh", "true")["confirmed"] == ["index.md"]
    assert not is_stale(wiki)


def test_a_page_that_keeps_a_replaced_value_is_not_confirmed(wiki):
    change_source(wiki, CONF.replace("7410", "7520"))
    run = wiki.run("refresh", "true")
    assert (run["outcome"], run["confirmed"]) == ("unchanged", [])
    assert '"7410", which its source replaced' in run["reason"]
    assert wiki.run("refresh", "sed -i s/7410/7520/ index.md")["confirmed"] == ["index.md"]


def test_correcting_one_of_two_places_does_not_confirm_the_page(box):
    page = PAGE + "\n```\ncurl localhost:7410\n```\n"
    wiki = box.wiki({"index.md": page}, outside={"relay.conf": CONF})
    change_source(wiki, CONF.replace("7410", "7520"))
    run = wiki.run("refresh", "sed -i 's/port 7410/port 7520/' index.md")
    assert (run["outcome"], run["confirmed"]) == ("committed", [])
    assert is_stale(wiki)


@pytest.mark.parametrize("fate", ["held", "dropped", "undone", "reverted"])
def test_a_correction_that_did_not_stay_keeps_the_page_unconfirmed(box, wiki, fate):
    lands = fate in ("undone", "reverted")
    first = wiki.run("refresh", CORRECT, *(Opinion(box).args if lands else []))
    assert first["outcome"] == ("committed" if lands else "held")
    if fate == "reverted":
        wiki.git("revert", "--no-edit", "HEAD")
    elif fate != "held":
        wiki.groom("undo" if lands else "drop", first["id"])
    for again in ([], ["--again"]):
        run = wiki.run("refresh", "true", *again)
        assert (run["outcome"], run["confirmed"]) == ("unchanged", [])
        assert first["id"] in run["reason"]

    wiki.write({"index.md": PAGE + "\nAsk Ops.\n"})
    wiki.commit()
    change_source(wiki, CONF.replace("24", "96"))
    assert wiki.run("refresh", "true")["confirmed"] == ["index.md"]


@pytest.mark.parametrize(("denied", "confirmed"), [("/x/index.md", []), ("/x/b.md", ["index.md"])])
def test_a_page_that_claude_was_not_allowed_to_edit_is_not_confirmed(box, wiki, denied, confirmed):
    denial = {"tool_name": "Edit", "tool_input": {"file_path": denied}}
    result = claude_result("Done") | {"permission_denials": [denial]}
    install_agent(box, "claude", f"print({json.dumps(result)!r})")
    assert wiki.run("refresh", None, "--maintainer", "claude")["confirmed"] == confirmed
