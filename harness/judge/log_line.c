/* Checks the line
 *
 *     template field 'FIELD' of OWNER failed to render: TYPE: MESSAGE
 *
 * or its form for no single field, "template fields of OWNER ...". A runtime may put its own prefix
 * before it, and words the owner as it likes. */
#include "judge/log_line.h"

#include "judge/outcome.h"

static const char NAMED[] = "template field '";
static const char UNNAMED[] = "template fields of ";
static const char FAILED_TO_RENDER[] = " failed to render: ";
static const char TRACE[] = "Traceback (most recent call last)";

static const char *opening_of(const char *entry) {
    const char *named = strstr(entry, NAMED);
    const char *unnamed = strstr(entry, UNNAMED);
    const char *opening = named && (!unnamed || named < unnamed) ? named : unnamed;
    return opening && strstr(opening, FAILED_TO_RENDER) ? opening : NULL;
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

static const char *field_flaw(const char *line, const json_t *observation, const json_t *answer,
                              const json_t *fields) {
    const char *own = outcome_error(observation, "field");
    const char *airflows = outcome_error(answer, "field");
    if (g_str_has_prefix(line, UNNAMED)) {
        bool fails_alone = *own || (*airflows && json_object_size(fields) == 1);
        return fails_alone ? "the log line does not name the field" : NULL;
    }
    bool right = names_any_field(line, fields) && (!*own || names_field(line, own)) &&
                 (!*airflows || names_field(line, airflows));
    return right ? NULL : "the log line names the wrong field";
}

/* The line was cut at the message's first newline, or runs over several. */
static bool spills_over(const char *line, const char *message) {
    const char *newline = strchr(message, '\n');
    if (!newline || !newline[strspn(newline, " \r\n")]) {
        return false;
    }
    Text first_line = {message, (size_t)(newline - message)};
    Text whole = text_of(line);
    size_t cut = text_find(whole, first_line, 0);
    return strchr(line, '\n') || (first_line.length > 0 && cut != TEXT_NOT_FOUND &&
                                  cut + first_line.length == whole.length);
}

static const char *error_flaw(const char *line, const json_t *observation) {
    const char *error = strstr(line, FAILED_TO_RENDER) + strlen(FAILED_TO_RENDER);
    const char *type = outcome_error(observation, "type");
    if (!g_str_has_prefix(error, type) || (error[strlen(type)] && error[strlen(type)] != ':')) {
        return "the log line does not give the error's type";
    }
    return spills_over(error, outcome_error(observation, "message"))
               ? "the log line's message runs over several lines"
               : NULL;
}

const char *log_line_flaw(const json_t *observation, const json_t *answer, const json_t *fields) {
    const json_t *log = json_object_get(observation, "log");
    bool after_trace = false;
    for (size_t i = 0; i < json_array_size(log); i++) {
        const char *entry = json_string_value(json_array_get(log, i));
        const char *line = opening_of(entry);
        const char *trace = strstr(entry, TRACE);
        after_trace |= trace && (!line || trace < line);
        if (line && after_trace) {
            return "a trace comes before the log line";
        }
        if (line) {
            const char *flaw = field_flaw(line, observation, answer, fields);
            return flaw ? flaw : error_flaw(line, observation);
        }
    }
    return "no log line says which field failed to render";
}
