/* Work that the wiki's own text shows: findings, duplicates and pages that nobody has written. */
#include "agenda/answers.h"
#include "agenda/changed_words.h"
#include "agenda/survey.h"
#include "base/path.h"
#include "base/unicode.h"
#include "corpus/links/address.h"
#include "fix/duplicates.h"
#include "fix/survivors.h"
#include "git/unmerged.h"

enum {
    MAX_LINKERS_NAMED = 20
};

static void add_findings(struct survey *survey, const struct map *answers,
                         const struct finding *first, const struct finding *end)
{
    struct arena *arena = survey->arena;
    const struct finding *worst = NULL;
    struct buf cause = {.arena = arena};
    size_t count = (size_t)(end - first);

    for (const struct finding *finding = first; finding < end; finding++) {
        if (answers_cover(answers, finding))
            continue;
        buf_format(&cause, "%s %s\n", finding->rule, finding->subject);
        if (!worst || finding->severity > worst->severity)
            worst = finding;
    }

    bool answered = !worst;

    worst = answered ? first : worst;

    const char *more =
        count > 1 ? text_format(arena, ", and %s", text_counted(arena, count - 1, "more finding"))
                  : "";
    struct task task = {
        .work = WORK_FINDINGS,
        .path = first->path,
        .reason = text_format(arena, "%s: %s%s", worst->rule, worst->message, more),
        .cause = cause.ptr,
        .score = survey_rank(survey, first->path) * (double)count,
        .answered = answered,
    };
    if (answered || worst->severity != SEVERITY_ERROR) {
        task.waits = answered ? "a run found no target" : "a warning alone starts no run";
        task.score = 0;
    } else if (path_is_meta(first->path)) {
        task.waits = "no op may edit _meta/";
    }
    survey_add(survey, task);
}

void find_findings(struct survey *survey)
{
    struct findings shown = findings_shown(survey->input->findings);
    const struct findings *findings = &shown;
    struct map answers = answers_load(survey->arena, survey->input->wiki);

    for (size_t start = 0, end = 0; start < findings->count; start = end) {
        while (end < findings->count &&
               text_equal(findings->items[end].path, findings->items[start].path))
            end++;
        add_findings(survey, &answers, &findings->items[start], &findings->items[end]);
    }
}

/* Two accounts of one subject, however they are worded, share some names and figures. */
static bool may_be_paraphrase(const struct snapshot *snapshot, const struct duplicate *pair)
{
    enum {
        FEWEST = 8
    };
    AUTO_ARENA struct arena *scratch = arena_new();
    const struct page *one = snapshot_page(snapshot, pair->path);
    const struct page *other = snapshot_page(snapshot, pair->other);
    struct str own = str_slice(one->bytes, one->body_start, one->bytes.len);
    struct strings words = changed_words(scratch, str_of(""), own);
    size_t shared =
        words_shared(&words, str_slice(other->bytes, other->body_start, other->bytes.len));

    return shared >= FEWEST;
}

/* Why no background run should merge the pair now, or NULL. */
static const char *merge_waits(const struct survey *survey, const struct map *unmerged,
                               const struct duplicate *pair)
{
    const struct snapshot *snapshot = survey->snapshot;
    const char *path = map_has(unmerged, str_of(pair->path)) ? pair->path : pair->other;
    const char *work = map_get(unmerged, str_of(path));

    if (pair->kind == DUPLICATE_NAME && !may_be_paraphrase(snapshot, pair))
        return "a like name alone starts no run";
    if (work)
        return text_format(survey->arena, "%s changes '%s', and is not merged yet", work, path);
    if (pair->kind == DUPLICATE_CONTAINED &&
        removal_ends_address(snapshot, snapshot_page(snapshot, pair->path),
                             snapshot_page(snapshot, pair->other)))
        return "it has an address on the published site, so only a person may remove it";
    return NULL;
}

