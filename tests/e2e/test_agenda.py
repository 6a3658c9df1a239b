"""The agenda: what is on it, in which order, and what keeps a model from being paid."""

import json
import time

from support.loopback import Server
from support.sandbox import page
from support.upkeep import (
    LONG_AGO,
    agenda,
    change_port,
    cited_wiki,
    commit_files,
    indexed,
    prompt_of,
    ready,
    replace,
)

PROSE = "Valves are checked each spring by the plant crew. Seals are replaced after five years.\n"
NOTHING = "cat >/dev/null; echo Nothing to do."


def backdate(wiki):
    wiki.git("commit", "-q", "--amend", "--no-edit", env=LONG_AGO)


def background_run(wiki, command):
    """The ops that a triggered run gave to the maintainer."""
    before = len(wiki.runs())
    wiki.groom("trigger", env={"GROOM_BACKGROUND": "1", "GROOM_COMMAND": command})
    wiki.box.settle()
    runs = wiki.runs()
    return [run["op"] for run in runs[: len(runs) - before] if run["maintainer"] == "command"]


def test_a_healthy_wiki_has_an_empty_agenda_and_pays_no_model(box):
    wiki = cited_wiki(box)
    wiki.groom("search", "gateway")
    assert agenda(wiki) == []
    assert wiki.groom("agenda").stdout == "Nothing needs a run now.\n"
    assert background_run(wiki, "exit 1") == []


def test_each_kind_of_work_goes_to_its_op_in_order_of_urgency(box):
    pages = {
        "plans.md": page("Plans", "See [the budget](budget.md).\n"),
        "valves.md": page("Valves", PROSE + "Spares are kept in the east shed.\n"),
        "valves-copy.md": page("Valves", PROSE),
    }
    wiki = cited_wiki(box, pages=pages, config="every: {research: 7d}\n", init=False)
    backdate(wiki)
    change_port(wiki)
    wiki.groom("read", "lunch.md")
    for _ in range(2):
        wiki.groom("search", "kubernetes ingress")
    assert [
        (item["kind"], item["op"], item["path"]) for item in agenda(wiki) if not item["waits"]
    ] == [
        ("stale", "refresh", "server.md"),
        ("findings", "lint", "plans.md"),
        ("topics", "research", ""),
        ("duplicates", "prune", "valves-copy.md"),
        ("unwritten", "iterate", "budget.md"),
        ("missed", "iterate", ""),
        ("age", "iterate", "lunch.md"),
    ]


def test_the_page_that_is_read_more_goes_first_and_a_run_takes_three(box):
    pages = {f"{name}.md": page(name, name, sources="[src/server.conf]") for name in "abcd"}
    wiki = cited_wiki(box, None, pages=pages)
    change_port(wiki)
    for name in "d" * 9 + "b" * 4 + "c":
        wiki.groom("read", f"{name}.md")
    assert [path for _, path in ready(wiki)] == ["d.md", "b.md", "c.md", "a.md"]
    wiki.run("refresh", NOTHING)
    assert ready(wiki) == [("refresh", "a.md")]


def test_an_op_of_the_wikis_own_gets_the_work_that_it_handles(box):
    wiki = cited_wiki(box)
    op = "---\nversion: 1\ndescription: Ours\nhandles: [stale]\n---\nCheck the page.\n"
    wiki.write({"_meta/ops/verify.md": op})
    change_port(wiki)
    assert ready(wiki) == [("verify", "server.md")]


def test_work_that_came_to_nothing_rests_until_its_cause_changes(box):
    wiki = cited_wiki(box, config="interval: 0\n")
    change_port(wiki)
    assert background_run(wiki, replace("7410", "9999")) == ["refresh"]
    assert "a run tried it" in agenda(wiki)[0]["waits"]
    assert ready(wiki) == []
    change_port(wiki, 7430)
    assert ready(wiki) == [("refresh", "server.md")]


