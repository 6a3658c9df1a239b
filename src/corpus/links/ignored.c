#include "corpus/links/ignored.h"

#include "base/map.h"
#include "base/path.h"
#include "corpus/gitignore.h"

#include <pthread.h>

struct ignored {
    const struct source *source;
    pthread_mutex_t lock;
    struct map rules; /* a folder of the repository -> the rules in force there */
};

static void destroy_lock(void *ignored)
{
    pthread_mutex_destroy(&((struct ignored *)ignored)->lock);
}

struct ignored *ignored_new(struct arena *arena, const struct source *source)
{
    struct ignored *ignored = NEW(arena, struct ignored);

    *ignored = (struct ignored){.source = source, .rules = {.arena = arena_child(arena)}};
    pthread_mutex_init(&ignored->lock, NULL);
    arena_defer(arena, destroy_lock, ignored);
    return ignored;
}

static const struct gitignore *rules_in(struct ignored *ignored, const struct gitignore *outer,
                                        struct str name)
{
    const struct source *source = ignored->source;
    struct arena *arena = ignored->rules.arena;

    pthread_mutex_lock(&ignored->lock);
    if (!map_has(&ignored->rules, name)) {
        const char *folder = str_copy(arena, name);
        const char *file =
            path_relative(arena, source->prefix, path_join(arena, folder, ".gitignore"));
        struct error absent;
        struct str text;

        if (source->read(source->context, arena, file, GITIGNORE_MAX_BYTES, &text, &absent))
            outer = gitignore_parse(arena, outer, text, folder);
        map_put(&ignored->rules, str_of(folder), outer);
    }

    const struct gitignore *rules = map_get(&ignored->rules, name);

    pthread_mutex_unlock(&ignored->lock);
    return rules;
}

bool ignored_covers(struct ignored *ignored, const char *path, bool is_folder)
{
    if (ignored->source->outside_git)
        return false;

    AUTO_ARENA struct arena *scratch = arena_new();
    const char *prefix = ignored->source->prefix;
    const char *whole = path_clean(scratch, path_join(scratch, prefix, path));
    const struct gitignore *rules = rules_in(ignored, NULL, str_of(""));

    for (const char *end = whole; *whole; end++) {
        end += strcspn(end, "/");

        struct str part = {whole, (size_t)(end - whole)};
        const char *name = str_copy(scratch, part);

        /* A wiki that is ignored as a whole is still the one that the user asked about. */
        if (gitignore_matches(rules, name, *end || is_folder))
            return !path_inside(name, prefix);
        if (!*end)
            break;
        rules = rules_in(ignored, rules, part);
    }
    return false;
}
