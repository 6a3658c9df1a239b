"""Hugo, with layouts that show a page's content and nothing else."""

from harness.recipe import BY_ADDRESS, BY_FILE, TOOLS, Recipe

RELREF = '[$words]({{< relref "/$path$anchor" >}})'
REFERENCES = (
    RELREF,
    '[$words]({{< ref "$raw_file$anchor" >}})',
    '[$words]({{< ref "/$path_stem$anchor" >}})',
    '[$words]({{% relref "$stem$anchor" %}})',
    '[$words]({{< relref path="/$path" >}})',
)
LAYOUT = "<html><body>{{ .Content }}</body></html>\n"
PAGES = {
    "ref/long-name.md": "slug: short\n",
    "ref/placed.md": "url: /elsewhere/placed/\naliases: [/old/place/]\n",
    "ref/bundle/index.md": "",
}


def recipe(setting, config="", base="/", root="content", forms=(), **rest):
    settings = (
        f'baseURL = "https://example.org{base}"\ntitle = "Kiln"\n'
        'refLinksErrorLevel = "WARNING"\nrefLinksNotFoundURL = "/unresolved"\n'
        f"{config}\n[markup.goldmark.renderer]\nunsafe = true\n"
    )
    layouts = {f"layouts/_default/{kind}.html": LAYOUT for kind in ("single", "list")}
    return Recipe(
        "hugo",
        setting,
        root,
        (TOOLS / "conda/bin/hugo", "build", "--noBuildLock", "--destination", "OUT"),
        lambda pages: {"hugo.toml": settings} | layouts,
        (*REFERENCES, *BY_ADDRESS, *forms),
        usual_form=RELREF,
        dead_form=RELREF,
        base=base,
        home="_index.md",
        folder_index="_index.md",
        pages=PAGES,
        always_frontmatter=True,
        anchors={"## Named {#own-name}": "own-name", '<a id="by-hand"></a>': "by-hand"},
        images=("../" * len(root.split("/")) + "static/img/plan.svg", "ref/bundle/shelf.svg"),
        **rest,
    )


RECIPES = [
    recipe("default"),
    recipe(
        "base",
        'disablePathToLower = true\n[markup.goldmark.parser]\nautoIDType = "github-ascii"\n',
        base="/kiln/",
    ),
    recipe("ugly", 'uglyURLs = true\n[markup.goldmark.parser]\nautoIDType = "blackfriday"\n'),
    recipe(
        "permalinks",
        'removePathAccents = true\n[permalinks]\nguide = "/learn/:contentbasename/"\n',
    ),
    recipe("hooks", '[markup.goldmark.renderHooks.link]\nuseEmbedded = "always"\n', forms=BY_FILE),
    recipe("content-dir", 'contentDir = "text/en"\n', root="text/en"),
]
