/* The spans of an answer that may differ from run to run. A case names a kind; the recording holds
 * the marker of the form that Airflow printed, and a target must print the same form. */
#ifndef AIRPACT_CORPUS_PLACEHOLDER_H
#define AIRPACT_CORPUS_PLACEHOLDER_H

typedef struct {
    const char *kind;
    const char *marker;  /* stored in recordings, so never changed */
    const char *pattern; /* a regular expression */
} PlaceholderForm;

enum { PLACEHOLDER_FORM_COUNT = 9 };

/* Of two that can match in one place, the longer comes first. */
extern const PlaceholderForm PLACEHOLDER_FORMS[PLACEHOLDER_FORM_COUNT];

#endif
