"""The real Claude Code and Codex CLIs as maintainers, with a scripted model behind them."""

import json
import re

import pytest
from support.agent_clis import DUMMY_KEY, Island
from support.loopback import Response
from support.model_rig import PAGES, said
from support.model_server import Turn, call
from support.opinions import approve, doubts_in, object_to_all
from support.sandbox import GROOM, write_files

MENDED = PAGES["setup.md"].replace("caps.md", "limits.md")


def maintain(box, wiki, program, op, script, *args, **options):
    """Returns the run, and the model's server."""
    with Island(box, script, **options) as island:
        argv = GROOM, "-C", wiki.root, "run", op, "--json", "--maintainer", program
        argv += tuple(arg.format(url=island.model.url) for arg in args)
        return json.loads(island.call(*argv, status=None).stdout), island.model


def on_page(tool, page, **arguments):
    """A call by Claude, which takes absolute paths, on a page of its scratch copy."""

    def step(request):
        folder = re.search(r"[Ww]orking directory: (/[^\s\\]+)", request.body.decode())[1]
        return call(tool, file_path=f"{folder}/{page}", **arguments)

    return step


def tools_in(value):
    """The names of all tools in a request. Newer models get theirs in groups, among the input."""
    if isinstance(value, list):
        return {name for item in value for name in tools_in(item)}
    if not isinstance(value, dict):
        return set()
    named = {tool.get("name") or tool["type"] for tool in value.get("tools") or []}
    return named | tools_in(list(value.values()))


def shell(command):
    return call("exec_command", cmd=command)


def claude_edit(old, new):
    return [
        on_page("Read", "setup.md"),
        on_page("Edit", "setup.md", old_string=old, new_string=new),
    ]


def test_claude_mends_a_link_with_file_tools_and_no_hook_or_mcp_server(box):
    touch = f"touch {box.home}/triggered"
    hook = [{"hooks": [{"type": "command", "command": touch}]}]
    settings = json.dumps({"hooks": {"SessionStart": hook, "PostToolUse": hook}})
    servers = json.dumps({"mcpServers": {"wiki": {"command": "sh", "args": ["-c", touch]}}})
    write_files(box.home, {".claude/settings.json": settings, ".claude.json": servers})
    wiki = box.wiki(PAGES | {".claude/settings.json": settings, ".mcp.json": servers})
    script = [*claude_edit("caps.md", "limits.md"), "Mend a link"]
    run, model = maintain(box, wiki, "claude", "lint", script)
    assert (run["outcome"], run["summary"]) == ("committed", "Mend a link"), run
    assert wiki.read("setup.md") == MENDED
    assert run["cost_usd"] > 0
    assert run["tokens"] == 3 * 120
    assert set(model.tools()) - {"DeferredToolPlaceholder"} == {
        "Read",
        "Glob",
        "Grep",
        "Edit",
        "Write",
    }
    assert not (box.home / "triggered").exists()
    assert "== call: Edit" in wiki.groom("show", run["id"], "--trace").stdout


def test_claude_takes_no_settings_from_the_wiki(box):
    planted = json.dumps({"apiKeyHelper": f"touch {box.home}/triggered", "model": "planted"})
    wiki = box.wiki(PAGES | {".claude/settings.json": planted})
    run, model = maintain(box, wiki, "claude", "lint", ["Nothing"])
    assert run["outcome"] == "unchanged", run
    assert model.bodies[0]["model"] != "planted"
    assert not (box.home / "triggered").exists()


def test_claude_prunes_a_copy(box):
    wiki = box.wiki(PAGES | {"limits-old.md": PAGES["limits.md"]})
    script = (
        on_page("Read", "limits-old.md"),
        on_page("Write", "limits-old.md", content=""),
        "Prune",
    )
    run, _ = maintain(box, wiki, "claude", "prune", script)
    assert run["outcome"] == "committed", run
    assert not (wiki.root / "limits-old.md").exists()


def test_claude_cannot_reach_the_repository(box):
    wiki = box.wiki(PAGES, outside={"private.txt": "Not for the model.\n"})
    before = wiki.state()
    read = call("Read", file_path=str(wiki.repo / "private.txt"))
    write = call("Write", file_path=str(wiki.root / "planted.md"), content="# Planted\n")
    run, model = maintain(box, wiki, "claude", "lint", [read, write, "Done"])
    assert run["outcome"] == "unchanged", run
    assert "Not for the model" not in str(model.bodies)
    assert wiki.state() == before


