/* A run as the terminal shows it. */
#ifndef AIRPACT_REPORT_TERMINAL_H
#define AIRPACT_REPORT_TERMINAL_H

#include <stdio.h>

#include "judge/summary.h"

/* The causes, the unexpected results, the table by family and a closing line. Long lists are cut
 * short unless `everything` is asked for. */
void print_run(FILE *stream, const Run *run, const Summary *summary, bool everything);

#endif
