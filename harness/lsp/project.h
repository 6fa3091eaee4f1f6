/* The files that share a configuration, with the lint's options and the reader that follow from it.
 */
#ifndef AIRPACT_LSP_PROJECT_H
#define AIRPACT_LSP_PROJECT_H

#include "dags/lint/lint.h"
#include "dags/options.h"
#include "dags/reading/reader_service.h"
#include "lsp/client.h"
#include "lsp/stamps.h"

/* What the command line says. It alone names a program. */
typedef struct {
    DagOptions given; /* borrowed. Without a `config`, each file has the one that is nearest */
    double timeout;   /* for one answer of the reader, in seconds */
} ServerOptions;

/* What every project is made from. All of it is borrowed. */
typedef struct {
    ServerOptions options;
    json_t *settings; /* the editor's: `airflow`, `advice` and `disable` */
    Client *client;
    Overlay *overlay;
} ProjectBasis;

/* Owns its members, but for the client. */
typedef struct {
    Config *config; /* NULL if there is none, or if it is wrong */
    LintOptions lint;
    ReaderService *reader;
    Client *client;
    char *complaint; /* the last that the user was shown about the reader */
    bool is_stalled; /* the reader has failed, and is not asked again until this is cleared */
} Project;

/* The configuration that applies to the file at `path`, or NULL. The caller frees it. Each file
 * that could change the answer is added to `sought`. */
char *project_config_path(const ProjectBasis *basis, const char *path, Stamps *sought);

/* The user is told of a setting that is wrong, and its default is taken. The result is NULL only if
 * airpact's own recordings cannot be read. The caller frees it. */
Project *project_new(const ProjectBasis *basis, const char *config_path);
void project_free(Project *project);

/* As reader_service_ask. The user is told of a failure, which gives NULL. */
json_t *project_ask(Project *project, json_t *request);

#endif
