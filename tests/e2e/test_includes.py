"""Includes are links: they count for validate, mv, prune and the gate."""

import pytest

SNIPPETS = "site_name: K\nmarkdown_extensions:\n  - pymdownx.snippets:\n      base_path: docs\n"
SITES = {
    "snippets": {"mkdocs.yml": SNIPPETS},
    "snippets at the root": {"mkdocs.yml": "markdown_extensions: [pymdownx.snippets]\n"},
    "include-markdown": {"mkdocs.yml": "plugins: [include-markdown]\n"},
    "bare mkdocs": {"mkdocs.yml": "site_name: K\n"},
    "mdbook": {"book.toml": '[book]\nsrc = "docs"\n'},
    "docusaurus": {"docusaurus.config.js": "module.exports = {}\n"},
    "hugo": {"hugo.toml": 'contentDir = "docs"\n'},
    "vitepress": {"docs/.vitepress/config.ts": "export default {}\n"},
    "jekyll": {
        "docs/_config.yml": "title: K\nmarkdown: kramdown\n",
        "docs/Gemfile": 'gem "jekyll"\n',
    },
    "sphinx": {"docs/conf.py": 'extensions = ["myst_parser"]\n'},
    "mintlify": {
        "docs/docs.json": '{"theme": "mint", "name": "K", "navigation": {"pages": ["index"]}}'
    },
    "plain": {},
}
HEAD = "---\ntitle: Kiln\n---\n\n# Kiln\n\n"
WARNING = "Never open the kiln above 200 C. Wear the leather gloves at all times.\n"

# The site, a tag that names parts/NAME.md, and the severity when that file is missing.
TAGS = [
    ("snippets", '--8<-- "parts/NAME.md"', "error"),
    ("snippets", "!!! note\n\n    -8<- 'parts/NAME.md:1:2'", "error"),
    ("snippets", "--8<--\n; parts/off.md\n\nparts/NAME.md\n--8<--", "error"),
    ("snippets", '```text\n--8<-- "parts/NAME.md"\n```', "warning"),
    ("snippets at the root", '--8<-- "docs/parts/NAME.md"', "error"),
    (
        "include-markdown",
        '{%\n  include-markdown "./parts/NAME.md"\n  start="Never"\n%}',
        "warning",
    ),
    ("mdbook", "{{#include parts/NAME.md}}", "error"),
    ("mdbook", "```rust\n{{#rustdoc_include parts/NAME.md:1}}\n```", "warning"),
    ("mdbook", "{{#playground parts/NAME.md editable}}", "error"),
    ("docusaurus", "import Part, {\n  toc\n} from './parts/NAME.md';", "error"),
    ("docusaurus", 'import Part from "@site/docs/parts/NAME.md"', "error"),
    ("hugo", '{{% include "parts/NAME.md" %}}', "warning"),
    ("hugo", '{{< readfile markdown="true" file="/docs/parts/NAME.md" >}}', "warning"),
    ("vitepress", "<!--@include: ./parts/NAME.md{1,2}-->", "error"),
    ("vitepress", "<<< @/parts/NAME.md{1} [Title]", "error"),
    ("jekyll", "{% include_relative parts/NAME.md %}", "error"),
    ("jekyll", "[a]({%- link parts/NAME.md -%})", "error"),
    ("sphinx", "```{include} parts/NAME.md\n```", "error"),
    ("sphinx", ":::{literalinclude} /parts/NAME.md\n:lines: 1\n:::", "error"),
    ("sphinx", "See {doc}`the part <parts/NAME>`.", "error"),
    (
        "sphinx",
        "```{toctree}\n:hidden:\n\nself\nPart <parts/NAME>\nhttps://example.com\n```",
        "error",
    ),
    ("sphinx", "```{eval-rst}\n.. toctree::\n   :maxdepth: 1\n\n   parts/NAME\n```", "error"),
    ("mintlify", "import Part from '/parts/NAME.md'", "error"),
    ("plain", '--8<-- "docs/parts/NAME.md"', None),
    ("plain", "{% include parts/NAME.md %}", None),
    ("plain", '{% content-ref url="parts/NAME.md" %}', None),
    ("mintlify", '<Snippet file="/parts/NAME.md" />', "error"),
    ("plain", "{! parts/NAME.md !}", None),
    ("bare mkdocs", '--8<-- "parts/NAME.md"', None),
    ("hugo", "{{#include parts/NAME.md}}", None),
]


