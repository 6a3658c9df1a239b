"""The built-in lint repairs what has exactly one right answer, and nothing else."""

import pytest
from support.sandbox import page
from support.shared import public_wiki

ROLLBACK = (
    "# Rollback\n\n## Save & Load\n\nUndo a release.\n\n## Step 1\n\nWait.\n\n## Restarting\n"
)


def linted(box, files, path="index.md", **options):
    """The page after lint, which must find nothing more to do the second time."""
    wiki = box.wiki(files, **options)
    assert wiki.run("lint")["outcome"] in ("committed", "unchanged")
    assert wiki.run("lint")["outcome"] == "unchanged"
    return wiki.read(path)


def relinked(box, link, others, path="note.md", **options):
    """What `link` becomes in the page `path`. Every page is already listed."""
    files = dict.fromkeys(others, ROLLBACK) | {path: f"# Note\n\nSee {link} now.\n"}
    index = "".join(f"- [Page](<{name}>)\n" for name in files)
    text = linted(box, files | {"index.md": "# Home\n\n" + index}, path, **options)
    return text.removeprefix("# Note\n\nSee ").removesuffix(" now.\n")


REPAIRS = [
    ("[a](rollback.md)", "[a](ops/rollback.md)"),
    ("[a](./rollback.md#save--load 'Why')", "[a](./ops/rollback.md#save--load 'Why')"),
    ("[a](/old/rollback.md)", "[a](/ops/rollback.md)"),
    ("[a](/docs/rollback.md)", "[a](/docs/ops/rollback.md)"),
    ("[a](rollback)", "[a](ops/rollback)"),
    ("[a](rollback.html)", "[a](ops/rollback.html)"),
    ("[a](../../ops/rollback.md)", "[a](ops/rollback.md)"),
    ("[a](ops/Rollback.md)", "[a](ops/rollback.md)"),
    ("[a](ops/roll_back.md)", "[a](ops/rollback.md)"),
    ("[a](ops/rollbak.md)", "[a](ops/rollback.md)"),
    ("[a](ops/rollbcak.md#Save-Load)", "[a](ops/rollback.md#save--load)"),
    ("[a](ops/rollback.md#step1)", "[a](ops/rollback.md#step-1)"),
    ("[a](boiler%20room.md)", "[a](plant/boiler%20room.md)"),
    ("[a](<boiler room.md>)", "[a](<plant/boiler room.md>)"),
    ("[a](boiler-room.md)", "[a](plant/boiler%20room.md)"),
    ("[a](privacy/README.md)", "[a](law/privacy/README.md)"),
    ("[a](privacy/)", "[a](law/privacy/)"),
    ('<a href="rollback.md">a</a>', '<a href="ops/rollback.md">a</a>'),
    ('[a]({{< ref "old/rollback.md" >}})', '[a]({{< ref "ops/rollback.md" >}})'),
    ("![a](chart.png)", "![a](images/chart.png)"),
    ("[[rollbak]]", "[[rollback]]"),
    ("[[Boiler-Room#Save & Load|the plant]]", "[[boiler room#Save & Load|the plant]]"),
    ("[[rollbak]] %% [[rollbak]] %%", "[[rollback]] %% [[rollbak]] %%"),
    ("[[old/rollback]]", "[[ops/rollback]]"),
    ("[[rollback#Restartng]]", "[[rollback#Restarting]]"),
    ("[a][r]\n\n[r]: rollback.md\n\nIt", "[a][r]\n\n[r]: ops/rollback.md\n\nIt"),
]


def test_each_dead_link_is_repaired_in_its_own_form(box):
    targets = ["ops/rollback.md", "plant/boiler room.md", "law/privacy/README.md"]
    notes = {f"n{i}.md": f"See {link} now.\n" for i, (link, _) in enumerate(REPAIRS)}
    wiki = box.wiki(dict.fromkeys(targets, ROLLBACK) | notes | {"images/chart.png": ""})
    assert wiki.run("lint")["outcome"] == "committed"
    assert [wiki.read(name) for name in notes] == [f"See {new} now.\n" for _, new in REPAIRS]
    assert [subject for _, _, subject in wiki.findings()] == ["rollbak"]


