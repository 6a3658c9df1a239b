#include "agenda/drift/dismissed.h"

#include "base/json.h"
#include "base/path.h"

enum {
    DISMISSED_VERSION = 1
};

#define SHAPE_HINT                                                                                 \
    "write it as {\"version\": 1, \"dismissed\": [{\"subject\": \"old_name\", \"page\": "          \
    "\"api.md\"}]}"

static bool read_document(struct arena *arena, const struct snapshot *snapshot, json_t **out,
                          struct error *err)
{
    struct str text;

    if (!snapshot_read(arena, snapshot, DISMISSED_FILE, &text) ||
        str_trim(str_skip_bom(text)).len == 0) {
        *out = json_keep(arena, json_pack("{si s[]}", "version", DISMISSED_VERSION, "dismissed"));
        return true;
    }
    if (!json_parse(arena, DISMISSED_FILE, text, out, err))
        return false;
    if (json_get_number(*out, "version") > DISMISSED_VERSION)
        return FAIL_HINT(err, "upgrade groom", DISMISSED_FILE " was written by a newer groom");
    if (!json_is_array(json_object_get(*out, "dismissed")))
        return FAIL_HINT(err, SHAPE_HINT, DISMISSED_FILE " has no list called \"dismissed\"");
    return true;
}

bool dismissals_read(struct arena *arena, const struct snapshot *snapshot, struct dismissals *out,
                     struct error *err)
{
    json_t *document, *item;
    size_t index;

    *out = (struct dismissals){0};
    if (!read_document(arena, snapshot, &document, err))
        return false;
    json_array_foreach (json_object_get(document, "dismissed"), index, item) {
        const char *subject = json_get_text(item, "subject");
        const char *page = json_get_text(item, "page");

        if (!subject)
            return FAIL_HINT(err, SHAPE_HINT, DISMISSED_FILE ": entry %zu has no \"subject\"",
                             index + 1);
        PUSH(arena, out, (struct dismissal){subject, page ? path_clean(arena, page) : NULL});
    }
    return true;
}

bool dismissals_cover(const struct dismissals *dismissals, const char *page, const char *subject)
{
    EACH (dismissal, dismissals) {
        if (text_equal(dismissal->subject, subject) &&
            (!dismissal->page || text_equal(dismissal->page, page)))
            return true;
    }
    return false;
}

bool dismissals_add(const struct wiki *wiki, const struct snapshot *snapshot,
                    struct dismissal dismissal, struct error *err)
{
    AUTO_ARENA struct arena *arena = arena_new();
    json_t *document;

    if (!read_document(arena, snapshot, &document, err))
        return false;
    json_array_append_new(json_object_get(document, "dismissed"),
                          json_pack("{so so*}", "subject", json_text(dismissal.subject), "page",
                                    dismissal.page ? json_text(dismissal.page) : NULL));
    return file_replace(path_join(arena, wiki->root, DISMISSED_FILE),
                        json_document(arena, document), err);
}
