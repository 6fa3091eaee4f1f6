/* UUIDs: the class, and the functions that make one. */
#include "airflow/macros/uuid.h"

#include <glib.h>
#include <sys/random.h>

#include "time/time.h"
#include "value/containers.h"
#include "value/number.h"
#include "value/ops.h"
#include "value/str.h"
#include "value/type.h"
#include "value/unicode.h"

enum {
    UUID_BYTES = 16,
    HEX_DIGITS = 2 * UUID_BYTES,
    VERSION_BYTE = 6,
    VARIANT_BYTE = 8,
    NODE_BYTE = 10
};

typedef struct {
    Object object;
    unsigned char bytes[UUID_BYTES];
} Uuid;

static const Class UUID_CLASS;

#define NAMESPACE(last)                                                                            \
    {                                                                                              \
        {&UUID_CLASS}, {                                                                           \
            0x6b, 0xa7, 0xb8, last, 0x9d, 0xad, 0x11, 0xd1, 0x80, 0xb4, 0x00, 0xc0, 0x4f, 0xd4,    \
                0x30, 0xc8                                                                         \
        }                                                                                          \
    }

static const Uuid NAMESPACE_DNS = NAMESPACE(0x10);
static const Uuid NAMESPACE_URL = NAMESPACE(0x11);
static const Uuid NAMESPACE_OID = NAMESPACE(0x12);
static const Uuid NAMESPACE_X500 = NAMESPACE(0x14);

#define RESERVED_NCS "reserved for NCS compatibility"
#define RFC_4122 "specified in RFC 4122"
#define RESERVED_MICROSOFT "reserved for Microsoft compatibility"
#define RESERVED_FUTURE "reserved for future definition"

static bool random_fill(Vm *vm, void *bytes, size_t size) {
    return getentropy(bytes, size) == 0 ||
           vm_fail(vm, &RuntimeError, "the system gave no random bytes");
}

/* A `version` of 0 leaves the bytes as they are. */
static Value uuid_new(Vm *vm, const unsigned char *bytes, int64_t version) {
    Uuid *uuid = object_new(vm, &UUID_CLASS, sizeof *uuid);
    if (!uuid) {
        return FAILED;
    }
    memcpy(uuid->bytes, bytes, UUID_BYTES);
    if (version) {
        uuid->bytes[VERSION_BYTE] = (unsigned char)((bytes[VERSION_BYTE] & 0x0f) | version << 4);
        uuid->bytes[VARIANT_BYTE] = (bytes[VARIANT_BYTE] & 0x3f) | 0x80;
    }
    return object_value(uuid);
}

static const unsigned char *bytes_of(Value self) {
    return ((const Uuid *)self.object)->bytes;
}

static int64_t number_at(Value self, size_t start, size_t size) {
    int64_t number = 0;
    for (size_t i = start; i < start + size; i++) {
        number = number << 8 | bytes_of(self)[i];
    }
    return number;
}

static Value spell(Vm *vm, Value self, const char *before, const char *dash, const char *after) {
    Buffer out = {vm};
    buffer_add_string(&out, before);
    for (size_t i = 0; i < UUID_BYTES; i++) {
        bool starts_group = i >= 4 && i <= NODE_BYTE && i % 2 == 0;
        buffer_printf(&out, "%s%02x", starts_group ? dash : "", bytes_of(self)[i]);
    }
    buffer_add_string(&out, after);
    return buffer_value(&out);
}

static Value uuid_str(Vm *vm, Value self) {
    return spell(vm, self, "", "-", "");
}

static Value uuid_repr(Vm *vm, Value self) {
    return spell(vm, self, "UUID('", "-", "')");
}

static Value uuid_hex(Vm *vm, Value self) {
    return spell(vm, self, "", "", "");
}

static Value uuid_urn(Vm *vm, Value self) {
    return spell(vm, self, "urn:uuid:", "-", "");
}

static Value uuid_bytes(Vm *vm, Value self) {
    return bytes_value((Text){(const char *)bytes_of(self), UUID_BYTES});
}

static Value uuid_int(Vm *vm, Value self) {
    return int_from_bytes(vm, value_text(uuid_bytes(vm, self)));
}

static Value uuid_hash(Vm *vm, Value self) {
    return value_hash(vm, uuid_int(vm, self));
}

static Value uuid_variant(Vm *vm, Value self) {
    unsigned char byte = bytes_of(self)[VARIANT_BYTE];
    if (byte < 0xc0) {
        return byte < 0x80 ? STR(RESERVED_NCS) : STR(RFC_4122);
    }
    return byte < 0xe0 ? STR(RESERVED_MICROSOFT) : STR(RESERVED_FUTURE);
}

static Value uuid_version(Vm *vm, Value self) {
    return bytes_of(self)[VARIANT_BYTE] >> 6 == 2 ? int_value(bytes_of(self)[VERSION_BYTE] >> 4)
                                                  : NONE;
}

