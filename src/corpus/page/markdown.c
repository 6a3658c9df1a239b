#include "corpus/page/markdown.h"

#include "corpus/page/jsx.h"
#include "corpus/page/page_limits.h"

#include <cmark-gfm-core-extensions.h>
#include <pthread.h>
#include <setjmp.h>
#include <strings.h>
#include <time.h>

enum {
    MAX_TREE_BYTES = 128 << 20,
    MAX_INDENTED_DEPTH = 8,
    BLOCK_BYTES = 16 << 10,
    BYTES_PER_SECOND = 512 << 10, /* a hundredth of cmark's usual speed */
};

/* cmark's allocator takes no context, so the parse that a thread is running stands here. Its
 * memory all comes from one arena, which is faster and lets a parse be abandoned at any point. */
static _Thread_local struct budget {
    struct arena *arena;
    char *next; /* the unused, zeroed end of the current block */
    size_t left;
    size_t used;
    double seconds;  /* of processor time that the parse may take */
    double deadline; /* set at the first look at the clock */
    const char *passed;
    jmp_buf abandon;
} parse;

static _Noreturn void abandon(const char *limit)
{
    parse.passed = limit;
    longjmp(parse.abandon, 1);
}

/* Processor time, so that a busy machine changes no result. */
static void check_clock(void)
{
    struct timespec now;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);

    double seconds = (double)now.tv_sec + (double)now.tv_nsec / 1e9;

    if (parse.deadline == 0)
        parse.deadline = seconds + parse.seconds;
    if (seconds > parse.deadline)
        abandon("its markup takes too long to parse");
}

static void add_block(size_t size)
{
    parse.used += size;
    if (parse.used > MAX_TREE_BYTES)
        abandon("its markup takes more than 128 MB to parse");
    if (parse.used > 16 * BLOCK_BYTES)
        check_clock();
    parse.next = arena_alloc(parse.arena, 1, size);
    parse.left = size;
}

/* Each object follows its size, which realloc needs. */
static void *tree_calloc(size_t count, size_t size)
{
    size_t words = 1 + (count * size + sizeof(size_t) - 1) / sizeof(size_t);
    size_t bytes = words * sizeof(size_t);

    if (bytes > parse.left)
        add_block(size_max(bytes, BLOCK_BYTES));

    size_t *header = (size_t *)(void *)parse.next;

    parse.next += bytes;
    parse.left -= bytes;
    *header = count * size;
    return header + 1;
}

static void *tree_realloc(void *old, size_t size)
{
    void *grown = tree_calloc(1, size);

    if (old)
        memcpy(grown, old, size_min(size, ((size_t *)old)[-1]));
    return grown;
}

static void tree_free(void *memory)
{
    (void)memory;
}

static cmark_mem tree_memory = {tree_calloc, tree_realloc, tree_free};
static cmark_syntax_extension *tables;

static void find_extension(void)
{
    cmark_gfm_core_extensions_ensure_registered();
    tables = cmark_find_syntax_extension("table");
}

static cmark_node *parse_text(struct str text)
{
    cmark_parser *parser = cmark_parser_new_with_mem(CMARK_OPT_DEFAULT, &tree_memory);

    cmark_parser_attach_syntax_extension(parser, tables);
    cmark_parser_feed(parser, text.ptr, text.len);
    return cmark_parser_finish(parser);
}

cmark_node *markdown_skip(cmark_node *node, const cmark_node *top)
{
    for (; node != top; node = cmark_node_parent(node)) {
        cmark_node *next = cmark_node_next(node);

        if (next)
            return next;
    }
    return NULL;
}

cmark_node *markdown_next(cmark_node *node, const cmark_node *top)
{
    cmark_node *child = cmark_node_first_child(node);

    return child ? child : markdown_skip(node, top);
}

struct str markdown_literal(cmark_node *node)
{
    return str_of(cmark_node_get_literal(node));
}

/* Blocks from a nested parse keep the number of lines before it as their user data. */
static int lines_above(cmark_node *block)
{
    return (int)(intptr_t)cmark_node_get_user_data(block);
}

int markdown_line(const struct markdown *markdown, cmark_node *block)
{
    return markdown->lines_before + lines_above(block) + cmark_node_get_start_line(block);
}

int markdown_last_line(const struct markdown *markdown, cmark_node *block)
{
    return markdown->lines_before + lines_above(block) + cmark_node_get_end_line(block);
}

static bool is_indented_code(cmark_node *node)
{
    int length;
    int offset;
    char fence;

    return cmark_node_get_type(node) == CMARK_NODE_CODE_BLOCK &&
           !cmark_node_get_fenced(node, &length, &offset, &fence);
}

/* The line that opens an admonition or a tab of MkDocs, whose content is indented. */
static bool opens_container(cmark_node *node)
{
    static const char *const openers[] = {"!!! ", "??? ", "???+ ", "=== \""};
    cmark_node *first = cmark_node_first_child(node);

    if (cmark_node_get_type(first) != CMARK_NODE_TEXT)
        return false;
    for (size_t i = 0; i < COUNT_OF(openers); i++) {
        if (str_starts(markdown_literal(first), openers[i]))
            return true;
    }
    return false;
}

static bool holds_blocks(cmark_node *node)
{
    cmark_node_type type = cmark_node_get_type(node);

    return type == CMARK_NODE_LIST || type == CMARK_NODE_ITEM || type == CMARK_NODE_BLOCK_QUOTE;
}

/* Parses the indented text that CommonMark takes for code and the page's own dialect does not:
 * the content of an admonition, and in MDX all of it. */
