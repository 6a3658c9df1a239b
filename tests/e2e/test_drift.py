"""Pages that the code has left behind are marked and refreshed, with nothing declared."""

import pytest
from support.loopback import Server
from support.opinions import Opinion

CLIENT = "RETRY_LIMIT = 3\n\n\ndef connect(url):\n    return open_socket(url, RETRY_LIMIT)\n"
GUIDE = """# Client

## Connecting

Pass `RETRY_LIMIT` to `connect` to try more often.

## Building

Run `scripts/build_all.sh` first. It is teh only step.
"""


def project(box, pages=None, **options):
    code = {"src/client.py": CLIENT, "scripts/build_all.sh": "#!/bin/sh\nmake everything\n"}
    files = {"index.md": "# Home\n\n- [Client](client.md)\n", "client.md": GUIDE}
    return box.wiki(files | (pages or {}), outside=code, **options)


def change_code(wiki, text, message="Change the client"):
    (wiki.repo / "src/client.py").write_text(text)
    wiki.commit(message)


def rename_option(wiki):
    change_code(wiki, CLIENT.replace("RETRY_LIMIT", "MAX_ATTEMPTS"), "Rename the option")


def edit(wiki, old, new, path="client.md"):
    wiki.write({path: wiki.read(path).replace(old, new)})
    wiki.commit()


def work(wiki, op="refresh"):
    return [item for item in wiki.json("agenda", "--offline")["items"] if item["op"] == op]


def warning(wiki, query="connect"):
    return wiki.json("search", query)["hits"][0].get("stale_reason")


def test_a_lost_name_is_found_with_its_commit_and_its_successor(box):
    wiki = project(box)
    assert wiki.json("drift")["findings"] == []
    rename_option(wiki)
    [finding] = wiki.json("drift")["findings"]
    assert (finding["rule"], finding["path"], finding["line"]) == ("code.gone", "client.md", 5)
    assert (finding["subject"], finding["replacement"]) == ("RETRY_LIMIT", "MAX_ATTEMPTS")
    assert finding["certain"] and finding["removed_by"] == wiki.git("rev-parse", "HEAD")


@pytest.mark.parametrize(
    "pages",
    [
        {"client.md": "# Client\n\nThe `RETRY_LIMIT` option was removed in May.\n"},
        {"client.md": "# Client\n", "changelog.md": "# Changelog\n\n- Add `RETRY_LIMIT`.\n"},
    ],
)
def test_history_is_no_finding(box, pages):
    wiki = project(box, pages)
    rename_option(wiki)
    assert wiki.json("drift")["findings"] == []


def test_a_dismissed_finding_stays_away(box):
    wiki = project(box)
    rename_option(wiki)
    wiki.groom("drift", "--dismiss", "RETRY_LIMIT")
    wiki.commit()
    assert wiki.json("drift")["findings"] == []
    work(wiki)
    assert warning(wiki) is None


def test_a_shallow_clone_says_that_it_sees_less(box):
    wiki = project(box)
    rename_option(wiki)
    clone = box.folder / "shallow"
    box.call("git", "clone", "-q", "--depth=1", f"file://{wiki.repo}", clone)
    result = box.groom("drift", "-C", clone / wiki.root.name)
    assert "shallow" in result.stdout + result.stderr


def test_a_read_after_a_commit_updates_the_marks_for_free(box):
    wiki = project(box)
    box.env["GROOM_BACKGROUND"] = "1"
    wiki.groom("trigger")
    box.settle()
    rename_option(wiki)
    before, runs = wiki.state(), wiki.runs()
    assert not wiki.json("trigger")["started"]
    box.settle()
    assert "RETRY_LIMIT" in warning(wiki)
    assert (wiki.state(), wiki.runs()) == (before, runs)


def test_a_refresh_gets_the_change_and_its_correction_clears_the_mark(box):
    other = "# Tuning\n\nRaise `RETRY_LIMIT` when `connect` fails often.\n"
    wiki = project(box, {"tuning.md": other})
    rename_option(wiki)
    assert {item["path"] for item in work(wiki)} == {"client.md", "tuning.md"}
    prompt = box.folder / "prompt"
    command = f"cat >{prompt}; sed -i s/RETRY_LIMIT/MAX_ATTEMPTS/ client.md"
    run = wiki.run("refresh", command, *Opinion(box).args)
    assert run["outcome"] == "committed", run
    told = prompt.read_text()
    assert "+MAX_ATTEMPTS = 3" in told and "Rename the option" in told
    assert "Other pages that use it: tuning.md:3" in told
    assert "On the same subject, tuning.md" in told
    assert [item["path"] for item in work(wiki)] == ["tuning.md"]
    assert warning(wiki, "building step") is None and warning(wiki, "tuning")


def test_a_commit_sends_refresh_to_the_section_that_it_bears_on_once(box):
    filler = {f"p{n}.md": f"# Topic {n}\n\nSomething else entirely.\n" for n in range(20)}
    wiki = project(box, filler)
    change_code(wiki, CLIENT.replace("RETRY_LIMIT = 3", "RETRY_LIMIT = 0"), "Stop retrying")
    [item] = work(wiki)
    assert item["path"] == "client.md" and "Stop retrying" in item["reason"]
    assert warning(wiki) is None
    assert wiki.run("refresh", "true")["confirmed"] == ["client.md"]
    assert work(wiki) == []


