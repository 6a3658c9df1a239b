#include "base/yaml.h"

#include "base/json.h"
#include "base/map.h"
#include "base/unicode.h"

#include <strings.h>
#include <yaml.h>

struct anchored {
    struct yaml node;
    size_t weight; /* nodes, with aliases expanded */
    int height;
};

struct yaml_reader {
    struct arena *arena;
    struct str text;
    yaml_parser_t parser;
    yaml_event_t event;
    struct map anchors;
    size_t nodes;
    int deepest;
    struct yaml_problem *problem;
};

static void reader_cleanup(struct yaml_reader *reader)
{
    yaml_event_delete(&reader->event);
    yaml_parser_delete(&reader->parser);
}

static bool refuse(struct yaml_reader *reader, const char *message, bool past_limit)
{
    *reader->problem =
        (struct yaml_problem){message, (int)reader->event.start_mark.line + 1, past_limit};
    return false;
}

static bool advance(struct yaml_reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;

    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return true;

    size_t line = parser->problem_mark.line;

    if (parser->error == YAML_READER_ERROR)
        line = str_count(str_slice(reader->text, 0, parser->problem_offset), '\n');
    /* An unclosed quote or a key without a colon is noticed only on a later line. */
    else if (parser->error == YAML_SCANNER_ERROR && parser->context)
        line = parser->context_mark.line;
    *reader->problem = (struct yaml_problem){parser->problem ? parser->problem : "not valid YAML",
                                             (int)line + 1, false};
    return false;
}

static bool count_nodes(struct yaml_reader *reader, size_t nodes, int depth)
{
    reader->nodes += nodes;
    if (depth > reader->deepest)
        reader->deepest = depth;
    if (depth > YAML_MAX_DEPTH)
        return refuse(reader,
                      text_format(reader->arena, "YAML nested more than %d deep", YAML_MAX_DEPTH),
                      true);
    if (reader->nodes > YAML_MAX_NODES)
        return refuse(reader,
                      text_format(reader->arena,
                                  "YAML with more than %d values once aliases are expanded",
                                  YAML_MAX_NODES),
                      true);
    return true;
}

static bool read_node(struct yaml_reader *reader, int depth, struct yaml *out);

static bool read_children(struct yaml_reader *reader, int depth, struct yaml *out)
{
    while (advance(reader)) {
        struct yaml key = {0};
        struct yaml child;

        if (reader->event.type == YAML_MAPPING_END_EVENT ||
            reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (out->kind == YAML_MAP && !(read_node(reader, depth + 1, &key) && advance(reader)))
            return false;
        if (!read_node(reader, depth + 1, &child))
            return false;
        if (out->kind == YAML_MAP) {
            child.key = key.text ? key.text : "";
            child.line = key.line;
        }
        PUSH(reader->arena, &out->children, child);
    }
    return false;
}

static bool read_alias(struct yaml_reader *reader, int depth, struct yaml *out)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    const struct anchored *anchored = map_get(&reader->anchors, str_of(name));

    if (!anchored)
        return refuse(reader, "found an alias with no anchor; quote a value that starts with '*'",
                      false);
    *out = anchored->node;
    out->line = (int)reader->event.start_mark.line + 1;
    return count_nodes(reader, anchored->weight, depth + anchored->height);
}

static bool read_node(struct yaml_reader *reader, int depth, struct yaml *out)
{
    const yaml_event_t *event = &reader->event;
    int line = (int)event->start_mark.line + 1;
    size_t nodes_before = reader->nodes;
    const yaml_char_t *anchor;

    *out = (struct yaml){.line = line, .text_line = line};
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(reader, depth, out);
    if (event->type == YAML_SCALAR_EVENT) {
        out->text = text_copy(reader->arena, (const char *)event->data.scalar.value);
        out->quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
        anchor = event->data.scalar.anchor;
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        out->kind = YAML_LIST;
        anchor = event->data.sequence_start.anchor;
    } else {
        out->kind = YAML_MAP;
        anchor = event->data.mapping_start.anchor;
    }

    const char *name = text_copy(reader->arena, (const char *)anchor);

    if (!count_nodes(reader, 1, depth) ||
        (out->kind != YAML_TEXT && !read_children(reader, depth, out)))
        return false;
    if (name) {
        struct anchored *anchored = NEW(reader->arena, struct anchored);

        *anchored = (struct anchored){*out, reader->nodes - nodes_before, reader->deepest - depth};
        map_put(&reader->anchors, str_of(name), anchored);
    }
    return true;
}

