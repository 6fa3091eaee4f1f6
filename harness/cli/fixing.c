/* Standard output has the diff alone, so that it can be piped to `git apply`. */
#include "cli/fixing.h"

#include <unistd.h>

#include "dags/lint/secrets.h"
#include "report/fix.h"
#include "support/terminal.h"

static bool print_diff(const Fix *fix, GError **error) {
    g_autoptr(GString) diff = g_string_new(NULL);
    if (!draft_append_diff(fix->draft, diff, error)) {
        return false;
    }
    if (isatty(STDOUT_FILENO)) {
        g_autofree char *shown = without_secrets(diff->str);
        print_safely(stdout, "%s", shown);
    } else {
        fputs(diff->str, stdout);
    }
    return true;
}

bool deliver_fix(const Fix *fix, FixFlags flags, GError **error) {
    if (!(flags.shows ? print_diff(fix, error) : draft_write(fix->draft, error))) {
        return false;
    }
    g_autoptr(GString) summary = g_string_new(NULL);
    append_fix_text(summary, fix, !flags.shows);
    fflush(stdout);
    fputs(summary->str, stderr);
    return true;
}
