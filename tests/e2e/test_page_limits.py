"""Pages past a limit, symlinks and stray bytes harm nothing else."""

import os

import pytest

DEAD = {"other.md": "[x](gone.md)\n"}
ALIASES = "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))
PAST_A_LIMIT = {
    "8 MB": lambda: "word " * 2_000_000,
    "500 deep": lambda: "> " * 20_000 + "x",
    "nest more": lambda: "".join("  " * depth + "- x\n" for depth in range(600)),
    "500 columns": lambda: "|a" * 1000 + "\n" + "|-" * 1000 + "\n" + "a\n" * 1000,
    "a table has": lambda: "a|b\n-|-\n" + "x|" * 50_000,
    "200,000 cells": lambda: "|a" * 400 + "\n" + "|-" * 400 + "\n" + "a\n" * 1000,
    "1,000 brackets": lambda: "![[]()" * 20_000,
    "are open": lambda: "a <?" * 20_000,
    "to parse": lambda: "[x]: " + "x" * 50_000 + "\n" + "[x]" * 50_000,
    "aliases": lambda: f"---\na0: &a0 [x]\n{ALIASES}---\n",
    "64 deep": lambda: "---\na: " + "[" * 5000 + "\n---\n",
    "256 KB": lambda: "---\na: " + "x" * 300_000 + "\n---\n",
    "UTF-16": lambda: "# Title\n".encode("utf-16"),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_page_past_a_limit_gets_one_finding(box, limit):
    files = DEAD | {"big.md": PAST_A_LIMIT[limit](), "to.md": "[x](big.md#unknown)\n"}
    found = box.folder_of(files).json("validate", status=1)["findings"]
    assert [item["rule"] for item in found] == ["page.limit", "link.dead"]
    assert limit in found[0]["message"]


def test_large_honest_pages_are_within_the_limits(box):
    table = "|a" * 20 + "\n" + "|-" * 20 + "\n" + ("|x" * 20 + "\n") * 2000
    log = "```\n" + "\x1b[31mfailed\n" * 5000 + ">" * 900 + "\n```\n"
    wiki = box.folder_of({"a.md": f"{table}\n{log}\n[x](gone.md)\n"})
    assert [rule for rule, _, _ in wiki.findings()] == ["page.long", "link.dead"]


def test_symlinks_lead_neither_out_nor_round(box):
    secret = box.folder_of({"secret.md": "# Secret\n\n[x](leak.md)\n"}, "elsewhere").root
    text = (
        "[x](file.md#guess) [x](folder/secret.md#guess) [x](loop/a.md) [x](../up/secret.md#guess)\n"
    )
    wiki = box.wiki({"a.md": text}, init=False)
    (wiki.root / "file.md").symlink_to(secret / "secret.md")
    (wiki.root / "folder").symlink_to(secret)
    (wiki.repo / "up").symlink_to(secret)
    (wiki.root / "loop").symlink_to(".")
    (wiki.root / "self.md").symlink_to("self.md")
    os.mkfifo(wiki.root / "pipe.md")
    assert wiki.json("validate") == {"ok": True, "pages": 1, "profile": "plain", "findings": []}


def test_a_link_above_the_repository_is_dead_even_if_the_file_exists(box):
    (box.folder / "outside.md").write_text("")
    wiki = box.wiki({"a.md": "[x](../../outside.md)\n"}, init=False)
    assert wiki.findings() == [("link.dead", "a.md", "../../outside.md")]


@pytest.mark.parametrize("form", ["text", "json", "github"])
def test_control_characters_and_bad_bytes_never_reach_the_terminal(box, form):
    text = b"\x00 [[a\x1b[2Jb]] [[c\x1b]] [x](%1B%07%C2%9B.md) [x](caf%E9.md)\n"
    wiki = box.folder_of({"a\x1bb.md": text, "caf\udce8.md": b"\xff"})
    output = wiki.groom("validate", "--format", form, status=1).stdout
    assert output.count("link.dead") == 3
    assert output.replace("\n", "").isprintable()


def test_a_page_that_holds_the_parser_s_own_marks_is_read_as_text(box):
    wiki = box.folder_of({"a.md": "`[[gone]]` \ufdd00\ufdd1 &#xFDD0;0&#xFDD1;\n"})
    assert wiki.findings() == []
