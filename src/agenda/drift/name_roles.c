#include "agenda/drift/name_roles.h"

#include "agenda/drift/word_list.h"

#include <ctype.h>

enum {
    MAX_REACH = 300 /* bytes to either side of a name */
};

static const char function_words[] = "def defp defn defun defmacro func fn fun function sub proc";
static const char type_words[] =
    "class struct enum trait interface type typedef union record object module defmodule mod "
    "namespace protocol message newtype data define defvar defcustom macro_rules";
static const char variable_words[] = "const let var val static local my mut final";
static const char member_words[] = "pub public private protected readonly export attr_reader "
                                   "attr_accessor get set case";
static const char using_words[] =
    "return new await else throw raise yield in of is as and or not if elif while for with case "
    "match defer go assert typeof import from use using require include extends implements print "
    "echo then do when unless try";
static const char option_words[] = "option flag flags argument arg long opt";

struct str line_around(struct str text, struct str part)
{
    size_t start = (size_t)(part.ptr - text.ptr);
    size_t from = start;
    size_t to = start + part.len;

    while (from > 0 && start - from < MAX_REACH && text.ptr[from - 1] != '\n')
        from--;
    while (to < text.len && to - start < MAX_REACH && text.ptr[to] != '\n')
        to++;
    return str_slice(text, from, to);
}

/* A name's line, taken apart. */
struct setting {
    struct str before; /* both without space at their ends */
    struct str after;
    struct str word; /* the one before the name, with no more than a type's marks in between */
    bool indented;
};

static bool starts_with_any(struct str text, const char *bytes)
{
    return text.len > 0 && strchr(bytes, text.ptr[0]);
}

static bool ends_with_any(struct str text, const char *bytes)
{
    return text.len > 0 && strchr(bytes, text.ptr[text.len - 1]);
}

static struct str last_word(struct str text)
{
    if (str_ends(text, "->") || str_ends(text, "=>") || str_ends(text, "&&"))
        return str_of("");
    while (ends_with_any(text, "*&>[]!? "))
        text.len--;

    size_t from = text.len;

    while (from > 0 && is_name_byte(text.ptr[from - 1]))
        from--;
    return str_slice(text, from, text.len);
}

static struct setting setting_of(const struct code_name *name)
{
    struct str line = line_around(name->file, name->text);
    size_t at = (size_t)(name->text.ptr - line.ptr);
    struct str before = str_trim(str_slice(line, 0, at));

    return (struct setting){before, str_trim(str_slice(line, at + name->text.len, line.len)),
                            last_word(before), starts_with_any(line, " \t")};
}

static bool is_assigned(struct str after)
{
    return (str_starts(after, "=") && !str_starts(after, "==") && !str_starts(after, "=>")) ||
           str_starts(after, "<-");
}

static bool has_type(struct str after)
{
    return (str_starts(after, ":") && !str_starts(after, "::") && !str_starts(after, ":=")) ||
           str_starts(after, "?:");
}

/* `int name(`, as against `return name(` and `x = y * name(`. */
static bool follows_type(const struct setting *at)
{
    return at->word.len > 0 && !word_list_has(using_words, at->word) &&
           !memchr(at->before.ptr, '=', at->before.len) &&
           !memchr(at->before.ptr, '(', at->before.len);
}

static bool declares_function(const struct setting *at)
{
    bool has_receiver = str_starts(at->before, "func (") && str_ends(at->before, ")");
    bool has_owner = ends_with_any(at->before, ".:") &&
                     (str_starts(at->before, "def ") || str_starts(at->before, "function ")) &&
                     !memchr(at->before.ptr, '(', at->before.len);
    bool is_method =
        at->before.len == 0 && str_ends(at->after, ") {") && str_count(at->after, '(') == 1;

    if (word_list_has(function_words, at->word) || has_owner)
        return true;
    return str_starts(at->after, "(") && (has_receiver || is_method || follows_type(at));
}

static bool is_member(const struct setting *at)
{
    bool is_own =
        str_is(at->before, "self.") || str_is(at->before, "this.") || str_is(at->before, "@");
    bool is_parameter =
        ends_with_any(at->before, "(,") && word_list_meets(function_words, at->before);
    bool is_field =
        at->after.len > 0 && (isalpha((unsigned char)at->after.ptr[0]) ||
                              starts_with_any(at->after, "*,") || str_starts(at->after, "[]"));

    if (at->before.len == 0)
        return has_type(at->after) || is_field;
    if (is_own)
        return is_assigned(at->after) || has_type(at->after);
    return is_parameter || word_list_has(member_words, at->word) ||
           (follows_type(at) && starts_with_any(at->after, ";{"));
}

static enum name_role role_in_string(struct setting at)
{
    bool is_flag = str_ends(at.before, "--");

    if (at.before.len == 0 && str_starts(at.after, ":"))
        return ROLE_MEMBER; /* in a table of settings that is held as text */

    at.before.len -= is_flag ? 2 : 0;
    if (!ends_with_any(at.before, "\"'`") ||
        !starts_with_any(at.after, is_flag ? "\"'`= " : "\"'`,"))
        return ROLE_USED;
    if (word_list_meets("import require from", at.before))
        return ROLE_IMPORTED;
    return word_list_meets(option_words, at.before) ? ROLE_DECLARED : ROLE_QUOTED;
}

static char byte_beside(const struct code_name *name, ptrdiff_t offset)
{
    size_t at = (size_t)(name->text.ptr - name->file.ptr + offset);

    if (at >= name->file.len)
        return '\n';
    return name->file.ptr[at];
}

bool name_is_exercised(const struct code_name *name)
{
    char after = byte_beside(name, (ptrdiff_t)name->text.len);

    return after == '(' || after == '=' || after == ':' || byte_beside(name, -1) == '.';
}

bool name_is_function(const struct code_name *name)
{
    if (byte_beside(name, (ptrdiff_t)name->text.len) != '(' || byte_beside(name, -1) != ' ')
        return false;

    struct setting at = setting_of(name);

    return declares_function(&at);
}

enum name_role name_role(const struct code_name *name)
{
    struct setting at = setting_of(name);

    if (name->in_prose)
        return ROLE_USED;
    if (name->in_string)
        return role_in_string(at);
    if (str_is(at.before, "import") || str_is(at.before, "from"))
        return ROLE_IMPORTED;
    if (str_starts(at.before, "import ") || str_find(at.after, str_of("require(")))
        return ROLE_USED;
    if (declares_function(&at) || word_list_has(type_words, at.word))
        return ROLE_DECLARED;

    bool is_variable = word_list_has(variable_words, at.word) || str_starts(at.after, ":=") ||
                       (at.before.len == 0 && is_assigned(at.after));
    bool is_capitalised = isupper((unsigned char)name->text.ptr[0]);

    if (is_variable && !at.indented)
        return ROLE_DECLARED;
    if (is_variable)
        return is_capitalised ? ROLE_MEMBER : ROLE_LOCAL;
    return is_member(&at) ? ROLE_MEMBER : ROLE_USED;
}
