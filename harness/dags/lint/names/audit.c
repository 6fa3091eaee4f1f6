/* Reading a template's names without evaluating it. */
#include "dags/lint/names/audit.h"

#include "dags/lint/names/slips.h"
#include "dags/lint/names/undefined.h"

typedef struct {
    Check *check;
    const Template *template;
    json_t *bound;   /* the set of names that the template assigns somewhere */
    json_t *guarded; /* and of those that it tests, or gives a default */
} Audit;

static bool set_has(const json_t *set, Text name) {
    return json_object_getn(set, name.data, name.length) != NULL;
}

static void set_add(json_t *set, Text name) {
    json_object_setn_new_nocheck(set, name.data, name.length, json_true());
}

static bool is_guard(const Node *node) {
    return (node->kind == NODE_TEST && text_is_one_of(node->name, "defined undefined")) ||
           node_is_default(node);
}

static void collect(Audit *audit, const Node *node) {
    for (; node; node = node->next) {
        if ((node_is_name(node) && node->kind != NODE_NAME) || node->kind == NODE_MACRO) {
            set_add(audit->bound, node->name.length ? node->name : TEXT(""));
        } else if (is_guard(node) && node->subject && node->subject->kind == NODE_NAME) {
            set_add(audit->guarded, node->subject->name);
        }
        for (size_t i = 0; i < NODE_PARTS; i++) {
            if (node->parts[i]) {
                collect(audit, node->parts[i]);
            }
        }
    }
}

static bool is_users_name(const Audit *audit, Text name) {
    const Check *check = audit->check;
    return set_has(audit->bound, name) || set_has(check->dag->macros.known, name) ||
           symbolic_allows(&check->symbolic, name) || text_is_opaque(name);
}

static bool is_defined(const Audit *audit, Text name) {
    Check *check = audit->check;
    return vocabulary_has(check->vocabulary, NULL, name) || is_users_name(audit, name) ||
           text_is_one_of(name, "loop self super caller varargs kwargs") ||
           symbolic_has_global(check->vm, &check->symbolic, name);
}

/* Lists the name at `node` as taken on trust, since `unknown` of the DAG could not be read. */
static void omit_trusted(const Audit *audit, const Node *node, const char *unknown,
                         const char *fix) {
    Check *check = audit->check;
    Text name = node->kind == NODE_FILTER ? node->name : node_source(audit->template, node);
    if (!check->doubt) {
        check->trusted++;
        check_omit(check, span_range(check, node_span(audit->template, node)).start,
                   check_text(check,
                              "`%.*s` may be among the DAG's %s, which could not all be read",
                              TEXT_ARG(name), unknown),
                   fix);
    }
}

/* Whether the name went with another release, and nothing suggests that it has a new meaning. */
static bool is_removed(const Audit *audit, Text name) {
    const Check *check = audit->check;
    return vocabulary_ever_had(check->vocabulary, NULL, name) && text_has_byte(name, '_') &&
           !set_has(audit->guarded, name) && !check->may_be_own_jinja;
}

static void audit_name(const Audit *audit, const Node *node, const Node *outer) {
    Check *check = audit->check;
    Text name = node->name;
    if (is_defined(audit, name)) {
        return;
    }
    bool is_open = check->doubt || check->dag->macros.is_open;
    bool is_quiet = check->dag->is_lenient || set_has(audit->guarded, name);
    UndefinedUse use = {.cause = UNDEFINED_NAME,
                        .name = name,
                        .object = ABSENT,
                        .template = audit->template,
                        .node = node,
                        .span = node_span(audit->template, node),
                        .source = name,
                        .is_doubtful = true,
                        .effect = is_quiet ? EFFECT_SILENT : EFFECT_OF_RULE};
    Text member = outer && outer->kind == NODE_ATTRIBUTE ? outer->name : TEXT("");
    use.meant = plain_slip_for(check->vocabulary, name, member);
    if (use.meant) {
        CALL_RULES(check, on_undefined, &use);
    } else if (is_open && is_removed(audit, name)) {
        use.cause = UNDEFINED_OTHER_RELEASE;
        CALL_RULES(check, on_undefined, &use);
    } else if (is_open) {
        omit_trusted(audit, node, "macros", FIX_BY_DECLARING);
    }
}