@pytest.mark.parametrize(
    ("link", "others", "path"),
    [
        ("[a](setup.md)", ["a/setup.md", "b/setup.md"], "note.md"),
        ("[a](raw/x.md)", [], "x.md"),
        ("[a](old/rollback.md)", [], "rollback.md"),
        ("[a](raw/paper.md)", ["summaries/paper.md"], "note.md"),
        ("[a](release-2.md)", ["release-3.md"], "note.md"),
        ("[a](release-1-2.md)", ["release-12.md"], "note.md"),
        ("[a](rollback.md#step-2)", ["rollback.md"], "note.md"),
        ("[a](rollback.md#gone)", ["ops/rollback.md"], "note.md"),
        ("[a](v1/api.md)", ["v2/api.md"], "note.md"),
        ("[a](api.md)", ["v2/api.md"], "v1/note.md"),
        ("[a](guide.md)", ["guide.md"], "zh/note.md"),
        ("[a](2023/plan.md)", ["2024/plan.md"], "note.md"),
        ("[a](c.md)", ["red/a.md", "red/b.md", "blue/a.md", "blue/b.md", "blue/c.md"], "red/n.md"),
        ("[a](billing/README.md)", ["auth/README.md"], "note.md"),
        ("[a](billing/overview.md)", ["auth/overview.md"], "note.md"),
        ("[a](../other-project/setup.md)", ["setup.md"], "note.md"),
        ("[a](layouts/login.html)", ["auth/login.md"], "note.md"),
        ("[a](/ops/)", ["site/ops/index.md"], "site/note.md"),
        ("[a](#note_1).\n\n# Note\n\nGo", [], "note.md"),
        ("[a](servor.md)", ["server.md", "servos.md"], "note.md"),
        ("[a](plan-a.md)", ["plan-b.md"], "note.md"),
        ("[[cat]]", ["car.md"], "note.md"),
        ("[[mouse]]", ["house.md"], "note.md"),
        ("[[contrast]]", ["contract.md"], "note.md"),
        ("[Contrast](contrast.md)", ["contract.md"], "note.md"),
        ("[[asymmetric]]", ["symmetric.md"], "note.md"),
        ("[[C++]]", ["c.md"], "note.md"),
        ("[[Martina]]", ["Martin.md"], "note.md"),
        ("[[Christia]]", ["Christian.md"], "note.md"),
        ("[[transformers]]", ["transformer.md"], "note.md"),
        ("[[Louis XVIII]]", ["Louis XVII.md"], "note.md"),
        ("[[compliment]], a **compliment**", ["complement.md"], "note.md"),
        ("[[concepts/attention]]", ["sources/attention.md"], "note.md"),
        ("[[sources/attention]]", ["concepts/attention.md"], "note.md"),
        ("[[apollo/tasks]]", ["gemini/tasks.md"], "note.md"),
        ('row[["rollback"]] and [[<rollback>]]', ["rollback.md"], "note.md"),
        ("[[compliment]], a compliment", ["complement.md"], "note.md"),
        ("[[数据备份方案]]", ["数据备件方案.md"], "note.md"),
        ("`[a](rollbak.md)`", ["rollback.md"], "note.md"),
    ],
)
def test_a_link_with_no_sure_target_is_left(box, link, others, path):
    assert relinked(box, link, others, path) == link


def test_a_link_is_repaired_within_its_own_tree(box):
    others = ["v1/guides/api.md", "v2/guides/api.md"]
    assert relinked(box, "[a](api.md)", others, "v2/note.md") == "[a](guides/api.md)"


def test_a_link_that_is_dead_on_purpose_is_left(box):
    config = "allow_dead: [rollback.md]\n"
    link = "[a](rollback.md)"
    assert relinked(box, link, ["ops/rollback.md"], config=config) == link


def test_renames_in_git_are_followed_from_both_ends(box):
    wiki = box.wiki(
        {
            "index.md": "# Home\n\n[a](chapter-1.md#step-1), [[chapter-1|b]], [c](tips.md)\n",
            "chapter-1.md": ROLLBACK,
            "tips.md": "# Tips\n\nRead [this](one/setup.md) and [that](two/setup.md) first.\n",
            "one/setup.md": "# One\n",
            "two/setup.md": "# Two\n",
        }
    )
    wiki.git("mv", "docs/chapter-1.md", "docs/one/undoing.md")
    wiki.git("mv", "docs/tips.md", "docs/two/hints.md")
    wiki.commit()
    assert wiki.run("lint")["outcome"] == "committed"
    assert "[a](one/undoing.md#step-1), [[undoing|b]], [c](two/hints.md)" in wiki.read("index.md")
    assert "[this](../one/setup.md) and [that](setup.md)" in wiki.read("two/hints.md")


