"""Notes: found at once, worked into a page by upkeep, and never lost without a word."""

import json
import subprocess

import pytest
from support.runs import small_wiki
from support.sandbox import GROOM

NOTE = "Uploads are retried 7 times before the gateway gives up."


def waiting(wiki):
    return [note["text"] for note in wiki.json("note", "--list")["notes"]]


def test_search_and_brief_find_a_note_at_once(box):
    wiki = small_wiki(box)
    state = wiki.state()
    assert wiki.json("search", "upload")["notes"] == []
    for _ in range(2):
        wiki.groom("note", NOTE, "--page", "Gateway")
    wiki.groom("note", "备份在周五运行")
    (found,) = wiki.json("search", "how often is an upload retried")["notes"]
    assert (found["text"], found["page"], found["time"][-1]) == (NOTE, "gateway.md", "Z")
    assert [note["page"] for note in wiki.json("search", "备份")["notes"]] == [None]
    assert "No page matches, but a note does." in wiki.groom("search", "备份").stdout
    for command in ("search", "brief"):
        assert f'on gateway.md): "{NOTE}"' in wiki.groom(command, "gateway uploads").stdout
        assert "NOTE (unverified" in wiki.groom(command, '"retried 7 times"').stdout
        assert wiki.json(command, "pager")["notes"] == []
    assert wiki.json("search", "uploads", "--path", "oncall.md")["notes"] == []
    assert wiki.json("brief", "gateway uploads", "--budget", "60")["tokens"] <= 60
    assert wiki.state() == state


def test_the_mcp_tool_records_a_note(box):
    wiki = small_wiki(box)
    calls = [("note", {"text": NOTE}), ("search", {"query": "uploads"}), ("note", {"text": " "})]
    requests = (
        {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": n, "arguments": a}}
        for n, a in calls
    )
    answers = wiki.groom("mcp", stdin="".join(json.dumps(r) + "\n" for r in requests)).stdout
    noted, found, refused = (json.loads(line)["result"] for line in answers.splitlines())
    assert (noted["isError"], refused["isError"]) == (False, True)
    assert all(text in found["content"][0]["text"] for text in ("unverified", NOTE))


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["x" * 2001], "longer than 2000"),
        (["..."], "no words"),
        (["The token is ghp_" + "a1B2" * 9], "secret"),
        (["The key is my-own-long-key-value"], "secret"),
        ([NOTE, "--page", "nowhere-at-all"], "nowhere-at-all"),
    ],
)
def test_a_bad_note_is_refused_with_its_cause(box, args, cause):
    wiki = box.folder_of({"index.md": "# Home\n"})
    refused = wiki.groom("note", *args, env={"OPENAI_API_KEY": "my-own-long-key-value"}, status=3)
    assert cause in refused.stderr
    assert waiting(wiki) == []


def test_a_full_or_newer_store_refuses_and_loses_nothing(box):
    wiki = small_wiki(box)
    writers = [
        subprocess.Popen(
            [GROOM, "-C", wiki.root, "note", f"Fact {n}"], env=box.env, stdout=subprocess.DEVNULL
        )
        for n in range(8)
    ]
    assert [writer.wait() for writer in writers] == [0] * 8
    (ledger,) = (wiki.repo / ".git/groom").rglob("notes")
    rows = "".join(f"{n}\topen\t1\t\t\tMore {n}\n" for n in range(192))
    ledger.write_text(ledger.read_text() + rows)
    assert "200 notes are waiting" in wiki.groom("note", NOTE, status=3).stderr
    assert len(waiting(wiki)) == 200
    wiki.groom("note", "--withdraw", "191")
    wiki.groom("note", NOTE)
    ledger.write_text("groom-ledger 2\n")
    assert "format" in wiki.groom("note", NOTE, status=3).stderr
    assert ledger.read_text() == "groom-ledger 2\n"
