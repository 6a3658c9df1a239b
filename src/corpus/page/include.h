/* Includes: the tags by which a generator pulls a file into a page, or names one.
 *
 * They are found by their spelling alone, since a page is parsed without knowing its site.
 * include_paths.h decides which of them this wiki's generator acts on. */
#pragma once

#include "corpus/page/page.h"

struct markdown;

enum include_kind {
    INCLUDE_SNIPPET,        /* --8<-- "file", and its block form */
    INCLUDE_MARKDOWN,       /* {% include-markdown "file" %} */
    INCLUDE_BANG,           /* {! file !} */
    INCLUDE_MDBOOK,         /* {{#include file}} */
    INCLUDE_MDBOOK_CODE,    /* {{#rustdoc_include file}} and {{#playground file}} */
    INCLUDE_VITEPRESS,      /* <!--@include: file--> */
    INCLUDE_VITEPRESS_CODE, /* <<< file */
    INCLUDE_IMPORT,         /* import Part from "./file" */
    INCLUDE_MINTLIFY,       /* <Snippet file="file" /> */
    INCLUDE_TAG,            /* {% include file %} of Liquid, Jinja and GitBook */
    INCLUDE_RELATIVE,       /* {% include_relative file %} */
    INCLUDE_LIQUID_LINK,    /* {% link file %} */
    INCLUDE_POST,           /* {% post_url name %} */
    INCLUDE_GITBOOK_LINK,   /* {% content-ref url="file" %} and {% file src="file" %} */
    INCLUDE_SHORTCODE,      /* {{% include "file" %}} and its like */
    INCLUDE_MYST,           /* {include} */
    INCLUDE_MYST_FILE,      /* {literalinclude}, {figure}, {image} and {download} */
    INCLUDE_DOCUMENT,       /* {doc}, and an entry of a {toctree} */
};

enum include_context {
    INCLUDE_IN_PROSE,
    INCLUDE_IN_DIRECTIVE, /* in the body of a fenced MyST directive that holds markdown */
    INCLUDE_IN_CODE,      /* in a code block or a comment, where some generators still act */
    INCLUDE_QUOTED,       /* in a code span, or between {% raw %} and {% endraw %} */
};

/* What a link of the form LINK_INCLUDE has besides its target, which is the bare path. */
struct include {
    enum include_kind kind;
    enum include_context context;
    const char *part; /* the section or the lines that it takes, as written; NULL for all */
};

/* Adds the page's includes to its links, which stay in the order of their lines. The list grows in
 * `markdown`'s arena, and what it points to is in `arena`. */
void includes_read(struct arena *arena, const struct markdown *markdown, struct page *page);

/* True when the link puts another file's markdown into the page, with its headings. */
bool include_brings_text(const struct link *link);

/* True when the target is a pattern that stands for any number of files. */
bool include_is_pattern(const struct link *link);