def site(box, kind, files, outside=None, init=False):
    if kind == "mdbook":
        names = [name for name in files if name.endswith(".md") and not name.startswith("parts/")]
        chapters = "".join(f"- [A]({name})\n" for name in names)
        files = files | {"SUMMARY.md": "# Summary\n\n" + chapters}
    return box.wiki(files, outside=SITES[kind] | (outside or {}), init=init)


def reported(wiki, *prefixes):
    found = wiki.json("validate", status=None)["findings"]
    return [
        (item["severity"], item["rule"], item["path"], item["subject"])
        for item in found
        if item["rule"].startswith(prefixes or ("link.", "include.", "reference."))
    ]


@pytest.mark.parametrize(("kind", "tag", "severity"), TAGS)
def test_an_include_follows_a_move_and_is_missed_when_its_file_goes(box, kind, tag, severity):
    files = {"index.md": HEAD + tag.replace("NAME", "old") + "\n", "parts/old.md": WARNING}
    wiki = site(box, kind, files | {"parts/other.txt": "x"})
    assert reported(wiki, "include.", "page.orphan") == []
    assert wiki.json("mv", "parts/old.md", "parts/new.md")["not_rewritten"] == []
    assert wiki.read("index.md") == HEAD + tag.replace("NAME", "new") + "\n"
    (wiki.root / "parts/new.md").unlink()
    assert [item[:2] for item in reported(wiki)] == (
        [(severity, "include.missing")] if severity else []
    )


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("snippets", ';--8<-- "gone.md"\n\nWrite `--8<-- "gone.md"`.\n\n--8<-- [start:a]'),
        ("snippets", '--8<-- "https://example.com/gone.md"\n\n--8<--\nA cut line, never closed.'),
        ("mdbook", "\\{{#include gone.md}} and `{{#include gone.md}}`"),
        ("docusaurus", "```js\nimport A from './gone.md'\n```\n\nimport B from '@theme/Tabs'"),
        ("hugo", '{{</* include "gone.md" */>}}'),
        ("vitepress", "```md\n<!--@include: ./gone.md-->\n<<< @/gone.js\n```\n\n<<<<<<< HEAD"),
        ("jekyll", "{% raw %}\n{% link gone.md %}\n{% endraw %}\n\n{% include {{ page.part }} %}"),
        ("sphinx", "````md\n```{include} gone.md\n```\n````\n\n`` {doc}`gone` `` {doc}`py:gone`"),
    ],
)
def test_a_tag_that_is_only_shown_is_no_finding(box, kind, text):
    assert reported(site(box, kind, {"index.md": HEAD + text + "\n"})) == []


def test_a_tag_that_is_only_shown_is_named_by_mv_and_not_rewritten(box):
    text = HEAD + "```\n{{#include old.md}}\n```\n"
    wiki = site(box, "plain", {"index.md": text, "old.md": WARNING})
    assert wiki.json("mv", "old.md", "new.md")["not_rewritten"] == ["index.md"]
    assert wiki.read("index.md") == text


def test_line_ends_and_a_bom_change_nothing(box):
    text = '\ufeff--8<-- "a.md"\r\n\r\n--8<--\r\nb.md\r\ngone.md\r\n--8<--\r\n'
    wiki = site(box, "snippets", {"index.md": text, "a.md": "A.\n", "b.md": "B.\n"})
    assert reported(wiki) == [("error", "include.missing", "index.md", "gone.md")]
    wiki.groom("mv", "b.md", "c.md")
    assert wiki.read("index.md") == text.replace("b.md", "c.md")


