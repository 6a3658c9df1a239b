"""A link is called dead, and rewritten, only on proof: a model of the site, or git's history."""

import pytest

KILN = "# Kiln\n\nLoad the bottom shelf first, and leave a finger's width between pots.\n"
# Dead by a forge's rules, with one likely target.
GUESSABLE = {"index.md": "# Home\n\nSee [the kiln](kiln.md).\n", "rooms/kiln.md": KILN}


def severities(wiki, *args):
    found = wiki.json("validate", *args, status=None)["findings"]
    return [(item["rule"], item["severity"]) for item in found if item["rule"].startswith("link.")]


def move(wiki, old, new):
    (wiki.root / new).parent.mkdir(exist_ok=True)
    wiki.git("mv", wiki.root / old, wiki.root / new)
    wiki.commit()


@pytest.mark.parametrize(
    ("inside", "outside"),
    [
        ({}, {"eleventy.config.mjs": "export default {}\n"}),
        ({}, {"kilnpress.config.js": "export default { sidebar: [] }\n"}),
        ({}, {"package.json": '{"scripts": {"docs:build": "kilnpress"}}\n'}),
        ({}, {"config.toml": '\ufeffbase_url = "https://example.com"\r\n'}),
        ({".kilnpress/config.ts": "export default {}\n"}, {}),
        ({"CNAME": "example.com\n"}, {}),
        ({".gitbook/assets/pot.png": "x"}, {}),
        ({"SUMMARY.md": "# Table of contents\n\n* [Home](index.md)\n"}, {}),
        ({"about.mdx": "# About\n"}, {}),
        ({f"p{i}.md": "---\nlayout: post\n---\n" for i in range(3)}, {}),
        ({f"p{i}.md": "[Kiln](rooms/kiln)\n" for i in range(3)}, {}),
    ],
)
def test_a_sign_of_an_unknown_generator_stops_guesses(box, inside, outside):
    wiki = box.wiki(GUESSABLE | inside, outside=outside, init=False)
    said = wiki.groom("init").stdout
    assert "groom does not model" in said
    assert "may publish _meta/" in said
    assert severities(wiki) == [("link.dead", "warning")]
    assert wiki.run("lint")["outcome"] == "unchanged"
    assert "groom does not model" in wiki.groom("status").stdout
    assert len(wiki.json("status")["unmodelled"]) == 1


@pytest.mark.parametrize(
    ("outside", "config"),
    [
        (
            {
                "package.json": '{"scripts": {"test": "jest"}}',
                "vite.config.js": "",
                "index.html": "",
            },
            "",
        ),
        ({"eleventy.config.mjs": ""}, "profile: plain\n"),
    ],
)
def test_a_wiki_with_no_such_sign_is_repaired(box, outside, config):
    wiki = box.wiki(GUESSABLE, config, outside=outside)
    assert severities(wiki) == [("link.dead", "error")]
    assert wiki.json("status")["unmodelled"] == []
    wiki.run("lint")
    assert "(rooms/kiln.md)" in wiki.read("index.md")


@pytest.mark.parametrize(("old", "new"), [("kiln.md", "rooms/oven.md"), ("kiln", "rooms/oven")])
def test_git_proves_a_move_on_any_site(box, old, new):
    wiki = box.wiki({"index.md": f"[The kiln]({old})\n", "kiln.md": KILN, "CNAME": "example.com\n"})
    move(wiki, "kiln.md", "rooms/oven.md")
    assert severities(wiki) == [("link.dead", "error")]
    assert wiki.run("auto")["outcome"] == "committed"
    assert wiki.read("index.md") == f"[The kiln]({new})\n"


@pytest.mark.parametrize("link", ["kiln.md", "kiln.html"])
def test_a_move_proves_nothing_on_a_site_that_may_find_files_by_name(box, link):
    index = f"[The kiln]({link}), [clay](clay.md) and [the wheel](wheel.md)\n"
    files = {
        "index.md": index,
        "kiln.md": KILN,
        "wheel.md": "# Wheel\n",
        "stock/clay.md": "# Clay\n",
    }
    wiki = box.wiki(files, outside={"quartz.config.ts": ""})
    move(wiki, "kiln.md", "rooms/kiln.md")
    move(wiki, "wheel.md", "lathe.md")
    wiki.run("lint")
    assert wiki.read("index.md") == index.replace("wheel.md", "lathe.md")
    assert severities(wiki) == [("link.dead", "warning")] * 2