static void audit_filter(const Audit *audit, const Node *node) {
    Check *check = audit->check;
    if (!is_own_filter(node->builtin) || set_has(check->dag->filters.known, node->name) ||
        symbolic_allows(&check->symbolic, node->name)) {
        return;
    }
    if (plain_filter_slip_for(check->vocabulary, node->name)) {
        Error error = {.reason = REASON_UNKNOWN_FILTER, .subject = node->name};
        CALL_RULES(check, on_compile_error, &error, node_span(audit->template, node));
    } else {
        omit_trusted(audit, node, "filters", FIX_BY_DECLARING);
    }
}

/* `node` reads a member of `params`. */
static void audit_param(const Audit *audit, const Node *node) {
    const Check *check = audit->check;
    bool is_open = check->dag->params.is_open || check->task->params.is_open;
    if (is_open && !check->is_alone && !check_declares_param(check, node->name) &&
        !text_is_one_of(node->name, "get items keys values") && !text_is_opaque(node->name)) {
        omit_trusted(audit, node, "params", FIX_BY_IMPORTING);
    }
}

static void visit(const Audit *audit, const Node *node, const Node *outer) {
    for (; node; node = node->next) {
        if (node->kind == NODE_NAME) {
            audit_name(audit, node, outer);
        } else if (node->kind == NODE_FILTER) {
            audit_filter(audit, node);
        } else if (node->kind == NODE_ATTRIBUTE && node->subject->kind == NODE_NAME &&
                   text_is(node->subject->name, "params")) {
            audit_param(audit, node);
        }
        for (size_t i = 0; i < NODE_PARTS; i++) {
            if (node->parts[i]) {
                visit(audit, node->parts[i], node);
            }
        }
    }
}

void audit_names(Check *check, const Template *template) {
    g_autoptr(json_t) bound = json_object();
    g_autoptr(json_t) guarded = json_object();
    Audit audit = {check, template, bound, guarded};
    collect(&audit, template->root);
    for (size_t i = 0; i < check->included->len; i++) {
        collect(&audit, ((const Template *)check->included->pdata[i])->root);
    }
    visit(&audit, template->root, NULL);
    for (size_t i = 0; i < check->included->len; i++) {
        audit.template = check->included->pdata[i];
        if (audit.template != template) {
            visit(&audit, audit.template->root, NULL);
        }
    }
}

/* Audits `text` in the place of the string's own. False if it cannot be compiled. */
static bool audit_text(Check *check, Text text) {
    const Template *template =
        symbolic_compile(check->vm, &check->symbolic, check->task, &(DagString){.text = text});
    vm_take_error(check->vm);
    if (template) {
        audit_names(check, template);
    }
    return template != NULL;
}

/* Audits each `{{ }}` of a string that is no whole template, as before Python has formatted it. The
 * rest is blanked out each time, so that offsets stay the same. */
static void audit_each_tag(Check *check) {
    enum { MOST_TAGS = 64, LONGEST_TEXT = 1 << 16 };
    Text text = check->string->text;
    size_t end = 0;
    for (int count = 0; count < MOST_TAGS && text.length < LONGEST_TEXT; count++) {
        size_t start = text_find(text, TEXT("{{"), end);
        if (start == TEXT_NOT_FOUND ||
            (end = text_find(text, TEXT("}}"), start)) == TEXT_NOT_FOUND) {
            return;
        }
        start += strspn(text.data + start, "{") - 2;
        end += 2;
        g_autofree char *tag = g_memdup2(text.data, end);
        for (size_t i = 0; i < end; i++) {
            if (i < start && tag[i] != '\r' && tag[i] != '\n') {
                tag[i] = ' ';
            } else if (tag[i] == '%') {
                tag[i] = '_'; /* `%s` becomes a name */
            }
        }
        audit_text(check, (Text){tag, end});
    }
}

void audit_doubtful_string(Check *check, const char *doubt) {
    const Release *release = check->vocabulary->release;
    Dag dag = *check->dag;
    dag.filters.is_open = true; /* so that another tool's filter hides no name */
    check->symbolic = (SymbolicContext){&dag, release, check->options->declared.names};
    g_ptr_array_set_size(check->included, 0);
    check->doubt = doubt;
    TaskRun run = {check->task, default_run(&dag, RUN_MANUAL, release)};
    if (symbolic_context_of_run(check->vm, &check->symbolic, &run) &&
        !audit_text(check, check->string->text)) {
        audit_each_tag(check);
    }
    vm_take_error(check->vm);
    check->symbolic.dag = check->dag;
    check->doubt = NULL;
}
