#include "corpus/text/split.h"
#include "corpus/text/stem.h"

#include <setjmp.h>
#include <stdint.h>

#include <cmocka.h>

static void assert_words(const char *text, const char *expected)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct strings words = split_words(arena, str_of(text));

    assert_string_equal(strings_join(arena, &words, "|"), expected);
    assert_int_equal(split_count(str_of(text)), words.count);
}

static void words_end_at_signs_and_keep_their_accents(void **state)
{
    (void)state;
    assert_words("Re-run v4.2, Cafe\xcc\x81!", "re|run|v4|2|café");
    assert_words("a\xff"
                 "b",
                 "a|b");
}

static void each_character_of_a_spaceless_script_stands_alone(void **state)
{
    (void)state;
    assert_words("用Vue写。한글 ที่", "用|vue|写|한|글|ที่");
}

static void forms_of_a_word_share_a_stem(void **state)
{
    AUTO_ARENA struct arena *arena = arena_new();
    struct strings stems = text_stems(arena, str_of("Deploys, deploying 数据"));

    (void)state;
    assert_string_equal(strings_join(arena, &stems, "|"), "deploy|deploy|数|据");
    assert_string_equal(word_stem(arena, str_of("policies")), word_stem(arena, str_of("policy")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_end_at_signs_and_keep_their_accents),
        cmocka_unit_test(each_character_of_a_spaceless_script_stands_alone),
        cmocka_unit_test(forms_of_a_word_share_a_stem),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
