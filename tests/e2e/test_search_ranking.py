"""What a query finds, and in which order."""

import random
import unicodedata

import pytest
from support.sandbox import page
from support.searching import evaluate, found, hits
from support.shared import unpack

FILLER = "The crew meets on Monday and walks through the week's plans together.\n"


def test_a_plain_question_finds_the_page_and_its_section(box):
    deploy = (
        "Ship on weekdays.\n\n## Canary\n\nWait.\n\n## Undoing\n\nFirst.\n\nRoll back releases.\n"
    )
    wiki = box.folder_of(
        {
            "ops/deploy.md": page("Deploying", deploy),
            "faq.md": page("Questions", "How do we do what we do? Why, and when?\n"),
        }
    )
    [hit] = hits(wiki, "How", "do", "we", "roll", "back", "a", "release?")
    assert hit.pop("score") > 0
    assert hit == {
        "path": "ops/deploy.md",
        "title": "Deploying",
        "section": "Undoing",
        "line": 21,
        "snippet": "Roll back releases.",
        "summary": "About Deploying.",
        "updated": "2026-01-05",
        "confidence": "established",
        "stale": False,
    }


@pytest.mark.parametrize(
    ("query", "written", "decoy"),
    [
        ("4.2.17", "4.2.17", "4 gears, 2 boxes, 17 bolts"),
        ("4.2.17", "v4.2.17.", "4 2 17 and 4.2.170 and 4.2.17.1"),
        ("v4.2.17", "4.2.17", "v4 2 17"),
        ("@acme/gear-box", "`@acme/gear-box`", "acme gear box, acme/gear-box"),
        ("--no-cache", "--no-cache", "no cache, no-cache, --no-cache-dir"),
        ("--no-cache", r"\-\-no\-cache", "no cache"),
        ("--force", "(--force)", "force"),
        ("etc/gear.conf", "/etc/gear.conf", "etc gear conf"),
        ("etc/gear.conf", "[this](../etc/gear.conf)", "etc gear conf"),
        ("don't", "don\u2019t", "Don T"),
        ("max_retries", "MAX_RETRIES", "max retries, max_retry"),
        ("readFile", "readFile()", "read file"),
        ("C++", "C++", "C and C#"),
        ("C#", "C#", "C and C++"),
        (".env", ".env", "env"),
        ("std::move", "std::move", "std move"),
    ],
)
def test_the_page_with_the_literal_text_is_first(box, query, written, decoy):
    wiki = box.folder_of(
        {
            "literal.md": f"# Notes\n\n{FILLER * 20}\nUse {written} here.\n",
            "decoy.md": f"# {decoy}\n\n" + f"{decoy}\n\n" * 5,
        }
    )
    first = hits(wiki, query)[0]
    assert (first["path"], first["line"]) == ("literal.md", 24)
    assert written in first["snippet"]


@pytest.mark.parametrize(
    ("query", "written"),
    [
        ("retry limit", "max_retry_limit"),
        ("user name", "getUserName"),
        ("server", "HTTPServer"),
        ("getUserName", "get_user_name"),
        ("github", "GitHub"),
        ("cafe", "Café"),
        ("CAFÉ", unicodedata.normalize("NFD", "café")),
        ("strasse", "Straße"),
        ("lodz", "Łódź"),
        ("ПРИВЕТ", "привет"),
        ("api", "\uff21\uff30\uff29"),
        ("deploying", "deployed"),
        ("deploy", "deployments"),
        ("how to log in", "login"),
        ("rollback", "roll back"),
        ("oauth", "OAuth2"),
        ("SHA-256", "sha256"),
        ("sha256", "SHA-256"),
        ("ec 2", "EC2"),
        ("备份", "每周五备份数据库。"),
        ("备份 磁带", "每周五备份数据库。"),
        ("库", "每周五备份数据库。"),
        ("什么时候备份数据库", "每周五备\n份。"),
        ("rust", "使用Rust语言"),
        ("データベース", "毎週データベースを保存します。"),
        ("データ", "ﾃﾞｰﾀを保存"),
        ("백업", "금요일마다 데이터베이스를 백업합니다."),
        ("백업", unicodedata.normalize("NFD", "백업을 합니다")),
        ("ข้อมูล", "สำรองข้อมูลทุกวัน"),
        ("to be or not to be", "To be, or not to be"),
        ("goodreads", "[a book](https://goodreads.example/1)"),
    ],
)
def test_other_spellings_and_scripts_match(box, query, written):
    wiki = box.folder_of({"a.md": f"{written}\n", "b.md": "Unrelated words. 准备一份。\n"})
    assert found(wiki, query) == ["a.md"]


