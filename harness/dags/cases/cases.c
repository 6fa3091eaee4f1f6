/* From passages to cases. */
#include "dags/cases/cases.h"

#include "dags/cases/samples.h"
#include "dags/opaque.h"
#include "judge/outcome.h"

typedef struct {
    Corpus *corpus;
    GHashTable *files; /* path and DAG: CaseFile */
    GHashTable *ids;
    Vm vm;
    const Dag *dag;
    const Task *task;
    size_t left_out;
} Builder;

static CaseFile *file_for(Builder *builder, const char *path) {
    g_autofree char *key = g_strjoin("\n", path, builder->dag->id, NULL);
    CaseFile *file = g_hash_table_lookup(builder->files, key);
    if (!file) {
        file = case_file_new(path);
        g_free(file->family);
        file->family = with_labels(builder->dag->id);
        g_ptr_array_add(builder->corpus->files, file);
        g_hash_table_insert(builder->files, g_steal_pointer(&key), file);
    }
    return file;
}

static char *unique_id(Builder *builder, const char *family, const char *name) {
    g_autofree char *slug = slug_of(name, "_.");
    g_autofree char *id = g_strconcat(family, "/", slug, NULL);
    size_t uses = GPOINTER_TO_SIZE(g_hash_table_lookup(builder->ids, id)) + 1;
    g_hash_table_insert(builder->ids, g_strdup(id), GSIZE_TO_POINTER(uses));
    return uses == 1 ? g_steal_pointer(&id) : g_strdup_printf("%s~%zu", id, uses);
}

static void add_case(Builder *builder, const Passage *passage, RunKind kind, json_t *scenario) {
    size_t tag = MIN(text_find(passage->text, TEXT("{"), 0), passage->text.length);
    Location location = passage_locate(passage, tag, builder->task->location);
    CaseFile *file = file_for(builder, location.file);
    g_autofree char *name =
        g_strdup_printf("%s, %s, %s", builder->task->id, passage->field, RUN_KIND_NAMES[kind]);
    Case *item = g_new(Case, 1);
    *item = (Case){.id = unique_id(builder, file->family, name),
                   .name = with_labels(name),
                   .family = file->family,
                   .file = file,
                   .line = location.line,
                   .tags = g_new0(char *, 1),
                   .placeholders = g_new0(char *, 1),
                   .undefined = builder->dag->is_lenient ? UNDEFINED_LENIENT : UNDEFINED_BY_PROFILE,
                   .dateless = kind == RUN_ASSET_TRIGGERED,
                   .scenario_count = 1};
    CaseScenario *only = &item->scenarios[0];
    *only = (CaseScenario){item, passage_path(builder->task, passage), .answers = json_array()};
    only->id = g_strconcat(item->id, "@", case_path_name(only->path), NULL);
    json_object_set_new(scenario, "id", json_string(only->id));
    only->json = json_to_string(scenario);
    only->json_length = strlen(only->json);
    g_ptr_array_add(file->cases, item);
    g_ptr_array_add(builder->corpus->scenarios, only);
}

static void add_passage(Builder *builder, const Passage *passage) {
    const Dag *dag = builder->dag;
    bool is_left_out = passage->role == ROLE_DOUBTFUL;
    bool is_template =
        passage->role == ROLE_TEMPLATE &&
        (holds_jinja(passage->text) || task_file_extension(builder->task, passage->text));
    for (RunKind kind = RUN_SCHEDULED; is_template && kind <= RUN_MANUAL; kind++) {
        if (dag_has_runs(dag, kind, false)) {
            g_autoptr(json_t) scenario =
                sampled_scenario(&builder->vm, dag, builder->task, passage, kind);
            is_left_out |= !scenario;
            if (scenario) {
                add_case(builder, passage, kind, scenario);
            }
        }
    }
    builder->left_out += is_left_out;
}

Corpus *corpus_of_folder(const Folder *folder, size_t *left_out) {
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Builder builder = {corpus_new(), files, ids, .left_out = folder->omission_count};
    vm_init(&builder.vm);
    for (size_t d = 0; d < folder->dag_count; d++) {
        builder.dag = &folder->dags[d];
        for (size_t t = 0; t < builder.dag->task_count; t++) {
            builder.task = &builder.dag->tasks[t];
            for (size_t i = 0; i < builder.task->passage_count; i++) {
                add_passage(&builder, &builder.task->passages[i]);
            }
        }
    }
    vm_free(&builder.vm);
    *left_out = builder.left_out;
    return builder.corpus;
}
