/* Consultations: a search, a read or a brief, as the CLI and the MCP server both give them.
 *
 * Each marks stale pages, counts toward demand, and fires the launcher. None of
 * that can fail the answer or make it wait. */
#pragma once

#include "read/consult/brief.h"
#include "read/consult/describe.h"
#include "read/consult/reading.h"
#include "read/demand/notes.h"

struct reader {
    const struct wiki *wiki;
    struct search_options options;
    struct arena *arena;        /* holds the index */
    struct search_index *index; /* opened on first use */
    /* Another retriever, or NULL. Where it fails, BM25 answers. */
    bool (*retrieve)(struct arena *arena, const struct reader *reader,
                     const struct search_query *query, struct hits *out);
};

MUST_USE bool reader_open_index(struct reader *reader, struct error *err);

MUST_USE bool consult_search(struct arena *arena, struct reader *reader,
                             const struct search_query *query, struct hits *out, struct error *err);

/* Makes a consultation of the hits that another retriever found. */
void consult_hits(struct arena *arena, const struct reader *reader,
                  const struct search_query *query, struct hits *hits);

/* A `path` filter from the wiki's root, however it was typed. NULL stays NULL. */
const char *place_filter(struct arena *arena, const struct wiki *wiki, const char *typed);

/* `name` is PAGE, PAGE#SECTION or PAGE:LINE. An unknown one fails with near names in the hint. */
MUST_USE bool consult_read(struct arena *arena, struct reader *reader, const char *name,
                           bool backlinks, struct reading *out, struct error *err);

/* The best sections, each with its origin, within `budget` tokens. */
MUST_USE bool consult_brief(struct arena *arena, struct reader *reader,
                            const struct search_query *question, size_t budget, struct brief *out,
                            struct error *err);

/* Flags the page that `name` means, as consult_read() takes names, and gives its path. */
MUST_USE bool consult_flag(struct arena *arena, struct reader *reader, const char *name,
                           const char *note, const char **path, struct error *err);

#define NOTE_PROMISE                                                                               \
    "Search now finds it, marked as unverified, and upkeep will work it into a page."

/* Records a note. `name` may be NULL, and else means a page, as consult_read() takes names. */
MUST_USE bool consult_note(struct arena *arena, struct reader *reader, const char *text,
                           const char *name, struct note *out, struct error *err);
