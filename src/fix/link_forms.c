#include "fix/link_forms.h"

#include "base/path.h"
#include "corpus/address.h"
#include "fix/names.h"
#include "validators/validate.h"

enum {
    MANY = 10,
    MANY_WHEN_NONE_WORKS = 5,
    FAILURES_FOR_EACH_THAT_WORKS = 9,
};

static const char wikilinks[] = "wikilinks";
static const char paths[] = "relative links to files";

struct sorter {
    struct arena *arena;
    const struct snapshot *snapshot;
    struct map names;    /* name_key() of each file's name; filled on first use */
    struct map headings; /* a page's path -> struct map * of name_key() of its headings */
    struct map groups;
    struct link_form_failures all;
};

const char *link_form_name(struct arena *arena, const struct link *link)
{
    const char *path = address_of(arena, link).path;

    if (link->form == LINK_WIKI)
        return wikilinks;
    if (path[0] == '/')
        return address_is_url(path) ? "URLs from the site's root" : "paths from the site's root";
    if (text_ends(path, ".html"))
        return "links that end in '.html'";
    return address_is_url(path) ? "links without '.md'" : paths;
}

static const char *anchor_form_name(const struct link *link)
{
    return link->form == LINK_WIKI ? "wikilinks to headings" : "links to headings";
}

static struct str file_key(struct arena *arena, const char *path)
{
    path = path_clean(arena, path);
    if (path_is_folder_page(path))
        path = path_folder(arena, path);
    return str_of(name_key(arena, path_stem(arena, path)));
}

static bool has_like_file(struct sorter *sorter, const struct link *link)
{
    struct arena *arena = sorter->arena;

    if (!sorter->names.count) {
        EACH (file, &sorter->snapshot->files)
            map_add(&sorter->names, file_key(arena, file->path));
    }
    return map_has(&sorter->names, file_key(arena, address_of(arena, link).path));
}

static bool has_like_heading(struct sorter *sorter, const struct target *target)
{
    struct arena *arena = sorter->arena;

    if (!target->page)
        return false;

    struct map *keys = map_get(&sorter->headings, str_of(target->path));

    if (!keys) {
        keys = NEW(arena, struct map);
        keys->arena = arena;
        EACH (heading, &target->page->headings)
            map_add(keys, str_of(name_key(arena, heading->text)));
        map_put(&sorter->headings, str_of(target->path), keys);
    }
    return map_has(keys, str_of(name_key(arena, target->fragment)));
}

/* Every tool reads a relative path alike, and a vault's links often name notes not yet written. */
static bool fails_in_every_tool(const struct sorter *sorter, const char *form)
{
    return form == paths || (form == wikilinks && sorter->snapshot->site.marker);
}

static void sort_finding(struct sorter *sorter, struct finding *finding)
{
    struct arena *arena = sorter->arena;
    bool no_file = finding->target->state == TARGET_NO_FILE;
    const char *form =
        no_file ? link_form_name(arena, finding->link) : anchor_form_name(finding->link);
    bool near_miss =
        no_file ? has_like_file(sorter, finding->link) : has_like_heading(sorter, finding->target);

    if (!near_miss && fails_in_every_tool(sorter, form))
        return;

    void **slot = map_slot(&sorter->groups, str_of(text_format(arena, "%d%s", near_miss, form)));

    if (!*slot) {
        struct link_form_failure *group = NEW(arena, struct link_form_failure);

        *group = (struct link_form_failure){form, near_miss};
        *slot = group;
        PUSH(arena, &sorter->all, group);
    }
    PUSH(arena, &((struct link_form_failure *)*slot)->findings, finding);
}

/* Stops when there are enough to settle the matter. */
static size_t count_working(const struct snapshot *snapshot, const struct link_form_failure *group)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    size_t count = 0;

    EACH (node, &snapshot->nodes) {
        for (size_t i = 0; i < node->page->links.count && count < group->findings.count; i++) {
            const struct link *link = &node->page->links.items[i];
            const struct target *target = &node->targets[i];

            if (target->state != TARGET_LIVE)
                continue;
            count += target->fragment && text_equal(anchor_form_name(link), group->form);
            count += text_equal(link_form_name(scratch, link), group->form);
        }
    }
    return count;
}

bool link_form_is_suspect(const struct link_form_failure *failure)
{
    size_t count = failure->findings.count;

    if (failure->near_miss)
        return count >= (failure->working ? MANY : MANY_WHEN_NONE_WORKS);
    return count >= MANY && count >= FAILURES_FOR_EACH_THAT_WORKS * failure->working;
}

struct link_form_failures link_forms_failing(struct arena *arena, const struct snapshot *snapshot,
                                             const struct findings *findings)
{
    struct sorter sorter = {arena, snapshot, {arena}, {arena}, {arena}};
    struct link_form_failures suspect = {0};

    EACH (finding, findings) {
        if (finding->link && !link_is_excused(snapshot, finding->path, finding->link))
            sort_finding(&sorter, finding);
    }
    EACH (group, &sorter.all) {
        if (!link_form_is_suspect(*group))
            continue;
        (*group)->working = count_working(snapshot, *group);
        if (link_form_is_suspect(*group))
            PUSH(arena, &suspect, *group);
    }
    return suspect;
}
