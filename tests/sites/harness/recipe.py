"""What the harness must know about a generator under one choice of settings.

A link form is a template. For a link from `guide/a.md` to `ref/b c.md` on a site under `/kiln/`:

    $file  ../ref/b%20c.md    $raw_file  ../ref/b c.md    $stem  ../ref/b c
    $path  ref/b c.md         $path_stem ref/b c          $name  b c.md
    $url   /kiln/ref/b-c/     $site_url  /ref/b-c/        $relative_url  ../../ref/b-c/
    $bare_url  /kiln/ref/b-c  $anchor    #part, or none   $words, $id    a label, a unique word

Addresses and anchors are read from a first build, so a recipe says nothing of how they are made.
A form need not work: only the built site decides which links do.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from support.sandbox import PROJECT

TOOLS = Path(os.environ.get("GROOM_TEST_TOOLS", PROJECT / "build/tools"))

PLAIN = "[$words]($file$anchor)"
BY_FILE = (
    PLAIN,
    "[$words](./$file$anchor)",
    "[$words](<$raw_file$anchor>)",
    '[$words]($file$anchor "A title")',
    "[$words][$id]\n\n[$id]: $file$anchor\n\n",
)
BY_ADDRESS = (
    "[$words]($url$anchor)",
    "[$words]($bare_url$anchor)",
    "[$words]($relative_url$anchor)",
    '<a href="$relative_url$anchor">$words</a>',
    "[$words][$id]\n\n[$id]: $url$anchor\n\n",
)
IMAGES = (
    "![$words]($file)",
    "![$words]($url)",
    '<img src="$relative_url" alt="$words">',
    '<img srcset="$relative_url 2x" alt="$words">',
)


@dataclass(frozen=True)
class Recipe:
    generator: str
    setting: str
    # The wiki's folder in the repository. Paths of pages, images and snippets count from it.
    root: str
    # The command that builds the repository's site, with OUT for the folder to write.
    command: tuple
    # From the pages' paths to the other files of the repository: settings, layouts, navigation.
    scaffold: Callable
    forms: tuple
    # The form that the generator's manual teaches. groom must report and repair links in it.
    usual_form: str = PLAIN
    # A link to no page, in a form that does not stop the build.
    dead_form: str = PLAIN
    base: str = "/"
    home: str = "index.md"
    folder_index: str = "index.md"
    # From the pages' paths to text for the end of the home page.
    home_menu: Callable = lambda pages: ""
    # Files of the repository that list pages, which a person who moves one edits.
    navigation: tuple = ()
    # Pages besides the common ones, as {path: lines of frontmatter}.
    pages: dict = field(default_factory=dict)
    always_frontmatter: bool = False
    # The generator's own ways to make an anchor, as {markdown: the name that it gives, or None}.
    anchors: dict = field(default_factory=dict)
    images: tuple = ("img/plan.svg", "guide/shelf.svg")
    # {form: the folder of its snippets}, where $here is the folder of the page that includes.
    includes: dict = field(default_factory=dict)
    # False where a tag that names a missing file stops the build.
    builds_when_broken: bool = True

    def __str__(self):
        return f"{self.generator}-{self.setting}"
