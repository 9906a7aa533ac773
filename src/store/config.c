#include "store/config.h"

#include "os/atomic_file.h"
#include "os/clock.h"
#include "os/file.h"
#include "store/keymap.h"
#include "text/choice.h"
#include "text/reader.h"
#include "text/utf8.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <string.h>

/* The keyword of a key binding. Any character can be a key, so its line keeps its punctuation. */

#define BIND_KEYWORD "bind"

enum { WORD_SIZE = 64, LINE_SIZE = 128 };

typedef struct {
    Reader *reader;
    Keymap keymap;
    bool separator_is_key; /* the `=` of `bind pause = p` is read as a key */
    bool bound[KEYMAP_CAPACITY];
    int last_key_taken_at[KEYMAP_CAPACITY]; /* the line that took an action's last key, or 0 */
    Warnings warnings;
} BindParser;

/* Parses a key's name, which may have punctuation round it, as in `"p",` or `[up`. A punctuation
 * mark is itself the key only if it stands alone or in quotes. */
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

/* Adds each key that the word names; `up,w` names two. */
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

static bool starts_with_separator(const Reader *reader)
{
    return reader->count > 3 && strlen(reader->words[2]) == 1 &&
           key_spelt_out((Key)reader->words[2][0]);
}

static bool read_keys(const BindParser *parser, Key keys[BINDING_KEYS])
{
    Reader *reader = parser->reader;
    int count = 0;
    if (reader->count < 2)
        return reader_fail(reader, "expected `bind ACTION KEY...`");
    for (int i = 2 + (starts_with_separator(reader) && !parser->separator_is_key);
         i < reader->count; i++)
        if (!add_keys(reader, reader->words[i], keys, &count))
            return false;
    return true;
}

static size_t group_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? (size_t)(dot - name) + 1 : 0;
}

/* Fails with a list of valid actions. Their names would not all fit in a message, so it lists the
 * group that was named, or else the groups and the actions that have none. */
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

/* Whether the user probably meant the line's `#` as a key: no other key comes before it, or nothing
 * comes after it, or a comma follows it. */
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

static void warn_of_surprises(BindParser *parser, int index, const Keymap *before)
{
    const Reader *reader = parser->reader;
    const char *file = reader->source.name;
    const Binding *bindings = parser->keymap.bindings;
    if (hash_seems_a_key(reader))
        warnings_add(&parser->warnings, file, reader->end.line,
                     "`#` starts a comment, so %s %s; that key is written `hash`",
                     bindings[index].name,
                     reader->count == 2 ? "now has no key" : "does not get it");
    if (starts_with_separator(reader) && parser->separator_is_key)
        warnings_add(&parser->warnings, file, reader->end.line,
                     "`%s` is taken for one of the keys of %s; leave it out, or write `%s`",
                     reader->words[2], bindings[index].name,
                     key_spelt_out((Key)reader->words[2][0]));
    for (int i = 0; i < parser->keymap.count; i++)
        if (i != index && bindings[i].keys[0] == KEY_NONE &&
            before->bindings[i].keys[0] != KEY_NONE)
            parser->last_key_taken_at[i] = reader->end.line;
}

/* A line may take a key from a default binding, but two lines that name one key are an error. */
static void read_bind_line(BindParser *parser)
{
    Reader *reader = parser->reader;
    Keymap *keymap = &parser->keymap;
    Key keys[BINDING_KEYS] = {KEY_NONE};
    const int index = read_keys(parser, keys) ? find_binding(reader, keymap) : -1;
    if (index < 0)
        return;
    if (parser->bound[index])
        reader_fail(reader, "`%s` is bound again; expected all of its keys on one line",
                    reader->words[1]);
    const Keymap before = *keymap;
    keymap_bind(keymap, index, keys);
    for (int i = 0; i < keymap->count; i++)
        if (parser->bound[i] &&
            memcmp(before.bindings[i].keys, keymap->bindings[i].keys, sizeof keys) != 0)
            reader_fail(reader, "a key here is bound to `%s` already; expected one action to a key",
                        keymap->bindings[i].name);
    parser->bound[index] = true;
    warn_of_surprises(parser, index, &before);
}

