/* Finds the repository's files that speak of something: tracked text files that are no part of the
 * wiki. It only ranks them, from the work tree, and so proves nothing about a commit. */
#pragma once

#include "git/repo.h"

struct file_query {
    const char *text;        /* a file whose path or name stands in this comes first */
    struct strings keywords; /* in lower case; any other file must have half of them */
    size_t limit;
};

/* Best first. In a very large repository, only the named files and the first 64 MB are seen. */
struct strings files_search(struct arena *arena, struct repo *repo, const struct file_query *query);
