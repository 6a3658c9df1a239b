#include "read/demand/footing.h"

#include "base/map.h"
#include "base/unicode.h"
#include "corpus/text/split.h"

#include <inttypes.h>
#include <string.h>

enum {
    VERSION_BYTES = 16
};

/* FNV-1a, spelled out because the result is stored and must never change between releases. */
const char *text_version(struct arena *arena, struct str text)
{
    uint64_t hash = 0xcbf29ce484222325;

    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] != '\r')
            hash = (hash ^ (uint8_t)text.ptr[i]) * 0x100000001b3;
    }
    return text_format(arena, "%016" PRIx64, hash);
}

struct section {
    int line;
    const char *heading;
    struct str text;
};

struct sections {
    VEC(struct section);
};

static struct sections sections_of(struct arena *arena, const struct page *page)
{
    struct str rest = page->bytes;
    int line = 1;
    struct section open = {1, ""};
    struct sections all = {0};
    size_t start = page->body_start;

    for (size_t i = 0; i <= page->headings.count; i++) {
        const struct heading *next = i < page->headings.count ? &page->headings.items[i] : NULL;

        for (struct str passed; next && line < next->line && str_next_line(&rest, &passed);)
            line++;

        size_t end = size_max(start, page->bytes.len - (next ? rest.len : 0));

        open.text = str_trim(str_slice(page->bytes, start, end));
        if (open.text.len)
            PUSH(arena, &all, open);
        if (next)
            open = (struct section){next->line, next->text};
        start = end;
    }
    return all;
}

static const struct section *section_at(const struct sections *all, int line)
{
    const struct section *found = all->items;

    EACH (section, all)
        found = section->line <= line ? section : found;
    return found;
}

struct str section_text(const struct page *page, int line)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct sections all = sections_of(scratch, page);

    return all.count ? section_at(&all, line)->text : str_of("");
}

/* Wrapping a section anew is no edit of it. */
static const char *version_of(struct arena *arena, struct str text)
{
    return text_version(arena, str_of(text_excerpt(arena, text, text.len + 1)));
}

const char *footing_at(struct arena *arena, const struct page *page, int line)
{
    return text_format(arena, "%s%s", version_of(arena, str_of(page_field(page, "updated"))),
                       line ? version_of(arena, section_text(page, line)) : "");
}

/* The section that the footing names, or NULL. */
static const struct section *section_named(struct arena *arena, const char *footing,
                                           const struct page *page)
{
    struct sections all = sections_of(arena, page);

    EACH (section, &all)
        if (text_ends(footing, version_of(arena, section->text)))
            return section;
    return NULL;
}

bool footing_holds(const char *footing, const struct page *page)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    return text_starts(footing, footing_at(scratch, page, 0)) &&
           (strlen(footing) == VERSION_BYTES || section_named(scratch, footing, page));
}

int footing_line(const char *footing, const struct page *page)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const struct section *section = section_named(scratch, footing, page);

    return section ? section->line : 0;
}

const char *footing_follow(struct arena *arena, const char *footing, const struct page *before,
                           const struct page *after)
{
    if (footing_holds(footing, after) || !footing_holds(footing, before))
        return footing;

    const struct section *old = section_named(arena, footing, before);
    struct sections all = sections_of(arena, after);

    EACH (section, &all)
        if (old && text_equal(section->heading, old->heading))
            return footing_at(arena, after, section->line);
    return footing_at(arena, after, 0);
}

int section_with_words(const struct page *page, const struct strings *words)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct sections all = sections_of(scratch, page);
    struct map *has = NEW_ARRAY(scratch, struct map, all.count + 1);
    double *scores = NEW_ARRAY(scratch, double, all.count + 1);
    struct map counted = {.arena = scratch};
    size_t best = 0;

    for (size_t i = 0; i < all.count; i++) {
        struct strings own = split_words(scratch, all.items[i].text);

        has[i].arena = scratch;
        EACH (word, &own)
            map_add(&has[i], str_of(*word));
    }
    EACH (word, words) {
        size_t sections = 0;
        struct str text = str_of(*word);

        if (!map_add(&counted, text))
            continue;
        for (size_t i = 0; i < all.count; i++)
            sections += map_has(&has[i], text);
        /* Short words are mostly grammar. */
        double weight = text.len > 3 || strpbrk(text.ptr, "0123456789") ? 1 : 0.1;

        for (size_t i = 0; sections && i < all.count; i++)
            scores[i] += map_has(&has[i], text) ? weight / (double)sections : 0;
    }
    if (all.count == 0)
        return 0;
    for (size_t i = 0; i < all.count; i++)
        best = scores[i] > scores[best] ? i : best;
    return all.count == 1 || scores[best] >= 0.5 ? all.items[best].line : 0;
}
