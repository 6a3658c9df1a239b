#include "base/toml.h"

#include "base/unicode.h"

#include <ctype.h>

struct toml_reader {
    struct arena *arena;
    const char *at; /* in a copy that ends with a NUL */
    int line;
    size_t tables;
    struct yaml_problem *problem;
};

static bool refuse(struct toml_reader *reader, const char *message, bool past_limit)
{
    *reader->problem = (struct yaml_problem){message, reader->line, past_limit};
    return false;
}

static bool take(struct toml_reader *reader, const char *text)
{
    if (strncmp(reader->at, text, strlen(text)) != 0)
        return false;
    reader->at += strlen(text);
    return true;
}

static void skip_blanks(struct toml_reader *reader)
{
    reader->at += strspn(reader->at, " \t\r");
}

/* Also line breaks and comments. */
static void skip_space(struct toml_reader *reader)
{
    for (skip_blanks(reader); *reader->at == '#' || *reader->at == '\n'; skip_blanks(reader)) {
        reader->at += strcspn(reader->at, "\n");
        reader->line += take(reader, "\n");
    }
}

/* What follows a backslash. At the end of a line it joins the next one. */
static void read_escape(struct toml_reader *reader, struct buf *out)
{
    static const char letters[] = "btnfr";
    char letter = *reader->at;

    if (isspace((unsigned char)letter)) {
        while (isspace((unsigned char)*reader->at))
            reader->line += *reader->at++ == '\n';
    } else if (letter == 'u' || letter == 'U') {
        struct str digits = {reader->at + 1, strnlen(reader->at + 1, letter == 'u' ? 4 : 8)};

        buf_codepoint(out, (int32_t)(strtoul(str_copy(reader->arena, digits), NULL, 16) & 0xFFFFF));
        reader->at = digits.ptr + digits.len;
    } else if (letter) {
        const char *known = strchr(letters, letter);

        buf_char(out, (char)(known ? "\b\t\n\f\r"[known - letters] : letter));
        reader->at++;
    }
}

static bool read_string(struct toml_reader *reader, const char **out)
{
    char quote = *reader->at;
    const char *triple = quote == '"' ? "\"\"\"" : "'''";
    bool long_form = take(reader, triple);
    const char *closer = long_form ? triple : triple + 2;
    struct buf text = {.arena = reader->arena};

    if (long_form)
        reader->line += take(reader, "\n") || take(reader, "\r\n");
    else
        reader->at++;
    while (!take(reader, closer)) {
        char byte = *reader->at;

        if (!byte || (byte == '\n' && !long_form))
            return refuse(reader, "a quote is not closed", false);
        reader->at++;
        reader->line += byte == '\n';
        if (byte == '\\' && quote == '"')
            read_escape(reader, &text);
        else
            buf_char(&text, byte);
    }
    while (long_form && take(reader, triple + 2))
        buf_char(&text, quote);
    *out = buf_str(&text).ptr;
    return true;
}

static bool at_quote(const struct toml_reader *reader)
{
    return *reader->at == '"' || *reader->at == '\'';
}

static bool read_name(struct toml_reader *reader, const char **out)
{
    skip_blanks(reader);
    if (at_quote(reader))
        return read_string(reader, out);

    struct str name = {reader->at, strcspn(reader->at, " \t\r\n.=[]{},#\"'")};

    reader->at += name.len;
    *out = str_copy(reader->arena, name);
    return name.len || refuse(reader, "a key is missing", false);
}

static struct yaml *add_child(struct toml_reader *reader, struct yaml *parent, const char *key,
                              enum yaml_kind kind)
{
    PUSH(reader->arena, &parent->children,
         (struct yaml){.kind = kind, .key = key, .line = reader->line, .text_line = reader->line});
    return &parent->children.items[parent->children.count - 1];
}