@pytest.mark.parametrize(
    ("link", "files", "config"),
    [
        ("[[Old plan]]", {".trash/old-plan.md": ROLLBACK}, ""),
        ("[a](plan.md)", {"drafts/plan.md": ROLLBACK}, "ignore: [drafts/]\n"),
        ("![a](trip/image%201.png)", {"work/image 1.png": "x"}, ""),
        ("[[Reactr]]", {"reactor.md": "", "tool.md": "---\naliases: [Reactr]\n---\n"}, ""),
    ],
)
def test_a_file_that_only_has_a_like_name_is_no_target(box, link, files, config):
    assert linted(box, files | {"note.md": link}, "note.md", config=config) == link


@pytest.mark.parametrize("ignored", ["", "Wood Stove.md\n"])
def test_a_link_to_a_page_that_git_does_not_hold_is_left(box, ignored):
    wiki = box.wiki({"a.md": "[[Wood Stove]]\n", "wood-stove.md": ROLLBACK, ".gitignore": ignored})
    wiki.write({"Wood Stove.md": "Mine.\n"})
    assert wiki.run("lint")["outcome"] == "unchanged"


def test_two_notes_from_one_template_are_not_a_rename(box):
    form = "".join(f"## Question {n}\n\nWrite what comes to mind on {n}.\n\n" for n in range(9))
    notes = {f"{name}.md": form + f"Met {name}.\n" for name in ("Ada", "Bo", "Cy", "Di")}
    wiki = box.wiki(notes | {"note.md": "[[Ada]] and [[Bo]]\n"})
    wiki.git("mv", "docs/Bo.md", "docs/Boris.md")
    wiki.git("rm", "docs/Ada.md")
    wiki.write({"Eve.md": form + "Met Eve.\n"})
    wiki.commit()
    assert wiki.git("show", "--format=", "--summary").count("rename") == 2
    wiki.run("lint")
    assert wiki.read("note.md") == "[[Ada]] and [[Boris|Bo]]\n"


@pytest.mark.parametrize(
    ("gone", "text", "target"),
    [
        ("east/setup.md", "# Setup\n\nOpen the east valve.\n", "east/setup.md"),
        ("west/setups.md", "# Setups\n\nWe have three.\n", "west/setups.md"),
        ("east/setup.md", ROLLBACK, "west/setup.md"),
    ],
)
def test_a_deleted_page_is_replaced_only_by_one_that_has_its_text(box, gone, text, target):
    wiki = box.wiki({"note.md": f"[a]({gone})\n", gone: text, "west/setup.md": ROLLBACK})
    wiki.git("rm", f"docs/{gone}")
    wiki.commit()
    wiki.run("lint")
    assert wiki.read("note.md") == f"[a]({target})\n"


def test_validate_names_the_target_that_lint_would_pick(box):
    text = "[a](../ops/rollbak.md#step-1) [[Roll Back]] [[rollbook]]\n"
    wiki = box.folder_of({"services/a.md": text, "ops/rollback.md": ROLLBACK})
    found = wiki.json("validate", status=1)["findings"]
    assert {item["subject"]: item["fix"].split(" if ")[0].split(",")[0] for item in found} == {
        "../ops/rollbak.md#step-1": "link to '../ops/rollback.md#step-1'",
        "Roll Back": "link to 'rollback'",
        "rollbook": "create it",
    }


def test_a_fix_keeps_line_ends_and_the_byte_order_mark(box):
    index = "\ufeff# Home\r\n\r\n- [Undo](rollbak.md)\r\n"
    files = {"index.md": index, "rollback.md": ROLLBACK, "lost.md": "# Lost\n"}
    assert linted(box, files) == index.replace("rollbak", "rollback") + "- [Lost](lost.md)\r\n"


def test_pages_that_are_not_grooms_to_edit_stay_as_they_are(box):
    dead = "[a](/rollbak.md)\n"
    kept = {
        "raw/source.md": dead,
        "AGENTS.md": dead,
        "locked.md": "---\nlocked: true\n---\n" + dead,
        "log.md": dead,
        "frozen/a.md": dead,
        "busy.md": dead,
    }
    files = kept | {"free.md": dead, "rollback.md": ROLLBACK}
    wiki = box.wiki(files, "read_only: [frozen/]\nappend_only: [log.md]\n")
    wiki.write({"busy.md": dead + "More.\n"})
    assert wiki.run("lint")["changed"] == ["free.md"]


