/* airpact lint: finds template mistakes in DAG files, without running them. */
#include "dags/lint/lint.h"

#include "cli/command.h"
#include "cli/fixing.h"
#include "cli/version.h"
#include "dags/lint/baseline.h"
#include "dags/options.h"
#include "report/github.h"
#include "report/lint.h"
#include "report/rules.h"
#include "report/sarif.h"

typedef struct {
    DagOptions given;
    char *format;
    char *baseline;
    char *new_baseline;
    char *explained;
    GStrv disabled;
    gboolean advice;
    gboolean everything;
    gboolean lists_rules;
    FixFlags fixing;
    GStrv paths;
    Fix *fix; /* once it has been made */
} LintRequest;

static void request_clear(LintRequest *request) {
    dag_options_clear(&request->given);
    g_free(request->format);
    g_free(request->baseline);
    g_free(request->new_baseline);
    g_free(request->explained);
    g_strfreev(request->disabled);
    g_strfreev(request->paths);
    g_clear_pointer(&request->fix, fix_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LintRequest, request_clear)

static bool parse(LintRequest *request, CommandLine *line, GError **error) {
    const GOptionEntry entries[] = {
        {"airflow", 0, 0, G_OPTION_ARG_STRING, &request->given.airflow,
         help_with_airflow_of_dags("The Airflow that runs the DAGs"), "VERSION"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &request->format,
         "text, github, json or sarif; with --rules, text or markdown", "FORMAT"},
        {"all", 0, 0, G_OPTION_ARG_NONE, &request->everything, "List what was not checked"},
        {"advice", 0, 0, G_OPTION_ARG_NONE, &request->advice, "Give advice too"},
        FIX_OPTIONS(&request->fixing, "Apply the safe fixes, and report what remains"),
        {"disable", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request->disabled, "Turn a rule off", "RULE"},
        {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &request->baseline,
         "Leave out the findings of this baseline", "FILE"},
        {"write-baseline", 0, 0, G_OPTION_ARG_FILENAME, &request->new_baseline,
         "Accept the present findings", "FILE"},
        {"rules", 0, 0, G_OPTION_ARG_NONE, &request->lists_rules, "List the rules"},
        {"explain", 0, 0, G_OPTION_ARG_STRING, &request->explained,
         "Say why a rule matters, with a mistake and its repair", "RULE"},
        INTERVALS_OPTION(&request->given),
        IMPORT_OPTION(&request->given),
        PYTHON_OPTION(&request->given),
        CONFIG_OPTION(&request->given.config),
        {NULL}};
    command_line_add(line, entries);
    request->paths = command_line_parse(line, error);
    if (!request->paths) {
        return false;
    }
    request->format = request->format ? request->format : g_strdup("text");
    if (request->lists_rules || request->explained) {
        return true;
    }
    if (!text_is_one_of(text_of(request->format), "text github json sarif")) {
        return set_error(error, "--format must be text, github, json or sarif, not '%s'",
                         request->format);
    }
    if (request->fixing.shows && request->new_baseline) {
        return set_error(error, "--diff writes nothing, so it can't go with --write-baseline");
    }
    if (!request->paths[0]) {
        return set_error(error,
                         "name the DAG files or folders to check, as in 'airpact lint dags'");
    }
    return true;
}

static Findings *find(LintRequest *request, GError **error) {
    g_autoptr(Config) config = config_load(request->given.config, error);
    const Release *release = config ? dag_release(&request->given, config, error) : NULL;
    g_auto(Vocabulary) vocabulary = {NULL};
    if (!release || !vocabulary_load(&vocabulary, release->version, error)) {
        return NULL;
    }
    LintOptions options = {&vocabulary, config->declared,
                           dag_reader_options(&request->given, config, release)};
    if (!lint_choose_rules(&options, request->advice, request->disabled, error)) {
        return NULL;
    }
    if (request->fixing.writes || request->fixing.shows) {
        request->fix = fix_lint(request->paths, options, request->baseline, error);
        if (!request->fix || !deliver_fix(request->fix, request->fixing, error)) {
            return NULL;
        }
    }
    /* --diff has left the files as the fix found them. But a fix imports nothing. */
    if (request->fixing.shows && !request->given.imports) {
        g_clear_pointer(&request->baseline, g_free); /* it has been applied */
        return g_steal_pointer(&request->fix->first_findings);
    }
    return lint_paths(request->paths, &options, error);
}

static void print_findings(const LintRequest *request, Findings *findings) {
    if (request->fixing.shows) {
        return;
    }
    if (request->fix) {
        fix_explain_findings(request->fix, findings);
    }
    g_autoptr(GString) out = g_string_new(NULL);
    if (g_str_equal(request->format, "json")) {
        append_lint_json(out, findings, request->fix);
    } else if (g_str_equal(request->format, "sarif")) {
        append_lint_sarif(out, findings);
    } else if (g_str_equal(request->format, "github")) {
        append_lint_annotations(out, findings, request->everything);
    } else {
        append_lint_text(out, findings, palette_for(stdout), request->everything);
    }
    fputs(out->str, stdout);
}

static bool print_rules(const LintRequest *request, GError **error) {
    g_autoptr(GString) out = g_string_new(NULL);
    if (request->explained) {
        RuleId rule;
        if (!rule_named(request->explained, &rule, error)) {
            return false;
        }
        append_rule_explanation(out, RULES[rule], palette_for(stdout));
    } else if (g_str_equal(request->format, "markdown")) {
        append_rule_reference(out);
    } else if (g_str_equal(request->format, "text")) {
        append_rule_list(out);
    } else {
        return set_error(error, "with --rules, --format must be text or markdown, not '%s'",
                         request->format);
    }
    fputs(out->str, stdout);
    return true;
}

/* A mistake that was found is certain whatever else could not be read. A clean result is not. */
static Status status_of(const Findings *findings) {
    size_t unread = findings_count(findings, EFFECT_UNREAD);
    if (findings->found->len > unread) {
        return STATUS_FAILED;
    }
    return findings->is_vacuous || unread > 0 ? STATUS_NO_PROOF : STATUS_PASSED;
}

static Status lint(CommandLine *line, GError **error) {
    g_auto(LintRequest) request = {NULL};
    if (!parse(&request, line, error)) {
        return STATUS_NO_PROOF;
    }
    if (request.lists_rules || request.explained) {
        return print_rules(&request, error) ? STATUS_PASSED : STATUS_NO_PROOF;
    }
    g_autoptr(Findings) findings = find(&request, error);
    if (!findings) {
        return STATUS_NO_PROOF;
    }
    if (request.new_baseline && !baseline_write(request.new_baseline, findings, error)) {
        print_findings(&request, findings);
        return STATUS_NO_PROOF;
    }
    const char *baseline = request.new_baseline ? request.new_baseline : request.baseline;
    if (baseline && !baseline_apply(baseline, findings, error)) {
        return STATUS_NO_PROOF;
    }
    print_findings(&request, findings);
    if (findings->is_vacuous) {
        set_error(error, "nothing was checked: no task or template there could be followed");
    }
    return status_of(findings);
}

/* Each line of lint's output is one message, even if an error names a file that has a line break.
 */
Status command_lint(CommandLine *line, GError **error) {
    Status status = lint(line, error);
    if (*error) {
        g_autoptr(GString) message = g_string_new(NULL);
        append_inert(message, (*error)->message);
        g_clear_error(error);
        set_error(error, "%s", message->str);
    }
    return status;
}
