/* Parses the reader's description of DAGs, which docs/reader.md specifies. */
#ifndef AIRPACT_DAGS_READING_DESCRIPTION_H
#define AIRPACT_DAGS_READING_DESCRIPTION_H

#include "dags/folder.h"

/* The version of the description. It is FORMAT in the reader. */
enum { DESCRIPTION_FORMAT = 3 };

/* The Folder that `document` describes, which the caller frees; or NULL with an error, if it is of
 * another format. The Folder keeps a reference to `document`, and borrows the overlay of `options`.
 */
Folder *description_parse(json_t *document, ReaderOptions options, GError **error);

#endif
