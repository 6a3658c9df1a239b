import json
import plistlib
import re
import shlex
import tomllib

import pytest
import yaml
from support.sandbox import GROOM, write_files

PAGES = {
    "index.md": "# Pump house\n\n[Priming](priming.md)\n",
    "priming.md": '---\ntitle: "Priming: <b>how</b> @NAME@"\n---\nPrime it.\n',
}
OWN_HOOK = {"matcher": "Edit", "hooks": [{"type": "command", "command": "fmt"}]}
AWKWARD = 'it\'s 100% $HOME & "more"'


@pytest.fixture
def wiki(box):
    return box.wiki(PAGES, config="op: lint\n")


def load(folder, name):
    return json.loads((folder / name).read_text())


@pytest.fixture
def crontab(box):
    """A stand-in for the crontab program, and the file in which it keeps the table."""
    table = box.folder / "table"
    script = f"""#!/bin/sh
        [ "$1" = - ] && exec cat >{table}
        [ -e {table} ] && exec cat {table}
        echo "${{REFUSAL:-no crontab for test}}" >&2; exit 1"""
    write_files(box.folder, {"bin/crontab": script})
    (box.folder / "bin/crontab").chmod(0o755)
    box.env["PATH"] = f"{box.folder}/bin:{box.env['PATH']}"
    return table


@pytest.mark.parametrize("target", ["claude", "codex", "cursor", "gemini", "github"])
def test_install_is_safe_to_repeat_and_uninstall_leaves_no_trace(wiki, target):
    before = wiki.state(), sorted(wiki.repo.iterdir())
    assert wiki.groom("install", target, "--print").stdout
    assert wiki.state() == before[0]
    assert "created" in wiki.groom("install", target).stdout
    installed = wiki.state()
    assert not re.search("created|updated", wiki.groom("install", target).stdout)
    assert wiki.state() == installed
    wiki.groom("uninstall", target)
    assert (wiki.state(), sorted(wiki.repo.iterdir())) == before
    assert "Nothing" in wiki.groom("uninstall", target).stdout


def test_claude_gets_a_skill_in_the_wikis_terms_a_hook_a_server_and_a_subagent(wiki):
    wiki.groom("install", "claude")
    skill = (wiki.repo / ".claude/skills/groom/SKILL.md").read_text()
    head = yaml.safe_load(skill.split("---\n")[1])
    assert head["name"] == "groom"
    assert "'Pump house', which covers Priming: b how /b @NAME@." in head["description"]
    subagent = (wiki.repo / ".claude/agents/groom-brief.md").read_text()
    assert "tools: mcp__groom__brief, mcp__groom__search, mcp__groom__read\n" in subagent
    (entry,) = load(wiki.repo, ".claude/settings.json")["hooks"]["PostToolUse"]
    assert entry["hooks"] == [{"type": "command", "command": "groom hook --advise", "timeout": 5}]
    server = load(wiki.repo, ".mcp.json")["mcpServers"]["groom"]
    assert server == {"command": "groom", "args": ["-C", "docs", "mcp"]}


def test_the_others_get_their_own_shapes(wiki):
    for target in ("codex", "cursor", "gemini"):
        wiki.groom("install", target)
    codex = tomllib.loads((wiki.repo / ".codex/config.toml").read_text())
    assert codex == {"mcp_servers": {"groom": {"command": "groom", "args": ["-C", "docs", "mcp"]}}}
    assert load(wiki.repo, ".cursor/hooks.json") == {
        "version": 1,
        "hooks": {"postToolUse": [{"command": "groom hook --advise", "timeout": 5}]},
    }
    gemini = load(wiki.repo, ".gemini/settings.json")
    assert gemini["hooks"]["AfterTool"][0]["hooks"][0]["timeout"] == 5000
    assert list(gemini["mcpServers"]) == ["groom"]


