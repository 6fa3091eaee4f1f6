/* Shares independent tasks among the processors. */
#ifndef AIRPACT_SUPPORT_THREADS_H
#define AIRPACT_SUPPORT_THREADS_H

#include <glib.h>
#include <stdbool.h>

/* The tasks of one call of share_tasks. */
typedef struct Tasks Tasks;

/* Does tasks until tasks_take gives NULL. It runs once on each thread. */
typedef void TaskLoop(Tasks *tasks);

/* Runs `loop` on a few threads, of which the caller's is one. None is left when this returns, so
 * the rest of the program has one thread. */
void share_tasks(const GPtrArray *items, TaskLoop *loop);

/* The first item that no thread has taken, or NULL. */
void *tasks_take(Tasks *tasks);

/* Gives out no more items. Those before one that was taken have all been taken too. */
void tasks_stop(Tasks *tasks);

#endif
