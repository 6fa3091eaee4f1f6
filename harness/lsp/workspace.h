/* The open documents, and what is known of each.
 *
 * An edit only marks what may be out of date. Reading and linting wait until a request needs them,
 * or until the editor is idle. A result that is borrowed lasts until the request is answered. */
#ifndef AIRPACT_LSP_WORKSPACE_H
#define AIRPACT_LSP_WORKSPACE_H

#include "lsp/entry.h"

typedef struct Workspace Workspace;

/* It borrows `client`. It takes over `roots`, the editor's folders, which may be none. */
Workspace *workspace_new(ServerOptions options, Client *client, GStrv roots);
void workspace_free(Workspace *workspace);

/* For the features. */

/* Brings the document's reading up to date with every edit. False if the reader has given none. */
bool workspace_read(Workspace *workspace, const Document *document, Reading *reading);

/* The same, but without waiting for the reader if all that has changed is on the line of `offset`.
 * Its `source` is then the text before those edits. */
bool workspace_glance(Workspace *workspace, const Document *document, size_t offset,
                      Reading *reading);

/* An object in which a feature may keep what it has learnt of files, by their paths. Borrowed. */
json_t *workspace_notes(Workspace *workspace);

/* The open document with that URI, or NULL. Borrowed. */
const Document *workspace_document(const Workspace *workspace, const char *uri);

/* The present text of any file, whether it is open or on disk. Borrowed. */
const Document *workspace_file(Workspace *workspace, const char *path);

/* Where a Range of a reading is now, in the workspace_file of its file. */
ByteRange workspace_bytes(Workspace *workspace, Range range);

/* For the server. */

/* The path of a document that is being opened, or NULL if it is not served. One that has no name
 * yet gets a made-up path in the first root. The caller frees it. */
char *workspace_path(const Workspace *workspace, const char *uri, const char *language);

/* Takes over `document`. */
void workspace_open(Workspace *workspace, Document *document);

/* False if one of the `contentChanges` is malformed. The others are applied. */
bool workspace_change(Workspace *workspace, const Document *document, const json_t *changes,
                      json_int_t version);
void workspace_close(Workspace *workspace, const Document *document);

/* Replaces the editor's settings. */
void workspace_configure(Workspace *workspace, json_t *settings);

/* Files may have changed on disk. If that `is_certain`, users are looked for again too. */
void workspace_check_disk(Workspace *workspace, bool is_certain);

/* Does one short piece of the work that is waiting, and gives false if there was none. If a
 * document's diagnostics may have changed, it is put in `*due`. */
bool workspace_work(Workspace *workspace, const Document **due);

/* After an edit, only the edited document's work is done before this time on the monotonic clock.
 */
gint64 workspace_lull(const Workspace *workspace);

/* Frees what workspace_file has read. */
void workspace_release_files(Workspace *workspace);

#endif
