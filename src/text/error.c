#include "text/error.h"

#include "text/utf8.h"

#include <errno.h>
#include <string.h>

void warnings_add(Warnings *warnings, const char *name, int line, const char *format, ...)
{
    if (!warnings || warnings->count++ >= WARNINGS_KEPT)
        return;
    Error *warning = &warnings->first[warnings->count - 1];
    va_list arguments;
    va_start(arguments, format);
    utf8_vformat(warning->message, sizeof warning->message, format, arguments);
    va_end(arguments);
    warnings->lines[warnings->count - 1] = line;
    if (name && line > 0)
        error_prefix(warning, "%s:%d", name, line);
    else if (name)
        error_prefix(warning, "%s", name);
}

bool error_set(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    utf8_vformat(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->usage = false;
    return false;
}

bool error_usage(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    utf8_vformat(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->usage = true;
    return false;
}

bool error_system(Error *error, const char *format, ...)
{
    const int cause = errno;
    va_list arguments;
    va_start(arguments, format);
    utf8_vformat(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    utf8_append(error->message, sizeof error->message, ": %s", strerror(cause));
    error->usage = false;
    errno = cause;
    return false;
}

bool error_prefix(Error *error, const char *format, ...)
{
    const Error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    utf8_vformat(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    utf8_append(error->message, sizeof error->message, ": %s", cause.message);
    return false;
}
