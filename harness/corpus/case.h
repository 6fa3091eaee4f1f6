/* A case, the file that it came from, and its scenarios. The Corpus that loaded them owns all
 * three, and they never change afterwards. */
#ifndef AIRPACT_CORPUS_CASE_H
#define AIRPACT_CORPUS_CASE_H

#include "airflow/scenario.h"
#include "corpus/feature.h"

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

#define PATH_COUNT (PATH_PYTHON + 1)

typedef struct Case Case;

typedef struct {
    char *path;          /* absolute */
    char *shown;         /* for messages: relative to the working folder where that is shorter */
    char *family;        /* the name of its folder */
    bool bundled;        /* part of the corpus that ships with airpact */
    GPtrArray *cases;    /* every Case in it, selected or not, in the file's order */
    GPtrArray *features; /* every Feature that it declares, likewise */
} CaseFile;

typedef struct {
    const Case *owner;
    TaskPath path;
    char *id;   /* CASE_ID@path */
    char *json; /* one line, without its newline; it holds the id and leaves out defaults */
    size_t json_length;
    char hash[13]; /* of everything that Airflow's answer depends on, so not of the id */
    /* NULL for one that is recorded. Otherwise a list by Variant, which may stop before those that
     * change nothing. */
    json_t *answers;
} CaseScenario;

struct Case {
    char *id; /* FAMILY/name-with-hyphens */
    char *name;
    const char *family;
    const CaseFile *file;
    int line;
    char **tags;           /* NULL-terminated, as is the next */
    char **placeholders;   /* the kinds of span that may vary in its answers */
    bool execute;          /* its bash command may really be run. No scenario or hash holds this */
    bool refused;          /* the newest Airflow must refuse to start it. Nor is this in the hash */
    const Feature *probes; /* the feature of which it is a probe, or NULL */

    /* What judging asks of every scenario, here so that it needn't parse them. */
    UndefinedChoice undefined; /* dag.undefined */
    bool dateless;             /* run.logical_date is null */
    bool without_jinja2;       /* image.jinja2 is false */
    bool without_task_sdk;     /* image.task_sdk is false */

    CaseScenario scenarios[PATH_COUNT]; /* the first scenario_count, in the order of TaskPath */
    size_t scenario_count;
};

/* "operator", "bash" or "python". */
const char *case_path_name(TaskPath path);

/* The scenario as a tree, which the caller owns. It costs microseconds: keep it off hot paths. */
json_t *case_scenario_parse(const CaseScenario *scenario);

/* The id without its family. */
const char *case_slug(const Case *item);

/* `text` as part of an id: letters, digits and the ASCII characters of `kept`, with a hyphen for
 * each run of others between them. The caller frees it. */
char *slug_of(const char *text, const char *kept);

/* A file with no cases yet. `path` is absolute. */
CaseFile *case_file_new(const char *path);
void case_file_free(CaseFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CaseFile, case_file_free)

#endif
