#include "web/markup.h"

#include "base/unicode.h"

#include <libxml/HTMLparser.h>
#include <limits.h>

/* What is not content, and changes while the content does not. */
static const char *const unread_elements[] = {
    "head", "script", "style",  "template", "noscript", "svg",
    "nav",  "footer", "button", "select",   "iframe",   NULL,
};

static const char *const block_elements[] = {
    "p",     "div",     "br",      "hr",      "h1",         "h2",      "h3",    "h4",
    "h5",    "h6",      "li",      "dt",      "dd",         "tr",      "pre",   "ul",
    "ol",    "table",   "section", "article", "header",     "main",    "aside", "blockquote",
    "title", "caption", "figure",  "details", "figcaption", "summary", NULL,
};

struct writer {
    struct buf out;
    bool in_line; /* the current line has text */
    bool space;   /* one is owed before the next word */
};

void document_cleanup(xmlDoc **document)
{
    xmlFreeDoc(*document);
}

bool element_is(const xmlNode *node, const char *name)
{
    return node->type == XML_ELEMENT_NODE && text_equal((const char *)node->name, name);
}

static bool element_among(const xmlNode *node, const char *const *names)
{
    while (*names && !element_is(node, *names))
        names++;
    return *names != NULL;
}

/* libxml2 limits nesting, which bounds this recursion and the one below. */
static const xmlNode *first_element(const xmlNode *node, const char *name)
{
    for (; node; node = node->next) {
        if (element_is(node, name))
            return node;
        const xmlNode *inner =
            node->type == XML_ELEMENT_NODE ? first_element(node->children, name) : NULL;
        if (inner)
            return inner;
    }
    return NULL;
}

static void end_line(struct writer *writer)
{
    if (writer->in_line)
        buf_char(&writer->out, '\n');
    writer->in_line = writer->space = false;
}

static void write_text(struct writer *writer, const char *text, bool verbatim)
{
    for (; *text; text++) {
        if (!verbatim && strchr(" \t\r\n\f", *text)) {
            writer->space = writer->in_line;
        } else if (*text != '\r') {
            if (writer->space)
                buf_char(&writer->out, ' ');
            buf_char(&writer->out, *text);
            writer->in_line = *text != '\n';
            writer->space = false;
        }
    }
}

static void write_node(struct writer *writer, const xmlNode *node, bool verbatim)
{
    if (node->type == XML_TEXT_NODE && node->content)
        write_text(writer, (const char *)node->content, verbatim);
    if (node->type != XML_ELEMENT_NODE || element_among(node, unread_elements))
        return;

    bool block = element_among(node, block_elements);
    if (block)
        end_line(writer);
    if (writer->in_line && (element_is(node, "td") || element_is(node, "th")))
        write_text(writer, " | ", false);
    for (const xmlNode *child = node->children; child; child = child->next)
        write_node(writer, child, verbatim || element_is(node, "pre"));
    if (block)
        end_line(writer);
}

struct str html_text(struct arena *arena, struct str html, const char *charset)
{
    html = str_skip_bom(html);
    AUTO_DOCUMENT xmlDoc *document = htmlReadMemory(
        html.ptr, (int)size_min(html.len, INT_MAX), NULL, charset,
        HTML_PARSE_RECOVER | HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING);
    if (!document)
        return str_of("");

    struct writer writer = {.out = {.arena = arena}};
    const xmlNode *head = first_element(document->children, "head");
    const xmlNode *title = head ? first_element(head->children, "title") : NULL;
    const xmlNode *content = first_element(document->children, "main");

    if (title)
        write_node(&writer, title, false);
    if (content)
        write_node(&writer, content, false);
    for (const xmlNode *node = document->children; node && !content; node = node->next)
        write_node(&writer, node, false);
    /* With no <body>, the parser leaves the elements that it does not know in the head. */
    for (const xmlNode *node = head && !content ? head->children : NULL; node; node = node->next)
        if (node != title)
            write_node(&writer, node, false);
    end_line(&writer);
    return utf8_repair(arena, buf_str(&writer.out));
}
