"""Search against `rg -li`: a whole process, a query over MCP, and the first index."""

import itertools
import json
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from measure import Bench, Sample, medians

QUERIES = (
    "how do we review a pull request",
    "secrets rotation",
    "What goes into a definition of done?",
    "unit test mocking",
    "docker-compose.yml",
)
GREP_FOR = "pull request"


class Client:
    """The least of an MCP client."""

    def __init__(self, server: "subprocess.Popen[str]") -> None:
        assert server.stdin
        assert server.stdout
        self.requests, self.replies = server.stdin, server.stdout
        self.ids = itertools.count(1)

    def send(self, **message: object) -> None:
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self.requests, flush=True)

    def ask(self, method: str, **params: object) -> dict[str, Any]:
        self.send(id=next(self.ids), method=method, params=params)
        result: dict[str, Any] = json.loads(self.replies.readline())["result"]
        return result

    def search(self, query: str) -> Sample:
        start = time.perf_counter()
        result = self.ask("tools/call", name="search", arguments={"query": query})
        seconds = time.perf_counter() - start
        assert ".md:" in result["content"][0]["text"], result
        return Sample(seconds, 0)


@contextmanager
def mcp_client(bench: Bench, wiki: Path) -> Iterator[Client]:
    argv = [str(bench.groom), "-C", str(wiki), "mcp"]
    pipe = subprocess.PIPE
    with subprocess.Popen(argv, stdin=pipe, stdout=pipe, env=bench.env, text=True) as server:
        client = Client(server)
        about = {"name": "bench", "version": "1"}
        client.ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=about)
        client.send(method="notifications/initialized")
        yield client


def grep(bench: Bench, wiki: Path) -> Sample:
    return bench.once(["rg", "-li", GREP_FOR, wiki])


def search(bench: Bench, wiki: Path, query: str) -> Sample:
    return bench.once([bench.groom, "-C", wiki, "search", query])


def first_index(bench: Bench, wiki: Path) -> Sample:
    for cache in list((wiki.parent / ".git/groom").glob("*/cache")):
        shutil.rmtree(cache)
    return bench.weighed([bench.groom, "-C", wiki, "search", QUERIES[0]])


def whole_process(bench: Bench, name: str, wiki: Path, rounds: int) -> None:
    queries = itertools.cycle(QUERIES)
    ours, peer = medians(
        rounds, lambda: search(bench, wiki, next(queries)), lambda: grep(bench, wiki)
    )
    bench.ratio(f"search, {name} / rg -li", ours, peer, 0.25 if "10,000" in name else 0.4)


def run(bench: Bench) -> None:
    whole_process(bench, "playbook", bench.playbook(1), 200)
    large = bench.playbook(41)
    [build] = medians(3, lambda: first_index(bench, large))
    bench.figure("first index, 10,000 pages", build.seconds, 4, "s")
    bench.figure("first index, 10,000 pages, memory", build.megabytes, 300, "MB")
    whole_process(bench, "10,000 pages", large, 30)
    with mcp_client(bench, large) as client:
        queries = itertools.cycle(QUERIES)
        ours, peer = medians(30, lambda: client.search(next(queries)), lambda: grep(bench, large))
    bench.ratio("search over MCP, 10,000 pages / rg -li", ours, peer, 0.15)
