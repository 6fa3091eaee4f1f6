/* Exchanges lines of JSON with the reader's --serve mode. */
#include "dags/reading/reader_service.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "dags/reading/yaml_service.h"
#include "support/json_parse.h"
#include "support/paths.h"
#include "target/child.h"

enum { READ_BYTES = 64 * 1024 };

struct ReaderService {
    ReaderOptions options;
    double timeout;
    GPid pid;    /* 0 while there is no reader */
    int channel; /* its standard input and output */
    YamlService *yaml;
    json_t *given; /* the files of the overlay as the reader has them */
};

ReaderService *reader_service_new(ReaderOptions options, double timeout_seconds) {
    ReaderService *service = g_new(ReaderService, 1);
    *service = (ReaderService){options, timeout_seconds, .channel = -1, .given = json_object()};
    return service;
}

static void stop(ReaderService *service) {
    if (service->pid) {
        kill(-service->pid, SIGKILL);
        waitpid(service->pid, NULL, 0);
        service->pid = 0;
    }
    if (service->channel >= 0) {
        close(service->channel);
        service->channel = -1;
    }
    g_clear_pointer(&service->yaml, yaml_service_stop);
    json_object_clear(service->given);
}

void reader_service_free(ReaderService *service) {
    stop(service);
    json_decref(service->given);
    g_free(service);
}

static void isolate(void *unused) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static bool start(ReaderService *service, GError **error) {
    if (!(service->yaml = yaml_service_start(error))) {
        return false;
    }
    int yaml = yaml_service_socket(service->yaml);
    ReaderOptions options = service->options;
    options.overlay = NULL;
    g_auto(GStrv) common = reader_command((char *[]){NULL}, options, yaml, error);
    int ends[2];
    if (!common) {
        return false;
    }
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return set_error(error, "cannot open a socket to the reader: %s", g_strerror(errno));
    }
    service->channel = ends[0];
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)common);
    g_strv_builder_add(builder, "--serve");
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autofree char *home = bundled_path("harness/dags/reader");
    bool has_started = g_spawn_async_with_pipes_and_fds(
        home, (const char *const *)command, NULL, G_SPAWN_DO_NOT_REAP_CHILD, isolate, NULL, ends[1],
        ends[1], -1, &yaml, &yaml, 1, &service->pid, NULL, NULL, NULL, error);
    close(ends[1]);
    return has_started;
}

/* A new object with each text that the reader lacks, and null for each that it is to drop. */
static json_t *overlay_changes(ReaderService *service) {
    json_t *files = overlay_files(service->options.overlay);
    json_t *changes = json_object();
    const char *path;
    json_t *text;
    json_object_foreach(service->given, path, text) {
        if (!json_object_get(files, path)) {
            json_object_set_new(changes, path, json_null());
        }
    }
    json_object_foreach(files, path, text) {
        if (json_object_get(service->given, path) != text) {
            json_object_set(changes, path, text);
        }
    }
    json_object_clear(service->given);
    json_object_update(service->given, files);
    return changes;
}

/* Sends `line`, and gives the answer, or NULL if none came by the deadline. */
static json_t *exchange(int channel, Text line, gint64 deadline) {
    g_autoptr(GString) answer = g_string_new(NULL);
    while (answer->len == 0 || answer->str[answer->len - 1] != '\n') {
        struct pollfd watched = {channel, line.length > 0 ? POLLOUT : POLLIN};
        poll_until(&watched, 1, deadline);
        char bytes[READ_BYTES];
        ssize_t count = line.length > 0
                            ? send(channel, line.data, line.length, MSG_NOSIGNAL | MSG_DONTWAIT)
                            : recv(channel, bytes, sizeof bytes, MSG_DONTWAIT);
        if (count == 0 || (count < 0 && errno != EAGAIN) || g_get_monotonic_time() > deadline) {
            return NULL;
        }
        if (count > 0 && line.length > 0) {
            line = text_from(line, (size_t)count);
        } else if (count > 0) {
            g_string_append_len(answer, bytes, count);
        }
    }
    return json_parse((Text){answer->str, answer->len});
}

static json_t *ask_until(ReaderService *service, json_t *request, gint64 deadline, GError **error) {
    if (!service->pid && !start(service, error)) {
        stop(service);
        return NULL;
    }
    json_object_set_new(request, "overlay", overlay_changes(service));
    g_autoptr(GString) line = g_string_new(NULL);
    append_json(line, request);
    g_string_append_c(line, '\n');
    json_t *answer = exchange(service->channel, (Text){line->str, line->len}, deadline);
    if (answer) {
        return answer;
    }
    stop(service);
    if (g_get_monotonic_time() > deadline) {
        set_error(error, "the reader of DAG files gave no answer in %g s", service->timeout);
    } else {
        set_error(error, "the reader of DAG files ended without an answer; it needs Python 3.10 or "
                         "later, which --python can name");
    }
    return NULL;
}

json_t *reader_service_ask(ReaderService *service, json_t *request, GError **error) {
    g_autoptr(json_t) owned = request;
    gint64 deadline = seconds_from_now(service->timeout);
    if (!service->pid) {
        return ask_until(service, owned, deadline, error);
    }
    /* One that was running may have been killed long ago, so a new one is asked too. */
    g_autoptr(GError) failure = NULL;
    json_t *answer = ask_until(service, owned, deadline, &failure);
    if (!answer && g_get_monotonic_time() > deadline) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    return answer ? answer : ask_until(service, owned, deadline, error);
}
