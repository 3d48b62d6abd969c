/* handler_classes.c: the interfaces of a script's store, and SessionHandler, which lends it the built-in one. */
#include "lib/session/session.h"

BUILTIN_CLASS(SessionHandlerInterface, "interface SessionHandlerInterface {"
                                       "    #[Tentative] public function open(string $path, string $name): bool;"
                                       "    #[Tentative] public function close(): bool;"
                                       "    #[Tentative] public function read(string $id): string|false;"
                                       "    #[Tentative] public function write(string $id, string $data): bool;"
                                       "    #[Tentative] public function destroy(string $id): bool;"
                                       "    #[Tentative] public function gc(int $max_lifetime): int|false;"
                                       "}");
BUILTIN_CLASS(SessionIdInterface,
              "interface SessionIdInterface { #[Tentative] public function create_sid(): string; }");
BUILTIN_CLASS(SessionUpdateTimestampHandlerInterface,
              "interface SessionUpdateTimestampHandlerInterface {"
              "    #[Tentative] public function validateId(string $id): bool;"
              "    #[Tentative] public function updateTimestamp(string $id, string $data): bool;"
              "}");
BUILTIN_CLASS(SessionHandler, "class SessionHandler implements SessionHandlerInterface, SessionIdInterface {}");

REQUEST_STATE(bool, is_parent_open)

static const SessionStore *parent(Vm *vm)
{
    return session_of(vm)->parent ? session_of(vm)->parent : &session_files;
}

static bool check_active(Vm *vm)
{
    if (!session_of(vm)->is_active)
        return throw_error(vm, "Session is not active");
    return session_chosen_store(vm) == &session_user_store || throw_error(vm, "Cannot call default session handler");
}

static bool check_open(Vm *vm)
{
    if (check_active(vm) && !*is_parent_open(vm))
        builtin_warning(vm, "Parent session handler is not open");
    return !vm->exception && *is_parent_open(vm);
}

METHOD(SessionHandler, open, "#[Tentative] public", "string $path, string $name: bool")
{
    if (!check_active(vm))
        return false;
    *is_parent_open(vm) = parent(vm)->open(vm, args[0].string, args[1].string);
    return give(result, value_bool(*is_parent_open(vm)));
}

METHOD(SessionHandler, close, "#[Tentative] public", ": bool")
{
    bool is_closed = check_open(vm) && parent(vm)->close(vm);

    *is_parent_open(vm) = false;
    return give(result, value_bool(is_closed));
}

METHOD(SessionHandler, read, "#[Tentative] public", "string $id: string|false")
{
    String *data = check_open(vm) ? parent(vm)->read(vm, args[0].string) : NULL;
    return give(result, data ? value_string(data) : value_bool(false));
}

METHOD(SessionHandler, write, "#[Tentative] public", "string $id, string $data: bool")
{
    return give(result, value_bool(check_open(vm) && parent(vm)->write(vm, args[0].string, args[1].string)));
}

METHOD(SessionHandler, destroy, "#[Tentative] public", "string $id: bool")
{
    return give(result, value_bool(check_open(vm) && parent(vm)->destroy(vm, args[0].string)));
}

METHOD(SessionHandler, gc, "#[Tentative] public", "int $max_lifetime: int|false")
{
    int64_t count = check_open(vm) ? parent(vm)->collect(vm, args[0].integer) : -1;
    return give(result, count < 0 ? value_bool(false) : value_int(count));
}

METHOD(SessionHandler, create_sid, "#[Tentative] public", ": string")
{
    String *id = check_active(vm) ? parent(vm)->create_id(vm) : NULL;
    return id && give(result, value_string(id));
}
