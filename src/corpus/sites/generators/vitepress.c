/* VitePress. */
#include "base/unicode.h"
#include "corpus/sites/generators/served.h"

#include <ctype.h>
#include <utf8proc.h>

enum {
    MAX_PARAMETERS = 8, /* in one rule of `rewrites` */
};

/* These add no page and no anchor, and change no link. */
static const char *const harmless[] = {
    "vitepress",
    "vitepress-plugin-group-icons",
    "vitepress-plugin-llms",
    "vitepress-plugin-mermaid",
    "vitepress-plugin-pagefind",
    "vitepress-plugin-tabs",
    "vitepress-sidebar",
    "@vite-pwa/vitepress",
    "@voidzero-dev/vitepress-theme/config",
    "@tailwindcss/vite",
    "@vitejs/plugin-vue*",
    "markdown-it-footnote",
    "markdown-it-mathjax3",
    "markdown-it-task-lists",
    "unocss/vite",
    "unplugin-*/vite",
    NULL,
};

static void add_slug_character(struct buf *slug, int32_t codepoint)
{
    bool is_accent = codepoint >= 0x300 && codepoint <= 0x36F;
    bool is_quote =
        codepoint == 0x2018 || codepoint == 0x2019 || codepoint == 0x201C || codepoint == 0x201D;

    if (is_accent || codepoint < ' ')
        return;
    if (!is_quote && (codepoint >= 0x80 || isalnum(codepoint)))
        buf_codepoint(slug, utf8proc_tolower(codepoint));
    else if (slug->len && !str_ends(buf_str(slug), "-"))
        buf_char(slug, '-');
}

/* Accents go, each run of punctuation becomes a hyphen, and a leading digit gets an underscore. */
static const char *slug_of(struct arena *arena, const char *heading)
{
    struct buf slug = {.arena = arena};

    for (struct str text = str_of(heading); text.len;) {
        int32_t parts[18];
        utf8proc_ssize_t count = utf8proc_decompose_char(
            utf8_next(&text), parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);

        for (utf8proc_ssize_t i = 0; i < count && i < (utf8proc_ssize_t)COUNT_OF(parts); i++)
            add_slug_character(&slug, parts[i]);
    }

    struct str kept = str_slice(buf_str(&slug), 0, slug.len - str_ends(buf_str(&slug), "-"));

    return text_format(arena, "%s%.*s", isdigit((unsigned char)kept.ptr[0]) ? "_" : "",
                       STR_ARG(kept));
}

/* An emoji that is written as :tada: is no part of the slug. */
static const char *without_emoji(struct arena *arena, const char *heading)
{
    struct buf text = {.arena = arena};

    for (const char *at = heading; *at; at++) {
        bool may_start = *at == ':' && (at == heading || at[-1] == ' ');
        size_t name = may_start ? strspn(at + 1, "abcdefghijklmnopqrstuvwxyz0123456789_+-") : 0;

        if (name && at[1 + name] == ':')
            at += name + 1;
        else
            buf_char(&text, *at);
    }
    return buf_str(&text).ptr;
}

static struct strings vitepress_slugs(struct arena *arena, const struct site *site,
                                      const struct page *page)
{
    struct map repeats = {.arena = arena};
    struct strings slugs = {0};

    (void)site;
    EACH (heading, &page->headings) {
        const char *base =
            heading->id ? heading->id : slug_of(arena, without_emoji(arena, heading->text));
        uintptr_t number = (uintptr_t)map_get(&repeats, str_of(base));
        const char *slug = base;

        while (!heading->id && map_has(&repeats, str_of(slug)))
            slug = text_format(arena, "%s-%zu", base, (size_t)++number);
        map_put(&repeats, str_of(slug), NULL);
        map_put(&repeats, str_of(base), (void *)number);
        PUSH(arena, &slugs, slug);
    }
    return slugs;
}

struct parameters {
    struct str names[MAX_PARAMETERS];
    struct str values[MAX_PARAMETERS];
    size_t count;
};

/* The name in ":name", ":name*", ":name+" or ":name(.*)". `length` is that of all of it. */
static struct str parameter_at(const char *pattern, size_t *length, bool *spans_folders)
{
    struct str name = {pattern + 1, 0};

    while (isalnum((unsigned char)name.ptr[name.len]) || name.ptr[name.len] == '_')
        name.len++;

