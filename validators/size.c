/* Size: how many files an op may touch, and that a prune makes the wiki smaller. */
#include "corpus/text/tokens.h"
#include "validators/trial.h"

static size_t words_of(const struct page *page)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct tokens tokens = tokens_of_text(scratch, page ? page->bytes : str_of(""));
    size_t words = 0;

    EACH (token, &tokens)
        words += token->kind != TOKEN_MARK && token->kind != TOKEN_SYMBOL;
    return words;
}

static void check_shrinking(struct trial *trial)
{
    size_t before = 0;
    size_t after = 0;

    EACH (file, &trial->change->files) {
        before += words_of(file->before);
        after += words_of(file->after);
    }
    if (after >= before)
        trial_report(trial,
                     (struct finding){
                         .rule = "size.grew",
                         .path = trial->change->files.items[0].edit.path,
                         .subject = trial->op->name,
                         .message = text_format(
                             trial->arena,
                             "%s must leave fewer words; the changed pages went from %zu to %zu",
                             trial->op->name, before, after),
                         .fix = "cut what is said twice, and add nothing",
                     });
}

static void report_count(struct trial *trial, const char *rule, const char *bound, long limit,
                         const char *fix)
{
    trial_report(trial, (struct finding){
                            .rule = rule,
                            .path = trial->change->files.items[0].edit.path,
                            .subject = trial->op->name,
                            .message = text_format(
                                trial->arena, "%s changed, and %s takes %s %ld",
                                text_counted(trial->arena, trial->change->files.count, "file"),
                                trial->op->name, bound, limit),
                            .fix = fix,
                        });
}

void judge_size(struct trial *trial)
{
    const struct op *op = trial->op;
    long files = (long)trial->change->files.count;

    if (!files)
        return;
    if (trial_demands(trial, POST_SHRINKS))
        check_shrinking(trial);
    if (op->max_files && files > op->max_files)
        report_count(trial, "size.too_many", "at most", op->max_files,
                     "keep the changes that matter most, and restore the other files");
    if (files < op->min_files)
        report_count(trial, "size.too_few", "at least", op->min_files,
                     "update the other pages that this bears on, or accept the change as it is");
}
