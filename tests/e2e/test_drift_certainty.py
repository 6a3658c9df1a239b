"""A drift finding warns readers only when history leaves the page no other meaning."""

import pytest

CODE = "def fetch_feed(url):\n    return url\n"
GUIDE = "# Feeds\n\nCall `fetch_feed()` for the news.\n"


def project(box, page=GUIDE, code=None):
    files = {"index.md": "# Home\n\n- [Feeds](feeds.md)\n", "feeds.md": page}
    return box.wiki(files, outside={"src/main.py": "pass\n"} | (code or {"src/feeds.py": CODE}))


def commit_on(wiki, day):
    wiki.box.env["GIT_COMMITTER_DATE"] = f"{day}T12:00:00Z"
    wiki.commit()


def findings(wiki):
    return {item["subject"]: item["certain"] for item in wiki.json("drift")["findings"]}


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (GUIDE, {"fetch_feed": True}),
        (GUIDE + "\nFeeds are cached.\n", {"fetch_feed": True}),
        (GUIDE + "\n`fetch_feed()` gibt es nicht mehr.\n", {"fetch_feed": False}),
        ("# Feeds\n\n`fetch_feed()` gibt es nicht mehr.\n", {}),
        ("# Feeds\n\nCall `feed_plugin.fetch_feed()` for the news.\n", {}),
    ],
)
def test_what_the_removing_commit_wrote_is_not_left_behind(box, page, expected):
    wiki = project(box)
    wiki.git("rm", "-q", "src/feeds.py")
    wiki.write({"feeds.md": page})
    wiki.commit()
    assert findings(wiki) == expected


@pytest.mark.parametrize(
    ("year", "revisions", "certain"), [(2020, 12, True), (2022, 3, True), (2022, 12, False)]
)
def test_a_name_that_outlives_years_of_revisions_is_doubted(box, year, revisions, certain):
    page = GUIDE + "\n## Layout\n\nIt is in `src/feeds.py`.\n"
    wiki = project(box, page)
    wiki.git("rm", "-q", "src/feeds.py")
    commit_on(wiki, "2020-01-01")
    for revision in range(revisions):
        wiki.write({"feeds.md": f"{page}\nWe carry {revision} feeds.\n"})
        commit_on(wiki, f"{year}-06-01")
    assert findings(wiki) == {"fetch_feed": certain, "src/feeds.py": True}


@pytest.mark.parametrize(
    ("page", "file"),
    [(GUIDE + f"\n```python\n{CODE}```\n", "src/feeds.py"), (GUIDE, "tests/test_feeds.py")],
    ids=["the page defines it", "only a test had it"],
)
def test_a_name_that_may_be_the_pages_own_is_doubted(box, page, file):
    wiki = project(box, page, {file: CODE})
    wiki.git("rm", "-q", file)
    wiki.commit()
    assert findings(wiki) == {"fetch_feed": False}


def test_a_placeholder_of_a_sample_file_is_no_finding(box):
    sample = {"config/config.example.json": '{"token": "YOUR_TOKEN"}\n'}
    wiki = project(box, "# Feeds\n\nSend `YOUR_TOKEN` with each call.\n", sample)
    wiki.git("rm", "-q", *sample)
    wiki.commit()
    assert findings(wiki) == {}


@pytest.mark.parametrize(
    ("code", "certain"),
    [("struct Args {\n    update_status: bool,\n}\n", True), ("fn update_status() {}\n", False)],
)
def test_a_flag_comes_from_a_field_and_not_from_a_function(box, code, certain):
    wiki = project(box, "# Feeds\n\nPass `--update-status`.\n", {"src/args.rs": code})
    wiki.git("rm", "-q", "src/args.rs")
    wiki.commit()
    assert findings(wiki) == {"--update-status": certain}


@pytest.mark.parametrize(
    ("change", "expected"),
    [(["rm", "cmd/pull.go"], ["feeds pull"]), (["mv", "cmd/pull.go", "cmd/feed_pull.go"], [])],
)
def test_a_command_outlives_the_renaming_of_its_file(box, change, expected):
    code = {"cmd/pull.go": 'package cmd\n\nconst usage = "feeds pull URL"\n'}
    wiki = project(box, "# Feeds\n\nRun `feeds pull` daily.\n", code)
    wiki.git(*change)
    wiki.commit()
    assert list(findings(wiki)) == expected


@pytest.mark.parametrize(
    ("variable", "manifest", "certain"),
    [("NO_COLOR", True, False), ("FEED_KIT_COLOR", True, True), ("NO_COLOR", False, True)],
)
def test_a_library_may_still_read_a_variable(box, variable, manifest, certain):
    code = {"feed_kit/color.py": f'color = environ.get("{variable}")\n', "feed_kit/a.py": "pass\n"}
    code |= {"pyproject.toml": "[project]\n"} if manifest else {}
    wiki = project(box, f"# Feeds\n\nSet `{variable}` for plain text.\n", code)
    wiki.git("rm", "-q", "feed_kit/color.py")
    wiki.commit()
    assert findings(wiki) == {variable: certain}


def test_a_finished_task_is_a_record(box):
    wiki = project(box, "---\nstatus: Done\n---\n" + GUIDE)
    wiki.git("rm", "-q", "src/feeds.py")
    wiki.commit()
    assert findings(wiki) == {}


def test_a_symlink_keeps_an_old_path_alive(box):
    wiki = project(box, "# Feeds\n\nSee `lib/feeds/fetch.py`.\n", {"lib/feeds/fetch.py": CODE})
    wiki.git("mv", "lib/feeds", "src/feeds")
    wiki.commit()
    assert findings(wiki) == {"lib/feeds/fetch.py": True}
    (wiki.repo / "lib").mkdir(exist_ok=True)
    (wiki.repo / "lib/feeds").symlink_to("../src/feeds")
    wiki.commit()
    assert findings(wiki) == {}