def test_a_folder_that_is_not_checked_out_is_one_finding(box):
    text = "```\n{{#include ../code/a/main.rs}}\n```\n\n{{#include ../code/b/notes.md}}\n"
    wiki = site(box, "mdbook", {"a.md": text, "b.md": text})
    assert reported(wiki) == [("warning", "include.folder", "a.md", "../code")]


def test_a_file_that_the_build_makes_is_not_missing(box):
    files = {"index.md": HEAD + '--8<-- "made.md"\n', ".gitignore": "made.md\n"}
    assert reported(site(box, "snippets", files)) == []


def test_base_path_may_name_folders_and_files(box):
    settings = SNIPPETS.replace("base_path: docs", "base_path: [parts, LICENSE.md]")
    index = HEAD + "--8<--\na.md\nLICENSE.md\nNOTES.md\n--8<--\n"
    outside = {"mkdocs.yml": settings, "parts/a.md": "A", "LICENSE.md": "B", "NOTES.md": "C"}
    wiki = site(box, "snippets", {"index.md": index}, outside)
    assert reported(wiki) == [("error", "include.missing", "index.md", "NOTES.md")]


def test_lint_repairs_each_address_of_a_srcset_after_a_rename(box):
    text = HEAD + '<img srcset="AT/a.png 1x, AT/b.png 2x">\n'
    files = {"index.md": text.replace("AT", "img"), "img/a.png": "a", "img/b.png": "b"}
    wiki = site(box, "plain", files, init=True)
    wiki.git("mv", "docs/img", "docs/art")
    wiki.commit()
    wiki.run("lint")
    assert wiki.read("index.md") == text.replace("AT", "art")


def test_a_missing_gitbook_include_is_a_warning(box):
    index = '{% include ".gitbook/includes/a.md" %}\n\n{% include ".gitbook/includes/b.md" %}\n'
    wiki = site(box, "plain", {"index.md": index, ".gitbook/includes/a.md": "A.\n"})
    assert reported(wiki) == [("warning", "include.missing", "index.md", ".gitbook/includes/b.md")]


def test_a_page_with_too_many_includes_is_refused(box):
    wiki = site(box, "plain", {"index.md": "{{#include a.md}}\n" * 10001})
    assert reported(wiki, "page.limit") == [("error", "page.limit", "index.md", "")]


def test_a_missing_section_is_reported(box):
    part = "<!-- --8<-- [start:hot] -->\nHot.\n<!-- --8<-- [end:hot] -->\n"
    index = HEAD + '--8<-- "part.md:hot"\n--8<-- "part.md:ho"\n'
    wiki = site(box, "snippets", {"index.md": index, "part.md": part})
    assert reported(wiki) == [("warning", "include.section", "index.md", "part.md:ho")]


def test_jekyll_finds_posts_and_includes_in_its_own_folders(box):
    text = HEAD + "{% post_url 2020-01-02-NAME %} {% include NAME.md a=1 %}\n"
    files = {"_posts/2020-01-02-old.md": HEAD, "_includes/old.md": WARNING}
    wiki = site(box, "jekyll", files | {"index.md": text.replace("NAME", "old")})
    wiki.groom("mv", "_posts/2020-01-02-old.md", "_posts/2020-01-02-new.md")
    wiki.groom("mv", "_includes/old.md", "_includes/new.md")
    assert wiki.read("index.md") == text.replace("NAME", "new")


