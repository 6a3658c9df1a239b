"""A Jekyll site's links are followed from each page's URL, and written as it serves them."""

import pytest

COLLECTION = "collections:\n  guides:\n    output: true\n    permalink: /:collection/:path/\n"
OWN_BUILD = {"Gemfile": 'gem "jekyll"\n'}


def text(body="", fields=""):
    return f"---\n{fields}---\n{body}\n"


def site(box, settings, files, **options):
    return box.wiki({"_config.yml": settings} | files, **({"init": False} | options))


def links(*targets):
    return "\n\n".join(f"[See]({target})" for target in targets)


def graded(wiki):
    found = wiki.json("validate", status=None)["findings"]
    return {item["subject"]: item["severity"] for item in found if item["rule"].startswith("link.")}


@pytest.mark.parametrize(
    ("settings", "path", "fields", "url", "wrong"),
    [
        ("", "a/b.md", "", "/a/b.html", "/a/b/"),
        ("permalink: pretty\n", "a/b.md", "", "/a/b/", "/a/b.html"),
        ("", "a/b.md", "permalink: /a/c/\n", "/a/c/", "/a/b.html"),
        ("", "a/b.html", "permalink: /a/c\n", "/a/c.html", "/a/c/"),
        ("baseurl: /kiln\n", "a/b.md", "", "/kiln/a/b", "/kiln/b"),
        (COLLECTION, "_guides/x/b.md", "", "/guides/x/b/", "/guides/b/"),
        (COLLECTION + "collections_dir: all\n", "all/_guides/b.md", "", "/guides/b/", "/guides/c/"),
        ("", "_posts/2024-03-04-Open.md", "", "/2024/03/04/Open.html", "/2024/03/05/Open.html"),
        (
            "permalink: /:categories/:i_month/:slug/\n",
            "blog/_posts/2024-03-04-x.md",
            "categories: Shop News\nslug: We Open\ndate: 2024-05-01\n",
            "/blog/shop/news/5/we-open/",
            "/blog/shop/news/3/x/",
        ),
        (
            "defaults:\n- scope: {path: ''}\n  values: {permalink: /n/all/}\n"
            "- scope: {path: a, type: pages}\n  values: {permalink: '/n/:basename/'}\n",
            "a/b.md",
            "",
            "/n/b/",
            "/n/a/b/",
        ),
        (
            "plugins: [jekyll-redirect-from]\n",
            "a/b.md",
            "redirect_from: [/a/old/]\n",
            "/a/old/",
            "/a/x/",
        ),
        ("include: [_a]\n", "_a/b.md", "", "/_a/b.html", "/_a/c.html"),
    ],
)
def test_a_page_has_the_url_that_the_settings_give_it(box, settings, path, fields, url, wrong):
    wiki = site(box, settings, {"index.md": text(links(url, wrong)), path: text("B.", fields)})
    assert graded(wiki) == {wrong: "error"}


