/* sun.c: sunrise, sunset and twilight, from the low-precision solar orbit that Paul Schlyter describes in "How to
 * compute planetary positions". Angles are in degrees. */
#include "base/number.h"
#include "lib/date/objects.h"
#include <math.h>

#define J2000 946728000 /* 2000-01-01 12:00 UTC */
#define DEGREE (M_PI / 180)
#define DEGREES_PER_HOUR 15

enum {
    AS_TIMESTAMP,
    AS_STRING,
    AS_HOURS
};

#define RETIRED " since 8.4, as date_sunrise() and date_sunset() were deprecated in 8.1"
CONSTANT_INT(SUNFUNCS_RET_TIMESTAMP, AS_TIMESTAMP, .deprecation = RETIRED);
CONSTANT_INT(SUNFUNCS_RET_STRING, AS_STRING, .deprecation = RETIRED);
CONSTANT_INT(SUNFUNCS_RET_DOUBLE, AS_HOURS, .deprecation = RETIRED);

SETTING(date_latitude, "date.default_latitude", "31.7667", SETTING_ALL, NULL);
SETTING(date_longitude, "date.default_longitude", "35.2333", SETTING_ALL, NULL);
SETTING(date_sunset_zenith, "date.sunset_zenith", "90.833333", SETTING_ALL, NULL);
SETTING(date_sunrise_zenith, "date.sunrise_zenith", "90.833333", SETTING_ALL, NULL);

/* The sun on one day at one place. */
typedef struct Sun {
    int64_t midnight; /* in UTC, of the local date */
    double transit;   /* hours after that */
    double latitude, declination, radius;
} Sun;

static double reduce(double angle, double lowest)
{
    return angle - 360 * floor((angle - lowest) / 360);
}

static Sun sun_at(Vm *vm, int64_t timestamp, double latitude, double longitude)
{
    Civil date = moment_civil(&(Moment){timestamp, 0, zone_default(vm)});
    date.hour = date.minute = date.second = 0;
    Sun sun = {.midnight = seconds_from_civil(&date), .latitude = latitude};
    double day = ((double)sun.midnight - J2000) / SECONDS_PER_DAY + 2 - longitude / 360;

    double mean_anomaly = reduce(356.0470 + 0.9856002585 * day, 0), perihelion = 282.9404 + 4.70935E-5 * day;
    double eccentricity = 0.016709 - 1.151E-9 * day, obliquity = (23.4393 - 3.563E-7 * day) * DEGREE;
    double mean = mean_anomaly * DEGREE, eccentric = mean + eccentricity * sin(mean) * (1 + eccentricity * cos(mean));
    double x = cos(eccentric) - eccentricity, y = sqrt(1 - eccentricity * eccentricity) * sin(eccentric);
    double ecliptic = atan2(y, x) + perihelion * DEGREE;
    double right_ascension = atan2(sin(ecliptic) * cos(obliquity), cos(ecliptic)) / DEGREE;

    sun.transit = 12 - reduce(mean_anomaly + perihelion + longitude - right_ascension, -180) / DEGREES_PER_HOUR;
    sun.declination = asin(sin(ecliptic) * sin(obliquity));
    sun.radius = 0.2666 / hypot(x, y);
    return sun;
}

/* The cosine of the hour angle at which the sun's centre has this altitude: from 1 up it stays below, and from -1 down
 * above. */
static double crossing(const Sun *sun, double altitude)
{
    return (sin(altitude * DEGREE) - sin(sun->latitude * DEGREE) * sin(sun->declination)) /
           (cos(sun->latitude * DEGREE) * cos(sun->declination));
}

/* `side` is -1 for the morning and 1 for the evening. */
static double crossing_hours(const Sun *sun, double cosine, int side)
{
    return sun->transit + side * acos(cosine) / DEGREE / DEGREES_PER_HOUR;
}

static Value timestamp_at(const Sun *sun, double hours)
{
    return value_int(float_to_int(hours * SECONDS_PER_HOUR + (double)sun->midnight));
}

