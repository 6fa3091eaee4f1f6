/* One target's settings in airpact.yaml. Relative paths are taken from `folder`. */
#ifndef AIRPACT_TARGET_SETTINGS_H
#define AIRPACT_TARGET_SETTINGS_H

#include "support/yaml.h"
#include "target/target.h"

bool target_read_settings(Target *target, Yaml settings, const char *folder, GError **error);

/* A list of paths that must exist, made absolute. The caller frees it; NULL on an error. */
GStrv read_paths(Yaml place, const char *folder, GError **error);

#endif
