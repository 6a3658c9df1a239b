"""Delivery by pull request, against a real Gitea with a protected main."""

import json
import socket
import subprocess
import urllib.request

import pytest
from support.sandbox import PROJECT, wait_until
from support.team import FIX_PUMPS, FIX_VALVES, Team, own_things

GITEA = PROJECT / "build/tools/conda/bin/gitea"
SETTINGS = """
RUN_MODE = prod
WORK_PATH = {folder}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = {folder}/gitea.db
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
"""


class Gitea:
    def __init__(self, box):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        folder = box.folder / "gitea"
        folder.mkdir()
        (folder / "app.ini").write_text(SETTINGS.format(folder=folder, port=self.port))
        self.url = f"http://127.0.0.1:{self.port}"
        self.argv = [GITEA, "--config", folder / "app.ini"]
        self.env = {
            "HOME": str(folder),
            "PATH": "/usr/bin:/bin",
            "USER": "git",
            "GITEA_I_AM_BEING_UNSAFE_RUNNING_AS_ROOT": "true",
        }
        self.admin("migrate")
        self.admin(
            "admin",
            "user",
            "create",
            "--username=team",
            "--email=team@example.org",
            "--random-password",
            "--must-change-password=false",
        )
        self.token = self.admin(
            "admin", "user", "generate-access-token", "-u=team", "--raw", "--scopes=all"
        ).split()[-1]

    def admin(self, *args):
        return subprocess.run(
            [*self.argv, *args], env=self.env, check=True, capture_output=True, text=True
        ).stdout

    def __enter__(self):
        self.process = subprocess.Popen([*self.argv, "web"], env=self.env)
        wait_until(lambda: self.works("GET", "version"), "Gitea to start")
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def api(self, method, path, body=None):
        headers = {"Authorization": f"token {self.token}", "Content-Type": "application/json"}
        data = json.dumps(body).encode() if body else None
        request = urllib.request.Request(f"{self.url}/api/v1/{path}", data, headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return json.loads(reply.read() or "null")

    def works(self, *call):
        try:
            self.api(*call)
        except OSError:
            return False
        return True


@pytest.fixture
def gitea(box):
    with Gitea(box) as server:
        yield server


def test_three_clones_share_one_pull_request(box, gitea):
    repo = "repos/team/wiki"
    gitea.api("POST", "user/repos", {"name": "wiki", "default_branch": "main"})
    box.env["GITEA_TOKEN"] = gitea.token
    settings = f"push: true\nforge: gitea\nforge_url: {gitea.url}\nforge_token_env: GITEA_TOKEN\n"
    url = f"http://team:{gitea.token}@127.0.0.1:{gitea.port}/team/wiki.git"
    team = Team(box, "pull-request", "op: lint\n", settings, url)
    gitea.api("POST", f"{repo}/branch_protections", {"rule_name": "main", "enable_push": False})
    team.owner.commit()
    team.owner.git("push", "-q", status=1)

    clones = [team.clone() for _ in range(3)]
    before = list(map(own_things, clones))
    for wiki in clones:
        wiki.groom("search", "pump", env={"GROOM_BACKGROUND": "1", "GROOM_COMMAND": FIX_PUMPS})
    box.settle()
    [pull] = gitea.api("GET", f"{repo}/pulls?state=all")
    assert "pumps.md" in pull["body"] and list(map(own_things, clones)) == before

    wait_until(lambda: gitea.works("POST", f"{repo}/pulls/1/merge", {"Do": "squash"}), "the merge")
    for wiki in clones:
        wiki.git("pull", "-q", "--ff-only")
        assert "receive" in wiki.read("pumps.md")

    clones[0].run("lint", FIX_VALVES)
    gitea.api("PATCH", f"{repo}/pulls/2", {"state": "closed"})
    for wiki in clones:
        assert wiki.run("lint", FIX_VALVES)["outcome"] == "unchanged"
    assert [pull["state"] for pull in gitea.api("GET", f"{repo}/pulls?state=all")] == ["closed"] * 2
