/* Resolves a link that names a note. */
#include "base/path.h"
#include "corpus/links/address.h"
#include "corpus/links/resolver.h"

enum {
    NAMESAKE_FOLDERS = 3, /* that a guess compares, before the name */
};

static const char *const note_endings[] = {".md", ".mdx", ".markdown", ""};
static const char *const folder_notes[] = {"index.md", "README.md"};

/* A note is named without its extension, and any other file with it. */
struct place find_note(const struct query *query, place_finder *find, const char *name)
{
    struct place place = {0};

    for (size_t i = 0; name && !place.path && i < COUNT_OF(note_endings); i++) {
        place = find(query->arena, query->snapshot,
                     text_format(query->arena, "%s%s", name, note_endings[i]));
    }
    return place.kind == FILE_FOLDER ? (struct place){0} : place;
}

static struct place note_at(const struct query *query, const char *path)
{
    struct place place = find_note(query, lookup_listed, path);

    return place.path ? place : find_note(query, lookup_any_case, path);
}

/* Obsidian tries the vault's root, the note's own folder, and then any path that ends so. Foam
 * adds paths that start with a dot or a slash, and a folder's index page. */
struct place find_by_name(const struct query *query, const char *name)
{
    const struct site *site = &query->snapshot->site;
    bool relative = address_is_relative(name);
    bool absolute = name[0] == '/';
    const char *nearby = absolute ? NULL : query_below(query, query->folder, name);
    const char *rooted = relative ? NULL : query_below(query, site->content, name + absolute);
    struct place place = note_at(query, rooted);

    if (!place.path)
        place = note_at(query, nearby);
    if (!place.path && !relative && !absolute)
        place = find_note(query, lookup_name, name);

    const char *unlisted[] = {
        rooted,
        nearby,
        relative || !strchr(name, '/') ? NULL : query_below(query, "..", name + absolute),
        relative || !strchr(name, '/')
            ? NULL
            : query_below(query, query_repository_root(query), name + absolute),
    };

    for (size_t i = 0; !place.path && i < COUNT_OF(unlisted); i++)
        place = find_note(query, lookup_path, unlisted[i]);
    for (size_t i = 0; !place.path && i < COUNT_OF(folder_notes); i++) {
        const char *index = path_join(query->arena, name + absolute, folder_notes[i]);

        place = relative ? note_at(query, query_below(query, query->folder, index))
                         : lookup_name(query->arena, query->snapshot, index);
    }
    return place;
}

/* With no .obsidian to say so, the vault may still start one folder up, where CLAUDE.md is. */
bool name_may_stand_beside(const struct query *query, const char *name)
{
    const char *path = query_below(query, "..", text_format(query->arena, "%s.md", name));

    return path && !*query->snapshot->site.content && query_file(query, path).path;
}

const char *snapshot_namesake(struct arena *arena, const struct snapshot *snapshot,
                              const char *dead)
{
    struct query query = {arena, snapshot};
    struct str rest = str_of(dead + strspn(dead, "./"));
    size_t folders = str_count(rest, '/');
    struct place place = {0};

    for (struct str skipped; !place.path && rest.len;
         folders--, (void)str_next(&rest, '/', &skipped)) {
        if (folders <= NAMESAKE_FOLDERS && (folders || !path_is_folder_page(rest.ptr)))
            place = find_note(&query, lookup_name, rest.ptr);
    }
    return place.path;
}
