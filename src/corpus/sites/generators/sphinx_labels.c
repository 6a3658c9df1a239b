/* The names that a Sphinx source gives to places in it: labels, and the ids of its headings. */
#include "corpus/sites/generators/sphinx.h"

#include "base/json.h"
#include "base/path.h"
#include "base/unicode.h"

#include <ctype.h>
#include <utf8proc.h>

/* docutils keeps the ASCII letters and digits of the decomposed text, from the first letter on,
 * with one hyphen for each run of other ASCII. */
static const char *docutils_id(struct arena *arena, const char *name)
{
    static const struct {
        int32_t codepoint;
        const char *text;
    } spelled[] = {{0xDF, "sz"}, {0xE6, "ae"}, {0x153, "oe"}, {0xF8, "o"},
                   {0x111, "d"}, {0x127, "h"}, {0x131, "i"},  {0x142, "l"}};
    struct buf ascii = {.arena = arena};
    struct buf id = {.arena = arena};

    for (struct str rest = str_of(name); rest.len;) {
        int32_t letter = utf8proc_tolower(utf8_next(&rest));
        int32_t parts[18];
        utf8proc_ssize_t count = utf8proc_decompose_char(
            letter, parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);

        for (size_t i = 0; i < COUNT_OF(spelled); i++)
            buf_text(&ascii, spelled[i].codepoint == letter ? spelled[i].text : "");
        for (utf8proc_ssize_t i = 0; i < count && i < (utf8proc_ssize_t)COUNT_OF(parts); i++) {
            if (parts[i] < 0x80)
                buf_char(&ascii, (char)parts[i]);
        }
    }
    for (size_t i = 0; i < ascii.len; i++) {
        unsigned char byte = (unsigned char)ascii.ptr[i];

        if (!(id.len ? isalnum(byte) : isalpha(byte)))
            continue;
        if (id.len && !isalnum((unsigned char)ascii.ptr[i - 1]))
            buf_char(&id, '-');
        buf_char(&id, (char)tolower(byte));
    }
    return buf_str(&id).ptr;
}

static struct str after(struct str line, const char *start)
{
    return str_starts(line, start) ? str_trim(str_slice(line, strlen(start), line.len))
                                   : str_of("");
}

static struct str unquoted(struct str text)
{
    return text.len > 1 && strchr("\"'`", text.ptr[0]) ? str_slice(text, 1, text.len - 1) : text;
}

/* "(label)=", also in a quote or a list item; ".. _label:"; "$$ (label)"; or a directive's option.
 */
static struct str label_on(struct str line)
{
    static const char *const options[] = {":name:", ":label:", "name:", "label:"};
    struct str target = after(line, ".. _");
    struct str item = line;

    while (item.len && strchr(">-*+ 0123456789.", item.ptr[0]))
        item = str_slice(item, 1, item.len);
    if (str_starts(item, "(") && str_ends(item, ")="))
        return str_trim(str_slice(item, 1, item.len - 2));
    if (str_ends(target, ":"))
        return unquoted(str_slice(target, 0, target.len - 1));

    const char *figure = str_find(line, str_of("{figure-md}"));

    if (figure)
        return after(str_slice(line, (size_t)(figure - line.ptr), line.len), "{figure-md}");

    const char *formula = str_ends(line, ")") ? str_find(line, str_of("$$ (")) : NULL;

    if (formula)
        return str_slice(line, (size_t)(formula - line.ptr) + strlen("$$ ("), line.len - 1);
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (str_starts(line, options[i]))
            return unquoted(after(line, options[i]));
    }
    return str_of("");
}

static struct str cells_of(struct arena *arena, const char *path, struct str text)
{
    struct buf out = {.arena = arena};
    struct error ignored;
    json_t *notebook;

    if (!json_parse(arena, path, text, &notebook, &ignored))
        return str_of("");

    const json_t *cells = json_object_get(notebook, "cells");

    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *cell = json_array_get(cells, i);
        struct strings lines = json_to_strings(arena, json_object_get(cell, "source"));
        const char *whole = json_get_text(cell, "source");

        buf_format(&out, "%s\n", whole ? whole : strings_join(arena, &lines, ""));
    }
    return buf_str(&out);
}

struct strings sphinx_labels(struct arena *arena, const char *path, struct str text)
{
    struct strings labels = {0};

    text = text_ends(path, ".ipynb") ? cells_of(arena, path, text) : str_skip_bom(text);
    for (struct str line; str_next_line(&text, &line);) {
        struct str label = label_on(str_trim(line));

        if (label.len)
            PUSH(arena, &labels, str_copy(arena, label));
    }
    return labels;
}

struct strings sphinx_includes(struct arena *arena, struct str text)
{
    struct strings paths = {0};

    for (struct str line; str_next_line(&text, &line);) {
        struct str path = after(str_trim(line), ".. include::");

        while (line.len && strchr("`:~ ", line.ptr[0]))
            line = str_slice(line, 1, line.len);
        path = path.len ? path : after(line, "{include}");
        if (path.len)
            PUSH(arena, &paths, str_copy(arena, path));
    }
    return paths;
}

/* Down to `myst_heading_anchors`, links can use GitHub's slug. A deeper heading has only its id,
 * and one whose id is empty or taken gets a number that only a build knows. */
struct strings sphinx_slugs(struct arena *arena, const struct site *site, const struct page *page)
{
    const struct sphinx *sphinx = site->settings;
    struct strings slugs = page_slugs(arena, page, SLUG_GITHUB);
    struct map taken = {.arena = arena};
    struct page shallow = {0};

    if (!sphinx_document(arena, site, page->path))
        return slugs;
    EACH (heading, &page->headings) {
        if (heading->level <= sphinx->heading_anchors)
            PUSH(arena, &shallow.headings, *heading);
    }

    struct strings given = page_slugs(arena, &shallow, SLUG_GITHUB);

    for (size_t i = 0, next = 0; i < slugs.count; i++) {
        const struct heading *heading = &page->headings.items[i];
        const char *id = docutils_id(arena, heading->text);
        bool is_new = map_add(&taken, str_of(id));

        if (heading->level <= sphinx->heading_anchors)
            slugs.items[i] = given.items[next++];
        else
            slugs.items[i] = is_new ? id : "";
    }
    return slugs;
}

struct strings sphinx_more_anchors(struct arena *arena, const struct site *site,
                                   const struct page *page)
{
    struct strings labels = sphinx_labels(arena, page->path, page->bytes);
    struct strings anchors = {0};
    struct map taken = {.arena = arena};
    int numbered = 0;

    (void)site;
    EACH (id, &page->anchors)
        PUSH(arena, &labels, *id);
    EACH (label, &labels) {
        PUSH(arena, &anchors, *label);
        PUSH(arena, &anchors, docutils_id(arena, *label));
        PUSH(arena, &anchors, text_format(arena, "equation-%s", docutils_id(arena, *label)));
    }
    EACH (heading, &page->headings) {
        const char *id = docutils_id(arena, heading->text);
        bool is_free = *id && map_add(&taken, str_of(id));

        PUSH(arena, &anchors, is_free ? id : text_format(arena, "id%d", ++numbered));
    }
    return anchors;
}
