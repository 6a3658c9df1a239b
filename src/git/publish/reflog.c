#include "git/publish/reflog.h"

#include "git/git_program.h"

#include <fcntl.h>
#include <unistd.h>

static bool ends_with_entry(struct arena *arena, int fd, off_t size, struct str entry)
{
    char *tail = NEW_ARRAY(arena, char, entry.len);

    return size >= (off_t)entry.len &&
           pread(fd, tail, entry.len, size - (off_t)entry.len) == (ssize_t)entry.len &&
           str_equal((struct str){tail, entry.len}, entry);
}

static bool append_entry(struct arena *arena, const char *path, bool create, struct str entry)
{
    struct error ignored;
    struct stat info;

    if (create && !dir_create(path_folder(arena, path), &ignored))
        return false;

    AUTO_FD int fd = open(path, O_RDWR | O_APPEND | O_CLOEXEC | (create ? O_CREAT : 0), 0666);

    if (fd < 0 || fstat(fd, &info) < 0)
        return false;
    /* Half a line would spoil the entry that git writes next. */
    return ends_with_entry(arena, fd, info.st_size, entry) || fd_write_all(fd, entry) ||
           ftruncate(fd, info.st_size) == 0;
}

static struct str format_entry(struct arena *arena, git_commit *commit)
{
    const git_signature *who = git_commit_committer(commit);
    const git_oid *parent = git_commit_parent_id(commit, 0);
    const char *summary = git_commit_summary(commit);
    int minutes = abs(who->when.offset);

    return str_of(text_format(arena, "%s %s %s <%s> %lld %c%02d%02d\tcommit: %s\n",
                              id_text(arena, parent ? parent : &(git_oid){0}),
                              id_text(arena, git_commit_id(commit)), who->name, who->email,
                              (long long)who->when.time, who->when.offset < 0 ? '-' : '+',
                              minutes / 60, minutes % 60, summary ? summary : ""));
}

void reflog_record(struct repo *repo, const char *branch, const char *commit)
{
    AUTO_ARENA struct arena *arena = arena_new();
    AUTO(git_commit) opened = NULL;
    const char *wanted = setting_text(repo, "core.logallrefupdates");
    bool create =
        !wanted || text_equal(wanted, "always") || setting_is_on(repo, "core.logallrefupdates");
    struct error ignored;

    if (!commit_open(repo, commit, &opened, &ignored))
        return;

    struct str entry = format_entry(arena, opened);
    const char *name = text_format(arena, "logs/refs/heads/%s", branch);

    append_entry(arena, path_in_common_dir(arena, repo, name), create, entry);
    append_entry(arena, path_in_git_dir(arena, repo, "logs/HEAD"), create, entry);
}