    const char *mark = name.ptr + name.len;
    size_t marked = text_starts(mark, "(.*)") ? 4 : *mark == '*' || *mark == '+';

    *length = 1 + name.len + marked;
    *spans_folders = marked;
    return name;
}

static bool matches(const char *pattern, const char *name, struct parameters *found)
{
    for (; *pattern != ':'; pattern++, name++) {
        if (*pattern != *name || !*name)
            return *pattern == *name;
    }

    size_t length;
    bool spans_folders;
    size_t index = found->count;

    found->names[index] = parameter_at(pattern, &length, &spans_folders);
    for (size_t taken = 1; name[taken - 1] && (spans_folders || name[taken - 1] != '/'); taken++) {
        found->values[index] = (struct str){name, taken};
        found->count = index + 1;
        if (matches(pattern + length, name + taken, found))
            return true;
    }
    return false;
}

static const char *filled_in(struct arena *arena, const char *pattern,
                             const struct parameters *found)
{
    struct buf name = {.arena = arena};

    for (size_t length; *pattern; pattern += length) {
        bool spans_folders;

        length = 1;
        if (*pattern != ':') {
            buf_char(&name, *pattern);
            continue;
        }

        struct str parameter = parameter_at(pattern, &length, &spans_folders);

        for (size_t i = 0; i < found->count; i++) {
            if (str_equal(found->names[i], parameter))
                buf_add(&name, found->values[i]);
        }
    }
    return buf_str(&name).ptr;
}

/* True for a rule that matches() understands and can match in bounded time. */
static bool is_simple_rule(const char *pattern)
{
    size_t parameters = 0;
    size_t spanning = 0;

    for (size_t length; *pattern; pattern += length) {
        bool spans_folders = false;

        length = 1;
        if (*pattern == ':')
            (void)parameter_at(pattern, &length, &spans_folders);
        else if (strchr("^(*?{\\", *pattern))
            return false;
        if (*pattern == ':' && !strchr("/.", pattern[length]))
            return false;
        parameters += *pattern == ':';
        spanning += spans_folders;
    }
    return parameters <= MAX_PARAMETERS && spanning <= 2;
}

static const char *vitepress_url(struct arena *arena, const struct served *served, const char *name,
                                 const struct page *page)
{
    const struct js_members *rewrites = served->own;

    (void)page;
    name = path_inside(served->content, name);
    if (!name || !text_ends(name, ".md"))
        return NULL;
    EACH (rule, rewrites) {
        struct parameters found = {0};

        if (matches(rule->key, name, &found)) {
            name = filled_in(arena, js_text(rule->value), &found);
            break;
        }
    }
    return url_without_index(arena, url_without_extension(arena, name));
}

static const struct url_rules vitepress_rules = {
    .url_of = vitepress_url,
    .built_fragment = slug_of,
    .components = LIST("Badge"),
    .adds_base = true,
    .md_names_url = true,
    .slash_matters = true,
};

/* The settings file in a .vitepress folder, or the folder itself. */
static const char *config_in(const struct site_reader *reader, const char *folder)
{
    EACH_NAME (stem, LIST("config/index", "config")) {
        EACH_NAME (extension, LIST("js", "ts", "mjs", "mts")) {
            const char *path = text_format(reader->arena, "%s/%s.%s", folder, *stem, *extension);

            if (site_kind(reader, path) == FILE_REGULAR)
                return path;
        }
    }
    return folder;
}

static const char *find_source(const struct site_reader *reader, const char *marker)
{
    struct strings wrappers = {0};
    struct js file = js_read(reader->arena, site_read(reader, config_in(reader, marker)));
    const char *folder = js_text(js_get(js_exported(file, &wrappers), "srcDir"));

    return served_content(reader->arena, marker, folder ? folder : "");
}

static const struct js_members *read_rewrites(const struct site_reader *reader, struct site *site,
                                              struct js rewrites)
{
    struct js_members rules = js_members(rewrites);
    struct js_members *kept = NEW(reader->arena, struct js_members);

    EACH (rule, &rules) {
        if (rule->key && js_text(rule->value) && is_simple_rule(rule->key) &&
            is_simple_rule(js_text(rule->value)))
            PUSH(reader->arena, kept, *rule);
    }
    if (js_present(rewrites) && (!js_is_object(rewrites) || kept->count < rules.count))
        served_computed(reader, site, REACH_FILES, "rewrites");
    return kept;
}

