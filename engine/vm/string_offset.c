/* string_offset.c: reading and writing single bytes of a string. */
#include "vm/string_offset.h"
#include "base/number.h"
#include "value/convert.h"
#include "value/php5.h"

/* PHP 5 casts whatever it is given. */
static bool resolve_php5_offset(Vm *vm, const Value *offset, Intent intent, int64_t *index)
{
    if (value_is_string(offset)) {
        Number number = php5_parse_number(offset->string);
        if (number.kind != NUMBER_INT && intent == INTENT_QUIET)
            return false;
        if (number.kind != NUMBER_INT)
            raise_warning(vm, "Illegal string offset '%s'", offset->string->bytes);
        else if (number.has_trailing_text)
            raise_notice(vm, "A non well formed numeric value encountered");
    } else if (offset->type > TYPE_STRING) {
        raise_warning(vm, "Illegal offset type");
    } else if (!value_is_int(offset) && intent != INTENT_QUIET) {
        raise_notice(vm, "String offset cast occurred");
    }
    *index = value_to_int(vm, offset);
    return !vm->exception;
}

/* Returns false, without throwing under INTENT_QUIET, for an offset that is no number. */
static bool resolve_offset(Vm *vm, const Value *offset, Intent intent, int64_t *index)
{
    if (vm_is_php5(vm))
        return resolve_php5_offset(vm, offset, intent, index);
    if (value_is_string(offset)) {
        Number number = number_parse(offset->string->bytes, offset->string->length);
        *index = number.integer;
        if (number.kind == NUMBER_INT)
            return !number.has_trailing_text ||
                   raise_warning(vm, "Illegal string offset \"%s\"", offset->string->bytes);
        return intent != INTENT_QUIET && throw_type_error(vm, "Cannot access offset of type string on string");
    }
    if (offset->type > TYPE_STRING)
        return throw_type_error(vm, "Cannot access offset of type %s on string", value_type_name(offset));
    if (!value_is_int(offset) && intent != INTENT_QUIET && !raise_warning(vm, "String offset cast occurred"))
        return false;
    *index = value_is_float(offset) ? float_to_int(offset->real) : value_to_int(vm, offset);
    return true;
}

/* Returns the byte's position, or a negative number if there is none. */
static int64_t position_in(const Vm *vm, const String *string, int64_t index)
{
    int64_t length = (int64_t)string->length;

    return index < 0 && !vm_is_php5(vm) ? index + length : index < length ? index : -1;
}

bool string_offset_read(Vm *vm, const String *string, const Value *offset, Intent intent, Value *result)
{
    int64_t index;

    *result = value_null();
    if (!resolve_offset(vm, offset, intent, &index))
        return false;
    int64_t position = position_in(vm, string, index);
    if (position >= 0) {
        *result = value_byte((uint8_t)string->bytes[position]);
    } else if (intent != INTENT_QUIET) {
        *result = value_string(string_empty());
        return raise_warning(vm, "Uninitialized string offset %ld", index);
    }
    return true;
}

bool string_offset_exists(Vm *vm, const String *string, const Value *offset, Presence presence)
{
    ArrayKey key;

    if (offset->type > TYPE_STRING)
        return false;
    if (value_is_string(offset)) {
        Number number = number_parse(offset->string->bytes, offset->string->length);
        if (number.kind != NUMBER_INT || number.has_trailing_text)
            return false;
        key.index = number.integer;
    } else if (!value_is_float(offset)) {
        key.index = value_to_int(vm, offset);
    } else if (!value_to_key(vm, offset, KEY_FOR_ISSET, &key)) {
        return false;
    }
    int64_t position = position_in(vm, string, key.index);
    return position >= 0 && (presence == PRESENCE_SET || string->bytes[position] != '0');
}

static bool first_byte(Vm *vm, const Value *value, char *byte)
{
    String *text = value_to_string(vm, value);

    if (!text)
        return false;
    size_t length = text->length;
    *byte = text->bytes[0];
    string_release(vm, text);
    if (length == 0 && !vm_is_php5(vm))
        return throw_error(vm, "Cannot assign an empty string to a string offset");
    return !vm->exception &&
           (length == 1 || raise_warning(vm, "Only the first byte will be assigned to the string offset"));
}

static void store_byte(Vm *vm, Value *target, size_t position, char byte)
{
    size_t length = target->string->length;
    String *string = string_resize(vm, target->string, position < length ? length : position + 1);

    if (position > length)
        memset(string->bytes + length, ' ', position - length);
    string->bytes[position] = byte;
    value_store(target, value_string(string));
}

/* Conversions run PHP code, which may put something else in the slot. Then nothing is written. */
static bool prepare_write(Vm *vm, Value *slot, String *pinned, const Value *offset, const Value *value,
                          size_t *position, char *byte)
{
    int64_t index;

    if (!resolve_offset(vm, offset, INTENT_WRITE, &index))
        return false;
    if (index < (vm_is_php5(vm) ? 0 : -(int64_t)pinned->length)) {
        raise_warning(vm, "Illegal string offset %ld", index);
        return false;
    }
    *position = (size_t)(index < 0 ? index + (int64_t)pinned->length : index);
    return first_byte(vm, value, byte) && value_is_string(value_target(slot)) && value_target(slot)->string == pinned;
}

bool string_offset_write(Vm *vm, Value *slot, const Value *offset, const Value *value, Value *result)
{
    size_t position;
    char byte;

    if (!offset)
        return string_offset_refuse(vm, NULL, "");
    String *pinned = string_retain(value_target(slot)->string);
    bool can_write = prepare_write(vm, slot, pinned, offset, value, &position, &byte);
    string_release(vm, pinned);
    if (can_write)
        store_byte(vm, value_target(slot), position, byte);
    if (result)
        *result = can_write ? value_byte((uint8_t)byte) : value_null();
    return !vm->exception;
}

bool string_offset_is_acceptable(const Value *offset)
{
    return value_is_string(offset) ? number_parse(offset->string->bytes, offset->string->length).kind == NUMBER_INT
                                   : offset->type < TYPE_STRING;
}

bool string_offset_refuse(Vm *vm, const Value *offset, const char *message)
{
    int64_t index;

    if (!offset)
        return throw_error(vm, "[] operator not supported for strings");
    return resolve_offset(vm, offset, INTENT_WRITE, &index) && throw_error(vm, "%s", message);
}
