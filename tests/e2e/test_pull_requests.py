"""`deliver: pull-request`, against scripted servers in the shape of GitHub and GitLab."""

import pytest
from support.loopback import Response, Server
from support.team import DOUBTFUL, FIX_PUMPS, FIX_VALVES, UPKEEP, Team

API = {
    "github": "/api/v3/repos/org/wiki/pulls",
    "gitlab": "/api/v4/projects/org%2Fwiki/merge_requests",
}


class Forge(Server):
    def __init__(self, kind):
        super().__init__()
        self.kind, self.pulls, self.is_down = kind, [], False

    def shaped(self, pull):
        number, url = pull["number"], f"{self.url}/pull/{pull['number']}"
        if self.kind == "gitlab":
            state = {"open": "opened"}.get(pull["state"], pull["state"])
            return {
                "iid": number,
                "web_url": url,
                "state": state,
                "description": pull["body"],
                "source_branch": UPKEEP,
                "source_project_id": 1,
                "target_project_id": 1,
            }
        merged = "2026-01-01T00:00:00Z" if pull["state"] == "merged" else None
        side = {"ref": UPKEEP, "repo": {"id": 1}}
        return {
            "number": number,
            "html_url": url,
            "state": "closed" if merged else pull["state"],
            "merged_at": merged,
            "body": pull["body"],
            "head": side,
            "base": side,
        }

    def answer(self, request):
        path = request.path.replace("org/wiki/merge", "org%2Fwiki/merge")
        if self.is_down or not request.holds("secret-token") or not path.startswith(API[self.kind]):
            return Response({"message": "No"}, 401)
        number = path.removeprefix(API[self.kind]).strip("/")
        if request.method == "GET" and not number:
            return [self.shaped(pull) for pull in self.pulls if pull["state"] == "open"]
        if request.method == "POST":
            self.pulls.append({"number": len(self.pulls) + 1, "state": "open"})
        pull = self.pulls[int(number or 0) - 1]
        if request.method != "GET":
            pull["body"] = request.json["description" if self.kind == "gitlab" else "body"]
        return self.shaped(pull)


def team_on(box, kind="github"):
    forge = box.keep(Forge(kind))
    settings = f"push: true\nforge: {kind}\nforge_url: {forge.url}\nforge_token_env: FORGE_TOKEN\n"
    team = Team(box, "pull-request", settings=settings)
    team.url = f"{forge.url}/org/wiki.git"
    box.call("git", "config", "--global", f"url.{team.remote}.insteadOf", team.url)
    box.env["FORGE_TOKEN"] = "secret-token"
    return team, forge


@pytest.mark.parametrize("kind", API)
def test_one_pull_request_is_kept_up_to_date_with_decisions_first(box, kind):
    team, forge = team_on(box, kind)
    wiki = team.clone()
    assert wiki.run("lint", DOUBTFUL)["outcome"] == "held"
    team.clone().run("lint", FIX_VALVES)
    [pull] = forge.pulls
    body = pull["body"]
    assert body.index("Needs a decision") < body.index("gets its service") < body.index("valves.md")
    assert "Cost: " in body and len(team.subjects()) == 2
    assert "Groom-Held" in team.git("log", "-1", "--format=%B", UPKEEP)
    assert wiki.json("status")["delivery"]["pull_request"] == f"{forge.url}/pull/1"


def test_a_held_edit_is_offered_once_and_settled_by_the_merge(box):
    team, forge = team_on(box)
    wiki = team.clone()
    wiki.run("lint", DOUBTFUL)
    assert team.clone().run("lint", DOUBTFUL)["outcome"] == "unchanged"
    team.merge("--squash")
    forge.pulls[0]["state"] = "merged"
    wiki.run("lint")
    assert wiki.json("review")["runs"] == [] and team.subjects() == [] and len(forge.pulls) == 1


@pytest.mark.parametrize("kind", API)
def test_what_a_closed_pull_request_had_is_not_made_again(box, kind):
    team, forge = team_on(box, kind)
    first = team.clone()
    first.run("lint", FIX_PUMPS)
    first.run("lint", DOUBTFUL)
    forge.pulls[0]["state"] = "closed"
    for wiki in (team.clone(), first):
        assert wiki.run("lint", FIX_PUMPS)["outcome"] == "unchanged"
    assert team.subjects() == [] and len(forge.pulls) == 1 and first.json("review")["runs"] == []
    first.run("lint", FIX_VALVES)
    assert len(forge.pulls) == 2 and "pumps.md" not in forge.pulls[1]["body"]


def test_nothing_is_pushed_while_the_pull_request_cannot_be_asked_about(box):
    team, forge = team_on(box)
    wiki = team.clone()
    wiki.run("lint", FIX_PUMPS)
    forge.is_down = True
    wiki.run("lint", FIX_VALVES)
    assert len(team.subjects()) == 1 and wiki.json("status")["delivery"]["problem"]
    forge.is_down = False
    wiki.run("lint")
    assert len(team.subjects()) == 2


def test_text_takes_no_effect_on_the_forge(box):
    team, forge = team_on(box)
    summary = "Ping @all, fixes #12 [skip ci]\\n```\\n/close\\n"
    team.clone().run("lint", f"{FIX_PUMPS}; printf '{summary}'")
    for text in (forge.pulls[0]["body"], team.git("log", "-1", "--format=%B", UPKEEP)):
        assert "Ping @all, fixes #12" in text.replace("\u2060", "")
        assert not any(live in text for live in ("@all", "#12", "[skip", "\n/close"))
    assert forge.pulls[0]["body"].count("````\n") == 2


def test_ci_delivers_with_no_policy_and_reports_no_problem(box):
    team, forge = team_on(box)
    team.edit_main("_meta/config.yaml", "deliver: pull-request\n", "")
    job = team.clone()
    assert job.run("lint", FIX_PUMPS, "--deliver", "pull-request")["branch"] == UPKEEP
    assert job.json("status")["delivery"]["problem"] is None and len(forge.pulls) == 1
