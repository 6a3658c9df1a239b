#include "corpus/sites/generators/settings_tree.h"

#include "base/toml.h"

const struct yaml *site_tree(const struct site_reader *reader, struct site *site, const char *path)
{
    struct str text = site_read(reader, path);
    struct yaml_problem problem;
    const struct yaml *tree = text_ends(path, ".toml") ? toml_read(reader->arena, text, &problem)
                                                       : yaml_read(reader->arena, text, &problem);

    if (!tree && site) {
        site_unmodelled(reader, site, REACH_ALL, "settings that cannot be read (%s:%d: %s)", path,
                        problem.line, problem.message);
        if (text_equal(path, site->marker))
            site->problem = problem;
    }
    return tree;
}

const struct yaml *yaml_at(const struct yaml *node, const char *keys)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct str rest = str_of(keys);

    for (struct str key; node && str_next(&rest, '.', &key);)
        node = yaml_get(node, str_copy(scratch, key));
    return node;
}

bool yaml_flag(const struct yaml *node, bool otherwise)
{
    bool flag;

    return yaml_bool(node, &flag) ? flag : otherwise;
}

bool name_among(const char *name, const char *const *names)
{
    EACH_NAME (each, names) {
        if (text_equal(*each, name))
            return true;
    }
    return false;
}
