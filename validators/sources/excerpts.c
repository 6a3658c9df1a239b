#include "validators/sources/excerpts.h"

#include "base/unicode.h"
#include "validators/secrets.h"
#include "validators/sources/lexemes.h"

enum {
    HUNK_BYTES = 1500,
    LINES_BYTES = 600,
    MESSAGE_BYTES = 500,
    MOST_OF_A_KIND = 3, /* hunks, messages or stretches of lines for one passage */
    MOST_PIECES_OF_A_TEXT = 1000,
    MOST_PIECES = 8000,
};

/* A hunk of a source's diff, or a stretch of its lines. */
struct source_piece {
    const struct evidence_item *source;
    bool is_hunk;
    int line;
    struct str text;
};

struct piece_numbers {
    VEC(size_t);
};

struct excerpt_index {
    struct arena *arena;
    VEC(struct source_piece);
    struct map by_topic; /* to struct piece_numbers */
};

/* Up to `limit` bytes, ending before the next hunk, or else with a line or a word. */
static struct str take_piece(struct str *rest, size_t limit, bool is_hunk)
{
    struct str piece = utf8_prefix(*rest, limit);
    const char *next_hunk = is_hunk ? str_find(piece, str_of("\n@@ ")) : NULL;

    if (next_hunk) {
        piece.len = (size_t)(next_hunk + 1 - piece.ptr);
    } else if (piece.len < rest->len) {
        char end = str_count(piece, '\n') ? '\n' : ' ';

        while (str_count(piece, end) && piece.ptr[piece.len - 1] != end)
            piece.len--;
    }
    *rest = str_slice(*rest, size_max(piece.len, 1), rest->len);
    return piece;
}

static struct str changed_lines(struct arena *arena, struct str hunk)
{
    struct buf changed = {.arena = arena};

    for (struct str line; str_next_line(&hunk, &line);)
        if (str_starts(line, "-") || str_starts(line, "+"))
            buf_format(&changed, "%.*s\n", STR_ARG(str_slice(line, 1, line.len)));
    return buf_str(&changed);
}

static void add_piece(struct excerpt_index *index, struct source_piece piece)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct map topics =
        topics_of(scratch, piece.is_hunk ? changed_lines(scratch, piece.text) : piece.text);
    size_t cursor = 0;

    for (const struct map_entry *topic; (topic = map_next(&topics, &cursor));) {
        struct piece_numbers *numbers = map_get(&index->by_topic, topic->key);

        if (!numbers) {
            numbers = NEW(index->arena, struct piece_numbers);
            map_put(&index->by_topic, str_of(str_copy(index->arena, topic->key)), numbers);
        }
        PUSH(index->arena, numbers, index->count);
    }
    PUSH(index->arena, index, piece);
}

static void add_pieces(struct excerpt_index *index, const struct evidence_item *source,
                       bool is_hunk)
{
    size_t end = size_min(index->count + MOST_PIECES_OF_A_TEXT, MOST_PIECES);
    struct str rest = is_hunk ? source->hunks : source->text;
    int line = 1;

    if (index->count == end || str_trim(rest).len == 0)
        return;
    /* Redacted before it is cut, as half a secret is not recognised. */
    rest = str_of(secrets_redact(index->arena, str_copy(index->arena, rest)));
    while (rest.len && index->count < end) {
        struct str text = take_piece(&rest, is_hunk ? HUNK_BYTES : LINES_BYTES, is_hunk);

        add_piece(index, (struct source_piece){source, is_hunk, line, text});
        line += (int)str_count(text, '\n');
    }
}

struct excerpt_index *excerpt_index_of(struct arena *arena, const struct evidence *evidence)
{
    struct excerpt_index *index = NEW(arena, struct excerpt_index);

    index->arena = index->by_topic.arena = arena;
    EACH (source, evidence)
        add_pieces(index, source, true);
    EACH (source, evidence)
        add_pieces(index, source, false);
    return index;
}

bool excerpts_have_figure(const struct excerpt_index *index, const char *figure)
{
    return map_has(&index->by_topic, str_of(figure));
}

struct match {
    double score; /* a rare word counts for more */
    bool counts;  /* as evidence for the page */
};

static struct match *match_pieces(struct arena *arena, const struct excerpt_index *index,
                                  const char *page, const char *passage, bool any_line)
{
    struct match *matches = NEW_ARRAY(arena, struct match, index->count);
    struct map topics = topics_of(arena, str_of(passage));
    size_t cursor = 0;

    for (size_t i = 0; i < index->count; i++)
        matches[i].counts = text_equal(index->items[i].source->page, page);
    for (const struct map_entry *topic; (topic = map_next(&topics, &cursor));) {
        const struct piece_numbers *numbers = map_get(&index->by_topic, topic->key);

        for (size_t i = 0; numbers && i < numbers->count; i++) {
            size_t number = numbers->items[i];

            matches[number].score += 1.0 / (double)numbers->count;
            matches[number].counts |=
                topic->key.len >= TOPIC_LETTERS && (any_line || index->items[number].is_hunk);
        }
    }
    return matches;
}

/* Takes the best piece of a kind out of the matches; NULL when none is left. */
static const struct source_piece *take_best(const struct excerpt_index *index,
                                            struct match *matches, bool is_hunk)
{
    struct match *best = NULL;

    for (size_t i = 0; i < index->count; i++)
        if (matches[i].counts && index->items[i].is_hunk == is_hunk &&
            (!best || matches[i].score > best->score))
            best = &matches[i];
    if (!best)
        return NULL;
    best->counts = false;
    return &index->items[best - matches];
}

/* False when the list has it already, as two pages may have one source. */
static bool add_once(struct arena *arena, struct excerpts *list, const char *source,
                     struct str text)
{
    const char *shown = str_copy(arena, text_printable(arena, text));

    EACH (excerpt, list)
        if (text_equal(excerpt->text, shown))
            return false;
    PUSH(arena, list, (struct excerpt){source, shown});
    return true;
}

static const char *name_of(struct arena *arena, const struct source_piece *piece)
{
    const char *origin = secrets_redact(arena, piece->source->origin);

    if (piece->is_hunk)
        return text_format(arena, "%s (diff)", origin);
    return strstr(origin, "://") ? origin : text_format(arena, "%s:%d", origin, piece->line);
}

static void add_messages(struct arena *arena, const struct evidence_item *source,
                         struct excerpts *messages)
{
    EACH (commit, &source->commits) {
        struct str message = str_trim(str_of(secrets_redact(arena, commit->text)));

        if (messages->count < MOST_OF_A_KIND)
            add_once(arena, messages, commit->source, utf8_prefix(message, MESSAGE_BYTES));
    }
}

struct excerpts excerpts_for(const struct excerpt_index *index, const char *page,
                             const char *passage, bool any_line)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct arena *arena = index->arena;
    struct match *matches = match_pieces(scratch, index, page, passage, any_line);
    struct excerpts found = {0}, messages = {0};
    const struct source_piece *piece;

    while (found.count < MOST_OF_A_KIND && (piece = take_best(index, matches, true)))
        if (add_once(arena, &found, name_of(arena, piece), piece->text))
            add_messages(arena, piece->source, &messages);
    EACH (message, &messages)
        PUSH(arena, &found, *message);

    size_t end = found.count + MOST_OF_A_KIND;

    while (found.count < end && (piece = take_best(index, matches, false)))
        add_once(arena, &found, name_of(arena, piece), piece->text);
    return found;
}
