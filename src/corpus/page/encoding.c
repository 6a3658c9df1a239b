#include "corpus/page/encoding.h"

#include "base/unicode.h"

const char *encoding_problem_of_text(struct arena *arena, struct str bytes)
{
    size_t valid = utf8_valid_length(bytes);

    if (str_starts(bytes, "\xFF\xFE") || str_starts(bytes, "\xFE\xFF"))
        return "it is saved as UTF-16, and groom reads UTF-8";
    if (valid == bytes.len)
        return NULL;
    return text_format(arena, "it is not saved as UTF-8 (byte 0x%02X on line %zu)",
                       (unsigned char)bytes.ptr[valid],
                       str_count(str_slice(bytes, 0, valid), '\n') + 1);
}

const char *encoding_problem_of_name(struct arena *arena, const char *path)
{
    struct str rest = str_of(path);
    struct buf shown = {.arena = arena};

    for (size_t valid; (valid = utf8_valid_length(rest)) < rest.len;
         rest = str_slice(rest, valid + 1, rest.len))
        buf_format(&shown, "%.*s\\x%02X", (int)valid, rest.ptr, (unsigned char)rest.ptr[valid]);
    return shown.len ? text_format(arena, "its name is not UTF-8 (%s%s)", shown.ptr, rest.ptr)
                     : NULL;
}

const char *encoding_problem(struct arena *arena, const char *path, struct str bytes)
{
    const char *problem = encoding_problem_of_name(arena, path);

    return problem ? problem : encoding_problem_of_text(arena, bytes);
}
