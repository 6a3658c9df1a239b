#include "read/consult/brief.h"

#include "base/unicode.h"
#include "read/consult/describe.h"
#include "read/consult/note_search.h"

#define CUT_MARK "[\u2026]\n"
#define LEAST_SCORE_SHARE 0.45 /* of the best section's; the rest would be padding */

/* Text is measured in twelfths of a token. English prose has about four bytes to a token, but
 * digits, punctuation and other scripts have fewer. */
enum {
    UNITS_PER_TOKEN = 12,
    LETTER_UNITS = 3,
    SIGN_UNITS = 7,
    TWO_BYTE_UNITS = 7,
    WIDE_UNITS = 14,
    LEAST_EXCERPT = 12 * UNITS_PER_TOKEN,
    USEFUL_EXCERPT = 40 * UNITS_PER_TOKEN,
    AMPLE_EXCERPT = 250 * UNITS_PER_TOKEN,
    MOST_SECTIONS = 400,
    LEAST_NOTE_BYTES = 60,
};

static size_t byte_cost(unsigned char byte)
{
    if (byte >= 0x80)
        return byte >= 0xE0 ? WIDE_UNITS : byte >= 0xC0 ? TWO_BYTE_UNITS : 0;
    return byte == ' ' || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') ? LETTER_UNITS
                                                                         : SIGN_UNITS;
}

static size_t cost_of(struct str text)
{
    size_t cost = 0;

    for (size_t i = 0; i < text.len; i++)
        cost += byte_cost((unsigned char)text.ptr[i]);
    return cost;
}

struct search_query brief_query(struct search_query question, size_t budget)
{
    question.limit = size_min(20 + budget / 50, MOST_SECTIONS);
    question.every_section = true;
    return question;
}

struct lines {
    VEC(struct str); /* each with its line end */
};

static struct lines split_lines(struct arena *arena, struct str text)
{
    struct lines lines = {0};

    for (size_t start = 0, at = 0; at < text.len; at++) {
        if (text.ptr[at] == '\n' || at + 1 == text.len) {
            PUSH(arena, &lines, str_slice(text, start, at + 1));
            start = at + 1;
        }
    }
    return lines;
}

/* Where to start so that what comes before the match takes at most `room`: at a sentence, else at
 * a word. */
static size_t lead_in(struct str before, size_t room)
{
    size_t at = before.len;

    for (size_t cost = 0; at > 0 && cost < room; at--)
        cost += byte_cost((unsigned char)before.ptr[at - 1]);

    struct str lead = str_slice(before, at, before.len);
    const char *sentence = str_find(lead, str_of(". "));
    const char *space = sentence ? sentence + 1 : str_find(lead, str_of(" "));

    return at > 0 && space ? (size_t)(space + 1 - before.ptr) : utf8_prefix(before, at).len;
}

/* Of a line that is too long, the part around the match. */
static struct str part_of_line(struct str line, const char *match, size_t room)
{
    struct str before = str_slice(line, 0, match > line.ptr ? (size_t)(match - line.ptr) : 0);
    struct str rest = str_slice(line, lead_in(before, room / 3), line.len);
    size_t end = 0;
    size_t word_end = 0;

    for (size_t cost = 0; end < rest.len; end++) {
        word_end = rest.ptr[end] == ' ' ? end : word_end;
        cost += byte_cost((unsigned char)rest.ptr[end]);
        if (cost > room)
            return utf8_prefix(rest, word_end > end / 2 ? word_end : end);
    }
    return rest;
}

static bool take(struct str line, size_t *room)
{
    size_t cost = cost_of(line);

    if (cost > *room)
        return false;
    *room -= cost;
    return true;
}

/* Narrows the hit to whole lines around its match, two after for each one before. */
static void narrow(struct arena *arena, struct hit *hit, size_t room)
{
    struct lines lines = split_lines(arena, hit->text);

    if (lines.count == 0)
        return;

    size_t first = size_min((size_t)(hit->line - hit->text_line), lines.count - 1);
    size_t end = first + 1;

    if (!take(lines.items[first], &room)) {
        hit->text = part_of_line(lines.items[first], hit->match, room);
        hit->text_line = hit->line;
        return;
    }
    for (size_t taken = 0; taken < end - first;) {
        taken = end - first;
        for (int i = 0; i < 2; i++)
            end += end < lines.count && take(lines.items[end], &room);
        first -= first > 0 && take(lines.items[first - 1], &room);
    }
    hit->text.ptr = lines.items[first].ptr;
    hit->text.len = (size_t)(lines.items[end - 1].ptr - hit->text.ptr) + lines.items[end - 1].len;
    hit->text_line += (int)first;
}

