/* Checks the line
 *
 *     template field 'FIELD' of OWNER failed to render: TYPE: MESSAGE
 *
 * or its form for no single field, "template fields of OWNER ...". A runtime may put its own prefix
 * before it, and words the owner as it likes. */
#include "judge/log_line.h"

static const char NAMED[] = "template field '";
static const char UNNAMED[] = "template fields of ";
static const char FAILED_TO_RENDER[] = " failed to render: ";
static const char TRACE[] = "Traceback (most recent call last)";

static const char *opening_of(const char *entry) {
    const char *named = strstr(entry, NAMED);
    const char *unnamed = strstr(entry, UNNAMED);
    const char *opening = named;
    if (unnamed && (!named || unnamed < named)) {
        opening = unnamed;
    }
    if (!opening || !strstr(opening, FAILED_TO_RENDER)) {
        return NULL;
    }
    return opening;
}

static bool names_field(const char *line, const char *field) {
    const char *name = line + strlen(NAMED);
    return g_str_has_prefix(name, field) && g_str_has_prefix(name + strlen(field), "' of ");
}

static bool names_any_field(const char *line, const json_t *fields) {
    const char *field;
    const json_t *value;
    json_object_foreach((json_t *)fields, field, value) {
        if (names_field(line, field)) {
            return true;
        }
    }
    return false;
}

static const char *field_flaw(const char *line, const Observation *observation,
                              const Observation *answer, const json_t *fields) {
    const char *own = observation->error.field;
    const char *airflows = answer ? answer->error.field : "";
    if (g_str_has_prefix(line, UNNAMED)) {
        bool fails_alone = *own || (*airflows && json_object_size(fields) == 1);
        return fails_alone ? "the log line does not name the field" : NULL;
    }
    bool right = names_any_field(line, fields) && (!*own || names_field(line, own)) &&
                 (!*airflows || names_field(line, airflows));
    return right ? NULL : "the log line names the wrong field";
}

/* Whether the message's first line ends `line`, and its second is the next line of the log. */
static bool spills_over(const char *line, const char *next, const char *message) {
    g_auto(GStrv) parts = g_strsplit(message, "\n", 3);
    return next && g_strv_length(parts) > 1 && message[strlen(parts[0]) + 1] &&
           g_str_has_suffix(line, g_strchomp(parts[0])) && g_str_equal(next, g_strchomp(parts[1]));
}

static const char *error_flaw(const char *line, const char *next, const Observation *observation) {
    const char *error = strstr(line, FAILED_TO_RENDER) + strlen(FAILED_TO_RENDER);
    const char *type = observation->error.type;
    if (!g_str_has_prefix(error, type) || (error[strlen(type)] && error[strlen(type)] != ':')) {
        return "the log line does not give the error's type";
    }
    return spills_over(error, next, observation->error.message)
               ? "the log line's message runs over several lines"
               : NULL;
}

/* An entry of the log may hold several lines, and may keep its line end. */
static GStrv log_lines(const json_t *log) {
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    for (size_t i = 0; i < json_array_size(log); i++) {
        const char *entry = json_string_value(json_array_get(log, i));
        do {
            size_t length = strcspn(entry, "\n");
            g_autofree char *line = g_strndup(entry, length);
            g_strv_builder_add(lines, g_strchomp(line));
            entry += length + (entry[length] == '\n');
        } while (*entry);
    }
    return g_strv_builder_end(lines);
}

const char *log_line_flaw(const Observation *observation, const Observation *answer,
                          const json_t *fields) {
    g_auto(GStrv) lines = log_lines(observation->log);
    bool after_trace = false;
    for (char **entry = lines; *entry; entry++) {
        const char *line = opening_of(*entry);
        const char *trace = strstr(*entry, TRACE);
        after_trace |= trace && (!line || trace < line);
        if (line && after_trace) {
            return "a trace comes before the log line";
        }
        if (line) {
            const char *flaw = field_flaw(line, observation, answer, fields);
            return flaw ? flaw : error_flaw(line, entry[1], observation);
        }
    }
    return "no log line says which field failed to render";
}