/* The table or the list of tables of that name, made if need be. NULL past the limit. */
static struct yaml *enter(struct toml_reader *reader, struct yaml *table, const char *name,
                          enum yaml_kind kind)
{
    if (table->kind == YAML_LIST && table->children.count)
        table = &table->children.items[table->children.count - 1];
    if (++reader->tables > TOML_MAX_TABLES) {
        refuse(reader, text_format(reader->arena, "TOML with more than %d tables", TOML_MAX_TABLES),
               true);
        return NULL;
    }
    EACH (child, &table->children) {
        if (child->kind != YAML_TEXT && text_equal(child->key, name))
            return child;
    }
    return add_child(reader, table, name, kind);
}

static bool check_depth(struct toml_reader *reader, int depth)
{
    return depth <= YAML_MAX_DEPTH ||
           refuse(reader, text_format(reader->arena, "TOML nested more than %d deep", depth - 1),
                  true);
}

/* Reads "a.b.c": moves `table` to a.b, and gives "c". */
static bool read_key(struct toml_reader *reader, struct yaml **table, int *depth, const char **name)
{
    while (check_depth(reader, ++*depth) && read_name(reader, name)) {
        skip_blanks(reader);
        if (!take(reader, "."))
            return true;
        *table = enter(reader, *table, *name, YAML_MAP);
        if (!*table)
            break;
    }
    return false;
}

static bool read_value(struct toml_reader *reader, int depth, struct yaml *out);

static bool read_pair(struct toml_reader *reader, int depth, struct yaml *table)
{
    const char *name;

    if (!read_key(reader, &table, &depth, &name))
        return false;
    if (!take(reader, "="))
        return refuse(reader, "a key has no '='", false);
    skip_blanks(reader);
    return read_value(reader, depth, add_child(reader, table, name, YAML_TEXT));
}

static bool read_items(struct toml_reader *reader, int depth, enum yaml_kind kind, struct yaml *out)
{
    out->kind = kind;
    for (skip_space(reader); !take(reader, kind == YAML_MAP ? "}" : "]"); skip_space(reader)) {
        if (kind == YAML_MAP
                ? !read_pair(reader, depth, out)
                : !read_value(reader, depth + 1, add_child(reader, out, "", YAML_TEXT)))
            return false;
        skip_space(reader);
        take(reader, ",");
    }
    return true;
}

static bool read_value(struct toml_reader *reader, int depth, struct yaml *out)
{
    if (!check_depth(reader, depth))
        return false;
    if (take(reader, "["))
        return read_items(reader, depth, YAML_LIST, out);
    if (take(reader, "{"))
        return read_items(reader, depth, YAML_MAP, out);
    out->quoted = at_quote(reader);
    if (out->quoted)
        return read_string(reader, &out->text);

    struct str word = {reader->at, strcspn(reader->at, ",]}#\n")};

    reader->at += word.len;
    out->text = str_copy(reader->arena, str_trim(word));
    return *out->text || refuse(reader, "a value is missing", false);
}

/* After the first bracket of [table] or [[list]]. */
static bool read_header(struct toml_reader *reader, struct yaml **table, int *depth)
{
    bool list = take(reader, "[");
    const char *name;

    if (!read_key(reader, table, depth, &name))
        return false;
    if (!take(reader, list ? "]]" : "]"))
        return refuse(reader, "a table's name is not closed", false);
    *table = enter(reader, *table, name, list ? YAML_LIST : YAML_MAP);
    if (*table && list)
        *table = add_child(reader, *table, "", YAML_MAP);
    return *table != NULL;
}

const struct yaml *toml_read(struct arena *arena, struct str text, struct yaml_problem *problem)
{
    struct toml_reader reader = {arena, str_copy(arena, str_skip_bom(text)), 1, 0, problem};
    struct yaml *root = NEW(arena, struct yaml);
    struct yaml *table = root;
    int depth = 0;

    *problem = (struct yaml_problem){0};
    *root = (struct yaml){.kind = YAML_MAP, .line = 1, .text_line = 1};
    for (skip_space(&reader); *reader.at; skip_space(&reader)) {
        bool header = take(&reader, "[");

        if (header) {
            table = root;
            depth = 0;
        }
        if (header ? !read_header(&reader, &table, &depth) : !read_pair(&reader, depth, table))
            return NULL;
    }
    return root;
}
