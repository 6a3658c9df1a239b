/* Citing: each new citation exists, and each new paper is the one named and is cited enough. */
#include "base/unicode.h"
#include "corpus/text/tokens.h"
#include "facts/citations.h"
#include "validators/trial.h"

#include <ctype.h>

enum {
    TITLE_WORDS = 3 /* beside a paper's link, this many words are taken to name it */
};

static const struct evidence_item *item_for(const struct trial *trial,
                                            const struct citation *citation)
{
    EACH (item, trial->evidence)
        if (text_equal(item->origin, citation->url) ||
            (citation->arxiv_id && text_equal(item->arxiv_id, citation->arxiv_id)))
            return item;
    return NULL;
}

static void report(struct trial *trial, const struct citation *citation, const char *rule,
                   const char *problem, const char *fix)
{
    trial_report(trial, (struct finding){
                            .rule = rule,
                            .path = citation->page,
                            .line = citation->line,
                            .subject = citation->url,
                            .message = text_format(trial->arena, "%s %s", citation->url, problem),
                            .fix = fix,
                        });
}

/* Letters and digits only, so that wrapping, case and punctuation do not matter. */
static const char *squeezed(struct arena *arena, const char *text)
{
    struct buf out = {.arena = arena};
    struct tokens tokens = tokens_of_text(arena, str_of(unicode_fold(arena, str_of(text))));

    EACH (token, &tokens)
        for (const char *letter = token->normal; token->kind != TOKEN_MARK && *letter; letter++)
            if (isalnum((unsigned char)*letter) || (unsigned char)*letter >= 0x80)
                buf_char(&out, *letter);
    return buf_str(&out).ptr;
}

static bool labels_paper(const struct link *link, const struct citation *citation)
{
    return strstr(link->target, citation->arxiv_id) &&
           str_count(str_of(link->label), ' ') + 1 >= TITLE_WORDS &&
           !strstr(link->label, "et al") && !strstr(link->label, citation->arxiv_id);
}

static void check_title(struct trial *trial, const struct citation *citation, const char *title)
{
    struct arena *arena = trial->arena;
    const char *wanted = squeezed(arena, title);
    const char *problem = text_format(arena, "is called \"%s\" on arXiv", title);
    bool is_given = false;

    EACH (file, &trial->change->files) {
        if (!file->after || !str_find(file->after->bytes, str_of(citation->arxiv_id)))
            continue;
        is_given |= strstr(squeezed(arena, file->after->bytes.ptr), wanted) != NULL;
        EACH (link, &file->after->links) {
            const char *label = squeezed(arena, link->label);

            if (labels_paper(link, citation) && !strstr(label, wanted) && !strstr(wanted, label)) {
                report(trial, citation, "paper.title", problem,
                       "cite it under that title, or cite the paper that you meant");
                return;
            }
        }
    }
    if (!is_given)
        report(trial, citation, "paper.untitled",
               text_format(arena, "%s, and that title is not given", problem),
               "give the paper's title beside its link");
}

static void check_paper(struct trial *trial, const struct citation *citation,
                        const struct evidence_item *item)
{
    long least = trial->change->before->policy.min_citations;

    check_title(trial, citation, item->title ? item->title : "");
    if (item->citations < 0 && least > 0)
        report(trial, citation, "paper.unrated", "has no known citation count",
               "run again later, or accept the change if you trust the paper");
    else if (item->citations >= 0 && item->citations < least)
        report(trial, citation, "paper.uncited",
               text_format(trial->arena, "has %s, and this wiki asks for %ld",
                           text_counted(trial->arena, (size_t)item->citations, "citation"), least),
               "leave the paper out for now");
}

static void check_citation(struct trial *trial, const struct citation *citation)
{
    const struct evidence_item *item = item_for(trial, citation);
    const char *cause = item && item->problem ? item->problem : "it was not fetched";

    if (item && item->state == EVIDENCE_MISSING)
        report(trial, citation, "evidence.missing",
               text_format(trial->arena, "does not exist: %s", cause),
               "cite only what you have read");
    else if (!item || item->state == EVIDENCE_UNREACHABLE)
        report(trial, citation, "evidence.unreachable",
               text_format(trial->arena, "could not be checked: %s", cause),
               "check the source yourself, then accept or drop the change");
    else if (citation->arxiv_id && trial_demands(trial, POST_PAPERS_VERIFIED))
        check_paper(trial, citation, item);
}

void judge_citations(struct trial *trial)
{
    if (!trial_demands(trial, POST_CITES_SOURCES | POST_PAPERS_VERIFIED))
        return;

    struct citations citations = citations_of_change(trial->arena, trial->change);
    struct map seen = {.arena = trial->arena};
    long papers = 0;

    EACH (citation, &citations) {
        if (!citation->is_new ||
            !map_add(&seen, str_of(citation->arxiv_id ? citation->arxiv_id : citation->url)))
            continue;
        check_citation(trial, citation);
        if (citation->arxiv_id && trial->op->max_papers && ++papers == trial->op->max_papers + 1)
            report(trial, citation, "paper.too_many",
                   text_format(trial->arena, "is one more than the %ld papers that %s may add",
                               trial->op->max_papers, trial->op->name),
                   "keep the best ones");
    }
}
