"""Held changes, undoing, and what is never proposed again."""

import contextlib
import json
import os
import pty
import shutil
import subprocess

import pytest
from support.runs import (
    CHANGE_PORT,
    FIX_BACKUPS,
    FIX_GATEWAY,
    HOLD_EVERYTHING,
    PAGES,
    PausedRun,
    clone_of,
    consult,
    small_wiki,
    wiki_with_a_copy,
)
from support.sandbox import GROOM, Wiki


def with_held_change(box, command=FIX_GATEWAY):
    wiki = small_wiki(box, HOLD_EVERYTHING)
    run = wiki.run("lint", command, status=0)
    assert run["outcome"] == "held"
    return wiki, run["id"]


def held_ids(wiki):
    return [run["id"] for run in wiki.json("review")["runs"]]


def lose_local_state(wiki):
    shutil.rmtree(wiki.repo / ".git/groom")
    wiki.git("reflog", "expire", "--expire=now", "--all")
    wiki.git("gc", "-q", "--prune=now")


def edit_and_commit(wiki, name, old, new):
    wiki.write({name: wiki.read(name).replace(old, new)})
    wiki.commit()


def test_a_held_change_outlasts_local_state_and_is_accepted(box):
    wiki, run_id = with_held_change(box, FIX_GATEWAY + "; echo Repaired a link.")
    assert wiki.read("gateway.md") == PAGES["gateway.md"]
    lose_local_state(wiki)
    listing = wiki.groom("review").stdout
    assert all(text in listing for text in (run_id, "Repaired a link.", "gateway.md", "review"))
    assert wiki.json("status")["held"] == 1
    accepted = wiki.json("accept", run_id[-6:])
    assert (accepted["outcome"], accepted["commit"]) == ("committed", wiki.head())
    assert "(backups.md)" in wiki.read("gateway.md")
    assert json.loads(wiki.read(f"_meta/journal/{run_id}.json"))["summary"] == "Repaired a link."
    assert (held_ids(wiki), wiki.git("status", "--porcelain")) == ([], "")
    assert "not held" in wiki.groom("accept", run_id, status=3).stderr


def test_no_trigger_publishes_what_the_gate_held(box):
    wiki = small_wiki(box, HOLD_EVERYTHING + "interval: 0\n")
    state = wiki.state()
    for _ in range(3):
        assert consult(wiki)
    assert wiki.state() == state
    assert len(held_ids(wiki)) == 1


def test_an_accept_that_was_killed_after_publishing_is_not_published_twice(box):
    wiki, run_id = with_held_change(box, f"{FIX_GATEWAY}; {FIX_BACKUPS}")
    ref = f"refs/groom/held/{run_id}"
    proposal = wiki.git("rev-parse", ref)
    commit = wiki.json("accept", run_id)["commit"]
    for finish in (lambda: wiki.groom("accept", run_id), lambda: consult(wiki)):
        wiki.git("update-ref", ref, proposal)
        finish()
        assert (wiki.head(), held_ids(wiki)) == (commit, [])


def test_accept_merges_onto_todays_head(box):
    wiki, run_id = with_held_change(box)
    edit_and_commit(wiki, "gateway.md", "7410", "7411")
    wiki.groom("accept", run_id)
    expected = PAGES["gateway.md"].replace("7410", "7411").replace("backup.md", "backups.md")
    assert wiki.read("gateway.md") == expected


@pytest.mark.parametrize(
    "move_on",
    [
        lambda wiki: edit_and_commit(wiki, "gateway.md", "See [backups]", "Read [backups]"),
        lambda wiki: edit_and_commit(wiki, "gateway.md", "backup.md", "backups.md"),
        lambda wiki: (wiki.git("rm", "-q", "docs/gateway.md"), wiki.commit()),
        lambda wiki: (wiki.git("rm", "-q", "docs/backups.md"), wiki.commit()),
    ],
    ids=["same line", "same edit", "page deleted", "target deleted"],
)
def test_accept_says_when_a_change_no_longer_applies(box, move_on):
    wiki, run_id = with_held_change(box)
    move_on(wiki)
    state = wiki.state()
    assert "no longer applies" in wiki.groom("accept", run_id, "--force", status=3).stderr
    assert (wiki.state(), held_ids(wiki)) == (state, [run_id])


def test_accept_does_not_prune_what_has_become_the_only_copy(box):
    wiki = wiki_with_a_copy(box, HOLD_EVERYTHING)
    run = wiki.run("prune")
    edit_and_commit(wiki, "pumps.md", "The pump runs at 40 bar. ", "")
    wiki.groom("accept", run["id"], status=3)
    assert "40 bar" in wiki.read("pumps-copy.md")


