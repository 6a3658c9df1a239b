"""Upkeep works notes into the wiki, as leads and never as evidence."""

from support.opinions import Opinion

NOTE = "The relay gives up after 7 attempts, set by GIVE_UP_AFTER"
PAGES = {"index.md": "# Home\n\n- [Relay](relay.md)\n", "relay.md": "# Relay\n\nIt sends mail.\n"}
WRITE = "printf '\\nThe relay gives up after 7 attempts (`GIVE_UP_AFTER`).\\n' >>relay.md"


def noted(box, outside=None):
    wiki = box.wiki(PAGES, outside=outside or {})
    wiki.groom("note", NOTE, "--page", "relay.md")
    return wiki


def pending(wiki):
    return [note["text"] for note in wiki.json("review")["notes"]]


def test_a_note_is_found_at_once_and_marked_as_unverified(box):
    wiki = noted(box)
    assert [note["text"] for note in wiki.json("search", "relay attempts")["notes"]] == [NOTE]
    assert "unverified" in wiki.groom("search", "relay attempts").stdout.lower()


def test_with_no_model_a_note_waits_as_a_proposed_addition(box):
    wiki = noted(box)
    run = wiki.run("auto")
    assert run["outcome"] == "held" and wiki.read("relay.md") == PAGES["relay.md"]
    wiki.groom("accept", run["id"])
    assert "gives up after 7 attempts" in wiki.read("relay.md")
    assert pending(wiki) == [] and wiki.json("search", "relay attempts")["notes"] == []


def test_a_dropped_note_is_not_proposed_again(box):
    wiki = noted(box)
    wiki.groom("drop", wiki.run("auto")["id"])
    assert pending(wiki) == [] and wiki.run("auto")["outcome"] == "unchanged"


def test_a_note_lands_when_the_repository_bears_it_out(box):
    wiki = noted(box, {"src/relay.py": "GIVE_UP_AFTER = 7  # attempts by the relay\n"})
    opinion = Opinion(box)
    assert wiki.run("notes", WRITE, *opinion.args)["outcome"] == "committed"
    assert "GIVE_UP_AFTER = 7" in str(opinion.doubts)
    assert pending(wiki) == []


def test_a_note_is_no_evidence_for_itself(box):
    wiki = noted(box)
    assert wiki.run("notes", WRITE, *Opinion(box).args)["outcome"] == "held"


def test_a_note_that_a_maintainer_passed_over_is_still_listed(box):
    wiki = noted(box)
    assert wiki.run("notes", "true")["outcome"] == "unchanged"
    assert pending(wiki) == [NOTE]


def test_a_secret_or_a_vast_note_is_refused(box):
    wiki = box.wiki(PAGES)
    for text in ("The key is AKIA" + "Q7ZX4M2PLK9WD3RT", "long " * 1000):
        assert wiki.groom("note", text, status=None).returncode != 0
    assert pending(wiki) == []
