"""Each op, driven through each API to a commit."""

import pytest
from support.model_rig import API_NAMES, MEND_LINK, PAGES, PAPER_TITLE, Rig, append
from support.model_server import Turn, call
from support.opinions import approve

every_api = pytest.mark.parametrize("api", API_NAMES)
COPY = {
    "index.md": PAGES["index.md"] + "- [Limits](limits-old.md)\n",
    "limits-old.md": PAGES["limits.md"],
}
DROP_COPY = Turn(
    calls=[
        ("delete", {"path": "limits-old.md"}),
        ("edit", {"path": "index.md", "old": "- [Limits](limits-old.md)\n", "new": ""}),
    ]
)


def news(url, pages=("setup.md", "limits.md", "queues.md")):
    return [append(path, f"[Release 4.2]({url}) adds tracing to {path[:-3]}.") for path in pages]


@every_api
def test_lint_mends_a_link(box, api):
    rig = Rig(box, api)
    script = call("read", path="setup.md"), MEND_LINK, call("check"), "Mend the link to the limits"
    run = rig.run("lint", *script, outcome="committed")
    assert rig.wiki.read("setup.md") == PAGES["setup.md"].replace("caps.md", "limits.md")
    assert (run["model"], run["summary"]) == ("scripted", "Mend the link to the limits")
    assert rig.model.tools() == ["list", "search", "grep", "read", "edit", "move", "flag", "check"]
    assert "setup.md:5: error: link.dead" in rig.model.prompt()
    assert rig.model.results()[-1].startswith("PASSED")


@every_api
def test_prune_removes_a_copy(box, api):
    rig = Rig(box, api, COPY)
    rig.run("prune", DROP_COPY, "Remove a copy", outcome="committed")
    assert not (rig.wiki.root / "limits-old.md").exists()
    assert "limits-old.md" in rig.model.prompt().split("# The work")[1]
    assert "index.md:6" in rig.model.results()[0]


@every_api
def test_expand_takes_in_a_release(box, api):
    rig = Rig(box, api)
    url = rig.publish("/notes", "Release 4.2 adds tracing to setup, limits and queues.")
    rig.wiki.write({"_meta/config.yaml": f"version: 1\nfollow: [{url}]\n"})
    rig.wiki.commit()
    run = rig.run(
        "expand", call("fetch", url=url), *news(url), "Add 4.2", approve, outcome="committed"
    )
    assert sorted(run["changed"]) == ["limits.md", "queues.md", "setup.md"]
    assert url in rig.model.prompt()
    assert "Release 4.2 adds tracing" in rig.model.results()[0]
    assert ("web_search" in rig.model.tools()) == (api != "chat")


@every_api
def test_research_takes_in_a_paper(box, api):
    rig = Rig(box, api, config="topics: [cache warming]\n")
    cited = f"[{PAPER_TITLE}](https://arxiv.org/abs/2603.01234) cut cold starts by 38%."
    script = call("papers", query="cache warming"), append("queues.md", cited), "Add a paper"
    rig.run("research", *script, approve, outcome="committed")
    assert "cache warming" in rig.model.prompt()
    assert "Citations: 12" in rig.model.results()[0]
    search, lookup = rig.asked("/api/query")
    assert search.query["search_query"].startswith("(all:cache AND all:warming) AND submittedDate")
    assert lookup.time - search.time >= 3


@every_api
def test_iterate_writes_a_page_and_code_lists_it(box, api):
    rig = Rig(box, api)
    url = rig.publish("/retries", "The relay retries a failed delivery 7 times.")
    text = f"# Retries\n\nThe relay [retries a failed delivery]({url}) 7 times.\n"
    script = call("create", path="retries.md", content=text), call("check"), "Write the page"
    rig.run("iterate", *script, approve, outcome="committed")
    assert "(retries.md)" in rig.wiki.read("index.md")


