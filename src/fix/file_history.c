#include "fix/file_history.h"

#include "base/path.h"
#include "corpus/text/name_match.h"

enum {
    TEMPLATE_HOLDERS = 3, /* pages that hold a line, for it to count as a template's */
    KEPT_SHARE = 4,       /* one in so many of its own bytes must still stand in the page */
};

struct file_history {
    struct arena *arena;
    const struct snapshot *snapshot;
    const struct past *past;
    const struct snapshot *undone; /* made on first use */
    struct map guessed;            /* old path -> today's */
    struct map removed;            /* old path -> the last commit that held it */
    struct map believed;           /* what file_history_follow() has answered */
    struct map holders;            /* line -> how often the wiki has it; filled on first use */
};

struct file_history *file_history_new(struct arena *arena, const struct snapshot *snapshot,
                                      const struct past *past)
{
    struct file_history *history = NEW(arena, struct file_history);

    *history = (struct file_history){arena, snapshot, past};
    history->guessed.arena = history->removed.arena = history->believed.arena = arena;
    if (past) {
        history->guessed = past->changes(past->context)->renamed;
        history->removed = past->changes(past->context)->removed;
    }
    return history;
}

struct strings file_history_removed(const struct file_history *history)
{
    struct strings paths = {0};
    size_t cursor = 0;

    for (const struct map_entry *entry; (entry = map_next(&history->removed, &cursor));)
        PUSH(history->arena, &paths, str_copy(history->arena, entry->key));
    return paths;
}

const char *file_history_guess(const struct file_history *history, const char *gone)
{
    return map_get(&history->guessed, str_of(gone));
}

static void count_holders(struct file_history *history)
{
    history->holders.arena = history->arena;
    EACH (node, &history->snapshot->nodes) {
        uintptr_t weight = path_is_auxiliary(node->page->path) ? TEMPLATE_HOLDERS : 1;
        struct str rest = node->page->bytes;

        for (struct str line; str_next_line(&rest, &line);) {
            void **count = map_slot(&history->holders, str_trim(line));

            *count = (void *)((uintptr_t)*count + weight);
        }
    }
}

/* Frontmatter is left out but for the title, as two notes may well share a date. */
static bool keeps_own_text(struct file_history *history, const struct page *old,
                           const struct page *page)
{
    struct str rest = old->bytes;
    struct str line;
    size_t own = 0;
    size_t kept = 0;

    if (!history->holders.arena)
        count_holders(history);
    for (int number = 1; str_next_line(&rest, &line); number++) {
        line = str_trim(line);
        if ((number < old->body_line && !str_starts(line, "title")) ||
            (uintptr_t)map_get(&history->holders, line) >= TEMPLATE_HOLDERS)
            continue;
        own += line.len;
        kept += str_find(page->bytes, line) ? line.len : 0;
    }
    return kept && kept * KEPT_SHARE >= own;
}

/* A file as it was in the last commit that held `gone`. */
static bool read_beside(const struct file_history *history, const char *gone, const char *path,
                        struct str *out)
{
    const struct past *past = history->past;

    return past->read(past->context, map_get(&history->removed, str_of(gone)), path, out);
}

const struct snapshot *file_history_restored(struct file_history *history)
{
    if (history->undone)
        return history->undone;

    struct strings gone = file_history_removed(history);
    struct edits edits = {0};

    EACH (path, &gone) {
        struct edit edit = {*path, str_of("")};

        if (path_is_hidden(*path) || snapshot_kind(history->snapshot, *path) != FILE_ABSENT)
            continue;
        if (!path_is_page(*path) || read_beside(history, *path, *path, &edit.bytes))
            PUSH(history->arena, &edits, edit);
    }
    history->undone = snapshot_apply(history->arena, history->snapshot, &edits);
    return history->undone;
}

static bool is_heir(struct file_history *history, const char *gone, const char *path)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const struct page *page = snapshot_page(history->snapshot, path);
    struct str text;
    struct str now;

    if (!read_beside(history, gone, gone, &text))
        return false;
    if (page)
        return keeps_own_text(history, page_parse(scratch, gone, text), page);
    return text.len && snapshot_read(scratch, history->snapshot, path, &now) &&
           str_equal(text, now);
}

static bool is_believed(struct file_history *history, const char *gone, const char *path)
{
    struct arena *arena = history->arena;

    return !path_is_page(path) ||
           text_equal(name_key(arena, path_name(gone)), name_key(arena, path_name(path))) ||
           is_heir(history, gone, path);
}

const char *file_history_follow(struct file_history *history, const char *gone)
{
    const char *path = file_history_guess(history, gone);

    if (path && !map_has(&history->believed, str_of(gone)))
        map_put(&history->believed, str_of(gone), is_believed(history, gone, path) ? path : NULL);
    return map_get(&history->believed, str_of(gone));
}

bool file_history_rules_out(struct file_history *history, const char *gone, const char *path)
{
    struct str text;

    return read_beside(history, gone, path, &text) && !is_heir(history, gone, path);
}
