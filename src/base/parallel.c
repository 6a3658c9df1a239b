#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    MOST_THREADS = 8,
    LEAST_PER_THREAD = 16,
    STACK_BYTES = 8 << 20,
};

struct batch {
    atomic_size_t next;
    size_t count;
    void (*work)(struct arena *arena, size_t index, void *context);
    void *context;
};

struct worker {
    struct batch *batch;
    struct arena *arena;
    pthread_t thread;
};

static void *drain(void *argument)
{
    struct worker *worker = argument;
    struct batch *batch = worker->batch;

    for (size_t index; (index = atomic_fetch_add(&batch->next, 1)) < batch->count;)
        batch->work(worker->arena, index, batch->context);
    return NULL;
}

static bool start_thread(pthread_t *thread, void *(*run)(void *argument), void *argument)
{
    pthread_attr_t attributes;

    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);

    bool started = pthread_create(thread, &attributes, run, argument) == 0;

    pthread_attr_destroy(&attributes);
    return started;
}

static size_t threads_for(size_t count)
{
    long cores = count >= 2 * LEAST_PER_THREAD ? sysconf(_SC_NPROCESSORS_ONLN) : 1;

    return size_min(size_min(cores > 1 ? (size_t)cores : 1, MOST_THREADS),
                    count / LEAST_PER_THREAD);
}

void parallel_for(struct arena *arena, size_t count,
                  void (*work)(struct arena *arena, size_t index, void *context), void *context)
{
    struct batch batch = {.count = count, .work = work, .context = context};
    struct worker workers[MOST_THREADS] = {{.batch = &batch, .arena = arena}};
    size_t wanted = threads_for(count);
    size_t started = 1;

    for (; started < wanted; started++) {
        workers[started] = (struct worker){.batch = &batch, .arena = arena_child(arena)};
        if (!start_thread(&workers[started].thread, drain, &workers[started]))
            break;
    }
    drain(&workers[0]);
    for (size_t i = 1; i < started; i++)
        pthread_join(workers[i].thread, NULL);
}

struct errand {
    void (*work)(void *context);
    void *context;
};

static void *run_errand(void *argument)
{
    const struct errand *errand = argument;

    errand->work(errand->context);
    return NULL;
}

void parallel_pair(void (*aside)(void *context), void (*here)(void *context), void *context)
{
    struct errand errand = {aside, context};
    pthread_t thread;
    bool started = start_thread(&thread, run_errand, &errand);

    here(context);
    if (started)
        pthread_join(thread, NULL);
    else
        aside(context);
}
