#include "cli/report/report.h"

#include "config/assets.h"

#include <sys/random.h>
#include <unistd.h>

#define ASSETS "src/cli/report/assets/"

/* New for each report, so that no text of the wiki can hold it. */
static bool make_nonce(struct arena *arena, const char **out, struct error *err)
{
    unsigned char bytes[16];
    struct buf nonce = {.arena = arena};

    if (getentropy(bytes, sizeof bytes) != 0)
        return FAIL_ERRNO(err, "cannot get random bytes for the report's security policy");
    for (size_t i = 0; i < sizeof bytes; i++)
        buf_format(&nonce, "%02x", bytes[i]);
    *out = nonce.ptr;
    return true;
}

/* Without a '<', no text can end the script element that holds it. */
static void add_data(struct buf *out, const json_t *data)
{
    struct str json = json_line(out->arena, data);

    for (size_t i = 0; i < json.len; i++) {
        if (json.ptr[i] == '<')
            buf_text(out, "\\u003c");
        else
            buf_char(out, json.ptr[i]);
    }
}

/* The template has {{nonce}}, {{data}} and {{FILE}} for another asset. */
bool report_render(struct arena *arena, const json_t *data, struct str *out, struct error *err)
{
    const char *rest = asset_bytes(ASSETS "report.html").ptr;
    struct buf page = {.arena = arena};
    const char *nonce;

    if (!make_nonce(arena, &nonce, err))
        return false;
    for (const char *open; (open = strstr(rest, "{{"));) {
        struct str name = {open + 2, strcspn(open + 2, "}")};

        buf_add(&page, (struct str){rest, (size_t)(open - rest)});
        if (str_is(name, "nonce"))
            buf_text(&page, nonce);
        else if (str_is(name, "data"))
            add_data(&page, data);
        else
            buf_add(&page, asset_bytes(text_format(arena, ASSETS "%.*s", STR_ARG(name))));
        rest = name.ptr + name.len + 2;
    }
    buf_text(&page, rest);
    *out = buf_str(&page);
    return true;
}
