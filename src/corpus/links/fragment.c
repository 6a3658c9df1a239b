/* Resolves the part of a link after "#". */
#include "corpus/links/resolver.h"

#include <strings.h>

static bool is_built_in_anchor(const char *fragment)
{
    size_t digits = fragment[0] == 'L' ? strspn(fragment + 1, "0123456789") : 0;

    return (digits && strchr("-C", fragment[1 + digits])) || strcasecmp(fragment, "top") == 0 ||
           strcasecmp(fragment, "readme") == 0 || text_starts(fragment, ":~:") ||
           text_starts(fragment, "fn:") || text_starts(fragment, "fnref:");
}

/* GitHub numbers a repeated heading with a hyphen, so "_1" was written for a generator. */
static bool has_repeat_number(const char *fragment)
{
    const char *mark = strrchr(fragment, '_');

    return mark && mark[1] && !mark[1 + strspn(mark + 1, "0123456789")];
}

static bool is_filled_by_layout(const struct page *page)
{
    return !page->headings.count &&
           (page_field(page, "layout") || page_field(page, "type") || page_field(page, "template"));
}

static enum link_doubt anchor_doubt(const struct query *query, const struct page *page,
                                    const struct anchors *anchors, const char *fragment)
{
    const struct profile *profile = query->snapshot->profile;

    if (page && profile->rendered && (page->includes || is_filled_by_layout(page)))
        return DOUBT_INCLUDED;
    if (page && profile->may_gain_anchor && profile->may_gain_anchor(page, fragment))
        return DOUBT_INCLUDED;
    if (profile->slugs && anchors_have(query->arena, anchors, fragment, ANCHOR_GITHUB))
        return DOUBT_GITHUB_SLUG;
    if (!profile->rendered && has_repeat_number(fragment) &&
        anchors_have(query->arena, anchors, fragment, ANCHOR_MKDOCS))
        return DOUBT_SITE_SLUG;
    return DOUBT_NONE;
}

static const struct anchors *anchors_at(const struct query *query, struct place place,
                                        enum anchor_depth depth)
{
    const struct snapshot *snapshot = query->snapshot;
    bool stranger = place.page == query->from && snapshot_page(snapshot, place.path) != place.page;

    return stranger ? anchors_of(query->arena, &snapshot->site, place.page, depth)
                    : lookup_anchors(snapshot, place, depth);
}

void check_fragment(const struct query *query, const struct link *link, struct place place,
                    struct target *target)
{
    const struct snapshot *snapshot = query->snapshot;
    const struct anchors *anchors = anchors_at(query, place, ANCHORS_USUAL);
    unsigned kinds = ANCHOR_EXPLICIT | (snapshot->profile->slugs ? ANCHOR_SITE : ANCHOR_GITHUB);
    const char *fragment = target->fragment;

    if (link->form == LINK_WIKI || snapshot->profile->links_by_name)
        kinds |= ANCHOR_GITHUB | ANCHOR_TEXT;
    if (!anchors || is_built_in_anchor(fragment) ||
        anchors_have(query->arena, anchors, fragment, kinds))
        return;
    anchors = anchors_at(query, place, ANCHORS_ALL);
    if (!anchors || anchors_have(query->arena, anchors, fragment, kinds))
        return;

    /* Obsidian's heading#subheading, and the prefix that GitHub gives every id. */
    const char *last = kinds & ANCHOR_TEXT ? strrchr(fragment, '#') : NULL;

    if (text_starts(fragment, "user-content-"))
        last = fragment + strlen("user-content");
    if (last && anchors_have(query->arena, anchors, last + 1, kinds))
        return;
    target->state = TARGET_NO_ANCHOR;
    target->doubt = anchor_doubt(query, place.page, anchors, fragment);
}
