/* The URL that Hugo gives a page: from its path, its frontmatter, its language and `permalinks`. */
#include "base/unicode.h"
#include "corpus/sites/generators/hugo.h"
#include "corpus/sites/generators/settings_tree.h"

#include <ctype.h>
#include <strings.h>
#include <utf8proc.h>

static const char *without_extension(struct arena *arena, const char *name)
{
    return str_copy(arena, (struct str){name, strlen(name) - strlen(path_extension(name))});
}

/* Of folders inside one another, the innermost counts. A language in the name beats the folder's.
 */
struct hugo_name hugo_name_of(struct arena *arena, const struct hugo *hugo, const char *path)
{
    struct hugo_name file = {NULL, hugo->default_language};
    size_t shortest = SIZE_MAX;

    EACH (content, &hugo->content) {
        const char *name = urls_inside(arena, hugo->source, content->folder, path);

        if (name && strlen(name) < shortest) {
            shortest = strlen(name);
            file.name = *name ? path_join(arena, content->target, name) : content->target;
            file.language = content->language ? content->language : hugo->default_language;
        }
    }
    if (!file.name)
        return file;

    const char *stem = without_extension(arena, file.name);
    const char *suffix = path_extension(stem);

    if (*suffix && (strings_has(&hugo->languages, suffix + 1) ||
                    text_equal(hugo->default_language, suffix + 1))) {
        file.language = suffix + 1;
        file.name =
            text_format(arena, "%s%s", without_extension(arena, stem), path_extension(file.name));
    }
    return file;
}

static bool is_index(const char *stem)
{
    return name_among(path_name(stem), LIST("index", "_index"));
}

const char *hugo_logical(struct arena *arena, const char *name)
{
    const char *stem = names_page_file(name) ? without_extension(arena, name) : name;
    char *logical = text_copy(arena, unicode_fold(arena, str_of(stem)));

    for (char *blank = strchr(logical, ' '); blank; blank = strchr(blank, ' '))
        *blank = '-';
    return is_index(logical) ? path_folder(arena, logical) : logical;
}

static bool stays_in_url(int32_t codepoint)
{
    utf8proc_category_t category = utf8proc_category(codepoint);

    if (codepoint < 0x80)
        return isalnum(codepoint) || strchr("./\\_#+~@-", codepoint);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND;
}

const char *hugo_urlize(struct arena *arena, const struct hugo *hugo, const char *text)
{
    bool keeps_case = yaml_flag(yaml_get(hugo->config, "disablePathToLower"), false);
    bool plain = yaml_flag(yaml_get(hugo->config, "removePathAccents"), false);
    struct str rest = str_of(text);
    struct buf url = {.arena = arena};
    bool after_blank = false;

    while (rest.len) {
        int32_t codepoint = utf8_next(&rest);

        if (plain)
            codepoint = hugo_without_accent(codepoint);
        after_blank |= codepoint == ' ' && url.len && !str_ends(buf_str(&url), "-");
        if (!stays_in_url(codepoint))
            continue;
        if (after_blank && codepoint != '-')
            buf_char(&url, '-');
        after_blank = false;
        buf_codepoint(&url, keeps_case ? codepoint : utf8proc_tolower(codepoint));
    }
    return buf_str(&url).ptr;
}

int32_t hugo_without_accent(int32_t codepoint)
{
    int32_t parts[8];
    utf8proc_ssize_t count =
        utf8proc_decompose_char(codepoint, parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE, NULL);
    bool accented = count > 1 && count <= (utf8proc_ssize_t)COUNT_OF(parts) &&
                    utf8proc_category(parts[1]) == UTF8PROC_CATEGORY_MN;

    return accented ? parts[0] : codepoint;
}

const char *hugo_language_folder(const struct hugo *hugo, const char *language)
{
    bool at_root = strcasecmp(language, hugo->default_language) == 0 &&
                   !yaml_flag(yaml_get(hugo->config, "defaultContentLanguageInSubdir"), false);

    return at_root ? "" : language;
}

/* What the tokens of a permalink stand for. */
struct parts {
    const char *path; /* of the page or its bundle, without an extension */
    const char *section;
    const char *slug; /* or NULL */
    const char *title;
    const char *date; /* 2026-01-05, and maybe more */
    bool is_section;
};

