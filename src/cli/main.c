/* airpact-task: its arguments. */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/commands.h"

static const char HELP[] =
    "Usage: airpact-task [OPTION...] bash TEXT\n"
    "       airpact-task [OPTION...] run TASK_FILE\n"
    "       airpact-task [OPTION...] serve\n"
    "       airpact-task -u -m leoflow_runtime --bash TEXT\n"
    "\n"
    "Renders a task's templates as Apache Airflow does, and starts the task.\n"
    "\n"
    "Commands:\n"
    "  bash TEXT      Render TEXT, quote its values, and become `bash -c`. The context comes\n"
    "                 from LEOFLOW_*, AIRFLOW_VAR_* and AIRFLOW_CONN_* variables\n"
    "  run TASK_FILE  Render the fields of a YAML or JSON task and give them to its command as\n"
    "                 JSON, with retries and a failure callback\n"
    "  serve          Answer scenarios on standard input, as a target of `airpact run`\n"
    "\n"
    "Options:\n"
    "  --airflow VERSION\n"
    "                    The release to follow, such as 2.11; by default the newest. Also\n"
    "                    AIRPACT_AIRFLOW\n"
    "  --profile NAME    strict (the default, as in Airflow) or lenient: an undefined name is\n"
    "                    empty, and a missing logical_date is None. Also AIRPACT_PROFILE\n"
    "  --searchpath DIR  Where `bash` finds template files. Also AIRPACT_SEARCHPATH\n"
    "  -h, --help        Show this text\n"
    "  --version         Show the version\n"
    "\n"
    "Exit status: that of the task; 1 if it failed to render; 2 for bad usage or input.\n";

static const struct {
    const char *name;
    const char *operand; /* or NULL */
    int (*run)(const Invocation *invocation);
} COMMANDS[] = {
    {"bash", "TEXT", command_bash},
    {"run", "TASK_FILE", command_run},
    {"serve", NULL, command_serve},
};

typedef struct {
    const char *profile;
    const char *searchpath;
    const char *airflow;
    const char *notice; /* to print, in place of a command */
    const char *agent_text;
    bool from_agent;
    bool has_searchpath; /* as an option */
} Options;

static void print_line(void *stream, Text line) {
    fprintf(stream, "%.*s\n", TEXT_ARG(line));
}

int report_bad_input(Vm *vm, Log *log) {
    Error error = vm_take_error(vm);
    log_printf(log, "airpact-task: %.*s", TEXT_ARG(error.message));
    return EXIT_BAD_INPUT;
}

#define SEE_HELP "; see airpact-task --help"

static bool read_options(Vm *vm, int argc, char **argv, Options *options) {
    static const struct option LONG_OPTIONS[] = {
        {"airflow", required_argument, NULL, 'a'},    {"profile", required_argument, NULL, 'p'},
        {"searchpath", required_argument, NULL, 's'}, {"bash", required_argument, NULL, 'b'},
        {"operator", required_argument, NULL, 'm'},   {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},          {0},
    };
    for (int option; (option = getopt_long(argc, argv, ":hum:", LONG_OPTIONS, NULL)) != -1;) {
        if (option == ':') {
            return vm_fail(vm, &ValueError, "%s needs a value" SEE_HELP, argv[optind - 1]);
        }
        if (option == '?') {
            return optopt
                       ? vm_fail(vm, &ValueError, "unknown option -%c" SEE_HELP, optopt)
                       : vm_fail(vm, &ValueError, "unknown option %s" SEE_HELP, argv[optind - 1]);
        }
        if (option == 'h' || option == 'V') {
            options->notice = option == 'h' ? HELP : "airpact-task " AIRPACT_VERSION "\n";
        } else if (option == 'a') {
            options->airflow = optarg;
        } else if (option == 'p') {
            options->profile = optarg;
        } else if (option == 's') {
            options->searchpath = optarg;
            options->has_searchpath = true;
        } else if (option == 'b') {
            options->agent_text = optarg;
        }
        options->from_agent |= option == 'm' || option == 'b';
    }
    return true;
}

static bool read_profile(Vm *vm, const char *name, Profile *profile) {
    *profile = name && strcmp(name, "lenient") == 0 ? PROFILE_LENIENT : PROFILE_STRICT;
    return !name || !*name || text_is_one_of(text_of(name), "strict lenient") ||
           vm_fail(vm, &ValueError, "the profile is strict or lenient, not '%s'", name);
}

static bool read_release(Invocation *invocation, const char *version) {
    if (!version || !*version) {
        invocation->release = release_newest();
        return true;
    }
    invocation->release = release_standing_for(version);
    if (!invocation->release) {
        return vm_fail(invocation->vm, &ValueError,
                       "--airflow takes a version from 2.0 to %s, not '%s'",
                       RELEASES[RELEASE_COUNT - 1].version, version);
    }
    if (strcmp(version, invocation->release->version) != 0) {
        log_printf(invocation->log, "airpact-task: Airflow %s is taken as %s", version,
                   invocation->release->version);
    }
    return true;
}

static int usage_error(const Invocation *invocation, const char *format, ...) PRINTF_LIKE(2);

static int usage_error(const Invocation *invocation, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vm_vfail(invocation->vm, &ValueError, format, arguments);
    va_end(arguments);
    return report_bad_input(invocation->vm, invocation->log);
}

static int dispatch(Invocation *invocation, int count, char **words, bool has_searchpath) {
    if (count == 0) {
        return usage_error(invocation, "give a command: bash, run or serve" SEE_HELP);
    }
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        const char *operand = COMMANDS[i].operand;
        if (strcmp(words[0], COMMANDS[i].name) != 0) {
            continue;
        }
        if (count != (operand ? 2 : 1)) {
            return usage_error(invocation, "%s takes %s%s" SEE_HELP, words[0],
                               operand ? "one argument, " : "no argument", operand ? operand : "");
        }
        if (has_searchpath && COMMANDS[i].run != command_bash) {
            return usage_error(invocation, "--searchpath is for bash alone; a task file has the "
                                           "key searchpath");
        }
        invocation->operand = words[1];
        return COMMANDS[i].run(invocation);
    }
    return usage_error(invocation, "unknown command '%s'" SEE_HELP, words[0]);
}

static int invoke(Invocation *invocation, int argc, char **argv) {
    Options options = {getenv("AIRPACT_PROFILE"), getenv("AIRPACT_SEARCHPATH"),
                       getenv("AIRPACT_AIRFLOW")};
    if (!read_options(invocation->vm, argc, argv, &options) ||
        !read_profile(invocation->vm, options.profile, &invocation->profile)) {
        return report_bad_input(invocation->vm, invocation->log);
    }
    if (options.notice) {
        return fputs(options.notice, stdout) == EOF;
    }
    if (!read_release(invocation, options.airflow)) {
        return report_bad_input(invocation->vm, invocation->log);
    }
    invocation->searchpath = options.searchpath;
    if (!options.from_agent) {
        return dispatch(invocation, argc - optind, argv + optind, options.has_searchpath);
    }
    if (!options.agent_text || optind < argc) {
        return usage_error(invocation, "in place of Python it serves only --bash TEXT; give "
                                       "Python and operator tasks an image that has Python");
    }
    invocation->operand = options.agent_text;
    return command_bash(invocation);
}

int main(int argc, char **argv) {
    Vm vm;
    vm_init(&vm);
    vm_reclaim(&vm);
    Log log;
    log_init(&log, print_line, stderr);
    int status = invoke(&(Invocation){.vm = &vm, .log = &log}, argc, argv);
    log_free(&log);
    vm_free(&vm);
    return status;
}
