/* Which files a shell command reads, as far as its words show. Nothing is run or expanded. */
#pragma once

#include "base/str.h"

struct touched {
    struct strings paths; /* absolute; files, folders or patterns */
    struct strings groom; /* the folders from which groom itself was asked to read */
};

void shell_scan(struct arena *arena, const char *command, const char *folder, struct touched *out);

/* The same for one command that is already split into words. */
void shell_scan_words(struct arena *arena, const struct strings *words, const char *folder,
                      struct touched *out);
