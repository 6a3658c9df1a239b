#include "search/dense/passages.h"

#include "base/unicode.h"

enum {
    PASSAGE_BYTES = 1200, /* about 256 tokens of English, which MiniLM was trained on */
    LABEL_BYTES = 400,
    CUT_BEFORE = 100, /* how far from an even cut the end of a sentence may be */
    CUT_AFTER = 200,
};

/* The length of the first of as few equal pieces as the text needs. */
static size_t piece_length(struct str text, size_t pieces)
{
    size_t even = text.len / pieces;
    struct str around = str_slice(text, even - size_min(even, CUT_BEFORE), even + CUT_AFTER);
    const char *sentence_end = str_find(around, str_of(". "));
    const char *cut = sentence_end ? sentence_end + 1 : str_find(around, str_of(" "));

    if (pieces == 1)
        return text.len;
    return cut ? (size_t)(cut - text.ptr) : utf8_prefix(text, even).len;
}

static const char *one_line(struct arena *arena, struct str text)
{
    return text_excerpt(arena, text, SIZE_MAX / 2);
}

static void add_section(struct arena *arena, const struct entry *entry, struct passage passage,
                        struct passages *out)
{
    const struct section *section = &entry->sections.items[passage.section];
    const char *heading = entry_heading(arena, entry, passage.section);
    const char *label = *heading && !text_equal(heading, entry->title)
                            ? text_format(arena, "%s: %s", entry->title, heading)
                            : entry->title;
    struct str rest = str_trim(str_slice(entry->text, section->body, section->end));

    label = text_excerpt(arena, str_of(label), LABEL_BYTES);
    for (size_t pieces = (rest.len + PASSAGE_BYTES - 1) / PASSAGE_BYTES; pieces > 0 && rest.len > 0;
         pieces--) {
        struct str piece = {rest.ptr, piece_length(rest, pieces)};

        passage.start = (size_t)(piece.ptr - entry->text.ptr);
        passage.text = text_format(arena, "%s: %s", label, one_line(arena, piece));
        PUSH(arena, out, passage);
        rest = str_trim(str_slice(rest, piece.len, rest.len));
    }
}

/* The summary stands for the page's first section, as does the title of a page with no text. */
static void add_summary(struct arena *arena, const struct entry *entry, struct passage passage,
                        struct passages *out)
{

    const char *about =
        text_format(arena, "%s: %s", entry->title, entry->summary ? entry->summary : "");

    passage.section = entry_opening(entry);
    passage.start = entry->sections.items[passage.section].start;
    passage.text = text_excerpt(arena, str_of(about), PASSAGE_BYTES);
    PUSH(arena, out, passage);
}

struct passages passages_of(struct arena *arena, const struct entries *entries)
{
    struct passages passages = {0};

    for (size_t i = 0; i < entries->count; i++) {
        const struct entry *entry = &entries->items[i];
        size_t before = passages.count;

        for (size_t section = 0; section < entry->sections.count; section++)
            add_section(arena, entry, (struct passage){.entry = i, .section = section}, &passages);
        if (entry->summary || passages.count == before)
            add_summary(arena, entry, (struct passage){.entry = i}, &passages);
    }
    return passages;
}
