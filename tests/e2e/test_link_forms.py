"""What counts as a link, and where each form leads."""

import unicodedata

import pytest

TARGETS = {
    "ops.md": (
        "# Ops\n\n## Save & Load\n\n## Steps\n\n## Steps\n\n## C++ (v2.0)\n\n## 🚀 Go\n\n"
        "## Über uns\n\n## 备份\n\n## The `run` [step](ops.md)\n\n## Own {#custom}\n\n"
        'Underlined\n---\n\n<a name="old"></a> <span id=new>x</span>\n\nA rule. ^rule-1\n'
    ),
    "guide/README.md": "# Guide\n",
    "guide/two words.md": "# Two words\n",
    "guide/deep/Boiler.md": "# Boiler\n\n## Care: daily\n\n### Valve\n\n## See [[ops|it]]\n",
    "img/a(1).png": "",
    "Bob's.md": "",
    unicodedata.normalize("NFD", "café.md"): "# Café\n",
}

# Each with the part that, when altered, must give a finding.
LIVE = [
    ("[a](ops.md)", "ops"),
    ('[a](ops.md "Title")', "ops"),
    ("[a](\n  ops.md)", "ops"),
    ("[a](./guide/../ops.md?plain=1)", "ops"),
    ("[a][r]\n\n[r]: ops.md", "ops"),
    ("[r]\n\n[R]:\n  <ops.md> 'Title'", "ops"),
    ("![a](img/a(1).png)", "img"),
    ("[![a](img/a%281%29.png)](ops.md)", "img"),
    ("[a](<guide/two words.md>)", "two"),
    ("[a](guide/two%20words.md)", "two"),
    ("[a](café.md)", "caf"),
    ("[a](caf%C3%A9.md#café)", "caf"),
    ('<a href="ops.md#steps">a</a>', "steps"),
    ("<div>\n<IMG SRC='img/a(1).png'>\n</div>", "img/"),
    ("[a](/ops.md)", "ops"),
    ("[a](/docs/ops.md)", "ops"),
    ("[a](../docs/ops.md#steps)", "steps"),
    ("[a](ops#steps)", "steps"),
    ("[a](ops.html#steps)", "ops"),
    ("[a](guide/#guide)", "#guide"),
    ("[a](guide/index.html)", "guide"),
    ("[a](img)", "img"),
    ('[a]({{< ref "ops.md#steps" >}})', "steps"),
    ('<a href="{{% relref "Boiler" %}}">a</a>', "Boiler"),
    ("[a](../src/main.c#L4)", "main"),
    ("[a](../README.md#install)", "install"),
    ("[a](ops.md#save--load)", "save"),
    ("[a](ops.md#Steps-1)", "-1"),
    ("[a](ops.md#c-v20)", "v20"),
    ("[a](ops.md#-go)", "go"),
    ("[a](ops.md#%C3%BCber-uns)", "uns"),
    ("[a](ops.md#备份)", "备份"),
    ("[a](ops.md#the-run-step)", "run"),
    ("[a](ops.md#custom)", "custom"),
    ("[a](ops.md#underlined)", "underlined"),
    ("[a](ops.md#old)", "old"),
    ("[a](ops.md#user-content-new)", "new"),
    ("## Notes\n\n[[1]](#notes)", "#notes"),
    ("[[boiler]]", "boiler"),
    ("[[deep/Boiler.md|the heater]]", "deep"),
    ("[[./guide/two words]]", "two"),
    ("[[guide]]", "guide"),
    ("[[Boiler]](old)", "Boiler"),
    ("[[Boiler|see [1]]]", "Boiler"),
    ("[[Boiler#Care daily#Valve]]", "Valve"),
    ("[[Boiler#See ops it]]", "See"),
    ("[[ops#Save & Load]]", "Save"),
    ("[[ops#save--load]]", "save"),
    ("[[ops#^rule-1]]", "rule"),
    ("![[a(1).png|200]]", "a(1)"),
    ("| a | b |\n|---|---|\n| [[boiler\\|the heater]] | x |", "boiler"),
    ('---\nrelated: ["[[boiler]]"]\n---\n', "boiler"),
    ("---\nup: [[boiler]]\n---\n", "boiler"),
    ("[[heater]]\n\n[heater]: guide/deep/Boiler.md", "deep"),
    ("Text.\n\n[^unused]: See [a](ops.md).", "ops"),
    ('!!! note "Title"\n\n    See [a](ops.md).', "ops"),
    ("<Tabs>\nSee [a](ops.md).\n</Tabs>", "ops"),
    ("| a | b |\n|---|---|\n| x | $$ |\n| [[ops\\|it]] | $$ |", "ops"),
    ("---\nby: '[[Bob''s]]'\n---\n", "Bob"),
    ('---\nat: "[[caf\\xE9]]"\n---\n', "caf"),
    ("It costs $5, see [a](ops.md), or $6.", "ops"),
]

