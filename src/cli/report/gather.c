#include "cli/report/report.h"

#include "base/path.h"
#include "base/unicode.h"
#include "cli/report/run_history.h"

#include <math.h>
#include <strings.h>

enum {
    MAX_TITLE_BYTES = 200,
    MAX_TASKS = 2000,
};

/* The places in the snapshot of the other pages that this one links to, each once. `linker` has,
 * for each page, the last one that was seen to link to it. */
static json_t *describe_links(const struct snapshot *snapshot, const struct node *node,
                              const struct node **linker)
{
    json_t *links = json_array();

    for (size_t i = 0; i < node->page->links.count; i++) {
        const struct page *page = node->targets[i].page;
        const struct node *target = page ? snapshot_node(snapshot, page->path) : NULL;
        if (!target || target == node)
            continue;

        ptrdiff_t place = target - snapshot->nodes.items;
        if (linker[place] != node)
            json_array_append_new(links, json_integer(place));
        linker[place] = node;
    }
    return links;
}

static json_t *describe_pages(struct arena *arena, const struct overview *overview)
{
    const struct snapshot *snapshot = overview->input.snapshot;
    const struct node **linker = NEW_ARRAY(arena, const struct node *, snapshot->nodes.count);
    json_t *pages = json_array();

    for (size_t i = 0; i < snapshot->nodes.count; i++) {
        const struct node *node = &snapshot->nodes.items[i];
        const struct page_health *health = &overview->pages[i];
        const char *title = text_excerpt(arena, str_of(node->page->title), MAX_TITLE_BYTES);

        json_array_append_new(
            pages,
            json_pack("{so so so sf sI sI so* so* so*}", "path", json_text(node->page->path),
                      "title", json_text(title), "links", describe_links(snapshot, node, linker),
                      "reads", round(health->reads * 4) / 4, "checked", (json_int_t)health->checked,
                      "findings", (json_int_t)health->findings, "old",
                      health->old ? json_true() : NULL, "stale",
                      health->stale ? json_text(health->stale) : NULL, "flagged",
                      health->flagged ? json_text(health->flagged) : NULL));
    }
    return pages;
}

/* An entry page that is only called "Index" does not name the wiki. */
static const char *title_of(const struct wiki *wiki, const struct snapshot *snapshot)
{
    const struct page *entry = snapshot->entry;

    if (snapshot->policy.title)
        return snapshot->policy.title;
    if (entry && strncasecmp(entry->title, path_name(entry->path), strlen(entry->title)) != 0)
        return entry->title;
    return path_name(wiki->repo_root ? wiki->repo_root : wiki->root);
}

bool report_gather(struct arena *arena, const struct wiki *wiki, const struct settings *settings,
                   json_t **out, struct error *err)
{
    struct overview overview;

    if (!overview_build(arena, wiki, settings, false, &overview, err))
        return false;
    *out = json_keep(arena,
                     json_pack("{si ss sI so so sb so so so}", "version", 1, "groom", GROOM_VERSION,
                               "time", (json_int_t)time_now(), "title",
                               json_text(title_of(wiki, overview.input.snapshot)), "commit",
                               json_text(overview.input.commit), "reads_counted",
                               overview.reads_counted, "pages", describe_pages(arena, &overview),
                               "agenda", agenda_to_json(&overview.tasks, MAX_TASKS), "notes",
                               json_strings(&overview.notes)));
    return report_add_runs(arena, &overview.input, *out, err);
}
