/* Settings in a Python file, such as Sphinx's conf.py. The file is read, and never run. */
#pragma once

#include "base/str.h"

struct python_setting {
    bool present;
    bool computed;        /* it is more than literals, so `texts` may be incomplete */
    struct strings texts; /* its strings, numbers, True, False and None, in order */
};

/* All that the file assigns, adds or appends to a variable, whatever the conditions around it. */
struct python_setting python_setting(struct arena *arena, struct str source, const char *name);
