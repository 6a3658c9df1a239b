#include "agenda/drift/replacement.h"

#include "base/path.h"

enum {
    MAX_MOVES = 8,
    MAX_COMPARED_LINES = 8,
};

/* Where the commit moved a file, or a folder all of whose moved files went to one place. */
static const char *moved_to(struct witness *witness, size_t position, const char *path)
{
    const struct map *renames = witness_renames(witness, position);
    const char *target = map_get(renames, str_of(path));
    size_t cursor = 0;

    if (target)
        return target;
    for (const struct map_entry *entry; (entry = map_next(renames, &cursor));) {
        const char *inner = path_inside(path, entry->key.ptr);
        const char *to = entry->value;

        if (!inner)
            continue;
        if (!text_ends(to, text_format(witness->arena, "/%s", inner)))
            return NULL;

        const char *folder =
            str_copy(witness->arena, (struct str){to, strlen(to) - strlen(inner) - 1});

        if (target && !text_equal(target, folder))
            return NULL;
        target = folder;
    }

    /* Files that went into a folder which was there already do not make it the same folder. */
    const struct census *census = witness->census;
    bool was_there =
        target &&
        object_id_is_set(timeline_find(census->repo, census->commits.items[position - 1], target));

    return was_there ? NULL : target;
}

static const char *path_today(struct witness *witness, const struct suspect_term *suspect)
{
    const struct census *census = witness->census;
    struct object_id today = census->commits.items[census->commits.count - 1];
    const struct loss *loss = suspect->loss;
    const char *path = suspect->name;

    for (int moves = 0; loss && moves < MAX_MOVES; moves++) {
        if (!(path = moved_to(witness, loss->position, path)))
            break;
        if (object_id_is_set(timeline_find(census->repo, today, path)))
            return path;
        loss = census_fate(census, PLACE_PATH, str_of(path)).loss;
    }
    return NULL;
}

/* `now` in the manner in which the page wrote `old` as `written`. */
static const char *as_written(struct arena *arena, const char *page, const char *written,
                              const char *old, const char *now)
{
    const char *clean = path_clean(arena, written);
    const char *base =
        text_starts(clean, "../")
            ? path_folder(arena, page)
            : path_clean(arena, str_copy(arena, (struct str){old, strlen(old) - strlen(clean)}));
    bool is_from_page = *base && text_equal(base, path_folder(arena, page));
    const char *path = is_from_page || text_starts(clean, "../") ? path_relative(arena, base, now)
                                                                 : path_inside(base, now);

    path = path && *path ? path : now;
    return text_format(arena, "%s%s%s", text_starts(written, "./") && *path != '.' ? "./" : "",
                       path, text_ends(written, "/") ? "/" : "");
}

static bool is_joined_name(struct str text)
{
    for (size_t i = 0; i < text.len; i++) {
        if (!is_name_byte(text.ptr[i]) && text.ptr[i] != '-' && text.ptr[i] != '.')
            return false;
    }
    return text.len > 0;
}

/* Adds each new name that stands where the old one did, on a line that is otherwise the same. */
static void add_substitutes(struct str before, struct str after, struct str old, struct map *out)
{
    struct str line = line_around(before, old);
    size_t at = (size_t)(old.ptr - line.ptr);
    struct str head = str_slice(line, 0, at);
    struct str tail = str_slice(line, at + old.len, line.len);

    if (str_trim(head).len + str_trim(tail).len <= NAME_MIN_BYTES)
        return;
    for (struct str other; str_next(&after, '\n', &other);) {
        struct str name = str_slice(other, head.len, other.len - size_min(tail.len, other.len));

        if (is_joined_name(name) && str_equal(str_slice(other, 0, head.len), head) &&
            str_equal(str_slice(other, head.len + name.len, other.len), tail) &&
            !find_whole(before, name))
            map_add(out, name);
    }
}

static const char *name_today(struct witness *witness, const struct suspect_term *suspect)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const struct census *census = witness->census;
    const struct loss *loss = suspect->loss;
    struct str name = str_of(suspect->name);
    struct map found = {.arena = scratch};
    struct str before, after;
    size_t cursor = 0;

    if (!witness_read(scratch, census, loss->position, loss->file, &after) ||
        !witness_read(scratch, census, loss->position - 1, loss->file, &before))
        return NULL;

    struct str rest = before;
    const char *at;

    for (int lines = 0; lines < MAX_COMPARED_LINES && (at = find_whole(rest, name)); lines++) {
        add_substitutes(before, after, (struct str){at, name.len}, &found);
        rest = str_slice(rest, (size_t)(at - rest.ptr) + name.len, rest.len);
    }

    struct str only = found.count == 1 ? map_next(&found, &cursor)->key : str_of("");

    return census_fate(census, PLACE_PRODUCT, only).alive ? str_copy(witness->arena, only) : NULL;
}

const char *replacement_of(struct witness *witness, const char *page,
                           const struct suspect_term *suspect)
{
    bool is_respelled = !text_ends(suspect->subject, suspect->name);

    if (suspect->loss->position == witness->census->commits.count)
        return NULL;
    if (suspect->kind == TERM_PATH) {
        const char *now = path_today(witness, suspect);

        return now ? as_written(witness->arena, page, suspect->subject, suspect->name, now) : NULL;
    }

    const char *now = is_respelled ? NULL : name_today(witness, suspect);

    return now && suspect->kind == TERM_FLAG ? text_format(witness->arena, "--%s", now) : now;
}
