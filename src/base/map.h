/* A hash map from bytes to pointers, in an arena: struct map seen = {.arena = arena};
 *
 * Keys are not copied and must outlive the map. Lookups may run on many threads. */
#pragma once

#include "base/str.h"

struct map_entry {
    struct str key;
    uint64_t hash;
    void *value;
};

struct map {
    struct arena *arena;
    struct map_entry *entries;
    size_t count;
    size_t capacity;
};

/* NULL when absent. */
void *map_get(const struct map *map, struct str key);
bool map_has(const struct map *map, struct str key);
void map_put(struct map *map, struct str key, const void *value);

/* The value's place, added as NULL when absent. Valid until the next addition. */
void **map_slot(struct map *map, struct str key);

/* Uses the map as a set. True when the key is new. */
bool map_add(struct map *map, struct str key);

/* Steps through the entries in no fixed order, from *cursor == 0. NULL at the end. */
const struct map_entry *map_next(const struct map *map, size_t *cursor);

/* With copies of its keys, and the same values. */
struct map map_copy(struct arena *arena, const struct map *map);

/* A map whose values are lists of text. An absent key has an empty list. */
void strings_map_add(struct map *map, const char *key, const char *value);
struct strings strings_map_get(const struct map *map, const char *key);
