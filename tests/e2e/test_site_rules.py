"""The settings of MkDocs, mdBook and Hugo decide which links work.

The expected anchors and URLs are those that the real programs build.
"""

import pytest

MKDOCS = "site_name: Kiln\n"
HUGO = 'baseURL = "https://example.org/"\n'
PYMDOWN = "!!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}"


def site(box, files, outside, prefix, init=False):
    return box.wiki(files, config=None, prefix=prefix, outside=outside, init=init)


def mkdocs(box, files, settings="", **outside):
    return site(box, files, {"mkdocs.yml": MKDOCS + settings} | outside, "docs")


def book(box, files, settings="", unlisted=(), **options):
    summary = "".join(f"- [x]({name})\n" for name in files if name not in unlisted)
    return site(box, files | {"SUMMARY.md": summary}, {"book.toml": settings}, "src", **options)


def hugo(box, files, settings="", outside=None, **options):
    return site(box, files, {"hugo.toml": HUGO + settings} | (outside or {}), "content", **options)


def links(*targets):
    return "".join(f"[x]({target})\n\n" for target in targets)


def verdicts(wiki, rules="link."):
    found = wiki.json("validate", status=None)["findings"]
    return {item["subject"]: item["severity"] for item in found if item["rule"].startswith(rules)}


def with_anchors(text, anchors):
    return {"index.md": links("a.md#absent", *(f"a.md#{name}" for name in anchors)), "a.md": text}


@pytest.mark.parametrize(
    ("extensions", "text", "anchors"),
    [
        ("[toc: {separator: _}]", "## Hot start\n## Pre-heat it\n", ["hot_start", "pre-heat_it"]),
        ("[]", "## Step_1\n## Step_1\n## ???\n\n#Tight\n", ["step_2", "_1", "tight"]),
        ("[]", "## Kept {#own}\n", ["kept-own"]),
        ("[attr_list]", "## A\n## B {#a}\n## C {: .wide }\n## D {id=e}\n", ["a_1", "c", "e"]),
        ("[pymdownx.emoji, smarty]", "## :smile: Hi\n## 1--2 `3--4`\n", ["hi", "12-3-4"]),
        ("[footnotes: {SEPARATOR: '-'}]", "## Cone[^n]\n\n[^n]: Six.\n", ["cone", "fn-n"]),
        (f"[toc: {{slugify: {PYMDOWN}}}]", "## Печь & глина\n", ["печь--глина"]),
        (
            "\n- toc:\n    slugify: !!python/name:markdown.extensions.toc.slugify_unicode",
            "## Печь & глина\n",
            ["печь-глина"],
        ),
        (
            "[pymdownx.tabbed]",
            '=== "A"\n\n    === "B"\n\n        x\n\n=== "C"\n\n    x\n\nText\n\n=== "D"\n\n    x\n',
            ["__tabbed_1_2", "__tabbed_2_1", "__tabbed_3_1"],
        ),
        (
            f"[pymdownx.tabbed: {{slugify: {PYMDOWN}}}]",
            '## Fuel\n\n=== "Gas kiln"\n\n    x\n',
            ["gas-kiln", "fuel-gas-kiln"],
        ),
    ],
)
def test_mkdocs_anchors_follow_its_extensions(box, extensions, text, anchors):
    wiki = mkdocs(box, with_anchors(text, anchors), f"markdown_extensions: {extensions}\n")
    assert verdicts(wiki) == {"a.md#absent": "error"}


def test_a_tab_that_the_page_lacks_is_an_error(box):
    files = {"index.md": links("#__tabbed_1_2") + '=== "A"\n\n    x\n\n===! "B"\n\n    x\n'}
    wiki = mkdocs(box, files, "markdown_extensions: [pymdownx.tabbed]\n")
    assert verdicts(wiki) == {"#__tabbed_1_2": "error"}


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_mkdocs_inherits_settings(box, saved):
    base = "docs_dir: text\nmarkdown_extensions:\n  toc:\n    separator: _\nnav: [index.md, b.md]\n"
    outside = {"mkdocs.yml": saved("INHERIT: conf/base.yml\n"), "conf/base.yml": saved(base)}
    wiki = site(box, with_anchors(saved("## Hot start\n"), ["hot_start"]), outside, "text")
    assert verdicts(wiki) == {"a.md#absent": "error", "b.md": "error"}


