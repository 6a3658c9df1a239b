/* Known queries: a question in _meta/queries.json that found its page must still find it. */
#include "base/unicode.h"
#include "corpus/text/tokens.h"
#include "search/known.h"
#include "search/search.h"
#include "validators/trial.h"

enum {
    FIRST_SCREEN = 5, /* hits within which a page counts as found */
    STEM_BYTES = 4,
};

struct indexes {
    struct search_index *before;
    struct search_index *after;
};

static size_t occurrences(const struct page *page, struct str stem)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct str rest = str_of(page ? unicode_fold(scratch, page->bytes) : "");
    size_t count = 0;

    for (const char *at; (at = str_find(rest, stem)); count++)
        rest = str_slice(rest, (size_t)(at - rest.ptr) + 1, rest.len);
    return count;
}

/* Indexing a whole wiki is slow, so it is done only for a change that could move the ranking:
 * one to the query's own page, or to how often another page has its words. */
static bool may_affect(struct trial *trial, const struct known_query *query)
{
    struct tokens words =
        tokens_of_text(trial->arena, str_of(unicode_fold(trial->arena, str_of(query->text))));

    EACH (file, &trial->change->files) {
        if (strings_has(&query->pages, file->edit.path) || !file->before || !file->after)
            return true;
        EACH (word, &words) {
            struct str stem = utf8_prefix(word->text, STEM_BYTES);

            if (word->kind != TOKEN_MARK &&
                occurrences(file->before, stem) != occurrences(file->after, stem))
                return true;
        }
    }
    return false;
}

/* Lists the query's own pages that are among its first hits. */
static bool pages_found(struct trial *trial, const struct snapshot *snapshot,
                        struct search_index **index, const struct known_query *query,
                        struct strings *out)
{
    struct search_query search = {query->text, FIRST_SCREEN};
    struct hits hits;

    if ((!*index && !search_open_snapshot(trial->arena, snapshot, index, trial->error)) ||
        !search_run(trial->arena, *index, &search, &hits, trial->error))
        return false;
    EACH (hit, &hits)
        if (strings_has(&query->pages, hit->path))
            PUSH(trial->arena, out, hit->path);
    return true;
}

static bool check_query(struct trial *trial, struct indexes *indexes,
                        const struct known_query *query)
{
    struct strings before = {0};
    struct strings after = {0};

    if (!pages_found(trial, trial->change->after, &indexes->after, query, &after) ||
        (after.count < query->pages.count &&
         !pages_found(trial, trial->change->before, &indexes->before, query, &before)))
        return false;
    EACH (page, &before)
        if (!strings_has(&after, *page))
            trial_report(
                trial,
                (struct finding){
                    .rule = "query.lost",
                    .path = *page,
                    .subject = query->text,
                    .message = text_format(
                        trial->arena,
                        "a search for \"%s\" no longer has this page in its first %d hits",
                        query->text, FIRST_SCREEN),
                    .fix =
                        "keep the page and the words that readers search for, or accept the change and update " QUERIES_FILE,
                });
    return true;
}

void judge_queries(struct trial *trial)
{
    struct known_queries queries = {0};
    struct indexes indexes = {0};
    struct str text;

    if (findings_count(&trial->findings, SEVERITY_ERROR) ||
        !snapshot_read(trial->arena, trial->change->before, QUERIES_FILE, &text))
        return;
    trial->failed = !known_queries_parse(trial->arena, QUERIES_FILE, text, &queries, trial->error);
    EACH (query, &queries)
        if (!trial->failed && may_affect(trial, query))
            trial->failed = !check_query(trial, &indexes, query);
}
