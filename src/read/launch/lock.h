/* Locks that end with their holder, so that a dead holder needs no clean-up and no time-out. */
#pragma once

#include "base/compiler.h"

/* Takes the exclusive flock without waiting for another holder. False leaves errno. */
MUST_USE bool lock_take(int fd);

enum lock_state {
    LOCK_ABSENT, /* there is no such file */
    LOCK_FREE,
    LOCK_HELD,
};

enum lock_state lock_probe(const char *path);