def test_a_removal_that_is_not_committed_yet_is_proof_too(box):
    wiki = box.wiki(
        {"index.md": "[The kiln](kiln.md)\n", "kiln.md": KILN, "CNAME": "example.com\n"}
    )
    (wiki.root / "kiln.md").unlink()
    assert severities(wiki) == severities(wiki, "--since", "HEAD") == [("link.dead", "error")]


@pytest.mark.parametrize("link", ["kiln", "kiln.html", "/kiln/"])
def test_a_url_is_not_guessed_at_in_a_wiki_with_no_known_server(box, link):
    wiki = box.wiki(GUESSABLE | {"index.md": f"[The kiln]({link})\n"})
    assert severities(wiki) == [("link.dead", "warning")]
    assert wiki.run("lint")["outcome"] == "unchanged"


def many(link, page, count=20):
    index = "".join(f"See {link.format(i)}.\n\n" for i in range(count))
    pages = {page.format(i): f"# Pot {i}\n\n## glaze.{i}\n\nFire pot {i}.\n" for i in range(count)}
    return pages | {"note.md": index}


@pytest.mark.parametrize(
    ("link", "page"),
    [
        ("[a](pot-{0}.md)", "pots/pot-{0}.md"),
        ("[[Pot {0}]]", "pot-{0}.md"),
        ("[a](pot-{0}.md#glaze_{0})", "pot-{0}.md"),
        ("[a](/shop/item/{0}/view.html)", "pot-{0}.md"),
    ],
)
def test_many_links_that_never_worked_are_one_finding(box, link, page):
    wiki = box.wiki(many(link, page))
    assert severities(wiki) == [("link.form", "warning")]
    assert wiki.run("lint")["outcome"] == "unchanged"
    assert wiki.json("status")["warnings"] == 1


def test_the_doubt_covers_each_link_of_that_form(box):
    others = {"art/pot.png": "x", "more.md": "![a](/site/art/pot.png) [b](/site/gone.pdf)\n"}
    wiki = box.wiki(many("[a](/site/pot-{0}.md)", "pot-{0}.md") | others)
    assert severities(wiki) == [("link.form", "warning")]
    assert wiki.run("lint")["outcome"] == "unchanged"


def test_the_owner_can_say_that_they_are_dead(box):
    wiki = box.wiki(many("[a](pot-{0}.md)", "pots/pot-{0}.md"), "severity: {link.form: off}\n")
    assert severities(wiki) == [("link.dead", "error")] * 20
    assert wiki.run("lint")["changed"] == ["note.md"]


def test_many_links_that_once_worked_are_errors_and_are_repaired(box):
    wiki = box.wiki(many("[a](old/pot-{0}.md)", "old/pot-{0}.md"))
    move(wiki, "old", "new")
    assert severities(wiki) == [("link.dead", "error")] * 20
    wiki.run("lint")
    assert wiki.read("note.md").count("(new/pot-") == 20


def test_many_anchors_that_once_worked_are_errors(box):
    wiki = box.wiki(many("[a](pot-{0}.md#glaze{0})", "pot-{0}.md"))
    wiki.write({f"pot-{i}.md": f"# Pot {i}\n\n## Finish\n" for i in range(20)})
    wiki.commit()
    wiki.commit()
    assert severities(wiki) == [("link.anchor", "error")] * 20


def test_an_anchor_that_differs_in_punctuation_is_left_on_a_site(box):
    files = {"index.md": "[a](api.md#cache-clear)\n", "api.md": "# API\n\n## cache.clear\n"}
    site = box.wiki(files, outside={"mkdocs.yml": "site_name: Kiln\n"})
    assert severities(site) == [("link.anchor", "warning")]
    assert site.run("lint")["outcome"] == "unchanged"
    plain = box.wiki(files, name="plain")
    plain.run("lint")
    assert plain.read("index.md") == "[a](api.md#cacheclear)\n"


@pytest.mark.parametrize(
    ("files", "edit"),
    [
        (GUESSABLE | {"CNAME": "example.com\n"}, "sed -i 's,(kiln,(rooms/kiln,' index.md"),
        (many("[a](pot-{0}.md)", "pots/pot-{0}.md"), "sed -i 's,(pot,(pots/pot,' note.md"),
    ],
)
def test_the_gate_holds_any_maintainers_rewrite_of_a_doubted_link(box, files, edit):
    run = box.wiki(files).run("lint", edit)
    assert run["outcome"] == "held"
    assert {item["rule"] for item in run["findings"]} == {"fact.link"}


