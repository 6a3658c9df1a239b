#include "web/evidence/collect.h"

#include "config/keys.h"
#include "facts/citations.h"
#include "validators/secrets.h"
#include "web/evidence/papers.h"

#include <errno.h>

/* For one draft. What is past them counts as not reached, which holds the change. */
enum {
    MOST_SOURCES = 40,
    MOST_SECONDS = 300,
};

static struct evidence_item not_found(const char *url, enum evidence_state state,
                                      const char *problem)
{
    return (struct evidence_item){
        .origin = url, .state = state, .problem = problem, .text = str_of(""), .citations = -1};
}

static struct evidence_item fetch_page(const struct service_client *lookup, const char *url)
{
    struct arena *arena = lookup->arena;
    struct http_request request = {.url = url, .allow_private = lookup->settings->fetch_private};
    struct http_response response;
    struct error err;

    if (keys_appear_in(arena, lookup->settings, str_of(url)) ||
        !text_equal(secrets_redact(arena, url), url))
        return not_found(url, EVIDENCE_UNREACHABLE, "it was not fetched, as it holds a secret");
    if (!http_send(arena, &request, &response, &err))
        return not_found(
            url, err.code == ENOENT ? EVIDENCE_MISSING : EVIDENCE_UNREACHABLE,
            text_format(arena, "%s%s%s", err.message, *err.hint ? "; " : "", err.hint));
    if (response.status / 100 != 2) {
        return not_found(url, http_is_gone(&response) ? EVIDENCE_MISSING : EVIDENCE_UNREACHABLE,
                         text_format(arena, "the server answered %ld", response.status));
    }

    /* The digits in a PDF's or an image's bytes must not pass for figures that it states. */
    bool binary = str_starts(response.body, "%PDF") || str_count(response.body, '\0') > 0;

    return (struct evidence_item){.origin = url,
                                  .text = binary ? str_of("") : http_readable(arena, &response),
                                  .citations = -1};
}

/* What arXiv said about some ids. */
struct inquiry {
    struct papers found;
    const char *problem; /* why it could not say it all */
};

static struct inquiry inquire(const struct service_client *lookup, const struct strings *ids)
{
    struct inquiry inquiry = {0};
    struct error err;

    if (ids->count && !arxiv_find(lookup, ids, &inquiry.found, &err))
        inquiry.problem = text_copy(lookup->arena, err.message);
    return inquiry;
}

static struct evidence_item paper_item(const struct inquiry *inquiry, const char *url,
                                       const char *id)
{
    struct evidence_item item = inquiry->problem
                                    ? not_found(url, EVIDENCE_UNREACHABLE, inquiry->problem)
                                    : not_found(url, EVIDENCE_MISSING, "arXiv has no such paper");

    EACH (paper, &inquiry->found) {
        if (text_equal(paper->id, id))
            item = (struct evidence_item){.origin = url,
                                          .problem = paper->problem,
                                          .text = str_of(paper->text),
                                          .title = paper->title,
                                          .citations = paper->citations};
    }
    item.arxiv_id = id;
    return item;
}

struct evidence_item evidence_fetch(const struct service_client *lookup, const char *url)
{
    const char *id = arxiv_id_of(lookup->arena, url);

    if (!id)
        return fetch_page(lookup, url);

    struct inquiry inquiry = inquire(lookup, &(struct strings){.items = &id, .count = 1});

    return paper_item(&inquiry, url, id);
}

/* The item that has this citation's source; one for the same page and URL if there is one. */
static const struct evidence_item *find_known(const struct evidence *evidence,
                                              const struct citation *citation)
{
    const struct evidence_item *known = NULL;

    EACH (item, evidence) {
        bool same_url = text_equal(item->origin, citation->url);

        if (same_url && text_equal(item->page, citation->page))
            return item;
        if (same_url || (item->arxiv_id && text_equal(item->arxiv_id, citation->arxiv_id)))
            known = item;
    }
    return known;
}

static struct inquiry inquire_cited(const struct service_client *lookup, const struct op *op,
                                    const struct citations *citations,
                                    const struct evidence *evidence)
{
    struct strings ids = {0};

    EACH (citation, citations) {
        if (citation->arxiv_id && !find_known(evidence, citation) &&
            !strings_has(&ids, citation->arxiv_id))
            PUSH(lookup->arena, &ids, citation->arxiv_id);
    }
    if (ids.count > MOST_SOURCES)
        return (struct inquiry){.problem = "the change cites too many papers to look up"};

    struct inquiry inquiry = inquire(lookup, &ids);

    if (op->postconditions & POST_PAPERS_VERIFIED)
        scholar_count_citations(lookup, &inquiry.found);
    return inquiry;
}

/* An op that follows the page's own sources must not be able to bring its own. */
static bool rests_on_citations(const struct op *op)
{
    unsigned demands = op->postconditions;

    return (demands & (POST_CITES_SOURCES | POST_PAPERS_VERIFIED)) ||
           ((demands & POST_UPDATES_FACTS) && !(demands & POST_FOLLOWS_SOURCES));
}

void evidence_collect(struct arena *arena, const struct wiki *wiki, const struct settings *settings,
                      const struct op *op, const struct change *change, struct evidence *evidence)
{
    if (!rests_on_citations(op))
        return;

    struct service_client lookup = {arena, wiki, settings};
    struct citations citations = citations_of_change(arena, change);
    struct inquiry inquiry = inquire_cited(&lookup, op, &citations, evidence);
    double deadline = time_monotonic() + MOST_SECONDS;
    size_t fetches = 0;

    EACH (citation, &citations) {
        const struct evidence_item *known = find_known(evidence, citation);
        const char *url = text_copy(arena, citation->url);
        struct evidence_item item;

        if (known && text_equal(known->origin, url) && text_equal(known->page, citation->page))
            continue;
        if (known)
            item = *known;
        else if (citation->arxiv_id)
            item = paper_item(&inquiry, url, citation->arxiv_id);
        else if (++fetches > MOST_SOURCES || time_monotonic() > deadline)
            item =
                not_found(url, EVIDENCE_UNREACHABLE, "the change cites too many sources to fetch");
        else
            item = fetch_page(&lookup, url);
        item.origin = url;
        item.page = text_copy(arena, citation->page);
        PUSH(arena, evidence, item);
    }
}
