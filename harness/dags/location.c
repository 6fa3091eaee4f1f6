/* Arithmetic on positions in a file. */
#include "dags/location.h"

Location location_after(Location start, Text text) {
    for (size_t i = 0; i < text.length; i++) {
        bool continues_character = (text.data[i] & 0xC0) == 0x80;
        if (text.data[i] == '\n') {
            start = (Location){start.file, start.line + 1, 1};
        } else if (!continues_character) {
            start.column++;
        }
    }
    return start;
}

int location_compare(Location a, Location b) {
    return a.line != b.line ? a.line - b.line : a.column - b.column;
}
