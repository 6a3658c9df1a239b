/* Links: every file and anchor that a page or the site's navigation names must exist. */
#include "validators/checks.h"

#include "base/path.h"
#include "base/unicode.h"
#include "corpus/links/address.h"
#include "corpus/links/ignored.h"
#include "corpus/page/syntax.h"
#include "validators/validate.h"

/* Guessing what a link meant compares it with every heading, so it has bounds. */
enum {
    MOST_HEADINGS = 200,
    MOST_GUESSES = 50, /* for one page */
};

static bool is_allowed_dead(struct arena *arena, const struct snapshot *snapshot,
                            const struct page *page, const struct link *link)
{
    if (snapshot->policy.allow_dead.count == 0)
        return false;

    const char *named = address_of(arena, link).path;
    const char *path = path_clean(arena, path_join(arena, path_folder(arena, page->path), named));

    EACH (pattern, &snapshot->policy.allow_dead) {
        if (text_equal(*pattern, link->target) || glob_match(*pattern, link->target) ||
            (*named && (glob_covers(*pattern, named) || glob_covers(*pattern, path))))
            return true;
    }
    return false;
}

static const char *better_target(struct arena *arena, const struct snapshot *snapshot,
                                 const struct page *page, const struct link *link)
{
    const char *named = path_clean(arena, address_of(arena, link).path);
    const char *namesake = snapshot_namesake(arena, snapshot, named);

    return namesake && !text_equal(namesake, page->path)
               ? address_for(arena, snapshot, page, link, namesake)
               : NULL;
}

static const char *better_anchor(struct arena *arena, const struct snapshot *snapshot,
                                 const struct link *link, const struct target *target)
{
    const struct page *page = target->page;

    if (!page || page->headings.count > MOST_HEADINGS)
        return NULL;

    struct strings names = snapshot_slugs(arena, snapshot, page);

    for (size_t i = 0; link->form == LINK_WIKI && i < names.count; i++)
        names.items[i] = page->headings.items[i].text;

    const char *nearest = nearest_word(target->fragment, &names);

    return nearest ? text_format(arena, "#%s", nearest) : NULL;
}

static void suggest(struct arena *arena, const struct snapshot *snapshot, const struct node *node,
                    size_t index, struct finding *finding)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const struct link *link = &node->page->links.items[index];
    const struct target *target = &node->targets[index];
    const char *better = target->state == TARGET_NO_FILE
                             ? better_target(scratch, snapshot, node->page, link)
                             : better_anchor(scratch, snapshot, link, target);

    if (better)
        finding_suggest(arena, finding, better);
}

static const char *usual_fix(const struct target *target)
{
    if (target->doubt == DOUBT_UNSERVED)
        return "have the site build that page, or link to an address that it serves";
    return target->state == TARGET_NO_FILE
               ? "create it, correct or remove the link, or list it under `allow_dead` in " CONFIG_FILE
               : "link to a heading that the page has, or drop the part from '#' on";
}

static const char *message_for(struct arena *arena, const struct page *page,
                               const struct link *link, const struct target *target)
{
    static const char *const doubts[] = {
        [DOUBT_NONE] = "",
        [DOUBT_ELSEWHERE] = " among the files here",
        [DOUBT_INCLUDED] = ", unless included text brings it",
        [DOUBT_GITHUB_SLUG] = " on the built site, though it has on GitHub",
        [DOUBT_SITE_SLUG] = " on GitHub, though a generated site may have",
        [DOUBT_UNMODELLED] = " by the rules that groom knows, but the site may have others",
        [DOUBT_PUNCTUATION] = ", unless the site treats punctuation in another way",
        [DOUBT_UNSERVED] = " at that address on the built site, though its file does",
        [DOUBT_BUILT_NAME] = ", unless the build finds that name in code or in another project",
    };
    const char *doubt = doubts[target->doubt];

    if (target->why)
        return text_format(arena, "'%s' exists, but %s", target->path, target->why);
    if (target->state == TARGET_NO_FILE && link->form == LINK_WIKI &&
        may_be_no_link(page->bytes, link))
        return text_format(arena, "'%s' does not exist, if that is meant as a link", link->target);
    if (target->state == TARGET_NO_FILE)
        return text_format(arena, "'%s' does not exist%s", address_of(arena, link).path, doubt);

    const char *where =
        target->page == page ? "this page" : text_format(arena, "'%s'", target->path);

    return text_format(arena, "%s has no %s '#%s'%s", where,
                       target->fragment[0] == '^' ? "block" : "heading", target->fragment, doubt);
}

