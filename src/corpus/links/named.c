#include "corpus/links/named.h"

#include "base/path.h"
#include "base/unicode.h"

void names_add(struct map *names, const char *name, struct place place)
{
    if (!name || !*name)
        return;

    void **slot = map_slot(names, str_of(unicode_fold(names->arena, str_of(name))));

    if (!*slot)
        *slot = memcpy(NEW(names->arena, struct place), &place, sizeof place);
}

struct place names_find(struct arena *arena, const struct map *names, const char *name)
{
    const struct place *place = map_get(names, str_of(unicode_fold(arena, str_of(name))));

    return place ? *place : (struct place){0};
}

struct place place_of_page(const struct page *page)
{
    return (struct place){page->path, FILE_REGULAR, page};
}

struct target target_at(const struct query *query, const struct link *link, struct place place)
{
    struct target target = {TARGET_LIVE, place.path, place.page,
                            address_of(query->arena, link).fragment};

    if (target.fragment)
        check_fragment(query, link, place, &target);
    return target;
}

const char *path_without_extension(struct arena *arena, const char *path)
{
    return str_copy(arena, (struct str){path, strlen(path) - strlen(path_extension(path))});
}

const char *text_hyphenated(struct arena *arena, const char *text, const char *signs)
{
    char *copy = text_copy(arena, text);

    for (char *at = copy; (at = strpbrk(at, signs)); at++)
        *at = '-';
    return copy;
}
