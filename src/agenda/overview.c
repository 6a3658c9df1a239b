#include "agenda/overview.h"

#include "agenda/last_verified.h"
#include "fix/proof.h"
#include "git/history.h"
#include "read/demand/marks.h"
#include "validators/validate.h"

static bool take_snapshot(struct arena *arena, struct overview *out, struct error *err)
{
    struct agenda_input *input = &out->input;
    struct error no_history;

    if (input->wiki->repo_root &&
        !(repo_open(arena, input->wiki, &input->repo, &no_history) &&
          repo_resolve(arena, input->repo, "HEAD", &input->commit, &no_history))) {
        input->repo = NULL;
        PUSH(arena, &out->notes,
             text_format(arena, "source files were not checked: %s", no_history.message));
    }
    if (input->repo && input->wiki->initialised) {
        if (!repo_snapshot(arena, input->repo, input->commit, NULL, &input->snapshot, err))
            return false;
        if (input->snapshot->policy.present)
            return true;
    }
    return snapshot_from_disk(arena, input->wiki, &input->snapshot, err);
}

static struct page_health *health_of(const struct overview *overview, const char *path)
{
    const struct node *node = snapshot_node(overview->input.snapshot, path);

    return node ? &overview->pages[node - overview->input.snapshot->nodes.items] : NULL;
}

static void assess_pages(struct survey *survey, struct overview *out)
{
    struct strings paths = {0};

    EACH (node, &survey->snapshot->nodes)
        PUSH(survey->arena, &paths, node->page->path);
    standings_load(survey, &paths);
    out->reads_counted = survey->demand.counted;
    out->pages = NEW_ARRAY(survey->arena, struct page_health, paths.count);
    for (size_t i = 0; i < paths.count; i++) {
        out->pages[i].reads = demand_reads(&survey->demand, paths.items[i]);
        out->pages[i].checked = standing_of(survey, paths.items[i])->time;
        out->pages[i].old = survey->now - out->pages[i].checked >= OLD_SECONDS;
    }
}

static void add_problems(struct overview *out)
{
    EACH (finding, out->input.findings) {
        struct page_health *health = health_of(out, finding->path);
        if (health)
            health->findings++;
    }
    EACH (task, &out->tasks) {
        struct page_health *health = health_of(out, task->path);
        if (health && task->work == WORK_STALE && task->warns)
            health->stale = task->reason;
        if (health && task->work == WORK_FLAGGED)
            health->flagged = task->reason;
    }
}

/* The agenda goes by the last commit, which may not have the text that was flagged. */
static void note_uncommitted_flags(struct survey *survey, const struct overview *overview)
{
    const struct marks *marks = marks_load(survey->arena, survey->input->wiki);
    struct mark_list flags = marks_list(survey->arena, survey->input->wiki, MARK_FLAG);

    EACH (flag, &flags) {
        const struct page_health *health = health_of(overview, flag->path);

        if (!(health && (health->flagged || health->stale)) &&
            marks_reason(survey->arena, marks, flag->path))
            survey_note(survey, "%s is flagged, and joins the agenda once it is committed",
                        flag->path);
    }
}

bool overview_build(struct arena *arena, const struct wiki *wiki, const struct settings *settings,
                    bool check_urls, struct overview *out, struct error *err)
{
    struct findings *findings = NEW(arena, struct findings);
    struct ops *ops = NEW(arena, struct ops);

    findings->arena = arena;
    *out = (struct overview){.input = {.wiki = wiki,
                                       .settings = settings,
                                       .findings = findings,
                                       .ops = ops,
                                       .today = date_today(),
                                       .check_urls = check_urls,
                                       .by_hand = true,
                                       .notes = &out->notes}};
    if (!take_snapshot(arena, out, err) ||
        !validate(arena, out->input.snapshot, out->input.today, findings, err) ||
        !ops_load(arena, out->input.snapshot, ops, err))
        return false;
    links_weigh(out->input.snapshot, history_of_wiki(arena, wiki, out->input.snapshot), findings);

    struct survey survey = survey_start(arena, &out->input);
    assess_pages(&survey, out);
    out->tasks = survey_agenda(&survey);
    add_problems(out);
    note_uncommitted_flags(&survey, out);
    return true;
}

bool overview_update_marks(struct arena *arena, const struct wiki *wiki, struct error *err)
{
    struct settings settings = settings_defaults();
    struct overview overview = {.input = {.wiki = wiki,
                                          .settings = &settings,
                                          .ops = &(struct ops){0},
                                          .today = date_today(),
                                          .work = WORK_STALE | WORK_FLAGGED}};

    if (!take_snapshot(arena, &overview, err))
        return false;
    agenda_build(arena, &overview.input);
    return true;
}

json_t *agenda_to_json(const struct tasks *tasks, size_t limit)
{
    json_t *items = json_array();

    for (size_t i = 0; i < size_min(tasks->count, limit); i++) {
        const struct task *task = &tasks->items[i];

        json_array_append_new(
            items, json_pack("{so so so ss so}", "op", json_text(task->op), "path",
                             json_text(task->path), "reason", json_text(task->reason), "kind",
                             work_name(task->work), "waits", json_text(task->waits)));
    }
    return items;
}
