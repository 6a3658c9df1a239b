#include "corpus/sites/generators/generator.h"

#include "corpus/page/frontmatter.h"

enum {
    MAX_MARKER_BYTES = 1 << 20,
};

struct str site_read(const struct site_reader *reader, const char *path)
{
    const struct source *source = reader->source;
    struct error ignored;
    struct str text;

    if (!path ||
        !source->read(source->context, reader->arena, path, MAX_MARKER_BYTES, &text, &ignored))
        return str_of("");
    return str_skip_bom(text);
}

enum file_kind site_kind(const struct site_reader *reader, const char *path)
{
    return path ? reader->source->kind(reader->source->context, path) : FILE_ABSENT;
}

const char *site_setting(const struct site_reader *reader, const char *marker, const char *key)
{
    char separator = text_ends(marker, ".toml") ? '=' : ':';

    return yaml_text(
        yaml_get(simple_fields(reader->arena, site_read(reader, marker), separator), key));
}

const char *site_url_path(struct arena *arena, const char *url)
{
    const char *host = url ? strstr(url, "://") : NULL;
    const char *path = host ? strchr(host + 3, '/') : NULL;

    return path && path[1] ? path_clean(arena, path + 1) : NULL;
}

void site_unmodelled(const struct site_reader *reader, struct site *site, unsigned reach,
                     const char *format, ...)
{
    va_list values;

    va_start(values, format);

    const char *what = text_vformat(reader->arena, format, values);

    va_end(values);
    EACH (known, &site->unmodelled) {
        if (text_equal(known->what, what)) {
            known->reach |= reach;
            return;
        }
    }
    PUSH(reader->arena, &site->unmodelled, (struct unmodelled){what, reach});
}
