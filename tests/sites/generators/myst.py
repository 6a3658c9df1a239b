"""Sphinx, with MyST-Parser for markdown."""

from harness.recipe import BY_FILE, TOOLS, Recipe

FORMS = (
    *BY_FILE,
    "[$words](</$path$anchor>)",
    "[$words](<$stem>)",
    "[$words](<project:$raw_file$anchor>)",
    "{doc}`these words <$stem>`",
    "{doc}`/$path_stem`",
    '<a href="$relative_url$anchor">$words</a>',
)
LABELS = {"(dip-rules)=\n## How to dip": "dip-rules", "(loose-end)=\nA paragraph.": "loose-end"}


def toctree(pages):
    return "```{toctree}\n" + "".join(f"{path[:-3]}\n" for path in pages[1:]) + "```"


def recipe(setting, config="", builder="html", root="docs", **rest):
    settings = f'extensions = ["myst_parser"]\nhtml_theme = "basic"\n{config}'
    return Recipe(
        "sphinx",
        setting,
        root,
        (TOOLS / "sites/bin/sphinx-build", "-q", "-b", builder, root, "OUT"),
        lambda pages: {f"{root}/conf.py": settings},
        FORMS,
        navigation=(f"{root}/index.md",),
        **({"home_menu": toctree, "anchors": LABELS} | rest),
    )


RECIPES = [
    recipe("default"),
    recipe(
        "anchors",
        'myst_heading_anchors = 3\nmyst_enable_extensions = ["attrs_block", "attrs_inline"]\n',
        root="docs/source",
        anchors=LABELS | {"{#own-name}\n## Named": "own-name", "A [span]{#spot}.": "spot"},
    ),
    recipe(
        "includes",
        'myst_heading_anchors = 2\nexclude_patterns = ["parts"]\n',
        includes={"```{include} $file\n```": "parts", "```{include} /$path\n```": "../shared"},
    ),
]
