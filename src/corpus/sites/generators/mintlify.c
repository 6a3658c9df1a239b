/* Mintlify. Its program is not public, so these rules are those of its manual. */
#include "base/unicode.h"
#include "corpus/page/html.h"
#include "corpus/sites/generators/served.h"

#include <ctype.h>
#include <utf8proc.h>

enum {
    MAX_REFERENCES = 64, /* the files that `$ref` may bring into the settings */
};

static const char *slug_of(struct arena *arena, struct str text)
{
    struct buf slug = {.arena = arena};

    while (text.len) {
        int32_t codepoint = utf8_next(&text);
        bool is_ascii = codepoint < 0x80;

        if (codepoint == '\'')
            buf_text(&slug, "\u2019");
        else if (is_ascii && strchr("?,;:\"[]{}", codepoint))
            continue;
        else if (!is_ascii || !(isspace(codepoint) || strchr("-.!~*()", codepoint)))
            buf_codepoint(&slug, utf8proc_tolower(codepoint));
        else if (slug.len && !str_ends(buf_str(&slug), "-"))
            buf_char(&slug, '-');
    }
    return str_copy(arena, str_slice(buf_str(&slug), 0, slug.len - str_ends(buf_str(&slug), "-")));
}

static struct strings mintlify_slugs(struct arena *arena, const struct site *site,
                                     const struct page *page)
{
    struct map uses = {.arena = arena};
    struct strings slugs = {0};

    (void)site;
    EACH (heading, &page->headings) {
        const char *slug = heading->id ? heading->id : slug_of(arena, str_of(heading->text));
        uintptr_t count = (uintptr_t)map_get(&uses, str_of(slug)) + 1;

        map_put(&uses, str_of(slug), (void *)count);
        PUSH(arena, &slugs, count > 1 ? text_format(arena, "%s-%zu", slug, (size_t)count) : slug);
    }
    return slugs;
}

/* Accordions, tabs, steps and updates are anchors by their titles. */
static struct strings component_anchors(struct arena *arena, const struct site *site,
                                        const struct page *page)
{
    struct html_reader tags = {.rest = page->bytes};
    struct strings anchors = {0};

    (void)site;
    for (struct attribute attribute; html_next_attribute(&tags, &attribute);) {
        if (str_is(attribute.name, "title") || str_is(attribute.name, "label"))
            PUSH(arena, &anchors, slug_of(arena, attribute.value));
    }
    return anchors;
}

/* Each parameter of an API has an anchor, and the manual does not say how they are all named. */
static bool describes_api(const struct page *page, const char *fragment)
{
    (void)fragment;
    EACH_NAME (key, LIST("api", "openapi", "openapi-schema", "asyncapi")) {
        if (page_field(page, *key))
            return true;
    }
    return strstr(page->bytes.ptr, "<ParamField") || strstr(page->bytes.ptr, "<ResponseField");
}

/* The fragment is cleaned as a heading is, so that "#example%3A-a" reaches "Example: A". */
static const char *cleaned_fragment(struct arena *arena, const char *fragment)
{
    return slug_of(arena, str_of(fragment));
}

static const char *mintlify_url(struct arena *arena, const struct served *served, const char *name,
                                const struct page *page)
{
    (void)page;
    name = path_inside(served->content, name);
    return name ? url_without_index(arena, url_without_extension(arena, name)) : NULL;
}

static const struct url_rules mintlify_rules = {
    .url_of = mintlify_url,
    .built_fragment = cleaned_fragment,
    .components = LIST("Accordion", "Badge", "Card", "Frame", "Icon", "Step", "Tab", "Update"),
    .md_names_url = true,
    .folders_lead_on = true,
};

static bool has_navigation(const struct site_reader *reader, const char *marker)
{
    struct js settings = js_read(reader->arena, site_read(reader, marker));

    return js_present(js_get(settings, "navigation")) ||
           str_find(site_read(reader, marker), str_of("mintlify.com"));
}

static const char *find_pages(const struct site_reader *reader, const char *marker)
{
    return served_content(reader->arena, marker, "");
}

