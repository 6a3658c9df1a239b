"""Wikis whose links give a page's name, title or id: each is judged and rewritten by its rules."""

import pytest

TEXT = "Never open it hot.\n\n## Cool down\n\nWait a day.\n"
GITHUB = {
    "_Sidebar.md": "* [Home](Home)\n",
    "Home.md": "Welcome.\n",
    "Kiln-Rules.md": TEXT,
    "guides/Glaze-Guide.md": "Dip twice.\n",
    ".NET-Kiln.md": "A kiln in software.\n",
    "CI-CD.md": "We fire on Fridays.\n",
    "Old-Notes.textile": "h1. Notes\n",
    "images/kiln.png": "png",
}
GITLAB = {
    "_sidebar.md": "* [Home](home)\n",
    "home.md": "Welcome.\n",
    "kiln-rules.md": TEXT,
    "guides/glaze-guide.md": "Dip twice.\n",
    "uploads/1f/kiln.png": "png",
    ".gitlab/redirects.yml": "---\noven: stove\nstove: kiln-rules\n",
}
BLOCK = "64a0c1de-1111-4222-8333-444455556666"
LOGSEQ = {
    "logseq/config.edn": "{;; :file/name-format :legacy\n :file/name-format :triple-lowbar}\n",
    "pages/Kiln___Cones.md": "- Cone six.\n",
    "pages/Kiln%2FShelves.md": "- Wash them.\n",
    "pages/Why%3F.md": "- Because.\n",
    "pages/C# notes.md": "- Sharp.\n",
    "pages/g.md": f"title:: Glazes\nalias:: Slip, [[Wet, thin]]\n\n- Dip.\n  id:: {BLOCK}\n",
    "journals/2024_03_04.md": "- Fired.\n",
    "assets/kiln.png": "png",
}
NOTES = {"202403041215 Glaze.md": "# How we glaze\n\n## Cool down\n", "k7.md": "# The kiln\n"}


def wiki_of(box, files, **options):
    return box.wiki(files, prefix="", **options)


def errors(wiki):
    found = wiki.json("validate", status=None)["findings"]
    return [item["subject"] for item in found if item["severity"] == "error"]


def moved(box, files, text, old, new, path="Home.md"):
    """What `text` becomes when a page is moved. The move must leave no link dead."""
    wiki = wiki_of(box, files | {path: text + "\n"})
    before = errors(wiki)
    wiki.groom("mv", old, new)
    assert errors(wiki) == before
    return wiki.read(new if path == old else path).rstrip("\n")


@pytest.mark.parametrize("dress", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_a_github_wiki_reports_only_its_dead_links(box, dress):
    live = (
        "[[Kiln Rules]] [[kiln rules#cool-down]] [[the rules|Kiln-Rules]] [[Glaze Guide]] "
        "[[.NET Kiln]] [[CI/CD]] [[Old Notes]] [[/images/kiln.png]] [[images/kiln.png|alt=A kiln]] "
        "[[Our site|https://example.com]] [a](glaze-guide) [b](./Kiln-Rules#cool-down) "
        "[c](wiki/Kiln-Rules) [d](../issues/3) [e](/potter/kiln) [f](_pages) ![g](images/kiln.png)"
    )
    dead = "[[Clay]] [[Kiln Rules|Wheel]] [h](Slip) [i](Kiln-Rules#warm-up)"
    wiki = wiki_of(box, GITHUB | {"guides/Start.md": dress(f"{live}\n\n{dead}\n")})
    assert sorted(subject for _, _, subject in wiki.findings()) == [
        "Clay",
        "Kiln-Rules#warm-up",
        "Slip",
        "Wheel",
    ]
    assert wiki.run("lint")["outcome"] == "unchanged"


@pytest.mark.parametrize("sign", ["sidebar", "footer", "remote", "folder", "links"])
def test_a_github_wiki_is_recognised(box, sign):
    files = {"Home.md": "[[Kiln Rules]]\n", "Kiln-Rules.md": TEXT}
    if sign != "links":
        files["index.md"] = "Not the home page.\n"
    files |= {"sidebar": {"_Sidebar.md": "Hi\n"}, "footer": {"_Footer.md": "Bye\n"}}.get(sign, {})
    wiki = wiki_of(box, files, name="kiln.wiki" if sign == "folder" else "repo")
    if sign == "remote":
        wiki.git("remote", "add", "origin", "git@example.invalid:potter/kiln.wiki.git")
    assert wiki.findings() == []
    assert wiki.run("lint")["outcome"] == "unchanged"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[a](Kiln-Rules#cool-down)", "[a](Firing-Rules#cool-down)"),
        ("[[Kiln Rules]]", "[[Firing Rules]]"),
        ("[[read this|Kiln-Rules]]", "[[read this|Firing-Rules]]"),
        ("[[Kiln Rules|Glaze Guide]]", "[[Kiln Rules|Glaze Guide]]"),
    ],
)
def test_mv_names_a_github_page_without_its_folder(box, before, after):
    assert moved(box, GITHUB, before, "Kiln-Rules.md", "safety/Firing-Rules.md") == after


