#include "agenda/drift/code_names.h"

#include "agenda/drift/word_list.h"
#include "base/path.h"

enum {
    BINARY_PROBE_BYTES = 8000, /* as git does */
    MAX_ONE_LINE_STRING = 2000,
};

struct language {
    const char *extensions;
    const char *line_comments[2];
    const char *comment_open;
    const char *comment_close;
    const char *quotes; /* "`" may span lines */
    bool docstrings;    /* a string in triple quotes that stands alone is a comment */
};

/* The last row is for all other files. */
static const struct language languages[] = {
    {"c h cc cpp cxx hh hpp m mm rs java kt kts scala swift cs zig proto d v sv sol",
     {"//"},
     "/*",
     "*/",
     "\""},
    {"go", {"//"}, "/*", "*/", "\"`"},
    {"js jsx mjs cjs ts tsx mts cts vue svelte astro dart groovy gradle css scss less php jsonc",
     {"//"},
     "/*",
     "*/",
     "\"'`"},
    {"py pyi pyx ex exs jl", {"#"}, NULL, NULL, "\"'", true},
    {"rb rake sh bash zsh fish pl pm r yml yaml toml nix cmake mk ps1 nim cr tcl",
     {"#"},
     NULL,
     NULL,
     "\"'"},
    {"lua", {"--"}, "--[[", "]]", "\"'"},
    {"sql", {"--"}, "/*", "*/", "\"'"},
    {"hs elm purs", {"-- "}, "{-", "-}", "\""},
    {"ml mli fs fsi", {"//"}, "(*", "*)", "\""},
    {"el lisp clj cljs cljc scm rkt fnl", {";"}, NULL, NULL, "\""},
    {"erl hrl", {"%"}, NULL, NULL, "\""},
    {"html htm xml xaml", {NULL}, "<!--", "-->", "\""},
    {"", {"# ", "// "}, NULL, NULL, "\"'"},
};

enum region {
    REGION_CODE,
    REGION_STRING,
    REGION_COMMENT,
};

struct scan {
    const struct language *language;
    struct str file;
    void (*visit)(void *context, const struct code_name *name);
    void *context;
    bool opens[256];   /* the bytes that may start a comment or a string */
    bool never_closes; /* no block comment does, from here on */
};

static bool is_lower(char byte)
{
    return byte >= 'a' && byte <= 'z';
}

static bool is_letter(char byte)
{
    return is_lower((char)(byte | ('a' ^ 'A')));
}

bool is_name_byte(char byte)
{
    return is_letter(byte) || byte == '_' || (byte >= '0' && byte <= '9');
}

bool name_is_plain(struct str name)
{
    for (size_t i = 1; i < name.len; i++) {
        if (!is_lower(name.ptr[i]))
            return false;
    }
    return name.len > 0 && is_letter(name.ptr[0]);
}

static char byte_at(const struct scan *scan, size_t at)
{
    return (char)(at < scan->file.len ? scan->file.ptr[at] : '\n');
}

static bool stands_in_sentence(const struct scan *scan, size_t from, size_t to)
{
    char before = byte_at(scan, from - 1);
    char after = byte_at(scan, to);
    bool opens = is_letter(byte_at(scan, from)) && !is_lower(byte_at(scan, from)) && after == ' ';

    return (before == ' ' || before == '\n' || opens) && !strchr("=(}[", after) &&
           name_is_plain(str_slice(scan->file, from, to));
}

static void emit(const struct scan *scan, size_t from, size_t to, enum region region, bool dotted)
{
    char first = scan->file.ptr[from];

    if (to - from < NAME_MIN_BYTES || to - from > NAME_MAX_BYTES || (first >= '0' && first <= '9'))
        return;

    struct code_name name = {
        .text = {scan->file.ptr + from, to - from},
        .file = scan->file,
        .in_string = region == REGION_STRING,
        .is_chain = dotted && region == REGION_CODE,
        .in_prose = region == REGION_COMMENT ||
                    (region == REGION_STRING && stands_in_sentence(scan, from, to)),
    };

    scan->visit(scan->context, &name);
}

/* Reads the words that are joined to the one at `start`, and returns where they end. */
static size_t read_run(const struct scan *scan, size_t start, size_t end, enum region region)
{
    const char *text = scan->file.ptr;
    size_t dashed = start;

    for (size_t word = start;;) {
        size_t at = word;

        while (at < end && is_name_byte(text[at]))
            at++;
        emit(scan, word, at, region, false);

        char joint = (char)(at + 1 < end && is_name_byte(text[at + 1]) ? text[at] : '\0');

        if (joint != '-' && dashed < word)
            emit(scan, dashed, at, region, false);
        if (joint != '-' && joint != '.') {
            if (start < dashed)
                emit(scan, start, at, region, true);
            return at;
        }
        word = at + 1;
        if (joint == '.')
            dashed = word;
    }
}

