#include "agenda/drift/suspects.h"

#include "agenda/drift/file_parts.h"
#include "agenda/drift/hindsight.h"
#include "agenda/drift/word_list.h"
#include "base/path.h"
#include "corpus/vendored.h"

#include <ctype.h>

enum {
    SHORT_NAME_BYTES = 4
};

struct inquest {
    struct arena *arena;
    const struct census *census;
    const struct page *page;
    const char *folder;
    struct blocks blocks;
    struct suspect_terms found;
    struct map places;   /* subject -> its index in `found`, from 1 */
    struct map recalled; /* the subjects that a passage says are gone */
    struct map defined;  /* the names that an example defines */
    struct str covered;  /* the last key that was a suspect: its words are not, again */
};

static struct fate fate_of(struct inquest *inquest, enum place place, struct str name)
{
    struct fate fate = census_fate(inquest->census, place, name);

    inquest->found.incomplete |= fate.forgotten;
    return fate;
}

static bool lives(const struct inquest *inquest, enum place place, struct str name)
{
    return census_fate(inquest->census, place, name).alive;
}

/* The name as kebab-case, snake_case, UPPER_SNAKE, camelCase and PascalCase. Libraries make flags
 * and keys of fields in these ways. */
static struct strings spellings_of(struct arena *arena, struct str name)
{
    struct buf forms[5] = {{arena}, {arena}, {arena}, {arena}, {arena}};
    struct strings all = {0};

    for (size_t i = 0; i < name.len; i++) {
        unsigned char byte = (unsigned char)name.ptr[i];
        unsigned char before = i ? (unsigned char)name.ptr[i - 1] : 0;
        bool opens_word = before == '_' || before == '-' || (isupper(byte) && islower(before));
        char lower = (char)tolower(byte);
        char upper = (char)toupper(byte);

        if (!isalnum(byte))
            continue;
        for (size_t form = 0; opens_word && forms[0].len && form < 3; form++)
            buf_char(&forms[2 - form], form == 2 ? '-' : '_');
        buf_char(&forms[0], lower);
        buf_char(&forms[1], lower);
        buf_char(&forms[2], upper);
        buf_char(&forms[3], (char)(opens_word && forms[3].len ? upper : lower));
        buf_char(&forms[4], (char)(opens_word || !forms[4].len ? upper : lower));
    }
    for (size_t form = 0; form < COUNT_OF(forms); form++)
        PUSH(arena, &all, buf_str(&forms[form]).ptr);
    return all;
}

static bool lives_respelled(const struct inquest *inquest, struct str name)
{
    struct strings spellings = spellings_of(inquest->arena, name);

    EACH (spelling, &spellings) {
        if (lives(inquest, PLACE_PRODUCT, str_of(*spelling)))
            return true;
    }
    return false;
}

static bool is_upper_snake(struct str name)
{
    for (size_t i = 0; i < name.len; i++) {
        if (islower((unsigned char)name.ptr[i]))
            return false;
    }
    return memchr(name.ptr, '_', name.len);
}

/* A library may go on reading a variable that the code has stopped reading, such as NO_COLOR. One
 * that starts with the name of a folder of the project is the project's own. */
static bool may_be_librarys_variable(const struct inquest *inquest, struct str name)
{
    for (size_t end = 1; end < name.len; end++) {
        if (name.ptr[end] != '_')
            continue;

        struct strings spellings = spellings_of(inquest->arena, str_slice(name, 0, end));

        EACH (spelling, &spellings)
            if (lives(inquest, PLACE_PATH, str_of(*spelling)))
                return false;
    }
    return lives(inquest, PLACE_MANIFEST, str_of(""));
}

/* A file that could not be read may hold the name, if it is in the name's language. */
static bool may_live_unread(const struct census *census, const struct loss *loss)
{
    EACH (file, &census->unread) {
        if (file_part_of(file->path) == PART_PRODUCT &&
            text_equal(path_extension(file->path), path_extension(loss->file)))
            return true;
    }
    return false;
}

static bool leaves_no_trace(const struct inquest *inquest, struct str name, const struct loss *loss)
{
    return !lives(inquest, PLACE_SUPPORT, name) && !lives(inquest, PLACE_FOREIGN, name) &&
           !may_live_unread(inquest->census, loss);
}

/* True for a single word, which many things may be called: "target", "HOME", "gpg2", "c-b". */
static bool is_common(struct str name)
{
    bool has_joint = memchr(name.ptr, '_', name.len) || memchr(name.ptr, '-', name.len);
    size_t capitals = 0, small = 0;

    for (size_t i = 0; i < name.len; i++) {
        capitals += i > 0 && isupper((unsigned char)name.ptr[i]);
        small += islower((unsigned char)name.ptr[i]) != 0;
    }
    return name.len <= SHORT_NAME_BYTES || (!has_joint && (capitals == 0 || small == 0));
}

