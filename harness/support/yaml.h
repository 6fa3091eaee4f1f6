/* The user's YAML files, with the file and line in every error. */
#ifndef AIRPACT_SUPPORT_YAML_H
#define AIRPACT_SUPPORT_YAML_H

#include <yaml.h>

#include "base/text.h"
#include "support/failure.h"

typedef struct YamlFile YamlFile;

/* A place in a file. `node` is NULL for a member that is missing or left empty, which reads as an
 * empty mapping or list, or leaves a scalar at its default. Valid until the file is freed. */
typedef struct {
    YamlFile *file;
    yaml_node_t *node;
    const char *key; /* the name that it stands under, for messages */
} Yaml;

/* The bytes of a file, which the caller frees. It fails past the limit for a configuration. */
GString *read_settings_file(const char *path, GError **error);

/* Parses `text`, with errors that name `path`. If the text was translated from another format,
 * `lines` has a guint for each of its lines: the line of `path` that it came from. Otherwise it is
 * NULL. The result takes over `lines`, and the caller frees the result. */
YamlFile *yaml_file_parse(const char *path, Text text, GArray *lines, GError **error);

/* Both steps. */
YamlFile *yaml_file_read(const char *path, GError **error);

void yaml_file_free(YamlFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YamlFile, yaml_file_free)

Yaml yaml_root(YamlFile *file);
size_t yaml_line(Yaml place);

/* "FILE:LINE". The caller frees it. */
char *yaml_place(Yaml place);

/* set_error, after "FILE:LINE: ". */
bool yaml_fail(Yaml place, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Checks for a mapping with no key twice and, unless `keys` is NULL, with no key but those. */
bool yaml_expect_mapping(Yaml place, const char *const *keys, GError **error);
bool yaml_expect_list(Yaml place, GError **error);

/* The members of a checked mapping, or the items of a checked list. */
size_t yaml_count(Yaml place);
Yaml yaml_at(Yaml place, size_t index);
Yaml yaml_member(Yaml mapping, const char *key);

/* Where the key of a member is written, for an error about the member as a whole. */
Yaml yaml_key_at(Yaml mapping, size_t index);

/* `*out` borrows from the file. */
bool yaml_read_text(Yaml place, const char **out, GError **error);
bool yaml_read_flag(Yaml place, bool *out, GError **error);

/* A list of scalars, or one alone. The caller frees the result, which is NULL on an error. */
GStrv yaml_read_words(Yaml place, GError **error);

/* Appends the UTF-8 `text` as a scalar on one line, quoted so that it reads back the same. */
void append_yaml_text(GString *out, const char *text);

#endif
