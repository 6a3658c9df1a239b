import contextlib
import json
import subprocess
from pathlib import Path

import pytest
from support.sandbox import GROOM

META = "io.modelcontextprotocol/"
STATELESS = {META + "protocolVersion": "2026-07-28", META + "clientCapabilities": {}}
TOOLS = ["search", "read", "brief", "status", "flag", "note", "check"]
PAGES = {
    "index.md": "# Home\n\n[Pumps](pumps.md)\n",
    "pumps.md": "# Pumps\n\nPumps move water.\n\n## Priming\n\nPrime for 40 seconds.\n",
}


class Client:
    def __init__(self, process):
        self.process = process

    def send(self, message):
        line = message if isinstance(message, bytes) else json.dumps(message).encode()
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def exchange(self, message):
        self.send(message)
        return json.loads(self.process.stdout.readline())

    def ask(self, method, **params):
        return self.exchange({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})

    def call(self, name, **arguments):
        result = self.ask("tools/call", name=name, arguments=arguments)["result"]
        return result["isError"], result["content"][0]["text"]


@contextlib.contextmanager
def serving(box, *args, cwd=None):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([GROOM, *args, "mcp"], env=box.env, cwd=cwd, **pipes) as process:
        yield Client(process)
        process.stdin.close()
        assert process.stdout.read() == b""
    assert process.returncode == 0


@pytest.fixture
def wiki(box):
    return box.wiki(PAGES, config="op: lint\n")


@pytest.fixture
def client(box, wiki):
    with serving(box, "-C", wiki.root) as client:
        yield client


@pytest.mark.parametrize(
    ("asked", "given"),
    [("2024-11-05", "2024-11-05"), ("2025-06-18", "2025-06-18"), ("1999-01-01", "2025-11-25")],
)
def test_the_handshake_echoes_a_known_version(client, asked, given):
    result = client.ask("initialize", protocolVersion=asked, capabilities={})["result"]
    assert (result["protocolVersion"], result["serverInfo"]["name"]) == (given, "groom")
    client.send({"jsonrpc": "2.0", "method": "notifications/initialized"})
    assert client.ask("ping")["result"] == {}


def test_a_stateless_client_needs_no_handshake_and_may_still_make_one(client):
    for method in ("server/discover", "tools/list"):
        result = client.ask(method, _meta=STATELESS)["result"]
        assert result["resultType"] == "complete"
        assert result["_meta"][META + "serverInfo"]["name"] == "groom"
        assert result["ttlMs"] > 0 and result["cacheScope"] == "public"
    assert [tool["name"] for tool in result["tools"]] == TOOLS
    assert "result" in client.ask("initialize", protocolVersion="2025-11-25")


def test_a_stateless_request_must_name_a_known_version_and_its_capabilities(client):
    error = client.ask("tools/list", _meta=STATELESS | {META + "protocolVersion": "3000"})["error"]
    assert (error["code"], error["data"]["requested"]) == (-32022, "3000")
    assert "2026-07-28" in error["data"]["supported"]
    partial = {META + "protocolVersion": "2026-07-28"}
    assert client.ask("tools/list", _meta=partial)["error"]["code"] == -32602
    assert client.ask("server/discover")["error"]["code"] == -32602


def test_every_tool_answers(client):
    assert "pumps.md" in client.call("search", query="how long to prime?", limit=1)[1]
    section = client.call("read", page="pumps#priming")[1]
    assert "40 seconds" in section and "move water" not in section
    assert "index.md" in client.call("read", page="pumps.md", backlinks=True)[1]
    assert "40 seconds" in client.call("brief", question="priming time", budget=200)[1]
    assert "2 pages" in client.call("status")[1]
    assert not client.call("flag", page="pumps.md", note="it is 50 now")[0]
    assert "it is 50 now" in client.call("search", query="prime")[1]


def test_an_edit_shows_in_the_next_call(wiki, client):
    assert "No page" in client.call("search", query="cavitation")[1]
    wiki.write({"faults.md": "# Faults\n\nCavitation pits the impeller.\n"})
    assert "faults.md" in client.call("search", query="cavitation")[1]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (b"{nope", -32700),
        (b'"\xff"', -32700),
        (b"[" * 100000, -32700),
        (b"7", -32600),
        (b"[]", -32600),
        (b'{"jsonrpc":"2.0","id":null,"method":"ping"}', -32600),
        (b'{"id":1,"method":"ping"}', -32600),
        (b" " * (5 << 20) + b"{}", -32600),
        (b'{"jsonrpc":"2.0","id":"a","method":"nothing/here"}', -32601),
        (b'{"jsonrpc":"2.0","id":1,"method":"tools/call","params":[]}', -32602),
        (b'{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"rm"}}', -32602),
    ],
    ids=lambda value: str(value)[:40],
)
def test_it_stays_up_through_a_bad_request(client, line, code):
    assert client.exchange(line)["error"]["code"] == code
    assert client.ask("ping")["result"] == {}


def test_a_bad_argument_is_an_error_that_the_model_can_act_on(client):
    assert client.call("search") == (True, "'query' must be a string (A question or keywords)")
    assert client.call("search", query="pump", limit=-1)[0]
    failed, text = client.call("read", page="pumsp.md")
    assert failed and "pumps.md" in text
    assert client.call("read", page="../.git/config")[0]


def test_only_the_version_that_has_batches_takes_them(client):
    batch = [{"jsonrpc": "2.0", "id": "x", "method": "ping"}, {"jsonrpc": "2.0", "method": "note"}]
    assert client.exchange(batch)["error"]["code"] == -32600
    client.ask("initialize", protocolVersion="2025-03-26")
    assert client.exchange(batch) == [{"jsonrpc": "2.0", "id": "x", "result": {}}]


def test_a_long_page_is_cut_and_says_so(wiki, client):
    wiki.write({"long.md": "# Long\n\n" + "水泵很好。\n" * 20000})
    assert "more bytes left out" in client.call("read", page="long.md")[1][-200:]


def test_calls_start_one_run_and_leave_no_zombie(box, wiki):
    box.allow_launching()
    with serving(box, "-C", wiki.root) as client:
        for _ in range(3):
            client.call("search", query="pump")
        for status in Path("/proc").glob("[0-9]*/status"):
            with contextlib.suppress(OSError):
                assert f"PPid:\t{client.process.pid}\n" not in status.read_text()
    box.settle()
    assert len(wiki.runs()) == 1


def test_a_relative_wiki_is_found_from_a_subfolder_of_the_project(box, wiki):
    (wiki.repo / "src/deep").mkdir(parents=True)
    with serving(box, "-C", "docs", cwd=wiki.repo / "src/deep") as client:
        assert "pumps.md" in client.call("search", query="pump")[1]
