"""Dense and hybrid search, against a scripted embeddings endpoint."""

import json

import pytest
from support.loopback import HANG_UP, Response, Server
from support.sandbox import page
from support.searching import beir_set, evaluate, found, hits, index_file

TOPICS = [("car", "automobile", "engine"), ("dog", "puppy"), ("soup", "broth")]
PAGES = {
    "garage.md": "# Garage\n\nKeys hang by the door.\n\n## Service\n\nThe automobile needs oil.\n",
    "pets/rex.md": page("Rex", "The puppy sleeps. Part 7.1.3 is his."),
    "menu.md": "# Menu\n\nBroth on Fridays.\n",
}


class Embeddings(Server):
    """Gives each topic a dimension, and answers in reverse order."""

    def __init__(self):
        super().__init__({"/v1/embeddings": self.embed})
        self.topics = TOPICS
        self.longest = 10_000

    def embed(self, request):
        texts = [text.lower() for text in request.json["input"]]
        assert all(texts)
        if max(map(len, texts)) > self.longest:
            return Response({"error": {"message": "input is too large to process"}}, 500)
        vectors = [[sum(map(text.count, topic)) for topic in self.topics] + [0.1] for text in texts]
        return {"data": [{"index": n, "embedding": v} for n, v in enumerate(vectors)][::-1]}

    def passages(self):
        """The passages that were sent since the last call."""
        requests, self.requests = self.requests, []
        return [text for request in requests for text in request.json["input"] if ": " in text]


@pytest.fixture
def server(box):
    server = box.keep(Embeddings())
    box.settings(f"embeddings_url: {server.url}/v1\nembeddings_model: small\n")
    return server


@pytest.fixture
def wiki(box, server):
    return box.folder_of(PAGES)


@pytest.mark.parametrize("retriever", ["dense", "hybrid"])
def test_a_page_is_found_by_meaning(wiki, retriever):
    answer = wiki.json("search", "car", "--retriever", retriever)
    first = answer["hits"][0]
    assert answer["retriever"] == retriever
    assert (first["path"], first["section"], first["line"]) == ("garage.md", "Service", 7)
    assert found(wiki, "car", "--retriever", retriever, "--path", "pets") == ["pets/rex.md"]
    assert found(wiki, "", "--retriever", retriever) == []


def test_hybrid_has_what_either_side_finds(wiki):
    assert sorted(found(wiki, "dog fridays", "--retriever", "hybrid", "-n", "2")) == [
        "menu.md",
        "pets/rex.md",
    ]
    assert found(wiki, "7.1.3", "--retriever", "hybrid") == ["pets/rex.md"]
    assert found(wiki, '"on fridays"', "--retriever", "hybrid") == ["menu.md"]


def test_the_default_search_asks_no_endpoint(wiki, server):
    assert found(wiki, "car") == found(wiki, "car", "--retriever", "bm25") == []
    assert server.requests == []


def test_only_changed_text_is_embedded_again(wiki, server):
    hits(wiki, "car", "--retriever", "dense")
    assert len(server.passages()) == 5
    (wiki.root / "menu.md").rename(wiki.root / "food.md")
    wiki.write({"garage.md": PAGES["garage.md"].replace("oil", "air")})
    assert found(wiki, "soup", "--retriever", "dense")[0] == "food.md"
    assert server.passages() == ["Garage: Service: The automobile needs air."]


@pytest.mark.parametrize("topics", [[*TOPICS, ("cat",)], [("model",), *TOPICS[:2]]])
def test_another_model_under_the_same_name_is_noticed(wiki, server, topics):
    hits(wiki, "car", "--retriever", "dense")
    server.topics = topics
    assert found(wiki, "dog", "--retriever", "dense")[0] == "pets/rex.md"
    assert len(server.passages()) == 10


def test_damaged_vectors_are_made_again(wiki, server):
    hits(wiki, "car", "--retriever", "dense")
    index_file(wiki, "vectors.db").write_bytes(b"garbage" * 1000)
    for _ in range(2):
        assert found(wiki, "dog", "--retriever", "dense")[0] == "pets/rex.md"
    assert len(server.passages()) == 10


def test_text_that_is_too_long_for_the_model_is_split(wiki, server):
    server.longest = 200
    wiki.write({"garage.md": "# Garage\n\n" + "Mind the step. " * 300 + "The engine is new.\n"})
    answer = wiki.json("search", "car", "--retriever", "dense")
    assert (answer["retriever"], answer["hits"][0]["path"]) == ("dense", "garage.md")


@pytest.mark.parametrize(
    "reply",
    [
        HANG_UP,
        Response("Overloaded", 500),
        "<html>",
        {"data": []},
        {"data": [{"embedding": [1]}, {"embedding": [1, 2]}]},
        {"data": [{"embedding": ["a"]}, {"index": -1, "embedding": [1]}]},
    ],
)
def test_a_failing_endpoint_is_reported_and_bm25_answers(wiki, server, reply):
    server.routes["/v1/embeddings"] = reply
    done = wiki.groom("search", "broth", "--retriever", "hybrid")
    assert done.stdout == wiki.groom("search", "broth").stdout
    assert "embeddings endpoint" in done.stderr
    assert "answering with BM25" in done.stderr


def test_missing_set_up_and_a_wrong_name_are_explained(box):
    wiki = box.folder_of(PAGES)
    assert "embeddings_url" in wiki.groom("search", "broth", "--retriever", "dense").stderr
    assert "bm25, dense or hybrid" in wiki.groom("search", "x", "--retriever", "z", status=2).stderr


def test_the_key_is_sent_only_when_named_and_is_never_shown(box, wiki, server):
    keys = {"OPENAI_API_KEY": "sk-other", "MY_KEY": "sk-mine"}
    wiki.groom("search", "car", "--retriever", "dense", "--model", "large", env=keys)
    assert {(r.headers["Authorization"], r.json["model"]) for r in server.requests} == {
        (None, "large")
    }
    box.settings(f"embeddings_url: {server.url}/v1/\nembeddings_key_env: MY_KEY\n")
    server.routes["/v1/embeddings"] = Response("Bad key sk-mine", 403)
    done = wiki.groom("search", "car", "--retriever", "dense", env=keys)
    assert server.requests[-1].headers["Authorization"] == "Bearer sk-mine"
    assert "sk-mine" not in done.stderr


def test_eval_compares_retrievers_and_does_not_fall_back(box, server):
    pages = {"a": "puppy", "b": "automobile"}
    folder = beir_set(box, pages, {"1": "car"}, [("1", "b", 1)])
    figures = evaluate(box, folder, "--retriever", "all")["retrievers"]
    assert {name: one["mrr"] for name, one in figures.items()} == {
        "bm25": 0,
        "dense": 1,
        "hybrid": 1,
    }
    server.routes.clear()
    assert "404" in box.groom("eval", "retrieval", folder, "--retriever", "dense", status=3).stderr


def test_brief_and_mcp_use_the_retriever_of_the_settings(box, wiki, server):
    call = {
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": {"name": "search", "arguments": {"query": "car"}},
    }
    assert "automobile" not in wiki.groom("brief", "car").stdout and server.requests == []
    path = box.home / ".config/groom/config.yaml"
    box.settings((path.read_text() if path.exists() else "") + "retriever: hybrid\n")
    assert "automobile" in wiki.groom("brief", "car").stdout
    assert "garage.md" in wiki.groom("mcp", stdin=json.dumps(call) + "\n").stdout
