/* Generates settings, reads what the explorer needs to know of each, and simplifies them. */
#include "analysis/explore/setting.h"

#include "judge/sent_scenario.h"

enum { DEEPEST_KEY = 3 /* dag.params.table */ };

/* Takes a reference of its own to `json`. */
static Setting *setting_new(json_t *json) {
    const json_t *task = json_object_get(json, "task");
    json_int_t attempt = MAX(1, json_integer_value(json_object_get(task, "try_number")));
    Setting *setting = g_rc_box_new(Setting);
    *setting = (Setting){
        .json = json_incref(json),
        .path = path_named(json_text(json_object_get(json, "path"))),
        .has_policy = json_object_get(json_object_get(json, "dag"), "undefined") != NULL,
        .is_dateless = json_is_null(json_object_get(json_object_get(json, "run"), "logical_date")),
        .will_retry = attempt <= json_integer_value(json_object_get(task, "retries")),
    };
    return setting;
}

/* Starts from what every setting has, and lays one option of each choice over that. */
Setting *setting_generate(const json_t *settings, GRand *random) {
    g_autoptr(json_t) json = json_deep_copy(json_object_get(settings, "always"));
    const json_t *choices = json_object_get(settings, "choices");
    for (size_t i = 0; i < json_array_size(choices); i++) {
        const json_t *options = json_array_get(choices, i);
        size_t chosen = (size_t)g_rand_int_range(random, 0, (int)json_array_size(options));
        g_autoptr(json_t) overlay = json_deep_copy(json_array_get(options, chosen));
        json_object_update_recursive(json, overlay);
    }
    return setting_new(json);
}

Setting *setting_ref(Setting *setting) {
    return g_rc_box_acquire(setting);
}

static void setting_clear(gpointer setting) {
    json_decref(((Setting *)setting)->json);
}

void setting_unref(gpointer setting) {
    g_rc_box_release_full(setting, setting_clear);
}

Setting *setting_without_path(const Setting *setting) {
    g_autoptr(json_t) json = json_copy(setting->json);
    return json_object_del(json, "path") == 0 ? setting_new(json) : NULL;
}

/* A list of copies of `object` that each lack one key, down to `depth` levels. */
static json_t *copies_less_one_key(json_t *object, int depth) {
    json_t *copies = json_array();
    const char *key;
    json_t *member;
    json_object_foreach(object, key, member) {
        json_t *without = json_copy(object);
        json_object_del(without, key);
        json_array_append_new(copies, without);
        g_autoptr(json_t) smaller = depth > 1 ? copies_less_one_key(member, depth - 1) : NULL;
        for (size_t i = 0; i < json_array_size(smaller); i++) {
            json_t *copy = json_copy(object);
            json_object_set(copy, key, json_array_get(smaller, i));
            json_array_append_new(copies, copy);
        }
    }
    return copies;
}

GPtrArray *setting_simplifications(const Setting *setting) {
    g_autoptr(json_t) copies = copies_less_one_key(setting->json, DEEPEST_KEY);
    GPtrArray *settings = g_ptr_array_new_with_free_func(setting_unref);
    for (size_t i = 0; i < json_array_size(copies); i++) {
        g_ptr_array_add(settings, setting_new(json_array_get(copies, i)));
    }
    return settings;
}
