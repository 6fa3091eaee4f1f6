/* Threads that take items from one list, in its order. */
#include "support/threads.h"

#include <stdatomic.h>

/* More would gain little, and each may hold as much memory as its largest task needs. */
enum { MOST_THREADS = 4 };

struct Tasks {
    const GPtrArray *items;
    TaskLoop *loop;
    atomic_size_t next;
};

static void *run_loop(void *pointer) {
    Tasks *tasks = pointer;
    tasks->loop(tasks);
    return NULL;
}

void share_tasks(const GPtrArray *items, TaskLoop *loop) {
    Tasks tasks = {items, loop, 0};
    size_t count = MIN(MIN(items->len, g_get_num_processors()), MOST_THREADS);
    GThread *threads[MOST_THREADS] = {NULL};
    for (size_t i = 1; i < count; i++) {
        threads[i] = g_thread_try_new(NULL, run_loop, &tasks, NULL); /* or the rest do its share */
    }
    if (count > 0) {
        loop(&tasks);
    }
    for (size_t i = 1; i < count; i++) {
        g_clear_pointer(&threads[i], g_thread_join);
    }
}

void *tasks_take(Tasks *tasks) {
    size_t index = atomic_fetch_add(&tasks->next, 1);
    return index < tasks->items->len ? tasks->items->pdata[index] : NULL;
}

void tasks_stop(Tasks *tasks) {
    atomic_store(&tasks->next, tasks->items->len);
}