@pytest.mark.parametrize(("indent", "line_end"), [(2, "\n"), (4, "\r\n"), ("\t", "\n")])
def test_the_users_settings_come_back_byte_for_byte(wiki, indent, line_end):
    own = {
        ".claude/settings.json": {"z": "é", "ratio": 0.1, "hooks": {"PostToolUse": [OWN_HOOK]}},
        ".mcp.json": {"mcpServers": {"other": {"command": "x", "args": []}}},
    }
    for name, value in own.items():
        text = json.dumps(value, indent=indent, ensure_ascii=False) + "\n"
        write_files(wiki.repo, {name: text.replace("\n", line_end)})
    write_files(wiki.repo, {".codex/config.toml": f'model = "m" # mine{line_end}'})
    before = wiki.state()
    wiki.groom("install", "claude")
    wiki.groom("install", "codex")
    assert load(wiki.repo, ".claude/settings.json")["hooks"]["PostToolUse"][0] == OWN_HOOK
    assert list(load(wiki.repo, ".mcp.json")["mcpServers"]) == ["other", "groom"]
    wiki.groom("uninstall", "claude")
    wiki.groom("uninstall", "codex")
    assert wiki.state() == before


@pytest.mark.parametrize(
    "text",
    [
        '{\n\t"allow": ["a", "b"], "t": 1766738000123.4565,\n\n\t"s": "caf\\u00e9 \\/"\n}',
        '\ufeff{"hooks":{"PostToolUse":[{"hooks":[{"command":"fmt"}]}],"Setup":[]},"n":1}\r\n',
        '{\n  "hooks" : {\n    "Setup": [ ]\n  },\n  "mcpServers": { "a": {} }\n}\n',
    ],
)
def test_the_users_layout_and_numbers_are_not_rewritten(wiki, text):
    name = ".gemini/settings.json"
    write_files(wiki.repo, {name: text, ".claude/settings.json": text})
    before = wiki.state()
    for target in ("gemini", "claude"):
        wiki.groom("install", target)
    installed = (wiki.repo / name).read_bytes()
    assert json.loads(installed)["mcpServers"]["groom"]["args"] == ["-C", "docs", "mcp"]
    rest = iter(installed)
    assert all(byte in rest for byte in text.encode())
    for target in ("gemini", "claude"):
        wiki.groom("uninstall", target)
    assert wiki.state() == before


def test_a_server_or_a_hook_that_the_user_wrote_is_left_alone(wiki):
    hook = {"hooks": [{"type": "command", "command": "GROOM_MODEL=m /opt/groom hook"}]}
    own = {
        ".mcp.json": '{"mcpServers": {"groom": {"command": "docker", "args": ["run", "groom"]}}}',
        ".claude/settings.json": json.dumps({"hooks": {"PostToolUse": [hook]}}),
    }
    write_files(wiki.repo, own)
    for command in ("install", "uninstall"):
        assert wiki.groom(command, "claude").stdout.count("left alone") == 2
        assert {name: (wiki.repo / name).read_text() for name in own} == own


@pytest.mark.parametrize(
    "text",
    [
        "[mcp_servers]\ngroom.command = 'x'\n",
        "[mcp_servers]\ngroom={command='x'}\n",
        "[ mcp_servers.'groom' ]\ncommand = 'x'\n",
        "mcp_servers = {}\n",
    ],
)
def test_a_codex_server_is_not_defined_twice(wiki, text):
    write_files(wiki.repo, {".codex/config.toml": text})
    assert "left alone" in wiki.groom("install", "codex").stdout
    assert (wiki.repo / ".codex/config.toml").read_text() == text


def test_what_is_added_to_codexs_settings_later_is_kept(wiki):
    wiki.groom("install", "codex")
    config = wiki.repo / ".codex/config.toml"
    later = "# Mine\n[projects.a]\ncommand = 'mine'\n"
    config.write_text(
        f"{config.read_text()}enabled = true\n{later}[mcp_servers.groom.env]\nA='b'\n"
    )
    wiki.groom("install", "codex", env={"PATH": "/nowhere"})
    assert tomllib.loads(config.read_text())["mcp_servers"]["groom"] == {
        "command": str(GROOM),
        "args": ["-C", "docs", "mcp"],
        "enabled": True,
        "env": {"A": "b"},
    }
    wiki.groom("uninstall", "codex")
    assert config.read_text() == later


