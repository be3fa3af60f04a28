#define _GNU_SOURCE // For sets of cores.
#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

struct loop {
    parallel_body *body;
    void *context;
    size_t count;
    atomic_size_t next;
    cpu_set_t cores; // That the process may use.
};

struct worker {
    struct loop *loop;
    unsigned number;
    pthread_t thread;
};

static void *work(void *argument)
{
    const struct worker *worker = argument;
    struct loop *loop = worker->loop;
    for (size_t index = loop->next++; index < loop->count; index = loop->next++)
        loop->body(loop->context, index, worker->number);
    return nullptr;
}

static void *work_on_any_core(void *argument)
{
    const struct loop *loop = ((const struct worker *)argument)->loop;
    sched_setaffinity(0, sizeof loop->cores, &loop->cores);
    return work(argument);
}

// Linux may leave a new thread on its parent's core for 20 ms, which is as long as many jobs take.
static bool start_on_another_core(struct worker *worker)
{
    cpu_set_t others = worker->loop->cores;
    CPU_CLR((size_t)sched_getcpu(), &others);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (CPU_COUNT(&others))
        pthread_attr_setaffinity_np(&attributes, sizeof others, &others);
    const bool started =
        pthread_create(&worker->thread, &attributes, work_on_any_core, worker) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

void parallel_for(unsigned threads, size_t count, parallel_body *body, void *context)
{
    struct loop loop = {.body = body, .context = context, .count = count};
    struct worker workers[PARALLEL_MAX_THREADS] = {{.loop = &loop}};
    if (threads > 1 && count > 1)
        sched_getaffinity(0, sizeof loop.cores, &loop.cores);
    unsigned started = 1;
    // A thread that cannot start leaves its share to the others.
    for (; started < threads && started < count && started < PARALLEL_MAX_THREADS; started++) {
        workers[started] = (struct worker){.loop = &loop, .number = started};
        if (!start_on_another_core(&workers[started]))
            break;
    }
    work(&workers[0]);
    for (unsigned i = 1; i < started; i++)
        pthread_join(workers[i].thread, nullptr);
}

unsigned parallel_core_count(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return PARALLEL_MAX_THREADS; // There are more cores than a set holds.
    const unsigned cores = (unsigned)CPU_COUNT(&allowed);
    return cores < PARALLEL_MAX_THREADS ? cores : PARALLEL_MAX_THREADS;
}
