#include "base/map.h"

/* Open addressing. No key hashes to 0, which marks a free entry. */
static uint64_t hash_of(struct str key)
{
    return str_hash(key) | (uint64_t)1 << 63;
}

static struct map_entry *probe(const struct map *map, struct str key, uint64_t hash)
{
    for (size_t at = hash;; at++) {
        struct map_entry *entry = &map->entries[at & (map->capacity - 1)];

        if (!entry->hash || (entry->hash == hash && str_equal(entry->key, key)))
            return entry;
    }
}

static void enlarge(struct map *map)
{
    const struct map old = *map;

    map->capacity = size_max(16, old.capacity * 2);
    map->entries = NEW_ARRAY(map->arena, struct map_entry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].hash)
            *probe(map, old.entries[i].key, old.entries[i].hash) = old.entries[i];
    }
}

void *map_get(const struct map *map, struct str key)
{
    return map->count ? probe(map, key, hash_of(key))->value : NULL;
}

bool map_has(const struct map *map, struct str key)
{
    return map->count && probe(map, key, hash_of(key))->hash;
}

void **map_slot(struct map *map, struct str key)
{
    if (map->count * 4 >= map->capacity * 3)
        enlarge(map);

    uint64_t hash = hash_of(key);
    struct map_entry *entry = probe(map, key, hash);

    if (!entry->hash) {
        *entry = (struct map_entry){key, hash, NULL};
        map->count++;
    }
    return &entry->value;
}

void map_put(struct map *map, struct str key, const void *value)
{
    *map_slot(map, key) = (void *)value;
}

bool map_add(struct map *map, struct str key)
{
    size_t before = map->count;

    map_slot(map, key);
    return map->count > before;
}

const struct map_entry *map_next(const struct map *map, size_t *cursor)
{
    while (*cursor < map->capacity) {
        const struct map_entry *entry = &map->entries[(*cursor)++];

        if (entry->hash)
            return entry;
    }
    return NULL;
}

struct map map_copy(struct arena *arena, const struct map *map)
{
    struct map copy = *map;

    copy.arena = arena;
    copy.entries = NEW_ARRAY(arena, struct map_entry, map->capacity);
    for (size_t i = 0; i < map->capacity; i++) {
        if (!map->entries[i].hash)
            continue;
        copy.entries[i] = map->entries[i];
        copy.entries[i].key.ptr = str_copy(arena, map->entries[i].key);
    }
    return copy;
}

void strings_map_add(struct map *map, const char *key, const char *value)
{
    void **slot = map_slot(map, str_of(key));

    if (!*slot)
        *slot = NEW(map->arena, struct strings);
    PUSH(map->arena, (struct strings *)*slot, value);
}

struct strings strings_map_get(const struct map *map, const char *key)
{
    const struct strings *list = map_get(map, str_of(key));

    return list ? *list : (struct strings){0};
}