/* Raw sources, agent instructions and templates are full of links that are not meant to work, and
 * a log names pages as they were called then. A site publishes its templates and logs like any
 * other page. */
bool link_is_excused(const struct snapshot *snapshot, const char *path, const struct link *link)
{
    if (link->unrendered)
        return true;
    if (policy_includes(&snapshot->policy, path))
        return false;
    if (snapshot->profile->rendered)
        return path_is_auxiliary(path) && policy_read_only(&snapshot->policy, path);
    return path_is_auxiliary(path) || policy_append_only(&snapshot->policy, path);
}

/* Counts lines from where it last stopped, since definitions mostly come in order. */
struct line_counter {
    size_t offset;
    int lines;
};

static int line_at(struct line_counter *counter, struct str bytes, size_t offset)
{
    if (offset >= counter->offset)
        counter->lines += (int)str_count(str_slice(bytes, counter->offset, offset), '\n');
    else
        counter->lines -= (int)str_count(str_slice(bytes, offset, counter->offset), '\n');
    counter->offset = offset;
    return counter->lines + 1;
}

void check_links(const struct snapshot *snapshot, const struct node *node, struct findings *out)
{
    struct arena *arena = out->arena;
    const struct page *page = node->page;
    struct map definitions = {.arena = arena};
    struct line_counter counter = {0};
    size_t reported = 0;

    for (size_t i = 0; i < page->links.count; i++) {
        const struct link *link = &page->links.items[i];
        const struct target *target = &node->targets[i];
        struct finding finding = {.path = page->path, .line = link->line, .subject = link->target};

        if (link->include || target->state == TARGET_LIVE || target->state == TARGET_EXTERNAL ||
            is_allowed_dead(arena, snapshot, page, link))
            continue;
        if (link->form == LINK_REFERENCE || (link->form == LINK_HUGO && link->span.start)) {
            if (!map_add(&definitions, (struct str){(const char *)&link->span, sizeof link->span}))
                continue;
            finding.line = line_at(&counter, page->bytes, link->span.start);
        }
        finding.link = link;
        finding.target = target;
        finding.doubted = target->doubt != DOUBT_NONE;
        if (target->doubt || link_is_excused(snapshot, page->path, link))
            finding.severity = SEVERITY_WARNING;
        finding.rule = target->state == TARGET_NO_FILE ? "link.dead" : "link.anchor";
        finding.message = message_for(arena, page, link, target);
        finding.fix = usual_fix(target);
        if (reported++ < MOST_GUESSES)
            suggest(arena, snapshot, node, i, &finding);
        findings_add(out, finding);
    }
}

void check_navigation(const struct snapshot *snapshot, struct findings *out)
{
    const struct yaml_problem *problem = &snapshot->site.problem;

    if (problem->message)
        findings_add(out, (struct finding){
                              .rule = "site.invalid",
                              .path = snapshot->site.marker,
                              .line = problem->line,
                              .message = text_format(
                                  out->arena, "not valid %s: %s",
                                  text_ends(snapshot->site.marker, ".toml") ? "TOML" : "YAML",
                                  problem->message),
                              .fix = "correct it; until then its navigation is not checked",
                          });
    EACH (entry, &snapshot->site.navigation) {
        if (path_inside("..", entry->path) || snapshot_kind(snapshot, entry->path) != FILE_ABSENT ||
            globs_cover(&snapshot->policy.allow_dead, entry->path) ||
            ignored_covers(snapshot->ignored, entry->path, false))
            continue;
        findings_add(out,
                     (struct finding){
                         .rule = "link.dead",
                         .path = snapshot->site.marker,
                         .severity = entry->doubted ? SEVERITY_WARNING : SEVERITY_ERROR,
                         .doubted = entry->doubted,
                         .line = entry->line,
                         .subject = entry->written,
                         .message = text_format(out->arena, "'%s' does not exist", entry->written),
                         .fix = "restore the page, or correct its entry under `nav`",
                     });
    }
}
