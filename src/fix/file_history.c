#include "fix/file_history.h"

#include "base/path.h"
#include "corpus/text/name_match.h"

enum {
    TEMPLATE_HOLDERS = 3, /* pages that hold a line, for it to count as a template's */
    KEPT_SHARE = 4,       /* one in so many of its own bytes must still stand in the page */
};

struct renames {
    struct arena *arena;
    const struct snapshot *snapshot;
    const struct past *past;
    const struct snapshot *undone; /* made on first use */
    struct map guessed;            /* old path -> today's */
    struct map removed;            /* old path -> the last commit that held it */
    struct map believed;           /* what renames_follow() has answered */
    struct map holders;            /* line -> how often the wiki has it; filled on first use */
};

struct renames *renames_new(struct arena *arena, const struct snapshot *snapshot,
                            const struct past *past)
{
    struct renames *renames = NEW(arena, struct renames);

    *renames = (struct renames){arena, snapshot, past};
    renames->guessed.arena = renames->removed.arena = renames->believed.arena = arena;
    if (past) {
        renames->guessed = past->changes(past->context)->renamed;
        renames->removed = past->changes(past->context)->removed;
    }
    return renames;
}

struct strings renames_gone(const struct renames *renames)
{
    struct strings paths = {0};
    size_t cursor = 0;

    for (const struct map_entry *entry; (entry = map_next(&renames->removed, &cursor));)
        PUSH(renames->arena, &paths, str_copy(renames->arena, entry->key));
    return paths;
}

const char *renames_guess(const struct renames *renames, const char *gone)
{
    return map_get(&renames->guessed, str_of(gone));
}

static void count_holders(struct renames *renames)
{
    renames->holders.arena = renames->arena;
    EACH (node, &renames->snapshot->nodes) {
        uintptr_t weight = path_is_auxiliary(node->page->path) ? TEMPLATE_HOLDERS : 1;
        struct str rest = node->page->bytes;

        for (struct str line; str_next_line(&rest, &line);) {
            void **count = map_slot(&renames->holders, str_trim(line));

            *count = (void *)((uintptr_t)*count + weight);
        }
    }
}

/* Frontmatter is left out but for the title, as two notes may well share a date. */
static bool keeps_own_text(struct renames *renames, const struct page *old, const struct page *page)
{
    struct str rest = old->bytes;
    struct str line;
    size_t own = 0;
    size_t kept = 0;

    if (!renames->holders.arena)
        count_holders(renames);
    for (int number = 1; str_next_line(&rest, &line); number++) {
        line = str_trim(line);
        if ((number < old->body_line && !str_starts(line, "title")) ||
            (uintptr_t)map_get(&renames->holders, line) >= TEMPLATE_HOLDERS)
            continue;
        own += line.len;
        kept += str_find(page->bytes, line) ? line.len : 0;
    }
    return kept && kept * KEPT_SHARE >= own;
}

/* A file as it was in the last commit that held `gone`. */
static bool read_beside(const struct renames *renames, const char *gone, const char *path,
                        struct str *out)
{
    const struct past *past = renames->past;

    return past->read(past->context, map_get(&renames->removed, str_of(gone)), path, out);
}

const struct snapshot *renames_undone(struct renames *renames)
{
    if (renames->undone)
        return renames->undone;

    struct strings gone = renames_gone(renames);
    struct edits edits = {0};

    EACH (path, &gone) {
        struct edit edit = {*path, str_of("")};

        if (path_is_hidden(*path) || snapshot_kind(renames->snapshot, *path) != FILE_ABSENT)
            continue;
        if (!path_is_page(*path) || read_beside(renames, *path, *path, &edit.bytes))
            PUSH(renames->arena, &edits, edit);
    }
    renames->undone = snapshot_apply(renames->arena, renames->snapshot, &edits);
    return renames->undone;
}

static bool is_heir(struct renames *renames, const char *gone, const char *path)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const struct page *page = snapshot_page(renames->snapshot, path);
    struct str text;
    struct str now;

    if (!read_beside(renames, gone, gone, &text))
        return false;
    if (page)
        return keeps_own_text(renames, page_parse(scratch, gone, text), page);
    return text.len && snapshot_read(scratch, renames->snapshot, path, &now) &&
           str_equal(text, now);
}

static bool is_believed(struct renames *renames, const char *gone, const char *path)
{
    struct arena *arena = renames->arena;

    return !path_is_page(path) ||
           text_equal(name_key(arena, path_name(gone)), name_key(arena, path_name(path))) ||
           is_heir(renames, gone, path);
}

const char *renames_follow(struct renames *renames, const char *gone)
{
    const char *path = renames_guess(renames, gone);

    if (path && !map_has(&renames->believed, str_of(gone)))
        map_put(&renames->believed, str_of(gone), is_believed(renames, gone, path) ? path : NULL);
    return map_get(&renames->believed, str_of(gone));
}

bool renames_rule_out(struct renames *renames, const char *gone, const char *path)
{
    struct str text;

    return read_beside(renames, gone, path, &text) && !is_heir(renames, gone, path);
}
