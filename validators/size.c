/* Size: how many files an op may touch, and that a prune makes the wiki smaller. */
#include "corpus/text/tokens.h"
#include "validators/trial.h"

struct size {
    size_t lines;
    size_t words;
};

static void add_page(struct size *size, const struct page *page)
{
    if (!page)
        return;

    AUTO_ARENA struct arena *scratch = arena_new();
    struct tokens tokens = tokens_of_text(scratch, page->bytes);

    size->lines += (size_t)page->lines;
    EACH (token, &tokens)
        size->words += token->kind != TOKEN_MARK && token->kind != TOKEN_SYMBOL;
}

/* Tightening a paragraph that is written on one line cannot lower the count of lines. */
static void check_shrinking(struct trial *trial)
{
    struct size before = {0};
    struct size after = {0};

    EACH (file, &trial->change->files) {
        add_page(&before, file->before);
        add_page(&after, file->after);
    }
    if (after.words < before.words && after.lines < before.lines)
        return;

    bool fewer_words_only = after.words < before.words && after.lines == before.lines;

    trial_report(
        trial,
        (struct finding){
            .rule = "size.grew",
            .severity = fewer_words_only ? SEVERITY_HOLD : SEVERITY_ERROR,
            .path = trial->change->files.items[0].edit.path,
            .subject = trial->op->name,
            .message = text_format(
                trial->arena,
                "%s must lower lines and words; the changed pages went from %zu to %zu lines and from %zu to %zu words",
                trial->op->name, before.lines, after.lines, before.words, after.words),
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