def test_mkdocs_leaves_pages_out(box):
    settings = (
        "nav: [index.md]\nexclude_docs: |\n  old/*  # history\n  !old/kept.md\n"
        "draft_docs: _*.md\nnot_in_nav: |\n  /legal.md\n"
    )
    pages = ["old/a.md", "old/b.md", "old/kept.md", "_new.md", "legal.md", "stray.md"]
    files = dict.fromkeys(pages, "") | {"index.md": links("old/a.md", "old/kept.md", "_new.md")}
    assert verdicts(mkdocs(box, files, settings), ("link.", "page.orphan")) == {
        "old/a.md": "warning",
        "_new.md": "warning",
        "stray.md": "warning",
    }


def test_mkdocs_serves_redirects_and_the_files_of_its_theme(box):
    settings = (
        "theme: {custom_dir: look}\nplugins:\n- redirects:\n    redirect_maps: {old.md: a.md}\n"
    )
    files = {"index.md": "", "a.md": links("../old/", "../older/", "logo.svg")}
    assert verdicts(mkdocs(box, files, settings, **{"look/logo.svg": ""})) == {"../older/": "error"}


def test_a_page_that_the_build_makes_may_stand_in_the_navigation(box):
    wiki = mkdocs(box, {"index.md": ""}, "nav: [cli.md, gone.md]\n", **{".gitignore": "cli.md\n"})
    assert verdicts(wiki) == {"gone.md": "error"}


@pytest.mark.parametrize(
    ("structure", "name"), [("suffix", "{page}.{language}.md"), ("folder", "{language}/{page}.md")]
)
def test_a_translation_falls_back_to_the_default_language(box, structure, name):
    settings = (
        f"nav: [index.md, a.md, b.md]\nplugins:\n- i18n:\n    docs_structure: {structure}\n"
        "    languages: [{locale: fr}, {locale: en, default: true}]\n"
    )
    pages = {
        ("index", "en"): "",
        ("a", "en"): "## Heat\n",
        ("b", "en"): "",
        ("a", "fr"): "## Chaleur\n",
        ("index", "fr"): links("a.md#chaleur", "b.md", "b/", "c.md"),
    }
    files = {name.format(page=key[0], language=key[1]): text for key, text in pages.items()}
    assert verdicts(mkdocs(box, files, settings), ("link.", "page.orphan")) == {"c.md": "error"}


@pytest.mark.parametrize(
    ("prefix", "outside", "named"),
    [
        ("docs", {"mkdocs.yml": "plugins: [search, gen-files]\n"}, "gen-files"),
        ("docs", {"mkdocs.yml": "hooks: [tools/links.py]\n"}, "tools/links.py"),
        ("docs", {"mkdocs.yml": "markdown_extensions: [kiln.refs]\n"}, "kiln.refs"),
        ("docs", {"mkdocs.yml": "INHERIT: absent.yml\n"}, "absent.yml"),
        ("src", {"book.toml": "[preprocessor.mermaid]\n[preprocessor.glaze]\n"}, "glaze"),
        ("src", {"book.toml": '[book]\ntitle = "Kiln\n'}, "a quote is not closed"),
        ("content", {"hugo.toml": 'theme = "clay"\n'}, "clay"),
        ("content", {"hugo.toml": '[[module.imports]]\npath = "example.org/m"\n'}, "example.org/m"),
        ("content", {"hugo.toml": '[permalinks]\nposts = "/:yearday/"\n'}, ":yearday"),
        ("content", {"hugo.toml": "", "layouts/_markup/render-link.html": ""}, "render-link"),
        ("content", {"hugo.toml": "", "static/_redirects": "/old/* /new/:splat\n"}, "/old/"),
    ],
)
def test_what_is_not_modelled_is_named_and_stops_repairs(box, prefix, outside, named):
    text = links("glazng.md")
    wiki = site(box, {"index.md": text, "glazing.md": "# Glazing\n"}, outside, prefix, init=True)
    assert verdicts(wiki) == {"glazng.md": "warning"}
    assert named in wiki.groom("status").stdout
    wiki.run("lint")
    assert (wiki.root / "index.md").read_text() == text


@pytest.mark.parametrize(
    ("settings", "text", "anchors"),
    [
        ("", "## The --force flag\n", ["the-force-flag", "the---force-flag"]),
        ("", "## A `--x` b -- c\n## x² ⚠️ हिन्दी\n", ["a---x-b--c", "x²--हिनदी"]),
        ("", "Bisque\n: First firing.[^n]\n\n[^n]: Six.\n", ["bisque", "footnote-n", "fr-n-1"]),
        ("[output.html]\nsmart-punctuation = false\n", "## A --b\n", ["a---b"]),
    ],
)
def test_mdbook_anchors(box, settings, text, anchors):
    assert verdicts(book(box, with_anchors(text, anchors), settings)) == {"a.md#absent": "error"}


