"""Every request is charged, and outside services are taken as they are."""

import pytest
from support.loopback import HANG_UP, Response
from support.model_rig import ARXIV, Rig
from support.model_server import call

CUT_STREAM = Response(
    'event: message_start\ndata: {"type":"message_start","message":{"content":[],'
    '"usage":{"input_tokens":200000}}}\n\n',
    headers={"Content-Type": "text/event-stream", "retry-after-ms": "1"},
)


def chat(usage, **message):
    return {
        "choices": [
            {
                "message": {"role": "assistant", "content": "Done."} | message,
                "finish_reason": "stop",
            }
        ],
        "usage": usage,
    }


def play(rig, *script):
    rig.model.script = list(script)
    return rig.wiki.run("iterate")


def test_a_stream_that_is_cut_is_charged_each_time_and_stops_at_the_cap(box):
    rig = Rig(box)
    rig.settings(run_tokens=700000)
    run = play(rig, *[CUT_STREAM] * 5)
    assert run["outcome"] == "failed" and len(rig.model.requests) == 3
    assert 600000 <= run["tokens"] <= 700000


def test_a_request_that_got_no_reply_is_charged_and_a_refused_one_is_not(box):
    rig = Rig(box, "chat")
    plain = play(rig, "Done.")["tokens"]
    assert play(rig, HANG_UP, "Done.")["tokens"] > plain + 500
    busy = Response(
        {"error": {"code": "rate_limit_exceeded", "message": "Slow"}}, 200, {"retry-after-ms": "1"}
    )
    assert play(rig, busy, "Done.")["tokens"] == plain


def test_the_default_model_and_a_routers_upstream_are_priced(box):
    rig = Rig(box, "chat")
    usage = {"prompt_tokens": 100000, "completion_tokens": 1000}
    rig.settings(model="gpt-6.2-sol")
    assert play(rig, chat(usage))["cost_usd"] == pytest.approx(0.21)
    routed = usage | {"cost": 0.01, "cost_details": {"upstream_inference_cost": 0.2}}
    assert play(rig, chat(routed))["cost_usd"] == pytest.approx(0.21)
    assert play(rig, chat(routed | {"is_byok": False}))["cost_usd"] == pytest.approx(0.01)


def test_a_model_that_refuses_encrypted_reasoning_is_asked_without(box):
    rig = Rig(box, "responses")
    refusal = Response({"error": {"message": "Encrypted content is not supported"}}, 400)
    assert play(rig, refusal, "Done.")["outcome"] == "unchanged"
    assert ["include" in body for body in rig.model.bodies] == [True, False]


def test_ollama_gets_the_task_where_it_is_never_dropped(box):
    rig = Rig(box, "chat")
    box.env["OPENAI_API_KEY"] = "ollama"
    play(rig, "Done.")
    system, user = rig.model.history()
    assert "Make one page serve" in system["content"] and len(user["content"]) < 50


def test_a_server_that_cut_the_conversation_short_ends_the_run(box):
    rig = Rig(box, "chat")
    calls = [{"id": "1", "function": {"name": "list", "arguments": "{}"}}]
    run = play(rig, chat({"prompt_tokens": 4000}, tool_calls=calls), chat({"prompt_tokens": 900}))
    assert run["outcome"] == "failed" and "context" in run["reason"]


def test_arxiv_also_throttles_with_406(box):
    rig = Rig(box)
    rig.web.routes[ARXIV] = Response("", 406)
    for _ in range(2):
        rig.run("research", call("papers", query="relay"), outcome="deferred")
    assert len(rig.asked(ARXIV)) == 1


@pytest.mark.parametrize(
    "html",
    [
        '<html><head><meta charset="windows-1252"></head><body>Café hours</body></html>'.encode(
            "cp1252"
        ),
        "<html><body><p>Café hours</p></body></html>".encode(),
        '<meta charset="utf-8"><title>T</title><article>Café hours</article>'.encode(),
    ],
)
def test_a_web_page_is_read_in_its_own_charset_with_or_without_a_body(box, html):
    rig = Rig(box)
    rig.web.routes["/page"] = Response(html, headers={"Content-Type": "text/html"})
    play(rig, call("fetch", url=rig.web.url + "/page"), "Done.")
    assert rig.model.results()[0].count("Café hours") == 1


def test_the_scratch_copy_is_in_no_folder_that_an_agent_protects(box):
    wiki = box.wiki({"index.md": "# Home\n"}, prefix=".claude/wiki")
    assert ".claude" not in wiki.run("lint", "pwd")["summary"]
