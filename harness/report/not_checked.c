/* The list of what was not checked, as text for a terminal. */
#include "report/not_checked.h"

#include "support/terminal.h"

enum { PLACES_SHOWN = 40 };

static void append_place(GString *out, const UncheckedPlace *place) {
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%s:%d  ", place->file, place->line);
    if (place->task) {
        g_string_append_printf(line, "%s, %s: ", place->task, place->field);
    }
    g_string_append(line, place->reason);
    append_printable(g_string_append(out, "  "), text_of(on_one_line(line->str)));
    g_string_append_c(out, '\n');
}

void append_not_checked(GString *out, const GArray *places, bool everything) {
    size_t count = unchecked_count(places);
    size_t shown = everything ? count : MIN(count, PLACES_SHOWN);
    if (count > 0) {
        g_string_append(out, "\nNot checked, or only in part\n");
    }
    for (size_t i = 0; i < shown; i++) {
        append_place(out, &g_array_index(places, UncheckedPlace, i));
    }
    if (count > shown) {
        g_string_append_printf(out, "  … and %zu more: add --all\n", count - shown);
    }
}
