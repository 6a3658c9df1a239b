"""Each kind of repository either works, or is refused with the cause before the op starts."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest
from support.faults import MOVE_PAGE, MOVED, PAGES, pages_on_disk, status
from support.sandbox import Wiki, write_files

SPACE_OUT = "sed -i 1G notes.md"
SPACED = "# Notes\n\n\nThe boiler is tested each spring.\n"


@pytest.fixture
def wiki(box):
    return box.wiki(PAGES, outside={"src/main.c": "int main;\n"})


def commits(wiki, command=MOVE_PAGE):
    before = status(wiki)
    run = wiki.run("lint", command)
    assert run["outcome"] == "committed", run
    assert run["commit"] == wiki.head()
    assert status(wiki) == before
    assert wiki.git("diff-index", "--name-only", "HEAD", "--", wiki.root) == ""
    wiki.git("fsck", "--strict")


def is_refused(wiki, *causes):
    started = wiki.box.folder / "tmp/started"
    done = wiki.groom("run", "lint", "--command", f"touch {started}; {SPACE_OUT}", status=3)
    assert all(cause in done.stdout + done.stderr for cause in causes), done
    assert "running the command" not in done.stderr and not started.exists()
    assert wiki.read("notes.md") == PAGES["notes.md"]


def clone(wiki, *options):
    folder = wiki.box.folder / "clone"
    wiki.git("config", "uploadpack.allowFilter", "true")
    wiki.git("clone", "-q", *options, wiki.repo.as_uri(), folder)
    return Wiki(wiki.box, folder, folder / "docs")


SET_UPS = {
    "packed refs and objects": "git gc -q",
    "index version 4": "git update-index --index-version 4",
    "many files": "git config feature.manyFiles true && rm .git/index && git reset -q",
    "split index": "git config core.splitIndex true && git update-index --split-index",
    "cone sparse checkout": "git sparse-checkout set --cone docs",
    "sparse index": "git sparse-checkout set --cone --sparse-index docs",
    "intent to add": "touch new.txt && git add -N new.txt",
    "branch in a folder": "git switch -qc team/wiki && git pack-refs --all",
    "no reflogs": "git config core.logAllRefUpdates false && rm -r .git/logs",
    "separate git directory": "git init -q --separate-git-dir ../elsewhere.git",
    "precious objects": "git config core.repositoryFormatVersion 1"
    " && git config extensions.preciousObjects true",
    "a filter on other files": "echo '*.png filter=lfs' > .gitattributes",
    "an ignored journal": "echo '*.json' > .gitignore",
}


@pytest.mark.parametrize("kind", SET_UPS)
def test_a_change_is_published_and_staged_work_kept(box, wiki, kind):
    box.call("sh", "-c", SET_UPS[kind], cwd=wiki.repo)
    write_files(wiki.repo, {"staged.txt": "mine\n"})
    wiki.git("add", "staged.txt")
    flags = wiki.git("ls-files", "-t", "src")
    commits(wiki)
    assert pages_on_disk(wiki) == MOVED
    assert wiki.git("ls-files", "-t", "src") == flags
    assert "A  staged.txt" in status(wiki)


def test_an_index_without_a_checksum(wiki):
    index = wiki.repo / ".git/index"
    index.write_bytes(index.read_bytes()[:-20] + bytes(20))  # what index.skipHash writes
    commits(wiki)


@pytest.mark.parametrize("options", [["--depth=1"], ["--filter=blob:none"], ["--shared"]])
def test_shallow_and_partial_clones(wiki, options):
    if "--depth=1" in options:  # libgit2 1.5 leaks when a merge base lies past the clone's end
        wiki.box.env["ASAN_OPTIONS"] += ":detect_leaks=0"
    wiki.git("mv", "docs/notes.md", "docs/remarks.md")
    wiki.commit()
    wiki.write({"remarks.md": PAGES["notes.md"] + "\nSee [valves](valves.md#valve).\n"})
    wiki.commit()
    copy = clone(wiki, *options)
    assert copy.run("lint")["outcome"] in ("committed", "unchanged")
    commits(copy)


def test_a_linked_work_tree_publishes_to_its_own_branch(box, wiki):
    before = wiki.state()
    wiki.git("worktree", "add", "-q", box.folder / "linked")
    linked = Wiki(box, box.folder / "linked", box.folder / "linked/docs")
    commits(linked)
    assert wiki.state() == before
    assert linked.git("reflog", "-1", "--format=%H") == linked.head()


def test_a_work_tree_on_another_file_system(box, wiki):
    devices = [Path(path) for path in ("/dev/shm", "/var/tmp") if os.access(path, os.W_OK)]
    other = [path for path in devices if path.stat().st_dev != box.folder.stat().st_dev]
    if not other:
        pytest.skip("needs a second file system")
    with tempfile.TemporaryDirectory(dir=other[0]) as folder:
        wiki.git("worktree", "add", "-q", folder)
        linked = Wiki(box, Path(folder), Path(folder) / "docs")
        commits(linked)
        assert pages_on_disk(linked) == MOVED


def test_a_wiki_that_is_a_submodule(box, wiki):
    outer = box.wiki({"index.md": "# Outer\n"}, name="outer")
    outer.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", wiki.repo, "inner")
    commits(Wiki(box, outer.repo / "inner", outer.repo / "inner/docs"))


def test_pages_outside_a_sparse_checkout_are_committed_but_not_written(wiki):
    wiki.git("sparse-checkout", "set", "--cone", "docs/_meta")
    commits(wiki, "cd plant && mv pumps.md pump.md && sed -i s,pumps.md,pump.md, ../*.md")
    assert not (wiki.root / "plant").exists()
    assert wiki.git("ls-files", "-t", "docs/plant") == "S docs/plant/pump.md"


def test_settings_of_one_work_tree_count(wiki):
    wiki.git("config", "extensions.worktreeConfig", "true")
    wiki.git("config", "--worktree", "user.name", "Only Here")
    wiki.git("config", "--worktree", "core.autocrlf", "true")
    commits(wiki)
    assert wiki.git("log", "-1", "--format=%an") == "Only Here"
    assert "\r\n" in wiki.read("machines/pumps.md")


def test_a_shared_repository_stays_writable_for_the_group(wiki):
    wiki.git("config", "core.sharedRepository", "group")
    git_dir = wiki.repo / ".git"
    old = set(git_dir.glob("objects/*"))
    commits(wiki)
    written = [
        *set(git_dir.glob("objects/*")) - old,
        git_dir / "refs/heads/main",
        git_dir / "index",
    ]
    assert all(path.stat().st_mode & 0o060 == 0o060 for path in written)


@pytest.mark.skipif(os.geteuid() != 0, reason="needs to give files to another user")
def test_another_users_repository_needs_safe_directory(box, wiki):
    box.call("chown", "-R", "12345", wiki.repo)
    is_refused(wiki, "belongs to another user", "safe.directory")
    box.call("git", "config", "--global", "safe.directory", "*")
    commits(wiki, SPACE_OUT)
    assert (wiki.root / "notes.md").stat().st_uid == 12345


def test_variables_inherited_from_a_hook_of_another_repository_are_ignored(box, wiki):
    other = box.wiki(PAGES, name="other")
    wiki.git("update-index", "--split-index")
    before = other.state()
    hook = {"GIT_DIR": str(other.repo / ".git"), "GIT_INDEX_FILE": str(other.repo / ".git/index")}
    assert wiki.run("lint", SPACE_OUT, env=hook)["commit"] == wiki.head()
    assert other.state() == before and status(wiki) == []


LINE_END_RULES = {
    "autocrlf": "git config core.autocrlf true",
    "autocrlf with safecrlf": "git config core.autocrlf true && git config core.safecrlf warn",
    "input": "git config core.autocrlf input",
    "eol=crlf": "echo '*.md text eol=crlf' > .git/info/attributes",
    "text=auto": "echo '* text=auto' > .git/info/attributes",
}


@pytest.mark.parametrize("on_disk", ["\n", "\r\n"])
@pytest.mark.parametrize("rule", LINE_END_RULES)
def test_a_page_keeps_its_line_ends_and_git_stores_lf(box, wiki, rule, on_disk):
    box.call("sh", "-c", LINE_END_RULES[rule], cwd=wiki.repo)
    wiki.write({"notes.md": PAGES["notes.md"].replace("\n", on_disk)})
    wiki.git("add", "docs")
    commits(wiki, SPACE_OUT)
    assert wiki.read("notes.md") == SPACED.replace("\n", on_disk)
    assert wiki.git("cat-file", "-s", "HEAD:docs/notes.md") == str(len(SPACED))


def test_crlf_that_was_committed_stays_under_autocrlf(box):
    wiki = box.wiki(PAGES | {"notes.md": PAGES["notes.md"].replace("\n", "\r\n")})
    wiki.git("config", "core.autocrlf", "true")
    commits(wiki, r"sed -i '1s/$/\n\r/' notes.md")
    assert wiki.read("notes.md") == SPACED.replace("\n", "\r\n")
    assert wiki.git("show", "--numstat", "--format=", "docs/notes.md") == "1\t0\tdocs/notes.md"


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_a_page_keeps_its_mode(wiki, mode):
    (wiki.root / "notes.md").chmod(mode)
    wiki.commit()
    commits(wiki, SPACE_OUT)
    assert (wiki.root / "notes.md").stat().st_mode & 0o777 == mode
    assert "mode change" not in wiki.git("show", "--summary")


@pytest.mark.parametrize("ignore_case", ["true", "false"])
def test_a_rename_that_changes_only_letter_case(wiki, ignore_case):
    wiki.git("config", "core.ignoreCase", ignore_case)
    commits(wiki, "mv notes.md Notes.md && sed -i s/notes.md/Notes.md/ index.md")
    assert wiki.git("ls-files", "docs/?otes.md") == "docs/Notes.md"
    assert [path.name for path in wiki.root.glob("?otes.md")] == ["Notes.md"]


@pytest.mark.parametrize("ignored", [False, True])
def test_a_file_where_the_change_adds_one_is_never_overwritten(wiki, ignored):
    write_files(wiki.repo, {".git/info/exclude": "machines/\n" * ignored})
    wiki.write({"machines/pumps.md": "# Mine\n"})
    before = wiki.state()
    assert wiki.run("lint", MOVE_PAGE)["outcome"] != "committed"
    assert wiki.state() == before


def test_an_edit_that_git_was_told_to_overlook_is_never_overwritten(wiki):
    wiki.git("update-index", "--assume-unchanged", "docs/notes.md")
    wiki.write({"notes.md": "# Mine\n"})
    assert wiki.run("lint", SPACE_OUT)["outcome"] != "committed"
    assert wiki.read("notes.md") == "# Mine\n"


def test_nothing_is_written_through_a_symlink_in_a_folders_place(box, wiki):
    (box.folder / "elsewhere").mkdir()
    (wiki.root / "machines").symlink_to(box.folder / "elsewhere")
    assert wiki.run("lint", MOVE_PAGE)["outcome"] != "committed"
    assert list((box.folder / "elsewhere").iterdir()) == []


def test_the_op_sees_the_commit_and_not_the_work_tree(wiki):
    wiki.write({"valves.md": PAGES["valves.md"].upper()})
    (wiki.root / "plant/pumps.md").unlink()
    summary = wiki.run("lint", "cat valves.md plant/pumps.md")["summary"]
    assert summary == (PAGES["valves.md"] + PAGES["plant/pumps.md"]).strip()


@pytest.mark.parametrize(
    ("place", "rule"),
    [
        (".gitattributes", "*.md filter=git-crypt"),
        ("docs/plant/.gitattributes", "pumps.md filter=lfs"),
        (".git/info/attributes", "*.json filter=lfs"),
        (".gitattributes", "*.md working-tree-encoding=UTF-8"),
    ],
)
def test_filtered_pages_are_refused(wiki, place, rule):
    write_files(wiki.repo, {place: rule + "\n"})
    wiki.commit()
    is_refused(wiki, rule.split()[1], ".gitattributes")


def test_a_sha256_repository_is_refused(box, wiki):
    shutil.rmtree(wiki.repo / ".git")
    wiki.git("init", "-q", "--object-format=sha256")
    wiki.commit()
    is_refused(wiki, "SHA-256")
    assert "SHA-256" in box.groom("init", wiki.root, status=3).stderr
    assert wiki.json("search", "boiler")["hits"]


def test_a_reftable_repository_is_refused(wiki):
    with open(wiki.repo / ".git/config", "a") as config:
        config.write("[core]\nrepositoryformatversion = 1\n[extensions]\nrefStorage = reftable\n")
    is_refused(wiki, "reftable", "git refs migrate")


CONFLICT = (
    "git switch -qc side && echo a > src/main.c && git commit -qam Side && "
    "git switch -q main && echo b > src/main.c && git commit -qam Main && ! git "
)
STATES = {
    "a merge is under way": CONFLICT + "merge side",
    "a rebase is under way": CONFLICT + "rebase side",
    "a cherry-pick is under way": CONFLICT + "cherry-pick side",
    "a bisection is under way": "git bisect start",
    "HEAD is detached": "git switch -q --detach",
    "index.lock": "touch .git/index.lock",
    "no commits": "rm -rf .git && git init -q",
    "not in a git repository": "rm -rf .git",
}


@pytest.mark.parametrize("cause", STATES)
def test_a_state_in_which_nothing_can_be_committed_is_refused(box, wiki, cause):
    box.call("sh", "-c", STATES[cause], cwd=wiki.repo)
    is_refused(wiki, cause)


@pytest.mark.parametrize(
    ("path", "text", "holds"),
    [
        ("README.md", "Read [the notes](docs/notes.md#top).", True),
        ("src/main.c", "/* See ../docs/notes.md. */", True),
        ("site.yml", "nav:\n  - Notes: notes.md\n", True),
        ("sidebars.js", "module.exports = ['notes'];", True),
        ("src/main.c", "// https://example.com/acme/blob/main/docs/notes.md", True),
        ("README.md", "Take notes. See old-notes.md and src/notes.md.", False),
    ],
)
def test_a_rename_is_held_while_a_tracked_file_names_the_page(wiki, path, text, holds):
    write_files(wiki.repo, {path: text})
    wiki.commit()
    run = wiki.run("lint", "mv notes.md remarks.md && sed -i s/notes.md/remarks.md/ index.md")
    assert run["outcome"] == ("held" if holds else "committed")


def test_a_rename_is_held_while_an_uncommitted_page_links_to_the_page(wiki):
    wiki.write({"draft.md": "# Draft\n\nAs in [[Notes]].\n"})
    run = wiki.run("lint", "mv notes.md remarks.md && sed -i s/notes.md/remarks.md/ index.md")
    assert run["outcome"] == "held" and "draft.md" in str(run)


def test_prune_keeps_just_the_copies_that_a_tracked_file_names(box):
    text = "# Pumps\n\nThe pump runs at 40 bar. It is serviced in March.\n"
    named = ["pumps (old).md", "(draft) pumps.md", "pumps copy.md"]
    readme = "See docs/pumps (old).md, docs/(draft) pumps.md and [it](docs/pumps%20copy.md).\n"
    pages = dict.fromkeys([*named, "pumps-copy.md"], text)
    pages |= {"pumps.md": text + "\nIt is painted red.\n", "index.md": "[Pumps](pumps.md)\n"}
    wiki = box.wiki(pages, outside={"README.md": readme})
    assert wiki.run("prune")["changed"] == ["pumps-copy.md"]


def test_pages_that_share_a_name_are_told_apart(box):
    text = "# Pumps\n\nThe pump runs at 40 bar. It is serviced in March.\n"
    pages = {"index.md": "[Pumps](pumps.md)\n", "pumps.md": text, "a/index.md": text}
    remove = "rm a/index.md"
    code = "items[index]; // docs/index.md, https://example.org/docs/b/index.md\n"
    wiki = box.wiki(pages, outside={"main.js": code + "// https://example.org/docs/a/index.md\n"})
    assert wiki.run("prune", remove)["standing"] == "mentioned"
    (wiki.repo / "main.js").write_text(code)
    wiki.groom("accept", wiki.runs()[0]["id"])
    assert not (wiki.root / "a").exists()
