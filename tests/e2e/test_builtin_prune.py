"""The built-in prune removes a page only when another says all that it does."""

import pytest
from support.sandbox import page

INTRO = "The boiler heats both halls. It runs at 3 bar and must not go above 90 degrees.\n\n"
SERVICE = "## Service\n\nDrain the tank every 6 months. Replace the anode after 2 years.\n\n"
FAULTS = "## Faults\n\n| Code | Cause |\n|---|---|\n| E1 | No flame |\n| E2 | Low water |\n"
FULL = page("Boiler", INTRO + SERVICE + FAULTS)
INDEX = "# Home\n\n- [Boiler](boiler.md)\n- [Old boiler page](extra.md)\n"


def prune(box, extra, files=None, **options):
    files = {"index.md": INDEX, "boiler.md": FULL, "extra.md": extra} | (files or {})
    wiki = box.wiki(files, **options)
    return wiki, wiki.run("prune")


def cut_twice(text, size, joint):
    head, body = text.split("\n---\n", 1)
    return f"{head}\n---\n{body[:size]}{joint}{body[:size]}"


@pytest.mark.parametrize(
    "extra",
    [
        FULL,
        page("Boiler", INTRO + SERVICE),
        page("Boiler (copy)", INTRO, updated="2025-01-01", tags="[old]"),
        page("Boiler", INTRO, summary="Jottings on the heating."),
        page("Boiler", INTRO + SERVICE).replace("\n", "\r\n"),
        "# Boiler\n\n" + INTRO.replace(" at ", "\nat "),
        INTRO,
        page("Boiler", INTRO + "## Service\n\nDrain the tank every 6 months. Replace the an"),
        cut_twice(FULL, 150, "\n"),
        cut_twice(FULL, 150, ""),
        FULL[:260] + "\n" + FULL[:260],
    ],
)
def test_a_page_that_adds_nothing_is_removed_with_its_entry(box, extra):
    name = "boiler-copy.md" if extra == INTRO else "extra.md"
    index = INDEX.replace("extra.md", name) + "\nStart with [the boiler](boiler.md).\n"
    wiki = box.wiki({"index.md": index, "boiler.md": FULL, name: extra})
    assert wiki.run("prune")["outcome"] == "committed"
    assert not (wiki.root / name).exists()
    assert wiki.read("boiler.md") == FULL
    assert wiki.read("index.md") == index.replace(f"- [Old boiler page]({name})\n", "")
    assert wiki.run("prune")["outcome"] == "unchanged"


@pytest.mark.parametrize(
    "extra",
    [
        page("Boiler", INTRO.replace("3 bar", "4 bar")),
        page("Boiler", INTRO.replace("must not", "must")),
        page("Boiler", INTRO + "Ring the caretaker first.\n"),
        page("Boiler", INTRO + FAULTS.replace("Low water", "Low gas")),
        page("Boiler", INTRO + SERVICE.replace("## Service", "## Faults")),
        page("Chiller", INTRO + SERVICE),
        page("Boiler notes", INTRO),
        page("Service", SERVICE.removeprefix("## Service\n\n")),
        page("Boiler 2", INTRO + SERVICE),
        page("Boiler", INTRO, owner="Facilities"),
        page("Boiler", INTRO, confidence="contested"),
        page("Boiler", INTRO, summary="Scrapped in 2019."),
        page("Boiler", INTRO, locked="true"),
        page("Boiler", INTRO.replace("boiler", "[boiler](https://example.com/b)")),
        page("Boiler", INTRO, date="2026-02-03"),
        page("Boiler", INTRO + "[manual]: https://example.com/b.pdf\n"),
        page("Boiler"),
    ],
)
def test_a_page_that_differs_in_anything_stays(box, extra):
    assert prune(box, extra)[1]["outcome"] == "unchanged"


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("- Port: 80\n", "- Port: 8080\n"),
        ("It needs version 2\n", "It needs version 2.5\n"),
        ("| a | b |\n|-|-|\n| E2 | Low |\n", "| a | b |\n|-|-|\n| E2 | Low gas |\n"),
        ("```\na:\n  b: 1\n```\n", "```\na:\nb: 1\n```\n"),
        ("```\nrm -r build\n```\n", "```\nrm -r build/tmp\n```\n"),
    ],
)
def test_a_shorter_value_is_not_a_cut_off_tail(box, short, long):
    files = {"a.md": page("Boiler", INTRO + short), "b.md": page("Boiler", INTRO + long)}
    assert box.wiki(files).run("prune")["outcome"] == "unchanged"


