#include "read/consult/consult.h"

#include "read/consult/describe.h"
#include "read/consult/loose_match.h"
#include "read/consult/note_search.h"
#include "read/consult/page_names.h"
#include "read/demand/demand.h"
#include "read/demand/marks.h"
#include "read/launch/launch.h"

bool reader_open_index(struct reader *reader, struct error *err)
{
    return reader->index ||
           search_open(reader->arena, reader->wiki, &reader->options, &reader->index, err);
}

static bool retrieve(struct arena *arena, const struct reader *reader,
                     const struct search_query *query, struct hits *out, struct error *err)
{
    return (reader->retrieve && reader->retrieve(arena, reader, query, out)) ||
           search_run(arena, reader->index, query, out, err);
}

static void mark_stale(struct arena *arena, const struct wiki *wiki, struct hits *hits)
{
    const struct marks *marks = marks_load(arena, wiki);

    EACH (hit, hits)
        hit->stale = marks_reason(arena, marks, hit->path);
}

static void add_notes(struct arena *arena, const struct wiki *wiki,
                      const struct search_query *query, struct hits *hits)
{
    struct note_list *notes = NEW(arena, struct note_list);
    struct search_query as_typed = *query;

    /* Among so few words, most would be taken for slips. */
    as_typed.forgiving = false;
    *notes = notes_search(arena, wiki, &as_typed);
    hits->notes = notes;
}

/* The first `used` hits count as read. A filter can hide the answer, so then nothing is missed. */
static void count_demand(struct arena *arena, const struct wiki *wiki,
                         const struct search_query *query, const struct hits *hits, size_t used)
{
    struct strings paths = {0};

    if (hits->weak) {
        if (!query->tag && !query->path && !query->fields.count && query->limit > 0 &&
            *name_squash(arena, str_of(query->text)))
            demand_record_miss(wiki, query->text);
        return;
    }
    for (size_t i = 0; i < used && i < hits->count; i++) {
        if (!strings_has(&paths, hits->items[i].path))
            PUSH(arena, &paths, hits->items[i].path);
    }
    demand_record_reads(wiki, &paths);
}

void consult_hits(struct arena *arena, const struct reader *reader,
                  const struct search_query *query, struct hits *hits)
{
    mark_stale(arena, reader->wiki, hits);
    add_notes(arena, reader->wiki, query, hits);
    count_demand(arena, reader->wiki, query, hits, 1);
    launch(arena, reader->wiki, NULL);
}

bool consult_search(struct arena *arena, struct reader *reader, const struct search_query *query,
                    struct hits *out, struct error *err)
{
    if (!reader_open_index(reader, err) || !retrieve(arena, reader, query, out, err))
        return false;
    consult_hits(arena, reader, query, out);
    return true;
}

bool consult_brief(struct arena *arena, struct reader *reader, const struct search_query *question,
                   size_t budget, struct brief *out, struct error *err)
{
    struct search_query query = brief_query(*question, budget);
    struct hits hits;

    if (!reader_open_index(reader, err) || !retrieve(arena, reader, &query, &hits, err))
        return false;
    mark_stale(arena, reader->wiki, &hits);
    add_notes(arena, reader->wiki, &query, &hits);
    *out = brief_pack(arena, &hits, budget);
    if (hits.corrected)
        out->text = str_of(
            text_format(arena, "%s\n\n%.*s", hits_correction(arena, &hits), STR_ARG(out->text)));
    count_demand(arena, reader->wiki, &query, &out->sources, out->sources.count);
    launch(arena, reader->wiki, NULL);
    return true;
}

bool consult_read(struct arena *arena, struct reader *reader, const char *name, bool backlinks,
                  struct reading *out, struct error *err)
{
    struct place place;
    bool found = place_find(arena, reader, name, &place, err) &&
                 reading_load(arena, reader->wiki, &place, out, err) &&
                 (!backlinks || reading_add_backlinks(arena, reader->wiki, out, err));

    if (found) {
        out->stale = marks_reason(arena, marks_load(arena, reader->wiki), out->path);
        demand_record_reads(reader->wiki, &(struct strings){&out->path, 1, 1});
    }
    launch(arena, reader->wiki, NULL);
    return found;
}

bool consult_flag(struct arena *arena, struct reader *reader, const char *name, const char *note,
                  const char **path, struct error *err)
{
    struct place place;

    if (!place_find(arena, reader, name, &place, err))
        return false;
    *path = place.path;
    if (place.section)
        note = text_format(arena, "(in %s) %s", place.section, note);
    return marks_flag(reader->wiki, place.path, note, err);
}

bool consult_note(struct arena *arena, struct reader *reader, const char *text, const char *name,
                  struct note *out, struct error *err)
{
    struct place place = {0};

    return (!name || !*name || place_find(arena, reader, name, &place, err)) &&
           notes_add(arena, reader->wiki, text, place.path, out, err);
}
