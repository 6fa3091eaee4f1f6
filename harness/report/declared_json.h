/* The parts of report.json that say what a target declares, and what that leaves out. */
#ifndef AIRPACT_REPORT_DECLARED_JSON_H
#define AIRPACT_REPORT_DECLARED_JSON_H

#include "judge/declared.h"

/* Each gives a new reference: the members for the report's heading, and a list of names. */
json_t *declared_json(const Run *run, const Declared *declared);
json_t *deviations_json(unsigned deviations);

/* The set of Deviation in a list of names. */
unsigned read_deviations(const json_t *names);

/* The rules that the list `contract` leaves out. Without a list, none. */
unsigned read_waived_rules(const json_t *contract);

#endif