def test_a_moved_path_is_proposed_and_waits_for_a_person(box):
    wiki = project(box)
    wiki.git("mv", "scripts/build_all.sh", "scripts/build_every.sh")
    wiki.commit()
    run = wiki.run("auto")
    assert run["outcome"] == "held" and wiki.read("client.md") == GUIDE
    wiki.groom("accept", run["id"])
    assert wiki.read("client.md") == GUIDE.replace("build_all", "build_every")


def flagged(box):
    wiki = project(box)
    wiki.groom("flag", "client.md", "RETRY_LIMIT does not make connect try more often")
    return wiki


def sourced(box):
    wiki = project(box, {"client.md": "---\nsources: [../src/client.py]\n---\n" + GUIDE})
    change_code(wiki, CLIENT.replace("= 3", "= 5"))
    return wiki


@pytest.mark.parametrize("marked", [flagged, sourced])
@pytest.mark.parametrize(
    "settle",
    [
        lambda wiki: edit(wiki, "try more often", "set the number of tries"),
        lambda wiki: (
            wiki.write({"client.md": "---\nupdated: 2026-01-02\n---\n" + GUIDE}) or wiki.commit()
        ),
        lambda wiki: wiki.groom("confirm", "client"),
    ],
    ids=["section", "updated", "confirm"],
)
def test_a_mark_outlasts_an_edit_elsewhere_on_its_page(box, marked, settle):
    wiki = marked(box)
    assert work(wiki) and warning(wiki)
    edit(wiki, "teh", "the")
    assert warning(wiki) and work(wiki) and warning(wiki)
    settle(wiki)
    assert warning(wiki) is None
    work(wiki)
    assert warning(wiki) is None


def test_confirm_silences_even_what_is_certain(box):
    wiki = project(box)
    rename_option(wiki)
    wiki.run("refresh", "true")
    assert work(wiki) and warning(wiki)
    assert wiki.json("confirm", "client.md")["confirmed"] == ["client.md"]
    assert work(wiki) == [] and warning(wiki) is None
    assert wiki.read("client.md") == GUIDE


def test_a_change_to_a_source_that_the_page_does_not_speak_of_ranks_last(box):
    cited = "---\nsources: [../src/client.py]\n---\n"
    pages = {"a.md": cited + "# Colours\n\nBlue.\n", "z.md": cited + "# Z\n\nIt tries 3 times.\n"}
    wiki = project(box, pages | {"client.md": "# Client\n\n[gone](gone.md)\n"})
    change_code(wiki, CLIENT.replace("= 3", "= 5"))
    items = wiki.json("agenda", "--offline")["items"]
    paths = [item["path"] for item in items if not item["waits"]]
    assert (paths[0], paths[-1]) == ("z.md", "a.md") and "client.md" in paths


@pytest.mark.parametrize(("setting", "dead"), [("all", 1), ("sources", 0), ("off", 0)])
def test_an_address_in_the_text_is_dead_only_when_it_is_gone_twice(box, setting, dead):
    web = box.keep(Server({"/here": "Still here."}))
    box.settings(f"fetch_private: true\ncheck_urls: {setting}\n")
    wiki = box.wiki({"index.md": f"# Home\n\n[A]({web.url}/here) and [B]({web.url}/gone#top).\n"})
    assert wiki.json("agenda")["items"] == []
    assert len(wiki.json("agenda")["items"]) == dead
    assert bool(web.requests) == (setting == "all")


def test_a_readers_own_file_in_an_example_and_an_old_version_warn_nobody(box):
    text = "# Use\n\nSince `v1.2.3`:\n\n```sh\ntool --file ./test/setup.js\n```\n"
    code = {"test/setup.js": "init()\n", "test/a.js": "a()\n", "src/v.py": 'VERSION = "v1.2.3"\n'}
    wiki = box.wiki({"index.md": text}, outside=code)
    (wiki.repo / "test/setup.js").unlink()
    (wiki.repo / "src/v.py").write_text('VERSION = "v1.2.4"\n')
    wiki.commit()
    found = wiki.json("drift")["findings"]
    assert not any(item["certain"] or item["subject"] == "v1.2.3" for item in found)


def test_each_loss_in_a_long_history_has_its_own_commit(box):
    names = [f"handle_job_{number}" for number in range(140)]
    code = {f"src/{name}.py": f"def {name}(job):\n    return job\n" for name in names}
    code["src/bulk.py"] = "pass\n" * 60_000  # more than is read ahead for one commit
    page = "# Jobs\n\n" + "".join(f"Call `{name}()`.\n" for name in names)
    wiki = box.wiki({"index.md": page}, outside=code)
    (wiki.repo / "src/bulk.py").unlink()
    for name in names:
        (wiki.repo / f"src/{name}.py").unlink()
        wiki.git("commit", "-qam", name)
    findings = wiki.json("drift")["findings"]
    assert [(item["subject"], item["commit_subject"]) for item in findings] == [
        (name, name) for name in names
    ]
