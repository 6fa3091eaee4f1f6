/* Puts all the requests of a plan to airpact_reader.rewriting, in one process. */
#include "dags/fix/python_edits.h"

#include "support/paths.h"
#include "support/python.h"

/* New JSON: the answers to `input`. */
static json_t *ask(const char *name, const json_t *input, GError **error) {
    g_autofree char *python = python_find(name, "reads DAG files", error);
    if (!python) {
        return NULL;
    }
    const char *command[] = {python, "-E", "-S", "-m", "airpact_reader.rewriting", NULL};
    g_autofree char *home = bundled_path("harness/dags/reader");
    g_autofree char *requests = json_to_string(input);
    g_autoptr(GError) cause = NULL;
    g_autofree char *output = python_run(command, home, text_of(requests), NO_SOCKET, &cause);
    json_t *answers = output ? json_loads(output, 0, NULL) : NULL;
    if (!answers) {
        set_error(error, "%s could not work out the edits: %s", python,
                  cause ? cause->message : "its answer is not JSON");
    }
    return answers;
}

json_t *request_range(Range range) {
    return json_pack("[iiii]", range.start.line, range.start.column, range.end.line,
                     range.end.column);
}

static void take_answer(FixPlan *plan, Rewrite *rewrite, const json_t *answer) {
    if (json_is_string(answer)) {
        rewrite_leave(rewrite, plan_text(plan, "%s", json_string_value(answer)));
    }
    for (size_t i = 0; i < json_array_size(answer); i++) {
        Edit edit = {{rewrite->location, rewrite->location}, ""};
        json_unpack(json_array_get(answer, i), "[iiiis]", &edit.range.start.line,
                    &edit.range.start.column, &edit.range.end.line, &edit.range.end.column,
                    &edit.replacement);
        plan_add_edit(plan, rewrite, edit);
    }
}

bool plan_python_edits(FixPlan *plan, const char *python, GError **error) {
    g_autoptr(GPtrArray) asking = g_ptr_array_new();
    g_autoptr(json_t) input = json_pack("{s{} s[]}", "files", "requests");
    for (size_t i = 0; i < plan->rewrites->len; i++) {
        Rewrite *rewrite = plan->rewrites->pdata[i];
        const char *file = rewrite->location.file;
        if (rewrite->request && !rewrite->obstacle) {
            json_object_set_new(json_object_get(input, "files"), file,
                                json_string(draft_text(plan->draft, file)));
            json_object_set_new(rewrite->request, "file", json_string(file));
            json_array_append(json_object_get(input, "requests"), rewrite->request);
            g_ptr_array_add(asking, rewrite);
        }
    }
    if (asking->len == 0) {
        return true;
    }
    g_autoptr(json_t) answers = ask(python, input, error);
    for (size_t i = 0; answers && i < asking->len; i++) {
        take_answer(plan, asking->pdata[i], json_array_get(answers, i));
    }
    return answers != NULL;
}
