"""`groom mv` renames a page, and every link keeps leading where it led."""

import json
import os
import resource
import subprocess

import pytest
from support.sandbox import GROOM

OLD = "# Old\n\n## Part one\n\nText. ^block\n"
FORMS = [
    ("[a](old.md)", "[a](ops/new%20name.md)"),
    ("[a](./old.md#part-one 'Title')", "[a](./ops/new%20name.md#part-one 'Title')"),
    ("[a](<old.md>)", "[a](<ops/new name.md>)"),
    ("[a](/old.md?plain=1)", "[a](/ops/new%20name.md?plain=1)"),
    ("[a](/docs/old.md)", "[a](/docs/ops/new%20name.md)"),
    ("[a](old)", "[a](ops/new%20name)"),
    ("[a](old.html#part-one)", "[a](ops/new%20name.html#part-one)"),
    ("[a][r] [b][r]\n\n[r]: old.md 'T'", "[a][r] [b][r]\n\n[r]: ops/new%20name.md 'T'"),
    ('<a href="old.md">a</a>', '<a href="ops/new%20name.md">a</a>'),
    ('[a]({{< ref "old.md" >}})', '[a]({{< ref "ops/new name.md" >}})'),
    ("[[old]] ![[Old#^block]]", "[[new name]] ![[new name#^block]]"),
    ("[[old.md#Part one|label]]", "[[new name.md#Part one|label]]"),
    ("| a |\n|---|\n| [[old\\|b]] |", "| a |\n|---|\n| [[new name\\|b]] |"),
    ('---\nup: "[[old]]"\n---', '---\nup: "[[new name]]"\n---'),
    ("[[old]]\n\n[old]: old.md 'Old'", "[[new name]]\n\n[new name]: ops/new%20name.md 'Old'"),
    ("[[1]]\n\n[1]: old.md", "[[1]]\n\n[1]: ops/new%20name.md"),
    ("\ufeff[a](old.md)\r\nb\r", "\ufeff[a](ops/new%20name.md)\r\nb\r"),
    ("`[a](old.md)` old.md [b](older.md)", "`[a](old.md)` old.md [b](older.md)"),
]


def test_each_link_is_rewritten_in_its_own_form(box):
    notes = {f"n{i}.md": old + "\n" for i, (old, _) in enumerate(FORMS)}
    wiki = box.wiki(notes | {"old.md": OLD, "older.md": "# Older\n"})
    head = wiki.head()
    wiki.groom("mv", "old.md", "ops/new name.md")
    assert [wiki.read(name) for name in notes] == [new + "\n" for _, new in FORMS]
    assert wiki.read("ops/new name.md") == OLD
    assert not (wiki.root / "old.md").exists()
    assert wiki.findings() == []
    assert wiki.head() == head
    assert wiki.git("diff", "--cached") == ""


@pytest.mark.skipif(os.geteuid() != 0, reason="needs to give files to another user")
def test_pages_keep_their_owner_and_mode_when_root_moves_one(box):
    wiki = box.folder_of({"index.md": "[a](old.md)\n", "old.md": "[home](index.md)\n"})
    for name in ("index.md", "old.md"):
        os.chown(wiki.root / name, 12345, 54321)
        os.chmod(wiki.root / name, 0o640)
    wiki.groom("mv", "old.md", "ops/new.md")
    assert wiki.read("ops/new.md") == "[home](../index.md)\n"
    for name in ("index.md", "ops/new.md"):
        info = (wiki.root / name).stat()
        assert (info.st_uid, info.st_gid, info.st_mode & 0o777) == (12345, 54321, 0o640)


def test_the_pages_own_links_and_sources_follow_it(box):
    text = (
        "---\nsources: [../src/main.c, '../src/*.c', src/main.c]\n---\n# Old\n\n"
        "[a](b.md) [s](old.md#old) [t](#old) ![i](img/x.png) [c](../src/main.c#L1) [[b]]\n"
        "[r](/b.md) [d](img/) [gone](gone.md) [u](https://example.com/b.md)\n"
    )
    files = {"old.md": text, "b.md": "# B\n", "img/x.png": ""}
    wiki = box.wiki(files, outside={"src/main.c": "int x;\n"})
    wiki.groom("mv", "old.md", "ops/")
    assert wiki.read("ops/old.md") == (
        "---\nsources: [../../src/main.c, '../../src/*.c', src/main.c]\n---\n# Old\n\n"
        "[a](../b.md) [s](old.md#old) [t](#old) ![i](../img/x.png) [c](../../src/main.c#L1) [[b]]\n"
        "[r](/b.md) [d](../img/) [gone](../gone.md) [u](https://example.com/b.md)\n"
    )


def test_a_new_name_captures_no_wikilink(box):
    files = {"a/note.md": "[[pump]] [[old]]\n", "deep/pump.md": "# Pump\n", "b/old.md": OLD}
    wiki = box.folder_of(files)
    wiki.groom("mv", "b/old", "a/pump")
    assert wiki.read("a/note.md") == "[[deep/pump]] [[pump]]\n"


