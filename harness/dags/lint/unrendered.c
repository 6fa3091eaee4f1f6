/* Jinja that Airflow never renders. Many tools use braces, so only an expression that reads
 * something of Airflow's counts. */
#include "dags/lint/check.h"

enum { LONGEST_EXPRESSION = 1000, MOST_TAGS = 200 };

/* Keys that are ordinary words too. They count only with a member. */
static const char COMMON_WORDS[] = "conf conn dag inlets macros outlets params task var";

static bool reads_airflow(const Check *check, const Node *nodes, bool has_member) {
    for (const Node *node = nodes; node; node = node->next) {
        Text name = node->name;
        if (node->kind == NODE_NAME && (has_member || !text_is_one_of(name, COMMON_WORDS)) &&
            (vocabulary_ever_had(check->vocabulary, NULL, name) ||
             json_object_getn(check->dag->macros.known, name.data, name.length))) {
            return true;
        }
        for (size_t i = 0; i < NODE_PARTS; i++) {
            bool is_owner = (node->kind == NODE_ATTRIBUTE || node->kind == NODE_ITEM) &&
                            node->parts[i] == node->subject;
            if (reads_airflow(check, node->parts[i], is_owner)) {
                return true;
            }
        }
    }
    return false;
}

/* Inside an `if`, the engine accepts any filter. */
static bool is_airflow_expression(const Check *check, Text expression) {
    if (expression.length > LONGEST_EXPRESSION) {
        return false;
    }
    g_autofree char *source =
        g_strdup_printf("{%% if x %%}{{%.*s }}{%% endif %%}", TEXT_ARG(expression));
    Environment environment = environment_default();
    Vm vm;
    vm_init(&vm);
    const Template *template = template_parse(&vm, &environment, text_of(source));
    bool reads = template && reads_airflow(check, template->root, false);
    vm_free(&vm);
    return reads;
}

/* The first `{{ }}` of `text` that is meant for Airflow, or empty. */
static Text airflow_tag(const Check *check, Text text) {
    size_t start = text_find(text, TEXT("{{"), 0);
    for (int tags = 0; start != TEXT_NOT_FOUND && tags < MOST_TAGS; tags++) {
        size_t end = text_find(text, TEXT("}}"), start);
        if (end == TEXT_NOT_FOUND || text_find(text, TEXT("endraw"), end) != TEXT_NOT_FOUND) {
            break;
        }
        if (is_airflow_expression(check, text_slice(text, start + 2, end))) {
            return text_slice(text, start, end + 2);
        }
        start = text_find(text, TEXT("{{"), start + 1);
    }
    return TEXT("");
}

static Location locate_part(const Check *check, Text part) {
    return dag_string_locate(check->string, (size_t)(part.data - check->string->text.data),
                             check->task ? check->task->location : check->dag->location);
}

static Finding describe_unrendered(Check *check, Text tag) {
    switch (check->string->role) {
    case ROLE_FIELD:
        return (Finding){
            RULE_NOT_A_TEMPLATE_FIELD,
            .message =
                check_text(check, "`%.*s` is never rendered: this is no template field of %s",
                           TEXT_ARG(tag), check->task->operator_name),
            .fix = "move the value to a template field, or add this one to `template_fields` in a "
                   "subclass"};
    case ROLE_BODY:
        return (Finding){
            RULE_JINJA_IN_TASK_BODY,
            .message = check_text(check, "`%.*s` is never rendered: it is in a task's Python code",
                                  TEXT_ARG(tag)),
            .fix = "pass it to the function as an argument, or read the value from the context"};
    default:
        return (Finding){RULE_JINJA_IN_PARAM,
                         .message = check_text(
                             check, "`%.*s` is never rendered: it is in the value of a %s",
                             TEXT_ARG(tag), check->string->role == ROLE_PARAM ? "param" : "macro"),
                         .fix = "write the Jinja in the template that uses this value"};
    }
}

/* `{name}` with no space is also how Python code leaves a field for a later str.format. */
static bool may_be_format_field(const Check *check, Text inside) {
    bool reaches_python = check->task && check->task->runs_python;
    return reaches_python && !memchr(inside.data, ' ', inside.length) &&
           !memchr(inside.data, '(', inside.length) &&
           (check->string->role == ROLE_BODY || !memchr(inside.data, '.', inside.length));
}

