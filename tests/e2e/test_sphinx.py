"""Links in MyST name files, pages and labels, and some names are known only to a build."""

import json

import pytest

MYST = 'extensions = ["myst_parser"]\n'


def project(box, settings, files, **options):
    return box.wiki({"conf.py": settings} | files, **({"init": False} | options))


def links(*targets):
    return "# Kiln\n\n" + "".join(f"[See]({target})\n\n" for target in targets)


def graded(wiki):
    found = wiki.json("validate", status=None)["findings"]
    return {item["subject"]: item["severity"] for item in found if item["rule"].startswith("link.")}


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a/b.md", "(dip)=\n## How\n"),
        ("a/b.md", "\ufeff(Dip)=\r\n## How\r\n"),
        ("a/b.md", "```{note}\n:name: dip\nTwice.\n```\n"),
        ("a/b.md", ":::{figure-md} dip\nA pot.\n:::\n"),
        ("a/b.md", "{#dip}\n## How\n"),
        ("a/b.md", "$$\nx\n$$ (dip)\n"),
        ("a/b.rst", ".. _dip:\n\nHow\n===\n"),
        ("a/b.ipynb", json.dumps({"cells": [{"source": ["(dip)=\n", "# How"]}]})),
    ],
)
def test_a_label_is_found_from_any_page(box, path, source):
    live = ["dip", "#dip", f"{path}#dip", "project:#dip", f"project:{path}", "a/b", "/a/b"]
    dead = ["pour", "#pour", "a/c", "a/c.md", "project:a/c.md", "path:a.txt"]
    wiki = project(box, MYST, {"index.md": links(*live, *dead, "inv:python#str"), path: source})
    assert graded(wiki) == dict.fromkeys(dead, "error")


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_only_shallow_headings_have_the_slugs_of_github(box, ending):
    settings = "\ufeff" + MYST + "myst_heading_anchors: int = 2  # not 3\n"
    target = "# B\n\n## 1. Load it\n\n### 2. Fire_it\n\n### 2024\n"
    anchors = ["1-load-it", "load-it", "fire-it", "id1", "2-fire_it", "cool"]
    files = {"index.md": links(*(f"b.md#{anchor}" for anchor in anchors)), "b.md": target}
    found = graded(project(box, settings.replace("\n", ending), files))
    assert set(found) == {"b.md#2-fire_it", "b.md#cool"}
    assert found["b.md#cool"] == "error"


def test_an_excluded_page_gives_no_labels(box):
    files = {"index.md": links("dip", "old/b.md"), "old/b.md": "(dip)=\n# B\n"}
    wiki = project(box, MYST + 'exclude_patterns = [\n    "old",  # "index.md"\n]\n', files)
    assert graded(wiki) == {"dip": "error", "old/b.md": "warning"}


def test_a_name_that_only_a_build_knows_is_a_warning_and_stays_as_written(box):
    page = links("pathlib.Path", "#kiln.fire", "glazing", "/gone.md")
    settings = MYST + 'extensions.append("sphinx.ext.intersphinx")\n'
    wiki = project(box, settings, {"index.md": page, "a/glazing.md": "# Glazing\n"}, init=True)
    doubted = dict.fromkeys(["pathlib.Path", "#kiln.fire", "glazing"], "warning")
    assert graded(wiki) == doubted | {"/gone.md": "error"}
    wiki.run("lint")
    wiki.groom("mv", "index.md", "b/start.md")
    assert wiki.read("b/start.md") == page


@pytest.mark.parametrize(
    "more",
    [
        'extensions += ["pot_gallery"]\n',
        "extensions.extend(shared.EXTENSIONS)\n",
        'def setup(app):\n    app.connect("builder-inited", write_pages)\n',
    ],
)
def test_what_is_not_modelled_makes_warnings(box, more):
    wiki = project(box, MYST + more, {"index.md": links("gallery/index.md")})
    assert graded(wiki) == {"gallery/index.md": "warning"}


def test_a_move_keeps_each_form_and_leaves_labels_alone(box):
    def page(stem):
        return links("dip", "#dip", f"{stem}.md#dip", stem, f"/{stem}", f"project:{stem}.md")

    wiki = project(box, MYST, {"index.md": page("glaze"), "glaze.md": "(dip)=\n# Glaze\n"})
    wiki.groom("mv", "glaze.md", "glaze/index.md")
    assert wiki.read("index.md") == page("glaze/index")


def test_a_jupyter_book_is_a_sphinx_project(box):
    files = {
        "_toc.yml": "format: jb-book\nroot: intro\nchapters:\n- file: b\n",
        "_config.yml": "sphinx:\n  config:\n    myst_heading_anchors: 2\n",
        "intro.md": links("dip", "b.md#1-load", "pour"),
        "b.md": "(dip)=\n# B\n\n## 1. Load\n",
    }
    assert graded(box.wiki(files, init=False)) == {"pour": "error"}


def test_html_links_follow_a_move_for_either_builder(box):
    def page(stem):
        return f'# A\n\n<a href="{stem}.html">a</a> <a href="../{stem}/">b</a>\n'

    wiki = project(box, MYST, {"a.md": page("glaze"), "glaze.md": "# Glaze\n"})
    wiki.groom("mv", "glaze.md", "shop/coat.md")
    assert wiki.read("a.md") == page("shop/coat")
