// The golden vectors, and every method, through the wrapper.
#include "check.h"
#include "dryspell.hpp"

using dryspell::Game;
using dryspell::Rules;

static void step(Game &game, const char *call, const char *name, long times, const char *chance, const char *due) {
    static char all[ROOM], one[ROOM];
    all[0] = 0;
    for (int number = 1; number <= times; number++) {
        const bool multi = same(call, "multi_pull");
        one[0] = 0;
        if (same(call, "hits")) {
            if (game.hit(name).value()) append_entry(one, "", "", number);
        } else if (same(call, "hit_at")) {
            append(one, "", game.hit_at(name, chance).value() ? "hit" : "miss");
        } else {
            for (auto entry : multi ? game.pull(name, true) : game.roll(name))
                append_entry(one, multi ? "|" : ", ", entry.name(), static_cast<double>(entry.count()));
            if (!*one) append(one, "", "nothing");
        }
        if (*one) append(all, "|", one);
    }
    CHECK(same(all, due) && game.reset_facts().ok());
}

static void vectors(const Rules &rules) {
    FILE *script = fopen("script.tsv", "rb");
    Game game, other;
    const char *cell[CELLS];
    int runs = 0;
    while (next_line(script, cell)) {
        if (same(cell[0], "run")) {
            game = Game::start(rules, cell[2], static_cast<uint32_t>(std::stoul(cell[1]))).value();
            CHECK(!*cell[3] || game.select(std::stoull(cell[3])).ok());
            other = game.copy().value();
        } else if (same(cell[0], "fact")) {
            CHECK(game.set_fact(cell[1], cell[2]).ok());
        } else if (same(cell[0], "step")) {
            step(game, cell[1], cell[2], std::stol(cell[3]), cell[4], cell[5]);
        } else {
            CHECK(game.save().value() == cell[1] && other.load(cell[1]).ok());
            const std::string bytes = other.save(false).value();
            CHECK(is_hex_of(cell[2], reinterpret_cast<const uint8_t *>(bytes.data()), bytes.size()) && game.load(bytes, false).ok());
            CHECK(!*cell[3] || game.state_hash().value() == std::stoull(cell[3]));
            runs++;
        }
    }
    CHECK(runs >= 4 && fclose(script) == 0);
}

static void questions(const Rules &rules) {
    Game game = Game::start(rules, "1").value(), twin = game.copy().value();
    uint8_t each[2];
    CHECK(game.hit_each("prd", each, 2).ok() && twin.hits("prd", 2).value() == 0U + each[0] + each[1]);
    CHECK(game.hit_at("accumulator", 0.1F).value() == twin.hit_at("accumulator", "10%").value() && game.save().value() == twin.save().value());
    CHECK(game.set_counter("pure_pity", "misses", 20).ok() && game.progress("pure_pity")[0].rolls_left() == 10);
    CHECK(game.reset("pure_pity").ok() && game.progress("pure_pity")[0].misses() == 0);
    CHECK(game.set_counter("event", "five", 24).ok() && game.set_counter("event", "five.losses", 1).ok() && game.own("mage").ok());
    CHECK(game.progress("event")[0].losses() == 1);
    const auto prize = game.pull("event")[0];
    CHECK(same(prize.tier(), "five") && prize.featured() && prize.guaranteed() && !prize.sparked());
    CHECK(game.set_fact("wits", 140).ok() && game.chances("bands")[2].chance() == 1 && game.preview("bag", 7)[6].roll() == 6);
    int dropped = 0;
    for (auto die : game.roll_dice("stat")) dropped += die.dropped();
    CHECK(dropped == 1 && game.peek("deck", 3).size() == 3 && game.discard("deck", game.draw("deck", 5)[0].name()).ok());
    CHECK(game.shuffle("deck", DRYSPELL_SHUFFLE_DISCARDS).ok() && game.cards_left("deck").value() == 48);
    CHECK(game.reload(Rules::make("prd", "prd", "30%").value()).size() > 0);

    Game cave = Game::start(rules, nullptr, DRYSPELL_ROSTER).value().scope("cave", 1).value();
    CHECK(cave.select(7).ok() && cave.roll("wolf").ok() && cave.players().size() == 1 && cave.forget(7).ok());
    const auto missing = game.hit("pdr");
    CHECK(Game().roll("prd").code() == DRYSPELL_BAD_ARGUMENT && missing.error().find("`prd`") != std::string::npos);
}

int main() {
    const Rules rules = Rules::parse(read_rules()).value();
    vectors(rules);
    questions(rules);
}
