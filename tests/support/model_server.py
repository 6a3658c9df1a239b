"""A scripted model behind the Anthropic Messages, OpenAI chat and OpenAI Responses APIs.

It answers in the API that it is asked in, streamed or not.
"""

import json
from dataclasses import dataclass, field

from support.loopback import Response, Server


@dataclass
class Turn:
    """One reply. A call is (name, arguments); arguments that are text are sent as they stand."""

    text: str = ""
    calls: list = field(default_factory=list)
    stop: str | None = None  # in the API's own words; None for the ordinary reason
    tokens: tuple = (100, 20)
    first: list = field(default_factory=list)  # blocks or items to put before the rest, verbatim


def call(name, **arguments):
    return Turn(calls=[(name, arguments)])


def as_text(arguments):
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


def anthropic_reply(turn, ids, model):
    blocks = turn.first + [{"type": "text", "text": turn.text}] * bool(turn.text)
    for id_, (name, arguments) in zip(ids, turn.calls, strict=True):
        blocks.append({"type": "tool_use", "id": id_, "name": name, "input": arguments})
    return {
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": blocks,
        "stop_reason": turn.stop or ("tool_use" if turn.calls else "end_turn"),
        "usage": {"input_tokens": turn.tokens[0], "output_tokens": turn.tokens[1]},
    }


def anthropic_events(reply):
    yield "message_start", {"message": reply | {"content": [], "stop_reason": None}}
    for index, block in enumerate(reply["content"]):
        if block["type"] == "text":
            empty, delta = {"text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            delta = {"type": "input_json_delta", "partial_json": as_text(block["input"])}
            empty = {"input": {}}
        yield "content_block_start", {"index": index, "content_block": block | empty}
        yield "content_block_delta", {"index": index, "delta": delta}
        yield "content_block_stop", {"index": index}
    yield "message_delta", {"delta": {"stop_reason": reply["stop_reason"]}, "usage": reply["usage"]}
    yield "message_stop", {}


def chat_reply(turn, ids, model):
    message = {"role": "assistant", "content": turn.text or None}
    if turn.calls:
        message["tool_calls"] = [
            {"id": id_, "type": "function", "function": {"name": name, "arguments": as_text(given)}}
            for id_, (name, given) in zip(ids, turn.calls, strict=True)
        ]
    if turn.first:
        message["reasoning_details"] = turn.first
    stop = turn.stop or ("tool_calls" if turn.calls else "stop")
    return {
        "model": model,
        "choices": [{"index": 0, "message": message, "finish_reason": stop}],
        "usage": {"prompt_tokens": turn.tokens[0], "completion_tokens": turn.tokens[1]},
    }


def responses_reply(turn, ids, model):
    part = {"type": "output_text", "text": turn.text, "annotations": []}
    said = {"type": "message", "role": "assistant", "content": [part]}
    items = turn.first + [said] * bool(turn.text)
    for id_, (name, given) in zip(ids, turn.calls, strict=True):
        items.append(
            {"type": "function_call", "call_id": id_, "name": name, "arguments": as_text(given)}
        )
    counts = {"input_tokens": turn.tokens[0], "output_tokens": turn.tokens[1]}
    return {
        "model": model,
        "status": "incomplete" if turn.stop else "completed",
        "incomplete_details": turn.stop and {"reason": turn.stop},
        "output": items,
        "usage": counts | {"total_tokens": sum(turn.tokens)},
    }


def responses_events(reply):
    yield "response.created", {"response": reply | {"status": "in_progress", "output": []}}
    for index, item in enumerate(reply["output"]):
        yield "response.output_item.done", {"output_index": index, "item": item}
    yield "response." + reply["status"], {"response": reply}


APIS = {
    "/v1/messages": (anthropic_reply, anthropic_events),
    "/v1/chat/completions": (chat_reply, None),
    "/v1/responses": (responses_reply, responses_events),
}


class ModelServer(Server):
    """Plays `script`, a step for each request; then it refuses every request.

    A step is a Turn, text for a closing Turn, anything else that a route may answer with, or a
    function from the Request to one of those.
    """

    def __init__(self, script=(), listener=None):
        self.script = list(script)
        self.bodies = []
        super().__init__(dict.fromkeys(APIS, self.play), listener)

    def play(self, request):
        self.bodies.append(body := request.json)
        if not self.script:
            return Response({"error": {"message": "the script has ended"}}, 400)
        step = self.script.pop(0)
        step = step(request) if callable(step) else step
        step = Turn(step) if isinstance(step, str) else step
        if not isinstance(step, Turn):
            return step
        build, events = APIS[request.path]
        number = len(self.bodies)
        ids = [f"call_{number}_{index}" for index in range(len(step.calls))]
        reply = build(step, ids, body["model"]) | {"id": f"reply_{number}"}
        if not body.get("stream"):
            return reply
        stream = "".join(
            f"event: {name}\ndata: {json.dumps({'type': name} | data)}\n\n"
            for name, data in events(reply)
        )
        return Response(stream, headers={"Content-Type": "text/event-stream"})

    def history(self, number=-1):
        body = self.bodies[number]
        return body.get("messages") or body["input"]

    def prompt(self):
        """The first thing that the user's side said."""
        return next(item["content"] for item in self.history(0) if item["role"] == "user")

    def tools(self):
        """The names of the tools that were offered."""
        offered = [tool.get("function", tool) for tool in self.bodies[0].get("tools", [])]
        return [tool.get("name") or tool["type"] for tool in offered]

    def results(self):
        """The text of each tool result so far, in order."""
        found = []
        last = max(number for number, body in enumerate(self.bodies) if body.get("tools"))
        for item in self.history(last):
            if item.get("type") == "function_call_output":
                found.append(item["output"])
            elif item.get("role") == "tool":
                found.append(item["content"])
            elif isinstance(item.get("content"), list):
                found += [b["content"] for b in item["content"] if b["type"] == "tool_result"]
        return found