NOT_LINKS = [
    "`[[nowhere]]` and `[a](nowhere.md)`",
    "`[[` opens one and `]]` closes it",
    "```markdown\n[a](nowhere.md) [[nowhere]]\n[r]: nowhere.md\n```\n\n[r]",
    "- item\n\n  ~~~\n  [[nowhere]]\n  ~~~",
    "Text.\n\n    [a](nowhere.md)",
    '<!-- [a](nowhere.md) [[nowhere]] <a href="nowhere.md"> -->',
    "<code>[[nowhere]]</code>",
    "\\[[nowhere]] and \\[a](nowhere.md)",
    "$f[x](y)$ and $$\nx = [[a]]\n$$",
    "[[1]], [[1, 2], [3, 4]] and [[_TOC_]]",
    "[a](https://example.com/x.md) <https://example.com> [a](mailto:a@example.com) [a](//host/x)",
    "[a]({{site.url}}/x.md) [[{{date}}]] [[<% tp.file.title %>]]",
    "[a]() [a](#) [a](#top)",
    "[a](../../../issues/3)",
]


def link_findings(box, texts):
    """Puts each text on a page of its own, and returns each one's findings."""
    pages = {f"p{number}.md": text + "\n" for number, text in enumerate(texts)}
    outside = {"src/main.c": "", "README.md": "# Project\n\n## Install\n"}
    wiki = box.wiki(TARGETS | pages, config="profile: plain\n", outside=outside, init=False)
    found = wiki.json("validate", status=None)["findings"]
    return [[item for item in found if item["path"] == path] for path in pages]


def test_every_form_finds_its_target(box):
    texts = [text for text, _ in LIVE]
    assert dict(zip(texts, link_findings(box, texts), strict=True)) == {text: [] for text in texts}


def test_every_form_is_reported_when_it_is_dead(box):
    texts = [text.replace(part, part + "zz", 1) for text, part in LIVE]
    for text, found in zip(texts, link_findings(box, texts), strict=True):
        assert [(item["rule"][:5], item["severity"]) for item in found] == [("link.", "error")], (
            text
        )
        assert "zz" in found[0]["subject"], text
        assert "zz" in text.split("\n")[found[0]["line"] - 1], text


def test_code_comments_formulas_and_urls_are_not_checked(box):
    found = dict(zip(NOT_LINKS, link_findings(box, NOT_LINKS), strict=True))
    assert found == {text: [] for text in NOT_LINKS}


def test_the_subject_is_the_target_as_written_without_its_label(box):
    text = "# A\n\n[x](no%20file.md#part) [[gone#Part|label]] [x](#none)\n"
    assert set(box.folder_of({"a.md": text}).findings()) == {
        ("link.dead", "a.md", "no%20file.md#part"),
        ("link.dead", "a.md", "gone#Part"),
        ("link.anchor", "a.md", "#none"),
    }


@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_lines_are_exact_in_wrapped_text_and_tables(box, start, newline):
    text = (
        "---\ntitle: A\n---\n> one `two\n>   three` [wrapped\nlabel](l6.md)\\\n[x](l7.md)\n\n"
        "Text\n| a \\| b | c |\n|---|---|\n| [[l12]] | [x](l12.md) |\n\n<p>\n<img src=l15.png>\n"
    )
    wiki = box.folder_of({"a.md": start + text.replace("\n", newline)})
    found = wiki.json("validate", status=1)["findings"]
    assert [(item["line"], item["subject"]) for item in found] == [
        (6, "l6.md"),
        (7, "l7.md"),
        (12, "l12"),
        (12, "l12.md"),
        (15, "l15.png"),
    ]


def test_a_markdown_link_needs_the_right_folder_and_case(box):
    wiki = box.folder_of({"a.md": "[x](setup.md) [x](sub/Setup)\n", "sub/setup.md": ""})
    assert {
        item["subject"]: item["fix"] for item in wiki.json("validate", status=1)["findings"]
    } == {
        "setup.md": "link to 'sub/setup.md' if that is the one",
        "sub/Setup": "link to 'sub/setup' if that is the one",
    }


def test_the_advice_never_points_a_link_at_its_own_page(box):
    (finding,) = box.folder_of({"x.md": "[source](raw/x.md)\n"}).json("validate", status=1)[
        "findings"
    ]
    assert finding["fix"].startswith("create it")


def test_a_wikilink_prefers_the_root_then_its_folder_then_the_shortest_path(box):
    wiki = box.folder_of(
        {
            "one.md": "# Root\n",
            "a/one.md": "# Near\n",
            "a/two.md": "# Near\n",
            "b/two.md": "# Far\n",
            "b/three.md": "# Short\n",
            "a/b/three.md": "# Long\n",
            "a/from.md": "[[one#Root]] [[two#Near]] [[three#Short]] [[one#Near]]\n",
        }
    )
    assert wiki.findings() == [("link.anchor", "a/from.md", "one#Near")]


def test_aliases_titles_and_the_trash_resolve_no_wikilink(box):
    wiki = box.folder_of(
        {
            "a.md": "[[Heater]] [[Hot water]] [[old]]\n",
            "boiler.md": "---\ntitle: Hot water\naliases: [Heater]\n---\n",
            ".trash/old.md": "",
        }
    )
    assert [subject for _, _, subject in wiki.findings()] == ["Heater", "Hot water", "old"]


def test_a_missing_file_beside_the_wiki_is_an_error_only_in_a_repository(box):
    files = {"a.md": "[x](../src/gone.c)\n"}
    (in_git,) = box.wiki(files, init=False).json("validate", status=1)["findings"]
    (copied_out,) = box.folder_of(files).json("validate")["findings"]
    assert (in_git["severity"], copied_out["severity"]) == ("error", "warning")
