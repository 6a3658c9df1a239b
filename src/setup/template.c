#include "setup/template.h"

#include "base/date.h"
#include "base/json.h"
#include "base/path.h"
#include "config/assets.h"

#define TEMPLATE_FOLDER "corpus-template"

static const char *markdown_escape(struct arena *arena, const char *text)
{
    struct buf out = {.arena = arena};

    for (; *text; text++) {
        if (strchr("\\`*_[]<>{}#&~^%$", *text))
            buf_char(&out, '\\');
        buf_char(&out, *text);
    }
    return buf_str(&out).ptr;
}

/* Wikilinks count in frontmatter too, even between quotes. */
static const char *frontmatter_text(struct arena *arena, const char *text)
{
    struct buf out = {.arena = arena};

    if (!strstr(text, "[["))
        return yaml_quote(arena, text);
    for (const char *quoted = json_line(arena, json_keep(arena, json_text(text))).ptr; *quoted;
         quoted++)
        buf_format(&out, *quoted == '[' ? "\\x%X" : "%c", *quoted);
    return out.ptr;
}

/* One pass, so that a value is never taken for a placeholder. */
static struct str fill(struct arena *arena, struct str text, const struct template_values *values)
{
    const struct pair placeholders[] = {
        {"{{title}}", frontmatter_text(arena, values->title)},
        {"{{heading}}", markdown_escape(arena, values->title)},
        {"{{include}}",
         values->include.count
             ? text_format(arena, "include: [%s]", strings_join(arena, &values->include, ", "))
             : "# include: []              # such as [../AGENTS.md]"},
        {"{{today}}", date_format(arena, date_today())},
        {"{{profile}}", values->profile ? text_format(arena, "profile: %s", values->profile)
                                        : "# profile: plain           # else chosen from files "
                                          "such as mkdocs.yml"},
    };
    struct buf out = {.arena = arena};

    while (text.len > 0) {
        struct str value = str_slice(text, 0, 1);
        size_t length = 1;

        for (size_t i = 0; i < COUNT_OF(placeholders); i++) {
            if (str_starts(text, placeholders[i].key)) {
                value = str_of(placeholders[i].value);
                length = strlen(placeholders[i].key);
            }
        }
        buf_add(&out, value);
        text = str_slice(text, length, text.len);
    }
    return buf_str(&out);
}

struct edits template_files(struct arena *arena, const struct template_values *values)
{
    struct edits files = {0};

    for (const struct asset *asset = assets; asset->path; asset++) {
        const char *path = path_inside(TEMPLATE_FOLDER, asset->path);

        if (path)
            PUSH(arena, &files, (struct edit){path, fill(arena, asset->bytes, values)});
    }
    return files;
}
