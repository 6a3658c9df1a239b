"""Writes a seeded site whose every page, section, snippet, image and link carries a marker."""

import posixpath
import random
import re
from dataclasses import dataclass
from string import Template
from urllib.parse import quote

from harness.recipe import IMAGES

HEADINGS = (
    *("Hot start", "Save & Load", "What's new?", "C++ and C#", "Version 1.2.3", "2024 plans"),
    *("Café crème", "Größe ändern", "安装 指南", "Привет мир", "🔥 Fire drill", "Done ✅"),
    *("`kiln.fire()` options", "The `--dry-run` flag", "snake_case_name", "_Leaning_ words"),
    *("**Bold** move", "Before -- after", "Long --- dash", "Cone 6 – cone 10", "Wait... what"),
    *("Input/Output", "Step 1: Load", "(Optional) extras", "Two  spaces", "100% wool", "a < b"),
    *('Say "when"', "Fish &amp; chips", "Press <kbd>Esc</kbd>", "Trailing dash -", "$HOME path"),
    *("See [the maker](https://example.com/)", "MixedCase API", "Closed ##", "e.g. this, that"),
)
SIMPLE_PAGES = ("glazes.md", "guide/firing.md", "guide/loading.md", "guide/deep/cooling.md")
ODD_PAGES = ("ref/Cone Chart.md", "ref/v1.2-notes.md", "ref/café.md", "ref/firing.md", "ref/A_b.md")
TWINS = ("guide/wedging.md", "guide/wedging-copy.md")
WORDS = ("the steps", "more here", "this part", "read on", "the *full* story", "`details`")
# Each page gets sentences of its own, by which a move can be told from a deletion.
VERBS = ("Sieve", "Weigh", "Soak", "Label", "Stir", "Dry", "Cover", "Rinse", "Grind", "Store")
THINGS = ("feldspar", "kaolin", "silica", "whiting", "rutile", "cobalt", "grog", "slip", "frit")
TIMES = ("at dawn", "before lunch", "on Fridays", "after class", "in winter", "when it rains")
LINKS_PER_PAGE = 14
# It stands in a page and, alone, in a snippet, which makes the snippet look like a duplicate.
WARNING = "Never open the kiln above 200 degrees. Wear the leather gloves at all times."


@dataclass(frozen=True)
class Link:
    form: str
    plainly_dead: bool = False
    in_snippet: bool = False


def guessed_anchors(heading):
    """What an author might type for a heading, by the habits of one generator or another."""
    text = re.sub(r"\]\(.*?\)|<\w+>|</\w+>", "", heading).lower()
    return [
        re.sub(r"[^\w\- ]", "", text).strip().replace(" ", "-"),
        re.sub(r"[^a-z0-9]+", "-", text).strip("-"),
    ]


def relative(path, origin):
    """`path` as seen from the file or address `origin`."""
    found = posixpath.relpath("/r/" + path, "/r/" + posixpath.dirname(origin))
    return found + "/" if path.endswith("/") else found


