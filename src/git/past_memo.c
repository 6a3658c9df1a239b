#include "git/past_memo.h"

#include "base/file.h"
#include "base/path.h"
#include "config/memo.h"

#define MEMO_NAME "past"

/* NULL when nothing is kept. Which files exist now bears on what counts as renamed. */
static const char *key_of(struct arena *arena, const struct snapshot *now, const char *commit)
{
    const struct wiki *wiki = now->source->wiki;
    uint64_t sum = 0;

    if (!commit || !wiki || !wiki->initialised || now->nodes.count < MEMO_PAGES ||
        file_exists(path_join(arena, wiki->git_dir, "shallow")))
        return NULL;
    EACH (file, &now->files)
        sum = sum * 31 + str_hash(str_of(file->path));
    return text_format(arena, "%s %llx", commit, (unsigned long long)sum);
}

/* Each row is a kind, a path and a value. */
bool past_recall(struct arena *arena, const struct snapshot *now, const char *commit,
                 struct past_changes *out)
{
    const char *key = key_of(arena, now, commit);
    struct strings texts;

    if (!key || !memo_read(arena, now->source->wiki, MEMO_NAME, key, &texts))
        return false;
    for (const char **row = texts.items; row < texts.items + texts.count; row += 3) {
        if (!text_equal(row[0], "edited")) {
            map_put(text_equal(row[0], "renamed") ? &out->renamed : &out->removed, str_of(row[1]),
                    *row[2] ? row[2] : NULL);
            continue;
        }

        void **commits = map_slot(&out->edited, str_of(row[1]));

        if (!*commits)
            *commits = NEW(arena, struct strings);
        PUSH(arena, (struct strings *)*commits, row[2]);
    }
    return true;
}

static void add_rows(struct arena *arena, struct strings *texts, const char *kind,
                     const struct map *map, bool has_lists)
{
    size_t cursor = 0;

    for (const struct map_entry *entry; (entry = map_next(map, &cursor));) {
        const char *path = str_copy(arena, entry->key), *one = entry->value;
        struct strings values =
            has_lists ? *(const struct strings *)entry->value : (struct strings){&one, 1};

        EACH (value, &values) {
            PUSH(arena, texts, kind);
            PUSH(arena, texts, path);
            PUSH(arena, texts, *value);
        }
    }
}

void past_keep(const struct snapshot *now, const char *commit, const struct past_changes *changes)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *key = key_of(scratch, now, commit);
    struct strings texts = {0};

    if (!key)
        return;
    add_rows(scratch, &texts, "renamed", &changes->renamed, false);
    add_rows(scratch, &texts, "removed", &changes->removed, false);
    add_rows(scratch, &texts, "edited", &changes->edited, true);
    memo_write(now->source->wiki, MEMO_NAME, key, &texts);
}