@every_api
def test_refresh_follows_a_source_and_reads_no_other_file(box, api):
    files = {"setup.md": "---\nsources: [src/relay.conf]\n---\n" + PAGES["setup.md"]}
    rig = Rig(box, api, files, outside={"src/relay.conf": "port = 7410\n", ".env": "HUSH=1\n"})
    (rig.wiki.repo / "src/relay.conf").write_text("port = 7520\n")
    rig.wiki.commit("Move the port")
    reads = call("source", path="src/relay.conf"), call("source", path="../.env")
    edit = call("edit", path="setup.md", old="7410", new="7520")
    rig.run("refresh", *reads, edit, "Follow the port", outcome="committed")
    assert "+port = 7520" in rig.model.prompt()
    assert "listens on port 7410" in rig.model.prompt()
    allowed, refused, _ = rig.model.results()
    assert "port = 7520" in allowed
    assert "not a source" in refused


def test_refresh_confirms_only_the_pages_that_were_checked(box):
    files = {
        name: "---\nsources: [a.conf]\n---\n" + PAGES[name] for name in ("setup.md", "limits.md")
    }
    rig = Rig(box, files=files, outside={"a.conf": "port = 7410\n"})
    (rig.wiki.repo / "a.conf").write_text("port = 7410\ninclude other.conf\n")
    rig.wiki.commit()
    run = rig.run("refresh", "setup.md is still right\nUnchecked: limits.md", outcome="committed")
    assert run["confirmed"] == ["setup.md"]


@every_api
def test_all_commits_each_step_alone(box, api):
    rig = Rig(box, api, COPY)
    url = rig.publish("/notes", "Release 4.2 adds tracing to setup, index and queues.")
    additions = news(url, ["setup.md", "queues.md"])
    additions.append(call("edit", path="index.md", old="# Relay", new=f"# Relay\n\n[News]({url})"))
    script = (
        "No paper",
        *additions,
        "Add 4.2",
        approve,
        MEND_LINK,
        "Mend",
        DROP_COPY,
        "Remove a copy",
    )
    steps = rig.run("all", *script, outcome="committed")["steps"]
    assert [(step["op"], step["outcome"]) for step in steps] == [
        ("research", "unchanged"),
        ("expand", "committed"),
        ("lint", "committed"),
        ("prune", "committed"),
    ]
    assert len({step["commit"] for step in steps[1:]}) == 3


def test_all_stops_at_a_failure(box):
    rig = Rig(box)
    run = rig.run("all", "No paper", Turn("Half", stop="max_tokens"), MEND_LINK, outcome="failed")
    assert [step["op"] for step in run["steps"]] == ["research", "expand"]


def test_expand_of_one_file_lands(box):
    rig = Rig(box)
    url = rig.publish("/notes", "Release 4.2 adds tracing to setup.")
    rig.run("expand", *news(url, ["setup.md"]), "Add 4.2", approve, outcome="committed")


def test_expand_of_too_many_files_is_rejected(box):
    rig = Rig(box)
    url = rig.publish("/notes", "Tracing is on.")
    text = f"# Tracing\n\n[Tracing]({url}) is on.\n"
    pages = Turn(calls=[("create", {"path": f"{name}.md", "content": text}) for name in "abcdefg"])
    rig.run("expand", pages, "Done", "Done", "Done", outcome="rejected")


def test_a_new_op_file_is_a_new_op_with_only_its_tools(box):
    op = "---\nversion: 1\ntools: [read, edit]\npostconditions: [keeps-facts]\n---\nBe polite.\n"
    rig = Rig(box, files={"_meta/ops/mend.md": op})
    rig.run("mend", call("delete", path="queues.md"), MEND_LINK, "Mend", outcome="committed")
    assert rig.model.tools() == ["read", "edit"]
    assert "Be polite." in rig.model.prompt()
    assert "no tool named `delete`\nnext: use one of: read, edit" in rig.model.results()[0]


def test_the_first_message_holds_conventions_instructions_and_journal(box):
    files = {
        "AGENTS.md": "\ufeffWrite in British English.\r\n",
        "_meta/conventions.md": "No puns.\n",
    }
    rig = Rig(box, files=files)
    rig.run("lint", MEND_LINK, "Mend the link to the limits", outcome="committed")
    rig.wiki.write({"queues.md": "Unsaved thoughts.\n"})
    rig.run("lint", "Nothing to do", outcome="unchanged")
    prompt = rig.model.prompt()
    for part in ("Facts are exact", "No puns.", "British English", "Mend the link to the limits"):
        assert part in prompt
    assert "do not change them\n\n- queues.md" in prompt
