/* The command line of `airpact render`. */
#ifndef AIRPACT_CLI_RENDER_REQUEST_H
#define AIRPACT_CLI_RENDER_REQUEST_H

#include "cli/command.h"
#include "dags/options.h"
#include "dags/preview.h"

/* Start from a zeroed one. It owns its members. */
typedef struct {
    GStrv operands;
    char *task;
    char *dag;
    DagOptions given;
    Config *config;
    char *field;
    char *out;
    gboolean all, strict;
    bool is_json;
    bool is_dated; /* by --date or --at */
    GStrv run_types;
    const Release *release;
    GArray *names; /* of RunName; never empty */
    PreviewSamples samples;
    json_t *for_reader; /* the Variables and connections, as the reader takes them */
} RenderRequest;

bool render_request_parse(RenderRequest *request, CommandLine *line, GError **error);
void render_request_clear(RenderRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RenderRequest, render_request_clear)

/* A new array of the PreviewRuns that it asks for, which borrow from it. NULL if the DAG has no run
 * that starts when it says. */
GArray *render_request_runs(const RenderRequest *request, const Dag *dag, GError **error);

/* The first of those. If the DAG has no such run, it is the nearest, with a doubt that says so. */
PreviewRun render_request_run(const RenderRequest *request, const Dag *dag);

/* Whether it asks for a form that chooses among all the fields of some DAGs. */
static inline bool render_request_chooses(const RenderRequest *request) {
    return request->all || request->field || request->out || request->is_json || request->strict;
}

/* Reads the DAGs at `paths`, or near them. The caller frees the result. */
Folder *render_request_read(const RenderRequest *request, char *const *paths, bool looks_around,
                            GError **error);

#endif
