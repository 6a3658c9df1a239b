"""Removing a page never costs the wiki its text, its title or its published address."""

import json

import pytest
from support.runs import clone_of, consult
from support.upkeep import agenda, clone

TEXT = "The boiler runs at 3.5 bar.\n\nService it every 90 days with kit K-77.\n"
BOILER = "# Boiler\n\n" + TEXT
GATE = "# Gate\n\nThe gate closes at 6 pm.\n"
TWINS = {"boiler.md": BOILER, "heating.md": BOILER, "gate.md": GATE}
SITE = {"mkdocs.yml": "site_name: Plant\n"}


def rules(run):
    return [finding["rule"] for finding in run["findings"]]


def titled(title):
    return f"# {title}\n\n{TEXT}"


@pytest.mark.parametrize(
    "pair",
    [
        (titled("chrome"), titled("google-chrome-stable")),
        (titled("Invoices"), titled("Draft invoices")),
        (titled("git"), titled("git archive")),
        (titled("cp"), titled("copy")),
        (titled("ls -l"), titled("ls -L")),
        (titled("test"), titled("tests")),
        (titled("%"), titled("!")),
        (titled("Boiler 1"), titled("Boiler 2")),
        ("---\ntitle: East\n---\n" + BOILER, "---\ntitle: West\n---\n" + BOILER),
        ("---\ntitle: Plant\n---\n" + titled("East"), "---\ntitle: Plant\n---\n" + titled("West")),
    ],
)
def test_pages_with_different_titles_both_stay(box, pair):
    assert box.wiki({"a.md": pair[0], "b.md": pair[1]}).run("prune")["outcome"] == "unchanged"


@pytest.mark.parametrize("title", ["Copy of Boiler", "Boiler - Copy", "Boiler (copy 2)"])
def test_a_mark_of_a_copy_makes_no_other_title(box, title):
    wiki = box.wiki({"a.md": titled(title), "b.md": BOILER})
    assert wiki.run("prune")["changed"] == ["a.md"]


def test_no_maintainer_removes_a_title_unasked(box):
    wiki = box.wiki({"a.md": titled("chrome"), "b.md": titled("chrome stable")})
    run = wiki.run("prune", "rm a.md")
    assert run["outcome"] == "held" and "removal.title" in rules(run)
    assert wiki.json("accept", run["id"])["outcome"] == "committed"


@pytest.mark.parametrize("linked", ["boiler.md", "heating.md"])
def test_the_survivor_does_not_depend_on_links(box, linked):
    wiki = box.wiki(TWINS | {"gate.md": f"{GATE}\nSee [this]({linked}).\n"})
    wiki.run("prune")
    assert sorted(path.name for path in wiki.root.glob("*.md")) == ["boiler.md", "gate.md"]


def test_a_maintainer_that_keeps_the_other_twin_is_held(box):
    wiki = box.wiki(TWINS)
    assert rules(wiki.run("prune", "rm boiler.md", "--dry-run")) == ["removal.twin"]
    assert wiki.run("prune", "rm heating.md")["outcome"] == "committed"


@pytest.mark.parametrize(("copy", "goes"), [("heating.md", False), ("boiler-copy.md", True)])
def test_a_published_page_keeps_its_address_unless_it_is_a_stray_copy(box, copy, goes):
    wiki = box.wiki({"index.md": GATE, "boiler.md": BOILER, copy: BOILER}, outside=SITE)
    [task] = [task for task in agenda(wiki) if task["kind"] == "duplicates"]
    assert (task["waits"] is None) == goes
    by_command = wiki.run("prune", f"rm {copy}", "--dry-run")
    assert rules(by_command) == ([] if goes else ["removal.address"])
    assert wiki.run("prune")["changed"] == ([copy] if goes else [])


def stash_edit(wiki, name):
    wiki.write({name: BOILER + "\nMore.\n"})
    wiki.git("stash", "-q")


def stash_removal(wiki, name):
    wiki.git("rm", "-q", f"docs/{name}")
    wiki.git("stash", "-q")
    stash_edit(wiki, "gate.md")


def fetch_removal(wiki, name, branch="main"):
    mate = clone_of(wiki)
    mate.git("checkout", "-q", "-B", branch)
    mate.git("rm", "-q", f"docs/{name}")
    mate.commit()
    wiki.git("remote", "add", "team", mate.repo)
    wiki.git("fetch", "-q", "team")


def fetch_into_tracked_branch(wiki, name):
    fetch_removal(wiki, name, "trunk")
    wiki.git("branch", "-q", "-u", "team/trunk")


