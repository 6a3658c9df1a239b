"""One site in a git repository, and the ways in which groom and the built HTML can disagree."""

import json
import os
import re
import shutil
from dataclasses import dataclass

import pytest
from support.sandbox import Wiki, write_files

from harness.built import Built
from harness.writing import Writer


@dataclass(frozen=True)
class Written:
    """A link in the sources, with groom's findings on its lines."""

    path: str
    line: int
    text: str
    findings: list

    def verdict(self):
        said = [f"{item['severity']} {item['rule']}: {item['message']}" for item in self.findings]
        return "; ".join(said) or "no finding"


@dataclass(frozen=True)
class State:
    """One commit, as the generator builds it and as groom judges it. Links go by their numbers."""

    built: Built
    written: dict

    def leads_to(self, number):
        return self.built.links[number].leads_to if number in self.built.links else None


class Trial:
    def __init__(self, box, recipe, seed):
        self.box, self.recipe = box, recipe
        self.title = f"{recipe}, seed {seed}"
        self.writer = Writer(recipe, seed)
        self.wiki = Wiki(box, box.folder / "repo", box.folder / "repo" / recipe.root)
        self.faults = {}
        self.stage = "as written"
        write_files(self.wiki.repo, self.writer.files())
        self.writer.add_links(self.build())
        write_files(self.wiki.repo, self.writer.files())
        self.wiki.git("init", "-q")
        self.wiki.commit("Add the site")
        box.groom("init", self.wiki.root)
        self.tree = self.state = None
        self.look()
        working = [number for number in self.writer.links if self.state.leads_to(number)]
        assert len(working) > len(self.writer.links) / 2, "most links of the recipe should work"

    def build(self):
        out = self.box.folder / "out"
        shutil.rmtree(out, ignore_errors=True)
        command = [out if word == "OUT" else word for word in self.recipe.command]
        done = self.box.call(*command, cwd=self.wiki.repo, status=None)
        if done.returncode != 0:
            self.fault("the site does not build", "", (done.stdout + done.stderr)[:1000])
            pytest.fail(self.report(), pytrace=False)
        return Built(out, self.recipe.base)

    def in_repository(self, path):
        return os.path.relpath(self.wiki.root / path, self.wiki.repo)

    def read_sources(self):
        findings = self.wiki.json("validate", status=None)["findings"]
        written = {}
        for file in self.wiki.repo.rglob("*.md"):
            path, text = str(file.relative_to(self.wiki.repo)), file.read_text()
            here = [item for item in findings if self.in_repository(item["path"]) == path]
            for block in re.finditer(r"LINK(\d{4})(.*?)END\1", text, re.S):
                first, last = (text.count("\n", 0, end) + 1 for end in block.span())
                said = [item for item in here if first <= item["line"] <= last]
                said = [item for item in said if not item["rule"].startswith("page.")]
                written[block[1]] = Written(path, first, " ".join(block[2].split()), said)
        return written

    def look(self):
        """Commits, builds, and checks groom's verdicts. Returns the state that came before."""
        before = self.state
        self.wiki.commit(self.stage)
        tree = self.wiki.git("rev-parse", "HEAD^{tree}")
        if tree != self.tree:
            self.tree, self.state = tree, State(self.build(), self.read_sources())
            self.check_verdicts()
        return before

    def check_verdicts(self):
        for number, link in self.state.written.items():
            works = self.state.leads_to(number)
            if works and any(item["severity"] == "error" for item in link.findings):
                self.link_fault("a link that works is called an error", number)
            if self.writer.links[number].plainly_dead and works:
                self.link_fault("a link to nothing has been led somewhere", number)
            elif self.writer.links[number].plainly_dead and not link.findings:
                self.link_fault("a plainly dead link is not reported", number)

    def check_no_harm(self, before, named=()):
        """`named` are the files that groom said it could not update."""
        for number, was in before.built.links.items():
            now, link = self.state.built.links.get(number), self.state.written.get(number)
            if not was.leads_to or (link and link.path in named):
                continue
            if not self.state.leads_to(number):
                self.link_fault("a link that worked is broken", number, before)
            elif now.leads_to != was.leads_to:
                self.link_fault("a link leads elsewhere", number, before)
            elif now.words != was.words:
                self.link_fault("a link has other words", number, before)
        for marker in sorted(before.built.addresses().keys() - self.state.built.addresses().keys()):
            self.fault("a page is no longer built", marker, before.built.addresses()[marker])
        for marker in sorted(before.built.menu() - self.state.built.menu()):
            self.fault("the navigation lost a page", marker, before.built.addresses()[marker])

    def check_repairs(self, original, moved):
        """After lint, a link that a move broke leads where it did, or is left as it is."""
        for number, link in self.writer.links.items():
            if not original.leads_to(number) or moved.leads_to(number):
                continue
            now = self.state.leads_to(number)
            if now and now != original.leads_to(number):
                self.link_fault("a repaired link leads elsewhere", number, original)
            if not now and link.form == self.recipe.usual_form and not link.in_snippet:
                self.link_fault("a usual link is not repaired after a move", number, original)

    def run(self, op, stage=None):
        self.stage = stage or f"after {op}"
        self.wiki.run(op)
        self.check_no_harm(self.look())

    def edit_navigation(self, files, old, new):
        """As a person would after a move, leaving the links of the trial alone."""
        for file in (self.wiki.repo / name for name in files):
            old_stem, new_stem = old.removesuffix(".md"), new.removesuffix(".md")
            parts = re.split(r"(LINK\d{4}.*?END\d{4})", file.read_text(), flags=re.S)
            parts[::2] = [part.replace(old_stem, new_stem) for part in parts[::2]]
            file.write_text("".join(parts))

    def groom_mv(self, old, new):
        self.stage = f"after `groom mv {old} {new}`"
        done = self.wiki.groom("mv", "--json", old, new, status=None)
        if done.returncode != 0:
            self.fault("mv refuses", old, done.stdout + done.stderr)
            return
        assert (self.wiki.root / new).exists() and not (self.wiki.root / old).exists()
        named = {self.in_repository(path) for path in json.loads(done.stdout)["not_rewritten"]}
        self.edit_navigation(named & set(self.recipe.navigation), old, new)
        self.check_no_harm(self.look(), named)

    def git_mv_and_lint(self, old, new):
        self.stage = f"after `git mv {old} {new}`"
        (self.wiki.root / new).parent.mkdir(parents=True, exist_ok=True)
        self.wiki.git("mv", self.in_repository(old), self.in_repository(new))
        self.edit_navigation(self.recipe.navigation, old, new)
        original = self.look()
        moved = self.state
        self.run("lint", self.stage + " and lint")
        self.check_repairs(original, moved)

    def fault(self, kind, subject, details):
        """Keeps a fault once, under the first stage that showed it."""
        self.faults.setdefault((kind, subject), f"{kind}, {self.stage}\n    {details}")

    def link_fault(self, kind, number, before=None):
        lines = []
        for name, state in (("before", before), ("now", self.state)):
            if state and (link := state.written.get(number)):
                lines.append(f"{name}: {link.path}:{link.line}: {link.text}")
                lines.append(
                    f"  {self.recipe.generator}: {state.built.links.get(number, 'absent')}"
                )
                lines.append(f"  groom: {link.verdict()}")
        self.fault(kind, number, "\n    ".join(lines))

    def report(self):
        head = f"{self.title}: {len(self.faults)} faults in {len(self.writer.links)} links"
        return "\n".join([head, f"The site is in {self.wiki.repo}", *self.faults.values()])
