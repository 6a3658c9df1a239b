#include "corpus/page/wrapped.h"

/* What follows "{{ name }}"; NULL when the text starts otherwise. */
static const char *past_variable(const char *text, const char *name)
{
    const char *end = text_starts(text, "{{") ? strstr(text, "}}") : NULL;

    return end && str_is(str_trim((struct str){text + 2, (size_t)(end - text) - 2}), name) ? end + 2
                                                                                           : NULL;
}

/* What follows "{{ site.baseurl }}" and its like; else the whole target. */
static const char *past_site_address(const char *target)
{
    static const char *const names[] = {"site.baseurl", "site.github.url", "site.github.baseurl"};
    const char *past_host = past_variable(target, "site.url");

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *rest = past_variable(past_host ? past_host : target, names[i]);

        if (rest && *rest == '/')
            return rest;
    }
    return target;
}

static bool read_filter(struct arena *arena, const char *target, struct wrapped *out)
{
    const char *quote = text_starts(target, "{{") ? target + 2 + strspn(target + 2, " ") : "";
    const char *end = *quote == '"' || *quote == '\'' ? strchr(quote + 1, *quote) : NULL;
    const char *close = end ? strstr(end, "}}") : NULL;
    const char *bar = close ? strchr(end, '|') : NULL;

    if (!bar || bar > close || !strchr("#?", close[2]))
        return false;

    struct str filter = str_trim((struct str){bar + 1, (size_t)(close - bar) - 1});
    struct str path = {quote + 1, (size_t)(end - quote) - 1};
    bool holds_tail = strcspn(path.ptr, "#?") < path.len;

    if ((!str_is(filter, "relative_url") && !str_is(filter, "absolute_url")) ||
        str_count(path, ':'))
        return false;
    *out = (struct wrapped){
        str_copy(arena, (struct str){target, (size_t)(path.ptr - target)}),
        text_format(arena, "%s%.*s%s", str_starts(path, "/") ? "" : "/", STR_ARG(path), close + 2),
        holds_tail ? "" : str_copy(arena, (struct str){end, (size_t)(close + 2 - end)}),
    };
    return true;
}

struct wrapped wrapped_of(struct arena *arena, const char *target)
{
    bool has_scheme = text_starts(target, "project:") || text_starts(target, "path:");
    const char *inner = has_scheme ? strchr(target, ':') + 1 : past_site_address(target);
    struct wrapped wrapped = {"", inner, ""};

    if (!read_filter(arena, target, &wrapped) && inner != target)
        wrapped.opening = str_copy(arena, (struct str){target, (size_t)(inner - target)});
    return wrapped;
}

size_t wrapped_liquid_length(struct arena *arena, struct str text)
{
    char *copy = str_copy(arena, text);
    size_t length = (size_t)(past_site_address(copy) - copy);
    char *close = strstr(copy, "}}");
    struct wrapped filter;

    if (length || !close)
        return length;
    close[2] = '\0';
    return read_filter(arena, copy, &filter) ? strlen(copy) : 0;
}
