#include "setup/install/plan.h"

#include "base/path.h"
#include "config/assets.h"
#include "config/settings.h"

#include <ctype.h>

enum {
    LONGEST_SLUG = 32
};

const char *plan_base(const struct plan *plan)
{
    const struct wiki *wiki = plan->request.wiki;

    if (plan->request.user)
        return home_path(plan->arena, NULL, "");
    return wiki->repo_root ? wiki->repo_root : wiki->root;
}

const char *plan_wiki_path(const struct plan *plan)
{
    const struct wiki *wiki = plan->request.wiki;

    if (plan->request.user)
        return wiki->root;
    return *wiki->prefix ? wiki->prefix : ".";
}

const char *plan_slug(const struct plan *plan)
{
    const char *path = plan_wiki_path(plan);
    struct buf slug = {.arena = plan->arena};

    for (const char *at = path_name(path); *at && slug.len < LONGEST_SLUG; at++) {
        if (isalnum((unsigned char)*at))
            buf_char(&slug, (char)tolower((unsigned char)*at));
        else if (slug.len && !str_ends(buf_str(&slug), "-"))
            buf_char(&slug, '-');
    }
    if (slug.len && !str_ends(buf_str(&slug), "-"))
        buf_char(&slug, '-');
    buf_format(&slug, "%06x", (unsigned)(str_hash(str_of(path)) & 0xFFFFFF));
    return slug.ptr;
}

const char *plan_mark(const struct plan *plan)
{
    return text_format(plan->arena, MARK_START " (%s)", plan_slug(plan));
}

const char *plan_template(const struct plan *plan, const char *name, const char *const *values)
{
    const char *text = asset_bytes(path_join(plan->arena, "src/setup/install/assets", name)).ptr;
    struct buf out = {.arena = plan->arena};

    while (*text) {
        struct str key = {text + 1, strcspn(text + 1, "@")};
        const char *const *pair = values;

        while (*text == '@' && *pair && !str_is(key, *pair))
            pair += 2;
        if (*text == '@' && *pair) {
            buf_text(&out, pair[1]);
            text += key.len + 2;
        } else {
            buf_char(&out, *text++);
        }
    }
    return out.ptr;
}

bool plan_file(struct plan *plan, const char *path, const char *what, struct planned_file **out,
               struct error *err)
{
    struct planned_file file = {.path = path, .what = what};

    EACH (known, plan) {
        if (text_equal(known->path, path)) {
            known->what = text_format(plan->arena, "%s and %s", known->what, what);
            *out = known;
            return true;
        }
    }
    if (!plan->request.preview && !schema_file(plan->arena, path, &file.before, err))
        return false;
    file.after = file.before;
    PUSH(plan->arena, plan, file);
    *out = &plan->items[plan->count - 1];
    return true;
}

bool plan_own_file(struct plan *plan, const char *path, const char *what, const char *text,
                   struct error *err)
{
    struct planned_file *file;

    if (!plan_file(plan, path, what, &file, err))
        return false;
    if (!file->before.ptr || str_find(file->before, str_of(plan_mark(plan))))
        file->after = plan->request.remove ? (struct str){0} : str_of(text);
    else
        PUSH(plan->arena, &plan->notes,
             text_format(plan->arena, "%s lacks groom's mark, so it is yours and was left alone.",
                         path));
    return true;
}

void plan_leave_alone(struct plan *plan, const char *path, const char *what)
{
    PUSH(plan->arena, &plan->notes,
         text_format(plan->arena,
                     "%s has a %s of your own in groom's place, which was left alone.\n"
                     "`groom install TARGET --print` shows groom's.",
                     path, what));
}

bool plan_next_line(struct str *rest, struct str *line)
{
    const char *end = str_find(*rest, str_of("\n"));

    *line = str_slice(*rest, 0, end ? (size_t)(end - rest->ptr) + 1 : rest->len);
    *rest = str_slice(*rest, line->len, rest->len);
    return line->len > 0;
}
