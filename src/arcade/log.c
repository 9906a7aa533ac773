#include "arcade/log.h"

#include "os/clock.h"
#include "os/file.h"
#include "text/utf8.h"

enum { TIME_SIZE = 32 };

void log_event(const Limits *limits, const char *address, const char *name, const char *format, ...)
{
    char when[TIME_SIZE];
    char text[ERROR_SIZE];
    Buffer line = {0};
    va_list arguments;
    if (limits->log_megabytes == 0)
        return;
    va_start(arguments, format);
    utf8_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    clock_format(when, sizeof when, "%Y-%m-%dT%H:%M:%S%z", clock_date());
    buffer_printf(&line, "%s %s %s %s\n", when, address[0] ? address : "-", name, text);
    file_add_to_log(LOG_FILE, LOG_FILE ".old", (size_t)limits->log_megabytes * LIMITS_MEGABYTE / 2,
                    buffer_text(&line));
    buffer_free(&line);
}
