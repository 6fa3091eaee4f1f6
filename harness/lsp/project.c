/* From the command line, the editor's settings and the configuration, in that order, to options. */
#include "lsp/project.h"

char *project_config_path(const ProjectBasis *basis, const char *path, Stamps *sought) {
    static const char *const NAMES[] = {"airpact.yaml", "pyproject.toml"};
    if (basis->options.given.config) {
        stamps_add_content(sought, basis->options.given.config);
        return g_strdup(basis->options.given.config);
    }
    g_autofree char *folder = g_path_get_dirname(path);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        g_autofree char *file = g_build_filename(folder, NAMES[i], NULL);
        stamps_add_content(sought, file);
    }
    char *found = config_find(folder);
    g_autofree char *repository = g_build_filename(folder, ".git", NULL);
    if (found || g_str_equal(folder, path) || g_file_test(repository, G_FILE_TEST_EXISTS)) {
        return found;
    }
    return project_config_path(basis, folder, sought);
}

static void show_error(const Project *project, GError *error) {
    client_show(project->client, MESSAGE_ERROR, error->message);
    g_error_free(error);
}

/* The editor's setting comes between --airflow and the configuration. */
static const Release *choose_release(const Project *project, const ProjectBasis *basis) {
    const DagOptions *given = &basis->options.given;
    const char *setting = json_member_string(basis->settings, "airflow");
    GError *error = NULL;
    if (setting && !given->airflow) {
        const Release *release =
            release_named_by("the editor's setting `airflow`", setting, &error);
        if (release) {
            return release;
        }
        show_error(project, g_steal_pointer(&error));
    }
    const Release *release = dag_release(given, project->config, &error);
    if (!release) {
        show_error(project, error);
        return release_newest();
    }
    return release;
}

static void choose_rules(Project *project, const json_t *settings) {
    const json_t *names = json_object_get(settings, "disable");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (size_t i = 0; i < json_array_size(names); i++) {
        g_strv_builder_add(builder, json_text(json_array_get(names, i)).data);
    }
    g_auto(GStrv) disabled = g_strv_builder_end(builder);
    bool advice = json_is_true(json_object_get(settings, "advice"));
    GError *error = NULL;
    if (!lint_choose_rules(&project->lint, advice, disabled, &error)) {
        show_error(project, error);
    }
    project->lint.is_off[RULE_SHELLCHECK] = true; /* no setting may start a program */
}

static void load_config(Project *project, const char *path) {
    GError *error = NULL;
    project->config = config_load(path, &error);
    if (project->config) {
        project->lint.declared = project->config->declared;
    } else {
        show_error(project, error);
    }
}

/* Each release's recordings are read once, and kept for as long as the process lasts. */
static const Vocabulary *vocabulary_of(const Release *release, GError **error) {
    static GHashTable *loaded;
    if (!loaded) {
        loaded = g_hash_table_new(NULL, NULL);
    }
    Vocabulary vocabulary;
    if (!g_hash_table_contains(loaded, release) &&
        vocabulary_load(&vocabulary, release->version, error)) {
        g_hash_table_insert(loaded, (void *)release, g_memdup2(&vocabulary, sizeof vocabulary));
    }
    return g_hash_table_lookup(loaded, release);
}

Project *project_new(const ProjectBasis *basis, const char *config_path) {
    Project *project = g_new(Project, 1);
    *project = (Project){.lint = {.overlay = basis->overlay}, .client = basis->client};
    if (config_path) {
        load_config(project, config_path);
    }
    choose_rules(project, basis->settings);
    const Release *release = choose_release(project, basis);
    GError *error = NULL;
    project->lint.vocabulary = vocabulary_of(release, &error);
    if (!project->lint.vocabulary) {
        show_error(project, error);
        project_free(project);
        return NULL;
    }
    project->lint.reader = dag_reader_options(&basis->options.given, project->config, release);
    project->reader =
        reader_service_new(lint_reader_options(&project->lint), basis->options.timeout);
    g_autofree char *note = g_strdup_printf("checking for Airflow %s, with %s", release->version,
                                            project->config ? config_path : "no configuration");
    client_log(project->client, MESSAGE_INFO, note);
    return project;
}

void project_free(Project *project) {
    g_clear_pointer(&project->reader, reader_service_free);
    g_clear_pointer(&project->config, config_free);
    g_free(project->complaint);
    g_free(project);
}

json_t *project_ask(Project *project, json_t *request) {
    if (project->is_stalled) {
        json_decref(request);
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    json_t *answer = reader_service_ask(project->reader, request, &error);
    project->is_stalled = !answer;
    /* The same failure is not shown again at every keystroke. */
    if (!answer && g_strcmp0(project->complaint, error->message) != 0) {
        g_free(project->complaint);
        project->complaint = g_strdup(error->message);
        client_show(project->client, MESSAGE_ERROR, error->message);
    }
    return answer;
}
