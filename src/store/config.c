#include "store/config.h"

#include "os/file.h"
#include "text/utf8.h"

enum { LINE_SIZE = 128 };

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
    utf8_format(form, sizeof form, "%s %s", names[setting], count ? choices[0] : "N");
    for (int i = 1; i < count; i++)
        utf8_append(form, sizeof form, "|%s", choices[i]);
    int *value = &settings->values[setting];
    bool on = false;
    if (settings->stated[setting])
        reader_fail(reader, "`%s` is set again; expected it once", names[setting]);
    if (reader->failed || !reader_form(reader, form))
        return;
    settings->stated[setting] = true;
    if (count == 0)
        reader_int(reader, 1, names[setting], 1, SETTINGS_MAX_FPS, value);
    else if (!settings_is_switch((Setting)setting))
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
