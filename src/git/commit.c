#include "git/commit.h"

#include "git/convert.h"
#include "git/git_program.h"
#include "git/index.h"

#include <unistd.h>

#define OWN_NAME "groom"
#define OWN_EMAIL "groom@localhost"

enum {
    SIGN_SECONDS_ATTENDED = 120,
    SIGN_SECONDS_UNATTENDED = 15,
};

/* Where git looks for one part of an identity, in its order. */
static const char *identity_part(struct repo *repo, const char *variable, const char *role_key,
                                 const char *user_key)
{
    /* In a hook, git has set these from the user's own commit. */
    bool is_inherited = text_starts(variable, "GIT_AUTHOR_") && env_get("GIT_INDEX_FILE");
    const char *value = is_inherited ? NULL : env_get(variable);

    if (!value)
        value = setting_text(repo, role_key);
    return value && *value ? value : setting_text(repo, user_key);
}

static bool identity_new(const char *name, const char *email, git_signature **out)
{
    if (!email)
        email = env_get("EMAIL");
    return (name && email && git_signature_now(out, name, email) == 0) ||
           git_signature_now(out, OWN_NAME, OWN_EMAIL) == 0;
}

static bool identities(struct repo *repo, git_signature **author, git_signature **committer)
{
    return identity_new(identity_part(repo, "GIT_AUTHOR_NAME", "author.name", "user.name"),
                        identity_part(repo, "GIT_AUTHOR_EMAIL", "author.email", "user.email"),
                        author) &&
           identity_new(identity_part(repo, "GIT_COMMITTER_NAME", "committer.name", "user.name"),
                        identity_part(repo, "GIT_COMMITTER_EMAIL", "committer.email", "user.email"),
                        committer);
}

static bool write_tree(struct arena *arena, struct repo *repo, const char *parent,
                       const struct differences *files, git_tree **out, struct error *err)
{
    git_tree_update *updates = NEW_ARRAY(arena, git_tree_update, files->count);
    AUTO(git_tree) base = NULL;
    size_t count = 0;
    git_oid id;

    if (!tree_open(repo, parent, &base, err))
        return false;
    EACH (file, files) {
        updates[count++] = (git_tree_update){
            .action = version_exists(file->after) ? GIT_TREE_UPDATE_UPSERT : GIT_TREE_UPDATE_REMOVE,
            .id = file->after.id,
            .filemode = file->after.mode,
            .path = file->path,
        };
    }
    if (git_tree_create_updated(&id, repo->git, base, count, updates) < 0 ||
        git_tree_lookup(out, repo->git, &id) < 0)
        return FAIL_GIT(err, "cannot write the change into git");
    return true;
}

bool commit_write(struct arena *arena, struct repo *repo, const char *parent,
                  const struct differences *files, const char *message, const char **commit,
                  struct error *err)
{
    AUTO(git_signature) author = NULL;
    AUTO(git_signature) committer = NULL;
    AUTO(git_commit) base = NULL;
    AUTO(git_tree) tree = NULL;
    git_oid id;

    if ((parent && !commit_open(repo, parent, &base, err)) ||
        !write_tree(arena, repo, parent, files, &tree, err))
        return false;
    if (!text_ends(message, "\n"))
        message = text_format(arena, "%s\n", message);
    if (!identities(repo, &author, &committer) ||
        git_commit_create_v(&id, repo->git, NULL, author, committer, NULL, message, tree,
                            base ? 1 : 0, base) < 0)
        return FAIL_GIT(err, "cannot write the commit");
    *commit = id_text(arena, &id);
    return true;
}

/* Stores an edit's bytes, and says which version of which file that is. */
static bool store_edit(struct arena *arena, struct repo *repo, const git_tree *base,
                       const struct edit *edit, struct difference *out, struct error *err)
{
    struct str bytes;

    *out = (struct difference){.path = path_in_repo(arena, repo, edit->path)};
    out->before = tree_find(base, out->path);
    if (edit->symlink || (version_exists(out->before) && !version_is_file(out->before)))
        return FAIL(err, "%s is not a regular file, so groom does not change it", edit->path);
    if (edit->deleted)
        return true;
    if (!convert_supported(repo, out->path, err) ||
        !convert_to_git(arena, repo, out->path, edit->bytes, &bytes, err))
        return false;
    out->after.mode = version_exists(out->before) ? out->before.mode : GIT_FILEMODE_BLOB;
    return git_odb_write(&out->after.id, repo->objects, bytes.ptr, bytes.len, GIT_OBJECT_BLOB) ==
               0 ||
           FAIL_GIT(err, "cannot write %s into git", edit->path);
}

