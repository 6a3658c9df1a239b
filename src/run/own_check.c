#include "run/own_check.h"

#include "agenda/drift/drift.h"
#include "base/path.h"
#include "corpus/change.h"
#include "corpus/renames.h"
#include "fix/proof.h"
#include "git/history.h"
#include "validators/gate.h"
#include "validators/secrets.h"
#include "validators/validate.h"

static bool is_page_file(const struct snapshot *snapshot, const char *path)
{
    return text_starts(path, "../") ? snapshot_page(snapshot, path) != NULL : path_is_page(path);
}

static bool has_same_outline(const struct page *old, const struct page *new)
{
    if (old->links.count != new->links.count || old->headings.count != new->headings.count ||
        old->anchors.count != new->anchors.count || old->past_limit || new->past_limit)
        return false;
    for (size_t i = 0; i < old->links.count; i++)
        if (!text_equal(old->links.items[i].target, new->links.items[i].target))
            return false;
    for (size_t i = 0; i < old->headings.count; i++)
        if (!text_equal(old->headings.items[i].text, new->headings.items[i].text))
            return false;
    for (size_t i = 0; i < old->anchors.count; i++)
        if (!text_equal(old->anchors.items[i], new->anchors.items[i]))
            return false;
    return str_equal(str_slice(old->bytes, 0, old->body_start),
                     str_slice(new->bytes, 0, new->body_start));
}

/* True when only prose changed. No other page can then be touched, and none has to be read. */
static bool stays_within_pages(const struct changeset *change)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    EACH (file, change)
        if (!path_is_page(file->path) || text_starts(file->path, "../") || !file->before.ptr ||
            !file->after.ptr || file->unread ||
            !has_same_outline(page_parse(scratch, file->path, file->before),
                              page_parse(scratch, file->path, file->after)))
            return false;
    return true;
}

static bool snapshot_before(struct arena *arena, struct repo *repo, const struct changeset *change,
                            const struct snapshot **out, struct error *err)
{
    struct strings paths = {0};

    if (!stays_within_pages(change))
        return repo_snapshot(arena, repo, change->base, NULL, out, err);
    EACH (file, change)
        PUSH(arena, &paths, file->path);
    return repo_snapshot_of(arena, repo, change->base, &paths, out, err);
}

static const struct change *as_change(struct arena *arena, const struct snapshot *before,
                                      const struct changeset *change)
{
    struct draft *draft = draft_new(arena, before);

    EACH (file, change) {
        /* Of the code, only which files exist bears on a link. */
        if (text_starts(file->path, "../") && !is_page_file(before, file->path) &&
            file->before.ptr && file->after.ptr)
            continue;
        if (file->after.ptr)
            draft_write(draft, file->path,
                        is_page_file(before, file->path) || !text_starts(file->path, "../")
                            ? file->after
                            : str_of(""));
        else
            draft_delete(draft, file->path);
    }
    return change_of(arena, draft);
}

/* What an op may not do, a person may: the gate's findings become notes. That all of a new
 * page is new goes without saying. */
static bool add_facts(struct arena *arena, const struct change *change, struct findings *out,
                      struct error *err)
{
    static const char *const WANTED[] = {"facts", "secrets"};
    struct op op = {.name = "check", .postconditions = POST_KEEPS_FACTS | POST_ADDS_NO_FACTS};
    struct gate_input input = {.change = change, .op = &op, .today = date_today()};
    struct strings checks = gate_check_names(arena);
    struct judgement judgement;

    for (size_t i = 0; i < COUNT_OF(WANTED); i++) {
        input.disabled.count = 0;
        EACH (name, &checks)
            if (!text_equal(*name, WANTED[i]))
                PUSH(arena, &input.disabled, *name);
        if (!gate_judge(arena, &input, &judgement, err))
            return false;
        EACH (finding, &judgement.findings) {
            if (text_starts(finding->rule, "fact.") &&
                !snapshot_page(change->before, finding->path))
                continue;
            finding->severity = SEVERITY_WARNING;
            finding->message = secrets_redact(arena, finding->message);
            finding->subject = secrets_redact(arena, finding->subject);
            if (text_equal(finding->rule, "fact.added"))
                finding->fix = "see that it is true";
            else if (text_starts(finding->rule, "fact."))
                finding->fix = text_format(arena, "if that was not meant, %s", finding->fix);
            findings_add(out, *finding);
        }
    }
    return true;
}

static bool add_new_findings(struct arena *arena, const struct past *past,
                             const struct change *change, struct findings *out, struct error *err)
{
    struct map renamed = renames_in_change(arena, change).renamed;
    struct findings before, after;

    if (!validate(arena, change->before, date_today(), &before, err) ||
        !validate(arena, change->after, date_today(), &after, err))
        return false;
    links_weigh(change->before, past, &before);
    links_weigh(change->after, past, &after);
    before = findings_renamed(arena, &before, &renamed);
    after = findings_new(arena, &before, &after);
    after = findings_shown(&after);
    EACH (finding, &after)
        findings_add(out, *finding);
    return true;
}

static bool changes_code(const struct changeset *change)
{
    EACH (file, change)
        if (!path_is_page(path_name(file->path)) && !path_is_meta(file->path))
            return true;
    return false;
}

static bool follow_code(struct arena *arena, const struct drift_input *input,
                        const struct changeset *change, struct own_check *out, struct error *err)
{
    struct affected_query query = {input->repo, NULL, change, AFFECTED_SHOWN};
    struct drifts drifts;

    if (!drift_of_change(arena, input, change, &drifts, err))
        return false;
    EACH (drift, &drifts)
        findings_add(&out->findings, drift_finding(arena, drift));
    return search_open(arena, input->wiki, NULL, &query.index, err) &&
           affected_rank(arena, &query, &out->affected, err);
}

bool own_check_run(struct arena *arena, const struct wiki *wiki, struct repo *repo,
                   const struct changeset *change, struct own_check *out, struct error *err)
{
    const struct snapshot *before;

    *out = (struct own_check){.findings.arena = arena};
    if (!change->base || change->count == 0)
        return true;
    if (!snapshot_before(arena, repo, change, &before, err))
        return false;

    const struct change *pages = as_change(arena, before, change);
    /* A link that is as it was needs no history to judge it. */
    const struct past *past =
        stays_within_pages(change) ? NULL : history_past(arena, repo, change->base, before);

    if (!add_new_findings(arena, past, pages, &out->findings, err) ||
        !add_facts(arena, pages, &out->findings, err))
        return false;
    if (changes_code(change) &&
        !follow_code(arena, &(struct drift_input){wiki, repo, change->base, pages->after}, change,
                     out, err))
        return false;
    findings_sort(&out->findings);
    return true;
}
