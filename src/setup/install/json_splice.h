/* Changes a JSON file that a person keeps: what stays keeps its very bytes. */
#pragma once

#include "base/json.h"

/* `text`, which is valid JSON, edited to hold `value`. What is new follows the file's indent and
 * line ends, and taking it out again gives the old text back. */
struct str json_splice(struct arena *arena, struct str text, const json_t *value);