@pytest.mark.parametrize(
    ("query", "written"),
    [("readTimeoutMs", "read_timeout_ms"), ("utf8", "UTF-8"), ("utf-8", "utf8")],
)
def test_a_name_in_another_style_is_a_good_answer(box, query, written):
    wiki = box.folder_of({"a.md": written} | {f"{n}.md": FILLER for n in range(9)})
    answer = wiki.json("search", query)
    assert (answer["hits"][0]["path"], answer["weak"]) == ("a.md", False)


def test_the_start_of_a_word_is_tried_only_when_nothing_else_is_found(box):
    wiki = box.folder_of({"a.md": "Intro.\n\nKubernetes runs it.\n", "b.md": "A pump.\n"})
    for query in ("kube", "kuber*"):
        answer = wiki.json("search", query)
        assert [(hit["path"], hit["line"]) for hit in answer["hits"]] == [("a.md", 3)]
        assert answer["weak"]
    assert "start the same" in wiki.groom("search", "kube").stdout
    assert found(wiki, "kube pump") == ["b.md"]
    assert found(wiki, "ku") == found(wiki, '"kube"') == []


def test_a_file_name_finds_its_page_before_those_that_link_to_it(box):
    wiki = box.folder_of({"ops/pump.md": "Prime it.\n", "a.md": "See [it](ops/pump.md).\n"})
    assert found(wiki, "pump.md") == found(wiki, "ops/pump.md") == ["ops/pump.md", "a.md"]


def test_a_path_filter_is_taken_as_people_type_it(box):
    wiki = box.wiki({"ops/a.md": "pump\n", "b.md": "pump\n"})
    for path in ("docs/ops", "./docs/ops/", wiki.root / "ops", "docs/ops/*.md", "ops/a"):
        assert found(wiki, "pump", "--path", path) == ["ops/a.md"]
    assert len(found(wiki, "pump", "--path", "docs")) == 2
    assert (
        "none that the filter lets through" in wiki.groom("search", "pump", "--path", "op").stdout
    )


def test_frontmatter_is_searched_even_when_it_is_invalid(box):
    wiki = box.folder_of(
        {
            "a.md": page("Boiler", aliases="[heater]", owner="Ingrid"),
            "b.md": "---\ntitle: Valves: a guide\nrelated: [[x]], [[y]]\n---\nGaskets leak.\n",
        }
    )
    assert found(wiki, "heater") == found(wiki, "ingrid") == ["a.md"]
    assert found(wiki, "valves") == found(wiki, "gasket") == ["b.md"]
    assert found(wiki, "established") == []


def test_line_ends_and_a_bom_change_no_result(box):
    text = page("Pumps", "Intro.\n\nSeals\n-----\n\nChange the gasket yearly.\n")
    forms = {"a.md": text, "b.md": text.replace("\n", "\r\n"), "c.md": "\ufeff" + text}
    results = hits(box.folder_of(forms), "gasket")
    assert [hit.pop("path") for hit in results] == list(forms)
    assert results[0] == results[1] == results[2]
    assert (results[0]["title"], results[0]["section"], results[0]["line"]) == (
        "Pumps",
        "Seals",
        16,
    )


