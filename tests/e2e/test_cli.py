import json
import re
import shlex

import pytest
from support.sandbox import GROOM, PROJECT


def commands(box):
    return re.findall(r"^  ([a-z]+) {2,}[A-Z]", box.groom("--help").stdout, re.MULTILINE)


def test_every_command_has_help_with_examples_that_use_real_options(box):
    helps = {name: box.groom(name, "--help").stdout for name in commands(box)}
    assert len(helps) >= 25
    for name, text in helps.items():
        assert text.startswith(f"Usage: groom {name}")
        assert max(map(len, text.splitlines())) <= 100, name
        examples = text.split("Examples:\n")[1].splitlines()
        assert any(f" {name}" in line for line in examples), name
        for line in examples:
            words = shlex.split(re.sub(r'"\$\((.*)\)"', r"\1", line), comments=True)
            used = next(word for word in words if word in helps)
            for option in (word.split("=")[0] for word in words if word.startswith("--")):
                assert option in helps[used].split("Examples:")[0] or used == "search", words


def test_the_manual_mentions_every_command(box):
    manual = "".join(path.read_text() for path in (PROJECT / "docs").glob("*.md"))
    assert [name for name in commands(box) if f"groom {name}" not in manual] == []


@pytest.mark.parametrize("table", ["policy.c", "settings.c"])
def test_the_manual_and_the_man_page_list_every_config_key(table):
    source = (PROJECT / "src/config" / table).read_text()
    keys = re.findall(r"KEY\((\w+), FIELD_", source)
    assert len(keys) > 15
    for page in ("docs/configuration.md", "docs/man/groom.5"):
        text = (PROJECT / page).read_text()
        assert [key for key in keys if not re.search(rf"\b{key}\b", text)] == [], page


def test_version_and_help_have_their_usual_spellings(box):
    assert re.fullmatch(r"groom \d+\.\d+\.\d+\n", box.groom("--version").stdout)
    assert box.groom("help").stdout == box.groom("-h").stdout == box.groom(status=2).stdout
    assert box.groom("help", "run").stdout == box.groom("run", "-h").stdout


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["serach"], "did you mean 'search'?"),
        (["validate", "--jsno"], "did you mean '--json'?"),
        (["validate", "--json=1"], "takes no value"),
        (["read"], "too few arguments"),
        (["status", "now"], "unexpected argument 'now'"),
        (["run", "lint", "--command"], "needs a value"),
        (["-C", ".", "search", "x", "-n", "many"], "whole number"),
        (["install", "emacs"], "use one of: claude"),
        (["-C"], "name a command"),
    ],
)
def test_wrong_usage_exits_2_and_points_to_the_help(box, args, words):
    done = box.groom(*args, status=2)
    assert words in done.stderr and "--help" in done.stderr
    assert done.stdout == ""


def test_an_error_is_json_too_when_json_was_asked_for(box):
    done = box.groom("-C", "nowhere", "validate", "--json", status=3)
    assert "nowhere" in json.loads(done.stdout)["error"]


def test_output_that_cannot_be_written_is_an_error(box):
    assert "cannot write" in box.call("sh", "-c", "groom --help >/dev/full", status=3).stderr


def test_a_symlink_to_groom_finds_the_other_executable(box):
    (box.folder / "groom").symlink_to(GROOM)
    assert box.call("./groom", "status", "--help").stdout.startswith("Usage: groom status")


def test_the_reading_executable_links_neither_git_nor_the_network(box):
    assert not re.search("libgit2|libcurl|libxml2", box.call("ldd", GROOM).stdout)


def test_the_demo_shows_the_main_job(box):
    shown = box.call(PROJECT / "eval/demo/demo.sh", GROOM).stdout
    steps = ["link.dead", "ops/rollback.md", "committed", "rollbak.md", "rejected", "unchanged"]
    assert re.search(".*".join(map(re.escape, steps)), shown, re.DOTALL | re.IGNORECASE), shown