/* A specification in the navigation gets a page for each endpoint, below a folder of its choice. */
static void add_generated_pages(struct arena *arena, struct served *served, struct js settings)
{
    EACH_NAME (key, LIST("openapi", "asyncapi", "graphql", "sdk")) {
        struct js_members specifications = js_search(settings, *key);

        EACH (specification, &specifications) {
            const char *folder = js_text(js_get(specification->value, "directory"));

            served_add_file(served, path_join(arena, folder ? folder : "api-reference", "*"), NULL);
        }
    }
}

static void add_redirects(struct served *served, struct js list, const char *path)
{
    struct js_members redirects = js_members(list);

    EACH (redirect, &redirects)
        served_add_redirect(served, js_text(js_get(redirect->value, "source")), path);
}

static void read_settings_files(const struct site_reader *reader, struct site *site,
                                struct served *served)
{
    struct arena *arena = reader->arena;
    struct strings paths = {0};

    PUSH(arena, &paths, site->marker);
    for (size_t i = 0; i < paths.count && i < MAX_REFERENCES; i++) {
        const char *path = paths.items[i];
        struct js settings = js_read(arena, site_read(reader, path));
        struct js_members references = js_search(settings, "$ref");

        add_generated_pages(arena, served, settings);
        add_redirects(served, js_is_list(settings) ? settings : js_get(settings, "redirects"),
                      path);
        if (js_search(settings, "sourceRef").count)
            site_unmodelled(reader, site, REACH_FILES, "pages of other repositories (%s)", path);
        EACH (reference, &references) {
            const char *name = js_text(reference->value);
            const char *other =
                name ? source_path(arena, reader->source, path_folder(arena, path), name) : NULL;

            if (other && !strings_has(&paths, other))
                PUSH(arena, &paths, other);
        }
    }
    if (paths.count > MAX_REFERENCES)
        site_unmodelled(reader, site, REACH_FILES, "settings in more than %d files (%s)",
                        MAX_REFERENCES, site->marker);
}

static void read_left_out(const struct site_reader *reader, const struct site *site,
                          struct served *served)
{
    struct str text = site_read(reader, served_path(reader, site, ".mintignore"));

    EACH_NAME (name, LIST("/README.md", "/LICENSE.md", "/CHANGELOG.md", "/CONTRIBUTING.md"))
        PUSH(reader->arena, &served->left_out, *name);
    if (str_starts(text, "!") || str_find(text, str_of("\n!")))
        return;
    for (struct str line; str_next_line(&text, &line);) {
        if (str_trim(line).len && !str_starts(line, "#"))
            PUSH(reader->arena, &served->left_out, str_copy(reader->arena, str_trim(line)));
    }
}

static void read_navigation(const struct site_reader *reader, struct site *site)
{
    struct js settings = js_read(reader->arena, site_read(reader, site->marker));
    struct js_leaves leaves = js_leaves(js_get(settings, "navigation"), NULL);

    EACH (leaf, &leaves) {
        if (text_equal(leaf->key, "pages") || text_equal(leaf->key, "root"))
            served_add_sidebar_entry(reader, site, leaf->value, js_text(leaf->value), true);
    }
}

static void read_mintlify(const struct site_reader *reader, struct site *site)
{
    struct served *served = served_new(reader, site, &mintlify_rules);

    served->checks_links = true;
    PUSH(reader->arena, &served->public, site->content);
    /* The site's root leads on to its first page. */
    EACH_NAME (url, LIST("/", "/llms.txt", "/llms-full.txt", "/mcp", "/sitemap.xml", "/skill.md"))
        served_add_redirect(served, *url, site->marker);
    read_settings_files(reader, site, served);
    read_left_out(reader, site, served);
    served_add_outside_pages(reader, served, site->content);
    read_navigation(reader, site);
}

const struct profile mintlify_profile = {
    .name = "mintlify",
    .title = "Mintlify",
    .markers = LIST("docs.json", "mint.json", "docs/docs.json", "docs/mint.json"),
    .content = "",
    .entries = LIST("index.mdx", "introduction.mdx", "index.md"),
    .lists_pages = true,
    .rendered = true,
    .is_marker = has_navigation,
    .find_content = find_pages,
    .read_settings = read_mintlify,
    .slugs = mintlify_slugs,
    .more_anchors = component_anchors,
    .may_gain_anchor = describes_api,
    .build_table = served_table,
    .resolve = served_resolve,
    .spell = served_spell,
};
