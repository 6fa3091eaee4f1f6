/* Matching a pull with the uses of text whose kind is `pushed`. */
#include "dags/rules/common/pushed.h"

#include "dags/lint/xcoms/pulls.h"
#include "dags/python_facts.h"
#include "value/containers.h"

bool keys_step(Text *keys, Text key) {
    if (!text_starts_with(*keys, key) || text_byte(*keys, key.length) != '\n') {
        return false;
    }
    *keys = text_from(*keys, key.length + 1);
    return true;
}

bool keys_allow(Text *keys, Text key) {
    while (keys_step(keys, TEXT(EXCEPT))) {
        if (keys_step(keys, key)) {
            return false;
        }
        *keys = text_from(*keys, text_find(*keys, TEXT("\n"), 0) + 1);
    }
    return true;
}

/* Takes the key of an XCom, which may also be that of an item of the task's result. */
static bool step_into_xcom(PushedPart *part, Text key) {
    const Pushes *pushes = &part->producer->pushes;
    if (!keys_step(&part->keys, TEXT(RETURN_KEY))) {
        return keys_step(&part->keys, key);
    }
    if (text_is(key, RETURN_KEY)) {
        return !pushes->is_off;
    }
    if (pushes->is_off || !pushes->has_multiple_outputs || !keys_allow(&part->keys, key)) {
        return false;
    }
    part->item = part->keys.length ? TEXT("") : key;
    return part->item.length || keys_step(&part->keys, key);
}

static void add_parts(GArray *parts, const Task *task, Text key) {
    for (size_t i = 0; i < task->text_use_count; i++) {
        const TextUse *use = &task->text_uses[i];
        PushedPart part = {task, &use->string, text_of(use->detail)};
        if (g_str_equal(use->kind, "pushed") && step_into_xcom(&part, key)) {
            g_array_append_val(parts, part);
        }
    }
}

GArray *parts_pulled(const Check *check, const Pull *pull) {
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(PushedPart));
    Value id = pull->task_ids;
    if (id.kind == VALUE_LIST && count_of(id) == 1) {
        id = id.list->items[0];
    }
    if (id.kind != VALUE_STR || !is_of_own_run(check, pull)) {
        return parts;
    }
    const Task *producer = task_with_id(check, value_text(id));
    if (producer) {
        add_parts(parts, producer, pull_key(pull));
        return parts;
    }
    /* Tasks may share an id, and an XComArg also names one whose id is partly opaque. */
    for (size_t i = 0; i < check->dag->task_count; i++) {
        if (text_is(value_text(id), check->dag->tasks[i].id)) {
            add_parts(parts, &check->dag->tasks[i], pull_key(pull));
        }
    }
    return parts;
}
