/* The catalogue of features, as a list and as a specification. */
#ifndef AIRPACT_REPORT_FEATURES_H
#define AIRPACT_REPORT_FEATURES_H

#include "corpus/catalogue.h"

/* A line for each feature: its name, tier and specification, separated by tabs. */
void append_feature_list(GString *out, const Catalogue *catalogue);

/* Its links to the probes hold in a folder beside `cases`. */
void append_specification(GString *out, const Catalogue *catalogue);

#endif
