#include "ui/terminal/questions.h"
#include "support/test.h"
#include "ui/terminal/decoder.h"

static TerminalFeatures features_from(const char *bytes)
{
    TerminalFeatures features = {0};
    Decoder decoder = {0};
    Event event;
    for (; *bytes; bytes++)
        if (decoder_feed(&decoder, (unsigned char)*bytes, &event) &&
            event.kind == EVENT_FEATURE_REPLY)
            questions_read_reply(&features, decoder.reply);
    return features;
}

TEST(only_a_plain_yes_turns_a_feature_on)
{
    static const struct {
        const char *replies;
        bool rgb, synchronizes;
        SolidCells cells;
    } cases[] = {
        {"\033P>|XTerm(379)\033\\\033[?2026;0$y\033P1+r524742=38\033\\", true},
        {"\033P1$r0;8;38:2::1:2:3m\033\\", true},
        {"\033P1$r0;38;2;1;2;3m\033\\", true},
        {"\033P1$r0;8;38;5;16m\033\\\033P0+r524742\033\\\033P0$r\033\\"},
        {"\033[?2026;2$y", false, true},
        {"\033[?2026;4$y\033[?2027;2$y\033[?2026;22$y"},
        {"\033P>|kitty(0.26.5)\033\\", true, false, CELLS_SEXTANTS},
        {"\033P>|kitty(0.4.0)\033\\", true},
        {"\033P>|kitty(0.40.0)\033\\", true, false, CELLS_OCTANTS},
        {"\033P>|kitty(1.0)\033\\", true, false, CELLS_OCTANTS},
        {"\033P>|kitty(\033\\", true},
        {"\033P>|foot(1.20.2)\033\\", true, false, CELLS_OCTANTS},
        {"\033P>|ghostty 1.2.0\033\\", true, false, CELLS_OCTANTS},
        {"\033P>|VTE(7600)\033\\", true},
        {"\033P>|VTE(7802)\033\\", true, false, CELLS_OCTANTS},
        {"\033P>|tmux 3.6a\033\\\033P>|not kitty(0.40)\033\\\033P>|\033\\"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const TerminalFeatures got = features_from(cases[i].replies);
        REQUIRE(got.offers_rgb == cases[i].rgb && got.synchronizes == cases[i].synchronizes &&
                    got.cells == cases[i].cells,
                "case %d", i);
    }
}
