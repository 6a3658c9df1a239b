"""Jekyll, alone and with the plugins that GitHub Pages turns on."""

from harness.recipe import BY_ADDRESS, BY_FILE, PLAIN, Recipe

LINK_TAG = "[$words]({{ site.baseurl }}{% link $path %}$anchor)"
FILTERED = "[$words]({{ '$site_url' | relative_url }}$anchor)"
PREFIXED = "[$words]({{ site.baseurl }}$site_url$anchor)"
ADDRESS = BY_ADDRESS[0]
PAGES = {
    "ref/placed.md": "permalink: /elsewhere/placed/\n",
    "_posts/2024-03-04-opening.md": "categories: [news]\n",
}
GITHUB_PAGES = "[jekyll-relative-links, jekyll-optional-front-matter, jekyll-readme-index]"


def recipe(setting, config="", forms=(), usual_form=ADDRESS, pages=PAGES, root=".", **rest):
    return Recipe(
        "jekyll",
        setting,
        root,
        ("jekyll", "build", "--quiet", "--disable-disk-cache", "-s", root, "-d", "OUT"),
        lambda _: {f"{root}/_config.yml": "title: Kiln\n" + config},
        (*BY_ADDRESS, FILTERED, PREFIXED, *forms),
        usual_form=usual_form,
        dead_form=usual_form,
        pages=pages,
        anchors={"## Named {#own-name}": "own-name", "A paragraph.\n{: #para}": "para"},
        **({"always_frontmatter": True} | rest),
    )


RECIPES = [
    recipe("default"),
    recipe("base", "baseurl: /kiln\npermalink: pretty\n", base="/kiln/", root="docs"),
    recipe(
        "collections",
        "permalink: /news/:year/:title/\nkramdown:\n  input: kramdown\n"
        "collections:\n  recipes:\n    output: true\n    permalink: /:collection/:path/\n",
        pages=PAGES | {"_recipes/tenmoku.md": "", "_recipes/ash/nuka.md": ""},
    ),
    recipe(
        "github-pages",
        f"plugins: {GITHUB_PAGES}\n",
        BY_FILE,
        PLAIN,
        folder_index="README.md",
        always_frontmatter=False,
    ),
    recipe(
        "tags",
        forms=(LINK_TAG,),
        builds_when_broken=False,
        includes={"{% include $name %}": "_includes", "{% include_relative $file %}": "$here/bits"},
    ),
]
