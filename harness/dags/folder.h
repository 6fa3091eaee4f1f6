/* A team's DAGs, as the reader in airpact_adapters/dags found them without running them.
 *
 * Text that is known only when a file is imported is opaque: see opaque.h. Everything here belongs
 * to the Folder, and never changes. */
#ifndef AIRPACT_DAGS_FOLDER_H
#define AIRPACT_DAGS_FOLDER_H

#include "airflow/release.h"
#include "support/json.h"

typedef struct {
    const char *file;
    int line;
    int column; /* in characters, from 1 */
} Location;

/* What Airflow does with a string. */
typedef enum {
    ROLE_TEMPLATE, /* it renders it */
    /* It never renders the Jinja in these four. */
    ROLE_FIELD,
    ROLE_BODY,
    ROLE_PARAM,
    ROLE_MACRO,

    ROLE_LITERAL,    /* in a template field, but exempt */
    ROLE_REFERENCE,  /* an XComArg or a param stands here */
    ROLE_PULL,       /* a pull in the task's Python code, restated as a template */
    ROLE_UNRESOLVED, /* a template field whose value is not known */
    ROLE_DOUBTFUL,   /* Jinja in a field that may or may not be rendered */
} Role;

typedef struct {
    Role role;
    const char *field; /* with the keys that lead to the string: "op_kwargs.day" */
    Text text;
    bool is_certain;       /* false for one of several values that the field may have */
    const json_t *anchors; /* where its parts were written; see dag_string_locate */
    const json_t *eaten;   /* [start, end] of each pair of braces that may have been meant as two */
} DagString;

typedef struct {
    json_t *known; /* name: value */
    bool is_open;  /* there may be others */
} Names;

typedef struct {
    const char *id;
    Location location;
    const char *operator_name;
    bool runs_python;
    bool is_mapped;
    bool is_native;
    json_t *template_ext;
    const json_t *attributes; /* names that the operator has, beside those of every task */
    Names params;
    DagString *strings;
    size_t string_count;
} Task;

typedef enum {
    SCHEDULE_NONE,     /* or not known */
    SCHEDULE_DEFAULT,  /* daily on Airflow 2, and none on 3 */
    SCHEDULE_PLAIN,    /* a cron string or a duration: its interval is empty on Airflow 3 */
    SCHEDULE_INSTANT,  /* a timetable whose interval is always empty */
    SCHEDULE_INTERVAL, /* one whose interval lasts until the next run */
    SCHEDULE_OTHER,
} Schedule;

typedef struct {
    const char *id;
    Location location;
    Schedule schedule;
    int period; /* seconds between scheduled runs, or 0 if that is not simple */
    bool runs_on_assets;
    Names params, macros, filters;
    bool renders_twice; /* a macro or filter of its own may render what it is given */
    bool is_native;
    bool is_lenient;
    json_t *jinja; /* jinja_environment_kwargs; NULL if they are not known */
    const json_t *search_path;
    bool has_hidden_folders; /* a file that is not on that path may still exist in production */
    bool has_hidden_tasks;
    const json_t *edges; /* see graph.h */
    DagString *strings;  /* among its params and macros */
    size_t string_count;
    Task *tasks;
    size_t task_count;
} Dag;

typedef struct {
    Location location;
    const char *reason;
    bool is_whole_file;
} Omission;

typedef struct {
    json_t *document;
    size_t file_count;
    Dag *dags;
    size_t dag_count;
    Omission *omissions; /* files that could not be read, and templates that reach no operator */
    size_t omission_count;
} Folder;

typedef struct {
    const char *python;     /* NULL for python3 */
    const Release *release; /* which decides how .airflowignore is read */
    bool looks_around;      /* the paths are template files: read the DAGs near them */
} ReaderOptions;

/* Reads the files and folders `paths`, which is NULL-terminated. */
Folder *folder_read(char *const *paths, ReaderOptions options, GError **error);
void folder_free(Folder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Folder, folder_free)

/* Where the byte `offset` of the string was written, or `fallback` if that is not known. */
Location dag_string_locate(const DagString *string, size_t offset, Location fallback);

/* `start`, moved past `text`. */
Location location_after(Location start, Text text);

/* The extension that makes Airflow take `text` for the name of a file, or NULL. */
const char *task_file_extension(const Task *task, Text text);

/* The file of that name on the DAG's search path, or NULL. The caller frees it. */
char *dag_find_file(const Dag *dag, Text name);

#endif
