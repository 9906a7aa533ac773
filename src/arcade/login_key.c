#include "arcade/login_key.h"

#include "os/file.h"
#include "text/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char METHOD[] = "publickey ";

static const char *word_end(const char *word, const char *end)
{
    while (word < end && (unsigned char)*word < 0x80 && isgraph((unsigned char)*word))
        word++;
    return word;
}

static bool take_key(const char *type, const char *end, char key[LOGIN_KEY_SIZE])
{
    const char *gap = word_end(type, end);
    if (gap == type || gap == end || *gap != ' ')
        return false;
    const char *last = word_end(gap + 1, end);
    if (last == gap + 1 || last - type >= LOGIN_KEY_SIZE ||
        (last < end && !isspace((unsigned char)*last)))
        return false;
    utf8_format(key, LOGIN_KEY_SIZE, "%.*s", (int)(last - type), type);
    return true;
}

bool login_key_parse(Source source, char key[LOGIN_KEY_SIZE], Error *error)
{
    const char *end = source.text + source.size;
    key[0] = '\0';
    for (const char *line = source.text; line;) {
        if ((size_t)(end - line) >= strlen(METHOD) && memcmp(line, METHOD, strlen(METHOD)) == 0)
            return take_key(line + strlen(METHOD), end, key) ||
                   error_set(error, "%s: expected `publickey TYPE BASE64`", source.name);
        line = memchr(line, '\n', (size_t)(end - line));
        line = line ? line + 1 : NULL;
    }
    return true;
}

bool login_key_load(char key[LOGIN_KEY_SIZE], Error *error)
{
    const char *path = getenv("SSH_USER_AUTH");
    Buffer text = {0};
    const bool loaded = (!path || !path[0] || file_read(path, &text, error)) &&
                        login_key_parse(file_source("SSH_USER_AUTH", &text), key, error);
    buffer_free(&text);
    return loaded || error_prefix(error, "cannot tell who you are");
}
