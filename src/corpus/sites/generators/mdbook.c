/* mdBook. It builds the pages that SUMMARY.md lists, and turns ".md" in a link into ".html". */
#include "base/regex.h"
#include "base/unicode.h"
#include "corpus/links/address.h"
#include "corpus/sites/generators/generator.h"
#include "corpus/sites/generators/heading_text.h"
#include "corpus/sites/generators/host_redirects.h"
#include "corpus/sites/generators/settings_tree.h"
#include "corpus/sites/generators/url_table.h"

#include <ctype.h>
#include <strings.h>
#include <utf8proc.h>

struct book {
    bool readme_is_index;
    bool smart_dashes;
    bool dashes_known; /* the default changed in version 0.5 */
};

/* These make no page or heading, and leave links alone. */
static const char *const harmless_preprocessors[] = {
    "index", "links", "mermaid", "katex", "toc", "admonish", "alerts", "svgbob", "pagetoc", NULL,
};

static void read_preprocessors(const struct site_reader *reader, const struct yaml *table,
                               struct site *site)
{
    for (size_t i = 0; table && table->kind == YAML_MAP && i < table->children.count; i++) {
        const char *name = table->children.items[i].key;

        if (!name_among(name, harmless_preprocessors))
            site_unmodelled(reader, site, REACH_ALL, "the preprocessor '%s' (%s)", name,
                            site->marker);
    }
}

/* Each has the form "/old.html" = "new.html", and may name a fragment of a page that stays. */
static void read_redirects(const struct site_reader *reader, const struct yaml *table,
                           struct site *site)
{
    site->redirects.arena = reader->arena;
    for (size_t i = 0; table && table->kind == YAML_MAP && i < table->children.count; i++) {
        const char *old = table->children.items[i].key;
        const char *path =
            source_path(reader->arena, reader->source, site->content, old + strspn(old, "/"));

        if (path)
            map_add(&site->redirects, str_of(path));
        if (path && text_ends(path, ".html"))
            map_add(&site->redirects, (struct str){path, strlen(path) - strlen(".html")});
        if (strchr(old, '#'))
            site_unmodelled(reader, site, REACH_ANCHORS, "the redirects of fragments (%s)",
                            site->marker);
    }
}

static void read_book(const struct site_reader *reader, struct site *site)
{
    struct book *book = NEW(reader->arena, struct book);
    const struct yaml *settings = site_tree(reader, site, site->marker);
    const struct yaml *html = yaml_at(settings, "output.html");
    const char *base = yaml_text(yaml_get(html, "site-url"));

    book->readme_is_index = yaml_flag(yaml_at(settings, "build.use-default-preprocessors"), true) ||
                            yaml_at(settings, "preprocessor.index");
    book->smart_dashes = true;
    book->dashes_known = yaml_bool(yaml_get(html, "smart-punctuation"), &book->smart_dashes) ||
                         yaml_bool(yaml_get(html, "curly-quotes"), &book->smart_dashes);
    site->settings = book;
    if (base)
        site->url_path = strstr(base, "://") ? site_url_path(reader->arena, base)
                                             : path_clean(reader->arena, base + strspn(base, "/"));
    read_preprocessors(reader, yaml_get(settings, "preprocessor"), site);
    read_redirects(reader, yaml_get(html, "redirect"), site);
    host_redirects_read(reader, site, site->content);
}

/* Rust's is_alphanumeric(), which also holds for most vowel signs and for circled letters. */
static bool is_alphanumeric(int32_t codepoint, struct str bytes)
{
    if (codepoint < 0x80)
        return isalnum(codepoint);

    utf8proc_category_t category = utf8proc_category(codepoint);
    bool mark = category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;

    if (!mark && category != UTF8PROC_CATEGORY_SO)
        return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;

    AUTO_ARENA struct arena *scratch = arena_new();
    struct regex *alphabetic;
    struct error ignored;

    return regex_compile(scratch, "\\p{Alphabetic}", &alphabetic, &ignored) &&
           regex_find(alphabetic, bytes, 0, NULL) == REGEX_FOUND;
}

static const char *slug_of(struct arena *arena, const char *heading)
{
    struct str text = str_trim(str_of(heading));
    struct buf slug = {.arena = arena};

    while (text.len) {
        const char *start = text.ptr;
        int32_t codepoint = utf8_next(&text);

        if (codepoint == '-' || codepoint == '\t' ||
            utf8proc_category(codepoint) == UTF8PROC_CATEGORY_ZS)
            buf_char(&slug, '-');
        else if (codepoint == '_' ||
                 is_alphanumeric(codepoint, (struct str){start, (size_t)(text.ptr - start)}))
            buf_codepoint(&slug, utf8proc_tolower(codepoint));
    }
    return buf_str(&slug).ptr;
}

/* A run of hyphens becomes a dash, which the slug drops. The blanks beside it stay. */
static struct strings slugs_with(struct arena *arena, const struct page *page, bool smart_dashes)
{
    struct written_headings headings = written_headings(arena, page);
    struct map used = {.arena = arena};
    struct strings slugs = {0};

    EACH (heading, &headings) {
        const char *text = smart_dashes && strstr(heading->text, "--")
                               ? text_format(arena, "–%s–", heading_without(arena, heading, "--+"))
                               : heading->text;

        PUSH(arena, &slugs, heading->id ? heading->id : numbered_slug(&used, slug_of(arena, text)));
    }
    return slugs;
}

static struct strings book_slugs(struct arena *arena, const struct site *site,
                                 const struct page *page)
{
    const struct book *book = site->settings;

    return slugs_with(arena, page, book->smart_dashes);
}