static void check_plugins(const struct site_reader *reader, struct site *site, struct js config)
{
    struct js markdown = js_get(config, "markdown");

    if (js_present(markdown) && !js_is_whole(markdown))
        served_computed(reader, site, REACH_ALL, "markdown");
    EACH_NAME (key, LIST("config", "preConfig"))
        served_check_plugins(reader, site, REACH_ALL, js_plugins_used(js_get(markdown, *key)),
                             harmless);
    EACH_NAME (key, LIST("anchor.slugify", "anchor.getTokensText", "attrs")) {
        if (js_present(js_get(markdown, *key)))
            site_unmodelled(reader, site, REACH_ANCHORS, "the setting 'markdown.%s' (%s)", *key,
                            site->marker);
    }
    if (js_present(js_get(markdown, "anchor")) && !js_is_whole(js_get(markdown, "anchor")))
        served_computed(reader, site, REACH_ANCHORS, "markdown.anchor");
    if (js_present(js_get(config, "extends")))
        served_computed(reader, site, REACH_ALL, "extends");
    if (js_present(js_get(config, "vite")) && !js_is_whole(js_get(config, "vite")))
        served_computed(reader, site, REACH_FILES, "vite");
    served_check_plugins(reader, site, REACH_FILES, js_plugins(js_get(config, "vite.plugins")),
                         harmless);
}

/* A page named like [pkg].md stands for the pages that a script beside it lists. */
static void add_dynamic_routes(const struct site_reader *reader, struct served *served)
{
    EACH (file, &reader->source->files) {
        const char *url = strchr(file->path, '[')
                              ? vitepress_url(reader->arena, served,
                                              served_name(reader->arena, served, file->path), NULL)
                              : NULL;

        if (url)
            served_add_file(served, url, file->path);
    }
}

/* A group's `base` goes before the links below it. */
static void read_sidebar(const struct site_reader *reader, struct site *site, struct js sidebar)
{
    const struct served *served = site->settings;
    const struct js_members *rewrites = served->own;
    struct js_leaves leaves = js_leaves(sidebar, "base");

    EACH (leaf, &leaves) {
        const char *base = js_present(leaf->inherited) ? js_text(leaf->inherited) : "";

        if (base && text_equal(leaf->key, "link"))
            served_add_sidebar_entry(reader, site, leaf->value,
                                     text_format(reader->arena, "%s%s", base, js_text(leaf->value)),
                                     !rewrites->count);
    }
}

static void read_vitepress(const struct site_reader *reader, struct site *site)
{
    struct arena *arena = reader->arena;
    struct served *served = served_new(reader, site, &vitepress_rules);

    site->marker = config_in(reader, site->marker);

    struct js file = js_read(arena, site_read(reader, site->marker));
    struct js config = served_read_config(reader, site, file, harmless);
    struct js ignored = js_get(config, "ignoreDeadLinks");
    const char *public =
        source_path(arena, reader->source, site->content,
                    served_setting(reader, site, config, "vite.publicDir", "public"));

    (void)served_setting(reader, site, config, "srcDir", NULL);
    served_read_base(reader, site, config, "base");
    served->own = read_rewrites(reader, site, js_get(config, "rewrites"));
    served->checks_links = !js_present(ignored) || js_is(ignored, "false") || js_text(ignored);
    (void)js_texts(js_get(config, "srcExclude"), &served->left_out);
    EACH (pattern, &served->left_out)
        *pattern = text_format(arena, "/%s", path_clean(arena, *pattern));
    (void)js_texts(ignored, &served->uncertain);
    if (public)
        PUSH(arena, &served->public, public);
    check_plugins(reader, site, config);
    add_dynamic_routes(reader, served);
    served_add_outside_pages(reader, served, site->content);
    served_add_host_redirects(reader, site, served);
    EACH_NAME (key, LIST("themeConfig.nav", "themeConfig.sidebar"))
        read_sidebar(reader, site, js_get(config, *key));
}

const struct profile vitepress_profile = {
    .name = "vitepress",
    .title = "VitePress",
    .markers = LIST(".vitepress", "docs/.vitepress"),
    .content = "",
    .entries = LIST("index.md", "README.md"),
    .lists_pages = true,
    .rendered = true,
    .find_content = find_source,
    .read_settings = read_vitepress,
    .slugs = vitepress_slugs,
    .build_table = served_table,
    .resolve = served_resolve,
    .spell = served_spell,
};
