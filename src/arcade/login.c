#include "arcade/login.h"

#include "engine/rng.h"
#include "os/file.h"
#include "text/schema.h"
#include "text/utf8.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char PUBLIC_KEY_PREFIX[] = "publickey ";

static const char *word_end(const char *word, const char *end)
{
    while (word < end && (unsigned char)*word < 0x80 && isgraph((unsigned char)*word))
        word++;
    return word;
}

static bool parse_type_and_key(const char *type, const char *end, char key[LOGIN_KEY_SIZE])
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
        if ((size_t)(end - line) >= strlen(PUBLIC_KEY_PREFIX) &&
            memcmp(line, PUBLIC_KEY_PREFIX, strlen(PUBLIC_KEY_PREFIX)) == 0)
            return parse_type_and_key(line + strlen(PUBLIC_KEY_PREFIX), end, key) ||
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
    key[0] = '\0';
    const bool loaded = (!path || !path[0] || file_read(path, &text, error)) &&
                        login_key_parse(file_source("SSH_USER_AUTH", &text), key, error);
    buffer_free(&text);
    return loaded || error_prefix(error, "cannot tell who you are");
}

static const char BASE64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum { BASE64_BITS = 6, LENGTH_BYTES = 4 };

static void decode_base64(const char *text, Buffer *out)
{
    unsigned bits = 0;
    int count = 0;
    for (; *text && strchr(BASE64, *text); text++) {
        bits = bits << BASE64_BITS | (unsigned)(strchr(BASE64, *text) - BASE64);
        count += BASE64_BITS;
        if (count >= CHAR_BIT) {
            count -= CHAR_BIT;
            buffer_add(out, &(char){(char)(bits >> count)}, 1);
        }
    }
}

static void encode_base64(const Buffer *bytes, Buffer *out)
{
    for (size_t start = 0; start < bytes->size; start += 3) {
        unsigned group = 0;
        for (size_t i = start; i < start + 3; i++)
            group = group << CHAR_BIT | (i < bytes->size ? (unsigned char)bytes->data[i] : 0U);
        for (size_t i = 0; i < 4; i++)
            buffer_add(out,
                       start + i > bytes->size ? "=" : &BASE64[group >> (3 - i) * BASE64_BITS & 63],
                       1);
    }
}

/* A key is a list of strings, each after its length. Returns the offset after `count` of them, or
 * one beyond the size if they do not fit. */
static size_t skip_strings(const Buffer *bytes, size_t offset, int count)
{
    for (; count > 0; count--) {
        size_t length = 0;
        if (offset + LENGTH_BYTES > bytes->size)
            return bytes->size + 1;
        for (int i = 0; i < LENGTH_BYTES; i++)
            length = length << CHAR_BIT | (unsigned char)bytes->data[offset++];
        if (length > bytes->size - offset)
            return bytes->size + 1;
        offset += length;
    }
    return offset;
}

/* A certificate holds its own type, a random string, and then the strings of its key, whose number
 * depends on the type (OpenSSH's PROTOCOL.certkeys and PROTOCOL.u2f). */
static int strings_in_key(const char *type)
{
    const bool security_key = strncmp(type, "sk-", strlen("sk-")) == 0;
    if (strstr(type, "ed25519"))
        return 1 + security_key;
    return strstr(type, "dss") ? 4 : 2 + security_key;
}

void login_key_plain(const char *key, Buffer *out)
{
    static const char mark[] = "-cert-v01@openssh.com ";
    const char *marked = strstr(key, mark);
    char type[SCHEMA_TEXT_SIZE] = "";
    Buffer certificate = {0};
    Buffer plain = {0};
    if (marked) {
        utf8_format(type, sizeof type, "%.*s%s", (int)(marked - key), key,
                    strncmp(key, "sk-", strlen("sk-")) == 0 ? "@openssh.com" : "");
        decode_base64(marked + strlen(mark), &certificate);
    }
    const size_t start = skip_strings(&certificate, 0, 2);
    const size_t end = skip_strings(&certificate, start, strings_in_key(type));
    if (end > certificate.size) {
        buffer_put(out, key);
    } else {
        buffer_add(&plain, (char[LENGTH_BYTES]){[LENGTH_BYTES - 1] = (char)strlen(type)},
                   LENGTH_BYTES);
        buffer_put(&plain, type);
        buffer_add(&plain, certificate.data + start, end - start);
        buffer_printf(out, "%s ", type);
        encode_base64(&plain, out);
    }
    buffer_free(&certificate);
    buffer_free(&plain);
}

uint64_t login_key_hash(const char *key)
{
    Buffer plain = {0};
    login_key_plain(key, &plain);
    const uint64_t hash = key[0] ? rng_hash(0, buffer_text(&plain)) : 0;
    buffer_free(&plain);
    return hash;
}

uint64_t login_identity(void)
{
    char key[LOGIN_KEY_SIZE];
    Error ignored; /* a session may outlive sshd's file, as in tmux */
    return login_key_load(key, &ignored) ? login_key_hash(key) : 0;
}

void login_address(char out[NETWORK_TEXT_SIZE])
{
    const char *connection = getenv("SSH_CONNECTION");
    Network address;
    utf8_format(out, NETWORK_TEXT_SIZE, "%.*s", connection ? (int)strcspn(connection, " %") : 0,
                connection ? connection : "");
    if (network_parse(&address, out))
        network_format(&address, out);
    else
        out[0] = '\0';
}