static void expand_indented(cmark_node *root, bool mdx, int depth)
{
    for (cmark_node *node = cmark_node_first_child(root), *next; node; node = next) {
        next = holds_blocks(node) ? markdown_next(node, root) : markdown_skip(node, root);
        if (!is_indented_code(node) || !(mdx || opens_container(cmark_node_previous(node))))
            continue;

        cmark_node *inner = parse_text(markdown_literal(node));
        int above = cmark_node_get_start_line(node) - 1;

        if (depth < MAX_INDENTED_DEPTH)
            expand_indented(inner, mdx, depth + 1);
        for (cmark_node *each = inner; each; each = markdown_next(each, inner))
            cmark_node_set_user_data(each, (void *)(intptr_t)(lines_above(each) + above));
        while (cmark_node_first_child(inner))
            cmark_node_insert_before(node, cmark_node_first_child(inner));
        cmark_node_unlink(node);
    }
}

/* NULL when the parse outruns its budget. */
static cmark_node *parse_within_budget(struct arena *arena, struct str text, bool mdx)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, find_extension);
    parse = (struct budget){.arena = arena, .seconds = 1 + (double)text.len / BYTES_PER_SECOND};
    if (setjmp(parse.abandon))
        return NULL;

    cmark_node *root = parse_text(mdx ? jsx_isolate_tags(arena, text) : text);

    expand_indented(root, mdx, 0);

    /* cmark copies a node's text when it is first asked for, and that must happen here, where
     * the budget can still be enforced. */
    for (cmark_node *node = root; node; node = markdown_next(node, root)) {
        (void)cmark_node_get_literal(node);
        (void)cmark_node_get_url(node);
        (void)cmark_node_get_fence_info(node);
    }
    return root;
}

/* In [[kiln.png|alt=A kiln]], what follows an image is its options. */
static bool names_image(struct str name)
{
    static const char *const endings[] = {".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".bmp"};

    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        size_t length = strlen(endings[i]);

        if (name.len > length && strncasecmp(name.ptr + name.len - length, endings[i], length) == 0)
            return true;
    }
    return false;
}

static void read_labels_first(struct link_marks *marks)
{
    EACH (mark, marks) {
        struct span first = mark->target;

        if (mark->kind == MARK_WIKILINK && mark->label.start < mark->label.end &&
            !names_image(span_text(marks->bytes, first))) {
            mark->target = mark->label;
            mark->label = first;
        }
    }
}

struct markdown markdown_parse(struct arena *arena, const struct page *page)
{
    struct markdown markdown = {
        .arena = arena,
        .past_limit = limit_passed(str_slice(page->bytes, page->body_start, page->bytes.len)),
        .lines_before = page->body_line - 1,
    };

    if (markdown.past_limit)
        return markdown;
    markdown.root = parse_within_budget(arena, marks_insert(arena, page, &markdown.marks),
                                        path_is_mdx(page->path));
    markdown.past_limit = parse.passed;
    if (page->label_first)
        read_labels_first(&markdown.marks);
    return markdown;
}

static void add_rendered(const struct link_marks *marks, struct str text, struct buf *out)
{
    while (text.len) {
        struct str before;
        const struct link_mark *mark = marks_next(marks, &text, &before);

        buf_add(out, before);
        if (mark)
            buf_add(out, mark->kind == MARK_WIKILINK ? wikilink_text(marks->bytes, mark)
                                                     : span_text(marks->bytes, mark->covered));
    }
}

const char *markdown_text(struct arena *arena, const struct markdown *markdown, cmark_node *node)
{
    struct buf text = {.arena = markdown->arena};

    for (cmark_node *each = cmark_node_first_child(node); each;) {
        cmark_node_type type = cmark_node_get_type(each);

        if (type == CMARK_NODE_TEXT)
            add_rendered(&markdown->marks, markdown_literal(each), &text);
        else if (type == CMARK_NODE_CODE)
            marks_restore(&markdown->marks, markdown_literal(each), &text);
        else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK)
            buf_char(&text, ' ');
        each = type == CMARK_NODE_IMAGE ? markdown_skip(each, node) : markdown_next(each, node);
    }
    return str_copy(arena, buf_str(&text));
}

bool markdown_marked_link(struct arena *arena, struct str bytes, const struct link_mark *mark,
                          struct link *out)
{
    if (mark->kind != MARK_HUGO && (mark->kind != MARK_WIKILINK || mark->in_math))
        return false;
    *out = (struct link){
        .form = mark->kind == MARK_HUGO ? LINK_HUGO : LINK_WIKI,
        .target = str_copy(arena, span_text(bytes, mark->target)),
        .label = str_copy(arena, span_text(bytes, mark->label)),
        .span = mark->target,
        .line = mark->line,
        .embed = mark->embed,
    };
    return true;
}

bool markdown_link(struct arena *arena, const struct markdown *markdown, cmark_node *node, int line,
                   struct link *out)
{
    struct str url = str_of(cmark_node_get_url(node));
    struct str rest = url;
    struct str before;
    const struct link_mark *mark = marks_next(&markdown->marks, &rest, &before);
    struct buf target = {.arena = markdown->arena};

    *out = (struct link){.form = LINK_INLINE, .label = "", .line = line};
    if (before.len || (mark && mark->kind > MARK_HUGO))
        mark = NULL;
    if (!mark || !markdown_marked_link(arena, markdown->marks.bytes, mark, out)) {
        marks_restore(&markdown->marks, url, &target);
        out->target = str_copy(arena, buf_str(&target));
    }
    out->embed = cmark_node_get_type(node) == CMARK_NODE_IMAGE;
    if (!mark)
        return true;
    out->span = mark->target;
    if (mark->kind == MARK_DEFINITION)
        out->form = LINK_REFERENCE;
    else
        out->line = mark->line;
    return !mark->in_math;
}
