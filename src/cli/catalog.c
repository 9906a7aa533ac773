#include "cli/catalog.h"

#include "cli/headless.h"
#include "games/registry.h"
#include "games/voyage.h"
#include "text/json.h"
#include "text/number.h"
#include "text/utf8.h"

#include <string.h>

enum { LINE_COLUMNS = 79, TEXT_COLUMN = 18, PARAGRAPH_SIZE = 256 };

static void put_fact_json(const CatalogFact *fact, Buffer *out)
{
    int number = 0;
    if (fact->kind == FACT_NUMBER && number_parse_int(fact->text, &number)) {
        json_int(out, fact->name, number);
    } else if (fact->kind == FACT_NAMES) {
        json_begin_array(out, fact->name);
        for (const char *rest = fact->text; *rest; rest += strspn(rest, ", ")) {
            char name[SCHEMA_TEXT_SIZE];
            const size_t length = strcspn(rest, ",");
            utf8_format(name, sizeof name, "%.*s", (int)length, rest);
            json_string(out, NULL, name);
            rest += length;
        }
        json_end_array(out);
    } else {
        json_string(out, fact->name, fact->text);
    }
}

static void put_section_json(const GameVoyage *voyage, CatalogSection section, Buffer *out)
{
    CatalogItem item;
    json_begin_array(out, CATALOG_SECTION_NAMES[section]);
    for (int index = 0; (item = voyage->item(section, index)).name[0]; index++) {
        json_begin_object(out, NULL);
        json_string(out, "name", item.name);
        json_string(out, "about", item.about);
        if (item.family)
            json_string(out, "family", item.family);
        for (int i = 0; i < item.fact_count; i++)
            put_fact_json(&item.facts[i], out);
        if (item.feat[0])
            json_string(out, "opened_by", item.feat);
        json_end_object(out);
    }
    json_end_array(out);
}

/* Writes a label, and beside it the text, with line breaks at spaces. */
static void put_paragraph(const char *label, const char *text, Buffer *out)
{
    int column = TEXT_COLUMN - 1;
    buffer_printf(out, "  %-*s", column - 2, label);
    for (const char *word = text; *word; word += strspn(word, " ")) {
        const int length = (int)strcspn(word, " ");
        if (column + 1 + length > LINE_COLUMNS) {
            column = TEXT_COLUMN - 1;
            buffer_printf(out, "\n%*s", column, "");
        }
        buffer_printf(out, " %.*s", length, word);
        column += 1 + length;
        word += length;
    }
    buffer_put(out, "\n");
}

static void put_fact(const char *name, const char *text, Buffer *out)
{
    char paragraph[PARAGRAPH_SIZE];
    utf8_format(paragraph, sizeof paragraph, "%s: %s", name, text);
    put_paragraph("", paragraph, out);
}

static void put_section(const GameVoyage *voyage, CatalogSection section, Buffer *out)
{
    const char *family = NULL;
    CatalogItem item;
    for (int index = 0; (item = voyage->item(section, index)).name[0]; index++) {
        if (index == 0 || item.family != family)
            buffer_printf(out, "%s%s%s%s\n", out->size ? "\n" : "", CATALOG_SECTION_TITLES[section],
                          item.family ? ": " : "", item.family ? item.family : "");
        family = item.family;
        put_paragraph(item.name, item.about, out);
        for (int i = 0; i < item.fact_count; i++)
            if (item.facts[i].kind != FACT_REPEAT)
                put_fact(item.facts[i].name, item.facts[i].text, out);
        if (item.feat[0])
            put_fact("to open", item.feat, out);
    }
}

bool catalog_command(const Arguments *arguments, Error *error)
{
    const GameVoyage *voyage = registry_game_with(CAPABILITY_VOYAGE)->voyage;
    Buffer text = {0};
    if (!arguments->text[OPTION_JSON]) {
        for (CatalogSection section = 0; section < CATALOG_SECTIONS; section++)
            put_section(voyage, section, &text);
        return headless_print(&text, error);
    }
    json_begin_object(&text, NULL);
    for (CatalogSection section = 0; section < CATALOG_SECTIONS; section++)
        put_section_json(voyage, section, &text);
    json_end_object(&text);
    json_end_document(&text);
    return headless_print(&text, error);
}
