#include "read/demand/notes.h"

#include "base/date.h"
#include "base/process.h"
#include "base/unicode.h"
#include "config/keys.h"
#include "corpus/text/split.h"
#include "read/demand/ledger.h"
#include "read/demand/marks.h"
#include "read/launch/launch.h"
#include "validators/secrets.h"

#include <unistd.h>

#define NOTES_LEDGER "notes"

enum {
    ID_LENGTH = 10,
    MAX_SETTLED = 500,
};

enum cell {
    CELL_ID,
    CELL_STATE,
    CELL_TIME,
    CELL_PAGE,
    CELL_RUN,
    CELL_TEXT,
    CELL_COUNT,
};

static const char *const state_names[] = {[NOTE_OPEN] = "open",
                                          [NOTE_PASSED_OVER] = "passed-over",
                                          [NOTE_HELD] = "held",
                                          [NOTE_SETTLED] = "settled"};

/* A state that this release does not know counts as open, which loses nothing. */
enum note_state note_state_named(struct str name)
{
    enum note_state state = NOTE_SETTLED;

    while (state > NOTE_OPEN && !str_is(name, state_names[state]))
        state--;
    return state;
}

static struct note_list read_notes(struct arena *arena, const struct wiki *wiki, bool with_settled)
{
    struct str rows = ledger_read(arena, wiki, NOTES_LEDGER);
    struct str cells[CELL_COUNT];
    struct note_list list = {0};

    while (ledger_next(&rows, cells, CELL_COUNT)) {
        enum note_state state = note_state_named(cells[CELL_STATE]);

        if (state == NOTE_SETTLED ? with_settled : cells[CELL_TEXT].len > 0)
            PUSH(arena, &list,
                 (struct note){str_copy(arena, cells[CELL_ID]), state,
                               ledger_number(cells[CELL_TIME]), str_copy(arena, cells[CELL_PAGE]),
                               str_copy(arena, cells[CELL_RUN]),
                               str_copy(arena, cells[CELL_TEXT])});
    }
    return list;
}

struct note_list notes_pending(struct arena *arena, const struct wiki *wiki)
{
    return read_notes(arena, wiki, false);
}

static size_t count_settled(const struct note_list *list)
{
    size_t settled = 0;

    EACH (note, list)
        settled += note->state == NOTE_SETTLED;
    return settled;
}

static bool write_notes(struct arena *arena, const struct wiki *wiki, const struct note_list *list,
                        struct error *err)
{
    size_t settled = count_settled(list);
    struct buf rows = {.arena = arena};

    EACH (note, list) {
        if (note->state == NOTE_SETTLED && settled-- > MAX_SETTLED)
            continue;
        buf_format(&rows, "%s\t%s\t%lld\t%s\t%s\t%s\n", note->id, state_names[note->state],
                   (long long)note->time, note->page, note->run,
                   note->state == NOTE_SETTLED ? "" : note->text);
    }
    return ledger_write(wiki, NOTES_LEDGER, buf_str(&rows), err);
}

/* A ledger that cannot be read has no rows, and writing it anew would lose those that it holds. */
static bool may_rewrite(struct arena *arena, const struct wiki *wiki, struct error *err)
{
    const char *path = wiki_state_path(arena, wiki, NOTES_LEDGER);
    struct str text;

    if (access(path, F_OK) != 0)
        return true;
    if (!file_read(arena, path, SIZE_MAX / 2, &text, err))
        return false;
    return text.len == 0 || str_starts(text, LEDGER_HEADER) ||
           FAIL_HINT(err, "update groom, or move that file away",
                     "%s is in a format that this release does not know", path);
}

static bool holds_secret(struct arena *arena, const char *text)
{
    struct settings settings;
    struct error broken; /* the usual variables are still known */

    if (!settings_load(arena, &settings, &broken))
        settings = (struct settings){0};
    return !text_equal(secrets_redact(arena, text), text) ||
           keys_appear_in(arena, &settings, str_of(text));
}

static bool admits(struct arena *arena, const char *text, const char *page, struct error *err)
{
    if (env_get(INSIDE_RUN_VARIABLE))
        return FAIL_HINT(err, "say it in the run's summary", "a maintainer cannot leave notes");
    if (strlen(text) > NOTE_MAX_BYTES)
        return FAIL_HINT(err, "note one thing in a few sentences, or write a page",
                         "the note is longer than %d bytes", NOTE_MAX_BYTES);
    if (split_count(str_of(text)) == 0)
        return FAIL_HINT(err, "say what you learnt, and how you know", "the note has no words");
    if (holds_secret(arena, text))
        return FAIL_HINT(err, "name where the secret is kept, and not its value",
                         "the note holds a secret, so it was not recorded");
    return ledger_can_hold(page) || FAIL(err, "that page's name has a tab or a line break");
}

bool notes_add(struct arena *arena, const struct wiki *wiki, const char *text, const char *page,
               struct note *out, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct note_list others = {0};

    page = page ? page : "";
    if (!admits(scratch, text, page, err) || !ledger_lock(scratch, wiki, err) ||
        !may_rewrite(scratch, wiki, err))
        return false;

    struct str printable = text_printable(scratch, utf8_repair(scratch, str_of(text)));
    struct note_list stored = read_notes(arena, wiki, true);

    *out = (struct note){.time = time_now(), .page = page, .run = ""};
    out->text = text_excerpt(arena, printable, printable.len);
    out->id =
        text_format(arena, "%.*s", ID_LENGTH,
                    text_version(scratch, str_of(text_format(scratch, "%s\n%s", page, out->text))));
    EACH (note, &stored) {
        if (!text_equal(note->id, out->id)) {
            PUSH(scratch, &others, *note);
        } else if (note->state != NOTE_SETTLED) {
            *out = *note;
            return true;
        }
    }
    if (others.count - count_settled(&others) >= NOTES_MAX_UNSETTLED)
        return FAIL_HINT(err, "`groom run notes` and `groom review` work them into the wiki",
                         "%d notes are waiting already, so this one was not recorded",
                         NOTES_MAX_UNSETTLED);
    PUSH(scratch, &others, *out);
    return write_notes(scratch, wiki, &others, err);
}

bool notes_update(const struct wiki *wiki, const struct note *note, struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();

    if (!ledger_lock(arena, wiki, err) || !may_rewrite(arena, wiki, err))
        return false;

    struct note_list list = read_notes(arena, wiki, true);

    EACH (stored, &list) {
        /* It may have been withdrawn while a run was at work on it. */
        if (text_equal(stored->id, note->id) && stored->state != NOTE_SETTLED) {
            stored->state = note->state;
            stored->run = note->run;
        }
    }
    return write_notes(arena, wiki, &list, err);
}

json_t *notes_to_json(const struct note_list *notes)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    json_t *list = json_array();

    EACH (note, notes)
        json_array_append_new(list,
                              json_pack("{so so so so so}", "id", json_text(note->id), "text",
                                        json_text(note->text), "page",
                                        json_text(*note->page ? note->page : NULL), "time",
                                        json_text(time_format(scratch, note->time)), "run",
                                        json_text(note->state == NOTE_HELD ? note->run : NULL)));
    return list;
}
