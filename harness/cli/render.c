/* airpact render: previews a template, a file or a task. */
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/render_all.h"
#include "dags/symbolic/opaque.h"
#include "report/columns.h"
#include "report/rendered.h"
#include "support/paths.h"
#include "support/spelling.h"
#include "support/terminal.h"

enum { PAGE_WIDTH = 160, NARROWEST_COLUMN = 24, GUTTER = 3 };

/* The run's kind, and its logical date or its start, whichever named it. */
static char *run_title(const PreviewRun *run) {
    const char *kind = RUN_KIND_NAMES[run->kind];
    bool is_by_start = run->name.naming == BY_START;
    Timestamp moment = is_by_start ? run->found.dates.run_after : run->found.dates.logical_date;
    if (moment == NO_DATE) {
        return g_strdup(kind);
    }
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(floor_divide(moment, G_USEC_PER_SEC));
    const char *date_format = wall_clock(moment) == 0 ? "%F" : "%F %H:%M";
    g_autofree char *text = g_date_time_format(date, is_by_start ? "at %F %H:%M UTC" : date_format);
    return g_strjoin(" ", kind, text, NULL);
}

static void print_doubts(const GArray *runs) {
    for (size_t i = 0; i < runs->len; i++) {
        const PreviewRun *run = &g_array_index(runs, PreviewRun, i);
        if (run->found.doubt) {
            g_autofree char *title = run_title(run);
            print_safely(stderr, "airpact: %s: %s\n", title, run->found.doubt);
        }
    }
}

static size_t widest_column(size_t count) {
    struct winsize window = {0};
    size_t page = PAGE_WIDTH;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0) {
        page = window.ws_col;
    }
    return MAX((page + GUTTER) / count, NARROWEST_COLUMN + GUTTER) - GUTTER;
}

static void append_side_by_side(GString *out, const GArray *runs, char *const *texts) {
    g_auto(GStrv) titles = g_new0(char *, runs->len + 1);
    size_t width = 1;
    for (size_t i = 0; i < runs->len; i++) {
        titles[i] = run_title(&g_array_index(runs, PreviewRun, i));
        width = MAX(width, MAX(widest_line(titles[i]), widest_line(texts[i])));
    }
    width = MIN(width, widest_column(runs->len));
    Palette palette = palette_for(stdout);
    append_columns(g_string_append(out, palette.dim), titles, width);
    append_columns(g_string_append(out, palette.reset), texts, width);
}

/* Prints the string as each of `runs` would get it. False if any of them has an error. */
static bool print_string(const Dag *dag, const Task *task, const DagString *string,
                         const GArray *runs) {
    g_auto(GStrv) texts = g_new0(char *, runs->len + 1);
    bool has_error = false;
    for (size_t i = 0; i < runs->len; i++) {
        texts[i] =
            preview_string(dag, task, string, &g_array_index(runs, PreviewRun, i), &has_error);
    }
    g_autoptr(GString) out = g_string_new(NULL);
    if (runs->len > 1) {
        append_side_by_side(out, runs, texts);
    } else if (texts[0]) {
        append_printable(out, text_of(texts[0]));
        g_string_append(out, g_str_has_suffix(texts[0], "\n") ? "" : "\n");
    }
    fputs(out->str, stdout);
    return !has_error;
}

/* What to say after a field's name, when its preview is not the whole truth. */
static const char *remark_on(const Dag *dag, const DagString *string) {
    if (string->role == ROLE_FIELD || string->role == ROLE_HIDDEN || string->role == ROLE_PARAM) {
        return " (never rendered)";
    }
    if (string->role == ROLE_DOUBTFUL) {
        return " (not known to be rendered)";
    }
    if (string->role == ROLE_TEMPLATE && !dag->jinja) {
        return " (with Jinja's default options, since the DAG's are not known)";
    }
    return string->is_certain ? "" : " (one possible value)";
}

