/* The graph of what holds what, and the demands that travel back along it to the values. */
#include "attempt/shell/flow.h"

/* Scripts that are nested deeper are not scanned, and take only the values that suit any place. */
enum { DEEPEST_SCRIPT = 8 };

const Use ARITHMETIC_USE = {"in arithmetic", "compare it with [ ], or make it a number with | int"};
const Use NAME_USE = {"where bash expands it again, as in a variable's name",
                      "keep it in a variable that the script only quotes"};

/* A demand that has yet to be made of a source. */
struct Task {
    const Source *source;
    Demand demand;
    const Use *use;
    Task *next;
};

/* A demand on a node's text, as one on the text that it was made from. */
static Demand demand_on_sources(const Node *node, Demand demand) {
    if (node->kind == NODE_VERBATIM) {
        return demand;
    }
    if (demand == DEMAND_SCRIPT || demand == DEMAND_WORDS) {
        return DEMAND_FRAGMENT;
    }
    return demand == DEMAND_NUMBER ? DEMAND_OPERAND : demand;
}

static void add_task(Flow *flow, const Node *node, const Source *source, Demand demand) {
    if (node->kind == NODE_ESCAPED && (demand == DEMAND_SCRIPT || demand == DEMAND_WORDS)) {
        return;
    }
    Task *task = vm_alloc(flow->vm, sizeof *task);
    if (task) {
        *task = (Task){source, demand_on_sources(node, demand), node->uses[demand], flow->tasks};
        flow->tasks = task;
    }
}

void add_source(Flow *flow, Node *node, Source source) {
    Source *copy =
        node && (source.node || source.scanner) ? vm_alloc(flow->vm, sizeof *copy) : NULL;
    if (!copy) {
        return;
    }
    *copy = source;
    copy->next = node->sources;
    node->sources = copy;
    for (Demand demand = 0; node->uses && demand < DEMAND_COUNT; demand++) {
        if (node->uses[demand]) {
            add_task(flow, node, copy, demand);
        }
    }
}

void link_nodes(Flow *flow, Node *node, Node *source) {
    add_source(flow, node, (Source){.node = source});
}

Node *new_node(Flow *flow, NodeKind kind, Source source) {
    Node *node = vm_calloc(flow->vm, 1, sizeof *node);
    if (node) {
        node->kind = kind;
        add_source(flow, node, source);
    }
    return node;
}

Node *reworked(Flow *flow, Node *node) {
    return new_node(flow, NODE_REWORKED, (Source){.node = node});
}

Source stretch_source(Scanner *scanner, Stretch stretch) {
    return (Source){.scanner = scanner, .stretch = stretch, .quoting = QUOTING_WORD};
}

Source words_source(Scanner *scanner, const Argument *first, const Argument *end) {
    if (first == end) {
        return (Source){0};
    }
    return (Source){.scanner = scanner, .words = first, .words_end = end, .quoting = QUOTING_WORD};
}

/* A script is scanned once, for the stage `first`, which so takes on what `again` gives it. */
static void share_script(Flow *flow, Stage *first, Stage *again) {
    if (!first || !again || first == again) {
        return;
    }
    link_nodes(flow, &first->input, &again->input);
    link_nodes(flow, &again->output, &first->output);
    link_nodes(flow, &first->scope->shifted, &again->scope->shifted);
    for (size_t i = 0; i < NUMBERED_PARAMETERS; i++) {
        link_nodes(flow, &first->scope->joined[i], &again->scope->joined[i]);
        link_nodes(flow, &first->scope->numbered[i], &again->scope->numbered[i]);
    }
}

void demand_node(Flow *flow, Node *node, Demand demand, const Use *use) {
    if (node && !node->uses) {
        node->uses = (const Use **)vm_calloc(flow->vm, DEMAND_COUNT, sizeof(const Use *));
    }
    if (!node || !node->uses) {
        return;
    }
    if (node->uses[demand]) {
        if (demand == DEMAND_SCRIPT && node->sources) {
            share_script(flow, node->uses[demand]->stage, use->stage);
        }
        return;
    }
    node->uses[demand] = use;
    for (const Source *source = node->sources; source; source = source->next) {
        add_task(flow, node, source, demand);
    }
}

void demand_source(Flow *flow, Source source, Demand demand, const Use *use) {
    demand_node(flow, new_node(flow, NODE_VERBATIM, source), demand, use);
}

void demand_names(Flow *flow, Text text, Demand demand, const Use *use) {
    for (size_t at = 0; at < text.length && !vm_failed(flow->vm); at++) {
        Text name = leading_name(text_from(text, at));
        if (name.length > 0 && !is_among(name.data[0], "0123456789")) {
            demand_node(flow, &variable_named(flow, name)->node, demand, use);
        }
        at += name.length;
    }
}

static Rule rule_for(Demand demand) {
    if (demand == DEMAND_NUMBER) {
        return RULE_NUMBER;
    }
    return demand == DEMAND_PHRASE || demand == DEMAND_OPERAND ? RULE_PHRASE : RULE_WORD;
}

/* Whether the author's text may put what stands beside it in quotes, or in arithmetic. */
static bool may_enclose(Content content) {
    for (size_t i = 0; i < content.count; i++) {
        if (!content.items[i].value && holds_any(content.items[i].text, "'\"\\`$([<#")) {
            return true;
        }
    }
    return false;
}

static void demand_parts(Flow *flow, Content content, Demand demand, const Use *use) {
    if (demand == DEMAND_WORDS && may_enclose(content)) {
        demand = DEMAND_FRAGMENT;
    }
    for (size_t i = 0; i < content.count; i++) {
        const Part *part = &content.items[i];
        if (part->value) {
            restrict_use(flow->vm, part->value, rule_for(demand), use->place, use->advice);
        }
        /* Arithmetic evaluates the variables that its text names. */
        if (demand == DEMAND_NUMBER || (demand == DEMAND_OPERAND && part->value)) {
            demand_names(flow, part->text, demand, use);
        }
        demand_node(flow, part->node, demand, use);
    }
}

static void run_task(Flow *flow, const Task *task) {
    if (task->source->node) {
        demand_node(flow, task->source->node, task->demand, task->use);
    } else if (task->demand == DEMAND_SCRIPT && task->use->depth > DEEPEST_SCRIPT) {
        demand_parts(flow, content_of(task->source), DEMAND_FRAGMENT, task->use);
    } else if (task->demand == DEMAND_SCRIPT) {
        scan_inner_script(flow, content_of(task->source), task->use);
    } else {
        demand_parts(flow, content_of(task->source), task->demand, task->use);
    }
}

void follow_values(Flow *flow) {
    while ((flow->waiting || flow->tasks) && vm_spend(flow->vm, 1)) {
        if (flow->waiting) {
            Stage *stage = flow->waiting;
            flow->waiting = stage->next;
            link_stage(stage);
        } else {
            const Task *task = flow->tasks;
            flow->tasks = task->next;
            run_task(flow, task);
        }
    }
}
