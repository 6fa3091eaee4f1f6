/* The memory of unchecked places, and their form in a report. */
#include "judge/unchecked.h"

static void place_clear(void *pointer) {
    UncheckedPlace *place = pointer;
    g_free(place->file);
    g_free(place->reason);
    g_free(place->dag);
    g_free(place->task);
    g_free(place->field);
}

GArray *unchecked_places_new(void) {
    GArray *places = g_array_new(FALSE, FALSE, sizeof(UncheckedPlace));
    g_array_set_clear_func(places, place_clear);
    return places;
}

json_t *unchecked_places_json(const GArray *places) {
    if (!places) {
        return NULL;
    }
    json_t *list = json_array();
    for (size_t i = 0; i < places->len; i++) {
        const UncheckedPlace *place = &g_array_index(places, UncheckedPlace, i);
        json_array_append_new(list,
                              json_pack("{ss si ss ss* ss* ss*}", "file", place->file, "line",
                                        place->line, "reason", place->reason, "dag", place->dag,
                                        "task", place->task, "field", place->field));
    }
    return list;
}

static UncheckedPlace read_place(const json_t *entry) {
    UncheckedPlace place = {
        .file = g_strdup(json_text(json_object_get(entry, "file")).data),
        .line = (int)json_integer_value(json_object_get(entry, "line")),
        .reason = g_strdup(json_text(json_object_get(entry, "reason")).data),
        .dag = g_strdup(json_member_string(entry, "dag")),
        .task = g_strdup(json_member_string(entry, "task")),
    };
    if (place.task) {
        place.field = g_strdup(json_text(json_object_get(entry, "field")).data);
    }
    return place;
}

GArray *unchecked_places_read(const json_t *list) {
    if (!list) {
        return NULL;
    }
    GArray *places = unchecked_places_new();
    for (size_t i = 0; i < json_array_size(list); i++) {
        UncheckedPlace place = read_place(json_array_get(list, i));
        g_array_append_val(places, place);
    }
    return places;
}