class Writer:
    """`files()` first gives the site without links. `add_links` needs that site built."""

    def __init__(self, recipe, seed):
        self.recipe = recipe
        self.random = random.Random(f"{recipe}-{seed}")
        self.links = {}
        self.snippets = {}
        self.addresses = {}
        common = (recipe.home, "guide/" + recipe.folder_index, *SIMPLE_PAGES, *ODD_PAGES)
        self.pages = [*common, *recipe.pages, *TWINS]
        self.markers = {path: f"PAGE{n:03}" for n, path in enumerate(self.pages)}
        self.markers |= {path: f"IMAGE{n:03}" for n, path in enumerate(recipe.images)}
        self.headings = {path: self.some_headings() for path in self.pages}
        self.blocks = {path: [] for path in self.pages}
        self.markers[TWINS[1]] = self.markers[TWINS[0]]
        self.headings[TWINS[1]] = self.headings[TWINS[0]]
        self.own_anchors = {path: {} for path in self.pages}
        for markdown, name in recipe.anchors.items():
            self.own_anchors[self.random.choice(SIMPLE_PAGES)][markdown] = name

    def some_headings(self):
        chosen = self.random.sample(HEADINGS, 5)
        return [*chosen, self.random.choice(chosen)]

    def page_text(self, path):
        marker = self.markers[path]
        title = "Wedging" if path in TWINS else f"Topic {chr(ord('A') + self.pages.index(path))}"
        pick = random.Random(marker).choice
        prose = " ".join(f"{pick(VERBS)} the {pick(THINGS)} {pick(TIMES)}." for _ in range(4))
        parts = [f"# {title}", f"This is {marker} of the handbook.", prose, *self.blocks[path]]
        if path == SIMPLE_PAGES[0]:
            parts.append(WARNING)
        sections = [f"## {heading}" for heading in self.headings[path]] + [*self.own_anchors[path]]
        for number, opening in enumerate(sections):
            parts += [opening, f"Here begins SECTION{number:03} with its advice."]
        if path == self.recipe.home:
            parts.append(self.recipe.home_menu(self.pages))
        fields = self.recipe.pages.get(path, "")
        if fields or self.recipe.always_frontmatter:
            parts.insert(0, f"---\ntitle: {title}\n{fields}---")
        return "\n\n".join(parts).rstrip() + "\n"

    def files(self):
        """Every file, by its path in the repository."""
        image = '<svg xmlns="http://www.w3.org/2000/svg"><desc>{}</desc></svg>\n'
        wiki = {path: self.page_text(path) for path in self.pages} | self.snippets
        wiki |= {path: image.format(self.markers[path]) for path in self.recipe.images}
        placed = {posixpath.normpath(f"{self.recipe.root}/{path}"): wiki[path] for path in wiki}
        return placed | self.recipe.scaffold(self.pages)

    def spellings(self, source, target):
        file = relative(target, source)
        found = {"file": file.replace(" ", "%20"), "raw_file": file, "path": target}
        found |= {"stem": file.removesuffix(".md"), "path_stem": target.removesuffix(".md")}
        found["name"] = posixpath.basename(target)
        here, there = (self.addresses.get(self.markers.get(path)) for path in (source, target))
        if here and there:
            url = quote(there)
            found |= {"url": url, "bare_url": url.rstrip("/") or "/"}
            found["site_url"] = "/" + url.removeprefix(self.recipe.base)
            found["relative_url"] = quote(relative(there, here))
        return found

    def block(self, form, source, target, anchor="", **kind):
        """One link between its markers, or nothing if the target has no such spelling."""
        number = f"{len(self.links):04}"
        values = self.spellings(source, target)
        values |= {"anchor": anchor, "words": self.random.choice(WORDS), "id": f"ref{number}"}
        if not set(Template(form).get_identifiers()) <= set(values):
            return ""
        self.links[number] = Link(form, **kind)
        return f"LINK{number} {Template(form).substitute(values)} END{number}".replace("\n ", "\n")

    def add(self, form, source, target, anchor="", **kind):
        if block := self.block(form, source, target, anchor, **kind):
            self.blocks[source].append(block)

    def some_anchor(self, target, built):
        real = built.section_ids(self.markers[target])
        named = [name for name in self.own_anchors[target].values() if name]
        guessed = guessed_anchors(self.random.choice(self.headings[target]))
        choices = self.random.choice([real, real, real, real, named or real, guessed])
        name = self.random.choice(choices or [""])
        return "#" + self.random.choice([name, name, quote(name)]) if name else ""

    def add_links(self, built):
        self.addresses = built.addresses()
        recipe, pick = self.recipe, self.random.choice
        sources = [path for path in self.pages if path not in TWINS]
        for source in sources:
            for _ in range(LINKS_PER_PAGE):
                target = pick(self.pages)
                anchor = self.some_anchor(target, built) if self.random.random() < 0.6 else ""
                self.add(pick([*recipe.forms, recipe.usual_form]), source, target, anchor)
            if anchor := self.some_anchor(source, built):
                self.add("[$words]($anchor)", source, source, anchor)
            self.add(pick(IMAGES), source, pick(recipe.images))
        for target in (*SIMPLE_PAGES, *TWINS):
            self.add(recipe.usual_form, pick([p for p in sources if p != target]), target)
        self.add_includes()
        self.add_dead_links()

    def add_includes(self):
        for number, (form, folder) in enumerate(self.recipe.includes.items()):
            # A page that can include only from below its own folder is one that never moves.
            source = ODD_PAGES[-1] if "$here" in folder else self.random.choice(SIMPLE_PAGES)
            folder = folder.replace("$here", posixpath.dirname(source))
            linking, repeating = (
                posixpath.normpath(f"{folder}/{name}") for name in (f"tip{number}.md", "glazes.md")
            )
            target = self.random.choice(ODD_PAGES[1:])
            link = self.block(self.recipe.usual_form, source, target, in_snippet=True)
            self.snippets[linking] = f"A tip, SNIPPET{number:03}.\n\n{link}\n"
            self.snippets[repeating] = WARNING + "\n"
            for snippet in (linking, repeating):
                self.add(f"\n\n{form}\n\n", source, snippet)
            if number == 0 and self.recipe.builds_when_broken:
                self.add(f"\n\n{form}\n\n", source, f"{folder}/unwritten.md", plainly_dead=True)

    def add_dead_links(self):
        first, second, third = self.random.sample(SIMPLE_PAGES, 3)
        self.markers["nowhere.md"] = "nothing"
        self.addresses["nothing"] = self.recipe.base + "guide/nowhere/"
        self.add(self.recipe.dead_form, first, "nowhere.md", plainly_dead=True)
        self.add(self.recipe.usual_form, second, third, "#no-such-part", plainly_dead=True)
        self.add(IMAGES[0], third, "img/never-drawn.svg", plainly_dead=True)
