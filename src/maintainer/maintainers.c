#include "maintainer/job/job.h"

static const struct maintainer *const maintainers[] = {
    &builtin_maintainer, &anthropic_maintainer, &openai_maintainer,
    &claude_maintainer,  &codex_maintainer,     &command_maintainer,
};

bool maintainer_find(const char *name, const struct maintainer **out, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct strings names = {0};

    for (size_t i = 0; i < COUNT_OF(maintainers); i++) {
        if (text_equal(maintainers[i]->name, name)) {
            *out = maintainers[i];
            return true;
        }
        PUSH(scratch, &names, maintainers[i]->name);
    }
    error_set(err, "there is no maintainer called '%s'", name);
    error_hint(err, "choose one of %s", strings_join(scratch, &names, ", "));
    return false;
}
