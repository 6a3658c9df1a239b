#include "git/own_edits.h"

#include "git/convert.h"
#include "git/diff.h"
#include "git/history.h"
#include "git/internal.h"

#include <errno.h>

enum {
    HASH_DIGITS = 16
};

struct line {
    struct str text; /* with its line end */
    bool blank;
    bool own;
};

struct lines {
    VEC(struct line);
};

/* The start of the id that git gives these bytes; NULL for a file that does not exist. */
static const char *hash_of(struct arena *arena, struct str bytes)
{
    git_oid id;

    if (!bytes.ptr || git_odb_hash(&id, bytes.ptr, bytes.len, GIT_OBJECT_BLOB) < 0)
        return NULL;
    return str_copy(arena, (struct str){id_text(arena, &id), HASH_DIGITS});
}

/* Without the line end, which a last line gains when someone writes below it. */
static const char *hash_of_line(struct arena *arena, const struct line *line)
{
    struct str rest = line->text, text = line->text;

    str_next_line(&rest, &text);
    return hash_of(arena, text);
}

static void add_lines(struct arena *arena, struct str text, struct lines *out)
{
    while (text.len) {
        const char *feed = memchr(text.ptr, '\n', text.len);
        struct str line = str_slice(text, 0, feed ? (size_t)(feed - text.ptr) + 1 : text.len);

        PUSH(arena, out, (struct line){line, str_trim(line).len == 0});
        text = str_slice(text, line.len, text.len);
    }
}

/* Blank lines cannot be told apart, so they are not hashed. An undo treats them as part of the text
 * beside them. */
static json_t *hash_side(struct arena *arena, const struct diff_parts *parts, enum diff_side side)
{
    json_t *hashes = json_array();
    struct lines lines = {0};

    EACH (part, parts)
        if (part->side == side)
            add_lines(arena, part->text, &lines);
    EACH (line, &lines)
        if (!line->blank)
            json_array_append_new(hashes, json_text(hash_of_line(arena, line)));
    return hashes;
}

/* A NULL `ptr` when the commit has no such file. */
static bool read_version(struct arena *arena, struct repo *repo, const char *commit,
                         const char *path, struct str *out, struct error *err)
{
    if (history_read(arena, repo, commit, path, out, err))
        return true;
    *out = (struct str){0};
    return err->code == ENOENT;
}

json_t *own_edits_record(struct arena *arena, struct repo *repo, const char *base,
                         const struct edits *edits)
{
    json_t *records = json_keep(arena, json_object());

    EACH (edit, edits) {
        AUTO_ARENA struct arena *scratch = arena_new();
        struct str before, after = {0};
        struct error ignored;

        if (!edit->deleted &&
            !convert_to_git(scratch, repo, path_in_repo(scratch, repo, edit->path), edit->bytes,
                            &after, &ignored))
            after = edit->bytes;
        /* An unreadable version matches no later one, so an undo then refuses. */
        (void)read_version(scratch, repo, base, edit->path, &before, &ignored);

        json_t *record = json_pack("{s:o, s:o}", "before", json_text(hash_of(scratch, before)),
                                   "after", json_text(hash_of(scratch, after)));

        if (before.ptr && after.ptr) {
            struct diff_parts parts = diff_lines(scratch, before, after);

            json_object_set_new(record, "removed", hash_side(scratch, &parts, DIFF_REMOVED));
            json_object_set_new(record, "added", hash_side(scratch, &parts, DIFF_ADDED));
        }
        json_object_set_new(records, edit->path, record);
    }
    return records;
}

/* One side of a record: how often each line is still to be found. */
struct line_tally {
    struct map left;
    size_t missing;
    bool surplus; /* someone else wrote the same line, and either could be groom's */
};

static struct line_tally tally_of(struct arena *arena, const json_t *hashes)
{
    struct strings list = json_to_strings(arena, hashes);
    struct line_tally tally = {{.arena = arena}, list.count};

    EACH (hash, &list) {
        void **count = map_slot(&tally.left, str_of(*hash));

        *count = (void *)((uintptr_t)*count + 1);
    }
    return tally;
}

static bool tally_take(struct line_tally *tally, const struct line *line)
{
    struct str hash = str_of(hash_of_line(tally->left.arena, line));
    uintptr_t count = (uintptr_t)map_get(&tally->left, hash);

    tally->surplus |= count == 0 && map_has(&tally->left, hash);
    if (count == 0)
        return false;
    map_put(&tally->left, hash, (void *)(count - 1));
    tally->missing--;
    return true;
}

