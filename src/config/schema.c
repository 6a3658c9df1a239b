#include "config/schema.h"

#include "base/date.h"
#include "base/file.h"
#include "base/unicode.h"

#include <ctype.h>
#include <errno.h>

enum {
    FILE_LIMIT = 1 << 20
};

/* One key's value on its way into its field. */
struct field_reader {
    struct arena *arena;
    const struct field *field;
    const struct yaml *node;
    void *place;
};

static int plain_letter(char letter)
{
    return letter == '-' ? '_' : tolower((unsigned char)letter);
}

static bool same_name(const char *a, const char *b)
{
    for (; *a && plain_letter(*a) == plain_letter(*b); a++)
        b++;
    return !*a && !*b;
}

static bool find_choice(const struct field_reader *entry, const char *word, size_t *index,
                        struct error *err)
{
    struct strings known = {0};

    for (*index = 0; entry->field->choices[*index]; ++*index) {
        if (same_name(word, entry->field->choices[*index]))
            return true;
        PUSH(entry->arena, &known, entry->field->choices[*index]);
    }
    error_set(err, "cannot be '%s'", word);
    error_suggest(err, word, &known);
    return false;
}

static bool read_word(const struct field_reader *entry, const struct yaml *node, const char **out,
                      struct error *err)
{
    size_t index;

    *out = yaml_text(node);
    if (!*out)
        return FAIL_HINT(err, "quote a value that starts with [ or {, or that holds ': '",
                         "must be one piece of text");
    if (!entry->field->choices)
        return true;
    if (!find_choice(entry, *out, &index, err))
        return false;
    *out = entry->field->choices[index];
    return true;
}

static bool read_text(const struct field_reader *entry, struct error *err)
{
    return read_word(entry, entry->node, entry->place, err);
}

static bool read_bool(const struct field_reader *entry, struct error *err)
{
    return yaml_bool(entry->node, entry->place) || FAIL(err, "must be true or false");
}

/* Takes 200000, 200_000, 200,000 and $2.50. */
static bool read_number(const struct field_reader *entry, double *out)
{
    const char *text = yaml_text(entry->node);
    struct buf digits = {.arena = entry->arena};
    char *end;

    for (text += text && *text == '$'; text && *text; text++) {
        if (!strchr(",_", *text) || strspn(text + 1, "0123456789") != 3)
            buf_char(&digits, *text);
    }
    *out = strtod(buf_str(&digits).ptr, &end);
    return digits.len && !*end && *out >= 0 && *out < 1e15;
}

static bool read_count(const struct field_reader *entry, struct error *err)
{
    double number;

    if (!read_number(entry, &number) || number != (double)(long)number)
        return FAIL(err, "must be a whole number, 0 or more");
    *(long *)entry->place = (long)number;
    return true;
}

static bool read_amount(const struct field_reader *entry, struct error *err)
{
    return read_number(entry, entry->place) || FAIL(err, "must be a number such as 2.50");
}

/* A cap of 0 is refused, since some mean "spend nothing" by it and others "spend anything". */
static bool read_cap(const struct field_reader *entry, struct error *err)
{
    static const struct yaml zero = {.kind = YAML_TEXT, .text = "0"};
    struct field_reader cap = *entry;
    const char *text = yaml_text(entry->node);
    double number;

    if (text && same_name(text, "none"))
        cap.node = &zero;
    else if (!read_number(entry, &number) || number == 0)
        return FAIL_HINT(err, "to spend nothing, set `maintainer: builtin`",
                         "must be a number above 0, or `none` for no cap");
    return (entry->field->type == FIELD_COUNT_CAP ? read_count : read_amount)(&cap, err);
}

static bool read_seconds(const struct yaml *node, int64_t *out, struct error *err)
{
    struct str text = str_trim(str_of(yaml_text(node)));

    if (str_ends(text, "M") && strspn(text.ptr, "0123456789. ") == text.len - 1)
        return FAIL(err, "is ambiguous: write 'm' for minutes, or count a month as 30d");
    return (yaml_text(node) && duration_parse(node->text, out)) ||
           FAIL(err, "must be a length of time with its unit, such as 90s, 30m, 24h or 7d");
}

static bool read_duration(const struct field_reader *entry, struct error *err)
{
    return read_seconds(entry->node, entry->place, err);
}

static bool read_texts(const struct field_reader *entry, struct strings *out, struct error *err)
{
    *out = yaml_texts(entry->arena, entry->node);
    return entry->node->kind == YAML_TEXT ||
           (entry->node->kind == YAML_LIST && out->count == entry->node->children.count) ||
           FAIL(err, "must be a list of plain values, such as [a, b]");
}