static bool read_bind_lines(BindParser *parser)
{
    while (reader_next(parser->reader))
        if (reader_is(parser->reader, BIND_KEYWORD))
            read_bind_line(parser);
    /* Only actions that work on every screen get a warning; the user may never play a given game.
     */
    for (int i = 0; parser->keymap.bindings[i].group == COMMON_ACTIONS; i++)
        if (parser->last_key_taken_at[i] > 0 && !parser->bound[i])
            warnings_add(&parser->warnings, parser->reader->source.name,
                         parser->last_key_taken_at[i],
                         "this takes the last key of %s; give it another with `bind %s KEY`",
                         parser->keymap.bindings[i].name, parser->keymap.bindings[i].name);
    return !parser->reader->failed;
}

/* Applies every `bind` line that the reader has left. An `=` or `:` after the action is read as a
 * key. If the file then does not read, as when two lines have one, it is read as a separator.
 * `warnings` must be empty, or NULL. */
/* Applies every such line that the reader has left. `warnings` must be empty, or NULL. */
static bool read_bindings(Reader *reader, Keymap *keymap, Warnings *warnings)
{
    const ReaderPosition top = reader->end;
    BindParser parser = {reader, *keymap, .separator_is_key = true};
    if (!read_bind_lines(&parser)) {
        reader->end = top;
        reader->failed = false;
        parser = (BindParser){reader, *keymap};
        if (!read_bind_lines(&parser))
            return false;
    }
    *keymap = parser.keymap;
    if (warnings)
        *warnings = parser.warnings;
    return true;
}

static void read_rate(Reader *reader, int *rate)
{
    bool on = true;
    if (choice_switch(reader->words[1], &on) && !on)
        *rate = 0;
    else
        reader_int(reader, 1, "rate", SETTINGS_MIN_RATE, SETTINGS_MAX_RATE, rate);
}

/* Reads the rest of the line, because a file's name may contain spaces. */
static void read_theme(const Reader *reader, char out[FILE_PATH_SIZE])
{
    out[0] = '\0';
    for (int i = 1; i < reader->count; i++) {
        char word[FILE_PATH_SIZE];
        reader_text(reader, i, word, sizeof word);
        utf8_append(out, FILE_PATH_SIZE, "%s%s", i > 1 ? " " : "", word);
    }
}

static void read_setting(Reader *reader, Settings *settings)
{
    const char *names[SETTING_COUNT + 2] = {[SETTING_COUNT] = BIND_KEYWORD};
    const char *choices[SETTING_MAX_CHOICES];
    char form[LINE_SIZE];
    int setting = 0;
    for (int i = 0; i < SETTING_COUNT; i++)
        names[i] = SETTING_INFO[i].name;
    if (!reader_choice(reader, 0, "setting", names, &setting) || setting == SETTING_COUNT)
        return;
    const int count = settings_choices((Setting)setting, choices);
    const SettingKind kind = SETTING_INFO[setting].kind;
    const char *placeholder = kind == KIND_TEXT ? "NAME|FILE" : "N";
    utf8_format(form, sizeof form, "%s %s", names[setting], count ? choices[0] : placeholder);
    for (int i = 1; i < count; i++)
        utf8_append(form, sizeof form, "|%s", choices[i]);
    int *value = &settings->values[setting];
    bool on = false;
    if (settings->stated[setting])
        reader_fail(reader, "`%s` is set again; expected it once", names[setting]);
    if (reader->failed || ((kind != KIND_TEXT || reader->count == 1) && !reader_form(reader, form)))
        return;
    settings->stated[setting] = true;
    if (setting == SETTING_THEME)
        read_theme(reader, settings->theme);
    else if (setting == SETTING_RATE)
        read_rate(reader, value);
    else if (kind == KIND_NUMBER)
        reader_int(reader, 1, names[setting], 1, SETTINGS_MAX_FPS, value);
    else if (kind == KIND_CHOICE)
        reader_choice(reader, 1, "value", choices, value);
    else if (reader_switch(reader, 1, "value", &on))
        *value = on;
}

static void start_reader(Reader *reader, Source source, Error *error)
{
    reader_start_typed(reader, source, error);
    reader->verbatim = BIND_KEYWORD;
}