def test_accept_never_overwrites_uncommitted_work(box):
    wiki, run_id = with_held_change(box)
    wiki.write({"gateway.md": PAGES["gateway.md"] + "\nMine.\n"})
    state = wiki.state()
    assert "gateway.md" in wiki.groom("accept", run_id, status=3).stderr
    assert wiki.state() == state
    wiki.commit()
    consult(wiki)
    assert run_id in held_ids(wiki)


def test_a_dropped_change_is_gone_and_not_proposed_again(box):
    wiki, run_id = with_held_change(box)
    assert wiki.run("lint", FIX_GATEWAY)["outcome"] == "unchanged"
    state = wiki.state()
    wiki.groom("drop", run_id)
    assert "dropped" in wiki.groom("log").stdout
    assert "dropped" in wiki.groom("accept", run_id, status=3).stderr
    assert "+See [backups](backups.md)" not in wiki.git("log", "-p", "--all")
    lose_local_state(wiki)
    again = wiki.run("lint", FIX_GATEWAY + "; grep 'Do not repeat'")
    assert again["outcome"] == "unchanged"
    assert run_id in again["reason"]
    assert (wiki.state(), held_ids(wiki)) == (state, [])
    assert wiki.run("lint", FIX_GATEWAY, "--again")["outcome"] == "held"


def test_a_new_date_does_not_make_a_held_change_new(box):
    redate = "; sed -i s/2026-01-05/2026-01-0%d/ gateway.md"
    wiki, run_id = with_held_change(box, FIX_GATEWAY + redate % 6)
    assert wiki.run("lint", FIX_GATEWAY + redate % 7)["outcome"] == "unchanged"
    assert held_ids(wiki) == [run_id]


def test_two_wikis_in_one_repository_keep_their_held_changes_apart(box):
    wiki, _ = with_held_change(box)
    other = Wiki(box, wiki.repo, wiki.repo / "notes")
    other.write({"index.md": "# Notes\n", "_meta/config.yaml": "version: 1\n"})
    assert held_ids(other) == []


def test_show_gives_a_diff_of_lines_or_words(box):
    wiki, run_id = with_held_change(box)
    assert "\n+See [backups](backups.md).\n" in wiki.groom("show", run_id).stdout
    assert "([-backup-]{+backups+}.md)" in wiki.groom("show", run_id, "--words").stdout
    rejected = wiki.run("lint", CHANGE_PORT)
    assert "+The gateway listens on port 8080." in wiki.json("show", rejected["id"])["diff"]
    assert "groom log" in wiki.groom("show", "nothing", status=3).stderr


def test_show_colours_the_changed_words_on_a_terminal(box):
    wiki, run_id = with_held_change(box)
    screen, terminal = pty.openpty()
    with subprocess.Popen([GROOM, "-C", wiki.root, "show", run_id], env=box.env, stdout=terminal):
        os.close(terminal)
        shown = b""
        # Once the program has closed the terminal, a read of it fails.
        with contextlib.suppress(OSError), open(screen, "rb", buffering=0) as reader:
            while more := reader.read(4096):
                shown += more
    assert b"(\033[31mbackup\033[0m\033[32mbackups\033[0m.md)" in shown


def test_undo_reverts_the_latest_run_and_keeps_later_work(box):
    wiki = small_wiki(box)
    first, second = wiki.run("lint", FIX_BACKUPS), wiki.run("lint", FIX_GATEWAY)
    edit_and_commit(wiki, "gateway.md", "7410", "7411")
    wiki.write({"oncall.md": "unsaved"})
    assert wiki.json("undo")["undoes"] == second["id"]
    assert wiki.read("gateway.md") == PAGES["gateway.md"].replace("7410", "7411")
    assert wiki.git("status", "--porcelain") == " M docs/oncall.md"
    assert "undone already" in wiki.groom("undo", second["id"], status=3).stderr
    assert wiki.json("undo")["undoes"] == first["id"]
    assert "no committed run" in wiki.groom("undo", status=3).stderr


def test_an_undo_can_be_undone(box):
    wiki = small_wiki(box)
    wiki.run("lint")
    wiki.groom("undo", wiki.json("undo")["id"])
    assert wiki.findings() == []
    assert wiki.runs()[-1]["standing"] == "settled"


@pytest.mark.parametrize("commit", [True, False], ids=["committed", "uncommitted"])
def test_undo_never_overwrites_an_edit_to_the_same_line(box, commit):
    wiki = small_wiki(box)
    wiki.run("lint", FIX_GATEWAY)
    wiki.write({"gateway.md": wiki.read("gateway.md").replace("See [", "Read [")})
    if commit:
        wiki.commit()
    state = wiki.state()
    assert "gateway.md" in wiki.groom("undo", status=3).stderr
    assert wiki.state() == state


