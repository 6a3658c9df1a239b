#include "agenda/depends.h"

#include "base/path.h"
#include "corpus/links/address.h"
#include "web/http.h"

#include <ctype.h>

enum {
    MAX_SOURCES = 1000 /* read from one page */
};

/* Open Knowledge Format uses the first. */
static const char *const mapping_keys[] = {"resource", "path", "file", "url"};

struct dependency_reader {
    struct survey *survey;
    const struct page *page;
    struct depends depends;
};

static void add_meaning(struct arena *arena, struct strings *meanings, const char *folder,
                        const char *name)
{
    const char *path = path_clean(arena, path_join(arena, folder, name));

    if (!path_inside("..", path) && !strings_has(meanings, path))
        PUSH(arena, meanings, path);
}

/* A leading slash means the wiki's root or the repository's. */
static void add_file(struct dependency_reader *reading, const char *name, bool is_link)
{
    struct survey *survey = reading->survey;
    struct arena *arena = survey->arena;
    const char *beside = survey_repo_path(survey, path_folder(arena, reading->page->path));
    struct strings meanings = {0};
    const char *written = is_link ? NULL : name;
    bool rooted = *name == '/';

    name += strspn(name, "/");
    if (!*name || reading->depends.count >= MAX_SOURCES)
        return;
    if (!rooted)
        add_meaning(arena, &meanings, beside, name);
    if (!rooted && !is_link)
        add_meaning(arena, &meanings, "", name);
    if (rooted || !is_link) {
        add_meaning(arena, &meanings, survey_repo_path(survey, ""), name);
        add_meaning(arena, &meanings, "", name);
    }
    PUSH(arena, &reading->depends, (struct file_source){written, meanings});
}

static void add_resolved(struct dependency_reader *reading, const char *path)
{
    struct arena *arena = reading->survey->arena;
    struct strings meanings = {0};

    PUSH(arena, &meanings, survey_repo_path(reading->survey, path));
    PUSH(arena, &reading->depends, (struct file_source){NULL, meanings});
}

/* src/{a,b}.c names two sources. */
static void add_alternatives(struct dependency_reader *reading, const char *pattern, size_t *budget)
{
    const char *open = strchr(pattern, '{');
    const char *close = open ? strchr(open, '}') : NULL;

    if (*budget == 0)
        return;
    --*budget;
    if (!close) {
        add_file(reading, pattern, false);
        return;
    }
    struct str choices = {open + 1, (size_t)(close - open - 1)};
    for (struct str choice; str_next(&choices, ',', &choice);) {
        add_alternatives(reading,
                         text_format(reading->survey->arena, "%.*s%.*s%s", (int)(open - pattern),
                                     pattern, STR_ARG(choice), close + 1),
                         budget);
    }
}

/* Without a place in the file: a.c#L4, a.c:12 or a.c:12-20. */
static const char *plain_path(struct arena *arena, struct str text)
{
    char *path = str_copy(arena, text);
    char *fragment = strchr(path_name(path), '#');

    if (fragment)
        *fragment = '\0';
    char *colon = strrchr(path, ':');
    if (colon && isdigit((unsigned char)colon[1]) && !colon[strspn(colon, ":-0123456789")])
        *colon = '\0';
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return path;
}

/* The URL in "https://a", "Title <https://a>" or "[Title](https://a)", without its fragment. */
static const char *url_within(struct arena *arena, const char *text)
{
    const char *start = text;

    while (*start && !url_is_web(start))
        start++;
    if (!*start)
        return NULL;

    struct str url = {start, strcspn(start, " \t\r\n<>\"#")};
    while (strchr(".,;", url.ptr[url.len - 1]) ||
           (str_ends(url, ")") && str_count(url, ')') > str_count(url, '(')))
        url.len--;
    return str_copy(arena, url);
}

static void add_wikilink(struct dependency_reader *reading, const char *text)
{
    struct survey *survey = reading->survey;
    const char *name = str_copy(survey->arena, (struct str){text + 2, strcspn(text + 2, "|#]")});
    struct link link = {.form = LINK_WIKI, .target = name, .label = ""};
    struct target target = snapshot_resolve(survey->arena, survey->snapshot, reading->page, &link);

    if (target.path)
        add_resolved(reading, target.path);
    else
        add_file(reading, *path_extension(name) ? name : text_format(survey->arena, "%s.md", name),
                 false);
}

static void add_source(struct dependency_reader *reading, struct str written)
{
    struct arena *arena = reading->survey->arena;
    const char *text = str_copy(arena, str_trim(written));
    const char *url = url_within(arena, text);
    const char *label_end = strstr(text, "](");
    struct strings *urls = &reading->depends.urls;
    size_t budget = MAX_SOURCES;

    if (url) {
        if (urls->count < MAX_SOURCES && !strings_has(urls, url))
            PUSH(arena, urls, url);
    } else if (text_starts(text, "[[")) {
        add_wikilink(reading, text);
    } else {
        struct str path = str_of(text);
        if (label_end && text_ends(text, ")"))
            path = str_slice(path, (size_t)(label_end - text) + 2, path.len - 1);
        add_alternatives(reading, plain_path(arena, path), &budget);
    }
}