static Value uuid_time(Vm *vm, Value self) {
    return int_value((number_at(self, VERSION_BYTE, 2) & 0x0fff) << 48 |
                     number_at(self, 4, 2) << 32 | number_at(self, 0, 4));
}

static Value uuid_clock_seq(Vm *vm, Value self) {
    return int_value(number_at(self, VARIANT_BYTE, 2) & 0x3fff);
}

static const struct {
    const char *name;
    size_t start;
    size_t size;
} FIELDS[] = {
    {"time_low", 0, 4},        {"time_mid", 4, 2},
    {"time_hi_version", 6, 2}, {"clock_seq_hi_variant", 8, 1},
    {"clock_seq_low", 9, 1},   {"node", 10, 6},
};

static Value uuid_fields(Vm *vm, Value self) {
    Value fields[COUNT_OF(FIELDS)];
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        fields[i] = int_value(number_at(self, FIELDS[i].start, FIELDS[i].size));
    }
    return tuple_of(vm, fields, COUNT_OF(fields));
}

static Value uuid_field(Vm *vm, Value self, Text name) {
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        if (text_is(name, FIELDS[i].name)) {
            return int_value(number_at(self, FIELDS[i].start, FIELDS[i].size));
        }
    }
    return ABSENT;
}

static Value uuid_compare(Vm *vm, CompareOp op, Value self, Value other) {
    if (!object_as(other, &UUID_CLASS)) {
        return ABSENT;
    }
    return bool_value(order_satisfies(op, memcmp(bytes_of(self), bytes_of(other), UUID_BYTES)));
}

static const Property UUID_PROPERTIES[] = {
    {"hex", uuid_hex},
    {"int", uuid_int},
    {"urn", uuid_urn},
    {"bytes", uuid_bytes},
    {"version", uuid_version},
    {"variant", uuid_variant},
    {"fields", uuid_fields},
    {"time", uuid_time},
    {"clock_seq", uuid_clock_seq},
    {NULL},
};

static const Class UUID_CLASS = {
    "UUID",
    "uuid",
    .properties = UUID_PROPERTIES,
    .unsupported = "bytes_le is_safe",
    .private_members = "__int__ __module__ __setstate__ __slots__ __weakref__",
    .getattr = uuid_field,
    .str = uuid_str,
    .repr = uuid_repr,
    .to_int = uuid_int,
    .hash = uuid_hash,
    .compare = uuid_compare,
};

static Value from_hex(Vm *vm, Value hex) {
    hex = str_replace(vm, hex, "urn:", "");
    hex = str_replace(vm, hex, "uuid:", "");
    hex = value_invoke(vm, hex, "strip", (Value[]){STR("{}")}, 1);
    hex = str_replace(vm, hex, "-", "");
    if (is_failed(hex) || unicode_length(value_text(hex)) != HEX_DIGITS) {
        return raise_error(vm, &ValueError, "badly formed hexadecimal UUID string");
    }
    return int_parse(vm, value_text(hex), 16);
}

static Value from_int(Vm *vm, Value number) {
    if (value_compare(vm, OP_LE, int_value(0), number) == ANSWER_YES) {
        Value bytes =
            value_invoke(vm, number, "to_bytes", (Value[]){int_value(UUID_BYTES), STR("big")}, 2);
        if (!vm_catch(vm, &OverflowError)) {
            return bytes;
        }
    }
    return raise_error(vm, &ValueError, "int is out of range (need a 128-bit value)");
}

static Value uuid_construct(Vm *vm, Value self, const Value *args) {
    enum { HEX, BYTES, BYTES_LE, FIELD_TUPLE, INT, VERSION };
    int given = 0;
    for (int i = HEX; i < VERSION; i++) {
        given += is_given(args[i]);
    }
    if (given != 1) {
        return raise_error(
            vm, &TypeError,
            "one of the hex, bytes, bytes_le, fields, or int arguments must be given");
    }
    if (!is_given(args[HEX]) && !is_integer(args[INT]) && args[BYTES].kind != VALUE_BYTES) {
        return raise_error(vm, &UnsupportedError, "a UUID from anything but hex, bytes or an int");
    }
    Value bytes = is_given(args[BYTES])
                      ? args[BYTES]
                      : from_int(vm, is_given(args[HEX]) ? from_hex(vm, args[HEX]) : args[INT]);
    if (is_failed(bytes) || bytes.length != UUID_BYTES) {
        return raise_error(vm, &ValueError, "bytes is not a 16-char string");
    }
    int64_t version = 0;
    if (is_given(args[VERSION]) &&
        (args[VERSION].kind == VALUE_BIGINT || !argument_int(vm, args[VERSION], &version) ||
         version < 1 || version > 5)) {
        return raise_error(vm, &ValueError, "illegal version number");
    }
    return uuid_new(vm, (const unsigned char *)bytes.bytes, version);
}