/* A blank line goes with the text below it or, at the end, with the text above. Gives the number
 * of groom's lines that are not blank. */
static size_t mark_own(struct line_tally *tally, struct lines *lines)
{
    size_t count = 0;
    bool own = false;

    EACH (line, lines) {
        if (line->blank)
            continue;
        own = line->own = tally_take(tally, line);
        count += own;
    }
    for (size_t i = lines->count; i-- > 0;) {
        if (lines->items[i].blank)
            lines->items[i].own = own;
        own = lines->items[i].own;
    }
    return count;
}

static void put_line(struct buf *out, const struct line *line)
{
    if (out->len && out->ptr[out->len - 1] != '\n')
        buf_char(out, '\n');
    buf_add(out, line->text);
}

/* Puts back groom's removed lines from `*next` on, until `count` that are not blank are in. */
static void restore(struct buf *out, const struct lines *removed, size_t *next, size_t count)
{
    for (; *next < removed->count && count > 0; ++*next) {
        const struct line *line = &removed->items[*next];

        if (line->own) {
            put_line(out, line);
            count -= !line->blank;
        }
    }
}

/* Replaces each line that groom added with one that it removed. Any removed lines left over go
 * where the last added line was. */
static void revert_hunk(struct buf *out, struct lines *removed, struct lines *added,
                        struct line_tally tallies[2])
{
    size_t places = mark_own(&tallies[1], added);
    size_t next = 0;

    mark_own(&tallies[0], removed);
    if (places == 0)
        restore(out, removed, &next, SIZE_MAX);
    EACH (line, added) {
        if (!line->own)
            put_line(out, line);
        else if (!line->blank)
            restore(out, removed, &next, --places ? 1 : SIZE_MAX);
    }
    removed->count = added->count = 0;
}

static bool revert_lines(struct arena *arena, const json_t *record, struct str before,
                         struct str after, struct str *out)
{
    struct line_tally tallies[] = {tally_of(arena, json_object_get(record, "removed")),
                                   tally_of(arena, json_object_get(record, "added"))};
    struct diff_parts parts = diff_lines(arena, before, after);
    struct lines removed = {0}, added = {0};
    struct buf text = {.arena = arena};

    EACH (part, &parts) {
        if (part->side != DIFF_SAME) {
            add_lines(arena, part->text, part->side == DIFF_REMOVED ? &removed : &added);
            continue;
        }
        revert_hunk(&text, &removed, &added, tallies);
        put_line(&text, &(struct line){part->text});
    }
    revert_hunk(&text, &removed, &added, tallies);
    *out = buf_str(&text);
    return !tallies[0].missing && !tallies[0].surplus && !tallies[1].missing && !tallies[1].surplus;
}

/* What the file would be without the recorded edit. A NULL `ptr` is no file. */
static bool revert_file(struct arena *arena, const json_t *record, struct str before,
                        struct str after, struct str *out)
{
    const char *was = json_get_text(record, "before");
    const char *became = json_get_text(record, "after");
    bool starts_alike = text_equal(was, hash_of(arena, before));
    bool ends_alike = text_equal(became, hash_of(arena, after));
    bool taken_out_by_hand = text_equal(was, hash_of(arena, after));

    *out = taken_out_by_hand ? after : before;
    if (taken_out_by_hand || (starts_alike && ends_alike))
        return true;
    return was && became && before.ptr && after.ptr &&
           revert_lines(arena, record, before, after, out);
}

bool own_edits_revert(struct arena *arena, struct repo *repo, const char *commit, json_t *records,
                      struct edits *out, struct error *err)
{
    struct commit_info info;

    *out = (struct edits){0};
    if (!repo_commit_info(arena, repo, commit, &info, err))
        return false;
    if (!info.parent)
        return FAIL(err, "this clone has no commit from before it");
    for (void *at = json_object_iter(records); at; at = json_object_iter_next(records, at)) {
        struct edit edit = {.path = json_object_iter_key(at)};
        struct str before, after;

        if (!read_version(arena, repo, info.parent, edit.path, &before, err) ||
            !read_version(arena, repo, commit, edit.path, &after, err))
            return false;
        if (!revert_file(arena, json_object_iter_value(at), before, after, &edit.bytes))
            return FAIL(err, "commit %.10s mixes its edits to '%s' with other work", commit,
                        edit.path);
        edit.deleted = !edit.bytes.ptr;
        if (!text_equal(hash_of(arena, edit.bytes), hash_of(arena, after)))
            PUSH(arena, out, edit);
    }
    return true;
}
