"""VitePress, Starlight, Mintlify and Docusaurus: links are judged and written as URLs."""

import json

import pytest

STARLIGHT = "import starlight from '@astrojs/starlight';\n"
DOCS = "src/content/docs"


def links(*targets):
    return "".join(f"- [x]({target})\n" for target in targets)


def text(title):
    return f"# {title}\n\nAll about {title}, at a length that lets git follow a rename.\n"


def graded(wiki):
    """{link as written: severity} for each link that `validate` reports."""
    found = wiki.json("validate", status=None)["findings"]
    return {f["subject"]: f["severity"] for f in found if f["rule"].startswith("link.")}


def vitepress(box, files, settings="", head=""):
    config = f"{head}\nexport default {{ {settings} }}\n"
    return box.wiki({".vitepress/config.mts": config} | files)


def starlight(box, files, options="", settings="", outside=None):
    config = f"export default {{ {settings} integrations: [starlight({{ {options} }})] }}"
    outside = {"astro.config.mjs": STARLIGHT + config} | (outside or {})
    return box.wiki(files, prefix=DOCS, outside=outside)


def docusaurus(box, files, docs="", settings="", outside=None):
    config = (
        f"const config = {{ {settings} presets: [['classic', ({{ docs: {{ {docs} }} }})]] }};\n"
        "module.exports = config;\n"
    )
    return box.wiki(files, outside={"docusaurus.config.js": config} | (outside or {}))


def mintlify(box, files, pages=(), **settings):
    navigation = {"navigation": {"groups": [{"group": "All", "pages": list(pages)}]}}
    return box.wiki({"docs.json": json.dumps(navigation | settings, indent=1)} | files)


def test_vitepress_slugs_headings_and_the_fragments_of_links(box):
    headings = "## kiln.fire()\n## 3 cones\n## Café `<Tab />`\n## Hot :fire:\n## A\n## A\n"
    good = ["#kiln-fire", "#_3-cones", "#cafe-tab", "#hot", "#a-1", "#kiln.fire", "#3-cones"]
    html = '\n<a href="#kiln_fire">x</a>\n'
    wiki = vitepress(box, {"index.md": headings + "\n" + links(*good, "#cool") + html})
    found = graded(wiki)
    assert set(found) == {"#cool", "#kiln_fire"}
    assert found["#cool"] == "error"


def test_vitepress_reads_its_source_folder_base_and_rewrites(box):
    good = ["/glaze", "./glaze.md", "glaze.html", "/kit/clay", "./kit/", "/a.pdf", "/demo/"]
    files = {
        "src/en/index.md": links(*good, "/en/glaze", "/gone", "/kit/gone", "/old"),
        "src/en/glaze.md": "",
        "src/packages/kit/docs/clay.md": links("../glaze"),
        "src/packages/kit/docs/index.md": "",
        "src/public/a.pdf": "",
        "src/public/demo/index.html": "",
        "src/public/_redirects": "/studio/old /studio/glaze 301\n/* /404.html 404\n",
    }
    settings = """srcDir: './src', base: '/studio/',
        rewrites: { 'en/:rest*': ':rest*', 'packages/:pkg/docs/:page*': ':pkg/:page*' }"""
    assert graded(vitepress(box, files, settings)) == {
        "/en/glaze": "warning",
        "/gone": "error",
        "/kit/gone": "error",
    }


def test_vitepress_doubts_dynamic_excluded_and_nearly_right_urls(box):
    doubtful = ["/kit/red", "/notes", "/Glaze", "/glaze/", "/reference/kiln"]
    files = {"index.md": links(*doubtful), "kit/[name].md": "", "notes.md": "", "glaze.md": ""}
    wiki = vitepress(box, files, "srcExclude: ['notes.md']")
    assert graded(wiki) == dict.fromkeys(doubtful, "warning")


@pytest.mark.parametrize(
    "settings",
    [
        "base: process.env.BASE",
        "base: `/${name}/`",
        "rewrites(id) { return id }",
        "rewrites: { '^(.*)$': 'x' }",
        "...shared",
        "markdown: { config(md) { md.use(wiki) } }",
        "markdown: { config: (md) => { md.core.ruler.push('x', change) } }",
        "vite: { plugins: [wiki()] }",
    ],
)
def test_what_cannot_be_read_makes_a_dead_link_a_warning_that_is_left_alone(box, settings):
    files = {"index.md": links("./glaze"), "kit/glaze.md": text("Glaze")}
    wiki = vitepress(box, files, settings, "import wiki from 'some-plugin'")
    assert graded(wiki) == {"./glaze": "warning"}
    wiki.run("lint")
    assert wiki.read("index.md") == files["index.md"]


