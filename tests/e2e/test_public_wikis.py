"""Six public wikis, as they are."""

import os
import re
from collections import Counter

import pytest
from support import sweeps
from support.shared import WIKI_FOLDERS, public_wiki

# The number of dead links on each page that has any.
DEAD_LINKS = {
    "harness": {},
    "runbooks": {},
    "playbook": {
        "design/design-patterns/non-functional-requirements-capture-guide.md": 1,
        "UI-UX/recommended-technologies.md": 4,
        "documentation/guidance/project-and-repositories.md": 2,
        "documentation/tools/automation.md": 1,
    },
    "pagerduty": {"training/courses/incident_response.md": 1},
    "trpl-zh": {"README.md": 18},
    "foam": {
        "dev/contribution-guide.md": 1,  # CONTRIBUTING.md is not in the archive
        "dev/design/static-site-publishing-research.md": 1,
        "user/tools/cli/search.md": 1,
        "user/recipes/generate-material-for-mkdocs-site.md": 2,
    },
}
CODE = re.compile(r"^\s*```.*?^\s*```|`[^`\n]*`|<!--.*?-->", re.DOTALL | re.MULTILINE)
TARGET = re.compile(r'(?:\]\(|^\[[^\]]+\]: |ref ")([^\s)#"]+)', re.MULTILINE)
WIKILINK = re.compile(r"\[\[([^\]|#\\]+)")


def linked_pages(root):
    """The pages that another page links to, by a simpler reading than groom's."""
    linked = set()
    for source in root.rglob("*.md"):
        text = CODE.sub("", source.read_text())
        for name in WIKILINK.findall(text):
            linked |= {str(path) for path in root.glob(f"**/{name}.md") if path != source}
        for target in TARGET.findall(text):
            path = os.path.normpath(
                root / target[1:] if target[0] == "/" else source.parent / target
            )
            linked |= {path, path + ".md", path + "/README.md", path + "/index.md"} - {str(source)}
    return sorted(path for path in root.rglob("*.md") if str(path) in linked)


@pytest.mark.parametrize("name", WIKI_FOLDERS)
def test_the_errors_are_the_dead_links(box, name):
    found = public_wiki(box, name).json("validate", status=None)["findings"]
    errors = [item for item in found if item["severity"] == "error"]
    assert all(item["rule"].startswith("link.") for item in errors)
    assert Counter(item["path"] for item in errors) == DEAD_LINKS[name]


@pytest.mark.parametrize("name", WIKI_FOLDERS)
def test_deleting_any_linked_page_gives_a_new_link_finding(box, name):
    wiki = public_wiki(box, name)
    known = set(wiki.findings())
    pages = linked_pages(wiki.root)
    unnoticed = []
    for path in sweeps.sample(pages, one_in=10):
        aside = path.rename(box.folder / "aside")
        if not any(rule.startswith("link.") for rule, _, _ in set(wiki.findings()) - known):
            unnoticed.append(path)
        aside.rename(path)
    assert pages
    assert unnoticed == []
