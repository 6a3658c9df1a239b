/* A generator's settings file as a tree, whether it is YAML, JSON or TOML. */
#pragma once

#include "corpus/sites/generators/generator.h"

/* NULL when it is not valid. Then `site`, if given, records the file as not modelled and, for its
 * marker, the problem. */
const struct yaml *site_tree(const struct site_reader *reader, struct site *site, const char *path);

/* The value at keys such as "output.html", or NULL. */
const struct yaml *yaml_at(const struct yaml *node, const char *keys);

/* A boolean, or `otherwise` for anything else. */
bool yaml_flag(const struct yaml *node, bool otherwise);

/* `names` ends with NULL. */
bool name_among(const char *name, const char *const *names);