static bool read_list(const struct field_reader *entry, struct error *err)
{
    return read_texts(entry, entry->place, err);
}

static bool read_flags(const struct field_reader *entry, struct error *err)
{
    struct strings texts;
    unsigned flags = 0;

    if (!read_texts(entry, &texts, err))
        return false;
    EACH (text, &texts) {
        struct str rest = str_of(*text);
        size_t index;

        for (struct str word; str_next(&rest, ',', &word); flags |= 1U << index) {
            if (!find_choice(entry, str_copy(entry->arena, str_trim(word)), &index, err))
                return false;
        }
    }
    *(unsigned *)entry->place = flags;
    return true;
}

static bool read_pairs(const struct field_reader *entry, struct error *err)
{
    struct pairs *pairs = entry->place;

    if (entry->node->kind != YAML_MAP)
        return FAIL(err, "must be a map, with one indented `name: value` to a line");
    *pairs = (struct pairs){0};
    EACH (child, &entry->node->children) {
        struct pair pair = {unicode_fold(entry->arena, str_of(child->key)), child->text, 0,
                            child->line};

        if (entry->field->type == FIELD_DURATIONS ? !read_seconds(child, &pair.seconds, err)
                                                  : !read_word(entry, child, &pair.value, err))
            return false;
        PUSH(entry->arena, pairs, pair);
    }
    return true;
}

static bool read_node(const struct field_reader *entry, struct error *err)
{
    (void)err;
    *(const struct yaml **)entry->place = entry->node;
    return true;
}

static bool (*const readers[])(const struct field_reader *entry, struct error *err) = {
    [FIELD_TEXT] = read_text,     [FIELD_BOOL] = read_bool,         [FIELD_COUNT] = read_count,
    [FIELD_AMOUNT] = read_amount, [FIELD_DURATION] = read_duration, [FIELD_LIST] = read_list,
    [FIELD_FLAGS] = read_flags,   [FIELD_PAIRS] = read_pairs,       [FIELD_DURATIONS] = read_pairs,
    [FIELD_NODE] = read_node,     [FIELD_COUNT_CAP] = read_cap,     [FIELD_AMOUNT_CAP] = read_cap,
};

static bool read_key(struct arena *arena, const struct field *fields, const struct yaml *map,
                     const struct yaml *node, void *out, struct error *err)
{
    struct strings known = {0};

    for (const struct yaml *earlier = map->children.items; earlier < node; earlier++) {
        if (same_name(earlier->key, node->key))
            return FAIL_HINT(err, "keep one of the two", "'%s' is already set on line %d",
                             node->key, earlier->line);
    }
    for (const struct field *field = fields; field->name; field++) {
        struct field_reader entry = {arena, field, node, (char *)out + field->offset};

        PUSH(arena, &known, field->name);
        if (!same_name(node->key, field->name))
            continue;
        if ((node->kind == YAML_TEXT && !yaml_text(node)) || readers[field->type](&entry, err))
            return true;
        error_prefix(err, "%s", field->name);
        return false;
    }
    error_set(err, "unknown key '%s'", node->key);
    error_suggest(err, node->key, &known);
    return false;
}

bool schema_read(struct arena *arena, const struct field *fields, const char *file, struct str text,
                 void *out, struct error *err)
{
    struct yaml_problem problem;
    const struct yaml *map = yaml_read(arena, text, &problem);

    if (!map)
        return FAIL_HINT(
            err, "indent with spaces, and quote a value that holds ': ' or starts with a sign",
            "%s:%d: not valid YAML: %s", file, problem.line, problem.message);
    if (map->kind != YAML_MAP)
        return FAIL(err, "%s:%d: expected lines of the form `key: value`", file, map->line);

    const struct yaml *version = yaml_get(map, "version");

    /* Before any key is called unknown, since a later format may have more. */
    if (yaml_text(version) && strtol(version->text, NULL, 10) > SCHEMA_VERSION)
        return FAIL_HINT(err, "upgrade groom",
                         "%s:%d: this is version %s, and this groom reads version %d", file,
                         version->line, version->text, SCHEMA_VERSION);
    EACH (node, &map->children) {
        if (!read_key(arena, fields, map, node, out, err)) {
            error_prefix(err, "%s:%d", file, node->line);
            return false;
        }
    }
    return true;
}

bool schema_file(struct arena *arena, const char *path, struct str *out, struct error *err)
{
    *out = (struct str){0};
    return file_read(arena, path, FILE_LIMIT, out, err) || err->code == ENOENT ||
           err->code == ENOTDIR;
}
