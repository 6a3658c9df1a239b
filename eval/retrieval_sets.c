#include "eval/retrieval_sets.h"

#include "base/json.h"
#include "base/path.h"
#include "base/unicode.h"
#include "eval/experiment.h"

#define LARGEST_FILE ((size_t)2 << 30)
#define QRELS_SHAPE "write a query's id, a page's id and a whole number, parted by tabs"

static bool load_pages(struct arena *arena, const char *pages, const char *queries,
                       struct retrieval_set *set, struct error *err)
{
    struct wiki *wiki = NEW(arena, struct wiki);
    const struct snapshot *snapshot;
    struct str text;

    if (!file_read(arena, queries, LARGEST_FILE, &text, err) ||
        !known_queries_parse(arena, queries, text, &set->queries, err) ||
        !wiki_at(arena, pages, wiki, err) || !snapshot_from_disk(arena, wiki, &snapshot, err))
        return false;
    set->cache_dir = wiki->cache_dir;
    EACH (node, &snapshot->nodes)
        PUSH(arena, &set->documents, (struct document){node->page->path, node->page->bytes});
    return true;
}

static bool load_plain(struct arena *arena, const char *folder, struct retrieval_set *set,
                       struct error *err)
{
    return load_pages(arena, path_join(arena, folder, "pages"),
                      path_join(arena, folder, "queries.json"), set, err);
}

static bool load_wiki(struct arena *arena, const char *folder, struct retrieval_set *set,
                      struct error *err)
{
    return load_pages(arena, folder, path_join(arena, folder, QUERIES_FILE), set, err);
}

/* One line of corpus.jsonl or queries.jsonl. */
struct record {
    const char *id;
    const char *title;
    const char *text;
};

struct records {
    VEC(struct record);
};

static bool read_record(struct arena *arena, const char *place, struct str line, struct record *out,
                        struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    json_t *object;

    if (!json_parse(scratch, place, line, &object, err))
        return false;

    const json_t *id = json_object_get(object, "_id");

    *out = (struct record){
        .id = json_is_integer(id) ? text_format(arena, "%lld", (long long)json_integer_value(id))
                                  : text_copy(arena, json_string_value(id)),
        .title = text_copy(arena, json_get_text(object, "title")),
        .text = text_copy(arena, json_get_text(object, "text")),
    };
    return (out->id && out->text) || FAIL_HINT(err, "give each line an \"_id\" and a \"text\"",
                                               "%s: this is not a BEIR record", place);
}

static bool read_records(struct arena *arena, const char *path, struct records *out,
                         struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();
    struct map ids = {.arena = scratch};
    struct str rest;
    struct str line;

    if (!file_read(scratch, path, LARGEST_FILE, &rest, err))
        return false;
    rest = str_skip_bom(rest);
    for (size_t number = 1; str_next_line(&rest, &line); number++) {
        const char *place = text_format(scratch, "%s:%zu", path, number);
        struct record record;

        if (str_trim(line).len == 0)
            continue;
        if (!read_record(arena, place, line, &record, err))
            return false;
        if (!map_add(&ids, str_of(record.id)))
            return FAIL_HINT(err, "give each line its own \"_id\"", "%s: '%s' occurs twice", place,
                             record.id);
        PUSH(arena, out, record);
    }
    return true;
}

/* The title becomes a heading, unless the text is a markdown page already. */
static struct document document_of(struct arena *arena, const struct record *record)
{
    const char *title = text_excerpt(arena, str_of(record->title), PAGE_MAX_BYTES);

    if (!*title || text_starts(record->text, "# ") || text_starts(record->text, "---\n"))
        return (struct document){record->id, str_of(record->text)};
    return (struct document){record->id,
                             str_of(text_format(arena, "# %s\n\n%s\n", title, record->text))};
}

struct relevance_label {
    struct str query;
    struct str page;
    int grade;
};

static bool read_judgement(struct arena *arena, struct str line, struct relevance_label *out)
{
    char *end;

    if (!str_next(&line, '\t', &out->query) || !str_next(&line, '\t', &out->page))
        return false;

    const char *written = str_copy(arena, str_trim(line));
    long grade = strtol(written, &end, 10);

    out->grade = (int)grade;
    return *written && !*end && grade > INT16_MIN && grade < INT16_MAX;
}

