/* An open document, with its analysis. The workspace decides when that is brought up to date. */
#ifndef AIRPACT_LSP_ENTRY_H
#define AIRPACT_LSP_ENTRY_H

#include "lsp/users.h"

/* A project, with what has been learnt under its options. */
typedef struct {
    Project *project;
    Users *users;
} Section;

/* It owns its documents and analyses. */
typedef struct {
    Document *document;
    Document *source; /* its text in the overlay */
    const char *root; /* the editor's folder that has it, or NULL */
    Overlay *overlay;
    Section *section; /* NULL until it is first read */
    Analysis *analysis;
    Analysis *failure; /* of the present text, if that is not the source */
    bool is_edited;    /* since the overlay was given its text */
    bool is_searched;  /* for users */
    bool needs_search; /* again, when there is time */
    bool is_near_dags;
} Entry;

/* What is known of a document. All of it is borrowed. */
typedef struct {
    /* The DAGs that it makes, and those of the files that import it or use it as a template. */
    const Folder *folder;
    const LintOptions *options; /* with the release's vocabulary, and what is declared */
    const Findings *findings;   /* in any of the folder's files */
    /* The text that their Locations are in. While the document cannot be parsed, that is a mended
     * text or the last that could be, and `failure` says what is wrong with the present one. */
    const Document *source;
    const Findings *failure;
} Reading;

/* Takes over `document`, and borrows the others. The caller frees the result. */
Entry *entry_new(Document *document, const char *root, Overlay *overlay);
void entry_free(Entry *entry);

/* Drops its section and all that was learnt in it, and marks it as edited. */
void entry_forget(Entry *entry);

/* Gives the overlay the present text, or else a mended one. Without a section, it reads nothing. */
void entry_take_edit(Entry *entry);

/* Whether the document differs from its source only within the line of `offset`. */
bool entry_differs_only_at(const Entry *entry, size_t offset);

bool entry_has_dags(const Entry *entry);

/* Whether nothing can be said of a template file until more DAG files have been examined. */
bool entry_awaits_users(Entry *entry);

/* These two need a section. The first looks for the DAG files that use the document. The second
 * reads and lints whatever has changed; if the reader fails, the analysis that there is stays. */
void entry_search(Entry *entry);
void entry_update_analysis(Entry *entry);

/* It must have an analysis. */
Reading entry_reading(const Entry *entry);

#endif
