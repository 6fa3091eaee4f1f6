/* The uses of a template's tags, from the runtime's parser. The tree is not compiled, so a filter
 * that nothing defines is still a use. Text that does not parse uses "syntax:invalid". */
#include "corpus/uses.h"
#include "jinja/parser.h"

/* The word for each kind of node whose name, if it has one, makes no difference. */
static const char *const NODE_WORDS[] = {
    [NODE_LIST] = "syntax:list",
    [NODE_TUPLE] = "syntax:tuple",
    [NODE_DICT] = "syntax:dict",
    [NODE_ITEM] = "syntax:subscript",
    [NODE_SLICE] = "syntax:slice",
    [NODE_CALL] = "syntax:call",
    [NODE_UNARY] = "syntax:arithmetic",
    [NODE_BINARY] = "syntax:arithmetic",
    [NODE_CONCAT] = "syntax:concatenation",
    [NODE_COMPARE] = "syntax:comparison",
    [NODE_NOT] = "syntax:logic",
    [NODE_AND] = "syntax:logic",
    [NODE_OR] = "syntax:logic",
    [NODE_CONDITIONAL] = "syntax:logic",
    [NODE_SPREAD] = "syntax:spread",
    [NODE_SPREAD_NAMED] = "syntax:spread",
    [NODE_PRINT] = "syntax:print",
    [NODE_DO] = "tag:do",
    [NODE_IF] = "tag:if",
    [NODE_FOR] = "tag:for",
    [NODE_BREAK] = "tag:break",
    [NODE_CONTINUE] = "tag:continue",
    [NODE_SET] = "tag:set",
    [NODE_SET_BLOCK] = "tag:endset",
    [NODE_WITH] = "tag:with",
    [NODE_AUTOESCAPE] = "tag:autoescape",
    [NODE_FILTER_BLOCK] = "tag:filter",
    [NODE_MACRO] = "tag:macro",
    [NODE_CALL_BLOCK] = "tag:call",
    [NODE_BLOCK] = "tag:block",
    [NODE_EXTENDS] = "tag:extends",
    [NODE_INCLUDE] = "tag:include",
    [NODE_IMPORT] = "tag:import",
    [NODE_FROM] = "tag:from",
};

/* No feature looks further down a chain of members than `dag_run.logical_date.tzinfo.key`. */
enum { LONGEST_CHAIN = 4 };

typedef struct {
    GHashTable *uses;
    GHashTable *own_names; /* "name:x" for each that the template gives a value itself */
    const json_t *scenario;
    GPtrArray *sources; /* of the JSON string of each file that has been named so far */
} Walk;

static void visit_all(Walk *walk, const Node *list, void (*visit)(Walk *, const Node *)) {
    for (const Node *node = list; node; node = node->next) {
        visit(walk, node);
        for (size_t i = 0; i < NODE_PARTS; i++) {
            visit_all(walk, node->parts[i], visit);
        }
    }
}

static void note_own_name(Walk *walk, const Node *node) {
    if (node->kind != NODE_NAME && (node_is_name(node) || node->kind == NODE_MACRO)) {
        words_add(walk->own_names, "name", node->name);
    }
}

static bool is_string(const Node *node) {
    return node && node->kind == NODE_LITERAL && node->constant.kind == VALUE_STR;
}

/* The member that `node` reads, as in `a.b` and `a['b']`, or empty text. */
static Text member_read(const Node *node) {
    if (node->kind == NODE_ITEM && is_string(node->operands)) {
        return value_text(node->operands->constant);
    }
    return node->kind == NODE_ATTRIBUTE ? node->name : TEXT("");
}

/* Appends the members by which `node` is reached from a name of the context, past any calls and
 * subscripts, and gives their number with the name; or 0 when it starts from something else. */
static size_t append_chain(const Walk *walk, GString *word, const Node *node) {
    if (node->kind == NODE_NAME) {
        Text name = text_is(node->name, "task_instance") ? TEXT("ti") : node->name;
        g_string_append_len(word, name.data, (gssize)name.length);
        return !g_hash_table_contains(walk->own_names, word->str);
    }
    if (node->kind != NODE_ATTRIBUTE && node->kind != NODE_ITEM && node->kind != NODE_CALL) {
        return 0;
    }
    size_t length = append_chain(walk, word, node->subject);
    Text member = member_read(node);
    if (length == 0 || member.length == 0) {
        return length;
    }
    g_string_append_len(g_string_append_c(word, '.'), member.data, (gssize)member.length);
    return length < LONGEST_CHAIN ? length + 1 : 0;
}

