#!/bin/sh
# Prints C that names the repository and the commit which this groom is built from, so that the CI
# files that it writes can build the same one. A login in the URL is left out.
set -eu

url=
commit=
if [ -e .git ]; then
    commit=$(git rev-parse HEAD 2>/dev/null) || commit=
    url=$(git config remote.origin.url | sed -nE \
        's,^(https://|ssh://)?([^/@]*@)?([A-Za-z0-9-]+\.[A-Za-z0-9.-]+)[:/]([A-Za-z0-9._/~-]+)$,https://\3/\4,p')
fi
printf 'const char built_from_url[] = "%s";\nconst char built_from_commit[] = "%s";\n' "$url" "$commit"