@pytest.mark.parametrize(
    ("target", "variable", "names"),
    [
        ("claude", "CLAUDE_CONFIG_DIR", {".claude.json", "agents", "settings.json", "skills"}),
        ("codex", "CODEX_HOME", {"config.toml", "hooks.json"}),
    ],
)
def test_user_scope_follows_an_agent_that_was_moved(box, wiki, target, variable, names):
    moved = box.folder / "moved"
    wiki.groom("install", target, "--user", env={variable: str(moved)})
    assert {path.name for path in moved.iterdir()} == names
    wiki.groom("uninstall", target, "--user", env={variable: str(moved)})
    assert list(moved.iterdir()) == []


def test_a_wiki_that_was_moved_is_uninstalled_by_its_old_path(box, wiki, crontab):
    for target in ("claude", "cron"):
        wiki.groom("install", target)
    wiki.git("mv", "docs", "handbook")
    for target in ("claude", "cron"):
        box.groom("-C", "docs", "uninstall", target, cwd=wiki.repo)
    assert sorted(path.name for path in wiki.repo.iterdir()) == [".git", "handbook"]
    assert crontab.read_text() == ""


def test_a_second_wiki_does_not_take_the_server_of_a_skill_that_the_user_took_over(box, wiki):
    box.groom("init", "notes", cwd=wiki.repo)
    wiki.groom("install", "claude")
    write_files(wiki.repo, {".claude/skills/groom/SKILL.md": "Mine\n"})
    box.groom("-C", "notes", "install", "claude", cwd=wiki.repo)
    servers = load(wiki.repo, ".mcp.json")["mcpServers"].values()
    assert [server["args"][1] for server in servers] == ["docs", "notes"]


@pytest.mark.parametrize("text", ["{ // mine\n}", "[]", '{"mcpServers": 3}'])
def test_settings_that_cannot_be_understood_change_nothing(wiki, text):
    write_files(wiki.repo, {".mcp.json": text})
    before = wiki.state()
    assert ".mcp.json" in wiki.groom("install", "claude", status=3).stderr
    assert wiki.state() == before


def test_a_skill_or_a_codex_server_of_the_users_own_is_left_alone(wiki):
    own = {".agents/skills/groom/SKILL.md": "Mine\n", ".codex/config.toml": "[mcp_servers.groom]\n"}
    write_files(wiki.repo, own)
    for command in ("install", "uninstall"):
        assert "left alone" in wiki.groom(command, "codex").stdout
        assert {name: (wiki.repo / name).read_text() for name in own} == own


def test_a_symlinked_settings_file_stays_a_symlink(box, wiki):
    write_files(box.home, {"dotfiles/mcp.json": "{}"})
    (wiki.repo / ".mcp.json").symlink_to(box.home / "dotfiles/mcp.json")
    wiki.groom("install", "claude")
    assert "groom" in load(box.home, "dotfiles/mcp.json")["mcpServers"]
    wiki.groom("uninstall", "claude")
    assert (wiki.repo / ".mcp.json").is_symlink() and load(wiki.repo, ".mcp.json") == {}


def test_two_wikis_in_one_project_share_the_hook(box, wiki):
    box.groom("init", "notes", cwd=wiki.repo)
    wiki.groom("install", "claude")
    box.groom("-C", "notes", "install", "claude", cwd=wiki.repo)
    assert len(load(wiki.repo, ".mcp.json")["mcpServers"]) == 2
    wiki.groom("uninstall", "claude")
    (server,) = load(wiki.repo, ".mcp.json")["mcpServers"].values()
    assert server["args"][1] == "notes"
    assert len(load(wiki.repo, ".claude/settings.json")["hooks"]["PostToolUse"]) == 1


def test_user_scope_and_a_groom_off_the_path_use_full_paths(box, wiki):
    done = wiki.groom("install", "claude", "--user", env={"PATH": "/nowhere"})
    assert "not on your PATH" in done.stdout
    server = load(box.home, ".claude.json")["mcpServers"]["groom"]
    assert server == {"command": str(GROOM), "args": ["-C", str(wiki.root), "mcp"]}
    assert wiki.git("status", "--porcelain") == ""


