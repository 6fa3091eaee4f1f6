/* Where values go once bash has read them, private to this folder.
 *
 * The scanner records what each variable, argument, stream and file is given, as a graph of nodes.
 * A place that evaluates text makes a demand of a node, and the demand travels back to every value
 * that can reach it. The order of commands is ignored, since loops and functions can change it.
 * A node passes on each kind of demand once, which keeps the work linear.
 *
 * Everything here lives in the Vm's arena. A NULL node holds nothing, so no caller has to check. */
#ifndef AIRPACT_ATTEMPT_SHELL_FLOW_H
#define AIRPACT_ATTEMPT_SHELL_FLOW_H

#include "attempt/shell/scanner.h"

/* How the text of a node will be read. */
typedef enum {
    DEMAND_SCRIPT,   /* as a whole script */
    DEMAND_WORDS,    /* as bare words of a script, for which printf %q is enough */
    DEMAND_FRAGMENT, /* as some part of a script */
    DEMAND_PHRASE,   /* between a script's quotes, as a prompt, or as a variable's name */
    DEMAND_NUMBER,   /* as arithmetic */
    DEMAND_OPERAND,  /* as arithmetic, after a command has made something else of it */
    DEMAND_COUNT,
} Demand;

/* A place that evaluates text. */
struct Use {
    const char *place; /* completes "a value that ends up" */
    const char *advice;
    Stage *stage;   /* whose input and arguments a script has there; or NULL */
    unsigned depth; /* of inner scripts around that place */
};

typedef enum {
    NODE_VERBATIM, /* holds any one of its sources */
    NODE_REWORKED, /* holds parts of them, or several joined */
    NODE_ESCAPED,  /* holds them quoted for a shell */
} NodeKind;

typedef struct Argument Argument;
struct Argument {
    Word word;
    Text text; /* without its quotes */
    Argument *next;
};

/* Another node, or words joined by spaces, or a stretch. */
typedef struct Source Source;
struct Source {
    Node *node;
    Scanner *scanner;
    const Argument *words;
    const Argument *words_end;
    Stretch stretch;
    Quoting quoting; /* QUOTING_WORD, or that of a heredoc's body */
    char after;      /* if set, the text up to the first such byte is left out */
    Source *next;
};

struct Node {
    NodeKind kind;
    Source *sources;
    const Use **uses; /* by Demand, the first that made it; NULL before any */
};

struct Variable {
    Node node;
    unsigned attributes;
    Text program; /* the first word last assigned to it, for when it is run as a command */
};

enum { NUMBERED_PARAMETERS = 10 };

/* What a function or a script is called with. */
typedef struct {
    Node numbered[NUMBERED_PARAMETERS];
    Node joined[NUMBERED_PARAMETERS]; /* "$*", after that many shifts */
    Node shifted;                     /* any one argument, as after an unknown number of shifts */
    Node input;
    Node output;
    size_t shifts;   /* before the cursor; NUMBERED_PARAMETERS or more when that is not known */
    bool runs_shell; /* it hands its arguments to one, as in bash "$@" */
} Scope;

/* A simple or compound command, as one stage of a pipeline. */
struct Stage {
    Scanner *scanner;
    Stage *parent;
    Scope *scope;
    Argument *words; /* from the command's name on */
    Argument *last_word;
    Node input;
    Node output;
    Text loop_variable;
    bool in_loop;
    bool is_body;        /* of a function */
    bool is_conditional; /* it follows && or || */
    bool has_own_input;
    bool has_own_reader; /* its output is not its parent's */
    Stage *next;
};

/* A $ expansion or a substitution. They are kept in the order of their starts. */
struct Expansion {
    Stretch stretch;
    Node *node;
    Node *input; /* of a process substitution */
    size_t next; /* the first that is not inside it */
};

typedef struct Task Task;
typedef struct Name Name;

struct Flow {
    Vm *vm;
    Name *names;
    Node any_variable;     /* what reading a variable by a computed name may give */
    Node unnamed_variable; /* what is stored under a computed name */
    Task *tasks;
    Stage *waiting; /* those that have not been linked, first to last */
    Stage *last_waiting;
    Stage spare_stage; /* these stand in when memory runs out */
    Scope spare_scope;
    Variable spare_variable;
};

/* flow.c: the graph */

extern const Use ARITHMETIC_USE;
extern const Use NAME_USE;

Node *new_node(Flow *flow, NodeKind kind, Source source);
Node *reworked(Flow *flow, Node *node);
void add_source(Flow *flow, Node *node, Source source);
void link_nodes(Flow *flow, Node *node, Node *source);
Source stretch_source(Scanner *scanner, Stretch stretch);
Source words_source(Scanner *scanner, const Argument *first, const Argument *end);

void demand_node(Flow *flow, Node *node, Demand demand, const Use *use);
void demand_source(Flow *flow, Source source, Demand demand, const Use *use);

/* Makes the demand of each variable whose name is in `text`. */
void demand_names(Flow *flow, Text text, Demand demand, const Use *use);

/* Links the stages and meets the demands, until none is left or a value is refused. */
void follow_values(Flow *flow);

/* names.c: variables, functions and files */

Text leading_name(Text text);
Variable *variable_named(Flow *flow, Text name);

/* The variable that `name` starts with. If an expansion starts it, that may be any variable. */
Node *assigned_node(Flow *flow, Text name);

/* Records that `reference` stands for the variable that `target` names, as after declare -n. */
void note_reference(Flow *flow, Text reference, Text target);

Node *file_named(Flow *flow, Text path);
Scope *new_scope(Flow *flow);
Scope *define_function(Flow *flow, Text name);
Scope *find_function(Flow *flow, Text name); /* or NULL */

/* What $name gives at the cursor. */
Node *parameter_node(Scanner *scanner, Text name);
void note_shift(Scanner *scanner);
void forget_shifts(Scanner *scanner);

/* Whether a word holds "$@" or a whole array. */
bool holds_list(const Argument *argument);

/* Gives `scope` the words from `first` to before `end`, numbered from `number`. */
void pass_arguments(Scanner *scanner, Scope *scope, size_t number, const Argument *first,
                    const Argument *end);

/* Records a word of the form name=text. */
void note_assignment(Scanner *scanner, Word word);

/* content.c: the text that a source stands for */

/* The author's text, a value, or the result of an expansion. */
typedef struct {
    Text text;
    const Piece *value;
    bool is_expansion;
    Node *node;
} Part;

typedef struct {
    Part *items;
    size_t count;
    size_t capacity;
} Content;

size_t open_expansion(Scanner *scanner);
Expansion *close_expansion(Scanner *scanner, size_t index, Node *node); /* or NULL */

/* The expansion that `stretch` starts with, or NULL. */
const Expansion *leading_expansion(const Scanner *scanner, Stretch stretch);

/* The source with its quotes removed. */
Content content_of(const Source *source);

/* scripts.c */

/* Reads `content` as the inner shell of `use` will. */
void scan_inner_script(Flow *flow, Content content, const Use *use);

/* stages.c: what commands read and print */

Stage *new_stage(Scanner *scanner, Stage *parent);
void stage_add_word(Scanner *scanner, Word word);
void stage_redirect(Scanner *scanner, Word target, bool reads, bool appends);

/* What a command reads when it opens `path`. */
Node *file_content(Stage *stage, const Argument *path);
void call_function(Stage *stage, Scope *function, const Argument *arguments);
void link_stage(Stage *stage);

/* programs.c: commands that run a script */

Text program_name(Text path);

/* Demands a script of each word, stream and file that the command runs as one. */
void find_scripts(Stage *stage, const Argument *command);

#endif
