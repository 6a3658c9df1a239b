"""mdBook."""

from harness.recipe import BY_ADDRESS, BY_FILE, TOOLS, Recipe


def recipe(setting, book="", html="", root="src", **rest):
    def scaffold(pages):
        chapters = "".join(f"- [Chapter {n}](<{path}>)\n" for n, path in enumerate(pages))
        return {
            "book.toml": f'[book]\ntitle = "Kiln"\n{book}\n[output.html]\n{html}',
            f"{root}/SUMMARY.md": "# Summary\n\n" + chapters,
        }

    return Recipe(
        "mdbook",
        setting,
        root,
        (TOOLS / "conda/bin/mdbook", "build", "--dest-dir", "OUT"),
        scaffold,
        (*BY_FILE, *BY_ADDRESS, '<a href="$file$anchor">$words</a>'),
        navigation=(f"{root}/SUMMARY.md",),
        **rest,
    )


RECIPES = [
    recipe(
        "default",
        home="README.md",
        folder_index="README.md",
        anchors={"## Named { #own-name }": "own-name", '<a id="by-hand"></a>': "by-hand"},
    ),
    recipe(
        "base",
        'src = "text"\n',
        'site-url = "/kiln/"\nsmart-punctuation = false\n',
        root="text",
        base="/kiln/",
    ),
    recipe(
        "includes",
        includes={"{{#include $file}}": "parts", "{{#include $file:1:}}": "../shared"},
    ),
]
