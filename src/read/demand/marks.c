#include "read/demand/marks.h"

#include "base/date.h"
#include "base/path.h"
#include "base/process.h"
#include "base/unicode.h"
#include "corpus/text/split.h"
#include "read/demand/ledger.h"
#include "read/launch/launch.h"

enum {
    MAX_NOTE_BYTES = 2000,
    SHOWN_NOTE_BYTES = 160,
    MAX_FLAGS = 500,
    MAX_FLAGS_ON_A_PAGE = 10,
    MAX_MARKED_BYTES = 64 << 20,
};

enum cell {
    CELL_PATH,
    CELL_VERSION,
    CELL_TIME,
    CELL_NOTE,
    CELL_FOOTING,
    CELL_SINCE,
    CELL_SEEN,
    CELL_COUNT,
};

static const char *const ledger_names[] = {
    [MARK_STALE] = "stale", [MARK_FLAG] = "flags", [MARK_AFFECTED] = "affected"};

struct marks {
    const char *root;
    struct str rows[COUNT_OF(ledger_names)];
};

struct mark mark_on(struct arena *arena, const struct page *page, int line, const char *note)
{
    return (struct mark){page->path, text_version(arena, page->bytes), 0,
                         note,       footing_at(arena, page, line),    "",
                         ""};
}

bool mark_stands(const struct mark *mark, const struct page *page)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    return page && (text_equal(mark->version, text_version(scratch, page->bytes)) ||
                    footing_holds(mark->footing, page));
}

static bool page_on_disk(struct arena *arena, const char *root, const char *path,
                         const struct page **out, struct error *err)
{
    struct str text;

    if (!file_read(arena, path_join(arena, root, path), MAX_MARKED_BYTES, &text, err))
        return false;
    *out = page_parse(arena, path, text);
    return true;
}

static struct mark mark_in(struct arena *arena, const struct str *cells)
{
    return (struct mark){str_copy(arena, cells[CELL_PATH]),    str_copy(arena, cells[CELL_VERSION]),
                         ledger_number(cells[CELL_TIME]),      str_copy(arena, cells[CELL_NOTE]),
                         str_copy(arena, cells[CELL_FOOTING]), str_copy(arena, cells[CELL_SINCE]),
                         str_copy(arena, cells[CELL_SEEN])};
}

const struct marks *marks_load(struct arena *arena, const struct wiki *wiki)
{
    struct marks *marks = NEW(arena, struct marks);

    marks->root = wiki->root;
    for (size_t kind = 0; kind <= MARK_FLAG; kind++)
        marks->rows[kind] = ledger_read(arena, wiki, ledger_names[kind]);
    return marks;
}

/* The latest note that has not lapsed, or an empty one. Only a marked page is opened. */
static struct str live_note(struct arena *arena, const struct marks *marks, enum mark_kind kind,
                            const char *path)
{
    struct str rows = marks->rows[kind];
    struct str note = str_of("");
    struct str cells[CELL_COUNT];
    const struct page *page = NULL;
    struct error gone;

    while (ledger_find(arena, &rows, path, cells, CELL_COUNT)) {
        struct mark mark = mark_in(arena, cells);

        if (!page && !page_on_disk(arena, marks->root, path, &page, &gone))
            break;
        if (mark_stands(&mark, page))
            note = cells[CELL_NOTE];
    }
    return note;
}

const char *marks_reason(struct arena *arena, const struct marks *marks, const char *path)
{
    struct str stale = live_note(arena, marks, MARK_STALE, path);
    struct str flag = live_note(arena, marks, MARK_FLAG, path);

    if (flag.len == 0)
        return stale.len ? str_copy(arena, stale) : NULL;
    return text_format(arena, "%.*s%sa reader flagged it: \"%s\"", STR_ARG(stale),
                       stale.len ? "; " : "", text_excerpt(arena, flag, SHOWN_NOTE_BYTES));
}

struct mark_list marks_list(struct arena *arena, const struct wiki *wiki, enum mark_kind kind)
{
    struct str rows = ledger_read(arena, wiki, ledger_names[kind]);
    struct str cells[CELL_COUNT];
    struct mark_list list = {0};

    while (ledger_next(&rows, cells, CELL_COUNT))
        PUSH(arena, &list, mark_in(arena, cells));
    return list;
}