@pytest.mark.parametrize(
    "config",
    [
        "import { defineConfig } from 'vitepress'\nconst srcDir = 'src'\n"
        "export default defineConfig({ srcDir })",
        "\ufeff// srcDir: 'no'\r\nexport default {\r\n  /* it's */ \"srcDir\": `src`,\r\n}\r\n",
        "export default async () => { return { a: /['{]/, b: `${{ c: '}' }}`, srcDir: 'src' } }",
        "const shared = { srcDir: 'src' } as const\nconst all: Config = { ...shared }\n"
        "export default all satisfies Config",
        "import { tabs } from 'vitepress-plugin-tabs'\nexport default { srcDir: 'src',"
        " markdown: { config(md) { md.use(tabs) } }, themeConfig: { base: other() } }",
    ],
)
def test_literal_settings_are_read_however_they_are_written(box, config):
    files = {".vitepress/config.ts": config, "src/index.md": links("/a", "/b"), "src/a.md": ""}
    assert graded(box.wiki(files)) == {"/b": "error"}


@pytest.mark.parametrize(
    "config",
    [
        "export default { base: '",
        "export default " + "(" * 20000,
        "const a = { ...a, ...a }\nexport default a",
        "const a = [a, a, ...a]\n"
        "export default { themeConfig: { sidebar: a }, vite: { plugins: a } }",
    ],
    ids=["string", "brackets", "spread", "list"],
)
def test_broken_or_endless_settings_are_only_a_doubt(box, config):
    files = {".vitepress/config.js": config, "index.md": links("/b")}
    assert graded(box.wiki(files)) == {"/b": "warning"}


def test_a_sidebar_has_no_orphans_and_its_dead_entries_are_errors(box):
    sidebar = "{ '/': { base: '/kit/', items: [{ link: 'clay' }, { link: 'gone' }] } }"
    files = {"index.md": "# Home\n", "kit/clay.md": "# Clay\n"}
    wiki = vitepress(box, files, f"themeConfig: {{ sidebar: {sidebar} }}")
    assert wiki.findings() == [("link.dead", ".vitepress/config.mts", "gone")]


def test_mv_on_vitepress_writes_the_rewritten_urls(box):
    files = {
        "en/index.md": links("/glaze#a", "./glaze.md", "glaze.html"),
        "en/glaze.md": "## A\n\n" + links("./", "./clay"),
        "en/clay.md": "",
    }
    settings = "rewrites: { 'en/:rest*': ':rest*' }, themeConfig: { nav: [{ link: '/glaze' }] }"
    wiki = vitepress(box, files, settings)
    wiki.groom("mv", "en/glaze.md", "en/kit/index.md")
    assert wiki.read("en/index.md") == links("/kit/#a", "./kit/index.md", "kit/index.html")
    assert wiki.read("en/kit/index.md") == "## A\n\n" + links("../", "../clay")


def test_mv_names_the_sidebar_that_it_cannot_update(box):
    wiki = vitepress(box, {"glaze.md": ""}, "themeConfig: { sidebar: [{ link: '/glaze' }] }")
    done = wiki.groom("mv", "glaze.md", "slip.md", status=None)
    assert ".vitepress/config.mts" in done.stdout + done.stderr


def test_starlight_serves_slugs_custom_pages_redirects_and_public_files(box):
    good = ["/kit/raw-clay/#_top", "/mine", "/prices/", "/feed.xml", "/old/", "/a.pdf", "../mine/"]
    dead = ["/slugged/", "/gone/", "./mine/"]
    doubtful = ["/kit/shop/cup/", "/draft/", "./slugged.md"]
    files = {
        "start.md": links(*good, *dead, *doubtful),
        "kit/Raw Clay.mdx": "",
        "slugged.md": "---\nslug: mine\n---\n",
        "draft.md": "---\ndraft: true\n---\n",
    }
    others = ["src/pages/prices.astro", "src/pages/feed.xml.js", "src/pages/kit/shop/[id].astro"]
    outside = dict.fromkeys([*others, "public/a.pdf"], "")
    wiki = starlight(box, files, settings="redirects: { '/old': '/mine' },", outside=outside)
    assert graded(wiki) == dict.fromkeys(dead, "error") | dict.fromkeys(doubtful, "warning")