@pytest.mark.parametrize(
    ("rule", "link"),
    [
        ("docs/api/cli.md", "[a](api/cli.md#run)"),
        ("\ufeffdocs/api/\r", "[a](api/cli.md)"),
        ("/docs/api/*.md", "[a](/api/cli)"),
        ("api", "[[api/cli]]"),
        ("build/", "[a](../build/report.html)"),
    ],
)
def test_a_link_to_a_path_that_git_ignores_is_not_dead(box, rule, link):
    files = {"note.md": f"{link} and [b](gone.md)\n", "auth/cli.md": KILN}
    wiki = box.wiki(files, outside={".gitignore": rule + "\n"})
    assert wiki.findings() == [("link.dead", "note.md", "gone.md")]
    assert wiki.run("lint")["outcome"] == "unchanged"


def test_a_link_to_an_ignored_folder_is_not_dead_when_the_folder_is_there(box):
    files = {".vitepress/config.ts": "export default {}\n", "api/index.md": KILN}
    wiki = box.wiki(files | {"index.md": "[The API](/api/#kiln)\n"})
    wiki.write({".gitignore": "api\n"})
    wiki.commit()
    assert severities(wiki) == []


def test_a_tracked_page_is_missed_though_a_rule_names_it(box):
    wiki = box.wiki({"note.md": "[a](kiln.md)\n", "kiln.md": KILN})
    wiki.write({".gitignore": "kiln.md\n"})
    wiki.commit()
    run = wiki.run("iterate", "rm kiln.md")
    assert "link.dead" in {item["rule"] for item in run["findings"]}


def test_a_repaired_wikilink_keeps_its_words(box):
    wiki = box.wiki(
        {
            "note.md": "Read [[How to Load]] and [[kiln]].\n",
            "how_to_load.md": "# A\n",
            "kiln.md": KILN,
        }
    )
    move(wiki, "kiln.md", "oven.md")
    wiki.run("lint")
    assert wiki.read("note.md") == "Read [[how_to_load|How to Load]] and [[oven|kiln]].\n"


@pytest.mark.parametrize(("settings", "warned"), [("", True), ("exclude_docs: _meta/\n", False)])
def test_init_says_when_the_site_would_publish_its_files(box, settings, warned):
    wiki = box.wiki(
        GUESSABLE, None, outside={"mkdocs.yml": "site_name: K\n" + settings}, init=False
    )
    assert ("MkDocs would publish _meta/" in wiki.groom("init").stdout) == warned


def test_a_move_is_no_proof_where_a_site_has_urls_of_its_own(box):
    links = "".join(f"- [{name}](/deploy/{name})\n" for name in ("edge", "cloud", "local"))
    pages = {
        f"deploy/{name}.md": f"# {name}\n\nAll about {name}.\n"
        for name in ("edge", "cloud", "local")
    }
    wiki = box.wiki(pages | {"index.md": f"# Home\n\nWe deploy.\n\n{links}"})
    wiki.git("mv", "docs/deploy", "docs/2.deploy")
    wiki.commit()
    assert (
        wiki.json("validate")["ok"]
        and "2.deploy" not in wiki.run("lint", None, "--dry-run")["diff"].split("Other pages")[0]
    )


def test_the_gate_takes_gits_word_for_a_rename_beside_a_namesake(box):
    pages = {"guide/firing.md": "# Topic\n\nHeat it slowly.\n", "ref/firing.md": "# Cones\n"}
    wiki = box.wiki(pages | {"index.md": "# Home\n\nRead [more](guide/firing.md).\n"})
    wiki.git("mv", "docs/guide/firing.md", "docs/guide/stacking.md")
    wiki.commit()
    wiki.run("lint")
    assert "(guide/stacking.md)" in wiki.read("index.md")


def test_a_tab_takes_the_slug_of_a_heading_inside_another_tab(box):
    settings = (
        "site_name: S\nmarkdown_extensions:\n  - pymdownx.tabbed:\n"
        "      combine_header_slug: true\n"
        "      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}\n"
    )
    text = (
        '# Home\n\n[It](#linux-rootless)\n\n=== "One"\n\n    ## Linux\n\n'
        '    === "Plain"\n\n        ### Steps\n\n    === "Rootless"\n\n        Text.\n'
    )
    assert box.wiki({"index.md": text}, outside={"mkdocs.yml": settings}).findings() == []


def test_links_to_symbols_are_the_sign_of_a_build_that_may_find_files_by_name(box):
    wiki = box.wiki(
        {"index.md": "# Home\n\nSee <doc:Start>. ![Map](map.png)\n", "Images/map.png": "x"}
    )
    assert wiki.json("validate")["ok"] and wiki.run("lint")["outcome"] == "unchanged"
