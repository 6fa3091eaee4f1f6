/* A read is to blame if its value differs, and so does that of each expression around it. So
 * `dag_run.run_type`, which prints otherwise, is no cause where it is only compared. */
#include "dags/upgrade/causes.h"

#include "jinja/undefined.h"
#include "value/ops.h"

static bool has_fault_at(const Rendering *rendering, Span span) {
    for (size_t i = 0; i < rendering->faults->len; i++) {
        Span fault = g_array_index(rendering->faults, Span, i);
        if (fault.offset == span.offset && text_equal(fault.file, span.file)) {
            return true;
        }
    }
    return false;
}

bool fails_anew(const Rendering *before, const Rendering *after) {
    for (size_t i = 0; i < after->faults->len; i++) {
        if (!has_fault_at(before, g_array_index(after->faults, Span, i))) {
            return true;
        }
    }
    return false;
}

static bool differs(const Traced *old, const Traced *new) {
    return old->digest != new->digest || old->is_plain != new->is_plain;
}

/* Whether the read shows only the day of the logical date. */
static bool is_day(const char *path) {
    return text_is_one_of(text_of(path), "ds ds_nodash task_instance_key_str");
}

bool dates_differ(const Rendering *before, const Rendering *after) {
    bool is_moved = before->run->dates.logical_date != after->run->dates.logical_date;
    for (size_t i = 0; i < after->trace.all->len; i++) {
        const Traced *new = after->trace.all->pdata[i];
        bool is_date = new->path && (is_run_date(new->path) || is_run_id(new->path));
        const Traced *old = is_date ? trace_twin(&before->trace, new) : NULL;
        if (old && (differs(old, new) || (is_moved && is_day(new->path)))) {
            return true;
        }
    }
    return false;
}

/* Whether the difference comes through all that is computed from it. It may hide in any value that
 * is not plain, such as a list or a date's method. */
static bool shows(const Rendering *before, const Traced *new) {
    for (new = new->outer; new; new = new->outer) {
        const Traced *old = trace_twin(&before->trace, new);
        if (old && old->is_plain && !differs(old, new)) {
            return false;
        }
    }
    return true;
}

static Why why_dates_differ(const Rendering *before, const Rendering *after) {
    Schedule schedule = after->field->dag->schedule;
    if (after->run->is_dateless || before->run->is_dateless) {
        return WHY_NO_LOGICAL_DATE;
    }
    if (schedule == SCHEDULE_DEFAULT) {
        return WHY_NO_DEFAULT_SCHEDULE;
    }
    const RunDates *old = &before->run->dates;
    const RunDates *new = &after->run->dates;
    return memcmp(old, new, sizeof *old) != 0 ? WHY_DATES_MOVE : WHY_OTHER;
}

static Why why_read_differs(const Rendering *before, const Rendering *after, const Traced *old,
                            const Traced *new) {
    Text path = text_of(new->path);
    if (new->is_pull) {
        return new->why;
    }
    if (is_run_date(new->path)) {
        return why_dates_differ(before, after);
    }
    if (is_undefined(new->value) && !is_undefined(old->value)) {
        return WHY_REMOVED_NAME;
    }
    if (is_run_id(new->path)) {
        return WHY_RUN_ID;
    }
    bool is_enum =
        text_is_one_of(path, "dag_run.run_type dag_run.state ti.state task.trigger_rule");
    /* An asset-triggered run's type has another value too. */
    bool is_renamed = text_is(path, "dag_run.run_type") && after->run->kind == RUN_ASSET_TRIGGERED;
    return is_enum && !is_renamed ? WHY_ENUM_PRINTS_CLASS : WHY_OTHER;
}

/* Whether the field fails anew within the whole expression of which the read is a part. */
static bool fails_around(const Rendering *before, const Rendering *after, const Traced *read) {
    while (read->outer) {
        read = read->outer;
    }
    for (size_t i = 0; i < after->faults->len; i++) {
        Span fault = g_array_index(after->faults, Span, i);
        if (text_equal(fault.file, read->span.file) && fault.offset >= read->span.offset &&
            fault.offset < read->span.offset + read->span.length && !has_fault_at(before, fault)) {
            return true;
        }
    }
    return false;
}

/* Whether the read is None under one release and a proxy of it under the other, and that shows. */
static bool shows_proxy(const Rendering *before, const Rendering *after, const Traced *old,
                        const Traced *new) {
    if (!is_date_of_last_success(text_of(new->path)) || !new->outer ||
        is_none(old->value) == is_none(new->value)) {
        return false;
    }
    const Traced *test = trace_twin(&before->trace, new->outer);
    return fails_around(before, after, new) ||
           (test && test->kind == NODE_TEST && differs(test, new->outer));
}

static bool is_missing(const Traced *read) {
    return is_absent(read->value) || is_undefined(read->value);
}

static bool misses_any(const Rendering *rendering) {
    for (size_t i = 0; i < rendering->trace.all->len; i++) {
        const Traced *traced = rendering->trace.all->pdata[i];
        if (traced->path && is_missing(traced)) {
            return true;
        }
    }
    return false;
}

/* Of a field that fails anew. A None may fail far from where it is read, by way of a variable. */
static bool makes_it_fail(const Rendering *before, const Rendering *after, const Traced *read) {
    return is_missing(read) ||
           (is_none(read->value) && (fails_around(before, after, read) || !misses_any(after)));
}

bool blames_have(const GArray *blames, const Blame *blame) {
    for (size_t i = 0; i < blames->len; i++) {
        const Blame *other = &g_array_index(blames, Blame, i);
        if (other->why == blame->why && other->fails == blame->fails &&
            (blame->why != WHY_REMOVED_NAME || g_str_equal(other->path, blame->path))) {
            return true;
        }
    }
    return false;
}

/* False if the read is not to blame for anything. */
static bool blame_read(const Rendering *before, const Rendering *after, const Traced *new,
                       Blame *blame) {
    const Traced *old = new->path ? trace_twin(&before->trace, new) : NULL;
    if (!old) {
        return false;
    }
    if (!differs(old, new)) {
        *blame = (Blame){WHY_PROXY_OF_NONE, new->path, new->span, fails_around(before, after, new)};
        return shows_proxy(before, after, old, new);
    }
    *blame = (Blame){why_read_differs(before, after, old, new), new->path, new->span,
                     fails_anew(before, after) && makes_it_fail(before, after, new)};
    return after->field->read || shows(before, new);
}

GArray *find_causes(const Rendering *before, const Rendering *after) {
    GArray *blames = g_array_new(FALSE, FALSE, sizeof(Blame));
    Blame other = {WHY_OTHER, "", .fails = fails_anew(before, after)};
    bool is_explained = false;
    for (size_t i = 0; i < after->trace.all->len; i++) {
        Blame blame;
        if (!blame_read(before, after, after->trace.all->pdata[i], &blame)) {
            continue;
        }
        if (blame.why != WHY_OTHER && !blames_have(blames, &blame)) {
            g_array_append_val(blames, blame);
            is_explained |= blame.fails == other.fails;
        } else if (blame.why == WHY_OTHER && !*other.path && blame.fails == other.fails) {
            other = blame; /* it may be a variable that merely holds what another read gave */
        }
    }
    if (!is_explained) {
        g_array_append_val(blames, other);
    }
    return blames;
}
