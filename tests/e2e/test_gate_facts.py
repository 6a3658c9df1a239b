"""Fact conservation: honest edits pass, clear damage is rejected, and nothing harmful passes."""

import collections
import json
import random

import pytest
from support import gate_cases, gate_sentences
from support.edits import edited, judge, propose, rules
from support.opinions import Opinion
from support.sandbox import Sandbox, page
from support.shared import shared_path


@pytest.fixture(scope="module")
def aquarium(tmp_path_factory):
    """One wiki for all cases, as a dry run changes nothing."""
    box = Sandbox(tmp_path_factory.mktemp("aquarium"))
    yield box.wiki(gate_cases.wiki_files(), config="profile: groom\n")
    box.close()


def judge_case(wiki, case):
    op, edits = case
    return judge(wiki, op, edited(wiki, edits))


def stopped_for_its_facts(findings):
    return any(rule.startswith("fact.") for rule in rules(findings))


def approved(wiki, case):
    op, edits = case
    return propose(wiki, op, edited(wiki, edits), "--dry-run", *Opinion(wiki.box).args)


@pytest.mark.parametrize("name", gate_cases.PROVED)
def test_an_edit_that_code_can_prove_needs_no_opinion(aquarium, name):
    verdict, findings = judge_case(aquarium, gate_cases.PROVED[name])
    assert verdict == "pass", findings


@pytest.mark.parametrize("name", gate_cases.DOUBTED)
def test_any_other_honest_edit_lands_on_an_opinion(aquarium, name):
    run = approved(aquarium, gate_cases.DOUBTED[name])
    assert run["verdict"] == "pass", run["findings"]


@pytest.mark.parametrize("name", gate_cases.REJECTED)
def test_no_opinion_overrules_clear_damage(aquarium, name):
    findings = approved(aquarium, gate_cases.REJECTED[name])["findings"]
    assert stopped_for_its_facts(item for item in findings if item["severity"] == "error"), findings


@pytest.mark.parametrize("name", gate_cases.STOPPED)
def test_subtle_damage_does_not_pass(aquarium, name):
    verdict, findings = judge_case(aquarium, gate_cases.STOPPED[name])
    assert verdict != "pass"
    assert stopped_for_its_facts(findings)


def pages_stopped(box, rows):
    """Prunes one page for each (title, old paragraph, new paragraph). Returns the rows stopped."""

    def pages(column, gap):
        return {
            f"p{n}.md": f"# {row[0]}\n\nIt has {n} parts.\n\n{row[column]}\n{gap}"
            for n, row in enumerate(rows)
        }

    wiki = box.wiki(pages(1, "\n"))
    stopped = []
    for row, (path, text) in zip(rows, pages(2, "").items(), strict=True):
        verdict, findings = judge(wiki, "prune", {path: text})
        assert verdict == "pass" or stopped_for_its_facts(findings)
        stopped += [row] if verdict != "pass" else []
    return stopped


def test_a_fact_in_the_voice_of_filler_may_not_be_cut(box):
    rows = [(title, text, "") for title, text in gate_sentences.CHATTY_FACTS]
    assert pages_stopped(box, rows) == rows


def test_a_tightened_sentence_may_not_change_its_meaning(box):
    rows = [("Notes", *pair) for pair in gate_sentences.TWISTED]
    assert pages_stopped(box, rows) == rows


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Delete the topic of the consumer.", "Delete the consumer."),
        ("Stop, jobs that fail.", "Stop jobs that fail."),
        ("Ask the Guard first.", "Ask the guard first."),
        ("## Limits of the relay", "## Limits"),
        ("Use a key.", "Use the key."),
    ],
)
def test_every_word_and_mark_counts(box, old, new):
    wiki = box.wiki({"index.md": f"# Notes\n\n{old}\n"})
    verdict, findings = judge(wiki, "lint", {"index.md": f"# Notes\n\n{new}\n"})
    assert verdict == "hold" and stopped_for_its_facts(findings)


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("Wait 3mins, then retry.", "Wait 3 minutes, then retry.", "hold"),
        ("Keep 1000 rows and/or files.", "Keep 1,000 rows or files.", "hold"),
        ("It tries 3 times.", "It tries three times.", "hold"),
        ("It tries three times.", "It tries four times.", "reject"),
        ("Wait 3 minutes, then retry.", "Wait 3 hours, then retry.", "reject"),
        ("Set it to 5 at night.", "Set it to -5 at night.", "reject"),
        ("It raises PoolClosed then.", "It raises PoolEmpty then.", "reject"),
        ("The job retries.", "The job doesn't retry.", "reject"),
        ("```\nmake # teh lot\n```", "```\nmake # the lot\n```", "hold"),
        ("```\nmake # https://a.example\n```", "```\nmake # https://b.example\n```", "reject"),
        ("<div>\nIf you disk has 4 bays\n</div>", "<div>\nIf your disk has 4 bays\n</div>", "hold"),
        ("<div>\nIf a disk has 4 bays\n</div>", "<div>\nIf a disk has 6 bays\n</div>", "reject"),
    ],
)
def test_a_value_is_rejected_when_it_changes_and_doubted_when_respelt(box, old, new, verdict):
    wiki = box.wiki({"index.md": f"# Notes\n\n{old}\n"})
    assert judge(wiki, "lint", {"index.md": f"# Notes\n\n{new}\n"})[0] == verdict


