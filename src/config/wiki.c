#include "config/wiki.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "config/settings.h"

#include <inttypes.h>
#include <strings.h>

enum {
    MAX_GIT_CONFIG_BYTES = 1 << 20
};

static bool has_file(struct arena *arena, const char *folder, const char *name)
{
    return file_exists(path_join(arena, folder, name));
}

/* The git directory of the work tree whose root is `folder`, or NULL. */
static const char *git_dir_of(struct arena *arena, const char *folder)
{
    const char *dot_git = path_join(arena, folder, ".git");

    if (has_file(arena, dot_git, "HEAD"))
        return path_real(arena, dot_git);

    const char *pointer = file_read_note(arena, dot_git);

    if (!pointer || !text_starts(pointer, "gitdir: "))
        return NULL;
    return path_real(arena, path_join(arena, folder, pointer + strlen("gitdir: ")));
}

/* A folder name that tells a wiki from every other one in the same place. */
static const char *state_name(struct arena *arena, const char *path)
{
    if (!*path)
        return "wiki";
    return text_format(arena, "%.40s-%016" PRIx64, path_name(path), str_hash(str_of(path)));
}

/* The git folder that the clone's work trees share. */
static const char *common_dir(struct arena *arena, const struct wiki *wiki)
{
    const char *common = file_read_note(arena, path_join(arena, wiki->git_dir, "commondir"));

    return path_clean(arena, path_join(arena, wiki->git_dir, common ? common : ""));
}

struct strings wiki_remotes(struct arena *arena, const struct wiki *wiki)
{
    struct strings urls = {0};
    struct error ignored;
    struct str text;
    bool in_remote = false;

    if (!wiki->git_dir || !file_read(arena, path_join(arena, common_dir(arena, wiki), "config"),
                                     MAX_GIT_CONFIG_BYTES, &text, &ignored))
        return urls;
    for (struct str line, key; str_next_line(&text, &line);) {
        if (str_starts(str_trim(line), "["))
            in_remote = str_starts(str_trim(line), "[remote ");
        else if (in_remote && str_next(&line, '=', &key) && str_is(str_trim(key), "url"))
            PUSH(arena, &urls, str_copy(arena, str_trim(line)));
    }
    return urls;
}

static void place_in_git(struct arena *arena, struct wiki *wiki)
{
    wiki->prefix = path_inside(wiki->repo_root, wiki->root);

    const char *name = path_join(arena, "groom", state_name(arena, wiki->prefix));

    wiki->state_dir = path_join(arena, common_dir(arena, wiki), name);
    wiki->cache_dir = path_join(arena, wiki->git_dir, path_join(arena, name, "cache"));
}

bool wiki_at(struct arena *arena, const char *dir, struct wiki *out, struct error *err)
{
    *out = (struct wiki){.root = path_real(arena, dir), .prefix = ""};
    if (!out->root)
        return FAIL_ERRNO(err, "cannot open the wiki %s", dir);
    if (!dir_exists(out->root))
        return FAIL_HINT(err, "name the folder that holds the pages", "%s is not a folder", dir);
    out->initialised = has_file(arena, out->root, CONFIG_FILE);
    for (const char *folder = out->root;; folder = path_folder(arena, folder)) {
        if ((out->git_dir = git_dir_of(arena, folder))) {
            out->repo_root = folder;
            place_in_git(arena, out);
            return true;
        }
        if (text_equal(folder, "/"))
            break;
    }
    out->state_dir = text_format(arena, "%s/groom/%s", home_path(arena, "XDG_CACHE_HOME", ".cache"),
                                 state_name(arena, out->root));
    out->cache_dir = path_join(arena, out->state_dir, "cache");
    return true;
}

/* `folder` if it is a wiki; else those of its subfolders that are. */
static struct strings wikis_around(struct arena *arena, const char *folder, const char *marker)
{
    struct strings found = {0};
    struct strings names;
    struct error unreadable;

    if (has_file(arena, folder, marker)) {
        PUSH(arena, &found, folder);
    } else if (dir_list(arena, folder, &names, &unreadable)) {
        EACH (name, &names) {
            const char *path = path_join(arena, folder, *name);

            if (has_file(arena, path, marker))
                PUSH(arena, &found, path);
        }
    }
    return found;
}

/* The wikis at the first step upward from `start` that has any. */
static struct strings nearest_wikis(struct arena *arena, const char *start, const char *marker)
{
    struct strings found = {0};

    for (const char *folder = path_real(arena, start); folder;
         folder = path_folder(arena, folder)) {
        found = wikis_around(arena, folder, marker);
        if (found.count || text_equal(folder, "/"))
            break;
    }
    return found;
}

bool wiki_near(struct arena *arena, const char *start, struct wiki *out)
{
    struct strings found = nearest_wikis(arena, start, CONFIG_FILE);
    struct error ignored;

    return found.count == 1 && wiki_at(arena, found.items[0], out, &ignored);
}

bool wiki_find(struct arena *arena, const char *dir, struct wiki *out, struct error *err)
{
    struct settings settings;

    if (dir || (dir = env_get("GROOM_CORPUS")))
        return wiki_at(arena, dir, out, err);

    struct strings found = nearest_wikis(arena, ".", CONFIG_FILE);

    if (!found.count) {
        if (!settings_load(arena, &settings, err))
            return false;
        if (settings.corpus)
            return wiki_at(arena, settings.corpus, out, err);
        found = nearest_wikis(arena, ".", CANARIES_FILE); /* a wiki of the original GROOM */
    }
    if (found.count == 1)
        return wiki_at(arena, found.items[0], out, err);
    if (found.count)
        return FAIL_HINT(err, "choose one with `groom -C DIR ...` or GROOM_CORPUS",
                         "there are several wikis here: %s", strings_join(arena, &found, ", "));
    return FAIL_HINT(
        err,
        "set one up with `groom init DIR`, or name any folder of markdown with `groom -C DIR ...`",
        "no wiki found: no folder here or above has " CONFIG_FILE);
}

const char *wiki_state_path(struct arena *arena, const struct wiki *wiki, const char *name)
{
    return path_join(arena, wiki->state_dir, name);
}

const char *wiki_intent_path(struct arena *arena, const struct wiki *wiki)
{
    return path_join(arena, wiki->git_dir ? wiki->git_dir : wiki->state_dir, "groom/intent");
}

bool path_is_meta(const char *path)
{
    return strncasecmp(path, "_meta", 5) == 0 && (!path[5] || path[5] == '/');
}
