/* Lists pages in the index: beside their neighbours where it is clear which list those are in,
 * else under a heading at the end. A page that does more than list pages is left alone. */
#include "base/path.h"
#include "fix/page_list.h"

/* The last item of the one list that holds the pages of `folder` (of any folder, for NULL). */
static const struct list_item *last_of_list(const struct page_list *index, const char *folder)
{
    const struct list_item *last = NULL;

    EACH (item, &index->items) {
        const char *inside = folder ? path_inside(folder, item->to) : "";

        if (item->among_others || !inside || strchr(inside, '/'))
            continue;
        if (last && last->list != item->list)
            return NULL;
        last = item;
    }
    return last;
}

/* True when every listed page lies in one subfolder, so that the list is about that folder. */
static bool lists_one_folder(const struct page_list *index)
{
    const char *folder = path_folder(index->arena, index->items.items[0].to);

    EACH (item, &index->items)
        if (!item->among_others && !text_equal(path_folder(index->arena, item->to), folder))
            return false;
    return !text_equal(folder, path_folder(index->arena, index->page->path));
}

/* The item to put the page after, or NULL. */
static const struct list_item *find_neighbour(const struct page_list *index, const char *path)
{
    const char *folder = path_folder(index->arena, path);
    const struct list_item *item = *folder ? last_of_list(index, folder) : NULL;

    if (!item && index->items.count && !lists_one_folder(index))
        item = last_of_list(index, NULL);
    for (size_t i = index->items.count; !item && i > 0; i--)
        if (index->items.items[i - 1].among_others)
            item = &index->items.items[i - 1];
    return item;
}

/* Where the text ends: link definitions after it stay last. */
static size_t text_end(const struct page_list *index)
{
    for (int line = (int)index->lines.count; line > 0; line--) {
        struct str text = str_trim(page_list_line(index, line));
        bool definition = str_starts(text, "[") && str_find(text, str_of("]: "));

        if ((text.len && !definition) || line < index->page->body_line)
            return line_span(index->lines, line).end;
    }
    return index->page->body_start;
}

/* The text to insert at an offset. Entries that share one are joined, to keep their order. */
struct insertion {
    size_t at;
    bool section; /* it opens with the heading */
    struct buf text;
};

struct insertions {
    VEC(struct insertion);
};

static struct buf *insertion_at(const struct page_list *index, struct insertions *insertions,
                                size_t at, bool section)
{
    const char *end = page_line_end(index->page);
    struct buf text = {.arena = index->arena};

    EACH (insertion, insertions)
        if (insertion->at == at && insertion->section == section)
            return &insertion->text;
    if (section)
        buf_format(&text, "%s## " OTHER_PAGES "%s%s", end, end, end);
    PUSH(index->arena, insertions, (struct insertion){at, section, text});
    return &insertions->items[insertions->count - 1].text;
}

static int compare_insertions(const void *a, const void *b)
{
    const struct insertion *one = a;
    const struct insertion *other = b;

    return one->at != other->at ? (one->at > other->at) - (one->at < other->at)
                                : one->section - other->section;
}

static struct str insert_all(const struct page_list *index, struct insertions *insertions)
{
    struct str bytes = index->page->bytes;
    struct buf out = {.arena = index->arena};
    size_t done = 0;

    SORT(insertions, compare_insertions);
    EACH (insertion, insertions) {
        buf_add(&out, str_slice(bytes, done, insertion->at));
        if (out.len && out.ptr[out.len - 1] != '\n')
            buf_text(&out, page_line_end(index->page));
        buf_add(&out, buf_str(&insertion->text));
        done = insertion->at;
        /* A definition straight after a list item would be read as part of it. */
        if (insertion->section && bytes.ptr[done] == '[')
            buf_text(&out, page_line_end(index->page));
    }
    buf_add(&out, str_slice(bytes, done, bytes.len));
    return buf_str(&out);
}