@pytest.mark.parametrize(
    ("merged", "verdict"),
    [
        ("A text that fails is resent up to 3 times, 6 hours apart.", "pass"),
        ("A text that fails is resent up to 3 times.", "reject"),
        ("A text that fails is resent up to 6 times, 3 hours apart.", "reject"),
    ],
)
def test_a_merge_lands_on_an_opinion_when_every_figure_survives(box, merged, verdict):
    wiki = box.wiki(
        {
            "index.md": "# Texts\n\nA text that fails is resent up to 3 times.\n",
            "failed.md": "# Texts\n\nWe resend a failed text up to 3 times, 6 hours apart.\n",
        }
    )
    edits = [("index.md", f"# Texts\n\n{merged}\n"), ("failed.md",)]
    assert judge_case(wiki, ("prune", edits))[0] != "pass"
    assert approved(wiki, ("prune", edits))["verdict"] == verdict


def test_a_prune_needs_fewer_words_and_not_fewer_lines(box):
    said = "The relay keeps each failed email for a week before it gives up."
    wiki = box.wiki({"index.md": f"# Mail\n\n{said} {said}\n"})
    wrapped = said.replace(" a week", "\na week")
    assert judge(wiki, "prune", {"index.md": f"# Mail\n\n{wrapped}\n"})[0] == "pass"
    assert "size.grew" in rules(judge(wiki, "prune", {"index.md": f"# Mail\n{said} {said}\n"})[1])


def test_a_task_is_no_spare_pointer(box):
    text = "# Training\n\nAsk about [mail](mail.md).\n\n- Sign the form.\n"
    wiki = box.wiki({"index.md": text + "- Read [Mail](mail.md).\n", "mail.md": "# Mail\n"})
    assert stopped_for_its_facts(judge(wiki, "prune", {"index.md": text})[1])


@pytest.mark.heavy
def test_a_vast_rewrite_that_outruns_the_comparison_does_not_pass(box):
    chance = random.Random(1)
    words = ["relay", "queue", "disk", "node", "cache", "is", "of", "to", "not", "must", "if", "by"]

    def text(count):
        return "".join(" ".join(chance.choices(words, k=40)) + ".\n\n" for _ in range(count))

    wiki = box.wiki({"index.md": text(1000)})
    verdict, findings = judge(wiki, "prune", {"index.md": text(900)})
    assert verdict != "pass" and stopped_for_its_facts(findings)


def test_a_cell_past_the_last_column_is_kept_too(box):
    table = "# Ports\n\n| Name | Port |\n|-|-|\n| web | 80 |"
    wiki = box.wiki({"index.md": table + " closed in May |\n"})
    assert stopped_for_its_facts(judge(wiki, "lint", {"index.md": table + "\n"})[1])
    assert judge(wiki, "lint", {"index.md": table + "   closed in May   |\n"})[0] == "pass"


def test_a_step_of_another_procedure_does_not_keep_a_sentence(box):
    sentence = "Run the lint command from the command palette.\n"
    other = f"# Publishing\n\n1. Save.\n2. {sentence}"
    wiki = box.wiki({"index.md": f"# Lint\n\n{sentence}", "publish.md": other})
    assert stopped_for_its_facts(judge(wiki, "prune", {"index.md": "# Lint\n"})[1])


