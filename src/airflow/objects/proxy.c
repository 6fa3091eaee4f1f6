/* A proxy forwards everything but its repr. */
#include "airflow/objects/proxy.h"

#include "value/ops.h"

typedef struct {
    Object object;
    Value target;
} Proxy;

static Value proxy_target(Vm *vm, Value self) {
    return ((const Proxy *)self.object)->target;
}

static Value proxy_repr(Vm *vm, Value self) {
    return raise_error(vm, &UnsupportedError,
                       "the repr of a lazy proxy shows addresses in Python's memory");
}

static Value proxy_str(Vm *vm, Value self) {
    return value_str(vm, proxy_target(vm, self));
}

static Value proxy_call(Vm *vm, Value self, const Arguments *arguments) {
    return value_call(vm, proxy_target(vm, self), arguments);
}

static const Class PROXY_CLASS = {
    "Proxy",
    .private_members = "__factory__ __resolved__ __wrapped__",
    .unwrap = proxy_target,
    .is_proxy = true,
    .call = proxy_call,
    .str = proxy_str,
    .repr = proxy_repr,
};

static const Class WEAK_PROXY_CLASS = {
    "ProxyType",      "weakref",          .unwrap = proxy_target, .is_proxy = true,
    .str = proxy_str, .repr = proxy_repr, .hash = refuse_hash,
};

static Value wrap(Vm *vm, const Class *type, Value target) {
    Proxy *proxy = is_failed(target) ? NULL : object_new(vm, type, sizeof *proxy);
    if (proxy) {
        proxy->target = target;
    }
    return object_value(proxy);
}

Value proxy_new(Vm *vm, Value target) {
    return wrap(vm, &PROXY_CLASS, target);
}

Value weak_proxy_new(Vm *vm, Value target) {
    return wrap(vm, &WEAK_PROXY_CLASS, target);
}
