/* The part that a file plays in a repository, told from its path alone. */
#pragma once

#include "base/str.h"

enum file_part {
    PART_PRODUCT, /* the code that pages describe */
    PART_SUPPORT, /* tests, examples, manifests and the set-up of tools */
    PART_FOREIGN, /* other projects' code that is kept here */
    PART_NONE,    /* prose, data and what a build makes: it holds no names */
};

/* `path` starts at the repository's root. */
enum file_part file_part_of(const char *path);

/* True for a path under a folder of files that are copied into users' projects or into tests. */
bool path_is_stencil(struct str path);

/* "merge" for cmd/tool/merge.go and for commands/merge/mod.rs; empty for other files. */
struct str command_of_file(const char *path);

/* True for a file that lists the libraries of a package, such as Cargo.toml. */
bool path_is_manifest(const char *path);