static void list_pages(struct fix_context *context, const struct snapshot *snapshot,
                       const struct strings *paths)
{
    struct arena *arena = context->draft->arena;
    struct page_list index = page_list_read(arena, snapshot);
    struct insertions insertions = {0};
    size_t notes_before = context->notes.count;

    /* A schema makes the index the list of pages, whatever it holds so far. */
    if (!index.plain && text_equal(snapshot_schema(snapshot), "none"))
        return;
    EACH (path, paths) {
        const struct list_item *neighbour = find_neighbour(&index, *path);
        const struct list_item *model =
            neighbour || !index.items.count ? neighbour : index.items.items;
        const char *link = page_list_link(&index, model ? model->link : index.first_link,
                                          snapshot_page(snapshot, *path));
        struct str bullet = model ? model->bullet : str_of("- ");

        if (!link)
            continue;
        if (!neighbour)
            bullet = str_slice(bullet, strspn(bullet.ptr, " \t"), bullet.len);
        buf_format(insertion_at(&index, &insertions, neighbour ? neighbour->end : text_end(&index),
                                !neighbour),
                   "%.*s%s%s", STR_ARG(bullet), link, page_line_end(index.page));
        PUSH(arena, &context->listed, *path);
        fix_note(context, "%s: now listed in %s", *path, index.page->path);
    }

    /* An index that ends inside a code fence or a comment would swallow the entries. */
    struct str bytes = insert_all(&index, &insertions);
    size_t added = context->notes.count - notes_before;

    if (page_parse(arena, index.page->path, bytes)->links.count ==
            index.page->links.count + added &&
        added) {
        draft_write(context->draft, index.page->path, bytes);
        return;
    }
    context->notes.count = notes_before;
    context->listed.count = 0;
}

static void mark_reached(const struct snapshot *snapshot, const char *start, struct map *reached)
{
    struct strings pending = {0};

    PUSH(reached->arena, &pending, start);
    while (pending.count) {
        const struct node *node = snapshot_node(snapshot, pending.items[--pending.count]);

        if (node->reachable || !map_add(reached, str_of(node->page->path)))
            continue;
        for (size_t i = 0; i < node->page->links.count; i++)
            if (node->targets[i].page)
                PUSH(reached->arena, &pending, node->targets[i].page->path);
    }
}

/* True when the page's frontmatter hides it, so that it must not be added to the index. */
static bool is_unlisted(const struct page *page)
{
    static const char *const keys[] = {"draft", "unlisted", "hidden", "private"};
    bool value = false;

    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (yaml_bool(yaml_get(page->frontmatter, keys[i]), &value) && value)
            return true;
    return yaml_bool(yaml_get(page->frontmatter, "publish"), &value) && !value;
}

/* A site's visitors would see the entries, and one in a book's table of contents would publish a
 * chapter that was left out. */
static bool is_shown_to_visitors(const struct snapshot *snapshot)
{
    return site_publishes(&snapshot->site, snapshot->entry->path) ||
           text_equal(path_name(snapshot->entry->path), "SUMMARY.md");
}

static bool may_list(const struct fix_context *context, const struct page *page)
{
    bool refused = context->unlistable && strings_has(context->unlistable, page->path);

    return !refused && !is_unlisted(page) && !fix_off_limits(context, page->path);
}

/* Lists as few of the pages as will make all of them reachable. */
static void list_unreachable(struct fix_context *context, const struct strings *paths)
{
    struct arena *arena = context->draft->arena;
    const struct snapshot *snapshot = paths->count ? draft_snapshot(context->draft) : NULL;
    struct map reached = {.arena = arena};
    struct strings chosen = {0};

    if (!snapshot || !snapshot->entry || is_shown_to_visitors(snapshot) ||
        !fix_may_edit(context, snapshot->entry))
        return;
    /* What the first pass leaves are pages that link only to each other. */
    for (int pass = 0; pass < 2; pass++) {
        EACH (path, paths) {
            const struct node *node = snapshot_node(snapshot, *path);

            if (!node || node->reachable || (pass == 0 && node->inbound) ||
                map_has(&reached, str_of(*path)) || !may_list(context, node->page))
                continue;
            PUSH(arena, &chosen, *path);
            mark_reached(snapshot, *path, &reached);
        }
    }
    strings_sort(&chosen);
    if (chosen.count)
        list_pages(context, snapshot, &chosen);
}

void fix_orphans(struct fix_context *context)
{
    struct strings paths = fix_pages_with(context, "page.orphan");

    list_unreachable(context, &paths);
}

void fix_list_new_pages(struct fix_context *context)
{
    const struct draft *draft = context->draft;
    struct strings paths = {0};

    EACH (edit, &draft->edits)
        if (!edit->deleted && path_is_page(edit->path) && !snapshot_page(draft->base, edit->path))
            PUSH(draft->arena, &paths, edit->path);
    list_unreachable(context, &paths);
}

struct strings fix_entries_behind(const struct fix_context *context, const struct finding *finding)
{
    const struct snapshot *snapshot = context->listed.count ? draft_snapshot(context->draft) : NULL;
    struct strings paths = {0};

    if (!snapshot || !text_equal(finding->path, snapshot->entry->path))
        return paths;

    const struct node *index = snapshot_node(snapshot, finding->path);

    for (size_t i = 0; i < index->page->links.count; i++) {
        const char *path = index->targets[i].path;

        if (index->page->links.items[i].line == finding->line &&
            strings_has(&context->listed, path))
            PUSH(context->draft->arena, &paths, path);
    }
    return paths.count ? paths : context->listed;
}
