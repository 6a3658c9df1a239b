/* Sourcing: corrections, removals and new claims rest on evidence, which is what groom read or
 * fetched itself, never what the maintainer says it read.
 *
 * Code passes a value that a source replaced in the same way, and a citation added in place. All
 * else is a doubt that carries its evidence; one that has none is left to a person. */
#include "validators/conservation.h"
#include "validators/sources/excerpts.h"
#include "validators/sources/lexemes.h"
#include "validators/sources/replaced.h"

/* The passage without the addresses that it newly cites, and that were found to exist. */
static const char *without_new_citations(const struct trial *trial, const char *before,
                                         const char *after)
{
    EACH (source, trial->evidence) {
        const char *cited = text_format(trial->arena, " %s", source->origin);
        const char *at = strstr(after, cited);

        if (at && source->state == EVIDENCE_FOUND && !strstr(before, source->origin))
            after =
                text_format(trial->arena, "%.*s%s", (int)(at - after), after, at + strlen(cited));
    }
    return after;
}

bool is_backed_update(struct trial *trial, const struct difference *difference)
{
    const char *before = difference->old.text, *after = difference->new.text;

    if (trial_demands(trial, POST_CITES_SOURCES)) {
        const char *uncited = without_new_citations(trial, before, after);

        if (uncited != after && text_equal(before, uncited))
            return true;
    }
    if (!trial_demands(trial, POST_UPDATES_FACTS))
        return false;
    if (!trial->replacements)
        trial->replacements = replacements_of(trial->arena, trial->evidence);
    return replacements_prove(trial->replacements, before, after);
}

/* The first new figure that no source has, or NULL. */
static const char *unsourced_figure(struct trial *trial, const struct excerpt_index *index,
                                    const char *before, const char *after)
{
    struct lexemes old = lexemes_of(trial->arena, str_of(before));
    struct lexemes new =
        lexemes_of(trial->arena, str_of(without_new_citations(trial, before, after)));

    EACH (value, &new)
        if (value->kind == LEXEME_FIGURE && !lexemes_have(&old, value->text) &&
            !excerpts_have_figure(index, value->text))
            return value->text;
    return NULL;
}

static void judge_new_text(struct trial *trial, const struct excerpt_index *index,
                           const struct difference *difference)
{
    struct arena *arena = trial->arena;
    const char *before = difference->old.text;
    const char *figure = unsourced_figure(trial, index, before, difference->new.text);
    const char *quote = trial_quote(trial, difference->new.text);
    const struct passage *place = *before ? &difference->old : &difference->new;

    /* The check of facts has its own doubt about any other altered passage. */
    if ((difference->kind == DIFFERENCE_ALTERED && !figure) || is_backed_update(trial, difference))
        return;
    PUSH(arena, &trial->doubts,
         (struct doubt){trial->findings.count, before, difference->new.text, difference->new.path,
                        difference->new.line});
    trial_report(trial, (struct finding){
                            .rule = figure ? "evidence.figure" : "evidence.claim",
                            .path = place->path,
                            .line = place->line,
                            .subject = figure ? figure : quote,
                            .message = figure ? text_format(arena, "no source gives %s for \"%s\"",
                                                            figure, quote)
                                              : text_format(arena, "\"%s\" is a new claim", quote),
                        });
}

static bool needs_evidence(const struct trial *trial, const struct finding *finding)
{
    return finding->severity == SEVERITY_HOLD &&
           (trial_demands(trial, POST_UPDATES_FACTS) || text_starts(finding->rule, "evidence."));
}

/* False when there is none. The old text may be false by now, so no hint asks for it back. */
static bool attach_evidence(struct trial *trial, const struct excerpt_index *index,
                            const struct doubt *doubt, struct finding *finding)
{
    bool follows = trial_demands(trial, POST_FOLLOWS_SOURCES);
    const char *passages = text_format(trial->arena, "%s\n%s", doubt->before, doubt->after);

    finding->evidence = excerpts_for(index, finding->path, passages, !follows);
    if (finding->evidence.count) {
        finding->fix = "see that the edit says just what the sources say; if so, keep it";
        return true;
    }
    finding->why = "no source bears on it";
    finding->fix = follows ? "keep it only if you know it to be true; a person must then accept it"
                           : "cite a source that bears it out";
    return false;
}

void judge_sourcing(struct trial *trial)
{
    if (!trial_demands(trial, POST_UPDATES_FACTS | POST_CITES_SOURCES | POST_FOLLOWS_SOURCES))
        return;

    const struct excerpt_index *index = excerpt_index_of(trial->arena, trial->evidence);
    size_t kept = 0;

    EACH (difference, trial_differences(trial))
        if (difference->kind == DIFFERENCE_ADDED || difference->kind == DIFFERENCE_ALTERED)
            judge_new_text(trial, index, difference);
    EACH (doubt, &trial->doubts) {
        struct finding *finding = &trial->findings.items[doubt->finding];

        if (!needs_evidence(trial, finding) || attach_evidence(trial, index, doubt, finding))
            trial->doubts.items[kept++] = *doubt;
    }
    trial->doubts.count = kept;
}
