#include "corpus/page/syntax.h"

#include <ctype.h>
#include <strings.h>

enum {
    LONGEST_LINK = 2000,   /* bounds every look ahead, which keeps a pass over a page linear */
    LONGEST_SAMPLE = 8000, /* of the code in a shortcode, on each side of a link */
    MOST_SAMPLE_BRACES = 200,
    LONGEST_TAG_START = 32,
    DEEPEST_PARENTHESES = 32,
};

static size_t skip_blanks(struct str bytes, size_t at)
{
    while (bytes.ptr[at] == ' ' || bytes.ptr[at] == '\t')
        at++;
    return at;
}

size_t scan_to(struct str bytes, size_t at, const char *stops)
{
    size_t limit = size_min(bytes.len, at + LONGEST_LINK);

    while (at < limit && bytes.ptr[at] != '\n' && !strchr(stops, bytes.ptr[at]))
        at++;
    return at;
}

static struct span trimmed(struct str bytes, size_t start, size_t end)
{
    while (start < end && isspace((unsigned char)bytes.ptr[start]))
        start++;
    while (end > start && isspace((unsigned char)bytes.ptr[end - 1]))
        end--;
    return (struct span){start, end};
}

/* Reads a link destination as CommonMark does. `*after` is what follows it. */
static struct span read_destination(struct str bytes, size_t at, size_t *after)
{
    size_t limit = size_min(bytes.len, at + LONGEST_LINK);
    size_t end = at;

    if (bytes.ptr[at] == '<') {
        end = scan_to(bytes, at + 1, "<>");
        *after = bytes.ptr[end] == '>' ? end + 1 : at;
        return (struct span){at + 1, bytes.ptr[end] == '>' ? end : at + 1};
    }
    for (int depth = 0; end < limit && depth <= DEEPEST_PARENTHESES; end++) {
        unsigned char byte = (unsigned char)bytes.ptr[end];

        if (byte <= ' ' || (byte == ')' && depth-- == 0))
            break;
        if (byte == '\\' && ispunct((unsigned char)bytes.ptr[end + 1]))
            end++;
        depth += byte == '(';
    }
    *after = end;

    /* cmark reads on through a control character, so this would be only part of the target. */
    unsigned char stop = (unsigned char)bytes.ptr[end];
    bool cut = end >= at + LONGEST_LINK ||
               (end < bytes.len && stop < ' ' && stop != '\t' && stop != '\r' && stop != '\n');

    return (struct span){at, cut ? at : end};
}

/* A destination may stand on the next line, where a mark must not hide the start of a block. */
static size_t destination_start(struct str bytes, size_t at)
{
    size_t here = skip_blanks(bytes, at);
    size_t newline = here + (bytes.ptr[here] == '\r');

    if (bytes.ptr[newline] != '\n')
        return here;

    size_t next = skip_blanks(bytes, newline + 1);
    unsigned char first = (unsigned char)bytes.ptr[next];

    if (first == '<')
        return bytes.ptr[scan_to(bytes, next, ".=>")] == '.' ? next : here;
    return isalpha(first) || first == '.' || first == '/' || first > 0x7F ? next : here;
}

static bool opens_title(char byte)
{
    return byte == '"' || byte == '\'' || byte == '(';
}

struct span destination_at(struct str bytes, size_t at)
{
    size_t after;

    return read_destination(bytes, destination_start(bytes, at), &after);
}

struct span definition_at(struct str bytes, size_t at)
{
    size_t after;
    struct span target = read_destination(bytes, destination_start(bytes, at), &after);
    size_t rest = skip_blanks(bytes, after);

    if (strchr("\r\n", bytes.ptr[rest]) || (rest > after && opens_title(bytes.ptr[rest])))
        return target;
    return (struct span){at, at};
}

static bool follows_word(struct str bytes, size_t at, const char *word)
{
    size_t length = strlen(word);

    return at > length && isspace((unsigned char)bytes.ptr[at - length - 1]) &&
           strncasecmp(bytes.ptr + at - length, word, length) == 0;
}

struct span attribute_at(struct str bytes, size_t at)
{
    if (!follows_word(bytes, at, "href") && !follows_word(bytes, at, "src") &&
        !follows_word(bytes, at, "srcset") && !follows_word(bytes, at, "poster"))
        return (struct span){at + 1, at + 1};

    char quote[] = {bytes.ptr[at + 1], '\0'};
    bool quoted = quote[0] == '"' || quote[0] == '\'';
    size_t start = at + 1 + quoted;

    return trimmed(bytes, start, scan_to(bytes, start, quoted ? quote : " \t\r>"));
}

