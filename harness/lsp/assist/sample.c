/* One preview of one probe gives the values of all its expressions. */
#include "lsp/assist/sample.h"

#include "dags/lint/replay.h"

PreviewRun sample_run(const Site *site) {
    static const PreviewSamples NO_SAMPLES = {NULL};
    PreviewRun run = {usual_run(&(Check){.vocabulary = site->vocabulary, .dag = &site->dag}),
                      site->vocabulary->release,
                      {NEAR, SAMPLE_MOMENT},
                      .samples = &NO_SAMPLES};
    dag_find_run(&site->dag, run.kind, run.name, run.release, &run.found, NULL);
    return run;
}

char *sample_rendering(const Site *site, const DagString *string, bool *has_error) {
    PreviewRun run = sample_run(site);
    return preview_string(&site->dag, &site->task, string, &run, has_error);
}

GStrv sample_values(const Locals *locals, char *const *expressions) {
    guint count = g_strv_length((char **)expressions);
    for (int is_bare = 0; is_bare <= 1; is_bare++) {
        g_autofree char *probe = locals_probe(locals, expressions, is_bare);
        DagString string = probe_string(locals->site, probe);
        g_autofree char *output = sample_rendering(locals->site, &string, &(bool){false});
        g_auto(GStrv) parts = g_strsplit(output, PROBE_MARK, (int)count + 2);
        if (g_strv_length(parts) == count + 2) {
            GStrv values = g_new0(char *, count + 1);
            for (guint i = 0; i < count; i++) {
                values[i] = g_strdup(parts[i + 1]);
            }
            return values;
        }
    }
    return NULL;
}