def test_starlight_needs_the_base_in_each_link(box):
    files = {"a.md": links("/studio/b/", "/b/", "/studio/c/", "/shop/"), "b.md": ""}
    wiki = starlight(box, files, settings="base: '/studio',")
    assert graded(wiki) == {"/b/": "error", "/studio/c/": "error", "/shop/": "warning"}


@pytest.mark.parametrize("main", ["", "en/"])
def test_starlight_falls_back_to_its_default_language_also_after_mv(box, main):
    locales = "defaultLocale: 'en', locales: { en: {}," if main else "locales: { root: {},"
    files = {f"{main}glaze.md": "## Dip\n", "de/clay.md": links("/de/glaze/#dip", "/de/gone/")}
    wiki = starlight(box, files, locales + " de: {} }")
    assert graded(wiki) == {"/de/gone/": "error"}
    wiki.groom("mv", f"{main}glaze.md", f"{main}kit/Wet Glaze.md")
    assert wiki.read("de/clay.md") == links("/de/kit/wet-glaze/#dip", "/de/gone/")


def test_mv_on_starlight_counts_from_the_url_and_keeps_a_slug(box):
    files = {
        "kit/a.md": links("../b/", "../b", "/mine/"),
        "kit/b.md": links("../a/", "../../prices/"),
        "c.md": "---\nslug: mine\n---\n",
    }
    wiki = starlight(box, files, outside={"src/pages/prices.astro": ""})
    wiki.groom("mv", "kit/b.md", "wet/thin/b.md")
    wiki.commit()
    wiki.groom("mv", "c.md", "kit/d.md")
    assert wiki.read("kit/a.md") == links("../../wet/thin/b/", "../../wet/thin/b", "/mine/")
    assert wiki.read("wet/thin/b.md") == links("../../../kit/a/", "../../../prices/")


@pytest.mark.parametrize(
    ("plugins", "severity"),
    [("ci ? [check()] : []", "error"), ("[blog()]", "warning"), ("[{ name: 'x' }]", "warning")],
)
def test_only_an_unknown_starlight_plugin_brings_doubt(box, plugins, severity):
    config = (
        f"{STARLIGHT}import check from 'starlight-links-validator'\n"
        "import blog from 'starlight-blog'\n"
        f"export default {{ integrations: [starlight({{ plugins: {plugins} }})] }}"
    )
    wiki = starlight(box, {"a.md": links("/blog/")}, outside={"astro.config.mjs": config})
    assert graded(wiki) == {"/blog/": severity}


def test_mintlify_anchors_come_from_headings_and_components(box):
    body = (
        "## kiln.json options\n## What's new\n## Cups & mugs (large)\n## In/out\n## In/out\n\n"
        '<Accordion title="Fire it">\n\n</Accordion>\n\n<Update label="v1.2">\n\n</Update>\n\n'
    )
    good = ["#kiln-json-options", "#what’s-new", "#cups-%26-mugs-large", "#in/out-2", "#fire-it"]
    files = {
        "index.mdx": body + links(*good, "#v1-2", "#gone", "/fire#param-heat"),
        "fire.mdx": "---\nopenapi: GET /fire\n---\n",
    }
    assert graded(mintlify(box, files)) == {"#gone": "error", "/fire#param-heat": "warning"}


def test_mintlify_reads_navigation_redirects_and_ignored_pages(box):
    doubtful = ["/kit/v1/a", "/kit/api/get-cup", "/kit", "/kit/secret"]
    files = {
        "start.mdx": links("/", "/kit/clay", "./kit/clay", "/old", "/kit/gone", *doubtful),
        "kit/clay.mdx": "",
        "kit/secret.mdx": "",
        ".mintignore": "secret.mdx\r\n",
        "moved.json": json.dumps([{"source": "/old"}, {"source": "/kit/v1/:slug*"}]),
    }
    pages = ["start", "lost", "GET /cup", {"openapi": {"source": "a.json", "directory": "kit/api"}}]
    wiki = mintlify(box, files, pages, redirects={"$ref": "./moved.json"})
    dead = {"/kit/gone": "error", "lost": "error"}
    assert graded(wiki) == dead | dict.fromkeys(doubtful, "warning")


