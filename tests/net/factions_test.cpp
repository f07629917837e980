#include "front_end.hpp"

#include <croft/net/client.hpp>
#include <croft/net/server.hpp>

#include <support/colony.hpp>

namespace croft {
namespace {

class FactionsOnAServer : public testing::Test {
protected:
    FactionsOnAServer() { start(); }

    void start() {
        admin.reset();
        server.reset();
        const Value file = or_throw(Value::parse(quiet(R"(map.size = [20, 9]
            faction.reds = {}
            spawn = [{ kind = "colonist", at = [1, 1], name = "Ann" }, { kind = "meal", count = 9, at = [2, 2] },
                     { kind = "colonist", at = [18, 7], name = "Red", faction = "reds" }])"),
                                                 "rivals"));
        host.emplace(or_throw(Scenario::from(file, builtin_rules())).take_world(), std::nullopt);
        server = or_throw(Server::start(*host, {.keys_file = scratch.path("keys"), .port = 0}));
        admin.emplace(host->join({.name = "Boss", .admin = true}));
        EXPECT_EQ(admin->order(R"(do = "pause")"), "");
    }
    FrontEnd join(const std::string& name, const std::string& key) const {
        FrontEnd player(Client::join(or_throw(Invite::parse(server->invite())), name, key));
        player.link->send({Look{.area = {{0, 0}, {19, 8}}, .cursor = Cell{3, 3}}});
        EXPECT_TRUE(player.until([&] { return player.scene.is_ready(); }));
        return player;
    }
    static std::string faction_of(const FrontEnd& player) {
        return player.scene.is_ready() ? player.scene.content()[player.scene.welcome().faction].name : "";
    }
    static bool has_mark(FrontEnd& player, Cell cell) {
        return player.until([&] { return player.scene.at(cell) != nullptr && player.scene.at(cell)->marks != 0; });
    }

    Scratch scratch;
    std::optional<Host> host;
    std::unique_ptr<Server> server;
    std::optional<FrontEnd> admin;
};

TEST_F(FactionsOnAServer, APlayerIsHeldToTheFactionThatAnAdminChooses) {
    FrontEnd bo = join("Bo", "one");
    FrontEnd cy = join("Cy", "two");
    EXPECT_EQ(faction_of(bo), "colony");
    EXPECT_TRUE(mentions(bo.order(R"(do = "set_faction", to = "reds")"), "for admins"));
    EXPECT_TRUE(mentions(admin->order(R"(do = "set_faction", player = "Bo", to = "red")"), "\"reds\""));
    EXPECT_EQ(bo.order(R"(do = "move", who = "Ann", to = [1, 1])"), "");
    ASSERT_TRUE(cy.until([&] { return cy.scene.players.size() == 3 && cy.scene.players[1].cursor; }));

    EXPECT_EQ(admin->order(R"(do = "set_faction", player = " bo", to = "Reds")"), "");
    ASSERT_TRUE(bo.until([&] { return faction_of(bo) == "reds" && bo.scene.at({2, 2}) != nullptr; }));
    EXPECT_TRUE(bo.scene.at({2, 2})->things.empty());
    EXPECT_EQ(bo.scene.figure("counts meal"), 0);
    EXPECT_TRUE(cy.until([&] { return !cy.scene.players[1].cursor; }));
    EXPECT_EQ(cy.order(R"(do = "move", who = "Ann", to = [1, 1])"), "") << "Bo's control of her has ended";
    EXPECT_NE(bo.order(R"(do = "move", who = "Ann", to = [5, 5], faction = "colony")"), "");
    EXPECT_NE(bo.order(R"(do = "send", who = ["Ann"], to = [5, 5], faction = "colony")"), "");

    EXPECT_EQ(bo.order(R"(do = "stockpile", at = [9, 1], faction = "colony")"), "");
    EXPECT_EQ(admin->order(R"(do = "stockpile", at = [9, 2], faction = "reds")"), "");
    EXPECT_EQ(admin->order(R"(do = "stockpile", at = [9, 3])"), "");
    EXPECT_TRUE(has_mark(bo, {9, 1}) && has_mark(bo, {9, 2}) && has_mark(cy, {9, 3}));
    EXPECT_EQ(cy.scene.at({9, 1})->marks | cy.scene.at({9, 2})->marks | bo.scene.at({9, 3})->marks, 0U);

    EXPECT_EQ(bo.order(R"(do = "say", text = "Hello")"), "");
    EXPECT_TRUE(cy.until([&] { return std::ranges::contains(cy.scene.events, "Bo: Hello", &Event::text); }));
}

TEST_F(FactionsOnAServer, AFactionOutlastsARestartAndDoesNotGoWithAName) {
    {
        const FrontEnd bo = join("Bo", "one");
        EXPECT_EQ(admin->order(R"(do = "set_faction", player = "Bo", to = "reds")"), "");
    }
    start();
    EXPECT_EQ(faction_of(join("Bo", "another")), "colony");
    EXPECT_EQ(faction_of(join("Bo", "")), "colony");
    EXPECT_EQ(faction_of(join("Bo", "one")), "reds");
}

TEST_F(FactionsOnAServer, NewcomersGoWhereAnAdminSaysAndOthersStay) {
    {
        const FrontEnd early = join("Early", "one");
        EXPECT_EQ(admin->order(R"(do = "set_newcomers", to = "reds")"), "");
    }
    start();
    EXPECT_EQ(faction_of(join("Early", "one")), "colony");
    EXPECT_EQ(faction_of(join("Late", "two")), "reds");
    EXPECT_EQ(admin->order(R"(do = "set_newcomers", to = "colony")"), "");
    EXPECT_EQ(faction_of(join("Late", "two")), "reds");
    EXPECT_EQ(admin->order(R"(do = "set_faction", to = "reds")"), "");
    EXPECT_TRUE(admin->until([&] { return faction_of(*admin) == "reds"; }));
    EXPECT_EQ(admin->scene.welcome().home, (Cell{18, 7}));
}

} // namespace
} // namespace croft
