"""An HTTP server on loopback that answers as a test tells it to, and remembers each request."""

import contextlib
import json
import threading
import time
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: Message
    body: bytes
    time: float

    @property
    def json(self):
        return json.loads(self.body)

    def holds(self, text):
        """Whether `text` stands anywhere in the request."""
        return text in f"{self.path} {self.query} {self.headers}" or text.encode() in self.body


@dataclass
class Response:
    """A body that is neither text nor bytes is sent as JSON."""

    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


HANG_UP = object()  # closes the connection without a reply
STALL = object()  # keeps the connection open and silent until the server closes


class Handler(BaseHTTPRequestHandler):
    def handle_any(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query = dict(parse_qsl(url.query))
        request = Request(self.command, url.path, query, self.headers, body, time.monotonic())
        owner = self.server.owner
        owner.requests.append(request)
        answer = owner.answer(request)
        if answer is STALL:
            owner.closing.wait()
        elif answer is not HANG_UP:
            with contextlib.suppress(ConnectionError):
                self.send(answer if isinstance(answer, Response) else Response(answer))

    def send(self, response):
        body, kind = response.body, "text/html; charset=utf-8"
        if not isinstance(body, str | bytes):
            body, kind = json.dumps(body), "application/json"
        body = body.encode() if isinstance(body, str) else body
        self.send_response(response.status)
        headers = {"Content-Type": kind, "Content-Length": len(body)} | response.headers
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    do_GET = do_POST = do_HEAD = do_PATCH = do_PUT = handle_any

    def log_message(self, *_):
        pass


class Server:
    """`routes` maps a path to a body, a Response, or a function from the Request to either.

    Use it in a `with`, or hand it to `box.keep`. `listener` is a socket to serve on.
    """

    def __init__(self, routes=None, listener=None):
        self.routes = dict(routes or {})
        self.requests = []
        self.closing = threading.Event()
        self.http = ThreadingHTTPServer(("127.0.0.1", 0), Handler, listener is None)
        if listener:
            self.http.socket.close()
            self.http.socket = listener
        self.http.owner = self
        self.url = f"http://127.0.0.1:{self.http.socket.getsockname()[1]}"
        threading.Thread(target=self.http.serve_forever, args=(0.01,), daemon=True).start()

    def answer(self, request):
        route = self.routes.get(request.path, Response("Not found", 404))
        return route(request) if callable(route) else route

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.http.shutdown()
        self.http.server_close()