bool repo_commit(struct arena *arena, struct repo *repo, const char *parent,
                 const struct edits *edits, const char *message, const char **commit,
                 struct error *err)
{
    AUTO(git_index) index = NULL;
    AUTO(git_tree) base = NULL;
    struct differences files = {0};

    if (!index_current(repo, &index, err) || !tree_open(repo, parent, &base, err))
        return false;
    EACH (edit, edits) {
        struct difference file;

        if (!store_edit(arena, repo, base, edit, &file, err))
            return false;
        if (!version_equal(file.before, file.after))
            PUSH(arena, &files, file);
    }
    return commit_write(arena, repo, parent, &files, message, commit, err);
}

static void pass_identity(struct arena *arena, struct strings *environment, const char *role,
                          const git_signature *who)
{
    PUSH(arena, environment, text_format(arena, "GIT_%s_NAME=%s", role, who->name));
    PUSH(arena, environment, text_format(arena, "GIT_%s_EMAIL=%s", role, who->email));
    PUSH(arena, environment, text_format(arena, "GIT_%s_DATE", role));
}

/* With nobody at the terminal, no passphrase dialog should open on it or on the desktop. */
static void forbid_dialogs(struct arena *arena, struct strings *environment)
{
    static const char *const changes[] = {"SSH_ASKPASS_REQUIRE=never", "GPG_TTY", "DISPLAY",
                                          "WAYLAND_DISPLAY"};

    for (size_t i = 0; i < COUNT_OF(changes); i++)
        PUSH(arena, environment, changes[i]);
}

bool commit_sign(struct arena *arena, struct repo *repo, const char **commit, struct error *err)
{
    AUTO(git_commit) plain = NULL;
    struct str signed_id;

    if (!setting_is_on(repo, "commit.gpgsign"))
        return true;
    if (!commit_open(repo, *commit, &plain, err))
        return false;

    const git_oid *parent = git_commit_parent_id(plain, 0);
    bool attended = isatty(STDIN_FILENO);
    struct process sign = {
        .argv =
            (const char *[]){"commit-tree", "-S", id_text(arena, git_commit_tree_id(plain)),
                             parent ? "-p" : NULL, parent ? id_text(arena, parent) : NULL, NULL},
        .input = str_of(git_commit_message_raw(plain)),
        .seconds = attended ? SIGN_SECONDS_ATTENDED : SIGN_SECONDS_UNATTENDED,
    };

    pass_identity(arena, &sign.environment, "AUTHOR", git_commit_author(plain));
    pass_identity(arena, &sign.environment, "COMMITTER", git_commit_committer(plain));
    if (!attended)
        forbid_dialogs(arena, &sign.environment);
    if (!program_git(arena, &repo->wiki, sign, &signed_id, err)) {
        error_prefix(err, "commit.gpgsign is set, and the commit could not be signed");
        error_hint(err, "unlock your signing key in its agent (ssh-add, or gpg-agent), and try "
                        "again");
        return false;
    }
    *commit = str_copy(arena, str_trim(signed_id));
    return true;
}

bool repo_commit_info(struct arena *arena, struct repo *repo, const char *commit,
                      struct commit_info *out, struct error *err)
{
    AUTO(git_commit) opened = NULL;

    if (!commit_open(repo, commit, &opened, err))
        return false;

    const git_oid *parent = git_commit_parent_id(opened, 0);

    *out = (struct commit_info){
        .parent = parent ? id_text(arena, parent) : NULL,
        .message = text_copy(arena, git_commit_message(opened)),
        .time = git_commit_time(opened),
        .authored = git_commit_author(opened)->when.time,
    };
    return true;
}
