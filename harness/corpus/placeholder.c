/* The table of placeholders. */
#include "corpus/placeholder.h"

const PlaceholderForm PLACEHOLDER_FORMS[PLACEHOLDER_FORM_COUNT] = {
    {"uuid", "⟨uuid⟩", "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"},
    {"uuid", "⟨uuid:hex⟩", "[0-9a-f]{32}"},
    {"address", "⟨address⟩", "0x[0-9a-fA-F]{4,16}"},
    {"clock", "⟨clock⟩", "\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(\\.\\d{6})?"},
    {"clock", "⟨clock:iso⟩", "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d{6})?"},
    {"clock", "⟨clock:nodash⟩", "\\d{8}T\\d{6}"},
    {"clock", "⟨clock:seconds⟩", "\\d{10}\\.\\d+"},
    {"clock", "⟨clock:integer⟩", "\\d{10,19}"},
    {"random", "⟨random⟩", "\\d+(\\.\\d+)?(e-\\d+)?"},
};
