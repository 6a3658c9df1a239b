"""Canaries in validation, across a change, and through `groom canary`."""

import json

import pytest
from support.edits import propose, rules
from support.opinions import Opinion

FILE = "_meta/canaries.json"
FACT = "The gateway listens on port 7410.\n"
INDEX = "# Home\n\n- [Gateway](gateway.md)\n- [Ports](ports.md)\n"
GATEWAY = f"# Gateway\n\n{FACT}\nSessions last 45 minutes.\n"
PORTS = "# Ports\n\nMail uses port 25. See [Gateway](gateway.md).\n"
CANARY = {"page": "gateway.md", "pattern": "port 7410", "fact": "The port", "owner": "ops"}


def wiki_with(box, canaries=(CANARY,), **pages):
    files = {"index.md": INDEX, "gateway.md": GATEWAY, "ports.md": PORTS}
    files |= {name + ".md": text for name, text in pages.items()}
    files["_meta/ops/free.md"] = (
        "---\ndescription: Anything\npostconditions: []\n---\n\nEdit the wiki.\n"
    )
    if canaries is not None:
        files[FILE] = json.dumps({"note": "kept", "canaries": list(canaries)})
    return box.wiki(files, config="profile: plain\n")


def stored(wiki):
    return json.loads(wiki.read(FILE))["canaries"]


@pytest.mark.parametrize(
    ("text", "alive"),
    [
        ("It listens on port\r\n7410.", True),
        ("It listens on port **7410**.", True),
        ("```\n<!-- port 7410 -->\n```", True),
        ("<!-- port 7410 -->", False),
        ("It listens. <!--\nport 7410 -->", False),
        ("It listens on port 8080.", False),
    ],
)
def test_a_canary_lives_on_what_a_reader_sees(box, text, alive):
    wiki = wiki_with(box, gateway=f"# Gateway\n\n{text}\n")
    assert wiki.findings() == ([] if alive else [("canary.lost", "gateway.md", "port 7410")])


def test_a_missing_page_and_a_runaway_pattern_are_findings(box):
    canaries = [CANARY | {"page": "gone.md"}, CANARY | {"pattern": "(a+)+b?c"}]
    wiki = wiki_with(box, canaries, gateway="# Gateway\n\n" + "a" * 50 + " c\n")
    assert {rule for rule, *_ in wiki.findings()} == {"canary.page", "canary.slow"}


@pytest.mark.parametrize(
    "text",
    [
        "{",
        "[]",
        '{"canaries": [{"page": "a.md"}]}',
        '{"canaries": [{"page": "a.md", "pattern": "("}]}',
    ],
)
def test_a_broken_file_is_named_and_left_alone(box, text):
    wiki = wiki_with(box)
    wiki.write({FILE: text})
    assert FILE in wiki.groom("validate", status=3).stderr
    assert FILE in wiki.groom("canary", "add", "ports.md", "port 25", status=3).stderr
    assert wiki.read(FILE) == text


def test_a_change_cannot_edit_a_fact_together_with_its_canary(box):
    wiki = wiki_with(box)
    run = wiki.run("lint", f"sed -i s/7410/8080/ gateway.md {FILE}")
    assert run["outcome"] == "rejected"
    assert {"canary.lost", "fence.meta"} <= rules(run["findings"])


def test_a_canary_follows_its_fact_to_another_page(box):
    wiki = wiki_with(box)
    moved = {"gateway.md": GATEWAY.replace(FACT, ""), "ports.md": f"{PORTS}\n{FACT}"}
    run = propose(wiki, "lint", moved, *Opinion(box).args)
    assert run["outcome"] == "committed"
    assert json.loads(wiki.read(FILE)) == {
        "note": "kept",
        "canaries": [CANARY | {"page": "ports.md"}],
    }
    assert wiki.findings() == []


def test_a_chance_match_on_another_page_does_not_keep_a_canary(box):
    wiki = wiki_with(box, ports=PORTS + "\nNothing else may use port 7410.\n")
    run = propose(wiki, "free", {"gateway.md": GATEWAY.replace(FACT, "")})
    assert (run["outcome"], rules(run["findings"])) == ("rejected", {"canary.lost"})


def test_a_canary_that_was_already_lost_stops_nothing(box):
    wiki = wiki_with(box, [CANARY | {"pattern": "port 1"}])
    assert propose(wiki, "free", {"gateway.md": GATEWAY + "\nMore.\n"})["outcome"] == "committed"


def test_accepting_an_update_of_a_guarded_fact_retires_its_canary(box):
    other = CANARY | {"pattern": "45 minutes"}
    wiki = wiki_with(box, [CANARY, other])
    run = propose(wiki, "iterate", {"gateway.md": GATEWAY.replace("7410", "8080")})
    assert run["outcome"] == "held"
    assert "canary.changed" in rules(run["findings"])
    assert stored(wiki) == [CANARY, other]
    wiki.groom("accept", run["id"])
    assert stored(wiki) == [other]
    assert wiki.findings() == []


def test_add_list_and_remove(box):
    wiki = wiki_with(box, None)
    for _ in range(2):
        wiki.groom("canary", "add", "gateway", "port 7410.")
    wiki.groom("canary", "add", "gateway.md", "--regex", r"\d+ minutes", "--fact", "Session length")
    assert [(item["pattern"], item["fact"]) for item in stored(wiki)] == [
        (r"port 7410\.", "port 7410."),
        (r"\d+ minutes", "Session length"),
    ]
    wiki.write({"gateway.md": GATEWAY.replace("7410", "1")})
    assert [item["alive"] for item in wiki.json("canary", "list")["canaries"]] == [False, True]
    assert "lost" in wiki.groom("canary", "list").stdout
    wiki.groom("canary", "remove", "2")
    wiki.groom("canary", "remove", "port 7410.")
    assert stored(wiki) == []


@pytest.mark.parametrize(
    ("args", "status", "cause"),
    [
        (("add", "gatway.md", "port"), 3, "gateway.md"),
        (("add", "gateway.md", "port 1"), 3, "matches 'port 1'"),
        (("add", "gateway.md", "--regex", "("), 3, "not a regular expression"),
        (("add", "gateway.md", "--regex", "x*"), 3, "guard nothing"),
        (("add", "gateway.md", "port", "7410"), 2, "in quotes"),
        (("remove", "7"), 3, "canary list"),
        (("lsit",), 2, "lsit"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(box, args, status, cause):
    wiki = wiki_with(box)
    assert cause in wiki.groom("canary", *args, status=status).stderr
    assert stored(wiki) == [CANARY]


def test_suggestions_are_unguarded_figures_on_the_most_linked_pages_first(box):
    wiki = wiki_with(box)
    facts = [item["fact"] for item in wiki.json("canary", "suggest")["suggestions"]]
    assert facts == ["Sessions last 45 minutes.", "Mail uses port 25."]
    wiki.groom("canary", "suggest", "--add")
    assert len(stored(wiki)) == 3
    assert wiki.findings() == []
    assert wiki.json("canary", "suggest")["suggestions"] == []
