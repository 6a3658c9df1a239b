"""`groom check` shows a person's own change as facts."""

import gzip
import json

import pytest
from support.edits import rules
from support.shared import shared_path

RELAY = """# Relay

## Limits

The relay waits 5 seconds between tries. Never restart it during a deploy.

## Flags

Pass `--drain-queue` to stop it gently.
"""
PAGES = {"index.md": "# Home\n\n- [Limits](relay.md#limits)\n", "relay.md": RELAY}
CODE = {"src/cli.py": 'parser.add_argument("--drain-queue")\nparser.add_argument("--port")\n'}


@pytest.fixture
def wiki(box):
    return box.wiki(PAGES, outside=CODE)


def edit(wiki, old, new):
    wiki.write({"relay.md": wiki.read("relay.md").replace(old, new)})


def test_an_altered_figure_and_a_lost_rule_are_notes(wiki):
    edit(
        wiki,
        "5 seconds between tries. Never restart it during a deploy.",
        "50 seconds between tries.",
    )
    result = wiki.json("check")
    assert result["ok"] and rules(result["findings"]) == {"fact.altered", "fact.unproven"}
    assert "50 seconds" in str(result) and "Never restart" in str(result)
    wiki.groom("check", "--strict", status=1)


def test_rewrapping_and_a_move_are_left_out_and_an_addition_never_fails(wiki):
    limits, flags = RELAY.removeprefix("# Relay\n\n").split("## Flags")
    text = f"# Relay\n\n## Flags{flags}\n{limits}".replace("tries. ", "tries.\n")
    wiki.write({"relay.md": text})
    assert wiki.json("check")["findings"] == []
    wiki.write({"relay.md": text + "It logs to a file.\n"})
    assert rules(wiki.json("check", "--strict")["findings"]) == {"fact.added"}


def test_a_new_dead_link_fails_and_an_old_one_does_not(wiki):
    edit(wiki, "## Limits", "## Bounds")
    assert "link.anchor" in rules(wiki.json("check", status=1)["findings"])
    wiki.commit()
    edit(wiki, "gently", "softly")
    assert wiki.json("check")["ok"]


def test_a_lost_canary_fails(wiki):
    wiki.groom("canary", "add", "relay.md", "5 seconds")
    wiki.commit()
    edit(wiki, "5 seconds", "a while")
    assert "canary.lost" in rules(wiki.json("check", status=1)["findings"])


def test_staged_and_since_choose_the_change(wiki):
    base = wiki.git("rev-parse", "HEAD")
    edit(wiki, "5 seconds", "6 seconds")
    assert wiki.json("check", "--staged")["findings"] == []
    wiki.git("add", "-A")
    edit(wiki, "6 seconds", "5 seconds")
    assert rules(wiki.json("check", "--staged")["findings"]) == {"fact.altered"}
    wiki.git("commit", "-qm", "Six")
    wiki.git("checkout", "-q", ".")
    assert rules(wiki.json("check", "--since", base)["findings"]) == {"fact.altered"}


def test_a_flag_that_the_change_removes_is_named_with_its_page(wiki):
    (wiki.repo / "src/cli.py").write_text('parser.add_argument("--port")\n')
    result = wiki.json("check")
    assert [(item["rule"], item["subject"]) for item in result["findings"]] == [
        ("code.gone", "--drain-queue")
    ]
    assert (result["affected"][0]["path"], result["affected"][0]["likely"]) == ("relay.md", True)


def test_github_gets_annotations_and_a_summary_in_which_text_stays_text(box, wiki):
    edit(wiki, "5 seconds", "50 seconds `@team`")
    box.env["GITHUB_STEP_SUMMARY"] = str(box.folder / "summary.md")
    printed = wiki.groom("check", "--format", "github").stdout
    assert printed.startswith(
        f"::warning file={wiki.root.name}/relay.md,line=5,title=fact.altered::"
    )
    [item] = [line for line in (box.folder / "summary.md").read_text().splitlines() if "@" in line]
    assert item.count("`") == 4 and item.endswith("`")


def test_the_git_hook_stops_an_error_and_keeps_the_hook_that_was_there(wiki):
    hook = wiki.repo / ".git/hooks/pre-commit"
    own = "#!/bin/sh\ntouch .git/ran\nexit 0\n"
    hook.parent.mkdir(exist_ok=True)
    hook.write_text(own)
    hook.chmod(0o755)
    wiki.groom("install", "git-hook")
    wiki.groom("install", "git-hook")
    assert hook.read_text().count("check --staged") == 1
    edit(wiki, "5 seconds", "6 seconds")
    wiki.commit()
    assert (wiki.repo / ".git/ran").exists()
    edit(wiki, "## Limits", "## Bounds")
    wiki.git("commit", "-qam", "Break a link", status=1)
    wiki.groom("uninstall", "git-hook")
    assert hook.read_text() == own


def test_a_new_git_hook_runs_and_is_removed_whole(wiki):
    wiki.groom("install", "git-hook")
    edit(wiki, "## Limits", "## Bounds")
    wiki.git("commit", "-qam", "Break a link", status=1)
    wiki.groom("uninstall", "git-hook")
    assert not (wiki.repo / ".git/hooks/pre-commit").exists()


def test_real_commits_are_told_apart(box):
    with gzip.open(shared_path("real-edits/cases.jsonl.gz"), "rt") as lines:
        cases = [case for case in map(json.loads, lines) if case["origin"] == "human"]
    wiki = box.wiki({"page.md": "# Page\n"})
    right = {"changed": [], "same": []}
    for case in cases:
        wiki.write({"page.md": case["before"]})
        wiki.commit()
        wiki.write({"page.md": case["after"]})
        found = rules(wiki.json("check", status=None)["findings"])
        names_fact = any(rule.startswith("fact.") for rule in found)
        claims_value = bool(found & {"fact.altered", "fact.lost"})
        right[case["label"]].append(names_fact if case["label"] == "changed" else not claims_value)
    print({label: (sum(hits), len(hits)) for label, hits in right.items()})
    assert all(sum(hits) >= 0.95 * len(hits) for hits in right.values())
