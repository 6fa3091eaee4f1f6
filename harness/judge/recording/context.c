/* Stores what the Airflow adapter discovers, without knowing its shape. */
#include "judge/recording/context.h"

#include "corpus/sources.h"
#include "judge/recording/file.h"
#include "judge/recording/probes.h"
#include "support/paths.h"

char *recorded_context_path(const char *version) {
    g_autofree char *cases = bundled_path("cases");
    return g_build_filename(cases, RECORDINGS_FOLDER, version, "context.json", NULL);
}

GStrv recorded_versions(void) {
    g_autofree char *cases = bundled_path("cases");
    g_autofree char *folder = g_build_filename(cases, RECORDINGS_FOLDER, NULL);
    g_autoptr(GPtrArray) names = list_folder(folder, NULL);
    g_autoptr(GStrvBuilder) versions = g_strv_builder_new();
    for (size_t i = 0; names && i < names->len; i++) {
        g_autofree char *path = recorded_context_path(names->pdata[i]);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            g_strv_builder_add(versions, names->pdata[i]);
        }
    }
    return g_strv_builder_end(versions);
}

json_t *recorded_context_read(const char *version, GError **error) {
    g_autofree char *path = recorded_context_path(version);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        set_error(error,
                  "the context of Airflow %s is not recorded; run 'airpact record --airflow %s'",
                  version, version);
        return NULL;
    }
    g_autoptr(json_t) context = json_read_file(path, error);
    if (context && json_integer_value(json_object_get(context, "format")) != RECORDING_FORMAT) {
        set_error(error, "%s: not in format %d; delete it and record again", path,
                  RECORDING_FORMAT);
        return NULL;
    }
    return g_steal_pointer(&context);
}

bool recorded_context_write(const char *version, const json_t *context, GError **error) {
    g_autofree char *path = recorded_context_path(version);
    g_autofree char *json = json_dumps(context, JSON_INDENT(1));
    g_autofree char *text = g_strconcat(json, "\n", NULL);
    return write_file(path, text, strlen(text), error);
}

typedef struct {
    json_t *found;
    char *problem;
} Discovery;

static void store_discovery(size_t index, const Reply *reply, void *data) {
    Discovery *discovery = data;
    discovery->found = json_incref(json_object_get(reply->observation->json, "discovery"));
    if (!json_is_object(discovery->found)) {
        discovery->problem =
            reply->problem ? g_strdup(reply->problem) : json_to_string(reply->observation->json);
    }
}

json_t *discover_context(Pool *pool, GError **error) {
    Request request = {"context", TEXT("{\"id\":\"context\",\"discover\":true}")};
    Discovery discovery = {NULL};
    bool finished = pool_ask(pool, &request, 1, store_discovery, &discovery, error);
    g_autoptr(json_t) found = discovery.found;
    g_autofree char *problem = discovery.problem;
    if (!finished) {
        return NULL;
    }
    if (problem) {
        set_error(error, "nothing was recorded, since Airflow didn't describe its context: %s",
                  problem);
        return NULL;
    }
    g_autoptr(json_t) context = json_pack("{si sO}", "format", RECORDING_FORMAT, "versions",
                                          pool_greeting(pool)->versions.json);
    json_object_update(context, found);
    return record_probes(pool, context, error) ? g_steal_pointer(&context) : NULL;
}

/* `place` is the dotted path of both objects, with its last dot; it is empty at the top. */
static void compare_objects(GPtrArray *differences, const char *place, const json_t *recorded,
                            const json_t *fresh) {
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)recorded, key, value) {
        const json_t *now = json_object_get(fresh, key);
        if (json_equal(value, now) || (!*place && g_str_equal(key, "versions"))) {
            continue;
        }
        if (json_is_object(value) && json_is_object(now)) {
            g_autofree char *inside = g_strconcat(place, key, ".", NULL);
            compare_objects(differences, inside, value, now);
        } else {
            g_ptr_array_add(differences,
                            g_strconcat(place, key, now ? " has changed" : " is gone", NULL));
        }
    }
    json_object_foreach((json_t *)fresh, key, value) {
        if (!json_object_get(recorded, key)) {
            g_ptr_array_add(differences, g_strconcat(place, key, " is new", NULL));
        }
    }
}

GPtrArray *context_differences(const json_t *recorded, const json_t *fresh) {
    GPtrArray *differences = g_ptr_array_new_with_free_func(g_free);
    compare_objects(differences, "", recorded, fresh);
    return differences;
}
