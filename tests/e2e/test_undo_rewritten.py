"""`undo` reverts groom's own edits alone, whatever has since been folded into their commit."""

import pytest
from support.runs import wiki_with_a_copy
from support.upkeep import clone

BROKEN = "See [the boiler](Boiler.md).\n"
PUMP = f"# Pump\n\n{BROKEN}\nIt stands in the cellar.\n\nIt was bought in 2019."
PAGES = {"boiler.md": "# Boiler\n\nIt runs at 3.5 bar.\n", "pump.md": PUMP}
REPAIR = "sed -i s/Boiler.md/boiler.md/ pump.md"


def amend(wiki):
    wiki.git("add", "-A")
    wiki.git("commit", "-q", "--amend", "--no-edit")


def squash(wiki):
    wiki.commit()
    wiki.git("reset", "-q", "--soft", "HEAD~2")
    wiki.commit("All of it")


def rebase(wiki):
    wiki.commit()
    wiki.git("checkout", "-q", "-b", "side", "HEAD~2")
    wiki.commit("Elsewhere")
    wiki.git("rebase", "-q", "side", "main")
    squash(wiki)


EDITS = {
    "at the end": lambda text: text + "\nSeals are in drawer 9.\n",
    "just above": lambda text: text.replace("See [", "Seals are in drawer 9.\nSee ["),
    "just below": lambda text: text.replace(".md).\n", ".md).\nSeals are in drawer 9.\n"),
    "a removal": lambda text: text.replace("\nIt stands in the cellar.\n", ""),
}


@pytest.mark.parametrize(
    ("fold", "edit", "elsewhere"),
    [(amend, edit, elsewhere) for edit in EDITS for elsewhere in (False, True)]
    + [(squash, "just below", True), (rebase, "at the end", True)],
)
def test_the_user_s_work_in_the_same_commit_stays(box, fold, edit, elsewhere):
    wiki = box.wiki(PAGES)
    run = wiki.run("lint", REPAIR)
    mine = {"new.md": "# New\n", "_meta/conventions.md": "No puns.\n"}
    wiki.write(mine | {"pump.md": EDITS[edit](wiki.read("pump.md"))})
    fold(wiki)
    wiki = clone(wiki, "mate") if elsewhere else wiki
    assert wiki.json("undo", run["id"])["changed"] == ["pump.md"]
    assert wiki.read("pump.md") == EDITS[edit](PUMP)
    assert {name: wiki.read(name) for name in mine} == mine
    assert "undone" in wiki.run("lint", REPAIR)["reason"]


def test_of_two_squashed_runs_only_the_named_one_is_undone(box):
    wiki = box.wiki(PAGES | {"pump.md": BROKEN + "Or [this](BOILER.md).\n"})
    first = wiki.run("lint", REPAIR)
    second = wiki.run("lint", "sed -i s/BOILER.md/boiler.md/ pump.md")
    wiki.git("reset", "-q", "--soft", "HEAD~2")
    wiki.commit("Both")
    mate = clone(wiki, "mate")
    mate.groom("undo", first["id"])
    assert mate.read("pump.md") == BROKEN + "Or [this](boiler.md).\n"
    assert (mate.root / f"_meta/journal/{second['id']}.json").exists()


def test_a_pruned_page_comes_back_beside_the_user_s_amendment(box):
    wiki = wiki_with_a_copy(box)
    index = wiki.read("index.md")
    run = wiki.run("prune")
    wiki.write({"index.md": wiki.read("index.md").replace("# Home", "# Start")})
    amend(wiki)
    mate = clone(wiki, "mate")
    mate.groom("undo", run["id"])
    assert mate.read("pumps-copy.md") == mate.read("pumps.md")
    assert mate.read("index.md") == index.replace("# Home", "# Start")


@pytest.mark.parametrize(
    ("old", "new"), [("See [", "Read ["), ("It stands", "See [the boiler](boiler.md).\nIt stands")]
)
def test_edits_that_cannot_be_told_apart_are_left_alone(box, old, new):
    wiki = box.wiki(PAGES)
    run = wiki.run("lint", REPAIR)
    wiki.write({"pump.md": wiki.read("pump.md").replace(old, new)})
    amend(wiki)
    mate = clone(wiki, "mate")
    state = mate.state()
    assert "'pump.md' with other work" in mate.groom("undo", run["id"], status=3).stderr
    assert mate.state() == state


@pytest.mark.parametrize("autocrlf", ["false", "true"])
def test_windows_line_ends_and_a_bom_are_kept(box, autocrlf):
    box.call("git", "config", "--global", "core.autocrlf", autocrlf)
    pump = "\ufeff" + PUMP.replace("\n", "\r\n")
    wiki = box.wiki(PAGES | {"pump.md": pump})
    run = wiki.run("lint", REPAIR)
    wiki.write({"pump.md": wiki.read("pump.md") + "\r\nMine.\r\n"})
    amend(wiki)
    mate = clone(wiki, "mate")
    mate.groom("undo", run["id"])
    assert mate.read("pump.md") == pump + "\r\nMine.\r\n"
