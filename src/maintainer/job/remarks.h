/* Remarks: what a maintainer tells groom besides its edits, in marked lines of its summary.
 *
 * Every maintainer has a summary, so API models, agent CLIs and commands can all make them. A
 * remark counts only when it names its pages whole, by their paths. */
#pragma once

#include "maintainer/job/job.h"

#define REMARK_UNCHECKED "Unchecked:"
#define REMARK_NO_TARGET "No target:"
#define REMARK_NOT_DUPLICATE "Not a duplicate:"
#define REMARK_FLAG "Flag:"

enum {
    MOST_FLAGS = 5,   /* in one run */
    FLAG_BYTES = 300, /* of a flag's note */
};

/* True when a line of the summary has the mark, and after it `name` and `other`, in any order.
 * `other` may be NULL. */
bool remark_made(const struct job *job, const char *mark, const char *name, const char *other);

/* The flags from the tool and from the summary, one for each page. None unless the op may flag. */
struct page_flags remark_flags(const struct job *job);
