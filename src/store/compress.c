/* A model predicts each bit of the text, and a range coder spends few digits on a bit that was
 * predicted well. All arithmetic is on integers, so that every machine predicts the same.
 *
 * The model looks at a bit in several contexts, such as the last three bytes, or the line's keyword
 * with the number of the value. Each context counts the zeros and ones that have followed it, and
 * votes by those counts. The sum of the votes is the logarithm of the odds of a one. After each bit
 * the votes that took part are corrected in proportion to the error, which is logistic regression.
 */
#include "store/compress.h"

#include "text/hash.h"

#include <stdlib.h>
#include <string.h>

enum {
    CONTEXTS = 8,
    SLOT_COUNT = 1 << 17,
    MAX_COUNT = 6,      /* of a context's zeros or ones */
    MAX_WORDS = 32,     /* of a line; any further words share the last place */
    WORD_SIZE = 8,      /* the bytes that are kept of each word, enough for a short number */
    CERTAIN = 1 << 16,  /* the probability 1 */
    DOUBLING = 1 << 10, /* the vote that doubles the odds */
    MAX_VOTE = 12 * DOUBLING,
    FIRST_VOTE = 1400,  /* before any correction, for counts that all agree */
    LEARNING_RATE = 60, /* the correction of a vote after the greatest error */
    STEADY_COUNT = 2,   /* a higher count falls whenever the other bit comes */
};

/* What one context has seen. Slots are found by a hash, and a newcomer takes the slot over. */
typedef struct {
    uint16_t check; /* more bits of the hash */
    uint8_t counts[2];
} Slot;

typedef struct {
    uint8_t words[MAX_WORDS][WORD_SIZE];
} Line;

typedef struct {
    Slot slots[SLOT_COUNT];
    int votes[CONTEXTS][MAX_COUNT + 1][MAX_COUNT + 1]; /* by the counts of zeros and ones */

    uint32_t recent;        /* the last four bytes */
    uint64_t keyword, word; /* hashes of the line's first word, and of the present word so far */
    int place, length;      /* of the present word: its number in the line, and its bytes so far */
    Line line, above;

    uint64_t contexts[CONTEXTS]; /* hashes, for the present byte */
    unsigned bits;               /* of the present byte so far, after a leading 1 */
    Slot *voters[CONTEXTS];      /* for the present bit */
    int probability;             /* that the present bit is 1 */
} Model;

/* Returns the next byte, plus 1, of that word of the line above, if the present word has matched it
 * so far. Otherwise returns 0. */
static uint64_t byte_above(const Model *model, int place)
{
    const size_t length = (size_t)int_min(model->length, WORD_SIZE - 1);
    if (place >= MAX_WORDS ||
        memcmp(model->above.words[place], model->line.words[model->place], length) != 0)
        return 0;
    return 1U + model->above.words[place][length];
}

static void find_contexts(Model *model)
{
    const uint64_t length = (uint64_t)model->length;
    const uint64_t field = hash_word(model->keyword, (uint64_t)model->place);
    const uint64_t contexts[CONTEXTS] = {
        model->recent & 0xff,
        model->recent & 0xffff,
        model->recent & 0xffffff,
        model->word,
        hash_word(field, model->word),
        hash_word(model->keyword, length),
        /* A value often repeats the one above it. */
        hash_word(byte_above(model, model->place), length > 1),
        /* A stroke often starts where the last one ended. */
        hash_word(byte_above(model, model->place + 2), length > 1),
    };
    for (int i = 0; i < CONTEXTS; i++)
        model->contexts[i] = hash_word(hash_word(HASH_START, (uint64_t)i), contexts[i]);
    model->bits = 1;
}

static void follow_byte(Model *model, uint8_t byte)
{
    const bool separates = byte == ' ' || byte == '\n';
    model->recent = model->recent << 8 | byte;
    if (model->length < WORD_SIZE)
        model->line.words[model->place][model->length] = byte;
    if (separates && model->length > 0) {
        if (model->place == 0)
            model->keyword = model->word;
        model->place = int_min(model->place + 1, MAX_WORDS - 1);
        model->word = 0;
        model->length = 0;
    } else if (!separates) {
        model->word = hash_word(model->word, byte);
        model->length++;
    }
    if (byte == '\n') {
        model->above = model->line;
        model->line = (Line){0};
        model->place = 0;
    }
    find_contexts(model);
}

/* Returns odds / (1 + odds), where the odds are 2 to the power vote / DOUBLING, taken as a straight
 * line between whole powers. The result is never 0 or CERTAIN. */
static int probability_of(int vote)
{
    const int size = int_min(abs(vote), MAX_VOTE);
    const int odds = (DOUBLING + size % DOUBLING) << size / DOUBLING;
    const int against = CERTAIN * DOUBLING / (DOUBLING + odds);
    return vote > 0 ? CERTAIN - against : against;
}

static int *vote_of(Model *model, int context)
{
    const uint8_t *counts = model->voters[context]->counts;
    return &model->votes[context][counts[0]][counts[1]];
}

