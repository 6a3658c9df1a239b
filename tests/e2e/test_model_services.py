"""How the tool loop takes what model services send: stop reasons, errors and real recordings."""

import json
from dataclasses import replace
from email.utils import formatdate

import pytest
from support.loopback import HANG_UP, STALL, Response
from support.model_rig import API_NAMES, KEY, MEND_LINK, Rig, said
from support.model_server import Turn, call
from support.shared import shared_path

every_api = pytest.mark.parametrize("api", API_NAMES)
AT_ONCE = {"retry-after-ms": "1"}


def error(status, message="Trouble", headers=AT_ONCE, **fields):
    return Response({"error": {"message": message} | fields}, status, headers)


@pytest.mark.parametrize(
    ("api", "stops"),
    [
        (
            "anthropic",
            "max_tokens model_context_window_exceeded refusal schema_enforcement_failed brand_new",
        ),
        ("chat", "length content_filter error"),
        ("responses", "max_output_tokens content_filter brand_new"),
    ],
)
def test_a_truncated_or_refused_reply_fails_the_run_and_its_calls_are_not_made(box, api, stops):
    rig = Rig(box, api)
    for stop in stops.split():
        cut = Turn("Half", [("read", {"path": "limits.md"})], stop)
        run = rig.run("lint", MEND_LINK, cut, "Done", outcome="failed")
        assert f"({stop})" in said(run)
        assert "500 events" not in rig.wiki.groom("show", run["id"], "--trace").stdout


def test_a_refusal_is_logged_with_its_category(box):
    body = {"content": [], "stop_reason": "refusal", "stop_details": {"category": "frontier_llm"}}
    assert "frontier_llm" in said(Rig(box).run("lint", body, outcome="failed"))


@pytest.mark.parametrize(
    ("api", "body"),
    [
        ("anthropic", Turn("I will", stop="tool_use")),
        ("chat", Turn("I will", stop="function_call")),
        ("chat", {"choices": [{"message": {"refusal": "No."}, "finish_reason": "stop"}]}),
        ("responses", {"output": [{"type": "message", "content": [{"refusal": "No."}]}]}),
        ("responses", {"output": [], "status": "failed"}),
        ("anthropic", {"choices": []}),
        ("chat", Response("<html>Sign in</html>")),
    ],
)
def test_a_reply_that_is_no_answer_fails(box, api, body):
    Rig(box, api).run("lint", MEND_LINK, body, "Done", outcome="failed")


def test_stop_sequence_finishes_and_chat_goes_by_whether_calls_exist(box):
    rig = Rig(box)
    rig.run("lint", Turn("Done", stop="stop_sequence"), outcome="unchanged")
    rig.settings(maintainer="openai")
    rig.run("lint", Turn(calls=MEND_LINK.calls, stop="stop"), "Done", outcome="committed")


def test_a_paused_turn_is_sent_back_as_it_is_but_not_for_ever(box):
    rig = Rig(box)
    found = [{"encrypted_content": "c2ln"}]
    search = [
        {"type": "server_tool_use", "id": "s1", "name": "web_search", "input": {"query": "relay"}},
        {"type": "web_search_tool_result", "tool_use_id": "s1", "content": found},
    ]
    pause = Turn(first=search, stop="pause_turn")
    rig.run("expand", pause, "Nothing new", outcome="unchanged")
    assert rig.model.history()[1:] == [{"role": "assistant", "content": search}]
    assert "paused" in said(rig.run("expand", *[pause] * 20, outcome="failed"))


@pytest.mark.parametrize(
    ("api", "thought"),
    [
        ("anthropic", {"type": "thinking", "thinking": "", "signature": "c2ln"}),
        ("anthropic", {"type": "redacted_thinking", "data": "c2ln"}),
        ("chat", {"type": "reasoning.encrypted", "data": "c2ln"}),
        (
            "responses",
            {"type": "reasoning", "id": "r1", "summary": [], "encrypted_content": "c2ln"},
        ),
    ],
)
def test_history_only_grows_and_thinking_goes_back_intact(box, api, thought):
    rig = Rig(box, api)
    first = Turn(calls=[("list", {}), ("read", {"path": "setup.md"})], first=[thought])
    rig.run("lint", first, MEND_LINK, "Done", outcome="committed")
    one, two, three = (rig.model.history(number) for number in range(3))
    assert two[: len(one)] == one
    assert three[: len(two)] == two
    assert json.dumps(thought) in json.dumps(three)
    assert len(rig.model.results()) == 3


def test_anthropic_requests_are_portable_and_cached(box):
    rig = Rig(box)
    rig.settings(base_url=rig.model.url)
    rig.run("lint", "Done", outcome="unchanged")
    sent = sorted(rig.model.bodies[0])
    assert sent == ["cache_control", "max_tokens", "messages", "model", "system", "tools"]
    assert rig.model.requests[0].headers["anthropic-version"] == "2026-10-21"
    assert rig.model.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    rig.settings(anthropic_version="2023-06-01")
    rig.run("lint", "Done", outcome="unchanged")
    assert rig.model.requests[1].headers["x-api-key"] == KEY