@pytest.mark.parametrize("name", ["boiler.md", "heating.md"])
@pytest.mark.parametrize(
    "touch", [stash_edit, stash_removal, fetch_removal, fetch_into_tracked_branch]
)
def test_nothing_is_removed_while_unmerged_work_touches_either_page(box, touch, name):
    others = {"pump.md": "# Pump\n\nIt hums.\n", "pump-copy.md": "# Pump\n\nIt hums.\n"}
    wiki = box.wiki(TWINS | others)
    touch(wiki, name)
    assert wiki.run("prune")["changed"] == ["pump-copy.md"]
    [task] = [task for task in agenda(wiki) if task["path"] == "heating.md"]
    assert f"changes '{name}'" in task["waits"]
    run = wiki.run("prune", "rm heating.md")
    assert run["outcome"] == "held" and name in run["reason"]
    wiki.groom("accept", run["id"], status=3)
    assert wiki.read("heating.md") == BOILER


def test_a_removal_that_waits_for_a_stash_stalls_nothing_and_lands_later(box):
    wiki = box.wiki(TWINS)
    stash_edit(wiki, "boiler.md")
    wiki.run("prune", "rm heating.md")
    assert wiki.json("status")["stalls"] == []
    wiki.git("stash", "drop", "-q")
    consult(wiki)
    assert not (wiki.root / "heating.md").exists()
    assert wiki.json("review")["runs"] == []


@pytest.mark.parametrize("command", [None, "rm heating.md"])
def test_the_journal_says_what_a_removal_relied_on(box, command):
    wiki = box.wiki(TWINS)
    entry = json.loads(wiki.read(f"_meta/journal/{wiki.run('prune', command)['id']}.json"))
    assert entry["version"] == 1
    assert entry["removed"] == [{"path": "heating.md", "kept_in": ["boiler.md"]}]


def lost(wiki):
    """The lost pages, on which `status` and the agenda must agree."""
    pages = wiki.json("status")["lost"]
    tasks = [(task["path"], task["waits"]) for task in agenda(wiki) if task["kind"] == "lost"]
    assert sorted(tasks) == sorted((page["path"], page["hint"]) for page in pages)
    return pages


def remove(wiki, name):
    (wiki.root / name).unlink()
    wiki.commit()


@pytest.mark.parametrize("name", ["heating.md", "the heater's [hall] $(x).md"])
@pytest.mark.parametrize("pull", ["--rebase", "--no-rebase"])
def test_a_page_whose_survivor_went_too_is_offered_back_in_any_clone(box, pull, name):
    first = box.wiki({"boiler.md": BOILER, name: BOILER, "gate.md": GATE})
    mate = clone_of(first)
    remove(mate, "boiler.md")
    assert first.run("prune")["changed"] == [name]
    assert lost(first) == []
    first.git("pull", "-q", pull, "--no-edit", mate.repo, "main")
    wiki = clone(first, "third")
    [page] = lost(wiki)
    assert page["path"] == name and "'boiler.md'" in page["reason"]
    for command in ("status", "agenda"):
        assert page["restore"] in wiki.groom(command).stdout
    box.call("sh", "-c", page["restore"])
    assert wiki.read(name) == BOILER
    wiki.commit()
    assert lost(wiki) == []


def test_two_clones_that_removed_opposite_twins_are_told(box):
    wiki = box.wiki(TWINS)
    mate = clone_of(wiki)
    mate.groom("accept", mate.run("prune", "rm boiler.md")["id"])
    wiki.run("prune")
    wiki.git("pull", "-q", "--rebase", mate.repo, "main")
    assert sorted(page["path"] for page in lost(wiki)) == ["boiler.md", "heating.md"]


def test_a_survivor_that_lives_on_elsewhere_is_not_lost(box):
    wiki = box.wiki(TWINS)
    wiki.run("prune")
    wiki.git("mv", "docs/boiler.md", "docs/plant.md")
    wiki.commit()
    wiki.write({"plant.md": BOILER.replace("3.5", "4")})
    wiki.commit()
    assert lost(wiki) == []
    wiki.write({"gate.md": GATE + "\n## Boiler\n\n" + TEXT})
    remove(wiki, "plant.md")
    assert lost(wiki) == []


def test_a_loss_that_was_meant_can_be_dismissed(box):
    wiki = box.wiki(TWINS)
    entry = f"_meta/journal/{wiki.run('prune')['id']}.json"
    remove(wiki, "boiler.md")
    assert entry in lost(wiki)[0]["hint"]
    [page] = lost(clone(wiki, "shallow", "--depth=1"))
    assert page["restore"] is None and "--unshallow" in page["hint"]
    remove(wiki, entry)
    assert lost(wiki) == []