static void add_chain(Walk *walk, const Node *node) {
    g_autoptr(GString) word = g_string_new("name:");
    if (append_chain(walk, word, node) > 0) {
        g_hash_table_add(walk->uses, g_strdup(word->str));
    }
}

/* Whether `node` is the id of a task that is directly upstream and has XComs. */
static bool names_an_upstream(const json_t *scenario, const Node *node) {
    if (!is_string(node)) {
        return false;
    }
    Text id = value_text(node->constant);
    const json_t *listed = json_object_get(json_object_get(scenario, "task"), "upstream");
    bool is_upstream = !listed; /* then every task with XComs is */
    for (size_t i = 0; i < json_array_size(listed); i++) {
        is_upstream |= text_equal(json_text(json_array_get(listed, i)), id);
    }
    return is_upstream && json_object_getn(json_object_get(scenario, "xcoms"), id.data, id.length);
}

static void add_call(Walk *walk, const Node *call) {
    const Node *task = call->operands; /* as xcom_pull takes it */
    for (const Node *argument = call->operands; argument; argument = argument->next) {
        if (argument->kind == NODE_KEYWORD) {
            words_add(walk->uses, "argument", argument->name);
            task = text_is(argument->name, "task_ids") ? argument->subject : task;
        } else if (argument != call->operands) {
            words_add(walk->uses, "argument", TEXT("positional"));
        }
    }
    if (text_is(member_read(call->subject), "xcom_pull") &&
        !names_an_upstream(walk->scenario, task)) {
        words_add(walk->uses, "pull", TEXT("elsewhere"));
    }
}

static void add_literal(Walk *walk, const Node *node) {
    if (node->constant.kind == VALUE_FLOAT) {
        words_add(walk->uses, "syntax", TEXT("float"));
    }
    if (!is_string(node)) {
        return;
    }
    /* A file's name may reach an `include` through a variable or a list, so any string counts. */
    Text name = value_text(node->constant);
    words_add(walk->uses, "string", name);
    const json_t *files = json_object_get(json_object_get(walk->scenario, "dag"), "files");
    json_t *file = json_object_getn(files, name.data, name.length);
    if (file && !g_ptr_array_find(walk->sources, file, NULL)) {
        g_ptr_array_add(walk->sources, file);
    }
}

static void add_node(Walk *walk, const Node *node) {
    if (node->kind < COUNT_OF(NODE_WORDS) && NODE_WORDS[node->kind]) {
        g_hash_table_add(walk->uses, g_strdup(NODE_WORDS[node->kind]));
    }
    if (member_read(node).length > 0) {
        words_add(walk->uses, "member", member_read(node));
        add_chain(walk, node);
    } else if (node->kind == NODE_NAME) {
        add_chain(walk, node);
    } else if (node->kind == NODE_FILTER || node->kind == NODE_TEST) {
        words_add(walk->uses, node->kind == NODE_FILTER ? "filter" : "test", node->name);
    } else if (node->kind == NODE_PRINT && node->operands && node->operands->kind == NODE_NAME) {
        words_add(walk->uses, "printed", node->operands->name);
    } else if (node->kind == NODE_CALL) {
        add_call(walk, node);
    } else if (node->kind == NODE_LITERAL) {
        add_literal(walk, node);
    } else if (node->kind == NODE_BINARY && node->op == OP_MOD) {
        words_add(walk->uses, "syntax", TEXT("percent"));
    }
}

static void add_source(Walk *walk, Text source) {
    Environment environment = environment_default();
    environment.loop_controls = true;
    Vm vm;
    vm_init(&vm);
    Value prepared = lexer_prepare(&vm, &environment.syntax, source);
    Template template = {&environment, TEXT(""),
                         is_failed(prepared) ? source : value_text(prepared)};
    if (source.length <= LIMIT_SOURCE_BYTES && parse_template(&vm, &template)) {
        visit_all(walk, template.root, note_own_name);
        visit_all(walk, template.root, add_node);
    } else {
        words_add(walk->uses, "syntax", TEXT("invalid"));
    }
    vm_free(&vm);
}

void add_template_uses(GHashTable *uses, Text source, const json_t *scenario) {
    g_autoptr(GHashTable) own_names = words_new();
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    Walk walk = {uses, own_names, scenario, sources};
    add_source(&walk, source);
    for (size_t i = 0; i < sources->len; i++) {
        add_source(&walk, json_text(sources->pdata[i]));
    }
}