static Status print_task(const RenderRequest *request, const Dag *dag, const Task *task,
                         GError **error) {
    g_autoptr(GArray) runs = render_request_runs(request, dag, error);
    if (!runs) {
        return STATUS_NO_PROOF;
    }
    g_autofree char *title = runs->len == 1 ? run_title((PreviewRun *)runs->data) : NULL;
    g_autofree char *dag_id = with_labels(dag->id);
    print_safely(stdout, "%s (%s) of DAG %s%s%s\n", task->id, task->operator_name, dag_id,
                 title ? ", " : "", title ? title : "");
    Palette palette = palette_for(stdout);
    bool is_sound = true;
    for (size_t i = 0; i < task->string_count; i++) {
        const DagString *string = &task->strings[i];
        if (string->role != ROLE_BODY && string->role != ROLE_PULL &&
            !role_is_of_class(string->role)) {
            g_autofree char *field = with_labels(string->field);
            printf("\n%s", palette.bold);
            print_safely(stdout, "%s%s:", field, remark_on(dag, string));
            printf("%s\n", palette.reset);
            is_sound &= print_string(dag, task, string, runs);
        }
    }
    fflush(stdout);
    print_doubts(runs);
    return is_sound ? STATUS_PASSED : STATUS_FAILED;
}

static bool find_task(const RenderRequest *request, const Folder *folder, const Dag **dag,
                      const Task **task, GError **error) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (const Dag *each = folder->dags; each != folder->dags + folder->dag_count; each++) {
        if (request->dag && !g_str_equal(request->dag, each->id)) {
            continue;
        }
        for (size_t i = 0; i < each->task_count; i++) {
            g_ptr_array_add(ids, (char *)each->tasks[i].id);
            if (!g_str_equal(each->tasks[i].id, request->task)) {
                continue;
            }
            if (*dag && !g_str_equal((*dag)->id, each->id)) {
                return set_error(error, "both %s and %s have a task '%s'; choose one with --dag",
                                 (*dag)->id, each->id, request->task);
            }
            *dag = each;
            *task = &each->tasks[i];
        }
    }
    if (*task) {
        return true;
    }
    g_ptr_array_add(ids, NULL);
    const char *nearest = nearest_word(request->task, (const char *const *)ids->pdata);
    g_autofree char *hint = nearest ? g_strdup_printf("did you mean '%s'?", nearest)
                                    : g_strdup("'airpact lint --all' lists what could not be read");
    return set_error(error, "no task '%s' was found%s; %s", request->task,
                     request->dag ? " in that DAG" : "", hint);
}

static Status render_task(const RenderRequest *request, GError **error) {
    g_autoptr(Folder) folder = render_request_read(request, request->operands, false, error);
    const Dag *dag = NULL;
    const Task *task = NULL;
    for (size_t i = 0; folder && i < folder->omission_count; i++) {
        const Omission *omission = &folder->omissions[i];
        if (omission->is_whole_file) {
            g_autofree char *file = display_path(omission->location.file);
            print_safely(stderr, "airpact: %s:%d: not read: %s\n", file, omission->location.line,
                         omission->reason);
        }
    }
    if (!folder || !find_task(request, folder, &dag, &task, error)) {
        return STATUS_NO_PROOF;
    }
    return print_task(request, dag, task, error);
}

/* Previews a template that belongs to no task, as if in a daily DAG whose params and macros are not
 * known. A file is loaded by name, as Airflow would, with its own folder as the search path. */
