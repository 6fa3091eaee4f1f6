/* Reading a quoted value back, as bash would. */
#ifndef AIRPACT_JUDGE_SHELL_DECODE_H
#define AIRPACT_JUDGE_SHELL_DECODE_H

#include "judge/shell/places.h"

typedef struct {
    Text text;
    size_t at;
    Quoting quoting;  /* in force at `at` */
    GString *decoded; /* the caller's */
} Decoder;

/* Reads one character or escape. Fails where bash would do more than read text. */
bool decoder_step(Decoder *decoder);

#endif
