"""`deliver: branch`: upkeep goes to one branch on top of the remote's, and touches nothing else."""

import pytest
from support.team import DOUBTFUL, FIX_PUMPS, FIX_VALVES, UPKEEP, Team, own_things

PUMPS, VALVES = "groom lint: update pumps.md", "groom lint: update valves.md"


def delivery(wiki):
    return wiki.json("status")["delivery"]


def test_a_run_goes_to_the_branch_whatever_the_user_is_doing(box):
    team = Team(box)
    wiki = team.clone()
    wiki.git("checkout", "-qb", "feature")
    wiki.write({"pumps.md": "# My own pumps\n"})
    before = own_things(wiki)
    run = wiki.run("lint", FIX_PUMPS)
    assert (run["outcome"], run["branch"]) == ("committed", UPKEEP)
    assert team.subjects() == [PUMPS] and "receive" in team.read("pumps.md")
    assert own_things(wiki) == before
    assert wiki.json("status")["stalls"] == [] and delivery(wiki)["problem"] is None


@pytest.mark.sanitized
def test_a_second_clone_builds_on_it_and_repeats_nothing(box):
    team = Team(box)
    team.clone().run("lint", FIX_PUMPS)
    other = team.clone()
    assert other.run("lint", FIX_PUMPS)["outcome"] == "unchanged"
    other.run("lint", FIX_VALVES)
    assert team.subjects() == [PUMPS, VALVES]


def test_when_the_base_moves_the_branch_follows_and_drops_what_conflicts(box):
    team = Team(box)
    wiki = team.clone()
    wiki.run("lint", FIX_PUMPS)
    wiki.run("lint", FIX_VALVES)
    team.edit_main("pumps.md", "recieve oil", "need grease")
    team.clone().run("lint")
    assert team.subjects() == [VALVES] and "grease" in team.read("pumps.md")
    wiki.run("lint")
    assert team.subjects() == [VALVES]


def test_a_rebuilt_commit_is_gated_again(box):
    team = Team(box)
    wiki = team.clone()
    wiki.run("lint", "printf '\\nSee [Pumps](pumps.md#care).\\n' >>valves.md")
    assert team.subjects() == [VALVES]
    team.edit_main("pumps.md", "## Care", "## Service")
    wiki.run("lint")
    assert team.subjects() == []


@pytest.mark.parametrize("how", ["--squash", "--no-ff", "--ff-only"])
def test_what_was_merged_leaves_the_branch(box, how):
    team = Team(box)
    wiki = team.clone()
    wiki.run("lint", FIX_PUMPS)
    team.merge(how)
    team.edit_main("pumps.md", "receive oil", "receive grease")
    wiki.run("lint", FIX_VALVES)
    assert team.subjects() == [VALVES]
    wiki.git("pull", "-q", "--ff-only")


def test_a_commit_that_a_person_added_is_never_overwritten(box):
    team = Team(box)
    wiki = team.clone()
    wiki.run("lint", FIX_PUMPS)
    person = team.clone()
    person.git("checkout", "-q", UPKEEP)
    assert person.run("lint", FIX_VALVES)["outcome"] == "deferred"
    person.write({"index.md": person.read("index.md") + "\nWelcome.\n"})
    person.commit("Greet")
    person.git("push", "-q")
    team.edit_main("pumps.md", "March", "May")
    wiki.run("lint", FIX_VALVES)
    assert team.subjects() == [PUMPS, "Greet", VALVES]


def test_without_consent_nothing_is_fetched_or_pushed(box):
    team = Team(box, settings="")
    wiki = team.clone()
    refs = team.git("for-each-ref")
    team.remote.rename(box.folder / "away")
    assert wiki.run("lint", FIX_PUMPS)["outcome"] == "committed"
    (box.folder / "away").rename(team.remote)
    assert wiki.run("lint", FIX_VALVES)["outcome"] == "committed"
    assert team.git("for-each-ref") == refs
    assert "push: true" in delivery(wiki)["hint"] and delivery(wiki)["commits"] == 2


def test_a_wiki_cannot_give_consent(box):
    wiki = Team(box, settings="").clone()
    wiki.write({"_meta/config.yaml": "deliver: branch\npush: true\n"})
    assert wiki.run("lint")["outcome"] == "deferred"


@pytest.mark.parametrize("trouble", ["offline", "refused"])
def test_work_that_could_not_be_pushed_waits_here_and_goes_later(box, trouble):
    team = Team(box)
    wiki = team.clone()
    hook = team.refuse_pushes("refs/heads/" if trouble == "refused" else "nothing")
    wiki.git("remote", "set-url", "origin", team.url + ("-gone" if trouble == "offline" else ""))
    assert wiki.run("lint", FIX_PUMPS)["outcome"] == "committed"
    assert team.subjects() == [] and "origin" in wiki.groom("status").stdout
    hook.unlink()
    wiki.git("remote", "set-url", "origin", team.url)
    team.clone().run("lint", FIX_VALVES)
    wiki.run("lint")
    assert team.subjects() == [VALVES, PUMPS] and delivery(wiki)["problem"] is None


def test_a_held_edit_is_accepted_onto_the_branch(box):
    team = Team(box)
    wiki = team.clone()
    before = own_things(wiki)
    run = wiki.run("lint", DOUBTFUL)
    assert run["outcome"] == "held" and team.subjects() == []
    wiki.groom("accept", run["id"])
    assert "gets its service" in team.read("pumps.md") and own_things(wiki) == before


def test_flags_and_notes_travel_and_reads_do_not(box):
    team = Team(box)
    one, other = team.clone(), team.clone()
    one.groom("flag", "pumps.md", "it is serviced in May")
    one.groom("note", "Valves stick in frost")
    one.groom("search", "a private question")
    one.run("lint")
    other.run("lint")
    assert "in May" in other.json("search", "pump")["hits"][0]["stale_reason"]
    assert other.json("search", "valves frost")["notes"]
    assert "private" not in team.git("log", "--all", "-p")
    other.groom("confirm", "pumps.md")
    other.run("lint")
    one.run("lint")
    assert not one.json("search", "pump")["hits"][0]["stale"]


def test_a_dry_run_changes_nothing_anywhere(box):
    team = Team(box)
    wiki = team.clone()
    refs = team.git("for-each-ref"), wiki.git("for-each-ref")
    assert wiki.run("lint", FIX_PUMPS, "--dry-run")["verdict"] == "pass"
    assert (team.git("for-each-ref"), wiki.git("for-each-ref")) == refs


def test_init_recommends_a_mode_to_a_team_and_writes_it(box):
    wiki = box.wiki({"index.md": "# Home\n"}, config="# ours\r\ninterval: 2d\r\n")
    wiki.git("remote", "add", "origin", "../nowhere")
    assert "--deliver" not in box.groom("init", wiki.root).stdout
    wiki.git("commit", "-q", "--allow-empty", "-m", "Hi", "--author", "Other <other@example.org>")
    assert "--deliver pull-request" in box.groom("init", wiki.root).stdout
    assert "push: true" in box.groom("init", wiki.root, "--deliver", "branch").stdout
    assert (wiki.root / "_meta/config.yaml").read_bytes().endswith(b"2d\r\ndeliver: branch\r\n")
    assert wiki.git("status", "--porcelain") == ""
    box.groom("init", wiki.root, "--deliver", "mail", status=2)
