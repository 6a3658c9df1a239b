#include "base/path.h"
#include "base/unicode.h"
#include "cli/command.h"
#include "cli/output.h"
#include "fix/move.h"
#include "fix/move_on_disk.h"
#include "fix/move_parts.h"
#include "fix/references.h"
#include "fix/unread_links.h"
#include "git/mentions.h"
#include "git/sparse.h"
#include "read/demand/marks.h"

struct names {
    const char *from;
    const char *to;
    bool is_folder;
    const char *old_heading; /* when only a heading is renamed */
    const char *new_heading;
};

/* `name` as a path in the wiki, taken from the folder `base`. It may lead outside. */
static const char *in_wiki(const struct cli *cli, const char *base, const char *name)
{
    struct arena *arena = cli->arena;
    const char *path = path_clean(arena, path_join(arena, base, name));
    const char *folder = *name == '/' ? path_real(arena, path_folder(arena, path)) : NULL;

    return path_relative(arena, cli->wiki.root,
                         folder ? path_join(arena, folder, path_name(path)) : path);
}

static const char *find_page(struct arena *arena, const struct snapshot *snapshot, const char *path)
{
    static const char *const extensions[] = {"", ".md", ".mdx", ".markdown"};

    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        const char *whole = text_format(arena, "%s%s", path, extensions[i]);

        if (snapshot_page(snapshot, whole))
            return whole;
    }
    return NULL;
}

/* An image, or any other file of the wiki that is not markdown. */
static bool is_attachment(const struct snapshot *snapshot, const char *path)
{
    const struct file *file = files_find(&snapshot->files, path);

    return file && file->kind == FILE_REGULAR && !path_is_page(path_name(path)) &&
           !path_is_meta(path);
}

static bool no_such_page(struct cli *cli, const struct snapshot *snapshot, struct error *err)
{
    const char *name = cli->arguments.items[0];
    const char *namesake = snapshot_namesake(cli->arena, snapshot, name);
    struct strings paths = {0};

    if (snapshot_kind(snapshot, path_clean(cli->arena, name)) != FILE_ABSENT)
        return FAIL_HINT(err, "move it with `git mv`, and run `groom validate` to see what broke",
                         "'%s' is ignored, a symlink, or not part of the wiki", name);
    EACH (node, &snapshot->nodes)
        PUSH(cli->arena, &paths, node->page->path);
    error_set(err, "there is no page '%s' in %s", name, cli->wiki.root);
    error_hint(err, "give its path from the wiki's root or from the working directory");
    if (namesake)
        error_hint(err, "did you mean '%s'?", namesake);
    else if (nearest_word(name, &paths))
        error_suggest(err, name, &paths);
    return false;
}

/* "Dr. Who" and "release-1.2" have none. */
static bool has_extension(const char *path)
{
    const char *extension = path_extension(path);

    return *extension && !strpbrk(extension, " 0123456789");
}

/* A page that is typed without its extension is renamed without one, whatever dots are in NEW. */
static bool lacks_extension(const char *typed, const struct names *names)
{
    if (!path_is_page(names->from))
        return !has_extension(names->to) && !text_ends(names->to, path_extension(names->from));
    return !path_is_page(path_name(names->to)) &&
           (!has_extension(names->to) || !path_is_page(path_name(typed)));
}

static bool is_folder(const struct snapshot *snapshot, const char *path)
{
    return *path && *path != '.' && !path_is_meta(path) && !text_equal(path, "_meta") &&
           snapshot_kind(snapshot, path) == FILE_FOLDER;
}

/* PAGE#OLD, and NEW with or without its page. */
static bool read_headings(struct cli *cli, const struct snapshot *snapshot, const char *path,
                          struct names *out)
{
    const char *old = strchr(cli->arguments.items[0], '#');
    const char *new = cli->arguments.items[1];
    size_t length = strcspn(path, "#");
    size_t named = strcspn(cli->arguments.items[0], "#");

    out->from =
        old ? find_page(cli->arena, snapshot, str_copy(cli->arena, (struct str){path, length}))
            : NULL;
    if (!out->from)
        return false;
    out->to = out->from;
    out->old_heading = old + 1;
    out->new_heading = strncmp(new, cli->arguments.items[0], named + 1) == 0 ? new + named + 1
                                                                             : new + (*new == '#');
    return true;
}

