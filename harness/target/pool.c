/* Sharing requests among workers, on one thread.
 *
 * Each worker is kept a few requests ahead. Answers come in order and are flushed one by one, so a
 * failure belongs to the oldest open request; the others go back to the queue. */
#include "target/pool.h"

#include <assert.h>
#include <unistd.h>

#include "target/cleanup.h"
#include "target/progress.h"
#include "target/worker.h"

enum {
    MOST_AHEAD = 128,
    REQUESTS_WORTH_A_PROCESS = 48,
    MOST_FAILURES = 200,
    MOST_FAILURES_IN_A_ROW = 12,
};

static const double GOODBYE_SECONDS = 0.2;
static const double WAKE_SECONDS = 0.25; /* to show progress and to notice an interrupt */

static const char START_HINT[] =
    "\nA target starts in a scratch folder, with little of your environment; "
    "the settings env, pass_env and pythonpath give it more.";

struct Pool {
    const Target *target;
    Target *owned_target; /* the same, if it is freed with the pool */
    unsigned jobs;
    GPtrArray *workers;
    Greeting greeting; /* it holds a reference to the document */
    unsigned failures;
    unsigned failures_in_a_row;
};

/* One call of pool_ask. */
typedef struct {
    const Request *requests;
    GQueue waiting; /* of const Request *, not yet with a worker */
    Progress progress;
    ReplyHandler handler;
    void *data;
} Batch;

static bool await_greeting(Worker *worker, GError **error) {
    const Request *none;
    while (!worker->greeting && !worker->fault && !is_interrupted()) {
        child_exchange(worker->child, MIN(worker->deadline, seconds_from_now(WAKE_SECONDS)));
        worker_take(worker, &none);
    }
    if (worker->greeting) {
        return true;
    }
    bool needs_hint = child_output_ended(worker->child) && !worker->target->is_adapter;
    return set_error(error, "%s%s", worker->fault ? worker->problem : "interrupted",
                     needs_hint ? START_HINT : "");
}

Pool *pool_start(const Target *target, unsigned jobs, GError **error) {
    cleanup_begin();
    g_autoptr(Pool) pool = g_new0(Pool, 1);
    pool->target = target;
    pool->jobs = jobs ? jobs : g_get_num_processors();
    pool->workers = g_ptr_array_new_with_free_func((GDestroyNotify)worker_free);
    Worker *first = worker_start(target, error);
    if (first) {
        g_ptr_array_add(pool->workers, first);
    }
    if (!first || !await_greeting(first, error)) {
        g_prefix_error(error, "the target '%s' won't start: ", target->name);
        return NULL;
    }
    pool->greeting = greeting_read(json_incref(first->greeting));
    return g_steal_pointer(&pool);
}

void pool_free(Pool *pool) {
    for (size_t i = 0; i < pool->workers->len; i++) {
        child_close_input(((Worker *)pool->workers->pdata[i])->child);
    }
    gint64 deadline = seconds_from_now(GOODBYE_SECONDS);
    for (size_t i = 0; i < pool->workers->len; i++) {
        Worker *worker = pool->workers->pdata[i];
        if (!worker_is_busy(worker)) {
            child_stop(worker->child, deadline);
        }
    }
    g_ptr_array_unref(pool->workers);
    json_decref(pool->greeting.json);
    g_clear_pointer(&pool->owned_target, target_free);
    g_free(pool);
    cleanup_end();
}

Pool *pool_start_owning(Target *target, unsigned jobs, GError **error) {
    Pool *pool = pool_start(target, jobs, error);
    if (!pool) {
        target_free(target);
        return NULL;
    }
    pool->owned_target = target;
    return pool;
}

const Greeting *pool_greeting(const Pool *pool) {
    return &pool->greeting;
}

/* `json` is the target's line, or NULL after a fault. */
static void deliver(Batch *batch, const Request *request, Reply reply, const json_t *json) {
    assert((reply.kind == REPLY_ANSWERED) == (json != NULL));
    Observation observation = observation_read(json);
    reply.observation = &observation;
    batch->handler((size_t)(request - batch->requests), &reply, batch->data);
    batch->progress.done++;
}

static void count_failure(Pool *pool) {
    pool->failures++;
    pool->failures_in_a_row++;
}

static bool may_restart(const Pool *pool) {
    return pool->failures < MOST_FAILURES && pool->failures_in_a_row < MOST_FAILURES_IN_A_ROW;
}