static Value hashed(Vm *vm, GChecksumType algorithm, int version, Value space, Value name) {
    Value prefix = value_member(vm, space, TEXT("bytes"));
    name = value_unwrap(vm, name);
    if (prefix.kind != VALUE_BYTES || name.kind != VALUE_STR) {
        return raise_error(vm, &TypeError, "encoding without a string argument");
    }
    if (!vm_spend(vm, name.length / UUID_BYTES)) {
        return FAILED;
    }
    g_autoptr(GChecksum) checksum = g_checksum_new(algorithm);
    g_checksum_update(checksum, (const guchar *)prefix.bytes, prefix.length);
    g_checksum_update(checksum, (const guchar *)name.bytes, name.length);
    unsigned char digest[2 * UUID_BYTES];
    g_checksum_get_digest(checksum, digest, &(gsize){sizeof digest});
    return uuid_new(vm, digest, version);
}

static Value uuid3(Vm *vm, Value self, const Value *args) {
    return hashed(vm, G_CHECKSUM_MD5, 3, args[0], args[1]);
}

static Value uuid5(Vm *vm, Value self, const Value *args) {
    return hashed(vm, G_CHECKSUM_SHA1, 5, args[0], args[1]);
}

Value uuid_from_name(Vm *vm, Value name) {
    return hashed(vm, G_CHECKSUM_SHA1, 5, constant_value(&NAMESPACE_URL), name);
}

static Value uuid4(Vm *vm, Value self, const Value *args) {
    unsigned char bytes[UUID_BYTES];
    return random_fill(vm, bytes, sizeof bytes) ? uuid_new(vm, bytes, 4) : FAILED;
}

static void put_number(unsigned char *bytes, size_t size, uint64_t number) {
    for (; size > 0; size--, number >>= 8) {
        bytes[size - 1] = (unsigned char)number;
    }
}

/* The node is random, with its multicast bit set, as Python's is on a host with no hardware
 * address. */
static Value uuid1(Vm *vm, Value self, const Value *args) {
    static const uint64_t TICKS_BEFORE_1970 = 0x01b21dd213814000; /* of 100 ns, since 1582 */
    unsigned char bytes[UUID_BYTES];
    if (is_given(args[0]) || is_given(args[1])) {
        return raise_error(vm, &UnsupportedError, "uuid1() with a node or a clock sequence");
    }
    if (!random_fill(vm, bytes, sizeof bytes)) {
        return FAILED;
    }
    uint64_t ticks = (uint64_t)instant_now() * 10 + TICKS_BEFORE_1970;
    put_number(bytes, 4, ticks);
    put_number(bytes + 4, 2, ticks >> 32);
    put_number(bytes + VERSION_BYTE, 2, ticks >> 48);
    bytes[NODE_BYTE] |= 1;
    return uuid_new(vm, bytes, 1);
}

static const Class CLASS_OF_UUID = {
    "type",
    .base = &TYPE_CLASS,
    .unsupported = "bytes bytes_le clock_seq clock_seq_hi_variant clock_seq_low fields hex int "
                   "is_safe node time time_hi_version time_low time_mid urn variant version",
};

static const Type UUID_TYPE = {
    {&CLASS_OF_UUID},
    &UUID_CLASS,
    {"UUID", "hex?, bytes?, bytes_le?, fields?, int?, version?", uuid_construct},
};

static Value module_constant(Vm *vm, Value self, Text name) {
    static const struct {
        const char *name;
        const Object *object;
        const char *text;
    } CONSTANTS[] = {
        {"UUID", &UUID_TYPE.object},
        {"NAMESPACE_DNS", &NAMESPACE_DNS.object},
        {"NAMESPACE_URL", &NAMESPACE_URL.object},
        {"NAMESPACE_OID", &NAMESPACE_OID.object},
        {"NAMESPACE_X500", &NAMESPACE_X500.object},
        {"RESERVED_NCS", NULL, RESERVED_NCS},
        {"RFC_4122", NULL, RFC_4122},
        {"RESERVED_MICROSOFT", NULL, RESERVED_MICROSOFT},
        {"RESERVED_FUTURE", NULL, RESERVED_FUTURE},
    };
    for (size_t i = 0; i < COUNT_OF(CONSTANTS); i++) {
        if (text_is(name, CONSTANTS[i].name)) {
            return CONSTANTS[i].text ? str_value(text_of(CONSTANTS[i].text))
                                     : constant_value(CONSTANTS[i].object);
        }
    }
    return ABSENT;
}

static const Builtin MODULE_FUNCTIONS[] = {
    {"uuid1", "node?, clock_seq?", uuid1},
    {"uuid3", "namespace, name", uuid3},
    {"uuid4", "", uuid4},
    {"uuid5", "namespace, name", uuid5},
    {NULL},
};

static const Class UUID_MODULE_CLASS = {
    "module",
    .methods = MODULE_FUNCTIONS,
    .unsupported = "Enum SafeUUID bytes_() getnode() int_() os platform sys",
    .private_members = SOURCE_MODULE_PRIVATE_MEMBERS " _uuid",
    .getattr = module_constant,
};

Value uuid_module_value(Vm *vm, Value unused) {
    static const Object MODULE = {&UUID_MODULE_CLASS};
    return constant_value(&MODULE);
}
