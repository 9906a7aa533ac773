/* What an arcade allows, and the file in which its operator changes that. */
#pragma once

#include "text/buffer.h"
#include "text/reader.h"

#define LIMITS_FILE "limits"

enum { LIMITS_FORMAT_VERSION = 1, LIMITS_MAX_VISITORS = 1000, LIMITS_MEGABYTE = 1000000 };

typedef struct {
    int visitors;
    int sessions_per_key;
    int accounts_per_hour;
    int player_megabytes, total_megabytes;
    int idle_seconds;
    int fps;
    int width, height; /* the largest picture, in cells */
} Limits;

extern const Limits LIMITS_DEFAULT;

/* A limit that the text leaves out gets its default. */
bool limits_read(Limits *limits, Source source, Error *error);

/* Reads LIMITS_FILE, or gives the defaults if there is no such file. */
bool limits_load(Limits *limits, Error *error);

void limits_write(const Limits *limits, Buffer *out);

static inline int64_t limits_player_bytes(const Limits *limits)
{
    return (int64_t)limits->player_megabytes * LIMITS_MEGABYTE;
}
