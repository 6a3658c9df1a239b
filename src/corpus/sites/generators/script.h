/* Reads settings out of JavaScript, TypeScript or JSON, without running it.
 *
 * Only literals have a value. A name stands for what the same file's `const` gives it; all else is
 * present but unreadable, so a caller can tell a computed setting from one that was left out. Every
 * function takes an absent value, and any text can be read. */
#pragma once

#include "base/str.h"

struct script;

/* An expression: the tokens [start, end). Zeroed, it is absent. */
struct js {
    const struct script *script;
    size_t start;
    size_t end;
};

struct js_member {
    const char *key; /* NULL in a list, and for a spread or a computed key */
    struct js value;
};

struct js_members {
    VEC(struct js_member);
};

/* The whole text, which for JSON is its value. */
struct js js_read(struct arena *arena, struct str text);

/* The object that a file exports, also from a function or through calls such as defineConfig().
 * `wrappers` gets the package or file that each of them comes from. Absent without such a literal.
 */
struct js js_exported(struct js file, struct strings *wrappers);

bool js_present(struct js value);
bool js_is_object(struct js value);
bool js_is_list(struct js value);
int js_line(struct js value);

/* A string literal's text, or NULL. */
const char *js_text(struct js value);

/* True for exactly this word, such as `false`. */
bool js_is(struct js value, const char *word);

/* Of an object or a list, with readable spreads filled in; else none. */
struct js_members js_members(struct js value);

/* A member of an object, by keys joined with dots: "vite.publicDir". */
struct js js_get(struct js object, const char *keys);

/* False for an object that may have keys which cannot be read, and for what is no object. */
bool js_is_whole(struct js object);

/* Adds a list's strings to `out`. False if it is present and holds anything else. */
bool js_texts(struct js list, struct strings *out);

/* The value of each `key:` at any depth, in the order written. */
struct js_members js_search(struct js within, const char *key);

struct js_leaf {
    const char *key; /* of the nearest member that holds it, also through lists */
    struct js value;
    struct js inherited;
};

struct js_leaves {
    VEC(struct js_leaf);
};

/* The strings in a tree of objects and lists. Each comes with the member `inherited` of the nearest
 * object around it that has one. A tree that is very large or refers to itself is cut short. */
struct js_leaves js_leaves(struct js tree, const char *inherited);

/* The first argument of the first call of what was imported from `module`. */
struct js js_argument(struct js file, const char *module);

/* Where the plugins in a list come from: each one's package or file, or JS_OWN_CODE. Both sides of
 * a condition count. */
#define JS_OWN_CODE "written in the settings"
struct strings js_plugins(struct js list);

/* The same for a function that takes markdown-it and calls its use(). */
struct strings js_plugins_used(struct js function);
