#include "store/config_bindings.h"

#include "text/choice.h"
#include "text/reader.h"
#include "text/utf8.h"

#include <ctype.h>
#include <string.h>

enum { WORD_SIZE = 64 };

typedef struct {
    Reader *reader;
    Keymap keymap;
    bool sign_is_key; /* in `bind pause = p`, the `=` */
    bool bound[KEYMAP_CAPACITY];
    int robbed_at[KEYMAP_CAPACITY]; /* the line that took the last default key; 0 for none */
    Warnings warnings;
} Pass;

/* A key's name, perhaps with punctuation round it, as in `"p",` or `[up`. A mark is itself the key
 * only if it stands alone, or in quotes. */
static Key parse_key(const char *word)
{
    char name[WORD_SIZE];
    size_t length = 0;
    if (key_parse(word) != KEY_NONE)
        return key_parse(word);
    if (strchr("\"'", word[0]) && strlen(word) >= 3 && word[2] == word[0])
        return key_of_character((unsigned char)word[1]);
    while (punctuation_at(word))
        word += punctuation_at(word);
    while (word[length] && !punctuation_at(word + length))
        length++;
    utf8_format(name, sizeof name, "%.*s", (int)length, word);
    for (word += length; punctuation_at(word);)
        word += punctuation_at(word);
    const bool mark = length == 1 && ispunct((unsigned char)name[0]); /* as in `->` */
    return *word || mark ? KEY_NONE : key_parse(name);
}

static bool add_key(Reader *reader, const char *word, Key keys[BINDING_KEYS], int *count)
{
    if (*count == BINDING_KEYS)
        return reader_fail(reader, "too many keys; expected at most %d", BINDING_KEYS);
    keys[*count] = parse_key(word);
    return keys[(*count)++] != KEY_NONE ||
           reader_fail(reader, "unknown key `%.40s`; expected %s", word, KEY_NAME_CHOICES);
}

/* A word may hold several, as `up,w` does. */
static bool add_keys(Reader *reader, const char *word, Key keys[BINDING_KEYS], int *count)
{
    while (*word) {
        char part[WORD_SIZE];
        const size_t quoted = strchr("\"'", word[0]) && word[1] ? 2 : 1;
        const size_t length = quoted + strcspn(word + quoted, ",;");
        utf8_format(part, sizeof part, "%.*s", (int)length, word);
        if (!add_key(reader, part, keys, count))
            return false;
        word += length + (word[length] != '\0');
    }
    return true;
}

static bool starts_with_sign(const Reader *reader)
{
    return reader->count > 3 && strlen(reader->words[2]) == 1 &&
           key_spelt_out((Key)reader->words[2][0]);
}

static bool read_keys(const Pass *pass, Key keys[BINDING_KEYS])
{
    Reader *reader = pass->reader;
    int count = 0;
    if (reader->count < 2)
        return reader_fail(reader, "expected `bind ACTION KEY...`");
    for (int i = 2 + (starts_with_sign(reader) && !pass->sign_is_key); i < reader->count; i++)
        if (!add_keys(reader, reader->words[i], keys, &count))
            return false;
    return true;
}

static size_t group_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? (size_t)(dot - name) + 1 : 0;
}

/* All the names would not fit in a message, so it lists the group that was named, or else the
 * actions without a group and then the groups. */
static void refuse_action(Reader *reader, const Keymap *keymap)
{
    char groups[KEYMAP_CAPACITY][BINDING_NAME_SIZE];
    const char *overview[KEYMAP_CAPACITY + 1] = {0};
    const char *members[KEYMAP_CAPACITY + 1] = {0};
    const char *word = reader->words[1];
    int listed = 0;
    int found = 0;
    for (int i = 0; i < keymap->count; i++) {
        const char *name = keymap->bindings[i].name;
        const size_t length = group_length(name);
        if (length > 0 && length == group_length(word) && choice_same_start(name, word, length))
            members[found++] = name;
        utf8_format(groups[i], sizeof groups[i], "%.*sACTION", (int)length, name);
        if (length == 0 || keymap->bindings[i].action == 0)
            overview[listed++] = length == 0 ? name : groups[i];
    }
    reader_refuse(reader, "action", word, found ? members : overview);
}

