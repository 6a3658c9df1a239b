#include "fix/link_forms.h"

#include "base/path.h"
#include "corpus/links/address.h"
#include "corpus/text/name_match.h"
#include "validators/validate.h"

enum {
    MANY = 8,
    MANY_WITH_NOTHING_ALIKE = 20,
    FAILURES_FOR_EACH_THAT_WORKS = 9,
};

static const char wikilinks[] = "wikilinks";
static const char paths[] = "relative links to files";

/* How a link misses. */
enum way {
    NOTHING_ALIKE,
    OTHER_FOLDER,
    OTHER_SPELLING,
};

struct sorter {
    struct arena *arena;
    const struct snapshot *snapshot;
    struct map names;    /* of the files; filled on first use */
    struct map keys;     /* name_key() of those */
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

static const char *name_of(struct arena *arena, const char *path)
{
    path = path_clean(arena, path);
    return path_stem(arena, path_is_folder_page(path) ? path_folder(arena, path) : path);
}

static enum way way_of_path(struct sorter *sorter, const struct link *link)
{
    struct arena *arena = sorter->arena;
    const char *written = name_of(arena, address_of(arena, link).path);

    if (!sorter->names.count) {
        EACH (file, &sorter->snapshot->files) {
            const char *name = name_of(arena, file->path);

            map_add(&sorter->names, str_of(name));
            map_add(&sorter->keys, str_of(name_key(arena, name)));
        }
    }
    if (map_has(&sorter->names, str_of(written)))
        return OTHER_FOLDER;
    return map_has(&sorter->keys, str_of(name_key(arena, written))) ? OTHER_SPELLING
                                                                    : NOTHING_ALIKE;
}

static enum way way_of_anchor(struct sorter *sorter, const struct target *target)
{
    struct arena *arena = sorter->arena;

    if (!target->page)
        return NOTHING_ALIKE;

    struct map *keys = map_get(&sorter->headings, str_of(target->path));

    if (!keys) {
        keys = NEW(arena, struct map);
        keys->arena = arena;
        EACH (heading, &target->page->headings)
            map_add(keys, str_of(name_key(arena, heading->text)));
        map_put(&sorter->headings, str_of(target->path), keys);
    }
    return map_has(keys, str_of(name_key(arena, target->fragment))) ? OTHER_SPELLING
                                                                    : NOTHING_ALIKE;
}

/* True for the link forms whose dead links cannot be blamed on an unknown tool. Every tool reads a
 * relative path alike, and in a known vault a dead wikilink is a note not yet written. */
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
    enum way way =
        no_file ? way_of_path(sorter, finding->link) : way_of_anchor(sorter, finding->target);
    bool near_miss = way != NOTHING_ALIKE;

    if (!near_miss && fails_in_every_tool(sorter, form))
        return;

    const char *key =
        text_format(arena, "%d %d %d %s", way, finding->link->form, finding->link->embed, form);
    void **slot = map_slot(&sorter->groups, str_of(key));

    if (!*slot) {
        struct link_form_failure *group = NEW(arena, struct link_form_failure);

        *group = (struct link_form_failure){form, near_miss, !no_file};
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

static bool is_suspect(const struct link_form_failure *failure)
{
    size_t count = failure->findings.count;

    if (failure->near_miss)
        return count >= MANY;
    return count >= MANY_WITH_NOTHING_ALIKE &&
           count >= FAILURES_FOR_EACH_THAT_WORKS * failure->working;
}

struct link_form_failures link_forms_failing(struct arena *arena, const struct snapshot *snapshot,
                                             const struct findings *findings)
{
    struct sorter sorter = {arena, snapshot, {arena}, {arena}, {arena}, {arena}};
    struct link_form_failures groups = {0};
    struct map suspect_forms = {arena};

    EACH (finding, findings) {
        if (finding->link && !link_is_excused(snapshot, finding->path, finding->link))
            sort_finding(&sorter, finding);
    }
    EACH (group, &sorter.all) {
        if (is_suspect(*group) && !(*group)->near_miss)
            (*group)->working = count_working(snapshot, *group);
        if (is_suspect(*group))
            map_add(&suspect_forms, str_of((*group)->form));
    }
    EACH (group, &sorter.all) {
        if (map_has(&suspect_forms, str_of((*group)->form)))
            PUSH(arena, &groups, *group);
    }
    return groups;
}

static void add_findings(struct arena *arena, struct link_form_failure *to,
                         const struct link_form_failure *from)
{
    EACH (finding, &from->findings)
        PUSH(arena, &to->findings, *finding);
}

struct link_form_failures link_forms_doubted(struct arena *arena,
                                             const struct link_form_failures *groups)
{
    struct link_form_failures doubted = {0};
    struct map by_form = {arena};

    EACH (group, groups) {
        if (!is_suspect(*group))
            continue;

        struct link_form_failure *whole = map_get(&by_form, str_of((*group)->form));

        if (!whole) {
            whole = NEW(arena, struct link_form_failure);
            whole->form = (*group)->form;
            map_put(&by_form, str_of(whole->form), whole);
            PUSH(arena, &doubted, whole);
        }
        add_findings(arena, whole, *group);
    }
    EACH (group, groups) {
        struct link_form_failure *whole = map_get(&by_form, str_of((*group)->form));

        if (whole && !is_suspect(*group) && !(*group)->of_anchors)
            add_findings(arena, whole, *group);
    }
    return doubted;
}
