/* The ids that Python-Markdown and its usual extensions give to headings, tabs and footnotes. */
#include "base/unicode.h"
#include "corpus/sites/generators/heading_text.h"
#include "corpus/sites/generators/mkdocs.h"

#include <ctype.h>
#include <utf8proc.h>

enum {
    DEEPEST_TABS = 16,
    LONGEST_NUMBER = 9,
};

/* Of a character, Python's \w, \s and the hyphen stay. */
static void keep(struct buf *kept, int32_t codepoint, const struct slug_options *options)
{
    utf8proc_category_t category = utf8proc_category(codepoint);
    bool word = codepoint == '_' ||
                (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
                (category >= UTF8PROC_CATEGORY_ND && category <= UTF8PROC_CATEGORY_NO);
    bool blank = options->function == SLUGIFY_PYMDOWN
                     ? codepoint == ' '
                     : codepoint == '\t' || category == UTF8PROC_CATEGORY_ZS;

    if (blank)
        buf_char(kept, ' ');
    else if (word || codepoint == '-')
        buf_codepoint(kept, options->keeps_case ? codepoint : utf8proc_tolower(codepoint));
}

/* The ASCII of the character once it is decomposed. */
static void keep_ascii(struct buf *kept, int32_t codepoint, const struct slug_options *options)
{
    int32_t parts[18];
    utf8proc_ssize_t count = utf8proc_decompose_char(codepoint, parts, COUNT_OF(parts),
                                                     UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);

    for (utf8proc_ssize_t i = 0; i < count && i < (utf8proc_ssize_t)COUNT_OF(parts); i++) {
        if (parts[i] < 0x80)
            keep(kept, parts[i], options);
    }
}

/* Python-Markdown makes one separator of each run of blanks and separators. PyMdown makes one of
 * each blank, and trims before it drops punctuation. */
static const char *slugify(struct arena *arena, const char *heading,
                           const struct slug_options *options)
{
    bool pymdown = options->function == SLUGIFY_PYMDOWN;
    struct str text = str_trim(str_of(pymdown ? unicode_normal(arena, str_of(heading)) : heading));
    struct buf kept = {.arena = arena};
    struct buf slug = {.arena = arena};
    bool in_run = false;

    for (int32_t last = 0, codepoint; text.len; last = codepoint) {
        codepoint = utf8_next(&text);
        if (codepoint >= 0x80 && options->function == SLUGIFY_ASCII)
            keep_ascii(&kept, codepoint, options);
        else if (codepoint != ' ' || last != ' ')
            keep(&kept, codepoint, options);
    }
    text = pymdown ? buf_str(&kept) : str_trim(buf_str(&kept));
    for (size_t i = 0; i < text.len; i++) {
        bool separates =
            text.ptr[i] == ' ' || (!pymdown && strchr(options->separator, text.ptr[i]));

        if (!separates)
            buf_char(&slug, text.ptr[i]);
        else if (pymdown || !in_run)
            buf_text(&slug, options->separator);
        in_run = separates;
    }
    return buf_str(&slug).ptr;
}

/* An id that is taken or empty gets "_1", or the next number if it ends in one. `used` maps each
 * id to the one that was last made from it, which keeps many repeats linear. */
static const char *unique(struct map *used, const char *slug)
{
    const char *last = map_get(used, str_of(slug));
    const char *id = last ? last : slug;

    while (!*id || map_has(used, str_of(id))) {
        const char *mark = strrchr(id, '_');
        size_t digits = mark ? strspn(mark + 1, "0123456789") : 0;

        id = digits && digits <= LONGEST_NUMBER && !mark[1 + digits]
                 ? text_format(used->arena, "%.*s_%ld", (int)(mark - id), id,
                               strtol(mark + 1, NULL, 10) + 1)
                 : text_format(used->arena, "%s_1", id);
    }
    map_add(used, str_of(id));
    map_put(used, str_of(slug), id);
    return id;
}

/* Ids that authors gave are taken before any slug is made. */
static struct strings slugs_with(struct arena *arena, const struct mkdocs *mkdocs,
                                 const struct written_headings *headings, const char *symbols)
{
    struct map used = {.arena = arena};
    struct strings slugs = {0};

    EACH (heading, headings) {
        if (heading->id && mkdocs->has_attributes)
            map_add(&used, str_of(heading->id));
    }
    EACH (heading, headings) {
        bool attributes =
            mkdocs->has_attributes && (heading->braces[0] == ' ' || !*heading->braces);
        const char *text = symbols && strpbrk(heading->text, ":-(/[")
                               ? heading_without(arena, heading, symbols)
                               : heading->text;

        if (!attributes)
            text = text_format(arena, "%s%s", text, heading->braces);
        PUSH(arena, &slugs,
             attributes && heading->id ? heading->id
                                       : unique(&used, slugify(arena, text, &mkdocs->headings)));
    }
    return slugs;
}

struct strings mkdocs_slugs(struct arena *arena, const struct site *site, const struct page *page)
{
    const struct mkdocs *mkdocs = site->settings;
    struct written_headings headings = written_headings(arena, page);

    return slugs_with(arena, mkdocs, &headings, mkdocs->symbols);
}

struct tab_set {
    size_t indent;
    size_t number;
    size_t tabs;
    const char *section; /* that the set stands in, whatever headings its tabs have */
};

struct scan {
    struct arena *arena;
    const struct mkdocs *mkdocs;
    struct strings anchors;
    struct map used;
    const char *section; /* the slug of the last heading, or NULL */
    struct tab_set open[DEEPEST_TABS];
    size_t depth;
    size_t sets;
};

/* With a slug function a tab is named by its title, alone or after its section's name. */
static void add_tab_slugs(struct scan *scan, const char *title)
{
    const struct slug_options *options = &scan->mkdocs->tabs;
    struct written_heading written = {without_markup(scan->arena, str_of(title)), .source = {""}};
    const char *symbols = scan->mkdocs->symbols;
    const char *slug =
        slugify(scan->arena,
                symbols ? heading_without(scan->arena, &written, symbols) : written.text, options);

    PUSH(scan->arena, &scan->anchors, unique(&scan->used, slug));
    if (scan->section)
        PUSH(scan->arena, &scan->anchors,
             unique(&scan->used,
                    text_format(scan->arena, "%s%s%s", scan->section, options->separator, slug)));
}

/* A set of tabs ends at the first line that is no tab and is indented no deeper, or at "===!". */
static void scan_tabs(struct scan *scan, const char *line)
{
    size_t indent = strspn(line, " \t");
    const char *text = line + indent;
    size_t flags = text_starts(text, "===") ? strspn(text + 3, "!+") : 0;
    const char *title = text_starts(text, "===") ? text + 3 + flags : "";
    bool is_tab = *title == ' ' && title[strspn(title, " ")] == '"';
    bool continues = is_tab && !memchr(text, '!', 3 + flags);

    while (*text && scan->depth && scan->open[scan->depth - 1].indent >= indent + continues)
        scan->depth--;
    if (!is_tab || scan->depth == DEEPEST_TABS)
        return;
    if (!scan->depth || scan->open[scan->depth - 1].indent != indent)
        scan->open[scan->depth++] = (struct tab_set){indent, ++scan->sets, 0, scan->section};

    struct tab_set *set = &scan->open[scan->depth - 1];
    const char *start = strchr(title, '"') + 1;
    const char *end = strrchr(start, '"');

    PUSH(scan->arena, &scan->anchors,
         text_format(scan->arena, "__tabbed_%zu_%zu", set->number, ++set->tabs));
    scan->section = set->section;
    if (scan->mkdocs->has_tab_slugs && end)
        add_tab_slugs(scan, str_copy(scan->arena, (struct str){start, (size_t)(end - start)}));
}

/* Python-Markdown also takes "#Title", and a heading right after a line of HTML. */
static void scan_heading(struct scan *scan, const char *line)
{
    const char *text = line + strspn(line, " \t>");

    if (*text != '#')
        return;
    scan->section =
        unique(&scan->used, slugify(scan->arena, without_markup(scan->arena, str_of(text)),
                                    &scan->mkdocs->headings));
    PUSH(scan->arena, &scan->anchors, scan->section);
}

static void add_footnotes(struct scan *scan, const struct strings *lines)
{
    const char *separator = scan->mkdocs->footnote_separator;
    struct strings labels = footnote_labels(scan->arena, lines);

    for (size_t i = 0; separator && i < labels.count; i++) {
        EACH_NAME (kind, LIST("fn", "fnref", "fnref2", "fnref3"))
            PUSH(scan->arena, &scan->anchors,
                 text_format(scan->arena, "%s%s%s", *kind, separator, labels.items[i]));
    }
}

/* A word between colons stays in the slug when it names no emoji, so both readings count. */
struct strings mkdocs_anchors(struct arena *arena, const struct site *site, const struct page *page)
{
    const struct mkdocs *mkdocs = site->settings;
    struct written_headings headings = written_headings(arena, page);
    struct strings slugs = slugs_with(arena, mkdocs, &headings, mkdocs->symbols);
    struct strings lines = prose_lines(arena, page);
    struct scan scan = {arena, mkdocs, slugs_with(arena, mkdocs, &headings, NULL),
                        .used = {.arena = arena}};
    size_t next = 0;

    for (size_t i = 0; i < slugs.count; i++)
        map_add(&scan.used, str_of(slugs.items[i]));
    for (size_t i = 0; i < lines.count; i++) {
        bool parsed = false;

        for (; next < slugs.count && headings.items[next].line <= (int)i + 1; parsed = true)
            scan.section = slugs.items[next++];
        if (!parsed)
            scan_heading(&scan, lines.items[i]);
        if (mkdocs->has_tabs)
            scan_tabs(&scan, lines.items[i]);
    }
    add_footnotes(&scan, &lines);
    return scan.anchors;
}

/* Ids that start with "__" are the theme's and those of lines of code. Blocks, lists of tags and
 * templates have ids that are not modelled. */
bool mkdocs_may_gain(const struct page *page, const char *fragment)
{
    if (text_starts(fragment, "__") && !text_starts(fragment, "__tabbed_"))
        return true;
    EACH_NAME (sign, LIST("/// ", "[TAGS]", "<!-- material/tags")) {
        if (strstr(page->bytes.ptr, *sign))
            return true;
    }
    return page_field(page, "template") != NULL;
}
