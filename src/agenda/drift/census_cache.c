#include "agenda/drift/census_cache.h"

#include "base/file.h"
#include "base/path.h"

#include <fcntl.h>
#include <unistd.h>

enum {
    /* Raise it with any change to the layout, or to which names are found or their roles. */
    CACHE_VERSION = 5,
    MAX_CACHE_BYTES = 1 << 30,
};

/* After it come the tallies, the commits, the wanted ids, the losses and the unread files. */
struct cache_header {
    uint64_t version;
    uint64_t capacity, used, commits, wanted, losses, unread;
    uint64_t gaps, shallow, cut, rewound;
    uint64_t tallies_hash, rest_hash;
    uint64_t hash; /* of the fields above */
};

static const char *cache_path(struct arena *arena, const struct wiki *wiki)
{
    return path_join(arena, wiki->cache_dir, "census");
}

static struct str bytes_of(const void *items, size_t count, size_t size)
{
    return count ? (struct str){items, count * size} : str_of("");
}

static uint64_t header_hash(const struct cache_header *header)
{
    return str_hash(bytes_of(header, 1, offsetof(struct cache_header, hash)));
}

static void take(struct str *rest, void *out, size_t size)
{
    memcpy(out, rest->ptr, size_min(size, rest->len));
    *rest = str_slice(*rest, size, rest->len);
}

static const char *take_text(struct str *rest)
{
    struct str text = str_of("");

    str_next(rest, '\0', &text);
    return text.ptr;
}

static void take_ids(struct arena *arena, struct str *rest, size_t count, struct object_ids *out)
{
    *out = (struct object_ids){NEW_ARRAY(arena, struct object_id, count + 1), count, count + 1};
    take(rest, out->items, count * sizeof *out->items);
}

bool census_load(struct census *census, const struct wiki *wiki)
{
    struct arena *arena = census->arena;
    struct cache_header header = {0};
    struct error absent;
    struct str rest;

    if (!file_read(arena, cache_path(arena, wiki), MAX_CACHE_BYTES, &rest, &absent))
        return false;
    take(&rest, &header, sizeof header);

    struct str tallies = str_slice(rest, 0, header.capacity * sizeof(struct name_tally));

    rest = str_slice(rest, tallies.len, rest.len);
    if (header.version != CACHE_VERSION || header.hash != header_hash(&header) ||
        header.tallies_hash != str_hash(tallies) || header.rest_hash != str_hash(rest))
        return false;
    census->tallies = (void *)tallies.ptr;
    census->capacity = header.capacity;
    census->used = header.used;
    census->gaps = header.gaps;
    census->shallow = header.shallow;
    census->cut = header.cut;
    census->rewound = header.rewound;
    take_ids(arena, &rest, header.commits, &census->commits);
    take_ids(arena, &rest, header.wanted, &census->wanted);
    for (size_t i = 0; i < header.losses; i++) {
        struct loss loss = {0};

        take(&rest, &loss.position, sizeof loss.position);
        loss.file = take_text(&rest);
        PUSH(arena, &census->losses, loss);
    }
    for (size_t i = 0; i < header.unread; i++) {
        struct unread_file file = {0};

        take(&rest, &file.id, sizeof file.id);
        file.path = take_text(&rest);
        PUSH(arena, &census->unread, file);
    }
    return true;
}

static struct str lists_of(struct arena *arena, const struct census *census)
{
    struct buf out = {.arena = arena};

    buf_add(&out, bytes_of(census->commits.items, census->commits.count, sizeof(struct object_id)));
    buf_add(&out, bytes_of(census->wanted.items, census->wanted.count, sizeof(struct object_id)));
    EACH (loss, &census->losses) {
        buf_add(&out, bytes_of(&loss->position, 1, sizeof loss->position));
        buf_add(&out, bytes_of(loss->file, strlen(loss->file) + 1, 1));
    }
    EACH (file, &census->unread) {
        buf_add(&out, bytes_of(&file->id, 1, sizeof file->id));
        buf_add(&out, bytes_of(file->path, strlen(file->path) + 1, 1));
    }
    return buf_str(&out);
}

/* The hashes tell a torn file, so it is not synced. */
void census_save(const struct census *census, const struct wiki *wiki)
{
    AUTO_ARENA struct arena *arena = arena_new();
    const char *path = cache_path(arena, wiki);
    const char *draft = text_format(arena, "%s.%ld", path, (long)getpid());
    struct str tallies = bytes_of(census->tallies, census->capacity, sizeof(struct name_tally));
    struct str rest = lists_of(arena, census);
    struct cache_header header = {
        .version = CACHE_VERSION,
        .capacity = census->capacity,
        .used = census->used,
        .commits = census->commits.count,
        .wanted = census->wanted.count,
        .losses = census->losses.count,
        .unread = census->unread.count,
        .gaps = census->gaps,
        .shallow = census->shallow,
        .cut = census->cut,
        .rewound = census->rewound,
        .tallies_hash = str_hash(tallies),
        .rest_hash = str_hash(rest),
    };
    struct error unwritable;

    header.hash = header_hash(&header);

    bool written = file_write(draft, bytes_of(&header, 1, sizeof header), &unwritable) &&
                   file_append(draft, tallies, &unwritable) &&
                   file_append(draft, rest, &unwritable);

    if (!written || rename(draft, path) != 0)
        unlink(draft);
}
