#include "corpus/sites/generators/jekyll_urls.h"

#include "base/path.h"
#include "base/unicode.h"

#include <ctype.h>
#include <fnmatch.h>
#include <time.h>
#include <utf8proc.h>

struct jekyll_document {
    struct arena *arena;
    const struct jekyll *jekyll;
    const char *name;          /* less `collections_dir`, for a file of a collection */
    const struct yaml *fields; /* its frontmatter, or NULL */
    const char *collection;    /* NULL for a plain page */
    const char *inside;        /* its path in the collection's folder */
    const char *above;         /* the folders above _posts, which are categories */
    const char *stem;          /* less the date */
    struct tm date;
    bool has_date;
};

/* A pattern covers every name that starts with it, and its `*` spans folders. */
static bool is_listed(const struct strings *patterns, const char *name)
{
    EACH (entry, patterns) {
        const char *pattern = *entry + (**entry == '/');

        if (*pattern && (text_starts(name, pattern) || fnmatch(pattern, name, 0) == 0))
            return true;
    }
    return false;
}

/* Names that start with a sign are skipped from byte `from` on, which is past a collection's own
 * folder. */
static bool is_left_out(const struct jekyll_document *document, const char *name, size_t from)
{
    const struct jekyll *jekyll = document->jekyll;
    struct str rest = str_of(name);

    for (struct str part; str_next(&rest, '/', &part);) {
        size_t start = (size_t)(part.ptr - name);
        const char *path = str_copy(document->arena, (struct str){name, start + part.len});
        bool special = start >= from && (strchr("._#~", *part.ptr) || str_ends(part, "~"));

        if (is_listed(&jekyll->included, path) || is_listed(&jekyll->included, path_name(path)))
            continue;
        if (special || is_listed(&jekyll->excluded, path))
            return !strings_has(&jekyll->included, name);
    }
    return false;
}

static const struct yaml *collection_setting(const struct jekyll_document *document,
                                             const char *key)
{
    const struct yaml *collections = yaml_get(document->jekyll->config, "collections");

    return yaml_get(yaml_get(collections, document->collection), key);
}

static bool is_set_to(const struct yaml *node, bool wanted)
{
    bool value;

    return yaml_bool(node, &value) && value == wanted;
}

static void find_collection(struct jekyll_document *document)
{
    struct arena *arena = document->arena;
    const char *name = path_inside(document->jekyll->collections_dir, document->name);

    if (!name)
        return;

    const char *posts = text_starts(name, "_posts/") ? name : strstr(name, "/_posts/");
    const char *label = str_copy(arena, str_slice(str_of(name), 1, strcspn(name, "/")));
    bool declared = name[0] == '_' && strchr(name, '/') &&
                    yaml_get(yaml_get(document->jekyll->config, "collections"), label);

    if (!posts && !declared)
        return;
    document->name = name;
    document->collection = posts ? "posts" : label;
    document->above = posts ? str_copy(arena, (struct str){name, (size_t)(posts - name)}) : "";
    document->inside = strchr((posts ? posts : name) + 1, '/') + 1;
}

/* What follows a leading 2024-3-4, or NULL. */
static const char *read_date(const char *text, struct tm *out)
{
    long parts[3];

    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        size_t digits = strspn(text, "0123456789");

        if (!digits || digits > 4 || (i < 2 && text[digits] != '-'))
            return NULL;
        parts[i] = strtol(text, NULL, 10);
        text += digits + (i < 2);
    }
    *out = (struct tm){.tm_year = (int)parts[0] + (parts[0] < 100 ? 100 : -1900),
                       .tm_mon = (int)parts[1] - 1,
                       .tm_mday = (int)parts[2]};
    return timegm(out) == -1 ? NULL : text;
}

/* False when Jekyll does not read the file. */
static bool open_document(struct jekyll_document *document)
{
    const char *name = document->name;

    find_collection(document);
    document->stem = path_stem(document->arena, name);
    if (!document->collection)
        return !is_left_out(document, name, 0);

    const char *after = read_date(document->stem, &document->date);

    document->has_date = after && *after == '-';
    if (document->has_date)
        document->stem = after + 1;
    if (is_left_out(document, name, (size_t)(document->inside - name)))
        return false;
    return text_equal(document->collection, "posts")
               ? document->has_date
               : is_set_to(collection_setting(document, "output"), true);
}

static bool scope_covers(const struct jekyll_document *document, const char *scope)
{
    struct arena *arena = document->arena;
    const char *inner = path_inside(document->jekyll->collections_dir, scope);

    scope = inner ? inner : scope;
    if (!strchr(scope, '*'))
        return text_starts(document->name, scope);
    return glob_match(scope, document->name) ||
           glob_match(text_format(arena, "%s/**", scope), document->name);
}