bool marks_revise(const struct wiki *wiki, enum mark_kind kind,
                  void (*revise)(struct arena *arena, struct mark_list *list, const void *context),
                  const void *context, struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct buf rows = {.arena = arena};

    if (!ledger_lock(arena, wiki, err))
        return false;
    struct mark_list list = marks_list(arena, wiki, kind);
    revise(arena, &list, context);
    EACH (mark, &list) {
        if (ledger_can_hold(mark->path))
            buf_format(&rows, "%s\t%s\t%lld\t%s\t%s\t%s\t%s\n", mark->path, mark->version,
                       (long long)mark->time,
                       text_excerpt(arena, str_of(mark->note), MAX_NOTE_BYTES), mark->footing,
                       mark->since, mark->seen);
    }
    return ledger_write(wiki, ledger_names[kind], buf_str(&rows), err);
}

/* The newest flags stay, within both limits, and a repeated note counts once. */
static void add_flag(struct arena *arena, struct mark_list *list, const void *context)
{
    const struct mark *added = context;
    struct mark_list newest_first = {0};
    size_t on_page = 1;

    PUSH(arena, &newest_first, *added);
    while (list->count > 0) {
        struct mark old = list->items[--list->count];
        bool displaced = text_equal(old.path, added->path) &&
                         (text_equal(old.note, added->note) || ++on_page > MAX_FLAGS_ON_A_PAGE);

        if (!displaced && newest_first.count < MAX_FLAGS)
            PUSH(arena, &newest_first, old);
    }
    while (newest_first.count > 0)
        PUSH(arena, list, newest_first.items[--newest_first.count]);
}

bool marks_flag(const struct wiki *wiki, const char *path, const char *note, struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    const struct page *page;

    if (env_get(INSIDE_RUN_VARIABLE))
        return FAIL_HINT(err, "say what is wrong in the run's summary",
                         "a maintainer cannot flag pages");
    if (strlen(note) > MAX_NOTE_BYTES)
        return FAIL_HINT(err, "say in a few sentences what is wrong",
                         "the note is longer than %d bytes", MAX_NOTE_BYTES);
    note = text_excerpt(arena, str_of(note), MAX_NOTE_BYTES);
    if (!*note)
        return FAIL_HINT(err, "say what is wrong, and how you know", "the note is empty");
    if (!page_on_disk(arena, wiki->root, path, &page, err))
        return false;

    struct strings words = split_words(arena, str_of(note));
    struct mark flag = mark_on(arena, page, section_with_words(page, &words), note);

    flag.time = time_now();
    return marks_revise(wiki, MARK_FLAG, add_flag, &flag, err);
}

struct publication {
    const struct change *change;
    const struct strings *confirmed;
    int64_t started;
    const char *from; /* a page that was moved, or NULL */
    const char *to;
};

static void follow(struct arena *arena, struct mark_list *list, const void *context)
{
    const struct publication *published = context;
    size_t kept = 0;

    EACH (mark, list) {
        const struct page *before = snapshot_page(published->change->before, mark->path);

        const char *inside = published->from ? path_inside(published->from, mark->path) : NULL;

        if (inside)
            mark->path = path_clean(arena, path_join(arena, published->to, inside));

        const struct page *after = snapshot_page(published->change->after, mark->path);

        if (mark->time <= published->started && strings_has(published->confirmed, mark->path))
            continue;
        if (after && before != after && mark_stands(mark, before)) {
            mark->version = text_version(arena, after->bytes);
            mark->footing = footing_follow(arena, mark->footing, before, after);
        }
        list->items[kept++] = *mark;
    }
    list->count = kept;
}

static void follow_all(const struct wiki *wiki, const struct publication *published)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct error unwritable; /* the next agenda works the marks out again */

    for (enum mark_kind kind = 0; kind < COUNT_OF(ledger_names); kind++) {
        if (marks_list(arena, wiki, kind).count > 0 &&
            !marks_revise(wiki, kind, follow, published, &unwritable))
            return;
    }
}

void marks_follow(const struct wiki *wiki, const struct change *change,
                  const struct strings *confirmed, int64_t started)
{
    follow_all(wiki, &(struct publication){change, confirmed, started});
}

void marks_move(const struct wiki *wiki, const struct change *change, const char *from,
                const char *to)
{
    follow_all(wiki, &(struct publication){change, &(struct strings){0}, .from = from, .to = to});
}

size_t marks_count(const struct wiki *wiki)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct map pages = {.arena = arena};

    for (enum mark_kind kind = 0; kind <= MARK_FLAG; kind++) {
        struct mark_list list = marks_list(arena, wiki, kind);

        EACH (mark, &list) {
            const struct page *page;
            struct error gone;

            if (page_on_disk(arena, wiki->root, mark->path, &page, &gone) &&
                mark_stands(mark, page))
                map_add(&pages, str_of(mark->path));
        }
    }
    return pages.count;
}
