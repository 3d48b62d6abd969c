/* later_names.c: what PHP gained from 5.3 to 5.6, and what it gained since. */
#include "lib/php5/later_names.h"

const LaterNames later_names[] = {
    {SYMBOL_FUNCTION, LATER_PRESENT,
     "array_column array_replace array_replace_recursive boolval class_alias class_uses curl_escape curl_file_create "
     "curl_multi_setopt curl_multi_strerror curl_pause curl_reset curl_share_close curl_share_init curl_share_setopt "
     "curl_strerror curl_unescape date_add date_create_from_format date_create_immutable "
     "date_create_immutable_from_format date_diff date_get_last_errors date_interval_create_from_date_string "
     "date_interval_format date_parse_from_format date_sub date_timestamp_get date_timestamp_set finfo_buffer "
     "finfo_close finfo_file finfo_open finfo_set_flags forward_static_call forward_static_call_array "
     "gc_collect_cycles gc_disable gc_enable gc_enabled get_called_class get_declared_traits gethostname "
     "getimagesizefromstring gzdecode hash_copy hash_equals hash_pbkdf2 header_register_callback header_remove "
     "hex2bin http_response_code imageaffine imageaffinematrixconcat imageaffinematrixget imagecreatefromwebp "
     "imagecrop imagecropauto imageflip imagepalettetotruecolor imagescale imagesetinterpolation imagewebp "
     "json_last_error json_last_error_msg lcfirst libxml_set_external_entity_loader mb_encoding_aliases "
     "mb_ereg_replace_callback mime_content_type mysqli_begin_transaction mysqli_error_list mysqli_fetch_all "
     "mysqli_refresh mysqli_release_savepoint mysqli_savepoint mysqli_stmt_get_result mysqli_stmt_more_results "
     "mysqli_stmt_next_result opcache_compile_file opcache_get_status opcache_invalidate opcache_reset "
     "openssl_cipher_iv_length openssl_decrypt openssl_digest openssl_encrypt openssl_get_cert_locations "
     "openssl_get_cipher_methods openssl_get_md_methods openssl_pbkdf2 openssl_random_pseudo_bytes "
     "openssl_x509_fingerprint parse_ini_string password_get_info password_hash password_needs_rehash "
     "password_verify preg_filter quoted_printable_encode session_abort session_register_shutdown session_reset "
     "session_status str_getcsv stream_context_get_params stream_context_set_default stream_resolve_include_path "
     "stream_set_chunk_size stream_set_read_buffer stream_supports_lock timezone_location_get timezone_version_get "
     "trait_exists zlib_decode zlib_encode "},
    {SYMBOL_FUNCTION, LATER_UNANNOUNCED,
     "array_all array_any array_find array_find_key array_first array_is_list array_key_first array_key_last "
     "array_last bcceil bcdivmod bcfloor bcround clone curl_multi_errno curl_share_errno curl_upkeep deflate_add "
     "deflate_init die enum_exists error_clear_last exit fdatasync fdiv fpow fsync gc_mem_caches gc_status "
     "get_debug_type get_error_handler get_exception_handler get_mangled_object_vars get_resource_id get_resources "
     "hash_hkdf hash_hmac_algos hrtime http_clear_last_response_headers http_get_last_response_headers imageavif "
     "imagebmp imagecreatefromavif imagecreatefrombmp imagecreatefromtga imagegetclip imagegetinterpolation "
     "imageopenpolygon imageresolution imagesetclip inflate_add inflate_get_read_len inflate_get_status inflate_init "
     "ini_parse_quantity intdiv is_countable is_iterable json_validate libxml_get_external_entity_loader mb_chr "
     "mb_lcfirst mb_ltrim mb_ord mb_rtrim mb_scrub mb_str_pad mb_str_split mb_trim mb_ucfirst "
     "memory_reset_peak_usage mysqli_execute_query mysqli_fetch_column openssl_cipher_key_length "
     "openssl_get_curve_names openssl_pkey_derive password_algos posix_setrlimit preg_last_error_msg "
     "preg_replace_callback_array random_bytes random_int request_parse_body session_create_id session_gc "
     "spl_object_id str_contains str_decrement str_ends_with str_increment str_starts_with "
     "stream_context_set_options stream_isatty "},
    {SYMBOL_CLASS, LATER_PRESENT,
     "CallbackFilterIterator Closure CURLFile DateInterval DatePeriod DateTimeImmutable DateTimeInterface "
     "FilesystemIterator finfo Generator GlobIterator JsonSerializable MultipleIterator "
     "RecursiveCallbackFilterIterator RecursiveTreeIterator SessionHandler SessionHandlerInterface "
     "SessionIdInterface SplDoublyLinkedList SplFixedArray SplHeap SplMaxHeap SplMinHeap SplPriorityQueue SplQueue "
     "SplStack SQLite3 SQLite3Result SQLite3Stmt "},
    {SYMBOL_CLASS, LATER_ABSENT,
     "AllowDynamicProperties ArgumentCountError ArithmeticError AssertionError Attribute BackedEnum "
     "ClosedGeneratorException CompileError CurlHandle CurlMultiHandle CurlShareHandle CURLStringFile DateError "
     "DateException DateInvalidOperationException DateInvalidTimeZoneException DateMalformedIntervalStringException "
     "DateMalformedPeriodStringException DateMalformedStringException DateObjectError DateRangeError DeflateContext "
     "DelayedTargetValidation Deprecated DivisionByZeroError DOMChildNode DOMParentNode Error Fiber FiberError "
     "GdFont GdImage HashContext InflateContext InternalIterator JsonException NoDiscard OpenSSLAsymmetricKey "
     "OpenSSLCertificate OpenSSLCertificateSigningRequest Override ParseError PhpToken PropertyHookType "
     "ReflectionAttribute ReflectionClassConstant ReflectionConstant ReflectionEnum ReflectionEnumBackedCase "
     "ReflectionEnumUnitCase ReflectionFiber ReflectionGenerator ReflectionIntersectionType ReflectionNamedType "
     "ReflectionReference ReflectionType ReflectionUnionType RequestParseBodyException ReturnTypeWillChange "
     "RoundingMode SensitiveParameter SensitiveParameterValue SessionUpdateTimestampHandlerInterface SodiumException "
     "SQLite3Exception StreamBucket Stringable Throwable TypeError UnhandledMatchError UnitEnum ValueError WeakMap "
     "WeakReference XMLParser "},
    {0},
};
