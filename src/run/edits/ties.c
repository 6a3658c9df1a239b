#include "run/edits/ties.h"

#include "corpus/page/blocks.h"
#include "corpus/text/split.h"
#include "corpus/text/stem.h"

#include <ctype.h>

enum {
    /* Past this, comparing each hunk with each other takes too long, and all are tied. */
    MOST_HUNKS = 5000,
    /* Shorter words, such as "the", tell nothing of where a text went. */
    TELLING_WORD_BYTES = 4,
    FEWEST_SHARED_WORDS = 2,
    /* One hunk carries on another's text when they share one in this many of their words. */
    SHARE_ON_ONE_PAGE = 4,
    SHARE_ACROSS_PAGES = 2,
};

struct ties {
    struct arena *arena;
    const struct change *change;
    const struct hunks *hunks;
    size_t *leaders;
};

/* The hunks of one file. */
struct file_hunks {
    size_t first;
    size_t end;
    struct blocks blocks[SIDE_COUNT];
};

struct indexes {
    VEC(size_t);
};

static size_t leader_of(const struct ties *ties, size_t hunk)
{
    while (ties->leaders[hunk] != hunk)
        hunk = ties->leaders[hunk] = ties->leaders[ties->leaders[hunk]];
    return hunk;
}

/* A date and a log's entry wait for other edits instead: see lone_edits.h. */
static bool takes_ties(const struct hunk *hunk)
{
    return hunk->kind != HUNK_DATE && hunk->kind != HUNK_LOG;
}

static void tie(const struct ties *ties, size_t one, size_t other)
{
    if (!takes_ties(&ties->hunks->items[one]) || !takes_ties(&ties->hunks->items[other]))
        return;
    one = leader_of(ties, one);
    other = leader_of(ties, other);
    ties->leaders[size_max(one, other)] = size_min(one, other);
}

static struct str text_between(const struct hunk *one, const struct hunk *next, enum side side)
{
    const char *start = one->sides[side].text.ptr + one->sides[side].text.len;

    return (struct str){start, (size_t)(next->sides[side].text.ptr - start)};
}

static bool ends_sentence(struct str text)
{
    static const char *const stops[] = {".", "!", "?", "。", "！", "？"};

    for (size_t i = 0; i < COUNT_OF(stops); i++)
        if (str_ends(str_trim(text), stops[i]))
            return true;
    return false;
}

/* Both lie in one sentence, or in one block that has no sentences, such as code. */
static bool share_statement(const struct hunk *one, const struct hunk *next, enum side side,
                            const struct blocks *blocks)
{
    int last = one->sides[side].line + one->sides[side].lines - 1;
    struct str gap = text_between(one, next, side), line;
    bool parted = ends_sentence(one->sides[side].text);

    while (!parted && str_next_line(&gap, &line))
        parted = ends_sentence(line) || str_find(line, str_of(". "));
    EACH (block, blocks)
        if (block->line <= last && next->sides[side].line <= block->last_line)
            return block->kind != BLOCK_PARAGRAPH || !parted;
    return false;
}

static bool stands_in_for(const struct hunk *removal, const struct hunk *addition)
{
    return str_trim(removal->sides[SIDE_AFTER].text).len == 0 &&
           str_trim(addition->sides[SIDE_BEFORE].text).len == 0;
}

static bool is_renumbered(const struct hunk *hunk)
{
    struct str before = str_trim(hunk->sides[SIDE_BEFORE].text);
    struct str after = str_trim(hunk->sides[SIDE_AFTER].text);

    return before.len && after.len && isdigit((unsigned char)*before.ptr) &&
           isdigit((unsigned char)*after.ptr) &&
           strtol(before.ptr, NULL, 10) != strtol(after.ptr, NULL, 10);
}

static bool changes_columns(const struct hunk *hunk)
{
    const struct extent *before = &hunk->sides[SIDE_BEFORE], *after = &hunk->sides[SIDE_AFTER];

    return before->lines == after->lines &&
           str_count(before->text, '|') != str_count(after->text, '|');
}

static bool continues(const struct file_hunks *file, const struct hunk *one,
                      const struct hunk *next)
{
    bool adjacent = str_trim(text_between(one, next, SIDE_BEFORE)).len == 0;

    for (enum side side = 0; side < SIDE_COUNT; side++)
        if (share_statement(one, next, side, &file->blocks[side]))
            return true;
    if (adjacent && (stands_in_for(one, next) || stands_in_for(next, one)))
        return true;
    return is_renumbered(next) || (changes_columns(next) && (adjacent || changes_columns(one)));
}

