#include "corpus/sites/site.h"

#include "corpus/sites/generators/generator.h"

enum {
    MAX_STEPS_UP = 8,
    MOST_DOUBTS_NAMED = 3,
};

static bool is_ancestor(const char *path)
{
    return path[strspn(path, "./")] == '\0';
}

static const char *content_setting(const struct site_reader *reader, const struct profile *profile,
                                   const char *marker)
{
    if (profile->find_content)
        return profile->find_content(reader, marker);
    return profile->content_key ? site_setting(reader, marker, profile->content_key) : NULL;
}

/* A marker counts when the folder of pages that it describes holds the wiki, or when the wiki is
 * the whole project. */
static bool try_marker(const struct site_reader *reader, const struct profile *profile,
                       const char *root, const char *name, struct site *out)
{
    const char *marker = source_path(reader->arena, reader->source, root, name);

    if (site_kind(reader, marker) == FILE_ABSENT)
        return false;
    if (profile->is_marker && !profile->is_marker(reader, marker))
        return false;

    const char *moved = content_setting(reader, profile, marker);
    const char *content =
        source_path(reader->arena, reader->source, root, moved ? moved : profile->content);

    if (!content ||
        !(is_ancestor(content) || (!*root && site_kind(reader, content) == FILE_FOLDER)))
        return false;
    *out = (struct site){profile, marker, root, content};
    if (text_starts(name, "website/"))
        out->root = path_folder(reader->arena, marker);
    return true;
}

/* The nearest marker of `only`, or of any profile. */
static bool find_marker(const struct site_reader *reader, const struct profile *only,
                        struct site *out)
{
    const char *root = "";

    for (int step = 0; root && step <= MAX_STEPS_UP; step++) {
        for (const struct profile *const *profile = profiles; *profile; profile++) {
            EACH_NAME (name, (*profile)->markers) {
                if ((!only || only == *profile) && try_marker(reader, *profile, root, *name, out))
                    return true;
            }
        }
        root = source_path(reader->arena, reader->source, root, "..");
    }
    return false;
}

static bool declares_okf(const struct site_reader *reader)
{
    struct str text = site_read(reader, "index.md");
    const char *end = str_starts(text, "---") ? str_find(text, str_of("\n---")) : NULL;

    return end &&
           str_find((struct str){text.ptr, (size_t)(end - text.ptr)}, str_of("\nokf_version"));
}

static struct site site_of(const char *profile, const char *marker)
{
    return (struct site){profile_named(profile), marker, "", ""};
}

static bool unknown_profile(struct arena *arena, const char *name, struct error *err)
{
    struct strings names = {0};

    for (const struct profile *const *profile = profiles; *profile; profile++)
        PUSH(arena, &names, (*profile)->name);
    error_set(err, "%s: there is no profile '%s'", CONFIG_FILE, name);
    error_hint(err, "use one of %s", strings_join(arena, &names, ", "));
    return false;
}

bool site_find(struct arena *arena, const struct source *source, const struct policy *policy,
               struct site *out, struct error *err)
{
    struct site_reader reader = {arena, source};
    const struct profile *chosen = policy->profile ? profile_named(policy->profile) : NULL;

    if (policy->profile && !chosen)
        return unknown_profile(arena, policy->profile, err);
    if (!policy->present && files_find(&source->files, CANARIES_FILE))
        *out = site_of("groom", CANARIES_FILE);
    else if (!chosen && declares_okf(&reader))
        *out = site_of("okf", "index.md");
    else if (!find_marker(&reader, chosen, out))
        *out = chosen ? site_of(chosen->name, CONFIG_FILE) : site_of("plain", NULL);

    out->lists_pages = out->profile->lists_pages;
    if (out->profile->read_settings)
        out->profile->read_settings(&reader, out);
    return true;
}

static void add_neighbours_in(const struct site_reader *reader, const char *folder,
                              struct site *site)
{
    const struct source *source = reader->source;

    if (site_kind(reader, folder) != FILE_FOLDER)
        return;

    struct strings names = source->list(source->context, reader->arena, folder);

    EACH (name, &names) {
        const char *path = source_path(reader->arena, source, folder, *name);

        if (!path_is_hidden(*name) && !files_find(&source->files, path))
            PUSH(reader->arena, &site->neighbours, path);
    }
}

void site_add_neighbours(struct arena *arena, const struct source *source, struct site *site)
{
    static const char *const usual[] = {"../raw", "../assets", "../attachments"};
    struct site_reader reader = {arena, source};

    add_neighbours_in(&reader, site->content, site);
    for (size_t i = 0; !*site->content && i < COUNT_OF(usual); i++)
        add_neighbours_in(&reader, source_path(arena, source, "", usual[i]), site);
}

const char *site_describe(struct arena *arena, const struct site *site)
{
    return site->marker ? text_format(arena, "%s (from %s)", site->profile->title, site->marker)
                        : site->profile->title;
}

const char *site_doubt(const struct site *site, enum reach reach)
{
    EACH (unmodelled, &site->unmodelled) {
        if (unmodelled->reach & reach)
            return unmodelled->what;
    }
    return NULL;
}

bool site_publishes(const struct site *site, const char *path)
{
    return site->profile->rendered || site_is_unknown_at(site, path);
}

bool site_is_unknown_at(const struct site *site, const char *path)
{
    EACH (folder, &site->inner) {
        if (path_inside(*folder, path))
            return true;
    }
    return site->unknown_generator;
}

const char *site_describe_doubts(struct arena *arena, const struct site *site)
{
    struct strings named = {0};

    EACH (unmodelled, &site->unmodelled) {
        if (named.count == MOST_DOUBTS_NAMED) {
            PUSH(arena, &named,
                 text_format(arena, "%zu more", site->unmodelled.count - named.count));
            break;
        }
        PUSH(arena, &named, unmodelled->what);
    }
    return named.count ? text_format(arena,
                                     "groom does not model %s. A link that it cannot follow is "
                                     "only a warning, unless git shows that its target has gone.",
                                     strings_join(arena, &named, ", "))
                       : NULL;
}