static void start_workers(Pool *pool, const Batch *batch) {
    size_t wanted =
        (batch->waiting.length + REQUESTS_WORTH_A_PROCESS - 1) / REQUESTS_WORTH_A_PROCESS;
    while (pool->workers->len < MIN(wanted, pool->jobs) && may_restart(pool)) {
        Worker *worker = worker_start(pool->target, NULL);
        if (worker) {
            g_ptr_array_add(pool->workers, worker);
        } else {
            count_failure(pool);
        }
    }
}

/* Fewer are sent ahead towards the end, so that the workers finish together. */
static void feed(const Pool *pool, Batch *batch, Worker *worker) {
    size_t ahead = MIN(MOST_AHEAD, batch->waiting.length / (2 * pool->jobs) + 1);
    if (!worker->greeting || worker->asked.length > ahead / 2) {
        return;
    }
    while (worker->asked.length < ahead && batch->waiting.length > 0) {
        worker_ask(worker, g_queue_pop_head(&batch->waiting));
    }
}

static void exchange(Pool *pool, Batch *batch) {
    size_t count = pool->workers->len;
    g_autofree struct pollfd *watched = g_new0(struct pollfd, count * CHILD_STREAMS);
    gint64 deadline = seconds_from_now(WAKE_SECONDS);
    for (size_t i = 0; i < count; i++) {
        Worker *worker = pool->workers->pdata[i];
        feed(pool, batch, worker);
        child_watch(worker->child, watched + i * CHILD_STREAMS);
        if (worker_is_busy(worker)) {
            deadline = MIN(deadline, worker->deadline);
        } else {
            watched[i * CHILD_STREAMS + STDOUT_FILENO].fd = -1; /* an idle one may not flood us */
        }
    }
    poll_until(watched, count * CHILD_STREAMS, deadline);
    for (size_t i = 0; i < count; i++) {
        child_transfer(((Worker *)pool->workers->pdata[i])->child, watched + i * CHILD_STREAMS);
    }
}

static void settle_failure(Pool *pool, Batch *batch, Worker *worker) {
    count_failure(pool);
    if (worker->asked.length > 0) {
        deliver(batch, g_queue_pop_head(&worker->asked),
                (Reply){worker->fault, .problem = worker->problem}, NULL);
    }
    while (worker->asked.length > 0) {
        g_queue_push_head(&batch->waiting, g_queue_pop_tail(&worker->asked));
    }
}

/* While replies are judged, which can mean running bash, no pipe is served. A worker that waits for
 * the rest of a long request must not be charged for that time. */
static void extend_deadlines(Pool *pool, gint64 microseconds) {
    for (size_t i = 0; i < pool->workers->len; i++) {
        ((Worker *)pool->workers->pdata[i])->deadline += microseconds;
    }
}

static void collect(Pool *pool, Batch *batch) {
    for (unsigned i = pool->workers->len; i-- > 0;) {
        Worker *worker = pool->workers->pdata[i];
        const Request *request;
        for (json_t *observation; (observation = worker_take(worker, &request));) {
            pool->failures_in_a_row = 0;
            gint64 start = g_get_monotonic_time();
            deliver(batch, request, (Reply){REPLY_ANSWERED}, observation);
            extend_deadlines(pool, g_get_monotonic_time() - start);
            json_decref(observation);
        }
        if (worker->fault) {
            settle_failure(pool, batch, worker);
            g_ptr_array_remove_index(pool->workers, i);
        }
    }
}

static void abandon(Batch *batch) {
    Reply reply = {REPLY_CRASH, .problem = "not run: the target failed too often to be restarted"};
    while (batch->waiting.length > 0) {
        deliver(batch, g_queue_pop_head(&batch->waiting), reply, NULL);
    }
}

bool pool_ask(Pool *pool, const Request *requests, size_t count, ReplyHandler handler, void *data,
              GError **error) {
    Batch batch = {requests, G_QUEUE_INIT, progress_start(pool->target->name, count), handler,
                   data};
    for (size_t i = 0; i < count; i++) {
        g_queue_push_tail(&batch.waiting, (Request *)&requests[i]);
    }
    while (batch.progress.done < count && !is_interrupted()) {
        start_workers(pool, &batch);
        if (pool->workers->len == 0) {
            abandon(&batch);
            break;
        }
        exchange(pool, &batch);
        collect(pool, &batch);
        progress_show(&batch.progress);
    }
    progress_end(&batch.progress);
    g_queue_clear(&batch.waiting);
    if (is_interrupted()) {
        return set_error(error, "interrupted");
    }
    return true;
}
