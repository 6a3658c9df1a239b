#include "fix/page_list.h"

#include "base/path.h"
#include "base/unicode.h"
#include "corpus/links/address.h"
#include "corpus/page/blocks.h"
#include "fix/rewriter.h"

#include <ctype.h>
#include <strings.h>
#include <utf8proc.h>

enum {
    LABEL_BYTES = 200,
    ENTRIES_PER_PARAGRAPH = 2, /* at least, in a plain list */
    PARAGRAPHS_PER_CODE = 3,   /* code says more clearly than prose that a page is a guide */
};

struct str page_list_line(const struct page_list *index, int line)
{
    return page_slice(index->page, line_span(index->lines, line));
}

/* The item's last line: indented lines and blank ones between them belong to it. */
static int item_last_line(const struct page_list *index, const struct block *block, size_t indent)
{
    int last = block->last_line;

    for (int line = last + 1; (size_t)line <= index->lines.count; line++) {
        struct str text = page_list_line(index, line);

        if (!str_trim(text).len)
            continue;
        if (strspn(text.ptr, " \t") <= indent)
            break;
        last = line;
    }
    return last;
}

/* An icon or a number may come before the link, but no word. */
static bool opens_with_link(const struct block *block)
{
    EACH (piece, &block->pieces) {
        if (piece->target)
            return true;
        for (size_t i = 0; i < piece->text.len; i++)
            if (isalpha((unsigned char)piece->text.ptr[i]))
                return false;
    }
    return false;
}

/* `first` is the place of the block's first link. An entry whose page is gone still counts. */
static bool is_entry(const struct node *node, const struct block *block, size_t first)
{
    if (first == node->page->links.count || node->page->links.items[first].line != block->line)
        return false;

    const struct target *target = &node->targets[first];
    bool names_page = target->page ? target->page != node->page : target->state == TARGET_NO_FILE;

    if (!names_page || node->page->links.items[first].embed)
        return false;
    return block->kind == BLOCK_TABLE_ROW ||
           (block->kind == BLOCK_PARAGRAPH && block->level && opens_with_link(block));
}

static void add_item(struct page_list *index, const struct block *block, struct list_item item)
{
    struct str line = page_list_line(index, block->line);

    item.bullet = str_slice(line, 0, bullet_width(line));
    if (!item.bullet.len)
        return;
    item.list = block->group;
    item.end = line_span(index->lines, item_last_line(index, block, strspn(line.ptr, " \t"))).end;
    PUSH(index->arena, &index->items, item);
}

/* How many paragraphs a block that is no entry counts as. Nested items describe their entry. */
static size_t prose_weight(const struct block *block)
{
    if (block->kind == BLOCK_HEADING || block->kind == BLOCK_TABLE_HEAD || block->level > 1)
        return 0;
    return block->kind == BLOCK_CODE ? PARAGRAPHS_PER_CODE : 1;
}

static bool forbids_edits(struct arena *arena, const struct block *block)
{
    const char *text = block->kind == BLOCK_CODE ? "" : unicode_fold(arena, block->text);

    return strstr(text, "do not edit") || (text_starts(text, "<!--") && strstr(text, "generated"));
}

/* A landing page may have all its content there, as nested blocks for a theme to show. */
static bool is_laid_out_by_frontmatter(const struct page *page)
{
    for (size_t i = 0; page->frontmatter && i < page->frontmatter->children.count; i++) {
        const struct yaml *field = &page->frontmatter->children.items[i];

        if (field->kind == YAML_MAP ||
            (field->children.count && field->children.items->kind == YAML_MAP))
            return true;
    }
    return false;
}

/* One paragraph may introduce the list. An index.md with only headings is a list not yet begun. */
static bool is_mostly_entries(const struct page *page, size_t entries, size_t paragraphs)
{
    if (!entries)
        return !paragraphs && !is_laid_out_by_frontmatter(page) &&
               strcasecmp(path_name(page->path), "index.md") == 0;
    return entries + ENTRIES_PER_PARAGRAPH >= paragraphs * ENTRIES_PER_PARAGRAPH;
}

struct page_list page_list_read(struct arena *arena, const struct snapshot *snapshot)
{
    const struct page *page = snapshot->entry;
    const struct node *node = snapshot_node(snapshot, page->path);
    struct page_list index = {arena, snapshot, page, page_line_spans(arena, page)};
    struct blocks blocks = page_blocks(arena, page);
    bool among_others = false;
    bool generated = false;
    size_t entries = 0;
    size_t paragraphs = 0;
    size_t next = 0;

