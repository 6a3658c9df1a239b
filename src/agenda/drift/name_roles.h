/* Whether code defines a name or only uses it, told from its line.
 *
 * A project also uses names that other projects define, and to stop using one makes no page
 * wrong. The forms here are those that many languages share. */
#pragma once

#include "agenda/drift/code_names.h"

/* From the weakest sign that the name is the project's own to the strongest. */
enum name_role {
    ROLE_USED,
    ROLE_LOCAL,    /* a variable inside a function */
    ROLE_IMPORTED, /* a library, or something from one */
    ROLE_QUOTED,   /* all of a string: a key, a flag or a variable of the environment */
    ROLE_MEMBER,   /* a field, a parameter or a key of a table */
    ROLE_DECLARED, /* a function, a type, a constant or an option */
};

enum name_role name_role(const struct code_name *name);

/* Quick tests, for use on every name. The first is true for a call, a member, a named argument or
 * a key, and the second for a function's definition. */
bool name_is_exercised(const struct code_name *name);
bool name_is_function(const struct code_name *name);

/* The line that `part` stands on, or as much of it as can matter. `part` lies in `text`. */
struct str line_around(struct str text, struct str part);
