#include "corpus/page/page.h"

#include "base/map.h"
#include "base/path.h"
#include "base/unicode.h"
#include "config/wiki.h"
#include "corpus/page/encoding.h"
#include "corpus/page/frontmatter.h"
#include "corpus/page/html.h"
#include "corpus/page/include.h"
#include "corpus/page/markdown.h"

#include <ctype.h>
#include <strings.h>

/* Lists grow in the scratch arena, and the page gets copies of their final size. */
struct page_reader {
    struct arena *arena;
    struct arena *scratch;
    struct page *page;
    struct markdown markdown;
    struct map definitions; /* folded label to mark */
    int line;               /* as far as counting line breaks can tell */
    bool in_code;           /* between <code> and </code> */
    bool in_comment;
};

bool path_is_hidden(const char *path)
{
    struct str rest = str_of(path);
    struct str name;

    while (str_next(&rest, '/', &name)) {
        if (str_starts(name, ".") || str_is(name, "node_modules"))
            return true;
    }
    return false;
}

bool path_is_page(const char *path)
{
    const char *extension = path_extension(path);

    return (strcasecmp(extension, ".md") == 0 || strcasecmp(extension, ".markdown") == 0 ||
            strcasecmp(extension, ".mdx") == 0) &&
           !path_is_meta(path) && !path_is_hidden(path);
}

bool path_is_folder_page(const char *path)
{
    static const char *const stems[] = {"index.", "_index.", "README."};

    for (size_t i = 0; i < COUNT_OF(stems); i++) {
        if (strncasecmp(path_name(path), stems[i], strlen(stems[i])) == 0)
            return true;
    }
    return false;
}

static void add_link(struct page_reader *reader, struct link link)
{
    link.unrendered |= reader->in_comment;
    PUSH(reader->scratch, &reader->page->links, link);
}

static void add_anchor(struct page_reader *reader, struct str name)
{
    if (name.len)
        PUSH(reader->scratch, &reader->page->anchors, str_copy(reader->arena, name));
}

/* A wikilink in a quoted YAML value has that value's escapes, as in '[[Bob''s note]]'. */
static const char *without_yaml_escapes(struct arena *arena, const char *target)
{
    const char *quote = strstr(target, "''") ? "'" : strchr(target, '\\') ? "\"" : NULL;
    struct yaml_problem problem;

    if (!quote)
        return target;

    const char *value = text_format(arena, "%s%s%s", quote, target, quote);
    const char *text = yaml_text(yaml_read(arena, str_of(value), &problem));

    return text ? text : target;
}

/* Reads the text and not the tree, in which an unquoted [[a]] is a list within a list. */
static void read_frontmatter_line(struct page_reader *reader, struct str line, int number)
{
    struct str bytes = reader->page->bytes;
    bool in_code = false;

    for (const char *at = line.ptr; at + 1 < line.ptr + line.len; at++) {
        struct written_link written;
        struct link link;

        in_code ^= *at == '`';
        if (in_code || !text_starts(at, "[[") || at[2] == '"' || at[2] == '\'' ||
            !wikilink_at(bytes, (size_t)(at - bytes.ptr), &written))
            continue;

        struct link_mark mark = mark_of(MARK_WIKILINK, &written);

        markdown_marked_link(reader->arena, bytes, &mark, &link);
        link.target = without_yaml_escapes(reader->arena, link.target);
        link.line = number;
        link.in_frontmatter = true;
        add_link(reader, link);
        at = bytes.ptr + mark.covered.end - 1;
    }
}

static void read_frontmatter_links(struct page_reader *reader)
{
    struct str rest = span_text(reader->page->bytes, reader->page->frontmatter_span);
    struct str line;

    for (int number = 2; str_next_line(&rest, &line); number++) {
        if (!str_starts(str_trim(line), "#"))
            read_frontmatter_line(reader, line, number);
    }
}

static void index_definitions(struct page_reader *reader)
{
    EACH (mark, &reader->markdown.marks) {
        if (mark->kind != MARK_DEFINITION)
            continue;

        struct str label = span_text(reader->page->bytes, mark->label);
        void **slot = map_slot(&reader->definitions, str_of(unicode_fold(reader->scratch, label)));

        *slot = *slot ? *slot : mark;
    }
}

/* Foam writes a definition for each wikilink, so that other renderers see a reference link
 * inside the outer brackets. Both have to lead somewhere. */
