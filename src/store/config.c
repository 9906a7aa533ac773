#include "store/config.h"

#include "os/atomic_file.h"
#include "os/descriptor.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <errno.h>
#include <string.h>

enum { LINE_SIZE = 128 };

static const char BIND[] = "bind";

static void read_setting(Reader *reader, Settings *settings, bool *seen)
{
    const char *names[SETTING_COUNT + 2] = {[SETTING_COUNT] = BIND};
    const char *choices[SETTING_MAX_CHOICES];
    char form[LINE_SIZE];
    int setting = 0;
    for (int i = 0; i < SETTING_COUNT; i++)
        names[i] = SETTING_INFO[i].name;
    if (!reader_choice(reader, 0, "setting", names, &setting) || setting == SETTING_COUNT)
        return;
    const int count = settings_choices((Setting)setting, choices);
    utf8_format(form, sizeof form, "%s %s", names[setting], count ? choices[0] : "N");
    for (int i = 1; i < count; i++)
        utf8_append(form, sizeof form, "|%s", choices[i]);
    if (seen[setting])
        reader_fail(reader, "`%s` is set again; expected it once", names[setting]);
    else if (reader_form(reader, form) && count > 0)
        reader_choice(reader, 1, "value", choices, &settings->values[setting]);
    else if (!reader->failed)
        reader_int(reader, 1, names[setting], 1, SETTINGS_MAX_FPS, &settings->values[setting]);
    seen[setting] = true;
}

static bool read_keys(Reader *reader, Key keys[BINDING_KEYS])
{
    if (reader->count < 2 || reader->count > 2 + BINDING_KEYS)
        return reader_fail(reader, "expected `bind ACTION KEY...`, with at most %d keys",
                           BINDING_KEYS);
    for (int i = 2; i < reader->count; i++) {
        keys[i - 2] = key_parse(reader->words[i]);
        if (keys[i - 2] == KEY_NONE)
            return reader_fail(reader, "unknown key `%.40s`; expected %s", reader->words[i],
                               KEY_NAME_CHOICES);
    }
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

/* A line takes its keys from the defaults, but two lines that want one key are a mistake. */
static void read_binding(Reader *reader, Keymap *keymap, bool *seen)
{
    Key keys[BINDING_KEYS] = {KEY_NONE};
    const int index = read_keys(reader, keys) ? find_binding(reader, keymap) : -1;
    if (index < 0)
        return;
    if (seen[index])
        reader_fail(reader, "`%s` is bound again; expected all of its keys on one line",
                    reader->words[1]);
    const Keymap before = *keymap;
    keymap_bind(keymap, index, keys);
    for (int i = 0; i < keymap->count; i++)
        if (seen[i] && memcmp(before.bindings[i].keys, keymap->bindings[i].keys, sizeof keys) != 0)
            reader_fail(reader, "a key here is bound to `%s` already; expected one action to a key",
                        keymap->bindings[i].name);
    seen[index] = true;
}

bool config_read(Settings *settings, Source source, Error *error)
{
    Settings read;
    Reader reader;
    bool set[SETTING_COUNT] = {0};
    bool bound[KEYMAP_CAPACITY] = {0};
    settings_reset(&read);
    reader_start(&reader, source, error);
    reader_header(&reader, "config", CONFIG_FORMAT_VERSION, false);
    const ReaderPosition top = reader.end;
    while (reader_next(&reader))
        read_setting(&reader, &read, set);
    /* The layout comes first, wherever its line is. */
    keymap_reset(&read.keymap, (KeyboardLayout)read.values[SETTING_LAYOUT]);
    for (reader.end = top; reader_next(&reader);)
        if (reader_is(&reader, BIND))
            read_binding(&reader, &read.keymap, bound);
    if (!reader.failed)
        *settings = read;
    return !reader.failed;
}

bool config_load(Settings *settings, const char *path, bool required, Error *error)
{
    Buffer text = {0};
    const bool loaded = file_read(path, &text, error)
                            ? config_read(settings, file_source(path, &text), error)
                            : !required && !file_exists(path);
    buffer_free(&text);
    return loaded;
}

/* Replaces the lines that start with `keyword`, and then `name` unless that is NULL. */
typedef struct {
    const char *keyword, *name;
    const char *line; /* empty to remove them */
} Edit;

static void apply(Edit edit, Source old, Buffer *out)
{
    const char *ending = strstr(old.text, "\r\n") ? "\r\n" : "\n";
    Reader reader;
    Error ignored;
    size_t copied = 0;
    bool found = false;
    if (old.size == 0)
        buffer_printf(out, "spaceballs-config %d\n", CONFIG_FORMAT_VERSION);
    for (reader_start(&reader, old, &ignored); reader_next(&reader);) {
        if (!reader_is(&reader, edit.keyword) ||
            (edit.name && !choice_same(reader.words[1], edit.name)))
            continue;
        const char *last = reader.words[reader.count - 1];
        size_t from = reader.start.offset + (size_t)(reader.words[0] - reader.line);
        size_t to = reader.start.offset + (size_t)(last - reader.line) + strlen(last);
        if (!edit.line[0] && strchr("\r\n", old.text[to + strspn(old.text + to, " \t")])) {
            from = reader.start.offset; /* it has no comment, so the whole line goes */
            to = reader.end.offset;
        }
        buffer_add(out, old.text + copied, from - copied);
        buffer_put(out, edit.line);
        copied = to;
        found = true;
    }
    buffer_add(out, old.text + copied, old.size - copied);
    if (!found && edit.line[0])
        buffer_printf(out, "%s%s%s",
                      old.size && !strchr("\r\n", old.text[old.size - 1]) ? ending : "", edit.line,
                      ending);
}

static bool store(const char *path, Edit edit, Error *error)
{
    Buffer old = {0};
    Buffer edited = {0};
    Settings scratch;
    if (!path[0])
        return error_set(error, "neither HOME nor XDG_CONFIG_HOME is set");
    int lock = atomic_file_lock(path, error);
    if (lock < 0)
        return false;
    bool stored = (file_read(path, &old, error) || errno == ENOENT) &&
                  config_read(&scratch, file_source(path, &old), error);
    if (stored) {
        apply(edit, file_source(path, &old), &edited);
        stored = config_read(&scratch, file_source(path, &edited), error) &&
                 atomic_file_write(path, &edited, error);
    }
    descriptor_close(&lock);
    buffer_free(&old);
    buffer_free(&edited);
    return stored;
}

bool config_store_setting(const char *path, const Settings *settings, Setting setting, Error *error)
{
    char value[LINE_SIZE];
    char line[LINE_SIZE];
    settings_value_name(settings, setting, value, sizeof value);
    utf8_format(line, sizeof line, "%s %s", SETTING_INFO[setting].name, value);
    return store(path, (Edit){SETTING_INFO[setting].name, NULL, line}, error);
}

bool config_store_binding(const char *path, const Binding *binding, Error *error)
{
    char line[LINE_SIZE];
    utf8_format(line, sizeof line, "%s %s%s", BIND, binding->name,
                binding->keys[0] == KEY_NONE ? "" : " ");
    keymap_append_keys(binding, line, sizeof line);
    return store(path, (Edit){BIND, binding->name, line}, error);
}

bool config_forget_bindings(const char *path, Error *error)
{
    return store(path, (Edit){BIND, NULL, ""}, error);
}
