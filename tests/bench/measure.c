// measure NAME RUNS COMMAND...: prints the command's least CPU time, least wall time and peak
// memory over that many runs, for the whole process, as `name value unit` lines.
#define _DEFAULT_SOURCE // For wait4.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

struct cost {
    double cpu_ms, wall_ms, megabytes;
};

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double milliseconds(struct timeval time)
{
    return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3;
}

static bool run_once(char **command, struct cost *best)
{
    const double start = now_ms();
    const pid_t child = fork();
    if (child == 0) {
        if (freopen("/dev/null", "w", stdout))
            execvp(command[0], command);
        perror(command[0]);
        _exit(EXIT_FAILURE);
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0)
        return false;
    best->wall_ms = fmin(best->wall_ms, now_ms() - start);
    best->cpu_ms = fmin(best->cpu_ms, milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime));
    best->megabytes = fmax(best->megabytes, (double)usage.ru_maxrss * 1024 / 1e6);
    return true;
}

int main(int argc, char **argv)
{
    const long runs = argc > 3 ? strtol(argv[2], nullptr, 10) : 0;
    if (runs < 1) {
        fputs("usage: measure NAME RUNS COMMAND...\n", stderr);
        return EXIT_FAILURE;
    }
    struct cost best = {HUGE_VAL, HUGE_VAL, 0};
    for (long i = 0; i < runs; i++) {
        if (!run_once(argv + 3, &best)) {
            fprintf(stderr, "%s: the command failed\n", argv[1]);
            return EXIT_FAILURE;
        }
    }
    printf("%s.cpu %.1f ms\n%s.wall %.1f ms\n%s.memory %.1f MB\n", argv[1], best.cpu_ms, argv[1],
           best.wall_ms, argv[1], best.megabytes);
    return EXIT_SUCCESS;
}