bool config_read(Settings *settings, Source source, Warnings *warnings, Error *error)
{
    Settings read;
    Reader reader;
    settings_reset(&read);
    start_reader(&reader, source, error);
    reader_header(&reader, "config", CONFIG_FORMAT_VERSION, false);
    const ReaderPosition top = reader.end;
    while (reader_next(&reader))
        read_setting(&reader, &read);
    /* The layout is applied before the bindings, wherever its line stands. */
    keymap_reset(&read.keymap, (KeyboardLayout)read.values[SETTING_LAYOUT]);
    reader.end = top;
    if (reader.failed || !read_bindings(&reader, &read.keymap, warnings))
        return false;
    *settings = read;
    return true;
}

bool config_load(Settings *settings, const char *path, bool required, Warnings *warnings,
                 Error *error)
{
    Buffer text = {0};
    const bool loaded = file_read(path, &text, error)
                            ? config_read(settings, file_source(path, &text), warnings, error)
                            : !required && !file_exists(path);
    buffer_free(&text);
    return loaded;
}

/* Replaces the lines that start with `keyword`, and then `name` unless that is NULL. */
typedef struct {
    const char *keyword, *name;
    const char *line; /* the replacement; empty to remove the lines */
} LineEdit;

static void apply_edit(LineEdit edit, Source old, Buffer *out)
{
    const char *ending = strstr(old.text, "\r\n") ? "\r\n" : "\n";
    Reader reader;
    Error ignored;
    size_t copied = 0;
    bool found = false;
    if (old.size == 0)
        buffer_printf(out, "spaceballs-config %d\n", CONFIG_FORMAT_VERSION);
    for (start_reader(&reader, old, &ignored); reader_next(&reader);) {
        if (!reader_is(&reader, edit.keyword) ||
            (edit.name && !choice_same(reader.words[1], edit.name)))
            continue;
        size_t from = reader.start.offset + (size_t)reader.from;
        size_t to = reader.start.offset + (size_t)reader.to;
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

static void edit_text(Buffer *text, LineEdit edit)
{
    Buffer edited = {.failed = text->failed};
    apply_edit(edit, file_source("", text), &edited);
    buffer_free(text);
    *text = edited;
}

static void change_setting(Buffer *text, const Settings *settings, Setting setting)
{
    char value[LINE_SIZE];
    Buffer line = {0};
    settings_value_name(settings, setting, value, sizeof value);
    buffer_put(&line, SETTING_INFO[setting].name);
    buffer_word(&line, value);
    edit_text(text, (LineEdit){SETTING_INFO[setting].name, NULL, buffer_text(&line)});
    buffer_free(&line);
}

static void change_binding(Buffer *text, const Binding *binding)
{
    char line[LINE_SIZE];
    utf8_format(line, sizeof line, "%s %s", BIND_KEYWORD, binding->name);
    for (int i = 0; i < BINDING_KEYS && binding->keys[i] != KEY_NONE; i++) {
        const char *spelt = i == 0 ? key_spelt_out(binding->keys[i]) : NULL;
        char name[KEY_NAME_SIZE];
        key_name(binding->keys[i], name);
        utf8_append(line, sizeof line, " %s", spelt ? spelt : name);
    }
    edit_text(text, (LineEdit){BIND_KEYWORD, binding->name, line});
}

static void change_all(Buffer *text, const Settings *settings, const ConfigChanges *changes)
{
    for (int i = 0; i < SETTING_COUNT; i++)
        if (changes->settings[i])
            change_setting(text, settings, (Setting)i);
    if (changes->forget_bindings)
        edit_text(text, (LineEdit){BIND_KEYWORD, NULL, ""});
    for (int i = 0; i < settings->keymap.count; i++)
        if (changes->bindings[i])
            change_binding(text, &settings->keymap.bindings[i]);
}

/* Whether the `=` of `bind help = i` is a key depends on the other lines. Rewrites each line whose
 * `=` has been turned into a key by a change to another line. */
static void respell_changed_separators(Buffer *text, const Keymap *before,
                                       const ConfigChanges *changes)
{
    Settings after;
    Error ignored;
    if (changes->forget_bindings || changes->settings[SETTING_LAYOUT] ||
        !config_read(&after, file_source("", text), NULL, &ignored))
        return;
    for (int i = 0; i < before->count; i++) {
        const Key first = after.keymap.bindings[i].keys[0];
        const Key second = after.keymap.bindings[i].keys[1];
        if (!changes->bindings[i] && key_spelt_out(first) && second != KEY_NONE &&
            second == before->bindings[i].keys[0])
            change_binding(text, &before->bindings[i]);
    }
}

bool config_write(const char *path, const Settings *settings, const ConfigChanges *changes,
                  Error *error)
{
    Buffer text = {0};
    Settings scratch;
    if (!path[0])
        return error_set(error, "neither HOME nor XDG_CONFIG_HOME is set");
    int lock = atomic_file_lock(path, error);
    bool stored = lock >= 0 && (file_read(path, &text, error) || errno == ENOENT) &&
                  config_read(&scratch, file_source(path, &text), NULL, error);
    if (stored) {
        change_all(&text, settings, changes);
        respell_changed_separators(&text, &scratch.keymap, changes);
        stored = config_read(&scratch, file_source(path, &text), NULL, error) &&
                 atomic_file_write(path, &text, error);
    }
    atomic_file_unlock(path, &lock);
    buffer_free(&text);
    return stored;
}

typedef struct {
    const char *path;
    const Settings *settings;
    const ConfigChanges *changes;
} WriteJob;

static bool write_in_background(void *context, int *value, Error *error)
{
    const WriteJob *job = context;
    (void)value;
    return config_write(job->path, job->settings, job->changes, error);
}

static bool has_waiting_changes(const ConfigWriter *writer)
{
    return memcmp(&writer->waiting, &(ConfigChanges){0}, sizeof writer->waiting) != 0;
}

/* The job writes the waiting changes together with those that an earlier job may have missed. */
static void start_writing(ConfigWriter *writer, const char *path, const Settings *settings)
{
    const ConfigChanges *waiting = &writer->waiting;
    ConfigChanges *all = &writer->unconfirmed;
    for (int i = 0; i < SETTING_COUNT; i++)
        all->settings[i] = all->settings[i] || waiting->settings[i];
    for (int i = 0; i < KEYMAP_CAPACITY; i++)
        all->bindings[i] = (all->bindings[i] && !waiting->forget_bindings) || waiting->bindings[i];
    all->forget_bindings = all->forget_bindings || waiting->forget_bindings;
    writer->waiting = (ConfigChanges){0};
    retried_job_start(&writer->job,
                      (BackgroundJob){write_in_background, &(WriteJob){path, settings, all}});
}

/* Returns whether the job has succeeded. Leaves `notice` alone unless there is news. */
static bool collect_result(ConfigWriter *writer, double now, double seconds, Error *notice)
{
    BackgroundResult result;
    Error news;
    if (!retried_job_take(&writer->job, now, seconds, &result))
        return false;
    if (retried_job_describe(&writer->job, &result, "the setting", &news))
        *notice = news;
    if (result.done)
        writer->unconfirmed = (ConfigChanges){0};
    return result.done;
}

bool config_writer_advance(ConfigWriter *writer, const char *path, const Settings *settings,
                           double now, double seconds, Error *notice)
{
    notice->message[0] = '\0';
    const bool stored = collect_result(writer, now, seconds, notice);
    if (retried_job_is_due(&writer->job, now) ||
        (has_waiting_changes(writer) && !writer->job.background.busy))
        start_writing(writer, path, settings);
    return stored;
}

void config_writer_close(ConfigWriter *writer, const char *path, const Settings *settings,
                         Error *notice)
{
    const double deadline = clock_now() + RETRIED_JOB_CLOSE_SECONDS;
    Error in_use;
    notice->message[0] = '\0';
    collect_result(writer, 0, RETRIED_JOB_CLOSE_SECONDS, notice);
    if (has_waiting_changes(writer) || retried_job_is_due(&writer->job, INFINITY)) {
        notice->message[0] = '\0'; /* the last try decides what the player is told */
        writer->job.last_try = true;
        start_writing(writer, path, settings);
        collect_result(writer, 0, deadline - clock_now(), notice);
    }
    if (retried_job_detach(&writer->job, "your change", &in_use))
        *notice = in_use;
}
