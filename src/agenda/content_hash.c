#include "agenda/content_hash.h"

#include "base/path.h"
#include "corpus/draft.h"
#include "corpus/links/address.h"

/* Nothing for a link to a page, and for a file its path from the wiki's root. */
static const char *lasting_target(struct arena *arena, const struct page *page,
                                  const struct link *link)
{
    const char *name = address_of(arena, link).path;

    if (!name || link->in_frontmatter)
        return link->target;

    const char *path = path_clean(arena, path_join(arena, path_folder(arena, page->path), name));
    bool to_page = path_is_page(path_name(path)) || text_ends(name, "/") ||
                   (link->form != LINK_INLINE && !*path_extension(name));

    if (to_page && !path_inside("..", path))
        return "";
    return link->form == LINK_WIKI ? link->target : path;
}

uint64_t page_gist(const char *path, struct str text)
{
    AUTO_ARENA struct arena *arena = arena_new();
    const struct page *page = page_parse(arena, path, text);
    struct splices splices = {0};
    struct buf gist = {.arena = arena};

    EACH (link, &page->links) {
        if (link->span.end > link->span.start)
            PUSH(arena, &splices, (struct splice){link->span, lasting_target(arena, page, link)});
    }
    text = splice_all(arena, text, &splices);
    for (struct str line; str_next_line(&text, &line);) {
        buf_add(&gist, line);
        buf_char(&gist, '\n');
    }
    return str_hash(buf_str(&gist));
}