def test_what_no_run_can_or_should_mend_waits(box):
    locked = page("Locked", "x\n", locked="true", sources="[src/server.conf]")
    pages = {"locked.md": locked, "long.md": page("Long", "Line.\n\n" * 30)}
    wiki = cited_wiki(box, None, pages=pages, config="long_page_lines: 40\n")
    change_port(wiki)
    assert [(item["path"], item["waits"]) for item in agenda(wiki)] == [
        ("locked.md", "no op may edit this page"),
        ("long.md", "a warning alone starts no run"),
    ]


def test_two_accounts_of_one_subject_are_scheduled_for_a_merge(box):
    one = "The relay accepts outgoing mail, signs every message, queues failures, retries hourly."
    other = (
        "This relay signs every outgoing mail message. Failures sit in queues for hourly retries."
    )
    wiki = cited_wiki(
        box, pages={"a/relay.md": page("Relay", one), "b/relay.md": page("Relay", other)}
    )
    assert "prune" in [op for op, _ in ready(wiki)]


def test_pages_that_share_only_a_title_start_no_run(box):
    wiki = cited_wiki(box, pages={"meals.md": page("Lunch", PROSE)})
    assert [item["waits"] for item in agenda(wiki)] == ["a like name alone starts no run"]


def test_old_pages_are_work_only_while_someone_reads_them(box):
    wiki = cited_wiki(box, init=False)
    backdate(wiki)
    assert {item["waits"] for item in agenda(wiki)} == {"nobody has read it lately"}
    wiki.groom("read", "lunch.md")
    assert ready(wiki) == [("iterate", "lunch.md")]


def test_iterate_by_hand_gets_the_weakest_page(box):
    sound = page("Sound", PROSE * 9 + "See [the stub](stub.md).\n")
    wiki = box.wiki(
        indexed({"sound.md": sound, "stub.md": page("Stub", "Soon.\n", confidence="emerging")})
    )
    prompt = prompt_of(wiki, "iterate")
    assert "## stub.md" in prompt and "it is very short" in prompt and "## sound.md" not in prompt


def test_an_unwritten_page_is_not_a_moved_one_or_one_dead_on_purpose(box):
    links = "[[Budget]], [[someday]], [menu](old/lunch.md) and ![chart](chart.png)\n"
    pages = {"a.md": page("A", links), "b.md": page("B", "The [[budget#2027|plan]].\n")}
    wiki = cited_wiki(box, pages=pages, config="allow_dead: [someday]\n")
    unwritten = [
        (item["path"], item["reason"]) for item in agenda(wiki) if item["kind"] == "unwritten"
    ]
    assert unwritten == [("Budget.md", "unwritten, but linked from 2 pages")]


def test_an_interval_counts_from_any_clones_last_run(box):
    wiki = cited_wiki(box, config="topics: [valve wear]\nevery: {research: 7d}\n")
    assert ready(wiki) == [("research", "")]
    assert "valve wear" in prompt_of(wiki, "research")
    for days, expected in ((8, [("research", "")]), (6, [])):
        when = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() - days * 86400))
        entry = {"version": 1, "id": f"run{days}", "op": "research", "time": when}
        commit_files(wiki, {f"docs/_meta/journal/run{days}.json": json.dumps(entry)})
        assert ready(wiki) == expected


def test_a_run_that_found_nothing_also_waits_out_the_interval(box):
    wiki = cited_wiki(box, config="every: {research: 7d}\n")
    assert wiki.run("research", NOTHING)["outcome"] == "unchanged"
    assert agenda(wiki) == []


def test_a_misspelt_op_in_every_is_named(box):
    wiki = cited_wiki(box, config="every: {reserch: 7d}\n")
    assert "research" in wiki.json("agenda")["notes"][0]


