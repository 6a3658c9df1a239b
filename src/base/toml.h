/* TOML as the tree of base/yaml.h, so that settings read the same in either format.
 *
 * Numbers, dates and booleans stay the text that was written. It reads every valid file within
 * the limits, and does not look for all that makes one invalid, such as a repeated key. */
#pragma once

#include "base/yaml.h"

enum {
    TOML_MAX_TABLES = 10000
};

/* Always a map. NULL fills `problem`. */
const struct yaml *toml_read(struct arena *arena, struct str text, struct yaml_problem *problem);