def test_mdbook_builds_listed_pages_and_a_readme_as_the_index(box):
    targets = ["g/index.md", "g/index.html", "g/", "print.html", "g/README.md", "b.md", "c.md"]
    files = {"a.md": links(*targets), "g/README.md": "", "b.md": links("a.md", "b.md")}
    wiki = book(box, files, unlisted=["b.md"])
    assert verdicts(wiki) == {"g/README.md": "warning", "b.md": "warning", "c.md": "error"}
    assert "SUMMARY.md does not list it" in wiki.groom("validate", status=1).stdout


@pytest.mark.parametrize(
    ("style", "anchors"),
    [
        ("github", ["the-force-flag", "café--x", "heading", "a---x"]),
        ("github-ascii", ["the-force-flag", "cafe--x", "heading", "a---x"]),
        ("blackfriday", ["the-force-flag", "café-x²", "heading", "a-x"]),
    ],
)
def test_hugo_anchors_follow_its_style(box, style, anchors):
    text = "## The --force flag\n## Café & x²\n## ???\n## A `--x`\n"
    files = {"_index.md": links(*(f"a/#{name}" for name in [*anchors, "absent"])), "a.md": text}
    wiki = hugo(box, files, f'[markup.goldmark.parser]\nautoHeadingIDType = "{style}"\n')
    assert verdicts(wiki) == {"a/#absent": "error"}


def test_a_shortcode_may_bring_an_anchor(box):
    files = {"_index.md": links("a/#cone"), "a.md": '{{< term "cone" >}}\n'}
    assert verdicts(hugo(box, files)) == {"a/#cone": "warning"}


def test_hugo_urls(box):
    post = '+++\ntitle = "Hot, dry"\ndate = 2026-03-04\n'
    post += 'aliases = [\n  "/old/",\n]\ntags = ["A b"]\n+++\n'
    live = ["/2026/hot-dry/", "/old/", "/tags/a-b/", "/posts/index.xml", "/ref/cone-chart/"]
    live += ["/ref/short/plan.svg", "/files/a.pdf"]
    warned = ["/posts/p/", "/ref/draft/", "/ref/long/notes/", "ref/long/index.md"]
    files = {
        "_index.md": links(*live, *warned, "/ref/gone/"),
        "posts/p.md": post + links("../../ref/short/"),
        "ref/Cone Chart.md": "",
        "ref/draft.md": "---\ndraft: true\n---\n",
        "ref/long/index.md": "---\nslug: short\n---\n" + links("plan.svg"),
        "ref/long/plan.svg": "",
        "ref/long/notes.md": "",
    }
    outside = {
        "config/_default/permalinks.yaml": "posts: /:year/:title/\n",
        "downloads/a.pdf": "",
    }
    settings = '[[module.mounts]]\nsource = "downloads"\ntarget = "static/files"\n'
    assert verdicts(hugo(box, files, settings, outside)) == dict.fromkeys(warned, "warning") | {
        "/ref/gone/": "error"
    }


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("{page}.{language}.md", "[languages.en]\n[languages.fr]\n"),
        (
            "{language}/{page}.md",
            'languages.en.contentDir = "content/en"\nlanguages.fr = {contentDir = "content/fr"}\n',
        ),
    ],
)
def test_hugo_languages(box, name, settings):
    text = links('{{< ref "Heat.md#chaleur" >}}', "heat.md", "/fr/heat/#chaleur", "/heat/#warmth")
    pages = {
        ("a", "fr"): text + links("../cold/"),
        ("heat", "fr"): "## Chaleur\n",
        ("heat", "en"): "## Warmth\n",
    }
    files = {name.format(page=key[0], language=key[1]): text for key, text in pages.items()}
    assert verdicts(hugo(box, files, settings)) == {"../cold/": "error"}


@pytest.mark.parametrize(
    ("prefix", "outside", "to", "old", "new"),
    [
        ("docs", {"mkdocs.yml": ""}, "b.md", "../b/", "../../b/"),
        (
            "docs",
            {"mkdocs.yml": "use_directory_urls: false"},
            "h/README.md",
            "b.html",
            "../h/index.html",
        ),
        ("src", {"book.toml": ""}, "h/README.md", "b.md", "../h/index.md"),
        ("content", {"hugo.toml": ""}, "h/New Name.md", "/g/b/", "/h/new-name/"),
        ("content", {"hugo.toml": "uglyURLs = true"}, "h/c.md", "b.html", "../h/c.html"),
    ],
)
def test_mv_writes_the_url_that_the_site_serves(box, prefix, outside, to, old, new):
    wiki = site(box, {"g/a.md": links(old), "g/b.md": "# B\n"}, outside, prefix, init=True)
    wiki.groom("mv", "g/b.md", to)
    assert (wiki.root / "g/a.md").read_text() == links(new)