static size_t read_region(const struct scan *scan, size_t at, size_t end, enum region region)
{
    while (at < end) {
        if (is_name_byte(scan->file.ptr[at]))
            at = read_run(scan, at, end, region);
        else
            at += scan->file.ptr[at] == '\\' ? 2 : 1;
    }
    return end;
}

static bool has_at(const struct scan *scan, size_t at, const char *mark)
{
    return mark && str_starts(str_slice(scan->file, at, scan->file.len), mark);
}

/* Where `mark` next starts, or the end of the file. */
static size_t find_from(const struct scan *scan, size_t at, const char *mark)
{
    const char *found = str_find(str_slice(scan->file, at, scan->file.len), str_of(mark));

    return found ? (size_t)(found - scan->file.ptr) : scan->file.len;
}

/* Each of the readers below returns where its region ends, or `at` when none starts there. */

/* A comment follows space or punctuation, unlike the same bytes in a URL, a glob or `$#`. */
static size_t read_comment(struct scan *scan, size_t at)
{
    const struct language *language = scan->language;

    if (!strchr(" \t\n;,(){}", byte_at(scan, at - 1)))
        return at;
    if (!scan->never_closes && has_at(scan, at, language->comment_open)) {
        size_t end = find_from(scan, at + strlen(language->comment_open), language->comment_close);

        if (end < scan->file.len)
            return read_region(scan, at, end + strlen(language->comment_close), REGION_COMMENT);
        scan->never_closes = true;
    }
    if (has_at(scan, at, language->line_comments[0]) ||
        has_at(scan, at, language->line_comments[1]))
        return read_region(scan, at, find_from(scan, at, "\n"), REGION_COMMENT);
    return at;
}

static bool is_docstring(const struct scan *scan, size_t at)
{
    at -= byte_at(scan, at - 1) == 'r';
    while (byte_at(scan, at - 1) == ' ' || byte_at(scan, at - 1) == '\t')
        at--;
    return scan->language->docstrings &&
           (byte_at(scan, at - 1) == '\n' || str_ends(str_slice(scan->file, 0, at), "doc"));
}

static size_t read_string(const struct scan *scan, size_t at)
{
    char quote = scan->file.ptr[at];
    const char triple[] = {quote, quote, quote, '\0'};
    bool is_character = byte_at(scan, at - 1) == '\'' && byte_at(scan, at + 1) == '\'';

    if (!strchr(scan->language->quotes, quote) || is_character || byte_at(scan, at - 1) == '\\')
        return at;
    if (has_at(scan, at, triple)) {
        enum region region = is_docstring(scan, at) ? REGION_COMMENT : REGION_STRING;

        return read_region(scan, at, find_from(scan, at + 3, triple), region) + 3;
    }
    if (quote == '`')
        return read_region(scan, at, find_from(scan, at + 1, "`"), REGION_STRING) + 1;
    for (size_t end = at + 1; byte_at(scan, end) != '\n' && end - at < MAX_ONE_LINE_STRING; end++) {
        if (scan->file.ptr[end] == quote)
            return read_region(scan, at, end, REGION_STRING) + 1;
        end += scan->file.ptr[end] == '\\';
    }
    return at;
}

static const struct language *language_of(const char *path)
{
    const char *extension = path_extension(path);
    const struct language *language = languages;

    while (*language->extensions &&
           !word_list_has(language->extensions, str_of(extension + (*extension == '.'))))
        language++;
    return language;
}

void code_names_scan(const char *path, struct str text,
                     void (*visit)(void *context, const struct code_name *name), void *context)
{
    const struct language *language = language_of(path);
    struct scan scan = {language, str_skip_bom(text), visit, context};
    const char *marks[] = {language->line_comments[0], language->line_comments[1],
                           language->comment_open};

    if (text.len == 0 || memchr(text.ptr, '\0', size_min(text.len, BINARY_PROBE_BYTES)))
        return;
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (marks[i])
            scan.opens[(unsigned char)*marks[i]] = true;
    }
    for (const char *quote = language->quotes; *quote; quote++)
        scan.opens[(unsigned char)*quote] = true;
    for (size_t at = 0; at < scan.file.len;) {
        char byte = scan.file.ptr[at];
        size_t end = at;

        if (is_name_byte(byte))
            end = read_run(&scan, at, scan.file.len, REGION_CODE);
        else if (scan.opens[(unsigned char)byte] && (end = read_comment(&scan, at)) == at)
            end = read_string(&scan, at);
        at = size_max(end, at + 1);
    }
}
