#include "fix/overlap.h"

#include "base/parallel.h"
#include "corpus/text/split.h"

#include <ctype.h>

enum {
    PHRASE_WORDS = 4,
    SAMPLES = 16,
    MAX_HOLDERS = 128,
};

struct numbers {
    VEC(uint32_t);
};

/* A sampled phrase, and the pages that have it. */
struct sample {
    uint32_t phrase; /* 0 in an empty slot */
    struct numbers holders;
};

struct scan {
    const struct page *const *pages;
    struct numbers *samples; /* by page: its smallest hashes */
    struct numbers *held;    /* by page: the slots of the sampled phrases that it has */
    struct sample *slots;
    size_t mask;
};

struct phrase_reader {
    struct arena *arena;
    struct numbers phrases;
    uint64_t window; /* the last words, 16 bits of each */
    size_t words;    /* since the sentence began */
};

static void add_phrase(struct phrase_reader *reader)
{
    PUSH(reader->arena, &reader->phrases,
         (uint32_t)((reader->window * 0x9e3779b97f4a7c15U) >> 32) | 1U << 31);
}

static void end_sentence(struct phrase_reader *reader)
{
    if (reader->words && reader->words < PHRASE_WORDS)
        add_phrase(reader);
    reader->window = reader->words = 0;
}

static void add_word(struct phrase_reader *reader, struct str word)
{
    uint32_t hash = 0;

    for (size_t i = 0; i < word.len; i++)
        hash = (hash ^ (unsigned char)(word.ptr[i] | 0x20)) * 0x01000193U;
    reader->window = reader->window << 16 | ((hash ^ hash >> 16) & 0xffff);
    if (++reader->words >= PHRASE_WORDS)
        add_phrase(reader);
}

/* Titles and link targets are left out, since a copy has others. */
static struct numbers page_phrases(struct arena *arena, const struct page *page)
{
    struct phrase_reader reader = {arena};
    struct str body = str_slice(page->bytes, page->body_start, page->bytes.len);
    struct str rest = body;

    for (struct unit unit; split_next(&rest, &unit);) {
        const char *at = unit.text.ptr;

        if (unit.kind == UNIT_WORD || unit.kind == UNIT_CHARACTER)
            add_word(&reader, unit.text);
        else if (*at == '#' && (at == body.ptr || at[-1] == '\n'))
            rest = str_slice(rest, strcspn(rest.ptr, "\n"), rest.len);
        else if (*at == ']' && at[1] == '(')
            rest = str_slice(rest, strcspn(rest.ptr, ")\n"), rest.len);
        else if ((*at == '.' && isspace((unsigned char)at[1])) ||
                 (*at == '\n' && strchr("\r\n-*+|#", at[1])))
            end_sentence(&reader);
    }
    end_sentence(&reader);
    return reader.phrases;
}

static void take_samples(struct arena *arena, size_t index, void *context)
{
    const struct scan *scan = context;
    AUTO_ARENA struct arena *scratch = arena_new();
    struct numbers phrases = page_phrases(scratch, scan->pages[index]);
    uint32_t *least = NEW_ARRAY(arena, uint32_t, SAMPLES + 1);
    size_t count = 0;

    EACH (phrase, &phrases) {
        size_t at = count;

        while (at > 0 && least[at - 1] > *phrase)
            at--;
        if (at == SAMPLES || (at > 0 && least[at - 1] == *phrase))
            continue;
        memmove(least + at + 1, least + at, (count - at) * sizeof *least);
        least[at] = *phrase;
        count = size_min(count + 1, SAMPLES);
    }
    scan->samples[index] = (struct numbers){least, count};
}

static struct sample *slot_for(const struct scan *scan, uint32_t phrase)
{
    size_t at = phrase & scan->mask;

    while (scan->slots[at].phrase && scan->slots[at].phrase != phrase)
        at = (at + 1) & scan->mask;
    return &scan->slots[at];
}

static void find_held(struct arena *arena, size_t index, void *context)
{
    const struct scan *scan = context;
    AUTO_ARENA struct arena *scratch = arena_new();
    struct numbers phrases = page_phrases(scratch, scan->pages[index]);

    EACH (phrase, &phrases) {
        const struct sample *slot = slot_for(scan, *phrase);

        if (slot->phrase)
            PUSH(arena, &scan->held[index], (uint32_t)(slot - scan->slots));
    }
}

static int compare_overlaps(const void *a, const void *b)
{
    const struct overlap *one = a;
    const struct overlap *other = b;

    if (one->share != other->share)
        return one->share < other->share ? 1 : -1;
    return (one->other > other->other) - (one->other < other->other);
}

/* `hits` is all zeros, before and after. */
static struct overlaps count_overlaps(struct arena *arena, const struct scan *scan, size_t index,
                                      uint8_t *hits)
{
    const struct numbers *samples = &scan->samples[index];
    struct overlaps found = {0};

    EACH (phrase, samples)
        EACH (holder, &slot_for(scan, *phrase)->holders)
            hits[*holder]++;
    EACH (phrase, samples) {
        EACH (holder, &slot_for(scan, *phrase)->holders) {
            if (*holder != index && (size_t)hits[*holder] * 2 >= samples->count)
                PUSH(arena, &found,
                     (struct overlap){*holder, hits[*holder] / (double)samples->count});
            hits[*holder] = 0;
        }
    }
    SORT(&found, compare_overlaps);
    return found;
}

struct overlaps *overlaps_find(struct arena *arena, const struct page *const *pages, size_t count)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct overlaps *found = NEW_ARRAY(arena, struct overlaps, count);
    uint8_t *hits = NEW_ARRAY(scratch, uint8_t, count);
    struct scan scan = {pages, NEW_ARRAY(scratch, struct numbers, count),
                        NEW_ARRAY(scratch, struct numbers, count), .mask = 1};

    while (scan.mask < count * SAMPLES * 2)
        scan.mask = scan.mask * 2 + 1;
    scan.slots = NEW_ARRAY(scratch, struct sample, scan.mask + 1);
    parallel_for(scratch, count, take_samples, &scan);
    for (size_t i = 0; i < count; i++)
        EACH (phrase, &scan.samples[i])
            slot_for(&scan, *phrase)->phrase = *phrase;
    parallel_for(scratch, count, find_held, &scan);
    for (size_t i = 0; i < count; i++) {
        EACH (slot, &scan.held[i]) {
            struct numbers *holders = &scan.slots[*slot].holders;

            if (holders->count < MAX_HOLDERS &&
                (!holders->count || holders->items[holders->count - 1] != i))
                PUSH(scratch, holders, (uint32_t)i);
        }
    }
    for (size_t i = 0; i < count; i++)
        found[i] = count_overlaps(arena, &scan, i, hits);
    return found;
}
