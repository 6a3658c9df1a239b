#include "run/team/team_state.h"

#include "base/file.h"

#define STATE_FILE "team.json"

enum {
    STATE_VERSION = 1,
    MAX_STATE_BYTES = 16 << 20
};

json_t *team_state_load(struct arena *arena, const struct wiki *wiki)
{
    struct error unreadable;
    struct str text;
    json_t *state;

    if (file_read(arena, wiki_state_path(arena, wiki, STATE_FILE), MAX_STATE_BYTES, &text,
                  &unreadable) &&
        json_parse(arena, STATE_FILE, text, &state, &unreadable) &&
        json_get_number(state, "version") == STATE_VERSION)
        return state;
    return json_keep(arena, json_pack("{si}", "version", STATE_VERSION));
}

bool team_state_save(const struct wiki *wiki, json_t *state, struct error *err)
{
    AUTO_ARENA struct arena *scratch = arena_new();

    return file_replace(wiki_state_path(scratch, wiki, STATE_FILE), json_document(scratch, state),
                        err);
}
