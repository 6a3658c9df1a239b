#include "fix/proof.h"

#include "base/path.h"
#include "corpus/links/address.h"
#include "corpus/links/anchors.h"
#include "fix/link_forms.h"
#include "fix/link_target.h"
#include "validators/validate.h"

enum {
    MOST_VERSIONS = 20, /* of a page, that are searched for a heading */
};

struct versions {
    VEC(const struct anchors *);
};

struct weigher {
    struct arena *arena;
    const struct snapshot *snapshot;
    const struct past *past;
    struct target_finder *finder;
    struct map versions; /* a page's path -> struct versions * */
    bool finds_names;    /* see site_may_find_names() */
    bool has_own_urls;   /* see site_may_have_own_urls() */
};

static void add_version(struct weigher *weigher, struct versions *versions, const char *commit,
                        const char *path)
{
    struct arena *arena = weigher->arena;
    struct str text;

    if (weigher->past->read(weigher->past->context, commit, path, &text))
        PUSH(arena, versions,
             anchors_of(arena, &weigher->snapshot->site, page_parse(arena, path, text),
                        ANCHORS_ALL));
}

static const struct versions *versions_of(struct weigher *weigher, const char *path)
{
    const struct past *past = weigher->past;
    struct versions *versions = map_get(&weigher->versions, str_of(path));

    if (versions)
        return versions;

    struct strings commits = strings_map_get(&past->changes(past->context)->edited, path);

    versions = NEW(weigher->arena, struct versions);
    add_version(weigher, versions, past->commit, path);
    for (size_t i = 0; i < size_min(commits.count, MOST_VERSIONS); i++)
        add_version(weigher, versions, commits.items[i], path);
    map_put(&weigher->versions, str_of(path), versions);
    return versions;
}

static bool once_had_anchor(struct weigher *weigher, const struct link *link,
                            const struct target *target)
{
    unsigned kinds = ANCHOR_EXPLICIT |
                     (weigher->snapshot->profile->slugs ? ANCHOR_SITE : ANCHOR_GITHUB) |
                     (link->form == LINK_WIKI ? ANCHOR_TEXT : 0);
    const struct versions *versions = versions_of(weigher, target->path);

    EACH (anchors, versions) {
        if (anchors_have(weigher->arena, *anchors, target->fragment, kinds))
            return true;
    }
    return false;
}

/* A redirect or an included heading may keep such a link alive, whatever git shows. */
static bool is_past_proof(const struct finding *finding)
{
    enum link_doubt doubt = finding->target->doubt;

    return doubt == DOUBT_NONE || doubt == DOUBT_UNMODELLED || doubt == DOUBT_BUILT_NAME;
}

/* True for a link that gives only a name, which a file in another folder has. */
static bool works_by_name(const struct snapshot *snapshot, const struct finding *finding)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *path = address_of(scratch, finding->link).path;

    if (!path || strchr(path, '/'))
        return false;
    if (text_ends(path, ".html"))
        path = path_stem(scratch, path);
    return snapshot_namesake(scratch, snapshot, path);
}

static bool is_rooted(const struct link *link)
{
    return link->form != LINK_WIKI && *link->target == '/' && link->target[1] != '/';
}

static bool once_worked(struct weigher *weigher, const struct finding *finding)
{
    const struct page *page = snapshot_page(weigher->snapshot, finding->path);

    if (!weigher->past || !page || !is_past_proof(finding))
        return false;
    if (weigher->has_own_urls && finding->target->doubt && is_rooted(finding->link))
        return false;
    if (finding->target->state == TARGET_NO_FILE)
        return !(weigher->finds_names && works_by_name(weigher->snapshot, finding)) &&
               link_target_once_existed(weigher->finder, page, finding->link);
    return finding->target->page && once_had_anchor(weigher, finding->link, finding->target);
}

/* Only a link to a missing file can be proved dead from git. Under an unknown slug rule, a reworded
 * heading may still have its old anchor. */
