"""`include`: files elsewhere in the repository count as pages, and a change to one is held."""

import pytest
from support.sandbox import write_files

PAGES = {"index.md": "# Home\n\n[Set-up](setup.md)\n", "setup.md": "# Set-up\n\nRun it.\n"}
AGENTS = "# Rules\n\nNever deploy on a quokka day. See [the guide](docs/setup.md#set-up).\n"
OUTSIDE = {"AGENTS.md": AGENTS, ".github/CONTRIBUTING.md": "# Helping\n\nSign the wombat form.\n"}
INCLUDE = "include: [../AGENTS.md, ../.github/CONTRIBUTING.md]\n"


@pytest.fixture
def wiki(box):
    return box.wiki(PAGES, INCLUDE, outside=OUTSIDE)


def found(wiki, word):
    return [hit["path"] for hit in wiki.json("search", word, status=None)["hits"]]


def test_included_files_are_searched_read_and_flagged(wiki):
    assert found(wiki, "quokka") == ["../AGENTS.md"]
    assert found(wiki, "wombat") == ["../.github/CONTRIBUTING.md"]
    for name in ("../AGENTS.md", "AGENTS.md", wiki.repo / "AGENTS.md"):
        assert "quokka" in wiki.groom("read", name).stdout
    assert wiki.json("flag", "AGENTS.md", "Fridays too")["flagged"] == "../AGENTS.md"
    assert "Fridays too" in wiki.groom("search", "quokka").stdout
    first = wiki.json("agenda")["items"][0]
    assert (first["path"], first["kind"], first["waits"]) == ("../AGENTS.md", "flagged", None)


def test_search_follows_an_included_file_that_comes_changes_and_goes(wiki):
    (wiki.repo / "AGENTS.md").unlink()
    assert found(wiki, "quokka") == []
    for word in ("quokka", "numbat"):
        write_files(wiki.repo, {"AGENTS.md": f"# Rules\n\nA {word}.\n"})
        assert found(wiki, word) == ["../AGENTS.md"]


@pytest.mark.parametrize("site", [{}, {"mkdocs.yml": "site_name: x\n"}])
def test_their_links_are_checked_as_a_forge_follows_them(box, site):
    links = "[a](/src/a.py) [b](docs) [c](#rules) [d](../../issues/3) [e](docs/gone.md) [f](#no)\n"
    wiki = box.wiki(
        PAGES, INCLUDE, outside=OUTSIDE | site | {"AGENTS.md": AGENTS + links, "src/a.py": ""}
    )
    assert sorted(item[1:] for item in wiki.findings()) == [
        ("../AGENTS.md", "#no"),
        ("../AGENTS.md", "docs/gone.md"),
    ]


def test_a_change_to_one_is_held_then_accepted_and_undone(wiki):
    wiki.git("mv", "docs/setup.md", "docs/start.md")
    wiki.write({"index.md": "# Home\n\n[Set-up](start.md)\n"})
    wiki.commit()
    run = wiki.run("lint")
    assert (run["outcome"], run["changed"]) == ("held", ["../AGENTS.md"])
    assert wiki.read("../AGENTS.md") == AGENTS
    assert "+++ b/../AGENTS.md" in wiki.groom("show", run["id"]).stdout
    wiki.groom("accept", run["id"])
    assert wiki.read("../AGENTS.md") == AGENTS.replace("setup.md", "start.md")
    assert wiki.git("status", "--porcelain") == ""
    wiki.groom("undo", run["id"])
    assert wiki.read("../AGENTS.md") == AGENTS


def test_a_command_may_edit_them_and_nothing_else_out_there(wiki):
    wiki.groom("flag", "../AGENTS.md", "check it")
    run = wiki.run("refresh", "sed -i 's/^# Rules/&\\n/' ../AGENTS.md")
    assert (run["outcome"], run["changed"]) == ("held", ["../AGENTS.md"])
    run = wiki.run("refresh", "echo '# New' > ../README.md")
    assert run["outcome"] == "rejected"
    assert [finding["rule"] for finding in run["findings"]] == ["fence.outside"]


def test_init_includes_the_usual_files_that_it_finds(box):
    wiki = box.wiki(PAGES, None, outside={"AGENTS.md": AGENTS, "Readme.md": "# X\n"}, init=False)
    (wiki.repo / "CLAUDE.md").symlink_to("AGENTS.md")
    box.groom("init", wiki.root)
    assert "\ninclude: [../Readme.md, ../AGENTS.md]\n" in wiki.read("_meta/config.yaml")
    assert wiki.findings() == []


def test_nothing_outside_the_repository_can_be_included(box):
    write_files(box.folder, {"private/notes.md": "# Notes\n\nA quokka.\n"})
    names = ["../../private/notes.md", "../link.md", "../linked/notes.md", "AGENTS.md"]
    wiki = box.wiki(PAGES, f"include: [{', '.join(names)}]\n")
    (wiki.repo / "link.md").symlink_to("../private/notes.md")
    (wiki.repo / "linked").symlink_to("../private")
    assert found(wiki, "quokka") == []
    assert wiki.findings() == [("page.not_included", "_meta/config.yaml", name) for name in names]


@pytest.mark.parametrize("name", ["../*.md", "../Makefile", "/etc/a.md", "../.git/a.md"])
def test_what_is_not_one_markdown_file_is_refused(box, name):
    wiki = box.wiki(PAGES, f"include: ['{name}']\n", init=False)
    assert f"takes markdown files, and not '{name}'" in wiki.groom("validate", status=3).stderr


def test_mv_rewrites_their_links_too(wiki):
    wiki.groom("mv", "setup.md", "guides/start.md")
    assert wiki.read("../AGENTS.md") == AGENTS.replace("setup.md", "guides/start.md")
    assert wiki.findings() == []


def test_an_included_file_may_link_to_the_web(box):
    readme = '# Tool\n\n[Site](https://example.org), <a href="mailto:a@example.org">mail</a>\n'
    wiki = box.wiki(
        {"index.md": "# Home\n"}, "include: [../README.md]\n", outside={"README.md": readme}
    )
    assert wiki.findings() == []
