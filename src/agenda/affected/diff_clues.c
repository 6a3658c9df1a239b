#include "agenda/affected/diff_clues.h"

#include "base/path.h"
#include "git/diff.h"
#include "search/words.h"

#include <ctype.h>
#include <math.h>

#define REWRITTEN_WEIGHT 0.3 /* a term on both sides of the changed lines */
#define ENCLOSING_WEIGHT 0.5
#define PATH_WEIGHT 0.5
#define BACKGROUND_WEIGHT 0.1
#define PART_WEIGHT 0.5
#define FULL_FILE 20.0 /* a file's terms are scaled down once they weigh more than this */

enum {
    MAX_CLUES = 160,
    MAX_DEPTH = 32,
    MAX_NAME_BYTES = 60,
    MAX_FILE_BYTES = 1 << 20, /* a larger file is data, or was generated */
    MAX_TOTAL_BYTES = 8 << 20,
};

enum diff_place {
    PLACE_SAME = DIFF_SAME,
    PLACE_REMOVED = DIFF_REMOVED,
    PLACE_ADDED = DIFF_ADDED,
    PLACE_ENCLOSING,
    PLACE_PATH,
    PLACE_COUNT,
};

struct clue_usage {
    struct clue clue;
    bool part; /* only ever a part of a longer name */
    size_t counts[PLACE_COUNT];
};

struct clue_counts {
    struct arena *arena;
    struct map by_term;
    VEC(struct clue_usage *);
    struct str text; /* that is being scanned */
    enum diff_place place;
};

static bool is_name_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '-';
}

static struct str name_around(struct str text, size_t start, size_t end)
{
    while (start > 0 && end - start < MAX_NAME_BYTES && is_name_byte(text.ptr[start - 1]))
        start--;
    while (end < text.len && end - start < MAX_NAME_BYTES && is_name_byte(text.ptr[end]))
        end++;
    return str_slice(text, start, end);
}

static void count_word(const struct word *word, void *context)
{
    struct clue_counts *tally = context;
    struct clue_usage *usage = map_get(&tally->by_term, word->text);

    if (!usage && (tally->place == PLACE_SAME || word->text.len < 2))
        return;
    if (!usage) {
        usage = NEW(tally->arena, struct clue_usage);
        usage->clue.term = str_copy(tally->arena, word->text);
        usage->clue.name = str_copy(tally->arena, name_around(tally->text, word->start, word->end));
        usage->part = true;
        map_put(&tally->by_term, str_of(usage->clue.term), usage);
        PUSH(tally->arena, tally, usage);
    }
    if (tally->place != PLACE_SAME && word->kind != WORD_PART && word->kind != WORD_NAME)
        usage->part = false;
    usage->counts[tally->place]++;
}

static void count_text(struct clue_counts *tally, struct str text, enum diff_place place)
{
    tally->text = text;
    tally->place = place;
    words_scan(text, count_word, tally);
}

/* The unchanged lines above the current one that are indented less than all between. */
struct outline {
    struct {
        struct str line; /* empty once it is counted */
        size_t indent;
    } levels[MAX_DEPTH];
    size_t depth;
};

static void follow_line(struct clue_counts *tally, struct outline *outline, struct str line,
                        bool changed)
{
    struct str trimmed = str_trim(line);
    size_t indent = (size_t)(trimmed.ptr - line.ptr);

    /* A brace or a bracket on a line of its own neither opens nor closes anything new. */
    if (trimmed.len == 0 || strchr("{}()[]", trimmed.ptr[0]))
        return;
    while (outline->depth > 0 && outline->levels[outline->depth - 1].indent >= indent)
        outline->depth--;
    for (size_t i = 0; changed && i < outline->depth; i++) {
        count_text(tally, outline->levels[i].line, PLACE_ENCLOSING);
        outline->levels[i].line.len = 0;
    }
    if (!changed && outline->depth < MAX_DEPTH) {
        outline->levels[outline->depth].line = line;
        outline->levels[outline->depth++].indent = indent;
    }
}

static void count_file(struct clue_counts *tally, const struct changed_file *file)
{
    struct diff_parts parts = diff_lines(tally->arena, file->before, file->after);
    struct outline outline = {0};
    size_t stem = strlen(file->path) - strlen(path_extension(file->path));

    count_text(tally, (struct str){file->path, stem}, PLACE_PATH);
    EACH (part, &parts) {
        if (part->side != DIFF_SAME)
            count_text(tally, part->text, (enum diff_place)part->side);
        for (struct str rest = part->text, line; str_next_line(&rest, &line);)
            follow_line(tally, &outline, line, part->side != DIFF_SAME);
    }
    EACH (part, &parts) {
        if (part->side == DIFF_SAME)
            count_text(tally, part->text, PLACE_SAME);
    }
}

static double weigh(const struct clue_usage *usage)
{
    double removed = (double)usage->counts[PLACE_REMOVED];
    double added = (double)usage->counts[PLACE_ADDED];
    double changed = fabs(added - removed) + REWRITTEN_WEIGHT * fmin(added, removed) +
                     ENCLOSING_WEIGHT * (double)usage->counts[PLACE_ENCLOSING];
    double elsewhere = BACKGROUND_WEIGHT * (double)usage->counts[PLACE_SAME];
    double own = changed > 0 ? log1p(changed) * changed / (changed + elsewhere) : 0;

    return (own + (usage->counts[PLACE_PATH] ? PATH_WEIGHT : 0)) * (usage->part ? PART_WEIGHT : 1);
}

/* Adds one file's terms to `all`, which maps each to its struct clue. */
static void add_file(struct map *all, const struct changed_file *file)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct clue_counts tally = {scratch, {.arena = scratch}};
    double total = 0;

    count_file(&tally, file);
    EACH (usage, &tally)
        total += weigh(*usage);
    EACH (each, &tally) {
        const struct clue_usage *usage = *each;
        struct clue *clue = map_get(all, str_of(usage->clue.term));

        if (!clue) {
            clue = NEW(all->arena, struct clue);
            clue->term = text_copy(all->arena, usage->clue.term);
            clue->name = text_copy(all->arena, usage->clue.name);
            clue->removed = true;
            map_put(all, str_of(clue->term), clue);
        }
        clue->weight += weigh(usage) * sqrt(FULL_FILE / fmax(total, FULL_FILE));
        clue->rewritten |= usage->counts[PLACE_REMOVED] == 1 && usage->counts[PLACE_ADDED] == 1 &&
                           total < FULL_FILE;
        clue->removed &= usage->counts[PLACE_REMOVED] > 0 && usage->counts[PLACE_ADDED] == 0 &&
                         usage->counts[PLACE_SAME] == 0;
    }
}

static int by_weight(const void *left, const void *right)
{
    const struct clue *a = left;
    const struct clue *b = right;

    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return strcmp(a->term, b->term);
}

struct clues diff_clues(struct arena *arena, const struct changeset *code)
{
    struct map all = {.arena = arena};
    struct clues clues = {0};
    size_t cursor = 0;
    size_t total = 0;

    EACH (file, code) {
        size_t bytes = size_max(file->before.len, file->after.len);

        if (bytes > MAX_FILE_BYTES || total + bytes > MAX_TOTAL_BYTES)
            continue;
        total += bytes;
        add_file(&all, file);
    }
    for (const struct map_entry *entry; (entry = map_next(&all, &cursor));)
        PUSH(arena, &clues, *(const struct clue *)entry->value);
    SORT(&clues, by_weight);
    clues.count = size_min(clues.count, MAX_CLUES);
    return clues;
}
