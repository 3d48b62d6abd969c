/* references.c: ReflectionReference, which tells whether two elements are the same reference. */
#include "lib/reflection/reflector.h"
#include <openssl/rand.h>
#include <openssl/sha.h>

REFLECTOR_CLASS(ReflectionReference, "final class ReflectionReference {}", CLASS_FORBIDS_DYNAMIC);

/* An id is a keyed hash of an address, which a script must not learn. */
typedef struct Identity {
    uint8_t key[16];
    const void *address; /* NULL until the key is chosen */
} Identity;

REQUEST_STATE(Identity, identity_of)

METHOD(ReflectionReference, fromArrayElement, "public static", "array $array, int|string $key: ?ReflectionReference")
{
    const Array *array = args[0].array;
    const Value *element =
        array_find(array, value_is_int(&args[1]) ? array_key_int(args[1].integer) : array_key_name(args[1].string));

    if (!element)
        return throw_reflection(vm, "Array key not found");
    if (!value_is_reference(element))
        return true;

    const Value *target = value_target(element);
    if (element->counted->count == 1 && !(value_is_array(target) && target->array == array))
        return true;

    Object *object = reflector_new(vm, CLASS(ReflectionReference));
    reflector_bind(vm, object, element->reference, value_retain(element), NULL, NULL);
    return give(result, value_object(object));
}

METHOD(ReflectionReference, getId, "public", ": string")
{
    Identity *identity = identity_of(vm);
    const void *reference = reflector_subject(vm, self);

    if (!reference)
        return false;
    if (!identity->address && RAND_bytes(identity->key, sizeof identity->key) != 1)
        return throw_error(vm, "Cannot gather sufficient random data");
    identity->address = reference;

    String *id = string_allocate(vm, SHA_DIGEST_LENGTH);
    SHA1((const uint8_t *)identity, sizeof *identity, (uint8_t *)id->bytes);
    return give(result, value_string(id));
}

METHOD_ALIAS(ReflectionReference, __clone, reflector_refuse, "private", ": void");
METHOD_ALIAS(ReflectionReference, __construct, reflector_refuse, "private", "");