const struct yaml *yaml_read(struct arena *arena, struct str text, struct yaml_problem *problem)
{
    CLEANUP(reader_cleanup)
    struct yaml_reader reader = {.arena = arena,
                                 .text = str_skip_bom(text),
                                 .anchors = {.arena = arena},
                                 .problem = problem};
    struct yaml *root = NEW(arena, struct yaml);

    *problem = (struct yaml_problem){0};
    if (!yaml_parser_initialize(&reader.parser))
        abort();
    yaml_parser_set_input_string(
        &reader.parser, (const unsigned char *)(text.len ? reader.text.ptr : ""), reader.text.len);
    while (reader.event.type != YAML_DOCUMENT_END_EVENT &&
           reader.event.type != YAML_STREAM_END_EVENT) {
        if (!advance(&reader))
            return NULL;
        if (reader.event.type == YAML_DOCUMENT_START_EVENT &&
            !(advance(&reader) && read_node(&reader, 1, root)))
            return NULL;
    }
    /* Text left over after the document is reported only by the next step. */
    if (reader.event.type == YAML_DOCUMENT_END_EVENT && !advance(&reader))
        return NULL;
    if (root->kind == YAML_TEXT && !yaml_text(root))
        *root = (struct yaml){.kind = YAML_MAP, .line = 1, .text_line = 1};
    return root;
}

const struct yaml *yaml_get(const struct yaml *map, const char *key)
{
    const struct yaml *other_case = NULL;

    if (!map || map->kind != YAML_MAP)
        return NULL;
    EACH (child, &map->children) {
        if (strcmp(child->key, key) == 0)
            return child;
        if (!other_case && strcasecmp(child->key, key) == 0)
            other_case = child;
    }
    return other_case;
}

static bool is_one_of(const char *text, const char *a, const char *b, const char *c)
{
    return strcasecmp(text, a) == 0 || strcasecmp(text, b) == 0 || strcasecmp(text, c) == 0;
}

const char *yaml_text(const struct yaml *node)
{
    if (!node || !node->text || !*node->text)
        return NULL;
    return !node->quoted && is_one_of(node->text, "", "~", "null") ? NULL : node->text;
}

struct strings yaml_texts(struct arena *arena, const struct yaml *node)
{
    struct strings texts = {0};

    if (yaml_text(node))
        PUSH(arena, &texts, node->text);
    if (node && node->kind == YAML_LIST) {
        EACH (child, &node->children) {
            if (yaml_text(child))
                PUSH(arena, &texts, child->text);
        }
    }
    return texts;
}

bool yaml_bool(const struct yaml *node, bool *out)
{
    const char *text = yaml_text(node);

    if (!text || !(is_one_of(text, "true", "yes", "on") || is_one_of(text, "false", "no", "off")))
        return false;
    *out = is_one_of(text, "true", "yes", "on");
    return true;
}

/* A JSON string is a double-quoted YAML scalar, once it also escapes what YAML forbids or takes
 * for a line break. */
static const char *double_quoted(struct arena *arena, const char *text)
{
    struct str rest = json_line(arena, json_keep(arena, json_text(text)));
    struct buf quoted = {.arena = arena};

    while (rest.len) {
        int32_t code = utf8_next(&rest);

        if ((code >= 0x7F && code <= 0x9F) || code == 0x2028 || code == 0x2029 || code == 0xFEFF ||
            code == 0xFFFE || code == 0xFFFF)
            buf_format(&quoted, "\\u%04X", (unsigned)code);
        else
            buf_codepoint(&quoted, code);
    }
    return quoted.ptr;
}

const char *yaml_quote(struct arena *arena, const char *text)
{
    struct yaml_problem problem;
    struct str list = str_of(text_format(arena, "[%s]", text));
    struct strings read_back = yaml_texts(arena, yaml_read(arena, list, &problem));
    const struct yaml plain = {.text = text};
    bool truth;

    /* Other tools would take these for numbers, dates or booleans. */
    bool typed = !text[strspn(text, "0123456789.:+-_eExT ")] || yaml_bool(&plain, &truth);

    if (!typed && read_back.count == 1 && text_equal(read_back.items[0], text))
        return text;
    return double_quoted(arena, text);
}
