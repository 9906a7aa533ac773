/* Limits that are accepted print as a file that gives the same. */
#include "arcade/limits.h"
#include "fuzz/exercise.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    Limits limits;
    Limits again;
    Buffer text = {0};
    Buffer text_again = {0};
    Error error;
    if (!limits_read(&limits, exercise_source(bytes, count), &error)) {
        exercise_refusal(&error);
        return 0;
    }
    limits_write(&limits, &text);
    require(limits_read(&again, file_source("again", &text), &error));
    limits_write(&again, &text_again);
    require(strcmp(buffer_text(&text), buffer_text(&text_again)) == 0);
    buffer_free(&text_again);
    buffer_free(&text);
    return 0;
}