def test_a_moved_page_keeps_what_it_includes(box):
    text = (
        "{{#include UPparts/a.md}}\n\n```\n{{#include UP../code/a.rs:main}}\n```\n\n"
        '<video poster="UPa.png"></video>\n\n<img srcset="UPa.png 1x,\n   UPb.png 2x, /b.png 3x">\n'
    )
    files = {"one.md": text.replace("UP", ""), "parts/a.md": "A.\n", "a.png": "x", "b.png": "x"}
    wiki = site(box, "mdbook", files, {"code/a.rs": "// ANCHOR: main\n"})
    assert wiki.json("mv", "one.md", "deep/one.md")["not_rewritten"] == []
    assert wiki.read("deep/one.md") == text.replace("UP", "../")
    (wiki.root / "b.png").unlink()
    assert [item[3] for item in reported(wiki)] == ["../b.png", "/b.png"]


def test_a_pattern_lists_pages_and_mv_says_when_one_leaves_it(box):
    files = {"index.md": HEAD + "```{toctree}\n:glob:\n\nguides/*\n```\n", "guides/a.md": "# A\n"}
    wiki = site(box, "plain", files | {"stray.md": "# Stray\n"})
    assert [item[2] for item in reported(wiki, "page.orphan")] == ["stray.md"]
    assert wiki.json("mv", "guides/a.md", "guides/b.md")["not_rewritten"] == []
    assert wiki.json("mv", "guides/b.md", "b.md")["not_rewritten"] == ["index.md"]


PASTED = {
    "index.md": HEAD + "[a](guide/firing.md#gloves) [b](guide/firing.md#gloves_1)\n",
    "guide/firing.md": '# Firing\n\n## Gloves\n\n--8<-- "parts/safety.md"\n',
    "guide/cones.md": "# Cones\n",
    "parts/safety.md": "## Gloves\n\nSee [cones](cones.md) and [above](#firing).\n",
}


def test_a_snippets_links_and_headings_are_the_including_pages(box):
    wiki = site(box, "snippets", PASTED)
    assert reported(wiki) == []
    wiki.write({"parts/safety.md": PASTED["parts/safety.md"] + "[a](gone.md) [b](b.md)\n"})
    wiki.write({"parts/b.md": "# B\n"})
    assert reported(wiki) == [
        ("warning", "include.link", "guide/firing.md", "b.md"),
        ("error", "link.dead", "parts/safety.md", "gone.md"),
    ]


@pytest.mark.parametrize(
    ("old", "new", "snippet", "target"),
    [
        ("guide/cones.md", "kit/cones.md", "parts/safety.md", "../kit/cones.md"),
        ("guide/firing.md", "firing.md", "parts/safety.md", "guide/cones.md"),
        ("parts/safety.md", "a/b/safety.md", "a/b/safety.md", "cones.md"),
    ],
)
def test_mv_keeps_a_snippets_links_true_on_the_including_page(box, old, new, snippet, target):
    wiki = site(box, "snippets", PASTED)
    assert wiki.json("mv", old, new)["not_rewritten"] == []
    assert wiki.read(snippet) == PASTED["parts/safety.md"].replace("cones.md", target)
    assert reported(wiki) == []


def test_mv_names_a_snippet_whose_link_cannot_serve_both_including_pages(box):
    wiki = site(box, "snippets", PASTED | {"guide/two.md": PASTED["guide/firing.md"]})
    assert wiki.json("mv", "guide/two.md", "two.md")["not_rewritten"] == ["parts/safety.md"]
    assert wiki.read("parts/safety.md") == PASTED["parts/safety.md"]


def test_lint_leaves_a_snippets_link_that_works_where_it_is_included(box):
    wiki = site(box, "snippets", PASTED, init=True)
    wiki.run("lint")
    assert wiki.read("parts/safety.md") == PASTED["parts/safety.md"]


def test_text_from_outside_the_wiki_brings_headings_and_links(box):
    files = {"one.md": "{{#include ../NOTES.md}}\n\n[a](#care)\n", "two.md": "# Two\n"}
    wiki = site(box, "mdbook", files, {"NOTES.md": "# Care\n\n[two](two.md)\n"})
    assert reported(wiki) == []
    assert wiki.json("mv", "two.md", "three.md")["not_rewritten"] == ["../NOTES.md"]
    assert reported(wiki) == [("warning", "include.link", "one.md", "two.md")]