def test_one_fix_that_the_gate_refuses_does_not_sink_the_others(box):
    canary = '{"canaries": [{"page": "a.md", "pattern": "rollbak", "fact": "The link"}]}'
    dead = "[a](rollbak.md)\n"
    files = {"a.md": dead, "b.md": dead, "rollback.md": ROLLBACK, "_meta/canaries.json": canary}
    run = box.wiki(files).run("lint")
    assert (run["outcome"], run["changed"]) == ("committed", ["b.md"])


def test_an_orphan_joins_the_list_of_its_folder(box):
    index = "# Home\n\n## Ops\n\n* [A](ops/a.md)\n  goes on\n\n## Law\n\n* [B](law/b.md)\n"
    files = {
        "index.md": index,
        "ops/a.md": "# A\n",
        "law/b.md": "# B\n",
        "ops/c.md": "# C [draft] *\n\nSee [d](d.md).\n",
        "ops/d.md": "# D\n",
        "my e.md": "# E\n",
        "secret.md": "---\ndraft: true\n---\n# Not yet\n",
    }
    expected = index.replace("on\n", "on\n* [C \\[draft\\] \\*](ops/c.md)\n")
    assert linted(box, files) == expected + "\n## Other pages\n\n* [E](my%20e.md)\n"


def test_an_orphan_stays_out_of_a_list_about_another_folder(box):
    index = "# Home\n\n## People\n\n- [[ada]]\n"
    files = {"index.md": index, "people/ada.md": "# Ada\n", "tools/saw.md": "# Saw\n"}
    assert linted(box, files) == index + "\n## Other pages\n\n- [[saw]]\n"


def test_orphans_are_listed_as_the_index_lists_pages(box):
    files = {"index.md": "# Home\n\n- [[a]]", "a.md": "# A\n", "b.md": "[[c]]\n", "c.md": "[[b]]\n"}
    assert linted(box, files) == "# Home\n\n- [[a]]\n- [[b]]\n"


def test_later_orphans_share_one_heading(box):
    wiki = box.wiki({"index.md": "# Home\n", "a.md": "# A\n"})
    wiki.run("lint")
    wiki.write({"b.md": "# B\n"})
    wiki.commit()
    wiki.run("lint")
    assert wiki.read("index.md").endswith("Home\n\n## Other pages\n\n- [A](a.md)\n- [B](b.md)\n")


def test_an_index_that_ends_inside_a_fence_is_left(box):
    index = "# Home\n\n```markdown\n# Example\n"
    assert linted(box, {"index.md": index, "a.md": "# A\n"}) == index


def test_a_page_that_ends_in_a_markdown_block_is_left(box):
    text = "# Home\n\n```markdown\n---\ntitle: a: b\n---\n[a](rollbak.md)\n```\n"
    assert linted(box, {"index.md": text}) == text


def test_code_lists_a_new_page_in_a_long_index(box):
    pages = {f"p{i}.md": f"# P{i}\n" for i in range(2000)}
    index = "# Home\n\n" + "".join(f"- [P{i}](p{i}.md)\n" for i in range(2000))
    wiki = box.wiki(pages | {"index.md": index})
    run = wiki.run("iterate", "printf '# Valves\\n\\nSee [P7](p7.md).\\n' >valves.md")
    assert run["outcome"] == "committed", run["findings"]
    assert wiki.read("index.md") == index + "- [Valves](valves.md)\n"


def with_schema(box, text):
    index = page("Home", "[a](ops/pump.md), [b](sources.md), [c](glossary.md)\n")
    files = {"index.md": index, "sources.md": page("Sources"), "glossary.md": page("Glossary")}
    wiki = box.wiki(files | {"ops/pump.md": text}, "profile: groom\n")
    wiki.run("lint")
    assert wiki.run("lint")["outcome"] == "unchanged"
    return wiki


def test_missing_frontmatter_is_derived_but_confidence_is_not_invented(box):
    body = "# Pumps: care\r\n\r\nThe pump needs oil. Add it weekly.\r\n"
    wiki = with_schema(box, "\ufeff" + body)
    day = wiki.git("log", "-1", "--format=%cs", "HEAD~1")
    assert wiki.read("ops/pump.md") == (
        '\ufeff---\r\ntitle: "Pumps: care"\r\nsummary: The pump needs oil.\r\ntags: [ops]\r\n'
        f"updated: {day}\r\n---\r\n\r\n{body}"
    )
    assert wiki.findings() == [("frontmatter.missing", "ops/pump.md", "confidence")]


