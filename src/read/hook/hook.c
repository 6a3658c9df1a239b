#include "read/hook/hook.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "base/unicode.h"
#include "corpus/page/page.h"
#include "read/demand/demand.h"
#include "read/hook/shell.h"
#include "read/launch/launch.h"

/* The agents name their tools and arguments differently; these are parts of those names. */
static const char *const reading_tools[] = {"read", "view"};
static const char *const searching_tools[] = {"grep", "glob", "search_file"};
static const char *const path_keys[] = {"file_path", "absolute_path", "target_file",
                                        "path",      "dir_path",      "target_directory"};

static bool names_one_of(const char *tool, const char *const *parts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strstr(tool, parts[i]))
            return true;
    }
    return false;
}

static const char *path_argument(const json_t *input)
{
    for (size_t i = 0; i < COUNT_OF(path_keys); i++) {
        if (json_get_text(input, path_keys[i]))
            return json_get_text(input, path_keys[i]);
    }
    return "";
}

static struct touched read_event(struct arena *arena, const json_t *event)
{
    const char *tool = unicode_fold(arena, str_of(json_get_text(event, "tool_name")));
    const json_t *input = json_object_get(event, "tool_input");
    const json_t *command = json_object_get(input, "command");
    const char *skill = json_get_text(input, "skill");
    const char *folder = json_get_text(event, "cwd") ? json_get_text(event, "cwd") : ".";
    const char *path = path_join(arena, folder, path_argument(input));
    const char *pattern = json_get_text(input, strstr(tool, "glob") ? "pattern" : "glob");
    struct strings words = json_to_strings(arena, command);
    struct touched touched = {0};

    if (json_is_string(command))
        shell_scan(arena, json_string_value(command), folder, &touched);
    else if (words.count)
        shell_scan_words(arena, &words, folder, &touched);
    else if (skill && text_starts(skill, "groom"))
        PUSH(arena, &touched.groom, folder);
    else if (names_one_of(tool, searching_tools, COUNT_OF(searching_tools)))
        PUSH(arena, &touched.paths,
             pattern && strchr(pattern, '/') ? path_join(arena, path, pattern) : path);
    else if (*path_argument(input) && names_one_of(tool, reading_tools, COUNT_OF(reading_tools)))
        PUSH(arena, &touched.paths, path);
    return touched;
}

/* The file or folder that a path or a pattern starts with, or NULL. */
static const char *existing_part(struct arena *arena, const char *path)
{
    const char *real = path_real(arena, path);
    size_t plain = strcspn(path, "*?[{");

    if (real || !path[plain])
        return real;
    return path_real(arena, path_folder(arena, str_copy(arena, (struct str){path, plain})));
}

static bool wiki_holding(struct arena *arena, const char *path, struct wiki *out)
{
    struct error ignored;

    for (; !text_equal(path, "/"); path = path_folder(arena, path)) {
        if (file_exists(path_join(arena, path, CONFIG_FILE)))
            return wiki_at(arena, path, out, &ignored);
    }
    return false;
}

/* Counts a page that was read. True when `path` is a page or a folder of a wiki. */
static bool count_read(struct arena *arena, const char *path, struct wiki *wiki)
{
    if (!(path = existing_part(arena, path)) || !wiki_holding(arena, path, wiki))
        return false;

    const char *name = path_inside(wiki->root, path);

    if (dir_exists(path))
        return !path_is_meta(name);
    if (!path_is_page(name))
        return false;
    demand_record_reads(wiki, &(struct strings){.items = &name, .count = 1});
    return true;
}

static void launch_once(struct arena *arena, const struct wiki *wiki, struct strings *launched)
{
    if (strings_has(launched, wiki->root))
        return;
    PUSH(arena, launched, wiki->root);
    launch(arena, wiki, NULL);
}

void hook_handle(struct arena *arena, struct str event)
{
    struct strings launched = {0};
    struct error ignored;
    struct wiki wiki;
    json_t *parsed;

    if (!json_parse(arena, "event", event, &parsed, &ignored))
        return;

    struct touched touched = read_event(arena, parsed);

    EACH (path, &touched.paths) {
        if (count_read(arena, *path, &wiki))
            launch_once(arena, &wiki, &launched);
    }
    /* groom counted its own read, but an agent's sandbox may have kept it from launching. */
    EACH (folder, &touched.groom) {
        if (wiki_near(arena, *folder, &wiki))
            launch_once(arena, &wiki, &launched);
    }
}