static int predict(Model *model)
{
    int sum = 0;
    for (int i = 0; i < CONTEXTS; i++) {
        const uint64_t hash = hash_word(hash_word(model->contexts[i], model->bits), 0);
        Slot *slot = &model->slots[hash % SLOT_COUNT];
        if (slot->check != (uint16_t)(hash >> 32))
            *slot = (Slot){(uint16_t)(hash >> 32)};
        model->voters[i] = slot;
        sum += *vote_of(model, i);
    }
    model->probability = probability_of(sum);
    return model->probability;
}

static void learn(Model *model, int bit)
{
    const int error = bit * CERTAIN - model->probability;
    for (int i = 0; i < CONTEXTS; i++) {
        Slot *slot = model->voters[i];
        int *vote = vote_of(model, i);
        *vote = int_clamp(*vote + error * LEARNING_RATE / CERTAIN, -MAX_VOTE, MAX_VOTE);
        if (slot->counts[bit] < MAX_COUNT)
            slot->counts[bit]++;
        if (slot->counts[!bit] > STEADY_COUNT)
            slot->counts[!bit]--;
    }
    model->bits = model->bits << 1 | (unsigned)bit;
    if (model->bits > UINT8_MAX)
        follow_byte(model, (uint8_t)model->bits);
}

static int bit_at(const char *text, size_t index)
{
    return (uint8_t)text[index / 8] >> (7 - index % 8) & 1;
}

/* Returns a model for free(), or NULL if memory has run out. */
static Model *model_new(const char *const *primer)
{
    Model *model = calloc(1, sizeof *model);
    if (!model)
        return NULL;
    for (int i = 0; i < CONTEXTS; i++)
        for (int zeros = 0; zeros <= MAX_COUNT; zeros++)
            for (int ones = 0; ones <= MAX_COUNT; ones++)
                model->votes[i][zeros][ones] = FIRST_VOTE * (ones - zeros) / (ones + zeros + 1);
    find_contexts(model);
    for (; *primer; primer++) {
        for (size_t i = 0; (*primer)[i / 8]; i++) {
            predict(model);
            learn(model, bit_at(*primer, i));
        }
    }
    return model;
}

/* The digits are a fraction, which lies in an interval that each bit narrows: a one keeps the lower
 * part and a zero the upper. The coder sees WINDOW_DIGITS of them at a time, and moves on by a
 * digit whenever the interval's range is less than the unit of the first of those. */
enum { WINDOW_DIGITS = 7 };
#define FIRST_UNIT UINT64_C(56800235584) /* 62 to the power 6 */
#define WINDOW (FIRST_UNIT * COMPRESS_BASE)

static uint64_t range_of_one(Model *model, uint64_t range)
{
    return range / CERTAIN * (uint64_t)predict(model);
}

/* Moves the first digit of `low` to the output, after any carry into the digits before it. */
static uint64_t shift_out(uint64_t low, Buffer *digits)
{
    for (size_t i = digits->size; low >= WINDOW && i-- > 0;) {
        digits->data[i] = (char)((digits->data[i] + 1) % COMPRESS_BASE);
        if (digits->data[i] != 0)
            break;
    }
    buffer_add(digits, &(char){(char)(low % WINDOW / FIRST_UNIT)}, 1);
    return low % FIRST_UNIT * COMPRESS_BASE;
}

void compress_text(const char *const *primer, const Buffer *text, Buffer *digits)
{
    Model *model = model_new(primer);
    uint64_t low = 0, range = WINDOW;
    digits->failed = digits->failed || !model;
    for (size_t i = 0; !digits->failed && i < text->size * 8; i++) {
        const int bit = bit_at(text->data, i);
        const uint64_t split = range_of_one(model, range);
        low += bit ? 0 : split;
        range = bit ? split : range - split;
        learn(model, bit);
        for (; range < FIRST_UNIT; range *= COMPRESS_BASE)
            low = shift_out(low, digits);
    }
    /* Rounded up to one digit, `low` is still within the interval. */
    shift_out(low + FIRST_UNIT - 1, digits);
    free(model);
}

bool compress_expand(const char *const *primer, const char *digits, size_t count, size_t size,
                     Buffer *text)
{
    Model *model = model_new(primer);
    const size_t end = count + WINDOW_DIGITS - 1; /* zeros fill the window after the last digit */
    uint64_t offset = 0, range = 1; /* the offset is the fraction's, from the interval's low end */
    size_t taken = 0;
    text->failed = text->failed || !model;
    for (size_t i = 0; !text->failed; i++) {
        for (; range < FIRST_UNIT || taken < WINDOW_DIGITS; range *= COMPRESS_BASE, taken++)
            offset = offset * COMPRESS_BASE + (taken < count ? (uint8_t)digits[taken] : 0);
        if (i == size * 8 || taken > end)
            break;
        const uint64_t split = range_of_one(model, range);
        const int bit = offset < split;
        offset -= bit ? 0 : split;
        range = bit ? split : range - split;
        learn(model, bit);
        if (i % 8 == 7)
            buffer_add(text, &(char){(char)model->recent}, 1);
    }
    free(model);
    return !text->failed && taken == end;
}
