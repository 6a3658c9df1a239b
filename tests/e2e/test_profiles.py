"""Each kind of wiki is recognised by its marker files, and read by its own rules."""

import pytest
from support.sandbox import page


def site(box, files, outside, prefix="docs", config=None):
    return box.wiki(files, config=config, prefix=prefix, outside=outside, init=False)


def graded(wiki):
    found = wiki.json("validate", status=None)["findings"]
    return {(item["severity"], item["rule"], item["subject"]) for item in found}


@pytest.mark.parametrize(
    ("profile", "prefix", "outside"),
    [
        ("plain", "docs", {}),
        ("plain", "docs", {"config.yaml": "port: 80\n", "book.toml": ""}),
        ("plain", "notes", {"mkdocs.yml": "site_name: x\n", "docs/index.md": ""}),
        ("mkdocs", "docs", {"mkdocs.yml": "site_name: x\n"}),
        ("mkdocs", "docs/part", {"mkdocs.yaml": "site_name: x\n"}),
        ("mkdocs", "manual", {"mkdocs.yml": "\ufeffdocs_dir: 'manual'\r\n"}),
        ("mkdocs", "manual", {"zensical.toml": '[project]\ndocs_dir = "manual"\n'}),
        ("mdbook", "text", {"book.toml": '[book]\nsrc = "text"\n'}),
        ("hugo", "content/en", {"config.toml": 'baseURL = "https://example.com/"\n'}),
        ("docusaurus", "docs", {"website/docusaurus.config.js": ""}),
        ("obsidian", "wiki", {".obsidian/app.json": "{}"}),
        ("okf", "kb", {"kb/index.md": '---\nokf_version: "0.2"\n---\n'}),
        ("groom", "wiki", {"wiki/_meta/canaries.json": '{"canaries": []}'}),
    ],
)
def test_the_marker_chooses_the_profile(box, profile, prefix, outside):
    wiki = site(box, {"a.md": "# A\n"}, outside, prefix)
    assert wiki.json("validate", status=None)["profile"] == profile


def test_the_config_overrides_the_marker(box):
    wiki = site(box, {"a.md": ""}, {"mkdocs.yml": ""}, config="profile: Obsidian\n")
    assert wiki.json("validate")["profile"] == "obsidian"
    wiki.write({"_meta/config.yaml": "version: 1\nprofile: mkdoc\n"})
    assert "use one of groom, mkdocs" in wiki.groom("validate", status=3).stderr


def test_orphans_are_the_pages_that_no_path_from_the_index_reaches(box):
    wiki = box.folder_of(
        {
            "README.md": "[a](sub/a.md)\n",
            "sub/a.md": "[[b]]\n",
            "b.md": "",
            "island1.md": "[x](island2.md)\n",
            "island2.md": "[x](island1.md)\n",
            "CHANGELOG.md": "",
        }
    )
    assert graded(wiki) == {("warning", "page.orphan", f"island{n}.md") for n in (1, 2)}


def test_the_groom_profile_requires_its_pages_and_has_no_orphans(box):
    files = {
        "index.md": page("Index", "[x](sources.md)"),
        "sources.md": page("S"),
        "x.md": page("X"),
    }
    assert graded(site(box, files, {}, config="profile: groom\n")) == {
        ("error", "page.missing", "glossary.md"),
        ("error", "page.orphan", "x.md"),
    }


def test_mkdocs_navigation_reaches_pages_and_is_checked(box):
    settings = (
        "site_name: x\nmarkdown_extensions:\n  - x: !!python/name:a.b\nnav:\n  - index.md\n"
        "  - Part:\n    - A: part/a.md\n    - gone.md\n  - Home: https://example.com\n"
    )
    wiki = site(box, {"index.md": "", "part/a.md": "", "b.md": ""}, {"mkdocs.yml": settings})
    found = wiki.json("validate", status=1)["findings"]
    assert [(item["rule"], item["path"], item["line"]) for item in found] == [
        ("link.dead", "../mkdocs.yml", 8),
        ("page.orphan", "b.md", 1),
    ]


def test_broken_mkdocs_settings_get_a_warning(box):
    wiki = site(box, {"index.md": ""}, {"mkdocs.yml": "nav:\n\t- index.md\n"})
    assert graded(wiki) == {("warning", "site.invalid", "")}


def test_mkdocs_has_its_own_slugs_and_urls(box):
    files = {
        "index.md": "[x](/book/a/b/#save-load) [x](a/b.md#cafe_1) [x](a/b.md#save--load)\n",
        "a/b.md": "## Save & Load\n## Café\n## Café\n",
        "a/d.md": "[x](../c/) <img src='../../i.png'> [x](../c.md)\n",
        "a/c.md": "::: package.module\n\n[x](#package.module.run)\n",
        "i.png": "",
    }
    wiki = site(box, files, {"mkdocs.yml": "site_url: https://example.com/book/\n"})
    assert graded(wiki) == {
        ("warning", "link.anchor", "a/b.md#save--load"),
        ("warning", "link.anchor", "#package.module.run"),
        ("error", "link.dead", "../c.md"),
    }


