/* Writes a target's declarations as JSON, and reads them back. */
#include "report/declared_json.h"

#include "target/target.h"

json_t *deviations_json(unsigned deviations) {
    json_t *names = json_array();
    for (unsigned bit = 0; DEVIATION_NAMES[bit]; bit++) {
        if (deviations & (1U << bit)) {
            json_array_append_new(names, json_string(DEVIATION_NAMES[bit]));
        }
    }
    return names;
}

unsigned read_deviations(const json_t *names) {
    unsigned deviations = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        int bit = index_of_name(DEVIATION_NAMES, json_string_value(json_array_get(names, i)));
        if (bit >= 0) {
            deviations |= 1U << bit;
        }
    }
    return deviations;
}

static json_t *contract_json(unsigned waived) {
    json_t *rules = json_array();
    for (int rule = 1; rule <= LAST_CONTRACT_RULE; rule++) {
        if (is_held_to(waived, rule)) {
            json_array_append_new(rules, json_integer(rule));
        }
    }
    return rules;
}

unsigned read_waived_rules(const json_t *contract) {
    unsigned waived = json_is_array(contract) ? ALL_RULES : 0;
    for (size_t i = 0; i < json_array_size(contract); i++) {
        json_int_t rule = json_integer_value(json_array_get(contract, i));
        if (rule >= 1 && rule <= LAST_CONTRACT_RULE) {
            waived &= ~rule_bit((int)rule);
        }
    }
    return waived;
}

static json_t *counts_json(const GArray *counts) {
    json_t *json = json_object();
    for (size_t i = 0; i < counts->len; i++) {
        NamedCount count = g_array_index(counts, NamedCount, i);
        json_object_set_new(json, count.name, json_integer((json_int_t)count.results));
    }
    return json;
}

static json_t *costs_json(const GArray *costs) {
    json_t *json = json_object();
    for (size_t i = 0; i < costs->len; i++) {
        DeviationCost cost = g_array_index(costs, DeviationCost, i);
        json_object_set_new(json, cost.deviation,
                            json_pack("{sI sI so}", "results", (json_int_t)cost.results, "unseen",
                                      (json_int_t)cost.unseen, "errors", counts_json(cost.errors)));
    }
    return json;
}

json_t *declared_json(const Run *run, const Declared *declared) {
    json_t *notes = json_array();
    for (size_t i = 0; i < declared->notes->len; i++) {
        json_array_append_new(notes, json_string(declared->notes->pdata[i]));
    }
    double share = (double)declared->refused / MAX(run->results->len, 1);
    return json_pack("{so so s{sI sf so} so so}", "deviations", deviations_json(run->deviations),
                     "deviation_costs", costs_json(declared->costs), "refused", "results",
                     (json_int_t)declared->refused, "share", share, "keys",
                     counts_json(declared->refused_keys), "contract",
                     contract_json(run->waived_rules), "notes", notes);
}
