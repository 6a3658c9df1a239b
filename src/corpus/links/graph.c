#include "corpus/links/graph.h"

#include "base/parallel.h"
#include "base/path.h"
#include "corpus/links/include_paths.h"
#include "corpus/links/lookup.h"
#include "corpus/links/pasted.h"

#include <strings.h>

enum {
    MOST_STRAYS = 20, /* that an entry page may leave out, if it reaches under half of the wiki */
};

struct queue {
    VEC(const struct node *);
};

struct graph {
    struct arena *arena;
    struct snapshot *snapshot;
    struct queue reached;
};

static void resolve_node(struct arena *arena, size_t index, void *context)
{
    const struct snapshot *snapshot = context;
    struct node *node = &snapshot->nodes.items[index];
    const struct page *page = node->page;
    struct target *targets = NEW_ARRAY(arena, struct target, page->links.count);

    for (size_t i = 0; i < page->links.count; i++) {
        AUTO_ARENA struct arena *scratch = arena_new();
        struct target *target = &targets[i];

        *target = snapshot_resolve(scratch, snapshot, page, &page->links.items[i]);
        target->path = target->page ? target->page->path : text_copy(arena, target->path);
        target->fragment = text_copy(arena, target->fragment);
    }
    node->targets = targets;
}

static struct node *node_of(const struct snapshot *snapshot, const struct page *page)
{
    return page ? (struct node *)snapshot_node(snapshot, page->path) : NULL;
}

static void count_inbound(struct arena *arena, const struct snapshot *snapshot)
{
    const struct node **last_source = NEW_ARRAY(arena, const struct node *, snapshot->nodes.count);

    EACH (node, &snapshot->nodes) {
        for (size_t i = 0; i < node->page->links.count; i++) {
            struct node *other = node_of(snapshot, node->targets[i].page);

            if (!other || other == node || last_source[other - snapshot->nodes.items] == node)
                continue;
            last_source[other - snapshot->nodes.items] = node;
            other->inbound++;
        }
    }
}

static void reach(struct graph *graph, const struct page *page)
{
    struct node *node = node_of(graph->snapshot, page);

    if (node && !node->reachable) {
        node->reachable = true;
        PUSH(graph->arena, &graph->reached, node);
    }
}

/* What patterns list, and what the links of included files from outside the wiki lead to. */
static void reach_through_includes(struct graph *graph, const struct page *page)
{
    const struct snapshot *snapshot = graph->snapshot;
    struct pastes texts = pasted_texts(snapshot, page->path);

    EACH (link, &page->links) {
        struct strings paths = include_is_pattern(link)
                                   ? include_matches(graph->arena, snapshot, page, link)
                                   : (struct strings){0};

        EACH (path, &paths)
            reach(graph, snapshot_page(snapshot, *path));
    }
    EACH (paste, &texts) {
        if (snapshot_page(snapshot, paste->text->path))
            continue;
        EACH (link, &paste->text->links)
            reach(graph, snapshot_resolve(graph->arena, snapshot, paste->text, link).page);
    }
}

/* The first candidate that exists is the entry page, but readers may start at any of them. */
static void reach_entries(struct graph *graph)
{
    struct snapshot *snapshot = graph->snapshot;
    const char *content = path_inside("..", snapshot->site.content) ? "" : snapshot->site.content;

    snapshot->entry = NULL;
    if (snapshot->policy.entry) {
        snapshot->entry = snapshot_page(snapshot, path_clean(graph->arena, snapshot->policy.entry));
        reach(graph, snapshot->entry);
        return;
    }
    EACH_NAME (name, snapshot->profile->entries) {
        const char *path = path_join(graph->arena, content, *name);
        const struct page *page = snapshot_page(snapshot, path);

        if (!page && !snapshot->profile->strict && !snapshot->entry)
            page = lookup_any_case(graph->arena, snapshot, path).page;
        snapshot->entry = snapshot->entry ? snapshot->entry : page;
        reach(graph, page);
    }
}

/* A sidebar or a footer stands beside every page. */
static void reach_frames(struct graph *graph)
{
    static const char *const names[] = {"_Sidebar.md", "_Footer.md", "_Header.md", "_navbar.md"};

    EACH (node, &graph->snapshot->nodes) {
        for (size_t i = 0; graph->reached.count && i < COUNT_OF(names); i++)
            if (strcasecmp(path_name(node->page->path), names[i]) == 0)
                reach(graph, node->page);
    }
}

static bool runs_queries(const struct page *page)
{
    return strstr(page->bytes.ptr, "```dataview") || strstr(page->bytes.ptr, "```base") ||
           strstr(page->bytes.ptr, ".base]]") || strstr(page->bytes.ptr, ".base#");
}

/* True when the entry page is expected to list every page. An index.md is, but in a vault only if a
 * log.md shows that someone maintains it. */
static bool promises_all(struct arena *arena, const struct snapshot *snapshot)
{
    const char *path = snapshot->entry->path;

    return strcasecmp(path_name(path), "index.md") == 0 &&
           (!snapshot->profile->links_by_name ||
            snapshot_page(snapshot, path_join(arena, path_folder(arena, path), "log.md")));
}

/* True when the entry page only greets the reader, who then finds pages by search, by folder or in
 * the lists that Obsidian's queries make. */
static bool is_front_page(const struct graph *graph)
{
    const struct snapshot *snapshot = graph->snapshot;
    size_t strays = 0;

    if (snapshot->policy.entry || snapshot->profile->strict || snapshot->profile->rendered)
        return false;
    if (runs_queries(snapshot->entry) ||
        (snapshot->profile->links_by_name && graph->reached.count == 1 &&
         strcasecmp(snapshot->entry->path, "README.md") == 0))
        return true;
    EACH (node, &snapshot->nodes)
        strays += !node->reachable && !path_is_auxiliary(node->page->path);
    return strays > size_max(MOST_STRAYS, graph->reached.count) &&
           !promises_all(graph->arena, snapshot);
}

static void find_reachable(struct arena *arena, struct snapshot *snapshot)
{
    struct graph graph = {arena, snapshot};

    reach_entries(&graph);
    reach_frames(&graph);
    EACH (entry, &snapshot->site.navigation)
        reach(&graph, lookup_listed(arena, snapshot, entry->path).page);
    EACH (node, &snapshot->nodes) {
        if (snapshot->profile->is_unlisted &&
            snapshot->profile->is_unlisted(arena, snapshot, node->page->path))
            reach(&graph, node->page);
    }

    for (size_t next = 0; next < graph.reached.count; next++) {
        const struct node *node = graph.reached.items[next];

        for (size_t i = 0; i < node->page->links.count; i++)
            reach(&graph, node->targets[i].page);
        reach_through_includes(&graph, node->page);
    }
    EACH (node, &snapshot->nodes)
        node->reachable |= pasted_is_included(snapshot, node->page->path) ||
                           policy_includes(&snapshot->policy, node->page->path);
    if (snapshot->site.lists_pages || graph.reached.count == 0 || is_front_page(&graph)) {
        EACH (node, &snapshot->nodes)
            node->reachable = true;
    }
}

void graph_build(struct arena *arena, struct snapshot *snapshot, const struct snapshot *earlier)
{
    snapshot->lookup = lookup_new(arena, snapshot, earlier);
    pasted_build(arena, snapshot);
    parallel_for(arena, snapshot->nodes.count, resolve_node, snapshot);
    count_inbound(arena, snapshot);
    find_reachable(arena, snapshot);
}
