/* What groom could not read: each such page, file name or folder gets one finding with the cause.
 */
#include "validators/checks.h"

#include "base/path.h"
#include "corpus/page/encoding.h"

#define OR_IGNORE ", or list it under `ignore` in " CONFIG_FILE

static bool is_of_interest(const struct snapshot *snapshot, const char *path)
{
    return !path_is_hidden(path) && !globs_cover(&snapshot->policy.ignore, path);
}

static const char *remedy(struct arena *arena, const struct page *page)
{
    if (encoding_problem_of_name(arena, page->path))
        return "rename it in UTF-8" OR_IGNORE;
    if (encoding_problem_of_text(arena, page->bytes))
        return "save it as UTF-8" OR_IGNORE;
    return "split or correct the page" OR_IGNORE;
}

static void report(struct findings *out, const char *path, bool minor, const char *cause,
                   const char *fix)
{
    findings_add(out, (struct finding){.rule = "page.limit",
                                       .severity = minor ? SEVERITY_WARNING : SEVERITY_OFF,
                                       .path = path,
                                       .message = text_format(out->arena, "not checked: %s", cause),
                                       .fix = fix});
}

void check_unread(const struct snapshot *snapshot, struct findings *out)
{
    EACH (node, &snapshot->nodes) {
        const struct page *page = node->page;

        if (page->past_limit)
            report(out, page->path, path_is_auxiliary(page->path), page->past_limit,
                   remedy(out->arena, page));
    }
    EACH (file, &snapshot->files) {
        const char *cause = encoding_problem_of_name(out->arena, file->path);

        if (cause && !snapshot_page(snapshot, file->path) && is_of_interest(snapshot, file->path))
            report(out, file->path, true, cause, "rename it in UTF-8" OR_IGNORE);
    }
    EACH (folder, &snapshot->source->unreadable)
        if (is_of_interest(snapshot, folder->path))
            report(
                out, folder->path, path_is_auxiliary(path_join(out->arena, folder->path, "a.md")),
                text_format(out->arena, "this folder cannot be read: %s", strerror(folder->error)),
                "make it readable" OR_IGNORE);
}
