/* The paper's simulation of stale reads, with groom's own decay and ranking as a third policy.
 *
 * No policy knows which pages are stale. All meet the same decay and the same
 * reads, because those come from a generator that their choices do not touch. */
#include "agenda/priority.h"
#include "base/date.h"
#include "eval/experiment.h"
#include "read/demand/demand.h"

#include <math.h>

enum {
    PAGES = 50,
    READS = 12,
    REFRESHES = 3,
    TICKS = 6000,
    WARM_UP = 1000,
    WORLDS = 10,                    /* one alone is off by up to a point */
    TICK_SECONDS = SECONDS_PER_DAY, /* the default interval between runs */
};

static const double stale_chance = 0.03;
static const double skews[] = {0, 0.25, 0.5, 0.75, 1, 1.25, 1.5};

struct world {
    bool stale[PAGES];
    int64_t age[PAGES];  /* seconds since the last refresh */
    double reads[PAGES]; /* decayed */
    size_t just_read[READS];
    size_t rota;
};

static size_t next_on_rota(struct world *world)
{
    return world->rota++ % PAGES;
}

/* The latest read of a page that this tick has not refreshed yet. */
static size_t last_read(struct world *world)
{
    size_t read = READS - 1;

    while (read > 0 && world->age[world->just_read[read]] == 0)
        read--;
    return world->just_read[read];
}

static size_t top_ranked(struct world *world)
{
    size_t best = 0;
    double best_rank = 0;

    for (size_t page = 0; page < PAGES; page++) {
        double rank = rank_page(world->reads[page], world->age[page]);

        if (rank > best_rank) {
            best = page;
            best_rank = rank;
        }
    }
    return best;
}

static const struct strategy {
    const char *name;
    size_t (*choose)(struct world *world);
} strategies[] = {
    {"rota", next_on_rota},
    {"just_read", last_read},
    {"groom", top_ranked},
};

static size_t draw_page(const double *cumulative, unsigned short random[3])
{
    double point = erand48(random) * cumulative[PAGES - 1];
    size_t page = 0;

    while (page < PAGES - 1 && cumulative[page] <= point)
        page++;
    return page;
}

/* The share of reads that met a stale page. */
static double simulate(const struct strategy *strategy, double skew, unsigned short random[3])
{
    struct world world = {0};
    double cumulative[PAGES];
    size_t stale_reads = 0;

    for (size_t page = 0; page < PAGES; page++)
        cumulative[page] = (page ? cumulative[page - 1] : 0) + pow((double)page + 1, -skew);
    for (int tick = 0; tick < TICKS; tick++) {
        for (size_t page = 0; page < PAGES; page++) {
            world.stale[page] |= erand48(random) < stale_chance;
            world.age[page] += TICK_SECONDS;
            world.reads[page] *= demand_decay(TICK_SECONDS);
        }
        for (size_t read = 0; read < READS; read++) {
            size_t page = world.just_read[read] = draw_page(cumulative, random);

            world.reads[page] += 1;
            stale_reads += tick >= WARM_UP && world.stale[page];
        }
        for (int refresh = 0; refresh < REFRESHES; refresh++) {
            size_t page = strategy->choose(&world);

            world.stale[page] = false;
            world.age[page] = 0;
        }
    }
    return (double)stale_reads / ((TICKS - WARM_UP) * READS);
}

static double mean_share(const struct strategy *strategy, double skew, unsigned short random[3])
{
    double total = 0;

    for (int world = 0; world < WORLDS; world++)
        total += simulate(strategy, skew, random);
    return total / WORLDS;
}

bool eval_staleness(struct arena *arena, const struct eval_request *request,
                    struct eval_result *out, struct error *err)
{
    (void)err;

    struct eval_table *table = eval_table(out, "Skew of reads|Rota|Just read|groom");
    json_t *rows = json_array();
    for (size_t i = 0; i < COUNT_OF(skews); i++) {
        json_t *row = json_pack("{sf}", "skew", skews[i]);

        eval_cell(table, "%.2f", skews[i]);
        for (size_t j = 0; j < COUNT_OF(strategies); j++) {
            double share = mean_share(&strategies[j], skews[i], eval_random(arena, request));

            json_object_set_new(row, strategies[j].name, json_real(share));
            eval_cell(table, "%.1f%%", 100 * share);
        }
        json_array_append_new(rows, row);
    }
    json_object_set_new(out->json, "stale_reads", rows);
    eval_note(out, "The share of reads that met a stale page; lower is better.");
    eval_note(
        out,
        "%d pages, each going stale with chance %g a tick; %d Zipf reads and %d refreshes a tick;",
        PAGES, stale_chance, READS, REFRESHES);
    eval_note(out, "%d ticks, of which the first %d are not counted; the mean of %d runs.", TICKS,
              WARM_UP, WORLDS);
    return true;
}
