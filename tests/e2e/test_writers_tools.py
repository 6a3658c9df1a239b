"""Moving a folder or a heading, silencing a finding, and markup that does not render."""

import pytest


def test_a_folder_moves_with_its_attachments_and_every_link(box):
    wiki = box.wiki(
        {
            "index.md": "# Home\n\n[A](ops/a.md#use), [all](ops/) and ![map](ops/img/map.png)\n",
            "ops/a.md": "# A\n\n## Use\n\n[B](b.md), [home](../index.md), ![map](img/map.png)\n",
            "ops/b.md": "# B\n\n[A](a.md)\n",
            "ops/img/map.png": b"\x89PNG\0",
        }
    )
    moved = wiki.json("mv", "ops", "run/books")
    assert wiki.read("index.md") == (
        "# Home\n\n[A](run/books/a.md#use), [all](run/books/) and ![map](run/books/img/map.png)\n"
    )
    assert wiki.read("run/books/a.md").endswith(
        "[B](b.md), [home](../../index.md), ![map](img/map.png)\n"
    )
    assert (wiki.root / "run/books/img/map.png").read_bytes() == b"\x89PNG\0"
    assert not (wiki.root / "ops").exists() and wiki.findings() == []
    assert moved["not_rewritten"] == []


def test_a_heading_is_renamed_with_every_link_in_its_own_form(box):
    wiki = box.wiki(
        {
            "index.md": "# Home\n\n[One](a.md#set-up), [[a#Set up]] and [two](a.md#set-up-1)\n",
            "a.md": "# A\r\n\r\n## Set up\r\n\r\n[Here](#set-up).\r\n\r\n## Set up\r\n",
        }
    )
    wiki.groom("mv", "a.md#set-up", "a.md#First steps")
    assert wiki.read("index.md").endswith(
        "[One](a.md#first-steps), [[a#First steps]] and [two](a.md#set-up)\n"
    )
    assert b"## First steps\r\n\r\n[Here](#first-steps)." in (wiki.root / "a.md").read_bytes()
    assert "no heading" in wiki.groom("mv", "a.md#nothing", "X", status=3).stderr


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("[a](a.md) <!-- groom-ignore link.dead -->\n\n[b](b.md)", 1),
        ("<!-- groom-ignore -->\n[a](a.md)\n\n[b](b.md)", 1),
        ("[a](a.md) <!-- groom-ignore page.long -->\n\n[b](b.md)", 2),
        ("[a](a.md) <!-- groom-ignore -->\n[b](b.md)", 1),
    ],
)
def test_a_comment_silences_one_line(box, text, count):
    assert len(box.wiki({"index.md": f"# Home\n\n{text}\n"}).findings()) == count


def test_no_maintainer_silences_a_finding_unasked(box):
    wiki = box.wiki({"index.md": "# Home\n\n[a](a.md)\n"})
    assert (
        wiki.run("lint", "sed -i '3s/$/ <!-- groom-ignore -->/' index.md")["outcome"] != "committed"
    )


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("| a | b |\n|---|---|\n| 1 | 2 | 3 |", ["markup.table"]),
        ("| a | b | c |\n|---|---|\n| 1 | 2 | 3 |", ["markup.table"]),
        ("| a | b |\n|---|---|\n| `x|y` | 1 \\| 2 | |\n| 1 |", []),
        ("##Set up", ["markup.heading"]),
        ("#tag", []),
        ("```sh\nmake\n\nMore text.", ["markup.fence"]),
        ("````\n```\n##x\n````\n\n    ##y", []),
    ],
)
def test_markup_that_does_not_render_is_a_warning(box, text, rules):
    result = box.wiki({"index.md": f"# Home\n\n{text}\n"}).json("validate")
    assert [item["rule"] for item in result["findings"]] == rules
