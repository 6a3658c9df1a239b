"""First attempts of a strong model land with an opinion that approves them."""

import shlex

import pytest
from support.loopback import Server
from support.opinions import Opinion
from support.sandbox import Wiki
from support.shared import public_wiki, shared_path

RECORDED_HOST = "http://127.0.0.1:8911"
SHIPD = {
    "R1": ("refresh", "R1-R2", "55332fac"),
    "R2": ("refresh", "R1-R2", "ace9d035"),
    "R3": ("refresh", "R3", "c672e3d"),
    "E1": ("expand", "E1", "9f2b24e"),
}


def shipd(box, name):
    _, bundle, commit = SHIPD[name]
    repo = box.folder / "shipd"
    box.call("git", "clone", "-qn", shared_path(f"model-edits/shipd-{bundle}.bundle"), repo)
    box.call("git", "-C", repo, "checkout", "-qB", "main", commit)
    wiki = Wiki(box, repo, repo / "docs")
    box.groom("init", wiki.root)
    return wiki


def patch_of(name):
    return shared_path(f"model-edits/{name}.patch").read_text()


def run_patch(wiki, op, patch, *args):
    path = wiki.box.folder / "edit.patch"
    path.write_text(patch)
    return wiki.run(op, f"git apply -p2 {shlex.quote(str(path))}", *args)


def assert_lands_whole(wiki, op, patch):
    run = run_patch(wiki, op, patch, *Opinion(wiki.box).args)
    holds = [item["message"] for item in run["findings"] if "opinion" not in item]
    assert (run["outcome"], run["rest"]) == ("committed", None), str(holds)
    assert len(run["changed"]) == patch.count("diff --git")


@pytest.mark.parametrize("name", ["R1", "R2", "R3"])
def test_a_refresh_lands(box, name):
    assert_lands_whole(shipd(box, name), "refresh", patch_of(name))


def test_an_expansion_that_cites_in_place_lands(box):
    changelog = shared_path("model-edits/changelog.html").read_text()
    web = box.keep(Server({"/changelog.html": changelog}))
    box.settings("fetch_private: true\n")
    wiki = shipd(box, "E1")
    for name in ("collector.md", "_meta/config.yaml"):
        wiki.write({name: wiki.read(name).replace(RECORDED_HOST, web.url)})
    wiki.commit()
    assert_lands_whole(wiki, "expand", patch_of("E1").replace(RECORDED_HOST, web.url))


@pytest.mark.parametrize(("name", "op"), [("L1", "lint"), ("P2", "prune")])
def test_an_edit_to_a_public_wiki_lands(box, name, op):
    wiki = public_wiki(box, "playbook")
    box.groom("init", wiki.root)
    assert_lands_whole(wiki, op, patch_of(name))


def test_with_no_opinion_a_false_value_does_not_land(box):
    wiki = shipd(box, "R1")
    run = run_patch(wiki, "refresh", patch_of("R1").replace("three days", "nine days"))
    assert "kept for one day" in wiki.read("tuning.md")
    assert "tuning.md" not in run["confirmed"]
    assert "nine days" in str(wiki.json("review"))