def test_pages_whose_values_stand_under_swapped_lead_ins_both_stay(box):
    rules = "# Pets\n\nThese are allowed:\n\n- Small {}\n\nThese are forbidden:\n\n- Small {}\n"
    files = {"a.md": rules.format("cats", "dogs"), "b.md": rules.format("dogs", "cats")}
    assert box.wiki(files).run("prune")["outcome"] == "unchanged"


@pytest.mark.parametrize(
    "paths",
    [
        ["v1/boiler.md", "v2/boiler.md"],
        ["en/boiler.md", "pt-BR/boiler.md"],
        ["boiler.md", "fr/boiler.md"],
        ["boiler.md", "boiler.de.md"],
        ["site1/boiler.md", "site2/boiler.md"],
        ["east/boiler.md", "west/boiler.md", "east/pump.md", "west/pump.md"],
        ["2026-01-05.md", "2026-01-12.md"],
        ["boiler.md", "raw/boiler.md"],
        ["boiler.md", "boiler-v2.md"],
        ["boiler.md", "boiler-1.2.md"],
        ["boiler.md", "boiler-2026-01-05.md"],
        ["boiler.md", "2026-01-05.md"],
        ["boiler.md", "week3.md"],
        ["boiler-3.md", "boiler-4.md"],
        ["boiler-alice.md", "boiler-bob.md"],
        ["sites/east/boiler.md", "sites/west/boiler.md"],
        ["east/notes.md", "west/notes.md"],
    ],
)
def test_parallel_pages_are_not_duplicates(box, paths):
    files = {path: FULL if "pump" not in path else "# Pump\n\nIt hums.\n" for path in paths}
    assert box.wiki(files).run("prune")["outcome"] == "unchanged"


@pytest.mark.parametrize("profile", ["plain", "obsidian"])
@pytest.mark.parametrize(
    ("stays", "copy"),
    [
        ("boiler.md", "note3.md"),
        ("boiler.md", "boiler-dup1.md"),
        ("boiler.md", "boiler2.md"),
        ("boiler.md", "Untitled 1.md"),
        ("01-boiler.md", "note3.md"),
        ("boiler-v2.md", "boiler-v2-copy12.md"),
        ("boiler-b52.md", "extra7.md"),
        ("ops/boiler.md", "inbox/boiler.md"),
    ],
)
def test_a_number_that_only_counts_copies_keeps_none(box, profile, stays, copy):
    wiki = box.wiki({stays: FULL, copy: FULL}, f"profile: {profile}\n")
    assert wiki.run("prune")["changed"] == [copy]


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("", ["Alice", "Bob"]),
        ("# Person\n\n", ["Alice", "Bob"]),
        ("# Meeting\n\n", ["Meeting with Alice", "Meeting with Bob", "Meeting"]),
    ],
)
def test_notes_of_a_vault_that_only_share_their_template_stay(box, title, names):
    wiki = box.wiki({f"{name}.md": title + INTRO for name in names}, "profile: obsidian\n")
    assert set(wiki.run("prune")["changed"]) <= {"Meeting.md"}


def test_a_wikilink_that_follows_still_reads_the_same(box):
    text = "Book a [[Service]].\n\n| Job | When |\n|---|---|\n| [[Service]] | May |\n"
    wiki = box.wiki({"Boiler.md": FULL, "Service.md": "# Boiler\n\n" + SERVICE, "Plan.md": text})
    assert wiki.run("prune")["outcome"] == "committed"
    assert wiki.read("Plan.md") == (
        "Book a [[Boiler|Service]].\n\n| Job | When |\n|---|---|\n| [[Boiler\\|Service]] | May |\n"
    )


