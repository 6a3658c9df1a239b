"""What every kind of maintainer is given, and what groom keeps of what it says."""

import shlex

from support.model_rig import PAGES, Rig
from support.model_server import call
from support.sandbox import write_files

TWINS = {
    "apollo/router.md": "# Router\n\nThe relay forwards each event to the broker.\n",
    "router.md": "# Router\n\nThe relay forwards each event to the broker, and retries twice.\n",
}
RAW = {
    "raw/talk.txt": "Intro\nThe relay drains its queue in 40 seconds.\n",
    "notes.txt": "drains\n",
}


def prompt_for(wiki, op, summary="Done", *args):
    """Runs a command that only says `summary`, and returns what it was told."""
    kept = wiki.box.home / "prompt"
    wiki.run(op, f"cat > {kept}; printf %s {shlex.quote(summary)}", *args)
    return kept.read_text()


def waits(wiki, kind):
    tasks = wiki.json("agenda", "--offline", "--limit", "1000")["items"]
    return {task["path"]: task["waits"] for task in tasks if task["kind"] == kind}


def commit_beside(wiki, files):
    write_files(wiki.repo, files)
    wiki.git("add", "-A")
    wiki.git("commit", "-qm", "Add files beside the wiki")


def test_a_link_with_no_target_is_not_asked_about_again(box):
    wiki = box.wiki(PAGES | {"queues.md": "# Queues\n\nSee [a](caps.md) and [b](old/caps.md).\n"})
    prompt_for(
        wiki, "lint", "Nothing\n- No target: `setup.md` `caps.md`\nNo target: queues.md old/caps.md"
    )
    assert waits(wiki, "findings")["setup.md"] == "a run found no target"
    findings = prompt_for(wiki, "lint").split("## Findings")[1]
    assert [line.split("'")[1] for line in findings.splitlines() if "link.dead" in line] == [
        "caps.md"
    ]
    assert "setup.md:" not in findings
    assert "setup.md:5: error" in prompt_for(wiki, "lint", "Done", "--again")


def test_a_pair_that_is_no_duplicate_stays_answered_through_edits(box):
    wiki = box.wiki(PAGES | TWINS)
    prompt_for(wiki, "prune", "Nothing\nNot a duplicate: apollo/router.md")
    assert "both should stay" not in waits(wiki, "duplicates")["apollo/router.md"]
    prompt_for(wiki, "prune", "Nothing\nNot a duplicate: router.md and apollo/router.md.")
    commit_beside(wiki, {"docs/router.md": TWINS["router.md"] + "\nIt logs each retry.\n"})
    assert waits(wiki, "duplicates") == {"apollo/router.md": "a run found that both should stay"}
    assert "## apollo/router.md" not in prompt_for(wiki, "prune")


def test_only_pages_that_the_prompt_showed_count_as_tried(box):
    pages = {f"p{n:03}.md": f"# Page {n}\n\nSee [it](gone-{n}.md).\n" for n in range(150)}
    wiki = box.wiki(pages | {"index.md": "".join(f"- [{p}]({p})\n" for p in pages)})
    prompt = prompt_for(wiki, "lint")
    shown = {path for path in pages if f"{path}:3: error" in prompt}
    assert 0 < len(shown) < len(pages)
    assert {path for path, why in waits(wiki, "findings").items() if why} == shown
    prompt = prompt_for(wiki, "lint")
    assert len({path for path in pages if f"{path}:3: error" in prompt} - shown) > 20


def test_the_prompt_has_the_repositorys_instructions_once(box):
    wiki = box.wiki(PAGES)
    commit_beside(wiki, dict.fromkeys(["AGENTS.md", "CLAUDE.md"], "Write in British English.\n"))
    assert prompt_for(wiki, "lint").count("Write in British English.") == 1


def test_a_model_flags_a_page_with_the_tool_but_not_in_a_dry_run(box):
    rig = Rig(box)
    flag = call("flag", path="limits.md", note="queues.md says 200")
    told = rig.results("lint", flag, call("flag", path="none.md", note="x"))
    assert "no page 'none.md'" in told[1]
    assert waits(rig.wiki, "flagged") == {}
    rig.run("lint", flag, "Nothing", outcome="unchanged")
    assert waits(rig.wiki, "flagged") == {"limits.md": None}
    assert "queues.md says 200" in rig.wiki.groom("read", "limits.md").stdout


def test_a_model_reads_raw_sources_and_nothing_else_beside_the_wiki(box):
    rig = Rig(box, files={"raw/memo.txt": "It drains at night.\n"})
    commit_beside(rig.wiki, RAW)
    found, listed, read, refused = rig.results(
        "iterate",
        call("grep", text="drains"),
        call("list", filter="raw"),
        call("source", path="../raw/talk.txt"),
        call("source", path="../raw/../notes.txt"),
    )
    assert "Found on 2 lines" in found
    assert "../raw/talk.txt:2: The relay drains" in found
    assert "../raw/talk.txt" in listed
    assert "raw/memo.txt" in listed
    assert "40 seconds" in read
    assert refused.startswith("error")


def test_grep_is_literal_and_sees_the_draft(box):
    edit = call("edit", path="limits.md", old="500", new="5.0")
    told = Rig(box).results("lint", call("grep", text="5.0"), edit, call("grep", text="5.0"))
    assert "Found on 0 lines" in told[0]
    assert "limits.md:3: A batch holds at most 5.0 events." in told[2]


def test_a_program_finds_raw_sources_beside_its_copy(box):
    wiki = box.wiki(PAGES)
    commit_beside(wiki, RAW)
    run = wiki.run("iterate", "tail -1 ../raw/talk.txt; ls ..")
    assert run["outcome"] == "unchanged"
    assert "40 seconds" in run["summary"]
    assert "notes.txt" not in run["summary"]
