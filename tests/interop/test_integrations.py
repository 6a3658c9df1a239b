"""What `groom install` and `groom mcp` offer, tried with the programs that use it."""

import json
import shutil
import sys

import pytest
from support.agent_clis import Island
from support.model_server import call
from support.sandbox import GROOM, PROJECT

TOOLS = PROJECT / "build/tools"
PAGES = {
    "index.md": "# Home\n\n[Pumps](pumps.md)\n",
    "pumps.md": "# Pumps\n\nPrime for 40 seconds.\n",
}
CALLS = {
    "search": {"query": "prime"},
    "read": {"page": "pumps.md"},
    "brief": {"question": "how long to prime?"},
    "status": {},
    "flag": {"page": "pumps.md", "note": "it is 50 now"},
    "note": {"text": "The pump hums when it is dry"},
    "check": {},
}
CLIENT = """
import asyncio, json, os, sys
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client

async def main(mode, calls, *argv):
    server = StdioServerParameters(command=argv[0], args=list(argv[1:]), env=dict(os.environ))
    async with Client(stdio_client(server), mode=mode) as client:
        answers = {"version": client.protocol_version}
        for tool in (await client.list_tools()).tools:
            result = await client.call_tool(tool.name, json.loads(calls)[tool.name])
            assert not result.is_error, result
            answers[tool.name] = result.content[0].text
    print(json.dumps(answers))

asyncio.run(main(*sys.argv[1:]))
"""


@pytest.fixture
def wiki(box):
    return box.wiki(PAGES, config="op: lint\n")


@pytest.mark.parametrize(("mode", "version"), [("legacy", "2025-11-25"), ("auto", "2026-07-28")])
def test_the_official_mcp_client_calls_every_tool(box, wiki, mode, version):
    client = [TOOLS / "interop/bin/python", "-c", CLIENT, mode, json.dumps(CALLS)]
    answers = json.loads(box.call(*client, GROOM, "-C", wiki.root, "mcp").stdout)
    assert answers.pop("version") == version
    assert list(answers) == list(CALLS)
    assert all("40 seconds" in answers[tool] for tool in ("search", "read", "brief"))


def ask_claude(wiki, script, *options):
    wiki.groom("install", "claude")
    wiki.box.allow_launching()
    with Island(wiki.box, [*script, "Done."]) as island:
        argv = ["claude", "-p", "--permission-mode", "default", *options]
        island.call(*argv, cwd=wiki.repo, stdin="Look at the pumps page.")
        wiki.box.settle()
        return str([request.body for request in island.model.requests])


def test_claude_code_reads_a_page_and_the_hook_starts_exactly_one_run(wiki):
    sent = ask_claude(wiki, [call("Read", file_path=str(wiki.root / name)) for name in PAGES])
    assert "Prime for 40 seconds" in sent
    assert "Look things up in the wiki" in sent and "groom-brief" in sent
    assert len(wiki.runs()) == 1


def test_claude_code_starts_no_run_by_reading_something_else(wiki):
    ask_claude(wiki, [call("Read", file_path=str(wiki.repo / ".mcp.json"))])
    assert wiki.runs() == []


def test_claude_code_searches_through_the_installed_server(wiki):
    tool = "mcp__groom__search"
    assert "Prime for 40" in ask_claude(wiki, [call(tool, query="prime")], "--allowedTools", tool)


def test_claude_code_hears_of_the_rule_that_it_deleted(wiki):
    page = str(wiki.root / "pumps.md")
    edit = call("Edit", file_path=page, old_string="Prime for 40 seconds.", new_string="")
    sent = ask_claude(wiki, [call("Read", file_path=page), edit], "--allowedTools", "Edit")
    assert "Prime" not in wiki.read("pumps.md") and "has lost something" in sent


def test_claude_code_hears_that_a_page_is_flagged(wiki):
    wiki.groom("flag", "pumps.md", "it is 50 now")
    sent = ask_claude(wiki, [call("Read", file_path=str(wiki.root / "pumps.md"))])
    assert "may be out of date" in sent and "it is 50 now" in sent


def test_claude_code_hears_before_it_stops_what_its_code_made_wrong(wiki):
    (wiki.repo / "cli.py").write_text('parser.add_argument("--prime-twice")\n')
    wiki.write({"pumps.md": "# Pumps\n\nPass `--prime-twice` in winter.\n"})
    wiki.commit()
    (wiki.repo / "cli.py").write_text("pass\n")
    assert "teaches what your change removes" in ask_claude(
        wiki, [call("Read", file_path=str(wiki.repo / "cli.py")), "I am done."]
    )


def test_the_pre_commit_framework_runs_the_hook(box, wiki):
    hooks = box.folder / "hooks"
    box.call("git", "init", "-q", hooks)
    shutil.copy(PROJECT / ".pre-commit-hooks.yaml", hooks)
    box.call("sh", "-c", "git add -A && git commit -qm Hooks", cwd=hooks)
    wiki.write({"index.md": "# Home\n\n[Pumps](pumps.md) and [more](more.md)\n"})
    wiki.git("add", "-A")
    done = box.call(sys.executable, "-m", "pre_commit", "try-repo", hooks, cwd=wiki.repo, status=1)
    assert "more.md" in done.stdout and "link.dead" in done.stdout


def test_the_workflow_passes_actionlint(box, wiki):
    wiki.groom("install", "github")
    assert box.call(TOOLS / "conda/bin/actionlint", cwd=wiki.repo).stdout == ""


def test_systemd_accepts_the_units(box, wiki):
    wiki.groom("install", "systemd")
    units = list(box.home.glob(".config/systemd/user/*"))
    assert len(units) == 2
    assert "groom" not in box.call("systemd-analyze", "verify", *units).stderr
