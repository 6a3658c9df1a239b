#include "read/hook/hook.h"

#include "base/date.h"
#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "base/process.h"
#include "base/unicode.h"
#include "corpus/page/page.h"
#include "read/demand/demand.h"
#include "read/hook/advice.h"
#include "read/hook/shell.h"
#include "read/launch/launch.h"

#include <string.h>
#include <sys/stat.h>

enum {
    JUST_NOW_SECONDS = 5,
    MOST_EDITED = 5,
};

/* The agents name their tools and arguments differently; these are parts of those names. */
static const char *const reading_tools[] = {"read", "view"};
static const char *const editing_tools[] = {"edit", "write", "replace", "delete"};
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

/* One event, and what it has led to so far. */
struct handling {
    struct arena *arena;
    struct advice *advice; /* NULL when none is wanted */
    struct strings launched;
};

static void launch_once(struct handling *handling, const struct wiki *wiki)
{
    if (strings_has(&handling->launched, wiki->root))
        return;
    PUSH(handling->arena, &handling->launched, wiki->root);
    launch(handling->arena, wiki, NULL);
}

/* A shell command does not say whether it wrote the file that it names. */
static bool was_just_written(const char *path)
{
    struct stat info;

    return stat(path, &info) == 0 && time_now() - info.st_mtime <= JUST_NOW_SECONDS;
}

static void handle_read(struct handling *handling, const char *path)
{
    struct wiki wiki;

    if (!(path = existing_part(handling->arena, path)) ||
        !wiki_holding(handling->arena, path, &wiki))
        return;

    const char *name = path_inside(wiki.root, path);
    bool is_folder = dir_exists(path);

    if (is_folder ? path_is_meta(name) : !path_is_page(name))
        return;
    if (!is_folder)
        demand_record_reads(&wiki, &(struct strings){.items = &name, .count = 1});
    if (!is_folder && handling->advice)
        advise_on_read(handling->advice, &wiki, name);
    launch_once(handling, &wiki);
}

/* The wiki that has the page, or that includes it from the folder above. */
static void handle_edit(struct handling *handling, const char *path)
{
    struct arena *arena = handling->arena;
    const char *folder =
        path_is_page(path_name(path)) ? path_real(arena, path_folder(arena, path)) : NULL;
    struct wiki wiki;

    if (!folder)
        return;
    path = path_join(arena, folder, path_name(path));
    if (wiki_holding(arena, folder, &wiki) || wiki_near(arena, folder, &wiki))
        advise_on_edit(handling->advice, &wiki, path_relative(arena, wiki.root, path));
}

/* The files that an editing tool or a shell command wrote, or that a patch in Codex's form names.
 */
static struct strings edited_paths(struct arena *arena, const json_t *event, const char *folder)
{
    static const char *const openings[] = {
        "*** Update File: ", "*** Delete File: ", "*** Add File: "};
    const char *tool = unicode_fold(arena, str_of(json_get_text(event, "tool_name")));
    const json_t *input = json_object_get(event, "tool_input");
    struct str patch = str_of(json_get_text(input, "command"));
    struct strings paths = {0};

    if (*path_argument(input) && names_one_of(tool, editing_tools, COUNT_OF(editing_tools)))
        PUSH(arena, &paths, path_join(arena, folder, path_argument(input)));
    for (const char *word = patch.ptr; *word; word += *word != '\0') {
        size_t length = strcspn(word, " \t\n'\"<>|;&()");
        const char *name = str_copy(arena, (struct str){word, length});

        if (path_is_page(path_name(name)) && paths.count < MOST_EDITED &&
            was_just_written(path_join(arena, folder, name)))
            PUSH(arena, &paths, path_join(arena, folder, name));
        word += length;
    }
    for (struct str line; str_next_line(&patch, &line);)
        for (size_t i = 0; i < COUNT_OF(openings); i++)
            if (str_starts(line, openings[i]))
                PUSH(arena, &paths,
                     path_join(arena, folder,
                               str_copy(arena, str_slice(line, strlen(openings[i]), line.len))));
    return paths;
}

/* Cursor names its events in camel case, and takes context under a key of its own. */
static const char *reply_with(struct arena *arena, const char *name, const char *text)
{
    json_t *reply = text_equal(name, "postToolUse")
                        ? json_pack("{so}", "additional_context", json_text(text))
                        : json_pack("{s{so so}}", "hookSpecificOutput", "hookEventName",
                                    json_text(name), "additionalContext", json_text(text));

    return json_document(arena, json_keep(arena, reply)).ptr;
}

static const char *text_or(const json_t *event, const char *key, const char *otherwise)
{
    return json_get_text(event, key) ? json_get_text(event, key) : otherwise;
}

const char *hook_handle(struct arena *arena, struct str event, bool advise)
{
    struct error ignored;
    struct wiki wiki;
    json_t *parsed;

    if (!json_parse(arena, "event", event, &parsed, &ignored))
        return NULL;

    const char *name = text_or(parsed, "hook_event_name", "PostToolUse");
    const char *folder = text_or(parsed, "cwd", ".");
    struct advice advice = {arena,
                            text_or(parsed, "session_id", text_or(parsed, "conversation_id", ""))};
    struct handling handling = {arena, advise && !env_get(INSIDE_RUN_VARIABLE) ? &advice : NULL};
    struct touched touched = read_event(arena, parsed);
    struct strings edited =
        handling.advice ? edited_paths(arena, parsed, folder) : (struct strings){0};

    EACH (path, &touched.paths)
        handle_read(&handling, *path);
    EACH (path, &edited)
        handle_edit(&handling, *path);
    /* groom counted its own read, but an agent's sandbox may have kept it from launching. */
    EACH (asked_from, &touched.groom)
        if (wiki_near(arena, *asked_from, &wiki))
            launch_once(&handling, &wiki);
    if (handling.advice && text_equal(name, "Stop") && wiki_near(arena, folder, &wiki))
        advise_on_stop(&advice, &wiki);
    return advice.lines.count ? reply_with(arena, name, advice_text(&advice)) : NULL;
}
