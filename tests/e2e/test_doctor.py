"""`groom doctor` says what is wrong with a set-up, and what to do."""

import pytest
from support.loopback import Response
from support.model_rig import API_NAMES, KEY, PAGES, Rig
from support.model_server import call


def checks(wiki, *args, **options):
    return {check["name"]: check for check in wiki.json("doctor", *args, **options)["checks"]}


def test_the_built_in_maintainer_needs_nothing(box):
    found = checks(box.wiki(PAGES))
    assert found["maintainer"]["status"] == "ok"
    assert "it can run lint, notes, prune, repoint;" in found["ops"]["message"]
    assert "GROOM_BACKGROUND" in found["background"]["message"]


def test_it_works_outside_a_wiki(box):
    assert "warning  wiki: " in box.groom("doctor", cwd=box.home).stdout


@pytest.mark.parametrize("api", API_NAMES)
def test_it_tries_the_model_with_one_request(box, api):
    rig = Rig(box, api)
    rig.model.script = [call("list")]
    printed = rig.wiki.groom("doctor").stdout
    assert "called a tool" in printed
    assert "warning  price: unknown for scripted" in printed
    assert KEY not in printed
    checks(rig.wiki, "--offline")
    assert len(rig.model.requests) == 1


def test_it_notices_a_model_that_calls_no_tools_and_a_refused_key(box):
    rig = Rig(box)
    rig.model.script = ["Hello!", Response({"error": {"message": f"{KEY} is wrong"}}, 401)]
    assert "can call tools" in checks(rig.wiki)["request"]["fix"]
    refused = checks(rig.wiki, status=3)["request"]
    assert refused["message"].endswith("401: [key removed] is wrong")
    assert "API key" in refused["fix"]


def test_it_names_what_is_missing_and_the_fix(box):
    rig = Rig(box)
    for settings, cause, fix in [
        ({"maintainer": "antropic"}, "antropic", "anthropic"),
        ({"api_key_env": "MY_KEY"}, "MY_KEY is not set", "export MY_KEY"),
        ({"api_key_env": KEY}, "not the name of a variable", "environment variable"),
        ({"maintainer": "openai", "model": None}, "no model", "--model"),
        ({"base_url": "localhost:11434"}, "not an http", "http://localhost"),
        ({"maintainer": "claude"}, "`claude` is not on PATH", "install Claude Code"),
        ({"maintainer": "codex"}, "`codex` is not on PATH", "install the Codex CLI"),
        ({"maintainer": "command"}, "no command", "--command"),
    ]:
        rig.settings(**settings)
        bare = {"PATH": str(box.home)}
        problem = checks(rig.wiki, "--offline", status=3, env=bare)["maintainer"]
        assert cause in problem["message"]
        assert fix in problem["fix"]
        assert KEY not in str(problem)


def test_it_notices_a_broken_op_and_a_repository_that_cannot_be_published_to(box):
    wiki = box.wiki(PAGES)
    wiki.write({"_meta/ops/tidy.md": "---\ntools: [raed]\n---\nTidy.\n"})
    wiki.commit()
    assert "_meta/ops/tidy.md" in checks(wiki, status=3)["ops"]["message"]
    wiki.git("checkout", "-q", "--detach")
    assert "detached" in checks(wiki, status=3)["wiki"]["message"]
