#include "cli/maintain/review_steps.h"

#include "cli/output.h"
#include "cli/print_held.h"
#include "cli/print_runs.h"
#include "run/review/review.h"

#include <ctype.h>
#include <stdio.h>

static const char help[] = "y - accept this edit\n"
                           "n - leave it held\n"
                           "d - drop it, and say why\n"
                           "a - accept it and the later edits of this run\n"
                           "q - leave it and all later ones held, and quit\n";

struct drop {
    const char *id; /* NULL for a run that has no edits */
    const char *reason;
};

struct answers {
    struct strings accepted;
    bool accepts;
    struct {
        VEC(struct drop);
    } dropped;
    bool quit;
};

/* NULL at the end of input. */
static const char *ask(struct arena *arena, const char *question)
{
    struct buf line = {.arena = arena};
    int byte;

    print_styled(STYLE_BOLD, "%s ", question);
    fflush(stdout);
    while ((byte = getchar()) != EOF && byte != '\n')
        buf_char(&line, (char)byte);
    if (byte == EOF)
        print("\n");
    return byte == EOF ? NULL : str_copy(arena, str_trim(buf_str(&line)));
}

static int ask_letter(struct arena *arena, size_t index, size_t count)
{
    for (;;) {
        const char *said = ask(
            arena, text_format(arena, "(%zu/%zu) Accept this [y,n,d,a,q,?]?", index + 1, count));
        int letter = said ? tolower((unsigned char)*said) : 'q';

        if (letter && strchr("yndaq", letter))
            return letter;
        print("%s", help);
    }
}

/* NULL at the end of input. */
static const char *ask_reason(struct arena *arena)
{
    for (;;) {
        const char *reason = ask(arena, "Why? Later runs are told (Enter for no reason):");

        if (!reason || strlen(reason) <= MAX_DROP_REASON_BYTES)
            return reason;
        print("That is longer than %d bytes.\n", MAX_DROP_REASON_BYTES);
    }
}

static struct answers gather(struct arena *arena, const struct run *run,
                             const struct held_edits *held)
{
    size_t count = size_max(held->edits.count, 1);
    struct answers answers = {0};
    int letter = 0;

    for (size_t i = 0; i < count && !answers.quit; i++) {
        const char *id = held->edits.count ? held->edits.items[i].id : NULL;

        if (letter != 'a' && id) {
            print("\n");
            print_held_edit(arena, run, held, i, true);
        }
        letter = letter == 'a' ? letter : ask_letter(arena, i, count);

        const char *reason = letter == 'd' ? ask_reason(arena) : "";
        bool accepts = letter == 'y' || letter == 'a';

        answers.quit = letter == 'q' || !reason;
        answers.accepts |= accepts;
        if (accepts && id)
            PUSH(arena, &answers.accepted, id);
        if (letter == 'd' && reason)
            PUSH(arena, &answers.dropped, (struct drop){id, reason});
    }
    return answers;
}

static bool carry_out(struct cli *cli, const struct run *run, const struct answers *answers,
                      struct error *err)
{
    struct run decided;

    EACH (drop, &answers->dropped) {
        struct decision decision = {
            run->id, {.items = &drop->id, .count = drop->id ? 1 : 0}, .reason = drop->reason};

        if (!review_drop(cli->arena, &cli->wiki, &decision, &decided, err))
            return false;
        report_decision(cli, &decided);
    }
    if (!answers->accepts)
        return true;
    if (!settings_load(cli->arena, &cli->settings, err) ||
        !review_accept(cli->arena, &cli->wiki, &cli->settings,
                       &(struct decision){run->id, answers->accepted}, &decided, err))
        return false;
    report_decision(cli, &decided);
    return true;
}

enum steps_end review_steps(struct cli *cli, const struct run *run, const struct held_edits *held)
{
    struct error err = {0};

    print_held_heading(cli->arena, run, held);

    struct answers answers = gather(cli->arena, run, held);

    if (!carry_out(cli, run, &answers, &err)) {
        cli_fail(cli, &err);
        return STEPS_FAILED;
    }
    return answers.quit ? STEPS_QUIT : STEPS_DONE;
}
