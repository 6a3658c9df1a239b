#include "cli/searching.h"

#include "base/json.h"
#include "cli/output.h"
#include "read/consult/note_search.h"

#include <math.h>

const struct option_spec search_option_specs[] = {
    {"limit", 'n', "N", "Show at most N pages (default 5)"},
    FILTER_OPTIONS,
    {"also", 0, "DIR", "Search the wiki in DIR as well; may be repeated"},
    {"retriever", 0, "NAME", "bm25 (default), dense or hybrid"},
    {"base-url", 0, "URL", "For dense and hybrid: the embeddings endpoint"},
    {"model", 0, "ID", "For dense and hybrid: the embeddings model"},
    {0},
};

static void show_indexing(size_t done, size_t total)
{
    print_progress("Indexing", done, total);
}

bool (*cli_chosen_retriever)(struct arena *arena, const struct reader *reader,
                             const struct search_query *query, struct hits *out);

bool cli_lacks_retriever(const struct cli *cli)
{
    struct settings settings;
    struct error unreadable; /* a read does not fail for that */

    return !cli_chosen_retriever && settings_load(cli->arena, &settings, &unreadable) &&
           settings.retriever && !text_equal(settings.retriever, "bm25");
}

struct reader cli_reader(struct cli *cli)
{
    return (struct reader){.wiki = &cli->wiki,
                           .options.progress = show_indexing,
                           .arena = cli->arena,
                           .retrieve = cli_chosen_retriever};
}

struct search_query cli_question(const struct cli *cli)
{
    return (struct search_query){
        .text = strings_join(cli->arena, &cli->arguments, " "),
        .limit = SEARCH_DEFAULT_LIMIT,
        .forgiving = true,
        .fields = cli_values(cli, "field"),
        .tag = cli_value(cli, "tag"),
        .path = place_filter(cli->arena, &cli->wiki, cli_value(cli, "path")),
    };
}

bool cli_search_query(const struct cli *cli, struct search_query *out)
{
    *out = cli_question(cli);
    return cli_count(cli, "limit", &out->limit);
}

static json_t *hit_json(const struct hit *hit)
{
    return json_pack("{so so so si so sf so so so sb so* so*}", "path", json_text(hit->path),
                     "title", json_text(hit->title), "section", json_text(hit->section), "line",
                     hit->line, "snippet", json_text(hit->snippet), "score",
                     round(hit->score * 1e4) / 1e4, "summary", json_text(hit->summary), "updated",
                     json_text(hit->updated), "confidence", json_text(hit->confidence), "stale",
                     hit->stale != NULL, "stale_reason", hit->stale ? json_text(hit->stale) : NULL,
                     "wiki", hit->wiki ? json_text(hit->wiki) : NULL);
}

static void print_line(enum style style, const char *lead, const char *text)
{
    if (!*text)
        return;
    print_styled(style, "%s%s", lead, text);
    print("\n");
}

static void print_in_colour(struct arena *arena, const struct hits *hits)
{
    EACH (hit, hits) {
        struct hit_parts parts = hit_parts(arena, hit);

        print_styled(STYLE_CYAN, "%s%s  ", hit == hits->items ? "" : "\n", parts.origin);
        print_styled(STYLE_BOLD, "%s", parts.heading);
        print_styled(STYLE_DIM, "%s", parts.trust);
        print("\n");
        print_line(STYLE_YELLOW, "  ", parts.stale);
        print_line(STYLE_DIM, "  ", parts.summary);
        print_line(STYLE_PLAIN, "  > ", hit->snippet);
    }
    print_line(STYLE_YELLOW, "\n", hits_correction(arena, hits));
    print_line(STYLE_YELLOW, hits->count ? "\n" : "", hits_remark(hits));
    print_line(STYLE_YELLOW, "\n", str_copy(arena, str_trim(notes_describe(arena, hits->notes))));
}

void print_hits(const struct cli *cli, const struct hits *hits, const char *retriever)
{
    if (cli->json) {
        json_t *list = json_array();

        EACH (hit, hits)
            json_array_append_new(list, hit_json(hit));
        print_json(json_pack("{so sb ss so so}", "hits", list, "weak", hits->weak, "retriever",
                             retriever, "notes", notes_to_json(hits->notes), "corrected",
                             json_text(hits->corrected)));
    } else if (output_has_colour()) {
        print_in_colour(cli->arena, hits);
    } else {
        print_str(hits_describe(cli->arena, hits));
    }
}
