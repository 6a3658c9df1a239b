/* The fence: an op edits pages, and only those that the checkpoint's policy leaves open. */
#include "base/path.h"
#include "corpus/page/encoding.h"
#include "validators/trial.h"

#define REVIEW_ADVICE "read it with `groom show`, then `groom accept` or `groom drop` it"

/* An op may edit such a file, but it can bring in no new one. */
static bool is_included(const struct snapshot *before, const struct file_change *file)
{
    return file->before && policy_includes(&before->policy, file->edit.path);
}

static bool is_outside(const struct snapshot *before, const struct file_change *file)
{
    struct str rest = str_of(file->edit.path);

    if (is_included(before, file))
        return false;
    for (struct str name; str_next(&rest, '/', &name);)
        if (!name.len || str_is(name, ".") || str_is(name, "..") ||
            (name.len == strlen(".git") && strncasecmp(name.ptr, ".git", name.len) == 0))
            return true;
    return !*file->edit.path;
}

static bool is_meta(const struct snapshot *before, const struct file_change *file)
{
    (void)before;
    return path_is_meta(file->edit.path);
}

/* A write below a linked folder would land wherever that link leads. */
static bool is_symlink(const struct snapshot *before, const struct file_change *file)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    for (const char *path = file->edit.path; *path; path = path_folder(scratch, path))
        if (snapshot_kind(before, path) == FILE_SYMLINK)
            return true;
    return file->edit.symlink;
}

static bool is_other_file(const struct snapshot *before, const struct file_change *file)
{
    return !path_is_page(file->edit.path) && !is_included(before, file);
}

static bool is_other_encoding(const struct snapshot *before, const struct file_change *file)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    (void)before;
    return (file->before && encoding_problem(scratch, file->edit.path, file->before->bytes)) ||
           (file->after && encoding_problem(scratch, file->edit.path, file->after->bytes));
}

static bool is_read_only(const struct snapshot *before, const struct file_change *file)
{
    return policy_read_only(&before->policy, file->edit.path) ||
           snapshot_read_only(before, file->edit.path);
}

/* An ignored file is a page on neither side, so no other check would see its text. */
static bool is_ignored(const struct snapshot *before, const struct file_change *file)
{
    return globs_cover(&before->policy.ignore, file->edit.path) || (!file->before && !file->after);
}

static bool is_newly_locked(const struct snapshot *before, const struct file_change *file)
{
    (void)before;
    return file->after && file->after->locked;
}

static struct str body_of(const struct page *page)
{
    return str_trim(str_slice(page->bytes, page->body_start, page->bytes.len));
}

static bool rewrites_log(const struct snapshot *before, const struct file_change *file)
{
    if (!file->before || !policy_append_only(&before->policy, file->edit.path))
        return false;
    if (!file->after)
        return true;

    struct str old = body_of(file->before);
    struct str new = body_of(file->after);
    struct str added = str_slice(new, old.len, new.len);

    return !str_equal(old, str_slice(new, 0, old.len)) ||
           (old.len && added.len && !strchr(" \t\r\n", added.ptr[0]));
}

static const struct {
    bool (*crossed)(const struct snapshot *before, const struct file_change *file);
    const char *rule;
    const char *message;
    const char *fix;
} posts[] = {
    {is_outside, "fence.outside", "this path is outside the wiki", "write only inside the wiki"},
    {is_meta, "fence.meta", "no op may change _meta/",
     "leave it as it was; groom repoints canaries and writes the journal itself"},
    {is_symlink, "fence.symlink", "no op may make or change a symlink or a special file",
     "write a regular page, and link to it"},
    {is_other_file, "fence.file", "this is not a markdown page", "change only pages"},
    {is_other_encoding, "fence.encoding",
     "this page's text or name is not UTF-8, so the change cannot be checked",
     "write UTF-8, and leave a page in another encoding for a person to convert"},
    {is_read_only, "fence.read_only", "this page is read-only or locked", "leave it as it was"},
    {is_ignored, "fence.ignored", "this path is ignored", "change only the wiki's own pages"},
    {is_newly_locked, "fence.lock", "only a person may lock a page", "take out `locked`"},
    {rewrites_log, "fence.append_only", "this log is append-only, and its old text changed",
     "restore the old text, and add new lines at the end"},
};

void judge_fence(struct trial *trial)
{
    EACH (path, &trial->outside)
        trial_report(trial, (struct finding){
                                .rule = "fence.outside",
                                .path = *path,
                                .subject = *path,
                                .message = "the maintainer wrote this beside its copy of the wiki",
                                .fix = "write only inside the working folder",
                            });
    EACH (file, &trial->change->files) {
        size_t i = 0;

        while (i < COUNT_OF(posts) && !posts[i].crossed(trial->change->before, file))
            i++;
        if (i < COUNT_OF(posts))
            trial_report(trial, (struct finding){.rule = posts[i].rule,
                                                 .path = file->edit.path,
                                                 .subject = file->edit.path,
                                                 .message = posts[i].message,
                                                 .fix = posts[i].fix});
    }
}

void judge_review(struct trial *trial)
{
    EACH (file, &trial->change->files) {
        if (policy_includes(&trial->change->before->policy, file->edit.path))
            trial_report(trial, (struct finding){
                                    .rule = "policy.review",
                                    .path = file->edit.path,
                                    .subject = file->edit.path,
                                    .message = "a change to an included file is always held",
                                    .fix = REVIEW_ADVICE,
                                });
    }
    if (trial->change->before->policy.review_all && trial->change->files.count)
        trial_report(trial, (struct finding){
                                .rule = "policy.review",
                                .path = CONFIG_FILE,
                                .subject = "review",
                                .message = "this wiki holds every change for review",
                                .fix = REVIEW_ADVICE,
                            });
}
