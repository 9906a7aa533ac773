#include "store/document.h"

#include "games/registry.h"
#include "text/choice.h"

const char *const DOCUMENT_KINDS[] = {"level", "arena", "mission", "save", "challenge", NULL};

const Game *document_map_game(DocumentKind kind)
{
    for (const Game *const *game = GAMES; *game; game++)
        if ((*game)->maps && choice_same((*game)->maps->kind, DOCUMENT_KINDS[kind]))
            return *game;
    return NULL;
}

DocumentKind document_kind_of_maps(const GameMaps *maps)
{
    return (DocumentKind)choice_find(DOCUMENT_KINDS, maps->kind);
}

void document_free(Document *document)
{
    buffer_free(&document->text);
}