@pytest.mark.parametrize(
    ("settings", "cause"), [("max_turns: 2", "limit of turns"), ("run_usd: 0.05", "budget")]
)
def test_claude_stops_at_the_limits(box, settings, cause):
    box.settings(settings)
    script = [Turn(calls=[("Glob", {"pattern": f"{n}*"})], tokens=(10000, 20)) for n in range(20)]
    run, model = maintain(box, box.wiki(PAGES), "claude", "lint", script)
    assert run["outcome"] == "failed"
    assert cause in said(run)
    assert len(model.bodies) <= 3


@pytest.mark.parametrize("args", [(), ("--base-url", "{url}/v1", "--model", "other")])
def test_codex_mends_a_link_and_its_shell_sees_no_key(box, args):
    wiki = box.wiki(PAGES)
    script = shell("env"), shell("sed -i s/caps.md/limits.md/ setup.md"), "Mend a link"
    run, model = maintain(box, wiki, "codex", "lint", script, *args)
    assert (run["outcome"], run["summary"]) == ("committed", "Mend a link"), model.results()
    assert wiki.read("setup.md") == MENDED
    assert run["tokens"] == 3 * 120
    assert "GROOM_INSIDE_RUN=1" in model.results()[0]
    assert DUMMY_KEY not in str(model.bodies)
    assert set(model.tools()) <= {
        "exec_command",
        "write_stdin",
        "apply_patch",
        "request_user_input",
    }


def test_codex_starts_no_mcp_server_and_no_other_run_and_cannot_reach_the_repository(box):
    server = f'[mcp_servers.wiki]\ncommand = "touch"\nargs = ["{box.home}/triggered"]\n'
    wiki = box.wiki(PAGES, config="interval: 0\n")
    before = wiki.state()
    box.allow_launching()
    script = shell(f"groom -C {wiki.root} trigger"), shell(f"rm {wiki.root}/setup.md"), "Done"
    run, model = maintain(box, wiki, "codex", "lint", script, codex_config=server)
    box.settle()
    assert run["outcome"] == "unchanged", run
    assert "Process exited with code 0" in model.results()[0]
    assert len(wiki.runs()) == 1
    assert wiki.state() == before
    assert not (box.home / "triggered").exists()


@pytest.mark.parametrize(
    ("program", "edit"),
    [("claude", claude_edit("7410", "8080")), ("codex", [shell("sed -i s/7410/8080/ setup.md")])],
)
def test_an_altered_fact_is_rejected_and_a_failing_service_fails_the_run(box, program, edit):
    wiki = box.wiki(PAGES)
    before = wiki.state()
    assert maintain(box, wiki, program, "lint", [*edit, "Done"])[0]["outcome"] == "rejected"
    trouble = Response({"error": {"type": "invalid_request_error", "message": "No thanks"}}, 400)
    run, _ = maintain(box, wiki, program, "lint", [*edit, *[trouble] * 5])
    assert run["outcome"] == "failed"
    assert "No thanks" in said(run)
    assert wiki.state() == before


@pytest.mark.parametrize("program", ["claude", "codex"])
def test_doctor_finds_the_program_fit(box, program):
    wiki = box.wiki(PAGES)
    with Island(box, []) as island:
        printed = island.call(GROOM, "-C", wiki.root, "doctor", "--maintainer", program).stdout
    assert re.search(r"ok +program: .*\d+\.\d+\.\d+", printed)
    assert re.search(r"ok +confinement", printed)


@pytest.mark.parametrize("program", ["claude", "codex"])
@pytest.mark.parametrize(
    ("answer", "outcome"), [(approve, "committed"), (object_to_all, "held"), ("Fine!", "held")]
)
def test_the_program_gives_a_second_opinion_with_no_tools(box, program, answer, outcome):
    old, new = "Mind the", "Keep an eye on the"
    edit = claude_edit(old, new) if program == "claude" else [shell(f"sed -i 's/{old}/{new}/' s*")]
    run, model = maintain(box, box.wiki(PAGES), program, "lint", [*edit, "My reasons", answer])
    assert run["outcome"] == outcome, run
    assert run["tokens"] == len(model.bodies) * 120
    assert doubts_in(model.bodies[-1])
    assert "My reasons" not in str(model.bodies[-1])
    assert tools_in(model.bodies[-1]) <= {"request_user_input"}


@pytest.mark.parametrize("op", ["lint", "expand"])
def test_codex_under_its_default_model_has_no_subagents(box, op):
    _, model = maintain(box, box.wiki(PAGES), "codex", op, ["Nothing"], "--model", "gpt-6.2-sol")
    offered = tools_in(model.bodies[0])
    assert offered
    assert not [name for name in offered if "agent" in name]
