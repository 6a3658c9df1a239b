#include "corpus/links/anchors.h"

#include "base/unicode.h"

#include <ctype.h>
#include <utf8proc.h>

/* Letters, their accents and digits, of any script. */
static bool is_word_character(int32_t codepoint)
{
    if (codepoint < 0x80)
        return isalnum(codepoint);

    utf8proc_category_t category = utf8proc_category(codepoint);

    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NL) ||
           category == UTF8PROC_CATEGORY_PC;
}

static const char *github_slug(struct arena *arena, struct str text)
{
    struct buf slug = {.arena = arena};

    while (text.len) {
        int32_t codepoint = utf8_next(&text);

        if (codepoint == ' ')
            buf_char(&slug, '-');
        else if (codepoint == '-' || codepoint == '_' || is_word_character(codepoint))
            buf_codepoint(&slug, utf8proc_tolower(codepoint));
    }
    return buf_str(&slug).ptr;
}

static void add_mkdocs_character(struct buf *slug, int32_t codepoint)
{
    if (codepoint >= 0x80)
        return;
    if (isalnum(codepoint) || codepoint == '_')
        buf_char(slug, (char)tolower(codepoint));
    else if (isspace(codepoint) || codepoint == '-')
        buf_char(slug, codepoint == '-' ? '-' : ' ');
}

/* Python-Markdown keeps the ASCII of the decomposed text, trims it, and makes one hyphen of each
 * run of spaces and hyphens. */
static const char *mkdocs_slug(struct arena *arena, struct str text)
{
    struct buf kept = {.arena = arena};
    struct buf slug = {.arena = arena};

    while (text.len) {
        int32_t parts[18] = {utf8_next(&text)};
        utf8proc_ssize_t count =
            parts[0] < 0x80 ? 1
                            : utf8proc_decompose_char(parts[0], parts, COUNT_OF(parts),
                                                      UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);

        for (utf8proc_ssize_t i = 0; i < count && i < (utf8proc_ssize_t)COUNT_OF(parts); i++)
            add_mkdocs_character(&kept, parts[i]);
    }
    text = str_trim(buf_str(&kept));
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] != ' ' && text.ptr[i] != '-')
            buf_char(&slug, text.ptr[i]);
        else if (!str_ends(buf_str(&slug), "-"))
            buf_char(&slug, '-');
    }
    return buf_str(&slug).ptr;
}

static const char *slug_of(struct arena *arena, const char *heading, enum slug_style style)
{
    return style == SLUG_MKDOCS ? mkdocs_slug(arena, str_of(heading))
                                : github_slug(arena, str_of(heading));
}

/* `repeats` maps each slug in use to the last number that was added to it. */
static const char *unique_slug(struct arena *arena, struct map *repeats, const char *base,
                               enum slug_style style)
{
    uintptr_t number = (uintptr_t)map_get(repeats, str_of(base));
    const char *slug = base;

    while (map_has(repeats, str_of(slug)) || (style == SLUG_MKDOCS && !*slug))
        slug =
            text_format(arena, "%s%c%zu", base, style == SLUG_MKDOCS ? '_' : '-', (size_t)++number);
    map_put(repeats, str_of(slug), NULL);
    map_put(repeats, str_of(base), (void *)number);
    return slug;
}

struct strings page_slugs(struct arena *arena, const struct page *page, enum slug_style style)
{
    struct map repeats = {.arena = arena};
    struct strings slugs = {0};

    EACH (heading, &page->headings) {
        PUSH(arena, &slugs,
             heading->id
                 ? heading->id
                 : unique_slug(arena, &repeats, slug_of(arena, heading->text, style), style));
    }
    return slugs;
}

/* Obsidian drops from a link the punctuation that it cannot hold, so only words are compared. */
static const char *words_of(struct arena *arena, const char *heading)
{
    struct str text = str_of(heading);
    struct buf words = {.arena = arena};

    while (text.len) {
        int32_t codepoint = utf8_next(&text);

        if (is_word_character(codepoint))
            buf_codepoint(&words, codepoint);
    }
    return words.len ? words.ptr : heading;
}

static void add_anchor(struct anchors *anchors, const char *name, enum anchor_kind kind)
{
    void **kinds =
        map_slot(&anchors->kinds, str_of(unicode_fold(anchors->kinds.arena, str_of(name))));

    *kinds = (void *)((uintptr_t)*kinds | kind);
}

/* As rendered, and as written: Obsidian keeps the targets of the links in a heading. */
static void add_heading_words(struct arena *arena, const struct page *page, struct anchors *anchors)
{
    struct str rest = page->bytes;
    struct str line = str_of("");
    int number = 0;

    EACH (heading, &page->headings) {
        while (number < heading->line && str_next_line(&rest, &line))
            number++;
        add_anchor(anchors, words_of(arena, heading->text), ANCHOR_TEXT);
        add_anchor(anchors, words_of(arena, str_copy(arena, line)), ANCHOR_TEXT);
    }
}

static void add_all(struct anchors *anchors, struct strings names, enum anchor_kind kind)
{
    EACH (name, &names)
        add_anchor(anchors, *name, kind);
}

const struct anchors *anchors_of(struct arena *arena, const struct site *site,
                                 const struct page *page, enum anchor_depth depth)
{
    const struct profile *profile = site->profile;
    struct anchors *anchors = NEW(arena, struct anchors);

    anchors->kinds.arena = arena;
    add_all(anchors, page->anchors, ANCHOR_EXPLICIT);
    if (profile->slugs)
        add_all(anchors, profile->slugs(arena, site, page), ANCHOR_SITE);
    if (!profile->slugs || depth == ANCHORS_ALL)
        add_all(anchors, page_slugs(arena, page, SLUG_GITHUB), ANCHOR_GITHUB);
    if (depth == ANCHORS_USUAL)
        return anchors;
    add_all(anchors, page_slugs(arena, page, SLUG_MKDOCS), ANCHOR_MKDOCS);
    if (profile->more_anchors)
        add_all(anchors, profile->more_anchors(arena, site, page), ANCHOR_EXPLICIT);
    add_heading_words(arena, page, anchors);
    return anchors;
}

const struct anchors *anchors_copy(struct arena *arena, const struct anchors *anchors)
{
    struct anchors *copy = NEW(arena, struct anchors);

    copy->kinds = map_copy(arena, &anchors->kinds);
    return copy;
}

static unsigned kinds_of(struct arena *arena, const struct anchors *anchors, const char *name)
{
    return (unsigned)(uintptr_t)map_get(&anchors->kinds, str_of(unicode_fold(arena, str_of(name))));
}

bool anchors_have(struct arena *arena, const struct anchors *anchors, const char *fragment,
                  unsigned kinds)
{
    return (kinds_of(arena, anchors, fragment) & kinds & ~(unsigned)ANCHOR_TEXT) ||
           (kinds & ANCHOR_TEXT &&
            kinds_of(arena, anchors, words_of(arena, fragment)) & ANCHOR_TEXT);
}
