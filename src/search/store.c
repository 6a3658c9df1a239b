#include "search/store.h"

#include "search/listing.h"

#include <math.h>
#include <utf8proc.h>

/* Raise this when the tables, the tokenizer or an entry's terms change. */
#define STORE_FORMAT "6"

enum {
    LENGTH_CLASSES = 256,
    CLASSES_PER_E = 16,
};

/* The terms are not stored twice: to delete a page's, its text is analysed again. */
static const char SCHEMA[] =
    "CREATE TABLE totals(digest, pages, words, sections, languages);"
    "INSERT INTO totals VALUES (0, 0, 0, 0, 0);"
    "CREATE TABLE pages(id INTEGER PRIMARY KEY, stamp, hash, words, section_count, language, path, title,"
    "  summary, updated, confidence, tags, headings, title_words, sections);"
    "CREATE TABLE texts(id INTEGER PRIMARY KEY, hash, text);"
    "CREATE VIRTUAL TABLE terms USING fts5(path, title, summary, fields, unseen, body,"
    "  content = '', columnsize = 0, tokenize = 'porter groom');";

/* Another release may parse or fold a page differently, so it starts a new index. */
static int format_version(void)
{
    uint64_t ours = str_hash(str_of(STORE_FORMAT " " GROOM_VERSION));

    return (int)((ours ^ str_hash(str_of(utf8proc_version()))) % INT32_MAX) | 1;
}

static int tokenizer_create(void *context, const char **arguments, int count, Fts5Tokenizer **out)
{
    (void)arguments;
    (void)count;
    *out = context;
    return SQLITE_OK;
}

static void tokenizer_delete(Fts5Tokenizer *tokenizer)
{
    (void)tokenizer;
}

/* Porter's stems of "deploy" and "deployment" differ, so the second goes in as the first. */
static int length_to_stem(struct str term)
{
    size_t end = term.len - (term.ptr[term.len - 1] == 's');
    bool suffixed = end > strlen("yment") && term.ptr[end - 1] == 't' &&
                    str_ends((struct str){term.ptr, end}, "yment");

    return (int)(suffixed ? end - strlen("ment") : term.len);
}

/* Hands FTS5 the terms that words_scan() found earlier, on any thread. */
static int tokenizer_split(Fts5Tokenizer *tokenizer, void *context, int purpose, const char *terms,
                           int length, int (*take)(void *, int, const char *, int, int, int))
{
    int code = SQLITE_OK;

    (void)tokenizer;
    (void)purpose;
    for (int start = 0, end = 0; start < length && code == SQLITE_OK; start = ++end) {
        int flags = start > 0 && terms[start - 1] == '\t' ? FTS5_TOKEN_COLOCATED : 0;

        while (end < length && (unsigned char)terms[end] > ' ')
            end++;
        if (end > start)
            code = take(context, flags, terms + start,
                        length_to_stem((struct str){terms + start, (size_t)(end - start)}), start,
                        end);
    }
    return code;
}

struct gathering {
    struct arena *arena;
    struct postings postings;
};

static int gather_page(const Fts5ExtensionApi *api, Fts5Context *row, void *context)
{
    struct gathering *gathering = context;
    struct postings *postings = &gathering->postings;
    struct posting posting = {.id = api->xRowid(row), .first = (uint32_t)postings->positions.count};
    Fts5PhraseIter places;
    int column = -1;
    int position = 0;
    int code = api->xPhraseFirst(row, 0, &places, &column, &position);

    for (; code == SQLITE_OK && column >= 0; api->xPhraseNext(row, &places, &column, &position)) {
        if (column >= COLUMN_COUNT)
            return SQLITE_CORRUPT;
        posting.counts[column]++;
        if (column == COLUMN_BODY)
            PUSH(gathering->arena, &postings->positions, (uint32_t)position);
    }
    PUSH(gathering->arena, postings, posting);
    return code;
}

/* The auxiliary function behind ranking. It is called for one row and visits all, which spares
 * each of the others a round through SQL. */
static void gather(const Fts5ExtensionApi *api, Fts5Context *row, sqlite3_context *result,
                   int count, sqlite3_value **arguments)
{
    struct gathering *gathering = count ? sqlite3_value_pointer(arguments[0], "gathering") : NULL;
    int code = gathering ? api->xQueryPhrase(row, 0, gathering, gather_page) : SQLITE_MISUSE;

    if (code != SQLITE_OK)
        sqlite3_result_error_code(result, code);
}

void store_open(struct database *store, const char *path)
{
    static fts5_tokenizer tokenizer = {tokenizer_create, tokenizer_delete, tokenizer_split};
    fts5_api *api = NULL;

    database_open(store, path);

    sqlite3_stmt *statement = database_statement(store, "SELECT fts5(?)");

    sqlite3_bind_pointer(statement, 1, (void *)&api, "fts5_api_ptr", NULL);
    if (!database_step(store, statement) || !api)
        return;
    sqlite3_reset(statement);
    database_check(store, api->xCreateTokenizer(api, "groom", &tokenizer, &tokenizer, NULL));
    database_check(store, api->xCreateFunction(api, "gather", NULL, gather, NULL));
}

