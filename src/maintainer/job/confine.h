/* Confinement: keeps a child process from writing to some folders, and nowhere else.
 *
 * Landlock only grants rights, and a right on a folder covers all below it. So
 * the child is granted what stands beside each protected folder and beside its
 * ancestors, which leaves it unable to add names to the ancestors themselves.
 * Where a private mount namespace is to be had, the protected folders are
 * mounted read-only there instead, which has no such side effect, and Landlock
 * keeps the child from changing mounts or reaching into other processes. */
#pragma once

#include "base/str.h"

struct confinement;

/* Paths are absolute and free of symlinks. A `writable` folder may lie inside a protected one. */
struct confinement *confinement_plan(struct arena *arena, const struct strings *protected,
                                     const struct strings *writable);

/* For process.prepare: makes only system calls. Does nothing when confinement_missing(). */
bool confinement_enter(void *confinement);

/* The same, for a program that puts its commands in a mount sandbox of its own. Landlock forbids
 * that, so only the read-only mounts are made, where they can be. */
bool confinement_enter_nestable(void *confinement);

/* Why external maintainers cannot be confined on this machine, or NULL when they are. */
const char *confinement_missing(void);
