#include "store/config.h"

#include "os/file.h"
#include "text/choice.h"
#include "text/utf8.h"

enum { LINE_SIZE = 128 };

static void read_rate(Reader *reader, int *rate)
{
    bool on = true;
    if (choice_switch(reader->words[1], &on) && !on)
        *rate = 0;
    else
        reader_int(reader, 1, "rate", SETTINGS_MIN_RATE, SETTINGS_MAX_RATE, rate);
}

/* The rest of the line, since a file's name may have spaces in it. */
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
    const char *names[SETTING_COUNT + 2] = {[SETTING_COUNT] = CONFIG_BIND};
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

void config_start_reader(Reader *reader, Source source, Error *error)
{
    reader_start_typed(reader, source, error);
    reader->verbatim = CONFIG_BIND;
}

bool config_read(Settings *settings, Source source, Warnings *warnings, Error *error)
{
    Settings read;
    Reader reader;
    settings_reset(&read);
    config_start_reader(&reader, source, error);
    reader_header(&reader, "config", CONFIG_FORMAT_VERSION, false);
    const ReaderPosition top = reader.end;
    while (reader_next(&reader))
        read_setting(&reader, &read);
    /* The layout comes first, wherever its line is. */
    keymap_reset(&read.keymap, (KeyboardLayout)read.values[SETTING_LAYOUT]);
    reader.end = top;
    if (reader.failed || !config_bindings_read(&reader, &read.keymap, warnings))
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
