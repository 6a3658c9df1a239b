/* The attributes of the HTML tags in a page, as written and in place. */
#pragma once

#include "base/str.h"

struct attribute {
    struct str tag;
    struct str name;
    struct str value; /* without its quotes */
};

/* struct html_reader reader = {.rest = html}; */
struct html_reader {
    struct str rest;
    struct str tag; /* the one being read, or empty between tags */
};

/* The next attribute that has a value. Comments and the text of scripts are passed over. */
bool html_next_attribute(struct html_reader *reader, struct attribute *out);

/* Compares a tag's or an attribute's name, in any letter case. */
bool html_name_is(struct str name, const char *expected);
