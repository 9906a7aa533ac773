/* What an arcade allows, and the file in which its operator changes that. */
#pragma once

#include "text/schema.h"

#define LIMITS_FILE "limits"

enum { LIMITS_FORMAT_VERSION = 3, LIMITS_MAX_VISITORS = 1000, LIMITS_MEGABYTE = 1000000 };
enum { LIMITS_MAX_RESERVED = 64, LIMITS_MAX_LEVELS = 10000 };

typedef struct {
    char name[SCHEMA_TEXT_SIZE];
} ReservedName;

typedef struct {
    int visitors;
    int sessions_per_key, sessions_per_address;
    int accounts_per_hour, accounts_per_address;
    bool invitation_only;
    int player_megabytes, total_megabytes, log_megabytes;
    int backup_days; /* the age at which `doctor` asks for a new backup; 0 for never */
    int idle_seconds;
    int fps;
    int width, height; /* the largest picture, in cells */
    /* Of published levels. If any of the four is 0, nobody can publish. */
    int levels, levels_per_player, levels_per_day, level_bytes;
    int film_seconds; /* the most of a replay that is drawn as a cast or an SVG; 0 for none */
    int reserved_count;
    ReservedName reserved[LIMITS_MAX_RESERVED];
} Limits;

extern const Limits LIMITS_DEFAULT;

/* A limit that the text leaves out gets its default. */
bool limits_read(Limits *limits, Source source, Error *error);

/* Gives the limits that are in force, even if it fails. They are those of LIMITS_FILE, or the
 * defaults if there is none. If the file has a mistake, they are the last that were remembered;
 * if none were, they are those of its lines that do read. */
bool limits_load(Limits *limits, Error *error);

/* Calls limits_load(), and remembers the limits if the file has no mistake. */
bool limits_load_and_remember(Limits *limits, Error *error);

void limits_write(const Limits *limits, Buffer *out);

static inline bool limits_allow_publishing(const Limits *limits)
{
    return limits->levels && limits->levels_per_player && limits->levels_per_day &&
           limits->level_bytes;
}

static inline int64_t limits_player_bytes(const Limits *limits)
{
    return (int64_t)limits->player_megabytes * LIMITS_MEGABYTE;
}

static inline int64_t limits_total_bytes(const Limits *limits)
{
    return (int64_t)limits->total_megabytes * LIMITS_MEGABYTE;
}
