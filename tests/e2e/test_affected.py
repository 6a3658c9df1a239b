"""`groom check` names the sections that a change to the code may have made wrong."""

import pytest
from support.sandbox import write_files

PAGES = {
    "index.md": "# Home\n\n[a](retries.md) [b](logging.md) [c](install.md) [d](faq.md)\n",
    "retries.md": "# Requests\n\nA request is sent once.\n\n## Trying again\n\n"
    "Set `max_attempts` to retry a failed request. The backoff starts at 5 seconds.\n",
    "logging.md": "# Logging\n\nThe logger writes to stderr. Set `log_level` for more.\n",
    "install.md": "# Install\n\nUnpack the archive and put it on your path.\n",
    "faq.md": "# Questions\n\nAsk on the list.\n",
}
CLIENT = "def send(request, max_attempts=3):\n    backoff = 5\n    return request\n"
CODE = {"src/client.py": CLIENT, "src/colour.py": "RED = 1\n"}
RENAMED = {"src/client.py": CLIENT.replace("max_attempts", "tries")}


@pytest.fixture
def wiki(box):
    return box.wiki(PAGES, config=None, outside=CODE, init=False)


def likely(wiki, *args):
    return [page["path"] for page in wiki.json("check", *args)["affected"] if page["likely"]]


def test_a_change_leads_to_the_section_that_speaks_of_it(wiki):
    write_files(wiki.repo, RENAMED)
    result = wiki.json("check")
    best = result["affected"][0]
    assert result["ok"] and "`max_attempts`" in best["reason"]
    assert (best["path"], best["line"], best["section"]) == ("retries.md", 7, "Trying again")
    assert likely(wiki) == ["retries.md"]
    assert "retries.md:7  Trying again" in wiki.groom("check").stdout


def test_a_change_that_no_page_speaks_of_has_no_likely_page(wiki):
    assert wiki.json("check")["affected"] == []
    write_files(wiki.repo, {"src/colour.py": "RED = 2\n"})
    assert likely(wiki) == []


def test_no_change_makes_a_changelog_wrong(box):
    log = {"CHANGELOG.md": "# Changelog\n\n- `send` takes `max_attempts`.\n"}
    wiki = box.wiki(PAGES | log, config=None, outside=CODE, init=False)
    write_files(wiki.repo, RENAMED)
    assert "CHANGELOG.md" not in [page["path"] for page in wiki.json("check")["affected"]]
    assert likely(wiki) == ["retries.md"]


def test_staged_and_since_choose_the_change(wiki):
    write_files(wiki.repo, RENAMED)
    assert likely(wiki, "--staged") == []
    wiki.git("add", "-A")
    write_files(wiki.repo, CODE)
    assert (likely(wiki, "--staged"), likely(wiki)) == (["retries.md"], [])
    wiki.git("commit", "-qm", "Rename")
    wiki.git("checkout", "--", ".")
    assert (likely(wiki), likely(wiki, "--since", "HEAD~")) == ([], ["retries.md"])
    wiki.groom("check", "--staged", "--since", "HEAD~", status=2)
    assert "nowhere" in wiki.groom("check", "--since", "nowhere", status=3).stderr


def test_since_leaves_out_what_the_other_branch_gained(wiki):
    wiki.git("branch", "topic")
    write_files(wiki.repo, RENAMED)
    wiki.commit("Rename")
    wiki.git("checkout", "-q", "topic")
    assert wiki.json("check", "--since", "main")["affected"] == []


def test_deleted_and_untracked_files_count_and_ignored_ones_do_not(wiki):
    write_files(wiki.repo, {".git/info/exclude": "out/\n", "out/log.py": "log_level = 1\n"})
    assert wiki.json("check")["affected"] == []
    write_files(wiki.repo, {"src/log.py": "log_level = 1\n", "src/blob.bin": b"\0\1"})
    assert wiki.json("check")["affected"][0]["path"] == "logging.md"
    (wiki.repo / "src/client.py").unlink()
    assert "retries.md" in likely(wiki)


def test_a_section_that_the_change_has_edited_is_not_likely(wiki):
    write_files(wiki.repo, RENAMED)
    wiki.write({"retries.md": PAGES["retries.md"].replace("sent once", "sent one time")})
    assert likely(wiki) == ["retries.md"]
    wiki.write({"retries.md": PAGES["retries.md"].replace("Set `", "Set `tries`, once `")})
    assert likely(wiki) == []


def test_history_finds_a_page_that_shares_no_word_with_the_change(wiki):
    for number in (2, 3, 4):
        write_files(wiki.repo, {"src/colour.py": f"RED = {number}\n"})
        wiki.write({"faq.md": PAGES["faq.md"] + "More. " * number})
        wiki.commit("Adjust")
        write_files(wiki.repo, {"src/colour.py": "RED = 9\n"})
        best = wiki.json("check")["affected"][0]
        assert best["path"] == "faq.md"
        assert f"in {number - 1} of the last {number - 1} commit" in best["reason"]