static int64_t single_number(struct database *store, const char *sql)
{
    sqlite3_stmt *statement = database_statement(store, sql);
    int64_t number = database_step(store, statement) ? sqlite3_column_int64(statement, 0) : 0;

    sqlite3_reset(statement);
    return number;
}

static bool has_tables(struct database *store)
{
    int64_t version = single_number(store, "PRAGMA user_version");

    if (version != 0 && version != format_version())
        return database_check(store, SQLITE_CORRUPT);
    return version != 0;
}

/* Steps to a row that must be there. */
static bool step_to_row(struct database *store, sqlite3_stmt *statement)
{
    return database_step(store, statement) || database_check(store, SQLITE_CORRUPT);
}

struct store_totals store_totals(struct database *store)
{
    if (!has_tables(store))
        return (struct store_totals){0};

    sqlite3_stmt *row = database_statement(store, "SELECT * FROM totals");

    if (!step_to_row(store, row))
        return (struct store_totals){0};
    return (struct store_totals){
        .digest = (uint64_t)sqlite3_column_int64(row, 0),
        .pages = sqlite3_column_double(row, 1),
        .words = sqlite3_column_double(row, 2),
        .sections = sqlite3_column_double(row, 3),
        .languages = (unsigned)sqlite3_column_int64(row, 4),
    };
}

void store_begin_changes(struct database *store)
{
    char pragma[64];

    if (has_tables(store))
        return;
    snprintf(pragma, sizeof pragma, "PRAGMA user_version = %d", format_version());
    database_run(store, SCHEMA);
    database_run(store, pragma);
}

void store_end_changes(struct database *store)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct stored_pages pages = store_pages(scratch, store);
    uint64_t digest = 0;

    EACH (page, &pages)
        digest += stamp_digest(page->path, page->stamp);

    sqlite3_stmt *statement = database_statement(
        store,
        "UPDATE totals SET (digest, pages, words, sections, languages) ="
        "  (SELECT ?, count(*), total(words), total(section_count), total(DISTINCT language) FROM pages)");

    sqlite3_bind_int64(statement, 1, (int64_t)digest);
    database_step(store, statement);
}

static void write_terms(struct database *store, const char *command, int64_t id,
                        const struct analysis *analysis)
{
    sqlite3_stmt *statement = database_statement(
        store, "INSERT INTO terms(terms, rowid, path, title, summary, fields, unseen, body)"
               "  VALUES (?, ?, ?, ?, ?, ?, ?, ?)");

    sqlite3_bind_text(statement, 1, command, -1, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 2, id);
    for (int i = 0; i < COLUMN_COUNT; i++)
        sqlite3_bind_text(statement, 3 + i, analysis->terms[i].ptr, (int)analysis->terms[i].len,
                          SQLITE_STATIC);
    database_step(store, statement);
}

static void write_entry(struct database *store, int64_t id, const struct entry *entry,
                        uint64_t stamp)
{
    const int64_t hash = (int64_t)str_hash(entry->text);
    const int64_t numbers[] = {id,
                               (int64_t)stamp,
                               hash,
                               entry_length(entry),
                               (int64_t)(entry->sections.count - entry_opening(entry)),
                               entry->language};
    const char *texts[] = {entry->path,       entry->title, entry->summary, entry->updated,
                           entry->confidence, entry->tags,  entry->headings};
    sqlite3_stmt *row = database_statement(
        store, "INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    int at = 0;

    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sqlite3_bind_int64(row, ++at, numbers[i]);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        sqlite3_bind_text(row, ++at, texts[i], -1, SQLITE_STATIC);
    sqlite3_bind_int64(row, ++at, entry->title_words);
    sqlite3_bind_blob64(row, ++at, entry->sections.items,
                        entry->sections.count * sizeof(struct section), SQLITE_STATIC);
    database_step(store, row);

    row = database_statement(store, "INSERT INTO texts VALUES (?, ?, ?)");
    sqlite3_bind_int64(row, 1, id);
    sqlite3_bind_int64(row, 2, hash);
    sqlite3_bind_blob64(row, 3, entry->text.ptr, entry->text.len, SQLITE_STATIC);
    database_step(store, row);
}

void store_add(struct database *store, const struct analysis *analysis, uint64_t stamp)
{
    int64_t serial = single_number(store, "SELECT max(id) FROM pages") / LENGTH_CLASSES + 1;
    double class = round(log1p(entry_length(&analysis->entry)) * CLASSES_PER_E);
    int64_t id = serial * LENGTH_CLASSES + (int64_t)fmin(class, LENGTH_CLASSES - 1);

    write_entry(store, id, &analysis->entry, stamp);
    write_terms(store, NULL, id, analysis);
}

double store_rough_length(int64_t id)
{
    return expm1((double)(id % LENGTH_CLASSES) / CLASSES_PER_E);
}

static sqlite3_stmt *statement_for(struct database *store, const char *sql, int64_t id)
{
    sqlite3_stmt *statement = database_statement(store, sql);

    sqlite3_bind_int64(statement, 1, id);
    return statement;
}

void store_remove(struct database *store, int64_t id)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct entry entry;

    if (!store_entry(scratch, store, id, &entry) || !store_text(scratch, store, &entry))
        return;

    struct analysis analysis = entry_analyse(scratch, entry.path, entry.text);

    write_terms(store, "delete", id, &analysis);
    database_step(store, statement_for(store, "DELETE FROM pages WHERE id = ?", id));
    database_step(store, statement_for(store, "DELETE FROM texts WHERE id = ?", id));
}

