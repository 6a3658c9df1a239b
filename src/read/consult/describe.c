#include "read/consult/describe.h"

#include "base/unicode.h"
#include "read/consult/note_search.h"

enum {
    HEADING_BYTES = 120,
    FIELD_BYTES = 32,
    SUMMARY_BYTES = 200,
};

static const char *describe_heading(struct arena *arena, const struct hit *hit)
{
    const char *steps[] = {hit->untitled ? "" : hit->title, hit->parent, hit->section};
    struct strings way = {0};

    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const char *step = text_excerpt(arena, str_of(steps[i]), HEADING_BYTES);

        if (*step && !strings_has(&way, step))
            PUSH(arena, &way, step);
    }
    return way.count ? strings_join(arena, &way, " > ")
                     : text_excerpt(arena, str_of(hit->title), HEADING_BYTES);
}

static const char *describe_trust(struct arena *arena, const struct hit *hit)
{
    struct strings known = {0};

    if (hit->updated)
        PUSH(arena, &known,
             text_format(arena, "updated %s",
                         text_excerpt(arena, str_of(hit->updated), FIELD_BYTES)));
    if (hit->confidence)
        PUSH(arena, &known, text_excerpt(arena, str_of(hit->confidence), FIELD_BYTES));
    return known.count ? text_format(arena, " (%s)", strings_join(arena, &known, ", ")) : "";
}

struct hit_parts hit_parts(struct arena *arena, const struct hit *hit)
{
    const char *summary = text_excerpt(arena, str_of(hit->summary), SUMMARY_BYTES);

    return (struct hit_parts){
        .origin = text_format(arena, "%s%s%s:%d", str_of(hit->wiki).ptr, hit->wiki ? "/" : "",
                              hit->path, hit->line),
        .heading = describe_heading(arena, hit),
        .trust = describe_trust(arena, hit),
        .stale = hit->stale ? text_format(arena, "STALE: %s", hit->stale) : "",
        .summary = str_find(str_of(hit->snippet), utf8_prefix(str_of(summary), SUMMARY_BYTES / 2))
                       ? ""
                       : summary,
    };
}

const char *hits_remark(const struct hits *hits)
{
    if (hits->count == 0 && hits->filtered)
        return "Some pages match, but none that the filter lets through.";
    if (hits->count == 0 && hits->notes && hits->notes->count)
        return "No page matches, but a note does.";
    if (hits->count == 0)
        return "No page matches. Try other words, or fewer quotes.";
    if (hits->by_beginnings)
        return "No page has a word of the query. These have longer ones that start the same.";
    return hits->weak ? "These pages match only a small part of the query." : "";
}

const char *hits_correction(struct arena *arena, const struct hits *hits)
{
    return hits->corrected
               ? text_format(arena, "No page has the query as you spelt it. This is for: %s",
                             text_excerpt(arena, str_of(hits->corrected), SUMMARY_BYTES))
               : "";
}

static void add_line(struct buf *out, const char *lead, const char *text)
{
    if (text && *text)
        buf_format(out, "%s%s\n", lead, text);
}

struct str hits_describe(struct arena *arena, const struct hits *hits)
{
    struct buf out = {.arena = arena};

    EACH (hit, hits) {
        struct hit_parts parts = hit_parts(arena, hit);

        buf_format(&out, "%s  %s%s\n", parts.origin, parts.heading, parts.trust);
        add_line(&out, "  ", parts.stale);
        add_line(&out, "  ", parts.summary);
        add_line(&out, "  > ", hit->snippet);
    }
    add_line(&out, "", hits_correction(arena, hits));
    add_line(&out, "", hits_remark(hits));
    buf_add(&out, notes_describe(arena, hits->notes));
    return buf_str(&out);
}

struct str reading_describe(struct arena *arena, const struct reading *reading)
{
    struct buf out = {.arena = arena};

    if (reading->stale)
        buf_format(&out, "STALE: %s\n\n", reading->stale);
    buf_add(&out, reading->text);
    if (reading->text.len > 0 && !str_ends(reading->text, "\n"))
        buf_char(&out, '\n');
    if (reading->has_backlinks)
        buf_text(&out,
                 reading->backlinks.count ? "\nLinked from:\n" : "\nNo other page links here.\n");
    EACH (backlink, &reading->backlinks)
        add_line(&out, "  ", *backlink);
    return buf_str(&out);
}
