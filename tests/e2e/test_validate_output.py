"""What `validate` prints, for people and for CI."""

OLD = {"index.md": "# Index\n\n[a](a.md)\n", "a.md": "# A\n\n[x](old.md)\n"}


def test_a_finding_has_a_file_a_line_and_a_fix(box):
    wiki = box.folder_of({"ops/deploy.md": "# D\n\n[x](rollback.md)\n", "rollback.md": ""})
    assert wiki.groom("validate", status=1).stdout == (
        "ops/deploy.md:3: error: link.dead: 'rollback.md' does not exist\n"
        "  fix: link to '../rollback.md' if that is the one\n"
        "2 pages: 1 error, 0 warnings\n"
    )


def test_validate_writes_nothing_and_starts_no_run(box):
    wiki = box.wiki(OLD)
    box.allow_launching()
    before = wiki.state()
    wiki.groom("validate", status=1)
    box.settle()
    assert (wiki.state(), wiki.runs()) == (before, [])


def test_since_reports_only_new_findings(box):
    wiki = box.wiki(OLD, init=False)
    base = wiki.head()
    wiki.write({"a.md": "# A\n\nMoved down.\n\n[x](old.md)\n"})
    assert wiki.groom("validate", "--since", base).stdout.startswith("2 pages: 0 new errors")
    wiki.write({"index.md": "[a](a.md) [x](committed.md)\n"})
    wiki.commit()
    wiki.write({"a.md": "[x](old.md) [x](old.md) [x](unsaved.md)\n"})
    found = wiki.json("validate", "--since", base, status=1)["findings"]
    assert [item["subject"] for item in found] == ["old.md", "unsaved.md", "committed.md"]


def test_an_old_finding_stays_old_when_its_page_is_renamed(box):
    wiki = box.wiki(OLD, init=False)
    wiki.git("mv", "docs/a.md", "docs/b.md")
    assert wiki.findings("--since", "HEAD") == [
        ("page.orphan", "b.md", "b.md"),
        ("link.dead", "index.md", "a.md"),
    ]


def test_since_a_commit_that_had_no_wiki_reports_everything(box):
    wiki = box.wiki({}, config=None, outside={"x.txt": ""}, init=False)
    wiki.write(OLD)
    assert wiki.findings("--since", "HEAD") == [("link.dead", "a.md", "old.md")]


def test_since_says_why_it_cannot_compare(box):
    assert "nope" in box.wiki(OLD, init=False).groom("validate", "--since", "nope", status=3).stderr
    assert "git" in box.folder_of(OLD).groom("validate", "--since", "HEAD", status=3).stderr


def test_github_annotations_are_escaped_and_count_from_the_repository(box):
    wiki = box.wiki({"a,b.md": "\n[x](50%25%0A::error::x.md)\n"}, init=False)
    annotation, _totals = wiki.groom("validate", "--format", "github", status=1).stdout.splitlines()
    assert annotation.startswith(
        "::error file=docs/a%2Cb.md,line=2,title=link.dead::'50%25%0A::error::x.md' does not exist"
    )


def test_an_unknown_format_is_wrong_usage(box):
    assert "github" in box.folder_of(OLD).groom("validate", "--format", "xml", status=2).stderr
