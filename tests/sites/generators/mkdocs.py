"""MkDocs, with Python-Markdown's extensions and pymdown-extensions."""

from harness.recipe import BY_ADDRESS, BY_FILE, TOOLS, Recipe

SNIPPET = '--8<-- "$path"'
SNIPPETS = "  - pymdownx.snippets:\n      base_path: docs\n"
SLUGIFY = "!!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}"


def recipe(setting, config="", extensions="", nav=False, root="docs", forms=(), **rest):
    def scaffold(pages):
        text = f"site_name: Kiln\n{config}markdown_extensions:\n  - tables\n{extensions}"
        if nav:
            text += "nav:\n" + "".join(f"  - {path}\n" for path in pages)
        return {"mkdocs.yml": text}

    return Recipe(
        "mkdocs",
        setting,
        root,
        (TOOLS / "sites/bin/mkdocs", "build", "--quiet", "--site-dir", "OUT"),
        scaffold,
        (*BY_FILE, *BY_ADDRESS, *forms),
        navigation=("mkdocs.yml",),
        **rest,
    )


RECIPES = [
    recipe("default", anchors={'<a id="by-hand"></a>': "by-hand"}),
    recipe(
        "flat",
        "use_directory_urls: false\ndocs_dir: manual\n",
        root="manual",
        nav=True,
        folder_index="README.md",
    ),
    recipe(
        "base",
        "site_url: https://example.org/kiln/\n"
        "validation:\n  links:\n    absolute_links: relative_to_docs\n",
        "  - attr_list\n  - toc:\n      separator: _\n",
        base="/kiln/",
        forms=("[$words](</$path$anchor>)",),
        anchors={"## Named {#own-name}": "own-name", "A paragraph.\n{: #para }": "para"},
    ),
    recipe(
        "slugify",
        extensions=f"  - toc:\n      slugify: {SLUGIFY}\n  - footnotes\n  - smarty\n"
        "  - pymdownx.tabbed:\n      alternate_style: true\n"
        f"      slugify: {SLUGIFY}\n",
        anchors={'=== "Gas kiln"\n\n    Open the valve.': "gas-kiln"},
    ),
    recipe(
        "snippets",
        "exclude_docs: |\n  parts/\n",
        SNIPPETS,
        nav=True,
        includes={SNIPPET: "parts", "--8<--\n$path\n--8<--": "shared"},
    ),
]
