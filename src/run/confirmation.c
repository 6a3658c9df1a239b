#include "run/confirmation.h"

#include "git/history.h"
#include "maintainer/job/prompt.h"
#include "validators/sources/replaced.h"

struct confirmation {
    struct attempt *attempt;
    const struct change *change;
    const struct replacements *replacements;
    struct declined declined;
};

static bool was_denied(const struct job *job, const char *page)
{
    const char *ending = text_format(job->arena, "/%s", page + strspn(page, "./"));

    EACH (path, &job->denied)
        if (!**path || text_equal(*path, page) || text_ends(*path, ending))
            return true;
    return false;
}

/* An undo takes the run's journal entry away, so its op is read from the commit before. */
static const char *op_of(const struct session *session, const struct run *run)
{
    const char *path = journal_path(session->arena, run->id);
    struct journal_entry entry;
    struct error unread;
    struct str bytes;

    if (!run->op && run->checkpoint &&
        history_read(session->arena, session->repo, run->checkpoint, path, &bytes, &unread) &&
        journal_parse(session->arena, path, bytes, &entry))
        return entry.op;
    return run->op;
}

/* A run whose op is not known may have been one. */
static bool is_correction(const struct session *session, const struct run *run)
{
    const char *name = op_of(session, run);
    const struct op *op;
    struct error unknown;

    return !name || !ops_find(&session->checkpoint->ops, name, &op, &unknown) ||
           (op->postconditions & POST_UPDATES_FACTS);
}

/* True when each line that the run was held for has since been given another correction. */
static bool is_overtaken(const struct confirmation *confirmation, const struct run *run,
                         const char *page)
{
    const struct session *session = confirmation->attempt->session;
    const struct page *now = snapshot_page(confirmation->change->after, page);
    struct error unread;
    struct str then;
    size_t overtaken = 0;

    if (!now || !run->checkpoint ||
        !history_read(session->arena, session->repo, run->checkpoint, page, &then, &unread))
        return false;
    EACH (finding, &run->findings) {
        struct str rest = then, line = str_of("");

        if (finding->severity != SEVERITY_HOLD || !text_equal(finding->path, page))
            continue;
        for (int number = 0; number < finding->line && str_next_line(&rest, &line);)
            number++;
        if (!line.len || str_find(now->bytes, line))
            return false;
        overtaken++;
    }
    return overtaken > 0;
}

/* A person's later edit or confirmation of the page settles the matter. */
static const struct declined_run *open_correction(const struct confirmation *confirmation,
                                                  const char *page)
{
    const struct session *session = confirmation->attempt->session;
    struct agenda_input input = session_agenda_input(session);

    EACH (declined, &confirmation->declined.runs) {
        const struct run *run = &declined->run;

        if (strings_has(&run->changed, page) && is_correction(session, run) &&
            !is_overtaken(confirmation, run, page) &&
            !agenda_verified_after(session->arena, &input, page, run->checkpoint))
            return declined;
    }
    return NULL;
}

static const char *obstacle(const struct confirmation *confirmation, const char *path)
{
    const struct attempt *attempt = confirmation->attempt;
    struct arena *arena = attempt->session->arena;
    const struct page *page = snapshot_page(confirmation->change->after, path);
    const char *value = page ? replacements_missed(confirmation->replacements, page) : NULL;
    bool is_corrected_again =
        attempt->step->request->again && page != snapshot_page(confirmation->change->before, path);

    if (was_denied(&attempt->job, path))
        return "the maintainer was denied access to it";
    if (value)
        return text_format(arena, "it still has \"%s\", which its source replaced", value);

    const struct declined_run *open =
        is_corrected_again ? NULL : open_correction(confirmation, path);

    return open ? text_format(arena, "it has a correction in %s", open->origin) : NULL;
}

const char *confirmation_decide(struct attempt *attempt, const struct change *change)
{
    struct arena *arena = attempt->session->arena;
    struct confirmation confirmation = {attempt, change, .declined = attempt->declined};
    struct strings *confirmed = &attempt->run.confirmed;
    const char *first = NULL;
    struct error unread;

    if (!attempt->job.op->confirms || !attempt->step->maintainer->spends)
        return NULL;
    if (attempt->step->request->again &&
        !declined_load(attempt->session, &confirmation.declined, &unread))
        return text_format(arena, "no page is confirmed: %s", unread.message);
    confirmation.replacements = replacements_of(arena, &attempt->proposal.evidence);
    EACH (task, &attempt->job.tasks) {
        if (!*task->path || strings_has(confirmed, task->path) ||
            prompt_left_unchecked(&attempt->job, task->path))
            continue;

        const char *why = obstacle(&confirmation, task->path);

        if (!why)
            PUSH(arena, confirmed, task->path);
        else if (!first)
            first = text_format(arena, "%s is not confirmed: %s", task->path, why);
    }
    return first;
}