@pytest.mark.parametrize("saved", ["{}", "\ufeff{}"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_settings_are_read_however_they_were_saved(box, saved, ending):
    files = {"_guides/a.md": text(links("../b/", "../../guides/c/")), "_guides/b.md": text()}
    wiki = site(box, saved.format(COLLECTION.replace("\n", ending)), files)
    assert graded(wiki) == {"../../guides/c/": "error"}


def test_what_is_not_published_has_no_url(box):
    dead = ["/a/off.html", "/a/private/b.html", "/a/_b.html"]
    files = {
        "a/index.md": text(links(*dead)),
        "a/off.md": text(fields="published: false\n"),
        "a/private/b.md": text(),
        "a/_b.md": text(),
    }
    assert graded(site(box, "exclude: [a/private]\n", files)) == dict.fromkeys(dead, "error")


def test_a_link_to_a_source_file_needs_the_plugin_of_github_pages(box):
    files = {"index.md": text(links("b.md", "gone.md")), "b.md": text()}
    assert graded(site(box, "", files)) == {"gone.md": "error"}
    own = site(box, "", files | OWN_BUILD, name="own")
    assert graded(own) == {"b.md": "warning", "gone.md": "error"}


def test_a_wiki_can_be_one_folder_of_the_site(box):
    outside = {"_config.yml": COLLECTION, "pages/team.html": text(fields="permalink: /team/\n")}
    files = {"a.md": text(links("/team/", "/team/old/", "../b/")), "b.md": text()}
    wiki = box.wiki(files, prefix="_guides", outside=outside, init=False)
    assert graded(wiki) == {"/team/old/": "error"}


def test_headings_have_the_ids_that_kramdown_gives(box):
    body = "## Hot -- cold\n\n## `--dry`\n\nText.\n{: #para}\n\n<div>\n</div>\n## Below\n\n"
    anchors = links("#hot--cold", "#--dry", "#para", "#below", "#footer", "#nothing")
    files = {"index.md": text(body + anchors), "_layouts/default.html": '<p id="footer">'}
    assert graded(site(box, "", files)) == {"#nothing": "error"}
    classic = {"index.md": text("## 2. Load_it\n\n" + links("#loadit", "#nothing"))}
    wiki = site(box, "kramdown:\n  input: kramdown\n", classic, name="classic")
    assert graded(wiki) == {"#nothing": "error"}


@pytest.mark.parametrize(
    ("settings", "files"),
    [
        ("plugins: [jekyll-archives]\n", {}),
        ("theme: potter\n", {}),
        ("", {"_plugins/tags.rb": ""}),
        ("", {"Gemfile": 'group :jekyll_plugins do\n  gem "polyglot"\nend\n'}),
    ],
)
def test_what_is_not_modelled_makes_warnings_and_no_rewrite(box, settings, files):
    pages = {"a/index.md": text(links("/a/glazing.html")), "b/glazing.md": text("Dip.")}
    wiki = site(box, settings, pages | files, init=True)
    assert graded(wiki) == {"/a/glazing.html": "warning"}
    wiki.run("lint")
    assert wiki.read("a/index.md") == pages["a/index.md"]


FORMS = (
    "/kiln/guides/{0}/#dip",
    "../{0}/",
    "/kiln/guides/{0}",
    "{{{{ site.baseurl }}}}/guides/{0}/",
    "{{{{ '/guides/{0}/' | relative_url }}}}#dip",
    '{{{{ "/guides/{0}/#dip" | relative_url }}}}',
)


def guides(name):
    body = links(*(form.format(name) for form in FORMS))
    body += f"\n\n<a href=\"{{{{ '/guides/{name}/' | relative_url }}}}\">a</a> [b]\n\n"
    return text(body + f"[b]: {{{{ site.baseurl }}}}/guides/{name}/")


@pytest.mark.parametrize("by_git", [False, True])
def test_links_follow_a_move_in_their_own_form(box, by_git):
    files = {"_guides/clay.md": guides("glaze"), "_guides/glaze.md": text("## Dip\n\nTwice.")}
    wiki = site(box, COLLECTION + "baseurl: /kiln\n", files, init=True)
    if by_git:
        wiki.git("mv", "docs/_guides/glaze.md", "docs/_guides/coat.md")
        wiki.commit()
        wiki.run("lint")
    else:
        wiki.groom("mv", "_guides/glaze.md", "_guides/coat.md")
    assert wiki.read("_guides/clay.md") == guides("coat")


def test_a_move_that_keeps_the_url_changes_no_link(box):
    moved = text(links("../clay/", "../unwritten/"), "permalink: /guides/glaze/\n")
    files = {"_guides/clay.md": guides("glaze"), "_guides/glaze.md": moved}
    wiki = site(box, COLLECTION + "baseurl: /kiln\n", files)
    wiki.groom("mv", "_guides/glaze.md", "_guides/deep/coat.md")
    assert wiki.read("_guides/clay.md") == files["_guides/clay.md"]
    assert wiki.read("_guides/deep/coat.md") == moved


def test_a_move_within_a_folder_can_change_where_links_count_from(box):
    files = {"a/index.md": text("![Pot](pot.png)"), "a/pot.png": "png"}
    wiki = site(box, "permalink: pretty\n", files | OWN_BUILD)
    wiki.groom("mv", "a/index.md", "a/pots.md")
    assert wiki.read("a/pots.md") == text("![Pot](../pot.png)")
