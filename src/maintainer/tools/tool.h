/* One tool, and what the files that define tools share. */
#pragma once

#include "maintainer/tools/tools.h"

enum {
    TOOL_OUTPUT_LIMIT = 12000 /* bytes */
};

enum parameter_type {
    PARAMETER_TEXT,
    PARAMETER_NUMBER,
    PARAMETER_SWITCH,
};

struct parameter {
    const char *name;
    enum parameter_type type;
    bool required;
    const char *description;
};

#define OFFSET_PARAMETER                                                                           \
    {                                                                                              \
        "offset", PARAMETER_NUMBER, false, "Where to go on, as given at the end of a cut result"   \
    }

#define FILTER_PARAMETER                                                                           \
    {                                                                                              \
        "filter", PARAMETER_TEXT, false, "Part of a path, such as a folder or a name, or a glob"   \
    }

/* One call. Its arguments are known, of the right types, and complete. */
struct use {
    struct toolbox *toolbox;
    struct job *job;
    struct arena *arena;
    const json_t *arguments;
    struct buf *out;
};

struct tool {
    enum op_tool flag;
    const char *name;
    const char *description;
    struct parameter parameters[5]; /* ended by a row without a name */
    bool (*run)(const struct use *use, struct error *err);
};

extern const struct tool list_tool, search_tool, grep_tool, read_tool, source_tool, edit_tool,
    create_tool, move_tool, delete_tool, fetch_tool, papers_tool;

/* An argument; NULL or 0 when it was not given. */
const char *use_text(const struct use *use, const char *name);
size_t use_number(const struct use *use, const char *name);

/* The argument `filter`, or "" for every path; and whether a path passes it. */
const char *use_filter(const struct use *use);
bool path_fits_filter(const char *path, const char *filter);

/* The wiki as the draft has it, valid until the next edit. Unlike draft_snapshot(), it frees the
 * previous one, which matters when a model edits a large wiki a hundred times. */
const struct snapshot *use_wiki(const struct use *use);

/* Adds as much of `text` from `offset` as fits, and says what is left out. Text that is `foreign`
 * goes inside data tags. */
MUST_USE bool use_show(const struct use *use, struct str text, size_t offset, bool foreign,
                       struct error *err);

/* The argument as the clean path of a page inside the wiki, which need not exist. */
MUST_USE bool use_page_path(const struct use *use, const char *name, const char **out,
                            struct error *err);

/* The page's bytes in the draft. An unknown one fails with the nearest name. */
MUST_USE bool use_page_bytes(const struct use *use, const char *path, struct str *out,
                             struct error *err);

/* Adds "LEAD: path:line, ..." for the links to a page, when there are any. */
void use_show_backlinks(const struct use *use, const char *lead, const char *path);

/* A page as a model sees it: without a BOM, and with LF for CRLF. */
struct str page_view(struct arena *arena, struct str bytes);