void find_duplicates(struct survey *survey)
{
    struct arena *arena = survey->arena;
    struct duplicates duplicates = duplicates_find(arena, survey->snapshot);
    struct repo *repo = survey->input->repo;
    struct map unmerged = {.arena = arena};
    struct map answers = answers_load(arena, survey->input->wiki);
    struct error err;

    if (repo && duplicates.count &&
        !unmerged_find(arena, repo, repo_branch(arena, repo), survey->input->commit, &unmerged,
                       &err))
        survey_note(survey, "%s", err.message);
    for (size_t i = 0; i < duplicates.count; i++) {
        const struct duplicate *pair = &duplicates.items[i];
        bool answered = answers.count &&
                        map_has(&answers, str_of(answer_for_pair(arena, pair->path, pair->other)));
        const char *waits =
            answered ? "a run found that both should stay" : merge_waits(survey, &unmerged, pair);

        survey_add(survey, (struct task){
                               .work = WORK_DUPLICATES,
                               .path = pair->path,
                               .reason = text_format(arena, "may be a duplicate: %s", pair->reason),
                               .cause = pair->other,
                               .waits = waits,
                               .answered = answered,
                               .score = (double)(duplicates.count - i),
                           });
    }
}

struct wanted_page {
    const char *path;
    struct strings linkers;
    struct buf places;
    double reads;
};

/* The page that a dead link asks for; NULL when it asks for anything else. */
static const char *wanted_path(struct arena *arena, const struct page *from,
                               const struct link *link)
{
    const char *name = address_of(arena, link).path;

    if (link->embed || !name || !*name)
        return NULL;
    if (link->form == LINK_WIKI && !*path_extension(name))
        name = text_format(arena, "%s.md", name);
    bool from_root = *name == '/' || (link->form == LINK_WIKI && *name != '.');
    const char *path =
        path_clean(arena, path_join(arena, from_root ? "" : path_folder(arena, from->path),
                                    name + (*name == '/')));
    return path_is_page(path) && !path_inside("..", path) ? path : NULL;
}

static const char *wanted_by(struct survey *survey, const struct finding *finding)
{
    const struct page *from = snapshot_page(survey->snapshot, finding->path);

    bool is_wanted = finding->link && !finding->doubted && text_equal(finding->rule, "link.dead");

    return from && is_wanted ? wanted_path(survey->arena, from, finding->link) : NULL;
}

static struct str folded_stem(struct arena *arena, const char *path)
{
    return str_of(unicode_fold(arena, str_of(path_stem(arena, path))));
}

static void add_unwritten(struct survey *survey, const struct wanted_page *wanted)
{
    struct arena *arena = survey->arena;
    size_t linkers = wanted->linkers.count;

    survey_add(survey,
               (struct task){
                   .work = WORK_UNWRITTEN,
                   .path = wanted->path,
                   .reason = text_format(arena, "unwritten, but linked from %s",
                                         linkers == 1 ? wanted->linkers.items[0]
                                                      : text_counted(arena, linkers, "page")),
                   .detail = wanted->places.ptr,
                   .score = (double)linkers + wanted->reads,
               });
}

/* A link to a name that exists elsewhere is to a moved page, which is only a finding. */
void find_unwritten(struct survey *survey)
{
    struct arena *arena = survey->arena;
    struct map pages = {.arena = arena};
    struct map names = {.arena = arena};

    EACH (node, &survey->snapshot->nodes)
        map_add(&names, folded_stem(arena, node->page->path));
    EACH (finding, survey->input->findings) {
        const char *path = wanted_by(survey, finding);
        if (!path || map_has(&names, folded_stem(arena, path)))
            continue;

        void **slot = map_slot(&pages, str_of(unicode_fold(arena, str_of(path))));
        struct wanted_page *wanted = *slot;
        if (!wanted) {
            *slot = wanted = NEW(arena, struct wanted_page);
            *wanted = (struct wanted_page){.path = path, .places = {.arena = arena}};
        }
        struct strings *linkers = &wanted->linkers;
        if (linkers->count > 0 && text_equal(linkers->items[linkers->count - 1], finding->path))
            continue;
        PUSH(arena, linkers, finding->path);
        wanted->reads += demand_reads(&survey->demand, finding->path);
        if (linkers->count <= MAX_LINKERS_NAMED)
            buf_format(&wanted->places, "Linked as '%s' from %s:%d\n", finding->subject,
                       finding->path, finding->line);
    }
    size_t cursor = 0;
    for (const struct map_entry *entry; (entry = map_next(&pages, &cursor));)
        add_unwritten(survey, entry->value);
}