void store_restamp(struct database *store, int64_t id, uint64_t stamp)
{
    sqlite3_stmt *statement = statement_for(store, "UPDATE pages SET stamp = ?2 WHERE id = ?1", id);

    sqlite3_bind_int64(statement, 2, (int64_t)stamp);
    database_step(store, statement);
}

struct stored_pages store_pages(struct arena *arena, struct database *store)
{
    sqlite3_stmt *row = database_statement(store, "SELECT id, path, stamp, hash FROM pages");
    struct stored_pages pages = {0};

    while (database_step(store, row)) {
        struct stored_page page = {
            .id = sqlite3_column_int64(row, 0),
            .path = database_column(arena, row, 1).ptr,
            .stamp = (uint64_t)sqlite3_column_int64(row, 2),
            .hash = (uint64_t)sqlite3_column_int64(row, 3),
        };

        if (database_check(store, page.path ? SQLITE_OK : SQLITE_CORRUPT))
            PUSH(arena, &pages, page);
    }
    return pages;
}

static bool sections_add_up(const struct sections *sections)
{
    uint32_t words = 0;

    EACH (section, sections) {
        if (section->first_word != words || section->body_word < words ||
            section->end_word < section->body_word)
            return false;
        words = section->end_word;
    }
    return sections->count > 0;
}

bool store_entry(struct arena *arena, struct database *store, int64_t id, struct entry *out)
{
    sqlite3_stmt *row = statement_for(
        store,
        "SELECT path, title, summary, updated, confidence, tags, headings, title_words, sections"
        "  FROM pages WHERE id = ?",
        id);
    const char **texts[] = {&out->path,       &out->title, &out->summary, &out->updated,
                            &out->confidence, &out->tags,  &out->headings};
    int at = 0;

    *out = (struct entry){.id = id};
    if (!step_to_row(store, row))
        return false;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = database_column(arena, row, at++).ptr;
    out->title_words = (uint32_t)sqlite3_column_int64(row, at++);

    const void *sections = sqlite3_column_blob(row, at);

    out->sections.count = (size_t)sqlite3_column_bytes(row, at) / sizeof(struct section);
    out->sections.items = NEW_ARRAY(arena, struct section, out->sections.count);
    if (sections)
        memcpy(out->sections.items, sections, out->sections.count * sizeof(struct section));
    return (out->path && out->title && sections_add_up(&out->sections)) ||
           database_check(store, SQLITE_CORRUPT);
}

bool store_text(struct arena *arena, struct database *store, struct entry *entry)
{
    sqlite3_stmt *row =
        statement_for(store, "SELECT hash, text FROM texts WHERE id = ?", entry->id);

    if (!step_to_row(store, row))
        return false;
    entry->text = database_column(arena, row, 1);
    return (entry->text.ptr && str_hash(entry->text) == (uint64_t)sqlite3_column_int64(row, 0)) ||
           database_check(store, SQLITE_CORRUPT);
}

static struct postings matching(struct arena *arena, struct database *store, const char *expression)
{
    sqlite3_stmt *statement =
        database_statement(store, "SELECT gather(terms, ?) FROM terms WHERE terms MATCH ? LIMIT 1");
    struct gathering gathering = {.arena = arena};

    sqlite3_bind_pointer(statement, 1, &gathering, "gathering", NULL);
    sqlite3_bind_text(statement, 2, expression, -1, SQLITE_STATIC);
    database_step(store, statement);
    sqlite3_reset(statement);
    return gathering.postings;
}

struct postings store_postings(struct arena *arena, struct database *store, const char *phrase)
{
    return matching(arena, store, text_format(arena, "\"%s\"", phrase));
}

struct postings store_postings_starting(struct arena *arena, struct database *store,
                                        const char *word)
{
    return matching(arena, store, text_format(arena, "\"%s\"*", word));
}