/* True when the brackets that end before `at` are the label of a markdown link, as in
 * [[1]](#notes), and not a wikilink with a remark after it, as in [[Boiler]](old). */
static bool continues_as_link(struct str bytes, size_t at)
{
    size_t after;

    if (bytes.ptr[at] == '[')
        return isdigit((unsigned char)bytes.ptr[at - 3]) && !strchr("[^", bytes.ptr[at + 1]);
    if (bytes.ptr[at] != '(')
        return false;

    struct span target = read_destination(bytes, skip_blanks(bytes, at + 1), &after);

    after = skip_blanks(bytes, after);
    return scan_to(bytes, target.start, "#/.: )") < target.end &&
           (bytes.ptr[after] == ')' || opens_title(bytes.ptr[after]));
}

/* A heading or a label may hold pairs of single brackets, but a name may not. */
static size_t wikilink_end(struct str bytes, size_t start)
{
    size_t end = scan_to(bytes, scan_to(bytes, start, "[]#|"), "[]");
    bool past_name = scan_to(bytes, start, "[]#|") < end;

    while (past_name && bytes.ptr[end] == '[' && end < start + LONGEST_LINK) {
        size_t close = scan_to(bytes, end + 1, "[]");

        if (bytes.ptr[close] != ']')
            break;
        end = scan_to(bytes, close + 1, "[]");
    }
    return end;
}

bool wikilink_at(struct str bytes, size_t at, struct written_link *out)
{
    size_t start = at + 2;
    size_t end = wikilink_end(bytes, start);

    if (!text_starts(bytes.ptr + end, "]]") || continues_as_link(bytes, end + 2))
        return false;

    struct str inner = str_slice(bytes, start, end);
    const char *bar = memchr(inner.ptr, '|', inner.len);
    size_t target_end = bar ? (size_t)(bar - bytes.ptr) : end;
    bool embed = at > 0 && bytes.ptr[at - 1] == '!';

    *out = (struct written_link){
        .whole = {at - embed, end + 2},
        .target = trimmed(bytes, start, target_end - (bar && bar[-1] == '\\')),
        .label = trimmed(bytes, bar ? target_end + 1 : end, end),
        .embed = embed,
    };

    /* A backtick in the name ends a code span that began before it: `[[` and `]]` */
    size_t name_end = scan_to(bytes, start, "#|]`");

    return out->target.start < out->target.end && bytes.ptr[name_end] != '`' &&
           str_count(inner, '`') % 2 == 0;
}

static bool holds_only(const char *text, const char *set)
{
    return !text[strspn(text, set)];
}

/* True for a wikilink that only talks about wikilinks, as in "join the pages with
 * [[wikilinks]]". */
static bool names_the_notation(const char *target)
{
    const char *rest = strncasecmp(target, "wiki", 4) == 0 ? target + 4 : "";

    rest += *rest == '-' || *rest == ' ';
    return strcasecmp(rest, "link") == 0 || strcasecmp(rest, "links") == 0;
}

/* [["key"]], [[:alpha:]], [[<page name>]], the shell's [[ -f x ]] and R's rows[[i]]. */
bool may_be_no_link(struct str bytes, const struct link *link)
{
    static const char *const around[] = {"\"\"", "''", "::", "<>"};
    struct str target = str_of(link->target);
    struct str before = str_slice(bytes, 0, link->span.start);

    for (size_t i = 0; target.len && i < COUNT_OF(around); i++) {
        if (target.ptr[0] == around[i][0] && target.ptr[target.len - 1] == around[i][1])
            return true;
    }
    if (names_the_notation(target.ptr))
        return true;
    if (str_ends(before, "[[ "))
        return strchr("-$!\"", target.ptr[0]);
    return before.len > 2 && isalnum((unsigned char)before.ptr[before.len - 3]) &&
           holds_only(target.ptr, "abcdefghijklmnopqrstuvwxyz_");
}

bool opens_list_item(struct str bytes, size_t at)
{
    struct str before = str_slice(bytes, at - size_min(at, LONGEST_LINK), at);
    const char *newline = str_last((struct str){before.ptr, before.len}, '\n');
    struct str line =
        str_trim(str_slice(before, newline ? (size_t)(newline - before.ptr) : 0, before.len));

    return line.len > 2 && strchr("-*+", line.ptr[0]) && text_starts(line.ptr + 1, " [") &&
           str_count(line, ']') == (size_t)!text_starts(line.ptr + 2, "[[");
}

enum code_tag {
    CODE_TAG_NONE,
    CODE_TAG_OPENS,
    CODE_TAG_CLOSES,
};