    EACH (block, &blocks) {
        if (block->kind == BLOCK_HEADING)
            among_others = str_is(block->text, OTHER_PAGES);
        while (next < page->links.count && page->links.items[next].line < block->line)
            next++;
        if ((size_t)block->last_line > index.lines.count || !is_entry(node, block, next)) {
            paragraphs += prose_weight(block);
            generated |= forbids_edits(arena, block);
            continue;
        }

        const struct link *link = &page->links.items[next];

        if (entries++ == 0)
            index.first_link = link;
        if (node->targets[next].page)
            add_item(
                &index, block,
                (struct list_item){link, node->targets[next].path, .among_others = among_others});
    }
    index.plain = !generated && is_mostly_entries(page, entries, paragraphs);
    return index;
}

/* Pasted titles carry such characters, and the gate lets none be added. Other scripts and emoji
 * need their joiners. */
static bool is_invisible(int32_t codepoint, int32_t previous)
{
    utf8proc_category_t category = utf8proc_category(codepoint);

    if (codepoint == 0x200C || codepoint == 0x200D)
        return previous < 0x80;
    return category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_CC;
}

/* The page's title on one line, or its file's name when nothing of the title can be seen. */
static const char *visible_title(struct arena *arena, const struct page *page)
{
    struct str rest = str_of(text_excerpt(arena, str_of(page->title), LABEL_BYTES));
    struct buf title = {.arena = arena};

    for (int32_t previous = 0; rest.len;) {
        int32_t codepoint = utf8_next(&rest);

        if (is_invisible(codepoint, previous))
            continue;
        buf_codepoint(&title, codepoint);
        previous = codepoint;
    }

    struct str text = str_trim(buf_str(&title));

    return text.len ? str_copy(arena, text) : path_stem(arena, page->path);
}

/* A title is text, and stays text in a label. */
static const char *escape_label(struct arena *arena, const char *title)
{
    struct buf label = {.arena = arena};

    for (const char *at = title; *at; at++) {
        bool reference = *at == '&' && at[1] && at[1] != ' ';

        if (reference || strchr("\\[]*_`<{~", *at))
            buf_char(&label, '\\');
        buf_char(&label, *at);
    }
    return buf_str(&label).ptr;
}

static bool has_namesake(const struct snapshot *snapshot, const struct page *page)
{
    EACH (node, &snapshot->nodes)
        if (node->page != page && !path_is_auxiliary(node->page->path) &&
            strcasecmp(path_name(node->page->path), path_name(page->path)) == 0)
            return true;
    return false;
}

static const char *write_wikilink(const struct page_list *index, const struct link *model,
                                  const struct page *page)
{
    struct arena *arena = index->arena;
    struct link alike = link_with_fragment(arena, model, NULL);
    const char *title = visible_title(arena, page);

    if (!strchr(alike.target, '/') && has_namesake(index->snapshot, page))
        alike.target = "folder/page";

    const char *target = address_for(arena, index->snapshot, index->page, &alike, page->path);

    if (!target)
        return NULL;

    /* A wikilink's label has no escapes. */
    bool labelled = *model->label && !text_equal(title, target) && !strpbrk(title, "\\[]|`<{*");

    return text_format(arena, "[[%s%s%s]]", target, labelled ? "|" : "", labelled ? title : "");
}

static const char *write_inline(const struct page_list *index, const struct link *model,
                                const struct page *page)
{
    struct arena *arena = index->arena;
    struct link alike =
        model ? link_with_fragment(arena, model, NULL) : (struct link){.target = "page.md"};

    alike.form = LINK_INLINE;

    const char *target = address_for(arena, index->snapshot, index->page, &alike, page->path);

    if (!target)
        return NULL;
    return text_format(arena, strchr(target, ' ') ? "[%s](<%s>)" : "[%s](%s)",
                       escape_label(arena, visible_title(arena, page)), target);
}

const char *page_list_link(const struct page_list *index, const struct link *model,
                           const struct page *page)
{
    const char *text = model && model->form == LINK_WIKI ? write_wikilink(index, model, page)
                                                         : write_inline(index, model, page);

    if (!text)
        return NULL;

    /* Whatever else a title or a name holds, the entry must read as this one link. */
    AUTO_ARENA struct arena *scratch = arena_new();
    const struct page *alone = page_parse(scratch, index->page->path, str_of(text));

    if (alone->links.count != 1 || alone->links.items[0].unrendered)
        return NULL;

    struct target target = snapshot_resolve(scratch, index->snapshot, alone, alone->links.items);

    return target.page == page ? text : NULL;
}
