/* The tools that reach outside. They ask exactly as the evidence gate will, so that a model sees
 * the text that its citations are judged by. */
#include "maintainer/tools/tool.h"

#include "base/unicode.h"
#include "web/evidence/collect.h"
#include "web/evidence/papers.h"
#include "web/http.h"

#include <errno.h>

enum {
    MOST_FETCHES = 25,
    MOST_PAPER_SEARCHES = 8,
    ABSTRACT_LIMIT = 2400,
};

static struct service_client lookup_for(const struct use *use)
{
    return (struct service_client){use->arena, use->job->wiki, use->job->settings};
}

static bool run_fetch(const struct use *use, struct error *err)
{
    const char *url = str_copy(use->arena, str_trim(str_of(use_text(use, "url"))));
    struct map *fetched = &use->toolbox->fetched;
    struct evidence_item *item = map_get(fetched, str_of(url));
    struct service_client lookup = lookup_for(use);

    if (!url_is_web(url))
        return FAIL(err, "only http:// and https:// addresses can be fetched");
    if (!item && fetched->count >= MOST_FETCHES)
        return FAIL_HINT(err, "finish with what you have", "a run may fetch %d addresses",
                         MOST_FETCHES);
    if (!item) {
        item = NEW(use->arena, struct evidence_item);
        *item = evidence_fetch(&lookup, url);
        map_put(fetched, str_of(url), item);
    }
    if (item->state != EVIDENCE_FOUND)
        return FAIL_HINT(err, "do not cite it; use another source, or leave the claim out", "%s",
                         item->problem);
    if (str_trim(item->text).len == 0)
        return FAIL_HINT(err, "look for an HTML or plain-text version",
                         "it exists, but has no text that groom can read");
    return use_show(use, item->text, use_number(use, "offset"), true, err);
}

const struct tool fetch_tool = {
    TOOL_FETCH,
    "fetch",
    "Get the text of a public web page or feed, or the abstract of an arXiv paper.",
    {{"url", PARAMETER_TEXT, true, "An http or https address"}, OFFSET_PARAMETER},
    run_fetch,
};

static const char *page_that_cites(const struct snapshot *wiki, const struct paper *paper)
{
    EACH (node, &wiki->nodes) {
        if (str_find(node->page->bytes, str_of(paper->id)))
            return node->page->path;
    }
    return NULL;
}

static void describe_paper(struct buf *out, const struct snapshot *wiki, const struct paper *paper)
{
    const char *cited_in = page_that_cites(wiki, paper);

    buf_format(out, "https://arxiv.org/abs/%s\n", paper->id);
    if (paper->citations < 0)
        buf_text(out, "Citations: unknown\n");
    else
        buf_format(out, "Citations: %ld%s\n", paper->citations,
                   paper->citations < wiki->policy.min_citations ? " (too few)" : "");
    if (cited_in)
        buf_format(out, "Already cited in %s\n", cited_in);
    buf_format(out, "%s\n\n", text_excerpt(out->arena, str_of(paper->text), ABSTRACT_LIMIT));
}

static bool run_papers(const struct use *use, struct error *err)
{
    struct toolbox *toolbox = use->toolbox;
    struct service_client lookup = lookup_for(use);
    struct buf found = {.arena = use->arena};
    struct papers papers = {0};

    if (++toolbox->paper_searches > MOST_PAPER_SEARCHES)
        return FAIL_HINT(err, "finish with what you have", "a run may search for papers %d times",
                         MOST_PAPER_SEARCHES);
    if (!arxiv_search(&lookup, use_text(use, "query"), use->job->today, &papers, err)) {
        /* With nothing to work from, each further turn would be paid for in vain. */
        toolbox->halted = use->job->postponed =
            err->code == EAGAIN && use->job->draft->edits.count == 0;
        toolbox->cause = *err;
        return false;
    }
    if (papers.count == 0) {
        buf_text(use->out, "No recent paper matches. Try fewer or broader words.\n");
        return true;
    }
    scholar_count_citations(&lookup, &papers);
    EACH (paper, &papers)
        describe_paper(&found, use->job->draft->base, paper);
    return use_show(use, buf_str(&found), use_number(use, "offset"), true, err);
}

const struct tool papers_tool = {
    TOOL_PAPERS,
    "papers",
    "Search arXiv's last two years. Gives each paper's address, citation count, title, authors, "
    "date and abstract.",
    {{"query", PARAMETER_TEXT, true,
      "A few words that must all occur, or arXiv's syntax: ti:\"tool use\" AND cat:cs.CL"},
     OFFSET_PARAMETER},
    run_papers,
};