def test_pages_that_include_each_other_are_read_once(box):
    files = {"a.md": "# A\n\n{{#include b.md}}\n\n[b](#b)\n", "b.md": "# B\n\n{{#include a.md}}\n"}
    assert reported(site(box, "mdbook", files)) == []


def with_a_copy(box, kind, tag):
    files = {
        "index.md": HEAD + "See [firing](firing.md) and [unloading](unloading.md).\n",
        "firing.md": f"# Firing\n\n{WARNING}\nLoad the bottom shelf first.\n",
        "unloading.md": f"# Unloading\n\n{tag}\n\nStack the shelves by the door.\n",
        "parts/firing.md": WARNING,
    }
    return site(box, kind, files, init=True)


@pytest.mark.parametrize(
    ("kind", "tag", "kept"),
    [
        ("snippets", '--8<-- "parts/firing.md"', True),
        ("plain", '{% include "firing.md" %}\n\n{% include-markdown "parts/*.md" %}', True),
        ("plain", '{{% include "parts/firing" %}}', True),
        ("plain", "No include.", False),
    ],
)
def test_prune_keeps_an_included_file(box, kind, tag, kept):
    wiki = with_a_copy(box, kind, tag)
    wiki.run("prune")
    assert (wiki.root / "parts/firing.md").exists() == kept


@pytest.mark.parametrize("kind", ["snippets", "plain"])
def test_the_gate_rejects_removing_an_included_file(box, kind):
    wiki = with_a_copy(box, kind, '--8<-- "parts/firing.md"')
    run = wiki.run("prune", "rm parts/firing.md")
    assert run["outcome"] == "rejected"
    assert "include.missing" in [item["rule"] for item in run["findings"]]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (
            "Read [the chart][Cone-Chart], ![a cone][cone] and [`kiln`][].",
            ["Cone-Chart", "`kiln`", "cone"],
        ),
        ("Read [the chart][1] first.[^heat] Twice.[^heat]", ["1", "^heat"]),
        ("[the chart][Cone  chart] and a note[^1]\n\n[cone chart]: index.md\n[^1]: Hot.", []),
        ("a[i][j], f(x)[row][col], [1][2], [UI][BUG], [a-z][0-9], [^a-z] and [^abc]+", []),
        ("`[the chart][a]` \\[the chart\\][b] $[ab][cd]$\n\n```\n[the chart][c]\n```", []),
        ("[the chart][a]\n\n{% include links.md %}", []),
        ("[the bug][#12]\n\n{% for n in bugs %}\n[#{{ n }}]: /bugs/{{ n }}\n{% endfor %}", []),
    ],
)
def test_a_reference_or_footnote_needs_a_definition(box, text, names):
    found = reported(site(box, "plain", {"index.md": HEAD + text + "\n"}))
    assert found == [("warning", "reference.undefined", "index.md", name) for name in names]


def test_definitions_may_come_from_included_or_appended_files_or_a_plugin(box):
    files = {
        "index.md": HEAD + '[one][a] [two][b] [three][c]\n\n--8<-- "part.md"\n\n[d]: index.md\n',
        "part.md": "[four][d]\n\n[a]: index.md\n",
        ".parts/all.md": '--8<-- ".parts/links.md"\n',
        ".parts/links.md": "[b]: index.md\n",
    }
    settings = SNIPPETS + "      auto_append: [.parts/all.md]\n"
    wiki = site(box, "snippets", files, {"mkdocs.yml": settings})
    assert reported(wiki) == [("warning", "reference.undefined", "index.md", "c")]
    (wiki.repo / "mkdocs.yml").write_text(settings + "plugins: [mkdocstrings]\n")
    assert reported(wiki) == []