static void check_single_braces(Check *check, Text braced) {
    Text inside = text_slice(braced, 1, braced.length - 1);
    if (may_be_format_field(check, inside) || !is_airflow_expression(check, inside)) {
        return;
    }
    Finding finding = {
        RULE_EATEN_BRACES,
        .message =
            check_text(check, "Airflow gets `%.*s`, with single braces, and leaves it as it is",
                       TEXT_ARG(braced)),
        .fix = check_text(check,
                          "write `{%.*s}`, which in an f-string or with `.format()` is "
                          "`{{{%.*s}}}`",
                          TEXT_ARG(braced), TEXT_ARG(braced))};
    finding = check->string->role == ROLE_BODY ? describe_unrendered(check, braced) : finding;
    finding.location = locate_part(check, braced);
    check_report(check, finding);
}

/* Whether the string goes as it is to a database or a shell. Then nothing can fill in single
 * braces, and they are a mistake however they came to be. */
static bool is_final_text(const Check *check) {
    static const char LATER_FORMATTING[] =
        "\\bf\\\\?[\"']|format|endraw|python|\\b(sed|jq)\\b|#>|jsonb";
    const DagString *string = check->string;
    return check->task && !check->task->has_own_class &&
           (g_str_equal(string->field, "sql") || g_str_equal(string->field, "bash_command")) &&
           !g_regex_match_simple(LATER_FORMATTING, string->text.data, 0, 0);
}

/* One pair of braces is what an f-string or str.format leaves of two. */
static void check_eaten_braces(Check *check) {
    static GRegex *single_braces;
    if (!single_braces) {
        single_braces = g_regex_new("(?<![{$])\\{[^{}%#][^{}]{0,300}\\}(?!\\})", 0, 0, NULL);
    }
    Text text = check->string->text;
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(single_braces, text.data, (gssize)text.length, 0, 0, &match, NULL)) {
        return;
    }
    bool is_final = is_final_text(check);
    for (int count = 0; count < MOST_TAGS && g_match_info_matches(match); count++) {
        int start, end;
        g_match_info_fetch_pos(match, 0, &start, &end);
        if (is_final || dag_string_was_formatted(check->string, (size_t)start)) {
            check_single_braces(check, text_slice(text, (size_t)start, (size_t)end));
        }
        g_match_info_next(match, NULL);
    }
}

void check_unrendered(Check *check) {
    Role role = check->string->role;
    if (role == ROLE_TEMPLATE || role == ROLE_BODY) {
        check_eaten_braces(check);
    }
    bool is_value = (role == ROLE_PARAM || role == ROLE_MACRO) && !check->dag->renders_twice;
    Text tag = is_value || role == ROLE_FIELD || role == ROLE_BODY
                   ? airflow_tag(check, check->string->text)
                   : TEXT("");
    if (tag.length) {
        Finding finding = describe_unrendered(check, tag);
        finding.location = locate_part(check, tag);
        check_report(check, finding);
    }
}

/* Printing a string is the way to escape braces, and some functions are given Jinja on purpose. */
static bool is_meant_as_text(const Check *check, const Step *step) {
    if (!step->outer) {
        return step->statement->kind == NODE_PRINT;
    }
    const Node *outer = step->outer->node;
    Text function = outer->kind == NODE_CALL ? outer->subject->name : outer->name;
    return check->dag->renders_twice || text_is_one_of(function, "render_template format safe") ||
           (text_is(function, "replace") && outer->operands == step->node);
}

Value review_nested_jinja(Check *check, const Step *step, Value value) {
    bool is_written = step->node->kind == NODE_LITERAL && value.kind == VALUE_STR;
    Text tag = is_written ? airflow_tag(check, value_text(value)) : TEXT("");
    if (!tag.length || is_meant_as_text(check, step)) {
        return value;
    }
    check_report(
        check,
        (Finding){
            RULE_NESTED_JINJA, .location = step_location(check, step),
            .message = check_text(check,
                                  "`%.*s` is never rendered: it is in a string inside "
                                  "another Jinja tag",
                                  TEXT_ARG(tag)),
            .fix = "write the expression without braces or quotes, and join text to it with `~`"});
    return opaque_new(check->vm, tag);
}
