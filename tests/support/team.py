"""A bare remote with clones that deliver to the upkeep branch."""

from pathlib import Path

from support.sandbox import Wiki

UPKEEP = "groom/upkeep"
PAGES = {
    "index.md": "# Home\n\n- [Pumps](pumps.md)\n- [Valves](valves.md)\n",
    "pumps.md": "# Pumps\n\nThe pump will recieve oil.\n\n## Care\n\nIt is serviced in March.\n",
    "valves.md": "# Valves\n\nA leak occured once.\n",
}
FIX_PUMPS = "sed -i s/recieve/receive/ pumps.md"
FIX_VALVES = "sed -i s/occured/occurred/ valves.md"
DOUBTFUL = "sed -i 's/is serviced/gets its service/' pumps.md"


class Team:
    def __init__(self, box, deliver="branch", config="", settings="push: true\n", url=None):
        self.box, self.count = box, 0
        self.owner = box.wiki(PAGES, config=f"deliver: {deliver}\n{config}")
        self.remote = box.folder / "remote.git"
        self.url = url or str(self.remote)
        self.main = self.owner.git("branch", "--show-current")
        if not url:
            box.call("git", "init", "-q", "--bare", "-b", self.main, self.remote)
        self.owner.git("remote", "add", "origin", self.url)
        self.owner.git("push", "-qu", "origin", self.main)
        box.settings(settings)

    def clone(self):
        self.count += 1
        repo = self.box.folder / f"clone{self.count}"
        self.box.call("git", "clone", "-q", self.url, repo)
        wiki = Wiki(self.box, repo, repo / "docs")
        self.box.groom("init", wiki.root)
        return wiki

    def git(self, *args, **options):
        return self.box.call("git", *args, cwd=self.remote, **options).stdout.rstrip("\n")

    def read(self, path, branch=UPKEEP):
        return self.git("show", f"{branch}:docs/{path}")

    def subjects(self):
        """Of the commits on the upkeep branch, oldest first."""
        if not self.git("branch", "--list", UPKEEP):
            return []
        return self.git("log", "--reverse", "--format=%s", f"{self.main}..{UPKEEP}").splitlines()

    def edit_main(self, path, old, new):
        self.owner.git("pull", "-q", "--ff-only")
        self.owner.write({path: self.owner.read(path).replace(old, new)})
        self.owner.commit()
        self.owner.git("push", "-q")

    def merge(self, *how):
        self.owner.git("pull", "-q", "--ff-only")
        self.owner.git("merge", "-q", *how, f"origin/{UPKEEP}")
        self.owner.commit("Upkeep")
        self.owner.git("push", "-q")

    def refuse_pushes(self, to="refs/"):
        """Returns the hook, whose removal ends it."""
        hook = self.remote / "hooks/update"
        hook.parent.mkdir(exist_ok=True)
        hook.write_text(f'#!/bin/sh\ncase $1 in {to}*) echo "not allowed" >&2; exit 1;; esac\n')
        hook.chmod(0o755)
        return hook


def own_things(wiki):
    """The user's branches, index and files."""
    branches = wiki.git("for-each-ref", "refs/heads", "refs/remotes").splitlines()
    return (
        [line for line in branches if UPKEEP not in line],
        wiki.git("rev-parse", "--symbolic-full-name", "HEAD"),
        wiki.git("ls-files", "--stage"),
        wiki.git("status", "--porcelain"),
        wiki.git("diff"),
    )


def clock(offset):
    """The environment in which a program's clock is that many seconds ahead."""
    [library] = Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1")
    return {
        "LD_PRELOAD": str(library),
        "FAKETIME": f"{offset:+d}",
        "NO_FAKE_STAT": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "ASAN_OPTIONS": "verify_asan_link_order=0",
    }