static void add_wikilink(struct page_reader *reader, const struct link_mark *mark, struct link link)
{
    struct str bytes = reader->page->bytes;
    struct str inner = str_slice(bytes, mark->target.start, mark->covered.end - 2);
    const struct link_mark *definition =
        reader->definitions.count
            ? map_get(&reader->definitions, str_of(unicode_fold(reader->scratch, inner)))
            : NULL;

    if (definition)
        link.definition = str_copy(reader->arena, span_text(bytes, definition->target));
    add_link(reader, link);
    if (definition)
        add_link(reader, (struct link){.form = LINK_REFERENCE,
                                       .target = link.definition,
                                       .label = str_copy(reader->arena, inner),
                                       .span = definition->target,
                                       .line = link.line});
}

/* The id in "{#id}", "{: #id .class}" or MDX's commented form; empty for other braces. */
static struct str id_in_braces(struct str braces)
{
    size_t start = 1;

    while (start < braces.len &&
           !(braces.ptr[start] == '#' && strchr("{: ", braces.ptr[start - 1])))
        start++;

    size_t end = ++start;

    while (end < braces.len && !strchr(" }", braces.ptr[end]))
        end++;
    return str_slice(braces, start, end);
}

static void read_text_anchors(struct page_reader *reader, struct str text)
{
    size_t start = text.len;

    while (start && (isalnum((unsigned char)text.ptr[start - 1]) || text.ptr[start - 1] == '-'))
        start--;
    if (start && start < text.len && text.ptr[start - 1] == '^')
        add_anchor(reader, str_slice(text, start - 1, text.len));

    for (const char *open = strchr(text.ptr, '{'); open; open = strchr(open + 1, '{')) {
        size_t length = 1 + strcspn(open + 1, "{}");

        if (open[length] == '}')
            add_anchor(reader, id_in_braces((struct str){open, length}));
    }
}

static void follow_comments(struct page_reader *reader, struct str text)
{
    for (size_t i = 0; i + 1 < text.len; i++) {
        if (text.ptr[i] == '%' && text.ptr[i + 1] == '%') {
            reader->in_comment = !reader->in_comment;
            i++;
        }
    }
}

/* "::: tip" opens a box, where "::: kiln.fire" asks mkdocstrings for a module's reference. */
static bool opens_box(struct str text)
{
    static const char *const boxes[] = {"caution", "code-group", "danger", "details",
                                        "info",    "note",       "raw",    "tabs",
                                        "tip",     "v-pre",      "warning"};

    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        if (html_name_is(str_slice(text, strlen("::: "), text.len), boxes[i]))
            return true;
    }
    return str_count(text, ' ') != 1;
}

/* The directives of mdBook, MkDocs's snippets and mkdocstrings, Jinja, Hugo and MDX. */
static bool starts_inclusion(struct str text)
{
    static const char *const starts[] = {
        "{{#include",  "--8<--",      "::: ",         "{% include", "{%- include",
        "{{% include", "{{< include", "{{% readfile", "{!"};

    for (size_t i = 0; text.len && strchr("{-:", text.ptr[0]) && i < COUNT_OF(starts); i++) {
        if (str_starts(text, starts[i]))
            return text.ptr[0] != ':' || !opens_box(text);
    }
    return str_starts(text, "import ") && str_find(text, str_of(".md"));
}

static void read_text(struct page_reader *reader, struct str text)
{
    bool has_percent = memchr(text.ptr, '%', text.len) != NULL;

    reader->page->includes |= starts_inclusion(text);
    read_text_anchors(reader, text);
    while (text.len && !reader->in_code) {
        struct str before;
        const struct link_mark *mark = marks_next(&reader->markdown.marks, &text, &before);
        struct link link;

        if (has_percent)
            follow_comments(reader, before);
        if (!mark || !markdown_marked_link(reader->arena, reader->page->bytes, mark, &link))
            continue;
        if (link.form == LINK_WIKI)
            add_wikilink(reader, mark, link);
        else
            add_link(reader, link);
    }
}

static void read_html_link(struct page_reader *reader, struct str value, bool embed)
{
    struct str rest = value;
    struct str before;
    const struct link_mark *mark = marks_next(&reader->markdown.marks, &rest, &before);
    struct link link = {.form = LINK_HTML, .label = "", .line = reader->line};
    struct buf target = {.arena = reader->scratch};

    if (before.len || !mark || mark->kind != MARK_HUGO) {
        marks_restore(&reader->markdown.marks, value, &target);
        link.target = str_copy(reader->arena, buf_str(&target));
    } else {
        markdown_marked_link(reader->arena, reader->page->bytes, mark, &link);
    }
    if (mark && mark->kind == MARK_ATTRIBUTE &&
        str_is(span_text(reader->page->bytes, mark->target), link.target)) {
        link.span = mark->target;
        link.line = mark->line;
    }
    link.embed = embed;
    add_link(reader, link);
}