/* `Client(name=`, where the code still has `Client`. */
static bool is_argument_of_own_call(const struct inquest *inquest, const struct term *term)
{
    size_t at = (size_t)(term->text.ptr - term->code.ptr);
    const char *open = str_last((struct str){term->code.ptr, at}, '(');
    const char *callee = open;

    if (!open || !str_starts(str_slice(term->code, at + term->text.len, term->code.len), "="))
        return false;
    while (callee > term->code.ptr && is_name_byte(callee[-1]))
        callee--;
    return lives(inquest, PLACE_PRODUCT, (struct str){callee, (size_t)(open - callee)});
}

/* True when the code may well answer to the name without spelling it out: a library derives it
 * from a field, or tests and examples go on using it. */
static bool may_still_work(const struct inquest *inquest, struct str name, enum name_role role)
{
    bool was_api = role == ROLE_DECLARED && !is_common(name);

    if (lives(inquest, PLACE_REDEFINED, name) || lives(inquest, PLACE_PATH, name))
        return true;
    if (was_api)
        return false;
    if (role < ROLE_MEMBER &&
        (lives(inquest, PLACE_SUPPORT, name) || lives(inquest, PLACE_FOREIGN, name)))
        return true;
    return lives(inquest, PLACE_EXERCISED, name) ||
           (role != ROLE_DECLARED && lives_respelled(inquest, name));
}

/* Whether the page can be taken to mean the thing that the code had under this name. */
static bool means_lost_name(const struct inquest *inquest, const struct term *term,
                            enum name_role role)
{
    bool is_unheard =
        !lives(inquest, PLACE_PROSE, term->text) && !lives(inquest, PLACE_SUPPORT, term->text);

    if (role == ROLE_IMPORTED)
        return !term->in_example;
    if (!is_common(term->text))
        return role >= ROLE_QUOTED || (role == ROLE_USED && !term->in_example && is_unheard);
    if (role == ROLE_MEMBER)
        return is_argument_of_own_call(inquest, term) || (is_unheard && !term->in_example);
    return role == ROLE_DECLARED && (is_unheard || (term->as_api && !term->in_example));
}

/* What an example makes of a name itself. */
static enum name_role role_in_example(const struct term *term)
{
    return term->in_example ? name_role(&(struct code_name){term->text, term->code}) : ROLE_USED;
}

/* Each judge leaves `loss` NULL for a term that is no suspect. */

/* Every release takes the last one's number out of the code. */
static bool is_version(struct str name)
{
    size_t start = str_starts(name, "v");

    return name.len > start && strspn(name.ptr + start, "0123456789.") >= name.len - start;
}

static struct suspect_term judge_name(struct inquest *inquest, const struct term *term)
{
    struct fate fate = fate_of(inquest, PLACE_PRODUCT, term->text);
    bool in_product = fate.loss;

    if (!in_product && !fate.alive)
        fate = fate_of(inquest, PLACE_SUPPORT, term->text);
    if (!fate.loss || is_version(term->text) ||
        (!in_product && (fate.role != ROLE_DECLARED || is_common(term->text))))
        return (struct suspect_term){0};

    enum name_role shown = role_in_example(term);

    if (shown == ROLE_DECLARED || shown == ROLE_LOCAL)
        map_add(&inquest->defined, term->text);

    bool is_readers_own = shown == ROLE_LOCAL || (shown == ROLE_DECLARED && !in_product);

    if (is_readers_own || !means_lost_name(inquest, term, fate.role) ||
        may_still_work(inquest, term->text, fate.role))
        return (struct suspect_term){0};

    bool traceless = fate.role >= ROLE_QUOTED && leaves_no_trace(inquest, term->text, fate.loss);
    bool is_variable = is_upper_snake(term->text) && fate.role >= ROLE_QUOTED &&
                       !may_be_librarys_variable(inquest, term->text);
    bool is_declared = fate.role == ROLE_DECLARED && (!is_common(term->text) || term->as_api);
    bool is_parameter = fate.role == ROLE_MEMBER && is_argument_of_own_call(inquest, term) &&
                        !may_live_unread(inquest->census, fate.loss);

    return (struct suspect_term){
        .loss = fate.loss,
        .certain = is_parameter || (in_product && traceless && (is_declared || is_variable)),
        .traceless = traceless,
    };
}

