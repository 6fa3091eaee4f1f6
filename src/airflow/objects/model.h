/* How Airflow's objects are described: a class is a constant table of members, each saying which
 * facts it needs and where its value comes from.
 *
 * A member is made when it is first read and then kept, since a template can change a list or a
 * dict and read it again. Every read goes through instance_member, the one place that checks facts.
 */
#ifndef AIRPACT_AIRFLOW_OBJECTS_MODEL_H
#define AIRPACT_AIRFLOW_OBJECTS_MODEL_H

#include "airflow/context.h"
#include "time/time.h"
#include "value/containers.h"
#include "value/ops.h"
#include "value/type.h"

typedef struct Instance Instance;

struct Context {
    const Scenario *scenario;
    ContextOptions options;
    Environment environment;
    Instance *keys;
    Value written;   /* dict: the fields before rendering, with files in place of their names */
    Value rendered;  /* dict: the fields rendered so far */
    Value pushed;    /* dict of the XComs that templates have pushed, or absent */
    Value inherited; /* dict: the task's copy of the DAG's params, or absent until it is read */
};

typedef enum {
    FROM_CREATOR, /* given to instance_of */
    FROM_LITERAL,
    FROM_GETTER,
    FROM_KEY, /* the same object as a key of the context */
    /* The rest are members of the Scenario. */
    FROM_TEXT,
    FROM_INT,
    FROM_BOOL,
    FROM_VALUE, /* None for a list or dict that is empty */
    FROM_LIST,
    FROM_DICT,
    FROM_DATETIME,
    FROM_PENDULUM,
    FROM_COLUMN, /* a date as SQLAlchemy gives it: a plain datetime in pendulum's UTC */
} MemberSource;

/* A table of members ends with {NULL}. */
typedef struct {
    const char *name;
    Facts needs;
    MemberSource source;
    union {
        const char *text;
        Value (*get)(Vm *vm, Instance *self); /* absent: there is no such member this time */
        size_t offset;
    };
    /* The key of a task file that makes this member known, whatever it needs. May be NULL. */
    const char *key;
    ReleaseRange releases; /* several rows may have one name, if their ranges do not overlap */
} Member;

#define LITERAL(python) FROM_LITERAL, .text = (python)
#define GETTER(function) FROM_GETTER, .get = (function)
#define KEY(name) FROM_KEY, .text = (name)
#define STORED(source, member) FROM_##source, .offset = offsetof(Scenario, member)

/* Members that only some releases have, and that the runtime lacks. A table ends with {NULL}. */
typedef struct {
    const char *names; /* written as in Class.unsupported */
    ReleaseRange releases;
} Lacking;

typedef struct {
    Class type;
    const char *variable; /* what templates call it, for messages: "ti" */
    const Member *members;
    size_t size; /* members in the table */
    /* The first so many are its fields: they show in repr and decide equality. */
    size_t field_count;
    const Lacking *lacking; /* may be NULL */
} Model;

#define MEMBERS(table) .members = (table), .size = COUNT_OF(table) - 1

struct Instance {
    Object object;
    Context *context;       /* NULL for one whose members need no facts and no scenario */
    const Release *release; /* NULL for one that is the same in every release */
    Value values[];         /* one for each member; absent until it is read */
};

/* An instance whose first `count` members are `values`. */
Value instance_of(Vm *vm, const Model *model, Context *context, const Value *values, size_t count);

/* The same for one that has no context, yet whose members depend on the release. */
Value instance_in(Vm *vm, const Model *model, const Release *release, const Value *values,
                  size_t count);

static inline Value instance_new(Vm *vm, const Model *model, Context *context) {
    return instance_of(vm, model, context, NULL, 0);
}

/* `self` must be an instance of some Model. */
static inline Instance *as_instance(Value self) {
    return (Instance *)self.object;
}

static inline const Scenario *scenario_of(const Instance *instance) {
    return instance->context->scenario;
}

static inline const Release *release_of(const Instance *instance) {
    return instance->release;
}

/* The member `name`, or absent. */
Value instance_member(Vm *vm, Instance *instance, Text name);

static inline Value member_of(Vm *vm, Value value, const char *name) {
    return value_member(vm, value, text_of(name));
}

/* key.name, for a key of the context that `instance` belongs to. */
Value member_of_key(Vm *vm, const Instance *instance, const char *key, const char *name);

/* Slots for a Model's class. */
Value instance_getattr(Vm *vm, Value self, Text name);
Value instance_hash(Vm *vm, Value self);

Value instance_repr(Vm *vm, Value self); /* Name(field=value, ...) */

/* The bases of a class written with attrs, with pydantic, and with SQLAlchemy. */
extern const Class ROW_CLASS;
extern const Class ATTRS_CLASS;
extern const Class PYDANTIC_CLASS;

static inline Value date_or_none(Vm *vm, Timestamp date, InstantStyle style) {
    return date == NO_DATE ? NONE : instant_value(vm, date, style);
}

/* A key of the context, or absent. */
static inline Value context_key(Vm *vm, Context *context, Text name) {
    return instance_member(vm, context->keys, name);
}

/* Absent when the scenario knows all of `needs`. Otherwise what a template gets for reading
 * `owner.name` instead: the host's stand-in, or an UnsupportedError. `owner` may be NULL. */
Value context_unknown(Vm *vm, const Context *context, Facts needs, const char *owner, Text name);

/* The UnsupportedError for reading `what` when a task file lacks `key`. */
Value refuse_unstated(Vm *vm, const char *what, const char *key);

#endif
