/* Reads the DAGs, renders the chosen fields, and sends them where the options say. */
#include "cli/render_all.h"

#include <stdlib.h>

#include "dags/render/file_names.h"
#include "dags/render/snapshot.h"
#include "dags/symbolic/opaque.h"
#include "report/document.h"
#include "report/rendered.h"
#include "support/terminal.h"

bool is_template_operand(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           !g_regex_match_simple("\\.(py|zip)$", path, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

bool is_template_among_dags(const char *path) {
    return is_template_operand(path) && !g_regex_match_simple("\\.ya?ml$", path, G_REGEX_RAW, 0);
}

/* With no `template`, every field. */
static void add_fields(GArray *fields, const RenderRequest *request, const Folder *folder,
                       const char *template) {
    g_autofree char *real = template ? realpath(template, NULL) : NULL;
    FieldChoice choice = {request->task, request->field, real};
    for (const Dag *dag = folder->dags; dag != folder->dags + folder->dag_count; dag++) {
        if (request->dag && !g_str_equal(request->dag, dag->id)) {
            continue;
        }
        PreviewRun run = render_request_run(request, dag);
        render_fields(fields, dag, &run, choice);
    }
}

/* Reads the DAGs near the template files. With --import, it imports just those that use one. */
static Folder *read_around(const RenderRequest *request, char *const *templates, GError **error) {
    g_autoptr(Folder) near = render_request_read(request, templates, true, error);
    if (!near || !request->given.imports) {
        return g_steal_pointer(&near);
    }
    g_autoptr(GArray) users = rendered_fields_new();
    for (char *const *template = templates; *template; template ++) {
        add_fields(users, request, near, *template);
    }
    g_autoptr(GPtrArray) files = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (size_t i = 0; i < users->len; i++) {
        const char *file = g_array_index(users, RenderedField, i).dag->location.file;
        if (!g_ptr_array_find_with_equal_func(files, file, g_str_equal, NULL)) {
            g_ptr_array_add(files, (char *)file);
        }
    }
    if (files->len == 0) {
        set_error(error, "no task near %s is seen to use it; name the DAG folder too", *templates);
        return NULL;
    }
    return render_request_read(request, (char **)files->pdata, false, error);
}

GArray *render_template_file(const RenderRequest *request, const char *path, Folder **folder,
                             GError **error) {
    *folder = read_around(request, (char *[]){(char *)path, NULL}, error);
    if (!*folder) {
        return NULL;
    }
    GArray *fields = rendered_fields_new();
    add_fields(fields, request, *folder, path);
    return fields;
}

static void add_gap(json_t *gaps, Location place, const char *reason) {
    g_autofree char *text = with_labels(reason);
    json_t *gap = file_line_json(place.file, place.line);
    json_object_set_new(gap, "reason", json_string(text));
    json_array_append_new(gaps, gap);
}

/* Lists what may hold fields that are not among those rendered. True if a whole file is missing. */
static bool list_gaps(json_t *gaps, const RenderRequest *request, const Folder *folder) {
    bool lacks_file = false;
    for (size_t i = 0; i < folder->omission_count; i++) {
        const Omission *omission = &folder->omissions[i];
        bool is_file = omission->is_whole_file || omission->is_import_error;
        if (is_file || !(request->dag || request->task)) {
            add_gap(gaps, omission->location, omission->reason);
        }
        lacks_file |= is_file;
    }
    for (const Dag *dag = folder->dags; dag != folder->dags + folder->dag_count; dag++) {
        bool is_chosen = !request->task && (!request->dag || g_str_equal(request->dag, dag->id));
        if (is_chosen && dag->has_hidden_tasks) {
            add_gap(gaps, dag->location, "this DAG may have tasks that only --import finds");
        }
    }
    return lacks_file;
}

static void print_gaps(const json_t *gaps) {
    for (size_t i = 0; i < json_array_size(gaps); i++) {
        const json_t *gap = json_array_get(gaps, i);
        print_safely(stderr, "%s:%d: not rendered: %s\n", json_member_string(gap, "file"),
                     (int)json_integer_value(json_object_get(gap, "line")),
                     json_member_string(gap, "reason"));
    }
}

static void print_totals(const RenderRequest *request, const GArray *fields) {
    print_safely(stderr, "%u field%s%s%s: %zu complete, %zu incomplete, %zu failed\n", fields->len,
                 plural(fields->len), request->out ? " in " : "", request->out ? request->out : "",
                 count_fields(fields, FIELD_COMPLETE), count_fields(fields, FIELD_INCOMPLETE),
                 count_fields(fields, FIELD_FAILED));
}

/* Fails if there is no field, or if one is to be printed bare and there are several. */
static bool check_choice(const RenderRequest *request, const GArray *fields, GError **error) {
    enum { MOST_NAMED = 3 };
    if (fields->len == 0 && (request->dag || request->task || request->field)) {
        return set_error(error, "no field matches; with --all alone, you see which there are");
    }
    if (fields->len == 0) {
        return set_error(error, "no task with a template field was found; "
                                "'airpact lint --all' lists what could not be read");
    }
    if (fields->len == 1 || request->all || request->out || request->is_json) {
        return true;
    }
    g_autoptr(GString) titles = g_string_new(NULL);
    for (size_t i = 0; i < MIN(fields->len, MOST_NAMED); i++) {
        g_autofree char *title = field_title(&g_array_index(fields, RenderedField, i));
        g_string_append_printf(titles, "%s'%s'", i ? ", " : "", title);
    }
    return set_error(error,
                     "%u fields match, such as %s; choose one with --dag, --task and --field, or "
                     "add --all",
                     fields->len, titles->str);
}

static Status deliver(const RenderRequest *request, const GArray *fields, json_t *gaps,
                      bool lacks_file, GError **error) {
    g_auto(GStrv) paths = request->out ? field_file_names(fields) : NULL;
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    if (request->out && !snapshot_write(request->out, fields, paths, kept, error)) {
        return STATUS_NO_PROOF;
    }
    bool is_bare = fields->len == 1 && (request->field || !request->all);
    if (request->is_json) {
        print_rendered_json(fields, paths, gaps, request->release);
    } else {
        if (!request->out && is_bare) {
            print_bare(&g_array_index(fields, RenderedField, 0));
        } else if (!request->out) {
            print_rendered(fields);
        }
        print_shortfalls(fields);
        print_gaps(gaps);
        if (request->out || !is_bare) {
            print_totals(request, fields);
        }
    }
    for (size_t i = 0; i < kept->len; i++) {
        print_safely(stderr, "airpact: %s is of an earlier run, and was edited since; delete it\n",
                     (char *)kept->pdata[i]);
    }
    bool is_whole = count_fields(fields, FIELD_INCOMPLETE) == 0 && json_array_size(gaps) == 0;
    bool has_failed = count_fields(fields, FIELD_FAILED) > 0 || lacks_file || kept->len > 0;
    return has_failed || (request->strict && !is_whole) ? STATUS_FAILED : STATUS_PASSED;
}

Status render_all(const RenderRequest *request, GError **error) {
    g_autoptr(GPtrArray) templates = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_autoptr(GPtrArray) dags = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (char **path = request->operands; *path; path++) {
        g_ptr_array_add(is_template_among_dags(*path) ? templates : dags, *path);
    }
    g_autoptr(Folder) folder =
        dags->len > 0 ? render_request_read(request, (char **)dags->pdata, false, error)
                      : read_around(request, (char **)templates->pdata, error);
    if (!folder) {
        return STATUS_NO_PROOF;
    }
    g_autoptr(GArray) fields = rendered_fields_new();
    g_autoptr(json_t) gaps = json_array();
    bool lacks_file = false;
    if (templates->len == 0) {
        add_fields(fields, request, folder, NULL);
        lacks_file = list_gaps(gaps, request, folder) && !request->task && !request->dag;
    }
    for (size_t i = 0; i < templates->len; i++) {
        size_t before = fields->len;
        add_fields(fields, request, folder, templates->pdata[i]);
        if (fields->len == before) {
            add_gap(gaps, (Location){templates->pdata[i], 1}, "no task is seen to use this file");
            lacks_file = true;
        }
    }
    /* With no field left, what an earlier run wrote must still go. */
    if (fields->len == 0 && request->out && g_file_test(request->out, G_FILE_TEST_IS_DIR)) {
        g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
        if (!snapshot_write(request->out, fields, NULL, kept, error)) {
            return STATUS_NO_PROOF;
        }
    }
    if (!check_choice(request, fields, error)) {
        print_gaps(gaps);
        return STATUS_NO_PROOF;
    }
    return deliver(request, fields, gaps, lacks_file, error);
}