def test_links_that_count_from_a_sites_or_a_vaults_root_still_do(box):
    site = {"hugo.toml": "baseURL = 'https://example.com/book/'\n"}
    files = {"a/old.md": OLD, "b/note.md": "[a](/book/a/old/) [b](../../a/old/)\n"}
    wiki = box.wiki(files, prefix="content", outside=site)
    wiki.groom("mv", "a/old.md", "c/new.md")
    assert wiki.read("b/note.md") == "[a](/book/c/new/) [b](../../c/new/)\n"

    files = {"a/old.md": OLD, "b/note.md": "[a](a/old.md) [b](old.md)\n", ".obsidian/app.json": ""}
    vault = box.folder_of(files)
    vault.groom("mv", "a/old.md", "c/new.md")
    assert vault.read("b/note.md") == "[a](c/new.md) [b](new.md)\n"


def test_canaries_and_known_queries_follow(box):
    canaries = '{"canaries": [{"page": "old.md", "pattern": "Text", "fact": "f", "x": 1}]}'
    queries = '{"queries": [{"query": "text", "relevant_pages": ["old.md"]}]}'
    wiki = box.wiki({"old.md": OLD, "_meta/canaries.json": canaries, "_meta/queries.json": queries})
    wiki.groom("mv", "old.md", "new.md")
    assert wiki.read("_meta/canaries.json") == canaries.replace("old.md", "new.md")
    assert wiki.read("_meta/queries.json") == queries.replace("old.md", "new.md")


def test_files_that_it_may_not_rewrite_are_named(box):
    link = "[a](/old.md)\n"
    files = {"old.md": OLD, "raw/a.md": link, "b.md": "---\nlocked: true\n---\n" + link}
    outside = {"mkdocs.yml": "nav:\n  - old.md\n", "tools/NOTES.txt": "See docs/old.md\n"}
    wiki = box.wiki(files | {"c.md": link, "d.md": link}, outside=outside)
    (wiki.root / "d.md").chmod(0o444)
    assert wiki.json("mv", "old.md", "new.md") == {
        "from": "old.md",
        "to": "new.md",
        "dry_run": False,
        "rewritten": ["c.md"],
        "not_rewritten": ["../mkdocs.yml", "../tools/NOTES.txt", "b.md", "d.md", "raw/a.md"],
    }
    assert wiki.read("raw/a.md") == link


def test_a_dry_run_writes_nothing(box):
    wiki = box.wiki({"old.md": OLD, "a.md": "[a](old.md)\n"})
    before = wiki.state()
    assert "a.md: rewrote 1 link" in wiki.groom("mv", "-n", "old.md", "ops/new.md").stdout
    assert wiki.state() == before
    assert not (wiki.root / "ops").exists()


def test_names_are_taken_as_the_shell_completes_them(box):
    wiki = box.wiki({"index.md": "# Home\n", "sub/index.md": "# Sub\n", "old.md": OLD})
    (wiki.root / "old.md").chmod(0o640)
    box.groom("mv", "docs/old.md", "docs/sub", cwd=wiki.repo)
    box.groom("mv", "index.md", "start.md", cwd=wiki.root / "sub")
    box.groom("mv", wiki.root / "sub/old.md", wiki.root / "Old.md", cwd=wiki.repo)
    assert (wiki.read("sub/start.md"), wiki.read("index.md")) == ("# Sub\n", "# Home\n")
    assert (wiki.root / "Old.md").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("old.md", "a.md", "already exists"),
        ("old.md", "ignored.md", "already exists"),
        ("old.md", "old.md", "already exists"),
        ("olt.md", "new.md", "old.md"),
        ("old.md", "../new.md", "cannot be a page"),
        ("old.md", "_meta/new.md", "cannot be a page"),
        ("old.md", "new.txt", "cannot be a page"),
        ("old.md", "a.md/new.md", "not a folder"),
        ("old.md", "away/new.md", "not a folder"),
        ("raw/x.md", "x.md", "read-only"),
        ("raw", "cooked", "read-only"),
    ],
)
def test_a_move_that_cannot_be_made_changes_nothing(box, old, new, cause):
    files = {"old.md": OLD, "a.md": "[a](old.md)\n", "raw/x.md": "", ".gitignore": "ignored.md\n"}
    wiki = box.wiki(files | {"ignored.md": "Mine.\n"})
    (wiki.root / "away").symlink_to(box.home)
    before = wiki.state()
    assert cause in wiki.groom("mv", old, new, status=3).stderr
    assert wiki.state() == before


def test_a_write_that_fails_changes_nothing(box):
    wiki = box.wiki({"old.md": OLD, "a.md": "[a](old.md)\n", "b.md": "[a](old.md)\n" * 1000})
    before = wiki.state()
    done = subprocess.run(
        ["sh", "-c", 'trap "" XFSZ; exec "$@"', "-", GROOM, "mv", "--json", "old.md", "ops/new.md"],
        cwd=wiki.root,
        env=box.env,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    )
    assert done.returncode == 3
    assert "b.md" in json.loads(done.stdout)["error"]
    assert wiki.state() == before
    assert "ops" not in os.listdir(wiki.root)