def test_a_site_can_be_checked_from_its_project_folder(box):
    files = {
        "book.toml": "",
        "src/SUMMARY.md": "[a](a.md)\n",
        "src/a.md": "",
        "src/b.md": "",
        "x.md": "",
    }
    assert graded(box.folder_of(files)) == {("warning", "page.orphan", "src/b.md")}


def test_hugo_serves_pages_by_url_and_static_files_from_the_root(box):
    files = {
        "_index.md": (
            "[x](/docs/my-page/) [x](/old/) [x](/docs/short) ![x](/logo.png) [x](/docs/)\n"
            '[x](/docs/gone/) [x](/tags/ops/) {{< ref "gone" >}} [x]({{< param Repo >}}/new)\n'
        ),
        "docs/My Page.md": "---\naliases: [/old/]\n---\n[x](../short/)\n",
        "docs/long.md": '+++\ntitle = "Long"\nslug = "short"\n+++\n',
    }
    assert graded(site(box, files, {"hugo.toml": "", "static/logo.png": ""}, "content")) == {
        ("error", "link.dead", "/docs/gone/"),
        ("error", "link.dead", "gone"),
        ("warning", "link.dead", "/tags/ops/"),
    }


@pytest.mark.parametrize("folder", ["", "en"])
def test_a_hugo_reference_counts_from_the_root_of_its_language(box, folder):
    files = {
        "en/ops/pump.md": (
            '{{< relref "plant/boiler#service" >}} {{< ref "plant" >}} {{< ref "tank" >}}\n\n'
            '[one][cold] [two][cold]\n\n[cold]: {{< ref "plant/chiller" >}}\n'
        ),
        "en/plant/_index.md": "",
        "en/plant/Boiler.md": "## Service\n",
        "en/plant/tank/index.md": "",
        "de/plant/chiller.md": "",
    }
    wiki = site(box, files, {"hugo.toml": ""}, "content")
    wiki.root /= folder
    assert [subject for _, _, subject in wiki.findings()] == ["plant/chiller"]


@pytest.mark.parametrize(
    ("opener", "closer", "dead"),
    [
        ("{{< highlight html >}}", "{{< /highlight >}}", set()),
        ('{{<code file="a.html">}}', "{{</code>}}", set()),
        ("{% highlight html %}", "{% endhighlight %}", set()),
        ("{{< note >}}", "{{< /note >}}", {"a.png", "#b", "menu.main"}),
        ('{{< code file="a.html" />}}', "", {"a.png", "#b", "menu.main"}),
    ],
)
def test_a_sample_in_a_code_shortcode_holds_no_links(box, opener, closer, dead):
    sample = '{{ .Title }} <img src="a.png"> <a href="#b">b</a>\n\n[[menu.main]]'
    later = "{{< highlight go >}}\n{{< /highlight >}}"
    files = {"_index.md": f"{opener}\n{sample}\n{closer}\n\n[x](after.md)\n\n{later}\n"}
    wiki = site(box, files, {"hugo.toml": ""}, "content")
    assert {subject for _, _, subject in wiki.findings()} == dead | {"after.md"}


def test_a_layout_may_give_a_page_its_headings(box):
    files = {
        "_index.md": "[x](api.md#open) [x](empty.md#open)\n",
        "api.md": "---\nlayout: reference\n---\n",
        "empty.md": "---\ntitle: Empty\n---\n",
    }
    assert graded(site(box, files, {"hugo.toml": ""}, "content")) == {
        ("warning", "link.anchor", "api.md#open"),
        ("error", "link.anchor", "empty.md#open"),
    }


def test_a_book_may_link_to_its_neighbours_on_the_host_and_to_its_redirects(box):
    warned = ["../../api/pump.html", "../../manual/start.md", "../../api/", "old.md"]
    warned.append("../../ops/a.html")
    dead = ["../../ops/b.html", "../../NOTES.md", "../../lib/pump.c", "../api/a.html", "older.md"]
    files = {
        "SUMMARY.md": "[a](ops/a.md)\n",
        "ops/a.md": "".join(f"[x]({target})\n" for target in warned + dead),
    }
    settings = '[output.html.redirect]\n"/ops/old.html" = "a.html"\n'
    assert graded(site(box, files, {"book.toml": settings}, "src")) == {
        ("error" if target in dead else "warning", "link.dead", target) for target in warned + dead
    }


def test_a_url_leaves_a_site_only_above_the_folder_that_its_page_is_served_as(box):
    files = {"index.md": "", "ops/a.md": "[x](../../api/a/) [x](../../../api/a/)\n"}
    assert graded(site(box, files, {"zensical.toml": '[project]\nsite_name = "x"\n'})) == {
        ("error", "link.dead", "../../api/a/"),
        ("warning", "link.dead", "../../../api/a/"),
    }