static int find_binding(Reader *reader, const Keymap *keymap)
{
    for (int i = 0; i < keymap->count; i++)
        if (choice_same(keymap->bindings[i].name, reader->words[1]))
            return i;
    refuse_action(reader, keymap);
    return -1;
}

/* Whether the line's `#` looks like a key: it stands for all of them, ends the line, or is in a
 * list.
 */
static bool hash_seems_a_key(const Reader *reader)
{
    const char *hash = reader_comment(reader);
    const char *end = reader->source.text + reader->end.offset;
    if (!hash)
        return false;
    const char *rest = hash + 1;
    while (rest < end && strchr(" \t\r\n\"'", *rest))
        rest++;
    return reader->count == 2 || rest == end || *rest == ',';
}

static void review_line(Pass *pass, int index, const Keymap *before)
{
    const Reader *reader = pass->reader;
    const char *file = reader->source.name;
    const Binding *bindings = pass->keymap.bindings;
    if (hash_seems_a_key(reader))
        warnings_add(&pass->warnings, file, reader->end.line,
                     "`#` starts a comment, so %s %s; that key is written `hash`",
                     bindings[index].name,
                     reader->count == 2 ? "now has no key" : "does not get it");
    if (starts_with_sign(reader) && pass->sign_is_key)
        warnings_add(&pass->warnings, file, reader->end.line,
                     "`%s` is taken for one of the keys of %s; leave it out, or write `%s`",
                     reader->words[2], bindings[index].name,
                     key_spelt_out((Key)reader->words[2][0]));
    for (int i = 0; i < pass->keymap.count; i++)
        if (i != index && bindings[i].keys[0] == KEY_NONE &&
            before->bindings[i].keys[0] != KEY_NONE)
            pass->robbed_at[i] = reader->end.line;
}

/* A line takes its keys from the defaults, but two lines that want one key are a mistake. */
static void read_line(Pass *pass)
{
    Reader *reader = pass->reader;
    Keymap *keymap = &pass->keymap;
    Key keys[BINDING_KEYS] = {KEY_NONE};
    const int index = read_keys(pass, keys) ? find_binding(reader, keymap) : -1;
    if (index < 0)
        return;
    if (pass->bound[index])
        reader_fail(reader, "`%s` is bound again; expected all of its keys on one line",
                    reader->words[1]);
    const Keymap before = *keymap;
    keymap_bind(keymap, index, keys);
    for (int i = 0; i < keymap->count; i++)
        if (pass->bound[i] &&
            memcmp(before.bindings[i].keys, keymap->bindings[i].keys, sizeof keys) != 0)
            reader_fail(reader, "a key here is bound to `%s` already; expected one action to a key",
                        keymap->bindings[i].name);
    pass->bound[index] = true;
    review_line(pass, index, &before);
}

static bool read_lines(Pass *pass)
{
    while (reader_next(pass->reader))
        if (reader_is(pass->reader, CONFIG_BIND))
            read_line(pass);
    /* Only for the actions that work everywhere: a game's may never be missed. */
    for (int i = 0; pass->keymap.bindings[i].group == COMMON_ACTIONS; i++)
        if (pass->robbed_at[i] > 0 && !pass->bound[i])
            warnings_add(&pass->warnings, pass->reader->source.name, pass->robbed_at[i],
                         "this takes the last key of %s; give it another with `bind %s KEY`",
                         pass->keymap.bindings[i].name, pass->keymap.bindings[i].name);
    return !pass->reader->failed;
}

/* Files that give `=` as an action's first key must keep their meaning. So it parts the action from
 * its keys only where it cannot be one, as when two lines have it. */
bool config_bindings_read(Reader *reader, Keymap *keymap, Warnings *warnings)
{
    const ReaderPosition top = reader->end;
    Pass pass = {reader, *keymap, .sign_is_key = true};
    if (!read_lines(&pass)) {
        reader->end = top;
        reader->failed = false;
        pass = (Pass){reader, *keymap};
        if (!read_lines(&pass))
            return false;
    }
    *keymap = pass.keymap;
    if (warnings)
        *warnings = pass.warnings;
    return true;
}
