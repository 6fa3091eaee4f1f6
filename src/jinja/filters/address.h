/* Recognises the words that urlize turns into links. No word here holds whitespace. */
#ifndef AIRPACT_JINJA_FILTERS_ADDRESS_H
#define AIRPACT_JINJA_FILTERS_ADDRESS_H

#include "base/vm.h"

/* Each is false too when memory runs out, with the error pending. */
bool is_web_address(Vm *vm, Text word);
bool is_email_address(Vm *vm, Text word);

/* Such as "ftp://" or "tel:". */
bool is_scheme_prefix(Vm *vm, Text word);

#endif