def test_links_written_for_an_unknown_generator_are_warnings(box):
    files = {
        "site/a.md": "## Run\n## Run\n[x](/ops/) [x](/gone/) [x](#run_1) [x](#run_2)\n",
        "site/ops/index.md": "[x](../a.md) [x](../a.md#run) [x](../a.md#run-1)\n",
    }
    assert graded(site(box, files, {})) == {
        ("warning", "link.dead", "/ops/"),
        ("error", "link.dead", "/gone/"),
        ("warning", "link.anchor", "#run_1"),
        ("error", "link.anchor", "#run_2"),
    }


def test_a_wiki_that_mostly_links_by_url_is_taken_for_an_unknown_generator(box):
    files = {"site/a.md": "## Run\n[x](/ops/) [x](/gone/) [x](#walk)\n", "site/ops/index.md": ""}
    assert graded(site(box, files, {})) == {
        ("warning", "link.dead", "/ops/"),
        ("warning", "link.dead", "/gone/"),
        ("warning", "link.anchor", "#walk"),
    }


def test_docusaurus_reads_mdx(box):
    files = {
        "intro.mdx": (
            "import Tabs from '@theme/Tabs';\n\n<Tabs>\n  <TabItem value={1}>\n\n"
            "    [x](./02-guides/01-start.mdx#go) [x](indented.md)\n\n  </TabItem>\n</Tabs>\n\n"
            "[x](/docs/guides/start) ![x](@site/static/a.png) <img src={logo} />\n"
        ),
        "02-guides/01-start.mdx": "## Start {/* #go */}\n\n[x](intro.mdx)\n",
    }
    wiki = site(box, files, {"docusaurus.config.ts": "", "static/a.png": ""})
    assert graded(wiki) == {("error", "link.dead", "indented.md")}


def test_okf_requires_only_a_type_and_not_of_reserved_files(box):
    wiki = box.folder_of(
        {
            "index.md": '---\nokf_version: "0.2"\n---\n[x](/t/index.md)\n',
            "log.md": "## 2026-01-02\n",
            "t/index.md": "[x](/t/a.md) [x](b.md)\n",
            "t/a.md": "---\ntype: Table\n---\n",
            "t/b.md": "# B\n",
        }
    )
    assert wiki.findings() == [("frontmatter.missing", "t/b.md", "type")]


def test_a_vault_without_its_settings_folder_is_known_by_its_links(box):
    notes = {f"notes/n{number}.md": f"[[N{(number + 1) % 25}]]\n" for number in range(25)}
    links = "[x](My%20Note.md#Part%20two) ![x](pic.png) %% [[someday]] %%\n"
    wiki = box.folder_of(notes | {"a/b.md": links, "c/My Note.md": "# Part two\n", "d/pic.png": ""})
    assert wiki.json("validate")["profile"] == "obsidian"
    assert graded(wiki) == {("warning", "link.dead", "someday")}


def test_wikilinks_reach_the_vault_around_the_wiki_and_its_ignored_files(box):
    outside = {".obsidian/app.json": "{}", "Media/a.png": "", "Inbox/idea.md": "# Why\n"}
    files = {"index.md": "![[a.png]] [[idea#Why]] [[idea#How]] [[gone]]\n"}
    wiki = site(box, files, outside, "wiki")
    assert graded(wiki) == {("error", "link.anchor", "idea#How"), ("error", "link.dead", "gone")}
    assert wiki.findings("--since", "HEAD") == []
    wiki.write({".gitignore": "private/\n", "private/gone.md": ""})
    assert graded(wiki) == {("error", "link.anchor", "idea#How")}


@pytest.mark.parametrize("folder", ["", "wiki"])
def test_a_model_written_wiki_has_errors_only_in_its_articles(box, folder):
    wiki = box.folder_of(
        {
            "CLAUDE.md": "Link with [[page-name]].\n",
            "raw/talk.md": "---\ntitle: a: b\n---\n[About](/about) ![x](img/1.png)\n",
            "raw/assets/chart.png": "",
            "wiki/index.md": "[[talk#Claims]]\n",
            "wiki/log.md": "## [2026-01-02] ingest | Talk\n",
            "wiki/sources/talk.md": "## Claims\n[[raw/talk]] ![[chart.png]] [[Unwritten]]\n",
            "wiki/_templates/source.md": "---\ndate: {{date}}: x\n---\n[[Source name]]\n",
        }
    )
    wiki.root /= folder
    found = graded(wiki)
    assert {item for item in found if item[0] == "error"} == {("error", "link.dead", "Unwritten")}
    assert {rule for _, rule, _ in found} == {"link.dead"}
