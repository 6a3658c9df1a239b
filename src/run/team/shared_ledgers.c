/* Flags and notes travel in the team's record, as the rows of their ledgers. */
#include "run/team/parts.h"

#include "read/demand/ledger.h"
#include "read/demand/notes.h"

#include <string.h>

enum {
    MOST_CELLS = 4
};

struct shared_ledger {
    const char *name;
    /* What stays the same in a row for its whole life. */
    struct str (*key)(struct arena *arena, const struct str *cells);
    /* Of two rows with one key, whether the other clone's is to replace this one's. */
    bool (*is_later)(const struct str *theirs, const struct str *ours);
};

/* The page, the time and the note. */
static struct str flag_key(struct arena *arena, const struct str *cells)
{
    return str_of(text_format(arena, "%.*s\t%.*s\t%.*s", STR_ARG(cells[0]), STR_ARG(cells[2]),
                              STR_ARG(cells[3])));
}

static struct str note_key(struct arena *arena, const struct str *cells)
{
    (void)arena;
    return cells[0];
}

/* By its time, and then by its state. */
static bool note_is_later(const struct str *theirs, const struct str *ours)
{
    int64_t lead = ledger_number(theirs[2]) - ledger_number(ours[2]);

    return lead > 0 || (lead == 0 && note_state_named(theirs[1]) > note_state_named(ours[1]));
}

static const struct shared_ledger ledgers[] = {
    {"flags", flag_key, NULL},
    {"notes", note_key, note_is_later},
};

struct row {
    struct str key;
    struct str line;
    struct str cells[MOST_CELLS];
};

struct rows {
    VEC(struct row *);
    struct map by_key;
};

static struct rows rows_of(struct arena *arena, const struct shared_ledger *ledger, struct str text)
{
    struct rows rows = {.by_key.arena = arena};

    for (struct str line; str_next_line(&text, &line);) {
        struct row *row = NEW(arena, struct row);

        row->line = line;
        for (size_t i = 0; i < MOST_CELLS; i++)
            if (!str_next(&line, '\t', &row->cells[i]))
                row->cells[i] = str_of("");
        row->key = ledger->key(arena, row->cells);
        if (row->line.len && !map_has(&rows.by_key, row->key)) {
            map_put(&rows.by_key, row->key, row);
            PUSH(arena, &rows, row);
        }
    }
    return rows;
}

/* A row that one side lacks was removed there if the last merge had it, and is new otherwise. */
static bool merge(const struct session *session, const struct shared_ledger *ledger)
{
    AUTO_ARENA struct arena *arena = arena_new();
    json_t *shared = record_of_wiki(session);
    struct str recorded = str_of(text_copy(arena, json_get_text(shared, ledger->name)));
    struct buf merged = {.arena = arena};
    bool has_news = false;
    struct error err;

    if (!ledger_lock(arena, session->wiki, &err))
        return false;

    struct rows ours = rows_of(arena, ledger, ledger_read(arena, session->wiki, ledger->name));
    struct rows theirs = rows_of(arena, ledger, recorded);
    /* A record that was deleted has removed nothing. */
    struct rows last = rows_of(arena, ledger,
                               str_of(json_object_get(shared, ledger->name)
                                          ? json_get_text(session->team->state, ledger->name)
                                          : ""));

    EACH (own, &ours) {
        const struct row *other = map_get(&theirs.by_key, (*own)->key);
        bool is_replaced =
            other && ledger->is_later && ledger->is_later(other->cells, (*own)->cells);

        if (!other && map_has(&last.by_key, (*own)->key))
            continue;
        has_news |= !other;
        buf_format(&merged, "%.*s\n", STR_ARG(is_replaced ? other->line : (*own)->line));
    }
    EACH (other, &theirs)
        if (!map_has(&ours.by_key, (*other)->key) && !map_has(&last.by_key, (*other)->key))
            buf_format(&merged, "%.*s\n", STR_ARG((*other)->line));
    if (!ledger_write(session->wiki, ledger->name, buf_str(&merged), &err))
        return false;
    json_object_set_new(session->team->state, ledger->name, json_str(recorded));
    if (session->team->leased)
        json_object_set_new(shared, ledger->name, json_str(buf_str(&merged)));
    return has_news;
}

bool ledgers_merge(const struct session *session)
{
    bool has_news = false;

    for (size_t i = 0; i < COUNT_OF(ledgers); i++)
        has_news |= merge(session, &ledgers[i]);
    return has_news;
}

void ledgers_pushed(const struct session *session)
{
    for (size_t i = 0; i < COUNT_OF(ledgers); i++)
        json_object_set(session->team->state, ledgers[i].name,
                        json_object_get(record_of_wiki(session), ledgers[i].name));
}
