/* The syntax tree. Every node has one shape, so that a walk over any tree is one loop over `parts`.
 *
 * The parser fills in what was written. The compiler then adds what it learns (symbols, scopes,
 * constants) and removes nothing: a folded expression keeps its operands. */
#ifndef AIRPACT_JINJA_AST_H
#define AIRPACT_JINJA_AST_H

#include "jinja/template.h"

/* Beside each kind is the use it makes of a node's parts. `part...` is a list; `[ ]` is optional.
 */
typedef enum {
    /* Expressions */
    NODE_LITERAL,     /* constant */
    NODE_NAME,        /* name */
    NODE_LIST,        /* `[` operands... `]` */
    NODE_TUPLE,       /* ( operands... ) */
    NODE_DICT,        /* { operands... }, keys and values in turn */
    NODE_ATTRIBUTE,   /* subject.name */
    NODE_ITEM,        /* subject `[` operands `]` */
    NODE_SLICE,       /* operands : operands : operands, with None where one was left out */
    NODE_CALL,        /* subject(operands...) */
    NODE_FILTER,      /* subject | name(operands...) */
    NODE_TEST,        /* subject is name(operands...) */
    NODE_UNARY,       /* op subject */
    NODE_BINARY,      /* subject op operands */
    NODE_CONCAT,      /* subject ~ operands... */
    NODE_COMPARE,     /* subject operands..., each a NODE_COMPARISON */
    NODE_NOT,         /* not subject */
    NODE_AND,         /* subject and operands */
    NODE_OR,          /* subject or operands */
    NODE_CONDITIONAL, /* body if subject [else otherwise] */
    NODE_CAPTURED,    /* the body's text, where the filters of a filter or set block start */

    /* Pieces of expressions and statements */
    NODE_COMPARISON,    /* op subject */
    NODE_KEYWORD,       /* name=subject */
    NODE_SPREAD,        /* *subject */
    NODE_SPREAD_NAMED,  /* **subject */
    NODE_VARIABLE,      /* name, being assigned */
    NODE_LOOP_VARIABLE, /* name, bound by a loop */
    NODE_PARAMETER,     /* name, bound by a macro or a `with` */
    NODE_MEMBER,        /* subject.name, being assigned */
    NODE_UNPACK,        /* operands..., being assigned */
    NODE_BRANCH,        /* {% if subject %} body... or {% elif subject %} body... */
    NODE_IMPORTED_NAME, /* name as target */
    NODE_SCOPE,         /* body..., with variables of its own */

    /* Statements. A body or otherwise that is not marked as a list is a NODE_SCOPE. */
    NODE_TEXT,         /* constant */
    NODE_PRINT,        /* {{ operands }} or {% print operands... %} */
    NODE_DO,           /* {% do subject %} */
    NODE_IF,           /* body..., each a NODE_BRANCH, [{% else %} otherwise...] */
    NODE_FOR,          /* {% for target in subject [if operands] %} body [{% else %} otherwise];
                          the condition is the only member of a NODE_SCOPE */
    NODE_BREAK,        /* {% break %} */
    NODE_CONTINUE,     /* {% continue %} */
    NODE_SET,          /* {% set target = subject %} */
    NODE_SET_BLOCK,    /* {% set target subject %} body */
    NODE_WITH,         /* {% with target... = subject... %} body */
    NODE_AUTOESCAPE,   /* {% autoescape subject %} body */
    NODE_FILTER_BLOCK, /* {% filter operands %} body */
    NODE_MACRO,        /* {% macro name(target...) %} body; subject... are the last defaults */
    NODE_CALL_BLOCK,   /* {% call subject %}, with a NODE_MACRO without a name as its body */
    NODE_BLOCK,        /* {% block name %} body */
    NODE_EXTENDS,      /* {% extends subject %} */
    NODE_INCLUDE,      /* {% include subject %} */
    NODE_IMPORT,       /* {% import subject as target %} */
    NODE_FROM,         /* {% from subject import operands... %} */
} NodeKind;

