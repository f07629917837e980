#include "registry.hpp"
#include "rule_content.hpp"

#include <croft/world/archive.hpp>

namespace croft {
namespace {

/// What a world is made with.
struct Origin {
    int format = 0;
    std::string release;
    Size size;
    std::uint64_t seed = 0;
    std::map<std::string, int> rules; ///< with their versions
    Keys left_out;
    std::string content; ///< TOML
    Numbering numbering;

    void fields(Visitor& visit) {
        visit("format", format);
        visit("release", release);
        visit("width", size.width);
        visit("height", size.height);
        visit("seed", seed);
        visit("rules", rules);
        visit("left_out", left_out);
        visit("content", content);
        visit("kinds", numbering.kinds);
        visit("terrains", numbering.terrains);
        visit("factions", numbering.factions);
        visit("ways", numbering.ways);
    }
};

[[noreturn]] void refuse_archive(std::string cause) {
    throw BadInput({std::move(cause)});
}

Origin read_origin(const NamedState& state, int newest_format) {
    Origin origin;
    state.read([&](Visitor& visit) { visit("origin", origin); });
    if (origin.format > newest_format) {
        refuse_archive(
            concat("it is from a newer release, ", in_quotes(origin.release), ", than this one, ", release()));
    }
    require(origin.format >= 1, "it has no format");
    return origin;
}

Value content_of(const Origin& origin, const Rules& rules) {
    Keys had = origin.left_out;
    for (const auto& [name, version] : origin.rules) {
        had.push_back(name);
    }
    const Value saved = or_throw(Value::parse(origin.content, "its content"));
    return open_to_new_options(without_newly_taken_names(saved, with_options(rules, {&saved, 1}), had), rules);
}

Rules rules_for(const Origin& origin, Rules rules) {
    for (const auto& [name, version] : origin.rules) {
        const auto rule = std::ranges::find(rules, name, &Rule::name);
        if (rule == rules.end()) {
            refuse_archive(concat("it needs the rule ", in_quotes(name), ", which this program does not have"));
        }
        if (version > rule->version) {
            refuse_archive(concat("it is from a newer release of the rule ", in_quotes(name), ": version ", version,
                                  ", where this program has ", rule->version));
        }
    }
    // A new rule that needs one which the world left out is left out too.
    Keys left_out = origin.left_out;
    std::erase_if(rules, [&](const Rule& rule) {
        const auto is_out = [&](const std::string& name) { return std::ranges::contains(left_out, name); };
        const bool out =
            !origin.rules.contains(rule.name) && (is_out(rule.name) || std::ranges::any_of(rule.needs, is_out));
        if (out) {
            left_out.push_back(rule.name);
        }
        return out;
    });
    return rules;
}

} // namespace

int archive_format() {
    return 1 + static_cast<int>(engine_migrations().size());
}

std::string_view release() {
    return CROFT_VERSION;
}

/// What it gives does not need the world, and leaves spelling out the content until it is called.
Visit PendingArchive::origin_of(const World& world) {
    world.require_whole();
    Origin origin{archive_format(), std::string(release()),    world.size(),
                  world.seed(),     world.registry_->versions, world.left_out_};
    return [origin = std::move(origin), content = world.content_](Visitor& visit) mutable {
        origin.content = content->as_toml();
        origin.numbering = content->numbering();
        visit("origin", origin);
    };
}

Bytes archive(const World& world, const Pack& pack) {
    const Visit origin = PendingArchive::origin_of(world);
    return write_named(
        [&](Visitor& visit) {
            origin(visit);
            const_cast<World&>(world).fields(visit);
        },
        pack);
}

PendingArchive::PendingArchive(const World& world)
    : origin_(origin_of(world)), made_with_(world.made_with()),
      state_([&](Visitor& visit) { const_cast<World&>(world).fields(visit); }) {}

PendingArchive::Finished PendingArchive::finish(const Pack& pack, const std::function<void()>& now_and_then) && {
    // It is taken out so that a failure, too, ends the world's copying at once.
    detail::Tape state = std::move(state_);
    const Visit play = [&](Visitor& visit) { std::move(state).play(visit); };
    Finished finished;
    finished.pieces = write_named_pieces(
        [&](Visitor& visit) {
            origin_(visit);
            finished.hash = made_with_ ^ detail::hash_and_pass_on(play, visit, now_and_then);
        },
        pack);
    return finished;
}

std::unique_ptr<World> clone(const World& world, int threads) {
    const Bytes state = world.snapshot();
    auto twin = or_throw(World::create(world.definition(threads)));
    twin->restore(state);
    return twin;
}

Result<Unarchived> unarchive(std::span<const std::byte> bytes, const Rules& rules, int threads,
                             std::span<const EngineMigration> migrations) try {
    return catch_bad_input([&] {
        NamedState state(bytes);
        const Origin origin = read_origin(state, 1 + static_cast<int>(migrations.size()));
        const auto due = migrations.subspan(origin.format - 1);
        for (const EngineMigration& migration : due) {
            if (migration.reshape) {
                migration.reshape(state);
            }
        }
        WorldDef def{.rules = rules_for(origin, or_throw(sorted_rules(rules))),
                     .layout = {origin.size},
                     .seed = origin.seed,
                     .threads = threads,
                     .left_out = origin.left_out};
        const Value layer = content_of(origin, rules);
        def.content = std::make_shared<const Content>(or_throw(content_for(rules, {&layer, 1}, origin.numbering)));
        Unarchived result{or_throw(World::create(def)), printable(origin.release.substr(0, 40))};
        World& world = *result.world;
        state.read([&](Visitor& visit) { world.fields(visit); });
        world.rebuild();
        for (const EngineMigration& migration : due) {
            if (migration.convert) {
                migration.convert(world, state);
                world.settle();
            }
        }
        for (const auto& [rule, migrate] : world.registry_->migrations) {
            if (const auto was = origin.rules.find(rule);
                was == origin.rules.end() || was->second < world.registry_->versions[rule]) {
                migrate(was != origin.rules.end() ? was->second : 0, [&](const Visit& read) {
                    state.read([&](Visitor& visit) { visit.group("rules", [&] { read(visit); }); });
                });
                world.settle();
            }
        }
        for (const std::string& path : world.registry_->dropped) {
            state.drop("rules." + path);
        }
        result.unread = state.unread();
        result.upgraded = !due.empty() || !result.unread.empty() || origin.release != release() ||
                          origin.rules != world.registry_->versions || origin.content != world.content().as_toml();
        return result;
    });
} catch (const std::logic_error& fault) {
    return refuse(concat("it is damaged: ", fault.what()));
} catch (const std::bad_optional_access&) {
    return refuse("it is damaged: its parts do not agree");
}

} // namespace croft
