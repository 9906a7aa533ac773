/* The catalogue, as the command prints it. */
#include "games/registry.h"
#include "games/voyage.h"
#include "support/program.h"
#include "support/test.h"
#include "text/json.h"

TEST(both_forms_have_every_item_of_every_section)
{
    const GameVoyage *voyage = registry_game_with(CAPABILITY_VOYAGE)->voyage;
    for (int json = 0; json < 2; json++) {
        const Run run = program_run(json ? "catalog --json" : "catalog");
        const char *rest = run.out;
        ck_assert_int_eq(run.status, 0);
        for (CatalogSection section = 0; section < CATALOG_SECTIONS; section++) {
            const int count = catalog_count(voyage, section);
            ck_assert(count > 0 && count <= CATALOG_MAX_ITEMS);
            rest = strstr(rest, (json ? CATALOG_SECTION_NAMES : CATALOG_SECTION_TITLES)[section]);
            for (int i = 0; rest && i < count; i++) {
                const CatalogItem item = voyage->item(section, i);
                Buffer wanted = {0};
                if (json) {
                    json_begin_object(&wanted, NULL);
                    json_string(&wanted, "name", item.name);
                    json_string(&wanted, "about", item.about);
                } else {
                    buffer_printf(&wanted, "\n  %s ", item.name);
                }
                rest = strstr(rest, buffer_text(&wanted));
                buffer_free(&wanted);
            }
            REQUIRE(rest, "%s is incomplete", CATALOG_SECTION_NAMES[section]);
        }
    }
}

TEST(the_text_fits_a_terminal_and_nothing_is_stored)
{
    ck_assert_str_eq(program_shell("\"$SPACEBALLS\" catalog | grep '.\\{80\\}'; ls -A state").out,
                     "");
}
