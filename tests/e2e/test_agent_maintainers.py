"""The `claude` and `codex` maintainers, against scripts that print what those programs print.

tests/interop runs the real programs.
"""

import json
import shlex

import pytest
from support.model_rig import KEY, PAGES, said
from support.sandbox import write_files

MEND = "sed -i s/caps.md/limits.md/ setup.md"
USAGE = {"input_tokens": 900, "output_tokens": 100}
RESULT = {"type": "result", "subtype": "success", "result": "Mend", "usage": USAGE}
SAID = {"type": "item.completed", "item": {"type": "agent_message", "text": "Mend"}}
COMPLETED = {"type": "turn.completed", "usage": USAGE}


def run_with(box, program, events, action=MEND, status=0, op="lint", files=PAGES):
    """Returns the run, and the arguments and environment that the program got."""
    printed = shlex.quote("\n".join(json.dumps(event) for event in events))
    script = f"""#!/bin/sh
        case "$*" in *"mcp list"*) echo '[{{"name": "groom"}}]'; exit;; esac
        {{ echo "$*"; env; }} > "$HOME/.{program}/given"
        {action}; printf '%s\\n' {printed}; exit {status}
    """
    write_files(box.home, {f"bin/{program}": script, f".{program}/given": ""})
    (box.home / "bin" / program).chmod(0o755)
    env = {"PATH": f"{box.home}/bin:{box.env['PATH']}", "CLAUDECODE": "1"}
    env |= {"ANTHROPIC_API_KEY": KEY, "OPENAI_API_KEY": KEY + "-other"}
    run = box.wiki(files).run(op, None, "--maintainer", program, env=env)
    return run, (box.home / f".{program}/given").read_text()


def test_claude_runs_with_file_tools_only_and_cannot_trigger_groom(box):
    run, given = run_with(box, "claude", [RESULT | {"total_cost_usd": 0.03}])
    assert (run["outcome"], run["summary"], run["cost_usd"]) == ("committed", "Mend", 0.03)
    for part in ("--safe-mode", "--tools Read,Glob,Grep,Edit,Write\n", "--max-budget-usd 2.0"):
        assert part in given
    assert "GROOM_INSIDE_RUN=1" in given
    assert "CLAUDECODE=" not in given
    assert "OPENAI_API_KEY" not in given


def test_claude_that_is_cut_off_is_charged_at_list_prices(box):
    reply = {"type": "assistant", "message": {"id": "m1", "usage": USAGE}}
    events = [{"type": "system", "model": "claude-sonnet-5-6"}, reply, reply]
    run, _ = run_with(box, "claude", events, status=137)
    assert (run["outcome"], run["cost_usd"]) == ("failed", pytest.approx(0.0018 + 0.001))


def test_codex_that_fails_is_not_shown_as_free(box):
    run, _ = run_with(box, "codex", [SAID], status=1)
    assert run["cost_unknown"]
    assert run["tokens"] > 1000


def test_doctor_says_when_claude_would_bill_a_key(box):
    run_with(box, "claude", [RESULT], action="true")
    path = {"PATH": f"{box.home}/bin:{box.env['PATH']}"}
    for key in ("", KEY):
        done = box.groom("doctor", "--maintainer", "claude", env=path | {"ANTHROPIC_API_KEY": key})
        assert ("bills that key" in done.stdout) == bool(key)


def test_claude_deletes_a_page_by_emptying_it(box):
    files = PAGES | {"limits-old.md": PAGES["limits.md"]}
    run, _ = run_with(box, "claude", [RESULT], ": > limits-old.md", op="prune", files=files)
    assert run["outcome"] == "committed"
    assert not (box.folder / "repo/docs/limits-old.md").exists()


def test_codex_runs_without_hooks_mcp_servers_or_other_keys(box):
    write_files(box.home, {".codex/config.toml": '[mcp_servers.groom]\ncommand = "groom"\n'})
    run, given = run_with(box, "codex", [SAID, COMPLETED])
    assert (run["outcome"], run["summary"]) == ("committed", "Mend")
    for part in ("features.hooks=false", "mcp_servers.groom.enabled=false", 'search="disabled"'):
        assert part in given
    assert "ANTHROPIC_API_KEY" not in given


@pytest.mark.parametrize(
    ("program", "events", "status", "cause"),
    [
        ("claude", [RESULT | {"is_error": True, "result": f"Bad {KEY}"}], 0, "Bad [key removed]"),
        ("claude", [RESULT | {"subtype": "error_max_turns"}], 1, "limit of turns"),
        ("claude", [RESULT | {"subtype": "error_max_budget_usd"}], 1, "budget"),
        ("claude", [{"type": "result", "subtype": "error_x", "errors": ["Broke"]}], 0, "Broke"),
        ("claude", [RESULT | {"stop_reason": "max_tokens"}], 0, "max_tokens"),
        ("claude", [], 0, "no result"),
        ("codex", [SAID, {"type": "turn.failed", "error": {"message": "Broke"}}], 0, "Broke"),
        ("codex", [SAID, COMPLETED], 1, "status 1"),
        ("codex", [SAID], 0, "codex failed"),
    ],
)
def test_a_good_edit_is_dropped_when_the_program_did_not_finish(
    box, program, events, status, cause
):
    run, _ = run_with(box, program, events, status=status)
    assert run["outcome"] == "failed"
    assert cause in said(run)


@pytest.mark.parametrize("program", ["claude", "codex"])
def test_an_agent_cli_flags_a_page_in_its_summary(box, program):
    summary = "Mend\n**Flag:** `limits.md`: queues.md says 200\nFlag: none.md: no such page"
    said = {"type": "item.completed", "item": {"type": "agent_message", "text": summary}}
    events = [RESULT | {"result": summary}] if program == "claude" else [said, COMPLETED]
    assert run_with(box, program, events)[0]["outcome"] == "committed"
    read = box.groom("-C", str(box.folder / "repo/docs"), "read", "limits.md").stdout
    assert "lint run doubts this page: queues.md says 200" in read
