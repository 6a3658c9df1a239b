#!/bin/sh
# Prints C source that holds the words of the lists named: in lower case, sorted by their bytes,
# one to a line. It is one array with no pointers, so a program pays nothing for it at start.
set -eu
export LC_ALL=C

for list in "$@"; do
    [ -s "$list" ] || {
        echo "There is no word list at $list. Install wamerican and wbritish, or set WORD_LISTS." >&2
        exit 1
    }
done
echo '#include <stddef.h>'
echo 'const char word_list[] ='
cat "$@" | tr '[:upper:]' '[:lower:]' | grep -v '["\\?]' | grep -v "'s\$" | sort -u | sed 's/.*/"&\\n"/'
echo ';'
echo 'const size_t word_list_length = sizeof word_list - 1;'
