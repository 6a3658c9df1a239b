"""A repository holds more than its own plain pages: other projects' copies, and whole sites."""

import pytest

HOME = {"index.md": "# Home\n\nSee [the rules](conduct.md).\n"}
CONDUCT = "# Conduct\n\nBe kind to each other, and report any trouble to the stewards at once.\n"
KILN = "# Kiln\n\nLoad the bottom shelf first, and leave a finger's width between pots.\n"


def findings(wiki):
    found = wiki.json("validate", status=None)["findings"]
    return [(item["path"], item["severity"]) for item in found if item["rule"].startswith("link.")]


def copy_of_a_library(folder):
    readme = "# Glaze\n\nMix the cobalt as [the rules](docs/conduct.md) say.\n"
    return {f"{folder}/README.md": readme, f"{folder}/notes/conduct.md": CONDUCT}


@pytest.mark.parametrize(
    ("folder", "sign"),
    [
        ("vendor/example.com/glaze", "vendor/modules.txt"),
        ("tools/Third_Party/glaze", "tools/Third_Party/glaze/LICENSE"),
    ],
)
def test_a_vendored_project_is_left_alone(box, folder, sign):
    files = HOME | {"conduct.md": CONDUCT, sign: "glaze\n"}
    files["index.md"] += f"We use [glaze]({folder}/README.md#glaze).\n"
    wiki = box.wiki(files | copy_of_a_library(folder))
    assert findings(wiki) == []
    assert [wiki.run(op)["outcome"] for op in ("lint", "prune")] == ["unchanged"] * 2
    assert [hit["path"] for hit in wiki.json("search", "stewards")["hits"]] == ["conduct.md"]


def test_notes_on_a_vendor_are_pages(box):
    wiki = box.wiki(HOME | {"conduct.md": CONDUCT} | copy_of_a_library("vendor/glaze"))
    assert findings(wiki) == [("vendor/glaze/README.md", "error")]
    assert wiki.json("search", "cobalt")["hits"]


def test_a_dead_link_is_not_sent_into_a_vendored_project(box):
    wiki = box.wiki(HOME | {"vendor/glaze/LICENSE": "MIT\n", "vendor/glaze/conduct.md": CONDUCT})
    assert findings(wiki) == [("index.md", "error")]
    assert wiki.run("lint")["outcome"] == "unchanged"


@pytest.mark.parametrize("marker", ["mkdocs.yml", ".vitepress/config.ts", "_quarto.yml"])
def test_links_inside_an_inner_site_are_only_doubted(box, marker):
    files = {
        "index.md": "# Home\n\nSee [the guide](site/guide.md) and [the plan](plan.md).\n",
        f"site/{marker}": "site_name: Pots\n",
        "site/guide.md": "# Guide\n\nSee [the kiln](kiln.md).\n",
        "site/rooms/kiln.md": KILN,
    }
    wiki = box.wiki(files)
    assert findings(wiki) == [("index.md", "error"), ("site/guide.md", "warning")]
    wiki.run("lint")
    assert wiki.read("site/guide.md") == files["site/guide.md"]


def test_a_url_that_works_from_the_page_as_a_folder_is_not_proved_dead(box):
    files = {
        "CNAME": "example.com\n",
        "kiln.md": KILN,
        "rooms/kiln/index.md": KILN,
        "rooms/wheel.md": "# Wheel\n\nSee [the kiln](../kiln/).\n",
    }
    wiki = box.wiki({"index.md": "# Home\n"} | files)
    wiki.git("rm", "-q", wiki.root / "kiln.md")
    wiki.commit()
    assert findings(wiki) == [("rooms/wheel.md", "warning")]


def test_double_brackets_that_name_no_page_make_no_vault(box):
    files = {
        "index.md": "# Home\n\n[A](rooms/kiln), [B](rooms/kiln), [C](guides/kiln).\n",
        "reference.md": "# Reference\n\n" + "[[autodoc]] Kiln\n\n" * 25,
        "rooms/kiln.md": KILN,
    }
    wiki = box.wiki(files, init=False)
    assert wiki.json("validate", status=None)["profile"] == "plain"
    assert ("index.md", "error") not in findings(wiki)


def test_a_jupyter_book_with_a_generated_outline_is_not_jekyll(box):
    files = {
        "_config.yml": "title: Pots\nexecute:\n  execute_notebooks: off\n",
        "index.md": "# Home\n\nSee [firing](kiln-firing).\n",
        "kiln.md": "(kiln-firing)=\n" + KILN,
    }
    wiki = box.wiki(files, init=False)
    assert findings(wiki) == [("index.md", "warning")]
