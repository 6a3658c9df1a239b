/* Starts a program that shares nothing with the caller: no session, no terminal, no pipe. */
#pragma once

#include "base/error.h"

enum {
    DETACHED_FD = 3
};

/* `fd` is the one descriptor that the program inherits, as DETACHED_FD. When this returns, the
 * program holds none of the caller's others, and is no child for the caller to reap. */
MUST_USE bool detach(const char *const *argv, int fd, struct error *err);
