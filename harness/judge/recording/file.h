/* The stored answers of one case file for one version of Airflow. docs/recordings.md gives the
 * format. */
#ifndef AIRPACT_JUDGE_RECORDING_FILE_H
#define AIRPACT_JUDGE_RECORDING_FILE_H

#include "judge/recording.h"

enum { RECORDING_FORMAT = 1 };

/* Where the answers to one of a case's scenarios are. */
typedef struct {
    char *hash; /* of the scenario as it was recorded; NULL if the case had no such path */
    unsigned variant_count;
    unsigned answer_index[VARIANT_COUNT];
} RecordedPath;

/* One line of a file. It holds a reference to each answer's document. */
typedef struct {
    char *slug;
    RecordedPath paths[PATH_COUNT];
    size_t answer_count;
    Observation answers[]; /* each distinct one once */
} RecordedCase;

typedef struct {
    char *path;
    json_t *versions; /* NULL while there is no file */
    GTree *cases;     /* of RecordedCase, by slug */
    char *damage;     /* why the file can't be used, and so reads as empty; or NULL */
    bool too_new;     /* the damage is only that a later airpact wrote it */

    json_t *versions_as_read;
    GHashTable *edited; /* the slugs that were put or removed since */
} RecordingFile;

/* The documents of a case's answers, by the index of the scenario and then by Variant. */
typedef json_t *AnswerTable[PATH_COUNT][VARIANT_COUNT];

/* How many variants are stored for each scenario of the case. */
unsigned variant_count(const Case *item);

/* Whether it has the shape that recording.h describes, with its marks inside its command. */
bool answer_is_sound(const json_t *answer);

/* Where the recordings of the case files in `case_folder` are. The caller frees both results. */
char *recording_folder(const char *case_folder, const char *version);
char *recording_path(const CaseFile *file, const char *version);

/* Never NULL: see `versions` and `damage`. */
RecordingFile *recording_file_read(const char *path);
void recording_file_free(RecordingFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RecordingFile, recording_file_free)

RecordingStatus recording_file_answer(const RecordingFile *file, const CaseScenario *scenario,
                                      unsigned variant, const Observation **answer);

/* Found when it holds exactly the scenarios that the case has now. */
RecordingStatus recording_file_status(const RecordingFile *file, const Case *item);

void recording_file_put(RecordingFile *file, const Case *item, AnswerTable answers);
void recording_file_remove(RecordingFile *file, const char *slug);

/* Makes the edits to the file as it is now, so that what another process recorded meanwhile is
 * kept. Replaces it atomically, or deletes it when it has no case left. */
bool recording_file_write(const RecordingFile *file, GError **error);

#endif
