/* Python's literals, read from text. */
#ifndef AIRPACT_VALUE_LITERAL_H
#define AIRPACT_VALUE_LITERAL_H

#include "value/value.h"

/* ast.literal_eval(ast.parse(source, mode="eval")), as native rendering calls it: leading blanks
 * are not stripped. Absent, with no error, where Python raises the SyntaxError, ValueError or
 * MemoryError that native rendering catches. Fails where it raises anything else, as for {[]: 1}.
 */
Value literal_eval(Vm *vm, Text source);

/* The body of a Jinja string literal, with Python's backslash escapes decoded. Borrows `body` when
 * it has none. A malformed escape is a UnicodeDecodeError whose message is the reason alone. */
Value literal_unescape(Vm *vm, Text body);

#endif
