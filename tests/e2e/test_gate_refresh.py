"""A correction rests on evidence: code proves a replaced value, and an opinion judges the rest."""

import pytest
from support.edits import edited, judge, propose, rules
from support.opinions import Opinion

OLD = """\
# Gateway settings
port = 7410
metrics_port = 9090
workers = 8
retries = 8
max_body_bytes = 1_048_576
timeout_s = 30
database = "MySQL"
flag("--workers")
spool_keep_seconds = 24 * 3600
syslog_port = 5514
"""
NEW = """\
# Gateway settings
port = 8080
metrics_port = 9090
workers = 16
retries = 8
max_body_bytes = 2_097_152
timeout_ms = 45000
database = "Postgres"
flag("--threads")
spool_keep_seconds = 72 * 3600
"""
PAGE = """\
---
sources: [src/server.conf]
---

# Gateway

The server listens on port 7410. It runs 8 workers. A call has 8 retries. Data is in MySQL.
Clients must use TLS. The body is at most 1,048,576 bytes. The timeout is 30 seconds.
Spooled files are kept for one day. A rack has 24 slots. Syslog arrives on port 5514.

See the [runbook](runbook.md).

```
curl localhost:7410/health
```
"""
RUNBOOK = "# Runbook\n\nRestart with `gateway --workers`.\n\nAsk Ops for a badge.\n"


@pytest.fixture
def wiki(box):
    wiki = box.wiki({"index.md": PAGE, "runbook.md": RUNBOOK}, outside={"src/server.conf": OLD})
    (wiki.repo / "src/server.conf").write_text(NEW)
    wiki.commit("Retune the gateway, and drop syslog")
    return wiki


def verdict(wiki, *edit, args=()):
    return propose(wiki, "refresh", edited(wiki, [edit]), "--dry-run", *args)["verdict"]


def test_code_passes_a_value_that_the_source_replaced_in_the_same_way(wiki):
    for old, new in [
        ("port 7410", "port 8080"),
        ("port 7410", "port `8080`"),
        ("localhost:7410", "localhost:8080"),
        ("8 workers", "16 workers"),
        ("1,048,576", "2,097,152"),
        ("MySQL", "Postgres"),
    ]:
        assert verdict(wiki, "index.md", old, new) == "pass", new
    assert verdict(wiki, "runbook.md", "--workers", "--threads") == "pass"


def test_code_passes_no_other_correction(wiki):
    for old, new in [
        ("port 7410", "port 8443"),
        ("port 7410", "port 80"),
        ("port 7410", "port 9090"),
        ("port 7410", "port 16"),
        ("port 7410", "port 8080, or not"),
        ("8 retries", "16 retries"),
        ("24 slots", "72 slots"),
        ("30 seconds", "45000 seconds"),
        ("one day", "nine days"),
        ("one day", "3 days"),
        ("MySQL", "Oracle"),
        ("must use", "may use"),
        ("TLS.", "TLS. Metrics are on port 9090."),
        (" Syslog arrives on port 5514.", ""),
    ]:
        assert verdict(wiki, "index.md", old, new) == "hold", new


def test_a_value_that_merely_stands_in_an_unchanged_source_is_not_proven(box):
    wiki = box.wiki({"index.md": PAGE, "runbook.md": RUNBOOK}, outside={"src/server.conf": NEW})
    edit = "index.md", "port 7410", "port 8080"
    assert verdict(wiki, *edit) == "hold"
    assert verdict(wiki, *edit, args=Opinion(box).args) == "pass"


def test_the_opinion_gets_source_lines_deleted_lines_and_commit_messages(box, wiki):
    opinion = Opinion(box)
    files = edited(wiki, [("index.md", " Syslog arrives on port 5514.", "")])
    assert propose(wiki, "refresh", files, *opinion.args)["outcome"] == "committed"
    evidence = {item["source"].split()[0]: item["text"] for item in opinion.doubts[0]["evidence"]}
    assert "\n-syslog_port = 5514" in evidence["../src/server.conf"]
    assert evidence["../src/server.conf:1"] == NEW
    assert evidence["commit"] == "Retune the gateway, and drop syslog"


def test_a_correction_with_no_evidence_is_held_and_no_opinion_is_asked(box, wiki):
    opinion = Opinion(box)
    for old, new in [("Ops", "Legal"), ("\nAsk Ops for a badge.\n", ""), ("badge.", "badge. Run.")]:
        assert verdict(wiki, "runbook.md", old, new, args=opinion.args) == "hold"
    assert opinion.calls == []


def test_a_refresh_cannot_bring_its_own_source(box):
    outside = {"src/server.conf": NEW, "src/old.conf": "port = 1234\n"}
    wiki = box.wiki({"index.md": PAGE, "runbook.md": RUNBOOK}, outside=outside)
    text = PAGE.replace("port 7410", "port 1234").replace(".conf]", ".conf, src/old.conf]")
    held, findings = judge(wiki, "refresh", {"index.md": text})
    assert held == "hold"
    assert "evidence.figure" in rules(findings)
    assert "1234" not in str([finding.get("evidence") for finding in findings])


def test_no_hint_asks_for_the_old_text_back(wiki):
    files = edited(wiki, [("index.md", "one day", "3 days"), ("runbook.md", "Ops", "Legal")])
    fixes = [finding["fix"] for finding in judge(wiki, "refresh", files)[1]]
    assert fixes
    assert not [fix for fix in fixes if "back" in fix or "restore" in fix]


def test_a_secret_in_a_source_reaches_neither_the_opinion_nor_the_log(box, wiki):
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    (wiki.repo / "src/server.conf").write_text(f"{NEW}spool_token = {token}\n")
    wiki.commit(f"Use {token}")
    opinion = Opinion(box, "days")
    run = propose(wiki, "refresh", edited(wiki, [("index.md", "one day", "9 days")]), *opinion.args)
    assert "spool_token" in str(opinion.doubts)
    assert token not in str(opinion.doubts) + str(run)
