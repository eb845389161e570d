// The golden vectors, and every function, through the header.
#include <math.h>

#include "check.h"

#define OK(call) CHECK((call) == DRYSPELL_OK)

static const char *name_at(dryspell_game *game, size_t at) { return dryspell_entry_text(game, at, DRYSPELL_FIELD_NAME); }

static void step(dryspell_game *game, const char *call, const char *name, int times, const char *chance, const char *due) {
    static char all[ROOM], one[ROOM];
    all[0] = 0;
    for (int number = 1; number <= times; number++) {
        bool hit = false, multi = same(call, "multi_pull");
        one[0] = 0;
        if (same(call, "hits")) {
            OK(dryspell_hit(game, name, &hit));
            if (hit) append_entry(one, "", "", number);
        } else if (same(call, "hit_at")) {
            OK(dryspell_hit_at(game, name, chance, &hit));
            append(one, "", hit ? "hit" : "miss");
        } else {
            OK(multi ? dryspell_pull(game, name, true) : dryspell_roll(game, name));
            for (size_t at = 0; at < dryspell_entries(game); at++)
                append_entry(one, multi ? "|" : ", ", name_at(game, at), dryspell_entry_number(game, at, DRYSPELL_FIELD_COUNT));
            if (!*one) append(one, "", "nothing");
        }
        if (*one) append(all, "|", one);
    }
    CHECK(same(all, due));
    OK(dryspell_reset_facts(game));
}

static void check_save(dryspell_game *game, const char *json, const char *hex) {
    const uint8_t *bytes;
    size_t length;
    OK(dryspell_save(game, true, &bytes, &length));
    CHECK(same((const char *)bytes, json));
    OK(dryspell_save(game, false, &bytes, &length));
    CHECK(is_hex_of(hex, bytes, length));
    OK(dryspell_load(game, false, bytes, length));
}

static void vectors(dryspell_rules *rules) {
    FILE *script = fopen("script.tsv", "rb");
    dryspell_game *game = NULL, *other = NULL;
    const char *cell[CELLS];
    int runs = 0;
    while (next_line(script, cell)) {
        if (same(cell[0], "run")) {
            OK(dryspell_game_new(rules, cell[2], (uint32_t)strtoul(cell[1], NULL, 10), &game));
            if (*cell[3]) OK(dryspell_select(game, strtoull(cell[3], NULL, 10)));
            OK(dryspell_game_copy(game, &other));
        } else if (same(cell[0], "fact")) {
            OK(dryspell_set_fact(game, cell[1], cell[2]));
        } else if (same(cell[0], "step")) {
            step(game, cell[1], cell[2], (int)strtol(cell[3], NULL, 10), cell[4], cell[5]);
        } else {
            uint64_t hash;
            check_save(game, cell[1], cell[2]);
            OK(dryspell_load(other, true, (const uint8_t *)cell[1], strlen(cell[1])));
            check_save(other, cell[1], cell[2]);
            if (*cell[3]) CHECK(dryspell_state_hash(other, &hash) == DRYSPELL_OK && hash == strtoull(cell[3], NULL, 10));
            CHECK(!dryspell_game_free(game) && !dryspell_game_free(other));
            runs++;
        }
    }
    CHECK(runs >= 4 && fclose(script) == 0);
}

