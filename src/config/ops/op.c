#include "config/ops/op.h"

#include "base/path.h"
#include "base/unicode.h"
#include "config/assets.h"
#include "corpus/page/encoding.h"

#include <strings.h>

/* In the order of the bits in op.h. */
static const char *const tools[] = {"list",       "search", "read",  "edit",   "create",
                                    "move",       "delete", "fetch", "papers", "check",
                                    "web-search", "source", "flag",  NULL};
static const char *const postconditions[] = {
    "keeps-facts",   "adds-no-facts",   "shrinks",         "updates-facts",
    "cites-sources", "papers-verified", "follows-sources", NULL};
static const char *const fixers[] = {"links", "orphans", "frontmatter", "duplicates",
                                     "notes", "renames", NULL};
static const char *const work_kinds[] = {"findings",  "stale",  "flagged", "duplicates",
                                         "unwritten", "missed", "age",     "followed",
                                         "topics",    "noted",  "renamed", NULL};

/* An op's frontmatter. */
struct declared {
    struct op op;
    const struct yaml *steps;
};

#define KEY(name, type, choices)                                                                   \
    {                                                                                              \
#name, type, offsetof(struct declared, op.name), choices                                   \
    }

static const struct field op_fields[] = {
    KEY(version, FIELD_COUNT, NULL),
    KEY(description, FIELD_TEXT, NULL),
    KEY(tools, FIELD_FLAGS, tools),
    KEY(postconditions, FIELD_FLAGS, postconditions),
    KEY(fixers, FIELD_FLAGS, fixers),
    KEY(handles, FIELD_FLAGS, work_kinds),
    KEY(min_files, FIELD_COUNT, NULL),
    KEY(max_files, FIELD_COUNT, NULL),
    KEY(max_papers, FIELD_COUNT, NULL),
    KEY(max_targets, FIELD_COUNT, NULL),
    KEY(max_turns, FIELD_COUNT, NULL),
    KEY(confirms, FIELD_BOOL, NULL),
    {"steps", FIELD_NODE, offsetof(struct declared, steps), NULL},
    {0},
};

/* An op that declares nothing may edit, and is judged as strictly as lint. */
static const struct op undeclared = {
    .description = "",
    .version = SCHEMA_VERSION,
    .tools = TOOL_LIST | TOOL_SEARCH | TOOL_READ | TOOL_EDIT | TOOL_CHECK,
    .postconditions = POST_KEEPS_FACTS | POST_ADDS_NO_FACTS,
};

static bool read_step(const struct yaml *node, struct op_step *step)
{
    const char *maintainer = yaml_text(yaml_get(node, "maintainer"));
    const char *from = yaml_text(yaml_get(node, "from"));

    *step = (struct op_step){yaml_text(node->kind == YAML_MAP ? yaml_get(node, "op") : node),
                             maintainer != NULL};
    if (node->kind == YAML_MAP && node->children.count != 1U + step->builtin)
        return false;
    if (maintainer && strcasecmp(maintainer, "builtin") != 0)
        return false;
    return step->op || (from && strcasecmp(from, "agenda") == 0);
}

static bool read_steps(struct arena *arena, const char *file, const struct yaml *steps,
                       struct op *op, struct error *err)
{
    static const char forms[] =
        "write each step as `lint`, `{op: lint, maintainer: builtin}` or `{from: agenda}`";

    if (steps->kind != YAML_LIST || !steps->children.count)
        return FAIL_HINT(err, forms, "%s:%d: steps: must be a list of steps", file, steps->line);
    EACH (node, &steps->children) {
        struct op_step step;

        if (!read_step(node, &step))
            return FAIL_HINT(err, forms, "%s:%d: steps: this is not a step", file, node->line);
        PUSH(arena, &op->steps, step);
    }
    return true;
}

/* A prompt is only passed on, so a few bytes that are not UTF-8 do no harm. UTF-16 has NULs. */
static bool has_stray_bytes(struct arena *arena, const char *file, struct str bytes)
{
    return encoding_problem(arena, file, bytes) && str_count(bytes, '\0') == 0;
}

static bool read_op(struct arena *arena, const char *file, struct str bytes, struct op *out,
                    struct error *err)
{
    const struct page *page = page_parse(arena, file, bytes);
    struct declared declared = {.op = undeclared};
    /* From the opening fence on, so that errors have the file's line numbers. */
    struct str frontmatter = str_slice(bytes, 0, page->frontmatter_span.end);

