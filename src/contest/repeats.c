#include "contest/repeats.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 64 };

static RepeatSlot *slot_for(const Repeats *repeats, uint64_t key)
{
    size_t place = key % repeats->capacity;
    while (repeats->slots[place].count > 0 && repeats->slots[place].key != key)
        place = (place + 1) % repeats->capacity;
    return &repeats->slots[place];
}

static bool grow(Repeats *repeats)
{
    const size_t capacity = repeats->capacity ? 2 * repeats->capacity : FIRST_CAPACITY;
    const Repeats larger = {calloc(capacity, sizeof(RepeatSlot)), capacity, repeats->used};
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < repeats->capacity; i++)
        if (repeats->slots[i].count > 0)
            *slot_for(&larger, repeats->slots[i].key) = repeats->slots[i];
    free(repeats->slots);
    *repeats = larger;
    return true;
}

long repeats_add(Repeats *repeats, uint64_t key)
{
    if (2 * repeats->used >= repeats->capacity && !grow(repeats))
        return 1;
    RepeatSlot *slot = slot_for(repeats, key);
    repeats->used += slot->count == 0;
    slot->key = key;
    return slot->count++;
}

void repeats_free(Repeats *repeats)
{
    free(repeats->slots);
    *repeats = (Repeats){0};
}