static void questions(dryspell_rules *rules) {
    dryspell_game *game, *twin, *roster, *cave;
    uint8_t each[50];
    uint32_t count, sum = 0;
    bool hit;
    CHECK(!dryspell_game_new(rules, NULL, 0, &game) && !dryspell_game_copy(game, &twin));
    CHECK(!dryspell_hit_each(game, "prd", each, 50) && !dryspell_hits(twin, "prd", 50, &count));
    for (int at = 0; at < 50; at++) sum += each[at];
    CHECK(sum == count && dryspell_widen(0.1F) == 0.1);
    CHECK(!dryspell_hit_at_number(game, "pure", 1, &hit) && hit);
    CHECK(!dryspell_set_counter(game, "pure_pity", "misses", 20) && !dryspell_progress(game, "pure_pity"));
    CHECK(dryspell_entry_number(game, 0, DRYSPELL_FIELD_ROLLS_LEFT) == 10 && dryspell_entry_number(game, 0, DRYSPELL_FIELD_CHANCE) == 0.16);
    CHECK(!dryspell_reset(game, "pure_pity") && !dryspell_progress(game, "pure_pity") && dryspell_entry_number(game, 0, DRYSPELL_FIELD_MISSES) == 0);
    CHECK(!dryspell_set_counter(game, "event", "five", 24) && !dryspell_set_counter(game, "event", "five.losses", 1));
    CHECK(!dryspell_own(game, "mage") && !dryspell_pull(game, "event", false) && same(name_at(game, 0), "hero"));
    CHECK(same(dryspell_entry_text(game, 0, DRYSPELL_FIELD_TIER), "five") && dryspell_entry_number(game, 0, DRYSPELL_FIELD_GUARANTEED) == 1);
    CHECK(!dryspell_set_fact_number(game, "wits", 140) && !dryspell_chances(game, "bands"));
    CHECK(same(name_at(game, 2), "riddle") && dryspell_entry_number(game, 2, DRYSPELL_FIELD_CHANCE) == 1);
    CHECK(!dryspell_preview(game, "bag", 7) && dryspell_entry_number(game, 6, DRYSPELL_FIELD_ROLL) == 6);
    CHECK(!dryspell_roll_dice(game, "stat") && dryspell_entries(game) == 5);
    CHECK(!dryspell_peek(game, "deck", 3) && !dryspell_draw(game, "deck", 5, false) && !dryspell_discard(game, "deck", name_at(game, 0)));
    CHECK(!dryspell_shuffle(game, "deck", DRYSPELL_SHUFFLE_DISCARDS) && !dryspell_cards_left(game, "deck", &count) && count == 48);

    CHECK(!dryspell_game_new(rules, "1", DRYSPELL_ROSTER, &roster) && dryspell_hit(roster, "prd", &hit) == DRYSPELL_REFUSED);
    CHECK(!dryspell_scope(roster, "cave", 1, &cave) && !dryspell_select(cave, 7) && !dryspell_roll(cave, "wolf"));
    CHECK(!dryspell_players(cave) && same(name_at(cave, 0), "7") && !dryspell_forget(cave, 7));
    CHECK(!dryspell_players(cave) && dryspell_entries(cave) == 0);

    dryspell_rules *edited;
    CHECK(!dryspell_rules_make("prd", "prd", "30%", NULL, &edited) && !dryspell_reload(game, edited) && dryspell_entries(game) > 0);
    CHECK(!dryspell_rules_free(edited) && !dryspell_hit(game, "prd", &hit));
    CHECK(!dryspell_game_free(game) && !dryspell_game_free(twin) && !dryspell_game_free(roster) && !dryspell_game_free(cave));
}

static void mistakes(dryspell_rules *rules) {
    dryspell_game *game;
    dryspell_rules *none = NULL;
    uint64_t before, after;
    bool hit;
    CHECK(dryspell_rules_parse("[x]\nkind = 'prb'", &none) == DRYSPELL_REFUSED && !none && strstr(dryspell_error(), "line 2"));
    CHECK(!dryspell_game_new(rules, "1", 0, &game) && !dryspell_state_hash(game, &before));
    CHECK(dryspell_hit(game, "pdr", &hit) == DRYSPELL_REFUSED && strstr(dryspell_error(), "did you mean `prd`"));
    CHECK(dryspell_hit(game, "deck", &hit) == DRYSPELL_REFUSED && dryspell_hit_at_number(game, "prd", NAN, &hit) == DRYSPELL_REFUSED);
    CHECK(dryspell_load(game, false, (const uint8_t *)"DRYS", 4) == DRYSPELL_REFUSED);
    const dryspell_status bad[] = {
        dryspell_hit(NULL, "prd", &hit), dryspell_hit(game, NULL, &hit), dryspell_hit(game, "prd", NULL),
        dryspell_hit(game, "\xff", &hit), dryspell_hit((dryspell_game *)rules, "prd", &hit),
        dryspell_reload(game, (dryspell_rules *)game), dryspell_game_free((dryspell_game *)rules),
        dryspell_game_new(rules, "1", 64, &game), dryspell_shuffle(game, "deck", 9), dryspell_hit_each(game, "prd", NULL, 1),
    };
    for (size_t at = 0; at < sizeof bad / sizeof *bad; at++) CHECK(bad[at] == DRYSPELL_BAD_ARGUMENT);
    CHECK(!name_at(game, 0) && isnan(dryspell_entry_number(NULL, 0, DRYSPELL_FIELD_COUNT)) && dryspell_entries(NULL) == 0);
    CHECK(!dryspell_state_hash(game, &after) && before == after && !dryspell_game_free(game) && !dryspell_game_free(NULL));
}

int main(void) {
    dryspell_rules *rules;
    CHECK(*dryspell_version() && !dryspell_rules_parse(read_rules(), &rules));
    vectors(rules);
    questions(rules);
    mistakes(rules);
    return dryspell_rules_free(rules);
}