static bool awaits_proof(const struct snapshot *snapshot, const struct finding *finding)
{
    return finding->link && finding->target->doubt && is_past_proof(finding) &&
           finding->target->state == TARGET_NO_FILE &&
           !link_is_excused(snapshot, finding->path, finding->link);
}

bool links_need_history(const struct snapshot *snapshot, const struct findings *findings)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    EACH (finding, findings) {
        if (awaits_proof(snapshot, finding))
            return true;
    }
    return link_forms_failing(scratch, snapshot, findings).count > 0;
}

/* Some generators find a file by its name alone, and a move then breaks no such link. One that has
 * never worked as a path shows that its author counts on that. */
static bool site_may_find_names(struct weigher *weigher, const struct findings *findings)
{
    EACH (finding, findings) {
        if (awaits_proof(weigher->snapshot, finding) && works_by_name(weigher->snapshot, finding) &&
            !once_worked(weigher, finding))
            return true;
    }
    return false;
}

/* A site may keep a page's URL when its file moves, as one does that drops the "2." of
 * "2.deploy". Where most links from the root name no file, they are such URLs. */
static bool site_may_have_own_urls(const struct snapshot *snapshot)
{
    size_t live = 0, doubtful = 0;

    EACH (node, &snapshot->nodes) {
        for (size_t i = 0; i < node->page->links.count; i++) {
            const struct target *target = &node->targets[i];

            if (!is_rooted(&node->page->links.items[i]))
                continue;
            live += target->page != NULL;
            doubtful += target->state == TARGET_NO_FILE && target->doubt == DOUBT_UNMODELLED;
        }
    }
    return doubtful > live + 1;
}

static void convict(const struct snapshot *snapshot, struct arena *arena, struct finding *finding)
{
    finding->doubted = false;
    finding->message =
        text_format(arena, "'%s' does not exist, and git shows that it once did", finding->subject);
    if (!severity_setting(&snapshot->policy, finding->rule))
        finding->severity = SEVERITY_ERROR;
}

static struct finding fold(struct arena *arena, const struct link_form_failure *failure)
{
    const struct finding *first = failure->findings.items[0];

    EACH (finding, &failure->findings) {
        (*finding)->doubted = (*finding)->folded = true;
        (*finding)->severity = SEVERITY_WARNING;
    }
    return (struct finding){
        .rule = "link.form",
        .path = first->path,
        .line = first->line,
        .subject = failure->form,
        .message = text_format(arena,
                               "%zu %s fail alike, as '%s' does here, and git does not show that "
                               "any of them ever worked. groom may be misreading them, so it "
                               "rewrites none",
                               failure->findings.count, failure->form, first->subject),
        .fix = "if they work, set `profile` or `allow_dead` in " CONFIG_FILE
               "; if they are dead, set `link.form: off` under `severity` there",
    };
}

void links_weigh(const struct snapshot *snapshot, const struct past *past,
                 struct findings *findings)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct weigher weigher = {
        scratch, snapshot, past, link_target_finder(scratch, snapshot, past), {scratch}};
    enum severity severity = rule_severity(&snapshot->policy, "link.form");
    struct link_form_failures failures = {0};
    struct findings summaries = {.arena = scratch};

    weigher.has_own_urls = site_may_have_own_urls(snapshot);
    weigher.finds_names = site_may_find_names(&weigher, findings);
    EACH (finding, findings) {
        if (awaits_proof(snapshot, finding) && once_worked(&weigher, finding))
            convict(snapshot, findings->arena, finding);
    }
    if (severity != SEVERITY_OFF)
        failures = link_forms_failing(scratch, snapshot, findings);
    EACH (entry, &failures) {
        struct link_form_failure *failure = *entry;
        size_t kept = 0;

        EACH (finding, &failure->findings) {
            if (!once_worked(&weigher, *finding))
                failure->findings.items[kept++] = *finding;
        }
        failure->findings.count = kept;
    }
    failures = link_forms_doubted(scratch, &failures);
    EACH (failure, &failures)
        findings_add(&summaries, fold(findings->arena, *failure));
    EACH (summary, &summaries) {
        summary->severity = severity;
        findings_add(findings, *summary);
    }
    findings_sort(findings);
}
