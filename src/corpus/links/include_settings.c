#include "corpus/links/include_settings.h"

#include "base/path.h"
#include "base/toml.h"

/* An extension is a key of `markdown_extensions`, or of an item in it. Zensical's TOML has them
 * under `project`, and makes two tables of a dotted name. */
static const struct yaml *snippet_options(const struct yaml *values)
{
    const struct yaml *project = yaml_get(values, "project");
    const struct yaml *extensions = yaml_get(project ? project : values, "markdown_extensions");
    const struct yaml *options = yaml_get(extensions, "pymdownx.snippets");

    for (size_t i = 0; extensions && !options && i < extensions->children.count; i++)
        options = yaml_get(&extensions->children.items[i], "pymdownx.snippets");
    return options ? options : yaml_get(yaml_get(extensions, "pymdownx"), "snippets");
}

static void read_snippet_bases(struct arena *arena, const struct snapshot *snapshot,
                               const struct yaml *written, struct include_settings *settings)
{
    const struct site *site = &snapshot->site;
    struct strings names = yaml_texts(arena, written);
    /* The tags !relative and !ENV compute a folder, and leave no name or a list in its place. */
    bool is_literal = written && names.count && names.count >= written->children.count;
    bool is_default = !written && settings->values && !yaml_get(settings->values, "INHERIT");

    settings->snippet_bases_known = is_literal || is_default;
    if (!names.count)
        PUSH(arena, &names, ".");
    EACH (name, &names) {
        const char *in_docs = path_inside("$docs_dir", *name);
        const char *in_root = path_inside("$config_dir", *name);
        const char *folder =
            in_docs ? source_path(arena, snapshot->source, site->content, in_docs)
                    : source_path(arena, snapshot->source, site->root, in_root ? in_root : *name);
        enum file_kind kind = folder ? snapshot_kind(snapshot, folder) : FILE_ABSENT;

        /* A file among them can be included by its name. */
        if (kind == FILE_REGULAR)
            PUSH(arena, &settings->snippet_files, folder);
        else if (kind != FILE_ABSENT)
            PUSH(arena, &settings->snippet_bases, folder);
        else
            settings->snippet_bases_known = false;
    }
}

struct include_settings include_settings_read(struct arena *arena, const struct snapshot *snapshot)
{
    const char *marker = snapshot->site.marker;
    struct include_settings settings = {.text = str_of("")};
    struct yaml_problem ignored;

    if (!marker || !snapshot->profile->rendered ||
        !snapshot_read(arena, snapshot, marker, &settings.text))
        return (struct include_settings){.text = str_of("")};
    if (text_ends(marker, ".yml") || text_ends(marker, ".yaml"))
        settings.values = yaml_read(arena, str_skip_bom(settings.text), &ignored);
    else if (text_ends(marker, ".toml"))
        settings.values = toml_read(arena, str_skip_bom(settings.text), &ignored);

    const struct yaml *options = snippet_options(settings.values);
    struct strings appended = yaml_texts(arena, yaml_get(options, "auto_append"));

    read_snippet_bases(arena, snapshot, yaml_get(options, "base_path"), &settings);
    EACH (name, &appended) {
        EACH (base, &settings.snippet_bases) {
            const char *path = source_path(arena, snapshot->source, *base, *name);

            if (path && snapshot_kind(snapshot, path) != FILE_ABSENT)
                PUSH(arena, &settings.appended, path);
        }
    }
    return settings;
}