def test_install_opts_a_clone_in_but_needs_an_initialised_wiki(box):
    wiki = box.wiki(PAGES, init=False)
    box.allow_launching()
    wiki.groom("install", "cursor")
    assert wiki.json("trigger")["started"]
    assert "groom init" in box.folder_of(PAGES).groom("install", "cursor", status=3).stderr


def test_cron_keeps_the_users_table(wiki, crontab):
    crontab.write_text("MAILTO=me\n0 0 * * * backup\n")
    for _ in range(2):
        wiki.groom("install", "cron")
    assert crontab.read_text().startswith("MAILTO=me\n0 0 * * * backup\n")
    assert crontab.read_text().count("trigger --wait") == 1
    wiki.groom("uninstall", "cron")
    assert crontab.read_text() == "MAILTO=me\n0 0 * * * backup\n"


def test_a_job_that_the_user_put_among_grooms_lines_stays(wiki, crontab):
    wiki.groom("install", "cron")
    mark, job = crontab.read_text().splitlines(keepends=True)
    crontab.write_text(f"{mark}0 0 * * * backup\n{job}1 1 * * * sweep\n")
    wiki.groom("install", "cron")
    assert crontab.read_text() == f"0 0 * * * backup\n{mark}{job}1 1 * * * sweep\n"
    wiki.groom("uninstall", "cron")
    assert crontab.read_text() == "0 0 * * * backup\n1 1 * * * sweep\n"


def test_a_table_that_cannot_be_listed_is_not_overwritten(wiki, crontab):
    assert "denied" in wiki.groom("install", "cron", env={"REFUSAL": "denied"}, status=3).stderr
    assert not crontab.exists()


def cron_command(box, crontab):
    (line,) = (line for line in crontab.read_text().splitlines() if not line.startswith("#"))
    command = line.split(" ", 5)[5]
    assert not re.search(r"(?<!\\)%", command)
    return ["/bin/sh", "-c", command.replace("\\%", "%")]


def systemd_command(box, crontab):
    (unit,) = box.home.glob(".config/systemd/user/*.service")
    assert unit.with_suffix(".timer").exists()
    line = re.search("^ExecStart=(.*)", unit.read_text(), re.MULTILINE)[1]
    return [word.replace("%%", "%").replace("$$", "$") for word in shlex.split(line)]


def launchd_command(box, crontab):
    (plist,) = box.home.glob("Library/LaunchAgents/*.plist")
    return plistlib.loads(plist.read_bytes())["ProgramArguments"]


@pytest.mark.parametrize(
    ("target", "command_of"),
    [("cron", cron_command), ("systemd", systemd_command), ("launchd", launchd_command)],
)
def test_a_scheduled_command_runs_in_a_bare_environment(box, crontab, target, command_of):
    wiki = box.wiki(PAGES, config="op: lint\n", name=AWKWARD)
    write_files(box.home, {".config/groom/env": "GROOM_COMMAND='echo from the env file'\n"})
    wiki.groom("install", target, env={"OPENAI_API_KEY": "must-not-be-stored"})
    command = command_of(box, crontab)
    assert "must-not-be-stored" not in str(command)
    box.call("env", "-i", *command, cwd="/")
    assert [run["summary"] for run in wiki.runs()] == ["from the env file"]


def test_the_workflow_keeps_keys_away_from_pull_requests(box):
    wiki = box.wiki(PAGES, prefix="team: docs")
    printed = wiki.groom("install", "github", "--print", "--source", "https://example.com/g.git")
    workflow = yaml.safe_load(printed.stdout)
    assert workflow["env"]["GROOM_CORPUS"] == "team: docs"
    assert workflow["env"]["GROOM_SOURCE"] == "https://example.com/g.git"
    assert "secrets." not in str(workflow["jobs"]["validate"])
    assert "--deliver pull-request" in str(workflow["jobs"]["maintain"])