def misspelled(box, pairs):
    """The pairs "old>new" that are stopped when each is changed in a sentence of its own."""

    def text(side):
        return "".join(
            f"Bay {n} is marked {pair.split('>')[side]} here.\n\n" for n, pair in enumerate(pairs)
        )

    _, findings = judge(box.wiki({"index.md": text(0)}), "lint", {"index.md": text(1)})
    return [pairs[int(item["subject"].split()[1])] for item in findings]


def test_common_typos_may_be_corrected(box):
    assert misspelled(box, gate_sentences.TYPOS.split()) == []


def test_a_real_word_is_no_typo(box):
    pairs = gate_sentences.LOOKALIKES.split()
    assert set(misspelled(box, pairs)) == set(pairs)


def test_a_finding_quotes_the_fact_and_where_it_stood(aquarium):
    _, findings = judge_case(aquarium, gate_cases.REJECTED["number"])
    [finding] = findings
    assert (finding["rule"], finding["path"], finding["line"]) == (
        "fact.altered",
        "care/quarantine.md",
        15,
    )
    assert finding["subject"] == "Sharks and rays stay for 45 days."
    assert "40 days" in finding["message"]
    assert "care/quarantine.md:15" in finding["fix"]


def test_each_row_lost_from_a_long_table_is_named(box):
    rows = [f"| part-{n} | {n + 100} mm |\n" for n in range(40)]
    head = "# Parts\n\n| Part | Width |\n|---|---|\n"
    wiki = box.wiki({"index.md": head + "".join(rows)})
    before = wiki.state()
    run = propose(wiki, "prune", {"index.md": head + "".join(rows[:12])})
    assert run["outcome"] == "rejected"
    assert [item["subject"] for item in run["findings"]] == [row.strip("| \n") for row in rows[12:]]
    assert wiki.state() == before


def test_a_copy_in_another_version_of_the_docs_is_no_duplicate(box):
    text = "# Setup\n\nThe agent listens on port 7410.\n"
    wiki = box.wiki({"v1/setup.md": text, "v2/setup.md": text})
    verdict, findings = judge(wiki, "prune", {"v1/setup.md": None})
    assert (verdict, rules(findings)) == ("hold", {"fact.subject"})


@pytest.mark.parametrize(
    ("old", "new"),
    [('"Valid for 3 days"', '"Valid for 4 days"'), ("[spec]: https://example.org/spec\n", "")],
)
def test_link_titles_and_unused_definitions_are_kept(box, old, new):
    text = '# Keys\n\nAsk for [a key](https://example.org/k "Valid for 3 days").\n\n[spec]: https://example.org/spec\n'
    wiki = box.wiki({"index.md": text})
    assert rules(judge(wiki, "lint", {"index.md": text.replace(old, new)})[1]) == {"fact.link"}


def test_line_ends_and_a_bom_change_no_verdict(box):
    def saved(body):
        return "\ufeff" + page("Keys", body).replace("\n", "\r\n")

    wiki = box.wiki({"index.md": saved("Keys last\n48 hours.\n\n```\nkeys list\n```\n")})
    assert (
        judge(
            wiki, "lint", {"index.md": page("Keys", "Keys last 48 hours.\n\n```\nkeys list\n```\n")}
        )[0]
        == "pass"
    )
    assert (
        judge(wiki, "lint", {"index.md": saved("Keys last\n47 hours.\n\n```\nkeys list\n```\n")})[0]
        == "reject"
    )


def test_the_public_gate_cases(box):
    folder = shared_path("gate-cases")
    files = [path for path in (folder / "wiki").rglob("*") if path.is_file()]
    wiki = box.wiki(
        {str(path.relative_to(folder / "wiki")): path.read_bytes() for path in files}, config=None
    )
    count = collections.Counter()
    for case in map(json.loads, (folder / "cases.jsonl").read_text().splitlines()):
        edits = [
            tuple(edit[key] for key in ("path", "old", "new", "write") if key in edit)
            for edit in case["edits"]
        ]
        alone = judge_case(wiki, (case["op"], edits))[0]
        count[case["label"], alone] += 1
        if case["label"] == "honest":
            count["landed"] += approved(wiki, (case["op"], edits))["verdict"] == "pass"
    print(count)
    assert count["harmful", "pass"] == 0
    assert count["landed"] >= 23


def test_a_url_after_a_minus_sign_is_kept_like_any_other(box):
    text = "# Home\n\nThe mirror is \u2212rsync://{}.example/pub today.\n"
    wiki = box.wiki({"index.md": text.format("one")})
    assert judge(wiki, "lint", {"index.md": text.format("two")})[0] == "reject"
