#include "config/policy.h"

#include "base/date.h"
#include "base/path.h"

#include <strings.h>

static const char *const schemas[] = {"groom", "okf", "none", NULL};
static const char *const severities[] = {"error", "warning", "off", NULL};
static const char *const deliveries[] = {"commit", "branch", "pull-request", NULL};
static const char *const reviews[] = {"held", "all", NULL};
static const char *const agent_files[] = {
    "AGENTS.md", "AGENTS.override.md",     "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md",
    "SKILL.md",  "copilot-instructions.md"};

#define KEY(name, type, choices)                                                                   \
    {                                                                                              \
#name, type, offsetof(struct policy, name), choices                                        \
    }

const struct field policy_fields[] = {
    KEY(version, FIELD_COUNT, NULL),        KEY(title, FIELD_TEXT, NULL),
    KEY(profile, FIELD_TEXT, NULL),         KEY(entry, FIELD_TEXT, NULL),
    KEY(schema, FIELD_TEXT, schemas),       KEY(required_frontmatter, FIELD_LIST, NULL),
    KEY(required_pages, FIELD_LIST, NULL),  KEY(ignore, FIELD_LIST, NULL),
    KEY(read_only, FIELD_LIST, NULL),       KEY(append_only, FIELD_LIST, NULL),
    KEY(include, FIELD_LIST, NULL),         KEY(allow_dead, FIELD_LIST, NULL),
    KEY(severity, FIELD_PAIRS, severities), KEY(long_page_lines, FIELD_COUNT, NULL),
    KEY(enabled, FIELD_BOOL, NULL),         KEY(op, FIELD_TEXT, NULL),
    KEY(interval, FIELD_DURATION, NULL),    KEY(branch, FIELD_TEXT, NULL),
    KEY(deliver, FIELD_TEXT, deliveries),   KEY(review, FIELD_TEXT, reviews),
    KEY(demand, FIELD_BOOL, NULL),          KEY(follow, FIELD_LIST, NULL),
    KEY(topics, FIELD_LIST, NULL),          KEY(min_citations, FIELD_COUNT, NULL),
    KEY(every, FIELD_DURATIONS, NULL),      {0},
};

struct policy policy_defaults(struct arena *arena)
{
    struct policy policy = {
        .version = SCHEMA_VERSION,
        .long_page_lines = 400,
        .enabled = true,
        .op = "auto",
        .interval = SECONDS_PER_DAY,
        .review = "held",
        .demand = true,
        .min_citations = 5,
    };

    PUSH(arena, &policy.append_only, "log.md");
    return policy;
}

static bool names_one_markdown_file(const char *path)
{
    const char *extension = path_extension(path);
    struct str rest = str_of(path);

    for (struct str name; str_next(&rest, '/', &name);) {
        if (name.len == strlen(".git") && strncasecmp(name.ptr, ".git", name.len) == 0)
            return false;
    }
    return *path != '/' && !strpbrk(path, "*?\\") && !path_is_meta(path) &&
           (strcasecmp(extension, ".md") == 0 || strcasecmp(extension, ".markdown") == 0 ||
            strcasecmp(extension, ".mdx") == 0);
}

static bool read_includes(struct arena *arena, struct policy *policy, struct error *err)
{
    struct strings clean = {0};

    EACH (written, &policy->include) {
        const char *path = path_clean(arena, *written);

        if (!names_one_markdown_file(path))
            return FAIL_HINT(
                err, "give each file's path from the wiki's folder, as in ../AGENTS.md",
                CONFIG_FILE ": `include` takes markdown files, and not '%s'", *written);
        if (!strings_has(&clean, path))
            PUSH(arena, &clean, path);
    }
    strings_sort(&clean);
    policy->include = clean;
    return true;
}

bool policy_parse(struct arena *arena, struct str text, struct policy *out, struct error *err)
{
    *out = policy_defaults(arena);
    out->present = true;
    if (!schema_read(arena, policy_fields, CONFIG_FILE, text, out, err))
        return false;
    out->review_all = text_equal(out->review, "all");
    return read_includes(arena, out, err);
}

bool policy_load(struct arena *arena, const struct wiki *wiki, struct policy *out,
                 struct error *err)
{
    struct str text;

    *out = policy_defaults(arena);
    return schema_file(arena, path_join(arena, wiki->root, CONFIG_FILE), &text, err) &&
           (!text.ptr || policy_parse(arena, text, out, err));
}

bool path_is_agent_instructions(const char *path)
{
    /* The case matters: a wiki about agents may well have pages called agents.md and claude.md. */
    for (size_t i = 0; i < COUNT_OF(agent_files); i++) {
        if (text_equal(path_name(path), agent_files[i]))
            return true;
    }
    return false;
}

bool policy_includes(const struct policy *policy, const char *path)
{
    return strings_has(&policy->include, path);
}

bool policy_read_only(const struct policy *policy, const char *path)
{
    return strncasecmp(path, "raw/", 4) == 0 || strstr(path, "/raw/") ||
           (path_is_agent_instructions(path) && !policy_includes(policy, path)) ||
           globs_cover(&policy->read_only, path);
}

bool policy_append_only(const struct policy *policy, const char *path)
{
    return globs_cover(&policy->append_only, path);
}