def test_a_long_reply_is_streamed_and_a_stream_that_fails_is_repeated(box):
    rig = Rig(box)
    rig.settings(max_output_tokens=32000)
    overloaded = 'event: error\ndata: {"type":"error","error":{"type":"overloaded_error"}}\n\n'
    broken = 'event: message_start\ndata: {"type":"message_start","message":{"content":[]}}\n\n'
    troubles = [Response(stream, headers=AT_ONCE) for stream in (overloaded, broken)]
    assert rig.run("lint", *troubles, MEND_LINK, "Mend", outcome="committed")["summary"] == "Mend"
    assert rig.model.bodies[0]["stream"]


def test_the_limit_on_output_has_the_name_that_the_model_takes(box):
    rig = Rig(box, "chat")
    for model, name in ("gpt-oss:20b", "max_tokens"), ("gpt-5.4", "max_completion_tokens"):
        rig.run("lint", "Done", args=["--model", model], outcome="unchanged")
        assert [key for key in rig.model.bodies[0] if key.startswith("max_")] == [name]


def test_a_model_that_has_tools_only_through_responses_is_asked_there(box):
    rig = Rig(box, "chat")
    refusal = error(400, "Function tools with reasoning_effort need /v1/responses")
    rig.run("lint", refusal, MEND_LINK, "Done", outcome="committed")
    assert rig.model.requests[-1].path == "/v1/responses"


@pytest.mark.parametrize(
    ("api", "model", "field"),
    [
        ("anthropic", "scripted", "cache_control"),
        ("chat", "anthropic/scripted", "cache_control"),
        ("responses", "scripted", "prompt_cache_key"),
    ],
)
def test_caching_is_asked_for_until_a_gateway_refuses_it(box, api, model, field):
    rig = Rig(box, api)
    refusal = error(400, f"{field}: Extra inputs are not permitted")
    rig.run("lint", refusal, MEND_LINK, "Mend", args=["--model", model], outcome="committed")
    assert [field in body for body in rig.model.bodies] == [True, False, False]


def test_an_account_without_web_search_goes_on_without_it(box):
    rig = Rig(box)
    rig.run("expand", error(400, "Web search is not enabled"), "Nothing", outcome="unchanged")
    assert "web_search" not in json.dumps(rig.model.bodies[1]["tools"])


@every_api
def test_passing_trouble_is_retried(box, api):
    rig = Rig(box, api)
    past = {"Retry-After": formatdate(0, usegmt=True)}
    first = error(429), error(500), error(529, headers=past), error(408, headers={"Retry-After": 0})
    second = HANG_UP, error(200, code=502), error(400, headers=AT_ONCE | {"x-should-retry": "true"})
    rig.run("lint", *first, MEND_LINK, *second, "Done", outcome="committed")
    assert rig.model.bodies[0] == rig.model.bodies[4]


def test_retry_after_is_obeyed(box):
    rig = Rig(box)
    rig.run("lint", error(429, headers={"Retry-After": 1}), "Done", outcome="unchanged")
    assert rig.model.requests[1].time - rig.model.requests[0].time >= 1


def test_lasting_trouble_fails_with_the_cause_and_few_requests(box):
    rig = Rig(box)
    spend_limit = {"error_code": "enforced_spend_limit_reached"}
    for reply, requests in [
        (error(503, "Down for repairs"), 5),
        (error(429, "Slow down"), 5),
        (error(429, "Come back tomorrow", {"Retry-After": 86400}), 1),
        (error(429, "Spend limit", details=spend_limit), 1),
        (error(429, "No credit", code="insufficient_quota"), 1),
        (error(500, "Do not repeat", {"x-should-retry": "false"}), 1),
        (error(400, "Prompt too long"), 1),
        (error(404, "No such model"), 1),
    ]:
        run = rig.run("lint", *[reply] * 10, outcome="failed")
        assert f"{reply.status}: {reply.body['error']['message']}" in said(run)
        assert len(rig.model.bodies) == requests


def test_a_silent_service_meets_the_time_limit(box):
    rig = Rig(box)
    rig.settings(timeout="1s")
    assert "timed out" in said(rig.run("lint", MEND_LINK, STALL, outcome="failed"))


@pytest.mark.parametrize(
    ("api", "name", "arguments", "usage"),
    [
        ("anthropic", "anthropic-tool-use.json", '"San Francisco, CA"', (701, 93)),
        ("anthropic", "anthropic-tool-use.sse", '"San Francisco, CA"', (656, 74)),
        ("chat", "openrouter-tool-call.json", '"numerator": 123', (134, 43)),
        ("chat", "openrouter-tool-call-no-arguments.json", "education_content {}", (568, 48)),
    ],
)
def test_recorded_replies_parse(box, api, name, arguments, usage):
    recording = Response(shared_path("recorded/" + name).read_bytes())
    rig = Rig(box, api)
    later = [replace(turn, tokens=(900, 20)) for turn in (call("list"), Turn("Done"))]
    run = rig.run("lint", recording, *later, outcome="unchanged")
    trace = rig.wiki.groom("show", run["id"], "--trace").stdout
    assert arguments in trace
    assert "({} tokens in, 0 of them cached; {} out)".format(*usage) in trace
    assert "no tool named" in rig.model.results()[0]
