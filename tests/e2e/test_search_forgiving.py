"""Search across slips, languages and symbols, and with filters, archives and several wikis."""

import pytest

PAGES = {
    "index.md": "# Home\n",
    "deploy.md": "---\nstatus: Final\nowners: [ada, bo]\n---\n# Deploying\n\n"
    "A rollback undoes a release.\n",
    "kiln.md": "---\nstatus: draft\n---\n# § Kiln rules\n\nNever release the latch while hot 🔥.\n",
}


def paths(result):
    return [hit["path"] for hit in result["hits"]]


@pytest.mark.parametrize("slip", ["rolback", "rollbakc", "rollbavk", "rollbackk", "ollback"])
def test_a_word_that_no_page_has_is_corrected_and_that_is_said(box, slip):
    wiki = box.wiki(PAGES)
    result = wiki.json("search", slip)
    assert (paths(result), result["corrected"]) == (["deploy.md"], "rollback")
    assert "This is for: rollback" in wiki.groom("search", slip).stdout
    assert "This is for: rollback" in wiki.groom("brief", slip).stdout


@pytest.mark.parametrize("query", ["latch", '"rolback"', "zeppelin"])
def test_a_known_a_quoted_or_a_far_word_is_left_as_it_is(box, query):
    assert box.wiki(PAGES).json("search", query)["corrected"] is None


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("Die Häuser sind mit dem Netz verbunden.", "Haus"),
        ("Los servidores y las configuraciones del sistema.", "configuración"),
        ("Les chevaux sont dans le pré.", "cheval"),
        ("Мы обновили настройки серверов.", "сервер"),
        ("قرأت الكتاب أمس", "كتاب"),
    ],
)
def test_other_languages_are_stemmed(box, text, query):
    result = box.wiki(PAGES | {"a.md": f"# A\n\n{text}\n"}).json("search", query)
    assert (paths(result), result["weak"], result["corrected"]) == (["a.md"], False, None)


@pytest.mark.parametrize("symbol", ["§", "🔥"])
def test_a_symbol_is_found(box, symbol):
    assert paths(box.wiki(PAGES).json("search", symbol)) == ["kiln.md"]


@pytest.mark.parametrize(
    ("fields", "found"),
    [
        (["status=final"], ["deploy.md"]),
        (["owners=bo"], ["deploy.md"]),
        (["owners", "status=draft"], []),
    ],
)
def test_any_frontmatter_key_filters(box, fields, found):
    options = [word for field in fields for word in ("--field", field)]
    assert paths(box.wiki(PAGES).json("search", "release", *options)) == found


@pytest.mark.parametrize("folder", ["raw", "old/Archive"])
def test_a_source_ranks_below_the_page_written_from_it(box, folder):
    source = {f"{folder}/talk.md": "# Talk\n\nRollback, rollback: all about the rollback.\n"}
    assert paths(box.wiki(PAGES | source).json("search", "rollback")) == ["deploy.md", *source]


def test_several_wikis_are_searched_in_one_call(box):
    wiki = box.wiki(PAGES)
    other = box.wiki({"index.md": "# Notes\n\nEach release is signed.\n"}, name="other")
    hits = wiki.json("search", "release", "--also", other.root)["hits"]
    assert {hit["wiki"] for hit in hits} == {str(wiki.root), str(other.root)}
    assert f"{other.root}/index.md:" in wiki.groom("search", "signed", "--also", other.root).stdout