def test_a_teammate_can_undo_a_run_and_no_clone_makes_it_again(box):
    wiki = small_wiki(box)
    run = wiki.run("lint")
    clone = clone_of(wiki)
    assert "+See [backups]" in clone.groom("show", run["id"]).stdout
    clone.groom("undo", run["id"])
    wiki.git("pull", "-q", clone.repo, "main")
    lose_local_state(wiki)
    assert wiki.read("gateway.md") == PAGES["gateway.md"]
    assert wiki.run("lint")["outcome"] == "unchanged"


def test_git_revert_counts_as_undoing(box):
    wiki = small_wiki(box)
    wiki.git("revert", "--no-edit", wiki.run("lint")["commit"])
    assert "reverted" in wiki.run("lint")["reason"]


def test_an_undone_repair_neither_returns_in_a_bigger_change_nor_blocks_others(box):
    wiki = small_wiki(box)
    wiki.run("lint")
    wiki.groom("undo")
    edit_and_commit(wiki, "gateway.md", "(backup.md).", "(backup.md) and [terms](glosary.md).")
    assert wiki.run("lint")["changed"] == ["gateway.md"]
    assert "See [backups](backup.md) and [terms](glossary.md)." in wiki.read("gateway.md")
    assert wiki.read("backups.md") == PAGES["backups.md"]


def test_a_command_loses_only_the_passage_that_was_undone(box):
    wiki = small_wiki(box)
    wiki.run("lint", FIX_GATEWAY)
    wiki.groom("undo")
    stub = f"{FIX_GATEWAY}; {FIX_BACKUPS}; sed -i 's/port 7410/port **7410**/' gateway.md"
    assert wiki.run("lint", stub)["changed"] == ["backups.md", "gateway.md"]
    assert wiki.read("gateway.md") == PAGES["gateway.md"].replace("7410", "**7410**")


def test_an_orphan_that_was_unlisted_stays_so_beside_a_new_one(box):
    wiki = box.wiki({"index.md": "# Home\n\n- [A](a.md)\n", "a.md": "# A\n", "old.md": "# Old\n"})
    assert wiki.run("lint")["changed"] == ["index.md"]
    wiki.groom("undo")
    wiki.write({"new.md": "# New\n"})
    wiki.commit()
    wiki.run("lint")
    assert "(new.md)" in wiki.read("index.md")
    assert "(old.md)" not in wiki.read("index.md")


def test_a_pruned_page_that_was_restored_stays(box):
    wiki = wiki_with_a_copy(box)
    index = wiki.read("index.md")
    assert wiki.run("prune")["outcome"] == "committed"
    wiki.groom("undo")
    assert wiki.run("prune")["outcome"] == "unchanged"
    assert (wiki.read("index.md"), wiki.read("pumps-copy.md")) == (index, wiki.read("pumps.md"))


@pytest.mark.parametrize("edit", ["rm pumps.md", "sed -i s/40/45/ pumps.md"])
def test_a_copy_is_not_pruned_while_the_user_removes_the_other(box, edit):
    wiki = wiki_with_a_copy(box)
    with PausedRun(wiki, "rm pumps-copy.md; sed -i /copy/d index.md", "prune") as paused:
        box.call("sh", "-c", edit, cwd=wiki.root)
    assert (paused.result["standing"], "40 bar" in paused.result["reason"]) == ("waiting", True)
    assert "uncommitted" in wiki.groom("accept", paused.result["id"], status=3).stderr
    wiki.commit()
    consult(wiki)
    assert (held_ids(wiki), "40 bar" in wiki.read("pumps-copy.md")) == ([], True)


def test_a_copy_is_pruned_while_the_user_only_adds_to_the_other(box):
    wiki = wiki_with_a_copy(box)
    wiki.write({"pumps.md": wiki.read("pumps.md") + "\nIt is painted red.\n"})
    assert wiki.run("prune", "rm pumps-copy.md; sed -i /copy/d index.md")["outcome"] == "committed"


@pytest.mark.parametrize("policy", [HOLD_EVERYTHING, "read_only: [gateway.md]\n"])
def test_a_stricter_policy_counts_before_it_is_committed(box, policy):
    wiki = small_wiki(box)
    wiki.write({"_meta/config.yaml": wiki.read("_meta/config.yaml") + policy})
    assert wiki.run("lint")["outcome"] == "held"
    consult(wiki)
    assert wiki.read("gateway.md") == PAGES["gateway.md"]


def test_a_waiting_change_obeys_a_policy_that_was_committed_since(box):
    wiki = small_wiki(box)
    with PausedRun(wiki, FIX_GATEWAY) as paused:
        wiki.git("switch", "-qc", "side")
    wiki.git("switch", "-q", "main")
    wiki.write({"_meta/config.yaml": wiki.read("_meta/config.yaml") + HOLD_EVERYTHING})
    wiki.commit()
    consult(wiki)
    assert wiki.json("show", paused.result["id"])["standing"] == "review"
