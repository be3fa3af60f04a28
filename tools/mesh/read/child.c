#include "mesh/read/child.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECKS_A_SECOND 100

#ifdef WIREBAKE_COVERAGE
void __gcov_dump(void);
#endif

// In the child.
static atomic_long most_kibibytes, checks_left;

[[noreturn]] static void child_quit(enum child_end end)
{
#ifdef WIREBAKE_COVERAGE
    __gcov_dump();
#endif
    _exit((int)end); // exit() would flush the parent's files a second time.
}

static void quit_out_of_memory(void)
{
    child_quit(CHILD_OUT_OF_MEMORY);
}

static long peak_kibibytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

// A limit on address space would need no timer, but a sanitizer's heap escapes one.
static void check_limits(int)
{
    if (peak_kibibytes() > most_kibibytes)
        _exit(CHILD_OUT_OF_MEMORY);
    if (--checks_left < 0)
        _exit(CHILD_OUT_OF_TIME);
}

void child_allow(size_t bytes, size_t seconds)
{
    const struct timeval interval = {.tv_usec = 1000000 / CHECKS_A_SECOND};
    most_kibibytes += (long)(bytes >> 10);
    checks_left += (long)seconds * CHECKS_A_SECOND;
    setitimer(ITIMER_PROF, &(struct itimerval){interval, interval}, nullptr);
}

void child_lift_limits(void)
{
    setitimer(ITIMER_PROF, &(struct itimerval){0}, nullptr);
    check_limits(0); // So that the verdict does not depend on when the timer last fired.
}

// The parent's handlers would remove its unfinished outputs, and only the parent speaks.
static void become_child(void)
{
    for (int number = 1; number <= SIGSYS; number++) {
        if (signal(number, SIG_DFL) == SIG_IGN)
            signal(number, SIG_IGN);
    }
    arena_on_out_of_memory(quit_out_of_memory);
    close(STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    most_kibibytes = peak_kibibytes();
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = check_limits, .sa_flags = SA_RESTART},
              nullptr);
}

void carry_value(struct channel *channel, void *value, size_t size)
{
    const size_t carried = channel->sending ? fwrite(value, 1, size, channel->pipe)
                                            : fread(value, 1, size, channel->pipe);
    channel->broken |= carried != size;
    if (channel->broken && !channel->sending)
        memset(value, 0, size);
}

void *carry_array(struct channel *channel, const void *items, size_t *count, size_t size)
{
    carry_value(channel, count, sizeof *count);
    if (*count == 0)
        return nullptr;
    void *array =
        channel->sending ? (void *)items : arena_resize(channel->arena, nullptr, *count, size);
    carry_value(channel, array, *count * size);
    return array;
}

const char *carry_text(struct channel *channel, const char *text)
{
    size_t size = channel->sending && text ? strlen(text) + 1 : 0;
    return carry_array(channel, text, &size, 1);
}

static void carry_reports(struct channel *channel, struct job *job)
{
    CARRY_LIST(channel, &job->messages);
    for (size_t i = 0; i < job->messages.count; i++) {
        job->messages.items[i].file = carry_text(channel, job->messages.items[i].file);
        job->messages.items[i].text = carry_text(channel, job->messages.items[i].text);
    }
    CARRY_LIST(channel, &job->files_read);
    for (size_t i = 0; i < job->files_read.count; i++)
        job->files_read.items[i] = carry_text(channel, job->files_read.items[i]);
}

// As fork(), leaving each process with its end of the channel.
static pid_t start(struct channel *channel)
{
    // Or another thread's child could hold the sending end open.
    static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
    int ends[2];
    pid_t child = -1;
    pthread_mutex_lock(&starting);
    if (pipe(ends) == 0) {
        child = fork();
        channel->sending = child == 0;
        close(ends[!channel->sending]);
        if (child < 0)
            close(ends[0]);
        else if (!(channel->pipe = fdopen(ends[channel->sending], channel->sending ? "w" : "r")))
            arena_out_of_memory();
    }
    pthread_mutex_unlock(&starting);
    return child;
}

enum child_end child_run(struct job *job, void (*work)(void *context),
                         void (*carry)(struct channel *channel, void *context), void *context)
{
    struct channel channel = {.arena = &job->arena};
    const pid_t child = start(&channel);
    if (child < 0)
        return CHILD_NOT_STARTED;
    if (channel.sending) {
        become_child();
        work(context);
    }
    struct job reports = *job;
    carry(&channel, context);
    carry_reports(&channel, &reports);
    fclose(channel.pipe);
    if (channel.sending)
        child_quit(CHILD_FINISHED);

    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (!channel.broken) {
        job->messages = reports.messages;
        job->files_read = reports.files_read;
        return CHILD_FINISHED;
    }
    const enum child_end end = (enum child_end)(WIFEXITED(status) ? WEXITSTATUS(status) : 0);
    return end == CHILD_OUT_OF_MEMORY || end == CHILD_OUT_OF_TIME ? end : CHILD_CRASHED;
}