static Status render_alone(const RenderRequest *request, const char *text, const char *folder,
                           GError **error) {
    g_autoptr(json_t) nothing = json_object();
    Text search_path = text_of(folder ? folder : "");
    Text extension = text_of(text);
    Dag dag = {.id = OPAQUE_START "dag_id" OPAQUE_END,
               .schedule = SCHEDULE_INTERVAL,
               .timing = {.is_known = true,
                          .spec = {TIMETABLE_INTERVAL, .delta.seconds = SECONDS_PER_DAY}},
               .params = {nothing, true},
               .search_path = {&search_path, folder ? 1 : 0}};
    Task task = {.id = OPAQUE_START "task_id" OPAQUE_END,
                 .template_ext = {&extension, folder ? 1 : 0},
                 .params = {nothing}};
    g_autoptr(GArray) runs = render_request_runs(request, &dag, error);
    if (!runs) {
        return STATUS_NO_PROOF;
    }
    return print_string(&dag, &task, &(DagString){ROLE_TEMPLATE, .text = text_of(text)}, runs)
               ? STATUS_PASSED
               : STATUS_FAILED;
}

/* Previews the template file as the first of `users` loads it. */
static Status render_as_used(const RenderRequest *request, const GArray *users, GError **error) {
    const RenderedField *first = &g_array_index(users, RenderedField, 0);
    g_autoptr(GArray) runs = render_request_runs(request, first->dag, error);
    if (!runs) {
        return STATUS_NO_PROOF;
    }
    Text name = text_of(first->template);
    Task task = *first->task;
    task.template_ext = (TextList){&name, 1};
    bool is_sound =
        print_string(first->dag, &task, &(DagString){ROLE_TEMPLATE, .text = name}, runs);
    fflush(stdout);
    print_doubts(runs);
    for (size_t i = 1; i < users->len; i++) {
        const RenderedField *other = &g_array_index(users, RenderedField, i);
        if (!g_string_equal(first->text, other->text)) {
            g_autofree char *shown = field_title(first);
            g_autofree char *differing = field_title(other);
            print_safely(stderr,
                         "airpact: this is for '%s', and '%s' gets another text; choose with --dag "
                         "and --task, or add --all\n",
                         shown, differing);
            break;
        }
    }
    return is_sound ? STATUS_PASSED : STATUS_FAILED;
}

static Status render_file(const RenderRequest *request, const char *path, GError **error) {
    g_autoptr(Folder) dags = NULL;
    g_autoptr(GArray) users = render_template_file(request, path, &dags, error);
    if (users && users->len > 0) {
        return render_as_used(request, users, error);
    }
    if (!users &&
        (request->task || request->dag || request->given.imports || request->given.python)) {
        return STATUS_NO_PROOF;
    }
    if (request->task || request->dag) {
        set_error(error, "%s: no task near it that --dag and --task name is seen to use it", path);
        return STATUS_NO_PROOF;
    }
    print_safely(stderr, "airpact: %s is shown by itself: %s\n", path,
                 users ? "no task is seen to use it" : (*error)->message);
    g_clear_error(error);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    return render_alone(request, name, folder, error);
}

Status command_render(CommandLine *line, GError **error) {
    g_auto(RenderRequest) request = {NULL};
    if (!render_request_parse(&request, line, error)) {
        return STATUS_NO_PROOF;
    }
    const char *operand = request.operands[0];
    if (operand && render_request_chooses(&request)) {
        return render_all(&request, error);
    }
    if (!operand || (request.operands[1] && !request.task) || !g_utf8_validate(operand, -1, NULL)) {
        set_error(error, "give one template in quotes, one file, or DAG files with --task or "
                         "--all, in UTF-8");
        return STATUS_NO_PROOF;
    }
    if (request.task && (request.operands[1] || !is_template_among_dags(operand))) {
        return render_task(&request, error);
    }
    if (is_template_operand(operand)) {
        return render_file(&request, operand, error);
    }
    if (g_file_test(operand, G_FILE_TEST_EXISTS)) {
        set_error(error, "%s: name one of its tasks with --task, or add --all", operand);
    } else if (!strchr(operand, '{')) {
        set_error(error, "%s: there is no such file; a template must hold a `{`", operand);
    } else {
        return render_alone(&request, operand, NULL, error);
    }
    return STATUS_NO_PROOF;
}
