/* The link resolver: where a link leads and, if nowhere, how sure that is. */
#include "base/path.h"
#include "corpus/links/address.h"
#include "corpus/links/doubt.h"
#include "corpus/links/include_paths.h"
#include "corpus/links/pasted.h"
#include "corpus/links/resolver.h"
#include "corpus/page/syntax.h"

enum {
    MAX_PATH_BYTES = 4096,
};

static bool may_work_elsewhere(const struct query *query, const struct link *link, const char *path)
{
    bool is_plain_text = query->snapshot->profile->rendered && !query->snapshot->uses_wikilinks;

    if (link->form == LINK_WIKI)
        return is_plain_text || may_be_no_link(query->from->bytes, link) ||
               name_may_stand_beside(query, path);
    return link->form != LINK_HUGO && path_may_be_served(query, path);
}

static struct place find_place(const struct query *query, const struct link *link, const char *path)
{
    if (!*path)
        return (struct place){query->from->path, FILE_REGULAR, query->from};
    if (strlen(path) > MAX_PATH_BYTES)
        return (struct place){0};
    if (link->form == LINK_HUGO)
        return find_by_hugo_ref(query, path);
    if (link->form != LINK_WIKI)
        return find_by_path(query, path);

    struct place place = find_by_name(query, path);

    if (place.path || !link->definition)
        return place;

    struct address defined = address_of(query->arena, &(struct link){.target = link->definition});

    return defined.external ? place : find_by_path(query, defined.path);
}

/* A file from elsewhere in the repository is read on its forge, where no site's rules hold. */
static struct target follow_on_forge(const struct query *query, const struct link *link,
                                     struct address address)
{
    if (address.external)
        return (struct target){TARGET_EXTERNAL};

    const char *folder = *address.path == '/' ? query_repository_root(query) : query->folder;
    const char *path = *address.path
                           ? query_below(query, folder, address.path + strspn(address.path, "/"))
                           : query->from->path;

    if (link->form == LINK_WIKI || link->form == LINK_HUGO || !path ||
        strlen(path) > MAX_PATH_BYTES)
        return (struct target){TARGET_EXTERNAL};

    struct place place = lookup_path(query->arena, query->snapshot, path);
    struct target target = {place.path ? TARGET_LIVE : TARGET_NO_FILE, place.path, place.page,
                            address.fragment};

    if (place.path && target.fragment)
        check_fragment(query, link, place, &target);
    if (target.doubt == DOUBT_GITHUB_SLUG)
        return (struct target){TARGET_LIVE, place.path, place.page, address.fragment};
    return target;
}

static struct target follow(struct arena *arena, const struct snapshot *snapshot,
                            const struct page *from, const struct link *link)
{
    if (link->include)
        return include_resolve(arena, snapshot, from, link);

    const struct page *reader = pasted_reader(arena, snapshot, from, link);

    if (reader != from)
        return pasted_resolve_on(arena, snapshot, reader, link);

    struct address address = address_of(arena, link);
    struct query query = {arena, snapshot, from, path_folder(arena, from->path)};
    struct target own = {TARGET_EXTERNAL};

    if (path_is_hidden(from->path) && policy_includes(&snapshot->policy, from->path) &&
        !pasted_is_included(snapshot, from->path))
        return follow_on_forge(&query, link, address);
    if (snapshot->profile->resolve && profile_is_asked(snapshot->profile, link) &&
        snapshot->profile->resolve(&query, link, &own))
        return own;
    if (address.external)
        return own;

    struct place place = find_place(&query, link, address.path);
    struct target target = {TARGET_LIVE, place.path, place.page, address.fragment};

    if (!place.path)
        target.state = TARGET_NO_FILE;
    else if (target.fragment)
        check_fragment(&query, link, place, &target);
    if (target.state == TARGET_LIVE)
        return target;
    if (link->form != LINK_HUGO && in_code_shortcode(from->bytes, link->span.start))
        return (struct target){TARGET_EXTERNAL};
    if (place.path)
        return target;
    if (link->form == LINK_WIKI ? link->definition || is_other_notation(link->target)
                                : is_forge_page(&query, address.path))
        return (struct target){TARGET_EXTERNAL};
    if (may_work_elsewhere(&query, link, address.path))
        target.doubt = DOUBT_ELSEWHERE;
    return target;
}

struct target snapshot_resolve(struct arena *arena, const struct snapshot *snapshot,
                               const struct page *from, const struct link *link)
{
    struct target target = follow(arena, snapshot, from, link);

    if (target.state == TARGET_NO_FILE || target.state == TARGET_NO_ANCHOR)
        doubt_target(&(struct query){arena, snapshot, from, path_folder(arena, from->path)}, link,
                     &target);
    return target;
}
