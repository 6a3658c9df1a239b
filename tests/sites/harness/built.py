"""Reads a built site as a browser and a plain file server would. It knows no generator."""

import html
import re
from dataclasses import dataclass
from urllib.parse import quote, unquote, urljoin, urlsplit

from harness.writing import WARNING

BLOCK = re.compile(r"LINK(\d{4})(.*?)END\1", re.S)
ADDRESS = re.compile(r'\b(?:href|src)="([^"]*)"|\bsrcset="([^" ]*)')
ID = re.compile(r'<\w[^>]*?\s(?:id|name)="([^"]*)"')
REDIRECT = re.compile(r'http-equiv="refresh" content="0; ?url=([^"]*)"', re.I)
HOST = "example.org"


@dataclass(frozen=True)
class Seen:
    """A link as a reader meets it. `leads_to` is made of markers, and is None at a dead end."""

    address: str
    words: str
    leads_to: str | None

    def __str__(self):
        verdict = f"works, and leads to {self.leads_to}" if self.leads_to else "dead"
        return f"{verdict} ({self.address or 'no address'})"


def marker_of(text):
    """The marker of the one page or image that this is. A page that gathers several has none."""
    markers = set(re.findall(r"(?:PAGE|IMAGE)\d{3}", text))
    return markers.pop() if len(markers) == 1 else None


def sections_by_id(text):
    """{id: the first marker after it}, which tells the sections of a page apart."""
    found = {}
    for match in ID.finditer(text):
        after = re.search(r"(?:PAGE|SECTION)\d{3}", text[match.end() :])
        found.setdefault(html.unescape(match[1]), after[0] if after else "the foot")
    return found


class Built:
    def __init__(self, folder, base):
        self.base = base
        self.texts = {
            base + str(path.relative_to(folder)): path.read_text()
            for path in sorted(folder.rglob("*"))
            if path.suffix in (".html", ".svg") and path.is_file()
        }
        self.markers = {at: mark for at, text in self.texts.items() if (mark := marker_of(text))}
        self.sections = {at: sections_by_id(self.texts[at]) for at in self.markers}
        self.links = {}
        for at in self.markers:
            self.read_links(at, self.texts[at])

    def addresses(self):
        """{marker: address}. Of two files with one marker, the shorter address wins."""
        longest_first = sorted(self.markers, key=len, reverse=True)
        return {self.markers[at]: re.sub(r"/index\.html$", "/", at) for at in longest_first}

    def section_ids(self, marker):
        pages = [self.sections[at] for at in self.markers if self.markers[at] == marker]
        return [name for ids in pages[:1] for name in ids if ids[name].startswith("SECTION")]

    def follow(self, origin, address):
        url = urlsplit(urljoin(f"https://{HOST}{quote(origin)}", address))
        path, anchor = unquote(url.path), unquote(url.fragment)
        served = [at for at in (path, path.rstrip("/") + "/index.html") if at in self.texts]
        if not address or url.netloc != HOST or not served:
            return None
        at = served[0]
        if at not in self.markers:
            redirect = REDIRECT.search(self.texts[at])
            return redirect and self.follow(at, f"{redirect[1]}#{url.fragment}")
        if not anchor:
            return self.markers[at]
        section = self.sections[at].get(anchor)
        return section and f"{self.markers[at]} {section}"

    def read_links(self, at, text):
        for number, inside in BLOCK.findall(text):
            self.read_links(at, inside)
            words = " ".join(re.sub(r"<[^>]*>", "", inside).split())
            if included := re.search(rf"SNIPPET\d{{3}}|{WARNING[:19]}", words):
                self.links[number] = Seen("included", "", repr(included[0]))
                continue
            found = ADDRESS.search(inside)
            address = html.unescape(found[1] or found[2] or "") if found else ""
            self.links[number] = Seen(address, words, self.follow(at, address))

    def menu(self):
        """The pages that the home page's navigation leads to."""
        home = self.base + "index.html"
        addresses = re.findall(r'href="([^"#]+)"', BLOCK.sub("", self.texts.get(home, "")))
        return {self.follow(home, html.unescape(address)) for address in addresses} - {None}
