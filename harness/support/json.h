/* Small additions to jansson. */
#ifndef AIRPACT_SUPPORT_JSON_H
#define AIRPACT_SUPPORT_JSON_H

#include <jansson.h>

#include "base/text.h"
#include "support/failure.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* The bytes of a JSON string; empty for anything else. */
static inline Text json_text(const json_t *string) {
    return json_is_string(string) ? (Text){json_string_value(string), json_string_length(string)}
                                  : TEXT("");
}

/* The member `key` if it is a string; otherwise NULL. */
static inline const char *json_member_string(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

/* The object under `key`, which is added empty if it is not there. Borrowed. */
json_t *json_section(json_t *object, const char *key);

/* Appends `text`, which is valid UTF-8, as a JSON string. */
void append_json_string(GString *out, Text text);

/* Appends compact JSON, with members in their order. NULL is written as null. */
void append_json(GString *out, const json_t *value);

/* The same as a new string. */
char *json_to_string(const json_t *value);

/* A new reference to the file's JSON, or NULL with an error that gives the file and line. */
json_t *json_read_file(const char *path, GError **error);

#endif