/* "a.png 1x, b.png 2x". Only the first address has a mark, and the others are written after it. */
static void read_srcset(struct page_reader *reader, struct str value)
{
    struct str bytes = reader->page->bytes;
    struct str rest = value;
    struct str before;
    const struct link_mark *mark = marks_next(&reader->markdown.marks, &rest, &before);
    struct link link = {.form = LINK_HTML, .label = "", .embed = true};

    if (!mark || mark->kind != MARK_ATTRIBUTE || before.len || str_count(rest, '{'))
        return;
    link.line = mark->line;
    link.span.end = mark->target.start;
    for (const char *at = str_copy(reader->scratch, rest); *(at += strspn(at, ", \t\r\n"));) {
        struct str address = {at, strcspn(at, " \t\r\n")};
        struct str ahead = str_slice(bytes, link.span.end, link.span.end + 2 * value.len);

        address.len -= str_ends(address, ",");
        at += address.len;
        at += strcspn(at, ",");

        const char *written = str_find(ahead, address);

        if (!written)
            return;
        link.line += (int)str_count((struct str){ahead.ptr, (size_t)(written - ahead.ptr)}, '\n');
        link.target = str_copy(reader->arena, address);
        link.span.start = (size_t)(written - bytes.ptr);
        link.span.end = link.span.start + address.len;
        add_link(reader, link);
    }
}

static void read_html(struct page_reader *reader, struct str html)
{
    struct html_reader tags = {.rest = html};
    struct attribute attribute;

    while (html_next_attribute(&tags, &attribute)) {
        bool embed = html_name_is(attribute.name, "src") || html_name_is(attribute.name, "poster");

        if (html_name_is(attribute.name, "srcset"))
            read_srcset(reader, attribute.value);
        else if (embed || html_name_is(attribute.name, "href"))
            read_html_link(reader, attribute.value, embed);
        else if (html_name_is(attribute.name, "id") || html_name_is(attribute.name, "name"))
            add_anchor(reader, attribute.value);
    }
    reader->line += (int)str_count(html, '\n');
}

/* Obsidian's editor follows these, as under a <summary> or a <br>, though no renderer does. */
static void read_html_wikilinks(struct page_reader *reader, struct str html)
{
    static const char *const literal[] = {"<!--", "<code", "<pre", "<script", "<style"};
    struct str rest = html;

    while (rest.len) {
        struct str before;
        const struct link_mark *mark = marks_next(&reader->markdown.marks, &rest, &before);
        struct link link;

        for (size_t i = 0; mark && i < COUNT_OF(literal); i++) {
            if (str_find(before, str_of(literal[i])))
                return;
        }
        if (mark && mark->kind == MARK_WIKILINK && !str_ends(before, "`") &&
            markdown_marked_link(reader->arena, reader->page->bytes, mark, &link)) {
            link.unrendered = true;
            add_link(reader, link);
        }
    }
}

static void read_html_block(struct page_reader *reader, struct str html)
{
    read_html(reader, html);
    read_html_wikilinks(reader, html);
}

static void read_inline_html(struct page_reader *reader, struct str tag)
{
    if (html_name_is(tag, "<code>") || html_name_is(tag, "</code>"))
        reader->in_code = tag.ptr[1] != '/';
    read_html(reader, tag);
}

static void read_heading(struct page_reader *reader, cmark_node *node)
{
    struct str text = str_trim(str_of(markdown_text(reader->scratch, &reader->markdown, node)));
    const char *open = str_ends(text, "}") ? strrchr(text.ptr, '{') : NULL;
    struct str id = open ? id_in_braces(str_of(open)) : str_of("");

    if (id.len || (open && (text_starts(open, "{:") || text_starts(open, "{ ."))))
        text = str_trim(str_slice(text, 0, (size_t)(open - text.ptr)));
    PUSH(reader->scratch, &reader->page->headings,
         (struct heading){
             .text = str_copy(reader->arena, text),
             .id = id.len ? str_copy(reader->arena, id) : NULL,
             .level = cmark_node_get_heading_level(node),
             .line = reader->line,
         });
}