/* A line that opens or closes a container has its partner further on. */
static bool has_bracket_line(const struct hunk *hunk)
{
    static const char *const openers[] = {"<", ":::", "{%", "{{", "$$"};

    for (enum side side = 0; side < SIDE_COUNT; side++) {
        struct str rest = hunk->sides[side].text, line;

        while (str_next_line(&rest, &line))
            for (size_t i = 0; i < COUNT_OF(openers); i++)
                if (str_starts(str_trim(line), openers[i]))
                    return true;
    }
    return false;
}

static bool is_frontmatter(const struct hunk *hunk)
{
    return hunk->kind == HUNK_FRONTMATTER;
}

static void tie_alike(const struct ties *ties, const struct file_hunks *file,
                      bool (*is_alike)(const struct hunk *hunk))
{
    size_t last = SIZE_MAX;

    for (size_t i = file->first; i < file->end; i++) {
        if (!is_alike(&ties->hunks->items[i]))
            continue;
        if (last != SIZE_MAX)
            tie(ties, last, i);
        last = i;
    }
}

/* A footnote or a link's definition that comes or goes, and the text that uses its label. */
static void tie_definitions(const struct ties *ties, const struct file_hunks *file, size_t index,
                            enum side side)
{
    const struct hunk *hunks = ties->hunks->items;
    struct str rest = hunks[index].sides[side].text, line;

    while (str_next_line(&rest, &line)) {
        const char *end = str_starts(line, "[") ? str_find(line, str_of("]:")) : NULL;
        struct str label = {line.ptr, end ? (size_t)(end + 1 - line.ptr) : 0};

        for (size_t i = file->first; end && i < file->end; i++)
            if (str_find(hunks[i].sides[side].text, label))
                tie(ties, index, i);
    }
}

/* Nobody could tell apart two hunks that do the very same to one page. */
static void tie_twins(const struct ties *ties, const struct file_hunks *file)
{
    struct map first = {.arena = ties->arena};

    for (size_t i = file->first; i < file->end; i++) {
        struct hunk *hunk = &ties->hunks->items[i];
        void **twin = map_slot(&first, str_of(hunk_text(ties->arena, hunk)));

        if (*twin)
            tie(ties, (size_t)((struct hunk *)*twin - ties->hunks->items), i);
        *twin = hunk;
    }
}

static void tie_within_page(const struct ties *ties, struct file_hunks *file)
{
    const struct hunk *hunks = ties->hunks->items;

    for (enum side side = 0; side < SIDE_COUNT; side++) {
        file->blocks[side] = page_blocks(ties->arena, hunk_page(&hunks[file->first], side));
        for (size_t i = file->first; i < file->end; i++)
            tie_definitions(ties, file, i, side);
    }
    for (size_t i = file->first + 1; i < file->end; i++)
        if (continues(file, &hunks[i - 1], &hunks[i]))
            tie(ties, i - 1, i);
    tie_twins(ties, file);
    tie_alike(ties, file, has_bracket_line);
    tie_alike(ties, file, is_frontmatter);
}

static bool holds_target(const struct hunk *hunk, enum side side, const struct target *target)
{
    if (!text_equal(hunk->file->edit.path, target->path))
        return false;
    if (hunk->kind == HUNK_FILE)
        return true;
    EACH (heading, &hunk_page(hunk, side)->headings)
        if (hunk_covers(hunk, side, heading->line))
            return true;
    return false;
}

/* A link goes with the page or the heading that it leads to, when only one side has that. */
static void tie_links(const struct ties *ties, size_t index, enum side side)
{
    const struct snapshot *wikis[] = {ties->change->before, ties->change->after};
    const struct hunk *hunk = &ties->hunks->items[index];
    const struct node *node = snapshot_node(wikis[side], hunk->file->edit.path);

    for (size_t i = 0; node && i < node->page->links.count; i++) {
        const struct link *link = &node->page->links.items[i];

        if (!hunk_covers(hunk, side, link->line) || node->targets[i].state != TARGET_LIVE ||
            snapshot_resolve(ties->arena, wikis[!side], node->page, link).state == TARGET_LIVE)
            continue;
        for (size_t other = 0; other < ties->hunks->count; other++)
            if (holds_target(&ties->hunks->items[other], side, &node->targets[i]))
                tie(ties, index, other);
    }
}

