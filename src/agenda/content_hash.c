#include "agenda/content_hash.h"

#include "base/path.h"
#include "corpus/links/address.h"
#include "corpus/links/targets.h"

/* What stands for a link's target in the hash: nothing for a link to a page, and for a link to
 * another file its path from the wiki's root. */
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

uint64_t page_content_hash(const char *path, struct str text)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct buf lines = {.arena = arena};

    text = page_without_targets(arena, page_parse(arena, path, text), lasting_target);
    for (struct str line; str_next_line(&text, &line);) {
        buf_add(&lines, line);
        buf_char(&lines, '\n');
    }
    return str_hash(buf_str(&lines));
}