/* The operators of a NODE_COMPARISON beyond CompareOp. */
enum { OP_IN = OP_GE + 1, OP_NOT_IN };

typedef enum {
    /* As written */
    FLAG_RECURSIVE = 1 << 0,      /* for */
    FLAG_SCOPED = 1 << 1,         /* block */
    FLAG_REQUIRED = 1 << 2,       /* block */
    FLAG_IGNORE_MISSING = 1 << 3, /* include */
    FLAG_WITH_CONTEXT = 1 << 4,   /* include, import, from */

    /* From the compiler */
    FLAG_FOLDED = 1 << 5,           /* `constant` stands for the expression */
    FLAG_ESCAPED = 1 << 6,          /* within autoescape, as far as the text shows */
    FLAG_VOLATILE = 1 << 7,         /* within an autoescape that is decided while rendering */
    FLAG_TOP_LEVEL = 1 << 8,        /* what it assigns, blocks and importers can see */
    FLAG_UNTIL_EXTENDED = 1 << 9,   /* skipped once the template has a parent */
    FLAG_PASSES_CALLER = 1 << 10,   /* the call of a call block */
    FLAG_MERGES_KEYWORDS = 1 << 11, /* a call in which the last of two like keywords wins */
    FLAG_NEGATED_POWER = 1 << 12,   /* (-2) ** x, which Jinja hands to Python as -2 ** x */
} NodeFlag;

typedef struct Node Node;
typedef struct Scope Scope;
typedef struct Symbol Symbol;

enum { NODE_PARTS = 5 };

struct Node {
    uint8_t kind; /* a NodeKind */
    uint8_t op;   /* a UnaryOp, BinaryOp or CompareOp, OP_IN or OP_NOT_IN */
    uint16_t flags;
    uint16_t height; /* levels of expression from here down */
    uint32_t start;  /* bytes of the template's source; a statement's cover its opening tag */
    uint32_t end;
    Node *next; /* in a list */
    union {
        struct {
            Node *target, *subject, *body, *otherwise, *operands;
        };
        Node *parts[NODE_PARTS];
    };
    Text name;
    Value constant; /* absent unless the value is known without rendering */
    union {
        const Symbol *symbol;   /* of a name, variable, parameter or macro; NULL for the context */
        const Builtin *builtin; /* of a filter or test; NULL when there is none of that name */
        Scope *scope;           /* of a NODE_SCOPE */
    };
};

struct Template {
    const Environment *environment;
    Text name;     /* empty unless it is a file */
    Text source;   /* with every line ending as \n */
    Node *root;    /* a NODE_SCOPE */
    Node **blocks; /* every NODE_BLOCK, in the order of the text */
    size_t block_count;
    bool has_variables; /* false when every name can only be the context's */
    unsigned specials;  /* the special_bit of each name in it, which saves searching for the rest */
};

static inline bool node_has(const Node *node, NodeFlag flag) {
    return (node->flags & flag) != 0;
}

/* Whether it reads, assigns or binds the variable `name`. */
static inline bool node_is_name(const Node *node) {
    return node->kind == NODE_NAME || node->kind == NODE_VARIABLE ||
           node->kind == NODE_LOOP_VARIABLE || node->kind == NODE_PARAMETER;
}

static inline size_t node_count(const Node *list) {
    size_t count = 0;
    for (; list; list = list->next) {
        count++;
    }
    return count;
}

static inline Span node_span(const Template *template, const Node *node) {
    return (Span){template->name, template->source, node->start, node->end - node->start};
}

/* Says that the pending error arose at `node`, unless it has a place already. Always false. */
static inline bool node_blame(Vm *vm, const Template *template, const Node *node) {
    if (vm->error.trace_length == 0) {
        error_add_span(&vm->error, node_span(template, node));
    }
    return false;
}

/* The cause of the error for a filter or test `node` whose name nothing defines. */
static inline ErrorCause unknown_builtin(const Node *node) {
    return (ErrorCause){node->kind == NODE_FILTER ? REASON_UNKNOWN_FILTER : REASON_UNKNOWN_TEST,
                        node->name};
}

#endif
