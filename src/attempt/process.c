/* Processes. Signals are blocked and waited for, so there are no handlers and no races. A command's
 * input is a file in memory, so it may read none of it, and nothing reaches a disk. */
#include "attempt/process.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "attempt/keeper.h"
#include "time/time.h"

const ErrorType CommandError = {"CommandError", NULL};

/* Linux's MAX_ARG_STRLEN, which counts the final NUL. */
enum { ARGUMENT_BYTES = 128 * 1024 };

static const int STOP_SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/* An absent `text` unsets the variable: it may be left over from another task. */
static void export(Vm *vm, const char *name, Value text) {
    const char *string = text.kind == VALUE_STR ? vm_string(vm, value_text(text)) : NULL;
    if (string) {
        setenv(name, string, 1);
    } else {
        unsetenv(name);
    }
}

bool export_context(Vm *vm, const Scenario *scenario) {
    Facts unknown = scenario->unknown;
    bool dated = !(unknown & FACT_LOGICAL_DATE) && scenario->run.logical_date != NO_DATE;
    export(vm, "AIRFLOW_CTX_DAG_ID", unknown & FACT_DAG_ID ? ABSENT : str_value(scenario->dag.id));
    export(vm, "AIRFLOW_CTX_TASK_ID",
           unknown & FACT_TASK_ID ? ABSENT : str_value(scenario->task.id));
    export(vm, "AIRFLOW_CTX_DAG_RUN_ID",
           unknown & FACT_RUN_ID ? ABSENT : scenario_run_id(vm, scenario));
    export(vm, "AIRFLOW_CTX_LOGICAL_DATE",
           dated ? instant_isoformat(vm, scenario->run.logical_date) : ABSENT);
    export(vm, "AIRFLOW_CTX_TRY_NUMBER",
           unknown & FACT_TRY_NUMBER ? ABSENT
                                     : str_printf(vm, "%" PRId64, scenario->task.try_number));
    return !vm_failed(vm);
}

/* A descriptor at the start of `content`, or -1 with an error pending. */
static int memory_file(Vm *vm, Text content, unsigned flags) {
    int file = memfd_create("airpact-task", flags);
    if (file >= 0 && pwrite(file, content.data, content.length, 0) == (ssize_t)content.length) {
        return file;
    }
    vm_fail(vm, &CommandError, "cannot hold the command's input: %s", strerror(errno));
    if (file >= 0) {
        close(file);
    }
    return -1;
}

char **bash_argv(Vm *vm, Text script) {
    if (text_has_byte(script, '\0')) {
        vm_fail(vm, &CommandError, "the command holds a NUL byte, which bash cannot receive");
        return NULL;
    }
    char **argv = vm_calloc(vm, 4, sizeof *argv);
    if (!argv) {
        return NULL;
    }
    argv[0] = "bash";
    if (script.length < ARGUMENT_BYTES) {
        argv[1] = "-c";
        argv[2] = vm_string(vm, script);
    } else {
        Value path = str_printf(vm, "/dev/fd/%d", memory_file(vm, script, 0));
        argv[1] = vm_string(vm, value_text(path));
    }
    return vm_failed(vm) ? NULL : argv;
}

static void fail_to_start(Vm *vm, const char *program, int error) {
    vm_fail(vm, &CommandError, "cannot start %s: %s%s", program, strerror(error),
            error == ENOENT && !strchr(program, '/') ? "; install it, or add it to PATH" : "");
}

void process_replace(Vm *vm, char **argv) {
    execvp(argv[0], argv);
    fail_to_start(vm, argv[0], errno);
}

void supervisor_start(Supervisor *supervisor) {
    *supervisor = (Supervisor){0};
    sigemptyset(&supervisor->awaited);
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++) {
        struct sigaction action;
        if (sigaction(STOP_SIGNALS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaddset(&supervisor->awaited, STOP_SIGNALS[i]);
        }
    }
    signal(SIGCHLD, SIG_DFL); /* were it ignored, a child would leave no status */
    sigaddset(&supervisor->awaited, SIGCHLD);
    sigprocmask(SIG_BLOCK, &supervisor->awaited, &supervisor->inherited_mask);
}

static int await(Supervisor *supervisor, pid_t keeper) {
    int status = 0;
    while (waitpid(keeper, &status, WNOHANG) == 0) {
        int received = sigwaitinfo(&supervisor->awaited, NULL);
        if (received > 0 && received != SIGCHLD) {
            supervisor->stop_signal = received;
            kill(keeper, received);
        }
    }
    return status;
}

/* Runs `job` under a keeper, and gives it back with its results. */
static Job run_job(Supervisor *supervisor, Job job) {
    Job *shared = mmap(NULL, sizeof job, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        return (Job){.start_error = errno};
    }
    *shared = job;
    pid_t keeper = fork();
    if (keeper == 0) {
        keeper_run(shared);
    }
    if (keeper < 0) {
        shared->start_error = errno;
    } else if (await(supervisor, keeper) != 0) { /* the keeper itself was killed */
        shared->status = W_EXITCODE(0, SIGKILL);
        if (shared->command > 0) {
            kill(-shared->command, SIGKILL);
        }
    }
    job = *shared;
    munmap(shared, sizeof job);
    return job;
}

int supervisor_run(Vm *vm, Supervisor *supervisor, char **argv, Text input) {
    supervisor->exit_code = NO_EXIT_CODE;
    int file = memory_file(vm, input, MFD_CLOEXEC);
    if (file < 0) {
        return STATUS_NOT_STARTED;
    }
    Job job = run_job(supervisor,
                      (Job){argv, file, supervisor->inherited_mask, supervisor->awaited, getpid()});
    close(file);
    if (job.start_error) {
        fail_to_start(vm, argv[0], job.start_error);
        return STATUS_NOT_STARTED;
    }
    int status = job.status;
    supervisor->exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : NO_EXIT_CODE;
    if (WIFSIGNALED(status)) {
        vm_fail(vm, &CommandError, "%s was ended by signal %d", argv[0], WTERMSIG(status));
        return STATUS_SIGNAL_BASE + WTERMSIG(status);
    }
    if (WEXITSTATUS(status) != 0) {
        vm_fail(vm, &CommandError, "%s exited with status %d", argv[0], WEXITSTATUS(status));
    }
    return WEXITSTATUS(status);
}

void supervisor_sleep(Supervisor *supervisor, double seconds) {
    sigset_t stops = supervisor->awaited;
    sigdelset(&stops, SIGCHLD);
    struct timespec delay = {(time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9)};
    int received = sigtimedwait(&stops, NULL, &delay);
    if (received > 0) {
        supervisor->stop_signal = received;
    }
}
