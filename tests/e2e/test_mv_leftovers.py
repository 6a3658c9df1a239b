"""`groom mv` moves images too, and names every file that it could not update."""

import pytest

LINK = "# Page\n\n[Gate](/gate.md) at the café\n"


def test_an_image_moves_and_its_links_follow(box):
    text = '![a](NAME) <img srcset="big.png 2x, NAME 1x"> [a][r]\n\n[r]: NAME\n'
    files = {
        "index.md": text.replace("NAME", "cone.png"),
        "cover.md": "---\nimage: cone.png\n---\n",
        "other.md": "A pine-cone.png is another picture.\n",
        "cone.png": b"\x89PNG\0\xff",
        "big.png": "x",
    }
    wiki = box.wiki(files, init=False)
    moved = wiki.json("mv", "cone.png", "img/six")
    assert (moved["rewritten"], moved["not_rewritten"]) == (["index.md"], ["cover.md"])
    assert wiki.read("index.md") == text.replace("NAME", "img/six.png")
    assert (wiki.root / "img/six.png").read_bytes() == files["cone.png"]
    assert not (wiki.root / "cone.png").exists()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("cone.png", "big.png", "already exists"),
        ("cone.png", "cone.md", "cannot be moved"),
        ("cone.png", "../cone.png", "cannot be moved"),
        ("local.png", "new.png", "is ignored"),
    ],
)
def test_a_refused_move_of_an_image_changes_nothing(box, old, new, cause):
    files = {"cone.png": "a", "big.png": "b", "local.png": "c", ".gitignore": "local.png\n"}
    wiki = box.wiki(files | {"index.md": "![a](cone.png)\n"}, init=False)
    state = wiki.state()
    assert cause in wiki.groom("mv", old, new, status=3).stderr
    assert wiki.state() == state


def test_pages_that_cannot_be_read_or_are_not_checked_out_are_named(box):
    files = {
        "gate.md": "# Gate\n",
        "wide.md": LINK.encode("utf-16"),
        "latin.md": LINK.encode("latin-1"),
        "unrelated.md": "# Café\n".encode("latin-1"),
        "ops/links.md": LINK,
        "ops/silent.md": "# Silent\n",
    }
    wiki = box.wiki(files, init=False)
    wiki.git("sparse-checkout", "set", "docs/_meta")
    (wiki.root / "alias.md").symlink_to("gate.md")
    left = wiki.json("mv", "gate.md", "door.md")["not_rewritten"]
    assert left == ["alias.md", "latin.md", "ops/links.md", "wide.md"]
    assert (wiki.root / "latin.md").read_bytes() == files["latin.md"]


def test_an_includer_that_may_not_be_edited_is_named(box):
    files = {"index.md": "---\nlocked: true\n---\n{{#include gate.md}}\n", "gate.md": "Shut.\n"}
    wiki = box.wiki(files, init=False)
    assert wiki.json("mv", "gate.md", "door.md")["not_rewritten"] == ["index.md"]


def test_a_path_in_frontmatter_or_in_an_unknown_tag_is_named(box):
    files = {
        "ops/gate.md": "# Gate\n",
        "ops/card.md": '{{< card link="gate.md" >}}\n',
        "ops/next.md": "---\nnext: ./gate.md\n---\n",
        "prose.md": "The file ops/gate.md was once `gate.md`.\n",
        "yard/gate.md": '{{< card link="gate.md" >}}\n',
    }
    wiki = box.wiki(files, init=False)
    left = wiki.json("mv", "ops/gate.md", "ops/door.md")["not_rewritten"]
    assert left == ["ops/card.md", "ops/next.md"]