def test_a_github_page_keeps_its_links_in_another_folder(box):
    text = "[a](Kiln-Rules) [b](../issues/3) [c](Clay) ![d](images/kiln.png) [[Glaze Guide]]"
    assert moved(box, GITHUB, text, "Start.md", "guides/Start.md", "Start.md") == text


def test_an_anchor_with_githubs_old_prefix_is_only_doubted(box):
    text = "[a](Kiln-Rules#wiki-cool-down) [b](Kiln-Rules#wiki-warm-up)\n"
    assert errors(wiki_of(box, GITHUB | {"Home.md": text})) == ["Kiln-Rules#wiki-warm-up"]


def test_a_link_to_a_file_of_a_github_wiki_stays_one(box):
    text = "[a](../Kiln-Rules.md)"
    assert moved(box, GITHUB, text, "Kiln-Rules.md", "Oven.md", "guides/A.md") == "[a](../Oven.md)"


def test_lint_follows_a_rename_in_a_github_wiki(box):
    text = "See [this](Kiln-Rules), [[that|Kiln Rules]] and [[Kiln Rules]].\n"
    wiki = wiki_of(box, GITHUB | {"Home.md": text})
    wiki.git("mv", "Kiln-Rules.md", "guides/Firing.md")
    wiki.commit()
    wiki.run("lint")
    assert (
        wiki.read("Home.md") == "See [this](Firing), [[that|Firing]] and [[Kiln Rules|Firing]].\n"
    )


def test_a_gitlab_wiki_counts_links_from_its_root(box):
    text = (
        "[a](kiln-rules) [b](./glaze-guide) [c](../kiln-rules#cool-down) [d](/guides/glaze-guide) "
        "[[Kiln Rules]] [[how|guides/glaze guide]] ![e](uploads/1f/kiln.png) [f](oven) "
        "[g](glaze-guide.md) [[_TOC_]] [h](clay)\n"
    )
    wiki = wiki_of(box, GITLAB | {"guides/start.md": text})
    assert wiki.findings() == [("link.dead", "guides/start.md", "clay")]


def test_mv_gives_a_gitlab_page_its_path(box):
    text = "[a](kiln-rules) [b](../kiln-rules) [[how|kiln-rules]]"
    assert moved(box, GITLAB, text, "kiln-rules.md", "safety/kiln-rules.md", "guides/start.md") == (
        "[a](safety/kiln-rules) [b](../safety/kiln-rules) [[how|safety/kiln-rules]]"
    )