/* From the frontmatter, or else from the entry of `defaults` with the longest path. */
static const struct yaml *value_of(const struct jekyll_document *document, const char *key)
{
    const struct yaml *defaults = yaml_get(document->jekyll->config, "defaults");
    const struct yaml *value = yaml_get(document->fields, key);
    size_t best = 0;

    if (value || !defaults)
        return value;
    EACH (entry, &defaults->children) {
        const struct yaml *scope = yaml_get(entry, "scope");
        const struct yaml *given = yaml_get(yaml_get(entry, "values"), key);
        const char *written = yaml_text(yaml_get(scope, "path"));
        const char *path = written ? path_clean(document->arena, written + (*written == '/')) : "";
        const char *type = yaml_text(yaml_get(scope, "type"));
        size_t rank = 2 * strlen(path) + (type != NULL);

        if (type && !text_equal(type, document->collection ? document->collection : "pages"))
            continue;
        if (given && rank >= best && scope_covers(document, path)) {
            value = given;
            best = rank;
        }
    }
    return value;
}

/* `pretty` keeps letter case, and the signs that a URL can hold. */
static const char *slugify(struct arena *arena, const char *text, bool pretty)
{
    struct buf slug = {.arena = arena};
    bool gap = false;

    for (struct str rest = str_of(text); rest.len;) {
        int32_t codepoint = utf8_next(&rest);
        utf8proc_category_t category = utf8proc_category(codepoint);
        bool kept = (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND) ||
                    (pretty && codepoint < 0x80 && strchr("._~!$&'()+,;=@", codepoint));

        if (kept && gap && slug.len)
            buf_char(&slug, '-');
        if (kept)
            buf_codepoint(&slug, pretty ? codepoint : utf8proc_tolower(codepoint));
        gap = !kept;
    }
    return buf_str(&slug).ptr;
}

static void add_words(struct arena *arena, const char *text, char separator, struct strings *out)
{
    struct str rest = str_of(text);

    for (struct str word; str_next(&rest, separator, &word);)
        PUSH(arena, out, str_copy(arena, word));
}

static const char *categories_of(const struct jekyll_document *document, bool slugified)
{
    struct arena *arena = document->arena;
    const struct yaml *one = value_of(document, "category");
    const struct yaml *several = value_of(document, "categories");
    struct strings written = {0};
    struct strings names = {0};
    struct strings lists[] = {yaml_texts(arena, several), yaml_texts(arena, one)};

    add_words(arena, document->above, '/', &written);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        EACH (text, &lists[i])
            add_words(arena, *text, i == 0 && yaml_text(several) ? ' ' : '/', &written);
    }
    EACH (text, &written) {
        const char *name =
            slugified ? slugify(arena, *text, false) : unicode_fold(arena, str_of(*text));

        if (!strings_has(&names, name))
            PUSH(arena, &names, name);
    }
    return strings_join(arena, &names, "/");
}

static const char *date_part(const struct jekyll_document *document, struct str key)
{
    static const char *const keys[] = {
        "year", "month",  "day",   "i_month",   "i_day",    "short_year",  "y_day",
        "week", "w_year", "w_day", "short_day", "long_day", "short_month", "long_month",
    };
    char text[128];
    struct str parts = {
        text,
        strftime(text, sizeof text, "%Y %m %d %m %d %y %j %V %G %u %a %A %b %B", &document->date)};
    struct str part;

    for (size_t i = 0; document->has_date && str_next(&parts, ' ', &part); i++) {
        if (str_is(key, keys[i]))
            return str_copy(document->arena, part) + (str_starts(key, "i_") && *part.ptr == '0');
    }
    return NULL;
}

static const char *output_extension(const char *name)
{
    const char *extension = path_extension(name);

    if (text_equal(extension, ".scss") || text_equal(extension, ".sass"))
        return ".css";
    return path_is_page(path_name(name)) || text_starts(extension, ".mkd") ? ".html" : extension;
}

static const char *placeholder(const struct jekyll_document *document, struct str key)
{
    struct arena *arena = document->arena;
    const char *name = document->name;
    const char *slug = yaml_text(value_of(document, "slug"));

    if (str_is(key, "output_ext"))
        return output_extension(name);
    if (str_is(key, "basename"))
        return path_stem(arena, name);
    if (!document->collection)
        return str_is(key, "path") ? path_folder(arena, name) : NULL;
    if (str_is(key, "path"))
        return path_join(arena, path_folder(arena, document->inside), path_stem(arena, name));
    if (str_is(key, "collection"))
        return document->collection;
    if (str_is(key, "name"))
        return slugify(arena, path_stem(arena, name), false);
    if (str_is(key, "title") || str_is(key, "slug"))
        return slugify(arena, slug ? slug : document->stem, str_is(key, "title"));
    if (str_ends(key, "categories"))
        return categories_of(document, str_starts(key, "slugified"));
    return date_part(document, key);
}

