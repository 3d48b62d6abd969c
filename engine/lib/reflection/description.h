/* description.h: the text that reflection objects give as strings. */
#pragma once
#include "lib/builtin.h"

/* Describing a constant computes it, which may leave an exception pending. The text is then worthless. */
typedef struct Description {
    Vm *vm;
    Buffer text;
    uint32_t indent; /* in spaces */
} Description;

static inline Description description_new(Vm *vm)
{
    return (Description){.vm = vm, .text = buffer_new(vm)};
}

static inline bool give_description(Description *description, Value *result)
{
    return give(result, value_string(buffer_finish(&description->text))) && !description->vm->exception;
}

/* The first starts a line, with the indentation; the second goes on with it. */
void describe_line(Description *description, const char *format, ...) PRINTF_LIKE(2, 3);
void describe_more(Description *description, const char *format, ...) PRINTF_LIKE(2, 3);

/* `class` is the one that a method was asked of, or NULL. */
void describe_function(Description *description, const Function *function, const Class *class);
void describe_parameter(Description *description, const Function *function, uint32_t position);

/* `property` is NULL for a dynamic one. */
void describe_property(Description *description, const Property *property, const String *name);
void describe_class_constant(Description *description, const ClassConstant *constant);
void describe_enum_case(Description *description, const ClassConstant *constant);
void describe_constant(Description *description, const Constant *constant);
void describe_attribute(Description *description, const Attribute *attribute);

/* With an `object`, its dynamic properties are listed too. */
void describe_class(Description *description, const Class *class, Object *object);

/* Appends "<user" or "<internal:extension". */
void describe_origin(Description *description, bool is_internal, const char *extension);
void describe_doc_comment(Description *description, const String *doc_comment);