static struct suspect_term judge_flag(struct inquest *inquest, const struct term *term)
{
    struct str name = str_slice(term->text, 2, term->text.len);
    struct suspect_term suspect = {0};
    enum name_role role = ROLE_USED;

    if (lives(inquest, PLACE_PRODUCT, name))
        return suspect;

    struct strings spellings = spellings_of(inquest->arena, name);

    /* One word in another case is more often a type or a constant than the flag's field. */
    spellings.count = is_common(name) ? 1 : spellings.count;
    EACH (spelling, &spellings) {
        struct fate fate = fate_of(inquest, PLACE_PRODUCT, str_of(*spelling));

        if (fate.alive)
            return (struct suspect_term){0};
        if (fate.loss && (!suspect.loss || fate.role > role)) {
            suspect = (struct suspect_term){.name = *spelling, .loss = fate.loss};
            role = fate.role;
        }
    }

    bool may_be_negation = str_starts(name, "no-") && role != ROLE_DECLARED &&
                           lives_respelled(inquest, str_slice(name, 3, name.len));
    bool traceless = suspect.loss && leaves_no_trace(inquest, name, suspect.loss);

    if (role < (is_common(name) ? ROLE_MEMBER : ROLE_QUOTED) ||
        (!traceless && role != ROLE_DECLARED))
        return (struct suspect_term){0};

    /* Libraries derive a flag from a field, and not from a function or a type of a like name. */
    bool was_flag = role == ROLE_MEMBER || (role == ROLE_DECLARED && str_is(name, suspect.name));

    suspect.certain = was_flag && traceless && !may_be_negation && !lives_respelled(inquest, name);
    return suspect;
}

/* Many programs keep each command in a file of its name. witness.c checks that it was this
 * program's. */
static struct suspect_term judge_command(struct inquest *inquest, const struct term *term)
{
    const char *space = memchr(term->text.ptr, ' ', term->text.len);
    struct str verb = str_slice(term->text, (size_t)(space - term->text.ptr) + 1, term->text.len);
    struct fate fate = fate_of(inquest, PLACE_COMMAND, verb);

    return (struct suspect_term){.loss = fate.loss};
}

/* The whole path that ends in `tail`, which the lost file was at or under. */
static const char *whole_path(struct arena *arena, const struct loss *loss, const char *tail)
{
    const char *file = text_format(arena, "/%s/", loss->file);
    const char *at = strstr(file, text_format(arena, "/%s/", tail));

    return at ? str_copy(arena, (struct str){file + 1, (size_t)(at - file) + strlen(tail)}) : tail;
}

static struct suspect_term judge_path(struct inquest *inquest, const struct term *term)
{
    struct arena *arena = inquest->arena;
    const char *written = path_clean(arena, str_copy(arena, term->text));
    const char *beside = path_clean(arena, path_join(arena, inquest->folder, written));
    const char *tail = text_starts(written, "../") ? beside : written;
    struct fate fate = fate_of(inquest, PLACE_PATH, str_of(tail));

    if (!fate.loss)
        return (struct suspect_term){0};

    const char *path = whole_path(arena, fate.loss, tail);
    const char *name = path_name(path) + (*path_name(path) == '.');
    bool is_anchored = text_equal(path, tail) || text_equal(path, beside);
    bool has_folder = strchr(tail, '/');
    bool is_file = text_equal(path, fate.loss->file);
    /* Code that still names the file most likely makes it, or reads the user's own. */
    bool is_named = is_file && lives(inquest, PLACE_PRODUCT, str_of(name)) &&
                    !lives(inquest, PLACE_PATH, str_of(path_name(path)));
    bool was_product = file_part_of(fate.loss->file) == PART_PRODUCT;
    bool is_readers_copy = path_is_stencil((struct str){path, strlen(path) - strlen(tail)}) ||
                           (term->in_example && !was_product);

    if (!is_anchored && (is_readers_copy || (!has_folder && !is_file)))
        return (struct suspect_term){0};
    if (is_named && !(is_anchored && has_folder))
        return (struct suspect_term){0};
    return (struct suspect_term){
        .name = path,
        .kind = TERM_PATH,
        .loss = fate.loss,
        .certain = has_folder && !is_named && (was_product || !term->in_example) &&
                   (is_anchored || (is_file && was_product)),
        .traceless = !is_named && (has_folder || was_product),
    };
}

static struct suspect_term judge_key(struct inquest *inquest, const struct term *term)
{
    if (is_version(term->text))
        return (struct suspect_term){0};

    struct fate fate = fate_of(inquest, PLACE_PRODUCT, term->text);
    struct suspect_term file = {0};
    bool is_used = lives(inquest, PLACE_PATH, term->text) ||
                   lives(inquest, PLACE_CHAIN, term->text) ||
                   lives(inquest, PLACE_SUPPORT, term->text);

