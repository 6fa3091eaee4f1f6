/* bench-time FILE COMMAND...: runs the command, and writes "SECONDS CPU_SECONDS PEAK_KIB" to FILE.
 *
 * A process inherits the peak memory of the one that starts it, and Python takes about as long to
 * start one as bash takes to run. So the starting is left to this small program. */
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { NOT_MEASURED = 125 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int count, char **arguments) {
    FILE *figures = count > 2 ? fopen(arguments[1], "we") : NULL;
    if (!figures) {
        fputs("usage: bench-time FILE COMMAND..., where FILE can be written\n", stderr);
        return NOT_MEASURED;
    }
    pid_t child;
    double start = now();
    int error = posix_spawn(&child, arguments[2], NULL, NULL, arguments + 2, environ);
    if (error) {
        fprintf(stderr, "bench-time: cannot start %s: %s\n", arguments[2], strerror(error));
        fclose(figures);
        return NOT_MEASURED;
    }
    int status;
    struct rusage usage;
    wait4(child, &status, 0, &usage);
    double elapsed = now() - start;
    fprintf(figures, "%.9f %.6f %ld\n", elapsed,
            seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime), usage.ru_maxrss);
    return fclose(figures) == 0 && WIFEXITED(status) ? WEXITSTATUS(status) : NOT_MEASURED;
}
