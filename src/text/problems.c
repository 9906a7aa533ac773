#include "text/problems.h"

#include "text/buffer.h"
#include "text/choice.h"

#include <stdlib.h>
#include <string.h>

const char *problems_split(const char *message, const char *name, int *line)
{
    const size_t length = strlen(name);
    *line = 0;
    if (strncmp(message, name, length) != 0 || message[length] != ':')
        return message;
    char *rest;
    const long number = strtol(message + length + 1, &rest, 10);
    if (message[length + 1] == ' ' || *rest != ':')
        return message + length + strspn(message + length, ": ");
    *line = (int)number;
    return rest + strspn(rest, ": ");
}

void problems_add(Warnings *problems, const char *name, const Error *error)
{
    int line;
    const char *text = problems_split(error->message, name, &line);
    warnings_add(problems, name, line, "%s", text);
}

/* Fills a line of the text, counted from 1, with spaces. Returns false if the line is a header,
 * without which the rest would be misread. */
static bool blank_line(Buffer *text, int line)
{
    static const char header[] = "spaceballs-";
    bool is_header = false;
    for (char *c = text->data; c < text->data + text->size && line > 0; c++) {
        if (*c == '\n' || *c == '\r') {
            line -= *c == '\n' || c[1] != '\n';
        } else if (line == 1) {
            is_header = is_header || choice_same_start(c, header, strlen(header));
            *c = ' ';
        }
    }
    return !is_header;
}

/* A fault that stays when its line goes is about the whole text, such as a level without fuel. It
 * may come from the lines that were left out, so it is not added. */
static void find_later_problems(Source source, SourceReader read, const void *context, Error fault,
                                Warnings *problems)
{
    Buffer copy = {0};
    Error next = {0};
    int line;
    buffer_add(&copy, source.text, source.size);
    source.text = copy.data;
    for (int found = 0; copy.data && found < PROBLEMS_MAX; found++) {
        problems_split(fault.message, source.name, &line);
        if (!blank_line(&copy, line - source.lines_before) && found == 0)
            break;
        const bool mended = read(source, context, &next);
        if (!mended && strcmp(next.message, fault.message) == 0)
            break;
        if (found > 0)
            problems_add(problems, source.name, &fault);
        if (mended)
            break;
        fault = next;
    }
    buffer_free(&copy);
}

bool problems_find(Source source, SourceReader read, const void *context, Warnings *problems)
{
    Error fault = {0};
    if (read(source, context, &fault))
        return true;
    problems_add(problems, source.name, &fault);
    if (source.size <= PROBLEMS_MAX_BYTES)
        find_later_problems(source, read, context, fault, problems);
    return false;
}