def test_an_empty_key_is_filled_where_it_stands(box):
    wiki = with_schema(box, page("Pump", summary="", description="Pump care"))
    assert wiki.read("ops/pump.md") == page("Pump", summary="Pump care", description="Pump care")


@pytest.mark.parametrize(
    "text",
    [
        "---\ntitle: Pump\n\n# Pump\n\nThe pump needs oil.\n",
        "\n---\ntitle: Pump\n---\n\nThe pump needs oil.\n",
        "+++\ntitle = 'Pump'\n+++\n\nThe pump needs oil.\n",
        "---\ntitle: Pump\ntags: [a, b\n---\n\nThe pump needs oil.\n",
        "---\ntitle: Pumps: a guide\n---\n\nOnce readable, it would lack a confidence.\n",
    ],
)
def test_no_page_gets_a_second_block(box, text):
    assert with_schema(box, text).read("ops/pump.md") == text


def test_values_that_break_the_yaml_are_quoted(box):
    text = "---\ntitle: Valves: a guide\nrelated: [[a]]\nyear: 1.10\n---\n\nText.\n"
    files = {"index.md": text, "a.md": "# A\n", "b.md": "# B\n"}
    assert linted(box, files) == (
        '---\ntitle: "Valves: a guide"\nrelated: [[a]]\nyear: 1.10\n---\n\nText.\n'
    )


def test_an_orphan_with_a_namesake_is_listed_by_its_path(box):
    files = dict.fromkeys(["pump.md", "hall/valves.md", "yard/valves.md"], "Text.\n")
    index = "- [[pump]]\n- [[yard/valves]]\n"
    assert "- [[hall/valves]]\n" in linted(box, files | {"index.md": index + "- [[pump]]\n"})


@pytest.mark.parametrize(
    ("dead", "live"),
    [
        ("[a](hall/valves.md)", "[b](yard/valves.md)"),
        ("[a](yard/valvess.md)", "[b](yard/valves.md)"),
        ("[[hall/valves]]", "[[yard/valves]]"),
    ],
)
def test_two_entries_of_the_index_are_two_pages(box, dead, live):
    note = f"See {dead}.\n"
    files = {"yard/valves.md": "Text.\n", "note.md": note}
    wiki = box.wiki(files | {"index.md": f"- {dead}\n  - {live}\n- [[note]]\n"})
    assert wiki.run("lint")["outcome"] == "unchanged"
    wiki.write({"index.md": f"- {live}\n- [[note]], after {dead}\n"})
    wiki.git("commit", "-am", "Drop the entry")
    assert wiki.run("lint")["changed"] == ["index.md", "note.md"]


def test_a_link_follows_when_both_of_its_ends_were_moved(box):
    note = "# Note\n\nBefore a release, read [the steps](chapter-1.md) with care.\n"
    wiki = box.wiki({"note.md": note, "chapter-1.md": ROLLBACK, "ops/keep.md": "Text.\n"})
    wiki.git("mv", wiki.root / "note.md", wiki.root / "ops/advice.md")
    wiki.git("mv", wiki.root / "chapter-1.md", wiki.root / "ops/undoing.md")
    wiki.git("commit", "-m", "Sort the pages")
    wiki.run("lint")
    assert wiki.read("ops/advice.md") == note.replace("chapter-1.md", "undoing.md")


def test_a_placeholder_is_not_quoted(box):
    text = "---\ntitle: <% tp.file.title %>: notes\n---\n"
    assert linted(box, {"index.md": text}) == text


def test_a_search_of_playbook_repairs_the_moved_link_in_the_background(box):
    wiki = public_wiki(box, "playbook")
    box.groom("init", "docs", cwd=wiki.repo)
    before = wiki.head()
    box.allow_launching()
    box.groom("search", "privacy", cwd=wiki.repo)
    box.settle()
    words = ["--word-diff=porcelain", r"--word-diff-regex=\]\([^ ]*|[^ ]"]
    diff = wiki.git("diff", "-U0", *words, before, "HEAD", "--", "*.md").splitlines()
    changes = [line for line in diff if line[:1] in "+-" and line[:3] not in ("+++", "---")]
    assert "+](../../non-functional-requirements/privacy/README.md)" in changes
    assert all(line[1:].startswith("](") for line in changes)
    assert wiki.git("status", "--porcelain") == ""
