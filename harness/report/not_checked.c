/* The list of what was not checked, as text for a terminal. */
#include "report/not_checked.h"

#include "support/terminal.h"

enum { PLACES_SHOWN = 40 };

static void append_place(GString *out, const json_t *place) {
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%s:%d  ", json_text(json_object_get(place, "file")).data,
                    (int)json_integer_value(json_object_get(place, "line")));
    const char *task = json_member_string(place, "task");
    if (task) {
        g_string_append_printf(line, "%s, %s: ", task,
                               json_text(json_object_get(place, "field")).data);
    }
    g_string_append(line, json_text(json_object_get(place, "reason")).data);
    append_printable(g_string_append(out, "  "), text_of(on_one_line(line->str)));
    g_string_append_c(out, '\n');
}

void append_not_checked(GString *out, const json_t *places, bool everything) {
    size_t count = json_array_size(places);
    size_t shown = everything ? count : MIN(count, PLACES_SHOWN);
    if (count > 0) {
        g_string_append(out, "\nNot checked, or only in part\n");
    }
    for (size_t i = 0; i < shown; i++) {
        append_place(out, json_array_get(places, i));
    }
    if (count > shown) {
        g_string_append_printf(out, "  … and %zu more: add --all\n", count - shown);
    }
}
