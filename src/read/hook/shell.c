#include "read/hook/shell.h"

#include "base/file.h"
#include "base/path.h"
#include "config/settings.h"

enum role {
    ROLE_NONE,
    ROLE_READER,   /* reads the files that it is given */
    ROLE_SEARCHER, /* the same after a pattern, and the working directory when given none */
    ROLE_PREFIX,   /* runs the words after it */
    ROLE_SHELL,    /* runs the argument of -c */
    ROLE_CD,
    ROLE_GROOM,
};

enum {
    MOST_NESTING = 4
};

static const char *const programs[] = {
    [ROLE_READER] = " cat head tail less more bat batcat nl sed awk tac cut glow mdcat ",
    [ROLE_SEARCHER] = " grep egrep fgrep ugrep rg ag ack ",
    [ROLE_PREFIX] = " env command exec time nice timeout sudo if while then do else ! { ",
    [ROLE_SHELL] = " sh bash zsh dash ",
    [ROLE_CD] = " cd pushd ",
    [ROLE_GROOM] = " groom ",
};

struct scan {
    struct arena *arena;
    const char *folder;
    struct touched *out;
    int depth;
    bool piped; /* the command at hand reads another's output */
};

static const char *scan_text(struct scan scan, const char *text);

static enum role role_of(struct arena *arena, const char *word)
{
    const char *name = text_format(arena, " %s ", path_name(word));

    for (enum role role = ROLE_READER; role < COUNT_OF(programs); role++) {
        if (strstr(programs[role], name))
            return role;
    }
    /* An assignment, or the argument of timeout. */
    return strchr(word, '=') || (*word >= '0' && *word <= '9') ? ROLE_PREFIX : ROLE_NONE;
}

static const char *absolute(const struct scan *scan, const char *word)
{
    if (text_starts(word, "~/"))
        word = home_path(scan->arena, NULL, word + 2);
    else if (text_starts(word, "$PWD/"))
        word += strlen("$PWD/");
    return path_join(scan->arena, scan->folder, word);
}

/* sed's -i, alone or among other letters. */
static bool edits_in_place(const char *word)
{
    return text_starts(word, "--in-place") ||
           (*word == '-' && word[1 + strspn(word + 1, "Enrs")] == 'i');
}

static void note_reads(const struct scan *scan, const struct strings *arguments, bool searches)
{
    bool pattern_due = searches;
    bool any = false;

    EACH (word, arguments) {
        if (!searches && edits_in_place(*word))
            return;
    }
    EACH (word, arguments) {
        const char *path = absolute(scan, *word);

        if (**word == '-' || !**word)
            continue;
        if (!pattern_due && (file_exists(path) || strpbrk(*word, "*?"))) {
            PUSH(scan->arena, &scan->out->paths, path);
            any = true;
        }
        pattern_due = false;
    }
    if (searches && !any && !scan->piped)
        PUSH(scan->arena, &scan->out->paths, scan->folder);
}

static void note_groom(const struct scan *scan, const struct strings *arguments)
{
    const char *folder = scan->folder;

    for (size_t i = 0; i + 1 < arguments->count; i++) {
        if (text_equal(arguments->items[i], "-C"))
            folder = absolute(scan, arguments->items[i + 1]);
    }
    if (strings_has(arguments, "search") || strings_has(arguments, "read") ||
        strings_has(arguments, "brief"))
        PUSH(scan->arena, &scan->out->groom, folder);
}

static void scan_command(struct scan *scan, struct strings words)
{
    enum role role = ROLE_PREFIX;

    for (; role == ROLE_PREFIX && words.count; words.count--)
        role = role_of(scan->arena, *words.items++);
    if (role == ROLE_READER || role == ROLE_SEARCHER)
        note_reads(scan, &words, role == ROLE_SEARCHER);
    else if (role == ROLE_GROOM)
        note_groom(scan, &words);
    else if (role == ROLE_CD && words.count)
        scan->folder = absolute(scan, words.items[0]);
    else if (role == ROLE_SHELL && words.count > 1 && text_ends(words.items[0], "c"))
        scan_text(*scan, words.items[1]);
}

/* Takes one word off the text, without its quotes. */
static const char *take_word(struct arena *arena, const char **text)
{
    struct buf word = {.arena = arena};
    const char *at = *text;
    char quote = 0;

    for (; *at && (quote || !strchr(" \t\n;&|()`<>", *at)); at++) {
        if (*at == '\\' && quote != '\'' && at[1])
            buf_char(&word, *++at);
        else if (quote ? *at == quote : *at == '\'' || *at == '"')
            quote = (char)(quote ? 0 : *at);
        else
            buf_char(&word, *at);
    }
    *text = at;
    return buf_str(&word).ptr;
}

/* The end of the document that starts at `text`. It is input to write, not commands. */
static const char *skip_document(const char *text, const char *last_line)
{
    struct str rest = str_of(text);

    for (struct str line; str_next_line(&rest, &line) && !str_is(str_trim(line), last_line);)
        continue;
    return rest.len ? rest.ptr : "";
}

/* Scans to the end of the text or of a subshell, and returns what is left. */
static const char *scan_text(struct scan scan, const char *text)
{
    struct strings words = {0};
    const char *document = NULL;

    if (++scan.depth > MOST_NESTING)
        return "";
    while (*text && *text != ')') {
        if (text_starts(text, "<<")) {
            bool one_word = text[2] == '<';

            text += strspn(text, "<- ");
            document = take_word(scan.arena, &text);
            document = one_word ? NULL : document;
        } else if (strchr(" \t<", *text)) {
            text++;
        } else if (*text == '#') {
            text += strcspn(text, "\n");
        } else if (*text == '>') {
            text += strspn(text, ">&| ");
            take_word(scan.arena, &text);
        } else if (*text == '(') {
            text = scan_text(scan, text + 1);
        } else if (strchr("\n;&|`", *text)) {
            scan_command(&scan, words);
            words = (struct strings){0};
            scan.piped = *text == '|' && text[1] != '|';
            text += text_starts(text, "||") ? 2 : 1;
            if (document && text[-1] == '\n') {
                text = skip_document(text, document);
                document = NULL;
            }
        } else {
            PUSH(scan.arena, &words, take_word(scan.arena, &text));
        }
    }
    scan_command(&scan, words);
    return text + (*text == ')');
}

void shell_scan(struct arena *arena, const char *command, const char *folder, struct touched *out)
{
    while (*command)
        command = scan_text((struct scan){arena, folder, out}, command);
}

void shell_scan_words(struct arena *arena, const struct strings *words, const char *folder,
                      struct touched *out)
{
    scan_command(&(struct scan){arena, folder, out}, *words);
}
