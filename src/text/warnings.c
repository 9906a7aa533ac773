#include "text/warnings.h"

#include "text/utf8.h"

void warnings_add(Warnings *warnings, const char *name, int line, const char *format, ...)
{
    if (!warnings || warnings->count++ >= WARNINGS_KEPT)
        return;
    Error *warning = &warnings->first[warnings->count - 1];
    va_list arguments;
    va_start(arguments, format);
    utf8_vformat(warning->message, sizeof warning->message, format, arguments);
    va_end(arguments);
    if (line > 0)
        error_prefix(warning, "%s:%d", name, line);
    else
        error_prefix(warning, "%s", name);
}
