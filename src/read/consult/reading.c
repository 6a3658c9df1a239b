#include "read/consult/reading.h"

#include "base/path.h"
#include "base/unicode.h"
#include "corpus/snapshot.h"
#include "read/consult/loose_match.h"
#include "search/entry.h"

/* Sections are numbered as by page_sections(): heading N starts section N + 1. */
#define NO_SECTION SIZE_MAX

enum {
    MOST_STEPS = 6 /* the levels of headings */
};

static size_t section_written_as(struct arena *arena, const struct page *page, size_t after,
                                 const char *name)
{
    const char *folded = unicode_fold(arena, str_of(name));

    for (size_t i = after; i < page->headings.count; i++) {
        const struct heading *heading = &page->headings.items[i];

        if (text_equal(heading->id, name) ||
            text_equal(unicode_fold(arena, str_of(heading->text)), folded))
            return i + 1;
    }
    return NO_SECTION;
}

/* Slugs of every style squash to the same. Repeated headings are numbered from the second. */
static size_t section_slugged_as(struct arena *arena, const struct page *page, size_t after,
                                 const char *name)
{
    const char *wanted = name_squash(arena, str_of(name));
    struct map repeats = {.arena = arena};
    size_t numbered = NO_SECTION;

    for (size_t i = after; i < page->headings.count && *wanted; i++) {
        const char *slug = name_squash(arena, str_of(page->headings.items[i].text));
        void **seen = map_slot(&repeats, str_of(slug));

        if (text_equal(slug, wanted))
            return i + 1;
        if (*seen && text_equal(text_format(arena, "%s%zu", slug, (size_t)*seen), wanted))
            numbered = i + 1;
        *seen = (void *)((size_t)*seen + 1);
    }
    return numbered;
}

/* An HTML anchor or a block id means the section that it stands in, or just above. */
static size_t section_anchored_as(struct arena *arena, const struct page *page,
                                  const struct sections *sections, const char *name)
{
    const char *written = *name == '^' ? name : text_format(arena, "=\"%s\"", name);
    const char *anchor = str_find(page->bytes, str_of(written));

    for (size_t i = 0; anchor && i < sections->count; i++) {
        size_t at = (size_t)(anchor - page->bytes.ptr);
        struct str rest = str_slice(page->bytes, at, sections->items[i].end);
        bool last_line = str_count(str_trim(rest), '\n') == 0 && at >= sections->items[i].body;

        if (rest.len > 0)
            return *name != '^' && last_line && i + 1 < sections->count ? i + 1 : i;
    }
    return NO_SECTION;
}

static bool fail_with_near_headings(struct arena *arena, const struct page *page, const char *name,
                                    struct error *err)
{
    const char *wanted = name_squash(arena, str_of(name));
    struct suggestions near = {0};
    struct strings all = {0};

    EACH (heading, &page->headings) {
        size_t distance = name_distance(wanted, name_squash(arena, str_of(heading->text)));
        const char *quoted = text_format(arena, "'%s'", heading->text);

        PUSH(arena, &near, (struct suggestion){quoted, distance});
        PUSH(arena, &all, quoted);
    }

    const char *likely = suggestions_list(arena, &near);

    error_set(err, "%s has no section '%s'", page->path, name);
    if (*likely)
        error_hint(err, "did you mean %s?", likely);
    else if (all.count > 0)
        error_hint(
            err, "its sections are %s",
            text_excerpt(arena, str_of(strings_join(arena, &all, ", ")), sizeof err->hint - 32));
    else
        error_hint(err, "it has no headings, so read the whole page");
    return false;
}

static size_t section_headed(struct arena *arena, const struct page *page, size_t after,
                             const char *name)
{
    size_t found = section_written_as(arena, page, after, name);

    return found != NO_SECTION ? found
                               : section_slugged_as(arena, page, after, name_decode(arena, name));
}

/* Obsidian and hits name a subsection by the way to it, which may start with the title. */
static size_t section_reached_by(struct arena *arena, const struct page *page, const char *way)
{
    size_t after = 0;

    for (int steps = 0; steps < MOST_STEPS && strpbrk(way, "#>"); steps++) {
        struct str step = {way, strcspn(way, "#>")};
        size_t found = section_headed(arena, page, after, str_copy(arena, str_trim(step)));

        after = found == NO_SECTION ? after : found;
        way += step.len + 1;
        if (*way && (found = section_headed(arena, page, after, way)) != NO_SECTION)
            return found;
    }
    return NO_SECTION;
}

static size_t find_section(struct arena *arena, const struct page *page,
                           const struct sections *sections, const struct place *place)
{
    size_t found = 0;

    if (!place->section) {
        while (found + 1 < sections->count && sections->items[found + 1].line <= place->line)
            found++;
        return found;
    }
    found = section_headed(arena, page, 0, place->section);
    if (found == NO_SECTION)
        found = section_anchored_as(arena, page, sections, place->section);
    return found != NO_SECTION ? found : section_reached_by(arena, page, place->section);
}

static bool narrow_to_section(struct arena *arena, const struct place *place, struct str bytes,
                              struct reading *out, struct error *err)
{
    const struct page *page = page_parse(arena, place->path, bytes);
    struct sections sections = page_sections(arena, page);
    size_t found = find_section(arena, page, &sections, place);

    if (found == NO_SECTION)
        return fail_with_near_headings(arena, page, place->section, err);

    const struct section *first = &sections.items[found];
    size_t last = found;

    while (found > 0 && last + 1 < sections.count && sections.items[last + 1].level > first->level)
        last++;
    /* What comes before the first heading includes the frontmatter. */
    out->section = found > 0 ? page->headings.items[found - 1].text : "";
    out->text =
        str_skip_bom(str_slice(bytes, found > 0 ? first->start : 0, sections.items[last].end));
    out->line = found > 0 ? (int)first->line : 1;
    return true;
}

bool reading_load(struct arena *arena, const struct wiki *wiki, const struct place *place,
                  struct reading *out, struct error *err)
{
    struct str bytes;

    if (!file_read(arena, path_join(arena, wiki->root, place->path), PAGE_MAX_BYTES, &bytes, err))
        return false;
    *out = (struct reading){.path = place->path, .text = str_skip_bom(bytes), .line = 1};
    return (!place->section && !place->line) || narrow_to_section(arena, place, bytes, out, err);
}

bool reading_add_backlinks(struct arena *arena, const struct wiki *wiki, struct reading *reading,
                           struct error *err)
{
    const struct snapshot *snapshot;

    if (!snapshot_from_disk(arena, wiki, &snapshot, err))
        return false;
    reading->has_backlinks = true;
    EACH (node, &snapshot->nodes) {
        const struct page *from = node->page;
        int listed_line = 0;

        for (size_t i = 0; i < from->links.count; i++) {
            const struct page *to = node->targets[i].page;
            int line = from->links.items[i].line;

            if (to && to != from && line != listed_line && text_equal(to->path, reading->path)) {
                PUSH(arena, &reading->backlinks, text_format(arena, "%s:%d", from->path, line));
                listed_line = line;
            }
        }
    }
    return true;
}
