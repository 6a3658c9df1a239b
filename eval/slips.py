"""How often a one-word query with one slip gives the same first page as the word itself.

Usage: slips.py GROOM WIKI
The words are drawn from the pages, with a fixed seed, and have at least five letters.
"""

import json
import random
import re
import string
import subprocess
import sys
from pathlib import Path

QUERIES = 300


def first_page(groom: str, wiki: str, query: str) -> str | None:
    argv = [groom, "-C", wiki, "search", "--json", query]
    hits = json.loads(subprocess.run(argv, capture_output=True, check=True).stdout)["hits"]
    return str(hits[0]["path"]) if hits else None


def slipped(chance: random.Random, word: str) -> str:
    at, letter = chance.randrange(len(word) - 1), chance.choice(string.ascii_lowercase)
    dropped, added = word[:at] + word[at + 1 :], word[:at] + letter + word[at:]
    wrong, swapped = (
        word[:at] + letter + word[at + 1 :],
        word[:at] + word[at + 1] + word[at] + word[at + 2 :],
    )
    return chance.choice([slip for slip in (dropped, added, wrong, swapped) if slip != word])


def main(groom: str, wiki: str) -> None:
    chance = random.Random(1)
    texts = (path.read_text(errors="replace") for path in sorted(Path(wiki).rglob("*.md")))
    vocabulary = sorted({word for text in texts for word in re.findall(r"\b[a-z]{5,}\b", text)})
    same = sum(
        first_page(groom, wiki, word) == first_page(groom, wiki, slipped(chance, word))
        for word in chance.sample(vocabulary, QUERIES)
    )
    print(f"the same first page for {same} of {QUERIES} ({same / QUERIES:.0%})")


if __name__ == "__main__":
    main(*sys.argv[1:])
