#include "corpus/sites/generators/python_settings.h"

#include <ctype.h>

static size_t word_length(struct str text)
{
    size_t length = 0;

    while (length < text.len &&
           (isalnum((unsigned char)text.ptr[length]) || text.ptr[length] == '_'))
        length++;
    return length;
}

/* Takes a string, a comment, a word or a single sign off `rest`. */
static struct str next_token(struct str *rest)
{
    char first = rest->ptr[0];
    size_t length = size_max(word_length(*rest), 1);

    if (first == '#') {
        while (length < rest->len && rest->ptr[length] != '\n')
            length++;
    } else if (first == '"' || first == '\'') {
        bool triple = str_starts(*rest, "\"\"\"") || str_starts(*rest, "'''");
        struct str quote = {rest->ptr, triple ? 3 : 1};

        length = quote.len;
        while (length < rest->len &&
               !str_equal(str_slice(*rest, length, length + quote.len), quote))
            length += rest->ptr[length] == '\\' ? 2 : 1;
        length += quote.len;
    }

    struct str token = str_slice(*rest, 0, length);

    *rest = str_slice(*rest, length, rest->len);
    return token;
}

static bool is_constant(struct str word)
{
    return isdigit((unsigned char)word.ptr[0]) || str_is(word, "True") || str_is(word, "False") ||
           str_is(word, "None");
}

static void read_value(struct arena *arena, struct str *rest, struct python_setting *out)
{
    out->present = true;
    for (int depth = 0; rest->len && (depth > 0 || rest->ptr[0] != '\n');) {
        struct str token = next_token(rest);
        char first = token.ptr[0];

        depth += (first == '(' || first == '[' || first == '{') -
                 (first == ')' || first == ']' || first == '}');
        if (first == '"' || first == '\'')
            PUSH(arena, &out->texts, str_copy(arena, str_slice(token, 1, token.len - 1)));
        else if (is_constant(token))
            PUSH(arena, &out->texts, str_copy(arena, token));
        else if (word_length(token) || first == '\\')
            out->computed = true;
    }
}

/* Steps over what stands between a variable and the value that it is given. */
static bool skip_assignment(struct str *rest)
{
    static const char *const forms[] = {"=", "+=", ".append", ".extend", ".insert", ".update"};
    struct str text = str_trim(*rest);
    const char *equals = memchr(text.ptr, '=', text.len);
    size_t length = equals && str_starts(text, ":") ? (size_t)(equals - text.ptr) + 1 : 0;

    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (str_starts(text, forms[i]) && !str_starts(text, "=="))
            length = strlen(forms[i]);
    }
    if (length)
        *rest = str_slice(text, length, text.len);
    return length > 0;
}

struct python_setting python_setting(struct arena *arena, struct str source, const char *name)
{
    struct python_setting setting = {0};

    for (bool starts_line = true; source.len;) {
        struct str token = next_token(&source);

        if (starts_line && str_is(token, name) && skip_assignment(&source))
            read_value(arena, &source, &setting);
        starts_line = str_is(token, "\n") || (starts_line && !str_trim(token).len);
    }
    return setting;
}
