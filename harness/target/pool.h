/* A pool of a target's processes. It asks them many scenarios at once, and outlives any that
 * crashes, hangs, floods its output or prints garbage. Freeing it leaves no process behind. */
#ifndef AIRPACT_TARGET_POOL_H
#define AIRPACT_TARGET_POOL_H

#include "target/greeting.h"
#include "target/observation.h"
#include "target/target.h"

typedef struct Pool Pool;

typedef struct {
    const char *id; /* the reply must echo it */
    Text json;      /* one line, without its newline */
} Request;

typedef enum { REPLY_ANSWERED, REPLY_CRASH, REPLY_TIMEOUT } ReplyKind;

/* Borrowed for the length of the callback; observation_keep keeps the observation. */
typedef struct {
    ReplyKind kind;
    const Observation *observation; /* never NULL, but of nothing unless answered */
    const char *problem; /* what went wrong, then the end of standard error; NULL if answered */
} Reply;

/* Called exactly once for each request, in no set order. `index` is the request's. */
typedef void (*ReplyHandler)(size_t index, const Reply *reply, void *data);

/* Starts one process and waits for its greeting; more start, up to `jobs`, when there is work for
 * them. 0 jobs means one for each processor. `target` must outlive the pool. */
Pool *pool_start(const Target *target, unsigned jobs, GError **error);
/* The same, but takes `target` over, even when it fails. */
Pool *pool_start_owning(Target *target, unsigned jobs, GError **error);
void pool_free(Pool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, pool_free)

/* The first line that the target printed. It belongs to the pool. */
const Greeting *pool_greeting(const Pool *pool);

/* Asks every request, showing progress on standard error if that takes long. It may be called again
 * on the same processes. Fails only when the user interrupts it. */
bool pool_ask(Pool *pool, const Request *requests, size_t count, ReplyHandler handler, void *data,
              GError **error);

#endif