static bool is_telling(const char *word)
{
    return strlen(word) >= TELLING_WORD_BYTES || !isalpha((unsigned char)*word);
}

/* The words that only this side of the hunk has. */
static struct strings own_words(struct arena *arena, const struct hunk *hunk, enum side side)
{
    struct strings here = text_stems(arena, hunk->sides[side].text), own = {0};
    struct strings there = text_stems(arena, hunk->sides[!side].text);
    struct map seen = {.arena = arena};

    EACH (word, &there)
        map_add(&seen, str_of(*word));
    EACH (word, &here)
        if (is_telling(*word) && map_add(&seen, str_of(*word)))
            PUSH(arena, &own, *word);
    return own;
}

static void post(struct map *postings, struct str key, size_t hunk)
{
    void **slot = map_slot(postings, key);

    if (!*slot)
        *slot = NEW(postings->arena, struct indexes);
    PUSH(postings->arena, (struct indexes *)*slot, hunk);
}

static struct indexes posted(const struct map *postings, struct str key)
{
    const struct indexes *found = map_get(postings, key);

    return found ? *found : (struct indexes){0};
}

/* Text that is taken out goes with the hunks that bring in much of its wording. */
static void tie_replacements(const struct ties *ties)
{
    const struct hunks *hunks = ties->hunks;
    size_t *gained = NEW_ARRAY(ties->arena, size_t, hunks->count);
    size_t *shared = NEW_ARRAY(ties->arena, size_t, hunks->count);
    struct map gainers = {.arena = ties->arena};

    for (size_t i = 0; i < hunks->count; i++) {
        struct strings words = own_words(ties->arena, &hunks->items[i], SIDE_AFTER);

        gained[i] = words.count;
        EACH (word, &words)
            post(&gainers, str_of(*word), i);
    }
    for (size_t i = 0; i < hunks->count; i++) {
        struct strings lost = own_words(ties->arena, &hunks->items[i], SIDE_BEFORE);

        EACH (word, &lost) {
            struct indexes others = posted(&gainers, str_of(*word));

            EACH (other, &others)
                shared[*other]++;
        }
        for (size_t other = 0; other < hunks->count; shared[other++] = 0) {
            size_t share = hunks->items[other].file == hunks->items[i].file ? SHARE_ON_ONE_PAGE
                                                                            : SHARE_ACROSS_PAGES;

            if (shared[other] >= FEWEST_SHARED_WORDS &&
                shared[other] * share >= size_min(lost.count, gained[other]))
                tie(ties, i, other);
        }
    }
}

/* A line may have too few words for that, and still be seen to move. */
static void tie_moved_lines(const struct ties *ties)
{
    struct map arrivals = {.arena = ties->arena};

    for (size_t i = 0; i < ties->hunks->count; i++) {
        const struct hunk *hunk = &ties->hunks->items[i];
        struct str rest = hunk->sides[SIDE_AFTER].text, line;

        while (hunk->kind == HUNK_BODY && str_next_line(&rest, &line))
            if (split_count(line) > 0 && !str_starts(str_trim(line), "```"))
                post(&arrivals, str_trim(line), i);
    }
    for (size_t i = 0; i < ties->hunks->count; i++) {
        struct str rest = ties->hunks->items[i].sides[SIDE_BEFORE].text, line;

        while (str_next_line(&rest, &line)) {
            struct indexes others = posted(&arrivals, str_trim(line));

            EACH (other, &others)
                tie(ties, i, *other);
        }
    }
}

const size_t *hunks_tie(struct arena *arena, const struct change *change, const struct hunks *hunks)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct ties ties = {scratch, change, hunks, NEW_ARRAY(arena, size_t, hunks->count)};

    if (hunks->count > MOST_HUNKS)
        return ties.leaders;
    for (size_t i = 0; i < hunks->count; i++)
        ties.leaders[i] = i;
    for (struct file_hunks file = {0}; file.first < hunks->count; file.first = file.end) {
        while (file.end < hunks->count &&
               hunks->items[file.end].file == hunks->items[file.first].file)
            file.end++;
        if (file.end - file.first > 1)
            tie_within_page(&ties, &file);
    }
    for (size_t i = 0; i < hunks->count; i++)
        for (enum side side = 0; side < SIDE_COUNT; side++)
            tie_links(&ties, i, side);
    tie_replacements(&ties);
    tie_moved_lines(&ties);
    for (size_t i = 0; i < hunks->count; i++)
        ties.leaders[i] = leader_of(&ties, i);
    return ties.leaders;
}