def test_docusaurus_routes_by_base_ids_slugs_and_numbers(box):
    good = ["/learn/kit/clay", "/studio/learn/kit/", "/learn/kit/wet", "/learn/top", "kit/2.1-old"]
    dead = ["/learn/kit/glaze", "/learn/01-kit/02-clay", "/learn/kit/gone"]
    files = {
        "intro.md": links(*good, "/shop", "/a.pdf", "/learn/was", "/learn/all", *dead),
        "01-kit/02-clay.md": links("./wet", "../intro.md"),
        "01-kit/README.md": links("./clay"),
        "01-kit/glaze.md": "---\nid: wet\n---\n",
        "01-kit/slip.md": "---\nslug: /top\n---\n",
        "01-kit/2.1-old.md": "",
        "01-kit/_category_.yml": "link:\n  type: generated-index\n  slug: /all\n",
    }
    settings = """baseUrl: '/studio/', staticDirectories: ['files'], plugins: [
        ['@docusaurus/plugin-client-redirects', { redirects: [{ from: ['/learn/was'] }] }]],"""
    outside = {"src/pages/shop/index.tsx": "", "files/a.pdf": ""}
    wiki = docusaurus(box, files, "routeBasePath: 'learn'", settings, outside)
    assert graded(wiki) == dict.fromkeys(dead, "error")


def test_mv_on_docusaurus_leaves_a_link_to_a_released_version(box):
    files = {"a.md": links("/docs/b", "/docs/next/b", "./b", "./b.md"), "b.md": ""}
    outside = {"versions.json": '["1.0"]', "versioned_docs/version-1.0/b.md": ""}
    wiki = docusaurus(box, files, outside=outside)
    wiki.groom("mv", "b.md", "02-kit/01-c.md")
    assert wiki.read("a.md") == links("/docs/b", "/docs/next/kit/c", "./kit/c", "./02-kit/01-c.md")


@pytest.mark.parametrize(
    ("site", "old", "new"),
    [
        (vitepress, "/kit/glaze", "/02-wet/slip"),
        (mintlify, "/kit/glaze", "/02-wet/slip"),
        (docusaurus, "/docs/kit/glaze", "/docs/wet/slip"),
        (lambda box, files: starlight(box, files, "locales: { de: {} }"), "/de/kit/glaze/", None),
    ],
    ids=["vitepress", "mintlify", "docusaurus", "starlight"],
)
def test_lint_follows_a_page_that_git_moved(box, site, old, new):
    wiki = site(box, {"a.md": links(old), "kit/glaze.md": text("Glaze"), "kit/b.md": ""})
    (wiki.root / "02-wet").mkdir()
    wiki.git("mv", wiki.root / "kit/glaze.md", wiki.root / "02-wet/slip.md")
    wiki.commit()
    assert graded(wiki) == {old: "error"}
    wiki.run("lint")
    assert wiki.read("a.md") == links(new or "/de/02-wet/slip/")


def test_mv_on_docusaurus_does_not_count_on_a_slash_that_a_host_may_add(box):
    wiki = docusaurus(box, {"kit/a.md": links("../b"), "b.md": "", "c.md": links("../b")})
    assert graded(wiki) == {"../b": "warning"}
    wiki.groom("mv", "kit/a.md", "a.md")
    assert wiki.read("a.md") == links("./b")


def test_a_box_does_not_hide_a_missing_heading(box):
    files = {"index.md": "::: tip\nWedge first.\n:::\n\n" + links("#gone", "a#gone")}
    wiki = vitepress(box, files | {"a.md": "<KilnTable />\n"})
    assert graded(wiki) == {"#gone": "error", "a#gone": "warning"}


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_markdown_inside_mdx_components_is_read_and_moved(box, end):
    body = (
        "<Note>\n  ## Inner\n  See [x](/b) and [x](#inner).\n</Note>\n\n<CardGroup cols={2}>\n"
        '  <Card\n    icon={<Cup size={1} />}\n    href="/b"\n  >\n    Or [x](/b), [x](/gone).\n'
        "  </Card>\n</CardGroup>\n\n"
    ).replace("\n", end)
    code = "````mdx\n```\n<Note>\n[x](/b)\n</Note>\n````\n".replace("\n", end)
    wiki = mintlify(box, {"a.mdx": body + code, "b.mdx": ""})
    found = wiki.json("validate", status=1)["findings"]
    assert [(f["subject"], f["line"]) for f in found] == [("/gone", 11)]
    wiki.groom("mv", "b.mdx", "c.mdx")
    assert wiki.read("a.mdx") == body.replace("/b", "/c") + code
