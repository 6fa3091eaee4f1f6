/* Pins: how each result with a known gap differs, for each release of Airflow. They are kept in a
 * generated file. A release that was never accepted has the pins of the first one that was. */
#ifndef AIRPACT_JUDGE_PINS_H
#define AIRPACT_JUDGE_PINS_H

#include "judge/verdict.h"
#include "support/tree.h"
#include "support/yaml.h"

typedef struct {
    const char *cause; /* the key of its entry in the known gaps */
    const char *label; /* of one of that entry's other reasons; NULL for its main one */
    Verdict verdict;
    const char *signature;
} Pin;

/* It owns its pins, their text, and the trees that its functions give. */
typedef struct Pins Pins;

Pins *pins_new(void);
void pins_free(Pins *pins);

/* The pins that hold on `release`, by result id. NULL asks for the first release's. */
GTree *pins_on(const Pins *pins, const char *release);

/* The same, after giving `release` pins of its own, so that changing them leaves the others' be. */
GTree *pins_claim(Pins *pins, const char *release, GError **error);

/* Adds or replaces a pin in `tree`, which is one of `pins`'s. Its text is copied. */
void pins_set(Pins *pins, GTree *tree, const char *id, Pin pin);

/* Removes the pin of `id` from every release. False if there was none. */
bool pins_forget(Pins *pins, const char *id);

/* The labels that pins use, as a set for each cause that has a pin. The caller frees the table. */
GHashTable *pins_labels_by_cause(const Pins *pins);

/* Reads the `id`, `verdict` and `got` of a mapping. The text is borrowed from the file. */
bool pin_read(Yaml place, const char **id, Pin *pin, GError **error);

/* Reads into new `pins`, and leaves out each pin whose cause is not a key of `causes`. */
bool pins_read(Pins *pins, const char *path, GTree *causes, GError **error);
bool pins_write(const Pins *pins, const char *path, GError **error);

/* What the pins and the known gaps beside them share. */
#define GAPS_FORMAT "2"
bool gaps_read_text(Yaml mapping, const char *key, const char **out, GError **error);

#endif