def test_words_that_stand_together_rank_higher(box):
    wiki = box.folder_of({"a.md": f"signing {FILLER} key", "b.md": f"{FILLER} signing key"})
    assert found(wiki, "signing key") == ["b.md", "a.md"]


def test_a_query_that_names_a_page_leads_to_its_opening(box):
    body = "What they are for.\n\n## Steps\n\nCode review, then code review again.\n"
    wiki = box.folder_of(
        {"a.md": page("Code review", body), "b.md": page("Code review tools", body)}
    )
    first = hits(wiki, "code review")[0]
    assert (first["path"], first["snippet"]) == ("a.md", "What they are for.")


def test_a_quoted_phrase_must_be_there(box):
    wiki = box.folder_of({"a.md": "State of the art.\n", "b.md": "The art of the state, a lamp.\n"})
    assert found(wiki, '"state of the art"') == ["a.md"]
    assert found(wiki, "\u201cstate of the art\u201d lamp") == ["a.md"]
    assert found(wiki, '"art state"') == []
    assert found(wiki, 'lamp "art state"')[0] == "b.md"


def test_filters_by_tag_and_path(box):
    pages = {f"other/{n}.md": page("Pump", "pump pump") for n in range(150)}
    pages["ops/a.md"] = page("A", "pump", tags="[Safety, on call]")
    pages["ops/deep/b.md"] = page("B", "pump", tags="safety/fire, misc")
    pages["opsx/c.md"] = page("C", "pump", tags="[safetyx]")
    pages["inline.md"] = "The pump. #Todo/soon and x#safety\n"
    wiki = box.folder_of(pages)
    both = ["ops/a.md", "ops/deep/b.md"]
    for option, value, expected in [
        ("--tag", "safety", both),
        ("--tag", "#On Call", ["ops/a.md"]),
        ("--tag", "todo", ["inline.md"]),
        ("--path", "ops", both),
        ("--path", "./OPS/", both),
        ("--path", "ops/*.md", ["ops/a.md"]),
        ("--path", "**/b.md", ["ops/deep/b.md"]),
        ("--path", "nowhere", []),
    ]:
        assert sorted(found(wiki, "pump", option, value)) == expected
    assert len(found(wiki, "pump")) == 5
    assert len(found(wiki, "pump", "-n", "1000")) == 154


def test_no_query_is_an_error(box):
    wiki = box.folder_of({"a.md": "Plain NOT text a:b\n"})
    pieces = [
        '"',
        "NOT",
        "(",
        "*",
        ":",
        "^",
        "-",
        "'",
        "\\",
        " ",
        "a",
        "备",
        "\u0301",
        "\udcff",
        "%s",
    ]
    rng = random.Random(6)
    queries = ['"', "NOT (", "*", "a:b", "", " ", '""', "NEAR(a b)", "{a}:b", "-", "x" * 100_000]
    queries += [" ".join(f"w{n}" for n in range(5000)), '"' + "a " * 5000 + '"', "a-" * 5000]
    queries += ["".join(rng.choices(pieces, k=8)) for _ in range(40)]
    for query in queries:
        assert found(wiki, "--", query) in ([], ["a.md"])
    assert found(wiki, "a:b") == ["a.md"]


@pytest.mark.parametrize(
    ("name", "metric", "least"),
    [("paper-domains", "recall@1", 0.85), ("aws", "ndcg@10", 0.80), ("scifact", "ndcg@10", 0.685)],
)
def test_public_sets_reach_their_floor(box, name, metric, least):
    assert evaluate(box, unpack(box, "retrieval/" + name))[metric] >= least


def test_a_sample_of_the_chinese_set_reaches_its_floor(box):
    folder = unpack(box, "retrieval/cmrc2018")
    qrels = folder / "qrels/test.tsv"
    qrels.write_text("".join(qrels.read_text().splitlines(keepends=True)[::10]))
    assert evaluate(box, folder)["ndcg@10"] >= 0.98