static bool read_judgements(struct arena *arena, const char *path, struct known_queries *queries,
                            struct error *err)
{
    struct map by_id = {.arena = arena};
    struct str rest;
    struct str line;

    if (!file_read(arena, path, LARGEST_FILE, &rest, err))
        return false;
    EACH (query, queries)
        map_put(&by_id, str_of(query->id), query);
    rest = str_skip_bom(rest);
    for (size_t number = 1; str_next_line(&rest, &line); number++) {
        struct relevance_label judgement;

        if (!read_judgement(arena, line, &judgement)) {
            if (number == 1 || str_trim(line).len == 0)
                continue;
            return FAIL_HINT(err, QRELS_SHAPE, "%s:%zu: this is not a judgement", path, number);
        }

        struct known_query *query = map_get(&by_id, judgement.query);

        if (!query)
            return FAIL_HINT(err, "add the query, or remove its judgements",
                             "%s:%zu: queries.jsonl has no query '%.*s'", path, number,
                             STR_ARG(judgement.query));
        if (judgement.grade > 0)
            known_query_add_page(arena, query, str_copy(arena, judgement.page), judgement.grade);
    }
    return true;
}

static bool load_beir(struct arena *arena, const char *folder, struct retrieval_set *set,
                      struct error *err)
{
    const char *test = path_join(arena, folder, "qrels/test.tsv");
    const char *dev = path_join(arena, folder, "qrels/dev.tsv");
    struct records pages = {0};
    struct records queries = {0};
    struct wiki place;

    if (!wiki_at(arena, folder, &place, err) ||
        !read_records(arena, path_join(arena, folder, "corpus.jsonl"), &pages, err) ||
        !read_records(arena, path_join(arena, folder, "queries.jsonl"), &queries, err))
        return false;
    set->cache_dir = place.cache_dir;
    EACH (page, &pages)
        PUSH(arena, &set->documents, document_of(arena, page));
    EACH (query, &queries)
        PUSH(arena, &set->queries, (struct known_query){.id = query->id, .text = query->text});
    return read_judgements(arena, !file_exists(test) && file_exists(dev) ? dev : test,
                           &set->queries, err);
}

static const struct layout {
    const char *marker;
    bool (*load)(struct arena *arena, const char *folder, struct retrieval_set *set,
                 struct error *err);
} LAYOUTS[] = {
    {"corpus.jsonl", load_beir},
    {QUERIES_FILE, load_wiki},
    {"queries.json", load_plain},
};

/* Adds nothing for a folder that is not a set. */
static bool add_set(struct arena *arena, const char *folder, const char *name,
                    struct retrieval_sets *sets, struct error *err)
{
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); i++) {
        if (file_exists(path_join(arena, folder, LAYOUTS[i].marker))) {
            PUSH(arena, sets, (struct retrieval_set){.name = name});
            return LAYOUTS[i].load(arena, folder, &sets->items[sets->count - 1], err);
        }
    }
    return true;
}

bool retrieval_sets_load(struct arena *arena, const char *folder, struct retrieval_sets *out,
                         struct error *err)
{
    const char *layouts = "name a folder with pages/ and queries.json, or one with BEIR's "
                          "corpus.jsonl; or write " QUERIES_FILE " in the wiki";
    struct strings names = {0};

    *out = (struct retrieval_sets){0};
    if (!dir_exists(folder))
        return FAIL_HINT(err, layouts, "%s is not a folder", folder);
    if (!add_set(arena, folder, "", out, err) ||
        (out->count == 0 && !dir_list(arena, folder, &names, err)))
        return false;
    EACH (name, &names) {
        if (!path_is_meta(*name) &&
            !add_set(arena, path_join(arena, folder, *name), *name, out, err))
            return false;
    }
    return out->count > 0 ||
           eval_lacks(err, layouts, text_format(arena, "%s has no queries to measure", folder));
}
