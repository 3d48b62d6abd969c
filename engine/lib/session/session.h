/* session.h: what the files of the session extension share. */
#pragma once
#include "lib/builtin.h"

/* PHP's PHP_SESSION_ constants. */
typedef enum SessionStatus {
    SESSION_DISABLED,
    SESSION_NONE,
    SESSION_ACTIVE,
} SessionStatus;

/* Where sessions are kept. Any member may warn or run PHP code, so the caller owns the strings that it passes. */
typedef struct SessionStore {
    const char *name;
    bool (*open)(Vm *vm, String *path, String *name);
    bool (*close)(Vm *vm);
    String *(*read)(Vm *vm, String *id); /* owned, or NULL */
    bool (*write)(Vm *vm, String *id, String *data);
    bool (*touch)(Vm *vm, String *id, String *data); /* for data that did not change */
    bool (*destroy)(Vm *vm, String *id);
    int64_t (*collect)(Vm *vm, int64_t lifetime);      /* how many it removed, or -1 */
    String *(*create_id)(Vm *vm);                      /* owned, or NULL */
    bool (*knows)(Vm *vm, String *id, bool otherwise); /* `otherwise` if it cannot tell */
} SessionStore;

extern const SessionStore session_files, session_redis, session_user_store;

/* One of session.serialize_handler's formats. */
typedef struct SessionFormat {
    const char *name;
    bool (*encode)(Vm *vm, const Value *variables, Buffer *data);
    bool (*decode)(Vm *vm, const String *data);
} SessionFormat;

typedef struct Session {
    const SessionStore *store;  /* while it is open */
    const SessionStore *parent; /* the one that a script's own replaced, which SessionHandler uses; NULL for files */
    String *id;                 /* or NULL */
    String *stored;             /* the data as it was read, or NULL */
    String *sid;                /* the constant's value, or NULL before the first start */
    Value variables;            /* the reference that $_SESSION is bound to, or undefined */
    Location start;
    bool is_active, is_automatic, has_end_step;
    bool is_loaded; /* without it, a write would replace the stored data with something that never came from it */
    bool needs_cookie, needs_sid, is_installing_handler;
} Session;

enum {
    SESSION_LONGEST_ID = 256
};

EXTERN_SETTING(session_save_path);
EXTERN_SETTING(session_name);
EXTERN_SETTING(session_save_handler);
EXTERN_SETTING(session_serialize_handler);
EXTERN_SETTING(session_auto_start);
EXTERN_SETTING(session_gc_probability);
EXTERN_SETTING(session_gc_divisor);
EXTERN_SETTING(session_gc_maxlifetime);
EXTERN_SETTING(session_cookie_lifetime);
EXTERN_SETTING(session_cookie_path);
EXTERN_SETTING(session_cookie_domain);
EXTERN_SETTING(session_cookie_secure);
EXTERN_SETTING(session_cookie_partitioned);
EXTERN_SETTING(session_cookie_httponly);
EXTERN_SETTING(session_cookie_samesite);
EXTERN_SETTING(session_use_cookies);
EXTERN_SETTING(session_use_only_cookies);
EXTERN_SETTING(session_use_strict_mode);
EXTERN_SETTING(session_use_trans_sid);
EXTERN_SETTING(session_trans_sid_tags);
EXTERN_SETTING(session_trans_sid_hosts);
EXTERN_SETTING(session_referer_check);
EXTERN_SETTING(session_cache_limiter);
EXTERN_SETTING(session_cache_expire);
EXTERN_SETTING(session_sid_length);
EXTERN_SETTING(session_sid_bits_per_character);
EXTERN_SETTING(session_lazy_write);

/* session.c: the life cycle */

Session *session_of(Vm *vm);

/* Takes `id`, which may be NULL. */
void session_set_id(Vm *vm, String *id);

/* The value of $_SESSION, or NULL unless it is an array. */
Value *session_variables(Vm *vm);

/* The store of that name that is not a script's own, or NULL. */
const SessionStore *session_builtin_store(const String *name);

/* The store that session.save_handler names, or NULL. */
const SessionStore *session_chosen_store(Vm *vm);

/* These return whether the session is active afterwards. */
bool session_begin(Vm *vm);
bool session_load(Vm *vm);
bool session_renew_id(Vm *vm, bool destroys_old);

/* These end an active session. */
void session_finish(Vm *vm, bool writes);
bool session_erase(Vm *vm);

/* Returns an owned ID that the open store does not know yet, or NULL. */
String *session_unused_id(Vm *vm);

/* Returns $_SESSION in its stored form, owned; or NULL if that fails or is empty. */
String *session_encode_variables(Vm *vm);

/* Adds to $_SESSION. Bad data destroys the session. */
bool session_decode_variables(Vm *vm, const String *data);

/* Makes the session's variables globals where the php5 dialect's settings ask for that (lib/php5/session/). */
void session_publish_variables(Vm *vm);

/* formats.c */

const SessionFormat *session_find_format(const String *name);

/* ids.c */

String *session_random_id(Vm *vm); /* owned, or NULL on failure */
bool session_id_is_valid(const String *id);

/* client.c: what travels in the request and the response */

void session_receive_id(Vm *vm);
void session_announce_id(Vm *vm);
bool session_send_cache_headers(Vm *vm);

/* settings.c. These append to `message` where the session started or the headers were sent. */

void session_report_active(Vm *vm, ErrorLevel level, const char *message);
void session_report_sent(Vm *vm, const char *message);

/* Warns "Session `subject` cannot be changed" and returns false, if it is active or the headers are sent. */
bool session_may_change(Vm *vm, const char *subject);

/* user_store.c */

/* Names the script's handler that wrote last, for a message. */
const char *session_user_writer(Vm *vm);

bool session_user_is_running(Vm *vm);