static const char *filled(const struct jekyll_document *document, const char *pattern)
{
    struct arena *arena = document->arena;
    struct buf url = {.arena = arena};

    for (const char *at = pattern; *at;) {
        struct str key = {at + 1, *at == ':' ? strspn(at + 1, "abcdefghijklmnopqrstuvwxyz_") : 0};

        key.len -= str_ends(key, "_");

        const char *value = key.len ? placeholder(document, key) : NULL;

        buf_add(&url, value ? str_of(value) : (struct str){at, 1});
        at += 1 + (value ? key.len : 0);
    }

    const char *whole = buf_str(&url).ptr;
    const char *clean = path_clean(arena, whole + strspn(whole, "/"));

    return text_format(arena, "/%s%s", clean, *clean && text_ends(whole, "/") ? "/" : "");
}

static const char *post_pattern(const struct jekyll *jekyll)
{
    static const char *const styles[][2] = {
        {"date", "/:categories/:year/:month/:day/:title:output_ext"},
        {"pretty", "/:categories/:year/:month/:day/:title/"},
        {"ordinal", "/:categories/:year/:y_day/:title:output_ext"},
        {"weekdate", "/:categories/:year/W:week/:short_day/:title:output_ext"},
        {"none", "/:categories/:title:output_ext"},
    };
    const char *style = yaml_text(yaml_get(jekyll->config, "permalink"));

    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        if (!style || text_equal(style, styles[i][0]))
            return styles[i][1];
    }
    return style;
}

/* Pages and collections take only their ending from the site's style. */
static const char *pattern_of(const struct jekyll_document *document)
{
    const char *own = yaml_text(value_of(document, "permalink"));
    const char *posts = post_pattern(document->jekyll);
    const char *ending = text_ends(posts, "/")             ? "/"
                         : text_ends(posts, ":output_ext") ? ":output_ext"
                                                           : "";

    if (!own && document->collection)
        own = yaml_text(collection_setting(document, "permalink"));
    if (own)
        return own;
    if (text_equal(document->collection, "posts"))
        return posts;
    if (document->collection)
        return text_format(document->arena, "/:collection/:path%s", ending);
    if (!text_equal(output_extension(document->name), ".html"))
        return "/:path/:basename:output_ext";
    return text_equal(document->stem, "index")
               ? "/:path/"
               : text_format(document->arena, "/:path/:basename%s", ending);
}

const char *jekyll_static_url(struct arena *arena, const struct jekyll *jekyll, const char *name)
{
    struct jekyll_document document = {arena, jekyll, name};

    if (!open_document(&document) || text_equal(document.collection, "posts"))
        return NULL;
    if (!document.collection)
        return text_format(arena, "/%s", name);

    const char *pattern = yaml_text(collection_setting(&document, "permalink"));
    struct str url = str_of(filled(&document, pattern ? pattern : "/:collection/:path"));

    url.len -= str_ends(url, "/");
    if (str_ends(url, output_extension(name)))
        url.len -= strlen(output_extension(name));
    return text_format(arena, "%.*s%s", STR_ARG(url), path_extension(name));
}

const char *jekyll_page_url(struct arena *arena, const struct jekyll *jekyll, const char *name,
                            const struct page *page)
{
    struct jekyll_document document = {arena, jekyll, name, page->fields};
    bool has_frontmatter = str_starts(str_skip_bom(page->bytes), "---");

    if (!open_document(&document))
        return NULL;

    bool needs_none = document.collection ? text_equal(document.collection, "posts")
                                          : jekyll->bare_pages && path_is_page(path_name(name));
    bool withheld = is_set_to(value_of(&document, "published"), false) &&
                    !is_set_to(yaml_get(jekyll->config, "unpublished"), true);
    const char *date = yaml_text(value_of(&document, "date"));

    if (withheld || !(has_frontmatter || needs_none))
        return NULL;
    if (date && read_date(date, &document.date))
        document.has_date = true;
    return filled(&document, pattern_of(&document));
}

const char *jekyll_output(struct arena *arena, const char *name, const char *url)
{
    const char *extension = output_extension(name);

    if (text_ends(url, "/"))
        return text_format(arena, "%sindex%s", url, extension);
    return text_ends(url, extension) ? url : text_format(arena, "%s%s", url, extension);
}