/* Those of versions 0.4 and 0.5 alike, as a book does not say which one builds it. */
static struct strings book_anchors(struct arena *arena, const struct site *site,
                                   const struct page *page)
{
    const struct book *book = site->settings;
    struct strings anchors = slugs_with(arena, page, book->dashes_known && book->smart_dashes);
    struct strings lines = prose_lines(arena, page);
    struct strings labels = footnote_labels(arena, &lines);
    struct strings terms = defined_terms(arena, &lines);
    struct map used = {.arena = arena};

    EACH (anchor, &anchors)
        map_add(&used, str_of(*anchor));
    EACH (term, &terms)
        PUSH(arena, &anchors, numbered_slug(&used, slug_of(arena, *term)));
    EACH (label, &labels) {
        PUSH(arena, &anchors, *label);
        PUSH(arena, &anchors, text_format(arena, "footnote-%s", *label));
        PUSH(arena, &anchors, text_format(arena, "fr-%s-1", *label));
    }
    EACH (line, &lines) {
        if (text_starts(*line, "<h") && isdigit((unsigned char)(*line)[2]))
            PUSH(arena, &anchors, slug_of(arena, without_markup(arena, str_of(*line))));
    }
    return anchors;
}

static bool book_may_gain(const struct page *page, const char *fragment)
{
    if (text_starts(fragment, "fr-"))
        return strstr(page->bytes.ptr, "[^") != NULL;
    if (strstr(page->bytes.ptr, "```admonish"))
        return text_starts(fragment, "admonition") || strstr(page->bytes.ptr, " id=");
    return false;
}

static bool is_readme(const struct site *site, const char *path)
{
    const struct book *book = site->settings;

    return book->readme_is_index && strcasecmp(path_name(path), "README.md") == 0;
}

static const char *with_extension(struct arena *arena, const char *path, const char *extension)
{
    return text_format(arena, "%.*s%s", (int)(strlen(path) - strlen(path_extension(path))), path,
                       extension);
}

static const char *summary_path(struct arena *arena, const struct snapshot *snapshot)
{
    return path_join(arena, snapshot->site.content, "SUMMARY.md");
}

/* The paths that SUMMARY.md lists. Empty when it is not among the wiki's pages. */
static struct map chapters_of(struct arena *arena, const struct snapshot *snapshot)
{
    const struct page *summary = snapshot_page(snapshot, summary_path(arena, snapshot));
    struct map chapters = {.arena = arena};

    for (size_t i = 0; summary && i < summary->links.count; i++) {
        const char *named = address_of(arena, &summary->links.items[i]).path;
        const char *path =
            named ? source_path(arena, snapshot->source, snapshot->site.content, named) : NULL;

        if (path)
            map_add(&chapters, str_of(unicode_normal(arena, str_of(path))));
    }
    return chapters;
}

static const void *book_table(struct arena *arena, const struct snapshot *snapshot)
{
    const struct site *site = &snapshot->site;
    struct url_table *urls = urls_new(arena);
    struct map chapters = chapters_of(arena, snapshot);

    EACH (file, &snapshot->files) {
        const char *name = urls_inside(arena, snapshot->source, site->content, file->path);
        struct built_file entry = {file->path, name};

        if (!name)
            continue;
        if (is_readme(site, name))
            entry.url = path_join(arena, path_folder(arena, name), "index.html");
        else if (text_ends(name, ".md"))
            entry.url = with_extension(arena, name, ".html");
        if (entry.url != name && chapters.count && !site_doubt(site, REACH_FILES) &&
            !map_has(&chapters, str_of(unicode_normal(arena, str_of(file->path)))))
            entry.unbuilt = "SUMMARY.md does not list it, so mdBook will not build it";
        urls_add(urls, entry);
    }
    EACH_NAME (url, LIST("index.html", "print.html", "toc.html", "404.html"))
        urls_add(urls, (struct built_file){NULL, *url});
    return urls;
}

/* SUMMARY.md names files, and every other page names URLs. */
static const char *built_path(const struct query *query, const struct link *link)
{
    const char *path = urls_link_path(query, link);

    if (!path || text_equal(query->from->path, summary_path(query->arena, query->snapshot)))
        return NULL;
    return text_ends(path, ".md") ? with_extension(query->arena, path, ".html") : path;
}

static bool book_resolve(const struct query *query, const struct link *link, struct target *out)
{
    const char *path = built_path(query, link);

    if (!path || !urls_resolve(query, link, path, out))
        return false;
    if (out->doubt == DOUBT_UNSERVED && !out->why && is_readme(&query->snapshot->site, out->path))
        out->why = "mdBook builds it as index.html, which a link calls index.md";
    return true;
}

/* A link that names a README.md works only on the forge, and is kept for readers there. */
static bool book_spell(const struct query *query, const struct link *link, const char *to,
                       struct strings *out)
{
    const struct site *site = &query->snapshot->site;
    const char *old = urls_link_path(query, link);

    if (!built_path(query, link) || !is_readme(site, to) || is_readme(site, old) ||
        !*path_extension(old) || !urls_spell(query, link, to, out))
        return false;
    out->items[0] = with_extension(query->arena, out->items[0], path_extension(old));
    return true;
}

const struct profile mdbook_profile = {
    .name = "mdbook",
    .title = "mdBook",
    .markers = LIST("book.toml"),
    .content = "src",
    .content_key = "src",
    .entries = LIST("SUMMARY.md"),
    .rendered = true,
    .rewrites_md = true,
    .read_settings = read_book,
    .slugs = book_slugs,
    .more_anchors = book_anchors,
    .may_gain_anchor = book_may_gain,
    .build_table = book_table,
    .resolve = book_resolve,
    .spell = book_spell,
};
