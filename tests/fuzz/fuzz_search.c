/* The first line is a query and the rest a page: tokenizer, index, ranking, snippets and brief. */
#include "read/consult/brief.h"
#include "search/words.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_word(const struct word *word, void *context)
{
    const struct str *text = context;

    if (word->text.len == 0 || word->start >= word->end || word->end > text->len)
        abort();
    for (size_t i = 0; i < word->text.len; i++) {
        if ((unsigned char)word->text.ptr[i] <= ' ' || word->text.ptr[i] == '"')
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct str text = {(const char *)data, size};
    struct str question = {"", 0};
    struct search_index *index;
    struct hits hits;
    struct error err;

    words_scan(text, check_word, &text);
    if (!str_next(&text, '\n', &question))
        return 0;

    struct document page = {"page.md", {str_copy(arena, text), text.len}};
    struct search_query query =
        brief_query((struct search_query){.text = str_copy(arena, question)}, 100);

    if (!search_open_documents(arena, &(struct documents){&page, 1, 1}, &index, &err) ||
        !search_run(arena, index, &query, &hits, &err))
        abort();

    struct brief brief = brief_pack(arena, &hits, 100);

    if (brief.tokens > 100)
        abort();
    return 0;
}