/* Both names are taken from the working directory, as the shell completes them, or else from
 * the wiki's root, as groom prints them. */
static bool read_names(struct cli *cli, const struct snapshot *snapshot, struct names *out,
                       struct error *err)
{
    struct arena *arena = cli->arena;
    const char *here = path_real(arena, ".");
    const char *bases[] = {here && !cli->folder ? here : cli->wiki.root, cli->wiki.root, here};
    const char *name = cli->arguments.items[1];

    for (size_t i = 0; i < COUNT_OF(bases) && bases[i] && !out->from; i++) {
        const char *path = in_wiki(cli, bases[i], cli->arguments.items[0]);

        if (!path)
            continue;
        out->from = is_attachment(snapshot, path) ? path : find_page(arena, snapshot, path);
        out->to = in_wiki(cli, bases[i], name);
        if (!out->from && is_folder(snapshot, path)) {
            out->from = path;
            out->is_folder = true;
        }
        if (!out->from && read_headings(cli, snapshot, path, out))
            return true;
    }
    if (!out->from)
        return no_such_page(cli, snapshot, err);
    if ((text_ends(name, "/") && !out->is_folder) ||
        dir_exists(path_join(arena, cli->wiki.root, out->to)))
        out->to = path_join(arena, out->to, path_name(out->from));
    else if (!out->is_folder && lacks_extension(cli->arguments.items[0], out))
        out->to = text_format(arena, "%s%s", out->to, path_extension(out->from));
    return true;
}

/* The pages whose mode says that they are not to be written. */
static struct strings write_protected(const struct cli *cli, const struct snapshot *snapshot,
                                      const char *except)
{
    struct strings paths = {0};
    struct stat info;

    EACH (node, &snapshot->nodes) {
        const char *path = node->page->path;

        if (stat(path_join(cli->arena, cli->wiki.root, path), &info) == 0 &&
            !(info.st_mode & S_IWUSR) && !text_equal(path, except))
            PUSH(cli->arena, &paths, path);
    }
    return paths;
}

static void add_symlinks(const struct cli *cli, const struct snapshot *snapshot, const char *path,
                         struct strings *found)
{
    struct arena *arena = cli->arena;
    const char *real = path_real(arena, path_join(arena, cli->wiki.root, path));

    EACH (file, &snapshot->files)
        if (real && file->kind == FILE_SYMLINK &&
            text_equal(path_real(arena, path_join(arena, cli->wiki.root, file->path)), real))
            PUSH(arena, found, file->path);
}

/* Adds the files that are not pages and name the page. Git knows more of them than the wiki. */
static void add_mentions(const struct cli *cli, const struct snapshot *snapshot, const char *path,
                         struct strings *left)
{
    struct strings mentions = references_elsewhere(cli->arena, snapshot, path);
    struct strings page = {.items = &path, .count = 1};
    struct map named;
    struct repo *repo;
    struct error ignored;
    bool in_git = cli->wiki.git_dir && repo_open(cli->arena, &cli->wiki, &repo, &ignored);
    struct edits absent = in_git ? sparse_files(cli->arena, repo) : (struct edits){0};

    EACH (file, &absent)
        if (unread_may_name(cli->arena, file->bytes, path))
            PUSH(cli->arena, &mentions, file->path);
    EACH (folder, &snapshot->source->unreadable)
        PUSH(cli->arena, &mentions, text_format(cli->arena, "%s/", folder->path));
    add_symlinks(cli, snapshot, path, &mentions);
    if (in_git && mentions_find(cli->arena, repo, &page, &named, &ignored) && named.count > 0)
        EACH (file, (const struct strings *)map_get(&named, str_of(path)))
            if (!path_is_meta(*file))
                PUSH(cli->arena, &mentions, *file);
    EACH (file, &mentions)
        if (!snapshot_page(snapshot, *file) && !strings_has(left, *file))
            PUSH(cli->arena, left, *file);
    strings_sort(left);
}