static const char *token_value(struct arena *arena, const struct parts *parts, struct str token)
{
    const struct {
        const char *token;
        const char *value;
    } values[] = {
        {"year", text_format(arena, "%.4s", parts->date)},
        {"month", text_format(arena, "%.2s", parts->date + strlen("2026-"))},
        {"day", text_format(arena, "%.2s", parts->date + strlen("2026-01-"))},
        {"section", parts->section},
        {"title", parts->title},
        {"slug", parts->slug ? parts->slug : parts->title},
        {"filename", parts->is_section ? "" : path_name(parts->path)},
        {"contentbasename", path_name(parts->path)},
        {"slugorfilename", parts->slug ? parts->slug : path_name(parts->path)},
        {"slugorcontentbasename", parts->slug ? parts->slug : path_name(parts->path)},
    };

    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (str_is(token, values[i].token))
            return values[i].value;
    }
    return NULL;
}

static const char *expand(struct arena *arena, const char *pattern, const struct parts *parts)
{
    struct buf url = {.arena = arena};

    for (const char *at = pattern; *at; at++) {
        if (*at != ':') {
            buf_char(&url, *at);
            continue;
        }

        struct str token = {at + 1, strspn(at + 1, "abcdefghijklmnopqrstuvwxyz")};
        const char *value = token_value(arena, parts, token);

        if (!value)
            return NULL;
        buf_text(&url, value);
        at += token.len;
    }
    return buf_str(&url).ptr;
}

bool hugo_knows_pattern(struct arena *arena, const char *pattern)
{
    return expand(arena, pattern, &(struct parts){"", "", "", "", "0001-01-01"}) != NULL;
}

static const char *date_of(const struct yaml *fields)
{
    EACH_NAME (key, LIST("date", "publishDate", "pubdate", "published", "lastmod", "modified")) {
        const char *date = yaml_text(yaml_get(fields, *key));

        if (date && strlen(date) >= strlen("2026-01-05") && date[4] == '-')
            return date;
    }
    return "0001-01-01";
}

static struct parts parts_of(struct arena *arena, const struct hugo *hugo, const char *name,
                             const struct yaml *fields)
{
    char *stem = text_copy(arena, without_extension(arena, name));
    const char *slug = yaml_text(yaml_get(fields, "slug"));
    const char *title = yaml_text(yaml_get(fields, "title"));
    bool is_section = text_equal(path_name(stem), "_index") || text_equal(stem, "index");

    for (char *blank = strchr(stem, ' '); blank; blank = strchr(blank, ' '))
        *blank = '-';

    const char *path = hugo_urlize(arena, hugo, is_index(stem) ? path_folder(arena, stem) : stem);
    size_t section = is_section || strchr(path, '/') ? strcspn(path, "/") : 0;

    return (struct parts){path,
                          str_copy(arena, (struct str){path, section}),
                          slug ? hugo_urlize(arena, hugo, slug) : NULL,
                          title ? hugo_urlize(arena, hugo, title) : "",
                          date_of(fields),
                          is_section};
}

static const char *pattern_for(const struct hugo *hugo, const struct parts *parts)
{
    const struct yaml *permalinks = yaml_get(hugo->config, "permalinks");
    const struct yaml *of_kind = yaml_get(permalinks, parts->is_section ? "section" : "page");
    const char *section = *parts->section ? parts->section : "/";
    const char *pattern = yaml_text(yaml_get(of_kind, section));

    if (parts->is_section)
        return *parts->path ? pattern : NULL;
    return pattern ? pattern : yaml_text(yaml_get(permalinks, section));
}

static const char *with_ending(struct arena *arena, const char *url, const char *ending)
{
    return *url ? text_format(arena, "%s%s", url, ending) : url;
}

const char *hugo_page_url(struct arena *arena, const struct hugo *hugo, struct hugo_name file,
                          const struct yaml *fields)
{
    struct parts parts = parts_of(arena, hugo, file.name, fields);
    const char *own = yaml_text(yaml_get(fields, "url"));
    const char *pattern = own ? own : pattern_for(hugo, &parts);
    const char *url = parts.path;

    if (pattern)
        url = expand(arena, pattern, &parts);
    else if (parts.slug && !parts.is_section)
        url = path_join(arena, path_folder(arena, url), parts.slug);
    if (!url)
        return NULL;

    const char *language = own && own[0] == '/' ? "" : hugo_language_folder(hugo, file.language);
    const struct yaml *ugly = yaml_get(hugo->config, "uglyURLs");
    bool is_file = pattern && *path_extension(pattern) && !text_ends(pattern, "/");

    url = path_clean(arena, path_join(arena, language, url + strspn(url, "/")));
    if (is_file)
        return url;
    if (!own && !parts.is_section &&
        (yaml_flag(ugly, false) || yaml_flag(yaml_get(ugly, parts.section), false)))
        return with_ending(arena, url, ".html");
    return with_ending(arena, url, "/");
}