static void add_crossings(Vm *vm, Array **info, const Sun *sun, double altitude, const char *morning,
                          const char *evening)
{
    double cosine = crossing(sun, altitude);
    for (int side = -1; side <= 1; side += 2)
        array_set_text(vm, info, side < 0 ? morning : evening,
                       fabs(cosine) < 1 ? timestamp_at(sun, crossing_hours(sun, cosine, side))
                                        : value_bool(cosine < 0));
}

BUILTIN(date_sun_info, "int $timestamp, float $latitude, float $longitude: array")
{
    for (uint32_t i = 1; i <= 2; i++)
        if (!isfinite(args[i].real))
            return throw_argument_value(vm, i + 1, "must be finite");
    Sun sun = sun_at(vm, args[0].integer, args[1].real, args[2].real);
    Array *info = array_new_hash(vm, 9);
    add_crossings(vm, &info, &sun, -35.0 / 60 - sun.radius, "sunrise", "sunset");
    array_set_text(vm, &info, "transit", timestamp_at(&sun, sun.transit));
    add_crossings(vm, &info, &sun, -6, "civil_twilight_begin", "civil_twilight_end");
    add_crossings(vm, &info, &sun, -12, "nautical_twilight_begin", "nautical_twilight_end");
    add_crossings(vm, &info, &sun, -18, "astronomical_twilight_begin", "astronomical_twilight_end");
    return give(result, value_array(info));
}

static double argument_or_setting(Vm *vm, const Value *argument, const Setting *setting)
{
    const String *text = setting_string(vm, setting);
    return value_is_float(argument) ? argument->real : number_parse_float(text->bytes, text->length, NULL);
}

static bool give_crossing(Vm *vm, const Value *args, const Setting *zenith, int side, Value *result)
{
    int64_t form = args[1].integer;
    if (form < AS_TIMESTAMP || form > AS_HOURS)
        return throw_argument_value(
            vm, 2, "must be one of SUNFUNCS_RET_TIMESTAMP, SUNFUNCS_RET_STRING, or SUNFUNCS_RET_DOUBLE");
    Sun sun = sun_at(vm, args[0].integer, argument_or_setting(vm, &args[2], &setting_date_latitude),
                     argument_or_setting(vm, &args[3], &setting_date_longitude));
    double cosine = crossing(&sun, 90 - argument_or_setting(vm, &args[4], zenith) - sun.radius);
    if (!(fabs(cosine) < 1))
        return give(result, value_bool(false));
    double hours = crossing_hours(&sun, cosine, side);
    if (form == AS_TIMESTAMP)
        return give(result, timestamp_at(&sun, hours));

    /* PHP takes the whole hours of the zone's offset in 1970. */
    Zone zone = zone_default(vm);
    hours += value_is_float(&args[5]) ? args[5].real : trunc((double)zone_at(&zone, 0)->offset / SECONDS_PER_HOUR);
    if (hours < 0 || hours > 24)
        hours -= 24 * floor(hours / 24);
    if (!(hours >= 0 && hours <= 24))
        return give(result, value_bool(false));
    if (form == AS_HOURS)
        return give(result, value_float(hours));
    return give(result, value_string(string_format(vm, "%02d:%02d", (int)hours, (int)(60 * (hours - trunc(hours))))));
}

#define CROSSING_DEPRECATION "#[Deprecated(since: '8.1', message: 'use date_sun_info() instead')]"
/* The default is SUNFUNCS_RET_STRING, whose name would raise its deprecation. */
#define CROSSING_SIGNATURE \
    "int $timestamp, int $returnFormat = 1, ?float $latitude = null, ?float $longitude = null, " \
    "?float $zenith = null, ?float $utcOffset = null: string|int|float|false"

BUILTIN_WITH(date_sunrise, CROSSING_DEPRECATION, CROSSING_SIGNATURE)
{
    return give_crossing(vm, args, &setting_date_sunrise_zenith, -1, result);
}

BUILTIN_WITH(date_sunset, CROSSING_DEPRECATION, CROSSING_SIGNATURE)
{
    return give_crossing(vm, args, &setting_date_sunset_zenith, 1, result);
}