static enum code_tag code_tag_at(struct str bytes, size_t at)
{
    static const char *const names[] = {"highlight", "code", "code-toggle", "output"};
    struct str tag = str_slice(bytes, at, at + LONGEST_TAG_START);
    bool hugo = str_starts(tag, "{{<");

    if (!hugo && !str_starts(tag, "{%"))
        return CODE_TAG_NONE;

    size_t start = skip_blanks(tag, strlen(hugo ? "{{<" : "{%"));
    const char *closer = hugo ? "/" : "end";
    bool closes = str_starts(str_slice(tag, start, tag.len), closer);
    struct str name =
        str_slice(tag, start + (closes ? strlen(closer) : 0), scan_to(tag, start, " >%"));

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (str_is(name, names[i]))
            return closes ? CODE_TAG_CLOSES : CODE_TAG_OPENS;
    }
    return CODE_TAG_NONE;
}

static enum code_tag nearest_code_tag(struct str bytes, size_t at, bool forward)
{
    size_t room = size_min(LONGEST_SAMPLE, forward ? bytes.len - at : at);
    struct str rest = {bytes.ptr + at - (forward ? 0 : room), room};
    enum code_tag tag = CODE_TAG_NONE;

    for (int braces = 0; !tag && braces < MOST_SAMPLE_BRACES; braces++) {
        const char *brace = forward ? memchr(rest.ptr, '{', rest.len)
                                    : str_last((struct str){rest.ptr, rest.len}, '{');

        if (!brace)
            break;

        size_t offset = (size_t)(brace - rest.ptr);

        tag = code_tag_at(bytes, (size_t)(brace - bytes.ptr));
        rest = forward ? str_slice(rest, offset + 1, rest.len) : str_slice(rest, 0, offset);
    }
    return tag;
}

bool in_code_shortcode(struct str bytes, size_t at)
{
    return nearest_code_tag(bytes, at, false) == CODE_TAG_OPENS &&
           nearest_code_tag(bytes, at, true) == CODE_TAG_CLOSES;
}

bool is_other_notation(const char *target)
{
    static const char *const macros[] = {"TOC", "_TOC_", "_TOSP_"};

    for (size_t i = 0; i < COUNT_OF(macros); i++) {
        if (strcasecmp(target, macros[i]) == 0)
            return true;
    }
    return (strlen(target) < 4 && holds_only(target, "^0123456789")) || holds_only(target, ".…") ||
           (strchr(target, ',') && holds_only(target, "0123456789,.- "));
}

/* {{< ref "target" >}}, also with relref, with % for < and >, and with path="target". */
bool hugo_ref_at(struct str bytes, size_t at, struct written_link *out)
{
    if (!text_starts(bytes.ptr + at, "{{<") && !text_starts(bytes.ptr + at, "{{%"))
        return false;

    size_t word = skip_blanks(bytes, at + 3);

    word += text_starts(bytes.ptr + word, "rel") ? 3 : 0;
    if (!text_starts(bytes.ptr + word, "ref "))
        return false;

    size_t start = skip_blanks(bytes, word + 4);

    start += text_starts(bytes.ptr + start, "path=") ? 5 : 0;

    bool quoted = bytes.ptr[start] == '"' || bytes.ptr[start] == '`';
    size_t end = scan_to(bytes, start + quoted, quoted ? "\"`{" : " >%{");
    size_t close = scan_to(bytes, end, "{}");

    *out = (struct written_link){{at, close + 2}, {start + quoted, end}};
    return text_starts(bytes.ptr + close, "}}");
}

/* Dollar signs also mark prices and shell variables, and a link between two of those is real. */
static bool reads_as_formula(struct str text)
{
    static const char *const prose[] = {"`", "\n\n", "\n\r\n", "\n|", "\n- ", ".md"};

    for (size_t i = 0; i < COUNT_OF(prose); i++) {
        if (str_find(text, str_of(prose[i])))
            return false;
    }
    return !str_count(text, ' ') || strcspn(text.ptr, "\\^={$") < text.len;
}

/* A single sign counts only within a line, and with no space just inside it. */
size_t formula_end(struct str bytes, size_t at)
{
    size_t signs = bytes.ptr[at + 1] == '$' ? 2 : 1;
    struct str ahead = str_slice(bytes, at + signs, at + LONGEST_LINK);
    const char *close = str_find(ahead, (struct str){bytes.ptr + at, signs});

    if (!close || close == ahead.ptr)
        return 0;

    struct str inside = {ahead.ptr, (size_t)(close - ahead.ptr)};
    bool tight = str_trim(inside).len == inside.len && !str_count(inside, '\n') &&
                 !isalnum((unsigned char)close[1]);

    return (signs == 2 || tight) && reads_as_formula(inside) ? at + inside.len + 2 * signs : 0;
}
