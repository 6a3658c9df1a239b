#include "validators/include_check.h"

#include "base/path.h"
#include "corpus/links/include_paths.h"
#include "corpus/links/pasted.h"

#include <ctype.h>

static bool is_allowed(const struct snapshot *snapshot, const struct link *link)
{
    return strings_has(&snapshot->policy.allow_dead, link->target) ||
           globs_cover(&snapshot->policy.allow_dead, link->target + strspn(link->target, "./"));
}

static struct finding missing(const struct page *page, const struct link *link, const char *message)
{
    return (struct finding){
        .rule = "include.missing",
        .path = page->path,
        .line = link->line,
        .subject = link->target,
        .message = message,
        .fix = "restore the file, correct the path, or list it under `allow_dead` in " CONFIG_FILE,
    };
}

static void report_missing(const struct snapshot *snapshot, const struct page *page,
                           const struct link *link, const struct target *target,
                           struct findings *out)
{
    struct finding finding = missing(page, link,
                                     text_format(out->arena, "'%s' does not exist%s", link->target,
                                                 target->doubt ? " among the files here" : ""));

    if (target->doubt || policy_read_only(&snapshot->policy, page->path))
        finding.severity = SEVERITY_WARNING;
    findings_add(out, finding);
}

/* True when `name` follows `marker` somewhere, with only blanks between. */
static bool marks_section(const char *text, const char *marker, const char *name)
{
    for (const char *at = strstr(text, marker); at; at = strstr(at + 1, marker)) {
        const char *found = at + strlen(marker);

        found += strspn(found, " \t:");
        if (!text_starts(found, name))
            continue;

        unsigned char next = (unsigned char)found[strlen(name)];

        if (!isalnum(next) && next != '_' && next != '-')
            return true;
    }
    return false;
}

static void check_section(const struct snapshot *snapshot, const struct page *page,
                          const struct link *link, const char *path, struct findings *out)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *name = link->include->part;
    const char *marker = include_section_marker(snapshot, link);
    struct str text;

    if (!marker || !name || !isalpha((unsigned char)*name) ||
        !snapshot_read(scratch, snapshot, path, &text) || marks_section(text.ptr, marker, name))
        return;
    findings_add(out,
                 (struct finding){
                     .rule = "include.section",
                     .path = page->path,
                     .line = link->line,
                     .subject = text_format(out->arena, "%s:%s", link->target, name),
                     .message = text_format(out->arena, "'%s' marks no section '%s'", path, name),
                     .fix = "mark the section in that file, or name one that it has",
                 });
}

/* A link that is dead wherever it is read is reported on its own page, if that is in the wiki. */
static void check_pasted_links(const struct snapshot *snapshot, const struct paste *paste,
                               struct findings *out)
{
    const struct node *own = snapshot_node(snapshot, paste->text->path);

    for (size_t i = 0; i < paste->text->links.count; i++) {
        AUTO_ARENA struct arena *scratch = arena_new();
        const struct link *link = &paste->text->links.items[i];

        if (link->include || link->in_frontmatter || is_allowed(snapshot, link) ||
            (own && own->targets[i].state != TARGET_LIVE))
            continue;

        struct target target = pasted_resolve_on(scratch, snapshot, paste->host, link);

        if (target.state != TARGET_NO_FILE || target.doubt)
            continue;
        findings_add(
            out,
            (struct finding){
                .rule = "include.link",
                .path = paste->host->path,
                .line = paste->line,
                .subject = link->target,
                .message = text_format(
                    out->arena,
                    "the included '%s' links to '%s', which does not exist as seen from this page",
                    paste->text->path, link->target),
                .fix = "write that link as it would stand on the including page",
            });
    }
}

static const char *absent_folder(struct arena *arena, const struct snapshot *snapshot,
                                 const struct node *node, size_t index)
{
    const struct link *link = &node->page->links.items[index];

    return link->include && node->targets[index].doubt && !is_allowed(snapshot, link)
               ? include_absent_folder(arena, snapshot, node->page, link)
               : NULL;
}

void check_include_folders(const struct snapshot *snapshot, struct findings *out)
{
    struct map seen = {.arena = out->arena};

    EACH (node, &snapshot->nodes) {
        for (size_t i = 0; i < node->page->links.count; i++) {
            const struct link *link = &node->page->links.items[i];
            const char *folder = absent_folder(out->arena, snapshot, node, i);

            if (!folder || !map_add(&seen, str_of(folder)))
                continue;
            findings_add(
                out,
                (struct finding){
                    .rule = "include.folder",
                    .path = node->page->path,
                    .line = link->line,
                    .subject = folder,
                    .message = text_format(
                        out->arena,
                        "the folder '%s' is not here, so '%s' and any other include from it were not checked",
                        folder, link->target),
                    .fix = "check the folder out or build it, or correct the path",
                });
        }
    }
}

void check_includes(const struct snapshot *snapshot, const struct node *node, struct findings *out)
{
    const struct page *page = node->page;
    struct pastes texts = pasted_texts(snapshot, page->path);

    for (size_t i = 0; i < page->links.count; i++) {
        const struct link *link = &page->links.items[i];
        const struct target *target = &node->targets[i];

        if (!link->include || is_allowed(snapshot, link))
            continue;
        if (absent_folder(out->arena, snapshot, node, i))
            continue;
        if (target->state == TARGET_NO_FILE)
            report_missing(snapshot, page, link, target, out);
        else if (target->path)
            check_section(snapshot, page, link, target->path, out);
    }
    if (pasted_hosts(snapshot, page->path).count)
        return;
    EACH (paste, &texts) {
        if (paste->whole)
            check_pasted_links(snapshot, paste, out);
    }
}

void check_includes_kept(const struct change *change, struct findings *out)
{
    EACH (node, &change->after->nodes) {
        const struct page *page = node->page;

        for (size_t i = 0; i < page->links.count; i++) {
            const struct link *link = &page->links.items[i];

            if (!link->include || node->targets[i].state != TARGET_EXTERNAL ||
                link->include->context == INCLUDE_QUOTED)
                continue;

            const char *was = include_resolve(out->arena, change->before, page, link).path;

            if (was)
                findings_add(
                    out,
                    missing(page, link, text_format(out->arena, "the included '%s' is gone", was)));
        }
    }
}