static void report(const struct cli *cli, const struct names *names,
                   const struct fix_context *context)
{
    bool dry_run = cli_switch(cli, "dry-run");
    struct strings changed = {0};

    EACH (edit, &context->draft->edits) {
        const char *inside = path_inside(names->to, edit->path);
        const struct page *moved =
            inside
                ? snapshot_page(context->draft->base,
                                path_clean(cli->arena, path_join(cli->arena, names->from, inside)))
                : NULL;
        bool only_moved = inside && (!moved || str_equal(edit->bytes, moved->bytes));

        if (!edit->deleted && !only_moved)
            PUSH(cli->arena, &changed, edit->path);
    }
    if (cli->json) {
        print_json(json_pack("{s:o, s:o, s:b, s:o, s:o}", "from", json_text(names->from), "to",
                             json_text(names->to), "dry_run", dry_run, "rewritten",
                             json_strings(&changed), "not_rewritten",
                             json_strings(&context->left)));
        return;
    }
    if (names->old_heading)
        print("%s '%s' to '%s' in %s\n",
              dry_run ? "A dry run, with nothing written, renamed" : "Renamed", names->old_heading,
              names->new_heading, names->from);
    else
        print("%s %s to %s\n", dry_run ? "A dry run, with nothing written, moved" : "Moved",
              names->from, names->to);
    EACH (note, &context->notes)
        print("  %s\n", *note);
    if (context->left.count)
        print_styled(
            STYLE_YELLOW,
            "groom could not update these, and the move may have broken their links or includes. Check them yourself:\n");
    EACH (file, &context->left)
        print("  %s\n", *file);
}

static bool make_move(struct fix_context *context, const struct names *names, struct error *err)
{
    if (names->old_heading)
        return fix_rename_heading(context, names->from, names->old_heading, names->new_heading,
                                  err);
    if (names->is_folder)
        return fix_move_folder(context, names->from, names->to, err);
    if (!snapshot_page(context->draft->base, names->from))
        return fix_move_attachment(context, names->from, names->to, err);
    if (!fix_move(context, names->from, names->to, err))
        return false;
    references_follow(context, names->from, names->to);
    return true;
}

static int run(struct cli *cli)
{
    const struct snapshot *snapshot;
    struct names names = {0};
    struct error err = {0};

    if (!snapshot_from_disk(cli->arena, &cli->wiki, &snapshot, &err) ||
        !read_names(cli, snapshot, &names, &err))
        return cli_fail(cli, &err);

    struct strings protected = write_protected(cli, snapshot, names.from);
    struct fix_context context = {draft_new(cli->arena, snapshot), &protected, date_today()};
    bool dry_run = cli_switch(cli, "dry-run");

    if (!make_move(&context, &names, &err))
        return cli_fail(cli, &err);
    EACH (file, &snapshot->files)
        if (!names.old_heading && path_inside(names.from, file->path))
            add_mentions(cli, snapshot, file->path, &context.left);
    if (!dry_run && !move_on_disk(cli->wiki.root, context.draft, names.from, names.to, &err))
        return cli_fail(cli, &err);
    if (!dry_run)
        marks_move(&cli->wiki, change_of(cli->arena, context.draft), names.from, names.to);
    report(cli, &names, &context);
    return EXIT_FINE;
}

static const struct option_spec options[] = {
    {"dry-run", 'n', NULL, "Say what would change, and write nothing"},
    {0},
};

const struct command cmd_mv = {
    .arguments = "OLD NEW",
    .min_arguments = 2,
    .max_arguments = 2,
    .description = "Renames a page, an image, a folder or, as PAGE#HEADING, a heading. Every link\n"
                   "and include follows, each in its own form, and so do canaries and known\n"
                   "queries. NEW may be a folder. It changes the work tree only, so review and\n"
                   "commit as usual; git is not needed. It lists the files that it could not\n"
                   "update, such as mkdocs.yml or a page that it cannot read.\n",
    .options = options,
    .examples = "groom mv deploy.md ops/deploying.md\n"
                "groom mv deploy.md ops/\n"
                "groom mv 'deploy.md#Setup' 'Setting up'\n"
                "groom -C vault mv --dry-run 'Old name' 'New name'\n",
    .needs = NEEDS_WIKI | TAKES_JSON,
    .run = run,
};
