#include "setup/site_notes.h"

#include "base/path.h"

/* A generator without a row publishes nothing from a folder whose name starts with "_". */
static const struct {
    const char *profile;
    const char *remedy;
} publishers[] = {
    {"mkdocs", "add `exclude_docs: _meta/` to"},
    {"hugo", "add '/_meta/' to `ignoreFiles` in"},
    {"vitepress", "add '_meta/**' to `srcExclude` in"},
    {"sphinx", "add '_meta' to `exclude_patterns` in"},
    {"mdbook",
     "delete `_meta` from the built book before you upload it, as there is no setting for that in"},
    {"starlight",
     "have the docs collection's loader leave out '_meta/**', in the content.config of"},
    {"mintlify", "add `_meta/` to a .mintignore beside"},
};

/* True when the generator's folder of pages holds _meta/, and its settings do not speak of it. */
static bool builds_meta(struct arena *arena, const struct snapshot *snapshot)
{
    const char *content = snapshot->site.content;
    struct str settings;

    if (content[strspn(content, "./")])
        return false;
    return path_is_meta(snapshot->site.marker) ||
           !snapshot_read(arena, snapshot, snapshot->site.marker, &settings) ||
           !str_find(settings, str_of("_meta/"));
}

static const char *meta_note(struct arena *arena, const struct snapshot *snapshot)
{
    const struct site *site = &snapshot->site;

    if (site->unknown_generator)
        return "Your site's generator may publish _meta/, which holds groom's config and journal. "
               "To stop that, exclude the folder in the generator's settings.";
    for (size_t i = 0; i < COUNT_OF(publishers); i++) {
        if (text_equal(publishers[i].profile, site->profile->name) && builds_meta(arena, snapshot))
            return text_format(arena,
                               "%s would publish _meta/, which holds groom's config and journal. "
                               "To stop that, %s %s.",
                               site->profile->title, publishers[i].remedy,
                               path_is_meta(site->marker) ? "its settings" : site->marker);
    }
    return NULL;
}

void site_notes_add(struct arena *arena, const struct snapshot *snapshot, struct strings *notes)
{
    const char *doubts = site_describe_doubts(arena, &snapshot->site);
    const char *meta = meta_note(arena, snapshot);

    if (doubts)
        PUSH(arena, notes, doubts);
    if (meta)
        PUSH(arena, notes, meta);
}