def test_inbound_links_follow_in_their_own_form_and_keep_their_anchors(box):
    links = "[a](../extra.md#service), [[extra|b]], [c](/extra.md#boiler-copy) and [d][r].\n\n"
    notes = {"sub/note.md": links + "[r]: ../extra.md\n"}
    wiki, run = prune(box, page("Boiler copy", INTRO + SERVICE), notes)
    assert run["outcome"] == "committed"
    assert wiki.read("sub/note.md") == (
        "[a](../boiler.md#service), [[boiler|b]], [c](/boiler.md) and [d][r].\n\n"
        "[r]: ../boiler.md\n"
    )


@pytest.mark.parametrize(
    ("files", "outside"),
    [
        ({"note.md": "[a](extra.md#drain)\n"}, {}),
        ({"note.md": "![[extra]]\n"}, {}),
        ({"note.md": "---\nlocked: true\n---\n[a](extra.md)\n"}, {}),
        ({}, {"README.md": "See [this](docs/extra.md).\n"}),
        ({}, {".obsidian/app.json": "{}", "Diary/Monday.md": "See [[Extra]].\n"}),
        ({".gitignore": "private/\n", "private/a.md": "[[extra]]\n", "b.md": "[[boiler]]\n"}, {}),
    ],
)
def test_a_page_that_something_needs_stays_while_other_copies_go(box, files, outside):
    extra = page("Boiler", INTRO)
    _, run = prune(box, extra, files | {"spare.md": page("Boiler", SERVICE)}, outside=outside)
    assert (run["outcome"], run["changed"]) == ("committed", ["spare.md"])


def test_a_stray_carriage_return_costs_the_index_no_other_line(box):
    index = "# Home\r\r- [Old](extra.md)\n- [Boiler](boiler.md)\n- Keep this\n- And this\n"
    wiki, _ = prune(box, page("Boiler", INTRO), {"index.md": index})
    assert wiki.read("index.md") in (index, index.replace("extra.md", "boiler.md"))


def test_the_entry_page_stays(box):
    wiki = box.wiki({"index.md": page("Boiler", INTRO), "boiler.md": FULL})
    assert wiki.run("prune")["outcome"] == "unchanged"


def test_of_many_copies_exactly_the_fullest_stays(box):
    copies = {"a.md": page("Boiler", INTRO), "b.md": page("Boiler", INTRO + SERVICE)}
    wiki = box.wiki(copies | {"boiler.md": FULL, "boiler-copy.md": FULL, "boiler (2).md": FULL})
    assert wiki.run("prune")["outcome"] == "committed"
    assert [path.name for path in wiki.root.glob("*.md")] == ["boiler.md"]


def test_rewrites_under_a_like_name_or_title_are_offered_and_not_removed(box):
    form = "# {0}\n\n## Meaning\n\n" + INTRO + "## Impact\n\n" + INTRO + SERVICE
    wiki = box.wiki(
        {
            "auto-gpt.md": "# Auto-GPT\n\nAn agent that plans its own tasks.\n",
            "autogpt.md": "# The AutoGPT project\n\nIt was released in 2023.\n",
            "a.md": "# Retry policies\n\nWe try three times.\n",
            "b.md": "# Policies for retry\n\nGive up after a minute.\n",
            "gpt-3.md": "# GPT-3\n\nA model.\n",
            "gpt-4.md": "# GPT-4\n\nAnother model.\n",
            "v1/api.md": "# API\n\nOld.\n",
            "v2/api.md": "# API\n\nNew.\n",
            "hot.md": form.format("Too hot"),
            "cold.md": form.format("Too cold"),
        }
    )
    items = wiki.json("agenda", "--offline")["items"]
    assert {item["path"] for item in items if item["op"] == "prune"} == {"autogpt.md", "b.md"}
    assert wiki.run("prune")["outcome"] == "unchanged"


@pytest.mark.parametrize("more", ["", "\nAsk the caretaker.\n"])
@pytest.mark.parametrize("titles", [("Pump", "Pump room"), ("Gas to oil", "Oil to gas")])
def test_stock_text_under_like_titles_is_about_two_things(box, titles, more):
    stock = "This part is maintained by the supplier and is not to be opened by staff.\n"
    names = [title.lower().replace(" ", "-") + ".md" for title in titles]
    files = {names[0]: f"# {titles[0]}\n\n{stock}", names[1]: f"# {titles[1]}\n\n{stock}{more}"}
    assert box.wiki(files).run("prune")["outcome"] == "unchanged"
