/* Pages as a whole: the required ones exist, and each is within reach and of a readable length. */
#include "validators/checks.h"

#include "base/path.h"

#include <strings.h>

/* 2026-03-04.md, 2026-03.md and 2026-W10.md, which a vault opens from its calendar. */
static bool is_periodic_note(const char *path)
{
    return glob_match("[12][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9].md", path_name(path)) ||
           glob_match("[12][0-9][0-9][0-9]-[01][0-9].md", path_name(path)) ||
           glob_match("[12][0-9][0-9][0-9]-W[0-9][0-9].md", path_name(path));
}

/* Files that readers find by their name, with no link to them. `inner` is the path from the folder
 * of articles. */
static bool is_found_by_name(const struct snapshot *snapshot, const char *path, const char *inner)
{
    static const char *const stems[] = {"README.",       "LICENSE.",  "CHANGELOG.",
                                        "CONTRIBUTING.", "SECURITY.", "CODE_OF_CONDUCT.",
                                        "404.",          "_Sidebar.", "_Footer."};

    if (policy_append_only(&snapshot->policy, path) ||
        (snapshot->profile->links_by_name && is_periodic_note(path)))
        return true;
    for (size_t i = 0; !snapshot->profile->strict && i < COUNT_OF(stems); i++) {
        if (strncasecmp(inner, stems[i], strlen(stems[i])) == 0)
            return true;
    }
    /* In capitals, it tells agents how the wiki is kept. */
    return !snapshot->profile->strict && text_equal(inner, "SCHEMA.md");
}

/* A project's folder holds more than its wiki. */
static const char *folder_of_articles(struct arena *arena, const struct snapshot *snapshot)
{
    if (snapshot->entry && !snapshot->policy.entry)
        return path_folder(arena, snapshot->entry->path);
    return path_inside("..", snapshot->site.content) ? "" : snapshot->site.content;
}

static void check_reachable(const struct snapshot *snapshot, const struct node *node,
                            struct findings *out)
{
    const char *path = node->page->path;
    const struct site *site = &snapshot->site;

    if (node->reachable)
        return;

    const char *inner = path_inside(folder_of_articles(out->arena, snapshot), path);

    if (!inner || is_found_by_name(snapshot, path, inner))
        return;

    const char *start = site->navigation.count ? site->marker : snapshot->entry->path;

    findings_add(out, (struct finding){
                          .rule = "page.orphan",
                          .severity = snapshot->profile->strict ? SEVERITY_ERROR : SEVERITY_OFF,
                          .path = path,
                          .subject = path,
                          .message = text_format(out->arena, "no links lead here from '%s'", start),
                          .fix = "link to it from a related page or the index",
                      });
}

void check_page(const struct snapshot *snapshot, const struct node *node, struct findings *out)
{
    const struct page *page = node->page;
    long most_lines = snapshot->policy.long_page_lines;

    if (path_is_auxiliary(page->path))
        return;
    check_reachable(snapshot, node, out);
    if (most_lines && page->lines > most_lines && page != snapshot->entry &&
        !policy_append_only(&snapshot->policy, page->path))
        findings_add(out, (struct finding){
                              .rule = "page.long",
                              .path = page->path,
                              .message = text_format(out->arena, "%d lines is more than %ld",
                                                     page->lines, most_lines),
                              .fix = "split the page, or raise `long_page_lines` in " CONFIG_FILE,
                          });
}

static void require_page(const struct snapshot *snapshot, const char *written, struct strings *seen,
                         struct findings *out)
{
    const char *path = path_clean(out->arena, written);

    if (strings_has(seen, path) || snapshot_kind(snapshot, path) != FILE_ABSENT)
        return;
    PUSH(out->arena, seen, path);
    findings_add(
        out, (struct finding){
                 .rule = "page.missing",
                 .path = path,
                 .subject = path,
                 .message = text_format(out->arena, "the required page '%s' does not exist", path),
                 .fix = "create it, or restore it from git",
             });
}

void check_required_pages(const struct snapshot *snapshot, struct findings *out)
{
    struct strings seen = {0};

    EACH_NAME (path, snapshot->profile->required_pages)
        require_page(snapshot, *path, &seen, out);
    EACH (path, &snapshot->policy.required_pages)
        require_page(snapshot, *path, &seen, out);
    if (snapshot->policy.entry)
        require_page(snapshot, snapshot->policy.entry, &seen, out);
    EACH (path, &snapshot->policy.include) {
        if (!snapshot_page(snapshot, *path) && !snapshot->source->outside_git)
            findings_add(
                out,
                (struct finding){
                    .rule = "page.not_included",
                    .path = CONFIG_FILE,
                    .subject = *path,
                    .message = text_format(
                        out->arena,
                        "`include` names '%s', which is not a regular file of this repository",
                        *path),
                    .fix =
                        "give its path from the wiki's folder, as in ../AGENTS.md, or take it out"});
    }
}