def test_expand_is_shown_only_what_is_new_and_waits_when_nothing_is(box):
    def feed(*titles):
        items = "".join(f"<item><title>{title}</title></item>" for title in titles)
        return f"<rss><channel><title>Releases</title>{items}</channel></rss>"

    box.settings("fetch_private: true\n")
    web = box.keep(Server({"/feed": feed("Aardvark is out")}))
    wiki = cited_wiki(box, config=f"follow: ['{web.url}/feed']\nevery: {{expand: 0}}\n")
    assert ready(wiki) == [("expand", "")]
    assert "Aardvark is out" in prompt_of(wiki, "expand")

    assert wiki.run("expand", NOTHING)["outcome"] == "unchanged"
    assert agenda(wiki)[0]["waits"] == "nothing is new at the followed sources"

    web.routes["/feed"] = feed("Badger is out", "Aardvark is out")
    assert ready(wiki) == [("expand", "")]
    prompt = prompt_of(wiki, "expand")
    assert "Badger is out" in prompt and "Aardvark" not in prompt


def test_a_plain_folder_has_an_agenda_and_is_not_written_to(box):
    wiki = box.folder_of(
        {"index.md": "[a](a.md)\n", "a.md": page("A", "x", stale_after="2020-01-01")}
    )
    before = sorted(wiki.root.rglob("*"))
    assert ready(wiki)[0] == ("refresh", "a.md")
    assert sorted(wiki.root.rglob("*")) == before


def test_a_long_agenda_says_what_it_left_out(box):
    wiki = box.wiki(indexed({f"p{n}.md": page(f"P{n}", f"![{n}](gone{n}.png)") for n in range(25)}))
    assert "and 5 more" in wiki.groom("agenda").stdout
    assert wiki.groom("agenda", "--all").stdout.count("link.dead") == 25
    assert len(agenda(wiki, "-n", "3")) == 3


def test_the_ranking_matches_or_beats_both_simple_policies_in_the_simulation(box):
    rows = json.loads(box.groom("eval", "staleness", "--json").stdout)["stale_reads"]
    assert [row["skew"] for row in rows] == [0, 0.25, 0.5, 0.75, 1, 1.25, 1.5]
    for row in rows:
        assert row["groom"] <= min(row["rota"], row["just_read"]) + 0.01
    assert rows[4]["groom"] <= 0.18
    assert abs(rows[4]["rota"] - 0.23) < 0.01 and abs(rows[4]["just_read"] - 0.26) < 0.01


def test_advice_names_no_command_that_has_just_found_nothing_to_do(box):
    wiki = box.wiki({"index.md": "# Home\n\n[Gone](nowhere.md#a) and [that](#none).\n"})
    assert "groom run lint" in wiki.groom("agenda").stdout
    assert wiki.run("lint")["outcome"] == "unchanged"
    assert (
        "groom run lint"
        not in wiki.groom("agenda").stdout + wiki.groom("validate", status=1).stdout
    )


def test_what_a_large_wiki_keeps_between_looks_changes_no_answer(box):
    pages = {f"p{n}.md": f"# Topic {n}\n\nIt has part {n}.\n" for n in range(500)}
    cited = "---\nsources: [../app.py]\n---\n# Cited\n\nSet `RETRY_LIMIT`. See [it](p1.md).\n"
    twins = {"pump.md": page("Pump", PROSE), "pump-copy.md": page("Pump", PROSE)}
    wiki = box.wiki(pages | twins | {"cited.md": cited}, outside={"app.py": "RETRY_LIMIT = 1\n"})
    agenda(wiki)
    (wiki.repo / "app.py").write_text("pass\n")
    wiki.git("mv", "docs/p1.md", "docs/moved.md")
    wiki.commit()
    first = agenda(wiki)
    assert {"stale", "duplicates", "findings"} <= {item["kind"] for item in first}
    assert agenda(wiki) == first and "RETRY_LIMIT" in str(first)
    for _ in range(2):
        assert "(moved.md)" in wiki.run("lint", None, "--dry-run")["diff"]
    for memo in wiki.repo.glob(".git/groom/*/cache/*"):
        memo.write_bytes(memo.read_bytes()[:-7])
    assert agenda(wiki) == first