static void read_link(struct page_reader *reader, cmark_node *node)
{
    struct link link;

    if (reader->in_code ||
        !markdown_link(reader->arena, &reader->markdown, node, reader->line, &link))
        return;
    link.label = markdown_text(reader->arena, &reader->markdown, node);
    add_link(reader, link);
}

static void read_node(struct page_reader *reader, cmark_node *node)
{
    cmark_node_type type = cmark_node_get_type(node);

    if ((type & CMARK_NODE_TYPE_MASK) == CMARK_NODE_TYPE_BLOCK) {
        reader->line = markdown_line(&reader->markdown, node);
        reader->in_code = false;
    }
    if (type == CMARK_NODE_TEXT)
        read_text(reader, markdown_literal(node));
    else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK)
        reader->line++;
    else if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE)
        read_link(reader, node);
    else if (type == CMARK_NODE_HEADING)
        read_heading(reader, node);
    else if (type == CMARK_NODE_HTML_INLINE)
        read_inline_html(reader, markdown_literal(node));
    else if (type == CMARK_NODE_HTML_BLOCK)
        read_html_block(reader, markdown_literal(node));
}

static void *copy_items(struct arena *arena, const void *items, size_t count, size_t size)
{
    return count ? memcpy(arena_alloc(arena, count, size), items, count * size) : NULL;
}

#define KEEP(arena, vec)                                                                           \
    ((vec)->capacity = (vec)->count,                                                               \
     (vec)->items = copy_items((arena), (const void *)(vec)->items, (vec)->count,                  \
                               sizeof(__typeof__(*(vec)->items))))

static void read_body(struct arena *arena, struct page *page)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct page_reader reader = {
        .arena = arena,
        .scratch = scratch,
        .page = page,
        .markdown = markdown_parse(scratch, page),
        .definitions = {.arena = scratch},
    };
    cmark_node *root = reader.markdown.root;

    page->past_limit = reader.markdown.past_limit;
    if (!root)
        return;
    read_frontmatter_links(&reader);
    index_definitions(&reader);
    for (cmark_node *node = root; node; node = markdown_next(node, root))
        read_node(&reader, node);
    includes_read(arena, &reader.markdown, page);
    KEEP(arena, &page->links);
    KEEP(arena, &page->headings);
    KEEP(arena, &page->anchors);
}

static void describe(struct arena *arena, struct page *page)
{
    bool locked = false;

    page->title = page_field(page, "title");
    if (!page->title && page->headings.count && *page->headings.items[0].text)
        page->title = page->headings.items[0].text;
    if (!page->title)
        page->title = path_stem(arena, page->path);
    page->summary = page_field(page, "summary");
    if (!page->summary)
        page->summary = page_field(page, "description");
    page->locked = yaml_bool(yaml_get(page->fields, "locked"), &locked) && locked;
}

const struct page *page_unread(struct arena *arena, const char *path, const char *reason)
{
    struct page *page = NEW(arena, struct page);

    *page = (struct page){.path = path, .bytes = str_of(""), .body_line = 1, .past_limit = reason};
    describe(arena, page);
    return page;
}

static const struct page *parse(struct arena *arena, const char *path, struct str bytes,
                                bool label_first)
{
    struct page *page = NEW(arena, struct page);
    const char *newline = memchr(bytes.ptr, '\n', bytes.len);

    page->path = path;
    page->bytes = bytes;
    page->label_first = label_first;
    page->crlf = newline && newline > bytes.ptr && newline[-1] == '\r';
    page->lines = (int)str_count(bytes, '\n') + (bytes.len && !str_ends(bytes, "\n"));
    frontmatter_read(arena, page);
    if (bytes.len > PAGE_MAX_BYTES)
        page->past_limit = PAGE_TOO_LARGE;
    if (!page->past_limit)
        read_body(arena, page);
    if (!page->past_limit)
        page->past_limit = encoding_problem(arena, path, bytes);
    describe(arena, page);
    return page;
}

const struct page *page_parse(struct arena *arena, const char *path, struct str bytes)
{
    return parse(arena, path, bytes, false);
}

const struct page *page_in_order(struct arena *arena, const struct page *page, bool label_first)
{
    if (page->label_first == label_first || page->past_limit)
        return page;
    return parse(arena, page->path, page->bytes, label_first);
}

const char *page_field(const struct page *page, const char *key)
{
    return yaml_text(yaml_get(page->fields, key));
}
