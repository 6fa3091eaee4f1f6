/* Loads the catalogue alone, which costs a few files whatever else a command has selected. */
#include "corpus/catalogue.h"

#include "corpus/uses.h"
#include "support/paths.h"

Catalogue *catalogue_load(GError **error) {
    g_autofree char *folder = bundled_path("cases/features");
    /* A corpus need not name features. Each difference then keeps a cause of its own. */
    Corpus *probes = g_file_test(folder, G_FILE_TEST_EXISTS)
                         ? corpus_load((char *[]){folder, NULL}, NULL, &(Selection){NULL}, error)
                         : corpus_new();
    if (!probes) {
        return NULL;
    }
    Catalogue *catalogue = g_new(Catalogue, 1);
    *catalogue = (Catalogue){g_ptr_array_new(), probes};
    for (size_t i = 0; i < probes->files->len; i++) {
        const CaseFile *file = probes->files->pdata[i];
        g_ptr_array_extend(catalogue->features, file->features, NULL, NULL);
    }
    return catalogue;
}

GPtrArray *catalogue_features_of(const Catalogue *catalogue, const CaseScenario *scenario) {
    g_autoptr(json_t) json = case_scenario_parse(scenario);
    g_autoptr(GHashTable) uses = uses_of_scenario(json);
    GPtrArray *used = g_ptr_array_new();
    for (size_t i = 0; i < catalogue->features->len; i++) {
        Feature *feature = catalogue->features->pdata[i];
        if (condition_holds(feature->uses, uses)) {
            g_ptr_array_add(used, feature);
        }
    }
    return used;
}

Tier catalogue_tier_of(const Catalogue *catalogue, const CaseScenario *scenario) {
    g_autoptr(GPtrArray) used = catalogue_features_of(catalogue, scenario);
    Tier rarest = TIER_EVERYDAY;
    for (size_t i = 0; i < used->len; i++) {
        const Feature *feature = used->pdata[i];
        /* One that is known by its sign, such as a type of error, could bear on any template. */
        if (!feature->shows) {
            rarest = MAX(rarest, feature->tier);
        }
    }
    return rarest;
}

void catalogue_free(Catalogue *catalogue) {
    g_ptr_array_unref(catalogue->features);
    corpus_free(catalogue->probes);
    g_free(catalogue);
}
