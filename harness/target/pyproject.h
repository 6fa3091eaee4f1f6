/* The table [tool.airpact] of a pyproject.toml, which has the keys of airpact.yaml. */
#ifndef AIRPACT_TARGET_PYPROJECT_H
#define AIRPACT_TARGET_PYPROJECT_H

#include "support/yaml.h"

/* Whether a file's `text` has a line that opens the table. This starts no Python. */
bool pyproject_has_settings(const char *text);

/* The table as if it were a YAML file, whose errors name lines of `path`. The caller frees it. */
YamlFile *pyproject_parse(const char *path, Text text, GError **error);

#endif