    if (!fate.alive && fate_of(inquest, PLACE_PATH, term->text).loss)
        file = judge_path(inquest, term);
    if (file.loss || !fate.loss || fate.role < ROLE_QUOTED || is_used)
        return file;

    const char *dot = str_last(term->text, '.');
    struct str last = str_slice(term->text, (size_t)(dot - term->text.ptr) + 1, term->text.len);
    bool traceless = leaves_no_trace(inquest, term->text, fate.loss);
    bool is_wholly_gone =
        fate_of(inquest, PLACE_PRODUCT, last).loss && !lives_respelled(inquest, last);

    return (struct suspect_term){
        .kind = TERM_KEY,
        .loss = fate.loss,
        .certain = is_wholly_gone && traceless,
        .traceless = traceless,
    };
}

static struct suspect_term judge(struct inquest *inquest, const struct term *term)
{
    switch (term->kind) {
    case TERM_NAME:
        return judge_name(inquest, term);
    case TERM_FLAG:
        return judge_flag(inquest, term);
    case TERM_KEY:
        return judge_key(inquest, term);
    case TERM_PATH:
        return judge_path(inquest, term);
    default:
        return judge_command(inquest, term);
    }
}

static void record(struct inquest *inquest, const struct term *term, struct suspect_term suspect)
{
    void **place = map_slot(&inquest->places, term->text);
    int line = term_line(inquest->page, &inquest->blocks, term);

    if (!*place) {
        suspect.subject = str_copy(inquest->arena, term->text);
        suspect.name = suspect.name ? suspect.name : suspect.subject;
        suspect.kind = suspect.kind == TERM_PATH ? TERM_PATH : term->kind;
        PUSH(inquest->arena, &inquest->found, suspect);
        *place = NEW(inquest->arena, size_t);
        *(size_t *)*place = inquest->found.count - 1;
    }

    struct suspect_term *known = &inquest->found.items[*(size_t *)*place];

    known->certain |= suspect.certain;
    known->in_example |= term->in_example;
    if (known->lines.count == 0 || known->lines.items[known->lines.count - 1] < line)
        PUSH(inquest->arena, &known->lines, line);
}

static void examine(void *context, const struct term *term)
{
    struct inquest *inquest = context;
    struct str covered = inquest->covered;

    if (term->text.ptr >= covered.ptr && term->text.ptr < covered.ptr + covered.len)
        return;

    struct suspect_term suspect = judge(inquest, term);

    if (!suspect.loss)
        return;
    if (term->kind == TERM_KEY)
        inquest->covered = term->text;
    if (term_is_history(&inquest->blocks, term))
        map_add(&inquest->recalled, term->text);
    else
        record(inquest, term, suspect);
}

/* A page that records a design, recalls a name or defines it in an example may not mean the code's
 * thing anywhere. */
static void doubt_reinterpreted(struct inquest *inquest)
{
    bool may_be_record = page_may_be_record(inquest->page);

    EACH (suspect, &inquest->found) {
        struct str subject = str_of(suspect->subject);

        if (may_be_record || map_has(&inquest->recalled, subject) ||
            map_has(&inquest->defined, subject))
            suspect->certain = suspect->traceless = false;
    }
}

static struct str commit_key(const struct suspect_term *suspect)
{
    return (struct str){(const char *)&suspect->loss->position, sizeof suspect->loss->position};
}

/* A commit that certainly left the page behind most likely took the page's other lost names with
 * the same feature. */
static void corroborate(struct arena *arena, struct suspect_terms *suspects)
{
    struct map commits = {.arena = arena};

    EACH (suspect, suspects) {
        if (suspect->certain)
            map_add(&commits, commit_key(suspect));
    }
    EACH (suspect, suspects)
        suspect->certain |= suspect->traceless && map_has(&commits, commit_key(suspect));
}

struct suspect_terms suspects_find(struct arena *arena, const struct census *census,
                                   const struct page *page, const char *folder)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct inquest inquest = {arena,
                              census,
                              page,
                              folder,
                              .places = {scratch},
                              .recalled = {scratch},
                              .defined = {scratch},
                              .covered = str_of("")};

    if (page_is_history(page) || path_is_foreign(path_join(scratch, folder, path_name(page->path))))
        return inquest.found;
    inquest.blocks = page_blocks(scratch, page);
    terms_visit(&inquest.blocks, examine, &inquest);
    doubt_reinterpreted(&inquest);
    corroborate(scratch, &inquest.found);
    return inquest.found;
}