    if (page->past_limit && !has_stray_bytes(arena, file, bytes))
        return FAIL(err, "%s: %s", file, page->past_limit);
    if (str_trim(str_skip_bom(bytes)).len == 0)
        return FAIL_HINT(err, "write the op's prompt in it, or remove it", "%s is empty", file);
    if (!page->frontmatter_span.end && str_starts(str_trim(str_skip_bom(bytes)), "---"))
        return FAIL_HINT(err, "put a line of --- first in the file, and another after the keys",
                         "%s:1: the frontmatter is not closed, or does not start the file", file);
    if (!schema_read(arena, op_fields, file, frontmatter, &declared, err))
        return false;
    *out = declared.op;
    out->name = unicode_fold(arena, str_of(path_stem(arena, file)));
    out->prompt =
        text_printable(arena, str_trim(str_slice(bytes, page->body_start, bytes.len))).ptr;
    if (out->max_files && out->min_files > out->max_files)
        return FAIL(err, "%s: min_files is more than max_files", file);
    return !declared.steps || read_steps(arena, file, declared.steps, out, err);
}

static struct op *lookup(const struct ops *ops, const char *name)
{
    EACH (op, ops) {
        if (strcasecmp(op->name, name) == 0)
            return op;
    }
    return NULL;
}

static bool add_op(struct arena *arena, const char *file, struct str bytes, struct ops *ops,
                   struct error *err)
{
    struct op op;

    if (!read_op(arena, file, bytes, &op, err))
        return false;

    struct op *earlier = lookup(ops, op.name);

    if (earlier)
        *earlier = op;
    else
        PUSH(arena, ops, op);
    return true;
}

static bool is_op_file(const char *folder, const char *path)
{
    const char *name = path_inside(folder, path);

    return name && *name != '_' && *name != '.' && !strchr(name, '/') &&
           strcasecmp(path_extension(name), ".md") == 0 && strcasecmp(name, "README.md") != 0;
}

/* Steps do not nest, so no op can run itself. */
static bool check_steps(const struct ops *ops, const struct op *op, struct error *err)
{
    EACH (step, &op->steps) {
        const struct op *named = NULL;

        if (step->op && !ops_find(ops, step->op, &named, err)) {
            error_prefix(err, "a step of the op '%s'", op->name);
            return false;
        }
        if (named && named->steps.count)
            return FAIL_HINT(err, "list that op's steps in its place",
                             "the op '%s' has the step '%s', which has steps of its own", op->name,
                             named->name);
    }
    return true;
}

static const char *read_conventions(struct arena *arena, const struct snapshot *snapshot)
{
    struct str bundled = asset_bytes("ops/_conventions.md");
    struct str own;

    if (!snapshot_read(arena, snapshot, CONVENTIONS_FILE, &own))
        return bundled.ptr;
    return text_format(arena, "%s\n%s", bundled.ptr, text_printable(arena, str_skip_bom(own)).ptr);
}

bool ops_load(struct arena *arena, const struct snapshot *snapshot, struct ops *out,
              struct error *err)
{
    *out = (struct ops){.conventions = read_conventions(arena, snapshot)};
    for (const struct asset *asset = assets; asset->path; asset++) {
        if (is_op_file("ops", asset->path) && !add_op(arena, asset->path, asset->bytes, out, err))
            return false;
    }
    EACH (file, &snapshot->files) {
        struct str bytes;

        if (!is_op_file(OPS_FOLDER, file->path))
            continue;
        if (!snapshot_read(arena, snapshot, file->path, &bytes))
            return FAIL(err, "cannot read %s", file->path);
        if (!add_op(arena, file->path, bytes, out, err))
            return false;
    }
    EACH (op, out) {
        if (!check_steps(out, op, err))
            return false;
    }
    return true;
}

bool ops_find(const struct ops *ops, const char *name, const struct op **out, struct error *err)
{
    if ((*out = lookup(ops, name)))
        return true;

    AUTO_ARENA struct arena *scratch = arena_new();
    struct strings known = {0};

    EACH (op, ops)
        PUSH(scratch, &known, op->name);
    error_set(err, "there is no op '%s'", name);
    error_suggest(err, name, &known);
    return false;
}
