/* output.c: before 5.4, an image went to the page if its file's name was empty. */
#include "lib/php5/builtin.h"

#define WRITER(name, parameters) \
    PHP5_VARIANT(name, "GdImage $image, $file = null" parameters ": bool") \
    { \
        if (value_is_false(&args[1]) || (value_is_string(&args[1]) && !args[1].string->length)) \
            value_replace(vm, &args[1], value_null()); \
        return CALL_ORIGINAL(name); \
    }

WRITER(imagegif, "")
WRITER(imagejpeg, ", int $quality = -1")
WRITER(imagepng, ", int $quality = -1, int $filters = -1")
