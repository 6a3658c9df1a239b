// The page explorer: the graph, and beside it a list of pages or the facts of one.

const STATES = { stale: "Stale", flagged: "Flagged", old: "Old", fresh: "Recent" };

function stateOf(page) {
  if (page.stale) return "stale";
  if (page.flagged) return "flagged";
  return page.old ? "old" : "fresh";
}

// The pages with their links as objects, those that mislead most readers first.
function linkedPages() {
  const pages = data.pages.map((page) => ({ ...page, state: stateOf(page), inbound: [] }));
  for (const page of pages) {
    page.outbound = page.links.map((index) => pages[index]);
    page.doubted = Boolean(page.stale || page.flagged);
    page.words = `${page.title} ${page.path}`.toLowerCase();
    for (const other of page.outbound) other.inbound.push(page);
  }
  return pages.sort((a, b) =>
    b.doubted - a.doubted || b.reads - a.reads || b.inbound.length - a.inbound.length);
}

function checkedAgo(page) {
  const days = Math.floor((data.time - page.checked) / DAY);
  return days < 1 ? "in the last day" : `${counted(days, "day")} ago`;
}

class Explorer {
  constructor(pages) {
    this.pages = pages;
    this.byPath = new Map(pages.map((page) => [page.path, page]));
    this.state = null;
    this.graph = new Graph(byId("canvas"), pages, (page) => this.open(page, false));
    drawFilters(byId("legend"), STATES, pages, (page) => page.state, (state) => {
      this.state = state;
      this.open(null);
    });
    byId("find").addEventListener("input", () => this.open(null));
    byId("zoom-in").addEventListener("click", () => this.graph.zoom(1.6));
    byId("zoom-out").addEventListener("click", () => this.graph.zoom(1 / 1.6));
    byId("zoom-fit").addEventListener("click", () => this.graph.fit());
    byId("graph-hint").textContent =
      data.reads_counted ? "Larger pages are read more." : "Reads are not counted.";
    this.open(null);
  }

  // Shows one page's facts or, for null, the pages that match the filters.
  open(page, reveal = true) {
    this.graph.select(page, reveal);
    byId("panel").replaceChildren(page ? this.facts(page) : this.matches());
    byId("panel").scrollTop = 0;
  }

  list(pages, first) {
    return pagedList(pages, first, (page) => {
      const row = button(`.row.${page.state}`, () => this.open(page), element("span.dot"),
        element("span.clip", page.title),
        element("span.quiet", page.reads >= 0.5 && counted(Math.round(page.reads), "read")),
        element("span.path.clip", page.path));
      row.title = STATES[page.state];
      return row;
    });
  }

  matches() {
    const words = byId("find").value.toLowerCase().split(/\s+/).filter(Boolean);
    const found = this.pages.filter((page) =>
      (!this.state || page.state === this.state) && words.every((word) => page.words.includes(word)));
    this.graph.show(found.length < this.pages.length ? new Set(found) : null);
    return found.length ? this.list(found, 50) : element("p.empty", "No page matches.");
  }

  facts(page) {
    const links = (heading, pages) => pages.length > 0 &&
      element("div", element("h3", `${heading} ${counted(pages.length, "page")}`), this.list(pages, 8));
    return element("div",
      element("div.facts",
        button(".link", () => this.open(null), "‹ All pages"),
        element("div", element("strong", page.title), element("p.path.quiet", page.path)),
        page.stale && element("p.warning.stale", page.stale),
        page.flagged && element("p.warning.flagged", page.flagged),
        page.findings > 0 && element("p.warning.warn", counted(page.findings, "finding")),
        element("p.quiet", `Updated or checked ${checkedAgo(page)}.`,
          data.reads_counted && ` Read ${counted(Math.round(page.reads), "time")} lately.`)),
      links("Linked from", page.inbound),
      links("Links to", page.outbound));
  }
}
