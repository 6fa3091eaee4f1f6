/* The client side of the target protocol, for one process. */
#ifndef AIRPACT_TARGET_WORKER_H
#define AIRPACT_TARGET_WORKER_H

#include "target/child.h"
#include "target/pool.h"

typedef struct {
    const Target *target;
    Child *child;
    json_t *greeting; /* NULL until it has come */
    GQueue asked;     /* of const Request *: sent and not yet answered, oldest first */
    gint64 deadline;  /* for the greeting, or for the oldest request */
    size_t consumed;  /* bytes of the child's output that are dealt with */
    size_t searched;  /* and that hold no newline after those */
    ReplyKind fault;  /* REPLY_ANSWERED while it is sound */
    char *problem;    /* the fault in words */
} Worker;

Worker *worker_start(const Target *target, GError **error);
void worker_free(Worker *worker);

/* `request` must stay valid until it is answered or the worker is freed. */
void worker_ask(Worker *worker, const Request *request);

/* Whether it owes a greeting or an answer. */
bool worker_is_busy(const Worker *worker);

/* A new reference to the next observation, whose request goes to `*answered`. NULL when none has
 * come yet, or when the worker has failed: then `fault` is set and its process has ended. */
json_t *worker_take(Worker *worker, const Request **answered);

#endif
