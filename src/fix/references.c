#include "fix/references.h"

#include "base/path.h"
#include "corpus/text/name_match.h"
#include "fix/fixers.h"

#include <ctype.h>

static const char *json_literal(struct arena *arena, const char *text, size_t flags)
{
    char *literal = json_dumps(json_keep(arena, json_text(text)), JSON_ENCODE_ANY | flags);

    arena_defer(arena, free, literal);
    return literal;
}

/* Splicing keeps the layout that the user gave the file. */
static void follow_in_json(struct fix_context *context, const char *file, const char *from,
                           const char *to)
{
    static const size_t spellings[] = {0, JSON_ENSURE_ASCII};
    struct arena *arena = context->draft->arena;
    struct splices splices = {0};
    struct str bytes;

    if (!draft_read(context->draft, file, &bytes))
        return;
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const char *old = json_literal(arena, from, spellings[i]);

        for (const char *at = strstr(bytes.ptr, old); at; at = strstr(at + 1, old)) {
            size_t start = (size_t)(at - bytes.ptr);

            PUSH(arena, &splices,
                 (struct splice){{start, start + strlen(old)},
                                 json_literal(arena, to, spellings[i])});
        }
    }
    if (splices.count) {
        draft_write(context->draft, file, splice_all(arena, bytes, &splices));
        fix_note(context, "%s: now names %s", file, to);
    }
}

/* The same file or pattern as seen from the new folder; NULL unless it was relative to the old. */
static const char *rebase_source(struct arena *arena, const struct snapshot *snapshot,
                                 const char *source, const char *from, const char *to)
{
    const char *path = path_clean(arena, path_join(arena, path_folder(arena, from), source));
    const char *fixed = str_copy(arena, (struct str){path, strcspn(path, "*?[")});
    bool pattern = strlen(fixed) < strlen(path);

    if (*source == '/' || (pattern && strcspn(source, "*?[") <= strcspn(source, "/")) ||
        snapshot_kind(snapshot, pattern ? path_folder(arena, fixed) : path) == FILE_ABSENT)
        return NULL;
    return path_relative(arena, path_folder(arena, to), path);
}

static void follow_sources(struct fix_context *context, const char *from, const char *to)
{
    struct draft *draft = context->draft;
    struct arena *arena = draft->arena;
    const struct page *page = snapshot_page(draft_snapshot(draft), to);
    const struct yaml *sources = yaml_get(page->frontmatter, "sources");
    struct line_spans lines = page_line_spans(arena, page);
    struct splices splices = {0};
    bool is_list = sources && sources->kind == YAML_LIST;

    for (size_t i = 0; sources && i < (is_list ? sources->children.count : 1); i++) {
        const struct yaml *item = is_list ? &sources->children.items[i] : sources;
        const struct yaml *value = item->kind == YAML_MAP ? yaml_get(item, "resource") : item;
        const char *old = yaml_text(value);
        const char *rebased = old ? rebase_source(arena, draft->base, old, from, to) : NULL;

        if (!rebased || text_equal(rebased, old))
            continue;

        struct span line = line_span(lines, value->text_line);

        if (splices.count)
            line.start = size_max(line.start, splices.items[splices.count - 1].span.end);

        const char *at = str_find(page_slice(page, line), str_of(old));
        size_t start = at ? (size_t)(at - page->bytes.ptr) : 0;

        if (at)
            PUSH(arena, &splices, (struct splice){{start, start + strlen(old)}, rebased});
    }

    struct str bytes = splice_all(arena, page->bytes, &splices);

    if (splices.count && page_parse(arena, to, bytes)->frontmatter) {
        draft_write(draft, to, bytes);
        fix_note(context, "%s: rewrote %s", to, text_counted(arena, splices.count, "source"));
    }
}

void references_follow(struct fix_context *context, const char *from, const char *to)
{
    follow_in_json(context, CANARIES_FILE, from, to);
    follow_in_json(context, QUERIES_FILE, from, to);
    follow_sources(context, from, to);
}

static bool is_name_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '-' || byte == '_';
}

/* By its path, or by that path in quotes and with no extension, as a sidebar has it. */
static bool names_page(struct arena *arena, struct str text, const char *path)
{
    const char *id = path_join(arena, path_folder(arena, path), path_stem(arena, path));

    for (const char *at = strstr(text.ptr, id); at; at = strstr(at + 1, id)) {
        char before = *(at == text.ptr ? " " : at - 1);

        if (text_starts(at, path) ? !is_name_byte(before)
                                  : strchr("\"'", before) && at[strlen(id)] == before)
            return true;
    }
    return false;
}

static void add_links_of(const struct snapshot *snapshot, const char *note, struct map *out)
{
    if (!path_is_page(path_name(note)) || snapshot_page(snapshot, note))
        return;

    AUTO_ARENA struct arena *scratch = arena_new();
    struct str text;

    if (!snapshot_read(scratch, snapshot, note, &text))
        return;

    const struct page *page = page_parse(scratch, note, text);

    EACH (link, &page->links) {
        const struct page *to = snapshot_resolve(scratch, snapshot, page, link).page;

        if (to && to != page)
            strings_map_add(out, to->path, note);
    }
}

struct map references_from_notes(struct arena *arena, const struct snapshot *snapshot)
{
    struct map found = {.arena = arena};

    EACH (file, &snapshot->files)
        if (path_is_page(file->path))
            add_links_of(snapshot, file->path, &found);
    EACH (note, &snapshot->site.neighbours)
        add_links_of(snapshot, *note, &found);
    return found;
}

struct strings references_elsewhere(struct arena *arena, const struct snapshot *snapshot,
                                    const char *path)
{
    static const char *const beside[] = {"../mkdocs.yml",  "../mkdocs.yaml", "../zensical.toml",
                                         "../sidebars.js", "../sidebars.ts", "../README.md"};
    static const char kinds[] = ".yml .yaml .toml .js .ts .canvas .base .html";
    struct strings files = {0};
    struct map notes = references_from_notes(arena, snapshot);
    struct strings found = strings_map_get(&notes, path);

    for (size_t i = 0; i < COUNT_OF(beside); i++)
        PUSH(arena, &files, beside[i]);
    EACH (file, &snapshot->files)
        if (word_among(path_extension(file->path), kinds) && !path_inside(".obsidian", file->path))
            PUSH(arena, &files, file->path);
    EACH (file, &files) {
        AUTO_ARENA struct arena *scratch = arena_new();
        struct str text;

        if (snapshot_read(scratch, snapshot, *file, &text) && names_page(scratch, text, path))
            PUSH(arena, &found, *file);
    }
    return found;
}