static void add_sources(struct dependency_reader *reading, const struct yaml *node)
{
    if (node->kind == YAML_LIST) {
        EACH (child, &node->children)
            add_sources(reading, child);
    } else if (node->kind == YAML_MAP) {
        for (size_t i = 0; i < COUNT_OF(mapping_keys); i++) {
            const struct yaml *value = yaml_get(node, mapping_keys[i]);
            if (value)
                add_sources(reading, value);
        }
    } else if (yaml_text(node)) {
        /* `sources: a.c, b.c` is one text to YAML. */
        struct str rest = str_of(node->text);
        for (const char *comma; node->key && (comma = str_find(rest, str_of(", ")));) {
            add_source(reading, str_slice(rest, 0, (size_t)(comma - rest.ptr)));
            rest = str_slice(rest, (size_t)(comma - rest.ptr) + 2, rest.len);
        }
        add_source(reading, rest);
    }
}

static void add_link(struct dependency_reader *reading, const struct link *link,
                     const struct target *target)
{
    struct survey *survey = reading->survey;

    if (link->embed || target->page || target->state == TARGET_EXTERNAL)
        return;
    if (target->path) {
        if (snapshot_kind(survey->snapshot, target->path) != FILE_FOLDER)
            add_resolved(reading, target->path);
        return;
    }
    /* A dead link counts as a source, since its file may have been deleted. One to a page of the
     * wiki does not, as `validate` reports it. */
    const char *name = address_of(survey->arena, link).path;
    if (!name)
        return;
    const char *beside =
        path_join(survey->arena, path_folder(survey->arena, reading->page->path), name);
    bool outside = path_inside("..", path_clean(survey->arena, beside)) != NULL;
    if (link->form != LINK_WIKI && (outside || (*path_extension(name) && !path_is_page(name))))
        add_file(reading, name, true);
}

struct depends depends_read(struct survey *survey, const struct node *node)
{
    struct dependency_reader reading = {survey, node->page};
    const struct yaml *sources = yaml_get(node->page->frontmatter, "sources");

    if (sources)
        add_sources(&reading, sources);
    for (size_t i = 0; i < node->page->links.count; i++)
        add_link(&reading, &node->page->links.items[i], &node->targets[i]);
    return reading.depends;
}

/* The folders before a pattern's first wildcard; or all of a plain path. */
static const char *fixed_part(struct arena *arena, const char *pattern)
{
    size_t length = strcspn(pattern, "*?[");

    if (!pattern[length])
        return pattern;
    while (length > 0 && pattern[length] != '/')
        length--;
    return str_copy(arena, (struct str){pattern, length});
}

static struct deltas matching(struct survey *survey, const char *pattern, const char *since)
{
    const struct deltas *all =
        survey_compare(survey, since, survey->input->commit, fixed_part(survey->arena, pattern));
    struct deltas found = {0};

    EACH (file, all) {
        if (path_inside(pattern, file->path) || glob_match(pattern, file->path))
            PUSH(survey->arena, &found, *file);
    }
    return found;
}

/* A source means the first path that has a file, now or in `since`. */
static struct deltas compare_source(struct survey *survey, const struct strings *meanings,
                                    const char *since)
{
    struct deltas found = {0};

    for (size_t i = 0; i < meanings->count; i++) {
        found = matching(survey, meanings->items[i], since);
        if (found.count > 0 ||
            (i + 1 < meanings->count && matching(survey, meanings->items[i], NULL).count > 0))
            break;
    }
    return found;
}

struct deltas depends_compare(struct survey *survey, const char *path,
                              const struct depends *depends, const char *since)
{
    struct deltas out = {0};
    struct map seen = {.arena = survey->arena};
    const char *meta = survey_repo_path(survey, "_meta");

    if (!survey->input->repo)
        return out;
    map_add(&seen, str_of(survey_repo_path(survey, path)));
    EACH (source, depends) {
        struct deltas found = compare_source(survey, &source->meanings, since);

        EACH (file, &found) {
            if (!path_inside(meta, file->path) && map_add(&seen, str_of(file->path)))
                PUSH(survey->arena, &out, *file);
        }
    }
    return out;
}

void depends_note_unmatched(struct survey *survey, const char *path, const struct depends *depends)
{
    EACH (source, depends) {
        /* Sources may also be books, people and other things that groom cannot follow. */
        if (source->written && strchr(source->written, '/') && !strpbrk(source->written, " :") &&
            compare_source(survey, &source->meanings, NULL).count == 0)
            survey_note(
                survey,
                "%s: the source '%s' matches no file in git; correct it, or commit the file", path,
                source->written);
    }
}
