"""Seeded edits of public wikis. GROOM_TEST_MUTATIONS=1000 runs that many of each sort."""

import functools
import os
import random
import shlex

import pytest
from support import mutations, sweeps
from support.edits import judge, rules
from support.shared import WIKI_FOLDERS, public_wiki

COUNT = int(os.environ.get("GROOM_TEST_MUTATIONS", sweeps.count(30, 300)))
EACH = -(-COUNT // len(WIKI_FOLDERS))
REPEAT = "\nThis sentence stands twice on its page, so that a prune has something to cut.\n"


def adopted(box, name):
    """The wiki, and its pages that an op may edit."""
    wiki = public_wiki(box, name)
    box.groom("init", wiki.root)
    paths = sorted(str(path.relative_to(wiki.root)) for path in wiki.root.rglob("*.md"))
    closed = ("_meta/", ".", "AGENTS.md", "CLAUDE.md")
    return wiki, {path: wiki.read(path) for path in paths if not path.startswith(closed)}


def draw(chance, pages, kind):
    """A page and its new text, or None when this wiki has no place for such an edit."""
    for path in chance.choices(sorted(pages), k=300):
        text = kind(chance, pages[path])
        if text is not None and text.split() != [] and text != pages[path]:
            return path, text
    return None


@pytest.mark.parametrize("name", WIKI_FOLDERS)
def test_no_change_to_a_single_fact_passes(box, name):
    wiki, pages = adopted(box, name)
    padded = min(pages, key=lambda path: len(pages[path]))
    original = pages.pop(padded) + "\n" + REPEAT
    wiki.write({padded: original + REPEAT})
    wiki.commit()
    assert judge(wiki, "prune", {padded: original})[0] == "pass"

    everything = " ".join(" ".join(pages.values()).split())

    def is_unique(text):
        return everything.count(" ".join(text.split())) == 1

    kinds = [mutations.change_number, mutations.flip_negation, mutations.swap_values]
    kinds += [
        functools.partial(drop, is_unique=is_unique)
        for drop in (mutations.drop_sentence, mutations.drop_row)
    ]
    chance = random.Random(name)
    passed, tried = [], 0
    while tried < EACH:
        if edit := draw(chance, pages, chance.choice(kinds)):
            tried += 1
            files = {edit[0]: edit[1]}
            op = chance.choice(["lint", "prune"])
            verdict, findings = judge(
                wiki, op, files | ({padded: original} if op == "prune" else {})
            )
            if verdict == "pass" or rules(findings) == {"size.grew"}:
                passed.append((edit[0], set(pages[edit[0]].split("\n")) ^ set(edit[1].split("\n"))))
    assert passed == []


def renamed(wiki, chance, pages):
    """The files that change when `groom mv` renames a page."""
    # No op may edit the navigation, and `mv` itself would edit the canaries.
    naming = [wiki.root / "_meta/canaries.json", wiki.repo / "mkdocs.yml"]
    guarded = "".join(path.read_text() for path in naming if path.exists())
    fixed = ("index.md", "readme.md", "summary.md", "glossary.md", "sources.md")
    free = [
        path for path in sorted(pages) if not path.lower().endswith(fixed) and path not in guarded
    ]
    if not free:
        return None
    path = chance.choice(free)
    new = path.removesuffix(".md") + "-moved.md"
    wiki.groom("mv", path, new)
    changed = wiki.git("ls-files", "--modified", "--others", "-z").strip("\0").split("\0")
    names = [str((wiki.repo / name).relative_to(wiki.root)) for name in changed]
    files = {name: wiki.read(name) if name != path else None for name in names}
    wiki.box.call("sh", "-c", f"rm {shlex.quote(new)} && git checkout -q .", cwd=wiki.root)
    return files


def test_nearly_all_harmless_edits_pass(box):
    stopped, tried = [], 0
    for name in WIKI_FOLDERS:
        wiki, pages = adopted(box, name)
        chance = random.Random(name)
        goal = tried + EACH
        while tried < goal:
            kind = chance.choice(
                [mutations.rewrap, mutations.change_bullets, mutations.move_section, None]
            )
            edit = draw(chance, pages, kind) if kind else renamed(wiki, chance, pages)
            if not edit:
                continue
            tried += 1
            verdict, findings = judge(wiki, "lint", dict([edit]) if kind else edit)
            # A rename ends an address on a published site, which is a person's to decide.
            if verdict != "pass" and rules(findings) != {"removal.address"}:
                stopped.append(
                    (name, kind and kind.__name__, findings[0]["path"], findings[0]["message"])
                )
    print(f"{tried - len(stopped)} of {tried} harmless edits passed", *stopped, sep="\n")
    assert len(stopped) <= max(1, tried // 50)
