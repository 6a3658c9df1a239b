#include "corpus/text/subject.h"

#include "base/path.h"
#include "corpus/text/name_match.h"
#include "corpus/text/statements.h"
#include "corpus/text/titles.h"

#include <ctype.h>

#define DIGITS "0123456789"

enum {
    COUNTER_DIGITS = 2, /* at most, in a number that may only count copies */
};

static const char copy_marks[] = "copy copies copied duplicate duplicated dup dupe old bak orig "
                                 "again draft drafts excerpt partial conflicted archive archived";
static const char empty_words[] = "a an the of and for to on in about how page note notes guide "
                                  "overview summary tips info details reference short quick";

/* With a number, these are what a page is called until someone names it. */
static const char stand_in_names[] = "note notes page doc file untitled";

/* These make a number a version or a time. */
static const char series_words[] =
    "v ver version rev revision r rc release edition q h w wk week day month year sprint phase "
    "jan feb mar apr may jun jul aug sep sept oct nov dec january february march april june july "
    "august september october november december";

/* True for one of the listed words, alone or with a small number, as in "dup2". */
static bool is_counted(struct arena *arena, const char *word, const char *list)
{
    size_t letters = strcspn(word, DIGITS);
    size_t digits = strspn(word + letters, DIGITS);

    return digits <= COUNTER_DIGITS + 1 && !word[letters + digits] &&
           word_among(digits ? str_copy(arena, (struct str){word, letters}) : word, list);
}

static bool is_stand_in(struct arena *arena, const struct strings *words)
{
    const char *name = words->count <= 2 ? strings_join(arena, words, "") : "";

    return is_counted(arena, name, stand_in_names);
}

struct strings subject_words(struct arena *arena, const char *name)
{
    struct strings words = name_words(arena, str_of(name));
    struct strings kept = {0};

    if (is_stand_in(arena, &words))
        return kept;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        size_t length = strlen(word);
        bool counts_copies = isdigit((unsigned char)*word) &&
                             ((i > 0 && word_among(words.items[i - 1], copy_marks)) ||
                              (length == 1 && text_ends(name, text_format(arena, " (%s)", word))));

        if (counts_copies || is_counted(arena, word, copy_marks) ||
            (word_among(word, empty_words) && (length > 1 || i + 1 < words.count)))
            continue;
        if (length > 7 && text_ends(word, "ing"))
            word = str_copy(arena, (struct str){word, length - strlen("ing")});
        else if (length > 3 && word[length - 1] == 's' && word[length - 2] != 's')
            word = str_copy(arena, (struct str){word, length - 1});
        PUSH(arena, &kept, word);
    }
    return kept;
}

static bool has_copy_mark(struct arena *arena, const struct strings *words)
{
    EACH (word, words)
        if (is_counted(arena, *word, copy_marks))
            return true;
    return false;
}

bool page_looks_copied(const struct page *page)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct strings words =
        name_words(scratch, str_of(text_format(scratch, "%s %s", page->path, page->title)));

    if (has_copy_mark(scratch, &words))
        return true;
    words = name_words(scratch, str_of(path_stem(scratch, page->path)));
    return is_stand_in(scratch, &words) && strpbrk(path_name(page->path), DIGITS);
}

bool name_marks_copy_of(const struct page *page, const struct page *other)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    const char *own = path_stem(scratch, page->path);
    const char *theirs = path_stem(scratch, other->path);
    struct strings words = name_words(scratch, str_of(own));

    return text_equal(path_folder(scratch, page->path), path_folder(scratch, other->path)) &&
           text_equal(subject_key(scratch, own), subject_key(scratch, theirs)) &&
           words.count > name_words(scratch, str_of(theirs)).count &&
           (has_copy_mark(scratch, &words) || text_ends(own, ")"));
}

void subject_add(struct map *set, const char *text)
{
    struct strings words = subject_words(set->arena, text ? text : "");

    EACH (word, &words)
        map_add(set, str_of(*word));
}

size_t count_absent(const struct strings *words, const struct map *set)
{
    size_t absent = 0;

    EACH (word, words)
        absent += !map_has(set, str_of(*word));
    return absent;
}

const char *subject_key(struct arena *arena, const char *name)
{
    struct strings words = subject_words(arena, name);

    return name_key(arena, strings_join(arena, &words, " "));
}

/* A file's name, with its numbers taken out. */
struct name {
    struct strings words;
    struct strings numbers;
    bool counter; /* its one number may only count copies, as in "boiler-2" */
};

static struct name name_of(struct arena *arena, const struct page *page)
{
    struct strings words = subject_words(arena, path_stem(arena, page->path));
    struct name name = {0};
    bool in_series = false;

