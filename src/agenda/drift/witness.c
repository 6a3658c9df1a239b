#include "agenda/drift/witness.h"

#include "agenda/drift/word_list.h"
#include "base/path.h"
#include "git/history.h"

enum {
    MAX_MOVES = 8,
    MAX_COMPARED_LINES = 8,
    MAX_READ_BYTES = 4 << 20,
};

static enum testimony file_has(const struct census *census, struct object_id file,
                               const char *subject)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct str text;

    if (!object_id_is_set(file))
        return PAGE_CAME_LATER;
    if (!timeline_read(scratch, census->repo, file, PAGE_MAX_BYTES, &text))
        return PAGE_UNKNOWN;
    return find_whole(text, str_of(subject)) ? PAGE_LEFT_BEHIND : PAGE_CAME_LATER;
}

static enum testimony page_has(const struct census *census, size_t position, const char *path,
                               const char *subject)
{
    return file_has(census, timeline_find(census->repo, census->commits.items[position], path),
                    subject);
}

/* The position of a commit that gave the page its subject, given that `without` lacks it and
 * `with` has it. */
static size_t find_arrival(const struct census *census, size_t without, size_t with,
                           const char *path, const char *subject)
{
    while (with - without > 1) {
        size_t middle = without + (with - without) / 2;

        if (page_has(census, middle, path, subject) == PAGE_CAME_LATER)
            without = middle;
        else
            with = middle;
    }
    return with;
}

/* A page that had the subject until the commit at `position` took it away, or NULL. */
static const char *former_page(struct witness *witness, size_t position, const char *subject)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const struct census *census = witness->census;
    const struct object_id *commits = census->commits.items;
    struct file_steps files;
    struct error absent;

    if (!timeline_compare(scratch, census->repo, commits[position - 1], commits[position], &files,
                          &absent))
        return NULL;
    EACH (file, &files) {
        if (file->had_bytes && path_is_page(path_name(file->path)) &&
            file_has(census, file->before, subject) == PAGE_LEFT_BEHIND &&
            file_has(census, file->after, subject) == PAGE_CAME_LATER)
            return text_copy(witness->arena, file->path);
    }
    return NULL;
}

/* The file that went must have spelled the command out, as its help text does. Such text also names
 * the common tools that a command wraps. */
static bool was_own_command(const struct census *census, const struct suspect_term *suspect)
{
    struct str tool = {suspect->subject, strcspn(suspect->subject, " ")};

    return !word_list_has("git gh go npm cargo docker make pip", tool) &&
           page_has(census, suspect->loss->position - 1, suspect->loss->file, suspect->subject) ==
               PAGE_LEFT_BEHIND;
}

enum testimony witness_page(struct witness *witness, const char *path,
                            const struct suspect_term *suspect)
{
    const struct census *census = witness->census;
    size_t before = suspect->loss->position - 1;
    size_t latest = census->commits.count - 1;

    if (suspect->kind == TERM_COMMAND && !was_own_command(census, suspect))
        return PAGE_CAME_LATER;

    for (int moves = 0; path && moves < MAX_MOVES; moves++) {
        enum testimony then = page_has(census, before, path, suspect->subject);

        if (then != PAGE_CAME_LATER || latest == before)
            return then;
        if (page_has(census, latest, path, suspect->subject) == PAGE_CAME_LATER)
            break;

        size_t arrival = find_arrival(census, before, latest, path, suspect->subject);

        path = former_page(witness, arrival, suspect->subject);
        latest = arrival - 1;
    }
    return PAGE_CAME_LATER;
}

static const struct map *renames_at(struct witness *witness, size_t position)
{
    struct arena *arena = witness->arena;
    const char *commit = object_id_text(arena, witness->census->commits.items[position]);
    struct map *renames = map_get(&witness->renames, str_of(commit));

    if (!renames) {
        renames = NEW(arena, struct map);
        *renames = history_renames(arena, witness->census->repo, commit);
        map_put(&witness->renames, str_of(commit), renames);
    }
    return renames;
}

/* Where the commit moved a file, or a folder all of whose moved files went to one place. */
static const char *moved_to(struct witness *witness, size_t position, const char *path)
{
    const struct map *renames = renames_at(witness, position);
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

static bool read_at(struct arena *arena, const struct census *census, size_t position,
                    const char *path, struct str *out)
{
    struct object_id file = timeline_find(census->repo, census->commits.items[position], path);

    return timeline_read(arena, census->repo, file, MAX_READ_BYTES, out);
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

    if (!read_at(scratch, census, loss->position, loss->file, &after) ||
        !read_at(scratch, census, loss->position - 1, loss->file, &before))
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

const char *witness_replacement(struct witness *witness, const char *page,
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