@pytest.mark.parametrize(
    ("link", "path"),
    [
        ("[[kiln/cones]]", "pages/Kiln___Cones.md"),
        ("[[Kiln/Shelves]]", "pages/Kiln%2FShelves.md"),
        ("[[Why?]]", "pages/Why%3F.md"),
        ("[[C# notes]]", "pages/C# notes.md"),
        ("#[[Glazes]]", "pages/g.md"),
        ("[a]([[Slip]])", "pages/g.md"),
        ("[[Wet, thin]]", "pages/g.md"),
        (f"[a]((({BLOCK})))", "pages/g.md"),
        ("[[Mar 4th, 2024]]", "journals/2024_03_04.md"),
    ],
)
def test_a_logseq_link_leads_to_its_page(box, link, path):
    wiki = wiki_of(box, LOGSEQ | {"pages/start.md": f"- {link}\n"})
    assert "pages/start.md" in str(wiki.json("read", path, "--backlinks")["backlinks"])


def test_in_logseq_a_page_needs_no_file_but_an_image_does(box):
    text = (
        "- [[Glaze]] [[Kiln Cones]] [a]([[Clay]]) ![b](../assets/kiln.png) ![c](../assets/x.png)\n"
    )
    wiki = wiki_of(box, LOGSEQ | {"pages/deep/start.md": text})
    assert wiki.findings() == [("link.dead", "pages/deep/start.md", "../assets/x.png")]
    assert wiki.run("lint")["outcome"] == "unchanged"


@pytest.mark.parametrize(
    ("old", "after"),
    [
        ("Kiln___Cones", "- [[Oven/Heat]] [a]([[Oven/Heat]]) [[Glazes]] [[Slip]]"),
        ("g", "- [[Kiln/Cones]] [a]([[Kiln/Cones]]) [[Glazes]] [[Slip]]"),
    ],
)
def test_mv_writes_a_logseq_pages_name(box, old, after):
    text = "- [[Kiln/Cones]] [a]([[Kiln/Cones]]) [[Glazes]] [[Slip]]"
    assert (
        moved(box, LOGSEQ, text, f"pages/{old}.md", "pages/Oven___Heat.md", "pages/a.md") == after
    )


@pytest.mark.parametrize(
    "marker", [{".marksman.toml": ""}, {".zk/config.toml": ""}, {"dendron.yml": "version: 5\n"}, {}]
)
def test_notes_are_found_by_title_and_id(box, marker):
    text = "[[how-we-glaze#cool-down]] [[The kiln]] [[202403041215]] [[202403049999]]\n"
    assert errors(wiki_of(box, NOTES | marker | {"index.md": text})) == ["202403049999"]


def test_obsidian_finds_no_note_by_title_or_id(box):
    files = NOTES | {".obsidian/app.json": "{}", "Home.md": "[[The kiln]] [[202403041215]]\n"}
    assert sorted(errors(wiki_of(box, files))) == ["202403041215", "The kiln"]


def test_titles_that_respell_file_names_make_no_notebook(box):
    names = ["Red Clay", "Blue Slip", "Top Shelf"]
    files = {name.lower().replace(" ", "-") + ".md": f"# {name}\n" for name in names}
    index = " ".join(f"[[{name}]]" for name in names)
    assert sorted(errors(wiki_of(box, files | {"index.md": index}))) == sorted(names)


def test_mv_keeps_a_link_by_title_and_mends_one_by_a_lost_id(box):
    files = NOTES | {".zk/config.toml": ""}
    text = "[[How we glaze]] [[202403041215]]"
    assert moved(box, files, text, "202403041215 Glaze.md", "dip.md") == "[[How we glaze]] [[dip]]"


def test_dendron_gives_the_label_first(box):
    files = {"dendron.yml": "version: 5\n", "notes/kiln.rules.md": TEXT}
    text = "[[Our rules|kiln.rules]] ![[kiln.rules#cool-down:#*]]"
    assert moved(box, files, text, "notes/kiln.rules.md", "notes/oven.md", "notes/root.md") == (
        "[[Our rules|oven]] ![[oven#cool-down:#*]]"
    )
