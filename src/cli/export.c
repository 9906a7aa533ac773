#include "cli/export.h"

bool export_command(App *app, const Arguments *arguments, Error *error)
{
    (void)app, (void)arguments;
    return error_set(error, "exporting is being built");
}

bool export_write(Source replay, ExportOptions options, Buffer *out, Error *error)
{
    (void)replay, (void)options, (void)out;
    return error_set(error, "exporting is being built");
}