/* Steps past the heading, which the origin gives, and past blank lines. */
static void skip_heading(struct hit *hit)
{
    struct str rest = hit->text;
    struct str line;

    for (bool heading = *hit->section; str_next_line(&rest, &line); heading = false) {
        if (!heading && str_trim(line).len > str_count(line, '=') + str_count(line, '-'))
            break;
        hit->text = rest;
        hit->text_line++;
    }
    hit->line = hit->line > hit->text_line ? hit->line : hit->text_line;
}

static struct str origin_of(struct arena *arena, const struct hit *hit)
{
    struct hit_parts parts = hit_parts(arena, hit);

    return str_of(text_format(arena, "[%s] %s%s\n%s%s", parts.origin, parts.heading, parts.trust,
                              parts.stale, *parts.stale ? "\n" : ""));
}

/* Adds as much of the section as `room` allows, or nothing. */
static void add_section(struct buf *out, struct hit hit, size_t room, struct hits *sources)
{
    struct str whole = str_trim(hit.text);
    size_t frame = cost_of(origin_of(out->arena, &hit)) + 2 * SIGN_UNITS;

    if (frame + cost_of(whole) > room) {
        frame += 2 * cost_of(str_of(CUT_MARK));
        if (frame + (sources->count ? USEFUL_EXCERPT : LEAST_EXCERPT) > room)
            return;
        narrow(out->arena, &hit, room - frame);
    }

    struct str part = str_trim(hit.text);
    const char *part_end = part.ptr + part.len;

    hit.line = hit.text_line;
    hit.text.len = (size_t)(part_end - hit.text.ptr);
    buf_text(out, out->len > 0 ? "\n" : "");
    buf_add(out, origin_of(out->arena, &hit));
    buf_text(out, part.ptr > whole.ptr ? CUT_MARK : "");
    buf_add(out, hit.text);
    buf_text(out, part_end < whole.ptr + whole.len ? "\n" CUT_MARK : "\n");
    PUSH(out->arena, sources, hit);
}

/* The notes that fit, each cut short if need be. */
static struct str pack_notes(struct arena *arena, const struct note_list *notes, size_t room,
                             struct note_list *packed)
{
    struct buf out = {.arena = arena};

    for (size_t i = 0; notes && i < notes->count; i++) {
        for (size_t limit = NOTE_MAX_BYTES; limit >= LEAST_NOTE_BYTES; limit /= 2) {
            const char *line =
                text_format(arena, "%s\n", note_describe(arena, &notes->items[i], limit));

            if (take(str_of(line), &room)) {
                buf_text(&out, line);
                PUSH(arena, packed, notes->items[i]);
                break;
            }
        }
    }
    return buf_str(&out);
}

struct brief brief_pack(struct arena *arena, const struct hits *hits, size_t budget)
{
    const char *remark = hits_remark(hits);
    const size_t total = size_min(budget, SIZE_MAX / UNITS_PER_TOKEN) * UNITS_PER_TOKEN;
    /* One long section must leave room for others. */
    const size_t most_for_one = size_max(total / 2, AMPLE_EXCERPT);
    struct brief brief = {.sources.weak = hits->weak};
    struct map seen = {.arena = arena};
    struct buf out = {.arena = arena};

    buf_format(&out, "%s%s", remark, *remark ? "\n" : "");

    /* What the pages say counts for more, unless they say little. */
    size_t spare = total - size_min(total, cost_of(buf_str(&out)) + SIGN_UNITS);
    struct str notes =
        pack_notes(arena, hits->notes, hits->weak ? spare * 2 / 3 : spare / 3, &brief.notes);
    size_t reserved = notes.len ? cost_of(notes) + SIGN_UNITS : 0;

    EACH (found, hits) {
        size_t room = total - size_min(total, cost_of(buf_str(&out)) + reserved);
        struct hit hit = *found;

        if (hit.score < LEAST_SCORE_SHARE * hits->items[0].score)
            break;
        skip_heading(&hit);
        if (str_trim(hit.text).len > 0 && map_add(&seen, str_trim(hit.text)))
            add_section(&out, hit, size_min(room, most_for_one), &brief.sources);
    }
    if (hits->count > 0 && brief.sources.count == 0)
        buf_format(&out, "The budget is too small. See %s\n", hit_parts(arena, hits->items).origin);
    buf_text(&out, notes.len > 0 && brief.sources.count > 0 ? "\n" : "");
    buf_add(&out, notes);
    brief.text = buf_str(&out);
    brief.tokens = (cost_of(brief.text) + UNITS_PER_TOKEN - 1) / UNITS_PER_TOKEN;
    return brief;
}
