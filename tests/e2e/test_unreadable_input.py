"""What groom cannot read gets one finding that names the cause, and is never edited or compared."""

import json
import os

import pytest
from support.sandbox import GROOM

PRICE = "# Price\n\nA visit costs {}5 at the gate, paid on arrival by every guest.\n"
ODD_NAME = "caf\udce9"


def findings(wiki):
    return wiki.json("validate", status=None)["findings"]


@pytest.mark.parametrize(
    ("encoding", "word"), [("cp1252", "Café"), ("cp1251", "сервер"), ("shift_jis", "日本語")]
)
def test_a_page_in_another_encoding_gets_one_finding(box, encoding, word):
    index = f"# Home\n\n{word} gasket: [a](a.md), [gone](gone.md)\n".encode(encoding)
    wiki = box.folder_of({"index.md": index, "a.md": f"# A\n\n[Up](index.md#{word})\n"})
    [finding] = findings(wiki)
    assert (finding["path"], finding["severity"]) == ("index.md", "error")
    assert "not saved as UTF-8" in finding["message"] and "line 3" in finding["message"]
    assert finding["fix"].startswith("save it as UTF-8")
    assert [hit["path"] for hit in wiki.json("search", "gasket")["hits"]] == ["index.md"]


@pytest.mark.parametrize(
    ("name", "severity"),
    [(f"{ODD_NAME}.md", "error"), (f"{ODD_NAME}/a.md", "error"), (f"{ODD_NAME}.png", "warning")],
)
def test_a_name_in_another_encoding_gets_one_finding(box, name, severity):
    [finding] = findings(box.folder_of({"index.md": "# Home\n", name: "# Menu\n\n[x](gone.md)\n"}))
    assert finding["severity"] == severity
    assert "name is not UTF-8 (caf\\xE9" in finding["message"]


@pytest.mark.parametrize(
    "files",
    [
        {
            "price.md": PRICE.format("€").encode("cp1252"),
            "b.md": PRICE.format("£").encode("cp1252"),
        },
        {"price.md": PRICE.format("$").encode() + b"\n\xe9\n", "price-copy.md": PRICE.format("$")},
        {f"{ODD_NAME}.md": PRICE.format("$"), "caf\udce8.md": PRICE.format("$")},
        {"a.md": b"\xe9 [Price](Price.md)\n", "price.md": PRICE.format("$")},
        {"a.md": "[Menu](cafeteria-café.md)\n", f"cafeteria-{ODD_NAME}.md": "# Menu\n"},
        {"index.md": "# Home\n\n- [A](a.md)\n", "a.md": "# A\n", f"{ODD_NAME}.md": "# Menu\n"},
        {
            "a.md": b"\xe9 [Price](price-copy.md)\n",
            "price.md": PRICE.format("$"),
            "price-copy.md": PRICE.format("$"),
        },
    ],
)
def test_the_built_in_ops_leave_such_pages_and_what_they_need(box, files):
    wiki = box.wiki(files)
    assert [wiki.run(op)["outcome"] for op in ("lint", "prune")] == ["unchanged"] * 2


@pytest.mark.parametrize(
    "command",
    [
        r"printf '# Old\n\n\354\356\346\355\356\n' > old.md",
        r"printf '# Old\n\nConverted.\n' > old.md",
        "rm old.md",
        r"printf '\351\n' >> a.md",
        r"""printf '# New\n' > "$(printf 'caf\351.md')" """,
    ],
)
def test_no_change_to_such_a_page_passes_the_gate(box, command):
    files = {"old.md": "# Old\n\nнужно\n".encode("cp1251"), "a.md": "# A\n"}
    run = box.wiki(files, "severity:\n  page.limit: off\n").run("lint", command)
    assert run["outcome"] == "rejected"
    assert "fence.encoding" in [finding["rule"] for finding in run["findings"]]


def test_such_a_page_vouches_for_no_text(box):
    price = PRICE.format("$")
    wiki = box.wiki({"price.md": price.encode() + b"\n\xe9\n", "price-copy.md": price})
    assert wiki.run("prune", "rm price-copy.md")["outcome"] in ("rejected", "held")


def test_an_op_file_with_a_stray_byte_still_runs(box):
    op = b"---\nversion: 1\ndescription: Tidy\nfixers: [links]\n---\n\nTidy the caf\xe9 pages.\n"
    wiki = box.wiki({"a.md": "# A\n", "_meta/ops/tidy.md": op})
    assert wiki.run("tidy")["outcome"] == "unchanged"


def bound_by_modes(wiki, *args):
    """Runs groom without root's right to read everything."""
    drop = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.getuid() == 0 else []
    return json.loads(
        wiki.box.call(*drop, GROOM, "-C", wiki.root, *args, "--json", status=None).stdout
    )


@pytest.mark.parametrize(("config", "expected"), [("", ["ops"]), ("ignore: [ops]\n", [])])
def test_a_folder_that_cannot_be_read_gets_one_finding(box, config, expected):
    files = {"index.md": "# Home\n\n[A](ops/a.md#top)\n", "ops/a.md": "# A\n\n[x](Index.md)\n"}
    wiki = box.wiki(files, config)
    (wiki.root / "ops").chmod(0)
    found = bound_by_modes(wiki, "validate")["findings"]
    (wiki.root / "ops").chmod(0o755)
    assert [finding["path"] for finding in found] == expected
    assert all("cannot be read: Permission denied" in finding["message"] for finding in found)


def test_no_run_edits_a_folder_that_cannot_be_read(box):
    wiki = box.wiki({"boiler.md": "# Boiler\n", "ops/a.md": "# A\n\n[x](../Boiler.md)\n"})
    state = wiki.state()
    (wiki.root / "ops").chmod(0)
    run = bound_by_modes(wiki, "run", "lint")
    (wiki.root / "ops").chmod(0o755)
    assert run["outcome"] != "committed"
    assert wiki.state() == state
