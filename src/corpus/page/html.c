#include "corpus/page/html.h"

#include <ctype.h>
#include <strings.h>

#define SPACE " \t\r\n"

enum {
    MAX_BRACES_BYTES = 512,
};

bool html_name_is(struct str name, const char *expected)
{
    return name.len == strlen(expected) && strncasecmp(name.ptr, expected, name.len) == 0;
}

/* Takes bytes off `rest` while they are, or are not, among `set`. */
static struct str take(struct str *rest, const char *set, bool among)
{
    struct str taken = {rest->ptr, 0};

    while (taken.len < rest->len && (strchr(set, rest->ptr[taken.len]) != NULL) == among)
        taken.len++;
    *rest = str_slice(*rest, taken.len, rest->len);
    return taken;
}

static void skip_past(struct str *rest, const char *end)
{
    const char *found = str_find(*rest, str_of(end));

    *rest =
        str_slice(*rest, found ? (size_t)(found - rest->ptr) + strlen(end) : rest->len, rest->len);
}

static void open_next_tag(struct html_reader *reader)
{
    skip_past(&reader->rest, "<");
    if (str_starts(reader->rest, "!--"))
        skip_past(&reader->rest, "-->");
    else if (reader->rest.len && isalpha((unsigned char)reader->rest.ptr[0]))
        reader->tag = take(&reader->rest, SPACE "/>", false);
}

static void close_tag(struct html_reader *reader)
{
    skip_past(&reader->rest, html_name_is(reader->tag, "script") ? "</" : ">");
    reader->tag.len = 0;
}

/* A JSX value, as in icon={<Cup size={1} />}. Empty when the braces do not close nearby. */
static struct str take_braces(struct str *rest)
{
    size_t limit = str_starts(*rest, "{") ? size_min(rest->len, MAX_BRACES_BYTES) : 0;

    for (size_t i = 0, depth = 0; i < limit; i++) {
        depth += rest->ptr[i] == '{';
        if (rest->ptr[i] == '}' && --depth == 0) {
            struct str value = str_slice(*rest, 0, i + 1);

            *rest = str_slice(*rest, i + 1, rest->len);
            return value;
        }
    }
    return (struct str){0};
}

static struct str take_value(struct str *rest)
{
    take(rest, SPACE, true);

    struct str braces = take_braces(rest);

    if (braces.len)
        return braces;
    if (!str_starts(*rest, "\"") && !str_starts(*rest, "'"))
        return take(rest, SPACE ">", false);

    char quote[] = {rest->ptr[0], '\0'};

    skip_past(rest, quote);

    struct str value = take(rest, quote, false);

    skip_past(rest, quote);
    return value;
}

bool html_next_attribute(struct html_reader *reader, struct attribute *out)
{
    struct str *rest = &reader->rest;

    while (rest->len) {
        if (reader->tag.len == 0) {
            open_next_tag(reader);
            continue;
        }
        take(rest, SPACE "/", true);
        if (str_starts(*rest, ">")) {
            close_tag(reader);
            continue;
        }

        struct str name = take(rest, SPACE "/>=", false);

        take(rest, SPACE, true);
        if (str_starts(*rest, "=")) {
            skip_past(rest, "=");
            *out = (struct attribute){reader->tag, name, str_trim(take_value(rest))};
            return true;
        }
    }
    return false;
}