    EACH (word, &words) {
        for (const char *at = *word; *at;) {
            size_t digits = strspn(at, DIGITS);
            const char *part =
                str_copy(arena, (struct str){at, digits ? digits : strcspn(at, DIGITS)});

            if (word_among(part, series_words) && strpbrk(path_name(page->path), DIGITS))
                in_series = true;
            else
                PUSH(arena, digits ? &name.numbers : &name.words, part);
            at += strlen(part);
        }
    }
    name.counter = !in_series && name.words.count && name.numbers.count == 1 &&
                   strlen(name.numbers.items[0]) <= COUNTER_DIGITS;
    return name;
}

static bool same_list(struct arena *arena, const struct strings *a, const struct strings *b)
{
    return text_equal(strings_join(arena, a, " "), strings_join(arena, b, " "));
}

/* Minutes of two meetings may be the same to the letter, and so may two versions. Nor does a note
 * give way to the diary's entry that it was taken from. */
static bool same_occasion(struct arena *arena, const struct page *page, const struct page *other)
{
    struct name own = name_of(arena, page);
    struct name theirs = name_of(arena, other);
    bool twins = !theirs.words.count || same_list(arena, &own.words, &theirs.words);

    if (same_list(arena, &own.numbers, &theirs.numbers))
        return true;
    if (!own.numbers.count)
        return !twins || theirs.counter || !own.words.count;
    return own.counter && !(twins && theirs.numbers.count);
}

static bool has_top_heading(const struct page *page)
{
    return page->headings.count && page->headings.items[0].level == 1;
}

static bool has_title(const struct page *page)
{
    return has_top_heading(page) || page_field(page, "title");
}

bool page_name_tells(const struct page *page)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct strings words = subject_words(scratch, page->title);
    struct map name = {.arena = scratch};

    subject_add(&name, path_stem(scratch, page->path));
    return name.count && (!has_title(page) || count_absent(&words, &name) < words.count);
}

/* "meeting-alice" and "meeting-bob", where the text names neither. */
static bool are_siblings(struct arena *arena, const struct page *page, const struct page *other,
                         bool names_are_titles)
{
    struct strings own = name_of(arena, page).words;
    struct strings theirs = name_of(arena, other).words;
    struct map ours = {.arena = arena};
    struct map known = {.arena = arena};

    EACH (word, &own)
        map_add(&ours, str_of(*word));

    size_t absent = count_absent(&theirs, &ours);

    if (absent == theirs.count || (!absent && !names_are_titles))
        return false;
    EACH (word, &theirs)
        map_add(&known, str_of(*word));
    subject_add(&known, other->bytes.ptr);
    return count_absent(&own, &known) > 0;
}

/* In a vault the file's name is the title, and Alice.md and Bob.md may hold the same text: the
 * template that both were made from. */
static bool names_agree(struct arena *arena, const struct profile *profile, const struct page *page,
                        const struct page *other)
{
    const char *own = subject_key(arena, path_stem(arena, page->path));

    if (!*own || text_equal(own, subject_key(arena, other->title)) ||
        text_equal(own, subject_key(arena, path_stem(arena, other->path))))
        return true;
    EACH (heading, &other->headings)
        if (text_equal(own, subject_key(arena, heading->text)))
            return true;
    if (are_siblings(arena, page, other, profile->links_by_name))
        return false;
    if (profile->links_by_name)
        return has_title(page) && (page_name_tells(page) || page_name_tells(other));
    return has_title(page) || has_title(other);
}

/* projects/apollo/budget.md and projects/gemini/budget.md each belong to their folder. The folders
 * at the top of a wiki only sort its pages, unless a name says nothing without one. */
static bool are_counterparts(struct arena *arena, const struct snapshot *snapshot,
                             const struct page *page, const struct page *other)
{
    const char *folder = path_folder(arena, page->path);
    const char *family = path_folder(arena, folder);
    const char *top = snapshot->entry ? path_folder(arena, snapshot->entry->path) : "";

    if (!text_equal(path_name(page->path), path_name(other->path)) ||
        word_among(name_key(arena, path_name(folder)), copy_marks))
        return false;
    return name_is_generic(arena, path_stem(arena, page->path)) ||
           (*family && !text_equal(family, top) &&
            text_equal(family, path_folder(arena, path_folder(arena, other->path))));
}

bool subject_within(const struct snapshot *snapshot, const struct page *page,
                    const struct page *other)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    return title_repeats(page, other) && same_occasion(scratch, page, other) &&
           names_agree(scratch, snapshot->profile, page, other) &&
           !are_counterparts(scratch, snapshot, page, other);
}
