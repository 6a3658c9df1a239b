/* Notes: what a reader has learnt and the wiki does not say yet. They are leads, never evidence.
 *
 * They are kept in the ledger "notes", a row for each: id, state, time, page, run and text. The id
 * comes from the page and the text, and a settled note leaves its row behind, so the notes of two
 * clones can be merged by id: the later `time` wins, and then the later state. No note is ever
 * pushed out to make room. */
#pragma once

#include "base/json.h"
#include "config/wiki.h"

enum {
    NOTE_MAX_BYTES = 2000,
    NOTES_MAX_UNSETTLED = 200,
};

enum note_state {
    NOTE_OPEN,
    NOTE_PASSED_OVER, /* a maintainer was shown it, and did not write it down */
    NOTE_HELD,        /* `run` proposes it */
    NOTE_SETTLED,     /* `run` landed it or was dropped; with no run, it was withdrawn */
};

/* From a cell of the ledger. */
enum note_state note_state_named(struct str name);

struct note {
    const char *id;
    enum note_state state;
    int64_t time;
    const char *page; /* "" when its writer named none */
    const char *run;  /* or "" */
    const char *text; /* one line */
};

struct note_list {
    VEC(struct note);
};

/* All but the settled ones, oldest first. Unreadable state has none. */
struct note_list notes_pending(struct arena *arena, const struct wiki *wiki);

/* Refuses a note that is empty, too long or holds a secret, and any while the store is full. The
 * same note twice is one. `page` may be NULL. */
MUST_USE bool notes_add(struct arena *arena, const struct wiki *wiki, const char *text,
                        const char *page, struct note *out, struct error *err);

/* Gives the stored note that has this one's id its state and its run. */
MUST_USE bool notes_update(const struct wiki *wiki, const struct note *note, struct error *err);

/* [{"id", "text", "page", "time", "run"}] */
json_t *notes_to_json(const struct note_list *notes);
