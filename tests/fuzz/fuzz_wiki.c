/* A whole wiki in memory: config, site settings, canaries, the resolver and the validators.
 * The input's first byte picks the marker file, and form feeds divide the rest among the files. */
#include "corpus/links/address.h"
#include "fuzz.h"
#include "validators/validate.h"

static const char *const markers[] = {"../mkdocs.yml", "../book.toml", "../.obsidian", "../none"};
static const char *const sorted_paths[] = {CANARIES_FILE, CONFIG_FILE, "a/README.md", "a/b.md",
                                           "index.md"};

static enum file_kind kind_of(void *context, const char *path)
{
    return map_has(context, str_of(path)) ? FILE_REGULAR : FILE_ABSENT;
}

static bool read_file(void *context, struct arena *arena, const char *path, size_t limit,
                      struct str *out, struct error *err)
{
    const char *text = map_get(context, str_of(path));

    if (!text || strlen(text) > limit)
        return FAIL(err, "cannot read %s", path);
    *out = str_of(text_copy(arena, text));
    return true;
}

static void check_respelling(struct arena *arena, const struct snapshot *snapshot,
                             const struct page *page)
{
    EACH (link, &page->links) {
        struct link moved = {link->form, address_for(arena, snapshot, page, link, "index.md")};

        if (moved.target)
            PROMISE(text_equal(snapshot_resolve(arena, snapshot, page, &moved).path, "index.md"));
    }
}

static void fuzz(struct arena *arena, struct str input)
{
    struct map files = {.arena = arena};
    struct source source = {
        .prefix = "docs", .context = &files, .kind = kind_of, .read = read_file};
    const char *marker = markers[(unsigned char)input.ptr[0] % COUNT_OF(markers)];
    const struct snapshot *snapshot;
    struct findings findings;
    struct error err;
    struct str text;

    for (size_t i = COUNT_OF(sorted_paths); i > 0 && str_next(&input, '\f', &text); i--)
        map_put(&files, str_of(sorted_paths[i - 1]), str_copy(arena, text));
    for (size_t i = 0; i < COUNT_OF(sorted_paths); i++) {
        if (map_has(&files, str_of(sorted_paths[i])))
            PUSH(arena, &source.files, (struct file){sorted_paths[i], FILE_REGULAR});
    }
    map_put(&files, str_of(marker), map_get(&files, str_of("a/b.md")));
    if (!snapshot_build(arena, &source, NULL, &snapshot, &err) ||
        !validate(arena, snapshot, 0, &findings, &err))
        return;
    PROMISE(findings_new(arena, &findings, &findings).count == 0);
    EACH (node, &snapshot->nodes)
        check_respelling(arena, snapshot, node->page);
}
