#include "cli/output.h"
#include "cli/searching.h"
#include "read/consult/note_search.h"

static int list_notes(struct cli *cli)
{
    struct note_list notes = notes_pending(cli->arena, &cli->wiki);

    if (cli->json) {
        print_json(json_pack("{so}", "notes", notes_to_json(&notes)));
        return EXIT_FINE;
    }
    EACH (note, &notes) {
        print("%s  %s\n", note->id, note_describe(cli->arena, note, NOTE_MAX_BYTES));
        if (note->state == NOTE_HELD)
            print("  run %s proposes it: see `groom review`\n", note->run);
    }
    if (notes.count == 0)
        print("No note is waiting.\n");
    return EXIT_FINE;
}

static bool withdraw(struct cli *cli, const char *id, struct error *err)
{
    struct note_list notes = notes_pending(cli->arena, &cli->wiki);

    EACH (note, &notes) {
        if (!text_equal(note->id, id))
            continue;
        if (note->state == NOTE_HELD)
            return FAIL(err, "run %s proposes that note; `groom drop %s` discards both", note->run,
                        note->run);
        return notes_update(&cli->wiki, &(struct note){id, NOTE_SETTLED, .run = ""}, err);
    }
    return FAIL_HINT(err, "`groom note --list` shows them", "no note '%s' is waiting", id);
}

static int withdraw_note(struct cli *cli, const char *id)
{
    struct error err = {0};

    if (!withdraw(cli, id, &err))
        return cli_fail(cli, &err);
    if (cli->json)
        print_json(json_pack("{so}", "withdrawn", json_text(id)));
    else
        print("Withdrew the note %s.\n", id);
    return EXIT_FINE;
}

static int note(struct cli *cli)
{
    const char *withdrawn = cli_value(cli, "withdraw");
    bool lists = cli_switch(cli, "list");
    struct reader reader = cli_reader(cli);
    struct error err = {0};
    struct note noted;

    if ((cli->arguments.count > 0) + lists + (withdrawn != NULL) != 1)
        return cli_usage(cli, "give the note's text, or --list, or --withdraw ID");
    if (lists)
        return list_notes(cli);
    if (withdrawn)
        return withdraw_note(cli, withdrawn);
    if (!consult_note(cli->arena, &reader, strings_join(cli->arena, &cli->arguments, " "),
                      cli_value(cli, "page"), &noted, &err))
        return cli_fail(cli, &err);
    if (cli->json) {
        json_auto_t *list = notes_to_json(&(struct note_list){.items = &noted, .count = 1});

        print_json(json_incref(json_array_get(list, 0)));
    } else {
        print("Noted as %s. " NOTE_PROMISE "\n", noted.id);
    }
    return EXIT_FINE;
}

static const struct option_spec options[] = {
    {"page", 0, "PAGE", "The page where it belongs"},
    {"list", 0, NULL, "List the notes that are not in the wiki yet"},
    {"withdraw", 0, "ID", "Take one of those back"},
    {0},
};

const struct command cmd_note = {
    .arguments = "TEXT...",
    .max_arguments = ANY_NUMBER,
    .description =
        "Records something that you learnt and the wiki does not say. Search finds it\n"
        "at once, marked as unverified, and upkeep works it into a page. That change is\n"
        "held for review unless the repository or a cited source bears it out, so name\n"
        "the file or the address that does.\n",
    .options = options,
    .examples = "groom note 'Uploads are retried 7 times; see src/retry.c'\n"
                "groom note --page ops/deploy.md 'Staging is reset every night'\n"
                "groom note --list\n",
    .needs = NEEDS_WIKI | TAKES_JSON | TAKES_TEXT,
    .run = note,
};
