/* mdBook. */
#include "corpus/generators/generator.h"

/* mdBook's table of them has lines such as: "/old.html" = "new.html" */
static void read_redirects(const struct site_reader *reader, struct site *site)
{
    struct str text = site_read(reader, site->marker);

    site->redirects.arena = reader->arena;
    for (struct str line; str_next_line(&text, &line);) {
        const char *end = str_starts(line, "\"/") ? str_find(line, str_of(".html\"")) : NULL;

        if (!end)
            continue;

        const char *old = str_copy(reader->arena, str_slice(line, 2, (size_t)(end - line.ptr)));
        const char *path = source_path(reader->arena, reader->source, site->content, old);

        if (path)
            map_add(&site->redirects, str_of(path));
    }
}

const struct profile mdbook_profile = {
    .name = "mdbook",
    .title = "mdBook",
    .markers = LIST("book.toml"),
    .content = "src",
    .content_key = "src",
    .entries = LIST("SUMMARY.md"),
    .rendered = true,
    .rewrites_md = true,
    .read_settings = read_redirects,
};
